"""The Battles page: a scenario's picture and briefing, and who plays each side."""

from functools import partial
from pathlib import Path

from game.api import open_record
from game.client.app import App
from game.client.armies.choosing import Recruiter
from game.client.art.palette import BAD, GOLD, MUTED, TEXT
from game.client.forms.lists import Listing, Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.learning import guided
from game.client.scenes import players, routes
from game.client.scenes.fairness import Fairness
from game.client.scenes.picture import Picture
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.names import counted
from game.engine.scenario import Scenario
from game.engine.standing import aims
from game.engine.state import Side, Title, armies, sides
from game.engine.world import GAME, Entity
from game.files import library, settings
from game.files.armies import Army
from game.files.reading import read_toml
from game.files.records import Record
from game.files.scenarios import load_scenario
from game.study.fielding import scenario_with

SIZE, LEFT, PICTURE = (1400, 820), 420, (520, 340)
ROWS, SIDES = 10, (LEFT, 512, SIZE[0] - LEFT - 28, 216)


class Battles:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.paths = [*library.bundled_scenarios().values(), *library.own_scenarios()]
        self.listing, self.sides = Listing(ROWS), Scroller("Sides: ")
        self.progress, trouble = settings.load(settings.Progress)
        app.tell("Best results", trouble)
        self._names: dict[Path, tuple[str, str]] = {}
        self._opened: tuple[int, float] | None = None
        self.record: Record | BadInput = BadInput()
        self.picture: Picture | None = None
        self.recruiter = Recruiter(app.hud, "Its own army", self._recruited)
        self._fielded: dict[str, Army] = {}  # the saved armies that the record has

    def _describe(self, index: int) -> tuple[str, str]:
        path = self.paths[index]
        if path not in self._names:
            try:
                written = read_toml(path)
                self._names[path] = str(written.get("name", path.stem)), str(written.get("rulebook", "")).capitalize()
            except BadInput:
                self._names[path] = path.stem, "Cannot be read"
        name, note = self._names[path]
        best = self.progress.best.get(library.scenario_id(path))
        return name, f"{note} · {best.result.capitalize()} against {best.opponent}" if best else note

    def _open(self) -> None:
        scale = self.app.hud.scale
        if self._opened != (self.listing.chosen, scale):
            self._opened, self.picture = (self.listing.chosen, scale), None
            self.recruiter.armies, self._fielded = {}, {}
            try:
                self.record = open_record(self.paths[self.listing.chosen])
                self.picture = Picture(self.record.battle, (round(PICTURE[0] * scale), round(PICTURE[1] * scale)))
            except BadInput as error:
                self.record = error

    def _scenario(self) -> Scenario:
        path = self.paths[self.listing.chosen]
        return scenario_with(read_toml(path), self._fielded, path) if self._fielded else load_scenario(path)

    def _recruited(self) -> None:
        """A battle with other armies does not count towards its best result."""
        assert isinstance(self.record, Record) and self.picture
        before, self._fielded = self._fielded, dict(self.recruiter.armies)
        try:
            scenario = self._scenario()
        except BadInput as error:
            self.recruiter.armies, self._fielded = dict(before), before
            self.app.tell("That army cannot fight here", str(error))
            return
        origin = None if self._fielded else library.scenario_id(self.paths[self.listing.chosen])
        battle = Battle.start(self.record.battle.rules, scenario)
        self.record = Record.begin(battle, scenario, self.record.seating.players, origin)
        self.picture = Picture(battle, self.picture.surface.size)

    def _seat(self, record: Record, side: Entity, player: str) -> None:
        record.seat(record.seating.but(players=record.seating.players | {side: player}))

    def show(self) -> None:
        if self.fairness.show() or self.recruiter.show():
            return
        self._open()
        if self.picture:
            self.picture.work()
        state = (
            self.listing.state,
            self.sides.top,
            self.recruiter.state,
            self.app.settings.real_dice,
            isinstance(self.record, Record) and self.record.seating,
            self.picture and self.picture.done,
        )
        self.app.hud.dialog("battles", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Battles")
        self.listing.paint(canvas, LEFT - 52, len(self.paths), self._describe)
        record = self.record
        edit = "Edit", Control(partial(routes.to_editor, self.app, self.paths[self.listing.chosen]), ("e",))
        if isinstance(record, BadInput):
            canvas.text("This scenario cannot be played", LEFT, 112, 28, BAD, "name")
            canvas.paragraph(str(record), (LEFT, 130, SIZE[0] - LEFT - 28, 590), 17)
            dialogs.button_row(canvas, [edit, ("Back", self.back)])
            return
        world, x = record.battle.world, LEFT + PICTURE[0] + 26
        if self.picture:
            canvas.picture(self.picture.surface, LEFT, 84)
        width = SIZE[0] - x - 28
        canvas.runs([(world.get(GAME, Title).name, GOLD, "name")], x, 110, 30, width)
        canvas.paragraph(world.get(GAME, Title).briefing, (x, 124, width, 306), 17)
        if lesson := guided.button(self.app, record.battle.rules.name):
            label = f"Learn the {record.battle.rules.title} rules"
            canvas.button((SIZE[0] - 308, 16, 280, 40), label, lesson._replace(name="Guided battle"), glyph="book")
        canvas.label("To win", LEFT, 454, GOLD)
        to_win, room = aims(world, record.battle.rules.unit_word), SIZE[0] - LEFT - 128
        canvas.runs([("; ".join(to_win) + ".", TEXT, "body")], LEFT + 100, 455, 17, room)
        canvas.control((LEFT + 100, 436, room, 26), Control(tip="\n".join(to_win), name="To win"))
        canvas.label("Your best", LEFT, 484, GOLD)
        best = self.progress.best.get(record.header.origin or "")
        told = (
            best
            and f"{best.result.capitalize()} against {best.opponent} in "
            f"{counted(best.rounds, 'round')}, with {best.share:.0%} of the army left."
        )
        canvas.text(told or "Not yet fought.", LEFT + 100, 485, 17, MUTED)
        self._paint_sides(canvas, record)
        players.paint_dice_switch(canvas, self.app, LEFT)
        dialogs.button_row(
            canvas,
            [
                ("To battle", Control(partial(routes.to_battle, self.app, record), ("return",))),
                self.fairness.button(self._scenario),
                edit,
                ("Back", self.back),
            ],
        )

    def _paint_sides(self, canvas: Canvas, record: Record) -> None:
        world, rules = record.battle.world, record.battle.rules
        everyone = sides(world)
        for index, (x, y, width, height) in self.sides.rows(canvas, SIDES, len(everyone), 54, 12, paging=False):
            known = world.get(side := everyone[index], Side)
            players.paint_name(canvas, known, x, y + 22, 240)
            canvas.text(counted(len(armies(world)[side]), rules.unit_word), x, y + 41, 14, MUTED)
            self.recruiter.paint(canvas, (x + 250, y, 176, height), rules, side, f"Army of {side}")
            chosen, take = record.seating.players[side], partial(self._seat, record, side)
            players.paint_choice(canvas, (x + 434, y, width - 434, height), known.name, chosen, take)
