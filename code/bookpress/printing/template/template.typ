// The look of the book and its handouts. Every number arrives as text, from the site's tree.
#import "base.typ": *
#import "code.typ": cell, listing, output
#import "figures.typ": floating, illustration, picture, sinking
#import "maths.typ": displayed, fitted-in-line, maths, premises, step
#import "tables.typ": tabulated

#let anchor(name) = [#metadata(none)#label(name)]
// Typst's first pass knows no labels. Showing the words even then saves it from a third.
#let link-to(name, body) = context {
  let found = query(label(name))
  if found == () { body } else { link(found.first().location(), body) }
}
#let followed-by(words, body) = body + words
#let note(name, body) = [#footnote(body)#label(name)]
#let same-note(name, body) = footnote(label(name))
#let number(body) = text(weight: "bold", fill: accent, body) + h(0.3em)
#let level(name) = {
  let words = text(size: small-size, weight: "regular", style: "italic", fill: quiet, name)
  [ #h(1fr) #box(words)]
}
#let rubric(body) = block(sticky: true, strong(body))
#let term(body) = block(sticky: true, below: 0.6em, strong(body))
#let meaning(body) = pad(left: 1.5em, body)
#let aside(body) = block(width: 100%, stroke: (left: rule), inset: (left: 10pt, y: 3pt), text(
  size: small-size,
  body,
))
#let left-out(words) = block(below: 1.2em, text(size: small-size, fill: quiet, emph(words)))
#let quotation(body) = quote(block: true, body)
#let attribution(body) = align(right, [— #body])
#let work(body) = block(spacing: 0.75em, par(hanging-indent: 1.5em, justify: false, body))

#let panel(kind, title, body, lines: 0) = {
  let is-plain = kind in ("exercise", "solution")
  let is-shaded = kind in ("predict", "recap", "remember")
  let frame = if kind == "derivation" {
    whole.with(lines: lines, limit: settings.longest-display)
  } else if is-shaded or kind == "exercise" { whole.with(lines: lines) } else { block }
  show math.equation.where(block: true): set align(if kind == "derivation" { left } else { center })
  frame(
    width: 100%,
    spacing: 1.3em,
    fill: if is-shaded { luma(246) },
    stroke: if not is-plain { (left: if kind == "fold" { rule } else { 1.5pt + accent }) },
    inset: if is-plain { 0pt } else {
      (left: 10pt, right: if is-shaded { 8pt } else { 0pt }, y: 0.67em)
    },
  )[
    #block(sticky: true, width: 100%, below: 0.8em, {
      set par(justify: false)
      strong(title)
    })
    #body
  ]
}

// `words` is the title as plain text, for the running head.
#let chapter(count, words, title) = {
  place.flush()
  counter(footnote).update(0)
  heading(depth: 1, if count == none { title } else [#number(str(count)) #title])
  [#metadata(if count == none { words } else { str(count) + sym.space.en + words })<running>]
}

#let closing(title, body) = {
  heading(depth: 2, title)
  set text(size: small-size * if is-large { 1 } else { 0.95 })
  body
}

// As much of the words as fits in a line.
#let cut(words) = {
  if measure(words).width <= text-width { return words }
  let letters = words.clusters()
  let fitting(count) = measure(letters.slice(0, count).join() + "…").width <= text-width
  let guess = calc.floor(letters.len() * (text-width / measure(words).width))
  letters.slice(0, range(guess, 0, step: -1).find(fitting)).join() + "…"
}

// The document's name and the chapter's: in one line if they fit, and otherwise in two.
// Large print has room for only one line.
#let running-head = {
  set text(size: text-size * 0.857, fill: quiet)
  set par(justify: false, leading: 0.4em)
  context {
    let page = here().page()
    let chapters = query(<running>).filter(mark => mark.location().page() <= page)
    if page == 1 or chapters == () { return }
    let opens-here = chapters.last().location().page() == page
    if is-book and opens-here { return }
    let name = if settings.has-own-title { settings.title } else { settings.book }
    let chapter = if not opens-here and chapters.last().value != name { chapters.last().value }
    if measure([#name#h(2em)#chapter]).width <= text-width { return [#name#h(1fr)#chapter] }
    if chapter == none or (is-large and settings.has-own-title) { return cut(name) }
    if not is-large [#cut(name) \ #h(1fr)]
    cut(chapter)
  }
}

// A credit in large print would take up much of every page, so there it ends the document.
#let footer = {
  set text(size: text-size * 0.857, fill: quiet)
  set par(justify: false)
  grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    if not (is-book or is-large) { text(size: 8pt, settings.credit) },
    context counter(page).display(),
  )
}

// The rules for text and for each kind of element, on whatever page.
#let styles(body) = {
  set text(font: "Libertinus Serif", size: text-size, lang: "en", region: "gb")
  set par(justify: not is-large, leading: 0.6em, spacing: if is-large { 1.1em } else { 0.95em })
  set figure(numbering: none, gap: 0.7em)
  set list(spacing: 0.75em)
  set enum(spacing: 0.75em)
  set raw(theme: none)
  show raw.where(block: false): set text(size: 1em * 0.85 / 0.8) if is-large
  show: body => if is-large {
    show math.equation.where(block: false): fitted-in-line
    body
  } else { body }
  show footnote.entry: set text(size: text-size) if is-large
  show figure: set block(spacing: 1.4em)
  show figure.caption: it => block(
    sticky: it.position == top and not (is-large and it.kind == image),
    width: 100%,
    align(left, text(size: small-size, it.body)),
  )
  show quote: set pad(x: if is-large { 1em } else { 2em })
  show heading: set par(justify: false)
  show heading: set text(size: text-size, hyphenate: false)
  show heading: set block(above: 1.44em, below: 0.75em)
  show heading.where(depth: 1): set text(size: text-size * if is-large { 1.4 } else { 1.9 })
  show heading.where(depth: 1): set block(above: 2em, below: 0.9em)
  show heading.where(depth: 2): set text(size: text-size * if is-large { 1.15 } else { 1.24 })
  show heading.where(depth: 2): set block(above: 1.6em, below: 0.8em)
  body
}

#let pages(body) = {
  let (width, height) = (settings.page.width * 1mm, settings.page.height * 1mm)
  set document(title: settings.title, author: settings.author, date: none)
  set page(
    width: width,
    height: height,
    margin: (x: (width - text-width) / 2, y: (height - text-height) / 2),
    header: running-head,
    footer: footer,
  )
  show: styles
  if settings.has-own-title {
    title(text(size: text-size * if is-large { 1.2 } else { 1.43 }, fill: quiet, settings.title))
    line(length: 100%, stroke: rule)
    v(-1.5em)
  }
  body
  if is-large { block(above: 1.5em, text(fill: quiet, settings.credit)) }
}
