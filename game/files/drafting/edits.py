"""Edits to the pieces, structures, objectives and sides. Each leaves nothing pointing at what it took away."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from game.board.blocks import CELL
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.orders import LONGEST_NAME
from game.engine.rulebook import Rulebook
from game.engine.state import INCH, Grid, Place
from game.files import schema
from game.files.drafting import ground, tree
from game.files.drafting.tree import Ref, Tables, id_of
from game.files.scenarios import COLOURS, EDGES, RESERVED
from game.files.tables import read, sound_fields

POINTERS = "attached", "commander", "piece", "side", "team", "first"  # the fields that hold an id


def blank(rules: Rulebook, size: tuple[int, int]) -> Tables:
    head = {"format": schema.FORMAT, "name": "A new battle", "rulebook": rules.name, "map": {"size": list(size)}}
    return head | {"side": [{"id": "blue", "edge": "south"}, {"id": "red", "edge": "north"}]}


def new_id(tables: Tables, wanted: str) -> str:
    """It leaves room for the numbered pieces of a run."""
    entries = *tree.each(tables, "side"), *tree.units(tables), *tree.each(tables, "structure")
    taken = {*RESERVED, *(key(id_of(entry)) for _, entry in entries)}
    taken |= {re.sub(r"-\d+$", "", name) for name in taken}
    stem = "-".join(re.findall(r"[^\W\d_]+", key(wanted))[:LONGEST_NAME])[:30].strip("-") or "piece"
    return next(name for number in count(1) if (name := stem + str(number) * (number > 1)) not in taken)


def places_of(table: Tables) -> tuple[Place, ...]:
    """Of a structure or an objective."""
    at = sound_fields({"at": table.get("at")}, schema.ObjectiveTable)
    return read({"kind": "hold", **at}, schema.ObjectiveTable).at or ()


def point_of(unit: Tables, grid: Grid) -> tuple[float, float] | None:
    """Its `at`, if that can be read."""
    common: Any = schema.OpenUnitTable if grid == "table" else schema.UnitTable
    at: tuple[float, float] | None = read({"id": "", **sound_fields({"at": unit.get("at")}, common)}, common).at
    return at


def inches(pin: Sequence[float]) -> list[float]:
    return [axis // INCH if axis % INCH == 0 else axis / INCH for axis in (max(0, round(each)) for each in pin)]


def placed(tables: Tables, ref: Ref, places: Sequence[Place]) -> Tables:
    """A structure or an objective on these places, or gone if there are none. A run stays a run, for its ids."""
    if not places:
        return without(tables, [ref])
    at = tree.get(tables, (*ref, "at"))
    run = ref[0] == "objective" or len(places) > 1 or not (isinstance(at, list) and at and isinstance(at[0], int))
    return tree.update(tables, ref, at=[list(place) for place in places] if run else list(places[0]))


def cleared(tables: Tables, kind: str, places: Collection[Place]) -> Tables:
    """With no structure, or no objective, on these places."""
    for ref, entry in reversed(tree.each(tables, kind)):
        if len(kept := [place for place in places_of(entry) if place not in places]) < len(places_of(entry)):
            tables = placed(tables, ref, kept)
    return tables


def built(tables: Tables, kind: str, side: str, places: Sequence[Place], run: bool) -> tuple[Tables, Ref]:
    at = [list(place) for place in places] if run and len(places) > 1 else list(places[0])
    entry = {"id": new_id(tables, "wall" if run else kind), "type": kind, "side": side, "at": at}
    return tree.append(tables, ("structure",), entry)


def _pointing_at(tables: Tables, name: str) -> list[Ref]:
    holders = ((), tables), *tree.each(tables, "side"), *tree.units(tables)
    return [
        (*ref, field)
        for ref, table in (*holders, *tree.each(tables, "structure"), *tree.each(tables, "objective"))
        for field in POINTERS
        if name and tree.names(table, field, name)
    ]


def replaced(tables: Tables, ref: Ref, entry: Tables) -> Tables:
    """Whatever named it by its old id names it by the new."""
    old = id_of(tree.get(tables, ref))
    tables = dict(tree.put(tables, ref, entry))
    shared = any(tree.names(other, "id", old) for _, other in (*tree.units(tables), *tree.each(tables, "side")))
    for pointer in _pointing_at(tables, old) if id_of(entry) not in ("", old) and not shared else ():
        tables = tree.put(tables, pointer, id_of(entry))
    return tables


def without(tables: Tables, refs: Iterable[Ref]) -> Tables:
    """A side takes its structures and objectives with it. A hero who has lost his unit stands where it stood."""
    doomed, pending = set[Ref](), list(refs)
    while pending:
        doomed.add(ref := pending.pop())
        entry = tree.get(tables, ref)
        pending += [unit for unit, _ in tree.each(tables, *ref, "unit")]
        for pointer in _pointing_at(tables, id_of(entry)):
            if pointer[-1] in ("piece", "side"):
                pending += {pointer[:-1]} - doomed
            elif pointer[-1] == "attached":
                tables = tree.update(tables, pointer[:-1], attached=None, at=entry.get("at"))
            elif pointer[-1] != "team":
                tables = tree.put(tables, pointer, None)
    for ref in sorted(doomed, reverse=True):
        tables = tree.put(tables, ref, None)
    return tables


def transferred(tables: Tables, ref: Ref, seat: int) -> tuple[Tables, Ref]:
    """A unit or a structure in another side's hands."""
    if ref[0] != "side":
        return tree.update(tables, ref, side=id_of(tables["side"][seat])), ref
    if ref[1] == seat:
        return tables, ref
    unit = {name: value for name, value in tree.get(tables, ref).items() if name not in POINTERS}
    changed = without(tables, [ref])
    changed = tree.put(changed, ("objective",), tables.get("objective"))
    return tree.append(changed, ("side", seat, "unit"), unit)


