"""Small things that forms and their dialogs draw."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from game.client.art.palette import BAD, FAINT, GOLD, INK, MUTED, PANEL, RAISED, RULE, TEXT, WELL, mix
from game.client.art.pen import Box
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.drafting import Purse
from game.engine.errors import BadInput
from game.engine.names import plain
from game.files.scenarios import COLOURS


def mark_button(canvas: Canvas, area: Box, name: str, control: Control) -> None:
    canvas.slab(area, PANEL if control.reason else RAISED, 4, RULE)
    canvas.icon(name, area[0] + area[2] / 2, area[1] + area[3] / 2, FAINT if control.reason else TEXT)
    canvas.control(area, control)


def stepper(
    canvas: Canvas, area: Box, name: str, entry: Entry, less: Control, more: Control, tip: str = "", edge: str = RULE
) -> None:
    """A box to type a number in, between buttons that step it."""
    x, y, width, height = area
    button = height - 6
    mark_button(canvas, (x, y, button, height), "minus", less._replace(name=f"{name}: less"))
    mark_button(canvas, (x + width - button, y, button, height), "plus", more._replace(name=f"{name}: more"))
    canvas.entry((x + button + 2, y, width - 2 * button - 4, height), name, entry, tip, edge)


def whole_number(text: str, least: int, most: int) -> int:
    digits = plain(text).strip()
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise BadInput(f"Give a whole number from {least:,} to {most:,}.")
    return int(digits)


def counter(
    canvas: Canvas,
    area: Box,
    name: str,
    value: int,
    limits: tuple[int, int],
    put: Callable[[int], object],
    step: int = 1,
    submits: bool = False,
) -> None:
    """A stepper for a whole number between limits."""
    least, most = limits
    entry = Entry(str(value), lambda text: put(whole_number(text, *limits)), submits=submits, longest=12)
    less = Control(partial(put, max(least, value - step)), reason="It goes no lower" if value <= least else None)
    more = Control(partial(put, min(most, value + step)), reason="It goes no higher" if value >= most else None)
    stepper(canvas, area, name, entry, less, more)


def choice_rows(canvas: Canvas, area: Box, options: Sequence[tuple[str, Control, bool]], abreast: int) -> float:
    """Choices that go on to further rows. Returns the height used."""
    x, y, width, height = area
    for row, first in enumerate(starts := range(0, len(options), abreast)):
        some = options[first : first + abreast]
        canvas.choices((x, y + row * (height + 6), (width + 6) * len(some) / abreast - 6, height), some)
    return len(starts) * (height + 6) - 6


def colours(canvas: Canvas, x: float, y: float, size: float, now: str | None, write: Callable[[str], object]) -> None:
    """A side's colour: those with names, and a box for any other."""
    for index, (name, code) in enumerate(COLOURS.items()):
        area = x + index * (size + 6), y, size, size
        canvas.slab(area, code, size / 2, TEXT if code == now else RULE)
        if code == now:
            canvas.icon("tick", area[0] + size / 2, y + size / 2, INK if name in ("white", "yellow", "gold") else TEXT)
        canvas.control(area, Control(partial(write, name), tip="For its flags, bases and coats.", name=name.title()))
    own = Entry(now if now and now not in COLOURS.values() else "", write, "#rrggbb", longest=20)
    box = x + len(COLOURS) * (size + 6) + 4, y + size / 2 - 18, 96, 36
    canvas.entry(box, "Another colour", own, "Any colour, such as #2a9d8f.")


def progress(canvas: Canvas, area: Box, share: float) -> None:
    x, y, width, height = area
    canvas.slab(area, WELL, 3, RULE)
    if share:
        canvas.fill((x + 1, y + 1, (width - 2) * share, height - 2), GOLD)


def plate(canvas: Canvas, area: Box, chosen: bool = False) -> None:
    """The ground of a row or a tile."""
    canvas.slab(area, mix(PANEL, GOLD, 0.16) if chosen else RAISED, 4, GOLD if chosen else RULE)


def tick_box(canvas: Canvas, x: float, y: float, ticked: bool) -> None:
    canvas.slab((x - 10, y - 10, 20, 20), GOLD if ticked else WELL, 4, GOLD if ticked else MUTED)
    if ticked:
        canvas.icon("tick", x, y, INK, 0.8)


def tick(canvas: Canvas, area: Box, text: str, ticked: bool, control: Control) -> None:
    x, y, width, height = area
    plate(canvas, area, ticked)
    tick_box(canvas, x + 19, y + height / 2, ticked)
    canvas.runs([(text, GOLD if ticked else TEXT, "body")], x + 36, y + height / 2 + 6, 17, width - 40)
    canvas.control(area, control._replace(name=control.name or text))


def drop_down(canvas: Canvas, area: Box, text: str, control: Control, colour: str = TEXT, edge: str = RULE) -> None:
    x, y, width, height = area
    canvas.slab(area, RAISED, 4, edge)
    canvas.runs([(text, colour, "body")], x + 10, y + height / 2 + 6, 17, width - 36)
    canvas.icon("down", x + width - 15, y + height / 2, MUTED)
    canvas.control(area, control)


def purses(canvas: Canvas, all_of_them: Iterable[Purse], x: float, y: float, width: float) -> None:
    """What has been spent of each, in figures and, where there is room, in pips."""
    shown = list(all_of_them)
    for index, (label, spent, most) in enumerate(shown):
        each = min(260.0, width / len(shown))
        left, colour = x + index * each, BAD if spent > most else GOLD
        end = canvas.text(label, left, y + 5, 15, MUTED, room=each - 40)
        end = canvas.text(f"{spent}/{most}", end + 6, y + 5, 16, colour, "bold") + 8
        for pip in range(max(spent, most)) if end + 13 * max(spent, most) < left + each else ():
            canvas.slab((end + 13 * pip, y - 5, 10, 10), colour if pip < spent else WELL, 5, colour)


def sentence(problem: str) -> str:
    """A problem as a screen shows it, without the id of its rule."""
    text = re.sub(r" \([a-z]+\.[a-z]+\)$", "", problem)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def warnings(canvas: Canvas, problems: Sequence[str], area: Box) -> float:
    """Returns the height used."""
    x, y, width, height = area
    used = 0.0
    for problem in problems:
        if height - used >= 22:
            canvas.icon("warning", x + 9, y + used + 11, BAD)
            used += canvas.paragraph(sentence(problem), (x + 26, y + used, width - 26, height - used), 16, BAD) + 6
    return used
