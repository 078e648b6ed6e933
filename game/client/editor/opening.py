"""The editor's first page: a blank field, a generated one, any scenario, or unsaved work."""

import random
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from game import rules
from game.client.app import App
from game.client.art.palette import BAD, GOLD, MUTED
from game.client.editor.pages.sizing import Measure
from game.client.forms.browsing import FileChooser
from game.client.forms.lists import Listing
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.picture import Picture
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.names import counted
from game.files import folders, library
from game.files.drafting import edits, ground, shelf, tree
from game.files.drafting.draft import Draft
from game.files.drafting.rewriting import tables_of
from game.files.reading import LARGEST_TEXT, read_bytes
from game.study.skirmish import skirmish

SIZE, LEFT, PICTURE = (1400, 820), 420, (952, 400)
ROWS = 10
BLANK, GENERATED = "A blank field", "A generated field"
ARMIES = {0: "None", 4: "4 a side", 8: "8 a side", 14: "14 a side", 24: "24 a side"}


class Source(NamedTuple):
    describe: Callable[[], tuple[str, str]]
    open: Callable[[], Draft]
    kept: shelf.Shelved | None = None


def _describe(path: Path) -> tuple[str, str]:
    try:
        tables = tables_of(read_bytes(path, LARGEST_TEXT))
    except BadInput:
        return path.stem, "Cannot be read"
    whose = "bundled" if folders.is_bundled(path) else path.name
    return str(tables.get("name", path.stem)), f"{str(tables.get('rulebook', '')).capitalize()} · {whose}"


def _recovered(kept: shelf.Shelved, work: shelf.Work) -> Source:
    told = str(work.tables.get("name", "A battle")), f"Not saved · {kept.when.day} {kept.when:%B, %H:%M}"
    return Source(lambda: told, partial(Draft, work, kept), kept)


