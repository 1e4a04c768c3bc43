// A problem's data. Summaries are listed, a short table stands upright, and a long one lies across
// in bands, with a row for each variable.
#import "common.typ": hairline, prose
#import "sizes.typ": font-size, is-large, sized

#let (most-upright, most-across) = (6, 12)
#let inset = (x: calc.max(6pt, 0.35 * font-size), y: 0.38em)

#let ruled(widths, header, ..rows) = table(
  columns: widths,
  align: (x, _) => if x == 0 { left } else { right },
  inset: inset,
  stroke: hairline,
  table.header(..header),
  ..rows.pos().flatten(),
)

#let band(columns, start, end) = columns.map(it => (
  prose(it.heading),
  ..it.cells.slice(start, end),
))

#let upright(columns) = ruled(columns.len(), ..array.zip(..band(columns, 0, none)))

#let in-bands(columns, most) = {
  let count = columns.first().cells.len()
  let across = calc.ceil(count / calc.ceil(count / most))
  for start in range(0, count, step: across) {
    let end = calc.min(start + across, count)
    block(breakable: false, ruled(1 + end - start, ..band(columns, start, end)))
  }
}

// How many cells fit beside the headings, which may wrap to take no more than two fifths.
#let most-fitting(columns, room) = {
  let widest(items) = calc.max(..items.map(it => measure(it).width)) + 2 * inset.x
  let headings = calc.min(0.4 * room, widest(columns.map(it => prose(it.heading))))
  let cell = widest(columns.map(it => it.cells).flatten().dedup())
  calc.clamp(calc.floor((room - headings) / cell), 1, most-across)
}

#let data-table(columns) = {
  set text(size: sized(10.5pt))
  set block(spacing: 0.8em)
  let count = columns.first().cells.len()
  let is-short = count <= most-upright and columns.len() > 1
  if count == 1 {
    ruled(2, ([Quantity], [Value]), ..band(columns, 0, 1))
  } else if is-large {
    layout(room => if is-short and measure(upright(columns)).width <= room.width {
      block(breakable: false, upright(columns))
    } else { in-bands(columns, most-fitting(columns, room.width)) })
  } else if is-short { upright(columns) } else { in-bands(columns, most-across) }
}
