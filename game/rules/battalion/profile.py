"""A battalion's numbers, each with its reasons."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.board.field import structures_at
from game.engine.events import Modifier
from game.engine.state import Piece, Place, Strength, round_of
from game.engine.world import GAME, Entity, World, derived
from game.rules.battalion.components import Activation, Army, Leader, Ledger, Reacted, Wall
from game.rules.battalion.fields import Ability, Effect, HouseRules, Trait

MODIFIERS = ("pro", "tec", "mag")


class Profile(NamedTuple):
    """What stays the same all battle."""

    pro: int
    tec: int
    mag: int
    attack: tuple[Modifier, ...]
    armour: tuple[Modifier, ...]
    speed: int
    abilities: tuple[Ability, ...]
    traits: dict[Trait, str]  # with the name of the ability that gives each
    extra_worth: int
    quality: float  # what its modifiers multiply its cost by

    def giving(self, effect: Effect) -> Ability | None:
        """Its strongest ability with this effect."""
        found = (ability for ability in self.abilities if ability.effect == effect)
        return max(found, key=lambda ability: ability.amount, default=None)


def house(world: World) -> HouseRules:
    return world.get(GAME, HouseRules)


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


@lru_cache(maxsize=1024)
def _profile(rules: HouseRules, army: Army, abilities: tuple[Ability, ...]) -> Profile:
    values = [getattr(army, name) + sum(getattr(ability, name) for ability in abilities) for name in MODIFIERS]
    attack = tuple(Modifier(name.upper(), value) for name, value in zip(MODIFIERS, values, strict=True) if value)
    defences = tuple(Modifier(ability.name, ability.ac) for ability in abilities if ability.ac)
    return Profile(
        values[0],
        values[1],
        values[2],
        attack=attack,
        armour=(Modifier("Base", rules.base_ac), *(part for part in attack if part.value > 0), *defences),
        speed=max(1, rules.speed + sum(ability.speed for ability in abilities)),
        abilities=abilities,
        traits={ability.trait: ability.name for ability in abilities if ability.trait},
        extra_worth=max((ability.worth for ability in abilities if ability.effect), default=0)  # one is used at a time
        + sum(ability.worth for ability in abilities if not ability.effect),
        quality=rules.cost_growth ** (sum(values) + total(defences) / 2),
    )


@derived(HouseRules, Army, Leader, Piece)
def _profiles(world: World) -> dict[Entity, Profile]:
    leaders = world.table(Leader)
    return {
        entity: _profile(
            house(world), world.get(piece.side, Army), leaders[entity].abilities if entity in leaders else ()
        )
        for entity, piece in world.each(Piece)
    }


def profile(world: World, battalion: Entity) -> Profile:
    return _profiles(world)[battalion]


def bonus_for(world: World, units: int) -> int:
    """The unit bonus of so many units."""
    rules = house(world)
    return max(units // rules.units_per_attack, rules.minimum_attacks) if units else 0


def unit_bonus(world: World, battalion: Entity) -> int:
    ledger = world.find(battalion, Ledger)
    return bonus_for(world, ledger.opening if ledger else world.get(battalion, Strength).now)


def activation(world: World, battalion: Entity) -> Activation:
    spent, now = world.find(battalion, Activation), round_of(world)
    return spent if spent and spent.round == now else Activation(now)


def has_reaction(world: World, battalion: Entity) -> bool:
    reacted = world.find(battalion, Reacted)
    return reacted is None or reacted.round != round_of(world)


def wall_at(world: World, place: Place) -> Wall | None:
    structure = structures_at(world).get(place)
    return world.get(structure, Wall) if structure else None


def on_top(world: World, place: Place) -> bool:
    wall = wall_at(world, place)
    return wall is not None and wall.type != "low-wall"


def armour(world: World, battalion: Entity, place: Place) -> tuple[Modifier, ...]:
    own = profile(world, battalion).armour
    return (*own, Modifier("Protected", house(world).wall_ac)) if place in structures_at(world) else own


def worth_of(world: World, battalion: Entity, units: int) -> float:
    """The last few units make no attack, and so count for little."""
    own, fighting = profile(world, battalion), units - house(world).units_per_attack + 1
    return (max(fighting, units / 4) + own.extra_worth) * own.quality if units else 0.0
