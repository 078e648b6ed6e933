"""The player's best result in each scenario."""

from typing import get_args

from game.ai.levels import LEVELS
from game.engine.standing import share_left
from game.engine.state import DRAW, hostile, round_of, teams
from game.files import settings
from game.files.folders import sole_writer
from game.files.records import Record
from game.files.settings import Best, Progress, Result


def _rank(best: Best) -> tuple[int, int, float]:
    return (
        get_args(Result).index(best.result),
        list(LEVELS).index(best.opponent) if best.opponent in LEVELS else 0,
        best.share,
    )


def note_result(record: Record) -> str | None:
    """Keeps the result of one person against the computer, if it is their best. Returns any trouble in doing so."""
    battle, humans, origin = record.battle, record.seating.humans, record.header.origin
    if len(humans) != 1 or origin is None or battle.winner is None:
        return None
    world, team = battle.world, teams(battle.world)[humans[0]]
    levels = {level for side, level in record.seating.players.items() if hostile(world, side, team)}
    result: Result = "draw" if battle.winner == DRAW else "victory" if battle.winner == team else "defeat"
    weakest = next((level for level in LEVELS if level in levels), "the computer")
    this = Best(result, weakest, round(share_left(world, team), 3), round_of(world))
    with sole_writer():
        progress, trouble = settings.load(Progress)
        if origin in progress.best and _rank(progress.best[origin]) >= _rank(this):
            return trouble
        progress.best[origin] = this
        return trouble or settings.save(progress)
