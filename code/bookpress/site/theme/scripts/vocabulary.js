// Reduces words to stems, and finds what a word that the book lacks was meant to be.
// biome-ignore lint/correctness/noUnusedVariables: ranking.js uses it
const vocabulary = (() => {
  const EMPTY_WORDS = new Set(
    `a about an and are as at be by can define definition did do does explain for from how i in is
    it its me meaning of on or that the their this to toward towards versus vs was were what when
    where which who why with`.split(/\s+/),
  );
  const ASKING_WORDS = new Set(
    "calculate calculating compute example examples find formula get interpret use".split(" "),
  );
  // The stemmer knows American endings best, so both sides are respelt that way.
  const AMERICAN = [
    [/(..[iy])s(e[dsr]?|ing|ations?)$/, "$1z$2"],
    [/(...)our(s|ed|ing|hood)?$/, "$1or$2"],
    [/(cent|met|lit)r(?:e(s?)|(ed|ing))$/, "$1er$2$3"],
    [/^grey/, "gray"],
    [/^programme/, "program"],
    [/^maths$/, "math"],
  ];
  const SHORTEST_TO_MEND = 4; // letters
  const SHORTEST_WITH_TWO_SLIPS = 8;
  const SHORTEST_PART = 3; // of a compound, or of a word that is still being typed

  const stemmer = new Stemmer();
  const stems = new Map();
  const uses = new Map(); // how often the book uses each word
  const bookStems = new Set();

  function stem(word) {
    if (!stems.has(word)) {
      const respelt = AMERICAN.reduce((text, [from, to]) => text.replace(from, to), word);
      stems.set(word, stemmer.stemWord(respelt));
    }
    return stems.get(word);
  }

  /** The words of a text that say something. */
  function telling(text) {
    const all = words.within(text).map(({ word }) => word);
    return all.filter((word) => !EMPTY_WORDS.has(word));
  }

  /** What a query is about: of "how to calculate covariance", the last word. */
  function subjectOf(query) {
    const all = telling(query.replace(/^\s*what do(?:es)? (.+) mean\W*$/i, "$1"));
    const subject = all.filter((word) => !ASKING_WORDS.has(word));
    return subject.length && !/["“]/.test(query) ? subject : all;
  }

  /** Take in some of the book's text, and return its stems. */
  function learn(text) {
    return telling(text).map((word) => {
      uses.set(word, (uses.get(word) ?? 0) + 1);
      bookStems.add(stem(word));
      return stem(word);
    });
  }

  /** How many letters must be added, dropped, changed or swapped to make one word the other. */
  function slips(a, b) {
    const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const [row, above] = [[i], rows[i - 1]];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] !== b[j - 1]));
        const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        if (isSwap) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
      rows.push(row);
    }
    return rows[a.length][b.length];
  }

  function commonest(isCandidate) {
    const candidates = [...uses.keys()].filter(isCandidate);
    return candidates.sort((a, b) => uses.get(b) - uses.get(a)).slice(0, 1);
  }

  function nearSpelling(word, most) {
    const isNear = (other) =>
      Math.abs(other.length - word.length) <= most && slips(word, other) <= most;
    return commonest(isNear);
  }

  function halves(word) {
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
      const parts = [word.slice(0, cut), word.slice(cut)];
      if (parts.every((part) => uses.has(part))) return parts;
    }
    return [];
  }

  /** The book's words for a word: itself if the book has it, or if nothing is near. */
  function mend(word) {
    if (bookStems.has(stem(word)) || /\d/.test(word)) return [word];
    const guesses = [
      () => (word.length >= SHORTEST_PART ? commonest((other) => other.startsWith(word)) : []),
      () => (word.length >= SHORTEST_TO_MEND ? nearSpelling(word, 1) : []),
      () => halves(word),
      () => (word.length >= SHORTEST_WITH_TWO_SLIPS ? nearSpelling(word, 2) : []),
    ];
    for (const guess of guesses) {
      const meant = guess();
      if (meant.length) return meant;
    }
    return [word];
  }

  return { stem, telling, subjectOf, learn, mend };
})();
