import gc
import os
import subprocess
import sys

import pytest

from books import ROOT, SmallBook


@pytest.fixture(scope="module", autouse=True)
def earlier_objects_set_aside():
    """Each build looks through every live object, and a long run of tests keeps millions."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def book(tmp_path):
    return SmallBook(tmp_path / "book")


@pytest.fixture(scope="session")
def site():
    """The real book's site, brought up to date."""
    subprocess.run([sys.executable, "-m", "bookpress", "build"], cwd=ROOT, check=True)
    return ROOT / "_build" / "html"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr[2]}"
    return report
