"""An Attack once it is made: the rolls, the sums and the casualties."""

from functools import partial

from game.board.field import Feature, feature_id
from game.engine.agenda import Table
from game.engine.events import Acted, Befell, Changed, Grade, Modifier, Rolled, Summed
from game.engine.orders import notation
from game.engine.secrets import SeenBy
from game.engine.state import Aloft, Attached, Piece, Place, Strength, attached_to, place_of
from game.engine.world import Entity
from game.rules.core.pieces import nearest_room, put, take_off
from game.rules.fifth.damage import damage
from game.rules.mass import attacks, bodies, hiding
from game.rules.mass.attacks import Mark, Roll
from game.rules.mass.components import Conditions, Dodging, Hiding, altitude, stats
from game.rules.mass.ground import barrier

GRADES: tuple[Grade, ...] = "failure", "success", "critical"
MOST_FALLING_DICE = 20


def call_for(side: Entity, piece: Entity, roll: Roll) -> Rolled:
    bonus, chance = (Modifier(roll.weapon.name.capitalize(), roll.weapon.bonus),), round(1 - roll.chances[0], 6)
    return Rolled(side, piece, "attack", roll.throw, (), bonus, roll.against, roll.edges, chance=chance, rule="damage")


def strike(table: Table, piece: Entity, rolls: list[Roll], verb: str, rule: str) -> None:
    side = table.world.get(piece, Piece).side
    hiding.reveal(table, piece)
    for boon in table.boon(piece):  # every square's roll has it
        rolls = [roll._replace(against=(*roll.against, Modifier(boon.label, -boon.value))) for roll in rolls]
    for target in dict.fromkeys(roll.mark.target for roll in rolls):
        own = [roll for roll in rolls if roll.mark.target == target]
        blows = tuple(dict.fromkeys((roll.source, roll.mark.cell[0]) for roll in own))
        table.emit(
            Acted(piece, verb, "melee" if any(roll.melee for roll in own) else "volley", target, blows=blows, rule=rule)
        )
        loss = table.foretell(partial(_chances, own))
        lose(table, target, _roll_out(table, side, piece, own) if loss is None else loss, "casualties")


def _chances(rolls: list[Roll]) -> dict[int, float]:
    return attacks.loss_chances(rolls)[rolls[0].mark.target]


def _graded(roll: Roll, face: int) -> Grade:
    return GRADES[roll.grade(face)]


def _roll_out(table: Table, side: Entity, piece: Entity, rolls: list[Roll]) -> int:
    terms: dict[Mark, list[tuple[int, int]]] = {mark: [] for mark in attacks.by_mark(rolls)}
    for roll in rolls:
        rolled = table.roll(call_for(side, piece, roll), roll.grade, partial(_graded, roll))
        terms[roll.mark].append((roll.troops, roll.each[GRADES.index(rolled.grade)]))
    return sum(tally(table, mark, own) for mark, own in terms.items())


def tally(table: Table, mark: Mark, terms: list[tuple[int, int]], most: int | None = None) -> int:
    """The losses in one square, from so many creatures taking or dealing so much each. The sum goes in the log."""
    total = sum(count * each for count, each in terms)
    loss = mark.loss(total) if most is None or not mark.troops else min(most, mark.loss(total))
    text = f"{' + '.join(f'{count:,} × {each}' for count, each in terms)} = {total:,}"
    if mark.troops:
        slain = -(-total // mark.hp)
        text += f" ÷ {mark.hp} hp = {slain:,}" + f", at most {loss:,}" * (slain > loss)
    table.emit(Summed(mark.target, mark.cell[0], f"{notation(mark.cell[0])}: {text}", loss, rule="casualties"))
    return loss


def lose(table: Table, piece: Entity, amount: int, rule: str) -> None:
    """Troops, or a unique's or a gate's hit points."""
    world = table.world
    now, kind = world.get(piece, Strength).now, world.get(piece, Piece).kind
    if not (amount := min(now, amount)):
        return
    world.update(piece, Strength, now=now - amount)
    table.emit(Changed(piece, -amount, rule=rule))
    if amount < now:
        if kind == "unit":
            bodies.close_ranks(world, piece)
    elif kind == "hero":
        table.emit(Befell(piece, "is down", rule="unique"))
        world.remove(piece, Conditions, Dodging)
        if not world.has(piece, Attached):
            come_down(table, piece)
    elif kind == "structure":
        world.put(feature_id(place := place_of(world, piece)), Feature(place, "rubble", False))
        take_off(table, piece, "breached", rule)
    else:
        retinue = attached_to(world, piece)
        take_off(table, piece, "destroyed", rule)
        world.remove(piece, Hiding)
        for hero in retinue:
            if world.has(hero, SeenBy):
                world.put(hero, Hiding())
            if not (stats(world, hero).fly and world.get(hero, Strength).now):
                fall(table, hero)


def heal(table: Table, unique: Entity, amount: int) -> None:
    world = table.world
    strength = world.get(unique, Strength)
    if gain := min(amount, strength.full - strength.now):
        world.update(unique, Strength, now=strength.now + gain)
        table.emit(Changed(unique, gain, rule="unique"))
        if not strength.now and not world.has(unique, Attached):
            make_room(table, unique, place_of(world, unique))


def make_room(table: Table, piece: Entity, place: Place) -> None:
    if (free := nearest_room(table.world, barrier, piece, place)) is None:
        take_off(table, piece, "destroyed", "fly")
    else:
        put(table.world, piece, free)


def come_down(table: Table, piece: Entity) -> int:
    """To the nearest ground with room. Gives how far it came."""
    world, height = table.world, altitude(table.world, piece)
    for each in (piece, *attached_to(world, piece)) if height else ():
        world.remove(each, Aloft)
    if height:
        make_room(table, piece, place_of(world, piece))
    return height


def fall(table: Table, piece: Entity) -> None:
    """A flyer that cannot fly takes the average of 1d6 for every 10 feet."""
    world = table.world
    if (height := come_down(table, piece)) and world.get(piece, Strength).now:
        table.emit(Befell(piece, "falls", rule="conditions"))
        each = damage(f"{min(MOST_FALLING_DICE, 3 * height)}d6 bludgeoning").average(stats(world, piece).defences)
        lose(
            table,
            piece,
            sum(tally(table, mark, [(mark.troops or 1, each)]) for mark in attacks.marks(world, piece)),
            "conditions",
        )
