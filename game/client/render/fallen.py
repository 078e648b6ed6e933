"""The slain stands, gathered on the table beside the mat."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pygame

from game.board.field import Board
from game.client.art import bases
from game.client.art.geometry import Point
from game.client.art.lettering import words
from game.client.art.pen import Sprite
from game.client.render import mat
from game.client.render.bodies import Mark
from game.engine.state import Gone, Piece, Side, Strength
from game.engine.world import Entity, World

GAPS, COLUMNS = (66, 62), 3
BAND = 0.52, 0.72  # of the way down the mat: between the dice tray and the log, when all of the mat is in view
LAYERS = 0, 0.5  # the second stands in the gaps of the first; any more are only counted
CHALK = "#e2cfa8"


class Casualty(NamedTuple):
    piece: Entity
    stand: bases.Stand


def slain(world: World) -> Counter[Entity]:
    """How many stands each piece has lost. Those that ran off the table are not among them."""
    found = Counter[Entity]()
    for piece, strength in world.each(Strength):
        kind, gone = world.get(piece, Piece).kind, world.find(piece, Gone)
        if kind == "unit":
            found[piece] = strength.full - (gone.strength if gone else strength.now)
        elif kind == "hero" and gone and gone.fate == "destroyed":
            found[piece] = 1
    return +found


class Fallen:
    def __init__(self, field: Board, touch: Callable[[pygame.FRect], None]) -> None:
        extent, self._touch = mat.flat_extent(field), touch
        self.corner = extent.right + 66, extent.top + extent.h * BAND[0] + 64
        self.rows = max(2, int((extent.top + extent.h * BAND[1] - self.corner[1]) / GAPS[1]) + 1)
        self.room = self.rows * COLUMNS * len(LAYERS)
        self.casualties: list[Casualty] = []
        self.carried: set[int] = set()  # those that are still on their way

    @property
    def area(self) -> pygame.FRect:
        (x, y), (across, down) = self.corner, GAPS
        return pygame.FRect(x - 80, y - 110, across * COLUMNS + 140, down * self.rows + 150)

    def point(self, index: int) -> Point:
        """Three abreast, and then between those. When there is no more room, they go to the last place."""
        index = min(index, self.room - 1)
        layer, place = divmod(index, self.rows * COLUMNS)
        row, column = (each + LAYERS[layer] for each in divmod(place, COLUMNS))
        x, y = self.corner[0] + column * GAPS[0], self.corner[1] + row * GAPS[1]
        return x + (index * 7 % 9 - 4), y + (index * 5 % 11 - 5)

    def add(self, world: World, piece: Entity) -> int:
        known, dice = world.get(piece, Piece), random.Random(len(self.casualties))
        heading, colour = dice.choice((60, 75, 105, 120, 135, 225, 255, 285)), world.get(known.side, Side).colour
        stand = bases.Stand(known.figure, colour, heading, heading > 180, dice.randrange(3), known.kind == "hero")
        self.casualties.append(Casualty(piece, stand))
        return len(self.casualties) - 1

    def set_down(self, *indices: int) -> None:
        for index in indices:
            self.carried.discard(index)
            self._touch(pygame.FRect(self.point(index), (0, 0)).inflate(110, 190))
            self._touch(pygame.FRect(self.area.topleft, (mat.ROOM + 100, 90)))

    def sync(self, world: World) -> None:
        wanted, shown = slain(world), Counter(each.piece for each in self.casualties)
        if shown - wanted:
            self.casualties, self.carried, shown = [], set(), Counter()
            self._touch(self.area)
        self.set_down(*[self.add(world, piece) for piece in sorted((wanted - shown).elements())])

    def marks(self, seen: pygame.FRect, zoom: float, scale: float) -> Iterator[Mark]:
        if not (self.casualties and seen.colliderect(self.area)):
            return
        size = round(min(16 * scale, 24 * zoom))
        title = words(f"THE FALLEN · {len(self.casualties) - len(self.carried)}", "bold", size, CHALK, size // 12)
        yield Sprite(title.image, -title.image.width // 2, title.dy), self.corner[0] + GAPS[0], self.corner[1] - 56
        near = seen.inflate(130, 200)
        for index, casualty in enumerate(self.casualties[: self.room]):
            if index not in self.carried and near.collidepoint(at := self.point(index)):
                yield bases.whole(casualty.stand, zoom), *at
