// The marking grid: a row for each variant, and as many problems side by side as will fit.
#import "common.typ": *
#show: style
#set text(size: 8.5pt)

#let most-parts = 15
#let outline = homework.variants.first().problems

#let groups = {
  let (groups, used) = ((), most-parts)
  for (index, problem) in outline.enumerate() {
    if used + problem.parts.len() > most-parts {
      groups.push(())
      used = 0
    }
    groups.last().push(index)
    used += problem.parts.len()
  }
  groups
}

#let answers(group) = table(
  columns: (auto, ..for index in group { (auto,) * outline.at(index).parts.len() }),
  align: (_, y) => if y < 2 { center } else { right },
  inset: (x: 3pt, y: 4pt),
  stroke: (x: hairline, y: none),
  fill: (_, y) => if y >= 2 and calc.even(y) { luma(238) },
  table.header(
    table.cell(rowspan: 2, align: bottom, strong[Variant]),
    ..group.map(index => {
      let problem = outline.at(index)
      table.cell(colspan: problem.parts.len(), strong[#(index + 1). #problem.title])
    }),
    ..for index in group {
      outline.at(index).parts.map(part => [(#part.letter) #text(fill: faint)[\[#part.points\]]])
    },
    table.hline(stroke: 0.6pt),
  ),
  ..for variant in homework.variants {
    (variant.label, ..for index in group { variant.problems.at(index).parts.map(marked-answer) })
  },
)

#headed([Marking grid · not for students], flipped: true, margin: (x: 12mm, y: 17mm))[
  = Marking grid, #homework.span

  Points are in square brackets. Accept a number within its tolerance. For an answer in words, the
  worked key says what earns each point.

  #groups.map(answers).join(pagebreak())
]
