"""Generates the ground for a skirmish."""

import random

from game.board.field import Board
from game.engine.state import Place

PATCHES = (  # each letter, with the least and the most of its size
    ("f", 7, 18),
    ("h", 6, 14),
    ("w", 3, 8),
    ("f", 3, 8),
    ("b", 2, 4),
    ("f", 5, 12),
    ("m", 2, 5),
    ("w", 3, 6),
)
PLACES_FOR_A_PATCH = 26
FORD_SPACING = 4


def centre_zone(field: Board, units: int) -> list[Place]:
    """The ground to hold: exactly central, and larger for larger armies."""
    middle = field.width // 2, field.height // 2
    radius = 1 if units <= 24 else 2 if units <= 70 else 3
    places = field.within(middle, min(radius, max(0, field.height // 2 - 2)))
    return sorted({*places, *map(field.opposite, places)})


def landscape(source: random.Random, field: Board, keep_clear: set[Place], mirror: bool) -> tuple[str, ...]:
    """Woods, hills and farms, with a road from edge to edge and sometimes a stream on a flank."""
    ground = dict.fromkeys(field, ".")
    places = list(ground)

    def lay(letter: str, *where: Place) -> None:
        for place in where:
            ground[place] = ground[field.opposite(place) if mirror else place] = letter

    for index in range(len(places) // PLACES_FOR_A_PATCH // (1 + mirror)):
        letter, least, most = PATCHES[index % len(PATCHES)]
        patch = [source.choice(places)]
        for _ in range(source.randint(least, most) * 2):
            patch.append(
                source.choice([at for at in field.sides(source.choice(patch[: len(patch) // 2 + 1])) if at in field])
            )
        lay(letter, *(place for place in patch if place not in keep_clear or letter in "wh"))
        if letter == "w" and keep_clear.isdisjoint(field.within(patch[-1], 2)):
            lay("B", patch[-1])
    if field.width >= 16 and source.random() < 0.6:
        column = source.choice((1, field.width - 2) if field.kind == "hex" else (2, field.width - 3))
        for place in (*_meander(source, field, column, 1, -1), *_meander(source, field, column, 1, 1)):
            wet = "=" if place[1] % FORD_SPACING == 2 or place in keep_clear or ground[place] == "=" else "~"
            lay(wet, place)
    for way in (1,) if mirror else (1, -1):
        road = _meander(source, field, field.width // 2, max(1, field.width // 12), way)
        lay("r", *road)
        if mirror and field.distance(road[0], other_half := field.opposite(road[0])) > 1:
            lay("r", min(field.neighbours[road[0]], key=lambda place: field.distance(place, other_half)))
    return tuple("".join(ground[column, row] for column in range(field.width)) for row in range(field.height))


def _meander(source: random.Random, field: Board, column: int, stray: int, way: int) -> list[Place]:
    """A line from a column of the middle row to the south edge (way 1) or the north (-1)."""
    line, place = [], (column, field.height // 2)
    while place in field:
        line.append(place)
        ahead = [at for at in field.around(place) if at[1] == place[1] + way]
        ahead += [at for at in ahead if at in field.sides(place)] * 3 if len(ahead) > 2 else []
        inside = [at for at in ahead if abs(at[0] - column) <= stray and 0 <= at[0] < field.width]
        before, place = place, source.choice(inside or ahead)
        if place in field and place not in field.sides(before):  # it goes round a corner, not through it
            line.append((before[0], place[1]))
    return line
