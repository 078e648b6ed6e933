"""For the generator: a fortress, its garrison, and the army that has come to take it."""

import random
from typing import Any

from game.board.hexes import HexBoard
from game.engine.errors import BadInput
from game.engine.rulebook import Muster, Siege
from game.engine.state import Place

GAP, SAFE_GAP, TOWER_GAP, DIVISION = 17, 21, 6, 4
PEOPLES = (  # foot, shooters, heavies, commander, and the general's figure
    ("orc-infantry", "orc-crossbowmen", "ogres", "chieftain", "orc-warlord"),
    ("light-infantry", "bowmen", "heavy-infantry", "knight", "captain"),
)
STORMERS = "ladder", "shoot", "ram", "ladder", "engine", "ladder", "heavy", "shoot", "ladder", "hoist", "ladder", "foot"
KEEPERS = "shoot", "gate", "foot", "shoot", "foot", "foot", "engine", "foot"
Unit = dict[str, Any]


def _ring(field: HexBoard, half: int, front: int, depth: int) -> tuple[set[Place], list[Place]]:
    """A courtyard with a straight front and sides that slant back, and the wall round it."""
    middle = field.centre((field.width // 2, front))[0]
    yard = {
        place
        for place in field
        if front - depth < place[1] < front
        and 0 < place[0] < field.width - 1
        and abs(field.centre(place)[0] - middle) / field.centre((1, 0))[0]
        < half - 0.9 + min(front - place[1], depth + place[1] - front) / 2
    }
    return yard, sorted({near for place in yard for near in field.neighbours[place]} - yard, key=lambda at: at[::-1])


def _structures(
    source: random.Random, field: HexBoard, ring: list[Place], yard: set[Place], stone: bool
) -> list[dict[str, Any]]:
    front, back = ring[-1][1], ring[0][1]
    gate = field.width // 2, front
    lines = [[at for at in ring if at[1] == row] for row in (front, back)]
    corners = (
        [at for line in lines for at in (line[0], line[-1]) if field.distance(at, gate) > 1] if stone else lines[0][:1]
    )
    wall = source.choice(
        ("stone-wall-20", "stone-wall-20", "stone-wall-10") if stone else ("palisade-20", "rampart-10", "palisade-10")
    )
    tower = source.choice(("round-tower-40x30", "square-tower-40", "round-tower-30x20"))
    found: list[dict[str, Any]] = [
        {"id": "gate", "type": "gatehouse", "at": list(gate)},
        {"id": "tower", "type": tower, "at": [list(at) for at in corners if at != gate]},
        {"id": "wall", "type": wall, "at": [list(at) for at in ring if at != gate and at not in corners]},
    ]
    column, row = field.width // 2 - 1, back + 1
    if stone and front - back > 5 and {(column + x, row + y) for x in (0, 1) for y in (0, 1)} <= yard:
        found.append({"id": "keep", "type": "keep", "at": [column, row]})
    return [{"id": each["id"], "side": "blue"} | each for each in found if each["at"]]


def _officered(units: list[Unit], prefix: str, people: tuple[str, ...], groups: list[list[Unit]]) -> list[Unit]:
    heroes = []
    for number, group in enumerate(groups, 1):
        rank: Unit = {"type": "captain", "figure": people[4], "general": True} if number == 1 else {"type": people[3]}
        rank |= {"ld": max(6, len(groups))} if number == 1 and len(groups) > 6 else {}
        host = min(
            group,
            key=lambda unit: (
                unit["type"].endswith(("ballista", "trebuchet")),
                abs(group.index(unit) - len(group) // 2),
            ),
        )
        heroes.append({"id": f"{prefix}c{number}"} | rank | {"attached": host["id"]})
        for unit in group:
            unit["commander"] = heroes[-1]["id"]
    return units + heroes


def _divided(units: list[Unit]) -> list[list[Unit]]:
    count, ordered = -(-len(units) // DIVISION), sorted(units, key=lambda unit: unit["at"])
    groups = [ordered[len(units) * n // count : len(units) * (n + 1) // count] for n in range(count)]
    return sorted(groups, key=lambda group: abs(groups.index(group) - (count - 1) / 2))


def _garrison(
    wanted: Muster, field: HexBoard, ring: list[Place], yard: set[Place], structures: list[dict[str, Any]]
) -> list[Unit]:
    gate, walls = tuple(structures[0]["at"]), next(each for each in structures if each["id"] == "wall")
    top = int(walls["type"][-2])
    stretch = sorted(
        map(tuple, walls["at"]),
        key=lambda at: (at[1] != gate[1], abs(at[0] - gate[0]) % 2 == 0, field.distance(at, gate)),
    )
    keeps = {
        (each["at"][0] + x, each["at"][1] + y)
        for each in structures
        if each["id"] == "keep"
        for x in (0, 1)
        for y in (0, 1)
    }
    posts = iter([*((at, top) for at in stretch), *((at, 0) for at in sorted(yard - keeps))])
    units = []
    for index in range(len(wanted.posts)):
        role = KEEPERS[index % len(KEEPERS)]
        at, story = (gate, 1) if index == 1 else next(posts)
        kind = {"shoot": wanted.source.choice(("bowmen", "crossbowmen")), "engine": "light-repeating-ballista"}.get(
            role, "heavy-infantry"
        )
        kit = {"kit": wanted.source.choice(("cauldron", "ram-catcher"))} if role == "gate" else {}
        units.append(
            {"id": f"{wanted.prefix}{index + 1}", "type": kind, "at": list(at)}
            | ({"story": story} if story else {})
            | kit
        )
    army = _officered(units, wanted.prefix, PEOPLES[1], _divided(units))
    small = len(units) <= 2 * DIVISION  # and so held by a mere castellan
    return [each | {"type": "knight", "figure": "knight"} if small and "general" in each else each for each in army]


def _stormers(wanted: Muster, field: HexBoard, front: int) -> tuple[list[Unit], list[dict[str, Any]]]:
    people, count, middle = wanted.source.choice(PEOPLES), len(wanted.posts), field.width // 2
    foot, shooters, heavies = people[:3]
    files = sorted(range(field.width), key=lambda column: abs(column - middle + 0.25))[
        : max(5, round((count * 9) ** 0.5))
    ]
    ranks = -(-count // len(files))
    first = max(front + 2, min(front + GAP, field.height - ranks))
    posts = iter(
        [(column, row) for row in range(first, field.height) for column in files]
        + [
            (column, row)
            for row in range(field.height - 1, front, -1)
            for column in range(field.width)
            if column not in files or row < first
        ]
    )
    kinds: dict[str, Unit] = {
        "ladder": {"type": foot, "kit": "ladder"},
        "hoist": {"type": foot, "kit": ["hoist", "gallery"]},
        "ram": {"type": heavies, "kit": ["ram", "gallery"]},
        "shoot": {"type": shooters, "kit": "mantlet"},
        "engine": {
            "type": wanted.source.choice(("light-trebuchet", "medium-trebuchet"))
            if first - front >= 10
            else "heavy-ballista"
        },
        "heavy": {"type": heavies, "kit": "ladder"},
        "foot": {"type": foot},
    }
    crew, tower = list[Unit](), list[dict[str, Any]]()
    if count >= 12 and first > front + TOWER_GAP + 2:
        at = middle + 2, front + TOWER_GAP
        tower = [{"id": "siege-tower", "side": "red", "type": "siege-tower", "at": list(at)}]
        behind = [near for near in field.neighbours[at] if near[1] > at[1]]
        crew = [{"type": foot, "at": list(at), "story": story} for story in (4, 3)] + [
            {"type": foot, "at": list(near)} for near in behind
        ]
    host = [kinds[STORMERS[index % len(STORMERS)]] | {"at": list(next(posts))} for index in range(count - len(crew))]
    rear = iter(
        [
            (column, min(field.height - 1, front + SAFE_GAP))
            for column in files
            if front + SAFE_GAP >= first + ranks < field.height
        ]
    )
    host = [unit | {"at": list(next(rear, unit["at"]))} if "trebuchet" in unit["type"] else unit for unit in host]
    host, crew = (
        [{"id": f"{wanted.prefix}{start + index}"} | unit for index, unit in enumerate(group, 1)]
        for group, start in ((host, 0), (crew, len(host)))
    )
    return _officered(host + crew, wanted.prefix, people, _divided(host) + [crew] * bool(crew)), tower


def siege(rows: tuple[str, ...], attacker: Muster, defender: Muster) -> Siege:
    field, count = HexBoard(rows), len(defender.posts)
    depth = max(2, min(4 + count // 3, 8, field.height // 2 - 2))
    front = max(depth, min(depth + 2, field.height - SAFE_GAP - 1))
    yard, ring = _ring(field, max(1, min(2 + count // 3, field.width // 2 - 2)), front, depth)
    if count > len(ring) + len(yard) - 10 * (count > 4) or len(attacker.posts) > field.width * (
        field.height - front - 2
    ):
        raise BadInput(
            f"so many units do not fit round a fortress on a map of {field.width}x{field.height}; give a larger size"
        )
    structures = _structures(attacker.shared, field, ring, yard, stone=count > 3)
    stormers, tower = _stormers(attacker, field, front)
    ground = {
        place: "."
        for place in field
        if place[1] >= front - depth - 1
        and abs(place[0] - field.width // 2) <= len(ring) // 4 + 2
        and field.letter(place) not in "rw"
    }
    ground |= (
        {tuple(unit["at"]): "." for unit in stormers if "at" in unit}
        | dict.fromkeys(ring, ".")
        | dict.fromkeys(yard, "i")
    )
    return Siege(
        "Red wins by having more units inside than blue for three rounds running. Blue wins by lasting.",
        ground,
        structures + tower,
        {"unit": stormers},
        {"unit": _garrison(defender, field, ring, yard, structures)},
    )
