"""Keeping the player's saves in order: renaming, and deleting with a way back."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from game.engine import codec
from game.engine.errors import BadInput, concerning
from game.files import folders
from game.files.library import records_in
from game.files.reading import read_bytes
from game.files.records import LARGEST, read_header


@contextmanager
def _changing(path: Path, verb: str) -> Iterator[None]:
    try:
        with concerning(path), folders.sole_writer():
            yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be {verb}: {error.strerror}") from error


def rename(path: Path, name: str) -> None:
    """Changes the name in a record's first line. The rest of it stays as it is, and so does its date."""
    if not (name := " ".join(name.split())):
        raise BadInput("A battle needs a name")
    with _changing(path, "renamed"):
        before, (first, _, rest) = path.stat(), read_bytes(path, LARGEST).partition(b"\n")
        header = msgspec.structs.replace(read_header(first), name=name)
        folders.write_whole(path, codec.encode(header) + b"\n" + rest)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _bin() -> Path:
    return folders.home() / "saves" / "deleted"


def deleted() -> list[Path]:
    return records_in(_bin())


def delete(path: Path) -> Path:
    """Moves a save to where `restore` finds it, and gives its path there."""
    with _changing(path, "deleted"):
        _bin().mkdir(exist_ok=True)
        return path.rename(folders.unused(_bin(), path.stem, path.suffix))


def restore(path: Path) -> Path:
    with _changing(path, "restored"):
        return path.rename(folders.unused(_bin().parent, path.stem, path.suffix))


def destroy(path: Path) -> None:
    with _changing(path, "deleted"):
        path.unlink()
