"""Who can be struck from where, and the numbers of an attack sequence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from game.board.field import Area, Footprint, board, footprint, occupants, pieces_at, units_at
from game.engine.dice import Throw
from game.engine.events import Modifier
from game.engine.names import counted
from game.engine.state import (
    Attached,
    Direction,
    Facing,
    Piece,
    Place,
    Position,
    Side,
    Spot,
    fielded,
    foes,
    hostile,
    is_hero,
    name_of,
    place_of,
    sides,
    spot_of,
    story_of,
    teams,
)
from game.engine.world import Entity, World, derived
from game.rules.platoon.components import Exposed, Hero, Troops, Wavering
from game.rules.platoon.condition import effects, flies, has_stance, house, is_disordered, stats, under
from game.rules.platoon.facing import Arc, arc, front
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import is_threatened_at
from game.rules.platoon.siege import kits, passage
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Engine
from game.rules.platoon.sight import sight, story_at, visibility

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
    area = world.find(target, Area) or world.find(target, Footprint)
    return min(area.places, key=lambda place: board(world).distance(origin, place)) if area else place_of(world, target)


def form_of(world: World, attacker: Entity, origin: Place) -> tuple[Modifier, ...]:
    """What the attacker's own state adds to any throw."""
    return (
        Modifier("Wavering", -house(world).waver_penalty * world.has(attacker, Wavering)),
        Modifier(
            "Darkness", -BLIND_PENALTY * any(region.blinds for region in ground_for(world, attacker).over(origin))
        ),
        *(Modifier(effect.spell, effect.attack) for effect in effects(world, attacker)),
    )


def flight_of(
    world: World, shooter: Entity, origin: Place, spot: Spot, story: int | None = None, traced: bool = True
) -> tuple[Modifier, ...]:
    """What lies in a missile's way."""
    rules, ground = house(world), ground_for(world, shooter)
    seen = sight(world, shooter, origin, spot[0], stories=(story, spot[1])) if traced else "clear"
    return (
        Modifier("Over units", -rules.volley_penalty * (seen == "over-units")),
        Modifier("Unseen", -rules.lob_penalty * (seen == "blocked")),
        Modifier("Rain", min((each.missiles for at in (origin, spot[0]) for each in ground.over(at)), default=0)),
    )


def _cover(world: World, target: Entity, kind: Kind, stand: Spot, spot: Spot) -> Modifier:
    """Only the best counts."""
    rules = house(world)
    if spot[1] and kind != "missile":
        return Modifier("From outside", -rules.outside_penalty * (not stand[1]))
    if spot[1] and works(world)[spot[0]].shelters(spot[1]):
        return Modifier("Walls", -rules.shelter_bonus)
    if kind == "missile" and (screen := kits.screen(world, target, stand[0])):
        return Modifier(screen, -rules.shelter_bonus)
    letter = "." if spot[1] or flies(world, target) else ground_for(world, target).letter(spot[0])
    return Modifier("Cover", -rules.cover_penalty * (letter == "t" or (letter == "f" and kind == "missile")))


def by_hoist(world: World, attacker: Entity, stand: Spot, spot: Spot) -> bool:
    return bool(spot[1]) and not stand[1] and passage.way_up(world, attacker, stand[0], spot) == "hoist"


