"""What the checks found on a page. These outlive a build, and load without Sphinx."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bookpress.running.inputs import Input
from bookpress.running.jobs import Basis
from claimcheck.faults import Fault, Place
from claimcheck.identities import Equality

#: Each kind of statement, with its name in a count.
KINDS = {
    "computed": "computed numbers",
    "quoted": "quoted numbers",
    "given": "given numbers",
    "claim": "claims in words",
    "step": "proved steps",
    "definition": "definitions",
    "model": "models",
}


@dataclass(frozen=True)
class LedgerEntry:
    """One entry in the ledger: a mark, a proved step, a definition or a model."""

    kind: str
    name: str  # its anchor in the ledger
    shown: str  # TeX, for a step, a definition or a model
    expression: str = ""
    value: str = ""
    source: str = ""
    basis: Basis = field(default_factory=Basis)
    is_idle: bool = False  # an input that feeds no result


@dataclass(frozen=True)
class Term:
    """An entry of the glossary."""

    anchor: str
    name: str
    other_names: tuple[str, ...]
    is_everyday: bool  # its name is also a common word, so a use of that proves nothing


@dataclass(frozen=True)
class Stage:
    """A stretch of a class meeting, as its timed plan lists it."""

    minutes: int
    words: tuple[tuple[str, bool], ...]  # each run of its description, and whether that is TeX
    worksheet: str  # the name of the one that it uses, or ""


@dataclass
class Signposts:
    """What other pages may point to on a page, besides its labels."""

    terms: list[Term] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)  # the anchor of each bold phrase
    downloads: dict[str, str] = field(default_factory=dict)  # the anchor of each file's offer
    stages: list[Stage] = field(default_factory=list)  # of its lesson


@dataclass(frozen=True)
class Conditional:
    """An equality that holds only under its derivation's assumptions."""

    equality: Equality
    label: str
    assumptions: tuple[str, ...]  # as TeX; with none, it can only be cited
    place: tuple[str, int]  # the file and line of the derivation's first step


@dataclass(frozen=True)
class Surroundings:
    """What a reader sees along with an inline formula."""

    labels: frozenset[str]  # that {numref} links to
    formulas: tuple[str, ...]
    first_step: int  # the line, if the formula stands in a derivation; otherwise 0


@dataclass
class PageRecord:
    """What a page depends on, what it states, and what is wrong with it."""

    file: str
    inputs: list[Input] = field(default_factory=list)
    notebook_files: list[str] = field(default_factory=list)  # read by cells outside solutions
    ran: bool = True
    faults: list[Fault] = field(default_factory=list)
    statements: list[LedgerEntry] = field(default_factory=list)
    equalities: set[Equality] = field(default_factory=set)
    conditional: list[Conditional] = field(default_factory=list)
    inline_identities: list[tuple[Place, Equality, Surroundings]] = field(default_factory=list)
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)  # anchor and "Figure 2.1"
    signposts: Signposts = field(default_factory=Signposts)

    def fault(self, line: int, message: str) -> None:
        """Note a fault at a line of this page, or at 0 for the page as a whole."""
        self.faults.append(Fault(self.file, line, message))


def count(records: Iterable[PageRecord]) -> Counter[str]:
    """How many statements there are of each kind."""
    return Counter(statement.kind for record in records for statement in record.statements)


def totals(records: Iterable[PageRecord]) -> str:
    """The last line of a build."""
    pages = list(records)
    counts = count(pages)
    listed = ", ".join(f"{counts[kind]:,} {name}" for kind, name in KINDS.items())
    return f"Checked {len(pages)} pages: {listed}."
