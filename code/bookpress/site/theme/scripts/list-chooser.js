// The instructor's form: boxes to tick, and the link and the command that they come to.
// biome-ignore lint/correctness/noUnusedVariables: list-page.js uses it
function listChooser(book, onChange) {
  const { byId } = elements;
  const counted = (count, noun) => (count ? `${count} ${noun}${count > 1 ? "s" : ""}` : "");
  const title = byId("list-title");
  let choice = new Set();

  /** Each box with the items that it sets. That of a page, or of "Exercises", sets several. */
  const boxes = book.pages.flatMap((page) => {
    const settable = page.items.filter(({ kind }) => kind !== "exercises");
    const setBy = (item) =>
      item.kind === "exercises" ? settable.filter(({ section }) => section === item) : [item];
    return [
      [page.element.querySelector("input"), settable],
      ...page.items.map((item) => [item.row.querySelector("input"), setBy(item)]),
    ];
  });

  function summary(items) {
    const exercises = items.filter(({ isExercise }) => isExercise).length;
    const sections = items.filter((item) => !item.isExercise && item.page.number).length;
    const pages = items.length - exercises - sections;
    const counts = [
      counted(sections, "section"),
      counted(pages, "page"),
      counted(exercises, "exercise"),
    ];
    return counts.filter(Boolean).join(", ");
  }

  const fragment = () => book.fragment(choice, title.value.trim());

  function draw() {
    for (const [box, items] of boxes) {
      const count = items.filter((item) => choice.has(item)).length;
      box.checked = count > 0 && count === items.length;
      box.indeterminate = count > 0 && count < items.length;
    }
    for (const { element, items } of book.pages) {
      element.querySelector("small").textContent = summary(items.filter((i) => choice.has(i)));
    }
    byId("chosen").firstChild.textContent = summary([...choice]) || "Nothing is ticked yet.";
    byId("share").hidden = byId("to-share").hidden = !choice.size;
    byId("list-link").textContent = `${location.href.split(/[?#]/)[0]}#${fragment()}`;
    byId("list-command").textContent = book.command(choice, title.value.trim());
    byId("untitled").hidden = book.isQuotable(title.value);
    for (const status of byId("share").querySelectorAll("[role=status]")) status.textContent = "";
  }

  function changed() {
    draw();
    onChange(fragment());
  }

  async function copy(button) {
    const source = byId(button.dataset.copies);
    const status = button.parentElement.querySelector("[role=status]");
    try {
      await navigator.clipboard.writeText(source.textContent);
      status.textContent = "Copied.";
    } catch {
      // Only a secure page may write to the clipboard.
      getSelection().selectAllChildren(source);
      status.textContent = "It is selected: copy it with your browser’s own command.";
    }
  }

  for (const [box, items] of boxes) {
    box.addEventListener("change", () => {
      for (const item of items) box.checked ? choice.add(item) : choice.delete(item);
      changed();
    });
  }
  title.form.addEventListener("submit", (event) => event.preventDefault());
  title.addEventListener("input", draw);
  title.addEventListener("change", changed); // Safari refuses an address that changes too often
  for (const button of document.querySelectorAll("[data-copies]")) {
    button.addEventListener("click", () => copy(button));
  }
  byId("to-share").addEventListener("click", () => {
    byId("share").scrollIntoView();
    byId("share").querySelector("h2").focus();
  });
  byId("from-disk").hidden = location.protocol !== "file:";

  function show(list) {
    choice = list.choice;
    title.value = list.title;
    draw();
  }

  return { show, fragment };
}
