"""Sphinx's HTML builder, writing the very trees that passed the checks."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder

from bookpress.content.live import interactive
from bookpress.content.numbering import heading_words
from bookpress.content.page import CheckedPage, book_of
from bookpress.content.questions import question
from bookpress.project import INTERACTIVE_FOLDER, Project
from bookpress.site import fonts, ledger, reading_list, search, slides, stills
from bookpress.site.html import BookTranslator
from bookpress.site.joining import copy_joined
from bookpress.site.passage import Passage

THEME = Path(__file__).parent / "theme"


class BookBuilder(StandaloneHTMLBuilder):
    """Writes the pages that it is given, then all that goes with them."""

    name = "html"
    search = False  # ours replaces it
    default_translator_class = BookTranslator

    @property
    def project(self) -> Project:
        """The book that is being built."""
        return book_of(self.env)

    def start(self, searchable: dict[str, list[Passage]]) -> None:
        """Begin a build, given each page's words as the last one left them."""
        self._pages: dict[str, tuple[CheckedPage, dict[str, str]]] = {}
        self._searchable = searchable

    def take_page(self, page: CheckedPage, downloads: dict[str, str]) -> None:
        """Keep a page to write if the book passes, with the words and address of its downloads."""
        self._pages[page.docname] = page, downloads
        self._searchable[page.docname] = search.searchable(page)

    def title_of(self, docname: str) -> str:
        """A page's title, as plain text."""
        return self.env.titles[docname].astext()

    def get_outdated_docs(self) -> Any:
        """None, as far as Sphinx is concerned: the checks know, and go by contents."""
        return []

    def write(self, build: Iterable[str] | None, updated: Sequence[str], method: str = "") -> None:
        """Write each page that was taken, whatever Sphinx asks for."""
        trees = {docname: page.tree for docname, (page, _) in self._pages.items()}
        self.images = {}
        self.prepare_writing(set(trees))
        for docname, tree in trees.items():
            self.imgpath = self.get_relative_uri(docname, "_images/").removesuffix("/.html")
            for image in tree.findall(nodes.image):
                still = stills.publish(self.srcdir / image["uri"], self.outdir / self.imagedir)
                image["still"], self.images[image["uri"]] = still, still.name
            self.write_doc(docname, tree)
            ledger.write_page(self, self._pages[docname][0])
            slides.write_deck(self, self._pages[docname][0])

    def get_doc_context(self, docname: str, body: str, metatags: str) -> dict[str, Any]:
        """What the theme's templates are told about one page."""
        order = self.project.docnames
        place = order.index(docname) if docname in order else 0
        page, downloads = self._pages[docname]
        return {
            "body": body,
            "title": page.title,
            "chapter": page.number,
            "previous": order[place - 1] if place else None,
            "following": order[place + 1] if place + 1 < len(order) else None,
            "sections": [
                (section.anchor, section.node.get("number", ""), heading_words(section.node))
                for section in page.sections
                if section.depth == 2
            ],
            "downloads": downloads,
            "has_code": 'class="cell_input' in body,
            "has_checks": "data-from=" in body,
            "has_terms": 'class="term"' in body,
            "has_ledger": 'class="fold ledger"' in body,
            "has_questions": any(page.tree.findall(question)),
            "is_interactive": any(page.tree.findall(interactive)),
        }

    def update_page_context(self, page: str, template: str, context: Any, event: Any) -> None:
        """What every template is told about the book."""
        context.update(book=self.project, title_of=self.title_of)

    def finish(self) -> None:
        """Write everything but the pages, and remove what no longer belongs."""
        out = Path(self.outdir)
        self.copy_image_files()
        self.copy_download_files()
        self.handle_page("search", {"title": "Search"}, "search.html")
        reading_list.write_page(self, self._searchable)
        if self.config.root_doc != "index":
            self.handle_page("index", {}, "redirect.html")
        copy_joined(THEME / "static", out / "_static", parts_in=THEME)
        (out / "_static" / "fonts.css").write_bytes(fonts.style_sheet(THEME / "fonts").encode())
        copied: set[Path] = set()
        for folder in self.project.script_folders:
            copy = out / folder.relative_to(self.project.root)
            copied |= copy_joined(folder, copy, parts_in=folder)
        search.write_scripts(self, self._searchable)
        self._remove_leftovers(out, copied)

    def _remove_leftovers(self, site: Path, copied_scripts: set[Path]) -> None:
        """Sphinx never deletes, so an old page, figure or file would stay on the site."""
        names = ["index", "search", reading_list.PAGE, *ledger.page_names(self.env)]
        names += slides.page_names(self.env)
        pages = {site / f"{name}.html" for name in (*names, *self.project.docnames)}
        stale = set(site.rglob("*.html"))
        stale |= {path for path in site.glob(f"**/{INTERACTIVE_FOLDER}/**/*") if path.is_file()}
        stale -= pages | copied_scripts | set(site.glob("_downloads/*/*"))
        if self.config.bookpress_pdfs:  # a preview is not worth the wait
            text = "".join(page.read_text(encoding="utf-8") for page in pages)
            for folder in ("_images", "_downloads"):
                files = (path for path in (site / folder).rglob("*") if path.is_file())
                stale |= {path for path in files if path.relative_to(site).as_posix() not in text}
        for path in stale:
            path.unlink()
        for parent, _, _ in os.walk(site, topdown=False):
            if not os.listdir(parent):
                os.rmdir(parent)
