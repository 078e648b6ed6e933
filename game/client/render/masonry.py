"""Works out the shape of each hex of a structure from its neighbours."""

from collections.abc import Container, Mapping

from game.board.field import board
from game.board.hexes import around
from game.client.art.plans import RUNS, SHAPES, STORY, Join, Masonry, Quarter, Wear
from game.client.render.land import unbraced
from game.engine.rulebook import Building, Rulebook, Story
from game.engine.state import Gone, Pending, Piece, Place, Portal, Position, Side, Strength
from game.engine.world import Entity, World, derived

Plots = Mapping[Place, tuple[Entity, Building]]


@derived(Piece)
def _structures(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "structure"]


def masonry(rules: Rulebook, world: World) -> dict[Place, Masonry]:
    """Every wall, building and ruin, with the neighbours that it joins."""
    buildings = {entity: found for entity in _structures(world) if (found := rules.building(world, entity))}
    plots: dict[Place, tuple[Entity, Building]] = {}
    for entity, building in buildings.items():
        standing = world.has(entity, Position)
        for place, stories in building.blocks.items():
            if (standing and stories) or not (stories or place in plots):  # a siege tower may stand on a ruin
                plots[place] = entity, building
    walls = _plain(world, buildings) | {place: _block(world, plots, place) for place in plots}
    for place in [place for place, wall in walls.items() if wall.shape == "low-wall" and not wall.square]:
        _close_gaps(walls, place)
    return walls


def _close_gaps(walls: dict[Place, Masonry], place: Place) -> None:
    """A low wall meets the loose ends of taller ones."""
    for way, near in enumerate(around(place)):
        if (other := walls.get(near)) and other.wear and other.shape in RUNS and len(other.links) < 2:
            walls[near] = other._replace(links=tuple(sorted({*other.links, way_to(near, place)})))
            walls[place] = walls[place]._replace(links=tuple(sorted({*walls[place].links, 60 * way})))


def alone(world: World, piece: Entity, building: Building) -> dict[Place, Masonry]:
    """A building with nothing beside it. A wall is shown as one hex of it."""
    plots = dict.fromkeys(building.blocks, (piece, building))
    blocks = {place: _block(world, plots, place) for place in plots}
    if building.shape in RUNS:
        place = max(blocks, key=lambda place: blocks[place].top)
        return {place: blocks[place]._replace(links=(), joins=())}
    return blocks


def way_to(place: Place, near: Place) -> int:
    return 60 * around(place).index(near)


