"""What a side may know. This is the only place where hidden things are taken out of the world."""

from game.engine.agenda import Paused
from game.engine.dice import Seed
from game.engine.secrets import AppearsAs, SeenBy
from game.engine.state import Side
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
    for entity, known in world.each(SeenBy):
        if team not in known.teams:
            seen.destroy(entity)
    if paused := world.find(GAME, Paused):
        secret = seen.undoing().entities() - {GAME}
        before = {slot: value for slot, value in paused.before.slots.items() if slot[1] not in secret}
        seen.update(GAME, Paused, before=Changes(before))
    return seen
