// Leads back to a reading list: from the bar, for a reader who came from one, and from the contents.
(() => {
  const last = document.getElementById("last-list");
  const addressOf = (fragment) => `${document.getElementById("make-list").href}#${fragment}`;
  // It is in the address too, since storage may be refused, or kept apart for each file on a disk.
  const cameFrom = new URLSearchParams(location.search).get("list");
  if (cameFrom) {
    const home = document.querySelector(".bar .home");
    home.href = addressOf(cameFrom);
    home.firstChild.textContent = "← Reading list";
  }

  function offerLast() {
    const fragment = cameFrom ?? work.lastList();
    last.parentElement.hidden = !fragment;
    if (fragment) last.href = addressOf(fragment);
  }
  addEventListener("workchanged", offerLast);
  offerLast();
})();
