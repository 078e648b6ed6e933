"""What a piece can be offered, and why not when it cannot."""

from collections.abc import Iterator

from game.board.field import Spread, footprint, pieces_at
from game.engine.errors import objection
from game.engine.names import counted, key
from game.engine.orders import Order
from game.engine.rulebook import Action, Aim, Role
from game.engine.state import Attached, Position, attached_to, is_hero, place_of
from game.engine.world import Entity, World, derived
from game.rules.fifth import describing
from game.rules.mass import areas, attacks, checks, movement, turns
from game.rules.mass.components import Hiding, Stats, altitude, stats
from game.rules.mass.contact import touching
from game.rules.mass.options import aims

HELP = {
    "move": "{0} this turn, before or after its action. Difficult ground costs 2.",
    "dash": "Its action, for twice the movement.",
    "attack": "A roll for each square that can strike. A hit deals the maximum, and a miss the average.",
    "dodge": "Attacks on it have disadvantage until its next turn.",
    "disengage": "It can leave an enemy's touch this turn without being struck.",
    "hide": "In forest, or out of sight. It stays hidden from enemies whose passive Perception is under {1}.",
    "hold": "End its turn.",
}
FACES = {
    "move": ("move", "m"),
    "dash": ("hustle", "u"),
    "attack": ("blade", "f"),
    "dodge": ("shield", "b"),
    "disengage": ("disengage", "e"),
    "hide": ("eye", "i"),
    "hold": ("flag", "h"),
}
FORMING = "Takes the move. Point to the side that it is to face."


