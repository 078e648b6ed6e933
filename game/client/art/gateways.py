"""A gate on a board of squares, whose timber doors show what they have suffered."""

from game.client.art import scars, towers, walls
from game.client.art.geometry import Point, box, ring, turned
from game.client.art.model import Model
from game.client.art.plans import GATE_FOOT, HEIGHTS, Facade, Masonry, Wear, sides

# A wall that runs toward the viewer shows no face, so its gate is a lozenge with doors in both of its near sides.
LOZENGE: list[Point] = [(-19, -46), (19, -46), (58, -2), (19, 36), (-19, 36), (-58, -2)]
DOOR_HALF, DOOR_HEIGHT, TURRET = 19, 42, 15


def gateway(back: Model, front: Model, wall: Masonry) -> None:
    end_on, height = wall.axis == 90, wall.top
    corners = LOZENGE if end_on else turned(GATE_FOOT, wall.axis)
    faces = [sides(corners)[index] for index in ((2, 4) if end_on else (2,))]
    turrets = [(-45, -24), (45, -24)] if end_on else turned([(-44, 18), (44, 18)], wall.axis)
    towers.high_wall_under(back, wall, 40)
    for at in turrets if end_on else ():
        _turret(back, at, height, wall.colour)
    back.prism(corners, 0, height, course=7.2, top=walls.WALK)
    walls.battlements(back, front, [sides(corners)[i] for i in ((1, 2, 4, 5) if end_on else (0, 2))], height)
    for (x0, _), (x1, _) in faces:
        face = Facade(tuple(corners), (x0 + x1) / 2, 1 if x0 - x1 > 70 else 0.75)
        scars.door(back, face, DOOR_HALF, DOOR_HEIGHT, wall.door_wear)
        for across in (-28, 27)[: wall.door_wear - 1] if wall.door_wear > Wear.CHIPPED else ():
            scars.fissures(back, face, (across * face.squeeze * 0.8, height * 0.75), 14, 4, height)
        x, y = face.ground()
        walls.heap(back, "palisade", 3 * wall.door_wear, (18, 5), 0, (x, y + 10))
    if end_on and 90 in wall.links:
        back.prism(box(-19, 36, 19, 48.3), 0, HEIGHTS["high-wall"], top=walls.WALK)
    for at in () if end_on else sorted(turrets, key=lambda at: at[1]):
        _turret(front if at[1] > 30 else back, at, height, wall.colour)


def _turret(model: Model, at: Point, height: float, colour: str) -> None:
    model.prism(turned(ring(TURRET, 12), 0, at), 0, height + 12, course=7.2, taper=0.95)
    model.opening(at[0], at[1] + TURRET, 30)
    towers.cone(model, at, TURRET + 4, height + 12, colour)
