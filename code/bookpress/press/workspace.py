"""Build in a private folder, and publish from it whole or not at all.

The folder is trusted only if its saved state vouches for every byte in it, so a build that was
killed, or a file that was damaged, costs time and nothing else.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bookpress.errors import BookError, UsageError, disk_trouble
from bookpress.files import copy_files, digest, digest_tree
from bookpress.press import head_start, last_pass
from bookpress.press.state import State
from bookpress.project import Project
from bookpress.running import store


@contextmanager
def locked(project: Project) -> Iterator[None]:
    """Hold the build folder, first waiting for any other build that has it."""
    try:
        project.build_folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(project.build_folder / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            print("Waiting for another build to finish…", file=sys.stderr, flush=True)
            lock.acquire()
    except OSError as error:
        raise UsageError(f"cannot write {project.build_folder}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def checked(project: Project, *, to_publish: bool = False) -> State:
    """Bring the private site up to date. Call this while holding the lock."""
    work, state_file = project.build_folder / "work", project.build_folder / "state"
    base = last_pass.foundation(project)
    state: State | None = store.load(state_file, digest(base, digest_tree(work)))
    # The whole book's PDF is slow, and holds nothing that the pages' own do not check.
    book_pdf = work / "html" / "pdf" / "book.pdf"
    if state and state.is_current() and (book_pdf.exists() or not to_publish):
        return state
    head_start.begin(project, state or State(), prints_the_book=to_publish)
    from bookpress.press.application import open_press

    if state is None:
        shutil.rmtree(work, ignore_errors=True)
    book_pdf.unlink(missing_ok=True)
    pdfs = ["book", "pages"] if to_publish else ["pages"]
    with open_press(project, work, state or State(), pdfs) as press:
        try:
            press.build()
        except BookError:
            store.save(state_file, digest(base, digest_tree(work)), press.state)
            raise
    state = press.state
    state.passed, state.code = True, head_start.code_in(project)
    last_pass.save(project, base, state.freshness.inputs, state.edition.fragments)
    store.save(state_file, digest(base, digest_tree(work)), state)
    return state


def publish(project: Project) -> Path:
    """Swap the private site into place, and return its folder. A failure keeps the old site."""
    source, site = project.build_folder / "work" / "html", project.build_folder / "html"
    if digest_tree(site) == digest_tree(source):
        return site
    incoming, outgoing = site.with_name("html.new"), site.with_name("html.old")
    shutil.rmtree(incoming, ignore_errors=True)
    try:
        incoming.mkdir()  # refused if an old copy could not be removed
        copy_files(source, incoming)
        _swap(incoming, site, outgoing)
    except OSError as error:
        shutil.rmtree(incoming, ignore_errors=True)
        advice = "" if disk_trouble(error) else "; close whatever has it open, and build again"
        kept = outgoing if outgoing.exists() and not site.exists() else site
        old_site = f" (the old site is still in {kept})" if kept.exists() else ""
        raise UsageError(f"cannot publish {site}: {error.strerror}{advice}{old_site}") from None
    shutil.rmtree(outgoing, ignore_errors=True)
    return site


def _swap(incoming: Path, site: Path, outgoing: Path) -> None:
    """Windows refuses to rename a folder while any program holds a file in it."""
    if site.exists():
        shutil.rmtree(outgoing, ignore_errors=True)
        site.rename(outgoing)
    try:
        incoming.rename(site)
    except BaseException:
        if outgoing.exists():
            outgoing.rename(site)
        raise
