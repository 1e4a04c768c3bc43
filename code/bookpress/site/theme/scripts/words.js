// Cuts text into words in one way, for the search and for the page that it leads to.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const words = (() => {
  // A word may hold an apostrophe, a decimal point, or the marks of a formula: S_xy, r^2.
  const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|['’_^]\p{L}|[_^]\p{N}|[.,]\d)*/gu;
  const GREEK = {
    α: "alpha",
    β: "beta",
    δ: "delta",
    ε: "epsilon",
    μ: "mu",
    ρ: "rho",
    σ: "sigma",
  };

  /** A word without its capitals, accents, possessive or marks, so that R² is r2. */
  function plain(word) {
    const letters = word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['’]s$/, "")
      .replace(/[^\p{L}\p{N}.]/gu, "");
    return GREEK[letters[0]] ?? letters;
  }

  const known = new Map();

  /** Each word of a text, made plain, with where it starts and ends. */
  function within(text) {
    return [...text.matchAll(WORD)].map(({ 0: word, index }) => {
      if (!known.has(word)) known.set(word, plain(word));
      return { word: known.get(word), start: index, end: index + word.length };
    });
  }

  /** The text as strings and <mark> elements. Neighbouring words share a mark. */
  function highlighted(text, wanted) {
    const parts = [];
    let copied = 0;
    for (const { start, end } of within(text).filter(({ word }) => wanted.has(word))) {
      const gap = text.slice(copied, start);
      if (parts.length && /^[\s-]$/.test(gap)) {
        parts[parts.length - 1].textContent += text.slice(copied, end);
      } else {
        parts.push(gap, elements.make("mark", {}, text.slice(start, end)));
      }
      copied = end;
    }
    return [...parts, text.slice(copied)];
  }

  return { plain, within, highlighted };
})();
