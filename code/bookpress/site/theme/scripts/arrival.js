// Brings the passage or the code that an address names into view, and marks the words sought.
(() => {
  /** What is read as the target: a box's title, or a glossary entry with its meaning. */
  function partsOf(target) {
    if (target.matches("table")) return [target.closest(".table").querySelector(".caption")];
    if (target.matches("section, details, .admonition")) {
      return [target.querySelector("h1, h2, h3, h4, h5, h6, summary, .admonition-title")];
    }
    if (target.matches("figure")) return [target.querySelector("figcaption")];
    const parts = [target];
    while (parts[parts.length - 1].nextElementSibling?.matches("dd")) {
      parts.push(parts[parts.length - 1].nextElementSibling);
    }
    return parts;
  }

  function markWords(part, wanted) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => !node.parentElement.closest("math"))) {
      text.replaceWith(...words.highlighted(text.data, wanted));
    }
    // A formula cannot hold a <mark>.
    for (const symbol of part.querySelectorAll("mi, mn, mtext, msub, msup, msubsup, mover")) {
      symbol.classList.toggle("sought-symbol", wanted.has(words.plain(symbol.textContent)));
    }
  }

  /** Open whatever hides the target. Returns whether anything did. */
  function uncover(target) {
    const wasHidden = !target.getClientRects().length || target.closest("details:not([open])");
    for (let holder = target; holder; holder = holder.parentElement) {
      if (holder.matches("details")) holder.open = true;
      if (holder.matches(".cell_input")) holder.classList.add("sought-code");
    }
    return Boolean(wasHidden);
  }

  function arrive(hash, mayScroll) {
    const target = elements.targetOf(hash);
    if (target && uncover(target) && mayScroll) target.scrollIntoView();
    return target;
  }

  addEventListener("hashchange", () => arrive(location.hash, true));
  // A link to the address that the page already has changes no hash.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (link) arrive(link.hash, false);
    if (!target.closest("#story")) return;
    for (const code of document.querySelectorAll(".sought-code")) {
      code.classList.remove("sought-code");
    }
  });

  // After Back or a reload, the browser restores the reader's own place.
  const isFresh =
    (performance.getEntriesByType("navigation")[0]?.type ?? "navigate") === "navigate";
  const target = arrive(location.hash, isFresh);
  const wanted = new URLSearchParams(location.search).get("mark");
  if (target && wanted !== null) {
    for (const part of partsOf(target).filter(Boolean)) {
      part.classList.add("sought");
      markWords(part, new Set(wanted.split(" ")));
    }
    const first =
      document.querySelector(".sought mark, .sought-symbol") ?? document.querySelector(".sought");
    // The words may be far down a long passage, or off to the side in a table.
    const showWords = () => {
      target.scrollIntoView();
      first?.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    if (isFresh) addEventListener("load", () => requestAnimationFrame(showWords));
  }
})();
