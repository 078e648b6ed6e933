"""A structure cut open: who is on each story, what it has left, and what the piece in hand can do there."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from game.board.field import board, units_at
from game.client.art import lettering
from game.client.art.palette import (
    BAD,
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
from game.client.command.stories import building_at
from game.client.hud.actions import Button
from game.client.hud.canvas import Canvas, Control
from game.client.hud.odds import colour_of
from game.engine.names import counted
from game.engine.orders import notation
from game.engine.rulebook import Rulebook, Story
from game.engine.state import Place, Portal, Strength, is_hero, name_of
from game.engine.world import Entity, World

WIDTH, HEAD, ROW, LINE, DOOR_ROW = 372, 48, 52, 23, 34
LEFT, TEXT_LEFT = 14, 72
FABRICS = {"palisade": WOOD, "siege-tower": WOOD, "rampart": "#9a8a5e", "iron-wall": "#8a94a3"}


class Chip(NamedTuple):
    """A name on a story's row: of an occupant, of those whose ladders reach it, or with no piece its spare room."""

    piece: Entity | None
    label: str
    climbs: bool = False


class Row(NamedTuple):
    story: Story
    lines: list[list[Chip]]

    @property
    def height(self) -> float:
        return ROW + LINE * (len(self.lines) - 1)


class Plan(NamedTuple):
    structure: Entity
    place: Place
    shape: str
    rows: list[Row]  # from the ground up
    pooled: bool  # its stories have one store of shp between them
    height: float


def plan(rules: Rulebook, world: World, place: Place) -> Plan:
    found = building_at(rules, world, place)
    assert found is not None
    (structure, building), rows = found, []
    outside = filter(None, map(units_at(world).get, board(world).neighbours[place]))
    ladders = {unit: rules.look(world, unit).raised for unit in outside}
    for number, story in enumerate(building.blocks[place], 1):
        chips = [Chip(each, f"{world.get(each, Strength).now} {name_of(world, each)}") for each in story.occupants]
        if (spare := story.room - sum(not is_hero(world, each) for each in story.occupants)) > 0:
            chips.append(Chip(None, f"Room for {spare} more" if chips else f"Empty: room for {spare}"))
        climbers = (unit for unit, top in ladders.items() if top == (place, number))
        chips += [Chip(unit, f"Ladders: {name_of(world, unit)}", True) for unit in climbers]
        rows.append(Row(story, _flowed(chips or [Chip(None, "Solid")])))
    pooled = len(rows) > 1 and world.get(structure, Strength).full == rows[0].story.full
    height = HEAD + sum(row.height for row in rows) + DOOR_ROW * world.has(structure, Portal) + 10
    return Plan(structure, place, building.shape, rows, pooled, height)


def _flowed(chips: list[Chip]) -> list[list[Chip]]:
    """On as many lines as it takes to leave every name whole."""
    lines, used = list[list[Chip]](), float(WIDTH)
    for chip in chips:
        width = lettering.width(chip.label, "body", 14) * 1.05 + 15
        if (used := used + width) > WIDTH - TEXT_LEFT - 12:
            lines.append([])
            used = width
        lines[-1].append(chip)
    return lines


