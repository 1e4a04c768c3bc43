// What the live figures share. A figure's script calls Figure.mount, adds its controls, and
// starts with two functions of its state: one draws it, and one describes it in a sentence.
// common/card.js says what a figure can ask for, and common/marks.js what it can draw.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the parts and each figure's script use it
const Figure = {
  /** Build the figure whose box stands just before the running script. */
  mount(build) {
    const root = document.currentScript.previousElementSibling;
    root.hidden = false; // first, so that it has a width to measure
    try {
      build(new Figure.Card(root), JSON.parse(root.querySelector("script").textContent));
    } catch (error) {
      root.hidden = true; // The still figure comes back.
      throw error;
    }
  },

  /** Put a new element at the end of another. */
  add: (parent, name, properties = {}) =>
    parent.appendChild(Object.assign(document.createElement(name), properties)),
};

// Each part adds to Figure. A page opened from disk cannot import modules, so the build puts the
// parts here.
// @include common/numbers.js
// @include common/samples.js
// @include common/marks.js
// @include common/stage.js
// @include common/controls.js
// @include common/card.js
