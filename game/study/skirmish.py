"""Generates a skirmish between red and blue, as the tables of a scenario."""

import copy
import math
import random
import zlib
from collections import Counter
from typing import Any

from game.board.field import Board, make_board
from game.engine.errors import BadInput
from game.engine.rulebook import Muster, Rulebook
from game.engine.state import Grid, Place
from game.files.schema import FORMAT, LARGEST_MAP, MOST_PIECES
from game.study.landscape import centre_zone, landscape

ROUNDS, ASSAULT_ROUNDS = 15, 25
HOLDING = "Whichever army is worth more on the marked ground at a round's end scores a point."
WIDEST_GAP = 14  # rows between the armies
ARMIES = {
    "red": (
        "The Red Maw",
        "south",
        ("Ash", "Fang", "Skull", "Gore", "Cinder", "Thorn", "Rust", "Howl"),
        ("Reavers", "Maulers", "Tusks", "Biters", "Raiders"),
    ),
    "blue": (
        "Army of the Marches",
        "north",
        ("Oak", "River", "Tower", "Vale", "Silver", "Heron", "Dawn", "Harbour"),
        ("Guard", "Company", "Wardens", "Foot", "Watch"),
    ),
}
RED_FIGURES = {"riders": "wolf-riders", "archers": "orc-archers", "mages": "shamans"}


def usual_size(units: int, room: float) -> tuple[int, int]:
    width = min(LARGEST_MAP, 2 * round(room * max(8, 3.3 * math.sqrt(units))))
    return width, max(2 * round(7 * room), 2 * round(width * 0.36))


def skirmish(
    rules: Rulebook,
    units: int = 8,
    size: tuple[int, int] | None = None,
    seed: int = 0,
    mirror: bool = False,
    siege: bool = False,
    handicap: int = 0,
) -> dict[str, Any]:
    """`handicap` is the percentage by which blue outnumbers red; below zero, red blue."""
    width, height = size or usual_size(units, rules.elbow_room)
    height = max(height, rules.siege_rows) if siege and not size else height
    counts = {
        "red": max(units, round(units * (1 - handicap / 100))),
        "blue": max(units, round(units * (1 + handicap / 100))),
    }
    if siege and not rules.garrison_share:
        raise BadInput(f"the {rules.name} rulebook has no sieges")
    if siege:
        counts["blue"] = max(1, round(counts["blue"] * rules.garrison_share))
    if not (4 <= width <= LARGEST_MAP and 8 <= height <= LARGEST_MAP):
        raise BadInput(f"a generated map is from 4x8 to {LARGEST_MAP}x{LARGEST_MAP}, not {width}x{height}")
    if sum(counts.values()) + width * siege > MOST_PIECES:
        raise BadInput(f"{units:,} units a side is too many; the limit is {MOST_PIECES:,} pieces in all")
    source, field = random.Random(f"skirmish:{seed}"), make_board(rules.grid, ("." * width,) * height)
    posts = _posts(field, max(counts.values()), rules.footing)
    stations = {"red": posts, "blue": [field.opposite(place) for place in posts]}
    zone = centre_zone(field, units)
    wall_row = stations["blue"][0][1] + 1
    stands = {(x + dx, y + dy) for x, y in posts for dx in range(rules.footing) for dy in range(rules.footing)}
    keep_clear = {
        *zone,
        *stands,
        *map(field.opposite, stands),
        *[(column, wall_row) for column in range(width) if siege],
    }
    rows = landscape(source, field, keep_clear, mirror)
    red, blue = (
        Muster(
            random.Random(f"{seed}:{'' if mirror else side}"),
            random.Random(seed),
            stations[side][:count],
            side[0],
            side == "red",
        )
        for side, count in counts.items()
    )
    assault = rules.siege(rows, red, blue) if siege else None
    armies = (assault.attacker, assault.defender) if assault else (rules.army(red), rules.army(blue))
    changed = assault.ground if assault else {}
    rows = tuple("".join(changed.get((x, y), letter) for x, letter in enumerate(row)) for y, row in enumerate(rows))
    tables = {
        "format": FORMAT,
        "name": f"{'Assault' if siege else 'Skirmish'} {seed}",
        "rulebook": rules.name,
        "briefing": assault.briefing if assault else HOLDING,
        "rounds": ASSAULT_ROUNDS if siege else ROUNDS,
        "map": {"terrain": terrain_text(rows, rules.grid)},
        "side": [_side(side, army) for side, army in zip(ARMIES, armies, strict=True)],
    }
    if assault:
        return (
            tables
            | {"structure": assault.structures}
            | ({"objective": list(assault.objectives)} if assault.objectives else {})
        )
    return tables | {
        "objective": [{"kind": "hold", "at": [list(place) for place in zone], "points": rules.points_to_hold}]
    }


def terrain_text(rows: tuple[str, ...], grid: Grid) -> str:
    return "".join(f"{' ' * (number & 1) * (grid == 'hex')}{' '.join(row)}\n" for number, row in enumerate(rows))


def _posts(field: Board, units: int, footing: int) -> list[Place]:
    """Where the southern army stands: ranks about five times as wide as they are deep, the middle first."""
    across, half = field.width // footing, field.height // 2
    files = min(across, max(5, round(math.sqrt(units * 7))))
    if -(-units // files) * footing > half - 2:
        files = across
    depth = -(-units // files) * footing
    front = max(half + 2, min(field.height - depth - (field.height > 10), half + WIDEST_GAP // 2))
    if front + depth > field.height:
        raise BadInput(
            f"{units:,} units a side do not fit on a map of {field.width}x{field.height}; give a larger size"
        )
    starts = range(field.width % footing // 2, field.width - footing + 1, footing)
    columns = sorted(starts, key=lambda column: abs(column + (footing - 1) / 2 - field.width / 2 + 0.25))[:files]
    return [(column, row) for row in range(front, front + depth, footing) for column in columns][:units]


def _side(side: str, army: dict[str, Any]) -> dict[str, Any]:
    name, edge, firsts, seconds = ARMIES[side]
    fields, units, titles = copy.deepcopy(army), [], Counter[str]()
    for index, unit in enumerate(fields.pop("unit")):
        kind = unit["type"].replace("-", " ").title() if "type" in unit else seconds[index % len(seconds)]
        titles[title := f"{firsts[index % len(firsts)]} {kind}"] += 1
        title += f" {titles[title]}" * (titles[title] > 1)
        if side == "red" and "figure" in unit:
            unit["figure"] = RED_FIGURES.get(unit["figure"], unit["figure"])
        units.append({"id": unit["id"], "name": title} | unit)
    return {"id": side, "name": name, "edge": edge} | fields | {"unit": units}


def as_toml(tables: dict[str, Any]) -> str:
    """Laid out as a person would write it."""
    from game.files.drafting.layout import table_text

    text = table_text((), tables, listed=False)
    return _stamp(text.encode()) + text


def _stamp(content: bytes) -> str:
    return f"# Generated by Wartable ({zlib.crc32(content):08x}). Once edited, it is not overwritten.\n"


def is_untouched(content: bytes) -> bool:
    """Whether a file is empty or just as it was generated, so that replacing it loses nobody's work."""
    first, _, rest = content.partition(b"\n")
    return not content or first + b"\n" == _stamp(rest).encode()
