"""The half of the Rulebook protocol that is the same for all. A rulebook built on it supplies the fighting."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from game.board.field import FIELD, Footprint, Map, Spread, board, footprint
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.orders import Form, Order, notation
from game.engine.rulebook import Action, Rulebook, Tag
from game.engine.scenario import PieceEntry, Scenario
from game.engine.secrets import SeenBy
from game.engine.state import (
    Aloft,
    Attached,
    Clock,
    Facing,
    Gone,
    Objective,
    Outcome,
    Piece,
    Place,
    Position,
    Provisional,
    Reserve,
    Score,
    Spot,
    Stake,
    Strength,
    Title,
    Turn,
    Undeployed,
    armies,
    attached_to,
    fighting,
    is_hero,
    name_of,
    troops,
)
from game.engine.world import GAME, Entity, World
from game.rules.core import deployment, objectives, overruling
from game.rules.core.deployment import deploying
from game.rules.core.pieces import Barrier, can_share, obstacle, put

FORMS = (
    Form("PIECE place PLACE", "a place 2,1"),
    Form("review", "review"),
    Form("end", "end"),
    Form("pass", "pass"),
    Form("concede", "concede"),
    *overruling.FORMS,
)


class FieldRules(Rulebook):
    secret_deployment = True

    @abstractmethod
    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        """What keeps a piece off a place on the map, other units aside."""

    @abstractmethod
    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        """Gives each new piece its Strength and this rulebook's own components."""

    @abstractmethod
    def faults(self, scenario: Scenario) -> Iterable[str]:
        """What is wrong with this rulebook's own fields."""

    @abstractmethod
    def begin(self, table: Table) -> None:
        """Starts round 1, once the armies are deployed."""

    @abstractmethod
    def check_play(self, world: World, order: Order) -> None: ...

    @abstractmethod
    def play(self, table: Table, order: Order) -> None: ...

    @abstractmethod
    def side_left(self, table: Table) -> None:
        """The side whose turn it was has conceded, and the battle goes on."""

    @abstractmethod
    def play_actions(self, world: World, piece: Entity) -> list[Action]: ...

    @abstractmethod
    def play_options(self, world: World, action: Action) -> list[Order]: ...

    @abstractmethod
    def ready_to_play(self, world: World, side: Entity) -> list[Entity]: ...

    @abstractmethod
    def conditions(self, world: World, piece: Entity) -> list[Tag]:
        """The statuses of a piece that stands on the map."""

    def is_hero(self, entry: PieceEntry) -> bool:
        return False

    def stories(self, world: World, piece: Entity, place: Place) -> Iterable[int]:
        """The stories at a place that a piece might be deployed on."""
        return ()

    def story_for(self, world: World, piece: Entity, place: Place, wanted: int | None) -> int:
        """The story that is meant by a place. 0 is the ground."""
        return wanted or 0

    def no_room(self, world: World, piece: Entity, place: Place, story: int) -> str | None:
        """What keeps a piece off a story."""
        return f"there is no structure with stories at {notation(place)}"

    def post(self, world: World, piece: Entity) -> Spot | None:
        """Where `end` deploys a piece, if not in the line."""
        return None

    def _story(self, world: World, order: Order) -> int:
        return self.story_for(world, order.piece or "", order.places[0], order.story) if order.places else 0

    def _barrier(self, story: int) -> Barrier:
        return (lambda world, piece, place: self.no_room(world, piece, place, story)) if story else self.barrier

    def next_to_deploy(self, table: Table) -> Entity | None:
        """The side that is to place a piece now."""
        world = table.world
        busy = (
            side
            for side in fighting(world)
            if deployment.unplaced(world, side) or world.has(side, deployment.Reviewing)
        )
        return next(busy, None)

    def due(self, world: World, side: Entity) -> list[Entity]:
        """The pieces that a side may place now."""
        return deployment.unplaced(world, side)

    def batch(self, world: World, side: Entity) -> list[Entity]:
        """The pieces that `end` places for it."""
        return self.due(world, side)

    def prepare(self, world: World, scenario: Scenario) -> None:
        """Anything more that the scenario gives this rulebook, once all its pieces are known."""

    def problems(self, scenario: Scenario) -> Iterator[str]:
        yield from self.faults(scenario)
        world = World()
        yield from self._muster(world, scenario)
        for entry in scenario.sides:
            if waiting := [unit for unit in deployment.unplaced(world, entry.id) if not is_hero(world, unit)]:
                zone = deployment.zone(world, entry.id)
                free = (place for place in zone if not obstacle(world, self.barrier, waiting[0], place))
                room = len(list(islice(free, len(waiting))))
                for unit in {world.find(unit, Spread): unit for unit in waiting if world.has(unit, Spread)}.values():
                    fitting = (at for at in zone if deployment.in_zone(world, unit, at))
                    if all(obstacle(world, self.barrier, unit, at) for at in fitting):
                        yield f'unit "{unit}": it fits nowhere in the zone of side "{entry.id}"; make it larger'
                if room < len(waiting):
                    yield f'side "{entry.id}": {len(waiting)} units are to deploy, but its zone has room for {room}'
        for number, goal in enumerate(scenario.objectives, 1):
            for place in goal.at:
                if place not in board(world):
                    yield f"objective {number}: {notation(place)} is off the map"
            if goal.kind == "exit" and goal.count > (
                units := len((armies if world.table(Stake) else troops)(world).get(goal.side or "", ()))
            ):
                yield f'objective {number}: count is {goal.count}, but side "{goal.side}" has only {units} units'

    def set_up(self, table: Table, scenario: Scenario) -> None:
        self._muster(table.world, scenario)
        self._deploy_on(table)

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
        return problems + list(self._stand(world, scenario.units))

    def _stand(self, world: World, units: Iterable[PieceEntry]) -> Iterator[str]:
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

    def _deploy_on(self, table: Table) -> None:
        world = table.world
        if world.has(GAME, Outcome):
            return
        if side := self.next_to_deploy(table):
            world.put(GAME, Turn(side))
            return
        for piece, _ in world.each(Provisional):
            for each in (piece, *attached_to(world, piece)):
                world.remove(each, Provisional, SeenBy)
        self.begin(table)

    def check(self, world: World, order: Order) -> None:
        if order.gm:
            overruling.check(world, self._barrier(self._story(world, order)), order)
        elif order.verb == "place" and order.piece:
            deployment.check_place(world, self._barrier(self._story(world, order)), order.piece, order.places[0])
            if reason := self._why_not_place(world, order.piece):
                raise Refused("deployment", reason)
        elif order.verb == "review":
            if not (deploying(world) and self.secret_deployment):
                raise Refused("deployment", "only a secret deployment can be kept open")
        elif order.verb != "concede" and not (order.verb == "end" and deploying(world)):
            if deploying(world):
                raise Refused("deployment", 'the armies are still deploying: place each piece, or "end" to place all')
            self.check_play(world, order)

    def carry_out(self, table: Table, order: Order) -> None:
        world, was_deploying = table.world, deploying(table.world)
        side = world.get(GAME, Turn).side
        if order.gm:
            overruling.carry_out(table, order, self._story(world, order))
            self.settle(table)
        elif order.verb == "concede":
            objectives.concede(table, side)
            if not was_deploying and not world.has(GAME, Outcome):
                self.side_left(table)
        elif order.verb == "place" and order.piece:
            self._place(table, order.piece, (order.places[0], self._story(world, order)))
            if order.facing:
                for piece in (order.piece, *attached_to(world, order.piece)):
                    world.put(piece, Facing(order.facing))
        elif order.verb == "review":
            world.put(side, deployment.Reviewing())
        elif was_deploying and (batch := self.batch(world, side)):
            for piece in batch:
                if post := self.post(world, piece):
                    self._place(table, piece, post)
            if rest := [piece for piece in batch if world.has(piece, Undeployed)]:
                deployment.place_all(table, self.barrier, rest, self.secret_deployment)
        elif was_deploying:
            world.remove(side, deployment.Reviewing)
        else:
            self.play(table, order)
        if was_deploying:
            self._deploy_on(table)

    def _place(self, table: Table, piece: Entity, spot: Spot) -> None:
        deployment.place(table, self._barrier(spot[1]), piece, spot[0], self.secret_deployment, spot[1])

    def ready(self, world: World, side: Entity) -> list[Entity]:
        if world.has(GAME, Outcome) or world.get(GAME, Turn).side != side:
            return []
        return self.due(world, side) if deploying(world) else self.ready_to_play(world, side)

    def actions(self, world: World, piece: Entity) -> list[Action]:
        if world.get(piece, Piece).kind == "structure" or world.has(GAME, Outcome):
            return []
        if not deploying(world):
            return self.play_actions(world, piece)
        reason = self._why_not_place(world, piece)
        about = (
            "Choose where it starts." + " The enemy does not see it until the battle begins." * self.secret_deployment
        )
        return [Action(Order("place", piece), "Place", "flag", "place", about, "move", "m", reason)]

    def _why_not_place(self, world: World, piece: Entity) -> str | None:
        if not deployment.placeable(world, piece):
            return "Its place is settled"
        turn = world.get(GAME, Turn).side
        if not self.secret_deployment and piece not in self.due(world, turn):
            return f"Others are to be placed first, by {name_of(world, turn)}"
        return None

    def opening(self, world: World) -> Order | None:
        reviewing = world.has(world.get(GAME, Turn).side, deployment.Reviewing)
        return Order("review") if deploying(world) and self.secret_deployment and not reviewing else None

    def options(self, world: World, action: Action) -> list[Order]:
        order = action.order
        if action.reason:
            return []
        if order.verb != "place" or order.piece is None:
            return self.play_options(world, action)
        zone = deployment.zone(world, world.get(order.piece, Piece).side)
        return [
            order.but(places=(at,), story=story or None)
            for at in zone
            for story in (*self.stories(world, order.piece, at), 0)
            if deployment.in_zone(world, order.piece, at) and not obstacle(world, self._barrier(story), order.piece, at)
        ]

    def statuses(self, world: World, piece: Entity) -> list[Tag]:
        if gone := world.find(piece, Gone):
            return [Tag(gone.fate.capitalize(), "It has left the battle.", "bad")]
        if reserve := world.find(piece, Reserve):
            return [Tag("Arriving", f"It comes on in round {reserve.round}.")]
        if world.has(piece, Undeployed):
            return [Tag("Undeployed", "It waits to be placed.")]
        hunted = any(goal.piece == piece for goal in world.table(Objective).values())
        marked = [Tag("Objective", "Its loss decides the battle.", "bad")] if hunted else []
        return marked + self.conditions(world, piece)


def _introduce(world: World, entry: PieceEntry, kind: Literal["unit", "hero", "structure"]) -> None:
    starting = world.get(entry.id, Strength).now
    world.put(entry.id, Piece(entry.side, entry.name, kind, entry.type, entry.figure, entry.picture, starting))
