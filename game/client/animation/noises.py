"""Which sound goes with a piece or an event."""

from collections.abc import Sequence

from game.client.art.figures import HOVERING
from game.client.render.actors import Actor
from game.client.render.bodies import Body
from game.engine import events as ev
from game.engine.state import DRAW, Side
from game.engine.world import Entity, World
from game.files.rosters import figures

SIGNALS = "dice", "horn", "drum", "victory", "defeat", "truce"  # for a player, and no part of the scene
PADDING, HOOFED = ("wolf", "dire-wolf", "warg", "worg", "griffon"), ("horse", "centaur")
BLUNT = "claws", "club", "spiked-club", "boulder", "staff", "skull-staff", "bough", "sling"


def gait(actor: Actor) -> str:
    kind = figures().get(actor.figure)
    if actor.look.aloft or (isinstance(actor, Body) and actor.height) or (kind and kind.kin in HOVERING):
        return "wings"
    if kind is None:
        return "feet"
    if kind.engine or {"ram", "gallery"} & {*actor.look.kit}:
        return "wheels"
    if (kind.mount or kind.kin) in PADDING:
        return "paws"
    if kind.mount or kind.kin in HOOFED:
        return "hooves"
    return "feet" if kind.bulk == "foot" else "stamp"


def blow(actor: Actor, at_a_wall: bool) -> str:
    kind = figures().get(actor.figure)
    return "timber" if at_a_wall else "maul" if kind and kind.arms in BLUNT else "steel"


def herald(events: Sequence[ev.AnyEvent], world: World, viewer: Entity | None) -> str | None:
    """A horn for the result, a round or the viewer's own turn, and a drum for any other that is announced."""
    for end in (event for event in events if isinstance(event, ev.Ended)):
        won = viewer is None or end.winner == world.get(viewer, Side).team
        return "truce" if end.winner == DRAW else "victory" if won else "defeat"
    turns = [event for event in events if isinstance(event, ev.TurnBegan) and not event.brief]
    ours = any(turn.side == viewer and turn.leader is None for turn in turns)
    return "horn" if ours or any(isinstance(event, ev.RoundBegan) for event in events) else "drum" if turns else None
