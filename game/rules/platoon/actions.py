"""What a unit or a hero can be offered, and why not when it cannot."""

from collections.abc import Iterator

from game.board.field import Area, board, units_at
from game.engine.errors import objection
from game.engine.names import key
from game.engine.orders import Order
from game.engine.rulebook import Action, Aim, Role
from game.engine.state import (
    Attached,
    Direction,
    Position,
    attached_to,
    foes,
    is_hero,
    place_of,
    round_of,
    story_of,
)
from game.engine.world import GAME, Entity, World, derived
from game.rules.platoon import checks, command, legality, movement, shapes, spells, strikes
from game.rules.platoon.components import Book, Hero, Phase, Troops
from game.rules.platoon.condition import activation, stats
from game.rules.platoon.facing import facing_of
from game.rules.platoon.fields import Spell
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege import battering, gear, kits, towers
from game.rules.platoon.siege.parts import Fort, Gear

HELP = {
    "march": "Up to {0} points, turning freely; then any action but casting. Point at a corner of the hex to face it.",
    "hustle": "Up to {1} points, and each turn on the way costs one. It does nothing afterwards.",
    "disengage": "Up to {0} points, out of the enemy's reach, and no action. Formed troops are disordered.",
    "charge": "Run 2 to {2} hexes over open ground and attack at +2, with a point more if it hits. It ends disordered.",
    "attack": "Melee an enemy in one of its two front hexes.",
    "shoot": "Shoot at an enemy in its front arc that is not next to a friend.",
    "ready": "Strike first when an enemy attacks or comes up from the front. Spears deal a point more to a charge.",
    "defend": "+2 AC to the front and +2 on shock, until it is activated or driven back.",
    "hold": "Activate it and do nothing more. That clears disorder and wavering, and stops a flight.",
}
KIT_LABELS = {
    "ladder": "Raise ladders",
    "ram": "Ram",
    "screw": "Bore",
    "hook": "Hook",
    "cauldron": "Pour oil",
    "ram-catcher": "Catch ram",
}
FACES = {
    "march": ("move", "m"),
    "hustle": ("hustle", "u"),
    "disengage": ("disengage", "e"),
    "charge": ("charge", "x"),
    "attack": ("blade", "f"),
    "shoot": ("bow", "q"),
    "ready": ("ready", "r"),
    "defend": ("shield", "b"),
    "hold": ("flag", "h"),
}


