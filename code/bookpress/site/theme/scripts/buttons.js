// The page's buttons.
(() => {
  const root = document.documentElement;
  const { byId } = elements;

  byId("theme").addEventListener("click", () => {
    const isDark = getComputedStyle(root).colorScheme === "dark";
    preferences.set("theme", isDark ? "light" : "dark");
  });

  const story = byId("story");
  const isCodeHidden = () => root.dataset.code === "hidden";
  const showStory = () => story?.setAttribute("aria-pressed", isCodeHidden());
  showStory();
  addEventListener("preferencechanged", showStory);
  story?.addEventListener("click", () => {
    preferences.set("code", isCodeHidden() ? "shown" : "hidden");
  });

  byId("contents").addEventListener("click", (event) => {
    if (event.target.closest("a")) byId("contents").hidePopover?.();
  });
})();
