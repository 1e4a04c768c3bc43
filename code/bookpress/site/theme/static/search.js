// The search page's scripts.
// @include ../scripts/vocabulary.js
// @include ../scripts/ranking.js
// @include ../scripts/search-page.js
