"""The half of the Rulebook protocol that is the same for all. A rulebook built on it supplies the fighting."""

from abc import abstractmethod
from collections.abc import Iterable

from game.engine.agenda import Table, awaits_dice, task
from game.engine.errors import Refused
from game.engine.orders import Form, Order
from game.engine.rulebook import Action, Tag
from game.engine.scenario import Scenario
from game.engine.secrets import SeenBy
from game.engine.standing import is_hunted, staked
from game.engine.state import (
    Gone,
    Outcome,
    Piece,
    Place,
    Provisional,
    Reserve,
    Spot,
    Turn,
    Undeployed,
    attached_to,
    fighting,
    name_of,
)
from game.engine.world import GAME, Entity, World
from game.rules.core import deployment, objectives, overruling
from game.rules.core.deployment import deploying
from game.rules.core.overruled import Overrulable
from game.rules.core.pieces import obstacle

FORMS = (
    Form("PIECE place PLACE", "a place 2,1"),
    Form("review", "review"),
    Form("end", "end"),
    Form("pass", "pass"),
    Form("concede", "concede"),
    *overruling.FORMS,
)


class FieldRules(Overrulable):
    secret_deployment = True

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

    def worth(self, world: World, piece: Entity) -> float:
        """By its `Stake`. A rulebook that gives none says otherwise."""
        return staked(world, piece)

    def stories(self, world: World, piece: Entity, place: Place) -> Iterable[int]:
        """The stories at a place that a piece might be deployed on."""
        return ()

    def post(self, world: World, piece: Entity) -> Spot | None:
        """Where `end` deploys a piece, if not in the line."""
        return None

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

    def set_up(self, table: Table, scenario: Scenario) -> None:
        self._muster(table.world, scenario)
        table.world.put(GAME, Turn(scenario.sides[0].id))  # while any real dice that decide it are rolled
        table.then(_deploy_on)

    def deploy_on(self, table: Table) -> None:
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
            self.check_overruling(world, order)
        elif order.verb == "place" and order.piece:
            self.check_place(world, order.piece, order)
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
            self.overrule(table, order)
            self.settle(table)
        elif order.verb == "concede":
            objectives.concede(table, side)
            if not was_deploying and not world.has(GAME, Outcome):
                self.side_left(table)
        elif order.verb == "place" and order.piece:
            self.place(table, order.piece, order)
        elif order.verb == "review":
            world.put(side, deployment.Reviewing())
        elif was_deploying and (batch := self.batch(world, side)):
            self.place_batch(table, batch)
        elif was_deploying:
            world.remove(side, deployment.Reviewing)
        else:
            self.play(table, order)
        if was_deploying:
            self.deploy_on(table)

    def check_place(self, world: World, piece: Entity, order: Order) -> None:
        deployment.check_place(world, self.barrier_on(self.story_meant(world, order)), piece, order.places[0])

    def place(self, table: Table, piece: Entity, order: Order) -> None:
        self._place(table, piece, (order.places[0], self.story_meant(table.world, order)))
        if order.facing:
            self.face(table.world, piece, order.facing)

    def place_batch(self, table: Table, batch: list[Entity]) -> None:
        for piece in batch:
            if post := self.post(table.world, piece):
                self._place(table, piece, post)
        if rest := [piece for piece in batch if table.world.has(piece, Undeployed)]:
            deployment.place_all(table, self.barrier, rest, self.secret_deployment)

    def _place(self, table: Table, piece: Entity, spot: Spot) -> None:
        deployment.place(table, self.barrier_on(spot[1]), piece, spot[0], self.secret_deployment, spot[1])

    def ready(self, world: World, side: Entity) -> list[Entity]:
        if world.has(GAME, Outcome) or world.get(GAME, Turn).side != side or awaits_dice(world):
            return []
        return self.due(world, side) if deploying(world) else self.ready_to_play(world, side)

    def actions(self, world: World, piece: Entity) -> list[Action]:
        if world.get(piece, Piece).kind == "structure" or world.has(GAME, Outcome) or awaits_dice(world):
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
            if deployment.in_zone(world, order.piece, at)
            and not obstacle(world, self.barrier_on(story), order.piece, at)
        ]

    def statuses(self, world: World, piece: Entity) -> list[Tag]:
        if gone := world.find(piece, Gone):
            return [Tag(gone.fate.capitalize(), "It has left the battle.", "bad")]
        if reserve := world.find(piece, Reserve):
            return [Tag("Arriving", f"It comes on in round {reserve.round}.")]
        if world.has(piece, Undeployed):
            return [Tag("Undeployed", "It waits to be placed.")]
        marked = [Tag("Objective", "Its loss decides the battle.", "bad")] if is_hunted(world, piece) else []
        return marked + self.conditions(world, piece)


@task("core.deploy")
def _deploy_on(table: Table) -> None:
    assert isinstance(table.rules, FieldRules)
    table.rules.deploy_on(table)
