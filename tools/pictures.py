"""Draws the README's animation and pictures with the game's own screens, from the bundled battles."""

import os
import tempfile
from contextlib import closing

import pygame
from PIL import Image
from regenerate import PICTURED, ROOT

from game.client.app import App
from game.client.launch import unseen_app
from game.client.scenes import routes
from game.client.scenes.still import Still
from game.engine.events import Acted, Collapsed
from game.files import library
from game.files.records import Record, load_record

FILM_SIZE, PICTURE_SIZE = (1120, 630), (1600, 900)
SECONDS, RATE, HASTE = 9, 12.5, 1.3


def saved(name: str) -> Record:
    return load_record(ROOT / "saves" / f"{name}.battle")


def screen(app: App, frames: int = 1, seconds: float = 0) -> Image.Image:
    for _ in range(frames):
        app.frame(seconds)
    return Image.frombytes("RGB", app.size, pygame.image.tobytes(app.window.screen, "RGB"))


def film(app: App) -> None:
    record = saved(PICTURED)
    falls = ((step.number, event) for step in record.battle.steps for event in step.events)
    number, place = next((number, event.at) for number, event in falls if isinstance(event, Collapsed))
    app.scene = still = Still(app, record, number - 1)
    still.close_up((place[0] + 2, place[1] + 2), 0)
    still.director.until, still.selection = None, []
    frames = [screen(app, 4, HASTE / 4 / RATE) for _ in range(round(SECONDS * RATE))]
    sample = Image.new("RGB", (FILM_SIZE[0], FILM_SIZE[1] * 4))
    for row in range(4):
        sample.paste(frames[row * len(frames) // 4 + 3], (0, row * FILM_SIZE[1]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs/battle.gif", save_all=True, append_images=rest, duration=round(1000 / RATE), loop=0)


def blow(app: App, name: str, style: str, picture: str) -> None:
    """The moment of a blow of that style, a third of the way through them."""
    record = saved(name)
    struck = [
        (step.number, event.piece)
        for step in record.battle.steps
        for event in step.events
        if isinstance(event, Acted) and event.style == style and not (event.rule or "").startswith("clash")
    ]
    number, piece = struck[len(struck) // 3]
    app.scene = still = Still(app, record, number - 1)
    still.close_up(still.stage.actors[piece].place, 0.7)
    screen(app, 2).save(ROOT / "docs" / picture, quality=88)


def editor(app: App) -> None:
    routes.to_editor(app, library.locate("greywater"))
    screen(app, 200, 0.05).save(ROOT / "docs/editor.jpg", quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        with closing(unseen_app(FILM_SIZE)) as app:
            film(app)
        with closing(unseen_app(PICTURE_SIZE)) as app:
            blow(app, "thistlewick", "melee", "table.jpg")
            blow(app, "cinder-moor", "volley", "squares.jpg")
            editor(app)
