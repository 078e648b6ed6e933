"""Random orders in crowded brawls that have every feature. SOAK sets how many."""

import math
import os
import random

import pytest

from game.cli.printing import log
from game.engine.errors import BadInput
from game.engine.events import Shifted
from game.engine.state import Piece
from game.rules.fifth.creature import CONDITIONS
from game.rules.miniatures.clash.state import is_on
from game.study.script import follow
from tests.engine.test_conformance import assert_sound, random_orders
from tests.rules.miniatures.staging import BOW, FIREBALL, SWORD, fight, guards, hero
from tests.staging import wall

SOAK = int(os.environ.get("SOAK", "0"))


def line(source):
    specials = "; ".join(source.sample(["Reach", "Fearsome", "Nimble Escape"], source.randrange(3)))
    return f"AB +5; AC 12; HD {source.randint(1, 3)}; MV {source.choice([0, 25, 30, 30, 60])}; ML -1; {specials}"


def champion(source, id, **more):
    shape = source.choice(["sphere", "cone", "cube", "line", "target"])
    blast = {"name": "blast", "shape": shape, "size": 20, "range": source.choice([0, 60]), "save": "dex", "dc": 14}
    blast |= {"damage": "2d6 fire", "condition": source.choice(CONDITIONS), "recharge": "5"}
    cure = {"name": "cure", "shape": source.choice(["target", "sphere"]), "size": 10, "range": 60, "heal": "2d8"}
    spell = FIREBALL | {"template": source.choice(["circle", "cone", "line"]), "size": 15, "hits": 1, "uses": 2}
    dread = {"name": "dread", "template": "cone", "size": 30, "morale": True}
    arms = {"attacks": [SWORD, BOW], "multiattack": ["sword", "sword"], "areas": [blast, cure], "hp": 20}
    return hero(id, stats=line(source), spells=[spell, dread], range=source.choice([0, 60]), **arms | more)


def army(source, side, row):
    """All but one arrive in the first or second turn, at the nearest free place to where they are wanted."""
    yield guards(f"{side}0", None, 5, stats=line(source))
    for number in range(1, 4):
        fields = {"files": source.randint(1, 5), "facing": source.choice([None, None, source.randrange(360)])}
        fields |= {"range": source.choice([0, 0, 60]), "arrives": 2 if number == 3 else None}
        at = (4 + 6 * number, row) if number < 3 else (14, 14)
        yield guards(f"{side}{number}", at, source.randint(1, 2 * fields["files"]), stats=line(source), **fields)
    yield champion(source, f"{side}h", attached=f"{side}3", general=True)
    yield champion(source, f"{side}i", attached=f"{side}{source.randrange(3)}")
    yield champion(source, f"{side}j", at=(14, 14), arrives=2)


def brawl(seed):
    source = random.Random(seed)
    terrain = {letter: [(source.randrange(14), source.randrange(14)) for _ in range(12)] for letter in "fh"}
    terrain["~"] = [(source.choice([1, 2, 11, 12]), source.randrange(4, 10)) for _ in range(4)]
    walls = [wall((3, 6), "gate"), wall((10, 7), id="v", side="red"), wall((6, 7), "low-wall", id="l")]
    third = {"id": "green", "team": source.choice(["green", "red"])}
    third["unit"] = [guards("g", (14, 14), 3, arrives=2), champion(source, "gh", attached="g")]
    return fight(
        list(army(source, "r", 17.5)),
        list(army(source, "b", 10.5)),
        seed=seed,
        terrain=terrain,
        structure=walls,
        more_sides=[third] * (seed % 2),
        rules={"clash_rounds": 3 if SOAK else 1},
        rounds=5 if SOAK else 2,
        first=None,
    )


def stray_order(source, battle):
    """For any piece, in turn or not, or from the game master."""
    one, other = (source.choice(battle.world.each(Piece))[0] for _ in range(2))
    place = f"{source.randrange(12)},{source.randrange(12)}"
    words = f"attack {other}", f"rally {other}", f"attach {other}", "detach", f"move {place}", f"use blast {place}"
    rare = f"gm move {one} {place}", f"gm set {one} strength {source.randrange(6)}", f"clash result {one}=5"
    rarest = f"{one} yield", "clash auto", f"gm remove {one}", "concede"
    return source.choice(source.choices([[f"{one} {word}" for word in words], rare, rarest], (40, 10, bool(SOAK)))[0])


@pytest.mark.parametrize("seed", range(SOAK * 5 or 2))
def test_a_brawl_stays_sound_under_any_orders_and_its_log_repeats_it(seed):
    battle, source = brawl(seed), random.Random(seed)
    for order in random_orders(battle):
        assert all(math.isclose(sum(chances.values()), 1) for chances in battle.odds(order).losses.values())
        battle.play(order)
        before = battle.world
        try:
            battle.play(stray_order(source, battle))
        except BadInput:
            assert battle.world is before
        if SOAK or is_on(battle.world) or len(battle.steps) % 4 == 0:
            assert_sound(battle.world)
            assert all(battle.rules.card(battle.world, piece) for piece in battle.state()["pieces"])
    assert SOAK or any(isinstance(event, Shifted) for step in battle.steps for event in step.events)
    follow(twin := brawl(seed), "\n".join(log(battle)), {}, "log")
    assert twin.world == battle.world
