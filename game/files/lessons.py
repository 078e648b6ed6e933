"""Each rulebook's guided battle: a small scenario, and what the coach says in it."""

from functools import cache
from pathlib import Path

import msgspec

from game.engine.battle import Battle
from game.engine.state import sides
from game.files.folders import ASSETS
from game.files.reading import read_toml
from game.files.records import HUMAN, Record
from game.files.recruiting import allow_recruits
from game.files.scenarios import load_scenario
from game.rules import rulebook


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that the coach says. With nothing to do, it waits to be read."""

    title: str
    say: str  # {space} names a key, and <piece> and <target> those of the order or the status
    # When it comes up. One with an order also waits until that is legal.
    round: int | None = None
    question: str | None = None  # whenever a question of this kind is asked
    status: str | None = None  # once some piece has it
    after: str | None = None  # once an event of this rule is in the log
    clash: bool = False  # only on a clash's own board
    # What the player is to do.
    select: str | None = None
    aim: str | None = None  # an order, to be pointed at for its odds
    order: str | None = None  # or "end", for whatever ends the turn
    anyone: bool = False  # any order with that verb will do, and one is found if the one written is not legal
    again: bool = False  # it is never done with
    look_up: bool = False  # open the help
    # What it points at, besides the pieces and places of its order.
    button: str | None = None
    panel: str | None = None
    place: tuple[int, int] | None = None


class Syllabus(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seed: int
    opponent: str
    farewell: str
    lesson: tuple[Lesson, ...]


def _folder(name: str) -> Path:
    return ASSETS / name / "learning"


def exist(name: str) -> bool:
    return (_folder(name) / "lessons.toml").exists()


def origin(name: str) -> str:
    """What marks a record as that of a guided battle."""
    return f"guided-{name}"


@cache
def syllabus(name: str) -> Syllabus:
    return msgspec.convert(read_toml(_folder(name) / "lessons.toml"), Syllabus)


def new_record(name: str, seed: int | None = None) -> Record:
    """The player has the first side."""
    scenario, taught = load_scenario(_folder(name) / "battle.toml"), syllabus(name)
    battle = Battle.start(rulebook(name), scenario, taught.seed if seed is None else seed)
    players = {side: taught.opponent if seat else HUMAN for seat, side in enumerate(sides(battle.world))}
    allow_recruits(record := Record.begin(battle, scenario, players, origin(name)))
    return record