def _wear(now: int, full: int) -> Wear:
    return Wear.BREACHED if now <= 0 else Wear(-(-(full - now) * 3 // full))


def _story_wear(story: Story) -> Wear:
    return (
        Wear.FALLING if story.falls is not None else Wear.BREACHED if story.breached else _wear(story.now, story.full)
    )


def _links(plots: Plots, place: Place) -> list[int]:
    """Where three hexes touch, the link that is least part of a straight line is dropped."""

    def joins(other: Place) -> bool:
        return other in plots and plots[other][1].shape != "siege-tower"

    def rank(a: Place, b: Place) -> tuple[int, int]:
        way = around(a).index(b)
        keep = plots[a][0] == plots[b][0] and plots[a][1].shape == "keep"
        return 3 * keep + joins(around(b)[way]) + joins(around(a)[way - 3]), -(way % 3)

    near = around(place)
    return [
        way
        for way, other in enumerate(near)
        if joins(place) and joins(other)
        if not any(
            joins(third) and rank(place, other) < min(rank(place, third), rank(other, third))
            for third in (near[way - 1], near[(way + 1) % 6])
        )
    ]


def _quarter(building: Building, place: Place) -> Quarter:
    """A keep is a rhombus of four hexes."""
    row = min(row for _, row in building.blocks)
    east, south, slant = around(place)[3] in building.blocks, place[1] > row, 120 if row & 1 else 60
    in_front = [building.blocks.get(near, ()) for near in around(place)[1:3]]
    masked = all(len(block) >= len(building.blocks[place]) for block in in_front)
    whole = all(len(block) == building.height for block in building.blocks.values())
    return Quarter(east, south, slant, masked, crowned=whole and south and east == (slant > 90))


def _block(world: World, plots: Plots, place: Place) -> Masonry:
    (entity, building), near = plots[place], around(place)
    shape, stories = building.shape, building.blocks[place]
    ways = [way for way in _links(plots, place) if shape != "keep" or near[way] not in building.blocks]
    joins = []
    for way in ways:
        other = plots[near[way]][1]
        height, run = len(other.blocks[near[way]]), other.shape if other.shape in RUNS else "wall"
        if height:
            joins.append(Join(60 * way, shape if shape in RUNS else run, min(height, building.height)))
    if len(ways) == 1 and shape in RUNS and near[ways[0] - 3] not in board(world):
        ways.append((ways[0] + 3) % 6)
    portal = world.find(entity, Portal)
    doors = [way_to(place, step) for step in building.doorsteps if step in near]
    wall = Masonry(
        shape,
        tuple(sorted(60 * way for way in ways)),
        world.get(world.get(entity, Piece).side, Side).colour,
        "whole" if stories else "ruined",
        building.height,
        tuple(map(_story_wear, stories)),
        door=min(doors, key=lambda way: abs(way - 90), default=None),
        door_wear=_wear(portal.now, portal.full) if portal else Wear.SOUND,
        quarter=_quarter(building, place) if shape == "keep" else None,
    )
    if shape == "keep" and _door_hex(building) != place:
        wall = wall._replace(door=None)
    if building.bridge and building.bridge[0] in near:
        (onto, story), target = building.bridge, plots.get(building.bridge[0])
        on_top = target is None or story >= len(target[1].blocks[onto])
        wall = wall._replace(bridge=(way_to(place, onto), (story - (not on_top)) * STORY))
    if shape in RUNS or not stories:
        return wall._replace(joins=tuple(join for join in joins if wall.broken and join.stories * STORY > wall.top))
    return wall._replace(joins=tuple(join._replace(stories=min(join.stories, len(stories))) for join in joins))


def _door_hex(building: Building) -> Place | None:
    """Of those that touch a doorstep, the nearest to the viewer."""
    touching = [place for place in building.blocks if set(around(place)) & set(building.doorsteps)]
    return max(touching, key=lambda place: place[::-1], default=None)


def _plain(world: World, storied: Container[Entity]) -> dict[Place, Masonry]:
    """The structures without stories."""
    found: dict[Place, tuple[Piece, str]] = {}
    field, worn = board(world), dict[Place, Wear]()
    square = field.kind != "hex"
    for entity in _structures(world):
        position, gone, piece = world.find(entity, Position), world.find(entity, Gone), world.get(entity, Piece)
        if piece.figure not in SHAPES or entity in storied:
            continue
        if position:
            found[position.at] = piece, "cracked" if world.has(entity, Pending) else "whole"
            if square and piece.figure == "gate" and (strength := world.find(entity, Strength)):
                worn[position.at] = _wear(strength.now, strength.full)
        elif gone and gone.at and gone.fate == "breached":
            found.setdefault(gone.at, (piece, "ruined"))
    joining = {place for place, (piece, _) in found.items() if piece.figure != "fort"}
    walls: dict[Place, Masonry] = {}
    for place, (piece, state) in sorted(found.items()):
        near = field.around(place)
        ways, back = [way for way, other in enumerate(near) if other in joining and place in joining], len(near) // 2
        ways = unbraced(ways) if square else _unslanted(ways)
        if len(ways) == 1 and near[ways[0] - back] not in field:
            ways.append((ways[0] + back) % len(near))
        straight = len(ways) == 2 and abs(ways[0] - ways[1]) == back
        meets_low_wall = any(found[near[way]][0].figure == "low-wall" for way in ways if near[way] in found)
        crowded = any(other in walls and walls[other].shape == "tower" for other in near)
        towered = piece.figure == "high-wall" and ways and (not straight or meets_low_wall) and not crowded
        if state == "ruined":  # stumps stay only against what still stands
            ways = [way for way in ways if near[way] not in found or found[near[way]][1] != "ruined"]
        links = tuple(sorted(180 // back * way for way in ways))
        shape, colour = "tower" if towered else piece.figure, world.get(piece.side, Side).colour
        walls[place] = Masonry(shape, links, colour, state, door_wear=worn.get(place, Wear.SOUND), square=square)
    return walls


def _unslanted(ways: list[int]) -> list[int]:
    """Of a hex's ways out, all but those beside a level one."""
    return [way for way in ways if way % 3 == 0 or not {0, 3} & {(way + 1) % 6, (way - 1) % 6} & set(ways)] or ways
