"""What a handout needs of the last build that passed, kept apart so that it loads quickly."""

from collections.abc import Iterable
from pathlib import Path

from bookpress.files import digest
from bookpress.printing.fragments import Fragment
from bookpress.project import Project
from bookpress.running import store
from bookpress.running.inputs import Input, are_current


def foundation(project: Project) -> str:
    """A hash of what every page rests on. When it changes, a build starts afresh."""
    names = ["_config.yml", "_toc.yml", *project.config.get("bibtex_bibfiles", [])]
    pages = project.page_files()
    return digest([Input.now("file", str(Path(project.root, name))) for name in names], pages)


def save(
    project: Project, base: str, inputs: Iterable[Input], fragments: dict[str, Fragment]
) -> None:
    """Keep the pages, with the foundation and the inputs on which they passed."""
    store.save(project.build_folder / "printable", base, (set(inputs), fragments))


def current_fragments(project: Project) -> dict[str, Fragment] | None:
    """The pages as they passed, unless anything that they depend on has changed since."""
    saved = store.load(project.build_folder / "printable", foundation(project))
    return saved[1] if saved and are_current(saved[0]) else None
