// Marks the page's questions, and keeps a prediction's answer out of sight until it is made.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const questions = (() => {
  const SKIPPED = " "; // kept in place of an answer, and not counted as one

  const paragraph = (text, className = "") => elements.make("p", { className }, text);

  function optionsOf(form) {
    return [...form.querySelectorAll(".option")].map((element) => ({
      ...JSON.parse(element.dataset.facts),
      shown: element.querySelector(".value")?.textContent,
      response() {
        const copy = element.querySelector(".response").cloneNode(true);
        for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
        return copy;
      },
    }));
  }

  const rightOf = (options) => options.find((option) => option.isRight);
  const right = (option) => [paragraph("That is right.", "right"), option.response()];
  const wrong = (option) => [paragraph("Not quite.", "wrong"), option.response()];

  const afterWrongGuess = (guess, opening, answer, outcome) => [
    paragraph(opening, "outcome"),
    guess.response(),
    paragraph(outcome, "outcome"),
    answer.response(),
  ];

  function markChoice(form, text) {
    const options = optionsOf(form);
    const chosen = options[[...form.elements.choice].findIndex((radio) => radio.value === text)];
    if (!chosen) return { problem: "Choose one of the options first." };
    if (!form.matches(".prediction")) return { reply: (chosen.isRight ? right : wrong)(chosen) };
    const answer = rightOf(options);
    return {
      reply: chosen.isRight
        ? [paragraph("That is what happened.", "right"), answer.response()]
        : afterWrongGuess(chosen, "What your answer assumed", answer, "What happened"),
    };
  }

  function markNumber(form, text) {
    const wanted = JSON.parse(form.querySelector("input").dataset.wanted);
    const { values, places, problem } = typedNumbers.read(text, wanted);
    if (problem) return { problem };
    const options = optionsOf(form);
    const answer = rightOf(options);
    const holds = ({ low, high }) => values.some((value) => low <= value && value <= high);
    if (form.matches(".prediction")) {
      const gap = (option) => Math.min(...values.map((value) => Math.abs(value - option.value)));
      const nearest = options.reduce((best, option) => (gap(option) < gap(best) ? option : best));
      const outcome = `The answer is ${answer.shown}.`;
      if (nearest.isRight) return { reply: [paragraph(outcome, "right"), answer.response()] };
      const opening = holds(nearest)
        ? "What your answer assumed"
        : `Your guess is nearest to ${nearest.shown}.`;
      return { reply: afterWrongGuess(nearest, opening, answer, outcome) };
    }
    if (holds(answer)) return { reply: right(answer) };
    const slip = options.find(holds);
    if (slip) return { reply: wrong(slip) };
    const halfStep = (wanted.isPercentage ? 0.005 : 0.5) / 10 ** places;
    const roundsToTyped = (option) =>
      places < wanted.places &&
      values.some((value) => value !== 0 && Math.abs(value - option.value) <= halfStep);
    if (roundsToTyped(answer)) {
      return { reply: [paragraph("That is close, but rounded too far. Keep more places.")] };
    }
    // A number much coarser than was asked for is no evidence of any one slip.
    const roundedSlips = places === wanted.places - 1 ? options.filter(roundsToTyped) : [];
    if (roundedSlips.length === 1) return { reply: wrong(roundedSlips[0]) };
    const advice = holds({ low: -answer.high, high: -answer.low })
      ? "Look again at its sign."
      : "Check your working, or open the hint.";
    return { reply: [paragraph("Not quite.", "wrong"), paragraph(advice)] };
  }

  /** Show the response to an answer. Returns whether the answer could be read. */
  function mark(form, text) {
    const { reply, problem } = (form.dataset.kind === "choice" ? markChoice : markNumber)(
      form,
      text,
    );
    form.querySelector(".verdict").replaceChildren(...(reply ?? [paragraph(problem)]));
    form.querySelector(".entry input")?.setAttribute("aria-invalid", Boolean(problem));
    return !problem;
  }

  const fieldOf = (form) => form.elements.choice ?? form.querySelector("input, textarea");

  function restore(form) {
    const kept = work.answer(form.dataset.key);
    const text = kept?.trim() ? kept : "";
    form.reset();
    form.querySelector(".verdict")?.replaceChildren();
    fieldOf(form).value = text;
    // An option that the book has since reworded matches nothing, and is as good as unanswered.
    if (fieldOf(form).value && form.dataset.kind !== "compare") mark(form, text);
  }

  function wake(form) {
    const keep = (text) => {
      work.keep(form.dataset.key, text);
      document.querySelectorAll(".continuation").forEach(veil);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = fieldOf(form).value;
      if (mark(form, text)) keep(text);
    });
    form.addEventListener("input", ({ target }) => {
      if (form.dataset.kind === "compare") keep(target.value);
      else form.querySelector(".verdict").replaceChildren(); // it spoke of another answer
    });
    form.querySelector(".pass")?.addEventListener("click", () => {
      for (const part of formsOf(form.dataset.task)) {
        if (work.answer(part.dataset.key) === undefined) work.keep(part.dataset.key, SKIPPED);
      }
      keep(work.answer(form.dataset.key));
      form.querySelector(".verdict").replaceChildren(paragraph("The text continues below."));
    });
    restore(form);
  }

  const formsOf = (task) => [...document.querySelectorAll(`.question[data-task="${task}"]`)];

  // Someone who comes from the search page has asked to see the text.
  const isSought = new URLSearchParams(location.search).has("q");

  function veil(rest) {
    const isMade = formsOf(rest.dataset.task).every(
      (f) => work.answer(f.dataset.key) !== undefined,
    );
    const isVeiled = !(isMade || isSought || rest.dataset.opened);
    rest.classList.toggle("veiled", isVeiled);
    rest.previousElementSibling.classList.toggle("waiting", isVeiled);
    // Where the browser knows "until-found", its own search for words opens the text too.
    if (isVeiled && "onbeforematch" in rest) rest.setAttribute("hidden", "until-found");
    else rest.removeAttribute("hidden");
  }

  function unveilAround(target) {
    for (const rest of document.querySelectorAll(".veiled")) {
      if (rest.contains(target)) {
        rest.dataset.opened = "yes";
        veil(rest);
      }
    }
  }

  function followLink() {
    const target = elements.targetOf(location.hash);
    if (!target?.closest(".veiled, .option")) return;
    unveilAround(target);
    (target.closest(".question") ?? target).scrollIntoView();
  }

  addEventListener("DOMContentLoaded", followLink);
  addEventListener("hashchange", followLink);
  addEventListener("beforematch", ({ target }) => unveilAround(target));
  addEventListener("workchanged", () => {
    document.querySelectorAll(".question").forEach(restore);
    document.querySelectorAll(".continuation").forEach(veil);
  });

  return { wake, veil };
})();
