"""The two kinds of roll that every rulebook makes: for a total, and to reach a number."""

from game.engine.agenda import Table
from game.engine.dice import Band, Throw, distribution
from game.engine.events import Grade, Modifier, Rolled
from game.engine.state import Piece
from game.engine.world import Entity

Parts = tuple[Modifier, ...]


def _call(table: Table, roller: Entity, purpose: str, throw: Throw, bonus: Parts, rule: str) -> Rolled:
    piece = table.world.find(roller, Piece)
    side = piece.side if piece else roller
    return Rolled(side, roller if piece else None, purpose, throw, (), (*bonus, *table.boon(roller)), rule=rule)


def total(
    table: Table, roller: Entity, purpose: str, throw: Throw, bonus: Parts = (), *, rule: str, band: Band | None = None
) -> int:
    """The roller is a piece or a side. `band` says which totals the rule treats alike."""
    call = _call(table, roller, purpose, throw, bonus, rule)
    return table.roll(call, band and (lambda value: band(value + call.bonus))).total


def passes(
    table: Table,
    roller: Entity,
    purpose: str,
    throw: Throw,
    bonus: Parts,
    against: Parts,
    *,
    rule: str,
    edges: Parts = (),
    naturals: bool = False,
) -> bool:
    """With `naturals`, a 1 always fails and a 20 always passes."""
    call = _call(table, roller, purpose, throw, bonus, rule)
    need = sum(part.value for part in against) - call.bonus
    need = max(2, min(20, need)) if naturals else need
    chance = round(sum(p for value, (p, _) in distribution(throw).items() if value >= need), 6)

    def grade(value: int) -> Grade:
        return "success" if value >= need else "failure"

    return bool(table.roll(call.but(against=against, edges=edges, chance=chance), grade, grade).successes)


def any_hit(hits: int) -> Grade:
    return "success" if hits else "failure"
