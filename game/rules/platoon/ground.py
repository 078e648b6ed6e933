"""The ground as one team finds it: the map, with rubble, structures and the lasting areas of spells laid over it."""

import dataclasses
from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, lru_cache

from game.board.field import Board, Feature, Footprint, Map, board
from game.board.terrain import TERRAIN
from game.engine.orders import notation
from game.engine.state import Piece, Place, Position, Side, teams
from game.engine.world import Entity, World, derived
from game.rules.platoon.components import Troops, Zone
from game.rules.platoon.fields import Region

WHOLE_MOVE = 99
SLOWEST_STEP = 8  # what a hazard or the worst ground counts for, to one who plans a way
COSTS: dict[str, tuple[int | None, int | None]] = {  # on foot and mounted; None is barred
    **dict.fromkeys(".rwi+hH", (1, 1)),
    **dict.fromkeys("fb", (2, 3)),
    **dict.fromkeys("m=", (2, 2)),
    **dict.fromkeys("F#B~", (None, None)),
    "M": (WHOLE_MOVE, WHOLE_MOVE),
    "t": (2, None),
}


@dataclasses.dataclass(eq=False)
class Ground:
    field: Board
    built: frozenset[Place]  # where structures with stories stand
    letters: dict[Place, str] = dataclasses.field(default_factory=dict)  # where they differ from the map's
    regions: dict[Place, list[Region]] = dataclasses.field(default_factory=lambda: defaultdict(list))
    known: dict[object, object] = dataclasses.field(default_factory=dict)  # for what is worked out from it
    _goings: dict[object, dict[Place, int]] = dataclasses.field(default_factory=dict)

    @cached_property
    def obstacles(self) -> frozenset[Place]:
        """Every place that might block sight."""
        tall = {letter for letter, terrain in TERRAIN.items() if terrain.opaque or terrain.height}
        bare = _bare(self.field)
        maybe = self.field if self is bare else bare.obstacles | self._altered
        return frozenset((*self.regions, *self.built, *(place for place in maybe if self.letter(place) in tall)))

    @cached_property
    def _altered(self) -> frozenset[Place]:
        """Every place that may differ from the bare map's."""
        return frozenset(at for at in (*self.built, *self.letters, *self.regions, *self.hazards) if at in self.field)

    @cached_property
    def hazards(self) -> frozenset[Place]:
        """Where an area would harm whoever enters or passes."""
        found: set[Place] = set()
        for place, regions in self.regions.items():
            for region in regions:
                found |= {place} if region.contact and not region.enemies_only else set()
                found |= set(self.field.neighbours[place]) if region.troops else set()
        return frozenset(found)

    def letter(self, place: Place) -> str:
        return self.letters.get(place) or self.field.rows[place[1]][place[0]]

    def height(self, place: Place) -> int:
        return TERRAIN[self.letter(place)].height

    def over(self, place: Place) -> list[Region]:
        return self.regions.get(place, [])

    def is_rough(self, place: Place) -> bool:
        return COSTS[self.letter(place)][0] != 1

    def cost(self, place: Place, troops: Troops) -> int | None:
        """To enter a place on the ground. None if it is barred."""
        if place in self.built:
            return None
        if place in self.regions and any(troops.hd < region.solid_under_hd for region in self.regions[place]):
            return None
        cost = COSTS[self.letter(place)][troops.mounted]
        return None if troops.form == "WM" and cost != 1 else cost

    def gait(self, troops: Troops, aloft: bool) -> Hashable:
        """Equal for all who find this ground the same to cross."""
        return aloft, troops.mounted, troops.form == "WM", bool(self.regions) and troops.hd

    def going(self, troops: Troops, aloft: bool) -> dict[Place, int]:
        """What each place that can be entered counts for, to one who plans a way."""
        if (gait := self.gait(troops, aloft)) not in self._goings:
            bare = _bare(self.field)
            going = {} if self is bare else dict(bare.going(troops, aloft))
            for at in self.field if self is bare else self._altered:
                if cost := 1 if aloft else self.cost(at, troops):
                    going[at] = SLOWEST_STEP if at in self.hazards else min(SLOWEST_STEP, cost)
                else:
                    going.pop(at, None)
            self._goings[gait] = going
        return self._goings[gait]


@lru_cache(maxsize=4)
def _bare(field: Board) -> Ground:
    return Ground(field, frozenset())


@derived(Map, Zone, Footprint, Feature)
def _grounds(world: World) -> dict[object, Ground]:
    return {}


@derived(Piece, Zone)
def _low_walls(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.type == "low-wall"]


@derived(Map, Zone, Footprint, Feature, Piece, Position, Side)
def _underfoot(world: World) -> dict[Entity, Ground]:
    return {}


def ground_for(world: World, piece: Entity) -> Ground:
    known = _underfoot(world)
    if piece not in known:
        known[piece] = _ground_for(world, piece)
    return known[piece]


def _ground_for(world: World, piece: Entity) -> Ground:
    walls = tuple(position.at for wall in _low_walls(world) if (position := world.find(wall, Position)))
    team, known = teams(world)[piece] if world.table(Zone) else None, _grounds(world)
    if (team, walls) not in known:
        known[team, walls] = _survey(world, team, walls)
    return known[team, walls]


def barrier(world: World, piece: Entity, place: Place) -> str | None:
    own, terrain = world.find(piece, Troops), board(world).terrain(place)
    if own is None or own.form == "FL" or ground_for(world, piece).cost(place, own):
        return None
    return notation(place) + (
        f" is {terrain.name.lower()}, which is barred" if terrain.impassable else " is barred to it"
    )


def _survey(world: World, team: Entity | None, walls: tuple[Place, ...]) -> Ground:
    built = frozenset(place for spread in world.table(Footprint).values() for place in spread.places)
    rubble = {feature.at: "b" for feature in world.table(Feature).values()}
    ground = Ground(board(world), built, rubble | dict.fromkeys(walls, "t"))
    for entity in sorted(world.table(Zone), key=lambda entity: int(entity.rpartition(".")[2])):  # the latest on top
        zone = world.get(entity, Zone)
        friendly, region = zone.team == team, zone.region
        letter = None if friendly and region.illusion else (friendly and region.for_friends) or region.terrain
        for place in zone.places:
            ground.regions[place].append(region)
            if letter:
                ground.letters[place] = letter
    return ground
