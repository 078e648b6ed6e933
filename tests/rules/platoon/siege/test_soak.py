"""What must hold in the bundled sieges, and in a ruin, whatever is ordered. SOAK=40 plays so many of each."""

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
from tests.rules.platoon.siege.staging import COURTYARD, fort, garrison, siege
from tests.rules.platoon.staging import general, unit

SOAK = int(os.environ.get("SOAK", "0"))
MOST_ORDERS = 3000 if SOAK else 120
everywhere = pytest.mark.parametrize(
    ("name", "seed"),
    [(name, seed) for name in ("alder-stead", "crow-tower", "highmarch-castle", "ruin") for seed in range(SOAK or 1)],
)


def assert_sound(battle):
    world, housed, built = battle.world, set(), set()
    for structure, own in world.each(Fort):
        blocks, design = battle.rules.building(world, structure).blocks, own.design
        pools = (stories[:1] if design.pooled else stories for stories in blocks.values())
        assert world.get(structure, Strength).now == sum(story.now for pool in pools for story in pool), structure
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
            assert total <= (design.most or total), structure
    for piece, position in world.each(Position):
        if position.story:
            assert piece in housed, piece
        elif position.at in built and world.get(piece, Piece).kind != "structure":
            assert flies(world, attached.unit if (attached := world.find(piece, Attached)) else piece), piece


def ruin(seed):
    """Everything that can fly, ride, climb or conjure, packed about structures that are ready to fall."""
    forts = [
        fort("keep", (4, 2), "keep", shp=[2, 625, 1, 625, 625, 625]),
        fort("barbican", shp=[1, 1]),
        fort("stone-wall-30", [[3, 5], [2, 5]], "v", shp=[225, 0, 225]),
        fort("palisade-20", [[7, 5], [8, 5]], "p"),
        fort("siege-tower", (3, 7), "t", "red", shp=[25, 5, 25, 25]),
    ]
    spells = ["fly", "dispel-magic", "wall-of-wood", "wall-of-stone", "disintegrate", "fear", "sleep"]
    red = [
        general("g", (6, 8), "wizard", spells=spells, ld=12),
        unit("h", None, "knight", attached="wings"),
        unit("wings", (5, 7), "wyverns"),
        unit("tusks", (7, 6), "mastodons"),
        unit("horse", (8, 7), "light-cavalry"),
        garrison(4, "ogres", (3, 7), "brutes"),
        *(
            unit(kit, (column, 6), "light-infantry", kit=kit)
            for column, kit in enumerate(("ladder", "hoist", "hook"), 2)
        ),
        *(unit(kit, (column, 8), "bowmen", kit=kit) for column, kit in enumerate(("ram", "mantlet"), 3)),
    ]
    blue = [
        general("k", (5, 3), "wizard", spells=spells, ld=12, story=3),
        garrison(6, "heavy-ballista", (4, 3), "engine"),
        garrison(2, "ogres", kit="cauldron"),
        garrison(3, "bowmen", (3, 5), "c"),
        garrison(2, "zombies", (7, 5), "d"),
        unit("giants", (7, 3), "hill-giants"),
        unit("riders", (6, 4), "heavy-cavalry"),
    ]
    return siege(forts, red, blue, terrain=COURTYARD, seed=seed)


def random_play(name, seed):
    """Yields after each order. It strikes and climbs more often than `random` would."""
    battle = (
        ruin(seed)
        if name == "ruin"
        else Battle.start(rulebook("platoon"), load_scenario(bundled_scenarios()[name]), seed)
    )
    dice = random.Random(seed)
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
        walls = [world.get(each, Position).at for each, _ in world.each(Fort) if world.has(each, Position)]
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
