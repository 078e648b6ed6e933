"""What must hold in every rulebook, checked over random play."""

import math
import os
import random
from collections import Counter

import pytest

from game import rules
from game.ai.player import Situation
from game.ai.random_player import RandomPlayer
from game.board.field import Spread, board, footprint, structures_at
from game.engine.dice import Throws
from game.engine.errors import BadInput
from game.engine.events import Rolled, Shifted
from game.engine.orders import Order
from game.engine.state import Aloft, Attached, Gone, Piece, Position, Strength
from game.engine.world import GAME
from game.files.records import load_record
from game.files.recruiting import as_fields
from game.rules.mass.bodies import squares_needed
from game.study.skirmish import skirmish
from tests import staging

SEEDS = range(int(os.environ.get("SOAK", "3")))
everywhere = pytest.mark.parametrize(("book", "seed"), [(book, seed) for book in rules.names() for seed in SEEDS])


def begin(book, seed):
    """Armies that start close, some of them undeployed or late, with a wall every other time."""
    own = rules.rulebook(book)
    size = (8, 10) if own.footing == 1 else (6 * own.footing, 2 * own.footing + 6)
    written = skirmish(
        own, 3 if book == "miniatures" else 6, size, seed, siege=own.garrison_share > 0 and seed % 2 == 1
    )
    written["rounds"] = 6
    for side in written["side"]:
        placed = [unit for unit in side["unit"] if "at" in unit]
        del placed[-1]["at"]
        placed[-2]["arrives"] = 2
        for unit in placed[-2:]:
            unit.pop("story", None)
    if book == "battalion" and seed % 3 == 2:
        written["house_rules"] = {"results": "at-once", "minimum_attacks": 1}
    if book == "mass" and seed % 3 == 2:
        written["house_rules"] = {"miss_damage": "none"}
    if book == "miniatures":
        close_in(written, seed)
    return staging.record(written, seed=seed)


