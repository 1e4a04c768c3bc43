"""Sphinx's HTML builder, writing the very trees that passed the checks."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import FileSystemBytecodeCache
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.jinja2glue import BuiltinTemplateLoader

from bookpress.content.live import interactive
from bookpress.content.numbering import heading_words
from bookpress.content.page import CheckedPage, book_of
from bookpress.content.questions import question
from bookpress.project import Project
from bookpress.site import fonts, ledger, reading_list, search, slides, stills
from bookpress.site.highlighting import Highlighter
from bookpress.site.html import BookTranslator
from bookpress.site.joining import copy_joined
from bookpress.site.leftovers import remove_leftovers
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

    def init_highlighter(self) -> None:
        """Colour code more quickly than Sphinx does. The colours are in styles/code.css."""
        self.highlighter, self.dark_highlighter = Highlighter(), None

    def init_templates(self) -> None:
        """Keep the compiled templates for the next build. Jinja checks each against its source."""
        super().init_templates()
        if isinstance(self.templates, BuiltinTemplateLoader):
            self.templates.environment.bytecode_cache = FileSystemBytecodeCache(
                str(self.doctreedir)
            )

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
        names = ["index", "search", reading_list.PAGE, *self.project.docnames]
        names += [*ledger.page_names(self.env), *slides.page_names(self.env)]
        pages = {out / f"{name}.html" for name in names}
        # A preview, which has no PDFs, is not worth the wait for a look at every page's links.
        remove_leftovers(out, pages, copied, reads_links=bool(self.config.bookpress_pdfs))
