"""After an unexpected error: keeps the battle, writes a log, and says where both are."""

import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game import __version__
from game.files import folders
from game.files.records import Record, load_record


def note(error: BaseException, record: Record | None = None) -> str:
    """What to tell the player. Without a record, it keeps any that the failed code had in hand."""
    record = record or _in_hand(error)
    kept = _keep(record) if record else None
    log = _write_log(error, kept)
    told = [f"Wartable met an error that it did not expect ({type(error).__name__}: {str(error)[:200]})."]
    if record:
        told.append(f"The battle is kept in {kept}" if kept else "The battle could not be saved anywhere.")
    told.append(f"The details are in {log}" if log else "No log could be written:\n" + _trace(error))
    return "\n".join(told)


def _in_hand(error: BaseException) -> Record | None:
    values = (value for frame, _ in traceback.walk_tb(error.__traceback__) for value in frame.f_locals.values())
    return next((value for value in values if isinstance(value, Record) and value.battle.steps), None)


def _places(name: str) -> tuple[Path, Path]:
    """The player's own folder may be what is wrong."""
    return folders.home() / name, Path(tempfile.gettempdir())


def _keep(record: Record) -> Path | None:
    # Nothing is trusted here: the error may have come from this very code.
    with suppress(Exception):
        if record.path and load_record(record.path).battle.steps == record.battle.steps:
            return record.path
    record.on_trouble = None
    for folder in _places("saves"):
        with suppress(Exception):
            record.save_as(folders.new_save(record.header.name, folder))
            return record.path
    return None


def _trace(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))


def _write_log(error: BaseException, battle: Path | None) -> Path | None:
    lines = (
        f"Wartable {__version__}, Python {platform.python_version()}, {platform.platform()}",
        f"When: {datetime.now().astimezone().isoformat(timespec='seconds')}",
        f"Arguments: {sys.argv[1:]}",
        f"Battle: {battle or 'none'}",
        "",
        _trace(error),
    )
    for folder in _places("logs"):
        with suppress(OSError):
            path = folders.new_file(folder, "wartable-error", ".log")
            folders.write_whole(path, "\n".join(lines).encode(errors="backslashreplace"))
            return path
    return None
