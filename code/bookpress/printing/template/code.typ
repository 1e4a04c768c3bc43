// Code, and what it prints. It arrives as lines, each a list of pairs: a style, and text.
#import "base.typ": *

// Every colour is dark, and weight or slant tells apart what greyscale would confuse.
#let inks = (
  plain: words => words,
  keyword: text.with(fill: accent, weight: "bold"),
  string: text.with(fill: rgb("#8f3500")),
  number: text.with(fill: rgb("#005c45")),
  comment: text.with(fill: quiet, style: "italic"),
)
#let letter-width = 0.6021 // of the monospaced font's size
#let continued = ("comment", "↪ ")

#let length-of(line) = line.map(((_, words)) => words.clusters().len()).sum(default: 0)

// A line as several, each ending at a space or punctuation if there is any in its second half.
#let wrapped(line, most) = {
  if length-of(line) <= most { return (line,) }
  let letters = line.map(((style, words)) => words.clusters().map(c => (style, c))).join()
  let depth = calc.min(letters.position(((_, c)) => c != " "), calc.quo(most, 4))
  let (lines, lead) = ((), ())
  while length-of(lead) + letters.len() > most {
    let room = most - length-of(lead)
    let spare = letters.slice(calc.quo(room, 2), room).rev().position(((_, c)) => c in " ,.([")
    let end = room - if spare == none { 0 } else { spare }
    lines.push(lead + letters.slice(0, end))
    (letters, lead) = (letters.slice(end), (("plain", " " * depth), continued))
  }
  lines + (lead + letters,)
}

#let set-code(lines, size, room) = {
  let most = calc.floor(room / (size * letter-width))
  let inked(line) = line.map(((style, words)) => inks.at(style)(words)).join(default: [])
  let body = lines.map(line => wrapped(line, most)).join().map(inked).join(linebreak())
  // Standing in for a `raw` gives it the font, and tags it as code.
  show raw: _ => block(text(size: size, body))
  raw("", block: true)
}

// `sticky` keeps a short piece of code on the page of what it prints.
#let listing(code, lines: 0, sticky: false) = whole(
  lines: lines * 1.5, // code loses less by being broken than other blocks do
  sticky: sticky and lines * 1.5 <= settings.longest-whole,
  fill: luma(245),
  inset: 6pt,
  radius: 2pt,
  layout(room => set-code(code, code-size, room.width)),
)
#let cell(..code) = if settings.code { listing(..code) }

// Printed text is often in columns, so it is shrunk a little before its lines are broken.
#let output(code) = if settings.code {
  block(width: 100%, above: 0.6em, inset: (x: 6pt), layout(room => {
    let longest = calc.max(1, ..code.map(length-of)) + 0.5
    let ratio = calc.min(1, room.width / (longest * letter-width * code-size))
    set-code(code, code-size * if ratio >= smallest-ratio { ratio } else { 1 }, room.width)
  }))
}
