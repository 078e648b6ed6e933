"""Armies for the generator: a line of foot with shooters behind and riders on the wings, five units to a commander."""

import random
from typing import Any, NamedTuple

from game.engine.rulebook import Muster

DIVISION = 5
POINTS_A_UNIT = 6.0
ARCANE = (
    ("sleep", "burning-hands", "darkness"),
    ("gust-of-wind", "continual-light"),
    ("fireball", "lightning-bolt", "fireball", "earths-teeth"),
)
DIVINE = (
    ("darkness",),
    ("bless", "bless", "obscuring-cloud"),
    ("prayer", "call-lightning"),
    ("dispel-magic",),
    ("flame-strike", "insect-plague"),
)
HIGH_ARCANE = (*ARCANE, ("wall-of-fire", "wall-of-fire", "confusion"), ("cloudkill", "cone-of-cold"))
CASTERS = (("mage", ARCANE, (2, 2, 1)), ("priest", DIVINE, (2, 2, 2, 1, 1)), ("wizard", HIGH_ARCANE, (2, 2, 2, 3, 2)))


class People(NamedTuple):
    """Each troop type with its points."""

    line: dict[str, int]
    shooters: dict[str, int]
    wings: dict[str, int]
    commander: str
    general_figure: str


PEOPLES = (
    People(
        {"heavy-infantry": 4, "light-infantry": 4},
        {"bowmen": 4, "crossbowmen": 5},
        {"light-cavalry": 7, "heavy-cavalry": 7},
        "knight",
        "captain",
    ),
    People(
        {"elf-spearmen": 8, "dwarf-heavy-infantry": 6, "heavy-infantry": 4},
        {"elf-longbowmen": 8, "bowmen": 4, "dwarf-crossbowmen": 6},
        {"light-cavalry": 7, "light-infantry": 4},
        "knight",
        "captain",
    ),
    People(
        {"orc-infantry": 3, "ogres": 14},
        {"orc-crossbowmen": 4, "goblin-slingers": 2, "hill-giants": 11},
        {"goblin-wolf-riders": 10, "wyverns": 13, "orc-infantry": 3},
        "chieftain",
        "orc-warlord",
    ),
    People(
        {"skeletons": 4, "zombies": 5, "mastodons": 16},
        {"orc-crossbowmen": 4, "goblin-slingers": 2},
        {"goblin-wolf-riders": 10, "skeletons": 4},
        "chieftain",
        "orc-warlord",
    ),
)


def _draw(source: random.Random, roles: list[dict[str, int]]) -> list[str]:
    """A type for each role, redrawn one at a time for as long as that brings the army nearer its budget."""
    types = [source.choice(list(role)) for role in roles]
    over = sum(role[name] for role, name in zip(roles, types, strict=True)) - POINTS_A_UNIT * len(roles)
    for _ in range(12 * len(roles)):
        index = source.randrange(len(roles))
        other = source.choice(list(roles[index]))
        if abs(changed := over + roles[index][other] - roles[index][types[index]]) < abs(over):
            types[index], over = other, changed
    return types


def army(wanted: Muster) -> dict[str, Any]:
    source, posts, people = wanted.source, list(wanted.posts), wanted.source.choice(PEOPLES)
    front = [post for post in posts if post[1] == posts[0][1]]
    wings = set(front[len(front) - max(len(posts) // 5, len(posts) >= 4) :]) if len(posts) >= 4 else set()
    behind = [post for post in posts if post not in front]
    shooters = set(
        (behind or [post for post in front[1:] if post not in wings][::-1])[: max(len(posts) // 3, len(posts) > 1)]
    )
    roles = [people.wings if post in wings else people.shooters if post in shooters else people.line for post in posts]
    units = [
        {"id": f"{wanted.prefix}{index + 1}", "type": kind, "at": list(post)}
        for index, (post, kind) in enumerate(zip(posts, _draw(source, roles), strict=True))
    ]
    across = sorted(range(len(posts)), key=lambda index: _across(posts, index))
    count = -(-len(units) // DIVISION)
    divisions = [sorted(across[len(units) * n // count : len(units) * (n + 1) // count]) for n in range(count)]
    heroes: list[dict[str, Any]] = []
    for number, members in enumerate(sorted(divisions)):
        middle = min(
            members,
            key=lambda one: (
                roles[one] is not people.line,
                sum(abs(posts[one][0] - posts[other][0]) for other in members),
            ),
        )
        leader = (
            {"type": "captain", "figure": people.general_figure, "general": True}
            if number == 0
            else {"type": people.commander}
        )
        heroes.append({"id": f"{wanted.prefix}c{number + 1}"} | leader | {"attached": units[middle]["id"]})
        for member in members:
            units[member]["commander"] = heroes[-1]["id"]
    hosts = [unit["id"] for unit, role in zip(units, roles, strict=True) if role is people.shooters]
    for number, host in enumerate(hosts[: (len(units) + 4) // 10]):
        kind, lists, slots = CASTERS[number % len(CASTERS)]
        spells = [wanted.shared.choice(names) for names, room in zip(lists, slots, strict=True) for _ in range(room)]
        heroes.append({"id": f"{wanted.prefix}m{number + 1}", "type": kind, "attached": host, "spells": spells})
    return {"unit": units + heroes}


def _across(posts: list[tuple[int, int]], index: int) -> tuple[int, int]:
    """Orders the posts from one flank to the other, alike for an army and its mirror image."""
    way = 1 if len(posts) < 2 or posts[1][0] > posts[0][0] else -1
    return way * posts[index][0], index
