"""Edits to the map. A letter is changed where it stands in the text, so that the text keeps its spacing."""

import re
from collections.abc import Mapping

from game.board.terrain import TERRAIN
from game.engine.names import plain
from game.engine.state import Grid, Place
from game.files.drafting import tree
from game.files.drafting.tree import Tables
from game.files.maps import letters_of, usual_width
from game.files.schema import LARGEST_MAP, MapTable
from game.files.tables import read, sound_fields

OPEN, USUAL_SIZE = ".", (24, 16)
Rows = tuple[str, ...]
_STRANGE = re.compile(f"[^{re.escape(''.join(TERRAIN))}]")


def rows_of(tables: Tables) -> Rows:
    """A whole map, with open ground for whatever is missing or unknown."""
    table = read(sound_fields(tables.get("map", {}), MapTable), MapTable)
    if rows := letters_of(table.terrain or "")[:LARGEST_MAP]:
        width = min(LARGEST_MAP, usual_width(rows))
        return tuple(_STRANGE.sub(OPEN, row[:width]).ljust(width, OPEN) for row in rows)
    width, height = table.size or USUAL_SIZE
    return (OPEN * width,) * height


def with_letters(rows: Rows, letters: Mapping[Place, str]) -> Rows:
    changed = {row: list(rows[row]) for row in {row for _, row in letters}}
    for (column, row), letter in letters.items():
        changed[row][column] = letter
    return tuple("".join(changed[number]) if number in changed else row for number, row in enumerate(rows))


def _terrain(tables: Tables) -> str:
    text = tree.get(tables, ("map", "terrain"))
    return text if isinstance(text, str) and letters_of(text) else ""


def painted(tables: Tables, grid: Grid, letters: Mapping[Place, str]) -> Tables:
    rows = rows_of(tables)
    wanted: dict[int, dict[int, str]] = {}
    for (column, row), letter in letters.items():
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            wanted.setdefault(row, {})[column] = letter
    if not _terrain(tables):
        if all(letter == OPEN for row in wanted.values() for letter in row.values()):
            return tables
        tables = laid(tables, grid, rows)
    lines = _terrain(tables).splitlines(keepends=True)
    numbers = [number for number, line in enumerate(lines) if plain(line).strip()]
    for row, changes in wanted.items():
        lines[numbers[row]] = _respelt(lines[numbers[row]], changes)
    return tree.update(tables, ("map",), terrain="".join(lines))


def _respelt(line: str, changes: dict[int, str]) -> str:
    parts = re.split(r"(\S)", line if line.isascii() else plain(line))  # the letters are at the odd indices
    while len(parts) <= 2 * max(changes) + 1:
        parts[-1:-1] = parts[2] if len(parts) > 3 else " ", OPEN
    for column, letter in changes.items():
        parts[2 * column + 1] = letter
    return "".join(parts)


def laid(tables: Tables, grid: Grid, rows: Rows) -> Tables:
    """With these rows as its map, spaced and indented as the old ones were."""
    text, indents, gap = _terrain(tables), ["", " " * (grid == "hex")], " "
    if lines := [line for line in text.splitlines() if line.strip()][:2]:
        indents[: len(lines)] = [line[: len(line) - len(line.lstrip())] for line in lines]
        gap = found[1] if (found := re.search(r"\S(\s*)\S", lines[0])) else gap
    body = "\n".join(indents[number & 1] + gap.join(row) for number, row in enumerate(rows))
    size = tree.get(tables, ("map", "size")) and text and [len(rows[0]), len(rows)]
    return tree.update(
        tables, ("map",), terrain=body + (text[len(text.rstrip()) :] if text else "\n"), size=size or None
    )


def reframed(rows: Rows, size: tuple[int, int], shift: Place) -> Rows:
    """The old ground, so far across and down in a map of this size."""
    (width, height), (across, down) = size, shift
    kept = [(OPEN * across + row[max(0, -across) :])[:width].ljust(width, OPEN) for row in rows[max(0, -down) :]]
    return tuple(([OPEN * width] * down + kept + [OPEN * width] * height)[:height])
