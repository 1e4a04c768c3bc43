"""Time commands from outside, as a user meets them."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent


def run(folder, *command):
    program = BIN / command[0] if (BIN / command[0]).exists() else command[0]
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")


def seconds(job, *, before=lambda: None, times=3):
    """The median time of `job`. `before` runs ahead of each turn, off the clock."""
    taken = []
    for _ in range(times):
        before()
        started = time.perf_counter()
        job()
        taken.append(time.perf_counter() - started)
    return statistics.median(taken)


def peak_gigabytes(folder, *command):
    """The most that a command and its descendants held at once, counting shared pages in each."""
    peak = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([BIN / command[0], *command[1:]], cwd=folder, **quiet) as top:
        while top.poll() is None:
            try:
                family = [top, *top.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.05)
        assert top.wait() == 0
    return peak / 1e9
