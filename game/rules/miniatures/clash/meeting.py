"""When heroes meet: who is drawn in, whom they bring, and how the clash is to be settled."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from game.board.blocks import Block, block_of, blocks, every_hero
from game.board.rects import Point
from game.engine.agenda import Question, Table, task
from game.engine.errors import Refused, objection
from game.engine.events import Remarked
from game.engine.names import listed
from game.engine.orders import Order
from game.engine.rulebook import Action, Tally
from game.engine.state import (
    Outcome,
    Piece,
    Position,
    Strength,
    Turn,
    attached_to,
    host_of,
    hostile,
    is_hero,
    name_of,
    teams,
)
from game.engine.world import GAME, Entity, World
from game.rules.miniatures import contact
from game.rules.miniatures.clash import arena, orders, policy
from game.rules.miniatures.clash.state import FOLLOWERS, Clash, acting, is_on, members
from game.rules.miniatures.components import MELEE, Met, is_routed

PLAY, AUTO = Order("clash", choice="play"), Order("clash", choice="auto")
FIGHT = "miniatures.fight"
MOST_A_SIDE = 12


def rivals(world: World, hero: Entity) -> list[Entity]:
    """The enemy heroes in melee range of a hero or his unit, with whom he has not clashed this turn."""
    met = (world.find(GAME, Met) or Met(())).pairs
    there = (each for enemy in contact.engaged(world, hero) for each in (enemy, *attached_to(world, enemy)))
    return [other for other in there if is_hero(world, other) and (min(hero, other), max(hero, other)) not in met]


def _close_heroes(world: World) -> list[Entity]:
    """Those with an enemy hero about near enough to meet."""
    placed, team, standing = world.table(Position), teams(world), blocks(world)
    heroes = (hero for hero in sorted(every_hero(world)) if hero in placed)
    return list(
        _close(
            tuple([(hero, team[hero], standing.get(host_of(world, hero)) or block_of(world, hero)) for hero in heroes])
        )
    )


@lru_cache(maxsize=4)
def _close(heroes: tuple[tuple[Entity, Entity, Block], ...]) -> list[Entity]:
    found = set[Entity]()
    reach = 2 * max((block.radius for *_, block in heroes), default=0) + MELEE + 1
    camps: dict[Entity, list[tuple[Entity, Point]]] = {}
    for hero, team, block in heroes:
        camps.setdefault(team, []).append((hero, block.centre))
    for ours, theirs in combinations(camps.values(), 2):
        found.update(*[(hero, foe) for hero, here in ours for foe, there in theirs if math.dist(here, there) <= reach])
    return sorted(found)


def _involved(world: World) -> list[Entity]:
    """The first pair that have met, the acting side's first, and all of their two teams who are linked to them."""
    side, heroes = world.get(GAME, Turn).side, _close_heroes(world)
    heroes.sort(key=lambda hero: world.get(hero, Piece).side != side)
    found = next(([hero, foes[0]] for hero in heroes if (foes := rivals(world, hero))), [])
    team = teams(world)
    for hero in found:
        for other in rivals(world, hero):
            allies = sum(team[each] == team[other] for each in found)
            if other not in found and 0 < allies < MOST_A_SIDE:
                found.append(other)
    return found


def lenders(world: World, hero: Entity) -> list[Entity]:
    """The units of a hero's side within an inch of him, his own first."""
    side, near = world.get(hero, Piece).side, contact.near(world, block_of(world, hero), MELEE)
    units = (unit for unit in near if world.get(unit, Piece).side == side and not is_hero(world, unit))
    return sorted((unit for unit in units if not is_routed(world, unit)), key=lambda unit: unit != host_of(world, hero))


@task("miniatures.meet", horizon=True)
def look_for_clash(table: Table) -> None:
    world = table.world
    if world.has(GAME, Outcome) or world.has(GAME, Clash) or not (heroes := _involved(world)):
        return
    pairs = {(a, b) for a in heroes for b in heroes if a < b and hostile(world, a, b)}
    world.put(GAME, Met(tuple(sorted(pairs.union((world.find(GAME, Met) or Met(())).pairs)))))
    world.put(GAME, Clash(tuple(heroes)))
    foes = listed(name_of(world, hero) for hero in heroes if hostile(world, heroes[0], hero))
    table.emit(Remarked(heroes[0], f"meets {foes}", rule="clash"))
    for leader in heroes[:2]:
        _ask_for_followers(table, [hero for hero in heroes if not hostile(world, leader, hero)])
    way = table.choose(_how(world, heroes[0], heroes[1], again=False))
    if way == PLAY and (answer := table.choose(_how(world, heroes[1], heroes[0], again=True))).verb == "clash":
        way = answer
    settle(table, way)


