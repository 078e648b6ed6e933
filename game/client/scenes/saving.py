"""Saving a battle in a folder of the player's choosing, when its own cannot be written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.app import App
from game.client.forms.browsing import FileChooser
from game.files import folders
from game.files.records import Record


class _FolderChooser(FileChooser):
    advice, deed = "It goes in the folder that is open.", "Save here"

    def _enter(self, folder: Path) -> None:
        super()._enter(folder)
        self.chosen = folder


def elsewhere(app: App, record: Record, close: Callable[[], object]) -> Callable[[], None]:
    """The dialog. It stays open if the folder that is chosen cannot be written either."""
    return _FolderChooser(app.hud, "Save the battle in a folder", (), partial(_save, app, record), close).show


def _save(app: App, record: Record, chosen: Path) -> None:
    complain, record.on_trouble = record.on_trouble, None
    try:
        record.save_as(folders.new_save(record.header.name, chosen if chosen.is_dir() else chosen.parent))
    finally:
        record.on_trouble = complain
    app.tell(
        "The battle is saved",
        f"Every step now goes to {record.path}\n\nTo go on with it another day, drop that file on the window.",
    )
