"""Whether an order is legal, and if not, by which rule."""

from game.board.field import board
from game.engine.errors import Refused
from game.engine.names import counted
from game.engine.orders import Order, notation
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
    round_of,
    spot_of,
    story_of,
)
from game.engine.story import itemised, located
from game.engine.world import Entity, World
from game.rules.core.pieces import require_present
from game.rules.platoon import command, movement, shapes, spells, strikes
from game.rules.platoon.components import Book, Commands, Fleeing, Hero, Mode, Touched, Troops, Zone
from game.rules.platoon.condition import activation, is_inert, stats, under
from game.rules.platoon.facing import facing_of
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege import battering, forts, gear, kits, towers
from game.rules.platoon.siege.parts import Gear
from game.rules.platoon.sight import sight

MOVES: dict[str, Mode] = {"march": "march", "hustle": "hustle", "disengage": "disengage", "enter": "march"}


def refuse(reason: str | None, rule: str) -> None:
    if reason:
        raise Refused(rule, reason)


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


def charges(world: World, piece: Entity, target: Entity) -> list[tuple[Place, Direction]]:
    """Where a charge at a target could end, the best first: into the rear or a flank, then by the shortest way."""
    here, field = place_of(world, piece), board(world)
    there = strikes.struck_at(world, target, here)
    if field.distance(here, there) > movement.rates(world, piece)[2] + 1 or not world.has(target, Troops):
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
    return (
        [entry[-2:] for entry in sorted(found)]
        if found and sight(world, piece, here, there, False, (None, story_of(world, target))) == "clear"
        else []
    )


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
