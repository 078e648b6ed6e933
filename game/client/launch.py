"""The ways in from the command line."""

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.client.app import App
from game.client.scenes import routes
from game.engine.state import Place
from game.engine.world import Entity
from game.files import folders
from game.files.drafting import shelf
from game.files.records import Record
from game.files.settings import Settings

if TYPE_CHECKING:
    from game.files.drafting.draft import Draft

Size = tuple[int, int]


def title(windowed: bool, size: Size | None) -> None:
    app = App(windowed, size)
    routes.to_title(app)
    if shelf.unoffered():
        from game.client.editor.recovery import offer_at_start

        offer_at_start(app)
    app.run()


def edit(draft: "Draft | None", windowed: bool, size: Size | None) -> None:
    app = App(windowed, size)
    if draft:
        routes.to_editor(app, draft)
    else:
        routes.to_opening(app)
    app.run()


def play(record: Record, players: dict[Entity, str], seed: int | None, windowed: bool, size: Size | None) -> None:
    app = App(windowed, size)
    routes.to_battle(app, record, players, seed)
    app.run()


def replay(record: Record, windowed: bool, size: Size | None) -> None:
    app = App(windowed, size)
    routes.to_replay(app, record)
    app.run()


def unseen_app(size: Size) -> App:
    """An app that needs no display, with the usual settings whatever the player's are."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    return App(size=size, preferences=Settings(offer_guides=False))


def photograph(record: Record, step: int, size: Size, path: Path, close_up: tuple[Place, float] | None = None) -> None:
    """A `close_up` looks at a place, so many seconds into the next step."""
    from game.client.scenes.still import Still

    app = unseen_app(size)
    try:
        app.scene = still = Still(app, record, step)
        if close_up:
            still.close_up(*close_up)
        app.frame(0)
        pygame.image.save(app.window.screen, picture := io.BytesIO(), "png")
        with folders.writing(path):
            folders.write_whole(path, picture.getvalue())
    finally:
        app.close()
