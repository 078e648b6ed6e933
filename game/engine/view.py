"""What a side may know. This is the only place where hidden things are taken out of the world."""

from game.engine.agenda import Paused
from game.engine.dice import Seed, Throws
from game.engine.rolling import Boon
from game.engine.secrets import VEILS, AppearsAs, SeenBy, has_secrets
from game.engine.state import Activations, Piece, Side
from game.engine.world import GAME, Changes, Entity, World


def view(world: World, side: Entity | None) -> World:
    """The world as a side knows it. None is an onlooker, who sees all but the coming dice."""
    seen = world.fork()
    seen.remove(GAME, Seed)
    if side is None:
        return seen
    team = world.get(side, Side).team
    for entity, disguise in world.each(AppearsAs):
        if team not in disguise.teams:
            seen.apply(disguise.guise)
            seen.remove(entity, AppearsAs)
    unseen = [entity for entity, known in world.each(SeenBy) if team not in known.teams]
    for entity in unseen:
        seen.destroy(entity)
    for wipe in VEILS if unseen else ():
        wipe(seen)
    if paused := world.find(GAME, Paused):
        secret = seen.undoing().entities() - {GAME}
        before = {slot: value for slot, value in paused.before.slots.items() if slot[1] not in secret}
        seen.update(GAME, Paused, before=Changes(before))
    _stop_counting(seen)
    return seen


def as_seen(world: World, piece: Entity) -> World:
    """For a rule that must plan as the piece's player did. With no secrets it is the world itself, and no copy."""
    return view(world, world.get(piece, Piece).side) if has_secrets(world) else world


def _stop_counting(seen: World) -> None:
    """Hidden pieces act and roll too. So activations are not counted, and throws are numbered from the next."""
    thrown = seen.get(GAME, Throws).count if seen.has(GAME, Throws) else 0
    seen.remove(GAME, Activations)
    seen.put(GAME, Throws(0))
    for entity, boon in seen.each(Boon):
        seen.update(entity, Boon, first=boon.first - thrown)
    if paused := seen.find(GAME, Paused):
        before = {
            slot: Throws(value.count - thrown) if isinstance(value, Throws) else value
            for slot, value in paused.before.slots.items()
            if slot[0] is not Activations
        }
        seen.update(GAME, Paused, before=Changes(before))
