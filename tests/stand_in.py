"""Just enough of the `mass` rulebook to import into, for as long as there is no real one."""

import sys
from types import SimpleNamespace

import game.rules
from game.files import rosters
from game.rules.fifth.creature import creature
from game.rules.fifth.reading import read_blocks
from game.rules.fifth.statblock import StatBlock

FIGURES = (
    "militia bandits berserkers rogue kobolds goblins hobgoblins bugbears gnolls lizardfolk wolves dire-wolves horses "
    "centaurs harpies griffons minotaurs treants frost-giants fire-giants white-dragons green-dragons red-dragons "
    "great-dragons"
)


class Unit(StatBlock, frozen=True):
    unique: bool = False

    def __post_init__(self):
        creature(self)


class Mass:
    name = "mass"
    schema = SimpleNamespace(unit=Unit)
    read_types = staticmethod(read_blocks)


def install(patch):
    names, figures = game.rules.names(), rosters.figures()
    if "mass" not in names:
        patch.setattr(game.rules, "names", lambda: (*names, "mass"))
        patch.setitem(sys.modules, "game.rules.mass.book", SimpleNamespace(RULES=Mass()))
        patch.setattr(rosters, "figures", lambda: dict.fromkeys(FIGURES.split()) | figures)
