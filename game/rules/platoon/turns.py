"""The sequence of play: deployment, initiative, the command phases, the morale phase and the end phase."""

from itertools import groupby

from game.board.field import board
from game.engine.agenda import Table, task
from game.engine.dice import Throw
from game.engine.events import Modifier, Remarked, TurnBegan
from game.engine.state import (
    Attached,
    Facing,
    Gone,
    Outcome,
    Piece,
    Position,
    Reserve,
    Strength,
    Turn,
    armies,
    fighting,
    foes,
    is_hero,
    name_of,
    place_of,
    round_of,
    sides,
    teams,
    troops,
)
from game.engine.world import GAME, Entity, World
from game.rules.core import deployment, objectives, rolls
from game.rules.platoon import command, contact, morale, zones
from game.rules.platoon.components import (
    Book,
    Commands,
    Division,
    Effects,
    Exposed,
    Fleeing,
    Hero,
    Host,
    Phase,
    Placing,
    Roll,
    Troops,
    Zone,
)
from game.rules.platoon.condition import all_effects, house, is_inert, is_lost, set_effects, stats, under
from game.rules.platoon.ground import barrier
from game.rules.platoon.siege import artillery, assault, fabric, forts
from game.rules.platoon.statline import SAVES

D6 = Throw(1, 6)
STAND_IN = Hero("fighter", 1, (1, 6, 0), ld=2, st=-1, mo=0, independent=False, fights=False)
STAND_IN_STATS = Troops("LF", move=(0, 0, 0), ac=0, hd=1, morale=0, saves=SAVES["F1"], melee=(1, 10))


def _initiative_bonus(world: World, hero: Entity) -> tuple[Modifier, ...]:
    parts, book = [Modifier("Strategy", world.get(hero, Hero).st)], world.find(hero, Book)
    for worn in (spell for spell in book.spells if spell.initiative) if book and world.has(hero, Position) else ():
        near = (
            foe
            for foe in foes(world, hero)
            if board(world).distance(place_of(world, hero), place_of(world, foe)) <= worn.size
        )
        if any(world.has(foe, Commands) or world.has(foe, Attached) for foe in near):
            parts.append(Modifier(worn.name, worn.initiative))
    return tuple(part for part in parts if part.value)


def _roll_off(table: Table, heroes: list[Entity], purpose: str, rule: str, strategy_breaks_ties: bool) -> list[Entity]:
    """The highest first."""
    if len(heroes) < 2:
        return heroes
    world, scores = table.world, {}
    for hero in heroes:
        score = rolls.total(table, hero, purpose, D6, _initiative_bonus(world, hero), rule=rule)
        scores[hero] = score, world.get(hero, Hero).st * strategy_breaks_ties
    ranked = groupby(sorted(heroes, key=scores.__getitem__, reverse=True), key=scores.__getitem__)
    return [hero for _, tied in ranked for hero in _roll_off(table, list(tied), purpose, rule, strategy_breaks_ties)]


def _group(world: World, piece: Entity) -> Entity:
    """The commander that a piece deploys with. A lone hero goes with the general."""
    own = command.commander_of(world, piece)
    return own if world.has(own, Commands) else world.get(world.get(piece, Piece).side, Host).general


def due(world: World, side: Entity) -> list[Entity]:
    """A division that has been begun is finished before another."""
    waiting, placing = deployment.unplaced(world, side), world.find(GAME, Placing)
    begun = {
        _group(world, piece)
        for piece in waiting
        if placing
        and any(other not in waiting for other in placing.pieces if _group(world, other) == _group(world, piece))
    }
    return [piece for piece in waiting if _group(world, piece) in begun] or waiting


def batch(world: World, side: Entity) -> list[Entity]:
    waiting = due(world, side)
    return [piece for piece in waiting if _group(world, piece) == _group(world, waiting[0])]


def next_to_deploy(table: Table) -> Entity | None:
    """The loser of the generals' roll, or an assault's defender, places a division first; then they take turns."""
    world = table.world
    if side := assault.sapper(world):
        return side
    placers = [side for side in fighting(world) if deployment.unplaced(world, side)]
    if not placers:
        world.remove(GAME, Placing)
        return None
    if not world.has(GAME, Placing):
        rivals = [world.get(side, Host).general for side in placers if not forts.defends(world, side)]
        generals = _roll_off(table, rivals, "for deployment", "setup.zones", False)
        generals += [world.get(side, Host).general for side in placers if forts.defends(world, side)]
        pieces = tuple(piece for side in placers for piece in deployment.unplaced(world, side))
        world.put(GAME, Placing(tuple(world.get(general, Piece).side for general in reversed(generals)), pieces, 0))
    placing = world.get(GAME, Placing)
    down = len(
        {_group(world, piece) for piece in placing.pieces}
        - {_group(world, piece) for side in placers for piece in deployment.unplaced(world, side)}
    )
    order = (*placing.order[1:], placing.order[0]) if down > placing.down else placing.order
    while order[0] not in placers:
        order = (*order[1:], order[0])
    world.update(GAME, Placing, order=order, down=down)
    return order[0]


def _leaders(world: World) -> list[Entity]:
    """Those who have a command phase this round, in the order of the file."""
    found = []
    for hero in sorted(world.table(Hero), key=lambda hero: world.get(hero, Roll).number):
        present = world.has(hero, Position) or any(world.has(unit, Position) for unit in command.division(world, hero))
        alone = world.has(hero, Position) and not world.has(hero, Attached)
        if not is_lost(world, hero) and (alone or (world.has(hero, Commands) and present)):
            found.append(hero)
    return found


