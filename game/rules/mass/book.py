"""This rulebook behind the Rulebook protocol."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from game.board.field import Spread, footprint
from game.engine.agenda import Table
from game.engine.importing import Reading
from game.engine.names import listed
from game.engine.odds import Odds
from game.engine.orders import END, Form, Order
from game.engine.rulebook import Action, Card, Chain, Look, Muster, Schema, Tag
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import (
    CARDINALS,
    Attached,
    Direction,
    Piece,
    Place,
    Position,
    Strength,
    attached_to,
    host_of,
    is_hero,
    name_of,
)
from game.engine.world import GAME, Entity, World
from game.rules.core.base import FORMS, FieldRules
from game.rules.core.deployment import deploying
from game.rules.core.overruling import status_form
from game.rules.fifth import describing
from game.rules.fifth.creature import creature
from game.rules.fifth.figures import figure_for
from game.rules.fifth.reading import read_blocks
from game.rules.mass import (
    actions,
    armies,
    attacks,
    bodies,
    cards,
    checks,
    combat,
    fields,
    ground,
    hiding,
    muster,
    options,
    orders,
    overruling,
    pointing,
    turns,
)
from game.rules.mass.components import Formed, Hiding, Slot, altitude
from game.rules.mass.tactics import MassTactics


class Mass(FieldRules):
    name = "mass"
    title = "Mass"
    blurb = "Any fifth-edition stat block, by the thousand, on squares. Even a miss kills, so the first blow decides."
    primer = (
        "Units take turns by initiative, each with a move and an action. Every square that touches an enemy, or has "
        "him in range, rolls its attacks: a hit deals the maximum and a miss the average, times the troops in the "
        "square. Damage divided by hit points is the casualties. Hills and forest give +2 AC, and enemies on opposite "
        "sides give advantage. Leaving an enemy's touch lets him strike, unless you Disengage."
    )
    controls = (
        ("Outlines", "White: move. Blue: Dash."),
        ("1, 2, 3", "Line, column or box, facing the side that you point to"),
    )
    unit_word = "unit"
    strength_word = "troop"
    grid = "square"
    imports, book_word = True, "More"
    footing, points_to_hold, elbow_room = 3, 5, 1.5
    schema = Schema(fields.HouseRules, fields.SideFields, fields.UnitFields, fields.StructureFields, {})
    tactics = MassTactics()
    switchboard = overruling.SWITCHES

    def forms(self, world: World) -> tuple[Form, ...]:
        weapons, powers = actions.words(world)
        return (
            Form("PIECE move PLACE", "a move 4,3"),
            Form("PIECE fly PLACE NUMBER?", "a fly 4,3 2"),
            Form("PIECE dash", "a dash"),
            Form("PIECE dash PLACE NUMBER?", "a dash 4,3"),
            Form("PIECE form NAME? FACING? PLACE?", "a form line e", checks.FORMATIONS, "formation", facings=CARDINALS),
            Form("PIECE form NAME? PLACE FACING", "a form line e", checks.FORMATIONS, "formation", facings=CARDINALS),
            Form("PIECE attack TARGET? NAME?", "a attack b shortbow", weapons, "attack"),
            Form("PIECE attack NAME TARGET", "a attack b shortbow", weapons, "attack"),
            Form("PIECE use NAME TARGET? PLACE?", "a use fire-breath 6,3", powers, "area action"),
            Form("PIECE attach TARGET", "h attach a"),
            *(Form(f"PIECE {verb}", f"a {verb}") for verb in ("disengage", "dodge", "hide", "detach", "hold")),
            status_form(self.switchboard),
            *FORMS,
        )

    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        return ground.barrier(world, piece, place)

    def is_hero(self, entry: PieceEntry) -> bool:
        return bool(entry.fields.unique)

    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        muster.enlist(world, scenario, list(entries))

    def prepare(self, world: World, scenario: Scenario) -> None:
        for entry in scenario.units:
            if entry.fields.hidden and not world.has(entry.id, Attached):
                hiding.conceal(world, entry.id)

    def faults(self, scenario: Scenario) -> Iterable[str]:
        return muster.faults(scenario)

    def army(self, wanted: Muster) -> dict[str, Any]:
        return armies.army(wanted)

    def figure(self, fields: Any, name: str) -> str:
        return figure_for(fields, name)

    def read_types(self, text: str) -> list[Reading]:
        return read_blocks(text)

    def describe(self, fields: Any) -> tuple[str, ...]:
        return *describing.summary(creature(fields)), *filter(None, [fields.notes])

    def levy(self, table: Mapping[str, Any], troops: int) -> dict[str, Any]:
        return {"unique": True} if troops == 1 else {"troops": troops, "unique": False}

    def begin(self, table: Table) -> None:
        for piece, _ in table.world.each(Hiding):
            hiding.conceal(table.world, piece)
        turns.begin(table)

    def check_play(self, world: World, order: Order) -> None:
        checks.check(world, order)

    def play(self, table: Table, order: Order) -> None:
        orders.play(table, order)

    def side_left(self, table: Table) -> None:
        turns.end_turn(table)

    def carry_out(self, table: Table, order: Order) -> None:
        piece = order.piece or ""
        if (
            order.gm
            and order.name == "strength"
            and not order.number
            and is_hero(table.world, piece)
            and table.world.has(piece, Position)
        ):
            combat.lose(table, piece, table.world.get(piece, Strength).now, "gm")
            self.settle(table)
        else:
            super().carry_out(table, order)

    def settle(self, table: Table) -> None:
        overruling.settle(table)

    def welcome(self, world: World, piece: Entity, order: Order) -> None:
        overruling.welcome(world, piece)

    def uncover(self, table: Table, piece: Entity) -> None:
        if table.world.has(host_of(table.world, piece), Hiding):
            hiding.reveal(table, piece)
        else:
            super().uncover(table, piece)

    def face(self, world: World, piece: Entity, facing: Direction) -> None:
        bodies.draw_up(world, piece, world.get(piece, Formed).formation, facing, len(world.get(piece, Spread).offsets))

    def ready_to_play(self, world: World, side: Entity) -> list[Entity]:
        return actions.ready(world)

    def active(self, world: World) -> Entity | None:
        now = world.find(GAME, Slot)
        return now.active if now and now.active and world.has(now.active, Position) else None

    def closing(self, world: World) -> Order:
        going = turns.candidates(world) if world.has(GAME, Slot) else []
        return Order("hold", going[0]) if going else END

    def play_actions(self, world: World, piece: Entity) -> list[Action]:
        return list(actions.actions(world, piece))

    def play_options(self, world: World, action: Action) -> list[Order]:
        return list(options.aims(world, action.order))

    def route(self, world: World, order: Order) -> tuple[Place, ...]:
        moves = order.verb in checks.MOVES and order.places
        return tuple(place for place, _ in options.path_of(world, order)) if moves else ()

    def reach(self, world: World, action: Action) -> Collection[Place]:
        if action.aim != "place":
            return ()
        return {at for order in self.options(world, action) for at in options.covers(world, order)}

    def shape(self, world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
        return pointing.shape(world, action, place, point)

    def covers(self, world: World, order: Order) -> Collection[Place]:
        return options.covers(world, order)

    def blows(self, world: World, order: Order) -> Collection[tuple[Place, Place]]:
        rolls = checks.rolls_of(world, order) if order.verb == "attack" else ()
        return tuple(dict.fromkeys((roll.source, roll.mark.cell[0]) for roll in rolls))

    def caution(self, world: World, order: Order) -> str:
        foes = [] if deploying(world) else options.provokes(world, order)
        return f"{listed(name_of(world, foe) for foe in foes[:2])} will strike as it leaves" if foes else ""

    def odds(self, world: World, order: Order) -> Odds | None:
        piece = order.piece or ""
        if order.verb != "attack" or (then := checks.in_turn(world, piece)) is None:
            return None
        rolls = checks.rolls_of(then, order)
        if any(altitude(then, each) and attached_to(then, each) for each in {roll.mark.target for roll in rolls}):
            return None  # a unique may fall with his unit, so the rules must be run
        examples = tuple(combat.call_for(world.get(piece, Piece).side, piece, roll) for roll in rolls[:1])
        losses = {target: chances for target, chances in attacks.loss_chances(rolls).items() if set(chances) != {0}}
        return Odds(True, losses, examples, {}, frozenset())

    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        return [] if deploying(world) else pointing.approaches(world, piece, target)

    def conditions(self, world: World, piece: Entity) -> list[Tag]:
        return cards.conditions(world, piece)

    def card(self, world: World, piece: Entity) -> Card:
        return cards.card(world, piece, self.statuses(world, piece))

    def look(self, world: World, piece: Entity) -> Look:
        return cards.look(world, piece)

    def ground(self, world: World, place: Place) -> Tag:
        return cards.ground(world, place)

    def chain(self, world: World) -> Chain | None:
        return cards.chain(world)

    def details(self, world: World, piece: Entity) -> dict[str, Any]:
        squares = [list(at) for at in footprint(world, piece)] if world.has(piece, Position) else []
        formed = world.find(piece, Formed)
        return {"squares": squares, "altitude": altitude(world, piece), "formation": formed and formed.formation}


RULES = Mass()
