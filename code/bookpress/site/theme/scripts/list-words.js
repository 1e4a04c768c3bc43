// The words that name a choice, in a link and in a `handout` command alike: `2`, `9-10`, `lab`,
// `2.1-2.4`, `lab.2`. A choice is a Set of the items that reading-list.html lists.
// biome-ignore lint/correctness/noUnusedVariables: list-page.js uses it
function listWords(elements) {
  const SHORTEST_RANGE = 3;
  const pages = elements.map((element) => {
    const page = { ...element.dataset, element };
    let section;
    page.items = [...element.querySelectorAll("li")].map((row) => {
      const item = { ...row.dataset, row, page, isExercise: row.dataset.kind === "exercise" };
      if (item.isExercise) item.section = section;
      else section = item;
      return item;
    });
    return page;
  });
  const items = pages.flatMap((page) => page.items);
  const sections = items.filter((item) => !item.isExercise);
  const exercises = items.filter((item) => item.isExercise);

  function named(word, among) {
    return among.filter((item) => [item.word, item.page.name, item.page.number].includes(word));
  }

  /** The items that a word names, or none. A range's ends are two chapters or two items. */
  function find(word, among) {
    const whole = named(word, among);
    const range = word.match(/^(\d+)-(\d+)$/) ?? word.match(/^(.+?\.\d+)-(.+\.\d+)$/);
    if (whole.length || !range) return whole;
    const first = among.indexOf(named(range[1], among)[0]);
    const last = among.indexOf(named(range[2], among).pop());
    return first < 0 ? [] : among.slice(first, last + 1);
  }

  /** What is set when no exercises are named: those that stand in the reading. */
  const exercisesIn = (reading) => exercises.filter((item) => reading.includes(item.section));

  /** The `choice` and `title` in a fragment, and descriptions of what is `missing` from the book. */
  function read(fragment) {
    const fields = new URLSearchParams(fragment);
    const missing = [];
    function findAll(field, among, noun) {
      const words = fields.getAll(field).join().toLowerCase().replaceAll("–", "-").split(/[,\s]/);
      return words.flatMap((word) => {
        const found = word ? find(word, among) : [];
        if (word && word !== "none" && !found.length) missing.push(`${noun} “${word}”`);
        return found;
      });
    }
    const reading = findAll("read", sections, "reading");
    const tasks = fields.has("do") ? findAll("do", exercises, "exercise") : exercisesIn(reading);
    for (const [field, value] of fields) {
      if (!["read", "do", "title"].includes(field)) missing.push(`“${field}=${value}”`);
    }
    // A section called "Exercises" is nothing to read: its exercises stand for it.
    const choice = new Set([...reading.filter(({ kind }) => kind === "reading"), ...tasks]);
    return { choice, title: fields.get("title")?.trim() ?? "", missing };
  }

  /** Words for the chosen among some neighbours, with a range for each long run. */
  function runs(neighbours, isChosen, wordOf) {
    const found = [[]];
    for (const one of neighbours) {
      if (isChosen(one)) found[found.length - 1].push(wordOf(one));
      else found.push([]);
    }
    return found.flatMap((run) => (run.length < SHORTEST_RANGE ? run : `${run[0]}-${run.pop()}`));
  }

  /** A page is named whole if all that it has of this kind is chosen. */
  function wordsFor(choice, among) {
    return pages.flatMap((page) => {
      const own = among.filter((item) => item.page === page);
      const wanted = own.filter(({ kind }) => kind !== "exercises");
      if (wanted.length && wanted.every((item) => choice.has(item)))
        return page.number || page.name;
      return runs(
        own,
        (item) => choice.has(item),
        (item) => item.word,
      );
    });
  }

  /** The words for a choice's `reading`, and for its `tasks` unless those go without saying. */
  function write(choice) {
    const reading = wordsFor(choice, sections);
    const implied = exercisesIn(reading.flatMap((word) => find(word, sections)));
    const isImplied = exercises.every((item) => choice.has(item) === implied.includes(item));
    const named = wordsFor(choice, exercises);
    return { reading, tasks: isImplied ? [] : named.length ? named : ["none"] };
  }

  function fragment(choice, title) {
    const { reading, tasks } = write(choice);
    return Object.entries({ read: reading.join(), do: tasks.join(), title })
      .filter(([, value]) => value)
      .map((field) => `${new URLSearchParams([field])}`.replaceAll("%2C", ","))
      .join("&");
  }

  /** Shells differ over `$`, `%`, `!` and the like, so a title that has those is left out. */
  const isQuotable = (title) => /^[\p{L}\p{N} .,:;'’()?+/–-]*$/u.test(title);

  function command(choice, title) {
    const { reading, tasks } = write(choice);
    const options = tasks.length ? ["--exercises", ...tasks] : [];
    if (title && isQuotable(title)) options.push(`--title="${title}"`);
    return ["galton-book handout", ...reading, ...options, "-o handout.pdf"].join(" ");
  }

  return { pages, read, fragment, command, isQuotable };
}
