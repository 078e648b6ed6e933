"""What must hold in the bundled sieges whatever is ordered. SOAK=40 plays so many of each, to the end."""

import os
import random

import pytest

from game.ai.player import Situation
from game.ai.random_player import RandomPlayer
from game.board.field import board
from game.engine.battle import Battle
from game.engine.errors import Refused
from game.engine.orders import Order
from game.engine.state import Attached, Piece, Position, Strength, is_hero, teams
from game.files.library import bundled_scenarios
from game.files.scenarios import load_scenario
from game.rules import rulebook
from game.rules.platoon.condition import flies
from game.rules.platoon.siege.parts import Engine, Fort

SOAK = int(os.environ.get("SOAK", "0"))
MOST_ORDERS = 3000 if SOAK else 120
everywhere = pytest.mark.parametrize(
    ("name", "seed"),
    [(name, seed) for name in ("alder-stead", "crow-tower", "highmarch-castle") for seed in range(SOAK or 1)],
)


def assert_sound(battle):
    world, housed, built = battle.world, set(), set()
    for fort, own in world.each(Fort):
        blocks, design = battle.rules.building(world, fort).blocks, own.design
        pools = (stories[:1] if design.pooled else stories for stories in blocks.values())
        assert world.get(fort, Strength).now == sum(story.now for pool in pools for story in pool), fort
        for place, stories in blocks.items():
            assert not (stories and place in built)
            built |= {place} if stories else set()
            total = 0
            for story in stories:
                units = [each for each in story.occupants if not is_hero(world, each)]
                engines = [each for each in units if design.engines and world.has(each, Engine)]
                assert len(units) - len(engines) <= story.room and len(engines) <= design.engines, story
                assert len({teams(world)[each] for each in story.occupants}) <= 1, story
                housed |= set(story.occupants)
                total += len(units) - len(engines)
            assert total <= (design.most or total), fort
    for piece, position in world.each(Position):
        if position.story:
            assert piece in housed, piece
        elif position.at in built and world.get(piece, Piece).kind != "structure":
            assert flies(world, attached.unit if (attached := world.find(piece, Attached)) else piece), piece


def random_play(name, seed):
    """Yields after each order. It strikes and climbs more often than `random` would."""
    battle, dice = (
        Battle.start(rulebook("platoon"), load_scenario(bundled_scenarios()[name]), seed),
        random.Random(seed),
    )
    while battle.winner is None and len(battle.steps) < MOST_ORDERS:
        situation = Situation.of(battle)
        offered = situation.orders(dice.choice(situation.ready)) if situation.ready else []
        bold = [order for order in offered if order.target or order.story]
        battle.play(dice.choice(bold) if bold and dice.random() < 0.6 else RandomPlayer().decide(situation))
        yield battle


@everywhere
def test_random_play_keeps_everyone_where_there_is_room(name, seed):
    for battle in random_play(name, seed):
        assert_sound(battle)


@everywhere
def test_so_does_a_game_master_who_throws_pieces_at_the_walls(name, seed):
    dice, obeyed = random.Random(seed), 0
    for battle in random_play(name, seed):
        world, before = battle.world, battle.world.fork()
        piece = dice.choice(world.each(Piece))[0]
        walls = [world.get(fort, Position).at for fort, _ in world.each(Fort) if world.has(fort, Position)]
        place = dice.choice(list(board(world).within(dice.choice(walls or [(5, 5)]), 1)))
        overruling = dice.choices(
            (
                Order("move", piece, places=(place,), story=dice.choice((None, None, 1, 2, 3, 4)), gm=True),
                Order("set", piece, "strength", number=dice.randint(1, world.get(piece, Strength).most), gm=True),
                Order("remove", piece, gm=True),
            ),
            (60, 10, 1),
        )[0]
        try:
            battle.play(overruling)
            obeyed += 1
        except Refused:
            assert battle.world == before
        assert_sound(battle)
    assert obeyed
