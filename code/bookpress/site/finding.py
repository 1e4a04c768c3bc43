"""Write what lets a reader find a passage, look up a term and trace a number."""

from functools import cached_property
from html import escape
from typing import Any

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from bookpress.content.origins import Trace
from bookpress.content.questions import option
from bookpress.site import reading_list
from bookpress.site.ledger import FORMULAS, idle_inputs_html, ledger_of
from bookpress.site.notes import basis_html
from bookpress.site.search import passage_anchors
from bookpress.trees import ancestors


class FindingTranslator(HTML5Translator):
    """The part of the translator that adds anchors, numbers' notes and links to the glossary."""

    @cached_property
    def _passage_anchors(self) -> dict[nodes.Element, str]:
        return passage_anchors(self.document)

    def _address_of(self, docname: str) -> str:
        return self.builder.get_relative_uri(self.builder.current_docname, docname)

    def starttag(self, node: Any, tagname: str, *details: Any, **attributes: Any) -> str:
        """Any opening tag, with the anchor and the note of its node."""
        if isinstance(node, nodes.Element):
            anchor = node.get("anchor") or self._passage_anchors.get(node)
            if anchor and not node["ids"]:
                attributes["ids"] = [anchor]
            if note := "".join(map(self._note, _traces_to_show(node))):
                # Docutils turns an attribute's line breaks into spaces.
                attributes["data-from"] = note.replace("\n", "<br>")
            if node.get("passage"):
                attributes["href"] += f"#{node['passage']}"
        return super().starttag(node, tagname, *details, **attributes)

    def _note(self, trace: Trace) -> str:
        entry = f"{self._address_of(ledger_of(self.builder.current_docname))}#{trace.entry.name}"
        link = f'<p><a href="{escape(entry)}">Its entry in the ledger</a></p>'
        return f'<div class="basis">{basis_html(trace, "", self._address_of)}{link}</div>'

    def visit_inline(self, node: nodes.inline) -> None:
        if "look_up" in node.attributes:
            glossary, anchor = node["look_up"]
            opening = f'<a class="term" href="{escape(self._address_of(glossary))}#{anchor}">'
        elif "reading_list" in node.attributes:
            address = f"{self._address_of(reading_list.PAGE)}#{node['reading_list']}"
            opening = f'<a href="{escape(address.removesuffix("#"))}">'
        elif "ledger_of" in node.attributes:
            opening = f'<a href="{escape(self._address_of(ledger_of(node["ledger_of"])))}">'
        else:
            super().visit_inline(node)
            return
        self.body.append(f"{opening}{escape(node.astext())}</a>")
        raise nodes.SkipNode

    def visit_entries(self, node: nodes.Element) -> None:
        self.body.append(idle_inputs_html(node["pages"], self._address_of))
        raise nodes.SkipNode


def _traces_to_show(node: nodes.Element) -> list[Trace]:
    """An option has no note, since its expression would tell whether it is the right one."""
    traces: list[Trace] = node.get("traces", [])
    if traces and any(isinstance(a.parent, option) and a is a.parent[0] for a in ancestors(node)):
        return []
    return [trace for trace in traces if trace.entry.kind not in FORMULAS]
