// The look of the book and its handouts. Every number arrives as text, from the site's tree.
#let settings = json("settings.json")
#let is-book = settings.form == "book"
#let accent = rgb("#0b4a8f")
#let quiet = luma(80)
#let rule = 0.5pt + luma(150)
#let code-size = 8pt
#let table-size = 9.5pt
#let smallest-ratio = 0.75 // to which a table or printed text may be shrunk

#let anchor(name) = [#metadata(none)#label(name)]
#let xref(name, where, body) = if name in settings.anchors { link(label(name), body) } else {
  body + where
}
#let number(body) = text(weight: "bold", fill: accent, body) + h(0.3em)
#let level(name) = h(1fr) + text(size: 9pt, weight: "regular", style: "italic", fill: quiet, name)
#let rubric(body) = block(sticky: true, strong(body))
#let term(body) = block(sticky: true, below: 0.6em, strong(body))
#let meaning(body) = pad(left: 1.5em, body)
#let aside(body) = block(width: 100%, stroke: (left: rule), inset: (left: 10pt, y: 3pt), text(
  size: 9.5pt,
  body,
))
#let quotation(body) = quote(block: true, body)
#let attribution(body) = align(right, [— #body])
#let work(body) = block(spacing: 0.75em, {
  set par(hanging-indent: 1.5em, justify: false)
  body
})

// Nothing may be clipped, so what is too wide is shrunk.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else {
    scale(room.width / width * 100%, reflow: true, box(width: width, body))
  }
})

#let maths(alt, formula) = math.equation(alt: alt, formula.body)
#let displayed(tag, formula) = {
  let equation = fitted(math.equation(block: true, alt: formula.alt, formula.body))
  block(width: 100%, spacing: 0.9em, if tag == none { equation } else {
    grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      align: horizon,
      equation, tag,
    )
  })
}
#let step(reason, formula) = block(breakable: false, width: 100%, spacing: 0.9em, context {
  set par(justify: false)
  let why = text(size: 9.5pt, fill: quiet, reason)
  let equation = math.equation(block: true, alt: formula.alt, formula.body)
  if measure(equation).width < 86mm {
    grid(
      columns: (87mm, 1fr),
      column-gutter: 1em,
      align: horizon + left,
      equation, why,
    )
  } else {
    block(below: 0.7em, why)
    fitted(equation)
  }
})

// A word of more than `longest` characters may break anywhere, or it would run off the page.
#let breaking-words(longest, body) = {
  show regex("[^ \n\u{200b}]{" + str(longest + 1) + ",}"): word => word
    .text
    .clusters()
    .join("\u{200b}")
  body
}

#let listing(code, language) = block(
  width: 100%,
  fill: luma(245),
  inset: 6pt,
  radius: 2pt,
  breakable: code.split("\n").len() > 12,
  breaking-words(80, raw(code, lang: language, block: true)),
)
#let with-code(body, anchors) = if settings.code {
  body
} else [#anchors;_Left out with the code: see the website._]
#let cell(code, language) = if settings.code { listing(code, language) }
// Printed text is often in columns, so it is shrunk a little before its lines are broken.
#let output(code) = if settings.code {
  block(width: 100%, above: 0.6em, inset: (x: 6pt), layout(room => {
    let fitting = calc.floor(room.width / measure(raw("0", block: true)).width)
    let lines = code.split("\n").map(line => line.clusters())
    let ratio = fitting / calc.max(fitting, ..lines.map(line => line.len()))
    if ratio >= smallest-ratio {
      show raw.where(block: true): set text(size: code-size * ratio)
      raw(code, block: true)
    } else {
      let broken = lines.map(line => line.chunks(fitting).map(array.join).join("\n", default: ""))
      raw(broken.join("\n"), block: true)
    }
  }))
}

#let picture(name, alt) = fitted(scale(88%, reflow: true, box(width: auto, context {
  image(name, alt: alt, width: measure(image(name, alt: alt)).width)
})))
// At the foot of a page, so that it never prints above the question that it answers.
#let illustration(floats, body, caption) = figure(
  body,
  caption: caption,
  kind: image,
  placement: if floats { bottom },
)

// Each column gets the least that it needs. Those with text to wrap share what is left, by the
// square root of what they lack, so that short entries stay on one line.
#let column-widths(least, most, room) = {
  if most.sum() <= room { return most.map(_ => auto) }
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

