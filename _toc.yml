format: jb-book
root: book/index
parts:
  - caption: The discovery
    numbered: 1
    chapters:
      - file: book/peas
      - file: book/heights
      - file: book/ellipse
      - file: book/co-relation
  - caption: The mathematics
    numbered: 1
    chapters:
      - file: book/product-moment
      - file: book/conditional-expectation
      - file: book/gaussian-model
      - file: book/reading-a-regression
  - caption: The consequences
    numbered: 1
    chapters:
      - file: book/ancestors
      - file: book/fallacy
      - file: book/in-the-wild
      - file: book/eugenics
  - caption: After Galton
    numbered: 1
    chapters:
      - file: book/after-galton
  - caption: Back matter
    chapters:
      - file: book/timeline
      - file: book/lab
      - file: book/data
      - file: book/corrections
      - file: book/instructors
      - file: book/worksheets
      - file: book/glossary
      - file: book/references
      - file: book/ledger
