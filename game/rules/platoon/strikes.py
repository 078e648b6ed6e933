"""Who can be struck from where, and the numbers of an attack sequence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.board.field import Area, board, pieces_at, units_at
from game.engine.dice import Throw
from game.engine.events import Modifier
from game.engine.state import Attached, Direction, Facing, Piece, Place, foes, hostile, is_hero, name_of, place_of
from game.engine.world import Entity, World
from game.rules.platoon.components import Exposed, Hero, Troops, Wavering
from game.rules.platoon.condition import effects, flies, has_stance, house, is_disordered, stats, under
from game.rules.platoon.facing import Arc, arc, front
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import enemy_of
from game.rules.platoon.sight import sight, visibility

Kind = Literal["melee", "charge", "missile"]
BLIND_PENALTY, MORASS_AC = 4, 2


class Strike(NamedTuple):
    attacks: int
    bonus: tuple[Modifier, ...]
    against: tuple[Modifier, ...]
    arc: Arc

    @property
    def throw(self) -> Throw:
        """A natural 1 always misses, and a natural 20 always hits."""
        need = sum(part.value for part in self.against) - sum(part.value for part in self.bonus)
        return Throw(self.attacks, 20, "hits", max(2, min(20, need)))

    @property
    def chance(self) -> float:
        return (21 - self.throw.need) / 20


def struck_at(world: World, target: Entity, origin: Place) -> Place:
    """Where a target stands; for a wall, its nearest hex."""
    area = world.find(target, Area)
    return min(area.places, key=lambda place: board(world).distance(origin, place)) if area else place_of(world, target)


def strike(
    world: World,
    attacker: Entity,
    target: Entity,
    kind: Kind,
    origin: Place,
    posed: tuple[Place, Direction] | None = None,
) -> Strike:
    """An attack from `origin`, on the target as it stands or as it would be `posed`."""
    rules, ours, theirs, ground = house(world), stats(world, attacker), stats(world, target), ground_for(world, target)
    there, facing = posed or (struck_at(world, target, origin), (known := world.find(target, Facing)) and known.toward)
    side: Arc = arc(there, facing, origin) if facing else "front"
    attacks, throw = (ours.missile or ours.melee) if kind == "missile" else ours.melee
    attacks += ours.charge * (kind == "charge")
    letter = "." if flies(world, target) else ground.letter(there)
    rise = 0 if kind == "missile" else ground.height(origin) - ground.height(there)
    weather = (
        min((each.missiles for at in (origin, there) for each in ground.over(at)), default=0)
        if kind == "missile"
        else 0
    )
    bonus = (
        Modifier("Charging", rules.charge_bonus * (kind == "charge")),
        Modifier(side.capitalize(), {"front": 0, "flank": rules.flank_bonus, "rear": rules.rear_bonus}[side]),
        Modifier("Higher ground" if rise > 0 else "Lower ground", rules.height_bonus * ((rise > 0) - (rise < 0))),
        Modifier("Cover", -rules.cover_penalty * (letter == "t" or (letter == "f" and kind == "missile"))),
        Modifier(
            "Over units",
            -rules.volley_penalty
            * (kind == "missile" and not posed and sight(world, attacker, origin, there) == "over-units"),
        ),
        Modifier("Wavering", -rules.waver_penalty * world.has(attacker, Wavering)),
        Modifier("Darkness", -BLIND_PENALTY * any(region.blinds for region in ground.over(origin))),
        Modifier("Rain", weather),
        *(Modifier(effect.spell, effect.attack) for effect in effects(world, attacker)),
    )
    armour = (
        Modifier("AC", theirs.ac),
        Modifier("Disordered", -rules.disorder_ac * is_disordered(world, target)),
        Modifier("Defending", rules.defend_ac * (side == "front" and has_stance(world, target, "defending"))),
        Modifier("Morass", -MORASS_AC * (letter == "M")),
    )
    single = is_hero(world, target) and (is_hero(world, attacker) or world.has(target, Attached))
    against = Modifier("Throw", throw), *(part for part in armour if part.value)
    return Strike(1 if single else attacks, tuple(part for part in bonus if part.value), against, side)


def why_no_target(world: World, attacker: Entity, target: Entity, origin: Place) -> str | None:
    """What forbids picking this target at all."""
    name = name_of(world, target)
    if not hostile(world, attacker, target):
        return f"{name} is not an enemy"
    if not world.has(target, Troops) or (is_hero(world, target) and not world.get(target, Hero).fights):
        return f"{name} cannot be attacked"
    if world.has(target, Attached) and not world.has(target, Exposed):
        return f"{name} is hidden in the ranks until he attacks or casts"
    if (limit := visibility(world, target)) and board(world).distance(origin, place_of(world, target)) > limit:
        return f"a hero of that size can be picked out only within {limit} hexes"
    return None


def why_no_melee(world: World, attacker: Entity, target: Entity, origin: Place, facing: Direction) -> str | None:
    if reason := why_no_target(world, attacker, target, origin):
        return reason
    if not any(target in pieces_at(world, place) for place in front(origin, facing)):
        return f"{name_of(world, target)} is not in a front hex"
    if flies(world, target) and not flies(world, attacker) and not world.has(target, Exposed):
        return f"{name_of(world, target)} is aloft, and can be reached only after it has swooped"
    return None


def why_cannot_shoot(world: World, shooter: Entity, origin: Place) -> str | None:
    regions, name = ground_for(world, shooter).over(origin), name_of(world, shooter)
    if not stats(world, shooter).missile:
        return f"{name} has no missiles"
    if origin in enemy_of(world, shooter).threatened:
        return f"{name} is threatened, and cannot shoot"
    if under(world, shooter, "pinned") or any(region.blinds or region.smothers or region.grounds for region in regions):
        return f"a spell keeps {name} from shooting"
    return None


def why_no_shot(world: World, shooter: Entity, target: Entity, origin: Place, facing: Direction) -> str | None:
    ours, there, name, units = (
        stats(world, shooter),
        struck_at(world, target, origin),
        name_of(world, target),
        units_at(world),
    )
    field = board(world)
    if (far := field.distance(origin, there)) > ours.range:
        return f"{name} is {far} hexes away, and the range is {ours.range}"
    if reason := why_no_target(world, shooter, target, origin):
        return reason
    if arc(origin, facing, there) != "front":
        return f"{name} is not in the front arc"
    friends = (units[at] for at in field.neighbours[there] if at in units and units[at] != shooter)
    if (far == 1 and not is_hero(world, shooter)) or any(not hostile(world, shooter, unit) for unit in friends):
        return f"{name} is adjacent to a unit of the shooter's side"
    if any(region.smothers or region.grounds for region in ground_for(world, shooter).over(there)):
        return f"a spell shields {name} from missiles"
    seen = sight(world, shooter, origin, there)
    return None if seen == "clear" or (seen == "over-units" and ours.bow) else f"there is no line of sight to {name}"


def melee_targets(world: World, piece: Entity, origin: Place, facing: Direction) -> list[Entity]:
    near = dict.fromkeys(other for place in front(origin, facing) for other in pieces_at(world, place))
    return [other for other in near if not why_no_melee(world, piece, other, origin, facing)]


def missile_targets(world: World, piece: Entity, origin: Place, facing: Direction) -> Iterator[Entity]:
    if not why_cannot_shoot(world, piece, origin):
        field, limit = board(world), stats(world, piece).range
        near = [enemy for enemy in foes(world, piece) if field.distance(origin, place_of(world, enemy)) <= limit]
        walls = [wall for wall, _ in world.each(Area) if world.has(wall, Troops)]
        yield from (other for other in (*near, *walls) if not why_no_shot(world, piece, other, origin, facing))


def in_turn(world: World, targets: list[Entity], attacked: tuple[Entity, ...]) -> list[Entity]:
    """While there is a unit not yet attacked in this phase, one that has been may not be chosen."""
    fresh = [target for target in targets if target not in attacked]
    return fresh if any(world.get(target, Piece).kind == "unit" for target in fresh) else targets
