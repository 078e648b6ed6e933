"""The siege equipment that a unit carries, and what carrying it does."""

from game.engine.names import key
from game.engine.state import Facing, Place, Spot, host_of, place_of, round_of, story_of
from game.engine.world import Entity, World
from game.rules.platoon.facing import arc
from game.rules.platoon.fields import Kit
from game.rules.platoon.siege.parts import Gear

HEAVY_RATES = 1, 2, 0
BATTERS = "ram", "screw"
UNDER_A_GALLERY = *BATTERS, "hoist"


def carried(world: World, piece: Entity) -> dict[str, Kit]:
    gear = world.find(piece, Gear)
    return {key(kit.name): kit for kit in gear.kits} if gear else {}


def batterer(world: World, piece: Entity) -> str | None:
    """Its ram or screw, if it has one."""
    return next((name for name in carried(world, piece) if name in BATTERS), None)


def pieces_needed(kit: Kit, units: int) -> int:
    return max(kit.least, -(-units * kit.for_two // 2)) if units > 1 else kit.least * units


def is_rested(world: World, piece: Entity) -> bool:
    return world.get(piece, Gear).rests <= round_of(world)


def spend(world: World, piece: Entity, kit: Kit) -> None:
    world.update(piece, Gear, rests=round_of(world) + kit.every)


def lose(world: World, piece: Entity, name: str) -> None:
    if kept := tuple(kit for each, kit in carried(world, piece).items() if each != name):
        world.put(piece, Gear(kept))
    else:
        world.remove(piece, Gear)


def lower(world: World, piece: Entity) -> None:
    if world.has(piece, Gear):
        world.update(piece, Gear, raised=None)


def ladder_top(world: World, piece: Entity) -> Spot | None:
    """Where ladders raised in an earlier round lead. A hero uses those of his unit."""
    unit = host_of(world, piece)
    gear = world.find(unit, Gear)
    return gear.raised if gear and is_rested(world, unit) else None


def hoist_reach(world: World, piece: Entity) -> int:
    """How high its hoist could lift it now."""
    hoist = carried(world, piece).get("hoist")
    return hoist.reach if hoist and is_rested(world, piece) else 0


def screen(world: World, piece: Entity, source: Place | None) -> str | None:
    """The kit that covers it against something coming from a place. On a story, every side is its front."""
    if not world.has(piece, Gear):
        return None
    kits = carried(world, piece)
    ahead = story_of(world, piece) or (
        source is not None and arc(place_of(world, piece), world.get(piece, Facing).toward, source) == "front"
    )
    return "Gallery" if "gallery" in kits else "Mantlets" if "mantlet" in kits and ahead else None
