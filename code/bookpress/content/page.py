"""A page that has been checked and numbered, with its references resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookpress import internals
from bookpress.content.slides import Slide
from bookpress.project import Project
from bookpress.trees import ancestors


@dataclass(frozen=True)
class Section:
    """A heading and all that follows it. The page's title has depth 1."""

    anchor: str
    heading: str
    depth: int
    node: nodes.section


@dataclass(frozen=True)
class CheckedPage:
    """What every output reads. An output does not alter it, and reports trouble as a warning."""

    docname: str
    tree: nodes.document
    book: Project
    titles: Mapping[str, str]  # of every page, by docname
    files_read: list[str]  # by the cells outside solutions
    lesson: Sequence[Slide] = ()  # which is no part of the tree

    @property
    def title(self) -> str:
        """Its title, as plain text."""
        return self.titles[self.docname]

    @property
    def number(self) -> int | None:
        """Its number, if it is a chapter."""
        return self.book.number_of(self.docname)

    @cached_property
    def sections(self) -> list[Section]:
        """Every section, in order."""
        return [
            Section(node["ids"][0], node[0].astext(), section_depth(node), node)
            for node in self.tree.findall(nodes.section)
        ]


def section_depth(node: nodes.Element) -> int:
    """How many sections hold a node, counting the node itself if it is one."""
    return sum(isinstance(holder, nodes.section) for holder in (node, *ancestors(node)))


def book_of(env: BuildEnvironment) -> Project:
    """The book that an environment belongs to."""
    return cast("Project", internals.extension_state(env, "bookpress.content"))
