// What must run before a page is drawn, so that nothing flashes or moves. See site/joining.py.
// @include ../scripts/elements.js
// @include ../scripts/preferences.js
// @include ../scripts/work.js
// @include typed-numbers.js
// @include ../scripts/questions.js
