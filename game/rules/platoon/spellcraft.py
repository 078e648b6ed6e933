"""When and where a spell is worth casting, judged from its primitives."""

from collections.abc import Sequence
from functools import partial

from game.board.field import board, pieces_at
from game.engine.orders import Order
from game.engine.state import Attached, Piece, Place, Strength, fielded, foes, hostile, is_hero, place_of, teams
from game.engine.world import Entity, World
from game.rules.platoon import actions, magic, shapes, spells, worths
from game.rules.platoon.components import Hero, Troops, Zone
from game.rules.platoon.condition import all_effects, flies, stats
from game.rules.platoon.fields import Magic, Region, Spell
from game.rules.platoon.ground import COSTS, ground_for

STATES = {"afraid": 0.8, "confused": 0.15, "stunned": 0.15, "pinned": 0.08}  # as shares of the piece's worth
FRIENDLY_FIRE = 3.0  # how much worse it is to harm a friend than it is good to harm an enemy
WORTH_A_SLOT = 0.12  # for each level: a spell that would do less is kept for later
NEAR = 7


class Judge:
    def __init__(self, world: World, caster: Entity) -> None:
        self.world, self.caster, self.field = world, caster, board(world)
        self.level, self.here = world.get(caster, Hero).level, place_of(world, caster)
        self.enemies = tuple(foe for foe in foes(world, caster) if not is_hero(world, foe))
        self.friends = tuple(own for own in fielded(world, world.get(caster, Piece).side) if not is_hero(world, own))
        self._gaps: dict[tuple[Place, tuple[Entity, ...]], int] = {}

    def gap(self, place: Place, pieces: tuple[Entity, ...]) -> int:
        if (found := self._gaps.get((place, pieces))) is None:
            gaps = (self.field.distance(place, place_of(self.world, piece)) for piece in pieces)
            found = self._gaps[place, pieces] = min(gaps, default=99)
        return found

    def on_piece(self, effect: Magic, spell: str, piece: Entity, index: int = 0) -> float:
        world = self.world
        if not magic.is_open_to(world, effect, piece) or not (strength := world.get(piece, Strength)).now:
            return 0.0
        bonus = magic.save_bonus(world, effect, piece, self.here)
        needs = magic.save_needs(world, piece, effect.save, bonus) if effect.save and bonus is not None else None
        saves = max(0.0, min(1.0, (21 - needs[1] + sum(part.value for part in needs[0])) / 20)) if needs else 0.0
        lands, enemy, share = 1.0, hostile(world, self.caster, piece), 0.0
        if effect.check in ("attack", "turning"):
            casting = magic.Casting(spell, self.caster, self.level, self.here, self.caster)
            lands = max(
                0.05, min(1.0, (21 - sum(part.value for part in magic.check_needs(world, effect, casting, piece))) / 20)
            )
        if effect.harm:
            rolled = effect.dice[0] * (effect.dice[1] + 1) / 2 if effect.dice else 0
            amount, nerve = (
                magic.base_amount(world, effect, piece, self.level, index, rolled),
                worths.nerve_of(world, piece),
            )
            amount = (
                round(amount * 3.5)
                if is_hero(world, piece) and effect.harm != "disable"
                else strength.now
                if is_hero(world, piece)
                else amount
            )
            for saved, chance in (True, saves), (False, 1 - saves):
                share += chance * worths.loss_share(
                    magic.after_save(world, effect, piece, amount, index, saved),
                    strength.now,
                    strength.full,
                    nerve,
                    True,
                )
        if not any(each.spell == spell for each in all_effects(world, piece)):
            engaged = self.gap(place_of(world, piece), self.friends if enemy else self.enemies) <= NEAR
            share += (
                (1 - saves) * STATES.get(effect.state or "", 0) * (1 if engaged or effect.state == "afraid" else 0.4)
            )
            boon = effect.attack * (-1 if effect.reversed_on_enemies and enemy else 1)
            share -= (1 - saves) * 0.07 * boon * engaged * (not is_hero(world, piece))
        worth = lands * share * worths.whole(world, piece)
        return worth if enemy else -worth * (FRIENDLY_FIRE if worth > 0 else 1)

    def hindrance(self, region: Region, place: Place) -> float:
        """What it is worth to put something in the way: most in front of an enemy that is nearer to it than we are."""
        world, ground = self.world, ground_for(self.world, self.caster)
        letter = region.terrain or ("F" if region.solid_under_hd else "f" if region.opaque else ".")
        before, after = (min(6, COSTS[each][0] or 6) for each in (ground.letter(place), letter))
        theirs, ours = self.gap(place, self.enemies), self.gap(place, self.friends)
        if region.for_friends:
            return 0.8 * (theirs <= 3)
        if after <= before:  # it opens the way, which pays if that brings the armies together
            return 0.25 * (after < before) + 0.8 * (letter == "h" and ours <= 2 < theirs <= 2 * NEAR)
        enemy = min(self.enemies, key=lambda foe: self.field.distance(place, place_of(world, foe)), default=None)
        if (
            enemy is None
            or theirs > NEAR
            or flies(world, enemy)
            or self.field.distance(self.here, place) > self.field.distance(self.here, place_of(world, enemy))
        ):
            return 0.0
        shoots = bool(stats(world, enemy).missile) and (region.opaque or region.stops_missiles)
        return (
            (0.012 * (after - before) + 0.05 * shoots) * worths.whole(world, enemy) * (0.4 if ours <= 1 < theirs else 1)
        )

    def on_region(self, spell: Spell, region: Region, places: Sequence[Place]) -> float:
        world = self.world
        caught = [
            piece
            for place in places
            for piece in pieces_at(world, place)
            if world.has(piece, Troops) and not world.has(piece, Attached)
        ]
        sign = {piece: 1 if hostile(world, self.caster, piece) else -1 for piece in caught}
        if region.hides:
            return sum(
                0.08 * worths.whole(world, unit)
                for unit in caught
                if 4 < self.gap(place_of(world, unit), self.enemies) <= 3 * NEAR
            )
        if region.strikes:
            return sum(sign[unit] * 0.35 * worths.whole(world, unit) for unit in caught)
        if region.clears:
            return sum(
                1.0
                for _, zone in world.each(Zone)
                if zone.team != teams(world)[self.caster] and (zone.region.weather or zone.region.cloud)
            )
        if region.weather:
            blinded = 0.3 if region.grounds or region.sight is not None else 0.1 * bool(region.missiles)
            return sum(
                sign[unit]
                * worths.whole(world, unit)
                * (blinded * bool(stats(world, unit).missile) + 0.3 * (region.grounds and flies(world, unit)))
                for unit in caught
            )
        worth = sum(self.hindrance(region, place) for place in places if not pieces_at(world, place))
        if region.troops:  # it claws at whoever passes
            passing = [own for own in self.friends if self.gap(places[len(places) // 2], (own,)) <= 3]
            worth -= 0.15 * sum(worths.whole(world, own) for own in passing)
        if region.contact and region.aura:
            caught = [
                piece
                for piece in (*self.enemies, *self.friends)
                if piece != self.caster and self.field.distance(places[0], place_of(world, piece)) <= region.aura + 3
            ]
        for piece in caught:
            harm = self.on_piece(region.contact, spell.name, piece) if region.contact else 0
            stifled = (region.blinds or region.smothers) and (
                0.2 if stats(world, piece).missile else 0.1 * region.blinds
            )
            stuck = 0.12 * (region.terrain in ("M", "F"))
            worth += harm + sign.get(piece, 0) * (stifled + stuck) * worths.whole(world, piece) * (
                1 if sign.get(piece, 0) > 0 else FRIENDLY_FIRE
            )
        if region.drift == "away" and any(
            self.field.distance(self.here, at) > 1 >= self.gap(at, self.friends)
            for at in self.field.within(places[0], 2)
            if self.field.distance(self.here, at) > self.field.distance(self.here, places[0])
            and self.gap(at, self.friends) == 0
        ):
            return -1.0
        return worth + 0.1 * region.lingers * sum(
            worths.whole(world, foe)
            for foe in self.enemies
            if self.field.distance(places[0], place_of(world, foe)) <= 3
        )

    def undoing(self, spell: Spell, order: Order, place: Place) -> float:
        world, team = self.world, teams(self.world)[self.caster]
        zones = [world.get(zone, Zone) for zone in shapes.endable(world, spell, place)]
        worth = sum((1.5 if zone.team != team else -3) * (self.gap(place, self.friends) <= NEAR) for zone in zones)
        for effect in all_effects(world, order.target) if spell.ends == "magic" and order.target else ():
            harm = (
                STATES.get(effect.state or "", 0)
                - 0.07 * effect.attack
                + effect.disabled / world.get(order.target or "", Strength).full
            )
            worth += (
                harm
                * worths.whole(world, order.target or "")
                * (-1 if hostile(world, self.caster, order.target or "") else 1)
            )
        return worth

    def casting(self, spell: Spell, order: Order, places: Sequence[Place]) -> float:
        world, region = self.world, shapes.region_of(spell, order.choice)
        worth = self.undoing(spell, order, places[0]) if spell.ends else 0.0
        if region:
            return worth + self.on_region(spell, region, places)
        if spell.effect and spell.effect.state == "flying":
            return 1.0 * (
                not flies(world, self.caster)
                and not world.has(self.caster, Attached)
                and self.gap(self.here, self.enemies) <= 2 * NEAR
            )
        caught = (
            {order.target: 0}
            if order.target
            else {piece: index for index, at in enumerate(places) for piece in pieces_at(world, at)}
        )
        return worth + sum(
            self.on_piece(spell.effect, spell.name, piece, index * (spell.shape == "cone"))
            for piece, index in caught.items()
            if spell.effect
        )

    def steering(self, order: Order) -> float:
        zone = self.world.get(spells.steerable(self.world, self.caster) or "", Zone)
        unit = next(iter(pieces_at(self.world, order.places[0])), None)
        if unit is None or not hostile(self.world, self.caster, unit):
            return 0.0
        near = self.field.distance(zone.places[0], order.places[0])
        return worths.whole(self.world, unit) * (0.35 if zone.region.strikes else 0.12 / max(1, near - 1))


def _might_help(world: World, caster: Entity, spell: Spell, order: Order) -> bool:
    """Spares tracing sight to friends for a spell that only harms its target."""
    harms = spell.shape == "unit" and spell.effect is not None and bool(spell.effect.harm)
    return not (harms and order.target and not hostile(world, caster, order.target))


def best_casting(world: World, caster: Entity) -> tuple[float, Order] | None:
    """The casting that is worth most beyond its slot, if any is."""
    judge, found = Judge(world, caster), []
    held = 1.0 * any(zone.concentration and zone.caster == caster for _, zone in world.each(Zone))
    for action in actions.spell_actions(world, caster, None, aimed=False):
        if action.reason:
            continue
        if action.order.verb == "cast":
            spell = spells.named(world, caster, action.order.name or "")
            slot = WORTH_A_SLOT * (spell.arcane or spell.divine)
            aims = shapes.castings(world, caster, spell, action.order, partial(_might_help, world, caster, spell))
            found += [(judge.casting(spell, order, places) - held - slot, order) for order, places in aims]
        else:
            found += [(judge.steering(order), order) for order in actions.options(world, action)]
    best = max(found, key=lambda option: option[0], default=None)
    return best if best and best[0] > 0.05 else None
