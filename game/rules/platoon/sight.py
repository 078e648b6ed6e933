"""Lines of sight."""

from typing import Literal

from game.board.field import Footprint, Map, heroes_at, units_at
from game.board.terrain import TERRAIN
from game.engine.state import Clock, Piece, Place, Portal, Position, is_hero
from game.engine.world import Entity, World, derived
from game.rules.platoon.components import Effects, Troops, Zone
from game.rules.platoon.condition import flies, house, stats
from game.rules.platoon.ground import Ground, ground_for
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Fabric
from game.rules.platoon.statline import factor

Sight = Literal["clear", "over-units", "blocked"]
MOST_LINES = 20_000
VISIBILITY = {"man-sized": 4, "large": 6, "huge": 9, "gigantic": 15, "colossal": 30}  # of a hero, at company scale


def sight(
    world: World,
    piece: Entity,
    origin: Place,
    place: Place,
    striking: bool = True,
    stories: tuple[int | None, int | None] = (None, None),
) -> Sight:
    """From a piece, were it at `origin`. With `striking`, a wall of force stops it too.

    Unless `stories` says otherwise, it looks from the story that it is on, to the top of any structure.
    """
    known, line = _sights(world), (piece, origin, place, striking, stories)
    if (found := known.get(line)) is None:
        found = known[line] = _trace(world, *line)
    return found


def story_at(world: World, piece: Entity, origin: Place, story: int | None = None) -> int:
    """The story of a piece that is imagined at a place: as given, or its own if it is there, or else the ground."""
    if story is not None:
        return story
    position = world.find(piece, Position)
    return position.story if position and position.at == origin else 0


@derived(Map, Position, Effects, Clock, Piece, Zone, Troops, Fabric)
def _sights(world: World) -> dict[object, Sight]:
    return {}


@derived(Map, Zone, Fabric, Footprint, Portal)
def _walled_off(world: World) -> set[object]:
    """Lines that the ground and what is built on it cut, wherever the units stand."""
    return set()


def _obstacles(world: World, ground: Ground) -> frozenset[Place]:
    known = _crowded(world)
    if ground not in known:
        known[ground] = ground.obstacles.union(units_at(world))
    return known[ground]


@derived(Position, Piece)
def _crowded(world: World) -> dict[Ground, frozenset[Place]]:
    return {}


def _trace(
    world: World, piece: Entity, origin: Place, place: Place, striking: bool, stories: tuple[int | None, int | None]
) -> Sight:
    ground, units, built = ground_for(world, piece), units_at(world), works(world)
    field, far_end = ground.field, [units[place]] if place in units else heroes_at(world).get(place, ())
    for region in (*ground.over(origin), *ground.over(place)) if ground.regions else ():
        if region.sight is not None and field.distance(origin, place) > region.sight:
            return "blocked"
    near, far = story_at(world, piece, origin, stories[0]), stories[1]
    if (flies(world, piece) and not near) or (not far and any(flies(world, each) for each in far_end)):
        return "clear"
    far = (built[place].top if place in built else 0) if far is None else far
    eye = max(ground.height(origin) + near, ground.height(place) + far)

    def blocks(at: Place) -> int:
        """2 for an obstacle that nothing shoots over, 1 for a unit."""
        if at not in field:
            return 0
        terrain = TERRAIN[ground.letter(at)]
        if terrain.opaque or terrain.height + (built[at].top if at in built else 0) > eye:
            return 2
        if at in ground.regions and any(
            each.opaque or (striking and each.stops_missiles) for each in ground.regions[at]
        ):
            return 2
        unit = units.get(at)
        return int(unit is not None and eye <= terrain.height and not flies(world, unit) and unit != piece)

    known, line, worst = _walled_off(world), (ground, origin, place, eye, striking), 0
    if line in known:
        return "blocked"
    for group in field.between(origin, place, _obstacles(world, ground)):
        if worst and group[0] not in ground.obstacles:  # one more unit changes nothing
            continue
        if (worst := max(worst, min(map(blocks, group)))) == 2:
            if len(known) >= MOST_LINES:
                known.clear()
            known.add(line)
            return "blocked"
    return "over-units" if worst else "clear"


def visibility(world: World, target: Entity) -> int | None:
    """How far off a hero can be picked as a target. None for anything else."""
    return VISIBILITY[stats(world, target).size] * factor(house(world)) if is_hero(world, target) else None
