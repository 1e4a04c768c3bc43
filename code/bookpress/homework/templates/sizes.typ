// How a sheet's sizes follow --font-size.
#import "common.typ": faint, homework

#let font-size = homework.font-size * 1pt
#let growth = homework.font-size / homework.usual-font-size
#let is-large = growth > 1

// The size of what is set at `usual` on an ordinary sheet. In large print nothing is smaller than
// the text, and a heading is only as many points larger as it ever was.
#let sized(usual) = if is-large {
  font-size + calc.max(0pt, usual - homework.usual-font-size * 1pt)
} else { usual * growth }

// Small print, which is grey unless the reader needs large type.
#let aside(usual, body) = text(size: sized(usual), fill: if is-large { black } else { faint }, body)
