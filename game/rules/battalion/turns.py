"""The sequence of play: initiative, each army's turn, and the end of the round."""

from itertools import groupby

from game.engine.agenda import Table, task
from game.engine.dice import d20
from game.engine.events import Held, Modifier, TurnBegan
from game.engine.state import (
    Gone,
    Outcome,
    Position,
    Reserve,
    Strength,
    Turn,
    armies,
    fielded,
    fighting,
    round_of,
    teams,
)
from game.engine.world import GAME, Entity, World
from game.rules.battalion import results
from game.rules.battalion.abilities import spot_the_unseen, uses_left
from game.rules.battalion.combat import invite_counters
from game.rules.battalion.components import Activation, Active, Army
from game.rules.battalion.movement import barrier
from game.rules.battalion.profile import activation, bonus_for, profile, unit_bonus
from game.rules.core import deployment, objectives, rolls


@task("battalion.round", horizon=True)
def begin_round(table: Table) -> None:
    world = table.world
    first = deployment.open_round(table, barrier, "initiative")
    sides = fighting(world)
    order = sorted(sides, key=lambda side: side != first) if first else _initiative(table, sides)
    _begin_turn(table, order)


def _initiative(table: Table, sides: list[Entity]) -> list[Entity]:
    """Highest first. Armies that tie roll again among themselves."""
    if len(sides) == 1:
        return sides
    totals = {}
    for side in sides:
        bonus = table.world.get(side, Army).initiative
        modifiers = (Modifier("Initiative", bonus),) if bonus else ()
        totals[side] = rolls.total(table, side, "initiative", d20(), modifiers, rule="initiative")
    ranked = groupby(sorted(sides, key=lambda side: -totals[side]), key=totals.__getitem__)
    return [side for _, tied in ranked for side in _initiative(table, list(tied))]


def _begin_turn(table: Table, order: list[Entity]) -> None:
    table.world.put(GAME, Turn(order[0], tuple(order[1:])))
    table.emit(TurnBegan(order[0], rule="initiative"))


def end_activation(table: Table, eager: Entity | None = None) -> None:
    if active := table.world.find(GAME, Active):
        invite_counters(table, eager)
        table.world.update(active.piece, Activation, done=True)
        table.world.remove(GAME, Active)


@task("battalion.end-turn")
def end_turn(table: Table) -> None:
    world = table.world
    turn = world.get(GAME, Turn)
    if idle := [unit for unit in fielded(world, turn.side) if not activation(world, unit).done]:
        table.emit(Held(tuple(idle), rule="activation"))
    if following := [side for side in turn.waiting if side in fighting(world)]:
        _begin_turn(table, following)
    else:
        _end_round(table)


def _end_round(table: Table) -> None:
    results.land(table)
    spot_the_unseen(table)
    objectives.judge(table, _beaten, lambda world, unit: unit_bonus(world, unit) > 0, _deadlocked(table.world))
    if not table.world.has(GAME, Outcome):
        table.then(begin_round)


def _may_attack_again(world: World, battalion: Entity) -> bool:
    own, strength = profile(world, battalion), world.get(battalion, Strength)
    recruiter, cleric = own.giving("recruit"), own.giving("restore")
    best = (
        strength.most if recruiter and recruiter.amount else strength.full if cleric and cleric.amount else strength.now
    )
    return not world.has(battalion, Gone) and bonus_for(world, min(best, strength.most)) > 0


def _beaten(world: World, team: Entity) -> bool:
    allies = [side for side in fighting(world) if teams(world)[side] == team]
    return not any(_may_attack_again(world, unit) for side in allies for unit in armies(world)[side])


def _deadlocked(world: World) -> bool:
    """Whether nothing is on its way, no barrage is left, and no two enemies can ever walk to each other."""
    if any(reserve.round > round_of(world) for reserve in world.table(Reserve).values()):
        return False
    units = [unit for army in armies(world).values() for unit in army if world.has(unit, Position)]
    return objectives.kept_apart(world, units) and not any(
        uses_left(world, unit, ability) for unit in units for ability in profile(world, unit).abilities
    )
