"""The ways in which a command fails."""

import errno
from collections.abc import Iterable

from bookpress.wording import counted
from claimcheck.faults import Fault

_DISK_TROUBLE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}


class UsageError(Exception):
    """The command is wrong: exit status 2."""


class DiskError(SystemExit):
    """The disk would not take a build's files: exit status 2. Like `BookError`, no traceback."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"cannot write the build's files: {cause}")


def disk_trouble(error: BaseException | None) -> OSError | None:
    """The full or read-only disk that led to an error, however a library has wrapped it."""
    while error:
        if isinstance(error, OSError) and error.errno in _DISK_TROUBLE:
            return error
        error = error.__cause__ or error.__context__
    return None


class BookError(SystemExit):
    """The book is wrong: exit status 1.

    As a SystemExit it passes through Sphinx and Jupyter Book without a traceback.
    """

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        count = counted(len(self.faults), "fault")
        super().__init__("\n".join([*map(str, self.faults), f"{count}; nothing was published"]))
