"""What lasts between battles: the player's settings and best results."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from game.files.folders import home, write_whole
from game.files.records import Standing

S = TypeVar("S", bound=msgspec.Struct)
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]
Result = Literal["defeat", "draw", "victory"]


class Settings(msgspec.Struct):
    format: Literal[1] = 1
    full_screen: bool = True
    speed: Literal[1, 2, 4] = 1
    follow: bool = True
    edge_pan: bool = True
    grid: bool = True
    metric: bool = False
    offer_guides: bool = True
    interface_scale: Annotated[int, msgspec.Meta(ge=50, le=200)] = 100
    real_dice: bool = False
    confirm_end: bool = True
    answers: dict[str, Standing] = {}  # by the kind of question
    keys: dict[str, str] = {}  # for a command's usual key, the one to use
    volume: Percent = 80
    effects_volume: Percent = 100
    ambience_volume: Percent = 60
    reduced_motion: bool = False


class Best(msgspec.Struct, frozen=True):
    result: Result
    opponent: str
    share: float  # of the army that was left
    rounds: int


class Progress(msgspec.Struct):
    format: Literal[1] = 1
    best: dict[str, Best] = {}
    offered: list[str] = []  # the rulebooks whose guided battle has been offered


def _path(kind: type) -> Path:
    return home() / f"{kind.__name__.lower()}.json"


def load(kind: type[S]) -> tuple[S, str | None]:
    """The stored value or the defaults, and what the player should be told. A damaged file is set aside."""
    path = _path(kind)
    try:
        try:
            return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=kind), None
        except (ValueError, msgspec.MsgspecError) as error:
            aside = path.replace(path.with_suffix(".damaged"))
            return kind(), f"{path} could not be read ({error}), and is now {aside.name}"
    except (FileNotFoundError, NotADirectoryError):
        return kind(), None
    except OSError as error:
        return kind(), f"{path} could not be read: {error.strerror}"


def save(value: Settings | Progress) -> str | None:
    """Returns what went wrong, if anything did."""
    path = _path(type(value))
    try:
        write_whole(path, msgspec.json.format(msgspec.json.encode(value)))
    except OSError as error:
        return f"{path} could not be written: {error.strerror}"
    return None
