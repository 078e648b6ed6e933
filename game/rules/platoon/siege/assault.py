"""An assault: who defends, the breaches made before it, and winning it by getting inside."""

from collections.abc import Iterable, Iterator

from game.board.field import board
from game.engine.agenda import Table
from game.engine.errors import Refused, objection
from game.engine.events import Battered, Scored
from game.engine.names import counted
from game.engine.orders import Order
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import (
    Objective,
    Position,
    Score,
    Side,
    Spot,
    Turn,
    fighting,
    hostile,
    name_of,
    sides,
    spot_of,
    team_name,
    teams,
    troops,
)
from game.engine.world import GAME, Entity, World
from game.rules.platoon.fields import HouseRules
from game.rules.platoon.presence import threatens
from game.rules.platoon.retreat import from_home
from game.rules.platoon.siege import battering, fabric
from game.rules.platoon.siege.forts import INSIDE, works
from game.rules.platoon.siege.parts import Assault, Sapping

RULE = "fort.breach"
ROUNDS, ROUNDS_INSIDE, HIGHEST_COUNTED = 25, 3, 2
SHP_FOR_BREACHES, BREACHES = 1000, 2


def defenders(rules: HouseRules, structures: Iterable[PieceEntry]) -> set[Entity]:
    """The sides that hold fortifications, unless the battle is said to be of another kind."""
    owners = {entry.side for entry in structures if entry.type not in ("low-wall", "siege-tower")}
    return owners if rules.battle in (None, "assault") else set()


def faults(scenario: Scenario) -> Iterator[str]:
    holders = defenders(scenario.house_rules, scenario.structures)
    held = {entry.side.team for entry in scenario.sides if entry.id in holders}
    if scenario.house_rules.battle == "assault" and len(held) != 1:
        yield 'house_rules: battle = "assault" needs fortifications, all held by one team (end.victory)'


def declare(world: World, holders: set[Entity]) -> None:
    """If one team holds every fortification, it has only to last, and the others have to get in."""
    if len(held := {world.get(side, Side).team for side in holders}) != 1:
        return
    world.put(GAME, Assault(defender := held.pop()))
    for team in dict.fromkeys(world.get(side, Side).team for side in sides(world)):
        goal = (
            Objective("survive", side=team) if team == defender else Objective("storm", side=team, points=ROUNDS_INSIDE)
        )
        world.put(f"objective:assault:{team}", goal)
        world.put(f"objective:assault:{team}", Score(()))


def counts(world: World, spot: Spot) -> bool:
    """Whether a unit here is inside."""
    if not spot[1]:
        return board(world).letter(spot[0]) == INSIDE
    design = works(world)[spot[0]].design
    return spot[1] <= HIGHEST_COUNTED and bool(design.room) and not design.crew


def inside(world: World, team: Entity) -> list[Entity]:
    units = (unit for side in sides(world) if teams(world)[side] == team for unit in troops(world)[side])
    return [
        unit
        for unit in units
        if world.has(unit, Position) and threatens(world, unit) and counts(world, spot_of(world, unit))
    ]


def storm(table: Table) -> dict[Entity, str]:
    """At an end phase: keeps the count of rounds in which an attacker has had more inside. Gives whoever has won."""
    world, claims = table.world, {}
    for entity, goal in world.each(Objective):
        if goal.kind == "storm" and goal.side:
            within, garrison = inside(world, goal.side), inside(world, world.get(GAME, Assault).defender)
            run = dict(world.get(entity, Score).points).get(goal.side, 0) + 1 if len(within) > len(garrison) else 0
            world.put(entity, Score(((goal.side, run),)))
            if run:
                places = tuple(spot_of(world, unit)[0] for unit in within)
                table.emit(Scored(goal.side, run, goal.points, places, rule="end.victory"))
            if run >= goal.points:
                claims[goal.side] = f"{team_name(world, goal.side)} had more units inside for {counted(run, 'round')}"
    return claims


def breaches_for(siege_damage: int) -> int:
    return siege_damage // SHP_FOR_BREACHES * BREACHES


def sapper(world: World) -> Entity | None:
    """The side that has a breach to place, and somewhere to put it."""
    waiting = (side for side in fighting(world) if world.has(side, Sapping))
    return next((side for side in waiting if any(_whole_stories(world, side))), None)


def _whole_stories(world: World, side: Entity) -> Iterator[Spot]:
    for place, here in works(world).items():
        if here.team != teams(world)[side]:
            yield from ((place, story) for story in range(1, here.top + 1) if story not in here.breached)


def check_breach(world: World, order: Order) -> None:
    side, fort = sapper(world), order.target or ""
    if side is None or side != world.get(GAME, Turn).side:
        raise Refused(RULE, "there is no breach left to place; a side's siege_damage gives two for each 1,000 shp")
    if not (battering.is_fort(world, fort) and hostile(world, side, fort)):
        raise Refused(RULE, f"{name_of(world, fort)} is not a structure of the enemy's")
    place, story = battering.part_of(world, order)
    if story in works(world)[place].breached:
        raise Refused(RULE, f"story {story} of {name_of(world, fort)} is already breached")


def breaches(world: World) -> list[Order]:
    orders = (
        battering.aimed(world, Order("breach"), spot) for spot in _whole_stories(world, world.get(GAME, Turn).side)
    )
    return [order for order in orders if not objection(check_breach, world, order)]


def breach(table: Table, order: Order) -> None:
    world, fort, side = table.world, order.target or "", table.world.get(GAME, Turn).side
    place, story = battering.part_of(world, order)
    fabric.rebuild(world, fort, place, gaps=(*fabric.block_at(world, fort, place).gaps, story))
    table.emit(Battered(fort, place, story, 0, True, rule=RULE))
    left = world.get(side, Sapping).left - 1
    world.put(side, Sapping(left)) if left else world.remove(side, Sapping)


def best_breach(world: World) -> Order:
    """Low, on the attacker's side, toward the middle, and not beside a breach that is already there."""
    side, field, built = world.get(GAME, Turn).side, board(world), works(world)
    edge = world.get(side, Side).edge
    home = field.edge(edge)[len(field.edge(edge)) // 2]
    holes = [place for place, here in built.items() if 1 in here.breached]

    def rank(spot: Spot) -> float:
        crowded = any(0 < field.distance(spot[0], hole) <= 2 for hole in holes)
        return (
            9 * spot[1]
            + 3 * crowded
            + from_home(world, edge, spot[0])
            + field.distance(home, spot[0])
            + built[spot[0]].top / 3
        )

    return battering.aimed(world, Order("breach"), min(_whole_stories(world, side), key=rank))
