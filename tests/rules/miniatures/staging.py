"""Sets up small battles on a table 28 inches square. Red holds the south edge and goes first in turn 1.

The usual scene is red's `a`, 8 guards with their front at 10,15, half an inch from blue's `b`, 8 goblins. Both are four
wide, and each hits the other on a 13. For a clash, red's hero `h` is with `a`, and blue's `k` with `b`.
"""

import pytest

from game.engine.errors import BadInput
from game.engine.events import Acted
from tests.rules.mass.staging import losses, refused, status
from tests.staging import legal, piece, play, record, rolls, tables

__all__ = ["legal", "losses", "piece", "play", "refused", "rolls", "status"]

GUARD = "AB +3; AC 16; HD 2; MV 30; ML +0"
GOBLIN = "AB +4; AC 15; HD 2; MV 30; ML -1; Nimble Escape: Disengage as bonus action"
HERO = "AB +6; AC 15; HD 5; MV 30; ML +2"
SWORD = {"name": "sword", "bonus": 5, "damage": "1d8+3"}
BOW = {"name": "bow", "bonus": 5, "damage": "1d6", "range": [30, 120]}
FIREBALL = {"name": "fireball", "template": "circle", "range": 100, "size": 5, "dc": 15, "hits": 3}


def _entry(id, at, fields):
    written = {"id": id, "at": at and list(at)} | fields
    return {name: value for name, value in written.items() if value is not None}


def guards(id="a", at=(10, 15), stands=8, **more):
    return _entry(id, at, {"stats": GUARD, "stands": stands, "files": 4} | more)


def goblins(id="b", at=(10, 14.5), stands=8, **more):
    return guards(id, at, stands, **{"stats": GOBLIN} | more)


def hero(id="h", at=None, **more):
    return _entry(id, at, {"hero": True, "stats": HERO, "ac": 15, "hp": 32, "attacks": [SWORD]} | more)


def scenario(red=None, blue=None, terrain=None, rules=None, **head):
    return tables(red or [guards()], blue or [goblins()], terrain, rulebook="miniatures", house_rules=rules, **head)


def fight(red=None, blue=None, dice=(), seed=1, **more):
    return record(scenario(red, blue, **more), dice, seed).battle


def alone(*red, **more):
    """Blue is far off."""
    return fight(list(red), [goblins(at=(25, 3))], **more)


def illegal(red=None, blue=None, **more):
    with pytest.raises(BadInput) as error:
        fight(red, blue, **more)
    return str(error.value)


def meeting(h=(), k=(), **more):
    """Red is asked whom `h` brings."""
    return fight([guards(), hero(attached="a", **dict(h))], [goblins(), hero("k", attached="b", **dict(k))], **more)


def duel(h=(), k=(), **more):
    """A clash with no followers, in which `h` at 6,11 acts first, and `k` is beside him at 6,10."""
    return play(meeting(h, k, **more), "pass", "pass", "clash play", "pass", 20, 1, "gm move h 6,11", "gm move k 6,10")


def melee(h=(), k=(), **more):
    """A clash with followers. They act in the order `a`, `h`, `k`, `b`."""
    return play(meeting(h, k, **more), "h bring a", "k bring b", "clash play", "pass", 15, 10, 20, 1)


def next_turn(battle):
    """Red wins the next initiative and goes first, if the battle goes on."""
    now = battle.state()["round"]
    while battle.winner is None and battle.state()["round"] == now:
        play(battle, "end", 20, 1)
    return play(battle, "first") if battle.winner is None else battle


def at(battle, id="a"):
    return tuple(place) if (place := piece(battle, id)["at"]) else None


def to_hit(battle, order="a attack b"):
    """How many roll, and "high" for advantage or "low" for disadvantage."""
    throw = battle.odds(order).rolls[0].throw
    return throw.trials, throw.pairs


def told(battle, verb):
    """Who has done this, in order."""
    events = (event for step in battle.steps for event in step.events)
    return [event.piece for event in events if isinstance(event, Acted) and verb in event.verb]


def saves(battle):
    """The causes of the morale saves so far."""
    purposes = (getattr(event, "purpose", "") for step in battle.steps for event in step.events)
    return [purpose[8:-1] for purpose in purposes if purpose.startswith("morale")]
