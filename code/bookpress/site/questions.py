"""Write questions as forms, for `questions.js` to mark, and veil what follows a prediction."""

import json
from html import escape

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from bookpress.content.questions import is_prediction, option, options_of, question, shown_number
from bookpress.content.tolerances import places_of
from bookpress.content.wording import words_of
from bookpress.wording import rounding_asked

# Each runs as soon as its element is parsed, so that saved work never moves the page.
_WAKE = "<script>questions.wake(document.currentScript.parentElement)</script>"
_VEIL = "<script>questions.veil(document.currentScript.parentElement)</script>"


class QuestionTranslator(HTML5Translator):
    """The part of the translator that deals with questions, hints and predictions."""

    _veiled_sections: tuple[nodes.Element, ...] = ()

    def visit_question(self, node: question) -> None:
        kind, key = node["kind"], escape(node["key"])
        role = "prediction" if is_prediction(node.parent) else "practice"
        self.body.append(
            f'<form class="question {role}" data-kind="{kind}" data-key="{key}" '
            f'data-task="{escape(node["task"])}" autocomplete="off">'
        )
        {"answer": self._answer, "choice": self._choice, "compare": self._compare}[kind](node)
        if kind != "compare":
            self.body.append('<div class="verdict" role="status"></div>')
            for choice in options_of(node):
                self._response(choice)
        self.body.append(f"{_WAKE}</form>\n")
        raise nodes.SkipNode

    def visit_hint(self, node: nodes.Element) -> None:
        if isinstance(node, nodes.hint):  # docutils' own box, outside an exercise
            super().visit_hint(node)
        else:
            self.body.append('<details class="fold hint"><summary>Hint</summary>')

    def depart_hint(self, node: nodes.Element) -> None:
        if isinstance(node, nodes.hint):
            super().depart_hint(node)
        else:
            self.body.append("</details>\n")

    def veil_what_follows(self, box: nodes.Element) -> None:
        """Open a division around the rest of a prediction's section."""
        task = escape(next(box.findall(question))["task"])
        self.body.append(f'<div class="continuation" data-task="{task}">{_VEIL}')
        self._veiled_sections += (box.parent,)

    def depart_section(self, node: nodes.section) -> None:
        self.body += ["</div>\n" for section in self._veiled_sections if section is node]
        super().depart_section(node)

    def _write_inside(self, node: nodes.Node) -> None:
        for child in node.children:
            child.walkabout(self)

    def _answer(self, node: question) -> None:
        right = next(choice for choice in options_of(node) if choice["is_right"])
        shown = shown_number(right)
        places, is_share = places_of(shown), shown.unit < 1
        unit = "%" if is_share else node["unit"]
        wanted = {"places": places, "isPercentage": is_share, "unit": node["unit"]}
        self.body.append(f'<label class="needs-script" for="{escape(node["key"])}">')
        self._write_inside(node[0])
        if not is_prediction(node.parent):
            self.body.append(f" <small>({rounding_asked(places)})</small>")
        # Not inputmode="decimal": a phone's keypad would then have no minus sign or slash.
        self.body.append(
            f'</label><div class="entry needs-script"><input id="{escape(node["key"])}" '
            f'aria-describedby="{escape(node["key"])}-unit" maxlength="60" spellcheck="false" '
            f'autocapitalize="none" data-wanted="{escape(json.dumps(wanted))}">'
            f'<span id="{escape(node["key"])}-unit">{escape(unit)}</span>{_buttons(node)}</div>'
        )

    def _choice(self, node: question) -> None:
        self.body.append("<fieldset><legend>")
        self._write_inside(node[0])
        self.body.append("</legend>")
        for choice in options_of(node):
            words = escape(" ".join(choice[0].astext().split()))
            # Not every screen reader names a button by the MathML in its label.
            has_maths = choice[0].next_node(nodes.math) is not None
            name = f' aria-label="{escape(words_of(choice[0]))}"' if has_maths else ""
            radio = f'<input type="radio" name="choice" value="{words}"{name}>'
            self.body.append(f"<label>{radio}<span>")
            self._write_inside(choice[0])
            self.body.append("</span></label>")
        self.body.append(f'</fieldset><div class="entry needs-script">{_buttons(node)}</div>')

    def _compare(self, node: question) -> None:
        self.body.append(f'<label class="needs-script" for="{escape(node["key"])}">')
        self._write_inside(node[0])
        self.body.append(
            f'</label><textarea class="needs-script" id="{escape(node["key"])}" rows="3" '
            'maxlength="5000"></textarea>'
            '<details class="fold points"><summary>Compare your answer with these points</summary>'
        )
        node[1].walkabout(self)
        self.body.append("</details>")

    def _response(self, choice: option) -> None:
        facts = {"isRight": choice["is_right"]}
        if "band" in choice:
            facts |= {"value": choice["value"], **vars(choice["band"])}
        if "misconception" in choice:
            facts["misconception"] = choice["misconception"]
        self.body.append(f'<div class="option" hidden data-facts="{escape(json.dumps(facts))}">')
        if "band" in choice:
            self.body.append('<span class="value">')
            self._write_inside(choice[0])
            self.body.append("</span>")
        self.body.append('<div class="response">')
        self._write_inside(choice[1])
        self.body.append("</div></div>")


def _buttons(node: question) -> str:
    if is_prediction(node.parent):
        return '<button>Predict</button><button type="button" class="pass">Skip</button>'
    return "<button>Check</button>"
