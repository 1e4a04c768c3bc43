"""Call a function in a fresh process, which may hang or die without harm to the build."""

import contextlib
import ctypes
import faulthandler
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any

from bookpress.running.environment import hash_seed_lent, worker_environment

_START_SECONDS = 300
_running: set[Any] = set()


@dataclass(frozen=True)
class Stopped:
    """The process gave no result. `step` is the last one that it announced."""

    step: int
    cause: str


class _Progress(ctypes.Structure):
    """Shared with a worker: a message for each of its thousands of steps would slow both sides."""

    _fields_ = (("step", ctypes.c_int), ("deadline", ctypes.c_double))


def call(function: str, argument: object, seconds_per_step: float) -> Any:
    """Return `function(argument, announce)`, or `Stopped`. The function is named module:name."""
    context = start_server()
    reader, writer = context.Pipe(duplex=False)
    progress = context.RawValue(_Progress, 0, time.monotonic() + _START_SECONDS)
    # Pickled apart, since loading it may import a library that reads the environment.
    task = function, pickle.dumps(argument), worker_environment()
    arguments = *task, seconds_per_step, progress, writer
    process = context.Process(target=_work, args=arguments)
    with hash_seed_lent():
        process.start()
    _running.add(process)
    writer.close()
    try:
        while (left := progress.deadline - time.monotonic()) > 0:
            if reader.poll(min(left, seconds_per_step)):
                return reader.recv()
        return Stopped(progress.step, f"took more than {seconds_per_step:g} seconds")
    except (EOFError, OSError):
        process.join(1)
        return Stopped(progress.step, f"ended its process (exit status {process.exitcode})")
    finally:
        _kill(process)
        process.join()
        reader.close()
        _running.discard(process)


def stop_all() -> None:
    """End every worker, and whatever it started."""
    for process in list(_running):
        _kill(process)


@cache
def start_server() -> Any:
    """Begin importing the scientific libraries, in the process that workers are forked from."""
    # On macOS, system libraries start threads of their own, and crash in a forked process.
    if sys.platform in ("darwin", "win32"):
        return multiprocessing.get_context("spawn")
    from multiprocessing import forkserver

    modules = ["fork_settings", "preload", "page", "processes"]
    forkserver.set_forkserver_preload([f"bookpress.running.{name}" for name in modules])
    with hash_seed_lent():
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


def stop_server() -> None:
    """Give back the server's memory. It starts again if another worker is wanted."""
    if start_server.cache_info().currsize and start_server().get_start_method() == "forkserver":
        from multiprocessing import forkserver

        forkserver._forkserver._stop()  # type: ignore[attr-defined]  # it has no public way


def _work(
    function: str, argument: bytes, environ: Any, seconds: float, progress: _Progress, writer: Any
) -> None:
    if sys.platform != "win32":
        os.setsid()  # so that whatever a cell starts can be stopped with it
    threading.Thread(target=_die_with_parent, daemon=True).start()
    os.environ.clear()
    os.environ.update(environ)
    target = resolve_name(function)
    watchdog_set = 0.0
    with open(os.devnull, "w") as nowhere:

        def announce(step: int) -> None:
            nonlocal watchdog_set
            now = time.monotonic()
            progress.step, progress.deadline = step, now + seconds
            if now - watchdog_set > 1:  # setting it starts a thread
                # A loop in C would starve the thread above; this watchdog needs no interpreter.
                faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
                watchdog_set = now

        writer.send(target(pickle.loads(argument), announce))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _kill(process: Any) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
