"""The editor's top bar, its card, and the tally of the armies."""

from collections.abc import Sequence
from functools import partial

from game.client.art.palette import BAD, FAINT, GOLD, MUTED, PANEL, RULE, TEXT, legible, mix
from game.client.editor.desk import Desk
from game.client.editor.pointer import At
from game.client.hud import card
from game.client.hud.canvas import Canvas, Control
from game.client.hud.keys import key_name
from game.engine.names import counted
from game.engine.orders import inches, notation
from game.engine.rulebook import Tag
from game.engine.state import Position, armies
from game.files.drafting.samples import Sample

BAR = 48
Buttons = Sequence[tuple[str, Control]]


def top_bar(desk: Desk, pages: Buttons, deeds: Buttons, play: Control) -> None:
    draft = desk.draft
    status = "Not saved" if draft.unsaved else "Saved" if draft.own_file else "Bundled" if draft.path else "New"

    def paint(canvas: Canvas) -> None:
        canvas.fill((-1, -1, canvas.width + 2, BAR), PANEL)
        canvas.fill((-1, BAR - 1, canvas.width + 2, 1), mix(PANEL, GOLD, 0.4))
        x = canvas.width - 130
        canvas.button((x, 8, 114, 33), "Play it", play, primary=True)
        for group in deeds, pages:
            x -= 8
            for text, control in reversed(group):
                x = bar_button(canvas, text, control, x)
            canvas.fill((x - 4, 12, 1, BAR - 24), RULE)
        end = canvas.text(draft.name, 20, 32, 24, TEXT, "name", room=x - 120)
        canvas.text(status, end + 12, 31, 15, GOLD if draft.unsaved else MUTED)

    state = draft.name, status, [(text, control.reason, control.tip) for text, control in deeds], play.reason
    desk.hud.show("editor-bar", (0, 0, desk.hud.width, BAR), state, paint, None)


def bar_button(canvas: Canvas, text: str, control: Control, right: float) -> float:
    cap = max(18, canvas.measure(key_name(control.keys[0]), 13, "bold") + 10)
    left = right - cap - canvas.measure(text, 17) - 28
    canvas.key(control.keys[0], left + 10, BAR / 2, FAINT if control.reason else MUTED, 0)
    canvas.text(text, left + cap + 18, BAR / 2 + 6, 17, FAINT if control.reason else TEXT)
    canvas.control((left, 7, right - left, BAR - 14), control._replace(name=text))
    return left


def the_card(desk: Desk, sample: Sample | None, at: At | None) -> None:
    """Of what is selected, or else of what is in hand, or else of the armies and the ground under the pointer."""
    area, world, hud = (16, desk.hud.height - card.SIZE[1] - 16, *card.SIZE), desk.world, desk.hud
    piece = next((each for each in desk.selected if desk.survey.has_card(each)), None)
    others, pictures = len(desk.selection) - 1, dict(desk.draft.all_pictures)
    if piece and not (sample and sample.survey.has_card(sample.piece)):
        hud.show(
            "card",
            area,
            (piece, others, desk.version),
            lambda c: card.paint(c, desk.rules, world, piece, pictures, others),
        )
    elif sample and sample.survey.has_card(sample.piece):
        shown = sample.survey.world
        hud.show("card", area, sample, lambda c: card.paint(c, desk.rules, shown, sample.piece, pictures, 0))
    elif desk.selection:
        hud.show("card", area, (desk.selection[0], desk.version), partial(_paint_faulty, desk=desk))
    else:
        at = at if at and desk.sides and at.place in desk.field else None
        where = at and (
            f"{inches((round(at.pin[0], -2), round(at.pin[1], -2)))} in"
            if desk.field.kind == "table"
            else notation(at.place)
        )
        ground = at and desk.rules.ground(world, at.place)
        hud.show(
            "card",
            area,
            (where, ground, desk.version),
            partial(_paint_field, desk=desk, where=where or "", ground=ground),
        )


def _paint_faulty(canvas: Canvas, desk: Desk) -> None:
    ref = desk.selection[0]
    canvas.runs([(desk.survey.name(ref), TEXT, "name")], 16, 38, 25, 388)
    texts = [problem.text for problem in desk.survey.problems if problem.ref in (ref, ref[:2])]
    canvas.paragraph("\n".join(texts) or "There is no room to show it.", (16, 52, 388, 130), 16, BAD)


def _paint_field(canvas: Canvas, desk: Desk, where: str, ground: Tag | None) -> None:
    field = desk.field
    canvas.runs([(ground.label if ground else desk.rules.title, TEXT, "name")], 16, 38, 25, 290)
    canvas.text(where or f"{field.width} by {field.height}", 404, 37, 16, MUTED, align=1)
    canvas.paragraph(ground.help if ground else desk.rules.blurb, (16, 50, 388, 134), 16, MUTED)


def tally(desk: Desk) -> None:
    """Each side's pieces and what they cost."""
    if not desk.sides:
        return

    def paint(canvas: Canvas) -> None:
        for row, (name, side) in enumerate(desk.sides):
            y, army = 26 + row * 26, armies(desk.world)[name]
            cost = sum(desk.rules.worth(desk.world, piece) for piece in army if desk.world.has(piece, Position))
            canvas.runs([(side.name, legible(side.colour), "bold")], 14, y, 17, 184)
            canvas.text(counted(len(army), "piece"), 260, y, 15, MUTED, align=1)
            canvas.text(f"{cost:,.0f}", 316, y, 16, TEXT, "bold", 1)
        canvas.control(
            (0, 0, canvas.width, canvas.height), Control(name="Cost", tip="What each army is worth, by its rulebook.")
        )

    height = 14 + 26 * len(desk.sides)
    desk.hud.show("tally", (16, desk.hud.height - card.SIZE[1] - 28 - height, 330, height), desk.version, paint)
