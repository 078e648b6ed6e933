"""The odds of the order being aimed, or of the answer being asked for."""

from game.client.art.lettering import Face
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, PANEL, RULE, TEXT, legible, mix, tone
from game.client.hud.canvas import Canvas
from game.engine.events import Rolled
from game.engine.names import counted
from game.engine.odds import Odds
from game.engine.state import Piece, Side, name_of, prospective
from game.engine.story import signed
from game.engine.world import Entity, World

SIZE = 400, 248
MOST_BARS = 9


def colour_of(world: World, piece: Entity) -> str:
    return world.get(world.get(piece, Piece).side, Side).colour


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def paint(
    canvas: Canvas, world: World, title: tuple[str, str], own: Entity, target: Entity, odds: Odds | None, word: str
) -> None:
    """`title` is an icon and a verb. The odds are None while they are being worked out."""
    canvas.icon(title[0], 26, 26, GOLD, 0.9)
    canvas.runs(
        [(f"{title[1]} ", TEXT, "name"), (name_of(world, target), legible(colour_of(world, target)), "name")],
        44,
        33,
        22,
        canvas.width - 58,
    )
    if odds is None:
        return
    roll = next((roll for roll in odds.rolls if roll.piece == own), None)
    _chips(canvas, roll)
    structure = world.get(target, Piece).kind == "structure"
    losses = [odds.losses.get(piece, {0: 1.0}) for piece in (target, own)]
    tallest = max(max(chances.values()) for chances in losses)
    bars = [min(MOST_BARS, max(2, 1 + max(n for n, p in chances.items() if p > 0.004))) for chances in losses]
    pitch = min(34.0, (canvas.width - 64) / sum(bars))
    lefts = 16, max(40 + bars[0] * pitch, min(230, canvas.width - 16 - max(124, bars[1] * pitch)))
    for heading, piece, chances, count, left in zip(
        ("Breach" if structure else "They lose", "You lose"), (target, own), losses, bars, lefts, strict=True
    ):
        colour = colour_of(world, piece)
        mean = percent(odds.mean(piece)) if structure and piece == target else f"{odds.mean(piece):.2f}"
        canvas.text(mean, canvas.label(heading, left, 122) + 8, 123, 24, legible(colour), "bold")
        _histogram(canvas, left, pitch, [chances.get(n, 0) for n in range(count - 1)], tallest, colour)
    canvas.fill((16, 208, canvas.width - 32, 1), RULE)
    canvas.runs(_verdict(world, target, losses[0], word), 16, 233, 17, 220)
    answers = any(other.piece == target for other in odds.rolls)
    note = (
        "sampled"
        if not odds.exact
        else "if they counter, as is likely"
        if answers
        else ""
        if structure or not roll or roll.purpose == "counter"
        else "a counter is unlikely"
    )
    canvas.text(note, canvas.width - 16, 233, 14, MUTED, align=1)


def _chips(canvas: Canvas, roll: Rolled | None) -> None:
    if roll is None:
        canvas.chip("No roll is needed", 16, 46, GOOD)
        return
    need = sum(part.value for part in roll.against)
    chips = [(f"{part.label} {signed(part.value)}", GOOD if part.value > 0 else BAD) for part in roll.modifiers]
    chips += [
        (f"{edge.label}: {'advantage' if edge.value > 0 else 'disadvantage'}", GOOD if edge.value > 0 else BAD)
        for edge in roll.edges
    ]
    against = [
        (f"{part.label} {signed(part.value) if index else part.value}", BAD if index else TEXT)
        for index, part in enumerate(roll.against)
    ]
    summary = f"{percent(roll.chance or 0)} a roll"
    for row, lead, listed in (44, f"d{roll.throw.sides}", chips), (71, f"vs {need}", against):
        canvas.text(lead, 16, row + 17, 15, MUTED, "bold")
        room = canvas.width - 72
        texts = [text for text, _ in listed]
        if sum(canvas.measure(text, 15) + 22 for text in texts) > room:
            texts = [text.partition(": ")[0] for text in texts]  # the colour tells advantage from disadvantage
        needed = sum(canvas.measure(text, 15) + 22 for text in texts)
        x = 58.0
        if needed > room:
            canvas.runs(
                [(f"{text}  ", colour, "body") for text, (_, colour) in zip(texts, listed, strict=True)],
                x,
                row + 17,
                15,
                room,
            )
            continue
        for text, (_, colour) in zip(texts, listed, strict=True):
            x = canvas.chip(text, x, row, colour)
        if summary and x + canvas.measure(summary, 15, "bold") < canvas.width - 16:
            canvas.text(summary, canvas.width - 16, row + 17, 15, GOLD, "bold", 1)
            summary = ""


def _histogram(canvas: Canvas, left: float, pitch: float, chances: list[float], tallest: float, colour: str) -> None:
    """The last bar takes all that is left."""
    chances = [*chances, max(0.0, 1 - sum(chances))]
    for loss, chance in enumerate(chances):
        height, x = max(1.5, 42 * chance / tallest), left + loss * pitch
        likeliest = chance > max(chances) * 0.8
        canvas.fill(
            (x, 186 - height, pitch - 3, height),
            tone(colour, 0.22) if likeliest else mix(PANEL, tone(colour, 0.1), 0.62),
        )
        canvas.text(str(loss), x + pitch / 2 - 1, 201, 13, MUTED, align=0.5)
        if chance >= 0.005:
            canvas.text(percent(chance), x + pitch / 2 - 1, 182 - height, 12, TEXT, align=0.5)


def _verdict(world: World, target: Entity, chances: dict[int, float], word: str) -> list[tuple[str, str, Face]]:
    if world.get(target, Piece).kind == "structure":
        return [(percent(1 - chances.get(0, 0)), GOLD, "bold"), (" it falls this round", TEXT, "body")]
    if not prospective(world, target):
        return [("It is already doomed", BAD, "bold")]
    if (finishing := chances.get(prospective(world, target), 0)) >= 0.1:
        return [(percent(finishing), GOLD, "bold"), (" they are destroyed", TEXT, "body")]
    return [(percent(1 - chances.get(0, 0)), GOLD, "bold"), (f" they lose {counted(1, word)} or more", TEXT, "body")]
