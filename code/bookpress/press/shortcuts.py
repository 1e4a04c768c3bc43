"""Work that `galton-book` spares Sphinx, MyST-NB and docutils. None of it changes any output.

Like `internals`, this relies on what they do not document. `jupyter-book build` takes none of
these shortcuts, and a test holds the two commands to the same files.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from docutils import nodes

#: These load SQLAlchemy and Jupyter's client, which our builds do not use.
_SLOW_TO_IMPORT = (
    "myst_nb.core.execute.cache", "myst_nb.core.execute.direct", "myst_nb.core.execute.inline",
    "jupyter_client.kernelspec",
)  # fmt: skip
_THEIR_IMPORTERS = ("jupyter_book.config", "myst_nb.sphinx_")


@cache
def take() -> None:
    """Call this before anything else imports MyST-NB."""
    _postpone_imports()
    _walk_trees_without_recursion()
    gc.freeze()  # sphinx-external-toc looks through every object that is not frozen


class _Postponed(ModuleType):
    """Stands for a module, and imports it if one of its functions or classes is ever called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *given, **named: getattr(import_module(self.__name__), name)(*given, **named)


def _postpone_imports() -> None:
    stand_ins = {name: _Postponed(name) for name in _SLOW_TO_IMPORT if name not in sys.modules}
    sys.modules.update(stand_ins)
    try:
        for name in _THEIR_IMPORTERS:
            import_module(name)
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _walk_trees_without_recursion() -> None:
    """Docutils passes each node up through a generator for each of its ancestors."""
    usual = nodes.Node.findall

    def findall(node: Any, condition: Any = None, *how: bool, **options: bool) -> Iterator[Any]:
        if how or options:
            return usual(node, condition, *how, **options)
        if condition is None or isinstance(condition, type):
            return _descendants(node, condition or nodes.Node)
        return filter(condition, _descendants(node, nodes.Node))

    nodes.Node.findall = findall  # type: ignore[method-assign,assignment]


def _descendants(root: nodes.Node, kind: type) -> Iterator[Any]:
    unfinished: list[Iterator[Any]] = [iter([root])]
    while unfinished:
        for node in unfinished[-1]:
            if isinstance(node, kind):
                yield node
            if node.children:
                unfinished.append(iter(node.children))
                break
        else:
            unfinished.pop()
