"""Sets up small platoon battles. Red holds the south edge and goes first.

The usual scene is red's `a` at 5,6 facing north, with blue's `b` in front of it at 5,5 facing south. The front hexes
of `a` are 4,5 and 5,5. Those of `b` are 5,6 and 6,6; its flanks are 4,5 and 6,5, and its rear 5,4 and 6,4.
"""

import pytest

from game.engine.errors import BadInput, Refused
from game.engine.events import Befell, Rolled
from tests.staging import load_dice, piece, record, tables

HIT, MISS = 20, 1
SAVES, FAILS = 20, 1
FIRM = 6, 6  # on a shock roll


def unit(id, at, type="heavy-infantry", **more):
    return {"id": id} | ({"type": type} if type else {}) | ({"at": list(at)} if at else {}) | more


def general(id, at, type="captain", **more):
    """He adds nothing to morale unless a test says so."""
    return unit(id, at, type, **{"general": True, "mo": 0} | more)


def scenario(red=None, blue=None, terrain=None, rules=None, **head):
    """A side with no general is given one, standing alone: red's `g` at 5,7 and blue's `k` at 12,0."""
    red, blue = red or [unit("a", (5, 6))], blue or [unit("b", (5, 5))]
    red = red if any(entry.get("general") for entry in red) else [general("g", (5, 7)), *red]
    blue = blue if any(entry.get("general") for entry in blue) else [general("k", (12, 0)), *blue]
    return tables(red, blue, terrain, rulebook="platoon", house_rules=rules, **head)


def fight(red=None, blue=None, dice=(), seed=1, **more):
    return record(scenario(red, blue, **more), dice, seed).battle


def alone(type="heavy-infantry", *friends, **more):
    """Red's `a` at 5,6, with the enemy far off."""
    return fight([unit("a", (5, 6), type), *friends], [unit("b", (13, 0))], **more)


def casting(spell, blue=None, red=(), type="wizard", caster=None, **more):
    """Red's general `g` stands at 5,6 facing north, with one spell in hand."""
    hero = general("g", (5, 6), type, **({"spells": [spell]} if spell else {}) | (caster or {}))
    return fight([hero, *(red or [unit("a", (0, 13))])], blue, **more)


def illegal(red=None, blue=None, **more):
    with pytest.raises(BadInput) as error:
        fight(red, blue, **more)
    return str(error.value)


def refused(battle, order, rule=None):
    with pytest.raises(Refused) as refusal:
        battle.play(order)
    assert rule in (None, refusal.value.rule)
    return str(refusal.value)


def used_up(battle, order):
    """The spell is not, or is no longer, in the caster's hand."""
    with pytest.raises(Refused, match=r"has no .* left|do not cast"):
        battle.play(order)


def end_round(battle, *dice):
    """Ends every phase. `dice` are for what is left of this round, and red's general then wins the initiative."""
    now = battle.state()["round"]
    load_dice(battle, *dice, 6, 1)
    while battle.winner is None and battle.state()["round"] == now:
        battle.play("pass" if battle.question else "end")
    return battle


def at(battle, id):
    return tuple(place) if (place := piece(battle, id)["at"]) else None


def status(battle, id):
    return set(piece(battle, id)["status"])


def lost(battle, id):
    return battle.state(0)["pieces"][id]["strength"] - battle.strength(id)


def needs(battle, order):
    """What each d20 of an attack must show."""
    return next(roll for roll in battle.odds(order).rolls if roll.purpose == "attack").throw.need


def bonus(roll):
    return sum(part.value for part in roll.modifiers)


def events(battle, kind):
    return [event for step in battle.steps for event in step.events if isinstance(event, kind)]


def results(battle, id):
    return [event.result for event in events(battle, Befell) if event.piece == id]


def attackers(battle):
    return [roll.piece for roll in events(battle, Rolled) if roll.purpose == "attack"]


def leader(battle):
    return [event.leader for step in battle.steps for event in step.events if hasattr(event, "leader")][-1]
