import random

import pytest

from game.engine.battle import Battle
from game.engine.events import Changed
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study import bout
from game.study.crew import LEAD, play
from game.study.findings import Findings
from game.study.noise import Sums, wilson
from game.study.plan import Plan, Variant
from game.study.skirmish import skirmish
from tests.staging import end_round, fight, tables, unit


def test_intervals_match_the_tables():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    sums = Sums()
    for value in 1, 2, 3, 4, 5:
        sums.add(value)
    assert (sums.mean, sums.margin) == pytest.approx((3, 2.776 * 0.5**0.5), abs=0.01)


def test_variants_that_are_alike_seldom_seem_to_differ():
    scenario, dice = read_scenario(tables()), random.Random(1)
    plan = Plan([Variant.of(scenario, written={"key": str(value)}) for value in range(4)], 40, 0)

    def alarmed(edge):
        findings = Findings(plan)
        for seed in range(plan.battles):
            winners = ["red" if dice.random() < chance else "blue" for chance in (0.5 - edge, 0.5, 0.5, 0.5 + edge)]
            losses = [{"red": dice.random(), "blue": dice.random()} for _ in winners]
            findings.add(
                seed, [bout.Bout(w, dice.randint(3, 9), lost, {}) for w, lost in zip(winners, losses, strict=True)]
            )
        return not all(pair["within_noise"] for pair in findings.comparisons())

    assert sum(alarmed(0) for _ in range(100)) <= 5
    assert sum(alarmed(0.4) for _ in range(10)) >= 9


def test_harm_is_counted_once_and_no_further_than_there_is_strength():
    battle = fight([unit("a", (2, 2), 9)], [unit("b", (3, 2), 1), unit("c", (9, 9))], dice=[20])
    harm = bout.Harm(battle.world)
    battle.writer = lambda step: harm.follow(step, battle.world)
    battle.play("a attack b")
    end_round(battle)
    assert (battle.strength("b"), harm.dealt, harm.taken) == (0, {"a": 1}, {"b": 1})


@pytest.mark.parametrize("book", ["battalion", "platoon", "mass", "miniatures"])
def test_the_harm_that_one_side_takes_the_other_has_dealt(book, monkeypatch):
    scenario, battles, start = read_scenario(skirmish(rulebook(book), 4, seed=1, mirror=True)), [], Battle.start
    monkeypatch.setattr(Battle, "start", lambda *words: battles.append(start(*words)) or battles[0])
    deeds = bout.fight(scenario, {"red": "recruit", "blue": "recruit"}, 1, lambda: None).deeds
    changes = [event for step in battles[0].steps for event in step.events if isinstance(event, Changed)]
    for piece, did in deeds.items():
        assert did.taken == -sum(e.amount for e in changes if e.piece == piece and e.amount < 0 and not e.pending)
        assert did.survived == (battles[0].strength(piece) > 0)
    for side in "red", "blue":
        dealt = sum(deeds[each.id].dealt for each in scenario.units if each.side == side)
        taken = sum(deeds[each.id].taken for each in scenario.units if each.side != side)
        assert 0.8 * taken <= dealt <= taken
    assert any(did.dealt for did in deeds.values())


def test_a_round_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(bout, "ORDERS_A_ROUND", 1)
    monkeypatch.setattr(bout, "ORDERS_A_PIECE", 0)
    with pytest.raises(bout.NeverEnds, match="round 1 had not ended"):
        bout.fight(read_scenario(tables()), {"red": "captain", "blue": "captain"}, 1, lambda: None)


def test_results_do_not_pile_up_behind_a_slow_battle():
    class Crew:
        given = looks = 0

        def size(self):
            self.looks += 1
            return 2

        def give(self, parcel, seed, done):
            self.given += 1
            if seed:
                done("failed")

    crew, plan = Crew(), Plan([Variant.of(read_scenario(tables()))], 1_000_000, 0)
    assert list(play(plan, crew, lambda: crew.looks > 2 * LEAD + 2)) == []
    assert crew.given == 2 * LEAD + 1
