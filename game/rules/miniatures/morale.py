"""Morale saves, their causes, and rallying."""

from collections.abc import Mapping

import msgspec

from game.board.blocks import block_of, blocks
from game.engine.agenda import Table, task
from game.engine.dice import d20
from game.engine.errors import Refused
from game.engine.events import Acted, Befell, Modifier
from game.engine.state import Outcome, Position, Strength, attached_to, hostile, is_hero, name_of, round_of
from game.engine.world import GAME, Entity, World
from game.rules.core import rolls
from game.rules.miniatures import contact
from game.rules.miniatures.components import POINT, Nerve, Stats, house, is_routed, line_of, nerve

THRESHOLDS = "a quarter lost", "half lost", "three quarters lost"
RESULTS = "is frightened", "is routed"


def _passes(
    table: Table, piece: Entity, purpose: str, bonus: Modifier, dc: tuple[Modifier, ...], grim: bool = False
) -> bool:
    edges, rule = (
        (Modifier(THRESHOLDS[-1].capitalize(), -1),) * grim,
        "rally" if is_hero(table.world, piece) else "morale",
    )
    return rolls.passes(table, piece, purpose, d20(disadvantage=grim), (bonus,), dc, rule=rule, edges=edges)


def _saves(table: Table, unit: Entity, cause: str, grim: bool = False) -> bool:
    bonus, dc = Modifier("ML", line_of(table.world, unit).ml), Modifier("DC", house(table.world).morale_dc)
    return _passes(table, unit, f"morale ({cause})", bonus, (dc,), grim)


@task("miniatures.morale")
def test(table: Table, unit: Entity, cause: str) -> None:
    world, own = table.world, nerve(table.world, unit)
    if world.has(GAME, Outcome) or not world.has(unit, Position) or is_hero(world, unit) or is_routed(world, unit):
        return
    if not _saves(table, unit, cause, grim=cause == THRESHOLDS[-1]):
        since = own.since if own.failures else round_of(world)
        world.put(unit, msgspec.structs.replace(own, failures=own.failures + 1, since=since))
        table.emit(Befell(unit, RESULTS[own.failures], rule="morale"))


def after_losses(table: Table, unit: Entity) -> None:
    strength, own = table.world.get(unit, Strength), nerve(table.world, unit)
    quarters = 4 * (strength.full - strength.now) // strength.full
    if quarters > own.quarters:
        table.world.put(unit, msgspec.structs.replace(own, quarters=quarters))
        for cause in THRESHOLDS[own.quarters : quarters]:
            table.then(test, unit, cause)


def face_terrors(table: Table, piece: Entity) -> None:
    """Calls for the saves of a piece and of the enemies in its melee range, for each Fearsome foe newly met."""
    world = table.world
    for enemy in contact.engaged(world, piece) if piece in blocks(world) else ():
        for unit, foe in (piece, enemy), (enemy, piece):
            for terror in () if is_hero(world, unit) else (foe, *attached_to(world, foe)):
                own = nerve(world, unit)
                if "Fearsome" in line_of(world, terror).specials and terror not in own.faced:
                    world.put(unit, msgspec.structs.replace(own, faced=(*own.faced, terror)))
                    table.then(test, unit, f"facing {name_of(world, terror)}")


def check_rally(world: World, hero: Entity, unit: Entity) -> None:
    if not is_hero(world, hero):
        raise Refused("rally", "only a hero can rally")
    if hostile(world, hero, unit) or not nerve(world, unit).failures:
        raise Refused("rally", f"{name_of(world, unit)} is not a frightened or routed friend")
    if not block_of(world, hero).is_within(block_of(world, unit), (reach := house(world).rally_range) * POINT):
        raise Refused("rally", f"{name_of(world, unit)} is more than {reach} points away")


def rally(table: Table, hero: Entity, unit: Entity) -> None:
    world = table.world
    own, skill = nerve(world, unit), Modifier("Skill", world.get(hero, Stats).rally)
    turns = round_of(world) - own.since
    dc = Modifier("DC", house(world).rally_dc), *[Modifier("Turns shaken", turns)] * bool(turns)
    table.emit(Acted(hero, "calls to", "rally", unit, rule="rally"))
    if _passes(table, hero, "to rally", skill, dc) and _saves(table, unit, "rallied"):
        world.put(unit, Nerve(quarters=own.quarters, faced=own.faced))
        table.emit(Befell(unit, "rallies", good=True, rule="rally"))


def chances(world: World, unit: Entity, losses: Mapping[int, float], forced: bool = False) -> dict[str, float]:
    """Of each result of the saves that such losses would call for, and of one more if it is `forced`."""
    own, strength, found = nerve(world, unit), world.get(unit, Strength), dict.fromkeys(RESULTS, 0.0)
    fails = max(0, min(20, house(world).morale_dc - line_of(world, unit).ml - 1)) / 20
    for loss, chance in () if is_hero(world, unit) else losses.items():
        quarters = 4 * (strength.full - strength.now + loss) // strength.full
        states = [float(own.failures == count) for count in range(2)]
        for cause in (*THRESHOLDS[own.quarters : quarters], *[""] * forced) if loss < strength.now else ():
            risk = 1 - (1 - fails) ** 2 if cause == THRESHOLDS[-1] else fails
            for result, share in zip(RESULTS, states, strict=True):
                found[result] += chance * share * risk
            states = [states[0] * (1 - risk), states[1] * (1 - risk) + states[0] * risk]
    return {result: chance for result, chance in found.items() if chance}
