"""Puts a saved army on a side of a scenario, or of a generated skirmish."""

import copy
import math
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from game.board.field import footprint
from game.engine.battle import Battle
from game.engine.drafting import Written
from game.engine.errors import BadInput
from game.engine.names import key, match
from game.engine.rulebook import Rulebook
from game.engine.scenario import Scenario
from game.engine.state import armies
from game.files import rosters
from game.files.armies import Army, free_id, free_name, listing, picture_name, unpictured
from game.files.maps import read_map
from game.files.scenarios import COLOURS, read_colour, read_scenario
from game.files.schema import LARGEST_MAP
from game.files.tables import fields_of, tidy
from game.study.appraisal import appraise, cost, house_rules
from game.study.skirmish import WIDEST_GAP, skirmish, usual_size

ELBOW_ROOM = 1.5  # places in a zone for each that the army fills
NEAR_COLOURS = 60  # apart, in red, green and blue
MOST_GENERATED, SAMPLE = 200, 8


class Fielded(NamedTuple):
    tables: Written
    pictures: dict[str, bytes]


def field(tables: Mapping[str, object], side: str, army: Army) -> Fielded:
    """New tables, in which the army is that side. It deploys where the side would have stood."""
    fielded, own, stood = _replaced(tables, side, army)
    try:
        rows = read_map(tidy(fielded.tables.get("map", {})))
    except BadInput:
        return fielded
    width, height = len(rows[0]), len(rows)
    if stood and "zone" not in own:
        own["zone"] = _grown(
            [list(map(min, zip(*stood, strict=True))), list(map(max, zip(*stood, strict=True)))], 1, width, height
        )
    while zone := _cramped(fielded.tables, own, army.rules):
        if (larger := _grown(zone, max(2, width // 16), width, height)) == zone:
            break
        own["zone"] = larger
    return fielded


def _grown(zone: list[list[int]], by: int, width: int, height: int) -> list[list[int]]:
    (left, top), (right, bottom) = zone
    return [[max(0, left - by), max(0, top - by)], [min(width - 1, right + by), min(height - 1, bottom + by)]]


def _cramped(tables: Written, own: Written, rules: Rulebook) -> list[list[int]] | None:
    """A side's zone, if it is too small for its army."""
    sides = [each | {"unit": list(map(unpictured, listing(each.get("unit"))))} for each in tables["side"]]
    plain = tables | {"side": sides, "type": list(map(unpictured, listing(tables.get("type"))))}
    try:
        scenario = read_scenario(plain, judged=False)
    except BadInput:
        return None
    entry = next(each for each in scenario.sides if key(each.id) == key(str(own["id"])))
    (left, top), (right, bottom) = entry.side.zone
    if problems := list(rules.problems(scenario)):
        tight = any("zone" in problem and f'side "{entry.id}"' in problem for problem in problems)
    else:
        world = Battle.start(rules, scenario, 0).world
        filled = sum(len(footprint(world, unit, (0, 0))) for unit in armies(world)[entry.id])
        tight = ELBOW_ROOM * filled > (right - left + 1) * (bottom - top + 1)
    return [[left, top], [right, bottom]] if tight else None


def _replaced(tables: Mapping[str, object], side: str, army: Army) -> tuple[Fielded, Written, list[list[int]]]:
    """Also gives the side's table, and the places where its pieces stood if none of them was left to deploy."""
    written = tidy(copy.deepcopy(tables))
    if key(str(written.get("rulebook"))) != army.rules.name:
        raise BadInput(f"{army.name} is an army of the {army.rules.name} rulebook, and this battle is not")
    written["side"] = sides = listing(written.get("side"))
    ids = [str(each.get("id")) for each in sides]
    own, old = sides[ids.index(match("side", side, ids))], Army.of_side(written, match("side", side, ids))
    army, pictures = army.copy(), dict[str, bytes]()
    units = army.units = [army.portable(unit, *army.unit_schemas) for unit in army.units]
    for unit in (unit for unit in units if "figure" not in army.whole(unit)):  # or it would depend on the side
        unit |= {"figure": figure} if (figure := appraise(army, unit).figure) else {}
    _rename(army, old.taken)
    _retarget(written, side, old, army)
    for table in (*units, *_add_types(written, old, army)):
        if (name := str(table.pop("picture", ""))) in army.pictures:
            table["picture"] = picture_name(PurePosixPath(name).stem, army.pictures[name])
            pictures[table["picture"]] = army.pictures[name]
    for name in army.portable(dict.fromkeys(fields_of(army.rules.schema.side)), army.rules.schema.side):
        own.pop(name, None)
    brought = army.portable(army.side, army.rules.schema.side)
    if _clashes(str(brought.get("colour", "")), [each for each in sides if each is not own]):
        del brought["colour"]
    own.pop("unit", None)
    own |= brought | {"unit": units}
    first = [old.whole(unit) for unit in old.units if "arrives" not in unit]
    waiting = any("at" not in unit and old.drafting.kind(unit) == "unit" for unit in first)
    per_place = 2 if army.rules.grid == "table" else 1
    stood = [[int(axis // per_place) for axis in unit["at"]] for unit in first if "at" in unit and not waiting]
    return Fielded(written, pictures), own, stood


def _rename(army: Army, taken: frozenset[str]) -> None:
    """Gives new ids to those whose own are taken."""
    theirs, renamed = set(map(key, taken)), {}
    used = {*taken, *(str(unit["id"]) for unit in army.units)}
    for unit in army.units:
        if (name := key(str(unit["id"]))) in theirs:
            unit["name"] = army.title(unit)
            unit["id"] = renamed[name] = free_id(name, used)
            used.add(unit["id"])
    for unit in army.units:
        unit |= {name: renamed[key(str(unit[name]))] for name in army.references if key(str(unit.get(name))) in renamed}


def _retarget(written: Written, side: str, old: Army, army: Army) -> None:
    """An objective that named a piece of the old side names the army's chief, and none asks for more than it has."""
    if not (army.units and "objective" in written):
        return
    gone = {key(str(unit.get("id"))) for unit in old.units}
    chief = max(army.units, key=lambda unit: (army.kind(unit) == "hero", appraise(army, unit).cost))
    written["objective"] = listing(written["objective"])
    for goal in written["objective"]:
        if key(str(goal.get("piece"))) in gone:
            goal["piece"] = chief["id"]
        if isinstance(goal.get("count"), int) and key(str(goal.get("side"))) == key(side):
            goal["count"] = max(1, min(goal["count"], sum(not appraise(army, unit).alone for unit in army.units)))


def _add_types(written: Written, old: Army, army: Army) -> list[Written]:
    """The army's own types join the scenario's, under new names where they would change its other pieces."""
    bundled, theirs, added = rosters.bundled(army.rules), old.roster, []
    for name, entry in army.types_used().items():
        if entry == theirs.get(name) and "picture" not in entry and (name in old.types or entry == bundled.get(name)):
            continue
        entry = copy.deepcopy(entry)
        if name in theirs and (name in old.types or entry != theirs[name] or "picture" in entry):
            entry["name"] = free_name(str(entry["name"]), (*theirs, *army.roster))
            for unit in (unit for unit in army.units if key(str(unit.get("type"))) == name):
                unit["type"] = entry["name"]
        theirs[key(entry["name"])] = entry
        added.append(entry)
    if added:
        written["type"] = [*listing(written.get("type")), *added]
    return added


def _clashes(colour: str, others: list[Written]) -> bool:
    def rgb(written: str) -> bytes:
        return bytes.fromhex(read_colour(written)[1:])

    worn = (
        str(each.get("colour") or (each.get("id") if key(str(each.get("id"))) in COLOURS else "")) for each in others
    )
    try:
        return bool(colour) and any(math.dist(rgb(colour), rgb(each)) < NEAR_COLOURS for each in worn if each)
    except BadInput:
        return False


def scenario_with(tables: Written, armies: Mapping[str, Army], path: Path | None = None) -> Scenario:
    """A scenario with an army on each of some sides. Its own pictures are beside `path`."""
    pictures: dict[str, bytes] = {}
    for side, army in armies.items():
        tables, more = field(tables, side, army)
        pictures |= more
    return read_scenario(tables, (), path, pictures)


def match_for(army: Army, seed: int) -> int:
    """How many generated units cost most nearly what an army does."""
    wanted = cost(army)

    def generated(units: int) -> float:
        return cost(Army.of_side(skirmish(army.rules, units, seed=seed, mirror=True), "blue"))

    guess = max(1, min(MOST_GENERATED, round(SAMPLE * wanted / generated(SAMPLE))))
    near = range(max(1, guess - 2), guess + 3) if guess <= 3 * SAMPLE else [guess]
    return min(near, key=lambda units: abs(generated(units) - wanted))


def skirmish_with(rules: Rulebook, armies: Mapping[str, Army], units: int, seed: int, handicap: int = 0) -> Scenario:
    """A generated battle in which red, blue or both are saved armies. With 0 `units`, the other is a match in cost."""
    if not armies:
        return read_scenario(skirmish(rules, units, seed=seed, mirror=True, handicap=handicap))
    (side, army), *both = armies.items()
    pieces = max(len(each.units) for each in armies.values())
    odds = (1 + abs(handicap) / 100) ** (1 if (handicap > 0) == (side == "red") else -1)
    units = min(pieces, MOST_GENERATED) if both else max(1, round((units or match_for(army, seed)) * odds))
    room = max(units, pieces, 4)
    while True:
        width, height = usual_size(room, rules.elbow_room)
        tables, pictures = skirmish(rules, units, (width, height), seed, mirror=True), dict[str, bytes]()
        depth = min(height // 2 - 2, max(3, height // 5, height // 2 - WIDEST_GAP // 2))
        for each in tables["side"] if both else ():  # so that only the two armies' own colours can clash
            colour, other = (
                armies[name].side.get("colour") for name in sorted(armies, key=lambda name: name != each["id"])
            )
            each |= {"colour": colour} if colour and other and not _clashes(str(colour), [{"colour": other}]) else {}
        for generated in (each for each in tables["side"] if each["id"] not in armies):
            if any(_clashes(str(each.side.get("colour", "")), [generated]) for each in armies.values()):
                generated["colour"] = "black"
        for side, army in armies.items():
            (tables, more), own, _ = _replaced(tables, side, army)
            top = 0 if own["edge"] == "north" else height - depth
            own["zone"], pictures = [[0, top], [width - 1, top + depth - 1]], pictures | more
        cramped = any(_cramped(tables, own, rules) for own in tables["side"] if own["id"] in armies)
        if not cramped or width == LARGEST_MAP:
            break
        room *= 2
    for army in armies.values():
        with suppress(BadInput):  # they may forbid the other army
            if army.house_rules:
                return read_scenario(tables | {"house_rules": house_rules(army)}, pictures=pictures)
    return read_scenario(tables, pictures=pictures)
