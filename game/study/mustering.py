"""A generated field for two armies of the player's own choosing."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from game.board.field import footprint, make_board
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.rulebook import Rulebook
from game.engine.state import armies
from game.files.scenarios import read_scenario
from game.files.schema import FORMAT, LARGEST_MAP
from game.study.landscape import centre_zone, landscape
from game.study.skirmish import ARMIES, HOLDING, ROUNDS, terrain_text

NARROWEST, GAP, MOST_UNITS = 20, 12, 200


class Levy(NamedTuple):
    """So many units of a type, each of so many troops."""

    type: str
    units: int
    troops: int


def levy(name: str, written: str) -> Levy | None:
    """From "200", or "3x200" for three units."""
    *units, troops = (int(part or 0) for part in written.split("x")[:2])
    return Levy(name, units[0] if units else 1, troops) if troops and all(units) else None


def _side(rules: Rulebook, side: str, levies: Sequence[Levy], types: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    name, edge, *_ = ARMIES[side]
    if not 0 < sum(each.units for each in levies) <= MOST_UNITS:
        raise BadInput(f"{name} needs from 1 to {MOST_UNITS} units")
    units = [
        {"name": each.type + f" {number + 1}" * (each.units > 1), "type": each.type}
        | rules.levy(types[key(each.type)], each.troops)
        for each in levies
        for number in range(each.units)
    ]
    return {
        "id": side,
        "name": name,
        "edge": edge,
        "unit": [{"id": f"{side[0]}{n}"} | unit for n, unit in enumerate(units, 1)],
    }


def muster(
    rules: Rulebook, levies: Mapping[str, Sequence[Levy]], types: Mapping[str, Mapping[str, Any]], seed: int
) -> dict[str, Any]:
    """The tables of a scenario in which both sides deploy. `types` has every type named, by its key."""
    sides = [_side(rules, side, levies[side], types) for side in reversed(ARMIES)]
    used = dict.fromkeys(key(each.type) for army in levies.values() for each in army)
    tables = {
        "format": FORMAT,
        "name": f"Muster {seed}",
        "rulebook": rules.name,
        "briefing": HOLDING,
        "rounds": ROUNDS,
        "type": [types[name] for name in used],
    }
    corners = [[0, 0], [LARGEST_MAP - 1] * 2]
    roomy = tables | {"map": {"size": [LARGEST_MAP] * 2}, "side": [side | {"zone": corners} for side in sides]}
    world = Battle.start(rules, read_scenario(roomy), seed).world
    spans = [
        [math.isqrt(len(footprint(world, unit, (0, 0))) - 1) + 2 for unit in army] for army in armies(world).values()
    ]
    widest, area = max(map(max, spans)), max(sum(span * span for span in army) for army in spans)
    width = min(LARGEST_MAP, 2 * math.ceil(max(NARROWEST, widest + 4, math.sqrt(6 * area)) / 2))
    depth = max(widest + 1, math.ceil(1.3 * area / width) + widest - 1)
    if (height := 2 * depth + GAP) > LARGEST_MAP:
        raise BadInput(f"armies so large do not fit on a map of {LARGEST_MAP}x{LARGEST_MAP}")
    field = make_board(rules.grid, ("." * width,) * height)
    zone = centre_zone(field, area // 4)
    camps = {place for place in field if not depth <= place[1] < height - depth}
    rows = landscape(random.Random(f"muster:{seed}"), field, {*zone, *camps}, mirror=True)
    zones = {"north": [[0, 0], [width - 1, depth - 1]], "south": [[0, height - depth], [width - 1, height - 1]]}
    return tables | {
        "map": {"terrain": terrain_text(rows, rules.grid)},
        "side": [side | {"zone": zones[side["edge"]]} for side in sides],
        "objective": [{"kind": "hold", "at": [list(place) for place in zone], "points": rules.points_to_hold}],
    }
