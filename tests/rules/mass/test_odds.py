"""The direct odds of an Attack against the rules as they are played."""

import itertools
import math
import random
from collections import Counter

import pytest

from game.engine.dice import Scripted
from game.engine.odds import odds
from game.rules.mass import aiming, attacks
from game.rules.mass.book import Mass
from game.rules.mass.components import stats
from tests.rules.mass.staging import archers, fight, guards, orcs, unique

SCENES = {
    "cover and a remainder": lambda: fight(
        [guards(troops=53, formation="line")], [orcs(at=(6, 5), troops=51)], terrain={"h": [(5, 5)]}
    ),
    "a flanking multiattack": lambda: fight([guards(multiattack=["spear"] * 2), guards("c", (5, 4))]),
    "a unique": lambda: fight([guards(troops=50, multiattack=["spear"] * 2)], [unique("b", (5, 5), hp=70)]),
    "two ranges": lambda: fight([archers(at=(5, 7), troops=100)], [orcs(troops=100)], rules={"miss_damage": "none"}),
    "two targets": lambda: fight([guards(troops=75, formation="line")], [orcs(at=(4, 5)), orcs("c", (7, 5))]),
}
scenes = pytest.mark.parametrize("scene", SCENES)


class Unaided(Mass):
    def odds(self, world, order):
        return None


@scenes
def test_the_direct_odds_are_what_every_fall_of_the_dice_gives(scene, monkeypatch):
    battle = SCENES[scene]()
    order = battle.read("a attack")
    direct = battle.odds(order)
    monkeypatch.setattr("game.engine.agenda.Table.foretell", lambda table, chances: None)
    rolled = odds(Unaided(), battle.view("red"), order)
    assert direct.exact and rolled.exact
    assert direct.losses == {piece: pytest.approx(chances) for piece, chances in rolled.losses.items()}


@scenes
def test_the_direct_odds_agree_with_played_rolls(scene):
    battle, source, seen, plays = SCENES[scene](), random.Random(1), Counter(), 300
    chances, before = battle.odds("a attack").losses["b"], battle.strength("b")
    for _ in range(plays):
        battle.dice = Scripted(source.randint(1, 20) for _ in range(12))
        battle.play("a attack")
        seen[before - battle.strength("b")] += 1
        battle.undo(force=True)
    assert set(seen) <= set(chances)
    for loss, chance in chances.items():
        assert abs(seen[loss] - plays * chance) <= 4 * math.sqrt(plays * chance) + 1


def test_the_odds_include_the_fall_of_a_unique_whose_flying_unit_is_destroyed():
    battle = fight(blue=[orcs(troops=10, fly=60, altitude=1), unique(at=None, attached="b")])
    assert battle.odds("a attack b").losses["h"] == pytest.approx({0: 0.45, 10: 0.55})


@pytest.mark.parametrize("seed", range(40))
def test_no_other_choice_of_squares_kills_more(seed):
    source = random.Random(seed)
    arms = source.choice([guards, archers])
    ours = arms(at=(source.randint(3, 5), 6), troops=source.choice([50, 60, 75, 103]), formation="line")
    theirs = orcs(at=(6, 5), troops=source.choice([27, 77, 102]), hp=source.choice([3, 5, 8, 15]), formation="line")
    battle = fight([ours], [theirs], terrain={"h": [(source.randint(3, 6), 5)]})
    aim = aiming.Aim(battle.world, "a", ["b"])
    (weapon,), picks = stats(battle.world, "a").attacks, []
    for number, cell in enumerate(aim.cells):
        manners = ((mark, aim.manner(weapon, cell, mark)) for mark in aim.marks)
        picks.append([aim.roll(weapon, number, mark, how, aim.crowd[number]) for mark, how in manners if how])
    best = max(attacks.mean_loss(list(rolls)) for rolls in itertools.product(*filter(None, picks)))
    assert battle.odds("a attack b").mean("b") == pytest.approx(best)
