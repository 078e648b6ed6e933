"""What a piece may still do in this phase, where it can go, and whom it may pick to attack."""

from game.board.field import board
from game.engine.errors import Refused, refuse
from game.engine.orders import Order
from game.engine.state import (
    Attached,
    Direction,
    Piece,
    Place,
    Position,
    Spot,
    attached_to,
    is_hero,
    name_of,
    place_of,
    spot_of,
    story_of,
)
from game.engine.story import itemised
from game.engine.world import Entity, World
from game.rules.core.pieces import require_present
from game.rules.platoon import command, movement, strikes
from game.rules.platoon.components import Commands, Fleeing, Hero, Mode, Troops
from game.rules.platoon.condition import activation, is_inert, stats, under
from game.rules.platoon.facing import facing_of
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege import battering, forts, kits
from game.rules.platoon.siege.parts import Gear
from game.rules.platoon.sight import sight

MOVES: dict[str, Mode] = {"march": "march", "hustle": "hustle", "disengage": "disengage", "enter": "march"}


def mode_of(world: World, piece: Entity) -> Mode:
    """How a piece has moved this round. An attached hero shares his unit's moves."""
    own, attached = activation(world, piece), world.find(piece, Attached)
    if attached and not own.moved:
        return activation(world, attached.unit).mode
    return "recover" if world.has(piece, Fleeing) and not own.begun else own.mode


def bound_to_attack(world: World) -> Entity | None:
    """An irregular unit that has moved must attack if it can, before anything else is done."""
    unit = command.phase(world).active
    if unit is None or not world.has(unit, Position) or not stats(world, unit).irregular:
        return None
    spent, here, facing = activation(world, unit), place_of(world, unit), facing_of(world, unit)
    if (
        spent.mode != "march"
        or spent.acted
        or is_inert(world, unit)
        or under(world, unit, "afraid")
        or world.has(unit, Fleeing)
    ):
        return None
    return (
        unit
        if strikes.melee_targets(world, unit, here, facing) or any(strikes.missile_targets(world, unit, here, facing))
        else None
    )


def check_unbound(world: World) -> None:
    if unit := bound_to_attack(world):
        raise Refused("form.table", f"{name_of(world, unit)} is irregular and has moved, so it must attack")


def check_can_act(world: World, piece: Entity) -> None:
    name, now = name_of(world, piece), command.phase(world)
    refuse(f"{name} takes no orders" if world.get(piece, Piece).kind == "structure" else None, "cmd.activate")
    require_present(world, piece, "cmd.activate")
    if is_hero(world, piece) and not world.get(piece, Hero).fights:
        raise Refused("hero.basic", f"{name} only commands")
    if piece != now.active and not command.acts_under(world, piece, now.leader):
        raise Refused("cmd.ap", f"it is the phase of {name_of(world, now.leader)}, who does not command {name}")
    if is_inert(world, piece) or under(world, piece, "afraid") or under(world, piece, "stunned"):
        raise Refused("magic.effects", f"a spell keeps {name} from being activated")
    spent = activation(world, piece)
    refuse(f"{name} has had its activation this round" if spent.done else None, "cmd.ap")
    refuse(f"{name} acts right after his unit, and that is past" if _too_late(world, piece) else None, "hero.attach")
    if not spent.begun and (cost := command.cost(world, piece)) > now.points:
        sums = f"{cost} AP ({itemised(command.costs(world, piece))})"
        raise Refused("cmd.cost", f"{name} costs {sums}, and {name_of(world, now.leader)} has {now.points} left")


def _too_late(world: World, hero: Entity) -> bool:
    """Whether another piece has been taken up since an attached hero's unit was. A commander picks his own moment."""
    attached, latest = world.find(hero, Attached), command.phase(world).latest
    if attached is None or world.has(hero, Commands) or not activation(world, attached.unit).begun:
        return False
    return latest not in (None, attached.unit, *attached_to(world, attached.unit))


def check_can_move(world: World, piece: Entity, mode: Mode) -> None:
    name, troops, spent = name_of(world, piece), stats(world, piece), activation(world, piece)
    refuse(f"{name} has already moved or acted" if spent.moved or spent.acted else None, "cmd.activate")
    if attached := world.find(piece, Attached):
        alone = world.get(piece, Hero).independent or world.has(piece, Commands)
        refuse(None if alone else f"{name} does not qualify to act alone", "hero.qualify")
        refuse(f"{name} has moved with his unit" if activation(world, attached.unit).moved else None, "hero.attach")
        refuse(
            None
            if command.commander_of(world, piece) == command.phase(world).leader
            else "he leaves a unit in his own phase",
            "hero.attach",
        )
    if mode == "march":
        return
    refuse(f"{name} is fleeing, and may only turn" if mode_of(world, piece) == "recover" else None, "result.table")
    refuse(f"a hero of {name} has acted, so it may only turn" if held_by_hero(world, piece) else None, "hero.attach")
    if mode == "disengage":
        refuse(f"{name} cannot disengage" if troops.irregular or troops.form == "WM" else None, "form.table")
    else:
        refuse(
            f"{name} is threatened, and may only stand, turn or disengage" if is_threatened(world, piece) else None,
            "move.threat",
        )
        refuse("a war machine cannot charge" if mode == "charge" and troops.form == "WM" else None, "form.table")
        refuse(
            f"{name} cannot charge with its kit" if mode == "charge" and world.has(piece, Gear) else None, "gear.carry"
        )


