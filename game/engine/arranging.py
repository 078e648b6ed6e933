"""The game master's orders that need no rulebook. They can be given at any time, even while a question is open."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.engine.agenda import Table, awaits_dice
from game.engine.dice import Throws
from game.engine.errors import Refused
from game.engine.events import Overruled
from game.engine.orders import Form, Order
from game.engine.rolling import Boon, RealDice
from game.engine.state import Piece, Side, name_of
from game.engine.story import signed
from game.engine.world import GAME, World

if TYPE_CHECKING:
    from game.engine.battle import Step

PLAYERS = "human", "random", "recruit", "captain", "general"
MOST_MODIFIER = 100
FORMS = (
    Form("gm dice ANYONE CHOICE", "gm dice red real", choices=("real", "rolled")),
    Form("gm modify ANYONE? NUMBER", "gm modify a +2"),
    Form("gm hand ANYONE CHOICE", "gm hand red captain", choices=PLAYERS),
    Form("gm undo NUMBER?", "gm undo"),
)
SEATING = "dice", "hand"  # these change who plays and how, and not the position


def is_arrangement(order: Order | None, verbs: Sequence[str] = (*SEATING, "modify", "undo")) -> bool:
    return order is not None and order.gm and order.verb in verbs


def check(world: World, order: Order) -> None:
    who = order.piece or ""
    if order.verb == "hand" and not world.has(who, Side):
        raise Refused("gm", "only a whole side can be handed over")
    if (who or order.verb == "dice") and not (world.has(who, Side) or world.has(who, Piece)):
        raise Refused("gm", f'there is no side or piece "{who}"')
    if order.verb == "modify" and not 0 < abs(order.number or 0) <= MOST_MODIFIER:
        raise Refused("gm", f"a modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}, and not 0")


def carry_out(table: Table, order: Order) -> None:
    world, who = table.world, order.piece
    if order.verb == "hand":
        text = "is handed to " + ("a person" if order.choice == "human" else f"the computer, as {order.choice}")
    elif order.verb == "dice":
        world.put(who or "", RealDice(order.choice == "real"))
        text = "rolls real dice" if order.choice == "real" else "leaves its dice to the game"
    else:
        amount, first = order.number or 0, world.get(GAME, Throws).count - awaits_dice(world)
        entity = f"boon:{first}:{who or ''}"
        world.put(entity, Boon(amount + (world.find(entity, Boon) or Boon(0, who, first)).amount, who, first))
        text = f"has {signed(amount)} on its next roll" if who else f"The next roll has {signed(amount)}"
    table.emit(Overruled(who, text, rule="gm"))


def standing(steps: Sequence["Step"]) -> list["Step"]:
    """The steps that no `gm undo` has taken back, without those orders themselves."""
    kept: list[Step] = []
    for step in steps:
        if step.order and is_arrangement(step.order, ["undo"]):
            while kept[-1].number >= (step.order.number or 0):
                kept.pop()
        else:
            kept.append(step)
    return kept


def last_order(steps: Sequence["Step"]) -> "Step | None":
    """What `gm undo` takes back, with the answers and dice that followed it."""
    given = (step for step in reversed(standing(steps)) if step.order and not is_arrangement(step.order, SEATING))
    return next((step for step in given if not step.answers), None)


def undoing_words(world: World, step: "Step") -> str:
    assert step.order
    order = step.order.but(piece=None, target=None, places=(), point=None, tallies=(), fields=None)
    whose = step.order.piece or step.side
    return f'"{order}" is taken back' + (f", for {name_of(world, whose)}" if whose else "")
