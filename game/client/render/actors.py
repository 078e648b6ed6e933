"""Pieces as the stage holds them: how each looks now, which may trail the battle."""

from dataclasses import dataclass

from game.board.field import board
from game.board.hexes import around
from game.client.art import stands
from game.client.art.figures import emblem
from game.client.art.geometry import Point
from game.client.art.pen import Sprite
from game.client.art.walls import HEIGHTS, Masonry
from game.engine.state import Gone, Pending, Piece, Place, Position, Side
from game.engine.world import Entity, World, derived

BEHIND_LOW_WALL = 13


@dataclass(eq=False)
class Actor:
    id: Entity
    figure: str
    colour: str
    seat: int
    place: Place
    at: Point  # flat: the ground under it
    left: bool
    now: int = 0
    full: int = 0
    most: int = 0
    loss: int = 0
    gain: int = 0
    led: bool = False
    spent: bool = False
    lift: float = 0
    line: int | None = None
    awake: int = 0  # how many animations hold it; while any does, it is drawn every frame
    hop: float | None = None
    striking: bool = False
    alpha: float = 1
    marks: tuple[object, tuple[Sprite, ...], Sprite] | None = None  # its flag and plate, and what they were made for

    @property
    def ranks(self) -> stands.Ranks:
        count = stands.figure_count(self.figure, self.now, self.most)
        return stands.Ranks(self.figure, self.colour, count, self.led, self.left, self.line)

    @property
    def feet(self) -> Point:
        return self.at[0], self.at[1] - self.lift

    def plate(self, lit: bool, badge: str | None) -> stands.Plate:
        gain = min(self.gain, self.most - self.now)
        return stands.Plate(
            emblem(self.figure), self.colour, self.now, self.full, self.loss, gain, self.spent, lit, badge
        )


def footing(wall: Masonry | None) -> tuple[float, int | None]:
    """How far above the ground a unit in this hex stands, and the line that it takes."""
    if wall is None or wall.state == "ruined" or wall.shape == "fort":
        return 0, None
    return HEIGHTS.get(wall.shape, BEHIND_LOW_WALL), 0 if wall.shape == "tower" else wall.axis


@derived(Piece)
def _structures(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "structure"]


def masonry(world: World) -> dict[Place, Masonry]:
    """Every wall and ruin, with the neighbours that it joins."""
    found: dict[Place, tuple[Piece, str]] = {}
    for entity in _structures(world):
        position, gone, piece = world.find(entity, Position), world.find(entity, Gone), world.get(entity, Piece)
        if position:
            found[position.at] = piece, "cracked" if world.has(entity, Pending) else "whole"
        elif gone and gone.at and gone.fate == "breached":
            found.setdefault(gone.at, (piece, "ruined"))
    joining = {place for place, (piece, _) in found.items() if piece.figure != "fort"}
    walls: dict[Place, Masonry] = {}
    for place, (piece, state) in sorted(found.items()):
        near = around(place)
        ways = [way for way in range(6) if near[way] in joining and place in joining]
        ways = [way for way in ways if way % 3 == 0 or not {0, 3} & {(way + 1) % 6, (way - 1) % 6} & set(ways)] or ways
        if len(ways) == 1 and near[(ways[0] + 3) % 6] not in board(world):
            ways.append((ways[0] + 3) % 6)
        straight = len(ways) == 2 and abs(ways[0] - ways[1]) == 3
        meets_low_wall = any(found[near[way]][0].figure == "low-wall" for way in ways if near[way] in found)
        crowded = any(other in walls and walls[other].shape == "tower" for other in near)
        towered = piece.figure == "high-wall" and ways and (not straight or meets_low_wall) and not crowded
        if state == "ruined":  # stumps stay only against what still stands
            ways = [way for way in ways if near[way] not in found or found[near[way]][1] != "ruined"]
        links = tuple(sorted(60 * way for way in ways))
        walls[place] = Masonry("tower" if towered else piece.figure, links, world.get(piece.side, Side).colour, state)
    return walls
