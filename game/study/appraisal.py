"""What the rules make of a piece or an army that is on no battlefield: cards, costs and problems."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from game.engine.battle import Battle
from game.engine.drafting import Written
from game.engine.errors import BadInput
from game.engine.names import counted, key, unknown
from game.engine.rulebook import Card, Rulebook
from game.engine.scenario import Scenario
from game.engine.state import Piece, Strength
from game.files.armies import Army, merged, unpictured
from game.files.hints import drafting, hints
from game.files.scenarios import read_scenario
from game.files.schema import LARGEST_MAP

OWN, ENEMY, PIECE = "appraised army", "appraised enemy", "appraised piece"
ROOMS = 8, 40, LARGEST_MAP  # the maps that a piece is tried on, since a small one is quicker


@dataclass(frozen=True)
class Appraisal:
    problems: tuple[str, ...] = ()
    card: Card | None = None  # None if there are problems
    cost: float = 0
    figure: str = ""
    led: bool = False
    alone: bool = False  # it is one figure, and no unit
    now: int = 0
    full: int = 0
    word: str = ""  # for one point of its strength

    @property
    def strength(self) -> str:
        return f"{self.now:,} of " * (self.now < self.full) + counted(self.full, self.word) if self.card else ""


def _tables(rules: Rulebook, side: Written, units: list[Written], more: Written, room: int) -> Written:
    zone = {"zone": [[0, 0], [room - 1, room - 1]]}
    enemy = [_renamed(unit, number) for number, unit in enumerate(drafting(rules).escort())]
    sides = [zone | {"id": ENEMY, "unit": enemy}, side | zone | {"id": OWN, "unit": units}]
    return {"rulebook": rules.name, "map": {"size": [room, room]}, "side": sides} | more


def _renamed(unit: Written, number: int) -> Written:
    return unit | {"id": f"{ENEMY} {number}"}


def setting(army: Army) -> Scenario:
    """A scenario with the army's house rules and catalogues, or the usual ones if those cannot be read."""
    try:
        return _setting(army.rules, msgspec.json.encode(house_rules(army)))
    except BadInput:
        return _setting(army.rules, b"{}")


@lru_cache(maxsize=8)
def _setting(rules: Rulebook, house: bytes) -> Scenario:
    units = [{"id": f"{PIECE} {number}"} | unit for number, unit in enumerate(drafting(rules).escort())]
    return read_scenario(_tables(rules, {}, units, {"house_rules": msgspec.json.decode(house)}, ROOMS[0]))


def house_rules(army: Army) -> Written:
    """Changes to types are left out, since pieces are appraised with their types filled in."""
    kept = army.portable(army.house_rules, army.rules.schema.house_rules)
    return {name: value for name, value in kept.items() if name != "type"}


def _bare(army: Army, table: Written) -> Written:
    """With its type filled in, if that is known, and nothing that needs a map or a folder."""
    inherited = army.inherited(table)
    whole = merged(inherited, table)
    if inherited:
        del whole["type"]
    return unpictured(army.portable(whole, *army.unit_schemas))


def _stranger(army: Army, table: Written) -> str | None:
    if "type" not in table or army.inherited(table):
        return None
    return unknown("type", str(table["type"]), (str(entry["name"]) for entry in army.roster.values()))


def appraise(army: Army, table: Written) -> Appraisal:
    """One piece by itself, whatever else its army has."""
    if stranger := _stranger(army, table):
        return Appraisal((stranger,))
    bare = {name: value for name, value in _bare(army, table).items() if name not in army.references}
    side = army.portable(army.side, army.rules.schema.side) | {"name": OWN, "colour": "blue"}
    name = "It" if "figure" in bare else army.title(table)  # a name matters only in choosing a figure
    return _appraise(army.rules, msgspec.json.encode((bare | {"id": PIECE, "name": name}, side, house_rules(army))))


