"""The Muster page: paste or drop stat blocks, say how many of each, and fight."""

import random
import re
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game import rules
from game.ai.levels import USUAL
from game.client.app import App
from game.client.armies import likeness
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, RULE, TEXT, legible
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.forms.lists import BAR, Listing
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.scenes import players, routes
from game.client.scenes.fairness import Fairness
from game.engine.battle import Battle
from game.engine.errors import BadInput, concerning
from game.engine.importing import Reading
from game.engine.names import counted, key, plain
from game.engine.scenario import Scenario
from game.files import imports, rosters, tables
from game.files.imports import Offer
from game.files.reading import decode, read_bytes
from game.files.records import HUMAN, Record
from game.files.scenarios import COLOURS, read_scenario
from game.files.schema import LooksTable
from game.study.mustering import Levy, levy, muster

SIZE, LIST, ROW, ROWS, FIELD = (1400, 820), 740, 46, 12, 156
RIGHT, ARMIES = 28 + LIST + 28, 500  # where the details begin across, and the armies down
SIDES = "blue", "red"
CLASHES = {"same": "Already in your roster", "own": "Differs from yours", "bundled": "Differs from the bundled one"}
COUNT_TIP = "Type how many. 1 makes a unique, and 3x200 three units of 200."
STEPS = 0, 1, 10, 25, 50, 100, 200, 500, 1000, 2000, 5000  # of the buttons


def _count(typed: str) -> str | None:
    """As `levy` reads it, or None if it is not a count."""
    count = re.sub(r"[\s,]", "", plain(typed).lower().replace("×", "x").replace("*", "x"))
    return count if re.fullmatch(r"(\d+x)?\d+|", count) else None


def _words(each: Levy) -> str:
    return f"{each.units} × " * (each.units > 1) + f"{each.troops:,} " * (each.troops > 1) + each.type


