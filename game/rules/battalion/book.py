"""This rulebook behind the Rulebook protocol."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

from game.engine.agenda import Table
from game.engine.orders import Form, Order
from game.engine.rulebook import Action, Card, Look, Muster, Schema, Tag
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Place, Strength
from game.engine.world import GAME, Entity, World
from game.rules.battalion import actions, cards, fields, movement, muster, orders, overruling, turns
from game.rules.battalion.abilities import spot_the_unseen
from game.rules.battalion.components import Active, Leader, Ledger, Wall
from game.rules.battalion.profile import activation, worth_of
from game.rules.battalion.results import at_once
from game.rules.battalion.tactics import BattalionTactics
from game.rules.core.base import FORMS, FieldRules
from game.rules.core.overruling import status_form


class Battalion(FieldRules):
    name = "battalion"
    title = "Battalion"
    blurb = "Quick battles on hexes. Every blow of a round lands together, and leaders bring the tricks."
    primer = (
        "Each battalion moves, then attacks an adjacent enemy once for every three units that it has. A hit costs the "
        "enemy a unit. Losses, in orange, land together when the round ends, so a doomed battalion still fights. The "
        "attacked may counterattack once a round, but each miss costs them a unit. A step into or out of difficult "
        "ground ends a move. Giving another battalion an order ends the turn of the last."
    )
    controls = (("Ctrl-click", "Attack with one roll, and keep the rest"),)
    unit_word = "battalion"
    strength_word = "unit"
    garrison_share = 0.7
    schema = Schema(
        fields.HouseRules, fields.SideFields, fields.UnitFields, fields.StructureFields, {"ability": fields.Ability}
    )
    tactics = BattalionTactics()
    questions = MappingProxyType({"counter": "Counterattack"})
    switchboard = overruling.SWITCHES

    def forms(self, world: World) -> tuple[Form, ...]:
        return (
            Form("PIECE move PLACE", "a move 4,3"),
            Form("PIECE attack TARGET NUMBER?", "a attack b"),
            Form("PIECE breach TARGET NUMBER?", "a breach w"),
            Form("PIECE use NAME TARGET? PLACE*", "a use meteor b", actions.ability_names(world), "leader with"),
            Form("PIECE hold", "a hold"),
            Form("PIECE counter", "b counter"),
            status_form(self.switchboard),
            *FORMS,
        )

    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        return movement.barrier(world, piece, place)

    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        for entry in entries:
            muster.enlist(world, scenario, entry)

    def faults(self, scenario: Scenario) -> Iterable[str]:
        return muster.faults(scenario)

    def army(self, wanted: Muster) -> dict[str, Any]:
        return muster.army(wanted)

    def begin(self, table: Table) -> None:
        spot_the_unseen(table)
        table.then(turns.begin_round)

    def check_play(self, world: World, order: Order) -> None:
        orders.check(world, order)

    def play(self, table: Table, order: Order) -> None:
        orders.play(table, order)

    def side_left(self, table: Table) -> None:
        table.world.remove(GAME, Active)
        table.then(turns.end_turn)

    def settle(self, table: Table) -> None:
        world = table.world
        for piece, ledger in world.each(Ledger):
            strength = world.get(piece, Strength)
            if not at_once(world) and strength.now != ledger.opening:
                world.update(piece, Ledger, opening=strength.now, fallen=strength.full - strength.now)

    def ready_to_play(self, world: World, side: Entity) -> list[Entity]:
        return actions.ready(world, side)

    def active(self, world: World) -> Entity | None:
        return actions.active(world)

    def play_actions(self, world: World, piece: Entity) -> list[Action]:
        return list(actions.actions(world, piece))

    def play_options(self, world: World, action: Action) -> list[Order]:
        return actions.options(world, action)

    def route(self, world: World, order: Order) -> tuple[Place, ...]:
        if order.verb != "move" or order.piece is None:
            return ()
        return movement.route(world, order.piece, order.places[0])

    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        return actions.approaches(world, piece, target)

    def worth(self, world: World, piece: Entity) -> float:
        return 0.0 if world.has(piece, Wall) else worth_of(world, piece, world.get(piece, Strength).now)

    def conditions(self, world: World, piece: Entity) -> list[Tag]:
        return cards.conditions(world, piece)

    def card(self, world: World, piece: Entity) -> Card:
        return cards.card(world, piece, self.statuses(world, piece))

    def look(self, world: World, piece: Entity) -> Look:
        return Look(led=world.has(piece, Leader), spent=activation(world, piece).done)

    def ground(self, world: World, place: Place) -> Tag:
        return cards.ground(world, place)


RULES = Battalion()
