"""The odds that are worked out directly, against the rules as they are played."""

import math
from collections import Counter

import pytest

from game.engine.odds import odds
from game.rules.miniatures import morale
from game.rules.miniatures.book import Miniatures
from tests.rules.miniatures.staging import FIREBALL, GOBLIN, duel, fight, goblins, guards, hero, meeting, melee, play

DAGGER = {"name": "dagger", "bonus": 5, "damage": "1d3+1 piercing + 1d2 fire"}
BLAST = {"name": "blast", "shape": "sphere", "size": 5, "range": 60, "save": "dex", "dc": 12, "damage": "2d4 fire"}
DREAD = {"name": "fireball", "template": "circle", "range": 100, "size": 5, "morale": True}


def caster(spell):
    return fight([guards(), hero(at=(10, 20), spells=[spell])], [goblins(save=3, stands=6)])


SCENES = {
    "a spell": (lambda: caster(FIREBALL), "h cast fireball 10,14.5"),
    "a spell of fear": (lambda: caster(DREAD), "h cast fireball 10,14.5"),
    "a spell on its caster": (lambda: caster(FIREBALL), "h cast fireball 10,20"),
    "a multiattack": (
        lambda: duel({"attacks": [DAGGER], "multiattack": ["dagger"] * 2}, {"vulnerable": ["fire"], "hp": 40}),
        "h attack k",
    ),
    "an opportunity attack": (duel, "h move 9,11"),
    "an area": (lambda: duel({"areas": [BLAST | {"half": True}]}, {"resist": ["fire"]}), "h use blast 6,9"),
}


class Unaided(Miniatures):
    def odds(self, world, order):
        return None


def near(found):
    return {piece: pytest.approx(chances) for piece, chances in found.items()}


@pytest.mark.parametrize("scene", SCENES)
def test_the_direct_odds_are_what_every_fall_of_the_dice_gives(scene):
    battle = SCENES[scene][0]()
    order = battle.read(SCENES[scene][1])
    direct, rolled = battle.odds(order), odds(Unaided(), battle.view("red"), order)
    assert direct.exact and rolled.exact and (direct.losses or direct.results)
    assert (direct.losses, direct.results) == (near(rolled.losses), near(rolled.results))


@pytest.mark.parametrize("stands", [4, 5, 9])
def test_the_chances_of_fright_and_rout(stands):
    battle = fight(blue=[goblins(stands=stands, stats=GOBLIN.replace("HD 2", "HD 1"))])
    rolled = battle.odds("a attack b")
    assert morale.chances(battle.world, "b", rolled.losses["b"]) == pytest.approx(rolled.results["b"])


def test_the_odds_of_followers_together_agree_with_played_rolls():
    battle = play(melee(k={"hp": 300}), "gm move k 6,7", *(f"gm remove a.{n}" for n in range(4, 11)))
    chances, seen, plays = battle.odds("a attack k").losses["k"], Counter(), 80
    for seed in range(plays):
        battle.reseed(seed + 2)
        battle.play("a attack k")
        seen[300 - battle.strength("k")] += 1
        battle.undo(force=True)
    assert set(seen) <= set(chances)
    for loss, chance in chances.items():
        assert abs(seen[loss] - plays * chance) <= 4 * math.sqrt(plays * chance) + 1


def test_the_odds_of_a_move_count_its_free_attacks():
    assert fight().odds("a move 10,18").losses["a"] == pytest.approx({0: 0.4752, 1: 0.4992, 2: 0.0256})


@pytest.mark.parametrize(("order", "loss"), [("gm remove k", 32), ("k yield", 32), ("clash result k=2 a=1", 30)])
def test_the_odds_of_what_needs_no_dice_in_a_clash(order, loss):
    assert melee().odds(order).losses == {"k": {loss: 1}}


def test_odds_stop_where_a_clash_begins():
    battle = meeting()
    assert battle.odds("h bring a").exact
    assert play(battle, "pass", "pass").odds("clash result k=2").losses == {"k": {30: 1}}
