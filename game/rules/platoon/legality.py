"""Whether an order is legal, and if not, by which rule."""

from game.board.field import board
from game.engine.errors import Refused, refuse
from game.engine.names import counted
from game.engine.orders import Order, notation
from game.engine.state import (
    Attached,
    Direction,
    Place,
    Spot,
    name_of,
    place_of,
    round_of,
    spot_of,
)
from game.engine.story import located
from game.engine.world import Entity, World
from game.rules.core.pieces import require_present
from game.rules.platoon import command, movement, shapes, spells, strikes
from game.rules.platoon.checks import (
    MOVES,
    allowed_targets,
    charge_end,
    check_can_act,
    check_can_fight,
    check_can_move,
    check_unbound,
    goal,
    held_by_hero,
    mode_of,
)
from game.rules.platoon.components import Book, Mode, Touched, Zone
from game.rules.platoon.facing import facing_of
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege import battering, forts, gear, towers
from game.rules.platoon.siege.parts import Gear


def _check_move(world: World, piece: Entity, mode: Mode, spot: Spot, facing: Direction | None) -> None:
    check_can_move(world, piece, mode)
    name, here, found = name_of(world, piece), place_of(world, piece), movement.reach(world, piece, mode)
    (place, story), stays = spot, spot == spot_of(world, piece)
    refuse(f"{name} faces as his unit does" if stays and world.has(piece, Attached) else None, "hero.attach")
    if not stays:
        refuse(f"{name} is fleeing, and may only turn" if mode_of(world, piece) == "recover" else None, "result.table")
        refuse(
            f"a hero of {name} has acted, so it may only turn" if held_by_hero(world, piece) else None, "hero.attach"
        )
        if mode == "march" and is_threatened(world, piece):
            raise Refused("move.threat", f"{name} is threatened, and may only stand, turn or disengage")
    if story and not found.has(spot):
        refuse(forts.why_no_room(world, piece, place, story, shoving=True), "fort.stories")
        ways = "it takes an open door or gate, a breach, a raised ladder or a touching story, at 2 points a step"
        raise Refused("fort.move", f"{name} cannot reach {located(place, story)}: {ways}")
    if not found.has(spot):
        points, far = movement.rates(world, piece)[mode == "hustle"], board(world).distance(here, place)
        if far > points:
            raise Refused(
                "move.modes", f"{notation(place)} is {far} hexes away, and {name} can {mode} {counted(points, 'hex')}"
            )
        unsafe = "; and it must end unthreatened" * (mode == "disengage")
        raise Refused(
            "move.step",
            f"{name} cannot reach {notation(place)}: terrain, units and threatened hexes are in the way{unsafe}",
        )
    if facing and not story and facing not in found.facings(place):
        raise Refused("move.modes", f"{name} has too few points left to turn {facing} at {notation(place)}")


def _check_attack(world: World, order: Order) -> None:
    piece, verb, target = order.piece or "", order.verb, order.target or ""
    check_can_fight(world, piece, verb)
    require_present(world, target, "atk.target")
    if battering.is_fort(world, target):
        battering.check(world, order)
        return
    if order.places or order.portal or order.story is not None:
        raise Refused("atk.target", f"{name_of(world, target)} is not a structure, so name no part of it")
    here, facing = place_of(world, piece), facing_of(world, piece)
    if verb == "shoot":
        refuse(
            strikes.why_cannot_shoot(world, piece, here) or strikes.why_no_shot(world, piece, target, here, facing),
            "atk.target",
        )
    else:
        refuse(strikes.why_no_melee(world, piece, target, here, facing), "atk.target")
    if target in command.phase(world).attacked and target not in (
        allowed := allowed_targets(world, piece, verb, here, facing)
    ):
        raise Refused(
            "atk.target",
            f"{name_of(world, target)} has been attacked in this phase, and {name_of(world, allowed[0])} has not",
        )


def check_can_steer(world: World, caster: Entity) -> Zone:
    entity = spells.steerable(world, caster)
    if entity is None:
        raise Refused("magic.effects", f"{name_of(world, caster)} has no swarm or tornado to steer")
    if (entity, round_of(world)) in (world.find(entity, Touched) or Touched(())).pieces:
        raise Refused("magic.effects", "it has been steered this round")
    return world.get(entity, Zone)


def _check_steer(world: World, caster: Entity, place: Place) -> None:
    zone, field = check_can_steer(world, caster), board(world)
    refuse(None if place in field else f"{notation(place)} is off the map", "magic.effects")
    if zone.region.drift == "driven" and (
        field.distance(zone.places[0], place) > zone.region.speed or field.distance(zone.origin, place) > zone.leash
    ):
        raise Refused(
            "magic.table", f"the tornado moves {zone.region.speed} hexes a round, within {zone.leash} of its caster"
        )


def check_delay(world: World) -> None:
    now = command.phase(world)
    refuse("a commander delays before he gives any order" if now.begun else None, "turn.initiative")
    refuse(
        f"{name_of(world, now.leader)} has already delayed this round" if now.leader in now.delayed else None,
        "turn.initiative",
    )


def check_at_setup(world: World, order: Order) -> None:
    """Earth may be moved while the armies deploy."""
    caster = order.piece or ""
    require_present(world, caster, "magic.table")
    spell = spells.named(world, caster, order.name or "")
    refuse(None if spell.at_setup else f"{spell.name} cannot be cast before the battle", "deployment")
    if world.get(caster, Book).dug + len(shapes.covered(world, caster, spell, order)) > spell.at_setup:
        raise Refused("magic.table", f"{spell.name} changes at most {spell.at_setup} hexes before the battle")


def is_kit(order: Order) -> bool:
    return order.verb == "use" and order.name in gear.NAMES


def check(world: World, order: Order) -> None:
    piece, verb = order.piece or "", order.verb
    if verb not in ("attack", "shoot") or piece != command.phase(world).active:
        check_unbound(world)
    if verb in ("withdraw", "advance"):
        raise Refused(f"{verb}.rule", f"{name_of(world, piece)} has not been asked whether to {verb}")
    if verb in ("end", "delay"):
        return check_delay(world) if verb == "delay" else None
    if verb == "breach":
        raise Refused("fort.breach", "breaches are placed before the armies deploy")
    if verb == "roll":
        return towers.check(world, order)
    check_can_act(world, piece)
    if verb in MOVES:
        _check_move(world, piece, MOVES[verb], goal(world, order), order.facing)
    elif verb == "drop":
        refuse(None if world.has(piece, Gear) else f"{name_of(world, piece)} has no kit", "gear.carry")
    elif verb == "push" or is_kit(order):
        check_can_fight(world, piece, verb)
        return (gear.check_push if verb == "push" else gear.check)(world, order)
    elif verb == "charge":
        check_can_move(world, piece, "charge")
        charge_end(world, order)
    elif verb in ("attack", "shoot"):
        _check_attack(world, order)
    elif verb != "hold":
        check_can_fight(world, piece, "cast" if verb == "use" else verb)
    if verb == "steer":
        _check_steer(world, piece, order.places[0])
    elif verb in ("cast", "use"):
        spell = spells.named(world, piece, order.name or "")
        spells.check_can_cast(world, piece, spell)
        shapes.covered(world, piece, spell, order)
