// What the sheets, the keys and the marking grid share.
//
// Typst reuses a paragraph from an earlier PDF only if every style around it is the same. So no
// `set` rule or page option that reaches the body may hold a variant's label.
#let homework = json("set.json")

#let faint = luma(90)
#let hairline = 0.4pt + luma(150)
#let counted(count, noun) = [#count~#noun#if count != 1 [s]]

// Words and formulas, as `documents.py` splits them.
#let prose(pieces) = for piece in pieces {
  if type(piece) == str { piece } else {
    math.equation(eval(piece.maths, mode: "math").body, alt: piece.alt)
  }
}

#let style(body) = {
  {
    // Only a sheet keeps this title: the other PDFs get theirs when they are joined.
    set document(title: homework.title + ": " + homework.span, date: none)
    metadata(none)
  }
  set page(paper: homework.paper, margin: (x: 20mm, top: 22mm, bottom: 24mm))
  set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "gb")
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 2): set text(size: 12.5pt)
  body
}

#let running-label = context {
  query(<running-label>).filter(it => it.location().page() <= here().page()).last().value
}

// Pages with their own running head. A long title is cut short there, and is whole on page 1.
#let headed(label, body, ..options) = {
  let letters = homework.title.clusters()
  let short = if letters.len() > 70 { letters.slice(0, 68).join() + "…" } else { homework.title }
  let edge(left-side, right-side) = text(size: 8.5pt, fill: faint, grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    left-side, right-side,
  ))
  page(
    header: edge(short, running-label),
    footer: edge(homework.credit, context [Page #counter(page).display()]),
    ..options,
    {
      counter(page).update(1)
      [#metadata(label)<running-label>]
      body
    },
  )
}

#let problem-heading(number, problem, small: 10pt) = heading(level: 2, bookmarked: false)[
  #number. #problem.title #h(1fr)
  #text(weight: "regular", size: small, counted(problem.points, "point"))
]

#let marked-answer(part) = {
  strong(part.answer)
  if part.tolerance not in (none, "0") { text(size: 0.85em, fill: faint)[ ±#part.tolerance] }
}
