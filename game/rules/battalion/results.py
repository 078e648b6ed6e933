"""Losses, gains, breaches and made terrain: they wait for the round's end unless the house says otherwise."""

from game.board.field import Feature, FeatureKind, board, feature_id, structures_at, units_at
from game.engine.agenda import Table
from game.engine.events import Changed, Entered
from game.engine.state import Pending, Piece, Place, Position, Strength, place_of, prospective
from game.engine.world import Entity, World
from game.rules.battalion.components import Ledger, Wall
from game.rules.battalion.movement import rough_ground
from game.rules.battalion.profile import house
from game.rules.core.pieces import take_off


def at_once(world: World) -> bool:
    return house(world).results == "at-once"


def ledger(world: World, battalion: Entity) -> Ledger:
    strength = world.get(battalion, Strength)
    return world.find(battalion, Ledger) or Ledger(strength.now, strength.full - strength.now)


def lose(table: Table, piece: Entity, units: int, rule: str) -> None:
    if units:
        table.world.put(piece, ledger(table.world, piece))
        _post(table, piece, -units, rule)


def recruit(table: Table, battalion: Entity, units: int) -> None:
    account = ledger(table.world, battalion)
    table.world.put(battalion, Ledger(account.opening, account.fallen, account.recruited + units))
    _post(table, battalion, units, "restore")


def restore(table: Table, battalion: Entity, units: int) -> None:
    account = ledger(table.world, battalion)
    units = min(units, account.fallen)
    table.world.put(battalion, Ledger(account.opening, account.fallen - units, account.recruited))
    _post(table, battalion, units, "restore")


def make_ground(table: Table, place: Place, kind: FeatureKind) -> None:
    world = table.world
    if kind == "earthworks" or not (place in board(world).impassable or place in rough_ground(world)):
        entity = f"works:{feature_id(place)}" if kind == "earthworks" else feature_id(place)
        world.put(entity, Feature(place, kind, pending=True))
        if at_once(world):
            _land_feature(table, entity)


def land(table: Table) -> None:
    """The round's end: everything pending takes effect together."""
    world = table.world
    builders = units_at(world)
    for piece, _ in world.each(Pending):
        _land_strength(table, piece)
    for entity, feature in world.each(Feature):
        if feature.pending:
            _land_feature(table, entity, builders.get(feature.at))
    for piece, _ in world.each(Ledger):
        world.remove(piece, Ledger)


def _post(table: Table, piece: Entity, amount: int, rule: str) -> None:
    world = table.world
    waiting = world.find(piece, Pending) or Pending()
    world.put(piece, Pending(waiting.loss + max(0, -amount), waiting.gain + max(0, amount)))
    if at_once(world):
        _land_strength(table, piece, rule)
    else:
        table.emit(Changed(piece, amount, pending=True, rule=rule))


def _land_strength(table: Table, piece: Entity, rule: str = "pending") -> None:
    world = table.world
    strength, pending, account = world.get(piece, Strength), world.get(piece, Pending), ledger(world, piece)
    now = prospective(world, piece)
    turned_away = max(0, strength.now - pending.loss + pending.gain - strength.most)
    full = max(now, strength.full + max(0, account.recruited - turned_away))
    world.put(piece, Ledger(account.opening, account.fallen))
    world.remove(piece, Pending)
    if world.has(piece, Wall):
        at = place_of(world, piece)
        take_off(table, piece, "breached", "breach")
        world.put(feature_id(at), Feature(at, "rubble", pending=False))
        return
    if now != strength.now:
        table.emit(Changed(piece, now - strength.now, rule=rule))
    world.update(piece, Strength, now=now, full=full)
    if now == 0:
        take_off(table, piece, "destroyed", rule)


def _land_feature(table: Table, entity: Entity, builder: Entity | None = None) -> None:
    world = table.world
    feature = world.get(entity, Feature)
    if feature.kind != "earthworks":
        world.update(entity, Feature, pending=False)
        return
    world.destroy(entity)
    builder = builder or units_at(world).get(feature.at)
    if builder and feature.at not in structures_at(world):  # unless the game master has stepped in
        wall = table.new_id("fort")
        world.put(
            wall, Piece(world.get(builder, Piece).side, "Fortification", "structure", "low-wall", "fort", None, 1)
        )
        world.put(wall, Strength(1, 1, 1))
        world.put(wall, Wall("low-wall", house(world).low_wall_dc))
        world.put(wall, Position(feature.at))
        table.emit(Entered(wall, feature.at, "is built", rule="fortify"))
