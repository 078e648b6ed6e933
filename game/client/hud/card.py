"""The card of the piece in hand."""

from functools import lru_cache

import pygame

from game.board.field import board
from game.client.art import areas, portraits
from game.client.art.geometry import Point
from game.client.art.palette import GOOD, MUTED, PANEL, PENDING, RULE, TEXT, TONES, WELL, tone
from game.client.art.plans import SHAPES, Masonry
from game.client.hud.canvas import Canvas, Control
from game.client.hud.top_bar import crest
from game.client.render.camera import flat_point
from game.client.render.masonry import alone
from game.engine.names import counted, plural
from game.engine.rulebook import Rulebook, Tag
from game.engine.state import Pending, Piece, Side, Strength
from game.engine.story import is_wall
from game.engine.world import Entity, World

SIZE = 420, 196
PORTRAIT = 112, 118
TOPIC, STRENGTH = "the card", "strength"  # in the rules


@lru_cache(maxsize=32)
def _likeness(
    figure: str, blocks: tuple[tuple[Masonry, Point], ...] | None, colour: str, led: bool, size: tuple[int, int]
) -> pygame.Surface:
    if blocks is None:
        return portraits.portrait(figure, colour, led, size)
    if blocks:
        return portraits.building(blocks, colour, size)
    picture = portraits.backdrop(colour, size)
    areas.area(figure, 0, 0, size[0] / 132, (0, 180)).draw(picture, size[0] / 2, size[1] * 0.7)
    return picture


def _portrait(rules: Rulebook, world: World, piece: Entity, colour: str, size: tuple[int, int]) -> pygame.Surface:
    own, blocks = world.get(piece, Piece), None
    if own.kind == "structure" and (building := rules.building(world, piece)):
        hexes = [(wall, flat_point(board(world), place)) for place, wall in alone(world, piece, building).items()]
        blocks = tuple(sorted(hexes, key=lambda block: block[1][1] + block[0].nearness))
    elif own.kind == "structure":
        blocks = ((Masonry(own.figure, (0, 180), colour), (0, 0)),) * (own.figure in SHAPES)
    return _likeness(own.figure, blocks, colour, rules.look(world, piece).led, size)


def paint(
    canvas: Canvas, rules: Rulebook, world: World, piece: Entity, pictures: dict[str, bytes], others: int
) -> None:
    """`others` is how many more pieces are selected with it."""
    own, card, strength = world.get(piece, Piece), rules.card(world, piece), world.get(piece, Strength)
    colour, size = world.get(own.side, Side).colour, (canvas.px(PORTRAIT[0]), canvas.px(PORTRAIT[1]))
    picture = portraits.own(pictures[own.picture], size) if own.picture in pictures else None
    canvas.picture(picture or _portrait(rules, world, piece, colour, size), 14, 14)
    canvas.slab((101, 107, 22, 22), tone(colour, -0.4), 4)
    canvas.icon(crest(world.get(own.side, Side)), 112, 118, TEXT, 0.62)
    canvas.runs([(own.name, TEXT, "name")], 140, 38, 25, 268)
    canvas.text(f"and {counted(others, 'other')}" if others else card.subtitle, 140, 59, 15, MUTED, room=268)
    canvas.control((140, 14, 268, 50), Control(tip=card.subtitle, name=own.name, rule=TOPIC))
    if not is_wall(world, piece):
        word = _word(rules, own)
        _strength(canvas, word, strength, world.find(piece, Pending) or Pending(), colour)
        tip = strength_tip(rules, world, piece)
        canvas.control((140, 72, 268, 22), Control(tip=tip, name=plural(word).title(), rule=STRENGTH))
    x = 140.0
    for index, tag in enumerate(card.tags):
        last = index == len(card.tags) - 1
        if x + canvas.measure(tag.label, 15) + 16 > (408 if last else 370):
            rest = card.tags[index:]
            tip = "\n".join(f"{each.label}: {each.help}" for each in rest)
            chip(canvas, f"+{len(rest)}", (x, 107), MUTED, Control(tip=tip, name="Also", rule=topic(tag)))
            break
        x = chip(canvas, tag.label, (x, 107), TONES[tag.tone], Control(tip=tag.help, name=tag.label, rule=topic(tag)))
    each = 396 / max(1, len(card.figures))
    for index, figure in enumerate(card.figures):
        area = 14 + index * each, 142, each - 4, 42
        canvas.slab(area, WELL)
        canvas.icon(figure.icon, area[0] + 19, 163, MUTED, 0.9)
        canvas.text(figure.label, area[0] + min(36, each - 7 - canvas.measure(figure.label, 13)), 158, 13, MUTED)
        canvas.runs([(figure.value, TEXT, "bold")], area[0] + 36, 178, 20 if len(figure.value) < 6 else 16, each - 40)
        canvas.control(area, Control(tip=figure.help, name=figure.label, rule=figure.label))


def topic(tag: Tag) -> str:
    """A name of the player's own, such as a spell's, has no rule to itself."""
    return f"{tag.label}|any other chip"


def chip(canvas: Canvas, text: str, corner: Point, colour: str, control: Control) -> float:
    """Gives where the next one goes."""
    after = canvas.chip(text, *corner, colour)
    canvas.control((*corner, after - 6 - corner[0], 23), control)
    return after


def _word(rules: Rulebook, piece: Piece) -> str:
    return {"hero": "hp", "structure": "shp"}.get(piece.kind, rules.strength_word)


def strength_tip(rules: Rulebook, world: World, piece: Entity) -> str:
    strength, pending = world.get(piece, Strength), world.find(piece, Pending) or Pending()
    word = _word(rules, world.get(piece, Piece))
    spelt = {"hp": "hit point", "shp": "structural hit point", "uhp": "unit hit point"}.get(word, word)
    waiting = [
        f"{counted(n, word)} will be {how} at the end of the round."
        for n, how in ((pending.loss, "lost"), (pending.gain, "gained"))
        if n
    ]
    return " ".join([f"{counted(strength.now, spelt)} left of {strength.full:,}.", *waiting])


def _strength(canvas: Canvas, word: str, strength: Strength, pending: Pending, colour: str) -> None:
    left, figures = canvas.label(plural(word), 140, 87) + 10, f"{strength.now:,} / {strength.full:,}"
    right = canvas.text(figures, 406, 88, 16, TEXT, "bold", 1)
    room = right - canvas.measure(figures, 16, "bold") - 8 - left
    gained = min(strength.most, strength.now + pending.gain)
    slots = max(strength.full, gained)
    pitch = min(20.0, room / slots)
    bands = (slots, RULE), (gained, GOOD), (strength.now, PENDING), (strength.now - pending.loss, tone(colour, 0.22))
    for count, shade in (band for band in bands if band[0] > 0):
        canvas.fill((left, 77, count * pitch, 11), shade)
    for index in range(1, slots + 1) if pitch > 8 else ():
        canvas.fill((left + index * pitch - 3, 77, 3.5, 11), PANEL)
