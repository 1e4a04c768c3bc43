"""A page's lesson as a deck of slides, written by the same translator as the page."""

from itertools import accumulate
from typing import Any

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import new_document

from bookpress.checks.build import checks_of
from bookpress.content.lessons import deck_of, stage_anchor
from bookpress.content.live import interactive
from bookpress.content.page import CheckedPage
from bookpress.content.plans import description_of
from bookpress.content.slides import Slide
from bookpress.content.worksheets import pdf_of
from bookpress.project import INTERACTIVE_FOLDER
from bookpress.site.html import BookTranslator

#: Width over height. A narrower figure is larger beside the slide's text than below it.
_WIDE_ALONE, _WIDE_WITH_WORDS = 1.45, 1.7


def page_names(env: BuildEnvironment) -> list[str]:
    """The names of all the decks."""
    records = checks_of(env).freshness.records
    return [deck_of(docname) for docname, record in records.items() if record.signposts.stages]


def write_deck(builder: StandaloneHTMLBuilder, page: CheckedPage) -> None:
    """Write a page's deck, if it has a lesson. The page itself must have been written."""
    if not page.lesson:
        return
    name = deck_of(page.docname)
    writer = _DeckWriter(builder, page)
    builder.imgpath = builder.get_relative_uri(name, "_images/").removesuffix("/.html")
    stages = checks_of(builder.env).freshness.records[page.docname].signposts.stages
    ends = accumulate(stage.minutes for stage in stages)
    context = {
        "title": page.title,
        "subject": page.docname,
        "chapter": page.number,
        "scripts": writer.scripts if any(s.kind == "live" for s in page.lesson) else None,
        "stages": [
            {
                "anchor": stage_anchor(number),
                "start": end - stage.minutes,
                "end": end,
                "worksheet": stage.worksheet and pdf_of(stage.worksheet),
                "key": stage.worksheet and pdf_of(stage.worksheet, is_key=True),
                "description": writer.html(nodes.paragraph("", "", *description_of(stage))),
                "slides": [writer.parts(slide) for slide in page.lesson if slide.stage == number],
            }
            for number, (stage, end) in enumerate(zip(stages, ends, strict=True), start=1)
        ],
    }
    builder.handle_page(name, context, "slides.html")


class _DeckWriter(BookTranslator):
    def __init__(self, builder: StandaloneHTMLBuilder, page: CheckedPage) -> None:
        super().__init__(new_document(page.docname, builder.docsettings), builder)
        self._stills = {image["uri"]: image["still"] for image in page.tree.findall(nodes.image)}
        address = builder.get_relative_uri(deck_of(page.docname), page.docname)
        #: The folder of the page's live figures, as seen from its deck.
        self.scripts = f"{address.rpartition('/')[0]}/{INTERACTIVE_FOLDER}"

    def parts(self, slide: Slide) -> dict[str, Any]:
        """What the template is told about a slide."""
        parts = {name: self.html(getattr(slide, name)) for name in ("headline", "words", "exhibit")}
        return {
            **parts, "notes": self.html(slide.notes), "source": slide.source,
            "kind": slide.kind, "layout": _layout(slide),
        }  # fmt: skip

    def html(self, holder: nodes.Element) -> str:
        """What a node holds."""
        self.body = []
        for child in holder.children:
            child.walkabout(self)
        return "".join(self.body)

    def visit_image(self, node: nodes.Element) -> None:
        copy = node.copy()
        copy.parent, copy["still"] = node.parent, self._stills[node["uri"]]
        super().visit_image(copy)

    def visit_interactive(self, node: interactive) -> None:
        try:
            super().visit_interactive(node)
        finally:  # it ends by raising SkipNode
            beside_the_page = f'<script src="{INTERACTIVE_FOLDER}/'
            self.body[-1] = self.body[-1].replace(beside_the_page, f'<script src="{self.scripts}/')


def _layout(slide: Slide) -> str:
    image = slide.exhibit.next_node(nodes.image) if slide.kind == "figure" else None
    width, height = (str(image.get(side)) if image else "" for side in ("width", "height"))
    wide = _WIDE_WITH_WORDS if slide.words.children else _WIDE_ALONE
    is_narrow = width.isdigit() and height.isdigit() and int(width) < wide * int(height)
    return "beside" if is_narrow else "below"
