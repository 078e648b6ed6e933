"""A piece's card and cost, as the rules derive them."""

from collections.abc import Sequence

from game.client.armies import likeness
from game.client.art import lettering
from game.client.art.palette import BAD, FAINT, GOLD, MUTED, TEXT, TONES, WELL
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.hud.canvas import Canvas, Control
from game.engine.drafting import Written
from game.engine.rulebook import Card
from game.files.armies import Army
from game.study.appraisal import appraise, price, purchases, worded

PORTRAIT, TILE = 132, (200, 80)


def paint(canvas: Canvas, area: Box, army: Army, table: Written, problems: Sequence[str] = ()) -> None:
    x, y, width, height = area
    seen, left, foot = appraise(army, table), x + PORTRAIT + 28, y + height - 12
    canvas.slab(area, WELL, 6)
    likeness.paint(canvas, army, table, x + 14, y + 14, PORTRAIT)
    room = x + width - left - 12
    canvas.runs([(army.title(table), TEXT, "name")], left, y + 42, 27, room)
    subtitle = seen.card.subtitle if seen.card and seen.card.subtitle != seen.strength else ""
    below = y + 70 + canvas.paragraph(subtitle, (left, y + 50, room, 44), 16, MUTED)
    canvas.text(seen.strength, left, below + 2, 18, TEXT, "bold", room=room)
    end = canvas.label("Cost", left, y + 146) + 10
    canvas.text(price(seen.cost) if seen.card else "?", end, y + 148, 30, GOLD if seen.card else FAINT, "bold")
    top = _numbers(canvas, seen.card, x + 14, y + 168, width - 28) if seen.card else y + 168
    top += widgets.warnings(
        canvas,
        list(dict.fromkeys(worded(army, each) for each in (*seen.problems, *problems))),
        (x + 14, top, width - 28, foot - top),
    )
    notes = {tag.label: (tag.help, TONES[tag.tone]) for tag in (seen.card.tags if seen.card else ())}
    for label, about in purchases(army, table):
        notes.setdefault(label, (about, TEXT))
    for index, (label, (about, colour)) in enumerate(notes.items()):
        if foot - top < 44:
            canvas.text(f"and {len(notes) - index} more", x + 14, top + 15, 15, MUTED) if foot - top > 16 else None
            break
        canvas.text(label, x + 14, top + 17, 16, colour, "bold", room=width - 28)
        room = min(foot - top - 20, max(42.0, (foot - top) / (len(notes) - index) - 26))
        top += 26 + canvas.paragraph(about, (x + 14, top + 20, width - 28, room), 15, MUTED)


def paint_tile(
    canvas: Canvas, area: Box, army: Army, table: Written, chosen: bool = False, faulty: bool = False
) -> None:
    (x, y, width, _), seen = area, appraise(army, table)
    widgets.plate(canvas, area, chosen)
    likeness.paint(canvas, army, table, x + 4, y + 4, 68)
    first, *rest = lettering.wrapped(army.title(table), "name", canvas.px(18), canvas.px(width - 86)) or ("",)
    for line, text in enumerate((first, " ".join(rest))):
        canvas.runs([(text, TEXT, "name")], x + 80, y + 24 + 20 * line, 18, width - 86)
    if faulty or not seen.card:
        canvas.text("Has a problem", x + 80, y + 69, 14, BAD)
        return
    canvas.text(cost := price(seen.cost), x + width - 8, y + 70, 17, GOLD, "bold", 1)
    canvas.runs([(seen.strength, MUTED, "body")], x + 80, y + 69, 14, width - 92 - canvas.measure(cost, 17, "bold"))
    if army.kind(table) == "hero":
        canvas.icon("crown", x + 14, y + 14, GOLD, 0.6)


def _numbers(canvas: Canvas, card: Card, x: float, y: float, width: float) -> float:
    """Returns where they end."""
    across = 2 if len(card.figures) == 4 else 3
    each = (width + 6) / across
    for index, figure in enumerate(card.figures):
        left, top = x + index % across * each, y + index // across * 54
        canvas.slab((left, top, each - 6, 48), "#1b222c")
        canvas.icon(figure.icon, left + 19, top + 24, MUTED, 0.9)
        canvas.text(figure.label, left + 37, top + 18, 13, MUTED, room=each - 46)
        canvas.runs([(figure.value, TEXT, "bold")], left + 37, top + 40, 20, each - 46)
        canvas.control((left, top, each - 6, 48), Control(tip=figure.help, name=figure.label))
    return y + 54 * -(-len(card.figures) // across) + 6
