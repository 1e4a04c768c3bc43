// Pictures, whose labels grow with the text for as long as the page has room.
#import "base.typ": *

// The book draws its labels at 12 points, so this sets them at the size of a caption.
#let growth = small-size / 12pt * 1.01
// A picture is turned on its side if upright it would fall short by this much, and turning helps.
#let too-small = 0.88
#let worth-turning = 1.1

// One that cannot float leaves a gap if it does not fit, so a tall one is made a little smaller.
#let modest-height = text-height * 0.28
#let least-ratio = 0.85

#let picture(name, alt) = layout(room => {
  let drawn = measure(image(name, alt: alt))
  let tallest = text-height - 2pt
  if not is-large and figure.placement == none {
    tallest = calc.min(tallest, calc.max(modest-height, drawn.height * growth * least-ratio))
  }
  let within(width, height) = calc.min(growth, width / drawn.width, height / drawn.height)
  let (upright, turned) = (within(room.width, tallest), within(tallest, room.width))
  let shown(ratio) = image(name, alt: alt, width: drawn.width * ratio, height: drawn.height * ratio)
  if is-large and upright < growth * too-small and turned > upright * worth-turning {
    rotate(-90deg, reflow: true, box(width: drawn.width * turned, shown(turned)))
  } else { shown(upright) }
})

// In large print a picture may fill its page, so the caption comes first and may stand apart.
#let illustration(body, caption) = {
  set figure.caption(position: top) if is-large
  show figure: set block(breakable: true) if is-large
  figure(body, caption: caption, kind: image)
}

#let floating(body) = {
  set figure(placement: auto)
  body
}
#let sinking(body) = {
  set figure(placement: bottom)
  body
}
