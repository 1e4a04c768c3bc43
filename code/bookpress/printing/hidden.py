"""What a page holds and paper does not show."""

from docutils import nodes

# These show nothing on the site either, or have a still figure or a table of counts beside them.
_SILENT = {"comment", "substitution_definition", "index", "system_message", "label", "interactive"}
_SILENT |= {"notebook_code", "footnote"}  # a footnote is written where it is referred to
_SILENT |= {"inherited"}  # the derivation that it repeats is further up


def is_hidden(node: nodes.Node) -> bool:
    """Whether a node prints nothing where it stands."""
    is_folded = isinstance(node, nodes.container) and "folded" in node["classes"]
    return is_folded or type(node).__name__ in _SILENT
