"""The dialog that says who plays each side, whose dice are real, how long a turn lasts and what the screen shows."""

import re
from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import MUTED
from game.client.forms import widgets
from game.client.hud import dialogs, keys
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.mastering.clock import face
from game.client.mastering.screen import PEEK
from game.client.scenes import players
from game.engine.errors import BadInput
from game.engine.orders import Order
from game.engine.rolling import rolls_real_dice
from game.engine.state import Side, sides
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

WIDTH, ROW = 1300, 56
LONGEST_TURN = 3600
CLOCKS = 0, 30, 60, 120, 180, 300, 600
DICE_TIP = "The game says what to roll, and you give it the faces."
CLOCK_TIP = "Minutes and seconds for each of its turns."
PIN_TIP = "The screen shows only what this side knows, even while you run its enemy."


def read_time(text: str) -> int:
    """Seconds, from minutes and seconds or from minutes alone. 0 is no clock."""
    if text.strip().lower() in ("", "off", "none"):
        return 0
    found = re.fullmatch(r"(\d{0,3})(?::([0-5]\d))?", text.strip())
    if not found or (seconds := 60 * int(found[1] or 0) + int(found[2] or 0)) > LONGEST_TURN:
        raise BadInput("Give minutes and seconds, such as 1:30, up to an hour")
    return seconds


def _set_clock(scene: "Play", side: Entity, seconds: int) -> None:
    clocks = {each: limit for each, limit in (scene.record.seating.clocks | {side: seconds}).items() if limit}
    scene.record.seat(scene.record.seating.but(clocks=clocks))


def _pin(scene: "Play", side: Entity | None) -> None:
    scene.record.seat(scene.record.seating.but(pinned=side))


def _paint_side(canvas: Canvas, scene: "Play", side: Entity, y: float) -> None:
    world, seating = scene.battle.world, scene.record.seating
    known, over = world.get(side, Side), "The battle is over" if scene.battle.winner else None
    player, real, limit = seating.players.get(side), rolls_real_dice(world, side), seating.clocks.get(side, 0)

    def give(verb: str, now: str | None, choice: str) -> None:
        if choice != now:
            scene.commanding.give(Order(verb, side, gm=True, choice=choice))

    players.paint_name(canvas, known, 28, y + 28, 260)
    players.paint_choice(canvas, (300, y, 460, 42), known.name, player, partial(give, "hand", player), "Person", over)
    now = "real" if real else "rolled"
    dice = [
        (label, Control(partial(give, "dice", now, choice), (), tip, over, f"{known.name}: {label}"), choice == now)
        for label, choice, tip in (("Game", "rolled", ""), ("Real", "real", DICE_TIP))
    ]
    canvas.choices((784, y, 180, 42), dice)
    set_clock = partial(_set_clock, scene, side)
    shorter = Control(partial(set_clock, max((each for each in CLOCKS if each < limit), default=0)))
    longer = Control(partial(set_clock, min((each for each in CLOCKS if each > limit), default=limit)))
    entry = Entry(face(limit) if limit else "", lambda text: set_clock(read_time(text)), "None")
    widgets.stepper(canvas, (988, y, 162, 42), f"{known.name}: clock", entry, shorter, longer, CLOCK_TIP)
    pinned = seating.pinned == side
    control = Control(partial(_pin, scene, None if pinned else side), tip=PIN_TIP, name=f"{known.name}: pin")
    canvas.button((1174, y, 98, 42), "Pinned" if pinned else "Pin", control, pinned, glyph="eye")


def show(scene: "Play") -> None:
    everyone = sides(scene.battle.world)

    def paint(canvas: Canvas) -> None:
        dialogs.heading(canvas, "The table")
        for text, x in ("Played by", 300), ("Dice", 784), ("Turn clock", 988), ("Screen", 1174):
            canvas.label(text, x, 94)
        for index, side in enumerate(everyone):
            _paint_side(canvas, scene, side, 106 + index * ROW)
        note = (
            "For a television: pin the screen to the players' side, and play their enemy as a person. "
            f"Hold {keys.key_name(PEEK)} to peek. One piece's dice are set in Overrule."
        )
        canvas.paragraph(note, (28, canvas.height - 72, 800, 50), 16, MUTED)
        dialogs.button_row(canvas, [("Done", scene.closing("escape", "return", "f2"))])

    state = scene.record.seating, len(scene.battle.steps)
    scene.hud.dialog("seats", (WIDTH, 190 + ROW * len(everyone)), state, paint)