def strike(
    world: World,
    attacker: Entity,
    target: Entity,
    kind: Kind,
    origin: Place,
    posed: tuple[Place, Direction] | None = None,
    story: int | None = None,
) -> Strike:
    """An attack from `origin`, on the target as it stands or as it would be `posed` on the ground."""
    rules, ours, theirs, ground = house(world), stats(world, attacker), stats(world, target), ground_for(world, target)
    there, facing = posed or (struck_at(world, target, origin), (known := world.find(target, Facing)) and known.toward)
    stand, spot = (origin, story_at(world, attacker, origin, story)), (there, 0 if posed else story_of(world, target))
    side: Arc = arc(there, facing, origin) if facing and not spot[1] else "front"
    attacks, throw = (ours.missile or ours.melee) if kind == "missile" else ours.melee
    attacks += ours.charge * (kind == "charge")
    level = kind == "missile" or (spot[1] and flies(world, attacker)) or (stand[1] and flies(world, target))
    rise = 0 if level else ground.height(origin) + stand[1] - ground.height(there) - spot[1]
    bonus = (
        Modifier("Charging", rules.charge_bonus * (kind == "charge")),
        Modifier(side.capitalize(), {"front": 0, "flank": rules.flank_bonus, "rear": rules.rear_bonus}[side]),
        Modifier("Higher ground" if rise > 0 else "Lower ground", rules.height_bonus * ((rise > 0) - (rise < 0))),
        _cover(world, target, kind, stand, spot),
        *(flight_of(world, attacker, origin, spot, story, traced=not posed) if kind == "missile" else ()),
        *form_of(world, attacker, origin),
    )
    mired = ground.letter(there) == "M" and not (spot[1] or flies(world, target))
    armour = (
        Modifier("AC", theirs.ac),
        Modifier("Disordered", -rules.disorder_ac * is_disordered(world, target)),
        Modifier("Defending", rules.defend_ac * (side == "front" and has_stance(world, target, "defending"))),
        Modifier("Morass", -MORASS_AC * mired),
    )
    single = is_hero(world, target) and (is_hero(world, attacker) or world.has(target, Attached))
    single = single or (kind != "missile" and by_hoist(world, attacker, stand, spot))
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


def why_out_of_reach(world: World, attacker: Entity, target: Entity, stand: Spot, facing: Direction) -> str | None:
    name, spot = name_of(world, target), spot_of(world, target)
    if not (stand[1] or (spot[1] and stand[0] == spot[0])) and set(footprint(world, target)).isdisjoint(
        front(stand[0], facing)
    ):
        return f"{name} is not in a front hex"
    if (stand[1] or spot[1]) and not passage.can_melee(
        world, attacker, stand, target, (struck_at(world, target, stand[0]), spot[1])
    ):
        ways = "a touching story, a breach, a raised ladder, a hoist or a siege tower"
        return (
            f"{name} is on story {spot[1]}, and melee there needs {ways}"
            if spot[1]
            else f"{name} is out of reach from this story"
        )
    return None


def why_no_melee(
    world: World, attacker: Entity, target: Entity, origin: Place, facing: Direction, story: int | None = None
) -> str | None:
    stand = origin, story_at(world, attacker, origin, story)
    if reason := why_no_target(world, attacker, target, origin) or why_out_of_reach(
        world, attacker, target, stand, facing
    ):
        return reason
    aloft = flies(world, target) and not story_of(world, target)
    if aloft and not flies(world, attacker) and not world.has(target, Exposed):
        return f"{name_of(world, target)} is aloft, and can be reached only after it has swooped"
    return None


def why_cannot_shoot(world: World, shooter: Entity, origin: Place, story: int | None = None) -> str | None:
    regions, name = ground_for(world, shooter).over(origin), name_of(world, shooter)
    if not stats(world, shooter).missile:
        return f"{name} has no missiles"
    if is_threatened_at(world, shooter, (origin, story_at(world, shooter, origin, story))):
        return f"{name} is threatened, and cannot shoot"
    if (engine := world.find(shooter, Engine)) and engine.tokens:
        return f"{name} is reloading, for {counted(engine.tokens, 'more end phase')}"
    if "gallery" in kits.carried(world, shooter):
        return f"{name} cannot shoot from under a gallery"
    if under(world, shooter, "pinned") or any(region.blinds or region.smothers or region.grounds for region in regions):
        return f"a spell keeps {name} from shooting"
    return None


