// What can wait until the whole page is there.
// @include ../scripts/buttons.js
// @include ../scripts/way-back.js
// @include ../scripts/scrolling.js
// @include ../scripts/saving.js
// @include ../scripts/printing.js
// @include ../scripts/words.js
// @include ../scripts/arrival.js
// @include ../scripts/note.js
