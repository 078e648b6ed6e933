"""What a draft comes to: a world to draw, however much is wrong with it, and its problems, each with its place."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.board.blocks import CELL, cell_of
from game.board.field import board
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.rulebook import Rulebook
from game.engine.state import INCH, Attached, Piece, Place, Position, Reserve, Turn, Undeployed, sides
from game.engine.world import GAME, Entity, World
from game.files import rosters, schema, tables
from game.files.drafting import edits, posting, tree
from game.files.drafting.lenience import LenientReader, Memory
from game.files.drafting.tree import Ref, Tables, id_of
from game.files.scenarios import NO_UNITS

_SUBJECT = re.compile(
    r'(?:(?:unit|structure|side) )?"(?P<id>[^"]*)": |unit (?P<unit>\d+) of side "(?P<of>[^"]*)": '
    r'|(?P<kind>side|structure|objective|type) (?P<number>\d+): |type "(?P<type>[^"]*)": |(?P<table>map|house_rules): '
)


class Problem(NamedTuple):
    ref: Ref  # of the table at fault; () is the scenario's own fields
    subject: str
    text: str
    place: Place | None = None
    piece: Entity | None = None


class Survey:
    def __init__(
        self,
        rules: Rulebook,
        written: Tables,
        path: Path | None = None,
        pictures: Mapping[str, bytes] | None = None,
        earlier: Memory | None = None,
    ) -> None:
        """Raises BadInput only for a scenario that is past a limit."""
        self.rules, self.tables, self.world = rules, written, World()
        whole, found = {"map": {}, "side": [], **written}, list[str]()
        rosters.check_format(whole)
        try:
            head = tables.read(whole, schema.ScenarioTable)
        except BadInput as error:
            found += error.problems
            head = tables.read(tables.sound_fields(whole, schema.ScenarioTable), schema.ScenarioTable)
        reader = LenientReader(rules, head, path, pictures or {}, earlier)
        self.scenario, self.memory = reader.scenario(whole), reader.memory
        found += ["a battle needs at least 2 sides"] if len(head.side) < 2 else []
        found += *reader.problems.found, *rules.problems(self.scenario, self.world)
        self.world.put(GAME, Turn(next(iter(sides(self.world)), "")))
        self._found = list(dict.fromkeys(found))
        self.notes = {piece: f"Round {due.round}" for piece, due in self.world.each(Reserve)}
        self.waiting = set(self.world.table(Undeployed))  # for their players to deploy
        self.notes |= dict.fromkeys(self.waiting, "Deploys")
        for hero in self.world.table(Attached):
            self.notes.pop(hero, None)
        self._blamed = {each["id"] for each in map(_SUBJECT.match, self._found) if each}
        posting.show_all(self.world, self.scenario, self._drawable)

    def _drawable(self, piece: Entity) -> bool:
        """A piece with a fault may lack some of what its rulebook gives it."""
        if piece not in self._blamed:
            return True
        with suppress(KeyError):
            return bool(self.rules.look(self.world, piece))
        return False

    def has_card(self, piece: Entity) -> bool:
        """Not if it is off the field, or its army is too far from whole for its rulebook to describe it."""
        with suppress(KeyError):
            return self.world.has(piece, Position) and bool(self.rules.card(self.world, piece))
        return False

    @cached_property
    def refs(self) -> dict[Entity, Ref]:
        """The table that each side and piece comes from."""
        entries = *tree.each(self.tables, "side"), *tree.units(self.tables), *tree.each(self.tables, "structure")
        found = {id_of(entry): ref for ref, entry in reversed(entries)}
        for piece in (entry.id for entry in self.scenario.structures):
            whole = piece
            while "-" in whole and found.get(whole, ("",))[0] != "structure":  # a piece of a run, or a turret
                whole = whole.rpartition("-")[0].strip()
            found[piece] = found.get(whole, ("structure", 0))
        return found

    @cached_property
    def pieces(self) -> dict[Ref, list[Entity]]:
        found: dict[Ref, list[Entity]] = {}
        for piece in self.world.table(Piece):
            found.setdefault(self.refs[piece], []).append(piece)
        return found

    def name(self, ref: Ref) -> str:
        if len(ref) < 2:
            return {"map": "The map", "house_rules": "House rules"}.get(str(ref[0]), "") if ref else "The scenario"
        if pieces := self.pieces.get(ref):
            return self.world.get(pieces[0], Piece).name
        entry = tree.get(self.tables, ref)
        return str(
            entry.get("name") or id_of(entry).replace("-", " ").title() or f"{str(ref[-2]).title()} {int(ref[-1]) + 1}"
        )

    @cached_property
    def problems(self) -> list[Problem]:
        return list(dict.fromkeys(map(self._traced, self._found)))

    def _traced(self, text: str) -> Problem:
        found, ref = _SUBJECT.match(text), self._ref_of(text)
        if found is None or ref is None:
            return Problem((), self.name(()), _sentence(text))
        text = text[found.end() :]
        piece = found["id"] if self.world.has(found["id"] or "", Position) else None
        place = self.world.get(piece, Position).at if piece else next(self._places(ref, found["id"], text), None)
        return Problem(ref, self.name(ref), _sentence(text), place, piece)

    def _ref_of(self, text: str) -> Ref | None:
        if not (found := _SUBJECT.match(text)):
            return None
        if found["table"]:
            return (found["table"],)
        if found["number"]:
            return found["kind"], int(found["number"]) - 1
        if found["unit"]:
            return (*side, "unit", int(found["unit"]) - 1) if (side := self.refs.get(found["of"])) else None
        if found["type"]:
            named = (ref for ref, entry in tree.each(self.tables, "type") if tree.names(entry, "name", found["type"]))
            return next(named, None)
        entries = *tree.units(self.tables), *tree.each(self.tables, "structure")
        if "is already taken" in text:  # the fault is the later one's
            return next((ref for ref, entry in reversed(entries) if key(id_of(entry)) == key(found["id"])), None)
        return self.refs.get(found["id"].strip())

    def _places(self, ref: Ref, piece: Entity | None, text: str) -> Iterator[Place]:
        """Where to mark what is not on the field, the best first. What lies beyond the map is marked at its edge."""
        field, entry, places = board(self.world), tree.get(self.tables, ref), list[Place]()
        if ref == ("map",):
            places += [(int(x), int(y)) for x, y in re.findall(r"at (\d+),(\d+)", text)]
            places += [(field.width, int(y)) for y in re.findall(r"^row (\d+)", text)]
        elif len(ref) == 4 and (at := edits.point_of(entry, field.kind)):
            each = INCH if field.kind == "table" else CELL
            places.append(cell_of((at[0] * each, at[1] * each)))
        elif ref[0] in ("structure", "objective"):
            places += [entry.at for entry in self.scenario.structures if entry.id == piece and entry.at]
            places += sorted(edits.places_of(entry), key=field.__contains__)
        return ((max(0, min(field.width - 1, x)), max(0, min(field.height - 1, y))) for x, y in places)


def _sentence(text: str) -> str:
    """In the words of a form, rather than of a file."""
    text = text.replace(
        "an army needs one hero with general = true, and this has 0", "it needs a general: click here to choose a hero"
    )
    text = re.sub(
        r"(\w+) = (true|false)", lambda flag: f'"{flag[1].title()}" {"un" * (flag[2] == "false")}ticked', text
    )
    text = re.sub(r" \(\w+\.[\w.-]+\)$", "", text).replace(NO_UNITS, "it has no units yet: click here to choose some")
    return text[:1].upper() + text[1:]
