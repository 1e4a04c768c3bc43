// A reading list as a student sees it: links, and what has been done.
// biome-ignore lint/correctness/noUnusedVariables: list-page.js uses it
function listStudent(book) {
  const { byId, make } = elements;
  let rows = [];

  function rowFor(item, fragment) {
    const words = item.row.querySelector("label > span").cloneNode(true);
    const address = new URL(item.row.querySelector("a").href);
    address.search = new URLSearchParams({ list: fragment }); // for way-back.js
    const box = make("input", { type: "checkbox" });
    box.setAttribute("aria-label", `Done: ${words.textContent}, in ${item.page.title}`);
    box.addEventListener("change", () => {
      work.tick(item.place, box.checked);
      showWork();
    });
    const link = make("a", { href: address }, ...words.childNodes);
    const note = make("small");
    const row = make("li", {}, make("label", {}, box), make("span", {}, link, " ", note));
    return { item, row, box, note };
  }

  /** An exercise is done once each of its questions has an answer. Anything may be ticked. */
  function showWork() {
    for (const { item, box, note } of rows) {
      const questions = JSON.parse(item.questions ?? "[]");
      const count = questions.filter((key) => work.answer(key, item.page.docname)?.trim()).length;
      const isAnswered = count > 0 && count === questions.length;
      box.checked = isAnswered || work.isTicked(item.place);
      box.disabled = isAnswered;
      const partly = count ? `${count} of ${questions.length} parts answered` : "";
      note.textContent = isAnswered ? "Answered" : partly;
    }
    const done = rows.filter(({ box }) => box.checked).length;
    Object.assign(document.querySelector("#student progress"), { max: rows.length, value: done });
    byId("tally").textContent = `${done} of ${rows.length} done`;
    byId("keeping").textContent = work.isStored()
      ? "Tick what you have read, or have done on paper. An exercise that you answer in the book " +
        "ticks itself. All this stays in this browser, and your instructor does not see it."
      : "This browser will not keep your ticks or your answers once you leave the page.";
  }

  function show(choice, fragment) {
    rows = [];
    const parts = book.pages.flatMap((page) => {
      const own = page.items.filter((item) => choice.has(item));
      const made = own.map((item) => rowFor(item, fragment));
      rows.push(...made);
      const list = make("ul", {}, ...made.map(({ row }) => row));
      return own.length ? [make("h2", {}, page.title), list] : [];
    });
    byId("set").replaceChildren(...parts);
    if (rows.length) work.noteList(fragment);
    showWork();
  }

  addEventListener("workchanged", () => rows.length && showWork());
  return { show };
}
