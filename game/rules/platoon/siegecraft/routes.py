"""How far it is from everywhere to somewhere, through structures and over them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.board.field import Feature, Footprint, Map, board
from game.board.paths import search
from game.engine.orders import Order
from game.engine.state import Clock, Piece, Place, Spot, round_of, teams
from game.engine.world import GAME, Entity, World, derived
from game.rules.platoon.components import Zone
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.ground import ground_for
from game.rules.platoon.siege import battering, fabric, forts, kits, passage, towers
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Engine
from game.rules.platoon.statline import average

RAISING, MANNED, QUEUE, A_ROUND = 3, 9, 25, 2  # in points of movement
MOST_FIELDS = 64


class Far(dict[Spot, int]):
    """The distance of each spot from some goals, and the next step from it."""

    def __init__(self, far: Mapping[Spot, int] | None = None, onward: Mapping[Spot, Spot] | None = None) -> None:
        super().__init__(far or {})
        self.onward = onward or {}

    def way(self, spot: Spot) -> Iterator[Spot]:
        yield spot
        while spot in self.onward:
            yield (spot := self.onward[spot])


class Means(NamedTuple):
    """How a piece might force its way in."""

    reach: int = 0  # the highest story that it can climb to
    weak: frozenset[tuple[Spot, int]] = frozenset()  # first stories, doors and gates, with the rounds to break each
    manned: frozenset[Spot] = frozenset()  # where coming in would be opposed
    thronged: frozenset[Place] = frozenset()  # where it would have to queue

    def __or__(self, other: "Means") -> "Means":
        return Means(max(self.reach, other.reach), self.weak | other.weak, self.manned)


def rounds_left(world: World) -> int:
    return world.get(GAME, Clock).limit - round_of(world) + 1


def batterer(world: World, piece: Entity) -> Order:
    """How it would strike at a structure from beside it."""
    name = kits.batterer(world, piece)
    return Order("use" if name else "attack", piece, name)


def means_of(world: World, piece: Entity) -> Means:
    carried, order, own, weak = kits.carried(world, piece), batterer(world, piece), stats(world, piece), set()
    reach = max((kit.reach for name, kit in carried.items() if name in ("ladder", "hoist")), default=0)
    for place, here in works(world).items() if battering.harm(world, order, "wood") else ():
        for story in range(0 if here.doorsteps else 1, 2) if here.team != teams(world)[piece] else ():
            dice = battering.harm(world, order, battering.material_of(world, (place, story)))
            chance = max(1, 21 - own.melee[1] - (here.design.ac if story else battering.PORTAL_AC)) / 20
            pace = chance * average(dice) * (0.5 if order.name else own.melee[0]) if dice else 0
            if pace and (rounds := 1 / chance + fabric.left_in(world, here.entity, (place, story)) / pace) < 22:
                weak.add(((place, story), 3 * round(rounds / 3)))
    return Means(reach, frozenset(weak))


@derived(Map, Zone, Footprint, Feature)
def _known(world: World) -> dict[object, Far]:
    return {}


def distances(world: World, piece: Entity, goals: frozenset[Spot], means: Means = Means()) -> Far:  # noqa: B008
    own, built, known = stats(world, piece), works(world), _known(world)
    holes = tuple(
        (place, here.top, here.breached, here.broken)
        for place, here in built.items()
        if here.breached or here.broken or here.top < here.design.stories
    )
    kind, portable = world.get(piece, Piece).kind, (engine := world.find(piece, Engine)) and engine.portable
    mover = teams(world)[piece], flies(world, piece), own.form, own.size, own.hd, kind, portable
    if (asked := (goals, means, holes, mover)) not in known:
        if len(known) > MOST_FIELDS:
            known.clear()
        known[asked] = _search(world, piece, goals, means)
    return known[asked]


def _search(world: World, piece: Entity, goals: frozenset[Spot], means: Means) -> Far:
    """Backward from the goals."""
    ground, own, built, team = ground_for(world, piece), stats(world, piece), works(world), teams(world)[piece]
    neighbours, aloft, weak = ground.field.neighbours, flies(world, piece), dict(means.weak)
    entering = ground.going(own, aloft)
    before: dict[Spot, list[Spot]] = {}
    for place, here in () if aloft else built.items():
        for story in range(1, here.top + 1):
            if here.room(story) and forts.fits(world, piece, here, story):
                for following in passage.onward(world, (place, story)):
                    before.setdefault(following, []).append((place, story))

    def forcing(near: Place, spot: Spot) -> int | None:
        here = built[spot[0]]
        ways = [0] * (aloft or (spot[1] == 1 and passage.lets_in(world, here, team, near)))
        if here.team != team and here.design.room:
            ways += [RAISING] * (spot[1] <= means.reach and here.is_open_at(spot[1]))
        for story in (0, 1) if spot[1] == 1 else ():
            if (spot[0], story) in weak and (story or near in here.doorsteps):
                ways.append(A_ROUND * weak[spot[0], story])
        return min(ways, default=None)

    def steps(spot: Spot, spent: int) -> Iterator[tuple[Spot, int]]:
        place, story = spot
        if story:
            here = built[place]
            passable = forts.fits(world, piece, here, story) or (place, 1) in weak or spot in goals
            yield from ((earlier, spent + passage.STEP) for earlier in before.get(spot, ()) if passable)
            for near in neighbours[place] if passable else ():
                if near in entering and (toll := forcing(near, spot)) is not None:
                    yield (
                        (near, 0),
                        spent
                        + passage.STEP
                        + toll
                        + MANNED * (spot in means.manned)
                        + QUEUE * (place in means.thronged),
                    )
            return
        total = spent + entering.get(place, 1) + MANNED * (spot in means.manned) + QUEUE * (place in means.thronged)
        for near in neighbours[place]:
            if near in entering:
                yield (near, 0), total
            elif near in built and (passage.lets_out(world, built[near], place) or (near, 1) in weak):
                yield (near, 1), total

    return Far(*search(sorted(goals), steps))


def for_tower(world: World, tower: Entity) -> Far:
    """Over clear ground, to the foot of a wall that its bridge can reach; failing that, of any structure."""
    built, field, team, known = works(world), board(world), teams(world)[tower], _known(world)
    if (tower, "tower") not in known:
        ground = ground_for(world, tower)
        clear = {
            at for at in field if ground.letter(at) in towers.CLEAR and (at not in built or built[at].entity == tower)
        }
        theirs = [at for at, here in built.items() if here.team != team and here.design.room and not here.design.crew]
        walls = [at for at in theirs if built[at].design.walk] or theirs
        feet = {
            (near, 0)
            for at in walls
            for near in field.neighbours[at]
            if near in clear and field.letter(near) != forts.INSIDE
        }

        def steps(spot: Spot, spent: int) -> list[tuple[Spot, int]]:
            return [((near, 0), spent + 1) for near in field.neighbours[spot[0]] if near in clear]

        known[tower, "tower"] = Far(*search(sorted(feet), steps))
    return known[tower, "tower"]


def by_place(world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool) -> dict[Place, int]:
    """For those who think in places: the least distance of any story."""
    built = works(world)
    if towers.is_tower(world, piece):
        return {place: far for (place, _), far in for_tower(world, piece).items()}
    spots = frozenset((at, story) for at in goals for story in (range(1, built[at].top + 1) if at in built else (0,)))
    far = distances(world, piece, spots, means_of(world, piece) if breaking_in else Means())
    return {place: steps for (place, _), steps in sorted(far.items(), key=lambda item: -item[1])}
