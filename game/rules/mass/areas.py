"""Where a breath, a spell or healing lies, whom it catches, and what it would do to them."""

from typing import NamedTuple

from game.board.field import flyers_at, footprint, pieces_at
from game.engine.dice import Throw, d20, distribution
from game.engine.errors import Refused
from game.engine.events import Modifier
from game.engine.names import counted, key
from game.engine.orders import Order, notation
from game.engine.state import Attached, Place, host_of, hostile, is_hero, name_of
from game.engine.world import Entity, World
from game.rules.core.pieces import require_present
from game.rules.fifth.creature import Area
from game.rules.mass import attacks, bodies, templates
from game.rules.mass.attacks import Mark, squares_of
from game.rules.mass.components import FEET, Dodging, Stats, Used, altitude, house, is_up, stats, suffers
from game.rules.mass.contact import distance
from game.rules.mass.ground import Cell, ground
from game.rules.mass.movement import HELD, worked_out

RULE = "area"


class Laid(NamedTuple):
    origin: Cell
    squares: tuple[Place, ...]
    levels: range  # the heights that it takes in
    target: Entity | None = None
    users: int = 1  # how many creatures use it on a target


def named(world: World, piece: Entity, name: str | None) -> Area:
    for area in stats(world, piece).areas:
        if key(area.name) == name:
            return area
    raise Refused(RULE, f"{name_of(world, piece)} has no {name}")


def uses_left(world: World, piece: Entity, area: Area) -> int | None:
    """None if there is no limit."""
    most = area.uses or (1 if area.recharge else None)
    return most and most - (world.find(piece, Used) or Used(())).names.count(area.name)


def check_ready(world: World, piece: Entity, area: Area) -> None:
    if uses_left(world, piece, area) == 0:
        raise Refused("actions", f"{area.name} has " + ("yet to recharge" if area.recharge else "no uses left"))


def limit_of(area: Area) -> int:
    """How far off it can be aimed, in squares."""
    return squares_of(area.range or (0 if area.shape == "target" else area.size))


def _posts(world: World, piece: Entity) -> list[Cell]:
    height = altitude(world, host := host_of(world, piece))
    return [(place, height) for place in footprint(world, host)]


def _on_target(world: World, piece: Entity, area: Area, order: Order) -> Laid:
    there = [each for each in pieces_at(world, order.places[0]) if world.has(each, Stats)] if order.places else []
    target = order.target or next((each for each in there if is_hero(world, each) or not area.heal), None)
    if target is None:
        raise Refused(RULE, f'{area.name} needs a creature, as in "{piece} use {key(area.name)} b"')
    require_present(world, target, RULE)
    name, land = name_of(world, target), ground(world)
    if area.heal and not is_hero(world, target):
        raise Refused("unique", f"only a unique can be healed, and {name} is not one")
    if not area.heal and (not world.has(target, Stats) or world.has(target, Attached) or not is_up(world, target)):
        raise Refused("attach", f"{name} cannot be picked as a target")
    limit, boxes = limit_of(area), bodies.boxes(world)
    theirs = [cell for cell in _posts(world, target) if bodies.off(cell[0], boxes[host_of(world, piece)]) <= limit]
    crowd = bodies.crowd(world, piece) if not is_hero(world, piece) else [1] * len(_posts(world, piece))
    pairs = [
        (post, mark, count)
        for post, count in zip(_posts(world, piece), crowd, strict=True)
        if bodies.off(post[0], boxes[host_of(world, target)]) <= limit
        and (mark := next((cell for cell in theirs if distance(post, cell) <= limit and land.sees(post, cell)), None))
    ]
    if not pairs:
        ours, theirs = _posts(world, piece), _posts(world, target)
        one, other = bodies.nearest_pair([at for at, _ in ours], tuple(at for at, _ in theirs))
        raise Refused(RULE, _beyond(name, distance(ours[one], theirs[other]), limit))
    users = 1 if is_hero(world, piece) else sum(count for *_, count in pairs)
    return Laid(pairs[0][0], (pairs[0][1][0],), range(pairs[0][1][1], pairs[0][1][1] + 1), target, users)


def lay(world: World, piece: Entity, area: Area, order: Order) -> Laid:
    """Raises Refused if it cannot be laid so. It lies at the height of what it is aimed at."""
    known = worked_out(world)
    if (found := known.get(asked := ("laid", piece, area, order.target, order.places))) is None:
        found = known[asked] = _lay(world, piece, area, order)
    assert isinstance(found, Laid)
    return found


