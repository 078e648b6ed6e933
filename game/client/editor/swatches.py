"""The small pictures of the palette, drawn by the same hands as the field."""

import pygame

from game.board.field import make_board
from game.client.art import portraits
from game.client.art.plans import Masonry
from game.client.render import ground, scenery
from game.client.render.camera import flat_point
from game.client.render.groundwork import finish
from game.client.render.land import Land
from game.client.render.masonry import masonry
from game.engine.state import Piece, Position, Side
from game.files.drafting.samples import Sample

Size = tuple[int, int]
SPAN = 110  # flat: how much ground a swatch shows from top to bottom
CROSSINGS = {"+": ("...~...", "rrr+rrr"), "=": ("...~...", "rrr=rrr")}


def terrain(letter: str, running: bool, size: Size) -> pygame.Surface:
    """One place of it on grass, or a length of it if it is `running`."""
    lone = "..." + letter + "..."
    plain, middle = CROSSINGS.get(letter, ("." * 7, letter * 7 if running else lone))
    land, zoom = Land(make_board("hex", (plain, plain, plain, middle, plain, plain, plain))), round(size[1] / SPAN, 2)
    if letter in CROSSINGS:
        land = Land(make_board("square", land.field.rows))
    (x, y), window = flat_point(land.field, (3, 3)), pygame.Rect((0, 0), size)
    window.center = round(x * zoom), round((y - 16 * (letter in "fFB#")) * zoom)
    picture = finish(ground.paint(land, window, zoom))
    for prop in sorted(scenery.standing(land, (3, 3)), key=lambda prop: prop.at[1]):
        for part in prop.make(zoom).shadow, prop.make(zoom).body:
            part.draw(picture, prop.at[0] * zoom - window.x, prop.at[1] * zoom - window.y)
    return picture


def blocks_of(sample: Sample) -> dict[tuple[int, int], Masonry]:
    walls = masonry(sample.survey.rules, sample.survey.world)
    return {
        place: wall if wall.links or wall.height else wall._replace(links=(0, 180)) for place, wall in walls.items()
    }


def likeness(sample: Sample, size: Size) -> pygame.Surface:
    world = sample.survey.world
    if not world.has(sample.piece, Position):
        return portraits.backdrop("grey", size)
    piece = world.get(sample.piece, Piece)
    colour, field = world.get(piece.side, Side).colour, make_board(sample.survey.rules.grid, (".",))
    if piece.kind == "structure" and (walls := blocks_of(sample)):
        (x, y), ordered = flat_point(field, min(walls)), sorted(walls, key=lambda at: (at[1], walls[at].nearness))
        points = [flat_point(field, place) for place in ordered]
        blocks = [(walls[place], (u - x, v - y)) for place, (u, v) in zip(ordered, points, strict=True)]
        return portraits.building(blocks, colour, size)
    return portraits.portrait(piece.figure, colour, False, size)
