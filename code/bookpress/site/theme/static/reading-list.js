// The reading-list page's scripts.
// @include ../scripts/list-words.js
// @include ../scripts/list-student.js
// @include ../scripts/list-chooser.js
// @include ../scripts/list-page.js