def paint(
    canvas: Canvas,
    world: World,
    plan: Plan,
    lit: int | None,
    offers: Mapping[int, Sequence[Button]],
    pick: Callable[[Entity], Control],
    close: Control | None,
) -> None:
    """`lit` is the story that a click means, and `offers` are the orders for each. In both, 0 is the door or gate."""
    structure, y, right = plan.structure, float(HEAD), WIDTH - 14 - 34 * bool(close)
    canvas.runs([(name_of(world, structure), legible(colour_of(world, structure)), "name")], LEFT, 29, 21, right - 64)
    canvas.text(notation(plan.place), right, 27, 15, MUTED, align=1)
    about = f"The structure in hex {notation(plan.place)}, cut open, with its top story first."
    canvas.control(
        (LEFT, 6, right - LEFT, 32), Control(tip=about, name=name_of(world, structure), rule="any structure")
    )
    if close:
        canvas.slab((WIDTH - 38, 9, 26, 26), WELL, 4, RULE)
        canvas.text("×", WIDTH - 25, 29, 22, TEXT, "bold", 0.5)
        canvas.control((WIDTH - 38, 9, 26, 26), close._replace(tip="Esc closes it too."))
    ladder = None
    for number, row in reversed(list(enumerate(plan.rows, 1))):
        story, top = row.story, number == len(plan.rows)
        if number == lit:
            _light(canvas, y, row.height)
        else:
            canvas.fill((TEXT_LEFT - 8, y + row.height - 1, WIDTH - TEXT_LEFT, 1), RULE)
        _section(canvas, y, y + row.height, FABRICS.get(plan.shape, STONE), story, number, top)
        state = f"Falls in round {story.falls}" if story.falls else "Breached" if story.breached else ""
        canvas.control((LEFT, y, WIDTH - 2 * LEFT, row.height), _story_tip(story, number, plan.pooled))
        limit = _buttons(canvas, y + 3, offers.get(number, ()))
        if plan.pooled and not (top or state):
            canvas.text("Shares the shp above", TEXT_LEFT, y + 20, 15, MUTED, room=limit - TEXT_LEFT)
        else:
            _soundness(canvas, y, story.now, story.full, state or "in all" * plan.pooled, limit)
        for index, line in enumerate(row.lines):
            _chips(canvas, world, y + 27 + LINE * index, line, pick)
        y += row.height
        if ladder is None and any(chip.climbs for line in row.lines for chip in line):
            ladder = y - 30
    if ladder is not None:
        _ladder(canvas, ladder, y)
    if portal := world.find(structure, Portal):
        if lit == 0:
            _light(canvas, y, DOOR_ROW)
        about = f"{portal.now} of {portal.full} structural hit points. At 0 it is broken, and open to all."
        canvas.control(
            (LEFT, y, WIDTH - 2 * LEFT, DOOR_ROW), Control(tip=about, name=portal.name.capitalize(), rule=portal.name)
        )
        canvas.icon("door", LEFT + 22, y + 17, BAD if not portal.now else TEXT, 0.9)
        state = portal.name.capitalize() + " broken" * (not portal.now)
        _soundness(canvas, y + 3, portal.now, portal.full, state, _buttons(canvas, y + 6, offers.get(0, ())))


def _story_tip(story: Story, number: int, pooled: bool) -> Control:
    lines = [
        f"{story.now} of {story.full} structural hit points{', shared by its stories' * pooled}; at 0 it is breached.",
        f"It holds {counted(story.room, 'unit')}.",
        *["It is breached: it gives no cover, and can be entered from outside."] * story.breached,
        *[f"It falls, with all above it, at the end of round {story.falls}."] * bool(story.falls),
    ]
    rule = "Collapsing" if story.falls else "Breached" if story.breached else "Stories"
    return Control(tip="\n".join(lines), name=f"Story {number}", rule=rule)


def _garrison(world: World, piece: Entity) -> str:
    strength = world.get(piece, Strength)
    return f"It is on this story, with {strength.now} of its {strength.full} hit points."


def _light(canvas: Canvas, y: float, height: float) -> None:
    canvas.slab((TEXT_LEFT - 8, y, WIDTH - TEXT_LEFT, height - 1), mix(PANEL, GOLD, 0.14), 4, GOLD)


def _ladder(canvas: Canvas, top: float, foot: float) -> None:
    pen = Pen()
    for colour, width in (INK, 4), (PENDING, 1.8):
        for x in (LEFT - 7, LEFT + 2):
            pen.line([(x, foot), (x + 4, top)], colour, width)
        for y in range(round(top) + 5, round(foot) - 2, 8):
            rail = LEFT - 7 + 4 * (foot - y) / (foot - top)
            pen.line([(rail, y), (rail + 9, y)], colour, width * 0.8)
    canvas.draw(pen)


def _section(canvas: Canvas, y: float, floor: float, colour: str, story: Story, number: int, top: bool) -> None:
    """The story's own slice of the building, with its number."""
    pen, left, right = Pen(), LEFT, LEFT + 44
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


def _chips(canvas: Canvas, world: World, y: float, chips: list[Chip], pick: Callable[[Entity], Control]) -> None:
    x = float(TEXT_LEFT)
    for piece, label, climbs in chips:
        width = min(WIDTH - 12 - x, canvas.measure(label, 14) + 12)
        if piece is None:
            canvas.text(label, x + 4 * (x > TEXT_LEFT), y + 15, 14, MUTED, room=width)
        else:
            colour, corner = colour_of(world, piece), 10 if is_hero(world, piece) else 3
            edge = PENDING if climbs else mix(PANEL, colour, 0.8)
            canvas.slab((x, y, width, 20), mix(PANEL, colour, 0.3), corner, edge)
            canvas.text(label, x + 6, y + 15, 14, TEXT, room=width - 9)
            tip, rule = ("Its ladders reach this story.", "Ladders up") if climbs else (_garrison(world, piece), "Room")
            canvas.control((x, y, width, 20), pick(piece)._replace(tip=tip, rule=rule))
        x += width + 3
