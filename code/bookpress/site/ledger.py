"""The ledger's entries as HTML, on a page for each page of the book."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from itertools import groupby

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from bookpress.checks.build import checks_of
from bookpress.content.ledger import HOLDS_THE_LEDGER, LedgerPage
from bookpress.content.origins import Trace
from bookpress.content.page import CheckedPage, book_of
from bookpress.content.wording import Run, words_of
from bookpress.project import page_name
from bookpress.site.notes import basis_html
from bookpress.trees import ancestors
from claimcheck.formula.for_browsers import mathml

#: The kinds of statement that are a whole formula, with what the ledger says of each.
FORMULAS = {"step": "Proved", "definition": "A definition", "model": "A model"}
AddressOf = Callable[[str], str]


def ledger_of(docname: str) -> str:
    """The name of the page that lists a page's entries."""
    return f"ledger/{page_name(docname)}"


def page_names(env: BuildEnvironment) -> list[str]:
    """The names of all such pages."""
    records = checks_of(env).freshness.records
    return [ledger_of(docname) for docname, record in records.items() if record.statements]


def write_page(builder: StandaloneHTMLBuilder, page: CheckedPage) -> None:
    """Write a page's entries, if it has any, under the headings of its sections."""
    name, env = ledger_of(page.docname), builder.env
    traced = [node for node in page.tree.findall(nodes.Element) if "traces" in node.attributes]
    if not traced:
        return
    address_of = partial(builder.get_relative_uri, name)
    parts = []
    for section, found in groupby(traced, _section_of):
        if section and isinstance(section.parent, nodes.section):
            parts.append(f"<h2>{escape(words_of(section[0]))}</h2>")
        traces = [trace for node in found for trace in node["traces"]]
        parts += _section(traces, address_of(page.docname), address_of)
    ledgers = [other for other in book_of(env).docnames if HOLDS_THE_LEDGER in env.metadata[other]]
    context = {
        "title": f"Ledger: {page.title}",
        "subject": page.docname,
        "ledgers": ledgers,
        "entries": "".join(parts),
        "has_ledger": True,
    }
    builder.handle_page(name, context, "ledger.html")


def idle_inputs_html(pages: list[LedgerPage], address_of: AddressOf) -> str:
    """A fold that lists, page by page, the inputs that feed nothing."""
    parts = ['<details class="fold ledger">']
    parts.append("<summary>Given numbers that feed no result</summary><ul>")
    for page in pages:
        address = escape(address_of(ledger_of(page.docname)))
        links = [
            f'<a href="{address}#{entry.name}">{_shown(entry.shown)}</a>'
            for entry in page.entries
            if entry.is_idle
        ]
        if links:
            parts.append(f"<li>{escape(page.title)}: {', '.join(links)}</li>\n")
    return "".join([*parts, "</ul></details>"])


def _section_of(node: nodes.Element) -> nodes.section | None:
    return next((holder for holder in ancestors(node) if isinstance(holder, nodes.section)), None)


def _section(traces: list[Trace], page: str, address_of: AddressOf) -> Iterator[str]:
    """Each sentence once, over its entries. What would tell an answer is folded away."""
    for spoiler, together in groupby(traces, lambda trace: trace.spoiler):
        if spoiler:
            yield f'<details class="fold"><summary>{escape(spoiler)}</summary>'
        for sentence, entries in groupby(together, _quotation):
            yield f'<div class="statement"><p>{sentence}</p><ul>'
            yield from (_entry(trace, page, address_of) for trace in entries)
            yield "</ul></div>\n"
        if spoiler:
            yield "</details>\n"


def _quotation(trace: Trace) -> str:
    if trace.entry.kind == "step":  # in full, though its page may leave out the left side
        return _formula(trace.entry.shown)
    return _sentence(trace.sentence)


def _entry(trace: Trace, page: str, address_of: AddressOf) -> str:
    entry = trace.entry
    if entry.kind in FORMULAS:
        subject, basis = FORMULAS[entry.kind], ""
    else:
        subject = "Claim" if entry.kind == "claim" else _shown(entry.shown)
        basis = f'<div class="basis">{basis_html(trace, page, address_of)}</div>'
    link = f'<a href="{escape(page)}#{escape(trace.anchor)}">{subject}</a>'
    return f'<li id="{entry.name}">{link}{basis}</li>'


def _sentence(runs: Iterable[Run]) -> str:
    parts = []
    for run in runs:
        html = _formula(run.tex) if run.tex else escape(run.text, quote=False)
        parts.append(f"<b>{html}</b>" if run.is_marked else html)
    return "".join(parts).strip()


def _shown(number: str) -> str:
    return _formula(number) if "\\" in number else escape(number)


def _formula(tex: str) -> str:
    return f'<span class="math scrolls">{mathml(tex, display=False)}</span>'
