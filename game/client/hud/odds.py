"""The odds of the order being aimed, or of the answer being asked for."""

import dataclasses
from collections.abc import Sequence

from game.client.art.lettering import Face
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, PANEL, RULE, TEXT, legible, mix, tone
from game.client.hud.canvas import Canvas, Control
from game.client.hud.card import chip
from game.engine.events import Modifier, Rolled
from game.engine.names import counted
from game.engine.odds import Odds
from game.engine.state import Piece, Side, hostile, name_of, prospective
from game.engine.story import is_wall, measured, signed
from game.engine.world import Entity, World

SIZE = 400, 248
MOST_BARS, MOST_CAUGHT, ROW = 9, 5, 27
AIMED = mix(PANEL, GOLD, 0.6)
TOPIC = "odds"  # in the rules
Runs = list[tuple[str, str, Face]]


def colour_of(world: World, piece: Entity) -> str:
    return world.get(world.get(piece, Piece).side, Side).colour


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def _heading(canvas: Canvas, title: tuple[str, str], more: Runs) -> None:
    canvas.icon(title[0], 26, 26, GOLD, 0.9)
    canvas.runs([(f"{title[1]} ", TEXT, "name"), *more], 44, 33, 22, canvas.width - 58)


def paint(
    canvas: Canvas,
    world: World,
    title: tuple[str, str],
    own: Entity,
    target: Entity,
    odds: Odds | None,
    word: str,
    part: str = "",
) -> None:
    """`title` is an icon and a verb, and `part` a story or a gate. The odds are None while being worked out."""
    _heading(
        canvas,
        title,
        [(name_of(world, target), legible(colour_of(world, target)), "name"), (f", {part}" * bool(part), TEXT, "body")],
    )
    if odds is None:
        return
    if portal := odds.losses.get(f"{target}.{part}"):
        odds = dataclasses.replace(odds, losses={target: portal})
    tests = [roll for roll in odds.rolls if roll.against and roll.purpose != "shock"]
    side = world.get(own, Piece).side
    roll = min(tests, key=lambda roll: (roll.piece != own, roll.piece != target, roll.side != side), default=None)
    roll = roll if roll and (roll.piece == target or roll.side == side) else None
    _chips(canvas, roll, roll is not None and roll.piece != target)
    wall, losses = is_wall(world, target), [_binned(odds.losses.get(piece, {0: 1.0})) for piece in (target, own)]
    alone = own not in odds.losses
    pitch = (
        min(56.0, (canvas.width - 32) / len(losses[0]))
        if alone
        else min(34.0, (canvas.width - 64) / sum(map(len, losses)), (canvas.width - 170) / len(losses[0]))
    )
    lefts = 16, max(40 + len(losses[0]) * pitch, min(230, canvas.width - 16 - max(124, len(losses[1]) * pitch)))
    for heading, piece, bars, left in zip(
        ("Breach" if wall else "They lose", "You lose"), (target, own), losses, lefts, strict=True
    ):
        if piece == own and alone:
            canvas.text("You risk nothing", canvas.width - 16, 122, 14, MUTED, align=1)
            continue
        colour, mean = colour_of(world, piece), odds.mean(piece)
        shown = percent(mean) if wall and piece == target else f"{mean:.{2 if mean < 10 else 0}f}"
        canvas.text(shown, canvas.label(heading, left, 122) + 8, 123, 24, legible(colour), "bold")
        _histogram(canvas, left, pitch, bars, colour)
        spread = ", ".join(f"{label}: {percent(chance)}" for label, chance in bars if chance >= 0.005)
        tip = f"{name_of(world, piece)} loses {mean:.2f} on average. The bars give the chance of each loss. {spread}."
        canvas.control((left, 102, max(120, len(bars) * pitch), 102), Control(tip=tip, name=heading, rule=TOPIC))
    canvas.control((16, 212, canvas.width - 32, 30), _outcome_tip(odds, target))
    canvas.fill((16, 208, canvas.width - 32, 1), RULE)
    if results := _results(odds, target, 0 if part else odds.losses.get(target, {}).get(prospective(world, target), 0)):
        canvas.runs([("Target:  ", MUTED, "body"), *results], 16, 233, 17, canvas.width - 32)
        return
    answers = any(other.piece == target and other.purpose in ("counter", "attack") for other in odds.rolls)
    aside = "sampled" if not odds.exact else "if they answer, as is likely" * answers
    room = canvas.width - 40 - canvas.measure(aside, 14)
    canvas.runs(_verdict(world, target, odds.losses.get(target, {0: 1.0}), word), 16, 233, 17, room)
    canvas.text(aside, canvas.width - 16, 233, 14, MUTED, align=1)


