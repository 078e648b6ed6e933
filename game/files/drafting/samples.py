"""One unit or structure alone on a small field, to show what is in hand before it is put down."""

from typing import NamedTuple

from msgspec import inspect

from game.board.field import footprint
from game.engine.rulebook import Rulebook
from game.engine.state import Place, Position
from game.engine.world import Entity
from game.files.drafting import edits, tree
from game.files.drafting.draft import Draft
from game.files.drafting.survey import Survey
from game.files.drafting.tree import Tables, id_of
from game.files.tables import fields_of

SIZE, MIDDLE = 60, (30, 30)


class Sample(NamedTuple):
    survey: Survey
    piece: Entity
    at: Place = MIDDLE

    @property
    def stands(self) -> bool:
        return self.survey.world.has(self.piece, Position)

    def filled(self, at: Place) -> list[Place]:
        """The places that it would fill if it were put here."""
        world = self.survey.world
        places = (place for piece in world.table(Position) for place in footprint(world, piece))
        return [self.moved(place, at) for place in places] or [at]

    def moved(self, place: Place, to: Place) -> Place:
        return place[0] - self.at[0] + to[0], place[1] - self.at[1] + to[1]


def structure_types(rules: Rulebook) -> tuple[str, ...]:
    """Those that are alike together, the smaller first."""
    kind = fields_of(rules.schema.structure).get("type", (None, None))[1]
    named = tuple(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else ()
    return tuple(sorted(named, key=lambda name: ("wall" not in name, name[-1].isdigit(), name != "low-wall", name)))


def _alone(draft: Draft, seat: int) -> Tables:
    side = draft.survey.scenario.sides[seat].side if seat < len(draft.survey.scenario.sides) else None
    looks = {"name": side.name, "colour": side.colour, "edge": side.edge} if side else {}
    sides = [{"id": f"side-{index}"} | looks for index in range(seat + 1)]
    kept = {name: draft.tables[name] for name in ("rulebook", "house_rules", "type") if name in draft.tables}
    return kept | {"map": {"size": [SIZE, SIZE]}, "side": sides}


def of_unit(draft: Draft, seat: int, unit: Tables) -> Sample:
    tables = _alone(draft, seat)
    entry = {"id": edits.new_id(tables, str(unit.get("name", ""))), **unit, "at": list(MIDDLE)}
    tables, _ = tree.append(tables, ("side", seat, "unit"), entry)
    return Sample(Survey(draft.rules, tables, draft.path, draft.all_pictures), id_of(entry))


def of_structure(draft: Draft, seat: int, kind: str, odd: int) -> Sample:
    """On hexes its shape depends on whether its row is odd."""
    at = MIDDLE[0], MIDDLE[1] + odd
    tables, ref = edits.built(_alone(draft, seat), kind, f"side-{seat}", [at], False)
    return Sample(Survey(draft.rules, tables | {"type": []}), id_of(tree.get(tables, ref)), at)
