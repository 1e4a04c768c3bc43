// Boxes that scroll: tables, code, formulas and figures. styles/scrolling.css draws the arrows.
(() => {
  const BOXES = ".scrolls, pre";
  const ROUNDING = 2; // pixels: what is left to scroll at the end is seldom exactly nothing

  function measure(box) {
    const spareWidth = box.scrollWidth - box.clientWidth;
    const spareHeight = box.matches(".table > *") ? box.scrollHeight - box.clientHeight : 0;
    return {
      box,
      scrolls: spareWidth > 0 || spareHeight > 0,
      hasMoreAside: spareWidth - box.scrollLeft > ROUNDING,
      hasMoreBelow: spareHeight - box.scrollTop > ROUNDING,
      place: {
        top: box.offsetTop,
        left: box.offsetLeft,
        width: box.offsetWidth,
        height: box.offsetHeight,
      },
    };
  }

  function mark({ box, scrolls, hasMoreAside, hasMoreBelow, place }) {
    // A box that scrolls must be reachable by keyboard; one that does not is only in the way.
    if (scrolls) box.tabIndex = 0;
    else if (!box.matches("[data-from]")) box.removeAttribute("tabindex");
    box.classList.toggle("more-aside", hasMoreAside);
    box.classList.toggle("more-below", hasMoreBelow);
    if (!scrolls) return;
    for (const side in place) box.style.setProperty(`--box-${side}`, `${place[side]}px`);
  }

  // All are measured before any is marked, or the page would be laid out once for each.
  const update = (boxes) => boxes.map(measure).forEach(mark);
  const sizes = new ResizeObserver((entries) => update(entries.map(({ target }) => target)));
  for (const box of document.querySelectorAll(BOXES)) {
    box.parentElement.classList.add("holds-arrows");
    sizes.observe(box);
  }
  document.addEventListener("scroll", ({ target }) => target.matches?.(BOXES) && update([target]), {
    capture: true,
  });

  for (const button of document.querySelectorAll(".still > .fits")) {
    button.addEventListener("click", () => button.parentElement.classList.toggle("whole"));
  }
})();