def _outcome_tip(odds: Odds, piece: Entity) -> Control:
    results = odds.results.get(piece, {})
    tip = "The chance of each result, once every roll and likely answer is allowed for."
    tip += " These odds are exact." if odds.exact else " There are too many cases to count, so they are sampled."
    return Control(
        tip=tip, name="What may come of it", rule="|".join([*sorted(results, key=results.__getitem__)[-1:], TOPIC])
    )


def _results(odds: Odds, piece: Entity, destroyed: float = 0) -> Runs:
    """The chance of each named result that is bad for it, in a line."""
    results = {name: chance for name, chance in odds.results.get(piece, {}).items() if name not in odds.harmless}
    destroyed -= results.get("routs", 0)
    results |= {"destroyed": destroyed} if results and destroyed > 0.005 else {}
    runs: Runs = []
    for name, chance in sorted(results.items(), key=lambda result: -result[1]):
        runs += [(percent(chance), GOLD, "bold"), (f" {name.removeprefix('is ')}   ", TEXT, "body")]
    return runs


def touched(world: World, own: Entity, caught: Sequence[Entity], odds: Odds | None) -> list[Entity]:
    """Who has something at stake, friends first."""
    known = (piece for piece in dict.fromkeys((*caught, *(odds.losses if odds else ()))) if world.has(piece, Piece))
    found = (
        piece
        for piece in known
        if odds is None or piece in odds.losses or piece in odds.results or world.get(piece, Piece).kind == "unit"
    )
    return sorted(found, key=lambda piece: hostile(world, own, piece))


def height_for(rows: int) -> float:
    return SIZE[1] - ROW * max(0, MOST_CAUGHT - rows) * bool(rows)


def paint_caught(
    canvas: Canvas,
    world: World,
    title: tuple[str, str],
    own: Entity,
    touched: Sequence[Entity],
    odds: Odds | None,
    about: str,
) -> None:
    """What each of several pieces stands to lose."""
    _heading(canvas, title, [])
    y = 46 + canvas.paragraph(about, (16, 42, canvas.width - 32, 42 if touched else 150), 15, MUTED)
    for piece in touched[:MOST_CAUGHT]:
        canvas.fill((16, y, canvas.width - 32, 1), RULE)
        results = _results(odds, piece)[:2] if odds else []
        harmed = odds is None or odds.mean(piece) > 0 or bool(results)
        warning: Runs = [("Yours: ", BAD, "bold")] * (harmed and not hostile(world, own, piece))
        canvas.runs([*warning, (name_of(world, piece), legible(colour_of(world, piece)), "bold")], 16, y + 20, 16, 176)
        loss: Runs = [(f"loses {odds.mean(piece):.1f}   ", TEXT, "bold")] if odds and odds.mean(piece) else []
        if odds and not results and (spared := odds.losses.get(piece, {}).get(0)):
            results = [(percent(1 - spared), GOLD, "bold"), (" any loss", TEXT, "body")]
        canvas.runs([*loss, *results], 198, y + 20, 16, canvas.width - 206)
        tip = "The figures are its average loss, and the chance of its likeliest bad result."
        canvas.control((16, y, canvas.width - 32, ROW), Control(tip=tip, name=name_of(world, piece), rule=TOPIC))
        y += ROW
    more = (
        f"and {counted(len(touched) - MOST_CAUGHT, 'other')}"
        if len(touched) > MOST_CAUGHT
        else ""
        if touched or odds is None
        else "Nobody is caught in it."
    )
    canvas.text(more, 16, canvas.height - 10, 14, MUTED)
    canvas.text("sampled" if odds and not odds.exact else "", canvas.width - 16, canvas.height - 10, 14, MUTED, align=1)


def _modifiers(roll: Rolled, ours: bool) -> list[list[tuple[str, str, Control]]]:
    """The words, colour and tip of each: those of the dice, then those of the number to reach."""

    def made(part: Modifier, text: str, help_to_roller: int, effect: str) -> tuple[str, str, Control]:
        good = (help_to_roller > 0) == ours
        tip = effect + f" That {'helps' if good else 'hinders'} you." * bool(help_to_roller)
        control = Control(tip=tip, name=part.label, rule=f"{part.label}|{roll.rule}")
        return text, TEXT if not help_to_roller else GOOD if good else BAD, control

    added = [
        made(part, f"{part.label} {signed(part.value)}", part.value, f"{signed(part.value)} to each roll.")
        for part in roll.modifiers
    ]
    for edge in roll.edges:
        word, kept = ("advantage", "higher") if edge.value > 0 else ("disadvantage", "lower")
        effect = f"It gives {word}: two dice are rolled, and the {kept} counts. The two kinds cancel."
        added.append(made(edge, f"{edge.label}: {word}", edge.value, effect))
    base, *rest = roll.against
    against = [made(base, f"{base.label} {base.value}", 0, f"The number to reach starts at {base.value}.")]
    against += [
        made(part, f"{part.label} {signed(part.value)}", -part.value, f"{signed(part.value)} to the number to reach.")
        for part in rest
    ]
    return [added, against]


