"""Pictures of saved battles as they were left. Each is painted once, a slice a frame, and kept on disk."""

import hashlib
import io
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import pygame

from game import __version__
from game.client.scenes.picture import Photographer, common_knowledge
from game.engine.errors import BadInput
from game.files import folders
from game.files.records import loading

SIZES = (960, 540), (1280, 720), (1600, 900)
SLICE, MOST_HELD, MOST_KEPT = 0.012, 14, 300


def _folder() -> Path:
    return folders.home() / "cache"


def _kept(path: Path, size: tuple[int, int]) -> Path:
    """Renaming a battle, or deleting and restoring it, changes none of what this goes by."""
    stamp = f"{__version__} {size} {path.name} {path.stat().st_mtime_ns}"
    return _folder() / f"{hashlib.sha256(stamp.encode(errors='replace')).hexdigest()[:20]}.jpg"


class Thumbnails:
    def __init__(self, width: float) -> None:
        """`width` is the most pixels across that one is shown at."""
        self.size = next((size for size in SIZES if size[0] >= width), SIZES[-1])
        self.ready: dict[Path, pygame.Surface | None] = {}  # None for a battle that has no picture
        self._job: tuple[Path, Iterator[None]] | None = None

    def work(self, wanted: Sequence[Path], paint: bool) -> None:
        """Fetches the first of these that are missing. Unless it may `paint`, only those that are on disk."""
        deadline = time.perf_counter() + SLICE
        for path in [path for path in self.ready if path not in wanted][: max(0, len(self.ready) - MOST_HELD)]:
            del self.ready[path]
        for path in wanted:
            if path not in self.ready and time.perf_counter() < deadline:
                with suppress(OSError, pygame.error):
                    self.ready[path] = pygame.image.load(io.BytesIO(_kept(path, self.size).read_bytes())).convert()
        while paint and time.perf_counter() < deadline and (missing := [p for p in wanted if p not in self.ready]):
            if self._job is None or self._job[0] not in missing:
                self._job = missing[0], self._paint(missing[0])
            next(self._job[1], None)

    def _paint(self, path: Path) -> Iterator[None]:
        try:
            kept = _kept(path, self.size)
            for record in loading(path):
                yield
                if record:
                    camera = Photographer(record.battle.rules, self.size, plates=False)
                    picture = yield from camera.jpeg(common_knowledge(record.battle), [])
        except (OSError, BadInput):
            self.ready[path] = None
            return
        with suppress(OSError):
            folders.write_whole(kept, picture)
            for old in sorted(_folder().glob("*.jpg"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
        self._job, self.ready[path] = None, pygame.image.load(io.BytesIO(picture)).convert()
