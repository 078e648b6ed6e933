"""A structure cut open: who is on each story, what it has left, and what the piece in hand can do there."""

from collections.abc import Callable, Mapping, Sequence

from game.client.art.palette import (
    BAD,
    FAINT,
    GOLD,
    GOOD,
    INK,
    MUTED,
    PANEL,
    PENDING,
    RULE,
    STONE,
    TEXT,
    WELL,
    WOOD,
    legible,
    mix,
    tone,
)
from game.client.art.pen import Pen
from game.client.hud.actions import Button
from game.client.hud.canvas import Canvas, Control
from game.client.hud.odds import colour_of
from game.engine.orders import notation
from game.engine.rulebook import Building, Story
from game.engine.state import Piece, Place, Portal, Strength, is_hero, name_of
from game.engine.world import Entity, World

WIDTH, HEAD, ROW, DOOR_ROW = 372, 48, 52, 34
LEFT, TEXT_LEFT = 14, 72
FABRICS = {"palisade": WOOD, "siege-tower": WOOD, "rampart": "#9a8a5e", "iron-wall": "#8a94a3"}


def height(world: World, structure: Entity, stories: int) -> float:
    return HEAD + ROW * stories + DOOR_ROW * world.has(structure, Portal) + 10


def paint(
    canvas: Canvas,
    world: World,
    site: tuple[Entity, Building, Place],
    lit: int | None,
    offers: Mapping[int, Sequence[Button]],
    pick: Callable[[Entity], Control],
) -> None:
    """`lit` is the story pointed at. `offers` are the orders for each story, with 0 for the door or gate."""
    structure, building, place = site
    stories = building.blocks[place]
    canvas.text(name_of(world, structure), LEFT, 29, 21, legible(colour_of(world, structure)), "name", room=WIDTH - 90)
    canvas.text(notation(place), WIDTH - 14, 27, 15, MUTED, align=1)
    for number, story in enumerate(stories, 1):
        y = HEAD + ROW * (len(stories) - number)
        if number == lit:
            canvas.slab((TEXT_LEFT - 8, y, WIDTH - TEXT_LEFT, ROW - 1), mix(PANEL, GOLD, 0.14), 4, GOLD)
        else:
            canvas.fill((TEXT_LEFT - 8, y + ROW - 1, WIDTH - TEXT_LEFT, 1), RULE)
        _section(canvas, y, FABRICS.get(building.shape, STONE), story, number, number == len(stories))
        state = f"Falls in round {story.falls}" if story.falls else "Breached" if story.breached else ""
        _soundness(canvas, y, story.now, story.full, state, _buttons(canvas, y + 3, offers.get(number, ())))
        _garrison(canvas, world, y + 27, story, pick)
    if portal := world.find(structure, Portal):
        y = HEAD + ROW * len(stories)
        canvas.icon("door", LEFT + 22, y + 17, BAD if not portal.now else TEXT, 0.9)
        state = portal.name.capitalize() + " broken" * (not portal.now)
        _soundness(canvas, y + 3, portal.now, portal.full, state, _buttons(canvas, y + 6, offers.get(0, ())))


def _section(canvas: Canvas, y: float, colour: str, story: Story, number: int, top: bool) -> None:
    """The story's own slice of the building, with its number."""
    pen, (left, right, floor) = Pen(), (LEFT, LEFT + 44, y + ROW)
    wall, lid = tone(colour, -0.2), y + 16 * top
    pen.rect((left, lid, 44, floor - lid), WELL if not top else PANEL)
    for x in (left, right - 7):
        pen.rect((x, lid, 7, floor - lid), wall)
        pen.rect((x - 2, lid - 7, 11, 8), tone(colour, 0.1)) if top else None
    pen.rect((left, floor - 5, 44, 5), colour)
    if story.breached:
        pen.poly([(left - 1, floor - 7), (left + 8, floor - 12), (left + 8, lid + 7), (left - 1, lid + 12)], PANEL)
    elif story.now < story.full:
        pen.line([(left + 4, lid + 5), (left + 2, lid + 13), (left + 5, lid + 19), (left + 2, lid + 28)], INK, 1.4)
    canvas.draw(pen)
    canvas.text(str(number), left + 22, floor - 14, 20, TEXT, "bold", 0.5)


def _buttons(canvas: Canvas, y: float, offers: Sequence[Button]) -> float:
    """From the right. Gives where the leftmost begins."""
    x = WIDTH - 12.0
    for offer in offers[:2]:
        width = canvas.measure(offer.label, 14, "bold") + 16
        x -= width
        canvas.slab((x, y, width, 22), "#f5d683", 4, low="#cf9f42")
        canvas.text(offer.label, x + width / 2, y + 16, 14, INK, "bold", 0.5)
        canvas.control((x, y, width, 22), offer.control)
        x -= 4
    return x


def _soundness(canvas: Canvas, y: float, now: int, full: int, state: str, limit: float) -> None:
    canvas.fill((TEXT_LEFT, y + 11, 44, 7), RULE)
    if now:
        canvas.fill((TEXT_LEFT, y + 11, max(2, 44 * now / full), 7), GOOD if now * 2 > full else PENDING)
    harmed = state.startswith(("Falls", "Breached")) or not now
    words = [(f"{now}/{full}  " * bool(now), TEXT), (state, BAD if harmed else MUTED)]
    canvas.runs([(text, colour, "body") for text, colour in words], TEXT_LEFT + 50, y + 20, 15, limit - TEXT_LEFT - 52)


def _garrison(canvas: Canvas, world: World, y: float, story: Story, pick: Callable[[Entity], Control]) -> None:
    units = [piece for piece in story.occupants if not is_hero(world, piece)]
    spare = max(0, story.room - len(units))
    if not story.occupants:
        canvas.text(f"Empty: room for {spare}" if spare else "Solid", TEXT_LEFT, y + 15, 14, FAINT)
        return
    x, room = float(TEXT_LEFT), (WIDTH - TEXT_LEFT - 12 - 26 * bool(spare)) / len(story.occupants)
    for piece in story.occupants:
        label, colour = f"{world.get(piece, Strength).now} {world.get(piece, Piece).name}", colour_of(world, piece)
        width = min(room - 3, canvas.measure(label, 14) + 12)
        canvas.slab(
            (x, y, width, 20), mix(PANEL, colour, 0.3), 10 if is_hero(world, piece) else 3, mix(PANEL, colour, 0.8)
        )
        canvas.text(label, x + 6, y + 15, 14, TEXT, room=width - 9)
        canvas.control((x, y, width, 20), pick(piece))
        x += width + 3
    if spare:
        canvas.text(f"+{spare}", x + 3, y + 15, 14, FAINT)
        canvas.control((x, y, 24, 20), Control(tip=f"Room for {spare} more.", name="Room"))
