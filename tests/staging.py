"""Sets up small battles for the tests."""

from functools import lru_cache
from itertools import combinations

import shapely

from game.board.blocks import CELL, blocks, cell_block
from game.board.field import board
from game.engine.battle import Battle
from game.engine.dice import Scripted
from game.engine.errors import Refused
from game.engine.events import Rolled
from game.files.records import Record
from game.files.recruiting import allow_recruits
from game.files.scenarios import read_scenario
from game.rules import rulebook

SIZE = 14


def unit(id, at, units=9, *abilities, **more):
    leader = {"leader": {"name": "the leader", "level": 100, "abilities": list(abilities)}} if abilities else {}
    return {"id": id, "units": units} | ({"at": list(at)} if at else {}) | leader | more


def wall(at, type="high-wall", side="blue", id="w", **more):
    return {"id": id, "type": type, "side": side, "at": list(at)} | more


def tables(red=None, blue=None, terrain=None, red_side=(), blue_side=(), more_sides=(), **head):
    """Red, at 2,2, goes first against blue, at 3,2, unless told otherwise."""
    rows = [["."] * SIZE for _ in range(SIZE)]
    for letter, places in (terrain or {}).items():
        for column, row in places:
            rows[row][column] = letter
    sides = [
        {"id": "red", "unit": red or [unit("a", (2, 2))], **dict(red_side)},
        {"id": "blue", "unit": blue or [unit("b", (3, 2))], **dict(blue_side)},
        *more_sides,
    ]
    written = {
        "rulebook": "battalion",
        "first": "red",
        "map": {"terrain": "\n".join(map("".join, rows))},
        "side": sides,
    }
    return {name: value for name, value in (written | head).items() if value is not None}


def record(written, dice=(), seed=1, **players):
    scenario = read_scenario(written)
    battle = Battle.start(rulebook(scenario.rulebook), scenario, seed, Scripted(dice))
    allow_recruits(made := Record.begin(battle, scenario, {side.id: "human" for side in scenario.sides} | players))
    return made


def fight(red=None, blue=None, dice=(), seed=1, **more):
    return record(tables(red, blue, **more), dice, seed).battle


def end_round(battle):
    """Declines every question and ends every turn. Red then goes first again, if the battle goes on."""
    now = battle.state()["round"]
    while battle.winner is None and battle.state()["round"] == now:
        battle.play("pass" if battle.question else "end")
    while battle.winner is None and battle.to_act != "red":
        battle.play("end")


def load_dice(battle, *faces):
    battle.dice = Scripted(faces)


def rolls(battle, purpose):
    return [
        event
        for step in battle.steps
        for event in step.events
        if isinstance(event, Rolled) and event.purpose == purpose
    ]


def piece(battle, id):
    return battle.state()["pieces"][id]


def outlines(world):
    """Each base on an open table as shapely sees it: the union of its stands, less the rounding of its edges."""
    return {piece: _outline(block) for piece, block in blocks(world).items()}


@lru_cache(maxsize=4096)
def _outline(block):
    stands = [shapely.Polygon(block.stand(number).corners).buffer(0.01) for number in range(block.stands)]
    return shapely.union_all(stands).buffer(-0.6)


def overlaps(world):
    field, bases = board(world), outlines(world)
    ground = {place: _outline(cell_block(place)) for place in field.impassable}
    table = shapely.box(-1, -1, field.width * CELL + 1, field.height * CELL + 1)
    return [
        *((a, b) for a, b in combinations(bases, 2) if bases[a].intersects(bases[b])),
        *((a, place) for a in bases for place in ground if bases[a].intersects(ground[place])),
        *((a, "edge") for a in bases if not table.contains(bases[a])),
    ]


def legal(battle, order):
    try:
        battle.odds(order)
    except Refused:
        return False
    return True


def play(battle, *script):
    """Numbers are the dice for the orders that they come with."""
    load_dice(battle, *(word for word in script if isinstance(word, int)))
    battle.play(*(word for word in script if isinstance(word, str)))
    return battle
