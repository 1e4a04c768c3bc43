// Presses the right arrow through a whole deck, and returns a sentence for each thing that does not
// fit or cannot be read. Sizes are in a slide's own pixels, of which it has 1280 by 720.
// biome-ignore lint/correctness/noUnusedVariables: test_slides.py calls it
async function findFaults() {
  const LEAST = { body: 22, label: 18, foot: 18 };
  const SLACK = 3;
  await document.fonts.ready;
  await Promise.all([...document.querySelectorAll("img:not(.for-dark)")].map((i) => i.decode()));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = new Set();
  const isSeen = (element) =>
    element.getClientRects().length && getComputedStyle(element).visibility === "visible";
  const quote = (element) => `"${element.textContent.trim().replace(/\s+/g, " ").slice(0, 40)}"`;

  function inspect(sheet, report) {
    const frame = sheet.getBoundingClientRect();
    const scale = frame.width / 1280;
    const boxOf = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const [l, r] = [left, right].map((x) => (x - frame.left) / scale);
      const [t, b] = [top, bottom].map((y) => (y - frame.top) / scale);
      return { l, r, t, b };
    };
    // Each piece stays on the slide, and covers no piece but those that hold it.
    const PIECES = "h1, h2, p:not(.foot), .foot span, pre, table, math, img, .stage, .controls";
    const pieces = [...sheet.querySelectorAll(PIECES)].filter(
      (piece) => isSeen(piece) && !piece.matches("td *, th *, p math, .foot :empty"),
    );
    const boxes = pieces.map(boxOf);
    pieces.forEach((piece, n) => {
      const one = boxes[n];
      const floor = piece.closest(".foot") ? 720 : 690;
      const beyond = Math.max(16 - one.l, one.r - 1264, 12 - one.t, one.b - floor);
      if (beyond > 0) report(`${quote(piece)} overflows by ${Math.ceil(beyond)}px`);
      if (piece.matches("p, pre") && piece.clientWidth && piece.scrollWidth > piece.clientWidth + 8)
        report(`${quote(piece)} is wider than its place`);
      pieces.slice(0, n).forEach((other, m) => {
        const two = boxes[m];
        const across = Math.min(one.r, two.r) - Math.max(one.l, two.l);
        const down = Math.min(one.b, two.b) - Math.max(one.t, two.t);
        const sharesLines = piece.parentNode === other.parentNode && piece.closest(".why");
        if (Math.min(across, down) > SLACK && !other.contains(piece) && !sharesLines)
          report(`${quote(piece)} overlaps ${quote(other)}`);
      });
    });
    for (const element of sheet.querySelectorAll(":not(math *, sub, sup, script, kbd)")) {
      const hasText = [...element.childNodes].some(
        (node) => node.nodeType === 3 && node.data.trim(),
      );
      if (!hasText || !isSeen(element)) continue;
      const live = element.closest(".live");
      const enlarged = element.getScreenCTM
        ? element.ownerSVGElement.getBoundingClientRect().height /
          element.ownerSVGElement.viewBox.baseVal.height /
          scale
        : live
          ? live.getBoundingClientRect().width / live.offsetWidth / scale
          : 1;
      const size = parseFloat(getComputedStyle(element).fontSize) * enlarged;
      const least = LEAST[live ? "label" : element.closest(".foot") ? "foot" : "body"];
      if (Math.round(size) < least) report(`text of ${size.toFixed(0)}px is under ${least}px`);
    }
    // --least is the width, in rem, at which a still figure's smallest text is 10 pixels.
    for (const image of [...sheet.querySelectorAll(".still img")].filter(isSeen)) {
      const { l, r, t, b } = boxOf(image);
      const width = Math.min(r - l, ((b - t) * image.naturalWidth) / image.naturalHeight);
      const size =
        (10 * width) / (16 * parseFloat(getComputedStyle(image).getPropertyValue("--least")));
      if (Math.round(size) < LEAST.label) report(`the figure's labels are ${size.toFixed(0)}px`);
    }
    if (sheet.querySelector(".live[hidden]")) report("its live figure did not start");
    // The readout keeps room for its longest sentence, so this holds in every state.
    for (const readout of sheet.querySelectorAll(".readout p")) {
      if (boxOf(readout).b > 694) report("the figure's longest sentence overflows");
    }
  }

  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  press("Home");
  for (const slide of document.querySelectorAll(".slide")) {
    const report = (fault) =>
      faults.add(`${slide.id} (${quote(slide.querySelector("h1, h2"))}): ${fault}`);
    const steps = [...slide.querySelectorAll(".later")];
    for (let shown = 0; shown <= steps.length; shown += 1) {
      if (!isSeen(slide) || steps.filter(isSeen).length !== shown)
        report(`step ${shown} is not shown`);
      // A step keeps its place while it waits, so the last shows the layout of them all.
      if (shown === steps.length) inspect(slide.querySelector(".sheet"), report);
      press("ArrowRight");
    }
  }
  return [...faults];
}
