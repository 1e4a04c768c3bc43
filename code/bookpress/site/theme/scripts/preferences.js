// Runs before the page is drawn, so that the reader's choices never flash or move the text.
// biome-ignore lint/correctness/noUnusedVariables: buttons.js uses it
const preferences = (() => {
  const root = document.documentElement;
  const keyOf = (name) => `book-${name}`;

  function apply(name, value) {
    if (!value || root.dataset[name] === value) return;
    root.dataset[name] = value;
    dispatchEvent(new Event("preferencechanged"));
  }

  function restore() {
    try {
      for (const name of ["theme", "code"]) apply(name, localStorage.getItem(keyOf(name)));
    } catch {} // storage may be blocked; a choice then lasts for this page
  }

  root.classList.add("scripted");
  restore();
  // Back may bring this page back just as it was left, and another tab may have chosen since.
  addEventListener("pageshow", restore);
  addEventListener("storage", restore);

  return {
    set(name, value) {
      apply(name, value);
      try {
        localStorage.setItem(keyOf(name), value);
      } catch {}
    },
  };
})();
// A browser decodes a font only when text first needs it, and lays that text out twice.
for (const font of document.fonts) font.load();
