"""Times what the client works out when a unit of 10,000 is picked up, and then aimed at another."""

import time
from pathlib import Path

import tomli

from game.client.command.intent import Aiming
from game.client.command.preview import Preview
from game.engine.battle import Battle
from game.files.scenarios import read_scenario
from game.rules import rulebook

FIELD = Path(__file__).resolve().parent.parent / "maps/mass/4-ten-thousand.toml"
TARGET = 24, 10  # in the enemy's front rank
ENDS = {"box": (21, 26), "line": (6, 41)}  # the columns of the two units' front left squares
CASES = (  # the attacker, the formation of both, and the rows from one to the other
    ("guard", "box", 1),
    ("guard", "line", 1),
    ("wolf", "line", 2),
    ("scout", "box", 5),
    ("scout", "line", 3),
    ("heavy-cavalry", "box", 3),
)


def timed(kind: str, formation: str, gap: int) -> str:
    rules, tables = rulebook("mass"), tomli.loads(FIELD.read_text(encoding="utf-8")) | {"first": "blue"}
    for side, creature, column, row in zip(tables["side"], (kind, "orc"), ENDS[formation], (gap, 0), strict=True):
        unit = {"id": creature, "type": creature, "troops": 10_000, "formation": formation}
        side["unit"] = [unit | {"at": [column, TARGET[1] + row]}]
    world = Battle.start(rules, read_scenario(tables), seed=1).view("blue")
    began = time.perf_counter()
    aiming = Aiming(rules, world, "blue", [kind], None)
    assert aiming.reaches
    assert TARGET in aiming.targets
    selected = time.perf_counter()
    orders, preview = aiming.at(TARGET, aiming.field.centre(TARGET), "orc").orders, Preview(rules)
    while preview.odds(world, orders, rules.tactics.answer) is None:
        pass
    return f"select {1000 * (selected - began):.0f} ms, aim {1000 * (time.perf_counter() - selected):.0f} ms"


if __name__ == "__main__":
    for case in CASES:
        print(*case, timed(*case))
