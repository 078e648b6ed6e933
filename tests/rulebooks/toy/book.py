"""A tiny rulebook, to prove that the protocol is enough.

It uses what `battalion` does not: hidden pieces, moves cut short, pooled dice, and a question in the middle of a task.
Each piece may move two hexes or attack, once a turn. An attack rolls a d6 for each point of strength, hitting on 5;
the target may then duck, and on 8 or more on 2d6 takes a hit less.
"""

from game.board.field import board, units_at
from game.board.paths import search, trace
from game.engine import events as ev
from game.engine.agenda import Question
from game.engine.dice import Throw
from game.engine.errors import Refused
from game.engine.orders import PASS, Form, Order
from game.engine.rulebook import Action, Card, Look, Schema, Tag
from game.engine.scenario import Fields
from game.engine.secrets import SeenBy
from game.engine.state import (
    Gone,
    Outcome,
    Piece,
    Position,
    Strength,
    Turn,
    armies,
    count_activation,
    fielded,
    fighting,
    hostile,
    place_of,
    round_of,
    teams,
)
from game.engine.tactics import PlaceTactics
from game.engine.view import as_seen
from game.engine.world import GAME, Component, component
from game.rules.core import deployment, objectives, rolls
from game.rules.core.base import FORMS, FieldRules
from game.rules.core.pieces import take_off


@component("toy.rules")
class HouseRules(Component, frozen=True):
    need: int = 5


@component("toy.spent")
class Spent(Component, frozen=True):
    round: int


@component("toy.lurks")
class Lurks(Component, frozen=True):
    pass


class Unit(Fields, frozen=True):
    size: int
    hidden: bool = False


class Nothing(Fields, frozen=True):
    pass


def explore(world, piece):
    field, units = board(world), units_at(world)

    def steps(place, spent):
        return [(to, spent + 1) for to in field.neighbours[place] if to not in field.impassable and to not in units]

    return search([place_of(world, piece)], steps, 2)


def move(table, piece, goal):
    world = table.world
    path = trace(explore(as_seen(world, piece), piece)[1], goal)
    for index, place in enumerate(path[1:], 1):
        if ambusher := units_at(world).get(place):
            world.remove(ambusher, SeenBy)
            path = path[:index]
            break
    if len(path) > 1:
        table.emit(ev.Moved(piece, path, rule="move"))
        world.put(piece, Position(path[-1]))
        objectives.leave_if_at_exit(table, piece)


def attack(table, piece, target):
    world = table.world
    world.remove(piece, SeenBy)
    table.emit(ev.Acted(piece, "attacks", "melee", target, rule="attack"))
    throw = Throw(world.get(piece, Strength).now, 6, "hits", world.get(GAME, HouseRules).need)
    hits = table.roll(ev.Rolled(world.get(piece, Piece).side, piece, "attack", throw, (), rule="attack")).successes
    side = world.get(target, Piece).side
    if hits and table.choose(Question("duck", side, target, "Duck?", (Order("duck", target),))) != PASS:
        hits -= rolls.passes(table, target, "duck", Throw(2, 6), (), (ev.Modifier("Need", 8),), rule="duck")
    if hits := min(hits, world.get(target, Strength).now):
        world.update(target, Strength, now=world.get(target, Strength).now - hits)
        table.emit(ev.Changed(target, -hits, rule="attack"))
        if not world.get(target, Strength).now:
            take_off(table, target, "destroyed", "attack")


class ToyTactics(PlaceTactics):
    def answer(self, world, question):
        return question.options[0]

    def matchup(self, world, order):
        return world.get(order.piece, Strength).now, world.get(order.target, Strength).now

    def distances(self, world, piece, goals, breaking_in=True):
        field = board(world)
        return search(sorted(goals), lambda at, spent: [(to, spent + 1) for to in field.neighbours[at]])[0]

    def stride(self, world, piece):
        return 2

    def power(self, world, piece):
        return world.get(piece, Strength).now / 3

    def prospects(self, world, piece, places):
        return {place_of(world, piece): 9.0} if self.act(world, piece, frozenset()) else {}

    def exposure(self, world, piece, place, enemy):
        return self.power(world, enemy)

    def act(self, world, piece, goals):
        return next(iter(RULES.options(world, RULES.actions(world, piece)[1])), None)