// A table that is too wide has its text wrapped, then is shrunk, and at last is cut into parts.
#let tabulated(caption, columns, has-header, rows) = {
  let padding = if columns.len() > 7 { 3pt } else { 6pt }
  let width-of(entries) = (
    calc.max(0pt, ..entries.map(entry => measure(entry).width)) + 2 * padding + 0.5pt
  )
  let body = layout(room => {
    let least = columns.map(column => width-of(column.pieces))
    let most = range(columns.len()).map(c => calc.max(least.at(c), width-of(
      rows
        .enumerate()
        .map(((r, row)) => if has-header and r == 0 { strong(row.at(c)) } else { row.at(c) }),
    )))
    let groups = column-groups(least, room.width / smallest-ratio)
    let ratio = calc.min(1, ..groups.map(group => room.width / group.map(c => least.at(c)).sum()))
    set text(size: table-size * ratio)
    show table.cell.where(y: 0): set text(weight: if has-header { "bold" } else { "regular" })
    for group in groups {
      let pick(values) = group.map(c => values.at(c))
      let (first, ..others) = rows.map(pick)
      let scaled(widths) = pick(widths).map(width => width * ratio)
      if group != groups.first() {
        block(sticky: true, below: 0.6em, emph[The same rows, continued])
      }
      set align(center)
      breaking-words(30, table(
        columns: column-widths(scaled(least), scaled(most), room.width),
        align: pick(columns).map(column => column.side), inset: (x: padding * ratio, y: 3.5pt),
        stroke: (_, y) => (
          top: if y == 0 { 0.8pt } else if y == 1 and has-header { 0.5pt } else {
            0.2pt + luma(200)
          },
        ),
        ..if has-header { (table.header(..first),) } else { first },
        ..others.flatten(), table.hline(stroke: 0.8pt),
      ))
    }
  })
  let body = {
    set text(size: table-size, number-type: "lining")
    set par(justify: false)
    body
  }
  set figure.caption(position: top)
  // A short table is kept on one page.
  block(width: 100%, spacing: 1.4em, layout(room => {
    let is-long = rows.len() > 20 or measure(body, width: room.width).height > room.height * 0.4
    show figure: set block(breakable: is-long)
    figure(body, caption: caption, kind: table)
  }))
}

#let panel(kind, title, body) = {
  let is-plain = kind in ("exercise", "solution")
  let is-shaded = kind in ("predict", "recap", "remember")
  show math.equation.where(block: true): set align(if kind == "derivation" { left } else { center })
  block(
    width: 100%,
    spacing: 1.3em,
    breakable: not is-shaded,
    fill: if is-shaded { luma(246) },
    stroke: if not is-plain { (left: if kind == "fold" { rule } else { 1.5pt + accent }) },
    inset: if is-plain { 0pt } else {
      (left: 10pt, right: if is-shaded { 8pt } else { 0pt }, y: 7pt)
    },
  )[
    #block(sticky: true, width: 100%, below: 0.8em, strong(title))
    #body
  ]
}

#let running = state("running", none)
#let chapter(count, title) = {
  place.flush()
  if is-book { pagebreak(weak: true) }
  let label = if count == none { title } else [#count#h(0.6em)#title]
  running.update(label)
  counter(footnote).update(0)
  heading(level: 1, if count == none { title } else [#text(fill: accent, str(count))#h(
      0.3em,
    ) #title])
}
#let closing(title, body) = {
  place.flush()
  heading(level: 2, title)
  set text(size: 9pt)
  body
}

#let running-head = context {
  let opens-here = query(heading.where(level: 1)).any(h => h.location().page() == here().page())
  if here().page() > 1 and not (is-book and opens-here) {
    set text(size: 9pt, fill: quiet)
    let name = if settings.has-own-title { settings.title } else { settings.book }
    let short = if name.clusters().len() > 45 { name.clusters().slice(0, 44).join() + "…" } else {
      name
    }
    [#short #h(1fr) #running.get()]
  }
}

#let pages(body) = {
  set document(title: settings.title, author: settings.author, date: none)
  set text(font: "Libertinus Serif", size: settings.size * 1pt, lang: "en", region: "gb")
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set page(
    width: settings.page.first() * 1mm,
    height: settings.page.last() * 1mm,
    margin: (x: 27mm, y: 22mm),
    header: running-head,
    footer: context {
      set text(size: 8pt, fill: quiet)
      set par(justify: false)
      if not is-book or here().page() > 1 {
        grid(
          columns: (1fr, auto),
          column-gutter: 2em,
          if not is-book { settings.credit }, text(size: 9pt, counter(page).display()),
        )
      }
    },
  )
  set figure(numbering: none, gap: 0.7em)
  set list(spacing: 0.75em)
  set enum(spacing: 0.75em)
  set raw(theme: none)
  show figure: set block(spacing: 1.4em)
  show figure.caption: it => block(sticky: it.position == top, width: 100%, align(left, text(
    size: 9.5pt,
    it.body,
  )))
  show raw.where(block: true): set text(size: code-size)
  show raw.where(block: true): set par(justify: false)
  show quote: set pad(x: 2em)
  show heading: set par(justify: false)
  show heading: set text(hyphenate: false)
  show heading.where(level: 1): set text(size: 20pt)
  show heading.where(level: 1): set block(above: 2em, below: 0.9em)
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)
  if is-book {
    v(28%)
    title(text(size: 32pt, settings.title))
    line(length: 30%, stroke: 2pt + accent)
    v(1fr)
    settings.notice
    pagebreak()
    show outline.entry.where(level: 1): set block(above: 1em)
    show outline.entry.where(level: 1): set text(weight: "bold")
    outline(depth: 2, indent: 1.4em)
  } else if settings.has-own-title {
    title(text(size: 15pt, fill: quiet, settings.title))
    line(length: 100%, stroke: rule)
    v(-1.5em)
  }
  body
}
