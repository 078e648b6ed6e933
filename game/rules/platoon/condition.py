"""The state that a piece is in: its numbers, the spells on it, and what they let it do."""

from game.engine.state import Gone, Strength, round_of
from game.engine.world import GAME, Entity, World
from game.rules.platoon.components import Activation, Disordered, Effect, Effects, Stance, Troops
from game.rules.platoon.fields import HouseRules, State

FLYING_RATES = 12, 24, 36


def house(world: World) -> HouseRules:
    return world.get(GAME, HouseRules)


def stats(world: World, piece: Entity) -> Troops:
    return world.get(piece, Troops)


def all_effects(world: World, piece: Entity) -> tuple[Effect, ...]:
    """Those that begin next round too."""
    found = world.find(piece, Effects)
    return found.effects if found else ()


def effects(world: World, piece: Entity) -> list[Effect]:
    return [effect for effect in all_effects(world, piece) if effect.first <= round_of(world)]


def set_effects(world: World, piece: Entity, kept: list[Effect]) -> None:
    if kept:
        world.put(piece, Effects(tuple(kept)))
    else:
        world.remove(piece, Effects)


def under(world: World, piece: Entity, state: State) -> bool:
    return world.has(piece, Effects) and any(effect.state == state for effect in effects(world, piece))


def flies(world: World, piece: Entity) -> bool:
    return stats(world, piece).form == "FL" or under(world, piece, "flying")


def is_lost(world: World, piece: Entity) -> bool:
    """Gone from the battle other than by an objective's exit, or lying inert."""
    gone = world.find(piece, Gone)
    return gone.fate != "exited" if gone else world.get(piece, Strength).now == 0


def is_inert(world: World, piece: Entity) -> bool:
    return world.get(piece, Strength).now == 0


def is_disordered(world: World, piece: Entity) -> bool:
    return world.has(piece, Disordered) or under(world, piece, "confused")


def has_stance(world: World, piece: Entity, kind: str) -> bool:
    stance = world.find(piece, Stance)
    return stance is not None and stance.kind == kind


def disorder(world: World, piece: Entity) -> None:
    world.put(piece, Disordered())
    if has_stance(world, piece, "ready"):
        world.remove(piece, Stance)


def at_half(world: World, piece: Entity) -> bool:
    strength = world.get(piece, Strength)
    return strength.now <= -(-strength.full // 2)


def activation(world: World, piece: Entity) -> Activation:
    spent, now = world.find(piece, Activation), round_of(world)
    return spent if spent and spent.round == now else Activation(now)
