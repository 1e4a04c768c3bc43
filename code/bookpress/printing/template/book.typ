// What only the whole book has: a cover, contents, parts and an index.
#import "template.typ": *

// A part's name stands above the title of its first chapter.
#let part(caption) = {
  show heading: it => block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: 0.5pt + accent), {
    text(size: 12pt, weight: "regular", fill: accent, tracking: 0.06em, smallcaps(it.body))
  })
  heading(level: 1, supplement: [Part], caption)
  v(1.8em, weak: true)
}

// Contours of two correlated heights, with the line of equality and the flatter one of regression.
#let emblem = {
  let (side, correlation) = (120mm, 0.5)
  let centred(shape) = place(center + horizon, shape)
  let ray(slope, ..pen) = centred(rotate(-calc.atan(slope), line(
    length: side * calc.sqrt(1 + slope * slope) * 0.92,
    stroke: stroke(..pen),
  )))
  pdf.artifact(box(width: side, height: side, {
    for level in range(1, 6) {
      let axis(sign) = side * level / 6.2 * calc.sqrt(1 + sign * correlation)
      centred(rotate(-45deg, ellipse(
        width: axis(1),
        height: axis(-1),
        fill: accent.transparentize(92%),
        stroke: 0.6pt + accent,
      )))
    }
    ray(1, paint: quiet, thickness: 0.8pt, dash: "dashed")
    ray(correlation, paint: rgb("#b04400"), thickness: 2pt)
  }))
}

#let cover = page(header: none, footer: none, {
  set par(justify: false)
  v(12mm)
  title(text(size: 40pt, hyphenate: false, settings.title))
  line(length: 30%, stroke: 2pt + accent)
  v(1fr)
  align(center, emblem)
  v(1fr)
  text(size: 13pt, settings.author)
  parbreak()
  text(fill: quiet, settings.notice)
})

#let contents-row(rank, body) = {
  set text(size: 12pt, fill: accent) if rank == "part"
  set text(weight: "bold") if rank == "chapter"
  set text(size: small-size) if rank == "section"
  block(
    sticky: rank != "section",
    above: (part: 1.8em, chapter: 1em, section: 0.55em).at(rank),
    inset: (left: if rank == "section" { 1.4em } else { 0pt }),
    body,
  )
}

#let opens-part(chapters, place) = {
  let caption = chapters.at(place).part
  caption != "" and (place == 0 or chapters.at(place - 1).part != caption)
}

#let contents(chapters) = {
  set outline.entry(fill: line(length: 100%, stroke: (dash: "loosely-dotted", paint: quiet)))
  show outline.entry: it => {
    let row(rank, body) = contents-row(rank, link(it.element.location(), body))
    if it.element.supplement == [Part] { return row("part", smallcaps(it.body())) }
    if it.element.depth == 1 { return row("chapter", it.inner()) }
    if it.element.depth == 2 { row("section", it.inner()) }
  }
  outline(depth: 3)
  // Typst's first pass knows no headings. Rows that stand in for them give every page its final
  // number at once, which spares a third pass.
  context if query(<running>) == () {
    for (place, chapter) in chapters.enumerate() {
      if opens-part(chapters, place) { contents-row("part")[Part] }
      contents-row("chapter")[Chapter]
      chapter.sections * contents-row("section")[Section]
    }
  }
}

// `chapters` gives the part and the number of sections of each of the files 0.typ, 1.typ, …
#let book(chapters) = pages({
  cover
  page(numbering: "i", contents(chapters))
  counter(page).update(1)
  for (place, chapter) in chapters.enumerate() {
    pagebreak(weak: true)
    if opens-part(chapters, place) { part(chapter.part) }
    set heading(offset: int(chapter.part != "")) // a chapter ranks below its part
    include str(place) + ".typ"
  }
})

#let index-line(body) = par(hanging-indent: 1.5em, body)

// The pages that explain a subject are in bold.
#let entry(heading, explained, mentioned) = context {
  let places(names) = names.map(name => query(label(name))).flatten().map(it => it.location())
  let main = places(explained).map(location.page)
  let listed = places(explained + mentioned).dedup(key: location.page).sorted(key: location.page)
  let numbers = listed.map(place => {
    let number = str(counter(page).at(place).first())
    link(place, if place.page() in main { strong(number) } else { number })
  })
  index-line((heading, ..numbers).join(", "))
}
#let see(heading, other) = index-line[#heading, _see_ #other]

#let index(..letters) = {
  chapter(none, "Index")[Index]
  left-out[A page in bold explains the term, or places the person in the timeline.]
  set text(size: small-size)
  set par(justify: false, spacing: 0.6em)
  columns(2, letters.pos().map(group => block(spacing: 1.4em, group)).join())
}