class Opening:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.rulebook, self.units, self.seed = rules.names()[0], 0, random.randrange(100_000)
        self.measure = Measure(ground.USUAL_SIZE)
        self.popup: Callable[[], object] | None = None
        self.draft: Draft | BadInput = BadInput()
        self.picture: Picture | None = None
        self._list()

    def _list(self) -> None:
        paths = *library.own_scenarios(), *library.bundled_scenarios().values()
        self.sources = [
            *(_recovered(*each) for each in shelf.shelved()),
            Source(lambda: (BLANK, "Start from nothing"), self._blank),
            Source(lambda: (GENERATED, "Hills, woods and roads to start from"), self._generated),
            *(Source(partial(_describe, path), partial(Draft.open, path)) for path in paths),
        ]
        self.listing, self._describe = Listing(ROWS), cache(lambda index: self.sources[index].describe())
        self._opened: object = None

    def _blank(self) -> Draft:
        return Draft.new(edits.blank(rules.rulebook(self.rulebook), self.measure.size))

    def _generated(self) -> Draft:
        book = rules.rulebook(self.rulebook)
        tables = skirmish(book, self.units or 1, self.measure.size, self.seed)
        return Draft.new(tables if self.units else edits.blank(book, self.measure.size) | {"map": tables["map"]})

    def _start(self) -> None:
        """The click on Start may itself have entered a size, so the draft is the one as it now stands."""
        if isinstance(self.draft, Draft):
            routes.to_editor(self.app, self.draft)

    def drop(self, path: Path) -> None:
        routes.to_editor(self.app, path)

    def _browse(self) -> None:
        close = partial(setattr, self, "popup", None)
        self.popup = FileChooser(self.app.hud, "Open a scenario", (".toml",), self.drop, close).show

    def _discard(self, kept: shelf.Shelved) -> None:
        def discard() -> None:
            kept.discard()
            self.popup = None
            self._list()

        buttons = (
            ("Keep it", Control(partial(setattr, self, "popup", None), ("escape", "return"))),
            ("Throw away", Control(discard, ("t",))),
        )
        self.popup = partial(
            dialogs.message, self.app.hud, "Throw this work away?", "It cannot be brought back.", buttons
        )

    def show(self) -> None:
        if self.popup:
            self.popup()
            return
        scale, source = self.app.hud.scale, self.sources[self.listing.chosen]
        if self._opened != (now := (source, self.rulebook, self.units, self.seed, self.measure.size, scale)):
            self._opened, self.picture = now, None
            try:
                self.draft = source.open()
                size = round(PICTURE[0] * scale), round(PICTURE[1] * scale)
                battle = Battle(self.draft.rules)
                battle.world = self.draft.survey.world
                self.picture = Picture(battle, size)
            except BadInput as error:
                self.draft = error
        if self.picture:
            self.picture.work()
        state = now, self.listing.state, self.picture and self.picture.done
        self.app.hud.dialog("opening", SIZE, state, partial(self._paint, source=source))

    def _paint(self, canvas: Canvas, source: Source) -> None:
        dialogs.heading(canvas, "Editor")
        self.listing.paint(canvas, LEFT - 52, len(self.sources), self._describe)
        draft, fresh, y = self.draft, source.open in (self._blank, self._generated), 84 + PICTURE[1]
        if self.picture:
            canvas.picture(self.picture.surface, LEFT, 84)
        if isinstance(draft, BadInput):
            canvas.text("This cannot be opened", LEFT, 112, 28, BAD, "name")
            canvas.paragraph(str(draft), (LEFT, 130, PICTURE[0], PICTURE[1] - 50), 17)
        elif not fresh:
            canvas.runs([(draft.name, GOLD, "name")], LEFT, y + 44, 30, PICTURE[0])
            canvas.text(_summary(draft), LEFT, y + 72, 16, MUTED, room=PICTURE[0])
            canvas.paragraph(draft.survey.scenario.briefing, (LEFT, y + 88, PICTURE[0], 150), 17)
        if fresh:
            self._paint_choices(canvas, y + 16, source.open == self._generated)
        start = (
            Control(keys=("return",), reason="It cannot be opened.")
            if isinstance(draft, BadInput)
            else Control(self._start, ("return",))
        )
        buttons = [("Go on with it" if source.kept else "Start" if fresh else "Edit it", start)]
        buttons.append(("Open a file…", Control(self._browse, ("o",))))
        buttons += [("Throw away", Control(partial(self._discard, source.kept), ("delete",)))] if source.kept else []
        dialogs.button_row(canvas, [*buttons, ("Back", self.back)])

    def _paint_choices(self, canvas: Canvas, y: float, generated: bool) -> None:
        books = [
            (
                rules.rulebook(name).title,
                Control(partial(setattr, self, "rulebook", name), (str(number),)),
                name == self.rulebook,
            )
            for number, name in enumerate(rules.names(), 1)
        ]
        book = rules.rulebook(self.rulebook)
        canvas.choices((LEFT, y, PICTURE[0], 46), books)
        canvas.paragraph(book.blurb, (LEFT, y + 54, PICTURE[0], 46), 16, MUTED)
        self.measure.paint(canvas, LEFT, y + 106, book)
        if generated:
            x = LEFT + 430
            canvas.label("Armies", x, y + 118)
            armies = [
                (text, Control(partial(setattr, self, "units", n)), n == self.units) for n, text in ARMIES.items()
            ]
            canvas.choices((x, y + 128, PICTURE[0] - 430, 42), armies)
            another = Control(lambda: setattr(self, "seed", random.randrange(100_000)), ("n",))
            canvas.button((LEFT + PICTURE[0] - 166, y - 74, 150, 44), "Another", another, glyph="dice")


def _summary(draft: Draft) -> str:
    rows, problems = draft.survey.scenario.terrain, len(draft.survey.problems)
    parts = [draft.rules.title, f"{len(rows[0])} by {len(rows)}", counted(len(list(tree.units(draft.tables))), "piece")]
    parts += [f"{counted(problems, 'thing')} to put right"] * bool(problems)
    return " · ".join([*parts, *["your changes are saved as a copy"] * bool(draft.path and not draft.own_file)])
