"""The statuses that the game master can set."""

from game.engine.state import round_of
from game.engine.world import Entity, World
from game.rules.battalion.components import Reacted, Unseen, Wall
from game.rules.battalion.profile import has_reaction
from game.rules.core.overruling import marker


def _is_battalion(world: World, piece: Entity) -> bool:
    return not world.has(piece, Wall)


SWITCHES = {
    "countered": marker(lambda world: Reacted(round_of(world)), _is_battalion)._replace(
        is_on=lambda world, piece: not has_reaction(world, piece)
    ),
    "unseen": marker(lambda world: Unseen(), _is_battalion),
}
