"""The places that a stroke takes in."""

import math

from game.board.field import Board
from game.engine.state import Place


def line(field: Board, start: Place, end: Place, tight: bool) -> list[Place]:
    """As straight as the board allows. A `tight` one leaves no corner to slip through."""
    (x0, y0), (x1, y1), path = field.centre(start), field.centre(end), [start]
    tight = tight and field.kind != "hex"

    def left(place: Place) -> int:
        return abs(place[0] - end[0]) + abs(place[1] - end[1]) if tight else field.distance(place, end)

    def astray(place: Place) -> float:
        x, y = field.centre(place)
        return round(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)), 6)

    while path[-1] != end:
        steps = (field.sides if tight else field.around)(path[-1])
        path.append(min(steps, key=lambda at: (left(at), at not in field and end in field, astray(at))))
    return path


def led_on(field: Board, trail: list[Place], to: Place, tight: bool) -> list[Place]:
    """A freehand trail, led on to a place. Going back along it takes it up, and it cuts its own corners."""
    trail = list(trail)
    for place in line(field, trail[-1], to, tight)[1:]:
        if len(trail) > 1 and place == trail[-2]:
            trail.pop()
        elif len(trail) > 1 and place in (field.sides if tight else field.around)(trail[-2]):
            trail[-1] = place
        else:
            trail.append(place)
    return trail


def disc(field: Board, centre: Place, radius: int) -> list[Place]:
    reach = (radius + 0.45) * field.spacing[0]
    near = field.within(centre, radius) if centre in field else []
    return [place for place in near if math.dist(field.centre(place), field.centre(centre)) <= reach]


def patch(field: Board, start: Place) -> set[Place]:
    """All the ground of one kind that joins a place."""
    found, edge, letter = {start}, [start], field.letter(start)
    while edge:
        for near in field.sides(edge.pop()):
            if near not in found and near in field and field.letter(near) == letter:
                found.add(near)
                edge.append(near)
    return found


def box(one: Place, other: Place) -> list[Place]:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