def close_in(written, seed):
    """Heroes seldom meet by chance, so two of them arrive at one place. The first seeds have short clashes."""
    written["rounds"], written["house_rules"] = 3, {"clash_rounds": 1 + seed // 2, "carry_hits": seed % 3 < 2}
    for side, kind in zip(written["side"], ("battle-mage", "warlord"), strict=True):
        late = {"id": f"{side['id']}-guard", "type": "guard", "stands": 2, "at": [18, 12], "arrives": 2}
        side["unit"] += [late, {"id": f"{side['id']}-hero", "type": kind, "attached": late["id"]}]


def random_orders(battle):
    """Fights more often than `random` would, and leaves activations unfinished."""
    dice = random.Random(len(battle.steps))
    while battle.winner is None:
        situation = Situation.of(battle)
        offered = [order for piece in situation.ready[:3] for order in situation.orders(piece)]
        blows = [order for order in offered if order.target]
        yield dice.choice(blows) if blows and dice.random() < 0.6 else RandomPlayer().decide(situation)


def assert_sound(world):
    assert all(at.at in structures_at(world) for _, at in world.each(Position) if at.story)
    filled = [
        (place, world.find(piece, Aloft), world.get(piece, Piece).kind)
        for piece, at in world.each(Position)
        if not at.story
        for place in (footprint(world, piece) if world.has(piece, Spread) else [at.at])
    ]
    if board(world).kind == "table":
        assert not staging.overlaps(world)
    else:
        assert all(count == 1 for (*_, kind), count in Counter(filled).items() if kind != "hero")
    assert all(place in board(world) for place, *_ in filled)
    for piece, spread in world.each(Spread):
        assert world.has(piece, Gone) or len(set(spread.offsets)) == squares_needed(world, piece)
    assert all(world.find(hero, Position) == world.find(own.unit, Position) for hero, own in world.each(Attached))
    assert all(0 <= strength.now <= strength.most for _, strength in world.each(Strength))
    assert not any(world.has(piece, Position) or world.get(piece, Strength).now for piece, _ in world.each(Gone))


@everywhere
def test_random_play_ends_and_every_order_can_be_undone_redone_and_written_down(book, seed):
    battle = begin(book, seed).battle
    for order in random_orders(battle):
        before = battle.world.fork()
        assert battle.read(str(order)) == order
        battle.play(order)
        after, step = battle.world.fork(), battle.steps[-1]
        assert_sound(after)
        battle.undo(force=True)
        assert battle.world == before
        battle.play(order)
        assert (battle.world, battle.steps[-1]) == (after, step)
    assert battle.to_act is None
    if book == "miniatures" and seed < 3:  # with other seeds, a unit may stand between the heroes
        assert any(isinstance(event, Shifted) for step in battle.steps for event in step.events)


@everywhere
def test_a_battle_saved_at_any_step_goes_on_alike(book, seed, tmp_path):
    record = begin(book, seed)
    battle = record.battle
    record.save_as(tmp_path / "saved.battle")
    for number, order in enumerate(random_orders(battle)):
        twin = load_record(record.path).battle if battle.question or number % 9 == 0 else None
        battle.play(order)
        if twin:
            twin.play(order)
            assert (twin.world, twin.steps[-1]) == (battle.world, battle.steps[-1])


@everywhere
def test_chances_sum_to_one_cover_what_happens_and_change_nothing(book, seed):
    battle = begin(book, seed).battle
    for order in random_orders(battle):
        before = battle.world.fork()
        odds = battle.odds("clash play" if order.choice == "auto" and battle.question else order)
        assert battle.world == before
        assert odds.exact
        assert all(math.isclose(sum(chances.values()), 1) for chances in odds.losses.values())
        battle.play(order)


@everywhere
def test_what_is_offered_is_legal_and_what_is_not_says_why(book, seed):
    battle = begin(book, seed).battle
    for order in random_orders(battle):
        world = battle.view(battle.to_act)
        for piece, _ in () if battle.question else world.each(Piece):
            assert battle.rules.card(world, piece) is not None
            for action in battle.rules.actions(world, piece):
                options = battle.rules.options(world, action)
                assert bool(options) != bool(action.reason), action
                for option in options[::5]:
                    battle.rules.check(world, option)
        battle.play(order)


def assert_can_be_shown(battle):
    world, rules = battle.view(battle.to_act), battle.rules
    assert battle.state()["question"]
    for ask in rules.chain, rules.closing, rules.active, rules.side_actions, rules.opening, rules.tallies:
        ask(world)
    for side in "red", "blue":
        rules.nerve(world, side), rules.ready(world, side)
    for piece, _ in world.each(Piece)[:: 1 if len(battle.steps) < 12 else 5]:
        rules.card(world, piece), rules.look(world, piece), rules.actions(world, piece)


def overrulings(battle, dice):
    world, rules = battle.world, battle.rules
    piece, side = dice.choice(world.each(Piece))[0], dice.choice(["red", "blue"])
    place, switches = f"{dice.randrange(9)},{dice.randrange(11)}", rules.switches(world, piece)
    like = dice.choice(skirmish(rules, 3, seed=1)["side"][0]["unit"])
    return {
        f"gm move {piece} {place}": 10,
        Order("move", piece, places=((3, 3),), facing=dice.choice(["n", "e"]), gm=True): rules.grid != "table",
        f"gm set {piece} strength {dice.randrange(1, 12)}": 10,
        f"gm remove {piece}": 1,
        f"gm set {piece} {dice.choice([*switches, 'strength'])} {dice.choice(['on', 'off'])}": 6 * bool(switches),
        f"gm terrain {dice.choice(['forest', 'water', 'cliff', 'hill', 'road'])} {place}": 5,
        f"gm add {side} {place} {as_fields({k: v for k, v in like.items() if k not in ('commander', 'general')})}": 2,
        f"gm build {side} {place} low-wall": 1,
        "gm reveal": 1,
        f"gm modify {dice.choice([piece, side, ''])} {dice.choice([-30, -2, 3, 30])}": 4,
        f"gm dice {dice.choice([piece, side])} {dice.choice(['real', 'rolled'])}": 2,
        "gm undo": 2,
    }


@everywhere
def test_it_survives_a_game_master(book, seed, tmp_path):
    record, dice, obeyed = begin(book, seed), random.Random(seed), set()
    battle = record.battle
    for order in random_orders(battle):
        battle.play(order)
        before, choices = battle.world.fork(), overrulings(battle, dice)
        try:
            overruling = battle.read(dice.choices(list(choices), list(choices.values()))[0])
            assert battle.read(str(overruling)) == overruling
            battle.play(overruling)
            obeyed.add(overruling.verb)
        except BadInput:
            assert battle.world == before
        assert_sound(battle.world)
    assert len(obeyed) > 2
    record.save_as(tmp_path / "overruled.battle")
    assert load_record(record.path).battle.world == battle.world


@everywhere
def test_typed_dice_give_what_the_same_faces_would_have(book, seed):
    seeded, typed = begin(book, seed).battle, begin(book, seed).battle
    for order in random_orders(seeded):
        seeded.play(order)
    faces = [event.faces for step in seeded.steps for event in step.events if isinstance(event, Rolled)]
    typed.play("gm dice red real", "gm dice blue real")
    start = next((step.number for step in typed.steps[::-1] if "made again" in str(step.events)), 0)
    for step in [*seeded.steps[1:], None]:
        while typed.question and typed.question.roll:
            assert_can_be_shown(typed)
            thrown = faces[typed.world.get(GAME, Throws).count - 1]
            typed.play(f"dice {' '.join(map(str, thrown))}")
        if step:
            typed.play(step.order)
    told = [event for step in typed.steps[start:] for event in step.events if isinstance(event, Rolled)]
    assert [event.faces for event in told] == faces
    assert all(event.typed or event.audience for event in told)
    assert typed.state() | {"steps": 0} == seeded.state() | {"steps": 0}