def with_side(tables: Tables) -> tuple[Tables, Ref]:
    sides = tables.get("side", [])
    if len(sides) >= schema.MOST_SIDES:
        raise BadInput(f"A battle has at most {schema.MOST_SIDES} sides.")
    used = {key(str(side.get(field))) for side in sides for field in ("id", "colour", "edge")}
    edge = next((edge for edge in EDGES if edge not in used), EDGES[len(sides) % len(EDGES)])
    colour = next((name for name in COLOURS if name not in used), "side")
    return tree.append(tables, ("side",), {"id": new_id(tables, colour), "edge": edge})


def allied(tables: Tables, teams: Mapping[str, str], side: str, ally: str | None) -> Tables:
    """With one side in another's team, or in none. `teams` gives each side's team as it was."""
    wanted = {**teams, side: teams[ally] if ally else None}
    for ref, entry in tree.each(tables, "side"):
        if (name := id_of(entry)) in wanted:
            first = next(each for each, team in wanted.items() if team == wanted[name])
            tables = tree.update(tables, ref, team=None if first == name else first)
    return tables


def resized(tables: Tables, grid: Grid, size: tuple[int, int], shift: Place) -> Tables:
    """All moves with the ground. A unit that falls off the map is left for its player to deploy."""
    (width, height), (across, down) = size, shift
    tables = ground.laid(tables, grid, ground.reframed(ground.rows_of(tables), size, shift))
    each = CELL // INCH if grid == "table" else 1
    for ref, unit in tree.units(tables):
        if at := point_of(unit, grid):
            x, y = round(at[0] + across * each, 2), round(at[1] + down * each, 2)
            if not (0 <= x < width * each and 0 <= y < height * each):
                tables = tree.update(tables, ref, at=None, story=None)
            elif shift != (0, 0):
                tables = tree.update(tables, ref, at=[int(axis) if axis % 1 == 0 else axis for axis in (x, y)])
    for kind in ("objective", "structure"):
        for ref, entry in reversed(tree.each(tables, kind)):
            moved = [(x + across, y + down) for x, y in places_of(entry)]
            if (kept := [(x, y) for x, y in moved if 0 <= x < width and 0 <= y < height]) != list(places_of(entry)):
                tables = placed(tables, ref, kept)
    for ref, side in tree.each(tables, "side"):
        if zone := read(
            {"id": "", **sound_fields({"zone": side.get("zone")}, schema.SideTable)}, schema.SideTable
        ).zone:
            corners = [[max(0, min(width - 1, x + across)), max(0, min(height - 1, y + down))] for x, y in zone]
            tables = tree.update(tables, ref, zone=corners)
    return tables
