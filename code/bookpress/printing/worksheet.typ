// The look of a worksheet and its key. It is the book's, with room to write and nothing floating.
#import "template.typ": *

#let pencil-line = 0.5pt + luma(110)
#let line-height = 8.5mm // of handwriting
#let underscore-width = 2mm
#let figure-width = 4in // of one that stands beside text

#let number(body) = none // a sheet's figures need no numbers
#let ruled(count) = block(above: 0pt, below: 1em, stack(
  ..range(count).map(_ => block(width: 100%, height: line-height, stroke: (bottom: pencil-line))),
))
#let side-by-side(is-figure, first, second) = grid(
  columns: (1fr, if is-figure { figure-width } else { 1fr }),
  column-gutter: 5mm,
  first, second,
)

// At its true size, so that a grid's squares are as large as they were drawn.
#let picture(name, alt) = image(name, alt: alt)
#let illustration(body, caption) = figure(
  body,
  caption: text(size: 8.5pt, fill: quiet, caption),
  kind: image,
  gap: 0.3em,
)

// A table fills the width: each column gets what its entries need, and a like share of the rest.
// A row with a space to fill is tall enough to write in.
#let tabulated(caption, columns, has-header, rows, lines: 0) = {
  set text(size: 9.5pt, number-type: "lining", hyphenate: false)
  let (padding, widest) = (2.5pt, 60mm) // an entry that is wider is prose, and is wrapped
  show table.cell.where(y: 0): strong
  layout(room => {
    let widths = array.zip(..rows).map(column => column.map(entry => measure(strong(entry)).width))
    let needs = widths.map(column => calc.min(widest, calc.max(..column)) + 2 * padding)
    let share = (room.width - needs.sum()) / needs.len()
    let is-prose = calc.max(..widths.flatten()) > widest
    table(
      columns: needs.map(need => need + share),
      rows: rows.map(row => if [] in row { line-height - 1mm } else { auto }),
      align: (x, _) => horizon + if x == 0 or is-prose { left } else { center },
      inset: (x: padding, y: 4pt),
      stroke: pencil-line,
      fill: (x, y) => if x == 0 or y == 0 { luma(240) },
      table.header(..rows.first()), ..rows.slice(1).flatten(),
    )
  })
}

// Cards lie at the foot of the page, to be cut off. They are all of one size,
// so that their backs do not give them away.
#let book-panel = panel
#let panel(kind, title, body, lines: 0) = if kind == "card" {
  place(bottom, float: true, clearance: 0pt, block(
    width: 100%,
    height: 18mm,
    inset: (x: 5mm),
    stroke: (dash: "dashed", thickness: 0.7pt),
    align(horizon, grid(
      columns: (25mm, 1fr),
      strong(title), body,
    )),
  ))
} else { book-panel(kind, title, body) }

#let sheet(chapter, is-key: false, body) = {
  set document(title: settings.title, author: settings.author, date: none)
  set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "gb")
  set par(leading: 0.55em, spacing: 1em)
  set enum(spacing: 0.9em)
  set figure(numbering: none)
  set page(
    width: settings.page.width * 1mm,
    height: settings.page.height * 1mm,
    margin: (x: 15mm, top: 13mm, bottom: 19mm),
    footer: text(size: 7.5pt, fill: quiet)[#chapter \ #settings.credit],
  )
  show regex("_{4,}"): blank => box(
    width: blank.text.len() * underscore-width,
    height: 4mm,
    outset: (bottom: 1.5pt),
    stroke: (bottom: pencil-line),
  )
  show title: set text(size: 17pt)
  grid(
    columns: (auto, 1fr),
    column-gutter: 8mm,
    align: bottom,
    title(),
    if not is-key [Names #box(width: 1fr, outset: (bottom: 1.5pt), stroke: (bottom: pencil-line))],
  )
  body
  context assert(counter(page).final().first() == 1, message: "runs over one page")
}