@derived(Stats)
def words(world: World) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the attacks in the battle, and of the area actions."""
    every = {own.creature for own in world.table(Stats).values()}
    weapons = {key(weapon.name) for own in every for weapon in own.attacks} | {attacks.MULTIATTACK}
    return tuple(sorted(weapons)), tuple(sorted({key(area.name) for own in every for area in own.areas}))


def _lacks_aim(world: World, order: Order) -> str | None:
    if next(aims(world, order), None):
        return None
    lacking = {
        "attack": "No enemy is in touch, or in range and sight",
        "use": "Nobody is in range and sight",
        "form": "There is no room",
    }
    return lacking.get(order.verb, "There is nowhere to go")


def actions(world: World, piece: Entity) -> Iterator[Action]:
    own, present, height = stats(world, piece), world.has(piece, Position), altitude(world, piece)
    idle = checks.why_not_now(world, piece) if present else "It is not on the field"
    idle = idle and idle[0].upper() + idle[1:]
    busy = idle or objection(checks.check_can_act, world, piece)
    engaged = present and bool(touching(world, piece, footprint(world, piece), height))
    numbers = counted(movement.steps_left(world, piece, bool(height)), "step"), 11 + own.stealth
    for verb in ("move", "dash", "attack", "dodge", "disengage" if engaged else "hide", "hold"):
        order, reason = Order(verb, piece), idle if verb in ("move", "hold") else busy
        if verb in ("move", "dash", "disengage"):
            reason = reason or objection(checks.check_can_move, world, piece, bool(height), verb == "dash")
        if verb == "hide":
            reason = reason or (
                "It is hidden" if world.has(piece, Hiding) else objection(checks.check_hide, world, piece)
            )
        aim: Aim = "place" if verb in checks.MOVES else "piece" if verb == "attack" else "none"
        role: Role = (
            "move" if aim == "place" else "attack" if aim == "piece" else "hold" if verb == "hold" else "stance"
        )
        reason = reason or (_lacks_aim(world, order) if aim != "none" else None)
        yield Action(
            order, verb.capitalize(), FACES[verb][0], aim, HELP[verb].format(*numbers), role, FACES[verb][1], reason
        )
    yield from _manoeuvres(world, piece, idle) if present else ()
    yield from _weapons(world, piece, busy) if present else ()


def attachings(world: World, piece: Entity) -> Iterator[Order]:
    for unit in pieces_at(world, place_of(world, piece)) if is_hero(world, piece) else ():
        if not objection(checks.check_attach, world, piece, unit):
            yield Order("attach", piece, target=unit)


def _manoeuvres(world: World, piece: Entity, idle: str | None) -> Iterator[Action]:
    own, height = stats(world, piece), altitude(world, piece)
    if world.has(piece, Attached):
        reason = idle or objection(checks.check_detach, world, piece)
        yield Action(
            Order("detach", piece),
            "Detach",
            "detach",
            "none",
            "Leave the unit, and take a turn alone.",
            "ability",
            "",
            reason,
        )
        return
    for order in attachings(world, piece):
        about = "Go with this unit, safe from being picked out. He acts on its turn from now on."
        yield Action(order, "Attach", "attach", "none", about, "ability", "", idle)
    for formation in checks.FORMATIONS if len(world.get(piece, Spread).offsets) > 1 else ():
        order = Order("form", piece, formation)
        reason = idle or objection(checks.check_can_form, world, piece) or _lacks_aim(world, order)
        yield Action(order, formation.capitalize(), formation, "shape", FORMING, "ability", "", reason)
    for label, level in (("Climb", height + 1), ("Land" if height == 1 else "Dive", height - 1)) if own.fly else ():
        if level >= 0:
            order = Order("fly", piece, number=level)
            reason = idle or objection(checks.check_can_move, world, piece, True, False) or _lacks_aim(world, order)
            about = f"Fly to height {level}. Each square up or down is a step."
            yield Action(order, label, "climb" if level > height else "dive", "place", about, "ability", "", reason)


def _weapons(world: World, piece: Entity, busy: str | None) -> Iterator[Action]:
    own = stats(world, piece)
    several = not busy and len(footprint(world, piece)) > 1 and len(checks.targets_near(world, piece)) > 1
    if several and len({roll.mark.target for roll in checks.rolls_of(world, Order("attack", piece))}) > 1:
        about = "Each square strikes whichever enemy it can kill most of."
        yield Action(Order("attack", piece, choice="all"), "Attack all", "blade", "area", about, "ability")
    for weapon in own.attacks if len(attacks.routines(own)) > 1 else ():
        order = Order("attack", piece, key(weapon.name))
        about = f"{describing.weapon_text(weapon)}. Attack picks the best by itself."
        icon = "blade" if weapon.reach else "bow"
        yield Action(
            order,
            weapon.name.capitalize(),
            icon,
            "piece",
            about,
            "ability",
            "",
            busy or _lacks_aim(world, order),
            "Attacks",
        )
    for area in own.areas:
        order, left = Order("use", piece, key(area.name)), areas.uses_left(world, piece, area)
        reason = busy or objection(areas.check_ready, world, piece, area) or _lacks_aim(world, order)
        label, about = area.name + f" ×{left}" * bool(left and left > 1), describing.area_text(area)
        yield Action(
            order,
            label,
            "star",
            "shape",
            f"{about[0].upper()}{about[1:]}.",
            "ability",
            "",
            reason,
            "Powers" * (len(own.areas) > 2),
        )


def ready(world: World) -> list[Entity]:
    """A unique comes before his unit once it has acted, if there is anything for him to strike or use."""
    found = []
    for piece in turns.candidates(world):
        keen = [hero for hero in attached_to(world, piece) if turns.can_act(world, hero) and _is_keen(world, hero)]
        found += [piece, *keen] if turns.can_act(world, piece) else [*keen, piece]
    return found


def _is_keen(world: World, hero: Entity) -> bool:
    usable = (area for area in stats(world, hero).areas if areas.uses_left(world, hero, area) != 0)
    wishes = Order("attack", hero), *(Order("use", hero, key(area.name)) for area in usable)
    return any(next(aims(world, order), None) for order in wishes)
