"""What one build's checks hand to the next, and how much of it still holds."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bookpress.checks.records import PageRecord
from bookpress.running.inputs import Input, are_current, outdated


@dataclass
class Freshness:
    """A build that starts with an empty one reads every page."""

    #: What the checks found on each page.
    records: dict[str, PageRecord] = field(default_factory=dict)
    #: For each page, a hash of all that its links could lead to when it was last written.
    written: dict[str, str] = field(default_factory=dict)

    @property
    def inputs(self) -> set[Input]:
        """All that any page depends on."""
        return {known for record in self.records.values() for known in record.inputs}

    def is_current(self) -> bool:
        """Whether nothing that any page depends on has changed."""
        return are_current(self.inputs)

    def drop_stale(self, docnames: Collection[str]) -> list[str]:
        """Forget each page that has gone, changed or failed, and return those to be read."""
        changed = outdated(self.inputs)
        self.records = {
            docname: record
            for docname, record in self.records.items()
            if docname in docnames and not record.faults and changed.isdisjoint(record.inputs)
        }
        return sorted(set(docnames) - self.records.keys())

    def start_again(self, docname: str, record: PageRecord) -> None:
        """Take the new record of a page that is about to be read."""
        self.records[docname] = record
        self.written.pop(docname, None)

    def to_write(self, links: str, always: Iterable[str]) -> list[str]:
        """The pages that were read again, or whose links may have changed, or are in `always`."""
        names = {name for name in self.records if self.written.get(name) != links} | set(always)
        for name in names:
            self.written.pop(name, None)  # until the build succeeds
        return sorted(names)

    def note_written(self, links: str) -> None:
        """Every page is now up to date."""
        self.written = dict.fromkeys(self.records, links)
