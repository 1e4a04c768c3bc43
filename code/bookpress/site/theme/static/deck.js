// Turns the slides of a deck, and keeps the speaker's window in step with the class's.
"use strict";

(() => {
  const root = document.documentElement;
  const deck = document.querySelector(".deck");
  const slides = [...deck.querySelectorAll(".slide")];
  const isSpeakers = new URLSearchParams(location.search).has("speaker");
  const SWIPE = 40; // pixels
  const BACK_ZONE = 1 / 4; // the share of the window, from the left, in which a tap goes back
  let place = { slide: 0, step: 0, isBlank: false };
  let partner = isSpeakers ? opener : null; // the other window
  let hasMet = false;
  let began = Date.now();

  const stepsOf = (slide) => [...slides[slide].querySelectorAll(".later")];

  function show({ slide, step = 0, isBlank = false }) {
    const isNew = !slides[slide].matches(".current");
    place = { slide, step, isBlank };
    slides.forEach((each, n) => {
      each.classList.toggle("current", n === slide);
      each.classList.toggle("coming", n === slide + 1);
      each.inert = n !== slide;
    });
    const steps = stepsOf(slide);
    for (const [n, part] of steps.entries()) part.classList.toggle("reached", n < step);
    root.classList.toggle("blank", isBlank);
    const latest = steps[step - 1] ?? slides[slide].querySelector("h1, h2");
    document.querySelector(".announcer").textContent = latest.textContent;
    if (isNew) history.replaceState(null, "", `#${slides[slide].id}`);
  }

  function go(to) {
    show(to);
    // Pages opened from disk have no origin to name.
    partner?.postMessage(place, "*");
  }

  /** The slide that the address names, by its own anchor or its stage's. */
  function addressed() {
    const slide = document.getElementById(location.hash.slice(1))?.closest(".slide");
    return { slide: Math.max(0, slides.indexOf(slide)) };
  }

  function tellTime() {
    const clock = document.querySelector(".clock");
    const minutes = Math.floor((Date.now() - began) / 60_000);
    const { ends } = slides[place.slide].dataset;
    clock.textContent = `Minute ${minutes}${ends ? `; this stage ends at ${ends}` : ""}`;
    clock.classList.toggle("late", minutes >= Number(ends));
  }

  const actions = {
    next() {
      const { slide, step, isBlank } = place;
      if (isBlank) go({ slide, step });
      else if (step < stepsOf(slide).length) go({ slide, step: step + 1 });
      else if (slide + 1 < slides.length) go({ slide: slide + 1 });
    },
    back() {
      const { slide, step, isBlank } = place;
      if (isBlank) go({ slide, step });
      else if (step > 0) go({ slide, step: step - 1 });
      else if (slide > 0) go({ slide: slide - 1, step: stepsOf(slide - 1).length });
    },
    first: () => go({ slide: 0 }),
    last: () => go({ slide: slides.length - 1 }),
    blank: () => go({ ...place, isBlank: !place.isBlank }),
    notes: () => showNotes(isSpeakers || !root.matches(".with-notes")),
    speaker() {
      if (isSpeakers) return;
      showNotes(false);
      if (partner && !partner.closed) partner.focus();
      else
        [partner, hasMet] = [
          open(`?speaker${location.hash}`, "", "popup,width=1100,height=750"),
          false,
        ];
    },
    fullScreen: () =>
      document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.(),
    restartClock() {
      began = Date.now();
      tellTime();
    },
  };

  function showNotes(isWanted) {
    root.classList.toggle("with-notes", isWanted);
    document.querySelector("[data-does=notes]").setAttribute("aria-pressed", isWanted);
  }

  const KEYS = {
    next: ["arrowright", "arrowdown", "pagedown", " "],
    back: ["arrowleft", "arrowup", "pageup"],
    first: ["home"],
    last: ["end"],
    blank: ["b", "."],
    notes: ["n"],
    speaker: ["s"],
    fullScreen: ["f"],
  };

  /** A control keeps the keys that work it. A clicker's Page Up and Page Down are always ours. */
  function belongsTo(target, key) {
    if (target.matches("input")) return /^(arrow|home|end)/.test(key);
    if (target.matches(".notes")) return key === "arrowup" || key === "arrowdown";
    return target.matches("button:focus-visible") && key === " ";
  }

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const action = Object.keys(KEYS).find((name) => KEYS[name].includes(key));
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (belongsTo(event.target, key)) return;
    event.preventDefault();
    actions[event.shiftKey && key === " " ? "back" : action]();
  });

  for (const button of document.querySelectorAll("[data-does]")) {
    button.addEventListener("click", (event) => {
      if (event.detail) button.blur(); // after a click, the space bar still turns the slide
      actions[button.dataset.does]();
    });
  }
  document.querySelector("[data-does=fullScreen]").hidden = !document.fullscreenEnabled;

  let pressed; // where a pointer went down, unless that was on something with its own use for it
  deck.addEventListener("pointerdown", (event) => {
    const isOurs = event.isPrimary && !event.button && !event.target.closest(".live, .notes");
    pressed = isOurs ? event : undefined;
  });
  deck.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
    pressed = undefined;
    if (Math.hypot(across, down) < SWIPE / 4) {
      actions[event.clientX < BACK_ZONE * innerWidth ? "back" : "next"]();
    } else if (event.pointerType !== "mouse" && Math.abs(across) > SWIPE) {
      actions[across > 0 ? "back" : "next"]();
    }
  });

  addEventListener("hashchange", () => go(addressed()));
  addEventListener("message", ({ source, data }) => {
    // The speaker's window calls every second, so the two meet again after either is reloaded.
    if (!isSpeakers && data === "following" && source.opener === window) {
      if (source === partner && hasMet) return;
      [partner, hasMet] = [source, true];
      go(place);
    } else if (source === partner && data.slide in slides) show(data);
  });

  // The frame is the box that the style sheet gives to the slide.
  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  deck.prepend(frame);
  const { offsetWidth, offsetHeight } = deck.querySelector(".sheet");
  const fit = () => {
    const scale = Math.min(frame.clientWidth / offsetWidth, frame.clientHeight / offsetHeight);
    if (scale) deck.style.setProperty("--fit", scale);
  };
  new ResizeObserver(fit).observe(frame);

  // A figure that waits to be seen would be missing from the printed deck.
  for (const image of deck.querySelectorAll("img:not(.for-dark)")) image.loading = "eager";
  root.classList.toggle("for-speaker", isSpeakers);
  showNotes(isSpeakers);
  fit();
  show(addressed());
  if (isSpeakers) {
    const call = () => {
      tellTime();
      partner?.postMessage("following", "*");
    };
    call();
    setInterval(call, 1000);
  }
})();
