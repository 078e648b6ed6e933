"""The large battle that frames are timed on."""

from collections.abc import Iterator

from game.ai.captain import Captain
from game.ai.player import Situation
from game.board.field import Area
from game.engine.battle import Battle, foresee
from game.engine.events import Acted, AnyEvent, TurnBegan
from game.engine.orders import Order
from game.engine.state import is_hero, round_of
from game.files.records import Record
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study.ladder import bench_size
from game.study.skirmish import skirmish

LEAD_IN = 40  # steps of marching before the first blow


def _is_melee(event: AnyEvent) -> bool:
    return isinstance(event, Acted) and event.style == "melee"


def _area_orders(situation: Situation) -> Iterator[Order]:
    world = situation.world
    heroes = [piece for piece in situation.ready if is_hero(world, piece) and not situation.question]
    for action in (action for hero in heroes for action in situation.available(hero) if action.aim == "shape"):
        for order in situation.options(action)[:1]:
            if len(foresee(situation.rules, world, order).table(Area)) > len(world.table(Area)):
                yield order


def large_battle(book: str) -> Record:
    """100 units a side, shortly before a melee, with every lasting area that could be raised."""
    rules, captain = rulebook(book), Captain()
    scenario = read_scenario(skirmish(rules, 100, bench_size(rules, 100), seed=1))
    battle = Battle.start(rules, scenario, seed=1)
    while round_of(battle.world) < 3 or not any(map(_is_melee, battle.steps[-1].events)):
        situation = Situation.of(battle)
        battle.play(next(_area_orders(situation), None) or captain.decide(situation))
    for _ in range(LEAD_IN):
        battle.undo(force=True)
    return Record.begin(battle, scenario, {"red": "captain", "blue": "captain"})


def back_to_turn(battle: Battle) -> None:
    """Undoes orders until a turn has just begun."""
    while battle.question or not any(isinstance(event, TurnBegan) for event in battle.steps[-1].events):
        battle.undo(force=True)
