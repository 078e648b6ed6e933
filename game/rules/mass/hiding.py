"""Hiding, spotting and surprise."""

from game.board.field import footprint
from game.engine.agenda import Table
from game.engine.events import Entered, Remarked
from game.engine.secrets import SeenBy
from game.engine.state import Position, armies, attached_to, fielded, foes, host_of, place_of, sides, teams
from game.engine.world import Entity, World
from game.rules.mass.components import Hiding, Surprised, altitude, house, is_up, stats, suffers
from game.rules.mass.ground import ground


def stealth(world: World, piece: Entity) -> int:
    return house(world).collective + stats(world, piece).stealth


def is_in_sight(world: World, piece: Entity, watcher: Entity) -> bool:
    """Whether any of its squares stands in the open in the watcher's sight."""
    land, height, eye = ground(world), altitude(world, piece), altitude(world, watcher)
    bare = [(place, height) for place in footprint(world, piece) if height or place not in land.forest]
    squares = enumerate(footprint(world, watcher) if bare else ())
    return land.any_sees(
        [(at, eye) for number, at in squares if "blinded" not in suffers(world, watcher, number)], bare
    )


def watchers(world: World, piece: Entity) -> list[Entity]:
    return [foe for foe in foes(world, piece) if is_up(world, foe)]


def _show(world: World, piece: Entity, seen_by: set[Entity] | None) -> None:
    for each in (piece, *attached_to(world, piece)):
        world.put(each, SeenBy(tuple(sorted(seen_by)))) if seen_by else world.remove(each, SeenBy)


def conceal(world: World, piece: Entity) -> None:
    world.put(piece, Hiding())
    _show(world, piece, {teams(world)[piece]})


def _spotters(world: World, piece: Entity, seen_by: set[Entity]) -> set[Entity]:
    team, found, need = teams(world), set[Entity](), stealth(world, piece)
    for foe in watchers(world, piece):
        if team[foe] not in seen_by | found and (
            stats(world, foe).perception >= need or is_in_sight(world, piece, foe)
        ):
            found.add(team[foe])
    return found


def hide(table: Table, piece: Entity) -> None:
    world, own = table.world, {teams(table.world)[piece]}
    seen_by = own | _spotters(world, piece, own)
    if seen_by >= set(teams(world).values()):
        table.emit(Remarked(piece, "tries to hide, and is spotted", rule="hide"))
        return
    table.emit(Remarked(piece, "hides", rule="hide"))
    world.put(piece, Hiding())
    _show(world, piece, seen_by)


def reveal(table: Table, piece: Entity, to: set[Entity] | None = None) -> None:
    """To some more teams, or to all. A unique gives away the unit that he is with."""
    world = table.world
    host = host_of(world, piece)
    if not world.has(host, Hiding):
        return
    everyone = set(teams(world).values())
    seen_by = {*world.get(host, SeenBy).teams, *(everyone if to is None else to)}
    _show(world, host, None if seen_by >= everyone else seen_by)
    if seen_by >= everyone:
        world.remove(host, Hiding)
    for each in (host, *attached_to(world, host)) if world.has(host, Position) else ():
        table.emit(Entered(each, place_of(world, each), "is revealed", rule="hide"))


def spot(table: Table) -> None:
    """What one unit spots, its team sees."""
    world = table.world
    for piece, _ in world.each(Hiding):
        if world.has(piece, Position) and (found := _spotters(world, piece, set(world.get(piece, SeenBy).teams))):
            reveal(table, piece, found)


def surprise(table: Table) -> None:
    """At the start, for each team that has failed to spot a hidden enemy on the field."""
    world = table.world
    lurking = [world.get(piece, SeenBy).teams for piece, _ in world.each(Hiding) if world.has(piece, Position)]
    for side in sides(world):
        if any(teams(world)[side] not in seen_by for seen_by in lurking) and fielded(world, side):
            table.emit(Remarked(side, "is surprised", rule="surprise"))
            for piece in armies(world)[side]:
                world.put(piece, Surprised())
