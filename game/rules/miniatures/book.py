"""The `miniatures` rulebook. While a clash's board is the active one, questions about play are put to the clash."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from game.board.blocks import Based, pin_of
from game.board.field import occupants
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.names import key, listed
from game.engine.odds import Odds, rehearsed, sampled
from game.engine.orders import END, Form, Order
from game.engine.rulebook import Action, Card, Chain, Laid, Look, Muster, Nerve, Schema, Tag, Tally, Trial
from game.engine.scenario import PieceEntry, Scenario
from game.engine.secrets import SeenBy
from game.engine.state import Gone, Pin, Place, Position, Reserve, name_of
from game.engine.world import GAME, Changes, Entity, World, derived
from game.rules.core import deployment
from game.rules.core.base import FORMS, FieldRules
from game.rules.core.deployment import deploying
from game.rules.core.overruling import TERRAIN_FORM, status_form
from game.rules.fifth.figures import figure_for
from game.rules.miniatures import (
    actions,
    armies,
    cards,
    fields,
    handling,
    layout,
    muster,
    orders,
    overruling,
    placing,
    spells,
    turns,
)
from game.rules.miniatures.clash import footwork, meeting, offers, powers
from game.rules.miniatures.clash import orders as clash_orders
from game.rules.miniatures.clash.state import Fighter, acting, is_on, waiting
from game.rules.miniatures.components import Acting, Stats
from game.rules.miniatures.tactics import TableTactics

WAYS = Form("clash CHOICE TALLY*", "clash result h=12 k=0 a=3", choices=("play", "auto", "result"))
STATUSES = status_form(overruling.SWITCHES)


@derived(Stats)
def _table_forms(world: World) -> tuple[Form, ...]:
    known = tuple(sorted({key(spell.name) for own in world.table(Stats).values() for spell in own.spells}))
    return (
        Form("PIECE move POINT NUMBER?", "a move 12.5,30 90"),
        Form("PIECE files NUMBER", "a files 4"),
        Form("PIECE cast NAME POINT", "h cast fireball 20,14", known, "spell"),
        *(Form(f"PIECE {verb} TARGET", f"a {verb} b") for verb in ("attack", "shoot", "rally", "attach", "bring")),
        *(Form(f"PIECE {verb}", f"a {verb}") for verb in ("disengage", "detach", "hold", "yield")),
        *(Form(word, word) for word in ("first", "second")),
        WAYS,
        Form("PIECE place POINT NUMBER?", "a place 12.5,30 90"),
        Form("gm move PIECE POINT NUMBER?", "gm move a 12.5,30"),
        Form("gm add ANYONE POINT FIELDS", "gm add red 12.5,30 guard"),
        Form("gm build ANYONE POINT FIELDS", "gm build blue 12.5,30 low-wall"),
        TERRAIN_FORM,
        STATUSES,
        *(form for form in FORMS if "PLACE" not in form.pattern),
    )


class Miniatures(FieldRules):
    name = "miniatures"
    title = "Miniatures"
    blurb = "An open table, a tape measure and handfuls of d20. Morale breaks units, and heroes who meet fight it out."
    primer = (
        "Each turn the sides roll for initiative, and then activate their units one by one: each moves, at 5 points "
        "an inch, before or after one maneuver. Front stands within an inch roll a d20 each to beat AC, and hits "
        "divided by HD are the stands slain. Enemies on opposite sides give advantage. At each quarter lost a unit "
        "saves: one failure frightens it, and a second routs it unless a hero rallies it. Heroes who meet clash in a "
        "fifth-edition fight. An army is beaten with two thirds of its units slain or routed."
    )
    controls = (
        ("Drag", "Move a unit. It squares up to an enemy that it meets"),
        ("Knob, wheel, Q, E", "Turn it where it stands, or as it moves"),
        ("Ctrl", "Drag without snapping"),
        ("U", "Inches or centimetres"),
    )
    unit_word = "unit"
    strength_word = "stand"
    grid, borrows, book_word = "table", "mass", "More"
    footing, elbow_room = armies.FOOTING, 1.3
    schema = Schema(fields.HouseRules, fields.SideFields, fields.UnitFields, fields.StructureFields, {})
    tactics = TableTactics()
    switchboard = overruling.SWITCHES

    def forms(self, world: World) -> tuple[Form, ...]:
        return (*offers.forms(world), WAYS, STATUSES, *FORMS) if is_on(world) else _table_forms(world)

    def is_hero(self, entry: PieceEntry) -> bool:
        return fields.is_hero(entry.fields)

    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        muster.enlist(world, scenario, list(entries))

    def faults(self, scenario: Scenario) -> Iterable[str]:
        return muster.faults(scenario)

    def army(self, wanted: Muster) -> dict[str, Any]:
        return armies.army(wanted)

    def figure(self, fields: Any, name: str) -> str | None:
        return figure_for(fields, name) if fields.attacks else "captain" if fields.hero or fields.general else None

    def adopt(self, table: Mapping[str, Any]) -> dict[str, Any]:
        return muster.adopt(table)

    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        """For the game master in a clash. On the table, pieces are put down by `placing`."""
        others = [other for other in occupants(world, (place, 0)) if other != piece]
        return f"that square is held by {name_of(world, others[0])}" if others else None

    def stand(self, world: World, units: Iterable[PieceEntry]) -> Iterator[str]:
        return placing.stand(world, units)

    def crowding(self, world: World, scenario: Scenario) -> Iterator[str]:
        for side in scenario.sides:
            posts = layout.line_up(world, deployment.unplaced(world, side.id))
            if homeless := next((piece for piece, block in posts.items() if block is None), None):
                yield f'unit "{homeless}": there is no room for it in the zone of side "{side.id}"; make that larger'

    def check_place(self, world: World, piece: Entity, order: Order) -> None:
        if not (world.has(piece, Based) and order.point):
            raise Refused("deployment", f"{name_of(world, piece)} is not waiting to be deployed")
        placing.check_place(world, piece, placing.asked(world, order))

    def place(self, table: Table, piece: Entity, order: Order) -> None:
        placing.place(table, piece, placing.asked(table.world, order))

    def place_batch(self, table: Table, batch: list[Entity]) -> None:
        placing.place_all(table, batch)

    def check_overruling(self, world: World, order: Order) -> None:
        if not overruling.check(world, order):
            super().check_overruling(world, order)

    def overrule(self, table: Table, order: Order) -> None:
        if not overruling.carry_out(table, order):
            super().overrule(table, order)

    def admit(self, table: Table, order: Order, recruits: Changes) -> None:
        if is_on(table.world):
            raise Refused("gm", "the clash must be settled first")
        super().admit(table, order, recruits)

    def settle(self, table: Table) -> None:
        overruling.settle(table)

    def carry_out(self, table: Table, order: Order) -> None:
        if order.verb == "concede" and is_on(table.world):
            turns.break_off(table)
        else:
            super().carry_out(table, order)

    def begin(self, table: Table) -> None:
        for hero, _ in table.world.each(SeenBy):  # one whom the game master parted from his unit while it deployed
            table.world.remove(hero, SeenBy)
        table.then(turns.begin_turn)

    def check_play(self, world: World, order: Order) -> None:
        if order.verb == "clash":
            meeting.check_way(world, order)
        else:
            (clash_orders if is_on(world) else orders).check(world, order)

    def play(self, table: Table, order: Order) -> None:
        (meeting if is_on(table.world) else orders).play(table, order)

    def side_left(self, table: Table) -> None:
        table.then(turns.end_side)

    def ready_to_play(self, world: World, side: Entity) -> list[Entity]:
        return waiting(world) if is_on(world) else turns.ready(world, side)

    def active(self, world: World) -> Entity | None:
        now = None if is_on(world) else world.find(GAME, Acting)
        return now.piece if now and world.has(now.piece, Position) else None

    def closing(self, world: World) -> Order:
        return Order("hold", acting(world)) if is_on(world) else END

    def play_actions(self, world: World, piece: Entity) -> list[Action]:
        if is_on(world):
            return list(offers.actions(world, piece)) if world.has(piece, Fighter) else []
        return list(actions.actions(world, piece))

    def options(self, world: World, action: Action) -> list[Order]:
        if action.reason or action.order.verb != "place":
            return super().options(world, action)
        return [action.order.but(point=block.at) for block in placing.posts(world, action.order.piece or "")]

    def play_options(self, world: World, action: Action) -> list[Order]:
        return list((offers if is_on(world) else actions).aims(world, action.order))

    def route(self, world: World, order: Order) -> tuple[Place, ...]:
        walks = is_on(world) and order.verb in ("move", "dash") and world.has(order.piece or "", Fighter)
        return clash_orders.path_of(world, order) if walks and order.places else ()

    def reach(self, world: World, action: Action) -> Collection[Place]:
        return super().reach(world, action) if is_on(world) else ()

    def shape(self, world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
        return (
            super().shape(world, action, place, point)
            if is_on(world)
            else actions.shape(world, action.order, pin_of(point))
        )

    def covers(self, world: World, order: Order) -> Collection[Place]:
        return powers.covered(world, order) if order.verb == "use" else order.places

    def trial(self, world: World, piece: Entity, centre: Pin, heading: int | None, snap: bool = True) -> Trial | None:
        if is_on(world) or not world.has(piece, Based) or world.has(piece, Gone) or world.has(piece, Reserve):
            return None
        if deploying(world):
            return handling.deployed(world, piece, centre, heading)
        return handling.dragged(world, piece, centre, heading, snap)

    def laid(self, world: World, order: Order) -> Laid:
        return Laid() if is_on(world) else actions.laid(world, order)

    def caution(self, world: World, order: Order) -> str:
        foes = footwork.provoked(world, order.piece or "", self.route(world, order)) if self.route(world, order) else []
        return f"{listed(name_of(world, foe) for _, foe in foes[:2])} will strike as he leaves" if foes else ""

    def odds(self, world: World, order: Order) -> Odds | None:
        if order == meeting.AUTO:
            return sampled(self, world, order, meeting.FIGHT)
        if is_on(world):
            return clash_orders.odds(world, order)
        return spells.odds(world, order) if order.verb == "cast" else None

    def clash_odds(self, world: World, moves: Iterable[Order]) -> Iterator[Odds | None]:
        return rehearsed(self, world, lambda table: meeting.rehearse(table, moves))

    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        return [] if deploying(world) else (offers if is_on(world) else actions).approaches(world, piece, target)

    def conditions(self, world: World, piece: Entity) -> list[Tag]:
        return (offers.conditions if world.has(piece, Fighter) else cards.conditions)(world, piece)

    def card(self, world: World, piece: Entity) -> Card:
        return (offers.card if world.has(piece, Fighter) else cards.card)(world, piece, self.statuses(world, piece))

    def look(self, world: World, piece: Entity) -> Look:
        return (offers.look if world.has(piece, Fighter) else cards.look)(world, piece)

    def ground(self, world: World, place: Place) -> Tag:
        return cards.ground(world, place)

    def chain(self, world: World) -> Chain | None:
        return offers.chain(world) if is_on(world) else None

    def nerve(self, world: World, side: Entity) -> Nerve:
        return cards.army_nerve(world, side)

    def charge(self, world: World, piece: Entity, target: Entity, toward: Pin) -> Trial | None:
        return None if is_on(world) or deploying(world) else handling.charging(world, piece, target, toward)

    def side_actions(self, world: World) -> list[Action]:
        return meeting.side_actions(world) if is_on(world) else []

    def tallies(self, world: World) -> list[Tally]:
        return meeting.tallies(world)

    def details(self, world: World, piece: Entity) -> dict[str, Any]:
        return cards.details(world, piece)


RULES = Miniatures()
