// Keeps the reader's answers in this browser, and shows how far they have come.
//
// Format 1: { version: 1, pages: { "book/heights": { answers: { key: text }, done, total } } }.
// Only what was typed or chosen is kept, and it is marked afresh on each visit.
// A reading list adds `ticks: { "book/heights#anchor": true }`, and `list`, its address's fragment.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const work = (() => {
  const KEY = "book-work";
  const VERSION = 1;
  const page = document.documentElement.dataset.page;
  const nothing = () => ({ version: VERSION, pages: {} });
  let held = nothing();
  let isStored = true;

  // Read before every change, since another tab may have written.
  function load() {
    try {
      const text = isStored && localStorage.getItem(KEY);
      if (text === null) held = nothing();
      const stored = text && JSON.parse(text);
      if (stored?.version > VERSION)
        isStored = false; // a later edition's, which must survive
      else if (stored?.pages) held = stored;
    } catch {} // storage is refused or damaged, so work lasts as long as this page
    return held;
  }

  function save() {
    try {
      if (isStored) localStorage.setItem(KEY, JSON.stringify(held));
    } catch {
      isStored = false;
    }
  }

  function progress(answers) {
    const forms = [...document.querySelectorAll(".question")];
    const tasks = new Set(forms.map((form) => form.dataset.task));
    const open = forms.filter((form) => !answers[form.dataset.key]?.trim());
    const total = tasks.size;
    return { done: total - new Set(open.map((form) => form.dataset.task)).size, total };
  }

  function show() {
    const { pages, ticks } = load();
    const line = document.querySelector("#progress span");
    if (line) {
      const { done, total } = progress(pages[page]?.answers ?? {});
      const caveat = isStored ? "" : " This browser will not keep them.";
      line.textContent = `You have answered ${done} of this page’s ${total} predictions and exercises.${caveat}`;
      document.querySelector("#progress button").hidden = !pages[page];
    }
    for (const link of document.querySelectorAll("#contents [data-page]")) {
      const { done, total } = pages[link.dataset.page] ?? {};
      link.querySelector("small").textContent = done ? `${done} of ${total}` : "";
    }
    document.getElementById("clear-work").hidden = !Object.keys({ ...pages, ...ticks }).length;
  }

  function clear(question, erase) {
    if (!confirm(question)) return;
    erase(load());
    save();
    dispatchEvent(new Event("workchanged"));
  }

  addEventListener("DOMContentLoaded", () => {
    document.querySelector("#progress button")?.addEventListener("click", () => {
      clear("Clear your answers on this page?", ({ pages }) => delete pages[page]);
    });
    document.getElementById("clear-work").addEventListener("click", () => {
      clear("Clear your answers on every page, and your ticks in reading lists?", (all) =>
        Object.assign(all, { pages: {}, ticks: {} }),
      );
    });
    show();
  });
  addEventListener("workchanged", show);
  addEventListener("storage", ({ key }) => key === KEY && dispatchEvent(new Event("workchanged")));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) dispatchEvent(new Event("workchanged"));
  });

  load();
  return {
    isStored: () => isStored,
    answer(key, onPage = page) {
      const kept = load().pages[onPage]?.answers?.[key];
      return typeof kept === "string" ? kept : undefined;
    },
    keep(key, text) {
      const answers = { ...load().pages[page]?.answers, [key]: text };
      held.pages[page] = { answers, ...progress(answers) };
      save();
      show();
    },
    isTicked: (place) => load().ticks?.[place] === true,
    tick(place, isTicked) {
      const { [place]: _before, ...others } = load().ticks ?? {};
      held.ticks = isTicked ? { ...others, [place]: true } : others;
      save();
      show();
    },
    lastList: () => load().list,
    noteList(fragment) {
      load().list = fragment;
      save();
    },
  };
})();
