// The search page. The query is kept in the address, so that Back and a bookmark restore it.
(() => {
  const { byId, make } = elements;
  const [input, status, list] = ["query", "found", "results"].map(byId);
  const MOST_RESULTS = 40;
  const [BEFORE, EXCERPT] = [70, 220]; // characters
  const PAUSE = 120; // milliseconds; Safari also refuses an address that changes too often
  const LABELS = { row: "in a table", exercise: "in an exercise", solution: "in a solution" };

  /** The stretch of a text that has most of the wanted words, cut between words. */
  function excerpt(text, wanted) {
    const hits = words.within(text).filter(({ word }) => wanted.has(word));
    const variety = ({ start }) => {
      const near = hits.filter((hit) => hit.start >= start && hit.end <= start + EXCERPT - BEFORE);
      return new Set(near.map(({ word }) => word)).size;
    };
    const centre = hits.reduce((a, b) => (variety(b) > variety(a) ? b : a), hits[0])?.start ?? 0;
    const start = centre > BEFORE ? text.lastIndexOf(" ", centre - BEFORE) + 1 : 0;
    const end = text.indexOf(" ", start + EXCERPT);
    return (start ? "…" : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)}…`);
  }

  function result(match) {
    const { page, section, anchor, kind, text } = match.passage;
    const wanted = ranking.wordsToMark(match);
    // With `q` in its address, a page shows the text that waits on a prediction.
    const sought = new URLSearchParams({ q: input.value, mark: [...wanted].join(" ") });
    const title = kind === "entry" ? GLOSSARY[anchor].names[0] : section.heading;
    const link = make(
      "a",
      {},
      ...words.highlighted(title, kind === "heading" ? wanted : new Set()),
    );
    link.href = `${page.address}?${sought}#${anchor}`;
    const item = make("li", {}, link);
    item.append(make("small", {}, [page.title, LABELS[kind]].filter(Boolean).join(" · ")));
    // A solution is not quoted, since that might give its answer to someone who has not asked.
    const shown = { solution: "", heading: section.opening, entry: GLOSSARY[anchor]?.meaning };
    const quoted = kind in shown ? shown[kind] : text;
    if (quoted) {
      const fitted = kind === "entry" ? quoted : excerpt(quoted, wanted);
      item.append(make("p", {}, ...words.highlighted(fitted, wanted)));
    }
    return item;
  }

  function summary({ found, mended }) {
    if (!found.length) return "Nothing found. Try another word, or fewer.";
    const count = `${found.length} passage${found.length === 1 ? "" : "s"}`;
    const listed = found.length > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${count}` : count;
    const reading = mended ? ` for “${mended}”` : "";
    const whole = found.filter(({ isWhole }) => isWhole).length;
    const caveat = whole < found.length ? `, ${whole || "none"} with every word` : "";
    return listed + reading + caveat;
  }

  function show() {
    const outcome = ranking.search(input.value);
    list.replaceChildren(...outcome.found.slice(0, MOST_RESULTS).map(result));
    status.textContent = input.value.trim() ? summary(outcome) : "";
  }

  let waiting;
  function search() {
    clearTimeout(waiting);
    history.replaceState(history.state, "", `?${new URLSearchParams({ q: input.value })}`);
    show();
  }
  input.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(search, PAUSE);
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });

  const restoreQuery = () => {
    input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  };
  // A page that comes back from the browser's cache has its results, but may have lost its field.
  addEventListener("pageshow", ({ persisted }) => persisted && restoreQuery());
  restoreQuery();
  show();
  if (!input.value) input.focus();
})();
