// The note that says where a number comes from, or what a term means.
(() => {
  const { make } = elements;
  const root = document.documentElement;
  const siteRoot = new URL("..", document.currentScript.src);
  const NUMBER = "[data-from]:not(img)";
  const TERM = "a.term";
  const [MARGIN, GAP] = [8, 6]; // pixels from the window's edge, and from the subject

  // Numbers join the tab order only on request: a chapter has a hundred of them.
  document.getElementById("trace")?.addEventListener("click", ({ currentTarget }) => {
    const on = root.classList.toggle("tracing");
    currentTarget.setAttribute("aria-pressed", on);
    for (const number of document.querySelectorAll(NUMBER)) {
      if (on) number.tabIndex = 0;
      else number.removeAttribute("tabindex");
    }
  });

  const note = document.querySelector("main").appendChild(document.createElement("div"));
  note.id = "provenance";
  note.tabIndex = -1;
  note.setAttribute("role", "status");
  let subject = null;

  function meaningOf(term) {
    const { names, meaning, definedAt } = GLOSSARY[term.hash.slice(1)];
    const links = make("p", { className: "ways" });
    for (const address of definedAt.slice(0, 1)) {
      links.append(make("a", { href: new URL(address, siteRoot) }, "Where it is explained"));
    }
    links.append(make("a", { href: term.href }, "Glossary"));
    return [make("p", {}, make("b", {}, names[0]), `: ${meaning}`), links];
  }

  const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

  /** Below the subject if it fits there, or else on the roomier side, scrolling if it must. */
  function place() {
    const box = subject.getBoundingClientRect();
    const ceiling = Math.max(0, document.querySelector(".bar").getBoundingClientRect().bottom);
    const [above, below] = [box.top - ceiling, innerHeight - box.bottom];
    const room = innerHeight - ceiling - 2 * MARGIN;
    note.style.maxHeight = "";
    const goesBelow = note.offsetHeight + GAP + MARGIN <= below || below >= above;
    // A subject that fills the window, such as a tall formula, is partly covered.
    const height = clamp((goesBelow ? below : above) - GAP - MARGIN, room / 3, room);
    note.style.maxHeight = `${height}px`;
    const y = goesBelow ? box.bottom + GAP : box.top - GAP - note.offsetHeight;
    const left = clamp(box.left, MARGIN, root.clientWidth - note.offsetWidth - MARGIN);
    const top = clamp(y, ceiling + MARGIN, innerHeight - note.offsetHeight - MARGIN);
    note.style.left = `${left + scrollX}px`;
    note.style.top = `${top + scrollY}px`;
  }

  function show(chosen) {
    subject = chosen;
    if (chosen.matches(TERM)) note.replaceChildren(...meaningOf(chosen));
    else note.innerHTML = chosen.dataset.from; // written, and escaped, by the build
    note.scrollTop = 0;
    place();
  }

  function hide() {
    if (note.contains(document.activeElement)) subject?.focus({ preventScroll: true });
    subject = null;
    note.replaceChildren();
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const chosen = target.closest(`${NUMBER}, ${TERM}`);
    if (chosen?.matches(TERM)) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new tab is wanted
      event.preventDefault();
    }
    if (chosen) show(chosen);
    else if (!note.contains(target)) hide();
    else if (target.closest("a")) setTimeout(hide); // once the link has been followed
    const isByKeyboard = event.detail === 0;
    if (chosen && isByKeyboard) note.focus({ preventScroll: true });
  });

  document.addEventListener("focusin", ({ target }) => {
    if (note.contains(target) || target === subject) return;
    if (target.matches(NUMBER)) show(target);
    else hide();
  });

  // The note is at the end of the page, so the keyboard is led into it and back out.
  document.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (key === "Escape") hide();
    if (key === "Enter" && target.matches(NUMBER)) {
      show(target);
      note.focus({ preventScroll: true });
    }
    if (key === "Tab" && note.contains(target)) {
      const links = [...note.querySelectorAll("a")];
      const ends = shiftKey ? [note, links[0]] : links.slice(-1);
      if (!ends.includes(target)) return;
      if (shiftKey) event.preventDefault();
      hide();
    }
  });

  addEventListener("resize", () => subject && place());
})();
