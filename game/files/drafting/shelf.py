"""Unsaved work, kept after every edit, so that neither a crash nor quitting loses it."""

import hashlib
import json
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.errors import BadInput
from game.files.folders import home, write_whole

INDEX, OFFERED = "draft.json", "offered"


class Work(NamedTuple):
    tables: dict[str, Any]
    path: Path | None  # of the file that it was opened from, or last saved as
    original: bytes  # what that held then
    pictures: dict[str, bytes]  # those that are not beside it


@dataclass(frozen=True)
class Shelved:
    folder: Path

    @classmethod
    def new(cls) -> "Shelved":
        return cls(home() / "drafts" / uuid.uuid4().hex)

    def _blob(self, content: bytes) -> str:
        if not (path := self.folder / hashlib.sha256(content).hexdigest()).exists():
            write_whole(path, content)
        return path.name

    def keep(self, work: Work) -> None:
        pictures = {name: self._blob(content) for name, content in work.pictures.items()}
        index = [work.tables, work.path and str(work.path), self._blob(work.original), pictures]
        write_whole(self.folder / INDEX, json.dumps(index, default=str).encode())
        (self.folder / OFFERED).unlink(missing_ok=True)

    def work(self) -> Work:
        try:
            tables, path, original, pictures = json.loads((self.folder / INDEX).read_bytes())
            blobs = {name: (self.folder / blob).read_bytes() for name, blob in pictures.items()}
            return Work(dict(tables), path and Path(path), (self.folder / original).read_bytes(), blobs)
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise BadInput(f"{self.folder}: this unsaved work cannot be read: {error}") from error

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp((self.folder / INDEX).stat().st_mtime)

    @property
    def offered(self) -> bool:
        """Whether its author has been told of it since it last changed."""
        return (self.folder / OFFERED).exists()

    def mark_offered(self) -> None:
        with suppress(OSError):
            (self.folder / OFFERED).touch()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def unoffered() -> list[tuple[Shelved, Work]]:
    """What a crash or a closed window left."""
    return [each for each in shelved() if not each[0].offered]


def shelved() -> list[tuple[Shelved, Work]]:
    """The latest first."""
    found = []
    for index in (home() / "drafts").glob(f"*/{INDEX}"):
        with suppress(BadInput):
            found.append((Shelved(index.parent), Shelved(index.parent).work()))
    return sorted(found, key=lambda each: each[0].when, reverse=True)
