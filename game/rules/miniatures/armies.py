"""Armies for the generator: foot in front, shooters behind, riders and monsters on the wings, and heroes."""

from typing import Any, NamedTuple

from game.engine.rulebook import Muster

FOOTING = 3  # squares of the map for each unit


class People(NamedTuple):
    """Each kind of unit with its stands and files, for about the same cost."""

    foot: dict[str, tuple[int, int]]
    shooters: dict[str, tuple[int, int]]
    wings: dict[str, tuple[int, int]]
    general: str
    caster: str


PEOPLES = (
    People(
        {"guard": (12, 4), "pikemen": (12, 4), "men-at-arms": (8, 4)},
        {"archers": (5, 5), "crossbowmen": (5, 5)},
        {"knights": (4, 4), "outriders": (8, 4)},
        "marshal",
        "battle-mage",
    ),
    People(
        {"goblin": (12, 4), "orc-spears": (12, 4), "orc-reavers": (10, 5)},
        {"goblin-archers": (5, 5), "orc-archers": (5, 5)},
        {"wolf-riders": (8, 4), "trolls": (3, 3)},
        "warlord",
        "shaman",
    ),
)
UNITS_A_HERO = 5


def army(wanted: Muster) -> dict[str, Any]:
    """The general goes with the middle of the front. Every other hero after him is a caster."""
    source, people, posts = wanted.source, wanted.source.choice(PEOPLES), wanted.posts
    troops = len(posts) - (len(posts) + 2) // UNITS_A_HERO
    share = (troops + 1) // 4  # of shooters, and again of wings
    outermost = sorted(range(troops - share), key=lambda index: -abs(posts[index][0] - posts[0][0]))[:share]
    units = []
    for index, (column, row) in enumerate(posts):
        at = [2 * column + FOOTING, 2 * row] if wanted.southern else [2 * column + 2 - FOOTING, 2 * row + 2]
        entry: dict[str, Any] = {"id": f"{wanted.prefix}{index + 1}"}
        if index == troops:
            units.append(entry | {"type": people.general, "general": True, "attached": f"{wanted.prefix}1"})
        elif index > troops:
            units.append(entry | {"at": at, "type": people.caster if (index - troops) % 2 else people.general})
        else:
            role = people.shooters if index >= troops - share else people.wings if index in outermost else people.foot
            kind = source.choice(list(role))
            units.append(entry | {"at": at, "type": kind, "stands": role[kind][0], "files": role[kind][1]})
    return {"unit": units}
