"""Each downloadable notebook, in a real kernel that cannot see the project."""

import json
import re
import sys
import sysconfig

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from books import CHAPTERS, ROOT
from lab_cases import CLASSES
from lab_findings import study

pytestmark = pytest.mark.slow

NOTEBOOKS = [*CHAPTERS, "lab"]
NO_PROJECT = "import importlib.util\nassert importlib.util.find_spec('galton') is None"
COMMON = {"numpy", "scipy", "pandas", "matplotlib", "sympy", "statsmodels", "galton"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    # Without site.py the kernel has the libraries, but not the link to this checkout.
    kernel = {
        "argv": [sys.executable, "-S", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "env": {"PYTHONPATH": sysconfig.get_path("purelib"), "MPLBACKEND": "inline"},
        "display_name": "Bare",
        "language": "python",
    }
    (spec := tmp_path / "jupyter/kernels/bare").mkdir(parents=True)
    (spec / "kernel.json").write_text(json.dumps(kernel))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    (folder := tmp_path / "empty").mkdir()

    def run(notebook):
        notebook.cells.insert(0, nbformat.v4.new_code_cell(NO_PROJECT))
        place = {"metadata": {"path": folder}}
        NotebookClient(
            notebook, kernel_name="bare", resources=place, shutdown_kernel="immediate"
        ).execute()
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    run.folder = folder
    return run


def read(site, name):
    notebook = nbformat.read(site / "notebooks" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    return notebook


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_notebook_runs_alone_and_draws_its_figures(site, run, name):
    notebook = read(site, name)
    captions = sum(len(re.findall(r"^Figure\s[\d.]+\. ", c.source, re.M)) for c in notebook.cells)
    outputs = run(notebook)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == captions > 0
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_notebook_is_readable_and_holds_no_solution(site, name):
    setup, *cells = read(site, name).cells
    assert setup.metadata.jupyter.source_hidden
    assert (ROOT / "code/galton/fitting.py").read_text(encoding="utf-8") in setup.source
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.search(
        r"\{(val|holds|given|numref|cite:\w+|chapter|doc|eq)\}|\\val|\\given", prose
    )
    assert "Solution to" not in prose
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    source = (ROOT / "book" / f"{name}.md").read_text(encoding="utf-8")
    assert code.count("") == source.count("{exercise}")
    for solution in re.findall(r"\{solution-start\}.*?\{solution-end\}", source, re.DOTALL):
        assert not any(text.count("\n") > 1 and text in solution for text in code)
    imported = re.findall(r"^ *(?:from|import) (\w+)", "\n".join(code), re.MULTILINE)
    assert set(imported) - sys.stdlib_module_names <= COMMON


def test_the_lab_speaks_of_the_class_s_workbook_and_never_of_the_sample_s_results(site, run):
    text, _ = CLASSES["steep"]  # whose findings are unlike the sample's
    (run.folder / "class.csv").write_text(text)
    pd.read_csv(run.folder / "class.csv").to_excel(run.folder / "class.xlsx", index=False)
    notebook = read(site, "lab")
    (loader,) = [cell for cell in notebook.cells if 'my_file = ""' in cell.source]
    loader.source = loader.source.replace('my_file = ""', 'my_file = "class.xlsx"')
    said = "\n".join(output.get("data", {}).get("text/markdown", "") for output in run(notebook))
    for sentence in study(run.folder / "class.csv", "your file").sentences:
        assert sentence in said
    assert "simulated classes of 61" in said
    assert "sample" not in said

    def results_in(text):
        return set(re.findall(r"\d+\.\d+", text))

    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    of_the_sample = results_in(" ".join(study(ROOT / "data/lab_sample.csv", "").sentences))
    assert of_the_sample and not of_the_sample & results_in(prose)
