"""Generates the ground for a skirmish."""

import random

from game.board.hexes import HexBoard, around
from game.engine.state import Place

PATCHES = (("f", 5, 14), ("h", 5, 12), ("w", 3, 7), ("f", 3, 8), ("b", 2, 4), ("m", 2, 5), ("h", 3, 7))  # least, most
PLACES_FOR_A_PATCH = 42


def centre_zone(field: HexBoard, units: int) -> list[Place]:
    """The ground to hold: exactly central, and larger for larger armies."""
    middle = field.width // 2, field.height // 2
    radius = 1 if units <= 24 else 2 if units <= 70 else 3
    places = field.within(middle, min(radius, max(0, field.height // 2 - 2)))
    return sorted({*places, *map(field.opposite, places)})


def landscape(source: random.Random, field: HexBoard, keep_clear: set[Place], mirror: bool) -> tuple[str, ...]:
    """Woods, hills and fields, with a road from edge to edge and sometimes a stream on a flank."""
    ground = dict.fromkeys(field, ".")
    places = list(ground)
    for index in range(len(places) // PLACES_FOR_A_PATCH):
        letter, least, most = PATCHES[index % len(PATCHES)]
        patch = [source.choice(places)]
        for _ in range(source.randint(least, most) * 2):
            patch.append(source.choice(field.neighbours[source.choice(patch[-4:])] or patch))
        ground |= {place: letter for place in patch if place not in keep_clear or letter in "wh"}
    if field.width >= 16 and source.random() < 0.6:
        for place in _meander(source, field, source.choice((1, field.width - 2)), 1):
            ground[place] = "=" if place[1] % 4 == 2 or place in keep_clear else "~"
    for place in _meander(source, field, field.width // 2, max(1, field.width // 12)):
        ground[place] = "r"
    if mirror:
        ground = {place: ground[min(place, field.opposite(place), key=lambda at: at[::-1])] for place in places}
    return tuple("".join(ground[column, row] for column in range(field.width)) for row in range(field.height))


def _meander(source: random.Random, field: HexBoard, column: int, stray: int) -> list[Place]:
    """A line from the north edge to the south that passes its column at the middle row."""
    line = []
    for ways in (1, 2), (4, 5):
        place = column, field.height // 2
        while place in field:
            line.append(place)
            ahead = [around(place)[way] for way in ways]
            inside = [at for at in ahead if abs(at[0] - column) <= stray and 0 <= at[0] < field.width]
            place = source.choice(inside or ahead)
    return line
