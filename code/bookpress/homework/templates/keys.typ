// The worked keys, each variant starting on a new page.
#import "common.typ": *
#show: style
#set text(size: 10pt)
#show math.frac: math.display
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

#let worked(part) = block(breakable: false, above: 1.1em, grid(
  columns: (6mm, 1fr, 34mm),
  column-gutter: (0mm, 4mm),
  [(#part.letter)],
  {
    set par(spacing: 0.75em)
    par(text(fill: faint, prose(part.prompt)))
    for line in part.working { par(prose(line)) }
    if "guide" in part { list(..part.guide.map(line => [#prose(line) (1~point)])) }
    if part.at("slips", default: ()) != () {
      let slips = part.slips.map(((name, value)) => [#name:~#value])
      par(text(size: 8.5pt, fill: faint)[_Slips._ #slips.join("; ").])
    }
  },
  align(right)[
    #marked-answer(part) \
    #text(size: 8.5pt, fill: faint, counted(part.points, "point"))
  ],
))

#for variant in homework.variants {
  headed[Key to variant #variant.label · not for students][
    = Key to variant #variant.label

    #if variant.student != "" [#strong(variant.student) ·]
    #homework.title · #homework.subtitle · #counted(variant.points, "point")

    #text(size: 9pt, fill: faint)[
      Answers come from the data as printed, with no rounding on the way. Each tolerance allows for
      the rounding that the sheet permits. Slips are the answers that wrong methods lead to.
    ]

    #for (index, problem) in variant.problems.enumerate() {
      problem-heading(index + 1, problem)
      problem.parts.map(worked).join()
    }
  ]
}
