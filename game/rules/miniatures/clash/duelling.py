"""How `general` fights a clash: a hero lets his followers do the work whenever dodging wins the race sooner."""

import math

from game.board.field import board
from game.board.squares import distance
from game.engine.orders import Order
from game.engine.state import Place, Strength, hostile, place_of
from game.engine.tactics import Candidate
from game.engine.world import GAME, Entity, World
from game.rules.miniatures import appraisal
from game.rules.miniatures.clash import footwork, policy, together
from game.rules.miniatures.clash.state import FEET, Clash, acting, creature_of, enemies, fighter, is_up, members

AROUND = 6  # about how many followers get at a hero
PATIENCE = 2.0  # hit points a round that are added to each risk, since a clash does not last for ever
FOLLOWER = 0.1  # what a blow at a follower counts for
FINISHING = 0.6  # the share of what a foe has left for which a blow is always struck
REASONS = {"end": "he has done what he can this round", "use": "it does more than a blow of his would"}


def candidate(world: World) -> Candidate:
    plain = policy.next_order(world)
    return _guarded(world, plain) or Candidate(plain, reason=REASONS.get(plain.verb, "only the heroes decide a clash"))


def _guarded(world: World, plain: Order) -> Candidate | None:
    """What a hero does instead of the captain's order, if he had better not fight."""
    hero, clash = acting(world), world.get(GAME, Clash)
    if hero in clash.bands or (own := fighter(world, hero)).acted or "paralysed" in own.suffers:
        return None
    band = [each for unit in clash.bands if not hostile(world, hero, unit) for each in members(world, unit)]
    foes = [each for each in clash.heroes if is_up(world, each) and hostile(world, hero, each)]
    foe = min(foes, key=lambda each: world.get(each, Strength).now)
    if not band:
        return None
    here = place_of(world, hero)
    theirs = min(len(band), AROUND) * appraisal.damage(creature_of(world, band[0]), creature_of(world, foe))
    swings = together.assail(world, hero, foe).swings
    strikes = 1.0 if plain.verb == "use" or (swings and swings[0].target in foes) else FOLLOWER * bool(swings)
    ours = appraisal.damage(creature_of(world, hero), creature_of(world, foe)) * strikes
    if ours >= FINISHING * world.get(foe, Strength).now:
        return None
    danger = Danger(world, hero)
    ways = footwork.paths(world, hero, footwork.steps_left(world, hero), careful=True) if not own.steps else {}
    refuge = min((here, *ways), key=lambda at: (danger.openings(at), danger.at(at, True)))
    risk = danger.at(plain.places[0] if plain.verb in ("move", "dash") else here, False)
    if strikes and (theirs + ours) / (risk + PATIENCE) >= theirs / (danger.at(refuge, True) + PATIENCE):
        return None
    if refuge != here:
        return Candidate(Order("move", hero, places=(refuge,)), reason="fewer can get at him there")
    return Candidate(Order("dodge", hero), reason="his followers can win it if he stays alive")


class Danger:
    """What a hero should lose before his next turn."""

    def __init__(self, world: World, hero: Entity) -> None:
        own, self._neighbours = creature_of(world, hero), board(world).neighbours
        foes = enemies(world, hero)
        self._threats = []
        for foe in foes:
            other = creature_of(world, foe)
            shoots = any(weapon.range and not weapon.reach for weapon in other.attacks)
            reach = math.inf if shoots else other.speed // FEET + 1
            harms = appraisal.damage(other, own), appraisal.damage(other, own, hampered=True)
            self._threats.append((harms, place_of(world, foe), reach))
        self._threats.sort(reverse=True)

    def openings(self, place: Place) -> int:
        """His followers are not counted on to fill any, since they go for the enemy."""
        return len(self._neighbours[place])

    def at(self, place: Place, dodging: bool) -> float:
        near = [harms[dodging] for harms, there, reach in self._threats if distance(there, place) <= reach < math.inf]
        far = (harms[dodging] for harms, _, reach in self._threats if reach == math.inf)
        return sum(near[: self.openings(place)]) + sum(far)
