"""Sets up small assaults. Blue's structure `w` stands at 5,5, with red's `a` facing it from 5,6.

Around `w` are 5,4 and 6,4 behind it, 4,5 and 6,5 beside it, and 5,6 and 6,6 before it. Each side has a reserve far off,
so that one loss neither ends the battle nor breaks the army.
"""

import pytest

from game.engine.errors import BadInput
from tests.rules.platoon.staging import end_round, fight, unit
from tests.staging import piece

COURTYARD = {"i": [(column, row) for column in range(3, 9) for row in (2, 3, 4)]}


def fort(type="stone-wall-20", at=(5, 5), id="w", side="blue", **more):
    return {"id": id, "type": type, "side": side, "at": list(at)} | more


def curtain(type="stone-wall-20", **more):
    """`w`, in a wall that leaves no way round."""
    return [fort(type, **more), fort(at=[[column, 5] for column in range(14) if column != 5], id="v")]


def attacker(type="heavy-infantry", at=(5, 6), **more):
    return unit("a", at, type, **more)


def garrison(story=2, type="heavy-infantry", at=(5, 5), id="b", **more):
    return unit(id, at, type, story=story, **more)


def siege(forts=None, red=None, blue=(), **more):
    def reserve(letter, columns, row):
        return [unit(f"{letter}{column}", (column, row)) for column in columns]

    red, blue = [*(red or [attacker()]), *reserve("r", range(3), 13)], [*blue, *reserve("s", range(3), 0)]
    return fight(red, blue, structure=[fort()] if forts is None else forts, **more)


def wrong(*args, **more):
    with pytest.raises(BadInput) as error:
        siege(*args, **more)
    return str(error.value)


def spot(battle, id):
    state = piece(battle, id)
    return *state["at"], state.get("story") or 0


def losses(battle, order, id):
    return pytest.approx(battle.odds(order).losses.get(id, {0: 1}))


def rounds_pass(battle, count):
    for _ in range(count):
        end_round(battle)
    return battle


def stories(battle, id="w", at=(5, 5)):
    return battle.rules.building(battle.world, id).blocks[at]


def shp(battle, id="w", at=(5, 5)):
    return [story.now for story in stories(battle, id, at)]


def kits(battle, id="a"):
    return set(battle.rules.look(battle.world, id).kit)