def _replace_commanders(table: Table) -> None:
    world = table.world
    for commander, _ in world.each(Commands):
        if not is_lost(world, commander):
            continue
        world.remove(commander, Commands)
        units = command.division(world, commander)
        standing = [unit for unit in units if not is_lost(world, unit) and not world.has(unit, Gone)]
        if not standing:
            continue
        lieutenants = list(filter(None, (command.lieutenant_of(world, unit) for unit in standing)))
        heir = max(lieutenants, key=lambda hero: world.get(hero, Hero).level, default=None)
        heir = heir or _stand_in(
            table, max(standing, key=lambda unit: (world.has(unit, Position), world.get(unit, Strength).now))
        )
        world.put(heir, Commands())
        for unit in units:
            world.put(unit, Division(heir))
        table.emit(Remarked(heir, f"takes over from {name_of(world, commander)}", rule="cmd.loss"))


def _stand_in(table: Table, unit: Entity) -> Entity:
    world, hero = table.world, table.new_id("stand-in")
    world.put(hero, Piece(world.get(unit, Piece).side, "Stand-in", "hero", "stand-in", "lieutenant", None, 1))
    for part in STAND_IN, STAND_IN_STATS, Strength(1, 1, 1), Attached(unit), world.get(unit, Facing), Roll(10**6):
        world.put(hero, part)
    world.put(hero, world.find(unit, Position) or world.get(unit, Reserve))
    return hero


@task("platoon.round", horizon=True)
def begin_round(table: Table) -> None:
    world = table.world
    first = deployment.open_round(table, barrier, "turn.sequence")
    _replace_commanders(table)
    if first:
        order = sorted(_leaders(world), key=lambda hero: world.get(hero, Piece).side != first)
    else:
        order = _roll_off(table, _leaders(world), "initiative", "turn.initiative", True)
    world.put(GAME, Phase(tuple(order), 0, 0))
    world.put(GAME, Turn(fighting(world)[0]))
    table.then(open_phase)


@task("platoon.phase", horizon=True)
def open_phase(table: Table) -> None:
    """Opens the phase at `index`, or the next whose leader is still there."""
    world = table.world
    now = command.phase(world)
    index = next((at for at in range(now.index, len(now.order)) if now.order[at] in _leaders(world)), None)
    if index is None:
        table.then(_morale_phase)
        return
    leader, side = now.order[index], world.get(now.order[index], Piece).side
    world.put(
        GAME, Phase(now.order, index, world.get(leader, Hero).ld if world.has(leader, Commands) else 0, now.delayed)
    )
    world.put(GAME, Turn(side))
    table.emit(TurnBegan(side, leader, rule="turn.sequence"))
    for hero, _ in world.each(Exposed):
        if is_hero(world, hero) and world.has(hero, Attached) and command.commander_of(world, hero) == leader:
            world.remove(hero, Exposed)
    for entity, zone in world.each(Zone):
        if (
            zone.region.drift == "away"
            and world.has(entity, Zone)
            and command.commander_of(world, zone.caster) == leader
        ):
            contact.drift(table, entity)
    table.then(contact.aftermath)


def end_phase(table: Table) -> None:
    table.world.update(GAME, Phase, index=command.phase(table.world).index + 1, active=None)
    table.then(open_phase)


def delay(table: Table) -> None:
    now = command.phase(table.world)
    order = (*now.order[: now.index], *now.order[now.index + 1 :], now.leader)
    table.emit(Remarked(now.leader, "delays", rule="turn.initiative"))
    table.world.update(GAME, Phase, order=order, delayed=(*now.delayed, now.leader))
    table.then(open_phase)


@task("platoon.morale", horizon=True)
def _morale_phase(table: Table) -> None:
    morale.morale_phase(table)
    table.then(contact.aftermath)
    table.then(_linger)


@task("platoon.linger")
def _linger(table: Table) -> None:
    world = table.world
    for entity, zone in world.each(Zone):
        if zone.region.drift == "away" and is_lost(world, zone.caster):
            contact.drift(table, entity)
        if world.has(entity, Zone) and zone.region.lingers:
            contact.touch_all(table, entity)
        if world.has(entity, Zone) and zone.concentration and is_lost(world, zone.caster):
            zones.end(table, entity)
    artillery.reload(world)
    fabric.clear_away(table)
    fabric.collapse_due(table)
    table.then(contact.aftermath)
    table.then(_end_round)


@task("platoon.end-round")
def _end_round(table: Table) -> None:
    world = table.world
    for piece, _ in world.each(Effects):
        set_effects(
            world,
            piece,
            [each for each in all_effects(world, piece) if each.last is None or each.last > round_of(world)],
        )
    objectives.judge(table, _beaten, _holds_ground, _deadlocked(world), assault.storm)
    if world.has(GAME, Outcome):
        world.remove(GAME, Phase)
    else:
        table.then(begin_round)


def _holds_ground(world: World, unit: Entity) -> bool:
    return not (
        is_hero(world, unit) or world.has(unit, Fleeing) or under(world, unit, "afraid") or is_inert(world, unit)
    )


def _beaten(world: World, team: Entity) -> bool:
    allies = [side for side in sides(world) if teams(world)[side] == team]
    lost, began = (
        sum(morale.units_lost(world, side) for side in allies),
        sum(len(troops(world)[side]) for side in allies),
    )
    return lost >= max(1.0, began * house(world).defeat_share - 1e-9)


def _deadlocked(world: World) -> bool:
    """Whether nobody is on the way, nobody can strike from afar, and no two enemies can ever walk to each other."""
    left = [piece for army in armies(world).values() for piece in army if not world.has(piece, Gone)]
    return objectives.kept_apart(world, left) and not any(_reaches_far(world, piece) for piece in left)


def _reaches_far(world: World, piece: Entity) -> bool:
    own, book = stats(world, piece), world.find(piece, Book)
    return bool(own.missile or own.form == "FL" or (book and book.spells))
