"""The result screen: who won and why, the losses by round, and each side's luck."""

from game.client.art.palette import BAD, GOLD, GOOD, MUTED, RULE, TEXT, WELL, legible, tone
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas
from game.client.hud.hud import Hud
from game.client.hud.top_bar import crest
from game.engine.battle import Battle
from game.engine.names import counted, plural
from game.engine.standing import strength_left
from game.engine.state import DRAW, Outcome, Side, Stake, round_of, sides, team_name, teams
from game.engine.world import GAME, Entity, World
from game.study.summary import Fortunes, fortunes

WIDTH, CHART, ROW, MOST_COLUMNS = 860, 150, 36, 25


def show(hud: Hud, battle: Battle, player: Entity | None, buttons: dialogs.Buttons) -> None:
    """`player` is the side to say Victory or Defeat to, if there is just one."""
    world = battle.world

    def paint(canvas: Canvas) -> None:
        outcome, found = world.get(GAME, Outcome), fortunes(battle)
        if outcome.winner == DRAW:
            title, colour = "A draw", TEXT
        elif player:
            title, colour = ("Victory", GOLD) if teams(world)[player] == outcome.winner else ("Defeat", BAD)
        else:
            title, colour = (
                f"Victory to {team_name(world, outcome.winner)}",
                legible(world.get(outcome.winner, Side).colour),
            )
        canvas.text(title, WIDTH / 2, 70, 50 if len(title) < 30 else 34, colour, "name", 0.5, WIDTH - 60)
        canvas.text(f"{outcome.reason}.", WIDTH / 2, 106, 19, TEXT, align=0.5, room=WIDTH - 60)
        canvas.label(f"{plural(battle.rules.strength_word)} lost, over {counted(round_of(world), 'round')}", 28, 148)
        _chart(canvas, world, found, 160)
        _table(canvas, world, found, 160 + CHART + 56)
        dialogs.button_row(canvas, buttons, min(170, (WIDTH - 42) / len(buttons) - 14))

    hud.dialog("result", (WIDTH, 160 + CHART + 160 + ROW * len(sides(world))), len(battle.steps), paint)


def _chart(canvas: Canvas, world: World, found: dict[Entity, Fortunes], top: float) -> None:
    canvas.slab((28, top, WIDTH - 56, CHART + 24), WELL)
    rounds = max(1, round_of(world))
    span = -(-rounds // MOST_COLUMNS)  # rounds to a column
    columns = {
        side: [sum(own.losses[start : start + span]) for start in range(0, rounds, span)] for side, own in found.items()
    }
    most, pitch = max(1, *(max(losses) for losses in columns.values())), (WIDTH - 80) / -(-rounds // span)
    bar, floor = min(22.0, (pitch - 8) / len(found)), top + CHART
    canvas.fill((40, floor, WIDTH - 80, 1), RULE)
    if not any(map(any, columns.values())):
        canvas.text("There were no losses.", WIDTH / 2, top + CHART / 2 + 6, 18, MUTED, align=0.5)
    for seat, (side, losses) in enumerate(columns.items()):
        colour = world.get(side, Side).colour
        for column, loss in enumerate(losses):
            middle = 40 + (column + 0.5) * pitch
            x, height = middle + (seat - len(found) / 2) * bar, (CHART - 42) * loss / most
            if loss:
                canvas.fill((x, floor - height, max(1.0, bar - 2), height), tone(colour, 0.15))
            if loss and bar >= 14:
                canvas.text(str(loss), x + bar / 2 - 1, floor - height - 4, 12, legible(colour), "bold", 0.5)
            if loss and bar >= 9:
                above = floor - height - (25 if bar >= 14 else 9)
                canvas.icon(crest(world.get(side, Side)), x + bar / 2 - 1, above, legible(colour), min(0.62, bar / 24))
            if seat == 0:
                canvas.text(str(column * span + 1), middle, floor + 17, 13, MUTED, align=0.5)


def _table(canvas: Canvas, world: World, found: dict[Entity, Fortunes], top: float) -> None:
    for text, x in ("Army", 28), ("Left", 290), ("Successes", 400), ("Expected", 505), ("Luck", 610):
        canvas.label(text, x, top)
    for index, (side, own) in enumerate(found.items()):
        y, known, (now, began) = top + 32 + index * ROW, world.get(side, Side), strength_left(world, side)
        canvas.fill((28, y - 24, WIDTH - 56, 1), "#2b333e")
        canvas.icon(crest(known), 37, y - 6, legible(known.colour), 0.7)
        canvas.runs([(known.name, legible(known.colour), "name")], 54, y, 20, 228)
        for text, x in (
            (f"{now / max(1, began):.0%}" if world.table(Stake) else f"{now:.0f} of {began:.0f}", 290),
            (f"{own.successes} of {own.rolls}", 400),
            (f"{own.expected:.1f}", 505),
        ):
            canvas.text(text, x, y, 17)
        colour, lean = TEXT if abs(own.luck) < 1 else GOOD if own.luck > 0 else BAD, max(-3.0, min(3.0, own.luck)) * 18
        canvas.text(own.verdict, 610, y, 17, colour)
        canvas.slab((720, y - 11, 112, 10), WELL, 2, RULE)
        canvas.fill((776 + min(0.0, lean), y - 9, abs(lean), 6), GOOD if lean > 0 else BAD)
        canvas.fill((775.5, y - 13, 1, 14), TEXT)
