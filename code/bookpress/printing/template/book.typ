// What only the whole book has: a cover, contents, parts and an index.
#import "template.typ": *

#let part(caption) = {
  show heading: it => block(below: 0pt, sticky: true, {
    text(size: 12pt, weight: "regular", fill: accent, tracking: 0.06em, smallcaps(it.body))
    v(-0.5em)
    line(length: 100%, stroke: 0.5pt + accent)
  })
  heading(level: 1, supplement: [Part], caption)
  v(1.4em, weak: true)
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

#let contents = {
  show outline.entry: it => {
    let is-part = it.element.supplement == [Part]
    if not is-part and it.element.depth > 2 { return }
    let is-chapter = not is-part and it.element.depth == 1
    set text(size: 12pt, fill: accent) if is-part
    set text(weight: "bold") if is-chapter
    block(
      sticky: is-part or is-chapter,
      above: if is-part { 2em } else if is-chapter { 1.1em } else { 0.6em },
      inset: (left: if is-part or is-chapter { 0pt } else { 1.4em }),
      link(it.element.location(), if is-part { smallcaps(it.body()) } else { it.inner() }),
    )
  }
  outline(depth: 3)
}

#let book(body) = pages({
  cover
  // Numbering the front apart keeps the length of the contents from moving every page.
  page(numbering: "i", contents)
  counter(page).update(1)
  body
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
  pagebreak(weak: true)
  set heading(offset: 0)
  chapter(none)[Index]
  left-out[A page in bold explains the term, or places the person in the timeline.]
  set text(size: small-size)
  set par(justify: false, spacing: 0.6em)
  columns(2, letters.pos().map(group => block(spacing: 1.4em, group)).join())
}
