"""The ways into, through and out of structures, and who can cross swords with whom there."""

from collections.abc import Iterator
from itertools import pairwise

from game.board.field import board
from game.engine.state import Place, Spot, teams
from game.engine.world import Entity, World
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.siege import kits
from game.rules.platoon.siege.forts import INSIDE, Works, works

STEP = 2  # the points that any step into or within a structure costs
LOWEST_BRIDGE = 3
STATURE = {"gigantic": 2, "colossal": 4}  # the highest story that a monster's blows reach


def is_doorway(here: Works, team: Entity, ground: Place) -> bool:
    """Whether a team can pass between a first story and the ground by a breach, a door or a gate."""
    return 1 in here.breached or (ground in here.doorsteps and (here.broken or here.team == team))


def lets_in(world: World, here: Works, team: Entity, ground: Place) -> bool:
    if here.design.crew:
        return here.team == team or 1 in here.breached
    return is_doorway(here, team, ground) or (here.design.walk and board(world).letter(ground) == INSIDE)


def lets_out(world: World, here: Works, ground: Place) -> bool:
    """Anyone within can lift a bar."""
    return lets_in(world, here, here.team, ground)


def onward(world: World, spot: Spot) -> Iterator[Spot]:
    """The stories that one step leads to: above, below, and the nearest in each touching hex."""
    (place, story), built = spot, works(world)
    here = built[place]
    yield from ((place, other) for other in (story - 1, story + 1) if 1 <= other <= here.top)
    for near in board(world).neighbours[place]:
        there = built.get(near)
        if there and not there.design.crew and (story >= LOWEST_BRIDGE or not here.design.crew):
            yield near, min(story, there.top)


def touches(world: World, one: Spot, other: Spot) -> bool:
    """Whether two stories touch: above, below, beside, or by a siege tower's bridge."""
    built = works(world)
    if built[other[0]].design.crew and one[0] != other[0]:
        one, other = other, one
    level = one[0] == other[0] or one[1] == other[1] or bool(built[one[0]].design.crew)
    return level and other in onward(world, one)


def touching(world: World, spot: Spot) -> list[Spot]:
    built = works(world)
    about = (near for near in (spot[0], *board(world).neighbours[spot[0]]) if near in built)
    return [
        (near, story)
        for near in about
        for story in range(1, built[near].top + 1)
        if touches(world, spot, (near, story))
    ]


def climbs(world: World, piece: Entity, place: Place) -> dict[int, str]:
    """The stories of a neighbouring hex that its ladders or its hoist reach, each with which."""
    here, top = works(world)[place], kits.ladder_top(world, piece)
    if top and top[0] == place:
        return {top[1]: "ladder"}
    highest = min(here.top, kits.hoist_reach(world, piece))
    return {story: "hoist" for story in range(1, highest + 1) if here.is_open_at(story)}


def way_up(world: World, piece: Entity, ground: Place, spot: Spot) -> str | None:
    """How a piece outside could strike at those on a story, whichever way it faces."""
    (place, story), here = spot, works(world)[spot[0]]
    gap = board(world).distance(ground, place)
    if flies(world, piece):
        low = story in here.breached or (story == 1 and is_doorway(here, teams(world)[piece], ground))
        return "wings" if gap <= 1 and (story == here.top or (low and ground not in works(world))) else None
    if gap != 1:
        return None
    if story == 1 and is_doorway(here, teams(world)[piece], ground):
        return "doorway"
    if story <= STATURE.get(stats(world, piece).size, 0):
        return "stature"
    return climbs(world, piece, place).get(story)


def can_melee(world: World, attacker: Entity, stand: Spot, target: Entity, spot: Spot) -> bool:
    """When either is inside. A garrison strikes out at whoever could strike it, and over a wall of one story."""
    if stand[1] and spot[1]:
        return touches(world, stand, spot)
    if spot[1]:
        return way_up(world, attacker, stand[0], spot) is not None
    here, beside = works(world)[stand[0]], board(world).distance(stand[0], spot[0]) == 1
    gap = 1 in here.breached or (here.broken and spot[0] in here.doorsteps)
    low = stand[1] == 1 and beside and (here.top == 1 or gap)
    return low or way_up(world, target, spot[0], stand) is not None


def spoils_kit(world: World, piece: Entity, path: list[Spot]) -> bool:
    """Whether a way leads into an enemy's structure other than by a gate or a breach at the ground."""
    built, team = works(world), teams(world)[piece]
    return any(
        low or story > 1 or not is_doorway(built[place], team, before)
        for (before, low), (place, story) in pairwise(path)
        if story and built[place].team != team and not (low and built[before].entity == built[place].entity)
    )
