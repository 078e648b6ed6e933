"""From one screen to another. Each is imported when it is first needed, so that the title comes up quickly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.client.app import App
from game.engine.world import Entity
from game.files import folders
from game.files.records import Record

if TYPE_CHECKING:
    from game.files.drafting.draft import Draft


def to_title(app: App) -> None:
    from game.client.scenes.title import Title

    app.scene, app.origin = Title(app), None


def to_opening(app: App) -> None:
    """The title screen, at the editor's first page."""
    from game.client.scenes.title import Title

    app.scene = title = Title(app)
    app.origin = None
    title.open_page("Editor")


def to_editor(app: App, source: "Draft | Path") -> None:
    """Offers any unsaved work on the same file first."""
    from game.client.editor.recovery import offer_instead
    from game.client.editor.scene import Editor
    from game.files.drafting.draft import Draft

    editor = Editor(app, Draft.open(source) if isinstance(source, Path) else source)
    app.scene, app.origin = editor, None
    offer_instead(editor.desk)


def way_out(app: App) -> tuple[str, Callable[[], None]]:
    """The name of the screen that a battle or a replay is left for, and what goes there."""
    return app.origin or ("Title screen", partial(to_title, app))


def to_battle(app: App, record: Record, players: dict[Entity, str] | None = None, seed: int | None = None) -> None:
    """Plays a new or a saved battle, saving every step. A bundled one is copied to the player's saves first."""
    from game.client.scenes.play import Play

    def complain(trouble: str) -> None:
        app.tell(
            "The battle is not being saved", f"{trouble}\n\nPlay goes on. The menu has Save again and Save elsewhere."
        )

    app.tell("A save was cut short", record.notice)
    record.on_trouble = complain
    if record.path and not folders.is_bundled(record.path):
        record.carry_on()
        record.seat(record.seating.but(players=players or record.seating.players))
    else:
        record.seat(record.seating.but(players=players or record.seating.players))
        record.save_as(folders.new_save(record.header.name))
    if seed is not None:
        record.battle.reseed(seed)
    app.scene = Play(app, record)


def to_replay(app: App, record: Record) -> None:
    from game.client.scenes.replay import Replay

    app.tell("A save was cut short", record.notice)
    app.scene = Replay(app, record)
