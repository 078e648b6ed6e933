"""Words for the fields that every rulebook shares, and the way to a rulebook's own."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from game.engine.drafting import Drafting, Hint, Hints
from game.engine.rulebook import Rulebook
from game.files import schema
from game.files.scenarios import COLOURS
from game.files.tables import fields_of

_UNIT = {
    "strength": Hint("Strength left", "Starts it with losses.", "Taking the field", "full"),
    "arrives": Hint("Arrives in round", "It comes on later.", blank="at once", local=True, fresh=2),
    "at": Hint("Place", "Across and down, from the top left.", parts=("Across", "Down"), local=True),
}
SHARED: Hints = {
    schema.ScenarioTable: {
        "name": Hint("Name"),
        "rounds": Hint("Rounds", "The round limit.", blank="usual", fresh=20),
        "first": Hint("Goes first", "The id of a side that goes first in round 1, with no roll.", blank="by a roll"),
        "briefing": Hint("Briefing", "What the players are told before the battle."),
    },
    schema.SideTable: {
        "name": Hint("Name"),
        "colour": Hint("Colour", blank="Any", among=tuple(COLOURS)),
        "edge": Hint("Edge", "Where it deploys, arrives and flees.", blank="Usual", local=True),
        "team": Hint("Team", "Sides with the same team are allies.", blank="its own", local=True, span=1),
        "zone": Hint("Zone", "Two corners of where it deploys.", blank="along its edge", local=True),
    },
    schema.UnitTable: _UNIT,
    schema.OpenUnitTable: _UNIT,
    schema.ObjectiveTable: {
        "points": Hint("Points to win", "Holding the ground at a round's end scores one."),
        "count": Hint("Units to leave", "How many must leave by the edge."),
    },
}


@cache
def drafting(rules: Rulebook) -> Drafting:
    module = f"game.rules.{rules.name}.drafting"
    kind: type[Drafting] = import_module(module).DRAFTING if find_spec(module) else Drafting
    return kind(rules)


@cache
def hints(rules: Rulebook, struct: type) -> dict[str, Hint]:
    """For every field, in the order of a form."""
    given = drafting(rules).hints.get(struct) or SHARED.get(struct, {})
    rest = (name for name in fields_of(struct) if name not in given)
    return {**given, **{name: Hint(name.replace("_", " ").capitalize()) for name in rest}}


@cache
def local_fields(rules: Rulebook, *structs: type) -> frozenset[str]:
    """Those that belong to one battlefield."""
    return frozenset(name for struct in structs for name, hint in hints(rules, struct).items() if hint.local)
