"""A scenario's `[map]`, and where its sides deploy by default."""

from collections import Counter
from typing import Any

from game.board.terrain import TERRAIN
from game.engine.errors import BadInput, Problems
from game.engine.names import plain
from game.engine.state import Edge, Place
from game.files import tables
from game.files.schema import LARGEST_MAP, MapTable

MOST_COMPLAINTS = 8


def read_map(written: dict[str, Any]) -> tuple[str, ...]:
    table = tables.read(written, MapTable)
    if table.terrain is None:
        if table.size is None:
            raise BadInput("give either terrain or size = [20, 14]")
        return ("." * table.size[0],) * table.size[1]
    rows = letters_of(table.terrain)
    if not rows:
        raise BadInput("terrain is empty")
    width = max(map(len, rows))
    if max(width, len(rows)) > LARGEST_MAP:
        raise BadInput(f"it is {width}x{len(rows)}; the limit is {LARGEST_MAP}x{LARGEST_MAP}")
    usual = usual_width(rows)
    with Problems() as problems:
        for number, row in enumerate(rows):
            if len(row) != usual:
                problems.found.append(
                    f"row {number} has {len(row)} letters, but others have {usual} (rows count from 0)"
                )
            for column, letter in () if TERRAIN.keys() >= set(row) else enumerate(row):
                if letter not in TERRAIN and len(problems.found) < MOST_COMPLAINTS:
                    problems.found.append(
                        f'no terrain "{letter}" at {column},{number}; choose from {" ".join(TERRAIN)}'
                    )
        if table.size and table.size != (usual, len(rows)):
            problems.found.append(f"size says {table.size[0]}x{table.size[1]}, but terrain is {usual}x{len(rows)}")
    return rows


def usual_width(rows: tuple[str, ...]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def letters_of(terrain: str) -> tuple[str, ...]:
    return tuple(filter(None, ("".join(line.split()) for line in plain(terrain).splitlines())))


def usual_zone(rows: tuple[str, ...], edge: Edge, units: int, fixed: tuple[int, int] | None) -> tuple[Place, Place]:
    """The `fixed` width and depth, centred on the edge; or a strip a fifth of the map deep, or as the army needs."""
    width, height = len(rows[0]), len(rows)
    along, across = (width, height) if edge in ("north", "south") else (height, width)
    span, depth = fixed or (along, max(2, across // 5, -(-2 * units // along)))
    span, depth = min(span, along), max(1, min(across // 2, depth))
    start, near = (along - span) // 2, 0 if edge in ("north", "west") else across - depth
    first, last = (start, near), (start + span - 1, near + depth - 1)
    return (first, last) if edge in ("north", "south") else ((first[1], first[0]), (last[1], last[0]))
