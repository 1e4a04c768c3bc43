// A problem's plot. It grows with the type as far as the page allows, and its margins are measured.
#import "sizes.typ": growth, sized

// Every nth tick from zero is labelled, with n as small as leaves each label this much room.
#let labelled(axis, length, room) = {
  let step = calc.ceil(room / (length / (axis.ticks.len() - 1)))
  let gap = axis.ticks.at(1).first() - axis.ticks.first().first()
  axis.ticks.filter(((value, _)) => calc.rem(calc.round(value / gap), step) == 0)
}

#let drawn(plot, room) = {
  let em = text.size
  let widest(axis) = calc.max(..axis.ticks.map(((_, label)) => measure(label).width))
  let caption(words, length) = box(width: length, align(center, words))
  let usual = if plot.square { (72mm, 72mm) } else { (105mm, 48mm) }
  let (width, height) = usual.map(length => calc.min(length * growth, room - 6 * em))
  let y-caption = caption(plot.y.label, height + 2 * em)
  let left-edge = measure(y-caption).height + widest(plot.y) + 1.3 * em
  let (top-edge, right-edge) = (em, widest(plot.x) / 2 + em / 2)
  width = calc.min(width, room - left-edge - right-edge)
  if plot.square { height = width }
  let x-caption = caption(plot.x.label, width)
  let bottom-edge = top-edge + height
  let whole-width = left-edge + width + right-edge

  let share(value, axis) = {
    let (low, high) = (axis.ticks.first().first(), axis.ticks.last().first())
    (value - low) / (high - low)
  }
  let across(x) = left-edge + width * share(x, plot.x)
  let down(y) = bottom-edge - height * share(y, plot.y)
  let centred(x, y, body) = {
    let size = measure(body, width: whole-width)
    let dx = calc.max(0pt, calc.min(x - size.width / 2, whole-width - size.width))
    place(dx: dx, dy: y - size.height / 2, body)
  }
  let rule(start, end) = place(line(start: start, end: end, stroke: 0.3pt * growth + luma(205)))

  box(width: whole-width, height: bottom-edge + 2.5 * em + measure(x-caption).height, {
    set align(top + left)
    for (x, _) in plot.x.ticks { rule((across(x), top-edge), (across(x), bottom-edge)) }
    for (y, _) in plot.y.ticks { rule((left-edge, down(y)), (left-edge + width, down(y))) }
    place(dx: left-edge, dy: top-edge, rect(width: width, height: height, stroke: 0.5pt * growth))
    for (x, label) in labelled(plot.x, width, widest(plot.x) + em / 2) {
      centred(across(x), bottom-edge + em, label)
    }
    for (y, label) in labelled(plot.y, height, 1.1 * em) {
      centred(left-edge - em / 2 - measure(label).width / 2, down(y), label)
    }
    place(dx: left-edge, dy: bottom-edge + 2.1 * em, x-caption)
    centred(0pt, top-edge + height / 2, rotate(-90deg, reflow: true, y-caption))
    for path in plot.curves {
      let (first, ..rest) = path.points.map(((x, y)) => (across(x), down(y)))
      let stroke = (thickness: 0.8pt * growth, dash: if path.dashed { "dashed" })
      place(curve(stroke: stroke, curve.move(first), ..rest.map(curve.line)))
      let (x, y) = rest.last()
      if path.label != "" { centred(x + em / 2, y - em / 2, strong(path.label)) }
    }
    let radius = 2pt * growth
    for (x, y) in plot.points {
      place(dx: across(x) - radius, dy: down(y) - radius, circle(radius: radius, fill: black))
    }
  })
}

#let draw(plot) = {
  set text(size: sized(9pt))
  figure(alt: plot.alt, layout(room => drawn(plot, room.width)))
}
