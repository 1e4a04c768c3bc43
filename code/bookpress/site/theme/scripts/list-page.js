// The reading-list page. Its address always holds the list, as a student should get it. Whether
// the list is being changed is kept in the history, so that Back and a reload return to the form.
// biome-ignore lint/correctness/noUnusedVariables: reading-list.html starts it
const listPage = {
  start() {
    const { byId, targetOf } = elements;
    const heading = document.querySelector("h1");
    const [usualHeading, usualTitle] = [heading.textContent, document.title];
    const book = listWords([...document.querySelectorAll("#chooser .page")]);
    const student = listStudent(book);
    let fragment = "";
    const chooser = listChooser(book, (changed) => {
      fragment = changed;
      history.replaceState({ isChoosing: true }, "", `#${fragment}`);
    });

    function show() {
      fragment = location.hash.includes("=") ? location.hash.slice(1) : "";
      const list = book.read(fragment);
      const isChoosing = history.state?.isChoosing || !fragment;
      byId("chooser").hidden = !isChoosing;
      byId("student").hidden = isChoosing;
      heading.textContent = isChoosing ? "Make a reading list" : list.title || usualHeading;
      document.title = usualTitle.replace(usualHeading, () => heading.textContent);
      byId("missing").hidden = !list.missing.length;
      byId("missing").textContent =
        `This link names what this edition of the book does not have: ${list.missing.join(", ")}.` +
        (isChoosing ? " The new link leaves that out." : " Ask whoever sent it what was meant.");
      if (isChoosing) chooser.show(list);
      else student.show(list.choice, fragment);
    }

    function goTo(state, next) {
      history.pushState(state, "", `#${next}`);
      show();
      scrollTo(0, 0);
      heading.focus({ preventScroll: true });
    }

    byId("change").addEventListener("click", () => goTo({ isChoosing: true }, fragment));
    byId("preview").addEventListener("click", () => goTo(null, chooser.fragment()));
    addEventListener("popstate", () => targetOf(location.hash) || show());
    // Following "Skip to the text" or "Contents" must not take the list out of the address.
    addEventListener("hashchange", () => {
      if (!targetOf(location.hash)) return;
      history.replaceState({ isChoosing: !byId("chooser").hidden }, "", `#${fragment}`);
    });
    show();
  },
};
