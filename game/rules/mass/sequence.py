"""What the computer's players do alike in a turn: who goes first, where to, and how a turn is rounded off."""

from game.board.field import footprint
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.standing import ground_to_hold
from game.engine.state import Place, attached_to, foes, is_hero
from game.engine.world import Entity, World
from game.rules.mass import actions, bodies, checks, pressure, turns
from game.rules.mass.components import Hiding, is_up, stats
from game.rules.mass.outlook import Outlook
from game.rules.mass.strikes import best_action, best_power


def front_first(world: World, pieces: list[Entity]) -> list[Entity]:
    return sorted(pieces, key=lambda each: _gap(world, each)) if len(pieces) > 1 else pieces


def _gap(world: World, piece: Entity) -> int:
    boxes = bodies.boxes(world)
    return min((bodies.apart(boxes[piece], boxes[foe]) for foe in foes(world, piece)), default=0)


def wanted(world: World, piece: Entity, goals: frozenset[Place]) -> frozenset[Place]:
    """Once standing on the ground is not enough, and time presses, it goes for those who stand there too."""
    pressed = goals & ground_to_hold(world) and pressure.nerve(world, piece) < 1
    return (pressure.rivals(world, piece) if pressed else None) or goals or _quarry(world, piece)


def _quarry(world: World, piece: Entity) -> frozenset[Place]:
    """With no post to keep, it goes for the enemy, unless it lies in wait."""
    hunts = not world.has(piece, Hiding)
    return frozenset(at for foe in foes(world, piece) if hunts and is_up(world, foe) for at in footprint(world, foe))


def goes_with_units(world: World, piece: Entity) -> bool:
    """Whether it is a unique on foot."""
    return is_hero(world, piece) and not stats(world, piece).fly and stats(world, piece).size in ("small", "medium")


def joining(world: World, piece: Entity) -> Order | None:
    """He joins the unit that he stands in."""
    return next(actions.attachings(world, piece), None) if goes_with_units(world, piece) else None


def last_order(world: World, piece: Entity, outlook: Outlook | None = None) -> Order:
    """For a piece with nowhere to go and nothing to strike: its uniques act, and it hides or dodges."""
    for hero in attached_to(world, piece):
        if turns.can_act(world, hero) and (order := best_action(world, hero, best_power(world, hero))):
            return order
    if turns.can_act(world, piece) and not world.has(piece, Hiding):
        outlook = outlook or Outlook(world, piece)
        if outlook.is_stealthy and _gap(world, piece) > 1 and not objection(checks.check_hide, world, piece):
            return Order("hide", piece)
        if outlook.is_threatened():
            return Order("dodge", piece)
    return Order("hold", piece)
