"""What lasting areas do to those who meet them, and how they drift."""

from collections.abc import Sequence

from game.board.field import board, pieces_at, units_at
from game.board.hexes import around
from game.engine.agenda import Table, task
from game.engine.dice import Throw
from game.engine.events import Acted, Modifier, Remarked
from game.engine.secrets import AppearsAs
from game.engine.state import Attached, Piece, Place, Position, foes, place_of, round_of, teams
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.platoon import combat, magic, zones
from game.rules.platoon.components import Book, Touched, Trail, Troops, Zone
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.ground import ground_for
from game.rules.platoon.siege import fabric
from game.rules.platoon.strikes import Strike

DRIFT_FACES = 4  # it moves on this or less
CLAWED = ".clawed"  # a wall's attack on a piece is noted apart from the piece's one save against it


def first_touch(world: World, entity: Entity, piece: Entity, ever: bool = False) -> bool:
    """Notes that a zone meets a piece, and says whether it is the first time this round, or `ever`."""
    touched, now = dict((world.find(entity, Touched) or Touched(())).pieces), round_of(world)
    if piece in touched and (ever or touched[piece] == now):
        return False
    world.put(entity, Touched(tuple(sorted((touched | {piece: now}).items()))))
    return True


def touch(table: Table, entity: Entity, piece: Entity) -> None:
    world = table.world
    zone = world.find(entity, Zone)
    if zone is None or zone.region.contact is None or not world.has(piece, Position) or world.has(piece, Attached):
        return
    region, contact = zone.region, zone.region.contact
    if (region.enemies_only and teams(world)[piece] == zone.team) or world.get(piece, Piece).kind == "structure":
        return
    if magic.is_open_to(world, contact, piece) and first_touch(world, entity, piece, ever=bool(region.aura)):
        table.emit(Remarked(piece, f"meets the {zone.spell}", rule="magic.effects"))
        lasts_by = zone.caster if region.aura else entity
        magic.afflict(table, contact, magic.Casting(zone.spell, zone.caster, zone.level, zone.origin, lasts_by), piece)


def touch_all(table: Table, entity: Entity) -> None:
    """On everyone who stands in a zone."""
    zone = table.world.get(entity, Zone)
    if zone.region.contact and not zone.region.aura:
        for piece in [piece for place in zone.places for piece in pieces_at(table.world, place)]:
            touch(table, entity, piece)


@task("platoon.aftermath")
def aftermath(table: Table) -> None:
    """Lets areas act on all who have just moved, and illusions fall to those who have come near."""
    world = table.world
    fabric.clear_away(table)
    for piece, trail in world.each(Trail)[:1]:
        world.remove(piece, Trail)
        if world.has(piece, Position):
            _tread(table, piece, trail.places)
    if world.table(Trail):
        table.then(aftermath)
    elif world.table(AppearsAs):
        _see_through(table)


def _tread(table: Table, piece: Entity, places: Sequence[Place]) -> None:
    world, field = table.world, board(table.world)
    entered = places[-1:] if flies(world, piece) else places
    for entity, zone in world.each(Zone):
        region, fights = zone.region, world.has(entity, Troops)
        if not (region.contact or region.illusion or fights) or not (
            world.has(piece, Position) and world.has(entity, Zone)
        ):
            continue
        if fights and piece == zone.caster:
            continue
        gap = min(field.distance(place, own) for place in entered for own in zone.places)
        if region.illusion and gap <= 1 and teams(world)[piece] != zone.team:
            zones.end(table, entity, "fade")
        if fights and gap == 1 and first_touch(world, entity, f"{piece}{CLAWED}"):
            origin = min(zone.places, key=lambda own: field.distance(own, place_of(world, piece)))
            table.emit(Acted(entity, "claws at", "melee", piece, rule="magic.table"))
            batter(table, entity, piece, stats(world, entity).melee, origin)
        if gap <= region.aura:
            touch(table, entity, piece)


def batter(table: Table, entity: Entity, target: Entity, attacks: tuple[int, int], source: Place) -> None:
    """An area's own attack sequence."""
    world = table.world
    blow = Strike(attacks[0], (), (Modifier("Throw", attacks[1]), Modifier("AC", stats(world, target).ac)), "front")
    roller = entity if world.has(entity, Piece) else world.get(entity, Zone).caster
    if hits := combat.roll_hits(table, world.get(roller, Piece).side, roller, blow):
        combat.suffer(table, target, hits, source, False, melee=True)


def _see_through(table: Table) -> None:
    world, field = table.world, board(table.world)
    for entity, zone in world.each(Zone):
        if not zone.region.illusion:
            continue
        for enemy in foes(world, zone.team):
            book = world.find(enemy, Book) if zone.veils else None
            senses = max((spell.size for spell in book.spells if spell.kind == "worn"), default=1) if book else 1
            if any(field.distance(place_of(world, enemy), place) <= senses for place in zone.places):
                zones.end(table, entity, "fade")
                break


def drift(table: Table, entity: Entity, toward: Place | None = None) -> None:
    """On four faces in six it moves a hex: toward a place, or else away from where it was cast."""
    world, field = table.world, board(table.world)
    zone = world.get(entity, Zone)
    if not first_touch(world, entity, entity):
        return
    purpose, drifts = f"for the {zone.spell} to drift", DRIFT_FACES.__ge__
    if not drifts(rolls.total(table, zone.caster, purpose, Throw(1, 6), rule="magic.effects", band=drifts)):
        return
    head = min(zone.places, key=lambda place: field.distance(place, toward or place))
    (x, y), (u, v) = field.centre(head), field.centre(toward or zone.origin)
    sign = 1 if toward else -1

    def along(way: int) -> float:
        a, b = field.centre(around(head)[way])
        return round(sign * ((a - x) * (u - x) + (b - y) * (v - y)), 6)

    way = max(range(6), key=along)
    places, ground = [around(place)[way] for place in zone.places], ground_for(world, zone.caster)
    inside = [place for place in places if place in field]
    if zone.region.drift == "steered" and (
        inside != places or any(each.look == "fire" for at in inside for each in ground.over(at))
    ):
        return
    if not inside or (zone.region.ends_in_forest and any(ground.letter(place) in "fF" for place in inside)):
        zones.end(table, entity, "disperse")
        return
    zones.shift(world, entity, inside)
    touch_all(table, entity)


def drive(table: Table, entity: Entity, place: Place) -> None:
    """Sends a tornado to a place, where it strikes whatever unit stands there."""
    world = table.world
    zone, unit = world.get(entity, Zone), units_at(world).get(place)
    first_touch(world, entity, entity)
    zones.shift(world, entity, [place])
    if unit and zone.region.strikes:
        table.emit(Remarked(unit, "is caught by the tornado", rule="magic.table"))
        batter(table, entity, unit, zone.region.strikes, zone.places[0] if zone.places[0] != place else zone.origin)
