"""The Replays page: every saved battle, to watch, go on with, rename or delete."""

from functools import cache, partial
from pathlib import Path

import pygame

from game.client.app import App
from game.client.art.lettering import Face
from game.client.art.palette import BAD, FAINT, GOLD, MUTED, RULE, TEXT, WELL, legible
from game.client.art.pen import Box
from game.client.forms.lists import Listing
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.scenes import routes
from game.client.scenes.thumbnails import Thumbnails
from game.engine.names import listed
from game.engine.state import DRAW
from game.files import folders, library, shelf
from game.files.records import Glance, glance, load_record

SIZE, LIST, ROW, ROWS = (1400, 820), 680, 92, 7
RIGHT = 28 + LIST + 28
PICTURE = SIZE[0] - RIGHT - 28, 358
REST = 0.2  # seconds after the list moves in which no picture is begun


def _verdict(seen: Glance) -> str:
    if seen.winner in (None, DRAW):
        return "A draw" if seen.winner else "Unfinished"
    return "Victory to " + listed([side.name for side in seen.sides.values() if side.team == seen.winner] or ["?"])


class Replays:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.glance, self.pictures = cache(glance), Thumbnails(PICTURE[0] * app.hud.scale)
        self.listing, self._version = Listing(ROWS, ROW), 0
        self.in_bin = self.destroying = False
        self.undoable: list[Path] = []  # those deleted since the page was opened
        self._scaled: dict[tuple[Path, tuple[int, int]], pygame.Surface] = {}
        self._moved = self.listing.state, app.now
        self._pressed: Path | None = None
        self._list()

    def _list(self, chosen: Path | None = None) -> None:
        self.binned = shelf.deleted()
        self.in_bin = self.in_bin and bool(self.binned)
        self.paths = self.binned if self.in_bin else [*library.own_records(), *library.bundled_records()]
        self.undoable = [path for path in self.undoable if path.exists()]
        self._version += 1
        self.glance.cache_clear()
        stay = max(0, min(len(self.paths) - 1, self.chosen))
        self.listing.choose(self.paths.index(chosen) if chosen in self.paths else stay)

    @property
    def chosen(self) -> int:
        return self.listing.chosen

    def _press(self, index: int) -> None:
        """A second press on a row opens it."""
        again, self._pressed = self._pressed == self.paths[index] and index == self.chosen, self.paths[index]
        self.listing.choose(index)
        if again and not self.in_bin:
            routes.to_replay(self.app, load_record(self.paths[index]))

    def _turn_to(self, in_bin: bool) -> None:
        self.in_bin, self.listing.chosen = in_bin, 0
        self._list()

    def _rename(self, path: Path, name: str) -> None:
        shelf.rename(path, name)
        self._list(path)

    def _delete(self, path: Path) -> None:
        self.undoable.append(shelf.delete(path))
        self._list()
        self.app.hud.notify("Moved to Deleted. Undo brings it back, and so does Restore at any later time.")

    def _restore(self, path: Path) -> None:
        self.in_bin = False
        self._list(shelf.restore(path))

    def _destroy(self, path: Path) -> None:
        self.destroying = False
        shelf.destroy(path)
        self._list()

    def show(self) -> None:
        hud = self.app.hud
        if self.destroying:
            keep = Control(partial(setattr, self, "destroying", False), ("escape", "return"))
            destroy = Control(partial(self._destroy, self.paths[self.chosen]), ("y",))
            path = self.paths[self.chosen]
            told = f"{seen.name if (seen := self.glance(path)) else path.name} cannot be brought back after this."
            dialogs.message(hud, "Delete it for good?", told, [("Keep it", keep), ("Delete", destroy)])
            return
        if self._moved[0] != self.listing.state:
            self._moved = self.listing.state, self.app.now
        top = self.listing.scroller.top
        wanted = [*self.paths[self.chosen : self.chosen + 1], *self.paths[top : top + ROWS]]
        self.pictures.work(wanted, paint=self.app.now - self._moved[1] > REST and not hud.typing)
        state = self.listing.state, self._version, [path in self.pictures.ready for path in wanted]
        hud.dialog("replays", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Deleted battles" if self.in_bin else "Replays")
        canvas.text("A saved battle or a scenario can be dropped on the window.", SIZE[0] - 28, 46, 15, MUTED, align=1)
        for index, area in self.listing.rows(canvas, 28, 84, LIST, len(self.paths)):
            self._paint_row(canvas, index, area)
        back = Control(partial(self._turn_to, False), ("escape",)) if self.in_bin else self.back
        buttons = [("Back", back)]
        if self.paths:
            path = self.paths[self.chosen]
            self._paint_details(canvas, path)
            buttons = [*self._ways_on(path), *buttons]
        dialogs.button_row(canvas, buttons)
        if not self.in_bin:
            empty = None if self.binned else "No battle has been deleted"
            opening = Control(partial(self._turn_to, True), ("b",), "Bring a deleted battle back.", empty, "Deleted")
            canvas.button((28, SIZE[1] - 70, 170, 46), f"Deleted ({len(self.binned):,})", opening)
        if self.undoable and not self.in_bin:
            undo = Control(partial(self._restore, self.undoable[-1]), ("ctrl+z",), "Bring back the last one deleted.")
            canvas.button((212, SIZE[1] - 70, 170, 46), "Undo", undo, glyph="undo")

    def _ways_on(self, path: Path) -> dialogs.Buttons:
        if self.in_bin:
            return [("Restore", Control(partial(self._restore, path), ("return",)))]
        over = (
            "The battle is over. Watch it, and take over at any step"
            if (seen := self.glance(path)) and seen.verdict
            else None
        )
        return [
            ("Watch", Control(lambda: routes.to_replay(self.app, load_record(path)), ("return",))),
            ("Play on", Control(lambda: routes.to_battle(self.app, load_record(path)), ("c",), reason=over)),
        ]

    def _paint_row(self, canvas: Canvas, index: int, area: Box) -> None:
        (x, y, width, height), path, chosen = area, self.paths[index], index == self.chosen
        seen = self.glance(path)
        self._paint_picture(canvas, path, (x + 5, y + 5, 135, height - 10))
        left, right, name = x + 154, x + width - 14, seen.name if seen else path.name
        canvas.runs([(name, GOLD if chosen else TEXT, "name")], left, y + 29, 21, right - left)
        canvas.control(area, Control(partial(self._press, index), name=name))
        if seen is None:
            canvas.text("Cannot be read", left, y + 52, 15, BAD)
            return
        canvas.runs(_opponents(seen), left, y + 52, 15, right - left)
        when = "Comes with the game" if folders.is_bundled(path) else seen.when
        canvas.text(when, right, y + 73, 15, MUTED, align=1)
        room = right - left - canvas.measure(when, 15) - 14
        canvas.text(_verdict(seen), left, y + 73, 15, TEXT if seen.verdict else GOLD, room=room)

    def _paint_picture(self, canvas: Canvas, path: Path, area: Box) -> None:
        if picture := self.pictures.ready.get(path):
            if (key := (path, (canvas.px(area[2]), canvas.px(area[3])))) not in self._scaled:
                self._scaled = dict(list(self._scaled.items())[-2 * ROWS :])
                self._scaled[key] = pygame.transform.smoothscale(picture, key[1])
            canvas.picture(self._scaled[key], area[0], area[1])
        else:
            canvas.slab(area, WELL, 3)
            canvas.icon("flag", area[0] + area[2] / 2, area[1] + area[3] / 2, RULE, 1.6)

    def _paint_details(self, canvas: Canvas, path: Path) -> None:
        seen, width, y = self.glance(path), PICTURE[0], 84 + PICTURE[1] + 16
        self._paint_picture(canvas, path, (RIGHT, 84, *PICTURE))
        fixed = "It comes with the game" if folders.is_bundled(path) else None
        if seen and not (fixed or self.in_bin):
            name = Entry(seen.name, partial(self._rename, path), longest=80)
            canvas.entry((RIGHT, y, width - 268, 42), "Name", name)
        else:
            canvas.runs([(seen.name if seen else path.name, GOLD, "name")], RIGHT, y + 30, 26, width - 268)
        if self.in_bin:
            destroy = Control(partial(setattr, self, "destroying", True), ("delete",))
            canvas.button((RIGHT + width - 190, y, 190, 42), "Delete for good", destroy)
        else:
            rename = Control(partial(self.app.hud.edit, "Name"), ("f2",), reason=fixed if seen else "It cannot be read")
            canvas.button((RIGHT + width - 256, y, 122, 42), "Rename", rename)
            delete = Control(partial(self._delete, path), ("delete",), "It is kept under Deleted.", fixed)
            canvas.button((RIGHT + width - 122, y, 122, 42), "Delete", delete)
        if seen is None:
            canvas.text("This file cannot be read. Watch says why.", RIGHT, y + 80, 17, BAD)
            return
        canvas.runs([(_verdict(seen), TEXT, "name")], RIGHT, y + 88, 26, width)
        canvas.paragraph(
            f"{seen.verdict}." if seen.verdict else "Play on takes it up where it was left.",
            (RIGHT, y + 98, width, 48),
            17,
            MUTED,
        )
        facts: dict[str, list[tuple[str, str, Face]]] = {
            "Sides": _opponents(seen),
            "Rulebook": [(seen.rulebook.capitalize(), TEXT, "body")],
            "File": [(path.name, MUTED, "body")],
        }
        for row, (label, runs) in enumerate(facts.items()):
            canvas.label(label, RIGHT, y + 182 + 30 * row, FAINT)
            canvas.runs(runs, RIGHT + 100, y + 183 + 30 * row, 17, width - 100)


def _opponents(seen: Glance) -> list[tuple[str, str, Face]]:
    runs: list[tuple[str, str, Face]] = []
    team, seats = None, {name: side.seat for name, side in seen.sides.items()}
    for side in sorted(seen.sides.values(), key=lambda side: seats.get(side.team, 0)):
        runs += [(" and " if side.team == team else " against ", MUTED, "body")] if runs else []
        runs.append((side.name, legible(side.colour), "bold"))
        team = side.team
    return runs