class Toy(FieldRules):
    name, title, blurb, primer, unit_word, strength_word = "toy", "Toy", "", "", "band", "man"
    schema = Schema(HouseRules, Nothing, Unit, Nothing, {})
    tactics = ToyTactics()

    def forms(self, world):
        patterns = "PIECE move PLACE", "PIECE attack TARGET", "PIECE duck", "PIECE hold"
        return (*(Form(pattern, pattern) for pattern in patterns), *FORMS)

    def barrier(self, world, piece, place):
        return "impassable" if place in board(world).impassable else None

    def enlist(self, world, scenario, entries):
        for entry in entries:
            world.put(entry.id, Strength(entry.fields.size, entry.fields.size, 9))
            if entry.fields.hidden:
                world.put(entry.id, Lurks())

    def faults(self, scenario):
        return []

    def army(self, wanted):
        units = [
            {"id": f"{wanted.prefix}{n}", "at": list(at), "hidden": n % 3 == 2} for n, at in enumerate(wanted.posts)
        ]
        return {"unit": [unit | {"size": wanted.source.randint(2, 5)} for unit in units]}

    def begin(self, table):
        for piece, _ in table.world.each(Lurks):
            table.world.put(piece, SeenBy((teams(table.world)[piece],)))
        self._begin_round(table)

    def _begin_round(self, table):
        deployment.open_round(table, self.barrier, "turn")
        self._begin_turn(table, fighting(table.world))

    def _begin_turn(self, table, sides):
        table.world.put(GAME, Turn(sides[0], tuple(sides[1:])))
        table.emit(ev.TurnBegan(sides[0], rule="turn"))

    def side_left(self, table):
        if waiting := [side for side in table.world.get(GAME, Turn).waiting if side in fighting(table.world)]:
            self._begin_turn(table, waiting)
            return

        def beaten(world, team):
            return all(
                world.has(unit, Gone)
                for side in fighting(world)
                if teams(world)[side] == team
                for unit in armies(world)[side]
            )

        objectives.judge(table, beaten, lambda world, unit: True, deadlocked=False)
        if not table.world.has(GAME, Outcome):
            self._begin_round(table)

    def check_play(self, world, order):
        if order.verb != "end" and not any(
            order in self.options(world, action) for action in self.actions(world, order.piece)
        ):
            raise Refused("toy", "it cannot")

    def play(self, table, order):
        if order.verb == "end":
            self.side_left(table)
            return
        table.world.put(order.piece, Spent(round_of(table.world)))
        if order.verb != "hold":
            count_activation(table.world)
        if order.verb == "move":
            move(table, order.piece, order.places[0])
        elif order.verb == "attack":
            attack(table, order.piece, order.target)

    def settle(self, table):
        pass

    def ready_to_play(self, world, side):
        return [unit for unit in fielded(world, side) if world.find(unit, Spent) != Spent(round_of(world))]

    def active(self, world):
        return None

    def play_actions(self, world, piece):
        idle = None if piece in self.ready_to_play(world, world.get(GAME, Turn).side) else "It cannot act"
        actions = (("move", "place", "move"), ("attack", "piece", "attack"), ("hold", "none", "hold"))
        found = [Action(Order(verb, piece), verb, "star", aim, "", role, verb[0], idle) for verb, aim, role in actions]
        return [each if idle or self.play_options(world, each) else each._replace(reason="No room") for each in found]

    def play_options(self, world, action):
        order, here = action.order, place_of(world, action.order.piece)
        if order.verb == "move":
            return [order.but(places=(place,)) for place in explore(world, order.piece)[0] if place != here]
        near = filter(None, map(units_at(world).get, board(world).neighbours[here]))
        return (
            [order]
            if order.verb == "hold"
            else [order.but(target=to) for to in near if hostile(world, to, order.piece)]
        )

    def route(self, world, order):
        return trace(explore(world, order.piece)[1], order.places[0]) if order.verb == "move" else order.places

    def approaches(self, world, piece, target):
        return []

    def worth(self, world, piece):
        return float(world.get(piece, Strength).now)

    def conditions(self, world, piece):
        return [Tag("Hidden", "")] if world.has(piece, SeenBy) else []

    def card(self, world, piece):
        return Card("", (), tuple(self.statuses(world, piece)))

    def look(self, world, piece):
        return Look()

    def ground(self, world, place):
        return Tag(board(world).terrain(place).name, "")


RULES = Toy()
