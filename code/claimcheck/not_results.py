"""The numbers that cannot be results, and so need no mark.

`NOT_RESULTS` is the whole list for prose, apart from code and from quotations that cite their
source, which the caller leaves out.
"""

import re

_START = r"(?<![.,\d£$−])"  # not the tail of a longer number, a price or a negative
_END = r"(?![.,/]?\d|\w|\s*(?:%|per ?cent))"  # not the head of a longer number, or a percentage
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DAY = r"(?:[12]\d|3[01]|[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?:1[6-9]|20)\d\d"
_WHOLE = rf"\d+[a-zA-Z]?(?:[-–]\d+)?{_END}"
#: The number of a page, a figure or the like: 248, 3.1, 4b or 80–82.
LOCATION = rf"[1-9]\d*(?:\.\d+)*[a-z]?(?:[-–]\d+(?:\.\d+)?)?{_END}"
#: What a book or a paper numbers.
PARTS_OF_A_WORK = "chapter|section|exercise|table|figure|equation|derivation"
_PART = f"(?i:page|volume|chapter|section|exercise)|{PARTS_OF_A_WORK.title()}|Plate|Appendix"
_LABEL = (
    "(?i:step|week|stage|phase|lecture|lesson|room|version)|Part|Day|Meeting|Session|Round|Lab|"
    "Unit|Module|Level|Grade|Year|Term|Question|Problem|Example|Case|Group|Model|Method|Type|"
    "Option|Rule|Theorem|Lemma|Definition|Homework|Quiz|Task|Activity|Variant|Panel|Row|Column|"
    "Hall|Building|Box|Suite|Floor|No\\."
)
_AND_MORE = r"(?:,|,?\s(?:and|to|or))\s"
# "RMSE 250" has the shape of "STAT 101".
_NOT_A_STATISTIC = r"(?!(?:S[DE]|SS[ERT]?|[RT]SS|R?MSE|MAE|[AB]IC|IQ|BMI|SAT|GDP|USD|GBP|EUR)\b)"
_STREET = "Street|Road|Avenue|Lane|Gate|Square|Place|Gardens|Terrace|Drive|Way|St|Rd|Ave"
_SIDE = "first|second|other|latter|last|upper|lower|top|bottom|left|right"
_HALF_OF = "cousin|brother|sister|sibling|uncle|aunt|nephew|niece|way|life|lives|hearted|term|time"

NOT_RESULTS = {
    "addresses on the web": r"\b(?:https?://|www\.|doi:)\S+|\b[\w.]+@[\w.]+",
    "street addresses": rf"{_START}\d+[a-zA-Z]?,?\s(?:[A-Z][a-z]+\s){{1,2}}(?:{_STREET})\b",
    "dates": rf"\b{_YEAR}-\d\d-\d\d\b|{_START}\b{_DAY}\s{_MONTH}\b|\b{_MONTH}\s{_DAY}{_END}",
    "centuries": r"\b(?i:\w+(?:th|ty-first)[-\s]centur(?:y|ies))",
    "years": rf"{_START}{_YEAR}(?:s|[a-c]|[-–]\d\d)?{_END}",
    "clock times": (
        rf"{_START}[012]?\d:[0-5]\d(?::[0-5]\d)?(?:\s?[ap]m)?{_END}"
        rf"|{_START}1?\d(?:\.[0-5]\d)?\s?(?:[ap]m\b|[ap]\.m\.|o['’]clock)"
    ),
    "locators": (
        rf"\b(?:pp\.|(?:{_PART})s)\s{LOCATION}(?:{_AND_MORE}{LOCATION})*"
        rf"|\b(?:p\.|ch\.|vol\.|Fig\.|{_PART})\s{LOCATION}"
    ),
    "labels": (
        rf"\b(?:{_LABEL})\s{_WHOLE}|\b(?=[A-Z])(?:{_LABEL})s\s{_WHOLE}(?:{_AND_MORE}{_WHOLE})*"
    ),
    "names of courses and diseases": rf"\b{_NOT_A_STATISTIC}[A-Z]{{2,5}}(?:\s\d{{3,4}}|-\d+){_END}",
    "versions": r"\b(?:Python|[Vv]ersion|CC BY(?:-[A-Z]{2})*)\s\d+(?:\.\d+)*",
    "halves that are no fraction": rf"\b(?i:(?:{_SIDE})\shalf\b|half-(?:{_HALF_OF}))",
}
#: Each of them holds one of these, which are far quicker to look for.
_CLUE = re.compile(r"\d|://|www\.|doi:|@|(?i:centur|half)")
_ANY = re.compile("|".join(NOT_RESULTS.values()))
#: Stands where words have been taken out, and keeps its neighbours from reading as one number.
GAP = " § "


def without_non_results(prose: str) -> str:
    """The prose with a gap for each date, label, address and the like."""
    return _ANY.sub(GAP, prose) if _CLUE.search(prose) else prose
