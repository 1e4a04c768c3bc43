// Tables. One that is too wide has its text wrapped, then is shrunk, and at last is cut into parts.
#import "base.typ": *

// In large print, a table is cut sooner than a column of text is made narrower than this.
#let narrowest-prose = if is-large { 6 * small-size } else { 0pt }

// Each column gets the least that it needs. Those with text to wrap share what is left, by the
// square root of what they lack, so that short entries stay on one line.
#let column-widths(least, most, room) = {
  if most.sum() <= room { return most }
  let widths = least
  for _ in least {
    let claims = widths
      .zip(most)
      .map(((width, full)) => calc.sqrt(calc.max((full - width).pt(), 0)))
    if claims.sum() == 0 { break }
    let share = (room - widths.sum()) / claims.sum()
    widths = widths
      .zip(most, claims)
      .map(((width, full, claim)) => calc.min(full, width + share * claim))
  }
  widths
}

// The columns' numbers, in groups that each fit the room and each open with the first column.
#let column-groups(least, room) = {
  let groups = ((0,),)
  for column in range(1, least.len()) {
    let group = groups.last()
    if group.len() > 1 and group.map(c => least.at(c)).sum() + least.at(column) > room {
      groups.push((0,))
    }
    groups.last().push(column)
  }
  groups
}

#let tabulated(caption, columns, has-header, rows, lines: 0) = {
  let padding = small-size * if columns.len() > 7 { 0.3 } else { 0.6 }
  let width-of(entries) = measure([#entries.join(linebreak())]).width + 2 * padding + 0.5pt
  let entry(r, c) = if has-header and r == 0 { strong(rows.at(r).at(c)) } else { rows.at(r).at(c) }
  let body = layout(room => {
    let most = columns.enumerate().map(((c, it)) => width-of(it.longest.map(r => entry(r, c))))
    let least = if most.sum() <= room.width { most } else {
      columns
        .zip(most)
        .map(((it, full)) => calc.max(width-of(it.pieces), calc.min(full, narrowest-prose)))
    }
    let most = most.zip(least).map(pair => calc.max(..pair))
    let groups = column-groups(least, room.width / smallest-ratio)
    let ratio = calc.min(1, ..groups.map(group => room.width / group.map(c => least.at(c)).sum()))
    set text(size: small-size * ratio)
    show table.cell.where(y: 0): set text(weight: if has-header { "bold" } else { "regular" })
    for group in groups {
      let pick(values) = group.map(c => values.at(c))
      let (first, ..others) = rows.map(pick)
      let scaled(widths) = pick(widths).map(width => width * ratio)
      if group != groups.first() {
        block(sticky: true, below: 0.6em, emph[The same rows, continued])
      }
      set align(center)
      table(
        columns: column-widths(scaled(least), scaled(most), room.width),
        align: pick(columns).map(column => column.side), inset: (x: padding * ratio, y: 0.37em),
        stroke: (_, y) => (
          top: if y == 0 { 0.8pt } else if y == 1 and has-header { 0.5pt } else {
            0.2pt + luma(200)
          },
        ),
        ..if has-header { (table.header(..first),) } else { first },
        ..others.flatten(), table.hline(stroke: 0.8pt),
      )
    }
  })
  set figure.caption(position: top)
  show figure: set block(breakable: true)
  whole(lines: lines, limit: settings.longest-display, spacing: 1.4em, figure(
    caption: caption,
    kind: table,
    {
      set text(size: small-size, number-type: "lining")
      set par(justify: false)
      body
    },
  ))
}
