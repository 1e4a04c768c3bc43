// One student's sheet.
#import "common.typ": *
#import "plot.typ": draw
#import "sizes.typ": *
#import "table.typ": data-table

#show: style
#set text(size: font-size)
#show heading.where(level: 1): set text(size: sized(17pt))
#show heading.where(level: 2): set text(size: sized(12.5pt))
// A formula is split only if it is longer than a line.
#let shortest-line = 150mm
#show math.equation: it => if is-large {
  context if measure(it).width < shortest-line { box(it) } else { it }
} else { box(it) }
// In large print, a fraction's figures are as large as any others.
#show math.frac: it => if is-large { math.display(it) } else { it }
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds") if is-large

#let variant = homework.variants.first()
#let indent = 1.8em
#let most-lines-together = 10 // which fit on a page at any size
#let blank(width) = box(width: width, stroke: (bottom: 0.5pt * growth))

#let answer-space(part) = if "rounding" in part {
  // Whatever an ordinary page has to spare is shared out as room for working.
  if is-large { block(sticky: true, spacing: 0mm, height: part.points * 1.5em) } else {
    v(part.points * 1fr)
  }
  block(above: indent, width: 100%, breakable: false, align(right)[
    #aside(9.5pt)[Answer (#part.rounding):] #box[#blank(calc.max(28mm, 4.5 * font-size)) #part.unit]
  ])
} else {
  let rule = block(height: 1.93em, width: 100%, spacing: 0mm, breakable: false, stroke: (
    bottom: hairline,
  ))
  let lines = 2 * part.points
  block(breakable: lines > most-lines-together, above: 0mm, inset: (left: indent), rule * lines)
}

#let question(part) = {
  let points = aside(9.5pt)[\[#counted(part.points, "point")\]]
  let margin = if is-large { 0em } else { 4.4em }
  // Not a grid, which Typst lays out twice.
  block(sticky: true, above: 1.2em, below: 0mm, width: 100%, inset: (left: indent, right: margin), {
    place(dx: -indent)[(#part.letter)]
    par(prose(part.prompt) + if is-large [ #points])
    if not is-large { place(top + right, dx: margin, points) }
  })
  answer-space(part)
}

#let opening = [
  #let badge = box(stroke: 0.8pt, inset: (x: 6pt), outset: (y: 0.3em))[Variant #variant.label]
  = #homework.title #h(1fr) #badge

  #homework.subtitle · #counted(variant.points, "point")

  #v(1em)
  Name #strong(variant.student) #blank(1fr)
  #if is-large { parbreak() + v(0.5em) } else { h(6mm) }
  Date #blank(9em)

  #text(size: sized(10pt))[
    Each variant has its own data. #homework.how-to-round Show your working.
  ]
]

// Each problem starts a page, so that its data stay in sight.
#let problems = for (index, problem) in variant.problems.enumerate() {
  if index > 0 { pagebreak() }
  problem-heading(index + 1, problem, small: sized(10pt))
  for paragraph in problem.story { par(prose(paragraph)) }
  align(center, {
    data-table(problem.columns)
    block(above: 0.6em, aside(8.5pt)[Simulated data: #problem.file])
  })
  problem.plots.map(draw).join()
  problem.parts.map(question).join()
}

#if is-large {
  // At this size the margins hold one short line, so the credit comes once, at the end.
  set page(footer: context [Variant #variant.label #h(1fr) Page #counter(page).display()])
  opening + problems + block(above: 2em, homework.credit)
} else { headed([Variant #variant.label], opening + problems) }
