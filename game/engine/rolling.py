"""Dice that a person rolls on a real table, and what a game master adds to a roll."""

from typing import Literal

from game.engine.dice import Faces, Throw
from game.engine.errors import Refused
from game.engine.events import Rolled
from game.engine.names import counted
from game.engine.orders import Form, Order
from game.engine.world import Component, Entity, World, component

RULE = "dice"
Typed = Literal["faces", "total", "hits"]
REST = Order("dice", choice="rest")  # the game rolls this throw, and the others that the same action needs
FORMS = (
    Form("dice FACES", "dice 14 3"),
    Form("dice CHOICE FACES", "dice total 7", choices=("total", "hits")),
    Form("dice CHOICE", "dice rest", choices=("rest",)),
)


@component("real-dice")
class RealDice(Component, frozen=True):
    """Of a side, or of a piece that differs from its side."""

    real: bool


@component("boon")
class Boon(Component, frozen=True):
    """Waits for the next roll by a piece or a side, or by anyone."""

    amount: int
    roller: Entity | None
    first: int  # the earliest throw that it may go to


def rolls_real_dice(world: World, side: Entity, piece: Entity | None = None) -> bool:
    """A follower in a clash, such as `a.1`, goes with his unit."""
    known = world.table(RealDice)
    return next(
        (known[who].real for who in (piece or side, (piece or side).partition(".")[0], side) if who in known), False
    )


def is_asked_for(world: World, call: Rolled) -> bool:
    return call.throw.count > 0 and bool(world.table(RealDice)) and rolls_real_dice(world, call.side, call.piece)


def dice_words(throw: Throw) -> str:
    return f"{throw.count if throw.count > 1 else ''}d{throw.sides}"


def read_faces(throw: Throw, answer: Order) -> tuple[Faces, Typed]:
    """The faces that an answer stands for. Those made up for a total or a count of hits only give the same value."""
    count, sides, given, dice = throw.count, throw.sides, answer.faces, dice_words(throw)
    if answer.choice and len(given) != 1:
        raise Refused(RULE, f"give one number for the {answer.choice}")
    if answer.choice == "total" or (throw.read == "sum" and len(given) == 1 < count and not answer.choice):
        if throw.read != "sum":
            raise Refused(RULE, f"each die counts here, so give the {counted(count, 'face')}")
        if not count <= given[0] <= count * sides:
            raise Refused(RULE, f"{dice} cannot total {given[0]}; it gives {count} to {count * sides}")
        return tuple((given[0] + die) // count for die in range(count)), "total"
    if answer.choice == "hits":
        if throw.read != "hits":
            raise Refused(RULE, "these dice are not counted for hits")
        least, most = throw.trials * (throw.need <= 1), throw.trials * (throw.need <= sides)
        if not least <= given[0] <= most:
            raise Refused(RULE, f"{dice} cannot give {counted(given[0], 'hit')} here; it gives {least} to {most}")
        hit = given[0] * (count // throw.trials)
        return (max(1, throw.need),) * hit + (min(sides, throw.need - 1),) * (count - hit), "hits"
    if (face := next((face for face in given if not 1 <= face <= sides), None)) is not None:
        raise Refused(RULE, f"a d{sides} cannot show {face}")
    if len(given) != count:
        raise Refused(RULE, f"{dice} has {counted(count, 'face')}, and that is {len(given)}")
    return given, "faces"
