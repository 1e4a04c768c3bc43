"""Putting students' names on their variants."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bookpress.errors import UsageError
from bookpress.homework.roster import Roster
from bookpress.homework.variants import Owner, Variant
from bookpress.pdf.compiler import printable_title


def named(variants: Iterable[Variant], roster: Roster) -> Iterator[Variant]:
    """Return the variants, each with its student's name."""
    bearers = Counter(student.name.casefold() for student in roster.students)
    owners = {}
    for student in roster.students:
        printed = _printable(student.name)
        # Paper must reach the right hands, but an ID is printed only where a name will not do.
        if student.id and (not printed or bearers[student.name.casefold()] > 1):
            printed = f"{printed} {_printable(f'({student.id})')}".strip()
        owners[student.variant] = Owner(student.name, printed, student.file_stem)
    # Not padded to the size of the class, or a hundredth student would change every label.
    return (
        replace(variant, label=f"{variant.number:02}", owner=owners.get(variant.number))
        for variant in variants
    )


def unprinted_names(variants: Sequence[Variant]) -> Iterator[str]:
    """Yield a line for a summary, if there are names that the PDFs cannot show."""
    unprinted = [
        f"{variant.owner.name} (variant {variant.label})"
        for variant in variants
        if variant.owner and variant.owner.name not in variant.owner.printed
    ]
    if unprinted:
        yield (
            "The PDFs' fonts cannot show these names, so the students must write them on paper; "
            f"their pages and files are named: {'; '.join(unprinted)}"
        )


def _printable(text: str) -> str:
    try:
        return printable_title(text)
    except UsageError:
        return ""
