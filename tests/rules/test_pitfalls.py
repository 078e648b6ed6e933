"""Faults that other wargames have shipped, tried in every rulebook."""

import random
from collections import Counter
from itertools import combinations

import pytest

from game.ai.levels import play_on
from game.engine import events as ev
from game.engine.secrets import witnessed
from game.engine.story import describe_roll, tell
from game.files import library
from game.files.records import load_record
from game.rules.miniatures.ground import sees
from game.rules.platoon.sight import sight
from game.study.summary import fortunes
from tests import staging
from tests.rules.mass import staging as mass
from tests.rules.mass.test_bounds import land_of
from tests.rules.miniatures import staging as miniatures
from tests.rules.platoon import staging as platoon
from tests.staging import unit

RIVER = {"~": [(column, row) for column in range(14) for row in (6, 7, 8)]}
APART = {
    "battalion": lambda **more: staging.tables([unit("a", (2, 12))], [unit("b", (2, 1))], **more),
    "platoon": lambda **more: platoon.scenario(
        [platoon.general("g", (5, 13)), platoon.unit("a", (2, 12))], [platoon.unit("b", (2, 1))], **more
    ),
    "mass": lambda **more: mass.scenario([mass.guards(at=(2, 12))], [mass.orcs(at=(2, 1))], **more),
    "miniatures": lambda **more: miniatures.scenario(
        [miniatures.guards(at=(10, 24))], [miniatures.goblins(at=(10, 4))], **more
    ),
}


def rough(source, free):
    terrain = {}
    for place in {(column, row) for column in range(14) for row in range(14)} - set(free):
        terrain.setdefault(random.Random(f"{source}{place}").choice("." * 14 + "fhHB"), []).append(place)
    return terrain


@pytest.mark.parametrize("book", APART)
def test_armies_that_cannot_meet_draw_long_before_the_limit(book):
    battle = staging.record(APART[book](terrain=RIVER, rounds=1000)).battle
    play_on(battle, {"red": "captain", "blue": "captain"})
    assert (battle.winner, battle.state()["round"] < 20) == ("draw", True)


def test_sight_is_symmetric_on_squares():
    source = random.Random(2)
    land = land_of(source, "........fhHB")
    pairs = [[(place, source.choice((0, 0, 2))) for place in source.sample(list(land.field), 2)] for _ in range(1500)]
    assert all(land.sees(one, other) == land.sees(other, one) for one, other in pairs)
    assert len({land.sees(*pair) for pair in pairs}) == 2


@pytest.mark.parametrize("seed", range(3))
def test_sight_is_symmetric_on_the_open_table(seed):
    cells = [(column, row) for column in (1, 4, 7, 10) for row in (1, 4, 7, 10)]
    units = [miniatures.guards(f"u{n}", (2 * x + 1, 2 * y + 1), 1) for n, (x, y) in enumerate(cells)]
    near = [(x, y + dy) for x, y in cells for dy in (-1, 0, 1)]
    world = miniatures.fight(units[:8], units[8:], terrain=rough(seed, near)).world
    found = [(sees(world, a["id"], b["id"]), sees(world, b["id"], a["id"])) for a, b in combinations(units, 2)]
    assert set(found) == {(True, True), (False, False)}


@pytest.mark.parametrize("seed", range(3))
def test_sight_between_platoons_is_symmetric(seed):
    places = [(column, row) for column in (1, 4, 8, 11) for row in (2, 5, 8, 10)]
    units = [platoon.unit(f"u{n}", place) for n, place in enumerate(places)]
    world = platoon.fight(units[:8], units[8:], terrain=rough(seed, [*places, (5, 7), (12, 0)])).world
    found = [
        (
            sight(world, f"u{a}", places[a], places[b]) == "blocked",
            sight(world, f"u{b}", places[b], places[a]) == "blocked",
        )
        for a, b in combinations(range(len(places)), 2)
    ]
    assert set(found) == {(True, True), (False, False)}


def test_a_platoons_odds_agree_with_played_rolls():
    record, losses = staging.record(platoon.scenario()), Counter()
    odds = record.battle.odds("a attack b").losses["b"]
    for seed in range(400):
        battle = record.up_to(0).battle
        battle.reseed(seed)
        battle.play("a attack b")
        while battle.question:
            battle.play("pass")
        losses[record.battle.strength("b") - battle.strength("b")] += 1 / 400
    assert len(losses) > 1
    assert all(abs(losses[loss] - odds.get(loss, 0)) < 0.07 for loss in {*losses, *odds})


@pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
def test_every_roll_is_in_the_log_with_its_modifiers_and_luck_is_near_expectation(path):
    battle = load_record(path).battle
    for step in battle.steps:
        events = witnessed(step.events, battle.world, None)
        shown = [roll for entry in tell(events, battle.world, "unit") for roll in entry.rolls]
        assert shown == [event for event in events if isinstance(event, ev.Rolled)]
        assert all(part.label in describe_roll(roll) for roll in shown for part in (*roll.modifiers, *roll.against))
    assert all(own.rolls and abs(own.luck) < 4 for own in fortunes(battle).values())
