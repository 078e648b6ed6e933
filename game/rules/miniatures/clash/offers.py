"""A clash as the player is shown it: actions, cards and the order of turns."""

from collections.abc import Iterator

from game.board.squares import distance
from game.engine.errors import objection
from game.engine.names import key
from game.engine.orders import Form, Order
from game.engine.rulebook import Action, Aim, Card, Chain, Figure, Look, Role, Tag
from game.engine.state import Piece, name_of, place_of
from game.engine.world import GAME, Entity, World
from game.rules.fifth import describing
from game.rules.miniatures.clash import blows, footwork, orders, policy, powers
from game.rules.miniatures.clash.state import FEET, Clash, acting, creature_of, enemies, fighter, is_up, members
from game.rules.miniatures.components import Stats, house

OFFERS: dict[str, tuple[str, Aim, Role, str, str]] = {
    "move": ("move", "place", "move", "m", "Leaving an enemy's reach lets him strike."),
    "dash": ("hustle", "place", "move", "r", "His action: he moves twice as far."),
    "attack": ("blade", "piece", "attack", "f", "His action: his best attack or Multiattack."),
    "dodge": ("shield", "none", "stance", "b", "His action: attacks on him have disadvantage."),
    "disengage": ("disengage", "none", "stance", "x", "His action: moving provokes nobody this turn."),
    "yield": ("flag", "none", "ability", "", "He gives up, and leaves the battle alive."),
    "hold": ("tick", "none", "hold", "h", "Ends his turn."),
}
DOWN = Tag("Down", "Unless he is healed before the clash ends, he is beaten.", "bad")


def forms(world: World) -> tuple[Form, ...]:
    clash = world.get(GAME, Clash)
    creatures = [world.get(slot, Stats).creature for slot in (*clash.heroes, *clash.bands)]
    weapons = tuple(sorted({key(weapon.name) for own in creatures for weapon in own.attacks}))
    areas = tuple(sorted({key(area.name) for own in creatures for area in own.areas}))
    return (
        Form("PIECE move PLACE", "h move 4,3"),
        Form("PIECE dash PLACE?", "h dash 4,3"),
        Form("PIECE attack TARGET NAME?", "h attack k", weapons, "attack"),
        Form("PIECE attack NAME TARGET", "h attack k", weapons, "attack"),
        Form("PIECE assail TARGET", "a assail k"),
        Form("PIECE use NAME TARGET? PLACE?", "h use fireball 6,3", areas, "area action"),
        *(Form(f"PIECE {verb}", f"h {verb}") for verb in ("dodge", "disengage", "hold", "yield")),
    )


def actions(world: World, piece: Entity) -> Iterator[Action]:
    slot = fighter(world, piece).slot
    if slot != piece:
        order, about = Order("assail", slot), "All who have yet to act go for one enemy."
        reason = _reason(world, Order("hold", piece), "")
        yield Action(order, "All attack", "charge", "piece", about, "ability", "", reason)
    for verb, (icon, aim, role, letter, about) in OFFERS.items():
        if verb != "yield" or slot == piece:
            lack = "No enemy is in his reach" if verb == "attack" else "There is nowhere to go"
            reason = _reason(world, Order(verb, piece), lack)
            yield Action(
                Order(verb, piece),
                verb.capitalize(),
                icon,
                aim,
                about,
                role,
                letter,
                reason,
                "Give up" * (verb == "yield"),
            )
    for area in creature_of(world, piece).areas:
        order, left = Order("use", piece, key(area.name)), powers.uses_left(world, piece, area)
        reason = objection(powers.named, world, order) or _reason(world, order, "Nobody is in its range")
        label, about = area.name + f" ({left:g})" * bool(area.uses), describing.area_text(area)
        aim = "piece" if area.shape == "target" else "shape"
        yield Action(order, label, "heal" if area.heal else "meteor", aim, about, "ability", "", reason)


def _reason(world: World, order: Order, lack: str) -> str | None:
    reason = objection(orders.check_able, world, order.piece or "", order.verb)
    return reason or (None if aims(world, order) else lack)


def aims(world: World, order: Order) -> list[Order]:
    piece = order.piece or ""
    if order.verb in ("move", "dash"):
        near = footwork.paths(world, piece, footwork.steps_left(world, piece))
        far = footwork.paths(world, piece, footwork.steps_left(world, piece, True)) if order.verb == "dash" else {}
        return [order.but(places=(at,)) for at in (sorted(far.keys() - near.keys()) if order.verb == "dash" else near)]
    if order.verb in ("attack", "assail"):
        foes = sorted(enemies(world, piece), key=lambda foe: fighter(world, foe).slot != foe)
        aimed = (order.but(target=foe) for foe in foes)
        return [each for each in aimed if not objection(orders.check, world, each)]
    return list(policy.uses(world, piece, order.name or "")) if order.verb == "use" else [order]


def approaches(world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
    if objection(orders.check_able, world, piece, "attack") or target not in enemies(world, piece):
        return []
    places = footwork.paths(world, piece, footwork.steps_left(world, piece))
    beside = (
        at for at in places if distance(at, place_of(world, target)) == 1 and blows.swings(world, piece, target, at=at)
    )
    return [(Order("move", piece, places=(at,)), Order("attack", piece, target=target)) for at in beside]


def conditions(world: World, piece: Entity) -> list[Tag]:
    own = fighter(world, piece)
    tags = [Tag(name.capitalize(), "Until his next turn ends.", "bad") for name in own.suffers]
    dodging = [Tag("Dodging", "Attacks on him have disadvantage.", "good")] * (own.stance == "dodge")
    return [*tags, *dodging] if is_up(world, piece) else [DOWN]


def card(world: World, piece: Entity, statuses: list[Tag]) -> Card:
    own, hero = creature_of(world, piece), fighter(world, piece).slot == piece
    best = max(own.attacks, key=lambda weapon: weapon.damage.average(), default=None)
    figures = (
        Figure("shield", "AC", str(own.ac), "What an attack roll must reach."),
        Figure("move", "Feet", str(FEET * max(0, footwork.steps_left(world, piece))), f"Left of his {own.speed}."),
        *(
            Figure("blade", "Hit", f"{each.bonus:+}", f"{each.name}: {describing.weapon_text(each)}")
            for each in filter(None, [best])
        ),
    )
    arms = (Tag(weapon.name, describing.weapon_text(weapon)) for weapon in own.attacks)
    routines = (Tag("Multiattack", describing.routine_text(routine)) for routine in own.multiattacks[:1])
    side = name_of(world, world.get(piece, Piece).side)
    return Card(f"{'Hero' if hero else 'Follower'} · {side}", figures, (*statuses, *routines, *arms))


def look(world: World, piece: Entity) -> Look:
    own = fighter(world, piece)
    tag = next(iter(conditions(world, piece)), None)
    return Look(spent=own.done and own.slot == acting(world), tag=tag, crowd=(1,), common=own.slot != piece)


def chain(world: World) -> Chain:
    clash = world.get(GAME, Clash)
    title = f"Clash: round {clash.round} of {house(world).clash_rounds}"
    slots = tuple(slot for slot in clash.slots if members(world, slot))
    notes = {band: f"×{len(members(world, band))}" for band in clash.bands}
    return Chain(slots, acting(world), 0, 0, 0, {}, title, notes=notes)