@lru_cache(maxsize=4096)
def _appraise(rules: Rulebook, written: bytes) -> Appraisal:
    table, side, house = msgspec.json.decode(written)
    units, problems = drafting(rules).around(table), tuple[str, ...]()
    for room in ROOMS:
        try:
            scenario = read_scenario(_tables(rules, side, units, {"house_rules": house}, room))
        except BadInput as error:
            problems = error.problems
            if any("zone" in problem for problem in problems):
                continue
            break
        world = Battle.start(rules, scenario, 0).world
        card, piece, strength = rules.card(world, PIECE), world.get(PIECE, Piece), world.get(PIECE, Strength)
        passing = rules.statuses(world, PIECE)
        props = OWN, *(unit.name for unit in scenario.units if unit.id != PIECE)
        clauses = (clause for clause in re.split(", | · ", card.subtitle) if not clause.endswith(props))
        return Appraisal(
            card=card._replace(subtitle=", ".join(clauses), tags=tuple(tag for tag in card.tags if tag not in passing)),
            cost=rules.worth(world, PIECE),
            figure=piece.figure,
            led=rules.look(world, PIECE).led,
            alone=piece.kind == "hero",
            now=strength.now,
            full=strength.full,
            word="hp" if piece.kind == "hero" else rules.strength_word,
        )
    return Appraisal(tuple(_sorted(problem)[1] for problem in problems), figure=str(table.get("figure", "")))


def cost(army: Army) -> float:
    return sum(appraise(army, unit).cost for unit in army.units)


def price(worth: float) -> str:
    return f"{worth:,.0f}" if worth >= 100 else f"{round(worth, 1):g}"


def _sorted(problem: str) -> tuple[str, str]:
    """The id of the piece that a problem is about, if any, and the rest of it."""
    if found := re.fullmatch(r'(unit|side) "(.*?)": (.*)', problem, re.DOTALL):
        return found[2] * (found[1] == "unit"), found[3].replace(f'of side "{OWN}"', "of the largest map")
    return "", problem


def faults(army: Army) -> dict[str, list[str]]:
    """All that keeps an army from the field, by the id of each piece. Under "" is what concerns the whole."""
    if not army.units:
        return {"": ["it has no units"]}
    side, found = army.portable(army.side, army.rules.schema.side), dict[str, list[str]]()
    more: dict[str, Any] = {"house_rules": house_rules(army)}
    units = [_bare(army, unit) | {"arrives": 2} for unit in army.units]  # so that none needs room to deploy
    try:
        read_scenario(_tables(army.rules, side, units, more, ROOMS[0]))
    except BadInput as error:
        problems = error.problems
    else:
        return found
    ids = {key(str(unit.get("id"))): str(unit.get("id")) for unit in army.units}
    for piece, problem in map(_sorted, problems):
        found.setdefault(ids.get(key(piece), ""), []).append(problem)
    return found | {str(unit.get("id")): [stranger] for unit in army.units if (stranger := _stranger(army, unit))}


def purchases(army: Army, table: Written) -> list[tuple[str, str]]:
    """The name and help of each ability, spell or the like that a piece has from a catalogue."""
    found, whole = [], army.whole(table)
    for within in whole, *(value for value in whole.values() if isinstance(value, dict)):
        for field, value in within.items():
            names = [key(name) for name in value if isinstance(name, str)] if isinstance(value, (list, tuple)) else []
            for ware in stock.wares if names and (stock := army.drafting.stock(field, within, setting(army))) else ():
                if times := names.count(key(ware.name)):
                    found.append((ware.name + f" ×{times}" * (times > 1), ware.help))
    return found


def worded(army: Army, problem: str) -> str:
    """A problem with the words of the form in place of the names of fields."""
    labels = {name: hint.label for each in army.unit_schemas for name, hint in hints(army.rules, each).items()}
    problem = re.sub(r"\b(\w+) = true", lambda found: f'"{labels.get(found[1], found[1])}" ticked', problem)
    problem = re.sub(r"^\w+(?= is | and |: )", lambda found: labels.get(found[0], found[0]), problem)
    return problem.replace(", or a type", "")


def complaints(army: Army) -> dict[str, list[str]]:
    """Its faults, for a screen."""
    return {piece: [worded(army, problem) for problem in own] for piece, own in faults(army).items()}
