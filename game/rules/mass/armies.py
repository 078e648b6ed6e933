"""Armies for the generator: foot in front, shooters behind, riders and monsters on the wings, and a champion or two."""

from typing import Any, NamedTuple

from game.engine.rulebook import Muster


class People(NamedTuple):
    """Each kind of unit with its troops, for about the same cost and at most three squares each way."""

    foot: dict[str, int]
    shooters: dict[str, int]
    wings: dict[str, int]
    champions: tuple[str, ...]


PEOPLES = (
    People(
        {"guard": 160, "berserker": 60, "tribal-warrior": 180},
        {"scout": 40, "bandit": 75},
        {"light-cavalry": 100, "heavy-cavalry": 40, "griffon": 40},
        ("wizard-5", "fighter-9", "cleric-5"),
    ),
    People(
        {"orc": 110, "bugbear": 70, "ogre": 50},
        {"goblin": 90, "hobgoblin": 60},
        {"worg": 90, "dire-wolf": 70, "wyvern": 28},
        ("young-white-dragon", "mage"),
    ),
    People(
        {"zombie": 220, "ghoul": 120, "lizardfolk": 100},
        {"skeleton": 60, "gnoll": 45},
        {"wolf": 190, "harpy": 90, "minotaur": 44},
        ("mage", "young-green-dragon"),
    ),
)
UNITS_A_CHAMPION = 6


def army(wanted: Muster) -> dict[str, Any]:
    source, people, units = wanted.source, wanted.source.choice(PEOPLES), []
    champions = len(wanted.posts) // UNITS_A_CHAMPION
    for index, post in enumerate(wanted.posts):
        entry: dict[str, Any] = {"id": f"{wanted.prefix}{index + 1}", "at": list(post)}
        if index >= len(wanted.posts) - champions:
            units.append(entry | {"type": source.choice(people.champions), "unique": True})
            continue
        role = (people.foot, people.foot, people.shooters, people.wings, people.wings, people.foot, people.shooters)[
            index % 7
        ]
        kind = source.choice(list(role))
        units.append(entry | {"type": kind, "troops": role[kind]})
    return {"unit": units}
