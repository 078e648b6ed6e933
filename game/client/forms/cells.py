"""The control for each kind of field."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec import inspect

from game.client.art.palette import BAD, FAINT, GOLD, MUTED, RULE, TEXT
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.forms.chooser import Chooser, Option
from game.client.forms.shop import Shop
from game.client.forms.slots import Slot
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.drafting import Stock, Ware
from game.engine.errors import BadInput
from game.engine.names import key, plain
from game.files import rosters
from game.files.overrides import read_value

if TYPE_CHECKING:
    from game.client.forms.form import Form

LABEL, BOX, WHOLE_LINE = 22, 36, 99
NUMBERS = inspect.IntType, inspect.FloatType


class Cell(NamedTuple):
    paint: Callable[[Canvas, Box], object]
    span: int = 1
    height: float = LABEL + BOX
    entry: str = ""  # the name of its box to type in


def words(value: Any) -> str:
    text = str(value).replace("-", " ").replace("_", " ")
    return text[:1].upper() + text[1:]


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if value % 1 and abs(value) < 100 else f"{value:g}"
    if isinstance(value, (list, tuple)) and not any(isinstance(item, (list, tuple, dict)) for item in value):
        return ("/" if all(isinstance(item, int) for item in value) else ", ").join(map(_text, value))
    return "" if value is None else value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _labelled(form: "Form", slot: Slot, canvas: Canvas, area: Box, label: str = "") -> tuple[Box, str]:
    """Writes the label, and gives the room under it and the colour of its edge."""
    x, y, width, height = area
    faulty, altered = form.faulty(slot), slot.written is not None and slot.inherited is not None
    colour = BAD if faulty else GOLD if altered else MUTED
    canvas.runs([(label or slot.hint.label, colour, "body")], x + 1, y + 15, 16, width - 22 * altered)
    if altered:
        back = Control(partial(slot.put, None), tip=f"Back to the roster's: {_text(slot.inherited)}"[:200])
        canvas.icon("undo", x + width - 10, y + 9, GOLD, 0.7)
        canvas.control((x + width - 22, y - 1, 22, 21), back._replace(name=f"Restore {slot.name}"))
    return (x, y + LABEL, width, height - LABEL), BAD if faulty else RULE


def _stepper(
    form: "Form",
    slot: Slot,
    canvas: Canvas,
    area: Box,
    name: str,
    kind: inspect.Type,
    value: Any,
    put: Callable[[Any], object],
    edge: str = RULE,
) -> None:
    hint, step = slot.hint, slot.hint.step
    least, most = hint.limits or (getattr(kind, "ge", None), getattr(kind, "le", None))
    least, most = -(10**9) if least is None else least, 10**9 if most is None else most
    number = value if isinstance(value, (int, float)) and (value or not hint.blank or slot.given is not None) else None

    def button(sign: int) -> Control:
        start = hint.fresh if isinstance(hint.fresh, (int, float)) else max(0, least)
        start = form.starts[slot.field] + min(0, sign) if slot.field in form.starts else start
        to = start if number is None else round(number + sign * step, 6)
        to = max(least, min(most, to))
        stuck = number is not None and (to - number) * sign <= 0
        reason = f"It goes from {least:,g} to {most:,g}" if stuck and most < 10**9 else "It goes no lower" * stuck
        return Control(partial(put, int(to) if to == int(to) else to), reason=reason or None)

    def write(text: str) -> None:
        put(read_value(plain(text).strip().removeprefix("+")) if text.strip() else None)

    shown = "" if number is None and isinstance(value, (int, float)) else _text(value)
    entry = form.entry(name, Entry(shown, write, hint.blank or "none", longest=16))
    widgets.stepper(canvas, area, name, entry, button(-1), button(1), hint.help, edge)


def _checked(slot: Slot, value: Any) -> None:
    if value is None and slot.required and slot.inherited is None:
        raise BadInput(f"{slot.hint.label} cannot be left empty")
    read = value if value is None else slot.read(value)
    slot.put(int(read) if isinstance(read, float) and read.is_integer() else read)


def number(form: "Form", slot: Slot) -> Cell:
    def paint(canvas: Canvas, area: Box) -> None:
        box, edge = _labelled(form, slot, canvas, area)
        _stepper(form, slot, canvas, box, slot.name, slot.kind, slot.value, partial(_checked, slot), edge)

    return Cell(paint, entry=slot.name)


def parts(form: "Form", slot: Slot, kinds: tuple[inspect.Type, ...]) -> list[Cell]:
    """A number for each item of a pair or triple. Emptying one leaves out the whole."""
    value = slot.value if isinstance(slot.value, (list, tuple)) and len(slot.value) == len(kinds) else None
    usual = value or slot.hint.fresh or [getattr(kind, "ge", None) or 0 for kind in kinds]

    def put(index: int, item: Any) -> None:
        _checked(slot, None if item is None else [item if n == index else each for n, each in enumerate(usual)])

    def paint(index: int, label: str, canvas: Canvas, area: Box) -> None:
        box, edge = _labelled(form, slot, canvas, area, label)
        shown = usual[index] if value or slot.hint.fresh else None
        _stepper(form, slot, canvas, box, slot.sheet.path + label, kinds[index], shown, partial(put, index), edge)

    labels = slot.hint.parts or [f"{slot.hint.label} {index + 1}" for index in range(len(kinds))]
    return [Cell(partial(paint, index, label), entry=slot.sheet.path + label) for index, label in enumerate(labels)]


def counts(form: "Form", slot: Slot, kind: inspect.Type) -> list[Cell]:
    """A number for each name of a catalogue."""
    held = dict(slot.value)

    def put(name: str, count: Any) -> None:
        slot.put(slot.read({each: n for each, n in (held | {name: count}).items() if n}))

    def paint(name: str, canvas: Canvas, area: Box) -> None:
        box, edge = _labelled(form, slot, canvas, area, words(name))
        _stepper(form, slot, canvas, box, words(name), kind, held.get(name, 0), partial(put, name), edge)

    known = rosters.catalogue(form.rules, slot.hint.catalogue) if slot.hint.catalogue else {}
    names = [*held, *(name for name in known if name not in map(key, held))]
    return [Cell(partial(paint, name), entry=words(name)) for name in names]


def flag(form: "Form", slot: Slot) -> Cell:
    def paint(canvas: Canvas, area: Box) -> None:
        control = Control(partial(slot.put, slot.value is not True), tip=slot.hint.help, name=slot.name)
        widgets.tick(
            canvas, (area[0], area[1] + area[3] - BOX, area[2], BOX), slot.hint.label, slot.value is True, control
        )

    return Cell(paint, height=BOX)


def text(form: "Form", slot: Slot) -> Cell:
    """Also lists, and whatever has no better control, as a scenario would write it."""
    kind = slot.kind
    longest = (kind.max_length or 200) if isinstance(kind, inspect.StrType) else 400
    tall = longest > 1000 and not slot.hint.spelling

    def write(typed: str) -> None:
        value: Any = typed.strip()
        if isinstance(kind, inspect.VarTupleType) and not value.startswith("["):
            marks = "," if isinstance(kind.item_type, inspect.StrType) else ",/ "
            value = [item.strip() for item in value.translate(dict.fromkeys(map(ord, marks), ",")).split(",")]
            value = [item for item in value if item]
        elif value and not isinstance(kind, inspect.StrType):
            value = read_value(value)
        _checked(
            slot,
            (value if slot.inherited is not None and slot.default == value else None) if not typed.strip() else value,
        )

    def paint(canvas: Canvas, area: Box) -> None:
        box, edge = _labelled(form, slot, canvas, area)
        usual = slot.hint.blank or _text(slot.default)
        entry = Entry(_text(slot.given), write, usual, tall=tall, longest=longest)
        canvas.entry(box, slot.name, form.entry(slot.name, entry), slot.hint.help, edge)

    return Cell(paint, WHOLE_LINE if longest > 1000 else 2, LABEL + (130 if tall else BOX), slot.name)


def choice(form: "Form", slot: Slot, options: list[Option]) -> Cell:
    usual = next((each.value for each in options if each.label == slot.hint.blank), None)
    if slot.default is None and usual is None and not slot.required:
        options = [Option(None, slot.hint.blank or "None"), *options]
    value = usual if slot.value is None else slot.value
    chosen = next((each for each in options if key(str(each.value)) == key(str(value))), None)
    in_a_row = slot.hint.refers is None and len(options) <= 3 and sum(len(each.label) for each in options) <= 26

    def paint(canvas: Canvas, area: Box) -> None:
        box, edge = _labelled(form, slot, canvas, area)
        if in_a_row:
            control = Control(tip=slot.hint.help)
            row = (
                (label, control._replace(press=partial(slot.put, value), name=f"{slot.name}: {label}"), each is chosen)
                for each in options
                for value, label, _ in [each]
            )
            canvas.choices(box, row)
            return
        pick = partial(Chooser, form.hud, slot.hint.label, options, slot.put, form.close, chosen and chosen.value)
        control = Control(lambda: form.open(pick()), tip=slot.hint.help, name=slot.name)
        colour = TEXT if chosen and chosen.value is not None else MUTED if chosen else BAD
        widgets.drop_down(canvas, box, chosen.label if chosen else _text(slot.value), control, colour, edge)

    wide = in_a_row or max(len(each.label) for each in options) > 15
    return Cell(paint, 2 if wide else 1)


def names(form: "Form", slot: Slot, stock: Callable[[Slot], Stock]) -> Cell:
    """Chips for those chosen, and the way to more."""

    def held(of: Slot) -> list[str]:
        return [str(name) for name in of.value] if isinstance(of.value, (list, tuple)) else []

    def shop() -> None:
        now = partial(form.again, slot)
        form.open(
            Shop(
                form.hud,
                slot.hint.label,
                lambda: stock(now()),
                lambda: held(now()),
                lambda names: now().put(names),
                form.close,
            )
        )

    def paint(canvas: Canvas, area: Box) -> None:
        (x, y, width, height), _ = _labelled(form, slot, canvas, area)
        offer, chosen = stock(slot), held(slot)
        wares = {key(ware.name): ware for ware in offer.wares}
        widgets.purses(canvas, offer.purses, x + 130, y - 12, width - 156)
        canvas.button((x, y, 120, BOX), "Choose…", Control(shop, tip=slot.hint.help, name=slot.name))
        left, top = x + 130, y
        for index, name in enumerate(distinct := list(dict.fromkeys(map(key, chosen)))):
            ware = wares.get(name) or Ware(words(name), "It is not one of those on offer.")
            label = ware.name + f" ×{(times := [key(each) for each in chosen].count(name))}" * (times > 1)
            room = canvas.measure(label, 16) + 42
            if left + room > x + width - 44 and top + 2 * BOX < y + height:
                left, top = x + 130, top + BOX + 4
            if left + room > x + width - 44:
                canvas.text(f"+{len(distinct) - index}", left + 4, top + 24, 16, MUTED)
                break
            widgets.plate(canvas, (left, top, room, BOX), True)
            canvas.text(label, left + 10, top + 24, 16, GOLD if name in wares else BAD)
            canvas.icon("cross", left + room - 15, top + BOX / 2, MUTED)
            rest = [each for each in chosen if key(each) != name]
            canvas.control(
                (left, top, room, BOX), Control(partial(slot.put, rest), tip=ware.help, name=f"Drop {ware.name}")
            )
            left += room + 6
        if not chosen:
            canvas.text("None", left + 2, y + 24, 16, FAINT)

    return Cell(paint, WHOLE_LINE, LABEL + BOX + (BOX + 4) * (len(set(held(slot))) > 4))
