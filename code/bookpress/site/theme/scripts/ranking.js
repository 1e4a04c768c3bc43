// Finds the passages that answer a query: a definition first, and then the best of each section.
// biome-ignore lint/correctness/noUnusedVariables: search-page.js uses it
const ranking = (() => {
  const WEIGHT_OF_KIND = {
    heading: 1.25,
    text: 1,
    entry: 0.8,
    figure: 0.85,
    row: 0.7,
    formula: 0.7,
    exercise: 0.6,
    solution: 0.4,
    reference: 0.4,
  };
  const OUTSIDE_THE_CHAPTERS = 0.7;
  // What a word is worth in the passage's heading, or elsewhere in its section. In it, about 1.
  const [IN_HEADING, IN_SECTION] = [0.4, 0.2];
  // What a passage gains for holding the query as a phrase, for setting it in bold, for being
  // the glossary's entry for it, and for being the definition that the entry leads to.
  const [PHRASE, BOLD, ENTRY, DEFINITION] = [0.6, 1.5, 3, 4];
  const UNDER_ANOTHER_NAME = 0.85;
  const FEWEST_RESULTS = 5; // made up, if need be, with passages that lack a word
  // The usual constants of Okapi BM25, which says what a word's repeats and a text's length mean.
  const [SATURATION, LENGTH_MATTERS] = [1.2, 0.4];

  const stemsOf = (text) => vocabulary.telling(text).map(vocabulary.stem);
  const spaced = (stems) => ` ${stems.join(" ")} `;

  const passages = [];
  const holders = new Map(); // for each stem, how many passages have it
  for (const page of SEARCH_INDEX) {
    let section = { heading: page.title, inHeading: [], stems: new Set() };
    for (const [anchor, kind, text, ...bold] of page.passages) {
      const stems = vocabulary.learn(text);
      if (kind === "heading") section = { heading: text, inHeading: stems, stems: new Set() };
      if (kind === "text") section.opening ??= text;
      for (const stem of new Set(stems)) {
        holders.set(stem, (holders.get(stem) ?? 0) + 1);
        if (kind !== "solution") section.stems.add(stem);
      }
      const address = `${page.address}#${anchor}`;
      const defines = bold.map(stemsOf);
      const line = spaced(stems);
      passages.push({ page, section, anchor, address, kind, text, stems, line, defines });
    }
  }
  const usualLength = passages.reduce((sum, { stems }) => sum + stems.length, 0) / passages.length;
  const rarity = (stem) => Math.log(1 + passages.length / (holders.get(stem) ?? 1));
  const total = (stems, worth) => stems.reduce((sum, stem) => sum + worth(stem), 0);

  const terms = Object.entries(GLOSSARY).map(([anchor, { names, definedAt }]) => ({
    anchor,
    definedAt,
    names: names.map(stemsOf),
    spellings: names.map((name) => vocabulary.telling(name).join(" ")),
  }));

  // "Midparent" and "zscore" are names, run together.
  const compounds = new Map(
    Object.values(GLOSSARY)
      .flatMap(({ names }) => names.map(vocabulary.telling))
      .map((parts) => [vocabulary.stem(parts.join("")), parts])
      .filter(([, parts]) => parts.length > 1),
  );

  /** The terms that a query names, each with the query in the book's words and its share of it. */
  function termsIn(stems, wording) {
    const found = [];
    for (const term of terms) {
      for (const [place, name] of term.names.entries()) {
        if (!name.length || !spaced(stems).includes(spaced(name))) continue;
        const reworded = spaced(stems).replace(spaced(name), spaced(term.names[0]));
        const share = total(name, rarity) / total(stems, rarity);
        const isLiteral = wording.includes(term.spellings[place]);
        found.push({ term, name, share, isLiteral, stems: reworded.trim().split(" ") });
      }
    }
    // "Error" is not what "standard error" asks about.
    // Nor is "covariate" what "covariance" asks about, though the two have one stem.
    const givesWay = (a, b) =>
      spaced(b.name).includes(spaced(a.name)) &&
      (a.name.length < b.name.length || (b.isLiteral && !a.isLiteral));
    return found.filter((one) => !found.some((other) => givesWay(one, other)));
  }

  function presence({ stems, section, kind }, stem) {
    const count = total(stems, (other) => other === stem);
    const length = 1 - LENGTH_MATTERS + (LENGTH_MATTERS * stems.length) / usualLength;
    const own = (count * (SATURATION + 1)) / (count + SATURATION * length);
    if (kind === "entry") return own; // its neighbours are about other things
    const isInHeading = kind !== "heading" && section.inHeading.includes(stem);
    return (own || IN_SECTION * section.stems.has(stem)) + IN_HEADING * isInHeading;
  }

  /** How well a passage answers one wording of the query, and whether every word is near it. */
  function match(passage, stems) {
    if (!stems.some((stem) => passage.stems.includes(stem))) return { score: 0, isWhole: false };
    let score = total(stems, (stem) => rarity(stem) * presence(passage, stem));
    score /= total(stems, rarity);
    if (stems.length > 1 && passage.line.includes(spaced(stems))) score += PHRASE;
    const bold = passage.defines.find((phrase) => spaced(phrase).includes(spaced(stems)));
    if (bold) score += BOLD * (stems.length / bold.length) ** 2;
    score *= WEIGHT_OF_KIND[passage.kind] * (passage.page.isChapter ? 1 : OUTSIDE_THE_CHAPTERS);
    return { score, isWhole: stems.every((stem) => presence(passage, stem)) };
  }

  function judge(passage, stems, named) {
    let { score, isWhole } = match(passage, stems);
    const sought = new Set(stems);
    let gain = 0;
    for (const { term, share, stems: reworded } of named) {
      const other = match(passage, reworded);
      score = Math.max(score, UNDER_ANOTHER_NAME * other.score);
      isWhole ||= other.isWhole;
      const place = term.definedAt.indexOf(passage.address);
      const isEntry = passage.kind === "entry" && passage.anchor === term.anchor;
      if (other.score) for (const stem of reworded) sought.add(stem);
      if (place < 0 && !isEntry) continue;
      // The entry names the fullest definition first. A term in a longer query counts for little.
      gain = Math.max(gain, (isEntry ? ENTRY : DEFINITION + 2 / (1 + place)) * share ** 4);
      isWhole ||= share === 1;
      const present = term.names.filter((name) => passage.line.includes(spaced(name)));
      for (const stem of (present.length ? present : term.names).flat()) sought.add(stem);
    }
    return { passage, score: score + gain, isWhole, sought };
  }

  /** A query that fits a glossary entry's words is also answered where that term is defined. */
  function lendToDefinitions(judged) {
    const byAddress = new Map(judged.map((one) => [one.passage.address, one]));
    for (const entry of judged.filter((one) => one.isWhole && one.passage.kind === "entry")) {
      const { names, definedAt } = GLOSSARY[entry.passage.anchor];
      const definition = byAddress.get(definedAt[0]);
      if (!definition || definition.isWhole) continue;
      Object.assign(definition, { score: UNDER_ANOTHER_NAME * entry.score, isWhole: true });
      for (const stem of stemsOf(names[0])) definition.sought.add(stem);
    }
  }

  /** The book's own words, in one passage, for the stems that led to it. */
  function wordsToMark({ passage, sought }) {
    const present = vocabulary.telling(passage.text);
    return new Set(present.filter((word) => sought.has(vocabulary.stem(word))));
  }

  /** `found` is best first. `mended` is the query as it was read, if a word had to be guessed. */
  function search(query) {
    const typed = vocabulary.subjectOf(query);
    const meant = typed.flatMap(
      (word) => compounds.get(vocabulary.stem(word)) ?? vocabulary.mend(word),
    );
    const stems = meant.map(vocabulary.stem);
    const quoted = [...query.matchAll(/["“]([^"“”]+)["”]/g)].map(([, phrase]) => stemsOf(phrase));
    const named = termsIn(stems, meant.join(" "));
    const judged = passages
      .filter(({ line }) => quoted.every((phrase) => line.includes(spaced(phrase))))
      .map((passage) => judge(passage, stems, named));
    lendToDefinitions(judged);
    const matches = judged
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.isWhole - a.isWhole || b.score - a.score);
    const best = new Map();
    for (const found of matches) {
      if (!found.isWhole && best.size >= FEWEST_RESULTS) break;
      const place = found.passage.kind === "entry" ? found.passage : found.passage.section;
      if (!best.has(place)) best.set(place, found);
    }
    const mended = meant.join(" ") === typed.join(" ") ? "" : meant.join(" ");
    return { found: [...best.values()], mended };
  }

  return { search, wordsToMark };
})();
