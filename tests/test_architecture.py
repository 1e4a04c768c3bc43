"""Imports run one way, and quick commands stay clear of slow libraries."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter

import pytest

from books import ROOT


def imports_of(package):
    found = set()
    for path in (ROOT / "code" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found.add(node.module.split(".")[0])
    return found - sys.stdlib_module_names - {package}


PRESS = ROOT / "code" / "bookpress"
#: Any room may use these.
COMMON = {"errors", "files", "project", "trees", "internals", "destinations", "wording"}
#: What else each room may use. An output reads a checked page, and never another output.
ROOMS = {
    "running": set(),
    "checks": {"running"},
    "content": {"checks", "running"},
    "pdf": set(),
    "site": {"content", "checks"},
    "printing": {"content", "pdf"},
    "notebooks": {"content"},
    "homework": {"pdf"},
    "press": {"running", "checks", "content", "site", "printing", "notebooks"},
    "preview": {"press", "running"},
}


def modules_imported_by(path):
    """Our own, in full, wherever in the file the import stands."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("bookpress"):
            for name in node.names:
                inner = ROOT / "code" / node.module.replace(".", "/") / f"{name.name}.py"
                yield f"{node.module}.{name.name}" if inner.exists() else node.module
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names if name.name.startswith("bookpress"))


def test_every_folder_is_a_room():
    assert {path.parent.name for path in PRESS.glob("*/__init__.py")} == ROOMS.keys()
    TopologicalSorter(ROOMS).prepare()  # raises if they form a cycle


@pytest.mark.parametrize("room", [*ROOMS, *sorted(COMMON)])
def test_a_room_uses_only_what_it_may(room):
    files = (PRESS / room).rglob("*.py") if room in ROOMS else [PRESS / f"{room}.py"]
    used = {module.split(".")[1] for file in files for module in modules_imported_by(file)}
    assert used - COMMON - {room} <= ROOMS.get(room, set())


def test_no_modules_import_each_other():
    files = [path for path in PRESS.rglob("*.py") if path.stem != "__init__"]
    names = (".".join(path.relative_to(PRESS.parent).with_suffix("").parts) for path in files)
    TopologicalSorter(
        dict(zip(names, map(set, map(modules_imported_by, files)), strict=True))
    ).prepare()


def test_only_one_module_reaches_into_the_libraries():
    internal = re.compile(
        r"import myst_nb|from myst_nb|\b(?:env|app)\._|\.domaindata|\.temp_data|\.registry\."
        r"|\.events\.|\.myst_config|\.inliner|\"(?:nb_element|cell_metadata|mime_type)\""
    )
    users = [path.name for path in PRESS.rglob("*.py") if internal.search(path.read_text("utf-8"))]
    assert users == ["internals.py"]


def test_every_public_name_says_what_it_is_for():
    bare = []
    for path in (ROOT / "code").rglob("*.py"):
        module = ast.parse(path.read_bytes())
        public = [module, *filter(is_public, module.body)]
        public += [m for c in public if type(c) is ast.ClassDef for m in filter(is_public, c.body)]
        bare += [
            f"{path.name}: {getattr(n, 'name', '')}" for n in public if not ast.get_docstring(n)
        ]
    assert bare == []


def is_public(node):
    """Methods that a library calls by name, such as a visitor's, are documented there."""
    called_for_us = ("_", "visit_", "depart_", "do_", "run", "apply", "generic_visit")
    is_named = isinstance(node, ast.ClassDef | ast.FunctionDef)
    is_overload = "overload" in map(ast.unparse, getattr(node, "decorator_list", ()))
    return is_named and not is_overload and not node.name.startswith(called_for_us)


def test_galton_needs_only_what_colab_has():
    assert imports_of("galton") == {"numpy", "pandas", "matplotlib", "openpyxl"}


def test_claimcheck_needs_only_sympy_and_a_tex_parser():
    assert imports_of("claimcheck") == {"sympy", "math_core"}


def test_bookpress_knows_nothing_of_galton():
    assert "claimcheck" in imports_of("bookpress")
    assert "galton" not in imports_of("bookpress")


@pytest.mark.parametrize(
    "module",
    ["galton", "bookpress.cli", "bookpress.press.workspace", "bookpress.printing.documents",
     "bookpress.homework.assignment", "claimcheck.verdicts", "claimcheck.equations"],
)  # fmt: skip
def test_a_quick_path_loads_no_slow_library(module):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"sphinx", "matplotlib", "pandas", "sympy", "IPython"} & set(loaded)


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements-dev.txt").read_text(), re.MULTILINE)
    assert {re.match(r"[\w-]+", requirement)[0] for requirement in wanted} <= set(pinned)
