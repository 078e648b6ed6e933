"""The plates, tags and facing marks of bodies on squares, and the plates of gates."""

from collections.abc import Collection

from game.board.field import structures_at
from game.client.art import plates, stands
from game.client.art.geometry import HALF_SQUARE, SQUASH, Point, turned
from game.client.art.palette import GOLD, REACH, TEXT, TONES
from game.client.render.bodies import Body, Mark
from game.client.render.camera import Camera
from game.client.render.stage import Stage
from game.engine.state import Strength
from game.engine.world import Entity

DROP = 24  # from the middle of a square to the top of a plate
DEEPEST = 3.5 * 2 * HALF_SQUARE * SQUASH  # a deeper body has its plate in its middle, where it is likelier to be seen
SQUARES_A_CHEVRON = 3


def _size(camera: Camera) -> float:
    return round(min(camera.scale, camera.level * (2.6 if camera.far else 1.3)), 2)


def _front(body: Body) -> list[Point]:
    """The middles of equal lengths of its front rank."""
    head = body.squares[0]
    depths = [turned([(x, y / SQUASH)], -head.heading)[0][0] for x, y in (square.at for square in body.squares)]
    rank = [each for each, depth in zip(body.squares, depths, strict=True) if abs(depth - depths[0]) < 20]
    (x0, y0), (x1, y1) = body.point(head), body.point(head if body.look.trails else rank[-1])
    count = 1 if body.look.trails else max(1, len(rank) // SQUARES_A_CHEVRON)
    return [(x0 + (x1 - x0) * (i + 0.5) / count, y0 + (y1 - y0) * (i + 0.5) / count) for i in range(count)]


def _plate_point(body: Body) -> Point:
    """Under the middle of its nearest row."""
    (x, y), points = body.feet, [body.point(square) for square in body.squares]
    nearest = max(v for _, v in points)
    if 2 * (nearest - y) > DEEPEST or body.look.trails:
        return x, min((v for _, v in points), key=lambda v: abs(v - y + 1)) + DROP
    row = [u for u, v in points if v > nearest - 20]
    return (min(row) + max(row)) / 2, nearest + (6 if body.height and body.hero else DROP)


def labels(body: Body, camera: Camera, lit: bool, badge: str | None, note: str | None) -> list[Mark]:
    """As flat offsets from its middle. Its plate or token is the last."""
    level, size, (x, y), tag = camera.level, _size(camera), body.feet, body.look.tag
    if body.nook is not None:
        shown = not camera.far and (lit or body.now < body.full or body.hunted)
        star = [(plates.pill("Target", GOLD, size, 11), 0, 20.0)] * (shown and body.hunted)
        return [*star, (plates.health(body.now, body.full, lit, size), 0, 13)] if shown else []
    if body.look.common and not camera.far:
        under = [(plates.pill(tag.label, TONES[tag.tone], size, 11), 0, 19 + 7 * size / level)] if tag else []
        over = [(plates.pill(note, GOLD, size), 0, -62)] if note else []
        return [*under, *over, (plates.health(body.now, body.full, lit, size), 0, 19)]
    heading, state = body.squares[0].heading, body.plate(lit, badge)
    grown = 2 if camera.far else 1
    chevron = stands.chevron(heading, 41 // grown, GOLD if lit else TEXT, level * grown)
    facing: list[Mark] = [] if body.hero else [(chevron, u - x, v - y) for u, v in _front(body)]
    words = [(f"Height {round(body.height)}", REACH)] * (body.height >= 0.5)
    words += [(tag.label, TONES[tag.tone])] if tag else []
    if camera.far:
        token = plates.token(state, body.seat, max(0.55, size))
        return [
            *facing,
            *((plates.pill(*each, max(0.7, size), 11), 0, 13 * size / level) for each in words),
            (token, 0, 0),
        ]
    u, v = _plate_point(body)
    u, v = u - x, v - y - 7 * (heading == 90 and not body.hero)
    if heading == 90:  # the marks go below the plate and its tags
        facing = [(mark, dx, max(dy, v - 33 + (16 + 15 * len(words)) * size / level)) for mark, dx, dy in facing]
    tagged = max(size, plates.LEAST_TAG)
    pills = [
        (plates.pill(*each, tagged, 11), u, v + 15 * (size + row * tagged) / level) for row, each in enumerate(words)
    ]
    notes: list[Mark] = [(plates.pill(note, GOLD, size), 0, -62)] if note else []
    return [*facing, *pills, *notes, (plates.plate(state, size), u, v)]


def gates(stage: Stage, lit: Collection[Entity]) -> list[Mark]:
    """What is left of each gate that has been struck."""
    found: list[Mark] = []
    for place, wall in () if stage.camera.far else stage.walls.items():
        if wall.square and wall.door_wear and (gate := structures_at(stage.world).get(place)):
            strength, (x, y) = stage.world.get(gate, Strength), stage.point(place)
            state = plates.Plate("shield", wall.colour, strength.now, strength.full, lit=gate in lit, wide=True)
            found.append((plates.plate(state, _size(stage.camera)), x, y + DROP))
    return found