@derived(Book)
def spell_words(world: World) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the spells in the battle, and of their choices."""
    every = [spell for book in world.table(Book).values() for spell in book.spells]
    choices = {key(region.name) for spell in every for region in spell.regions if region.name}
    return tuple(sorted({name for book in world.table(Book).values() for name in book.names})), tuple(sorted(choices))


def _aims(world: World, order: Order) -> Iterator[Order]:
    piece, verb = order.piece or "", order.verb
    here, field = place_of(world, piece), board(world)
    if order.places:
        yield order
    elif verb == "roll":
        yield from towers.rolls(world, piece)
    elif verb == "push" or legality.is_kit(order):
        yield from gear.uses(world, order)
    elif verb in checks.MOVES:
        ends = [place for place in checks.destinations(world, piece, checks.MOVES[verb]) if place in field]
        stays = verb == "march" and not world.has(piece, Attached)
        yield from (Order(verb, piece, places=(place,)) for place in ends if place != here or stays)
        within = checks.stories_in_reach(world, piece, checks.MOVES[verb])
        yield from (Order(verb, piece, places=(place,), story=story) for place, story in within)
    elif verb == "charge":
        walls = [wall for wall, _ in world.each(Area) if world.has(wall, Troops)]
        yield from (order.but(target=foe) for foe in (*foes(world, piece), *walls) if checks.charges(world, piece, foe))
    elif verb in ("attack", "shoot"):
        yield from (
            order.but(target=foe) for foe in checks.allowed_targets(world, piece, verb, here, facing_of(world, piece))
        )
        yield from battering.targets(world, order)
    elif verb == "cast":
        yield from (
            aim for aim, _ in shapes.castings(world, piece, spells.named(world, piece, order.name or ""), order)
        )
    elif verb == "steer":
        zone = legality.check_can_steer(world, piece)
        aimed = (order.but(places=(place,)) for place in (*sorted(units_at(world)), *field.neighbours[zone.places[0]]))
        yield from (each for each in aimed if not objection(legality.check, world, each))
    else:
        yield order


def options(world: World, action: Action) -> list[Order]:
    return list(_aims(world, action.order))


def actions(world: World, piece: Entity) -> Iterator[Action]:
    troops, bound = stats(world, piece), checks.bound_to_attack(world)
    if is_hero(world, piece) and not world.get(piece, Hero).fights:
        return
    idle = objection(checks.check_can_act, world, piece)
    present = world.has(piece, Position)
    threatened = present and is_threatened(world, piece)
    verbs = [
        "march",
        *(["disengage"] if threatened else ["hustle", "charge"]),
        "attack",
        *["shoot"] * bool(troops.missile),
    ]
    verbs += [*["ready"] * (not troops.irregular), *["defend"] * troops.formed, "hold"]
    for verb in verbs:
        order, moving = Order(verb, piece), verb in checks.MOVES
        reason = idle or (
            objection(checks.check_unbound, world) if bound != piece or verb not in ("attack", "shoot") else None
        )
        if verb != "hold":
            limit = checks.check_can_move if moving or verb == "charge" else checks.check_can_fight
            reason = reason or objection(limit, world, piece, verb) or _lacks_aim(world, order)
        aim: Aim = "place" if moving else "piece" if verb in ("charge", "attack", "shoot") else "none"
        role: Role = "move" if moving else "attack" if aim == "piece" else "hold" if verb == "hold" else "stance"
        label, about = (
            "Stand" if verb == "hold" else verb.capitalize(),
            HELP[verb].format(*(movement.rates(world, piece) if present else troops.move)),
        )
        yield Action(order, label, FACES[verb][0], aim, about, role, FACES[verb][1], reason)
    idle = idle or objection(checks.check_unbound, world)
    if not idle and not objection(checks.check_can_move, world, piece, "march"):
        for place in [at for at in checks.destinations(world, piece, "march") if at not in board(world)][:1]:
            about = "March off by its own edge. That counts as a loss."
            yield Action(
                Order("march", piece, places=(place,)), "Leave the field", "door", "none", about, "ability", "0"
            )
    yield from _kit_actions(world, piece, idle)
    yield from spell_actions(world, piece, idle)


def _kit_actions(world: World, piece: Entity, idle: str | None) -> Iterator[Action]:
    if not (world.has(piece, Gear) or story_of(world, piece)):
        return
    busy = idle or objection(checks.check_can_fight, world, piece, "use")
    for name, kit in kits.carried(world, piece).items():
        if name in gear.USED:
            order = Order("use", piece, name)
            reason = busy or objection(gear.check_ready, world, piece, name) or _lacks_aim(world, order)
            yield Action(order, KIT_LABELS[name], name, "piece", kit.help, "gear", "", reason)
    if story_of(world, piece) and not _lacks_aim(world, order := Order("push", piece)):
        about = f"On a d20 of {gear.PUSH_NEED} or more the ladders fall, and the climbers take a point."
        yield Action(order, "Push ladders", "push", "piece", about, "gear", "", busy)
    if world.has(piece, Gear):
        about = "Leave its siege equipment for good. It can still move and act."
        yield Action(Order("drop", piece), "Drop kit", "drop", "none", about, "ability", "", idle)


def tower_actions(world: World, tower: Entity) -> list[Action]:
    design, order = world.get(tower, Fort).design, Order("roll", tower)
    about = (
        f"One hex of clear ground, for {design.ap} AP and the activations of {design.crew} foot units in or beside it."
    )
    reason = (
        objection(checks.check_unbound, world)
        or objection(towers.check_can_roll, world, tower)
        or (_lacks_aim(world, order) and "No hex beside it is clear and empty")
    )
    if reason and world.has(tower, Position) and (landing := towers.landing(world, tower)):
        reason = f"It is at the wall: {landing}. Cross from its story 3 or 4"
    return [Action(order, "Roll", "roll", "place", about, "move", "m", reason)]


def _lacks_aim(world: World, order: Order) -> str | None:
    piece = order.piece or ""
    if order.verb == "shoot" and (reason := strikes.why_cannot_shoot(world, piece, place_of(world, piece))):
        return reason[0].upper() + reason[1:]
    if next(_aims(world, order), None):
        return None
    lacking = {
        "charge": "No enemy can be charged from here",
        "attack": "No enemy is in a front hex",
        "use": "There is nothing next to it to use that on",
        "shoot": "No enemy is in its arc, range and sight",
    }
    return lacking.get(
        order.verb, "There is nothing to aim it at" if order.verb in ("cast", "steer") else "There is nowhere to go"
    )


def _level(world: World, caster: Entity, spell: Spell) -> int:
    return spell.divine if world.get(caster, Hero).calling == "cleric" else spell.arcane


def spell_actions(world: World, caster: Entity, idle: str | None, aimed: bool = True) -> Iterator[Action]:
    """Unless `aimed`, a spell with nothing to aim at is not ruled out."""
    at_setup = round_of(world) == 0
    known = [spell for spell in spells.known(world, caster) if spell.at_setup or not at_setup]
    if not at_setup and spells.steerable(world, caster):
        order = Order("steer", caster)
        reason = (
            idle
            or objection(checks.check_can_fight, world, caster, "steer")
            or objection(legality.check_can_steer, world, caster)
        )
        about = "Send the swarm or tornado toward a place. Any other action ends it."
        yield Action(
            order, "Steer", "steer", "shape", about, "ability", "", reason or _lacks_aim(world, order), "In hand"
        )
    for spell in sorted(known, key=lambda spell: (_level(world, caster, spell) or 99, spell.name)):
        level, left = _level(world, caster, spell), world.get(caster, Book).spells.count(spell)
        barred = idle or (
            None
            if at_setup
            else objection(checks.check_can_fight, world, caster, "cast")
            or objection(spells.check_can_cast, world, caster, spell)
        )
        for region in spell.regions if len(spell.regions) > 1 else (None,):
            order = Order("cast", caster, key(spell.name), choice=key(region.name) if region else None)
            label = spell.name + (f": {region.name}" if region else "") + f" ×{left}" * (left > 1)
            aim: Aim = "none" if spell.shape == "self" else "area" if spell.shape == "cone" else "shape"
            group = f"Level {level}" if spell.kind == "spell" else "Items and powers"
            reason = barred or (_lacks_aim(world, order) if aimed else None)
            yield Action(order, label, "star", aim, spell.help, "ability", "", reason, group)


def facing_choices(world: World, order: Order) -> tuple[Direction, ...]:
    if order.verb not in checks.MOVES or order.piece is None or checks.goal(world, order)[1]:
        return ()
    return movement.reach(world, order.piece, checks.MOVES[order.verb]).facings(order.places[0])


def _has_more_to_do(world: World, piece: Entity) -> bool:
    """For one that can act, and is not bound to attack."""
    if activation(world, piece).acted or checks.mode_of(world, piece) not in ("stand", "march"):
        return False
    return not objection(checks.check_can_fight, world, piece, "ready") or any(
        action.reason is None and action.order.verb not in ("hold", "drop") for action in actions(world, piece)
    )


def active(world: World) -> Entity | None:
    now = world.find(GAME, Phase)
    return now.active if now and now.active and world.has(now.active, Position) else None


def ready(world: World, side: Entity) -> list[Entity]:
    """An attached hero is among them only while there is something for him to strike or cast."""
    if bound := checks.bound_to_attack(world):
        return [bound]
    leader, current = command.phase(world).leader, active(world)
    own = [unit for unit in command.division(world, leader) if world.has(unit, Position)]
    pieces = dict.fromkeys((*own, *(hero for unit in own for hero in attached_to(world, unit)), leader))
    able = [piece for piece in pieces if not objection(checks.check_can_act, world, piece)]
    fresh = [
        piece for piece in able if piece != current and (not world.has(piece, Attached) or _can_strike(world, piece))
    ]
    fresh += [tower for tower in towers.towers(world, side) if not tower_actions(world, tower)[0].reason]
    return [current, *fresh] if current in able and current and _has_more_to_do(world, current) else fresh


def _can_strike(world: World, hero: Entity) -> bool:
    may_cast = not objection(checks.check_can_fight, world, hero, "cast")
    if may_cast and any(action.reason is None for action in spell_actions(world, hero, None)):
        return True
    here, facing = place_of(world, hero), facing_of(world, hero)
    return any(
        any(targets(world, hero, here, facing)) and not objection(checks.check_can_fight, world, hero, verb)
        for verb, targets in (("attack", strikes.melee_targets), ("shoot", strikes.missile_targets))
    )
