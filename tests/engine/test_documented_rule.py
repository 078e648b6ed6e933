import re
from pathlib import Path

from game.engine.agenda import Table, open_question
from game.engine.dice import Scripted
from game.engine.orders import PASS
from game.engine.state import Strength
from tests.staging import fight

PAGE = Path(__file__).parents[2] / "docs" / "rulebooks.md"


def test_the_rule_in_the_manual_asks_rolls_and_hurts():
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], example)
    battle, left = fight(), []
    for ducks in False, True:
        table = Table(battle.rules, battle.world.fork(), Scripted([12]))
        table.run(lambda table: table.then(example["volley"], "a", "b"))
        table.finish()
        table.finish(open_question(table.world).options[0] if ducks else PASS)
        left.append(table.world.get("b", Strength).now)
    assert left == [8, 9]
