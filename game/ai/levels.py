"""The computer's levels by name, and playing a battle out with them."""

import gc
from collections.abc import Callable, Iterable, Mapping

from game.ai.captain import Captain
from game.ai.general import General
from game.ai.player import Player, Situation
from game.ai.random_player import RandomPlayer
from game.ai.recruit import Recruit
from game.engine.agenda import awaits_dice
from game.engine.battle import Battle
from game.engine.errors import BadInput, concerning
from game.engine.names import match
from game.engine.orders import PASS
from game.engine.world import Entity
from game.files.records import HUMAN

LEVELS: dict[str, Callable[[], Player]] = {
    "random": RandomPlayer,
    "recruit": Recruit,
    "captain": Captain,
    "general": General,
}
USUAL = "captain"


def read_choices(choices: Iterable[str], sides: Iterable[Entity]) -> dict[Entity, str]:
    """Reads `SIDE=LEVEL` options."""
    chosen, known = {}, list(sides)
    for choice in choices:
        with concerning(f"--ai {choice}"):
            side, equals, level = choice.partition("=")
            if not equals:
                raise BadInput(f"write it as SIDE=LEVEL, such as {known[-1]}={USUAL}")
            chosen[match("side", side, known)] = match("level", level, (*LEVELS, HUMAN))
    return chosen


def play_on(battle: Battle, players: Mapping[Entity, Player | str]) -> None:
    """Lets these players give orders until the battle ends or a side that is not among them must act."""
    seated = {
        side: LEVELS[match("level", player, LEVELS)]() if isinstance(player, str) else player
        for side, player in players.items()
    }
    usual = gc.get_threshold()
    gc.set_threshold(50_000, *usual[1:])  # play makes many small objects and few cycles; collecting took a twelfth
    try:
        while (side := battle.to_act) in seated:
            battle.play(PASS if awaits_dice(battle.world) else seated[side].decide(Situation.of(battle)))
    finally:
        gc.set_threshold(*usual)