def _ask_for_followers(table: Table, heroes: list[Entity]) -> None:
    world = table.world
    offers = [Order("bring", hero, target=unit) for hero in heroes for unit in lenders(world, hero)]
    shown = tuple({offer.target: offer for offer in reversed(offers)}.values())[::-1]
    if not offers:
        return
    hero, labels = offers[0].piece or "", tuple(f"Ten of {name_of(world, offer.target or '')}" for offer in shown)
    prompt = f"{name_of(world, hero)} may bring ten followers to the clash."
    side, also = world.get(hero, Piece).side, tuple(offer for offer in offers if offer not in shown)
    answer = table.choose(
        Question("bring", side, hero, prompt, shown, labels=labels, declining="Nobody", also=also, routine=False)
    )
    if answer.target:
        world.update(GAME, Clash, bands=(*world.get(GAME, Clash).bands, answer.target))
        table.emit(Remarked(answer.piece or "", f"brings ten of {name_of(world, answer.target)}", rule="clash"))


def _how(world: World, hero: Entity, foe: Entity, again: bool) -> Question:
    """The side that came on is asked first. If it would play the clash out, the other may still choose otherwise."""
    prompt = f"{name_of(world, hero)} meets {name_of(world, foe)}. How is the clash fought?"
    side, labels = world.get(hero, Piece).side, ("Play it out", "Let the computer")
    return Question(
        "clash", side, hero, prompt, (PLAY, AUTO), again, labels=labels, declining="", routine=False, written="result"
    )


def check_way(world: World, order: Order) -> None:
    if (clash := world.find(GAME, Clash)) is None:
        raise Refused("clash", "there is no clash")
    if order == PLAY:
        raise Refused("clash-ways", "it is being played")
    if (order.choice == "result") != bool(order.tallies):
        raise Refused("clash-ways", 'only a result has numbers, as in "clash result h=12 k=0 a=3"')
    near = () if is_on(world) else (unit for hero in clash.heroes for unit in lenders(world, hero))
    units = {*clash.bands, *near}
    named = [piece for piece, _ in order.tallies]
    for piece, number in order.tallies:
        name, most = name_of(world, piece), world.get(piece, Strength).full if piece in clash.heroes else FOLLOWERS
        if piece not in clash.heroes and piece not in units:
            raise Refused("clash-ways", f"{name} is not a hero of this clash, or a unit that one could bring")
        if named.count(piece) > 1:
            raise Refused("clash-ways", f"{name} is named twice")
        if number > most:
            what = "hit points left to" if piece in clash.heroes else "followers lost by"
            raise Refused("clash-ways", f"the {what} {name} must be from 0 to {most}")
    bands = [piece for piece in {*named, *clash.bands} if piece in units]
    if len({teams(world)[band] for band in bands}) < len(bands):
        raise Refused("clash", "each side brings followers from one unit only")


def settle(table: Table, way: Order) -> None:
    if way.choice == "result":
        arena.leave(table, dict(way.tallies))
    else:
        table.then(_fight, way == AUTO)
    table.then(look_for_clash)


@task(FIGHT, horizon=True)
def _fight(table: Table, by_computer: bool) -> None:
    if not is_on(table.world):
        arena.enter(table)
    while by_computer and is_on(table.world):
        orders.play(table, policy.next_order(table.world))


def rehearse(table: Table, moves: Iterable[Order]) -> Iterator[None]:
    """Makes the moves, and fights any clash that they bring on as the computer would, pausing after each order."""
    world = table.world
    for move in moves:
        if is_on(world) or objection(table.rules.check, world, move):
            break
        table.finish(table.begin(move))
        yield None
    while is_on(world):
        table.finish(table.begin(policy.next_order(world)))
        yield None


def play(table: Table, order: Order) -> None:
    """Any order while the clash's board is the active one."""
    if order.verb == "clash":
        settle(table, order)
    else:
        orders.play(table, order)
        table.then(look_for_clash)


def tallies(world: World) -> list[Tally]:
    if (clash := world.find(GAME, Clash)) is None:
        return []
    wounds = ((hero, world.get(hero, Strength)) for hero in clash.heroes)
    lost = ((band, FOLLOWERS - len(members(world, band)) if is_on(world) else 0) for band in clash.bands)
    return [
        *(Tally(hero, "hit points left", strength.now, strength.full) for hero, strength in wounds),
        *(Tally(band, "followers lost", count, FOLLOWERS) for band, count in lost),
    ]


def side_actions(world: World) -> list[Action]:
    auto = Action(
        AUTO, "Finish for me", "helm", "none", "The computer fights the rest of the clash at once.", "ability"
    )
    band = acting(world) if acting(world) in world.get(GAME, Clash).bands else None
    together = (
        Action(Order("dodge", band), "All dodge", "shield", "none", "All who have yet to act dodge.", "ability"),
        Action(Order("hold", band), "All hold", "tick", "none", "Ends the turn of all ten.", "ability"),
    )
    return [*(together if band else ()), auto]