class Mustering:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.rules = next(book for book in map(rules.rulebook, rules.names()) if book.imports)
        self.offers: dict[str, Offer] = {}  # what has been pasted, by the key of its name
        self.types, problems = rosters.roster(self.rules)
        app.tell("Rosters", "\n".join(problems))
        self.counts: dict[tuple[str, str], str] = {}
        self.players = {"blue": HUMAN, "red": USUAL}
        self.listing, self.side = Listing(ROWS, ROW, 4), SIDES[0]
        self._boxes: dict[str, tuple[int, str]] = {}  # the row and the side of each that is drawn
        self.seed = random.randrange(100_000)  # of the field, so that the one that is studied is the one fought on
        self._asking = False

    @property
    def names(self) -> list[str]:
        """What has been pasted comes first."""
        return list(dict.fromkeys((*self.offers, *self.types)))

    def _table(self, name: str) -> dict[str, Any] | None:
        return self.offers[name].reading.table if name in self.offers else self.types[name]

    def _reading(self, name: str) -> Reading:
        if name in self.offers:
            return self.offers[name].reading
        looks, fields = tables.read_shared(self.types[name], LooksTable, self.rules.schema.unit)
        figure = looks.figure or self.rules.figure(fields, looks.name)
        return Reading(looks.name, {"figure": figure}, summary=self.rules.describe(fields))

    def take(self, text: str) -> None:
        found = {
            key(offer.reading.name): offer for offer in imports.offers(text, self.rules) if offer.rules is self.rules
        }
        if not found:
            raise BadInput(f"that roster is not for the {self.rules.name} rulebook")
        self.offers = found | {name: each for name, each in self.offers.items() if name not in found}
        self.listing.choose(0)
        unsound = sum(offer.reading.table is None for offer in found.values())
        self.app.hud.notify(
            f"Read {counted(len(found) - unsound, 'creature')}" + f"; {unsound} could not be read" * bool(unsound)
        )

    def _paste(self) -> None:
        if (text := pygame.scrap.get_text()).strip():
            self.take(text)
        else:
            self.app.hud.notify("There is no text on the clipboard. Copy a stat block first.", BAD)

    def drop(self, path: Path) -> None:
        with concerning(path.name):
            self.take(decode(read_bytes(path, imports.LARGEST_IMPORT)))

    def _unsaved(self) -> list[Offer]:
        return [offer for offer in self.offers.values() if offer.reading.table and offer.clash != "same"]

    def _save(self, replace: bool | None) -> None:
        """With None, it first asks about any that would displace another."""
        self._asking = replace is None and any(offer.clash for offer in self._unsaved())
        if not self._asking:
            saving = [offer for offer in self._unsaved() if replace or not offer.clash]
            imports.save(saving)
            self.offers |= {key(offer.reading.name): offer._replace(clash="same") for offer in saving}
            self.app.hud.notify(f"Saved {counted(len(saving), 'creature')} to your roster", GOOD)

    def _step(self, cell: tuple[str, str], way: int) -> None:
        units, times, troops = (_count(self.counts.get(cell, "")) or "0").rpartition("x")
        steps = [step for step in STEPS[::way] if (step - int(troops)) * way > 0] or [int(troops)]
        self.counts[cell] = f"{units}{times}{steps[0]}" if steps[0] else ""

    def _levies(self, side: str) -> list[Levy]:
        counts = ((self._table(name), _count(typed)) for (name, its), typed in self.counts.items() if its == side)
        return list(filter(None, (levy(str(table["name"]), count) for table, count in counts if table and count)))

    def _why_no_battle(self) -> str | None:
        for (name, side), typed in self.counts.items():
            if _count(typed) is None and (table := self._table(name)):
                return f"For {side}'s {table['name']}, give a count such as 200 or 3x200"
        return None if all(map(self._levies, SIDES)) else "Give each side some troops"

    def _scenario(self) -> Scenario:
        sound = {name: table for name in self.names if (table := self._table(name))}
        return read_scenario(muster(self.rules, {side: self._levies(side) for side in SIDES}, sound, self.seed))

    def _fight(self) -> None:
        scenario, seed = self._scenario(), self.seed
        routes.to_battle(self.app, Record.begin(Battle.start(self.rules, scenario, seed), scenario, self.players))

    def show(self) -> None:
        if self.fairness.show():
            return
        if self._asking:
            names = ", ".join(offer.reading.name for offer in self._unsaved() if offer.clash)[:600]
            answers = (
                ("Keep the old", Control(partial(self._save, False), ("return",))),
                ("Replace", Control(partial(self._save, True), ("r",))),
                ("Cancel", Control(partial(setattr, self, "_asking", False), ("escape",))),
            )
            dialogs.message(self.app.hud, "Replace them?", f"Your roster already has: {names}.", answers)
            return
        row, self.side = self._boxes.get(self.app.hud.typist.box, (None, self.side))
        self.listing.scroller.follow(row, ROWS)
        self.listing.chosen = self.listing.chosen if row is None else row
        state = self.listing.state, self.side, dict(self.counts), dict(self.players), dict(self.offers)
        self.app.hud.dialog("muster", SIZE, (state, self.app.settings.real_dice), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Muster")
        canvas.button((28, 80, 230, 44), "Paste stat blocks", Control(self._paste, ("v",)), glyph="paste")
        canvas.text("or drop a file here", 274, 108, 16, MUTED)
        names, self._boxes = self.names, {}
        for index, area in self.listing.rows(canvas, 28, 132, LIST, len(names)):
            self._row(canvas, index, names[index], area)
        canvas.text(COUNT_TIP, 28, 132 + ROWS * ROW + 22, 16, MUTED)
        self._details(canvas, names[self.listing.chosen])
        canvas.fill((RIGHT, ARMIES - 16, SIZE[0] - RIGHT - 28, 1), RULE)
        for column, side in enumerate(SIDES):
            canvas.label(side, _field(column) + FIELD / 2, 118, legible(COLOURS[side]), 0.5)
            self._army(canvas, side, ARMIES + column * 118)
        start = Control(self._fight, ("return",), reason=self._why_no_battle())
        keep = Control(
            partial(self._save, None),
            ("s",),
            "Keep what you pasted for other battles.",
            None if self._unsaved() else "There is nothing new to save",
        )
        players.paint_dice_switch(canvas, self.app, 28)
        fair = self.fairness.button(self._scenario, start.reason)
        dialogs.button_row(canvas, [("To battle", start), fair, ("Save to roster", keep), ("Back", self.back)])

    def _row(self, canvas: Canvas, index: int, name: str, area: Box) -> None:
        table, offer, y = self._table(name), self.offers.get(name), area[1]
        title = offer.reading.name if offer else str(self.types[name]["name"])
        end = canvas.text(title, 42, y + 28, 20, TEXT if table else BAD, "name", room=220 if offer else 350)
        note = "" if offer is None else CLASHES.get(offer.clash or "", "New") if table else "Cannot be read"
        canvas.text(note, end + 12, y + 27, 14, GOLD if table else BAD, room=_field(0) - end - 18)
        canvas.control(area, Control(partial(self.listing.choose, index), name=title))
        for column, side in enumerate(SIDES if table else ()):
            typed, box = self.counts.get(cell := (name, side), ""), f"{title}: {side}"
            self._boxes[box] = index, side
            entry = Entry(typed, partial(self.counts.__setitem__, cell), "0", live=True, longest=12)
            less, more = (Control(partial(self._step, cell, way)) for way in (-1, 1))
            less, edge = (
                less._replace(reason=None if typed else "There are none"),
                BAD if _count(typed) is None else RULE,
            )
            widgets.stepper(canvas, (_field(column), y + 5, FIELD, ROW - 14), box, entry, less, more, edge=edge)

    def _army(self, canvas: Canvas, side: str, y: float) -> None:
        name, width = side.capitalize(), SIZE[0] - RIGHT - 28
        canvas.text(name, RIGHT, y + 28, 22, legible(COLOURS[side]), "name")
        take = partial(self.players.__setitem__, side)
        players.paint_choice(canvas, (RIGHT + 76, y, width - 76, 40), name, self.players[side], take)
        troops = ", ".join(map(_words, self._levies(side)))
        canvas.paragraph(troops or "Nobody yet.", (RIGHT, y + 46, width, 68), 16, TEXT if troops else MUTED)

    def _details(self, canvas: Canvas, name: str) -> None:
        reading, width, foot = self._reading(name), SIZE[0] - RIGHT - 28, ARMIES - 24
        if reading.table:
            figure, size = reading.table.get("figure", ""), (canvas.px(112), canvas.px(118))
            canvas.picture(likeness.figure(figure, COLOURS[self.side], False, size), RIGHT, 84)
        left = RIGHT + 128 * bool(reading.table)
        canvas.runs([(reading.name, TEXT, "name")], left, 116, 30, SIZE[0] - left - 28)
        heading = reading.summary[0].replace("; ", "\n") if reading.summary else ""
        canvas.paragraph(heading, (left, 128, SIZE[0] - left - 28, 72), 17, MUTED)
        y, notes = 210.0 if reading.table else 132.0, ", ".join(reading.unmodelled)
        for lines, colour in (reading.errors, BAD), (reading.summary[1:], TEXT):
            if text := "\n".join(lines):
                area = RIGHT, y, width, foot - y - 56 * bool(notes)
                y += (used := canvas.paragraph(text, area, 17, colour))
                canvas.control((*area[:3], used), Control(tip=text * (used > area[3] - 24), name="All that was read"))
        if notes:
            canvas.label("Kept as notes, and not played by the game", RIGHT, y + 24, GOLD)
            canvas.paragraph(notes, (RIGHT, y + 30, width, foot - y - 30), 17, MUTED)


def _field(column: int) -> float:
    """Where a side's boxes begin."""
    return 28 + LIST - BAR - (len(SIDES) - column) * (FIELD + 12) + 6
