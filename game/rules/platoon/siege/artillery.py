"""Engines: what a hit does to troops, and reloading."""

from game.engine.state import Position, Strength, is_hero, place_of
from game.engine.world import Entity, World
from game.rules.platoon.condition import activation, stats
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege.parts import Engine
from game.rules.platoon.statline import CREATURES_PER_UHP

ROWS = 31, 11, 5, 0  # the fewest troops in each row of the tables
CREW = 5  # artillery counts as 5 to 10


def havoc(world: World, shooter: Entity, target: Entity) -> int:
    """The points that one of its missiles deals."""
    engine, theirs = world.find(shooter, Engine), stats(world, target)
    if engine is None or is_hero(world, target):
        return 1
    implied = world.get(target, Strength).full * CREATURES_PER_UHP / 4 / theirs.hd / (1 + theirs.mounted)
    troops = CREW if world.has(target, Engine) else theirs.headcount or round(implied)
    row = engine.havoc[next(index for index, fewest in enumerate(ROWS) if troops >= fewest)]
    return row[max(1, min(len(row), int(theirs.hd))) - 1]


def fire(world: World, shooter: Entity) -> str:
    """Unloads an engine. Gives what the missile looks like."""
    if (engine := world.find(shooter, Engine)) is None:
        return "volley"
    world.update(shooter, Engine, tokens=engine.reload)
    return "stone" if engine.lobs else "bolt"


def reload(world: World) -> None:
    for piece, engine in world.each(Engine):
        if engine.tokens and world.has(piece, Position):
            dark = any(region.blinds for region in ground_for(world, piece).over(place_of(world, piece)))
            if not (activation(world, piece).moved or is_threatened(world, piece) or dark):
                world.update(piece, Engine, tokens=engine.tokens - 1)
