"""The `galton-book` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import atexit
import gc
import io
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from bookpress.errors import DiskError, UsageError

if TYPE_CHECKING:
    from bookpress.project import Project

_SMALLEST_TYPE, _LARGEST_TYPE = 8, 24  # points


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit with its status if it fails."""
    # Being told to stop then tidies up, just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(200_000)  # a build makes millions of objects, and keeps nearly all of them
    atexit.register(gc.freeze)  # or Python searches them all once more on its way out
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a student's name may be in any script
    try:
        options = _parser().parse_args(arguments)
        from bookpress.project import Project

        options.run(Project.find(Path.cwd()), options)
    except (UsageError, DiskError, OSError) as error:
        _refuse(error)
    except MemoryError:
        _refuse("ran out of memory")
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)


def _refuse(cause: object) -> NoReturn:
    print(f"galton-book: {cause}", file=sys.stderr)
    sys.exit(2)


def _build(project: "Project", options: argparse.Namespace) -> None:
    from bookpress.press import workspace

    with workspace.locked(project):
        state = workspace.checked(project, to_publish=options.command == "build")
        if options.command == "build":
            print(f"The site is at {workspace.publish(project) / 'index.html'}")
    print(state.totals)


def _handout(project: "Project", options: argparse.Namespace) -> None:
    from bookpress.destinations import refuse_build_folders
    from bookpress.files import require_writable, write_whole
    from bookpress.pdf.compiler import printable_title
    from bookpress.press.last_pass import current_fragments
    from bookpress.printing.documents import Options, handout
    from bookpress.printing.selection import Request

    request = Request.read(project, options.reading, options.exercises)
    if options.output.suffix.lower() != ".pdf":
        raise UsageError(f"cannot write {options.output}: a handout's name must end in .pdf")
    refuse_build_folders(project, options.output)
    require_writable(options.output)
    title = printable_title(options.title)
    if (fragments := current_fragments(project)) is None:
        from bookpress.press import workspace

        with workspace.locked(project):
            fragments = workspace.checked(project).edition.fragments
    layout = Options(
        title, options.paper, options.solutions, not options.no_code, options.font_size
    )
    write_whole(options.output, handout(project, fragments, request, layout))
    print(f"Wrote {options.output}")


def _assign(project: "Project", options: argparse.Namespace) -> None:
    from bookpress.homework.assignment import Request, assign, list_problems
    from bookpress.homework.bank import unused_files

    for path in unused_files(project, options.own):
        print(f"{path} is no chapter's file: to use it, name it with --from", file=sys.stderr)
    if not options.chapters and (options.own or options.list):
        chapters = [] if options.own else list(project.chapters)
    else:
        chapters = project.select(options.chapters)
    if options.list:
        print(list_problems(project, chapters, options.own))
        return
    if (options.variants is None and options.roster is None) or options.output is None:
        raise UsageError("assign needs --variants N (or --roster FILE) and -o DIR, or --list")
    problems = options.problems and [n for names in options.problems for n in names.split(",") if n]
    request = Request(
        chapters, options.output, variants=options.variants, roster=options.roster,
        problems=problems, own=options.own, title=options.title, paper=options.paper,
        font_size=options.font_size, seed=options.seed, lms=options.lms,
    )  # fmt: skip
    print(assign(project, request, _progress_reporter()))


def _mark(project: "Project", options: argparse.Namespace) -> None:
    from bookpress.homework.marking.command import mark

    progress = _progress_reporter()
    print(mark(project, options.set, options.answers, output=options.output, progress=progress))


def _progress_reporter() -> Callable[[float], None]:
    """Reports every few seconds, so that a short run says nothing."""
    last = time.monotonic()

    def report(share: float) -> None:
        nonlocal last
        if time.monotonic() - last > 2:
            last = time.monotonic()
            print(f"{share:.0%} done", file=sys.stderr, flush=True)

    return report


def _serve(project: "Project", options: argparse.Namespace) -> None:
    from bookpress.preview.loop import serve

    serve(project, options.port)


def _font_size(text: str) -> float:
    with suppress(ValueError):
        if _SMALLEST_TYPE <= (points := float(text.removesuffix("pt"))) <= _LARGEST_TYPE:
            return points
    wanted = f"a number of points from {_SMALLEST_TYPE} to {_LARGEST_TYPE}, such as 18"
    raise argparse.ArgumentTypeError(f'give {wanted}, not "{text}"')


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="galton-book",
        description="Build, print and teach from the book.",
        epilog="Exit status: 0 done, 1 the book is wrong, 2 the command is wrong.",
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, run: object, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(run=run)
        return subparser

    command("build", _build, "check everything, then write the site to _build/html")
    command("check", _build, "run the same checks, and publish nothing")
    handout = command("handout", _handout, "print chapters, sections or exercises as one PDF")
    assign = command("assign", _assign, "set homework in many variants, with keys")
    handout.add_argument(
        "reading",
        nargs="*",
        metavar="PART",
        help="a chapter, section, range or page: ellipse 5 9-10 2.1-2.4 lab",
    )
    assign.add_argument(
        "chapters", nargs="*", metavar="CHAPTER", help="a name, number or range: ellipse 5 9-10"
    )
    for printer in (handout, assign):
        printer.add_argument("--title", help="a heading, such as the course's name")
        printer.add_argument("--paper", choices=["a4", "letter"], default="a4", type=str.lower)
        printer.add_argument(
            "--font-size",
            type=_font_size,
            metavar="POINTS",
            help=f"from {_SMALLEST_TYPE} to {_LARGEST_TYPE}; large print is usually 18",
        )
    handout.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    handout.add_argument(
        "--exercises",
        nargs="+",
        action="extend",
        metavar="N",
        help="print just these: 2.1 2.5-2.7, or none; by default, those in the parts named",
    )
    handout.add_argument("--solutions", action="store_true", help="add the exercises' solutions")
    handout.add_argument("--no-code", action="store_true", help="leave the code out")
    assign.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="DIR",
        help="a new folder, or a set's own to add late students or large print",
    )
    assign.add_argument("--variants", type=int, metavar="N", help="from 1 to 1,000")
    assign.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a Canvas or Moodle export, or a list of names; run again to add late students",
    )
    assign.add_argument("--list", action="store_true", help="list the problems, and stop")
    assign.add_argument("--problems", nargs="+", metavar="NAME", help="set only these")
    assign.add_argument(
        "--from", dest="own", type=Path, action="append", default=[], metavar="FILE.py",
        help="add your own problems; may be repeated",
    )  # fmt: skip
    assign.add_argument(
        "--lms", choices=["canvas", "moodle"], type=str.lower, action="append", default=[],
        help="add a file that imports there as a quiz",
    )  # fmt: skip
    assign.add_argument("--seed", help="reproduce the set that recorded this seed")
    mark = command("mark", _mark, "turn students' answers into marks and feedback")
    mark.add_argument("set", type=Path, metavar="SET", help="the folder that assign wrote")
    mark.add_argument(
        "answers",
        type=Path,
        nargs="+",
        metavar="ANSWERS",
        help="saved files, folders or zips of them, or a table: variant, problem, part, answer",
    )
    mark.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new folder, or the same one to mark again",
    )
    serve = command("serve", _serve, "preview on this computer, rechecking on each save")
    serve.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    return parser
