"""The ground with its walls: where a unit can stand, what it costs, what it hides and what it covers."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product

from game.board.field import Board, Feature, Map, Spread, board
from game.engine.orders import notation
from game.engine.state import Aloft, Attached, Gone, Piece, Place, Position, Strength, hostile, is_hero, name_of, teams
from game.engine.world import Entity, World, derived
from game.rules.core.pieces import far_ends_first
from game.rules.mass import bodies
from game.rules.mass.components import altitude
from game.rules.mass.sheets import Sheet, sheet_of

HIGH = "high-wall", "gate"
MANY_LINES = 2000  # of sight; beyond this it pays to rule squares out first
Cell = tuple[Place, int]  # a square, and a height above it


@dataclasses.dataclass(eq=False)
class Ground:
    field: Board
    low: frozenset[Place]
    high: dict[Place, Entity]  # each with the team that may stand on it
    rubble: frozenset[Place]
    gates: tuple[Entity, ...]
    known: dict[object, object] = dataclasses.field(default_factory=dict)  # for what is worked out from it
    _sights: dict[tuple[Cell, Cell, bool], bool] = dataclasses.field(default_factory=dict)
    _screens: dict[tuple[int, bool, bool, bool], int] = dataclasses.field(default_factory=dict)

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.field)

    @cached_property
    def difficult(self) -> frozenset[Place]:
        return self.field.difficult | self.low | self.rubble

    @cached_property
    def forest(self) -> frozenset[Place]:
        return frozenset(place for place in self.field if self.field.letter(place) == "f")

    @cached_property
    def obstacles(self) -> frozenset[Place]:
        tall = (place for place in self.field if (terrain := self.field.terrain(place)).opaque or terrain.height)
        return frozenset((*tall, *self.high))

    @cached_property
    def hills(self) -> dict[Place, int]:
        return {place: height for place in self.obstacles if (height := self.field.terrain(place).height)}

    def barred(self, team: Entity) -> frozenset[Place]:
        if team not in self.known:
            self.known[team] = self.field.impassable | {place for place, owner in self.high.items() if owner != team}
        found = self.known[team]
        assert isinstance(found, frozenset)
        return found

    def elevation(self, cell: Cell) -> int:
        return self.hills.get(cell[0], 0) + cell[1]

    def sees(self, one: Cell, other: Cell, through_trees: bool = False) -> bool:
        if (clear := self._sights.get(line := (one, other, through_trees))) is None:
            if len(self._sights) > 400_000:
                self._sights.clear()
            (here, up), (there, over), hills, high = one, other, self.hills, self.high
            eye = max(hills.get(here, 0) + up, hills.get(there, 0) + over)
            screen = self._screen(eye, bool(up or over), here in high or there in high, through_trees)
            clear = self._sights[line] = self.sheet.is_clear(here, there, screen)
        return clear

    def _screen(self, eye: int, aloft: bool, on_wall: bool, through_trees: bool) -> int:
        """The squares that block a line. Only a hill that is higher than both ends hides anything from the air."""
        if (found := self._screens.get(asked := (eye, aloft, on_wall, through_trees))) is None:

            def blocks(at: Place) -> bool:
                terrain = self.field.terrain(at)
                opaque = terrain.opaque and (terrain.impassable or not through_trees)
                return terrain.height > eye or (not aloft and (opaque or (at in self.high and not (eye or on_wall))))

            found = self._screens[asked] = self.sheet.bits(frozenset(filter(blocks, self.obstacles)))
        return found

    def any_sees(self, ours: Sequence[Cell], theirs: Sequence[Cell]) -> bool:
        """Whether there is a clear line between two bodies, each at one height."""
        if len(ours) * len(theirs) <= MANY_LINES:
            return any(self.sees(one, other) for other in theirs for one in ours)
        if self.sees(ours[0], theirs[0]):
            return True
        return _any_of_many(self, tuple(ours), tuple(theirs))

    def glimpses(self, ours: Sequence[Cell], theirs: Sequence[Cell]) -> bool:
        """As `any_sees`, for great bodies. Squares that are alike in height and footing share one screen."""
        aloft, kinds = bool(ours[0][1] or theirs[0][1]), []
        for cells in self._exposed(ours, theirs), self._exposed(theirs, ours):
            alike: dict[tuple[int, bool], list[Place]] = {}
            for cell in cells:
                alike.setdefault((self.elevation(cell), cell[0] in self.high), []).append(cell[0])
            kinds.append(alike.items())
        return any(
            self.sheet.any_clear(near, far, self._screen(max(one[0], other[0]), aloft, one[1] or other[1], False))
            for (one, near), (other, far) in product(*kinds)
        )

    def _exposed(self, ours: Sequence[Cell], theirs: Sequence[Cell]) -> list[Cell]:
        """Those of ours that theirs might see: a clear line is also a walk over clear squares between the two."""
        near, far = tuple(place for place, _ in ours), tuple(place for place, _ in theirs)
        eye, on_wall = max(map(self.elevation, (*ours, *theirs))), not self.high.keys().isdisjoint(near + far)
        screen, sheet = self._screen(eye, bool(ours[0][1] or theirs[0][1]), on_wall, False), self.sheet
        lit = sheet.flood(sheet.bits(frozenset(far)), sheet.bits(bodies.hull(near, far)) & ~screen, {})
        return [cell for cell in ours if any(lit.get(at) is not None for at in (cell[0], *self.field.around(cell[0])))]

    def cover(self, cell: Cell, source: Cell) -> str | None:
        """What gives half cover. Several kinds do not add up."""
        place = cell[0]
        if cell[1]:
            return None
        if place in self.hills and self.hills[place] > self.elevation(source):
            return "High ground"
        return "Forest" if place in self.forest else "Wall" if place in self.low or place in self.high else None


_any_of_many = lru_cache(maxsize=16)(Ground.glimpses)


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


@lru_cache(maxsize=1024)
def _cells(piece: Entity, at: Place, offsets: tuple[Place, ...], height: int) -> dict[Cell, tuple[Entity, ...]]:
    return {((at[0] + dx, at[1] + dy), height): (piece,) for dx, dy in offsets}


@derived(Position, Spread, Aloft, Attached, Piece, Strength, Gone)
def holders(world: World) -> dict[Cell, tuple[Entity, ...]]:
    """Who takes up each cell. A unique who is attached or down takes up none."""
    found: dict[Cell, tuple[Entity, ...]] = {}
    aloft = world.table(Aloft)
    placed, strengths, attached = world.table(Position), world.table(Strength), world.table(Attached)
    for piece, spread in world.each(Spread):
        if piece in placed and strengths[piece].now > 0 and piece not in attached:
            cells = _cells(piece, placed[piece].at, spread.offsets, aloft[piece].height if piece in aloft else 0)
            if found.keys().isdisjoint(cells.keys()):
                found.update(cells)
            else:
                found.update({cell: (*found.get(cell, ()), piece) for cell in cells})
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
