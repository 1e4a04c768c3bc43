"""What other pages show of a chapter's lesson: its timed {plan}, and links to its {slides}."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole, SphinxDirective
from sphinx.util.osutil import relative_uri

from bookpress.checks.build import checks_of
from bookpress.checks.records import Stage
from bookpress.content import lessons, worksheets
from bookpress.content.lessons import deck_of, stage_anchor
from bookpress.project import page_name

logger = logging.getLogger(__name__)


class plan(nodes.General, nodes.Element):
    """Stands for the plan of the page that `lesson` names, until every page has been read."""


class deck_link(nodes.inline):
    """Likewise for a link to that page's slides."""


class PlanDirective(SphinxDirective):
    """{plan} heights, a table of that lesson's stages."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        node = plan(lesson=self.arguments[0])
        self.set_source_info(node)
        return [node]


class SlidesRole(ReferenceRole):
    """{slides}`heights` reads "slides", and {slides}`these words <heights>` reads otherwise."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        node = deck_link("", self.title if self.has_explicit_title else "slides")
        node["lesson"] = self.target
        self.set_source_info(node)
        return [node], []


class ResolvePlans(SphinxPostTransform):
    """Fills in each plan and link. Stages are signposts, so a change to one comes here too."""

    default_priority = 8

    def run(self, **kwargs: Any) -> None:
        for stage in self.document.findall(lessons.stage):
            if (name := stage["worksheet"]) and not worksheets.has_worksheet(self.env, name):
                logger.warning("no page holds a {worksheet} for %s", name, location=stage)
        records = checks_of(self.env).freshness.records
        plans = {page_name(name): record.signposts.stages for name, record in records.items()}
        for node in [*self.document.findall(plan), *self.document.findall(deck_link)]:
            name = node["lesson"]
            if not plans.get(name):
                logger.warning("no chapter called %s has a lesson", name, location=node)
                node.parent.remove(node)
            elif isinstance(node, plan):
                node.replace_self(self._table(f"{deck_of(name)}.html", plans[name]))
            else:
                node.replace_self(self._link(f"{deck_of(name)}.html", *node.children))

    def _link(self, address: str, *words: nodes.Node) -> nodes.reference:
        """It leads to a file of the site, so print and notebooks show only its words."""
        return nodes.reference("", "", *words, refuri=relative_uri(self.env.docname, address))

    def _table(self, deck: str, stages: list[Stage]) -> nodes.table:
        rows = []
        for number, stage in enumerate(stages, start=1):
            link = self._link(deck, *description_of(stage))
            link["refuri"] += f"#{stage_anchor(number)}"
            words: list[nodes.Node] = [link]
            if stage.worksheet:
                sheet = worksheets.links(stage.worksheet, self.env.docname)
                words += [nodes.Text(" ("), sheet, nodes.Text(")")]
            rows.append(_row(str(stage.minutes), *words))
        group = nodes.tgroup("", nodes.colspec(colwidth=1), nodes.colspec(colwidth=1), cols=2)
        group += [nodes.thead("", _row("Minutes", nodes.Text("In class"))), nodes.tbody("", *rows)]
        return nodes.table("", group, classes=["colwidths-auto", "plan"])


def description_of(stage: Stage) -> list[nodes.Node]:
    """A stage's line in the plan."""
    return [nodes.math("", text) if is_tex else nodes.Text(text) for text, is_tex in stage.words]


def _row(minutes: str, *description: nodes.Node) -> nodes.row:
    cells = (nodes.paragraph("", minutes), nodes.paragraph("", "", *description))
    return nodes.row("", *(nodes.entry("", cell) for cell in cells))


def connect(app: Sphinx) -> None:
    """Add the directive and the role."""
    app.add_directive("plan", PlanDirective)
    app.add_role("slides", SlidesRole())
    app.add_post_transform(ResolvePlans)
