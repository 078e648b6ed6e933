"""Attacks, counterattacks and breaching."""

from functools import lru_cache
from typing import Literal, NamedTuple

from game.board.field import board
from game.engine.agenda import Question, Table, task
from game.engine.dice import Throw, d20, distribution
from game.engine.events import Acted, Grade, Modifier, Remarked, Rolled
from game.engine.orders import PASS, Order
from game.engine.state import Piece, Place, Position, name_of, place_of, prospective, round_of
from game.engine.world import GAME, Entity, World
from game.rules.battalion.components import Activation, Active, Reacted, Unseen, Wall
from game.rules.battalion.fields import Effect, HouseRules
from game.rules.battalion.profile import activation, armour, has_reaction, house, on_top, profile, total, unit_bonus
from game.rules.battalion.results import lose


class Blow(NamedTuple):
    """One roll of the d20, and what each face of it does."""

    kind: Literal["attack", "counter", "breach"]
    bonus: tuple[Modifier, ...]
    against: tuple[Modifier, ...]
    edges: tuple[Modifier, ...]
    careful: bool
    rules: HouseRules

    @property
    def throw(self) -> Throw:
        return d20(any(edge.value > 0 for edge in self.edges), any(edge.value < 0 for edge in self.edges))

    def grade(self, natural: int) -> Grade:
        if self.kind != "breach" and natural == 1:
            return "fumble"
        if self.kind != "breach" and natural == 20:
            return "critical" if self.kind == "attack" else "success"
        return "success" if natural + total(self.bonus) >= total(self.against) else "failure"

    def losses(self, grade: Grade) -> tuple[int, int]:
        """What the target loses, and what the roller does."""
        rules = self.rules
        if self.kind == "breach":
            return int(grade == "success"), 0
        if grade in ("critical", "success"):
            return rules.critical_loss if grade == "critical" else rules.hit_loss, 0
        if self.kind == "attack":
            return 0, rules.fumble_loss if grade == "fumble" else 0
        return 0, 0 if self.careful else rules.counter_fumble_loss if grade == "fumble" else rules.counter_miss_loss


class Outlook(NamedTuple):
    grades: dict[int, Grade]
    success: float
    dealt: float
    suffered: float


@lru_cache(maxsize=4096)
def outlook(blow: Blow) -> Outlook:
    chances = {natural: chance for natural, (chance, _) in distribution(blow.throw).items()}
    grades = {natural: blow.grade(natural) for natural in chances}
    success = sum(chances[natural] for natural, grade in grades.items() if grade in ("critical", "success"))
    dealt, suffered = (
        sum(p * blow.losses(grades[natural])[whose] for natural, p in chances.items()) for whose in (0, 1)
    )
    return Outlook(grades, success, dealt, suffered)


def blow(
    world: World,
    roller: Entity,
    target: Entity,
    places: tuple[Place, Place],
    boon: Effect | None = None,
    counter: bool = False,
) -> Blow:
    """The roll that one piece would make at another, from these places and after that bonus action."""
    own, edges = profile(world, roller), []
    wall = world.find(target, Wall)
    if boon and (boon == "attack-advantage" or (wall and boon == "breach-advantage")):
        edges += [Modifier(ability.name, 1) for ability in own.abilities if ability.effect == boon]
    if wall:
        bonus = (Modifier("TEC", own.tec),) if own.tec else ()
        return Blow("breach", bonus, (Modifier("DC", wall.dc),), tuple(edges), False, house(world))
    if counter and "counter-advantage" in own.traits:
        edges.append(Modifier(own.traits["counter-advantage"], 1))
    if on_top(world, places[1]) and not on_top(world, places[0]):
        edges.append(Modifier("Below the wall", -1))
    against, careful = armour(world, target, places[1]), counter and "careful" in own.traits
    return Blow("counter" if counter else "attack", own.attack, against, tuple(edges), careful, house(world))


def blow_now(world: World, roller: Entity, target: Entity, counter: bool = False) -> Blow:
    boon = None if counter else activation(world, roller).bonus
    return blow(world, roller, target, (place_of(world, roller), place_of(world, target)), boon, counter)


