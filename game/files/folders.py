"""Where the bundled data is, and where the player's own files go."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from game.engine.names import key

_PACKAGE = Path(__file__).resolve().parent.parent
BUNDLED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent  # in a wheel, or in the checkout
ASSETS, MAPS, SAVES = BUNDLED / "assets", BUNDLED / "maps", BUNDLED / "saves"


def home() -> Path:
    if chosen := os.environ.get("WARTABLE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("wartable", appauthor=False)


def is_bundled(path: Path) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in (ASSETS, MAPS, SAVES))


def new_save(name: str) -> Path:
    """An unused path among the player's saves, for a battle of any name."""
    stem = re.sub(r"[^\w]+", "-", key(name)).strip("-")[:40] or "battle"
    stem += f"-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (home() / "saves" / f"{stem}{f'-{number}' * (number > 1)}.battle" for number in count(1))
    return next(path for path in paths if not path.exists())


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that a crash leaves either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
