"""Random orders on the bundled scenarios, and in crowded brawls that have every feature. SOAK sets how many."""

import math
import os
import random
from pathlib import Path

import pytest

from game.ai.captain import Captain
from game.ai.player import Situation
from game.api import open_battle
from game.engine.errors import Refused
from game.engine.secrets import SeenBy
from game.engine.state import Piece, host_of
from game.rules.fifth.creature import CONDITIONS
from game.rules.mass.components import Hiding, altitude, is_up
from game.rules.mass.ground import clashes, ground, holders
from tests.engine.test_conformance import assert_sound, random_orders
from tests.rules.mass.staging import BOW, PIKE, SPEAR, fight, guards, power, unique
from tests.staging import wall

SOAK = int(os.environ.get("SOAK", "0"))
BUNDLED = sorted((Path(__file__).parents[3] / "maps" / "mass").glob("*.toml"))


def assert_mass_sound(world):
    assert_sound(world)
    for (place, height), there in holders(world).items():
        assert not any(clashes(world, one, other) for one in there for other in there)
        assert height or place not in ground(world).field.impassable
    for piece, _ in world.each(SeenBy):
        assert not is_up(world, piece) or world.has(host_of(world, piece), Hiding) or not world.table(Hiding)
    assert all(altitude(world, piece) == altitude(world, host_of(world, piece)) for piece, _ in world.each(Piece))


def army(source, side, facing):
    for number in range(6):
        areas = [
            power(
                source.choice(["sphere", "cone", "cube", "line", "target"]),
                40,
                source.choice([0, 90]),
                condition=source.choice(CONDITIONS),
                recharge="5",
            ),
            {"name": "cure", "shape": "target", "range": 90, "heal": "2d8", "uses": 2},
        ]
        fields = {
            "speed": source.choice([30, 60, 90]),
            "fly": source.choice([0, 0, 90]),
            "dex": source.choice([10, 10, 14]),
            "hidden": source.random() < 0.4,
            "facing": facing,
            "attacks": source.sample([SPEAR, PIKE, BOW], 2),
            "areas": areas[: source.randrange(3)],
            "arrives": source.choice([1, 1, 1, 2]),
        }
        place, id = (source.randrange(3, 11), source.randrange(3, 11)), f"{side}{number}"
        if number < 4:
            formation = source.choice(["line", "column", "box"])
            yield guards(id, place, source.choice([20, 40, 60, 101]), formation=formation, hp=20, **fields)
        elif number == 4:
            yield unique(id, None, **fields | {"attached": f"{side}0", "arrives": None, "hp": 20})
        else:
            yield unique(id, place, **fields | {"hp": 40})


def brawl(seed):
    source = random.Random(seed)
    terrain = {
        letter: [(source.randrange(14), source.randrange(14)) for _ in range(count)]
        for letter, count in zip("fh~", (90, 10, 6), strict=True)
    }
    terrain["."] = [(x, y) for x in range(3, 11) for y in range(3, 11) if (x, y) in terrain["~"]] + [(1, 7), (2, 7)]
    red, blue = list(army(source, "r", "n")), list(army(source, "b", "s"))
    for entry in (*red, *blue):
        entry.pop("at", None) if source.random() < 0.3 or entry["id"][1] in "0123" else None
    walls = [wall((1, 7), "gate"), wall((2, 7), id="v")]
    zones = {"red_side": {"zone": [[2, 7], [12, 13]]}, "blue_side": {"zone": [[2, 0], [12, 6]]}}
    return fight(
        red, blue, seed=seed, terrain=terrain, structure=walls, rounds=6, first=source.choice(["red", None]), **zones
    )


def stray_order(source, battle):
    """For any piece, in turn or not, or from the game master."""
    one, other = (source.choice(battle.world.each(Piece))[0] for _ in range(2))
    place = f"{source.randrange(14)},{source.randrange(14)}"
    words = f"attack {other}", "attack", "hide", "detach", f"attach {other}", f"dash {place}", "form column e", "dodge"
    overruling = f"gm move {one} {place}", f"gm set {one} strength {source.randrange(40)}"
    return source.choice([*(f"{one} {word}" for word in words), *overruling][: 8 + 2 * (source.random() < 0.3)])


@pytest.mark.parametrize("seed", range(SOAK * 5 or 4))
def test_a_brawl_stays_sound_under_any_orders(seed):
    battle, source = brawl(seed), random.Random(seed)
    for order in random_orders(battle):
        order = Captain().decide(Situation.of(battle)) if source.random() < 0.2 else order
        odds = battle.odds(order)
        assert all(math.isclose(sum(chances.values()), 1) for chances in odds.losses.values())
        battle.play(order)
        assert_mass_sound(battle.world)
        before = battle.world
        try:
            battle.play(stray_order(source, battle))
        except Refused:
            assert battle.world is before
        assert_mass_sound(battle.world)


@pytest.mark.parametrize("seed", range(SOAK // 6 or 1))
@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_bundled_scenario_stays_sound_under_random_orders(path, seed):
    battle = open_battle(str(path), seed=seed)
    for order in random_orders(battle):
        battle.play(order)
        assert_mass_sound(battle.world)
        if not SOAK and len(battle.steps) > 40:
            break