def _lay(world: World, piece: Entity, area: Area, order: Order) -> Laid:
    if area.shape == "target":
        return _on_target(world, piece, area, order)
    land, posts, about_itself = ground(world), _posts(world, piece), area.shape == "sphere" and not area.range
    if order.target:
        require_present(world, order.target, RULE)
    if not (order.target or order.places or about_itself):
        raise Refused(RULE, f'{area.name} needs a square, as in "{piece} use {key(area.name)} 6,3"')
    if order.places and order.places[0] not in land.field:
        raise Refused(RULE, f"{notation(order.places[0])} is off the map")
    aims = (
        posts
        if about_itself
        else _posts(world, order.target)
        if order.target
        else [(order.places[0], _level(world, piece, order.places[0]))]
    )
    ours, theirs = bodies.nearest_pair([at for at, _ in posts], tuple(at for at, _ in aims))
    origin, aim = posts[ours], aims[theirs]
    way, far = (aim[0][0] - origin[0][0], aim[0][1] - origin[0][1]), distance(origin, aim)
    if area.range or about_itself:
        if far > limit_of(area) or not land.sees(origin, aim):
            raise Refused(RULE, _beyond(notation(aim[0]), far, limit_of(area)))
        pointed = way if area.shape in ("cone", "line") else (0, 0)
        source, shape = aim, templates.covered(area.shape, area.size, pointed)
    else:
        source, shape = origin, templates.covered(area.shape, area.size, way) if any(way) else ()
        if abs(origin[1] - aim[1]) > limit_of(area) or (not shape and far > limit_of(area)):
            raise Refused(RULE, f"{notation(aim[0])} is beyond the {area.size} feet of {area.name}")
    (x, y), depth = source[0], area.size // FEET if area.shape == "sphere" else 0
    squares = [(x + dx, y + dy) for dx, dy in shape] or [aim[0]]
    reached = tuple(at for at in squares if at in land.field and land.sees(source, (at, aim[1]), through_trees=True))
    if not reached:
        raise Refused(RULE, f"something solid is in the way of {area.name}")
    return Laid(origin, reached, range(aim[1] - depth, aim[1] + depth + 1))


def _level(world: World, piece: Entity, place: Place) -> int:
    """The height that a square means: the ground, unless the only enemy there is aloft."""
    there = pieces_at(world, place) if place in flyers_at(world) else ()
    return min(
        (altitude(world, each) for each in there if world.has(each, Stats) and hostile(world, piece, each)), default=0
    )


def caught(world: World, piece: Entity, area: Area, laid: Laid) -> dict[Entity, list[Mark]]:
    """Everyone in it but its user; or for healing, the friendly uniques."""
    there = (
        [laid.target] if laid.target else dict.fromkeys(each for at in laid.squares for each in pieces_at(world, at))
    )
    found, squares = {}, set(laid.squares)
    for each in there:
        wanted = (
            is_hero(world, each) and not hostile(world, piece, each)
            if area.heal
            else each != piece and is_up(world, each)
        )
        if world.has(each, Stats) and (laid.target or (wanted and altitude(world, each) in laid.levels)):
            found[each] = [mark for mark in attacks.marks(world, each) if mark.cell[0] in squares or not mark.troops]
    return found


def save_needs(world: World, area: Area, mark: Mark, origin: Cell) -> tuple[tuple[Modifier, ...], Throw] | None:
    """What is added, and what a unique throws. None if it cannot save."""
    suffering, dodges = suffers(world, mark.target, mark.number), area.save == "dex"
    if area.save is None or ("paralysed" in suffering and area.save in ("str", "dex")):
        return None
    cover = ground(world).cover(mark.cell, origin) if dodges else None
    parts = (
        Modifier(area.save.capitalize(), stats(world, mark.target).save(area.save)),
        *([Modifier(cover, house(world).cover_bonus)] if cover and cover != "Wall" else []),
    )
    return parts, d20(
        dodges and world.has(mark.target, Dodging) and not HELD & suffering, dodges and "restrained" in suffering
    )


def save_chance(world: World, area: Area, mark: Mark, origin: Cell) -> float:
    """All or nothing for troops, who have the collective roll."""
    if (needs := save_needs(world, area, mark, origin)) is None:
        return 0.0
    need = area.dc - sum(part.value for part in needs[0])
    if mark.troops:
        return float(house(world).collective >= need)
    return sum(chance for face, (chance, _) in distribution(needs[1]).items() if face >= need)


def harm(world: World, area: Area, laid: Laid, mark: Mark, saved: bool) -> tuple[int, int]:
    """How many take it, and how much each."""
    each = 0 if saved and not area.half else area.damage.average(stats(world, mark.target).defences, saved)
    if laid.target:
        return min(laid.users, mark.troops or attacks.bearing(world, mark.target)), each
    return mark.troops or 1, each


def _beyond(name: str, far: int, limit: int) -> str:
    return (
        f"{name} is {counted(far, 'square')} off, and the range is {limit}"
        if far > limit
        else f"{name} is out of sight"
    )
