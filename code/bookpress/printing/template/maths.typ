// Formulas. One that is too wide is broken into lines, as late and as shallowly as can be.
#import "base.typ": *

#let signs = "=<>≤≥≈≠∝+−±×".clusters()
#let sequence = [].func()
#let indent = 1em
#let slight-ratio = if is-large { 1 } else { 0.9 } // to which one is shrunk sooner than broken

#let width-of(body) = measure(math.equation(block: true, body)).width
#let parts-of(body) = if body.func() == sequence {
  body.children.map(parts-of).flatten()
} else { (body,) }

// Runs of parts. Each opens a line, follows a wide space, or opens with a sign that follows no sign.
#let terms-of(parts) = {
  let terms = ((),)
  let follows-sign = true
  for part in parts.filter(part => part != [ ] and part != $&$.body) {
    let is-sign = part.at("text", default: none) in signs
    let is-gap = part.func() == linebreak or (part.func() == h and part.amount.em >= 1)
    if is-gap or (is-sign and not follows-sign) { terms.push(()) }
    terms.last().push(part)
    follows-sign = is-sign or is-gap
  }
  terms.filter(term => term != ())
}

#let broken(body, room) = {
  if width-of(body) <= room { return body }
  let margin = indent.to-absolute()
  // One part that is too wide by itself is broken inside.
  let opened(part) = {
    let inner = room - 3 * margin
    let kind = part.func()
    if kind == math.frac {
      math.frac(broken(part.num, inner), broken(part.denom, inner))
    } else if kind == math.lr {
      broken(part.body, room - margin)
    } else if kind == math.root {
      math.root(part.at("index", default: none), broken(part.radicand, inner))
    } else if kind == text and " " in part.text {
      broken(part.text.split(" ").map(word => text(word + " ")).join(), inner)
    } else { part }
  }
  let fits(parts) = width-of(parts.join()) <= room - margin
  let lines = ((),)
  for term in terms-of(parts-of(body)) {
    if term.first().func() == linebreak {
      lines.push(())
      term = term.slice(1)
    }
    for run in if fits(term) { (term,) } else { term.map(part => (part,)) } {
      if not fits(lines.last() + run) { lines.push(()) }
      lines.last() += if fits(run) { run } else { run.map(opened) }
    }
  }
  let (first, ..others) = lines.filter(line => line != ()).map(array.join)
  // The empty string keeps a leading minus from being spaced as a negative number's.
  $& first$.body + others.map(line => $\ & #h(indent) "" line$.body).join()
}

#let fitted(formula, room) = {
  let shown(body) = math.equation(block: true, alt: formula.alt, body)
  let width = measure(shown(formula.body)).width
  if width * slight-ratio <= room { return shrunk(shown(formula.body), width, room) }
  let lines = shown(broken(formula.body, room))
  shrunk(lines, measure(lines).width, room)
}

#let maths(alt, formula) = math.equation(alt: alt, formula.body)

// Typst breaks a formula in a line only at its outermost signs, which large print may find too few.
#let fitted-in-line(formula) = context {
  let room = text-width - 3 * text-size // a list or a box may indent it
  if measure(formula).width <= room { formula } else { box(fitted(formula, room)) }
}

#let displayed(tag, formula) = block(width: 100%, spacing: 0.9em, layout(room => {
  if tag == none { return fitted(formula, room.width) }
  let gutter = 1em.to-absolute()
  grid(
    columns: (1fr, auto),
    column-gutter: gutter,
    align: horizon,
    fitted(formula, room.width - gutter - measure(tag).width), tag,
  )
}))

// A step's reason stands beside it if there is room, and otherwise above it.
#let step(reason, formula) = block(breakable: false, width: 100%, spacing: 0.9em, layout(room => {
  set par(justify: false)
  let why = text(size: small-size, fill: quiet, reason)
  let equation = math.equation(block: true, alt: formula.alt, formula.body)
  let column = room.width * 0.57
  if not is-large and measure(equation).width < column {
    grid(
      columns: (column, 1fr),
      column-gutter: 1em,
      align: horizon + left,
      equation, why,
    )
  } else {
    block(below: 0.7em, why)
    fitted(formula, room.width)
  }
}))

// They stay on the page of the first step. A matrix in a line would touch the next, without room.
#let premises(lines: 0, has-matrix: false, ..rows) = block(
  sticky: lines <= settings.longest-whole * 0.6,
  below: 1.4em,
  list(marker: none, body-indent: 0pt, spacing: if has-matrix { 1.3em } else { 0.95em }, ..rows),
)
