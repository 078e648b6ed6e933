"""What a place on the table is worth to a unit: its blow from there, the enemy's answers, and its own next blow."""

import math
from typing import NamedTuple

from game.board import rects
from game.board.blocks import Block, bearing, blocks, swing
from game.engine.dice import d20s
from game.engine.state import INCH, Place, attached_to, hostile, is_hero
from game.engine.world import Entity, World
from game.rules.miniatures import appraisal, assault, contact, ground, purpose
from game.rules.miniatures.components import MELEE, POINT, Stats, is_frightened, is_routed, line_of, spent

MOST_A_SIDE = 10  # the nearest, that are taken into account
FEAR, PROMISE = 0.7, 0.4  # what the enemy's next blows count for, and its own next
SPARE = 0.05  # the share of a blow that counts although that enemy has a better target
HOLDER, SHOOTER = 1.2, 1.5  # what harm counts for to a unit on the ground, and to one that shoots
CLASH, WEDGE = 1.5, 1.5
PINNED = 0.45  # what is left of an enemy's other blows once it is caught in melee
ASKEW = 30  # degrees that a charge need not turn


class Force(NamedTuple):
    """A piece on the table, with the numbers that estimates need."""

    piece: Entity
    block: Block
    stride: int
    range: int
    frightened: bool
    nimble: bool
    engaged: tuple[Entity, ...]  # with others than the unit in question
    holds: bool

    @property
    def reach(self) -> int:
        """How far off it can strike in one activation."""
        return self.stride + max(MELEE, self.range)


class Blow(NamedTuple):
    worth: float
    target: Entity
    shot: bool
    wedged: bool = False


Gaps = list[tuple[Force, float]]  # to each enemy