def _chips(canvas: Canvas, roll: Rolled | None, ours: bool) -> None:
    if roll is None:
        canvas.chip("No roll is needed", 16, 46, GOOD)
        return
    need, pooled = sum(part.value for part in roll.against), roll.throw.read == "hits"
    summary = f"{percent(roll.chance or 0)} {f'on {roll.throw.need}+' if pooled else 'a roll' if ours else 'they pass'}"
    dice = f"{roll.throw.trials if pooled else ''}d{roll.throw.sides}"
    tip = f"Each d{roll.throw.sides}, with its modifiers, must reach {need}. The chance is {percent(roll.chance or 0)}."
    canvas.control((12, 44, canvas.width - 24, 50), Control(tip=tip, name="The roll", rule=roll.rule))
    for row, lead, listed in zip((44, 71), (dice, f"vs {need}"), _modifiers(roll, ours), strict=True):
        canvas.text(lead, 16, row + 17, 15, MUTED, "bold")
        x, room, texts = 58.0, canvas.width - 72, [text for text, _, _ in listed]
        if sum(canvas.measure(text, 15) + 22 for text in texts) > room:
            texts = [text.partition(": ")[0] for text in texts]  # the colour tells advantage from disadvantage
        if sum(canvas.measure(text, 15) + 22 for text in texts) > room:
            widths = [canvas.measure(f"{text}  ", 15) for text in texts]
            for text, width, (_, ink, control) in zip(texts, widths, listed, strict=True):
                share = width * min(1, room / sum(widths))
                canvas.runs([(text, ink, "body")], x, row + 17, 15, share - 3)
                canvas.control((x, row, share, 23), control)
                x += share
            continue
        for text, (_, ink, control) in zip(texts, listed, strict=True):
            x = chip(canvas, text, (x, row), ink, control)
        if summary and x + canvas.measure(summary, 15, "bold") < canvas.width - 16:
            canvas.text(summary, canvas.width - 16, row + 17, 15, GOLD, "bold", 1)
            summary = ""


def _binned(chances: dict[int, float]) -> list[tuple[str, float]]:
    """A label and a chance for each bar. Where losses must share a bar, it is labelled with its highest."""
    floor = min(0.004, max(chances.values()) / 20)
    top = max(1, *(loss for loss, chance in chances.items() if chance > floor))
    if top >= MOST_BARS >= len(chances):
        return [(str(loss), chance) for loss, chance in sorted(chances.items())]
    least = min(loss for loss, chance in chances.items() if chance > floor) if top >= MOST_BARS else 0
    span = max(1, -(-(top - least) // (MOST_BARS - 1)))
    bars = [0.0] * (1 + -(-(top - least) // span))
    for loss, chance in chances.items():
        bars[max(0, min(len(bars) - 1, -(-(loss - least) // span)))] += chance
    return [(str(min(top, least + index * span)), chance) for index, chance in enumerate(bars)]


def _histogram(canvas: Canvas, left: float, pitch: float, bars: list[tuple[str, float]], colour: str) -> None:
    tallest = max(chance for _, chance in bars)
    for index, (label, chance) in enumerate(bars):
        height, x = max(1.5, 38 * chance / tallest), left + index * pitch
        likeliest = chance > tallest * 0.8
        canvas.fill(
            (x, 186 - height, pitch - 3, height),
            tone(colour, 0.22) if likeliest else mix(PANEL, tone(colour, 0.1), 0.62),
        )
        canvas.text(label, x + pitch / 2 - 1, 201, 13, MUTED, align=0.5)
        if chance >= 0.005:
            canvas.text(percent(chance), x + pitch / 2 - 1, 182 - height, 12, TEXT, align=0.5)


def _verdict(world: World, target: Entity, chances: dict[int, float], word: str) -> Runs:
    if is_wall(world, target):
        return [(percent(1 - chances.get(0, 0)), GOLD, "bold"), (" it falls this round", TEXT, "body")]
    if not prospective(world, target):
        return [("It is already doomed", BAD, "bold")]
    if (finishing := chances.get(prospective(world, target), 0)) >= 0.1:
        return [(percent(finishing), GOLD, "bold"), (" they are destroyed", TEXT, "body")]
    if least := min(chances):
        return [("Surely", GOLD, "bold"), (f" they lose {measured(world, target, least, word)} or more", TEXT, "body")]
    return [
        (percent(1 - chances.get(0, 0)), GOLD, "bold"),
        (f" they lose {measured(world, target, 1, word)} or more", TEXT, "body"),
    ]
