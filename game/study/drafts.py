"""Output files that are opened before the work, and take their place only when whole."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from game.engine.errors import BadInput
from game.files import folders
from game.files.library import kind_of


def spare_battles(source: str, path: Path) -> None:
    """Refuses to let an output replace a record, a scenario or a roster, whatever it has been named."""
    if path.is_file() and (kind := kind_of(path) or (path.suffix.lower() == ".toml" and ".toml file")):
        raise BadInput(f"{source}: it would replace a {kind}; choose another name")


class Draft:
    def __init__(self, option: str, path: Path, spared: Iterable[Path]) -> None:
        """Refuses a path that cannot be written, or that is one of the `spared`."""
        self._name = f"{option} {path}"
        with self.writing():
            self.path = Path(os.path.realpath(path))
            exists = path.exists()
            if any(
                self.path == other.resolve() or (exists and other.exists() and path.samefile(other)) for other in spared
            ):
                raise BadInput(f"{self._name}: the command itself uses that file; choose another name")
            if exists and self.path.suffix.lower() in (".png", ".jpg", ".jpeg"):
                raise BadInput(f"{self._name}: it would replace a {self.path.suffix} file; choose another name")
            spare_battles(self._name, self.path)
            self._draft = folders.draft_of(path)
            self.file = self._draft.open("w", encoding="utf-8", errors="replace", newline="")

    def writing(self) -> AbstractContextManager[None]:
        return folders.writing(self._name)

    def keep(self) -> None:
        with self.writing():
            self.file.close()
            folders.put_in_place(self._draft, self.path)

    def close(self) -> None:
        with suppress(OSError):
            self.file.close()
        self._draft.unlink(missing_ok=True)
