"""Where the bundled data is, and where the player's own files go."""

import errno
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from game.engine.errors import BadInput
from game.engine.names import key

_PACKAGE = Path(__file__).resolve().parent.parent
BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent  # in a wheel, or in the checkout
ASSETS, MAPS, SAVES = BUNDLED / "assets", BUNDLED / "maps", BUNDLED / "saves"
LOCK_SECONDS = 5


def home() -> Path:
    if chosen := os.environ.get("WARTABLE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("wartable", appauthor=False)


def is_bundled(path: Path) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in (ASSETS, MAPS, SAVES))


def unused(folder: Path, stem: str, suffix: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def new_file(folder: Path, name: str, suffix: str) -> Path:
    """An unused path for something of any name. The process's number keeps two copies from choosing the same."""
    stem = re.sub(r"[^\w]+", "-", key(name)).strip("-")[:40] or "battle"
    return unused(folder, f"{stem}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid():x}", suffix)


def new_save(name: str, folder: Path | None = None) -> Path:
    """By default, among the player's saves."""
    return new_file(folder or home() / "saves", name, ".battle")


@contextmanager
def sole_writer() -> Iterator[None]:
    """Keeps other copies waiting while a file is read, changed and written. It must not be nested.

    SQLite's is the one portable file lock in the standard library, and it dies with its process. Where none can be
    had, the write goes ahead, and reports its own trouble.
    """
    with ExitStack() as held:
        with suppress(OSError, sqlite3.Error):
            home().mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(home() / ".lock", timeout=LOCK_SECONDS)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Makes a failure to write a problem for the user, about the file that has this name."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{name}: cannot be written: {error.strerror}") from error


def draft_of(path: Path) -> Path:
    """Where a file is written before `put_in_place`. Raises OSError if it is not one that may be replaced."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is a folder or a device; name a file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    real = Path(os.path.realpath(path))
    real.parent.mkdir(parents=True, exist_ok=True)
    return real.with_name(f".{real.name}.{os.getpid()}")


def put_in_place(draft: Path, path: Path) -> None:
    """A link stays a link, and the new file has the permissions of the old."""
    with suppress(OSError):
        shutil.copymode(path, draft)
    draft.replace(os.path.realpath(path))


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that a crash or a full disk leaves either the old one or the new."""
    draft = draft_of(path)
    try:
        draft.write_bytes(content)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