def attacks_left(world: World, battalion: Entity, on_troops: bool = False) -> int:
    """`on_troops` counts the attack that Way of the Shadows would add."""
    spent, bonus = activation(world, battalion), unit_bonus(world, battalion)
    left = 0 if spent.action or spent.done else bonus + spent.extra - spent.attacks
    return left + 1 if left > 0 and on_troops and world.has(battalion, Unseen) else max(0, left)


def in_contact(world: World, one: Entity, other: Entity) -> bool:
    here, there = world.find(one, Position), world.find(other, Position)
    return here is not None and there is not None and board(world).distance(here.at, there.at) == 1


def can_counter(world: World, defender: Entity, attacker: Entity) -> bool:
    return in_contact(world, defender, attacker) and has_reaction(world, defender) and unit_bonus(world, defender) > 0


def attack(table: Table, attacker: Entity, target: Entity, times: int | None) -> None:
    world = table.world
    if world.has(attacker, Unseen):
        world.remove(attacker, Unseen)
        world.update(attacker, Activation, extra=1)
        table.emit(Remarked(attacker, "strikes from the shadows, with an extra attack", rule="shadows"))
    provoked = world.get(GAME, Active).provoked
    world.update(GAME, Active, provoked=tuple(dict.fromkeys((*provoked, target))))
    table.emit(Acted(attacker, "attacks", "melee", target, rule="attack"))
    table.then(_keep_attacking, attacker, target, times or attacks_left(world, attacker))


def breach(table: Table, attacker: Entity, wall: Entity, times: int | None) -> None:
    table.emit(Acted(attacker, "tries to breach", "ram", wall, rule="breach"))
    table.then(_keep_attacking, attacker, wall, times or 1)


@task("battalion.attack")
def _keep_attacking(table: Table, attacker: Entity, target: Entity, times: int) -> None:
    world = table.world
    world.update(attacker, Activation, attacks=activation(world, attacker).attacks + 1)
    _roll(table, attacker, target, blow_now(world, attacker, target))
    broken = world.has(target, Wall) and prospective(world, target) == 0
    if times > 1 and in_contact(world, attacker, target) and not broken:
        table.then(_keep_attacking, attacker, target, times - 1)
    elif attacks_left(world, attacker) == 0 or not world.has(attacker, Position):
        invite_counters(table)


def _roll(table: Table, roller: Entity, target: Entity, roll: Blow) -> None:
    roll = roll._replace(bonus=(*roll.bonus, *table.boon(roller)))
    known, side, reasons = outlook(roll), table.world.get(roller, Piece).side, (roll.bonus, roll.against, roll.edges)
    call = Rolled(side, roller, roll.kind, roll.throw, (), *reasons, chance=round(known.success, 6), rule=roll.kind)
    grade = table.roll(call, known.grades.__getitem__, known.grades.__getitem__).grade
    dealt, suffered = roll.losses(grade)
    lose(table, target, dealt, roll.kind)
    lose(table, roller, suffered, roll.kind)


def invite_counters(table: Table, eager: Entity | None = None) -> None:
    """Asks each battalion that the active one attacked whether to answer. `eager` has already said that it will."""
    active = table.world.get(GAME, Active)
    table.world.update(GAME, Active, provoked=())
    for defender in sorted(active.provoked, key=lambda defender: defender != eager):
        table.then(_counter, defender, active.piece, 0, defender == eager)


@task("battalion.counter")
def _counter(table: Table, defender: Entity, attacker: Entity, made: int, agreed: bool) -> None:
    world = table.world
    if not (in_contact(world, defender, attacker) if made else can_counter(world, defender, attacker)):
        return
    most = unit_bonus(world, defender)
    prompt = f"{name_of(world, defender)}: counterattack {name_of(world, attacker)}? ({made + 1} of {most})"
    side = world.get(defender, Piece).side
    question = Question("counter", side, defender, prompt, (Order("counter", defender),), target=attacker)
    if not agreed and table.choose(question) == PASS:
        return
    world.put(defender, Reacted(round_of(world)))
    table.emit(Acted(defender, "counterattacks", "melee", attacker, rule="counter"))
    _roll(table, defender, attacker, blow_now(world, defender, attacker, counter=True))
    if made + 1 < most:
        table.then(_counter, defender, attacker, made + 1, False)
