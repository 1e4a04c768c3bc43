"""A book's folder, as `_config.yml` and `_toc.yml` describe it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from bookpress.errors import BookError, UsageError
from claimcheck.faults import Fault

BUNDLED_BOOK = Path(__file__).parents[1] / "galton_book"

#: Beside a page, it holds the scripts of live figures. All of it goes on the site.
INTERACTIVE_FOLDER = "interactive"


@dataclass(frozen=True)
class Chapter:
    """A numbered page. Its name is its file's, and its docname is Sphinx's name for it."""

    number: int
    name: str
    docname: str


@dataclass(frozen=True)
class Part:
    """A group of pages in the contents."""

    caption: str
    docnames: list[str]
    numbered: bool


@dataclass
class Project:
    """A book, and the folder that its builds write to."""

    root: Path
    build_folder: Path

    @classmethod
    def find(cls, start: Path) -> "Project":
        """The book that holds `start`, or else the installed one, built under `start`."""
        for folder in (start, *start.parents):
            if (folder / "_toc.yml").is_file() and (folder / "_config.yml").is_file():
                return cls(folder, folder / "_build")
        for book in (BUNDLED_BOOK, Path(__file__).parents[2]):  # a wheel, or an editable install
            if (book / "_toc.yml").is_file():
                return cls(book, start / "_build")
        raise UsageError(f"found no _config.yml and _toc.yml in {start} or above it")

    @cached_property
    def config(self) -> dict[str, Any]:
        """The settings in `_config.yml`."""
        return self._read("_config.yml")

    @property
    def title(self) -> str:
        """The book's title."""
        return str(self.config.get("title", ""))

    @property
    def credit(self) -> str:
        """One line of credit, licence and edition."""
        return f"From {self.title}. {self.config.get('copyright', '')}".strip()

    @cached_property
    def front_page(self) -> str:
        """The docname of the first page."""
        return _docname(self._toc.get("root", ""))

    @cached_property
    def parts(self) -> list[Part]:
        """The contents, less the front page."""
        whole = {**self._toc.get("options", {}), "chapters": self._toc.get("chapters", [])}
        try:
            return [
                Part(
                    part.get("caption", ""),
                    [_docname(entry["file"]) for entry in part["chapters"]],
                    bool(part.get("numbered")),
                )
                for part in self._toc.get("parts", [whole])
            ]
        except (AttributeError, KeyError, TypeError):
            message = 'each part needs "chapters", and each of those a "file"'
            raise BookError([Fault("_toc.yml", 0, message)]) from None

    @property
    def docnames(self) -> list[str]:
        """Every page, in order."""
        return [self.front_page, *(name for part in self.parts for name in part.docnames)]

    @property
    def page_folders(self) -> list[Path]:
        """The folders that hold pages."""
        return sorted({(self.root / docname).parent for docname in self.docnames})

    @property
    def script_folders(self) -> list[Path]:
        """The folders that may hold live figures' scripts."""
        return [folder / INTERACTIVE_FOLDER for folder in self.page_folders]

    @cached_property
    def chapters(self) -> list[Chapter]:
        """The numbered pages, in order."""
        numbered = (name for part in self.parts if part.numbered for name in part.docnames)
        return [Chapter(n, page_name(name), name) for n, name in enumerate(numbered, start=1)]

    def page_files(self) -> list[Path]:
        """Every Markdown file that is now in a folder of pages, listed or not."""
        return sorted(page for folder in self.page_folders for page in folder.glob("[!.]*.md"))

    def number_of(self, docname: str) -> int | None:
        """A page's number, if it is a chapter."""
        return next((c.number for c in self.chapters if c.docname == docname), None)

    def numbered_title(self, docname: str, title: str) -> str:
        """A page's title, after its number if it is a chapter."""
        number = self.number_of(docname)
        return f"{number}. {title}" if number else title

    def name_of(self, docname: str) -> str:
        """What a message calls a page: "Chapter 2", or "lab"."""
        number = self.number_of(docname)
        return f"Chapter {number}" if number else page_name(docname)

    def page_called(self, word: str) -> str | None:
        """The docname of the page that a command names, if there is one."""
        name = page_name(word.strip().lower())
        return next((page for page in self.docnames if page_name(page).lower() == name), None)

    def pages(self, word: str) -> list[str]:
        """The docname of any page given by name, or of the chapters given by number or range."""
        if docname := self.page_called(word):
            return [docname]
        return [chapter.docname for chapter in self._chapters(word, any_page=True)]

    def select(self, wanted: Iterable[str]) -> list[Chapter]:
        """The chapters given by name, number or range, in the book's order."""
        words = [word for text in wanted for word in text.split(",") if word.strip()]
        chosen = {chapter for word in words for chapter in self._chapters(word, any_page=False)}
        if not chosen:
            raise UsageError(f"name at least one chapter: {self.choices(any_page=False)}")
        return [chapter for chapter in self.chapters if chapter in chosen]

    def choices(self, *, any_page: bool) -> str:
        """A list of the chapters that a command can name, and perhaps of the other pages."""
        names = [f"{chapter.number} {chapter.name}" for chapter in self.chapters]
        names += [
            page_name(page) for page in self.docnames if any_page and not self.number_of(page)
        ]
        return ", ".join(names)

    def _chapters(self, word: str, *, any_page: bool) -> list[Chapter]:
        name = page_name(word.strip().lower())
        if named := [chapter for chapter in self.chapters if chapter.name == name]:
            return named
        if span := re.fullmatch(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", name):
            first, last = int(span[1]), int(span[2] or span[1])
            if 1 <= first <= last <= len(self.chapters):
                return self.chapters[first - 1 : last]
        names = [page_name(page) for page in self.docnames if any_page or self.number_of(page)]
        nearest = get_close_matches(name, names, n=1, cutoff=0.4)
        hint = f" (did you mean {nearest[0]}?)" if nearest else ""
        raise UsageError(
            f'no chapter "{word}"{hint}; choose from {self.choices(any_page=any_page)}'
        )

    @cached_property
    def _toc(self) -> dict[str, Any]:
        return self._read("_toc.yml")

    def _read(self, name: str) -> dict[str, Any]:
        try:
            settings = yaml.safe_load((self.root / name).read_bytes())
        except (yaml.YAMLError, OSError) as error:
            line = getattr(getattr(error, "problem_mark", None), "line", -1) + 1
            raise BookError([Fault(name, line, str(getattr(error, "problem", error)))]) from None
        if not isinstance(settings, dict):
            raise BookError([Fault(name, 0, 'expected lines of "key: value"')])
        if empty := [key for key, value in settings.items() if value is None]:
            raise BookError(Fault(name, 0, f'"{key}:" has nothing after it') for key in empty)
        return settings


def page_name(docname: str) -> str:
    """What commands and downloads call a page: "heights" for book/heights."""
    return PurePosixPath(_docname(docname)).name


def _docname(file: str) -> str:
    return file.removesuffix(".md")
