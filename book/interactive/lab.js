// The lab without Python: a reader's own rows go in, and a fitted line comes out in sentences.
// It does without Figure.mount, whose card would store the reader's data for the Back button.
"use strict";

const Lab = { root: document.currentScript.previousElementSibling };
Lab.data = JSON.parse(Lab.root.querySelector("script").textContent);

// Each part adds to Lab, and the last one starts it. The build puts them here.
// @include lab/lab.css
// @include lab/sheet.js
// @include lab/heights.js
// @include lab/families.js
// @include lab/pairs.js
// @include lab/fit.js
// @include lab/findings.js
// @include lab/plot.js
// @include lab/form.js