def why_no_line(
    world: World, shooter: Entity, name: str, origin: Place, facing: Direction, spot: Spot, story: int | None = None
) -> str | None:
    """Range, arc and sight, to whatever has this name."""
    ours, (there, height), engine = stats(world, shooter), spot, world.find(shooter, Engine)
    if (far := board(world).distance(origin, there)) > ours.range:
        return f"{name} is {far} hexes away, and the range is {ours.range}"
    overhead = not far and not height  # a flyer, over the shooter's own structure
    if max(far, overhead) < (least := engine.least_range if engine else 1):
        return f"{name} is {counted(far, 'hex')} away, and the least range is {least}"
    if not story_at(world, shooter, origin, story) and arc(origin, facing, there) != "front":
        return f"{name} is not in the front arc"
    if any(region.smothers or region.grounds for region in ground_for(world, shooter).over(there)):
        return f"a spell shields {name} from missiles"
    seen = sight(world, shooter, origin, there, stories=(story, height))
    if seen == "clear" or (seen == "over-units" and ours.bow):
        return None
    if engine and engine.lobs:
        spotters = (own for side in sides(world) if not hostile(world, shooter, side) for own in fielded(world, side))
        if any(sight(world, own, place_of(world, own), there, False, (None, height)) == "clear" for own in spotters):
            return None
    return f"there is no line of sight to {name}"


def _in_melee(world: World, shooter: Entity, stand: Spot, spot: Spot) -> bool:
    """Whether a unit of the shooter's side is next to its target. Inside and outside do not count as next."""
    if spot[1]:
        about = passage.touching(world, spot)
        units = [unit for near in about for unit in occupants(world, near) if not is_hero(world, unit)]
        itself = stand in about
    else:
        standing = units_at(world)
        units = [standing[at] for at in board(world).neighbours[spot[0]] if at in standing]
        itself = not stand[1] and board(world).distance(stand[0], spot[0]) == 1
    return (itself and not is_hero(world, shooter)) or any(
        unit != shooter and not hostile(world, shooter, unit) for unit in units
    )


def why_no_shot(
    world: World, shooter: Entity, target: Entity, origin: Place, facing: Direction, story: int | None = None
) -> str | None:
    if reason := why_no_target(world, shooter, target, origin):
        return reason
    spot, name = (struck_at(world, target, origin), story_of(world, target)), name_of(world, target)
    if _in_melee(world, shooter, (origin, story_at(world, shooter, origin, story)), spot):
        return f"{name} is adjacent to a unit of the shooter's side"
    return why_no_line(world, shooter, name, origin, facing, spot, story)


def melee_targets(
    world: World, piece: Entity, origin: Place, facing: Direction, story: int | None = None
) -> list[Entity]:
    inside = story_at(world, piece, origin, story)
    places = (origin, *(board(world).neighbours[origin] if inside else front(origin, facing)))
    near = dict.fromkeys(other for place in places[origin not in works(world) :] for other in pieces_at(world, place))
    return [other for other in near if not why_no_melee(world, piece, other, origin, facing, story)]


def missile_targets(
    world: World, piece: Entity, origin: Place, facing: Direction, story: int | None = None, only: Entity | None = None
) -> Iterator[Entity]:
    if not why_cannot_shoot(world, piece, origin, story):
        field, limit = board(world), stats(world, piece).range
        all_round, distance = story_at(world, piece, origin, story), field.distance
        near = [
            enemy
            for enemy, at in _in_the_open(world)[teams(world)[piece]]
            if only in (None, enemy) and distance(origin, at) <= limit
            if all_round or arc(origin, facing, at) == "front"
        ]
        walls = [wall for wall, _ in world.each(Area) if world.has(wall, Troops) and only in (None, wall)]
        yield from (other for other in (*near, *walls) if not why_no_shot(world, piece, other, origin, facing, story))


@derived(Position, Piece, Side, Attached, Exposed)
def _in_the_open(world: World) -> dict[Entity, list[tuple[Entity, Place]]]:
    """For each team, its enemies but those hidden in the ranks, and where they stand."""
    hidden, team = world.table(Attached).keys() - world.table(Exposed).keys(), teams(world)
    return {
        team[side]: [(foe, place_of(world, foe)) for foe in foes(world, side) if foe not in hidden]
        for side in sides(world)
    }


def in_turn(world: World, targets: list[Entity], attacked: tuple[Entity, ...]) -> list[Entity]:
    """While there is a unit not yet attacked in this phase, one that has been may not be chosen."""
    fresh = [target for target in targets if target not in attacked]
    return fresh if any(world.get(target, Piece).kind == "unit" for target in fresh) else targets
