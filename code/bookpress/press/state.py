"""What one build hands to the next."""

from dataclasses import dataclass, field

from bookpress.checks.freshness import Freshness
from bookpress.checks.records import totals
from bookpress.printing.fragments import Fragment
from bookpress.site.passage import Passage


@dataclass
class Edition:
    """What the outputs keep of each page, for whatever covers the whole book."""

    fragments: dict[str, Fragment] = field(default_factory=dict)
    searchable: dict[str, list[Passage]] = field(default_factory=dict)
    #: The fingerprint of each worksheet or key that has been printed, by docname and address.
    sheets: dict[str, dict[str, str]] = field(default_factory=dict)

    def keep_only(self, docnames: list[str]) -> None:
        """Drop the pages that have gone, and put the rest in this order."""
        self.fragments = {name: self.fragments[name] for name in docnames if name in self.fragments}
        for name in self.searchable.keys() - set(docnames):
            del self.searchable[name]
        self.sheets = {name: self.sheets[name] for name in docnames if name in self.sheets}


@dataclass
class State:
    """What the checks found, what the outputs kept, and whether the book passed."""

    freshness: Freshness = field(default_factory=Freshness)
    edition: Edition = field(default_factory=Edition)
    passed: bool = False
    code: str = ""  # see `head_start.code_in`

    def is_current(self) -> bool:
        """Whether the book passed, and nothing that any page depends on has changed since."""
        return self.passed and self.freshness.is_current()

    @property
    def totals(self) -> str:
        """The last line of a build."""
        return totals(self.freshness.records.values())
