"""The editor's top bar, its card, and its list of problems."""

from collections.abc import Callable, Sequence
from functools import partial

from game.client.art.palette import BAD, FAINT, GOLD, GOOD, MUTED, PANEL, RAISED, RULE, TEXT, legible, mix
from game.client.editor.desk import Desk
from game.client.editor.pointer import At
from game.client.hud import card
from game.client.hud.canvas import Canvas, Control, key_name
from game.engine.names import counted
from game.engine.orders import inches, notation
from game.engine.rulebook import Tag
from game.engine.state import Position, armies
from game.files.drafting import mending
from game.files.drafting.samples import Sample
from game.files.drafting.survey import Problem

BAR, WIDTH, ROW, MOST_ROWS = 48, 380, 86, 5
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
                x = _bar_button(canvas, text, control, x)
            canvas.fill((x - 4, 12, 1, BAR - 24), RULE)
        end = canvas.text(draft.name, 20, 32, 24, TEXT, "name", room=x - 120)
        canvas.text(status, end + 12, 31, 15, GOLD if draft.unsaved else MUTED)

    state = draft.name, status, [(text, control.reason, control.tip) for text, control in deeds], play.reason
    desk.hud.show("editor-bar", (0, 0, desk.hud.width, BAR), state, paint, None)


def _bar_button(canvas: Canvas, text: str, control: Control, right: float) -> float:
    cap = max(18, canvas.measure(key_name(control.keys[0]), 13, "bold") + 10)
    left = right - cap - canvas.measure(text, 17) - 28
    canvas.key(control.keys[0], left + 10, BAR / 2, FAINT if control.reason else MUTED, 0)
    canvas.text(text, left + cap + 18, BAR / 2 + 6, 17, FAINT if control.reason else TEXT)
    canvas.control((left, 7, right - left, BAR - 14), control._replace(name=text))
    return left


def the_card(desk: Desk, sample: Sample | None, at: At | None) -> None:
    """Of what is selected, or else of what is in hand, or else of the armies and the ground under the pointer."""
    area, world, hud = (16, desk.hud.height - card.SIZE[1] - 16, *card.SIZE), desk.world, desk.hud
    piece = next((each for each in desk.selected if world.has(each, Position)), None)
    others, pictures = len(desk.selection) - 1, dict(desk.draft.all_pictures)
    if piece and not sample:
        hud.show(
            "card",
            area,
            (piece, others, desk.version),
            lambda c: card.paint(c, desk.rules, world, piece, pictures, others),
        )
    elif sample and sample.stands:
        shown = sample.survey.world
        hud.show("card", area, sample, lambda c: card.paint(c, desk.rules, shown, sample.piece, pictures, 0))
    elif desk.selection:
        hud.show("card", area, (desk.selection[0], desk.version), partial(_paint_faulty, desk=desk))
    else:
        at = at if at and at.place in desk.field else None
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
    texts = [problem.text for problem in desk.survey.problems if problem.ref == ref]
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
            canvas.text(side.name, 14, y, 17, legible(side.colour), "bold", room=118)
            canvas.text(counted(len(army), "piece"), 204, y, 15, MUTED, align=1)
            canvas.text(f"{cost:,.0f}", 260, y, 16, TEXT, "bold", 1)
        canvas.control(
            (0, 0, canvas.width, canvas.height), Control(name="Cost", tip="What each army is worth, by its rulebook.")
        )

    height = 14 + 26 * len(desk.sides)
    desk.hud.show("tally", (16, desk.hud.height - card.SIZE[1] - 28 - height, 274, height), desk.version, paint)


class Problems:
    """Each leads to where it can be put right."""

    def __init__(self, desk: Desk, go: Callable[[Problem], None]) -> None:
        self.desk, self._go = desk, go
        self.top, self.folded, self.last = 0, False, -1

    def _scroll(self, notches: int) -> None:
        self.top = max(0, min(len(self.desk.survey.problems) - MOST_ROWS, self.top - notches))

    def visit(self, index: int) -> None:
        self.last, self.folded = index % len(self.desk.survey.problems), False
        self._scroll(max(0, self.top - self.last) - max(0, self.last - self.top - MOST_ROWS + 1))
        self._go(self.desk.survey.problems[self.last])

    def show(self) -> None:
        problems, hud = self.desk.survey.problems, self.desk.hud
        self._scroll(0)
        seen = [] if self.folded else problems[self.top : self.top + MOST_ROWS]
        remedies = [mending.remedy(self.desk.tables, self.desk.rules.grid, problem) for problem in seen]
        width, height = (
            WIDTH if problems else 170,
            42 + sum(ROW + 34 * bool(each) for each in remedies) + 4 * bool(seen),
        )
        state = seen, self.top, len(problems), self.last, self.desk.version
        paint = partial(self._paint, seen=seen, remedies=remedies)
        hud.show("problems", (hud.width - width - 16, BAR + 16, width, height), state, paint)

    def _paint(self, canvas: Canvas, seen: list[Problem], remedies: list[mending.Remedy | None]) -> None:
        count = len(self.desk.survey.problems)
        if not count:
            canvas.icon("tick", 26, 21, GOOD, 0.8)
            canvas.text("Ready to play", 44, 27, 17, GOOD, "bold")
            return
        canvas.control((0, 0, canvas.width, canvas.height), Control(scroll=self._scroll))
        canvas.text(f"{counted(count, 'thing')} to put right", 16, 27, 17, BAD, "bold")
        fold = Control(partial(setattr, self, "folded", not self.folded), ("l",))
        x = _bar_button(canvas, "Show" if self.folded else "Hide", fold, canvas.width - 6)
        _bar_button(canvas, "Next", Control(lambda: self.visit(self.last + 1), ("g",), "Goes to the next problem."), x)
        y = 44.0
        for index, (problem, remedy) in enumerate(zip(seen, remedies, strict=True), self.top):
            area = 10, y, canvas.width - 20, ROW - 6 + 34 * bool(remedy)
            canvas.slab(area, RAISED, 4, GOLD if index == self.last else RULE)
            canvas.text(problem.subject, 20, y + 20, 16, TEXT, "bold", room=canvas.width - 40)
            canvas.paragraph(problem.text, (20, y + 24, canvas.width - 40, 56), 14, MUTED)
            canvas.control(
                area,
                Control(
                    partial(self.visit, index),
                    name=f"Problem {index + 1}",
                    tip=problem.text * (len(problem.text) > 150),
                ),
            )
            if remedy:
                first = remedy is next(filter(None, remedies))
                mend = Control(partial(self._mend, remedy), ("k",) * first)
                canvas.button((20, y + ROW - 8, canvas.width - 40, 28), remedy.label, mend)
            y += area[3] + 6

    def _mend(self, remedy: mending.Remedy) -> None:
        self.desk.change(remedy.label, remedy.apply(self.desk.tables))
