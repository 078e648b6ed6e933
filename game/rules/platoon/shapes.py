"""Aiming a spell: the hexes that each shape covers, and where it may be laid."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

from game.board.field import Board, board, garrisons, heroes_at, pieces_at, units_at
from game.board.hexes import around
from game.engine.errors import Refused, refuse
from game.engine.names import counted, key
from game.engine.orders import Order, notation
from game.engine.state import DIRECTIONS, Direction, Place, hostile, is_hero, name_of, place_of, round_of, story_of
from game.engine.world import Entity, World
from game.rules.core.pieces import require_present
from game.rules.platoon import magic, strikes
from game.rules.platoon.components import Hero, Troops, Zone
from game.rules.platoon.condition import stats
from game.rules.platoon.facing import arc, facing_of, front
from game.rules.platoon.fields import Region, Spell
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import is_threatened, worked_out
from game.rules.platoon.siege.parts import Fort
from game.rules.platoon.sight import sight
from game.rules.platoon.zones import zones_at

RULE = "magic.shapes"
ENDED_BY: dict[str, Callable[[Region], bool]] = {
    "magic": lambda region: not region.proof,
    "darkness": lambda region: region.blinds,
    "swarm": lambda region: region.drift == "steered",
    "wall": lambda region: region.wall,
}


def region_of(spell: Spell, choice: str | None) -> Region | None:
    names = [key(region.name) for region in spell.regions]
    if len(names) > 1 and key(choice or "") not in names:
        raise Refused(RULE, f"{spell.name} needs one of {', '.join(names)}, after its name")
    if len(names) < 2 and choice:
        raise Refused(RULE, f'{spell.name} has no choice such as "{choice}"')
    return spell.regions[names.index(key(choice)) if choice else 0] if names else None


def size_of(world: World, caster: Entity, spell: Spell) -> int:
    return spell.size + sum(world.get(caster, Hero).level >= level for level in spell.grows_at)


def endable(world: World, spell: Spell, place: Place) -> list[Entity]:
    """The areas at a place that this spell would end."""
    ends = ENDED_BY.get(spell.ends or "")
    return [zone for zone in zones_at(world, place) if ends and ends(world.get(zone, Zone).region)]


def cones(world: World, caster: Entity, length: int) -> list[tuple[Place, ...]]:
    """From inside a structure a cone goes any way."""
    facings = DIRECTIONS if story_of(world, caster) else (facing_of(world, caster),)
    lines = (line for facing in facings for line in _cones(board(world), place_of(world, caster), facing, length))
    return list(dict.fromkeys(lines))


@lru_cache(maxsize=512)
def _cones(field: Board, origin: Place, facing: Direction, length: int) -> list[tuple[Place, ...]]:
    """Each line to a hex that far away in the front arc. One along an edge gives two, if both start in a front hex."""
    (x, y), found = field.centre(origin), []
    for end in field.within(origin, length):
        if field.distance(origin, end) == length and arc(origin, facing, end) == "front":
            u, v = field.centre(end)
            for nudge in (1e-4, -1e-4):
                points = (
                    (x + (u - x) * n / length + (v - y) * nudge, y + (v - y) * n / length - (u - x) * nudge)
                    for n in range(1, length + 1)
                )
                line = tuple(field.place_at(*point) for point in points)
                if line[0] in front(origin, facing) and all(place in field for place in line) and line not in found:
                    found.append(line)
    return found


def _why_not_there(world: World, caster: Entity, spell: Spell, place: Place) -> str | None:
    ground, unit = ground_for(world, caster), units_at(world).get(place)
    if place not in ground.field:
        return f"{notation(place)} is off the map"
    letter, walled = ground.field.letter(place), any(region.wall or region.terrain for region in ground.over(place))
    if spell.on == "empty" and (
        unit
        or place in heroes_at(world)
        or place in ground.built
        or (letter in "~F#B")
        or (walled and not spell.repeats)
    ):
        return f"{notation(place)} is not empty ground"
    if spell.on == "land" and letter in "~F#B":
        return f"{notation(place)} is not open ground"
    if spell.on == "forest" and ground.letter(place) not in "fF":
        return f"{notation(place)} is not forest"
    if spell.on == "water" and letter != "~":
        return f"{notation(place)} is not deep water"
    if spell.on == "friends" and (unit is None or hostile(world, caster, unit) or walled):
        return f"{notation(place)} holds no friendly unit to hide"
    return None


def _why_out_of_reach(
    world: World, caster: Entity, spell: Spell, place: Place, seen: bool = True, story: int | None = None
) -> str | None:
    here = place_of(world, caster)
    if (far := board(world).distance(here, place)) > spell.range:
        return f"{notation(place)} is {far} hexes away, and the range of {spell.name} is {spell.range}"
    return (
        f"something blocks the line of sight to {notation(place)}"
        if seen and sight(world, caster, here, place, stories=(None, story)) != "clear"
        else None
    )


def _refuse(reason: str | None, rule: str = RULE) -> None:
    refuse(reason, rule)


def _check_target(world: World, caster: Entity, spell: Spell, target: Entity) -> None:
    require_present(world, target, RULE)
    name, here = name_of(world, target), place_of(world, caster)
    _refuse(
        _why_out_of_reach(world, caster, spell, strikes.struck_at(world, target, here), story=story_of(world, target)),
        "magic.cast",
    )
    if hostile(world, caster, target) and is_hero(world, target):
        _refuse(strikes.why_no_target(world, caster, target, here), "hero.target")
    if spell.on == "undead" and not (world.has(target, Troops) and stats(world, target).undead):
        _refuse(f"{name} is not undead")
    if world.has(target, Fort) and not world.has(target, Zone):
        _refuse("spells do nothing to structures", "fort.damage")
    if spell.effect and not magic.is_open_to(world, spell.effect, target):
        _refuse(f"{spell.name} cannot affect {name}", "magic.table")
    if spell.on == "unthreatened" and is_threatened(world, target):
        _refuse(f"{name} is threatened", "magic.table")


def covered(world: World, caster: Entity, spell: Spell, order: Order) -> tuple[Place, ...]:
    """The hexes that a casting covers, the nearest of a cone first. Raises Refused if it cannot be laid so."""
    field, here, region = board(world), place_of(world, caster), region_of(spell, order.choice)
    if order.target:
        require_present(world, order.target, RULE)
    aimed = (strikes.struck_at(world, order.target, here),) if order.target else order.places
    if region and region.drift == "driven":
        if len(aimed) != 1 or aimed[0] not in field or field.distance(here, aimed[0]) > spell.size:
            _refuse(f"the {region.name} needs one place within {spell.size} hexes")
        return aimed
    if spell.shape in ("self", "burst"):
        _refuse(f"{spell.name} takes no target" if aimed and order.target != caster else None)
        return (
            (here,)
            if spell.shape == "self"
            else tuple(at for at in field.within(here, spell.size) if at != here or region)
        )
    _refuse(None if aimed else f"{spell.name} needs a target or a place")
    _refuse(next((f"{notation(place)} is off the map" for place in aimed if place not in field), None))
    if spell.shape == "cone":
        lines = [line for line in cones(world, caster, spell.size) if set(aimed) <= set(line)]
        lines = [line for line in lines if all(sight(world, caster, here, place) != "blocked" for place in line)]
        if not lines:
            _refuse(f"the cone must run through a front hex to a hex {spell.size} away, with only troops in its way")
        return min(lines, key=lambda line: line[-1] not in aimed)
    if spell.shape in ("unit", "spot"):
        _refuse(f"{spell.name} takes one target" if len(aimed) > 1 else None)
        target = order.target or (
            None if endable(world, spell, aimed[0]) else next(iter(pieces_at(world, aimed[0])), None)
        )
        if target and spell.ends != "wall":
            _check_target(world, caster, spell, target)
        else:
            _refuse(
                None
                if endable(world, spell, aimed[0])
                else f"there is nothing at {notation(aimed[0])} for {spell.name} to work on"
            )
            _refuse(_why_out_of_reach(world, caster, spell, aimed[0]), "magic.cast")
        return aimed
    _check_spread(world, caster, spell, aimed)
    return aimed


def _check_spread(world: World, caster: Entity, spell: Spell, places: tuple[Place, ...]) -> None:
    """A blob or a line."""
    field, at_setup = board(world), round_of(world) == 0
    most = spell.at_setup if at_setup else size_of(world, caster, spell)
    if len(set(places)) != len(places) or len(places) > most:
        _refuse(f"{spell.name} covers at most {counted(most, 'different hex')}")
    for place in places:
        _refuse(_why_not_there(world, caster, spell, place))
        _refuse(
            _why_out_of_reach(world, caster, spell, place, seen=False) if spell.shape == "blob" else None, "magic.cast"
        )
    if at_setup:
        return
    joined = {places[0]}
    for _ in places:
        joined |= {near for place in joined for near in field.neighbours[place] if near in places}
    _refuse(None if len(joined) == len(places) else "the hexes must touch one another")
    if spell.shape == "line" and not any(
        set(places) == set(_line(start, way, len(places))) for start in places for way in range(3)
    ):
        _refuse("the hexes must lie in a straight line")
    reasons = [
        _why_out_of_reach(world, caster, spell, place)
        for place in sorted(places, key=lambda at: field.distance(at, place_of(world, caster)))
    ]
    _refuse(reasons[0] if all(reasons) else None, "magic.cast")


def _line(start: Place, way: int, length: int) -> list[Place]:
    line = [start]
    while len(line) < length:
        line.append(around(line[-1])[way])
    return line


def lay(world: World, caster: Entity, spell: Spell, order: Order, place: Place, point: tuple[float, float]) -> Order:
    """The natural casting at a place. A blob grows toward the pointer, and a line turns to it or else bars the way."""
    field, here, region = board(world), place_of(world, caster), region_of(spell, order.choice)
    size, (x, y) = size_of(world, caster, spell), field.centre(place)
    if spell.shape == "burst" and not (region and region.drift):
        return order
    if spell.shape == "cone":
        lines = cones(world, caster, spell.size)
        return order.but(
            places=min(lines, key=lambda line: sum(math.dist(field.centre(at), point) for at in line), default=(place,))
        )
    if spell.shape in ("unit", "spot") and not endable(world, spell, place) and (pieces := pieces_at(world, place)):
        return order.but(target=pieces[0])
    if spell.shape not in ("blob", "line") or place not in field or _why_not_there(world, caster, spell, place):
        return order.but(places=(place,))

    def fits(at: Place) -> bool:
        return not _why_not_there(world, caster, spell, at) and (
            spell.shape == "line" or field.distance(here, at) <= spell.range
        )

    chosen = [place]
    if spell.shape == "line":
        u, v = field.centre(here)
        heading = (
            math.atan2(point[1] - y, point[0] - x)
            if math.dist(point, (x, y)) > 0.35
            else math.atan2(v - y, u - x) + math.pi / 2
        )
        way = round(math.degrees(heading) / 60) % 6
        for turn in range(2 * size):
            end = around(chosen[-1])[way] if turn % 2 == 0 else around(chosen[0])[(way + 3) % 6]
            if len(chosen) < size and fits(end):
                chosen.insert(len(chosen) if turn % 2 == 0 else 0, end)
    while spell.shape == "blob" and len(chosen) < size:
        rim = [near for at in chosen for near in field.neighbours[at] if near not in chosen and fits(near)]
        if not rim:
            break
        chosen.append(min(rim, key=lambda at: (round(math.dist(field.centre(at), point), 3), at)))
    return order.but(places=tuple(chosen))


def castings(
    world: World, caster: Entity, spell: Spell, order: Order, wanted: Callable[[Order], bool] = bool
) -> Iterator[tuple[Order, tuple[Place, ...]]]:
    """Legal ways to aim a spell, with what each covers: every target or a useful few places, the likeliest first."""
    region, seen = region_of(spell, order.choice), set[Order]()
    for candidate in _candidates(world, caster, spell, order, bool(region and region.drift == "driven")):
        if candidate not in seen and wanted(candidate):
            seen.add(candidate)
            try:
                places = covered(world, caster, spell, candidate)
            except Refused:
                continue
            yield candidate, places


def _occupied(world: World, caster: Entity) -> tuple[list[Place], list[Place]]:
    """Where a caster's friends are and where his enemies are, the nearest first."""
    known = worked_out(world)
    if (found := known.get(asked := ("occupied", caster))) is None:
        found = known[asked] = list[Place](), list[Place]()
        places = sorted({*units_at(world), *heroes_at(world), *garrisons(world)})
        for at in sorted(places, key=partial(board(world).distance, place_of(world, caster))):
            found[hostile(world, caster, units_at(world).get(at) or pieces_at(world, at)[0])].append(at)
    assert isinstance(found, tuple)
    return found


