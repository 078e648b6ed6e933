"""This rulebook behind the Rulebook protocol."""

from collections.abc import Collection, Iterable
from typing import Any

from game.board.field import board, units_at
from game.engine.agenda import Table
from game.engine.errors import objection
from game.engine.orders import Form, Order
from game.engine.rulebook import Action, Card, Chain, Look, Muster, Nerve, Overlay, Schema, Tag
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import DIRECTIONS, Attached, Direction, Edge, Gone, Place, Position, Strength, place_of
from game.engine.world import Entity, World
from game.rules.core.base import FORMS, FieldRules
from game.rules.core.deployment import deploying
from game.rules.core.pieces import take_off
from game.rules.platoon import (
    actions,
    armies,
    cards,
    checks,
    contact,
    fields,
    movement,
    muster,
    orders,
    shapes,
    spells,
    turns,
    zones,
)
from game.rules.platoon.components import Book, Hero, Troops, Zone
from game.rules.platoon.condition import all_effects, set_effects
from game.rules.platoon.presence import unveil
from game.rules.platoon.statline import factor
from game.rules.platoon.tactics import PlatoonTactics

ZONES = {"pitched": (20, 4), "meeting": (8, 4)}  # at company scale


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
    )
    unit_word = "unit"
    strength_word = "uhp"
    schema = Schema(
        fields.HouseRules, fields.SideFields, fields.UnitFields, fields.StructureFields, {"spell": fields.Spell}
    )
    tactics = PlatoonTactics()
    elbow_room = 1.6
    overlay_names = cards.OVERLAYS
    secret_deployment = False

    def forms(self, world: World) -> tuple[Form, ...]:
        names, choices = actions.spell_words(world)
        return (
            *(
                Form(f"PIECE {verb} PLACE FACING?", f"a {verb} 4,3 ne")
                for verb in ("march", "hustle", "disengage", "place")
            ),
            Form("PIECE charge TARGET PLACE?", "a charge b"),
            *(Form(f"PIECE {verb} TARGET", f"a {verb} b") for verb in ("attack", "shoot")),
            *(
                Form(
                    f"PIECE {verb} NAME CHOICE? TARGET? PLACE*",
                    f"h {verb} fireball b",
                    names,
                    "spell",
                    choices,
                )
                for verb in ("cast", "use")
            ),
            Form("PIECE steer PLACE", "h steer 4,3"),
            *(Form(f"PIECE {verb}", f"a {verb}") for verb in ("ready", "defend", "hold")),
            Form("PIECE withdraw NUMBER", "b withdraw 4"),
            Form("PIECE advance NUMBER?", "a advance"),
            Form("delay", "delay"),
            *FORMS,
        )

    def zone(self, house_rules: Any, edge: Edge) -> tuple[int, int]:
        width, depth = ZONES[house_rules.battle]
        return width * factor(house_rules), depth * factor(house_rules)

    def barrier(self, world: World, piece: Entity, place: Place) -> str | None:
        return turns.barrier(world, piece, place)

    def is_hero(self, entry: PieceEntry) -> bool:
        return bool(entry.fields.hero)

    def enlist(self, world: World, scenario: Scenario, entries: Iterable[PieceEntry]) -> None:
        chains = {side.id: muster.ranks(scenario, side.id) for side in scenario.sides}
        for entry in entries:
            muster.enlist(world, scenario, entry, chains[entry.side])

    def faults(self, scenario: Scenario) -> Iterable[str]:
        return muster.faults(scenario)

    def army(self, wanted: Muster) -> dict[str, Any]:
        return armies.army(wanted)

    def next_to_deploy(self, table: Table) -> Entity | None:
        return turns.next_to_deploy(table)

    def due(self, world: World, side: Entity) -> list[Entity]:
        return turns.due(world, side)

    def batch(self, world: World, side: Entity) -> list[Entity]:
        return turns.batch(world, side)

    def begin(self, table: Table) -> None:
        table.then(turns.begin_round)

    def check(self, world: World, order: Order) -> None:
        if deploying(world) and order.verb == "cast":
            checks.check_at_setup(world, order)
        else:
            super().check(world, order)

    def carry_out(self, table: Table, order: Order) -> None:
        if deploying(table.world) and order.verb == "cast":
            orders.cast_at_setup(table, order)
            return
        if order.gm and order.piece:
            unveil(table, order.piece)
        super().carry_out(table, order)

    def check_play(self, world: World, order: Order) -> None:
        checks.check(world, order)

    def play(self, table: Table, order: Order) -> None:
        orders.play(table, order)

    def side_left(self, table: Table) -> None:
        turns.end_phase(table)

    def settle(self, table: Table) -> None:
        world = table.world
        for entity, zone in world.each(Zone):
            if world.has(entity, Gone) or (zone.concentration and world.has(zone.caster, Gone)):
                zones.end(table, entity)
        for hero, own in world.each(Hero):
            if not (own.fights or world.has(hero, Attached) or world.has(hero, Gone)):
                unit = units_at(world).get(place_of(world, hero)) if world.has(hero, Position) else None
                world.put(hero, Attached(unit)) if unit else take_off(table, hero, "removed", "hero.basic")
        for piece, strength in world.each(Strength):
            if strength.now + sum(effect.disabled for effect in all_effects(world, piece)) > strength.full:
                set_effects(world, piece, [effect for effect in all_effects(world, piece) if not effect.disabled])
        if not deploying(world):
            table.then(contact.aftermath)

    def ready_to_play(self, world: World, side: Entity) -> list[Entity]:
        return actions.ready(world, side)

    def active(self, world: World) -> Entity | None:
        return actions.active(world)

    def actions(self, world: World, piece: Entity) -> list[Action]:
        early = deploying(world) and world.has(piece, Position) and world.has(piece, Book)
        digging = (
            [each for each in actions.spell_actions(world, piece, None) if world.get(piece, Book).dug < 48]
            if early
            else []
        )
        return super().actions(world, piece) + digging

    def play_actions(self, world: World, piece: Entity) -> list[Action]:
        return list(actions.actions(world, piece))

    def play_options(self, world: World, action: Action) -> list[Order]:
        return actions.options(world, action) if action.order.piece else [action.order]

    def side_actions(self, world: World) -> list[Action]:
        if cards.chain(world) is None:
            return []
        about = "Wait, and take this commander's phase after all the others. Once a round, before any order."
        return [
            Action(
                Order("delay"), "Delay", "delay", "none", about, "ability", "y", objection(checks.check_delay, world)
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
        return orders.plan(world, order)[0] if order.verb in orders.HOW else ()

    def facings(self, world: World, order: Order) -> Collection[Direction]:
        return DIRECTIONS if order.verb == "place" else actions.facing_choices(world, order)

    def shape(self, world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
        order, caster = action.order, action.order.piece or ""
        if order.verb != "cast":
            return super().shape(world, action, place, point)
        return shapes.lay(world, caster, spells.named(world, caster, order.name or ""), order, place, point)

    def covers(self, world: World, order: Order) -> Collection[Place]:
        if order.verb != "cast" or order.piece is None:
            return order.places
        return shapes.covered(world, order.piece, spells.named(world, order.piece, order.name or ""), order)

    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        return [] if deploying(world) else actions.approaches(world, piece, target)

    def worth(self, world: World, piece: Entity) -> float:
        own, strength, book = world.find(piece, Troops), world.get(piece, Strength), world.find(piece, Book)
        return (
            ((own.points if own else 0) + sum(spell.cost for spell in (book.spells if book else ())))
            * strength.now
            / strength.full
        )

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

    def nerve(self, world: World, side: Entity) -> Nerve | None:
        return cards.nerve(world, side)

    def overlays(self, world: World, piece: Entity, name: str) -> list[Overlay]:
        return cards.overlays(world, piece, name)


RULES = Platoon()