class Forecast:
    def __init__(self, world: World, piece: Entity, held: frozenset[Place]) -> None:
        self.world, self.piece, self._held = world, piece, held
        standing, here = blocks(world), blocks(world)[piece].centre
        near = sorted(
            (each for each in standing if each != piece and not is_routed(world, each)),
            key=lambda each: math.dist(here, standing[each].centre) - world.get(each, Stats).range * POINT / 2,
        )
        self.own = self._force(piece)
        self.foes, self.friends = (
            [
                self._force(each)
                for each in [each for each in near if hostile(world, piece, each) == enemy][:MOST_A_SIDE]
            ]
            for enemy in (True, False)
        )
        self._values: dict[tuple[Entity, Entity, int, bool, int], float] = {}
        self._otherwise: dict[Entity, float] = {}
        self._clashes = {foe.piece: CLASH * appraisal.clash_worth(world, piece, foe.piece) for foe in self.foes}

    def _force(self, piece: Entity) -> Force:
        world, block = self.world, blocks(self.world)[piece]
        return Force(
            piece,
            block,
            appraisal.stride(world, piece),
            world.get(piece, Stats).range * POINT,
            is_frightened(world, piece),
            "Nimble Escape" in line_of(world, piece).specials,
            tuple(each for each in contact.engaged(world, piece) if each != self.piece and not is_routed(world, each)),
            purpose.is_on(block, self._held),
        )

    def _value(self, one: Force, other: Force, dice: int, shot: bool = False, edge: int = 0) -> float:
        """Of a blow with so many dice, and in melee those of any heroes with it. `edge` is 1 for advantage, or -1."""
        if (found := self._values.get(asked := (one.piece, other.piece, dice, shot, edge))) is None:
            world, target = self.world, other.piece
            need = line_of(world, target).ac - line_of(world, one.piece).ab + 1
            dice = min(dice, contact.MOST_ON_A_HERO) if is_hero(world, target) else dice
            found = dice and appraisal.throw_worth(
                world, target, d20s(dice, need, edge > 0, one.frightened or edge < 0)
            )
            for hero in () if shot else attached_to(world, one.piece):
                if not appraisal.shoots(world, hero):
                    found += appraisal.guess(world, hero, target, self._hero_dice(hero), edge > 0)
            found = self._values[asked] = found * HOLDER**other.holds * SHOOTER ** bool(other.range)
        return found

    def _hero_dice(self, hero: Entity) -> int:
        return -(-line_of(self.world, hero).hd // 2)

    def _volley(self, one: Force, other: Force, pressed: bool) -> float:
        dice = self._hero_dice(one.piece) if is_hero(self.world, one.piece) else one.block.stands
        return self._value(one, other, dice, shot=True, edge=-pressed)

    def _dice(self, one: Force, block: Block, there: Block) -> int:
        """In melee, as the two stand."""
        if is_hero(self.world, one.piece):
            return self._hero_dice(one.piece)
        front, reach = contact.front_in_reach(block, there), "Reach" in line_of(self.world, one.piece).specials
        return len(front) + reach * sum(number + block.files < block.stands for number in front)

    def _next_blow(self, one: Force, block: Block, other: Force, there: Block, gap: float, pinned: bool) -> float:
        """What a piece could do to another in its next activation. `pinned` is by anyone's melee."""
        free = one.nimble or not pinned
        steps = one.stride * (free and not one.frightened)
        if one.range:
            return self._volley(one, other, not free) if gap <= one.range + max(0, steps - INCH) else 0.0
        if gap > steps + MELEE:
            return 0.0
        most = self._value(one, other, assault.most_dice(self.world, one.piece, other.piece, block, there.width))
        if gap <= MELEE:
            now = self._value(one, other, self._dice(one, block, there))
            return max(now, (now + most) / 2)
        turn = math.radians(max(0, abs(swing(block.heading, bearing(block.centre, there.centre))) - ASKEW))
        spare = steps + MELEE - gap - turn * (block.radius - 0.7 * INCH)
        return most * min(1.0, max(0.3, 0.5 + spare / (4 * INCH)))

    def _elsewhere(self, foe: Force) -> float:
        """An enemy's best blow at anyone but the unit."""
        if foe.piece not in self._otherwise:
            block, reach = foe.block, foe.reach + foe.block.radius
            near = (each for each in self.friends if each.block.gap_to(block.centre) < reach)
            blows = (
                self._next_blow(foe, block, each, each.block, _gap(block, each.block), bool(foe.engaged))
                for each in near
            )
            self._otherwise[foe.piece] = max(blows, default=0.0)
        return self._otherwise[foe.piece]

    def _wedging(self, foe: Force, block: Block) -> list[Force]:
        """The friends in melee with an enemy, if the unit would close a wedge with one of them."""
        about = [each for each in self.friends if each.piece in foe.engaged and not is_hero(self.world, each.piece)]
        way = bearing(foe.block.centre, block.centre) if about else 0
        across = any(abs(swing(way, bearing(foe.block.centre, each.block.centre))) > contact.WEDGE for each in about)
        return about if across else []

    def gaps(self, block: Block) -> Gaps:
        return [(foe, _gap(block, foe.block)) for foe in self.foes]

    def blow(self, block: Block, gaps: Gaps) -> Blow | None:
        """Its best from a place."""
        own, found, pressed = self.own, [], any(gap <= MELEE for _, gap in gaps)
        for foe, gap in gaps:
            if gap <= MELEE and (dice := self._dice(own, block, foe.block)):
                wedged = bool(self._wedging(foe, block))
                found.append(Blow(self._value(own, foe, dice, edge=wedged), foe.piece, False, wedged))
            if own.range and gap <= own.range:
                found.append(Blow(self._volley(own, foe, pressed), foe.piece, True))
        ranked = sorted(found, reverse=True)
        return next((blow for blow in ranked if not blow.shot or self._can_shoot(block, blow.target)), None)

    def _can_shoot(self, block: Block, target: Entity) -> bool:
        near = block.is_within(blocks(self.world)[target], self.own.range)
        return near and ground.sees(self.world, self.piece, target, block)

    def parting_blow(self, foe: Force) -> float:
        return self._value(foe, self.own, self._dice(foe, foe.block, self.own.block))

    def harm(self, block: Block, gaps: Gaps) -> float:
        """How much more the enemy should do in his turn for its standing there. Pinning him may make it less."""
        total = 0.0
        for foe, gap in gaps:
            if gap <= foe.reach:
                close, other = gap <= MELEE, self._elsewhere(foe)
                threat = self._next_blow(foe, foe.block, self.own, block, gap, close or bool(foe.engaged))
                left = other * (PINNED if close and not (foe.nimble or foe.engaged) else 1)
                total += FEAR * (max(threat, left) - other + SPARE * min(threat, left))
                total -= min(0.0, self._clashes[foe.piece]) / 2 * bool(threat and not (close or foe.range))
        return total

    def promise(self, block: Block, gaps: Gaps) -> float:
        """Of its next blow from there, of the wedges that it closes, and of the clashes that it brings on."""
        own, pinned, best, gain = self.own, any(gap <= MELEE for _, gap in gaps), 0.0, 0.0
        for foe, gap in gaps:
            if gap <= own.reach:
                best = max(best, self._next_blow(own, block, foe, foe.block, gap, pinned))
            if gap <= MELEE:
                gain += self._clashes[foe.piece]
                for friend in self._wedging(foe, block):
                    dice = self._dice(friend, friend.block, foe.block)
                    more = self._value(friend, foe, dice, edge=1) - self._value(friend, foe, dice)
                    gain += WEDGE * more * (PROMISE + (not spent(self.world, friend.piece).maneuver))
        return gain + PROMISE * best


def _gap(one: Block, other: Block) -> float:
    """Exact as to melee range, and otherwise perhaps a little short."""
    apart = rects.separation(one.hull, other.hull)
    return apart if apart > MELEE + 1 else min(apart, MELEE) if one.is_within(other, MELEE) else MELEE + 1