def _candidates(world: World, caster: Entity, spell: Spell, order: Order, driven: bool) -> Iterator[Order]:
    field, here = board(world), place_of(world, caster)
    if spell.shape in ("self", "burst") and not driven:
        yield order
        return
    if spell.shape == "cone":
        yield from (order.but(places=line) for line in cones(world, caster, spell.size))
        return
    reach = spell.size if driven else spell.range
    effect = spell.effect
    kindly = spell.on == "friends" or bool(effect and (effect.attack > 0 or effect.state == "flying"))
    friends, enemies = _occupied(world, caster)
    occupied = friends + enemies if kindly else enemies + friends
    near = [place for place in occupied if field.distance(here, place) <= reach]
    if spell.shape in ("unit", "spot"):
        yield from (order.but(target=piece) for place in near for piece in pieces_at(world, place))
        yield from (order.but(target=wall) for wall, _ in world.each(Zone) if world.has(wall, Troops))
        yield from (
            order.but(places=(at,))
            for _, zone in world.each(Zone)
            for at in zone.places[:6]
            if endable(world, spell, at)
        )
        return
    yield from (lay(world, caster, spell, order, place, field.centre(place)) for place in near)
    ahead = [
        min(field.neighbours[place], key=lambda at: field.distance(here, at), default=place) for place in enemies[:8]
    ]
    about = sorted(field.within(here, reach), key=partial(field.distance, enemies[0] if enemies else here))
    open_ground = islice(
        (place for place in about if not _why_not_there(world, caster, spell, place)),
        6 + 60 * (spell.on in ("forest", "water")),
    )
    for place in (*ahead, *open_ground, *field.neighbours[here]):
        yield lay(world, caster, spell, order, place, field.centre(place))
