"""Imported once, by the process that workers are forked from, so that each starts at once."""

import gc
import io
import multiprocessing.sharedctypes  # noqa: F401
from typing import Any

gc.disable()  # importing makes no garbage worth the search

import matplotlib  # noqa: E402
import matplotlib.pyplot as plt  # noqa: E402
import pandas  # noqa: E402
import scipy.special  # noqa: E402, F401
from IPython.core.interactiveshell import InteractiveShell  # noqa: E402
from traitlets.config import Config  # noqa: E402

from claimcheck.derivation.proof import prove  # noqa: E402
from claimcheck.derivation.syntax import parse  # noqa: E402


class PageShell(InteractiveShell):
    """IPython, with no terminal and no windows."""

    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        """Accept `%matplotlib inline`. Figures are collected after each cell in any case."""
        return None, "inline"

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        """A failed cell is reported in one line, elsewhere."""


def _warm_up() -> None:
    """Let the libraries finish the imports and tables that they leave until first use."""
    figure = plt.figure(layout="constrained")
    figure.add_subplot(title="$x$").plot([0, 1])
    figure.savefig(io.StringIO(), format="svg")
    plt.close(figure)
    shell.run_cell("pass")
    pandas.read_csv(io.StringIO("x\n1")).to_string()
    prove(parse("positive x\nassume x < 1\nx/(1 - x) = 1/(1 - x) - 1  # divide", {}))


shell: Any = PageShell.instance(config=Config(HistoryManager={"enabled": False}))
matplotlib.rcdefaults()  # a matplotlibrc on this machine must not change the book
matplotlib.rcParams["svg.hashsalt"] = "bookpress"
_warm_up()
gc.freeze()
gc.set_threshold(200_000)
gc.enable()
