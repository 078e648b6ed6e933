"""The ground with its walls: where a unit can stand, what it costs, what it hides and what it covers."""

import dataclasses
from collections.abc import Iterable
from functools import cached_property

from game.board.field import Board, Feature, Map, Spread, board, footprint
from game.engine.orders import notation
from game.engine.state import Aloft, Attached, Gone, Piece, Place, Position, Strength, hostile, is_hero, name_of, teams
from game.engine.world import Entity, World, derived
from game.rules.core.pieces import far_ends_first
from game.rules.mass.components import altitude, is_up

HIGH = "high-wall", "gate"
Cell = tuple[Place, int]  # a square, and a height above it


@dataclasses.dataclass(eq=False)
class Ground:
    field: Board
    low: frozenset[Place]
    high: dict[Place, Entity]  # each with the team that may stand on it
    rubble: frozenset[Place]
    gates: tuple[Entity, ...]
    known: dict[object, object] = dataclasses.field(default_factory=dict)  # for what is worked out from it
    _sights: dict[tuple[Place, Place, bool], bool] = dataclasses.field(default_factory=dict)

    @cached_property
    def difficult(self) -> frozenset[Place]:
        return self.field.difficult | self.low | self.rubble

    @cached_property
    def obstacles(self) -> frozenset[Place]:
        tall = (place for place in self.field if (terrain := self.field.terrain(place)).opaque or terrain.height)
        return frozenset((*tall, *self.high))

    def barred(self, team: Entity) -> frozenset[Place]:
        if team not in self.known:
            self.known[team] = self.field.impassable | {place for place, owner in self.high.items() if owner != team}
        found = self.known[team]
        assert isinstance(found, frozenset)
        return found

    def elevation(self, cell: Cell) -> int:
        return self.field.terrain(cell[0]).height + cell[1]

    def sees(self, one: Cell, other: Cell, through_trees: bool = False) -> bool:
        """Only a hill that is higher than both ends hides anything from the air."""
        if one[1] or other[1]:
            eye = max(self.elevation(one), self.elevation(other))
            groups = self.field.between(one[0], other[0], self.obstacles) if eye < 2 else ()
            return not any(all(self.field.terrain(at).height > eye for at in group) for group in groups)
        if (line := (one[0], other[0], through_trees)) not in self._sights:
            if len(self._sights) > 400_000:
                self._sights.clear()
            self._sights[line] = self._traced(*line)
        return self._sights[line]

    def _traced(self, one: Place, other: Place, through_trees: bool) -> bool:
        terrain = self.field.terrain
        eye = max(terrain(one).height, terrain(other).height)
        over_walls = eye or one in self.high or other in self.high

        def blocks(at: Place) -> bool:
            opaque = terrain(at).opaque and (terrain(at).impassable or not through_trees)
            return opaque or terrain(at).height > eye or (at in self.high and not over_walls)

        return not any(all(map(blocks, group)) for group in self.field.between(one, other, self.obstacles))

    def cover(self, cell: Cell, source: Cell) -> str | None:
        """What gives half cover. Several kinds do not add up."""
        place = cell[0]
        if cell[1]:
            return None
        if self.field.terrain(place).height > self.elevation(source):
            return "High ground"
        return (
            "Forest" if self.field.letter(place) == "f" else "Wall" if place in self.low or place in self.high else None
        )


@derived(Piece)
def _walls(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "structure"]


@derived(Map, Feature)
def _grounds(world: World) -> dict[object, Ground]:
    return {}


@derived(Map, Feature, Position, Piece)
def ground(world: World) -> Ground:
    standing = tuple((wall, position.at) for wall in _walls(world) if (position := world.find(wall, Position)))
    if standing not in (known := _grounds(world)):
        high = {at: teams(world)[wall] for wall, at in standing if world.get(wall, Piece).type in HIGH}
        low = frozenset(at for _, at in standing if at not in high)
        rubble = frozenset(each.at for each in world.table(Feature).values())
        gates = tuple(wall for wall, _ in standing if world.get(wall, Piece).type == "gate")
        known[standing] = Ground(board(world), low, high, rubble, gates)
    return known[standing]


@derived(Position, Spread, Aloft, Attached, Piece, Strength, Gone)
def holders(world: World) -> dict[Cell, list[Entity]]:
    """Who takes up each cell. A unique who is attached or down takes up none."""
    found: dict[Cell, list[Entity]] = {}
    for piece, _ in world.each(Spread):
        if is_up(world, piece) and not world.has(piece, Attached):
            height = altitude(world, piece)
            for place in footprint(world, piece):
                found.setdefault((place, height), []).append(piece)
    return found


def clashes(world: World, piece: Entity, other: Entity) -> bool:
    """Whether two pieces cannot end in one cell. A unique may share a friend's."""
    return piece != other and (hostile(world, piece, other) or not (is_hero(world, piece) or is_hero(world, other)))


def why_no_room(world: World, piece: Entity, squares: Iterable[Place], height: int) -> str | None:
    land, held = ground(world), holders(world)
    barred = frozenset() if height else land.barred(teams(world)[piece])
    for place in squares:
        if place not in land.field:
            return f"its square {notation(place)} would be off the map"
        if place in barred:
            return f"{notation(place)} is " + (
                "an enemy's wall"
                if place in land.high
                else f"{land.field.terrain(place).name.lower()}, which is impassable"
            )
        for other in held.get((place, height), ()):
            if clashes(world, piece, other):
                return f"{notation(place)} is held by {name_of(world, other)}"
    return None


def barrier(world: World, piece: Entity, place: Place) -> str | None:
    return (
        why_no_room(world, piece, far_ends_first(world, piece, place), altitude(world, piece))
        if world.has(piece, Spread)
        else None
    )