def held_by_hero(world: World, unit: Entity) -> bool:
    """A hero who acts before his unit does so because it is not going anywhere."""
    return any(activation(world, hero).acted and not activation(world, hero).moved for hero in attached_to(world, unit))


def _only_turns(world: World, piece: Entity) -> bool:
    return mode_of(world, piece) == "recover" or held_by_hero(world, piece)


def destinations(world: World, piece: Entity, mode: Mode) -> list[Place]:
    """Those on the ground."""
    if _only_turns(world, piece):
        return [] if story_of(world, piece) else [place_of(world, piece)]
    return list(movement.reach(world, piece, mode).ends)


def stories_in_reach(world: World, piece: Entity, mode: Mode) -> list[Spot]:
    found = () if _only_turns(world, piece) else movement.reach(world, piece, mode).stories
    return [spot for spot in found if spot != spot_of(world, piece)]


def goal(world: World, order: Order) -> Spot:
    """Where a move would end."""
    piece = order.piece or ""
    if order.verb == "enter":
        refuse(None if battering.is_fort(world, order.target) else "only a structure can be entered", "fort.move")
        place, story = battering.part_of(world, order)
        raised = kits.ladder_top(world, piece)
        return raised if order.story is None and raised and raised[0] == place else (place, story)
    stays = order.story is None and order.places[0] == place_of(world, piece)
    return (
        spot_of(world, piece)
        if stays
        else (order.places[0], forts.story_for(world, piece, order.places[0], order.story))
    )


def check_can_fight(world: World, piece: Entity, verb: str) -> None:
    """Whether it has an action left, and one of this kind."""
    name, mode, troops = name_of(world, piece), mode_of(world, piece), stats(world, piece)
    refuse(f"{name} has already acted" if activation(world, piece).acted else None, "act.list")
    refuse(f"{name} was fleeing, and may only turn" if mode == "recover" else None, "result.table")
    after = {"hustle": "hustling", "disengage": "disengaging", "charge": "charging", "march": "moving"}.get(mode)
    allowed = (
        mode == "stand"
        or (mode == "march" and verb not in ("cast", "steer"))
        or (mode == "charge" and verb == "attack")
    )
    refuse(None if allowed else f"{name} cannot {verb} after {after}", "magic.cast" if verb == "cast" else "move.modes")
    refuse(
        "a war machine fires only after standing"
        if verb == "shoot" and troops.form == "WM" and mode != "stand"
        else None,
        "form.table",
    )
    if verb in ("ready", "defend") and (
        troops.irregular or world.has(piece, Attached) or (verb == "defend" and not troops.formed)
    ):
        raise Refused(
            "form.table",
            f"{name} cannot {verb}: " + ("only formed troops do" if verb == "defend" else "it is not drilled for that"),
        )


def allowed_targets(
    world: World, piece: Entity, verb: str, origin: Place, facing: Direction, story: int | None = None
) -> list[Entity]:
    every = list(
        (strikes.missile_targets if verb == "shoot" else strikes.melee_targets)(world, piece, origin, facing, story)
    )
    return strikes.in_turn(world, every, command.phase(world).attacked)


def is_allowed(world: World, piece: Entity, verb: str, origin: Place, facing: Direction, target: Entity) -> bool:
    """Whether it is among `allowed_targets`. A shot is tried at the others only if they could rule this one out."""
    if verb == "shoot" and target not in strikes.missile_targets(world, piece, origin, facing, only=target):
        return False
    fresh = verb == "shoot" and target not in command.phase(world).attacked
    return fresh or target in allowed_targets(world, piece, verb, origin, facing)


def charges(world: World, piece: Entity, target: Entity) -> list[tuple[Place, Direction]]:
    """Where a charge at a target could end, the best first: into the rear or a flank, then by the shortest way."""
    here, field = place_of(world, piece), board(world)
    there = strikes.struck_at(world, target, here)
    if field.distance(here, there) > movement.rates(world, piece)[2] + 1 or not world.has(target, Troops):
        return []
    if sight(world, piece, here, there, False, (None, story_of(world, target))) != "clear":
        return []
    ends = movement.reach(world, piece, "charge").ends
    found = [
        (
            -sum(part.value for part in strikes.strike(world, piece, target, "charge", place).bonus),
            cost,
            facing != facing_of(world, piece),
            place,
            facing,
        )
        for place in field.neighbours[there]
        for facing, cost in ends.get(place, {}).items()
        if facing and target in allowed_targets(world, piece, "attack", place, facing)
    ]
    return [entry[-2:] for entry in sorted(found)]


def charge_end(world: World, order: Order) -> tuple[Place, Direction]:
    piece, target = order.piece or "", order.target or ""
    require_present(world, target, "move.charge")
    for place, facing in charges(world, piece, target):
        if order.places in ((), (place,)):
            return place, facing
    if sight(world, piece, place_of(world, piece), place_of(world, target), striking=False) != "clear":
        raise Refused("move.charge", f"{name_of(world, piece)} has no line of sight to charge {name_of(world, target)}")
    way = f"a run of 2 to {movement.rates(world, piece)[2]} hexes over open ground, with one turn before it"
    raise Refused(
        "move.charge",
        f"{name_of(world, piece)} cannot charge {name_of(world, target)}: that needs {way}",
    )
