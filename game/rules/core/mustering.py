"""Puts a scenario into the world, and says what in it does not fit."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from game.board.field import FIELD, Footprint, Map, Spread, board, footprint
from game.engine.orders import notation
from game.engine.rulebook import Rulebook
from game.engine.scenario import PieceEntry, Scenario
from game.engine.standing import counting
from game.engine.state import (
    Aloft,
    Attached,
    Clock,
    Piece,
    Place,
    Position,
    Reserve,
    Score,
    Strength,
    Title,
    Undeployed,
    attached_to,
    is_hero,
)
from game.engine.world import GAME, Entity, World
from game.rules.core import deployment, overruling
from game.rules.core.pieces import can_share, obstacle, put


class Mustering(Rulebook):
    @abstractmethod
    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        """What keeps a piece off a place on the map, other units aside."""

    @abstractmethod
    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        """Gives each new piece its Strength and this rulebook's own components."""

    @abstractmethod
    def faults(self, scenario: Scenario) -> Iterable[str]:
        """What is wrong with this rulebook's own fields."""

    def is_hero(self, entry: PieceEntry) -> bool:
        return False

    def story_for(self, world: World, piece: Entity, place: Place, wanted: int | None) -> int:
        """The story that is meant by a place. 0 is the ground."""
        return wanted or 0

    def no_room(self, world: World, piece: Entity, place: Place, story: int) -> str | None:
        """What keeps a piece off a story."""
        return f"there is no structure with stories at {notation(place)}"

    def prepare(self, world: World, scenario: Scenario) -> None:
        """Anything more that the scenario gives this rulebook, once all its pieces are known."""

    def problems(self, scenario: Scenario, world: World | None = None) -> Iterator[str]:
        yield from self.faults(scenario)
        world = World() if world is None else world
        yield from self._muster(world, scenario)
        yield from self.crowding(world, scenario)
        for number, goal in enumerate(scenario.objectives, 1):
            for place in goal.at:
                if place not in board(world):
                    yield f"objective {number}: {notation(place)} is off the map"
            if goal.kind == "exit" and goal.count > (units := len(counting(world, goal.side or ""))):
                yield f'objective {number}: count is {goal.count}, but side "{goal.side}" has only {units} units'

    def crowding(self, world: World, scenario: Scenario) -> Iterator[str]:
        """The zones that are too small for what must deploy in them."""
        for entry in scenario.sides:
            if waiting := [unit for unit in deployment.unplaced(world, entry.id) if not is_hero(world, unit)]:
                zone = deployment.zone(world, entry.id)
                free = (place for place in zone if not obstacle(world, self.barrier, waiting[0], place))
                room = len(list(islice(free, len(waiting))))
                for unit in {world.find(unit, Spread): unit for unit in waiting if world.has(unit, Spread)}.values():
                    fitting = (at for at in zone if deployment.in_zone(world, unit, at))
                    if all(obstacle(world, self.barrier, unit, at) for at in fitting):
                        yield f'unit "{unit}": it fits nowhere in the zone of side "{entry.id}"; make it larger'
                        room = len(waiting)  # that says it all
                if room < len(waiting):
                    yield f'side "{entry.id}": {len(waiting)} units are to deploy, but its zone has room for {room}'

    def _muster(self, world: World, scenario: Scenario) -> list[str]:
        """Puts the scenario into the world, and returns what did not fit."""
        world.put(GAME, Title(scenario.name, scenario.briefing))
        world.put(GAME, Clock(0, scenario.rounds, scenario.first))
        world.put(GAME, scenario.house_rules)
        world.put(FIELD, Map(self.grid, scenario.terrain))
        for side in scenario.sides:
            world.put(side.id, side.side)
        for number, goal in enumerate(scenario.objectives, 1):
            world.put(f"objective:{number}", goal)
            world.put(f"objective:{number}", Score(()))
        problems = []
        self.enlist(world, scenario, (*scenario.structures, *scenario.units))
        for entry in (*scenario.structures, *scenario.units):
            strength = world.get(entry.id, Strength)
            if entry.strength is not None and entry.strength > strength.full:
                problems.append(
                    f'unit "{entry.id}": strength {entry.strength} is more than its {strength.full} at full'
                )
            world.update(entry.id, Strength, now=entry.strength or strength.now)
        for entry in scenario.structures:
            _introduce(world, entry, "structure")
        for entry in scenario.units:
            _introduce(world, entry, "hero" if self.is_hero(entry) else "unit")
        for entry in scenario.structures:
            places = spread.places if (spread := world.find(entry.id, Footprint)) else filter(None, [entry.at])
            if reason := next(filter(None, (overruling.no_room_to_build(world, entry.id, at) for at in places)), None):
                problems.append(f'structure "{entry.id}": {reason}')
                world.update(entry.id, Footprint, places=()) if spread else None
            elif entry.at:
                world.put(entry.id, Position(entry.at))
        self.prepare(world, scenario)
        return problems + list(self.stand(world, scenario.units))

    def stand(self, world: World, units: Iterable[PieceEntry]) -> Iterator[str]:
        """Stands the pieces that the scenario places, and says which do not fit."""
        empty, taken = world.fork(), dict[tuple[Place, Aloft | None], list[Entity]]()
        for entry in (entry for entry in units if not world.has(entry.id, Attached)):
            filled = [
                (at, world.find(entry.id, Aloft)) for at in (footprint(world, entry.id, entry.at) if entry.at else ())
            ]
            rivals = [
                (at[0], other) for at in filled for other in taken.get(at, ()) if not can_share(world, entry.id, other)
            ]
            story = self.story_for(empty, entry.id, entry.at, getattr(entry.fields, "story", None)) if entry.at else 0
            if entry.at and story and not entry.arrives:
                if reason := self.no_room(world, entry.id, entry.at, story):
                    yield f'unit "{entry.id}": {reason}'
                else:
                    put(world, entry.id, entry.at, story)
            elif entry.at and not story and (reason := obstacle(empty, self.barrier, entry.id, entry.at)):
                yield f'unit "{entry.id}": {reason}'
            elif entry.arrives or entry.at is None:
                for piece in (entry.id, *attached_to(world, entry.id)):
                    world.put(piece, Reserve(entry.arrives, entry.at) if entry.arrives else Undeployed())
            elif rivals:
                yield f'unit "{entry.id}": {notation(rivals[0][0])} is already held by unit "{rivals[0][1]}"'
            else:
                for at in filled:
                    taken.setdefault(at, []).append(entry.id)
                put(world, entry.id, entry.at)


def _introduce(world: World, entry: PieceEntry, kind: Literal["unit", "hero", "structure"]) -> None:
    starting = world.get(entry.id, Strength).now
    world.put(entry.id, Piece(entry.side, entry.name, kind, entry.type, entry.figure, entry.picture, starting))
