// The settings of one document, and what every part of the template shares.
#let settings = json("settings.json")
#let is-book = settings.form == "book"
#let is-large = settings.is-large
#let text-width = settings.text-area.width * 1mm
#let text-height = settings.text-area.height * 1mm

#let text-size = settings.size * 1pt
// Large print has no small print.
#let small-size = text-size * if is-large { 1 } else { 0.905 }
#let code-size = text-size * if is-large { 0.85 } else { 0.762 }
#let smallest-ratio = if is-large { 1 } else { 0.75 } // to which a table or printed text may shrink

#let accent = rgb("#0b4a8f")
#let quiet = if is-large { luma(40) } else { luma(80) }
#let rule = 0.5pt + luma(150)

// A block that is kept on one page if it is short. `lines` is the writer's estimate of its height,
// which is too rough for large print.
#let whole(body, lines: 0, limit: settings.longest-whole, ..style) = if is-large {
  let box = block.with(width: 100%, ..style)
  context box(breakable: measure(box(body), width: text-width).height > text-height / 2, body)
} else {
  block(width: 100%, breakable: lines > limit, ..style, body)
}

#let with-next(body) = block(sticky: true, width: 100%, body)
#let lead-in(body, lines: 0) = if lines > settings.longest-whole { body } else { with-next(body) }

// The last resort for what is too wide, since nothing may be clipped.
#let shrunk(body, width, room) = if width <= room { body } else {
  scale(room / width * 100%, reflow: true, box(width: width, body))
}
