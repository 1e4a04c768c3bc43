// Readies a page for paper, and puts it back afterwards. See styles/print.css.
(() => {
  // Answers and folded code are printed only if the reader has opened them.
  const FOLDS = "details:not([open]):not(.solution, .hint, .points, .cell_input)";
  let opened = [];

  addEventListener("beforeprint", () => {
    opened.push(...document.querySelectorAll(FOLDS));
    for (const fold of opened) fold.open = true;
    for (const image of document.querySelectorAll("img:not(.for-dark)")) image.loading = "eager";
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    opened = [];
  });
})();
