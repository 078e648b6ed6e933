"""The Battles page: a scenario's picture and briefing, and who plays each side."""

from functools import partial
from pathlib import Path

from game.ai.levels import LEVELS
from game.api import open_record
from game.client.app import App
from game.client.armies.choosing import Recruiter
from game.client.art.palette import BAD, GOLD, MUTED, legible
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.learning import guided
from game.client.scenes import routes
from game.client.scenes.fairness import Fairness
from game.client.scenes.listing import Listing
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
from game.files.records import HUMAN, Record
from game.files.scenarios import load_scenario
from game.study.fielding import scenario_with

SIZE, LEFT, PICTURE = (1400, 820), 420, (520, 340)
PLAYERS = {HUMAN: "You"} | {level: level.capitalize() for level in LEVELS}
PLAYER_TIPS = {
    HUMAN: "A person. Two or more share the screen, hot seat.",
    "random": "Gives any legal order.",
    "recruit": "Walks at the nearest enemy or objective, and attacks.",
    "captain": "Concentrates, guards the weak, and uses every ability.",
    "general": "Plans for the whole army, and weighs each order by its odds.",
}


def paint_dice_switch(canvas: Canvas, app: App, x: float) -> None:
    """At the foot of a page that starts a battle: the first dice fall before Table can be opened."""
    real, tip = app.settings.real_dice, "People roll their own dice, and give the game the faces. Table can change it."
    switch = Control(lambda: app.change(real_dice=not real), ("d",), tip)
    widgets.tick(canvas, (x, canvas.height - 70, 150, 46), "Real dice", real, switch)
    canvas.key("d", x + 150, canvas.height - 68, align=1)


class Battles:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.paths = [*library.bundled_scenarios().values(), *library.own_scenarios()]
        self.listing = Listing(len(self.paths), self._describe)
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
            self.recruiter.state,
            self.app.settings.real_dice,
            isinstance(self.record, Record) and self.record.seating,
            self.picture and self.picture.done,
        )
        self.app.hud.dialog("battles", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Battles")
        self.listing.paint(canvas, (28, 84, LEFT - 56, SIZE[1] - 110))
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
        canvas.text(
            "; ".join(aims(world, record.battle.rules.unit_word)) + ".", LEFT + 100, 455, 17, room=SIZE[0] - LEFT - 128
        )
        canvas.label("Your best", LEFT, 484, GOLD)
        best = self.progress.best.get(record.header.origin or "")
        told = (
            best
            and f"{best.result.capitalize()} against {best.opponent} in "
            f"{counted(best.rounds, 'round')}, with {best.share:.0%} of the army left."
        )
        canvas.text(told or "Not yet fought.", LEFT + 100, 485, 17, MUTED)
        self._paint_sides(canvas, record)
        paint_dice_switch(canvas, self.app, LEFT)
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
        world = record.battle.world
        columns = 1 if len(sides(world)) <= 4 else 2
        width = (SIZE[0] - LEFT - 8) / columns
        for index, side in enumerate(sides(world)):
            x, y, known = LEFT + index % columns * width, 512 + index // columns * 54, world.get(side, Side)
            label = 400 if columns == 1 else 130
            room = label - (190 if columns == 1 else 44)
            canvas.runs([(known.name, legible(known.colour), "name")], x, y + 22, 22, room)
            area = x + room + 6, y, label - room - 14, 42
            self.recruiter.paint(canvas, area, record.battle.rules, side, f"Army of {side}")
            canvas.text(counted(len(armies(world)[side]), record.battle.rules.unit_word), x, y + 41, 14, MUTED)
            options = [
                (
                    text,
                    Control(
                        partial(self._seat, record, side, player),
                        tip=PLAYER_TIPS.get(player, ""),
                        name=f"{known.name}: {text}",
                    ),
                    record.seating.players[side] == player,
                )
                for player, text in PLAYERS.items()
            ]
            canvas.choices((x + label, y, width - label - 20, 42), options)
