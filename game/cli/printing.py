"""The log and the position as text."""

import re
from collections.abc import Iterator
from typing import Any

from game.engine.battle import Battle
from game.engine.dice import Seed
from game.engine.secrets import witnessed
from game.engine.story import describe_change, describe_roll, tell
from game.engine.world import GAME, World
from game.files.records import HUMAN


def safe(text: str) -> str:
    """Names come from files, and must neither steer the terminal nor start a line of their own."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def log(battle: Battle) -> Iterator[str]:
    """Orders in their own notation and all else as comments, so that a log is also an orders file."""
    world, word = World(), battle.rules.strength_word
    yield f"# Seed {battle.world_at(0).get(GAME, Seed).value}"
    for step in battle.steps:
        world.apply(step.changes)
        if step.order:
            # What the computer then does is written out, so whoever follows the log must give those orders himself.
            order = step.order.but(choice=HUMAN) if step.order.gm and step.order.verb == "hand" else step.order
            yield f"{order}{'  # by the game master' * step.order.gm}"
        for entry in tell(witnessed(step.events, world, None), world, word):
            yield safe(f"# ==== {entry.text}" if entry.heading else f"    # {entry.text} [{entry.rule}]")
            yield from (safe(f"    #   {describe_roll(roll)}") for roll in entry.rolls)
            yield from (safe(f"    #   {line}") for line in entry.sums)
            for piece, amount in entry.changes.items():
                yield safe(f"    #   {describe_change(world, piece, amount, word)}{', pending' * entry.pending}")


def position(state: dict[str, Any]) -> Iterator[str]:
    if state["winner"]:
        status = f"{'a draw' if state['winner'] == 'draw' else state['winner'] + ' won'}. {state['reason']}"
    else:
        status = f"{state['to_act']} to act" + (f": {state['question']}" if state["question"] else "")
    when = f"Round {state['round']}" if state["round"] else "Deployment"
    yield safe(f"{when}, step {state['steps']}; {status}")
    rows = [("side", "id", "name", "at", "strength", "cost", "status")]
    for piece, now in sorted(state["pieces"].items(), key=lambda item: item[1]["side"]):
        strength = f"{now['strength']}" + (f" ({now['pending']:+d})" if now["pending"] else "")
        at = "{},{}".format(*now["at"]) if now["at"] else "-"
        rows.append((now["side"], piece, safe(now["name"]), at, strength, f"{now['cost']:g}", " ".join(now["status"])))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
