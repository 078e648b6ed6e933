"""`captain`: sends each piece where fighting, safety and the objectives weigh best, then lets its tactics act."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from game.ai import aims
from game.ai.player import Situation
from game.board.field import board, units_at
from game.engine.orders import END, Order
from game.engine.standing import ground_to_hold, is_hunted
from game.engine.state import Clock, Place, fielded, hostile, place_of, round_of
from game.engine.tactics import OrderTactics, PlaceTactics
from game.engine.world import GAME, Entity, World

FAR = 10**4
MOST_ASSAILANTS = 3  # about how many can get at one piece
STEADINESS = 3.0  # how much more cautious an army is when it has only to last


@dataclass(frozen=True)
class Temper:
    """What each consideration is worth, in the units of `Rulebook.worth`."""

    advance: float = 0.35  # for each step nearer the goal
    caution: float = 0.15  # for each point of expected loss
    holding: float = 0.4  # for each point of worth on ground to be held
    spare: float = 0.3  # the share of that which counts when the ground is held without this piece
    margin: float = 3.0  # how many such pieces ahead a side must be to call the ground held
    posted: float = 1.2  # for a defender at its post
    company: float = 0.03  # for each friend alongside
    shyness: float = 8.0  # how much more a piece that must not be lost minds danger


class Captain:
    def __init__(self, temper: Temper | None = None) -> None:
        self.temper = temper or Temper()

    def decide(self, situation: Situation) -> Order:
        rules, world = situation.rules, situation.world
        if question := situation.question:
            return rules.tactics.answer(world, question)
        if not situation.ready or round_of(world) == 0:
            return END
        if isinstance(rules.tactics, OrderTactics):
            return rules.tactics.lead(world, situation.ready, partial(self._goals, situation)) or END
        assert isinstance(rules.tactics, PlaceTactics)
        active = rules.active(world)
        piece = active if active and active in situation.ready else self._next_piece(situation)
        actions, goals = situation.available(piece), self._goals(situation, piece)
        moves = [order for action in actions if action.role == "move" for order in situation.options(action)]
        if moves and (move := self._best_move(situation, rules.tactics, piece, moves, goals)):
            return move
        return rules.tactics.act(world, piece, goals) or next(act.order for act in actions if act.role == "hold")

    def _next_piece(self, situation: Situation) -> Entity:
        """The front goes first, so that it is out of the way of those behind."""
        rules, world, side = situation.rules, situation.world, situation.side
        far = rules.tactics.distances(world, fielded(world, side)[0], aims.armed_enemy(rules, world, side))
        return min(situation.ready, key=lambda piece: far.get(place_of(world, piece), FAR))

    def _goals(self, situation: Situation, piece: Entity) -> frozenset[Place]:
        return aims.part(situation.rules, situation.world, situation.side, piece, self.temper.margin).places

    def _best_move(
        self, situation: Situation, tactics: PlaceTactics, piece: Entity, moves: list[Order], goals: frozenset[Place]
    ) -> Order | None:
        world, temper = situation.world, self.temper
        choices: dict[Place, Order | None] = {place_of(world, piece): None} | {move.places[0]: move for move in moves}
        fights = tactics.power(world, piece) > 0 and not is_hunted(world, piece)
        exits, ground = aims.way_out(world, situation.side), ground_to_hold(world)
        far = tactics.distances(world, piece, goals) if goals and (fights or exits) else {}
        prospects, danger = tactics.prospects(world, piece, choices), _danger(world, tactics, piece, choices)
        caution = temper.caution * (_nerve(world, piece) if fights else temper.shyness)
        holding = (
            temper.holding * situation.rules.worth(world, piece) * fights * (1 if ground <= goals else temper.spare)
        )
        if not ground and fights and aims.need_only_last(world, piece):  # its posts are its ground
            ground, holding = goals, temper.posted
        neighbours, units = board(world).neighbours, units_at(world)

        def score(place: Place) -> float:
            friends = [unit for unit in map(units.get, neighbours[place]) if unit and unit != piece]
            company = sum(not hostile(world, piece, unit) for unit in friends)
            return (
                (FAR if place in exits else 0)
                + prospects.get(place, 0)
                - caution * danger.get(place, 0)
                - temper.advance * (3 if exits else 1) * far.get(place, FAR if far else 0)
                + holding * (place in ground)
                + temper.company * min(company, 2)
            )

        return choices[max(choices, key=score)]


def _nerve(world: World, piece: Entity) -> float:
    """How far caution counts: less and less as time runs out, unless lasting is enough."""
    if aims.need_only_last(world, piece):
        return STEADINESS
    clock = world.get(GAME, Clock)
    return max(0.0, 1 - 1.5 * clock.round / clock.limit)


def _danger(world: World, tactics: PlaceTactics, piece: Entity, places: Mapping[Place, object]) -> dict[Place, float]:
    """What the piece should expect to lose at each place. An enemy with other targets is less of a threat."""
    field, units, here = board(world), units_at(world), place_of(world, piece)
    near = [(at, unit) for at in field.within(here, 2 * tactics.stride(world, piece) + 3) if (unit := units.get(at))]
    friends = [at for at, unit in near if unit != piece and not hostile(world, piece, unit)]
    threats: dict[Place, list[float]] = {}
    for there, enemy in near:
        if not hostile(world, piece, enemy) or not tactics.power(world, enemy):
            continue
        reach = tactics.stride(world, enemy) + 1
        if field.distance(here, there) > reach + tactics.stride(world, piece):
            continue
        gaps = [field.distance(there, at) for at in friends]
        rivals = sum(1.0 if gap == 1 else 0.5 for gap in gaps if gap <= reach)
        for place in places:
            if (gap := field.distance(place, there)) <= reach:
                draw = 1.0 if gap == 1 else 0.5 if rivals else 0.9
                share = draw / (draw + rivals) if rivals else draw
                threats.setdefault(place, []).append(share * tactics.exposure(world, piece, place, enemy))
    return {place: sum(sorted(each)[-MOST_ASSAILANTS:]) for place, each in threats.items()}
