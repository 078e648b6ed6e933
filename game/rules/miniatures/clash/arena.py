"""Making the clash's board the active one, taking turns on it, and going back to the table with the result."""

from collections.abc import Mapping

from game.board.field import FIELD, Map
from game.engine.agenda import Table
from game.engine.dice import d20
from game.engine.events import Changed, Modifier, Remarked, Shifted, TurnBegan
from game.engine.names import counted, listed
from game.engine.state import (
    Attached,
    Bygone,
    Facing,
    Gone,
    Objective,
    Piece,
    Position,
    Stake,
    Strength,
    Turn,
    hostile,
    name_of,
)
from game.engine.world import GAME, Changes, Component, Entity, Slot, World
from game.rules.core import rolls
from game.rules.miniatures import combat, morale, placing
from game.rules.miniatures.clash import powers
from game.rules.miniatures.clash.state import (
    FOLLOWERS,
    SIZE,
    Clash,
    Fighter,
    acting,
    change,
    fighter,
    followers,
    is_up,
    members,
)
from game.rules.miniatures.components import Stats, house

BOARD: Entity = "board:clash"
COSTLY = 5  # a stand that loses so many is removed


def enter(table: Table) -> None:
    world, clash = table.world, table.world.get(GAME, Clash)
    aside: dict[Slot, Component | None] = {(Map, FIELD): world.get(FIELD, Map), (Turn, GAME): world.get(GAME, Turn)}
    for kind in Position, Objective, Attached:
        aside |= {(kind, entity): value for entity, value in world.each(kind)}
    world.apply(Changes(dict.fromkeys(aside)))
    world.put(FIELD, Map("square", ("." * SIZE,) * SIZE))
    for southern in True, False:
        ours = [each for each in (*clash.heroes, *clash.bands) if hostile(world, each, clash.heroes[0]) != southern]
        _line_up(world, [piece for slot in ours for piece in _enlist(world, slot, slot in clash.bands)], southern)
    table.emit(Shifted(f"A clash: {listed(name_of(world, hero) for hero in clash.heroes)}", rule="clash"))
    world.put(GAME, Turn(world.get(clash.heroes[0], Piece).side))  # the board may be shown while real dice are rolled
    world.put(GAME, Clash(clash.heroes, clash.bands, Changes(aside), (*clash.heroes, *clash.bands), 0, 1))
    totals = {slot: _initiative(table, slot) for slot in (*clash.heroes, *clash.bands)}
    slots = tuple(sorted(totals, key=totals.__getitem__, reverse=True))
    world.update(GAME, Clash, slots=slots)
    _begin(table)


def _enlist(world: World, slot: Entity, is_band: bool) -> list[Entity]:
    unit, hp = world.get(slot, Piece), world.get(slot, Stats).creature.hp
    for number, piece in enumerate(followers(slot) if is_band else (), 1):
        world.remove(piece, Bygone)
        world.put(piece, Piece(unit.side, f"{unit.name} {number}", "hero", unit.type, unit.figure, None, hp))
        world.put(piece, Strength(hp, hp, hp))
        world.put(piece, Stake(0))
    pieces = followers(slot) if is_band else [slot]
    for piece in pieces:
        world.put(piece, Fighter(slot))
    return pieces


def _line_up(world: World, pieces: list[Entity], southern: bool) -> None:
    """Along an edge from its middle outward, heroes first."""
    columns = sorted(range(SIZE), key=lambda column: abs(column - SIZE / 2 + (0.25 if southern else 0.75)))
    for index, piece in enumerate(pieces):
        rank, file = divmod(index, SIZE)
        world.put(piece, Position((columns[file], SIZE - 1 - rank if southern else rank), BOARD))
        world.put(piece, Facing("n" if southern else "s"))


def _initiative(table: Table, slot: Entity) -> tuple[int, int]:
    """A tie goes to the higher Dexterity, and then to a hero."""
    bonus = table.world.get(slot, Stats).creature.modifier("dex")
    return rolls.total(table, slot, "initiative", d20(), (Modifier("Dex", bonus),), rule="clash-combat"), bonus


def _begin(table: Table) -> None:
    world, slot = table.world, acting(table.world)
    world.put(GAME, Turn(side := world.get(slot, Piece).side))
    table.emit(TurnBegan(side, slot, brief=True, rule="clash-combat"))
    for piece in members(world, slot):
        world.put(piece, Fighter(slot, suffers=fighter(world, piece).suffers))
        powers.recharge(table, piece)


def next_slot(table: Table) -> None:
    world, clash = table.world, table.world.get(GAME, Clash)
    for piece in members(world, acting(world)):
        change(world, piece, done=True, suffers=())
    turn = next(
        turn
        for turn in range(clash.slot + 1, 2 * len(clash.slots) + 1)
        if members(world, clash.slots[turn % len(clash.slots)])
    )
    laps, slot = divmod(turn, len(clash.slots))
    if clash.round + laps > house(world).clash_rounds:
        leave(table)
        return
    world.update(GAME, Clash, slot=slot, round=clash.round + laps)
    _begin(table)


def is_decided(world: World) -> bool:
    """Whether a side has no hero standing."""
    standing = [hero for hero in world.get(GAME, Clash).heroes if is_up(world, hero)]
    return not any(hostile(world, standing[0], hero) for hero in standing)


def leave(table: Table, given: Mapping[Entity, int] | None = None) -> None:
    """Ends the clash. `given` has any hit points left to heroes and followers lost by units, from a real table."""
    world, clash = table.world, table.world.get(GAME, Clash)
    yielded = [hero for hero in clash.heroes if world.has(hero, Fighter) and fighter(world, hero).yielded]
    lost = {band: FOLLOWERS - len(members(world, band)) for band in clash.bands} if clash.table else {}
    if clash.table:
        _restore(world, clash.table)
        table.emit(Shifted("The battle resumes", rule="clash-end"))
    world.remove(GAME, Clash)
    for piece, number in (given or {}).items():
        if piece not in clash.heroes:
            lost[piece] = number
        elif change_of := number - world.get(piece, Strength).now:
            world.update(piece, Strength, now=number)
            table.emit(Changed(piece, change_of, rule="clash-end"))
    beaten = [hero for hero in clash.heroes if hero in yielded or not world.get(hero, Strength).now]
    if not beaten:
        table.emit(Remarked(clash.heroes[0], "and his foe part, neither beaten", rule="clash-end"))
    for hero in beaten:
        if joined := world.find(hero, Attached):
            table.then(morale.test, joined.unit, "its hero beaten")
        if not world.has(hero, Gone):
            placing.remove(table, hero, "captured" if hero in yielded else "destroyed", "clash-end")
        world.remove(hero, Position, Attached)
    for band, count in lost.items():
        if count >= COSTLY:
            table.emit(Remarked(band, f"lost {counted(count, 'follower')} in the clash", rule="clash-end"))
            combat.lose(table, band, 1, "clash-end")


def _restore(world: World, aside: Changes) -> None:
    for piece, own in world.each(Fighter):
        known = world.get(piece, Piece)
        world.remove(piece, Fighter, Position, Facing)
        if own.slot != piece:
            world.destroy(piece)
            world.put(piece, Bygone(known.name, known.side))
    world.apply(aside)
