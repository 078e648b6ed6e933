"""This rulebook behind the Rulebook protocol."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from game.board.field import board, occupants
from game.engine.agenda import Table
from game.engine.errors import Refused, objection
from game.engine.names import counted
from game.engine.orders import Form, Order
from game.engine.rulebook import Action, Building, Card, Chain, Look, Muster, Nerve, Overlay, Schema, Siege, Tag
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import (
    DIRECTIONS,
    Direction,
    Place,
    Position,
    Spot,
    Strength,
    hostile,
    name_of,
    place_of,
)
from game.engine.world import GAME, Entity, World
from game.rules.core.base import FieldRules
from game.rules.core.deployment import deploying
from game.rules.platoon import (
    actions,
    approaches,
    armies,
    cards,
    fields,
    grammar,
    ground,
    legality,
    movement,
    muster,
    orders,
    overruling,
    shapes,
    spells,
    turns,
)
from game.rules.platoon.components import Book, Phase, Troops
from game.rules.platoon.presence import unveil
from game.rules.platoon.siege import assault, fabric, forts, kits, raising, survey, towers
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Fabric, Fort, Sapping
from game.rules.platoon.siegecraft import defence, fortress
from game.rules.platoon.statline import factor
from game.rules.platoon.tactics import PlatoonTactics

ZONES = {"pitched": (20, 4), "meeting": (8, 4), "attack": (24, 3), "defence": (24, 7)}  # at company scale


class Platoon(FieldRules):
    name = "platoon"
    title = "Platoon"
    blurb = "Facing and flanks, commanders who cannot be everywhere, nerve that breaks, heroes and spells."
    primer = (
        "Commanders take turns by initiative, and spend their AP to activate units: each moves, then acts. Units "
        "fight to their front; flanks and rears are easier to hit. Damage disorders a unit, and at half strength it "
        "rolls for shock and may recoil, flee or rout. Once an army has lost a third of its units, all roll for "
        "morale each round; at two thirds it is beaten. Heroes cost no AP, and cast only if they have not moved."
    )
    controls = (
        ("Corner", "A move faces the corner of the hex that you point at"),
        ("Outlines", "White: march. Blue: hustle. Orange: charge. Dashed: command."),
        ("K", "A caster's spell book. Click a hero's own figure to select him."),
        ("T", "Shade arcs, threatened hexes or lines of sight"),
        ("Stories", "Point at a structure to see inside. Click a story to go or strike."),
        ("Ladders", "Click a wall's top to raise them; next round, again to climb."),
    )
    unit_word = "unit"
    strength_word = "uhp"
    schema = Schema(
        fields.HouseRules,
        fields.SideFields,
        fields.UnitFields,
        fields.StructureFields,
        {"spell": fields.Spell, "structure": fields.Design, "kit": fields.Kit, "havoc": fields.Havoc},
    )
    tactics = PlatoonTactics()
    questions = MappingProxyType({"withdraw": "Withdraw from a blow", "advance": "Advance after a retreat"})
    switchboard = overruling.SWITCHES
    elbow_room = 1.6
    garrison_share, siege_rows = 4 / 7, 32
    overlay_names = cards.OVERLAYS
    secret_deployment = False

    def forms(self, world: World) -> tuple[Form, ...]:
        return grammar.forms(world)

    def zone(self, house_rules: Any, team: Entity, structures: Sequence[PieceEntry]) -> tuple[int, int]:
        holders = assault.defenders(house_rules, structures)
        role = "defence" if team in holders else "attack"
        width, depth = ZONES[
            role if len(holders) == 1 or house_rules.battle == "assault" else house_rules.battle or "pitched"
        ]
        return width * factor(house_rules), depth * factor(house_rules)

    def usual_rounds(self, house_rules: Any, structures: Sequence[PieceEntry]) -> int:
        besieged = len(assault.defenders(house_rules, structures)) == 1
        return assault.ROUNDS if besieged else super().usual_rounds(house_rules, ())

    def parts(self, entry: PieceEntry, named: bool, catalogues: Mapping[str, Mapping[str, Any]]) -> list[PieceEntry]:
        return raising.parts(entry, named, catalogues)

    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        return ground.barrier(world, piece, place)

    def stories(self, world: World, piece: Entity, place: Place) -> Iterable[int]:
        here = works(world).get(place)
        return range(here.top, 0, -1) if here and not hostile(world, piece, here.entity) else ()

    def story_for(self, world: World, piece: Entity, place: Place, wanted: int | None) -> int:
        return forts.story_for(world, piece, place, wanted) if world.has(piece, Troops) else 0

    def no_room(self, world: World, piece: Entity, place: Place, story: int) -> str | None:
        return forts.why_no_room(world, piece, place, story)

    def post(self, world: World, piece: Entity) -> Spot | None:
        return defence.first_post(world, piece) if forts.defends(world, piece) else None

    def is_hero(self, entry: PieceEntry) -> bool:
        return bool(entry.fields.hero)

    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        chains = {side.id: muster.ranks(scenario, side.id) for side in scenario.sides}
        for entry in entries:
            if isinstance(entry.fields, fields.UnitFields):
                muster.enlist(world, scenario, entry, chains[entry.side])
            else:
                raising.enlist_structure(world, scenario, entry)

    def prepare(self, world: World, scenario: Scenario) -> None:
        assault.declare(world, assault.defenders(scenario.house_rules, scenario.structures))
        for side in scenario.sides:
            if breaches := assault.breaches_for(side.fields.siege_damage):
                world.put(side.id, Sapping(breaches))

    def faults(self, scenario: Scenario) -> Iterable[str]:
        return *muster.faults(scenario), *raising.faults(scenario), *assault.faults(scenario)

    def army(self, wanted: Muster) -> dict[str, Any]:
        return armies.army(wanted)

    def siege(self, rows: tuple[str, ...], attacker: Muster, defender: Muster) -> Siege:
        return fortress.siege(rows, attacker, defender)

    def next_to_deploy(self, table: Table) -> Entity | None:
        return turns.next_to_deploy(table)

    def due(self, world: World, side: Entity) -> list[Entity]:
        return [] if assault.sapper(world) else turns.due(world, side)

    def batch(self, world: World, side: Entity) -> list[Entity]:
        return turns.batch(world, side)

    def begin(self, table: Table) -> None:
        table.then(fabric.totter)
        table.then(turns.begin_round)

    def check(self, world: World, order: Order) -> None:
        early, piece = deploying(world) and not order.gm, order.piece or ""
        if early and order.verb == "breach":
            return assault.check_breach(world, order)
        if early and order.verb not in ("end", "concede") and assault.sapper(world):
            raise Refused("fort.breach", 'the breaches come first: place each as "breach w 1", or all with "end"')
        if early and order.verb == "cast":
            return legality.check_at_setup(world, order)
        super().check(world, order)
        if (
            early
            and order.verb == "place"
            and self.story_meant(world, order)
            and not self.stories(world, piece, order.places[0])
        ):
            raise Refused("deployment", "a side deploys only in its own structures")
        if order.verb == "move" and world.has(piece, Fort) and occupants(world, (order.places[0], 0)):
            raise Refused("gm", "someone is standing there")
        if order.verb == "move" and world.has(piece, Fort) and len(world.get(piece, Fabric).blocks) > 1:
            raise Refused("gm", f"{name_of(world, piece)} was built over several places; remove it instead")

    def carry_out(self, table: Table, order: Order) -> None:
        world = table.world
        if deploying(world) and order.verb == "cast":
            orders.cast_at_setup(table, order)
        elif order.verb in ("breach", "end") and deploying(world) and (side := assault.sapper(world)):
            if order.verb == "breach":
                assault.breach(table, order)
            while order.verb == "end" and assault.sapper(world) == side:
                assault.breach(table, assault.best_breach(world))
            self.deploy_on(table)
        else:
            if order.gm and order.piece and order.verb != "reveal":
                unveil(table, order.piece)
                kits.lower(world, order.piece) if order.verb == "move" else None
            super().carry_out(table, order)

    def check_play(self, world: World, order: Order) -> None:
        legality.check(world, order)

    def play(self, table: Table, order: Order) -> None:
        orders.play(table, order)

    def side_left(self, table: Table) -> None:
        turns.end_phase(table)

    def settle(self, table: Table) -> None:
        overruling.settle(table)

    def welcome(self, world: World, piece: Entity, order: Order) -> None:
        overruling.welcome(world, piece, order.places[0])

    def uncover(self, table: Table, piece: Entity) -> None:
        unveil(table, piece)

    def ready_to_play(self, world: World, side: Entity) -> list[Entity]:
        return actions.ready(world, side)

    def active(self, world: World) -> Entity | None:
        return actions.active(world)

    def actions(self, world: World, piece: Entity) -> list[Action]:
        if towers.is_tower(world, piece) and world.has(GAME, Phase):
            return actions.tower_actions(world, piece)
        early = deploying(world) and not assault.sapper(world) and world.has(piece, Position) and world.has(piece, Book)
        digging = (
            [each for each in actions.spell_actions(world, piece, None) if world.get(piece, Book).dug < 48]
            if early
            else []
        )
        return super().actions(world, piece) + digging

    def play_actions(self, world: World, piece: Entity) -> list[Action]:
        return list(actions.actions(world, piece))

    def play_options(self, world: World, action: Action) -> list[Order]:
        if action.order.verb == "breach":
            return assault.breaches(world)
        return actions.options(world, action) if action.order.piece else [action.order]

    def side_actions(self, world: World) -> list[Action]:
        if deploying(world) and (side := assault.sapper(world)):
            left = counted(world.get(side, Sapping).left, "breach")
            about = f"The siege has left {left} to place. Click a story of the enemy's."
            return [Action(Order("breach"), "Breach", "breach", "piece", about, "gear")]
        if cards.chain(world) is None:
            return []
        about = "Wait, and take this commander's phase after all the others. Once a round, before any order."
        return [
            Action(
                Order("delay"), "Delay", "delay", "none", about, "ability", "y", objection(legality.check_delay, world)
            )
        ]

    def reach(self, world: World, action: Action) -> Collection[Place]:
        if action.order.verb == "charge" and action.order.piece:
            return list(movement.reach(world, action.order.piece, "charge").ends)
        if action.order.verb == "cast" and (caster := action.order.piece) and not deploying(world):
            spell = spells.named(world, caster, action.order.name or "")
            return board(world).within(place_of(world, caster), spell.range) if spell.range else ()
        return super().reach(world, action)

    def route(self, world: World, order: Order) -> tuple[Place, ...]:
        if order.verb == "roll" and order.piece:
            return place_of(world, order.piece), *order.places
        return tuple(place for place, _ in orders.plan(world, order)[0]) if order.verb in orders.HOW else ()

    def facings(self, world: World, order: Order) -> Collection[Direction]:
        return DIRECTIONS if order.verb == "place" and not order.story else actions.facing_choices(world, order)

    def shape(self, world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
        order, caster = action.order, action.order.piece or ""
        if order.verb != "cast":
            return super().shape(world, action, place, point)
        return shapes.lay(world, caster, spells.named(world, caster, order.name or ""), order, place, point)

    def covers(self, world: World, order: Order) -> Collection[Place]:
        if order.verb != "cast" or order.piece is None:
            return order.places
        return shapes.covered(world, order.piece, spells.named(world, order.piece, order.name or ""), order)

    def caution(self, world: World, order: Order) -> str:
        return towers.outlook(world, order) if order.verb == "roll" else ""

    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        return [] if deploying(world) else approaches.approaches(world, piece, target)

    def worth(self, world: World, piece: Entity) -> float:
        own, strength, book = world.find(piece, Troops), world.get(piece, Strength), world.find(piece, Book)
        points = own.points if own else fort.design.pts if (fort := world.find(piece, Fort)) else 0
        extras = (
            *(spell.cost for spell in (book.spells if book else ())),
            *(kit.pts for kit in kits.carried(world, piece).values()),
        )
        return (points + sum(extras)) * strength.now / strength.full

    def conditions(self, world: World, piece: Entity) -> list[Tag]:
        return cards.conditions(world, piece) + survey.conditions(world, piece)

    def card(self, world: World, piece: Entity) -> Card:
        return (survey.card if world.has(piece, Fort) else cards.card)(world, piece, self.statuses(world, piece))

    def look(self, world: World, piece: Entity) -> Look:
        return survey.look(world, piece, cards.look(world, piece))

    def ground(self, world: World, place: Place) -> Tag:
        return survey.ground(world, place) or cards.ground(world, place)

    def building(self, world: World, piece: Entity) -> Building | None:
        return survey.building(world, piece) if world.has(piece, Fort) else None

    def chain(self, world: World) -> Chain | None:
        return cards.chain(world)

    def nerve(self, world: World, side: Entity) -> Nerve | None:
        return cards.nerve(world, side)

    def overlays(self, world: World, piece: Entity, name: str) -> list[Overlay]:
        return cards.overlays(world, piece, name)


RULES = Platoon()
