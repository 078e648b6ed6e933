"""Sets up small mass battles on 14x14 squares. Red holds the south edge, faces north and goes first in round 1.

The usual scene is red's `a`, 20 guards at 5,6, with blue's `b`, 25 orcs, in front of it at 5,5. A guard deals 4, 7 or
13, so `a` kills 6, 10 or 18 orcs, and hits on a 10.
"""

import pytest

from game.engine.errors import BadInput, Refused
from tests.staging import piece, record, rolls, tables

MISS, HIT, CRITICAL = 1, 19, 20
SPEAR = {"name": "spear", "bonus": 3, "damage": "1d6+1"}
PIKE = {"name": "pike", "bonus": 3, "damage": "1d6+1", "reach": 10}
BOW = {"name": "shortbow", "bonus": 3, "damage": "1d6+1", "range": [80, 320]}
AXE = {"name": "greataxe", "bonus": 5, "damage": "1d12+3"}


def _entry(id, at, fields):
    written = {"id": id, "at": at and list(at)} | fields
    return {name: value for name, value in written.items() if value is not None}


def guards(id="a", at=(5, 6), troops=20, **more):
    return _entry(id, at, {"troops": troops, "ac": 16, "hp": 11, "attacks": [SPEAR]} | more)


def archers(id="a", at=(5, 6), troops=20, **more):
    return guards(id, at, troops, **{"attacks": [BOW]} | more)


def orcs(id="b", at=(5, 5), troops=25, **more):
    return _entry(id, at, {"troops": troops, "ac": 13, "hp": 15, "attacks": [AXE]} | more)


def unique(id="h", at=(5, 6), **more):
    return _entry(id, at, {"unique": True, "ac": 13, "hp": 100, "attacks": [SPEAR]} | more)


def power(shape="sphere", size=20, range=150, **more):
    """`blast` deals 7, or 3 on a Dexterity save against DC 12, which troops fail by one."""
    written = {"name": "blast", "shape": shape, "size": size, "range": range, "save": "dex", "dc": 12}
    return {name: value for name, value in (written | {"damage": "2d6 fire", "half": True} | more).items() if value}


def scenario(red=None, blue=None, terrain=None, rules=None, **head):
    return tables(red or [guards()], blue or [orcs()], terrain, rulebook="mass", house_rules=rules, **head)


def fight(red=None, blue=None, dice=(), seed=1, **more):
    return record(scenario(red, blue, **more), dice, seed).battle


def alone(*red, **more):
    """Blue is far off."""
    return fight(list(red), [orcs(at=(13, 0))], **more)


def illegal(red=None, blue=None, **more):
    with pytest.raises(BadInput) as error:
        fight(red, blue, **more)
    return str(error.value)


def refused(battle, order, rule=None):
    before = battle.world.fork()
    with pytest.raises(Refused) as refusal:
        battle.play(order)
    assert rule in (None, refusal.value.rule)
    assert battle.world == before
    return str(refusal.value)


def ready(battle):
    return battle.rules.ready(battle.world, battle.to_act)


def round_of(battle):
    return battle.state()["round"]


def end_round(battle, count=1):
    last = round_of(battle) + count
    while battle.winner is None and round_of(battle) < last:
        battle.play(battle.rules.closing(battle.world))
    return battle


def losses(battle, order="a attack b", id="b"):
    return {loss: round(chance, 6) for loss, chance in battle.odds(order).losses.get(id, {0: 1}).items()}


def edge(battle, order="a attack b"):
    """1 for advantage, -1 for disadvantage and 0 for neither, as the chance of a natural 20 shows."""
    throw = battle.odds(order).rolls[0].throw
    return 0 if throw.count == 1 else 1 if throw.value((1, 20)) == 20 else -1


def at(battle, id="a"):
    return tuple(place) if (place := piece(battle, id)["at"]) else None


def squares(battle, id="a"):
    return [tuple(place) for place in piece(battle, id)["squares"]]


def status(battle, id):
    return set(piece(battle, id)["status"])


def lost(battle, id="b"):
    return battle.state(0)["pieces"][id]["strength"] - battle.strength(id)


def attackers(battle):
    return [roll.piece for roll in rolls(battle, "attack")]
