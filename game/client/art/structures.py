"""The sprites of one hex of any structure."""

from typing import NamedTuple

from game.client.art import gateways, ration, scars, towers, walls
from game.client.art.model import Model, softened
from game.client.art.pen import Sprite, combined
from game.client.art.plans import GATES, HEIGHTS, RUNS, Masonry, Wear
from game.client.art.store import stored


class Wall(NamedTuple):
    """Troops stand between the back and the front."""

    back: Sprite
    front: Sprite
    shadow: Sprite


def wall(masonry: Masonry, zoom: float) -> Wall:
    """Damage is laid over the sound body, so that a hit does not mean building that again."""
    if not masonry.wear:
        return _body(masonry, zoom)
    wear = (Wear.SOUND,) * (len(masonry.wear) - 1) + (Wear.BREACHED if masonry.notched else Wear.SOUND,)
    colour = "" if masonry.shape in RUNS else masonry.colour
    quarter = masonry.quarter and masonry.quarter._replace(masked=False)
    plain = masonry._replace(colour=colour, wear=wear, door=None, door_wear=Wear.SOUND, bridge=None, quarter=quarter)
    body = _body(plain, zoom)
    if not any(masonry.wear) and masonry.door is None and not masonry.broken and masonry.shape not in GATES:
        return body
    return body._replace(back=_scarred(masonry, plain, zoom))


@stored
def _scarred(masonry: Masonry, plain: Masonry, zoom: float) -> Sprite:
    ration.check()
    marks = Model()
    scars.storied(marks, masonry)
    return combined([(_body(plain, zoom).back, 0, 0), (marks.pen.sprite(zoom), 0, 0)])


@stored
def _body(masonry: Masonry, zoom: float) -> Wall:
    ration.check()
    back, front = Model(seed=sum(masonry.links)), Model(seed=1)
    front.shadows = back.shadows
    if masonry.state == "ruined":
        (towers.fallen if masonry.height else walls.ruin)(back, masonry)
    elif masonry.shape == "fort":
        walls.fort(back, front)
    elif masonry.shape == "low-wall":
        walls.low_wall(front, masonry.links, masonry.square)
    elif masonry.shape in RUNS:
        walls.run(back, front, masonry)
    elif masonry.shape in GATES:
        (gateways.gateway if masonry.square else towers.gate)(back, front, masonry)
    elif masonry.quarter:
        towers.keep(back, front, masonry, masonry.quarter)
    else:
        draw = {"tower": towers.wall_tower, "siege-tower": towers.siege_tower}.get(masonry.shape, towers.tower)
        draw(back, front, masonry)
    if masonry.state == "cracked" and masonry.shape != "fort":
        scars.cracks(back if masonry.shape in HEIGHTS else front, masonry)
    return Wall(back.pen.sprite(zoom), front.pen.sprite(zoom), softened(back.shadows, zoom))
