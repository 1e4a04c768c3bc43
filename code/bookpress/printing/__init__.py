"""Checked pages as PDFs: handouts, each page's own, and the whole book.

During a build, `cutting` has the `writer` turn each page into `fragments`, which load without
Sphinx. To print, `selection` picks pieces from them, `placement` decides what floats and what stays
together, `pointers` settles the links, and `documents` gives it all to the Typst `template/`.
"""
