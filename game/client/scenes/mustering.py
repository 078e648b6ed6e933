"""The Muster page: paste or drop stat blocks, say how many of each, and fight."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game import rules
from game.ai.levels import USUAL
from game.client.app import App
from game.client.art import portraits
from game.client.art.palette import BAD, FAINT, GOLD, GOOD, MUTED, PANEL, RAISED, RULE, TEXT, WELL, legible, mix
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.battles import PLAYERS
from game.client.scenes.fairness import Fairness
from game.engine.battle import Battle
from game.engine.errors import BadInput, concerning
from game.engine.importing import Reading
from game.engine.names import counted, key
from game.engine.scenario import Scenario
from game.files import imports, rosters, tables
from game.files.imports import Offer
from game.files.reading import decode, read_bytes
from game.files.records import HUMAN, Record
from game.files.scenarios import COLOURS, read_scenario
from game.files.schema import LooksTable
from game.study.mustering import levy, muster

SIZE, LIST, ROW, ROWS, FIELD = (1400, 820), 700, 46, 12, 110
SIDES = "blue", "red"
CLASHES = {"same": "Already in your roster", "own": "Differs from yours", "bundled": "Differs from the bundled one"}
COUNT_TIP = "Type how many. 1 makes a unique, and 3x200 three units of 200."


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
        self.top, self.chosen, self.side = 0, 0, SIDES[0]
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
        self.offers, self.top, self.chosen = (
            found | {name: each for name, each in self.offers.items() if name not in found},
            0,
            0,
        )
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

    def _choose(self, index: int, side: str | None = None) -> None:
        self.chosen, self.side = max(0, min(len(self.names) - 1, index)), side or self.side
        self.top = max(self.chosen - ROWS + 1, min(self.top, self.chosen))

    def _scroll(self, notches: int) -> None:
        self.top = max(0, min(len(self.names) - ROWS, self.top - 2 * notches))

    def _type(self, letter: str) -> None:
        """An empty letter rubs one out."""
        cell = self.names[self.chosen], self.side
        so_far = self.counts.get(cell, "")
        if self._table(cell[0]) and (letter != "x" or (so_far and "x" not in so_far)):
            self.counts[cell] = (so_far + letter)[:9] if letter else so_far[:-1]

    def _scenario(self) -> Scenario:
        sound = {name: table for name in self.names if (table := self._table(name))}
        wanted = (
            (side, levy(str(sound[name]["name"]), count))
            for (name, side), count in self.counts.items()
            if name in sound
        )
        levies = {side: list[Any]() for side in SIDES}
        for side, each in wanted:
            levies[side] += [each] if each else []
        return read_scenario(muster(self.rules, levies, sound, self.seed))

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
        state = (
            self.top,
            self.chosen,
            self.side,
            tuple(self.counts.items()),
            tuple(self.players.items()),
            id(self.offers),
            len(self._unsaved()),
        )
        self.app.hud.dialog("muster", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Muster")
        canvas.button((28, 80, 230, 44), "Paste stat blocks", Control(self._paste, ("v",)), glyph="paste")
        canvas.text("or drop a file here", 274, 108, 16, MUTED)
        for column, side in enumerate(SIDES):
            canvas.label(side, 28 + LIST - (1.5 - column) * (FIELD + 8) - 12, 118, legible(COLOURS[side]), 0.5)
        canvas.control((28, 132, LIST, ROWS * ROW), Control(scroll=self._scroll))
        for index, name in list(enumerate(self.names))[self.top : self.top + ROWS]:
            self._row(canvas, index, name, 132 + (index - self.top) * ROW)
        canvas.slab(
            (
                LIST + 32,
                132 + ROWS * ROW * self.top / len(self.names),
                6,
                max(12, ROWS * ROW * ROWS / max(ROWS, len(self.names))),
            ),
            MUTED,
            3,
        )
        canvas.text(COUNT_TIP, 28, 132 + ROWS * ROW + 22, 15, MUTED)
        self._details(canvas, self.names[self.chosen], LIST + 64)
        for column, side in enumerate(SIDES):
            choices = [
                (
                    PLAYERS[each],
                    Control(partial(self.players.__setitem__, side, each), name=f"{side}: {each}"),
                    self.players[side] == each,
                )
                for each in (HUMAN, USUAL)
            ]
            canvas.text(side.capitalize(), 28 + column * 290, SIZE[1] - 40, 19, legible(COLOURS[side]))
            canvas.choices((76 + column * 290, SIZE[1] - 70, 210, 46), choices)
        keys = {
            **{letter: partial(self._type, letter) for letter in "0123456789x"},
            **{f"[{digit}]": partial(self._type, digit) for digit in "0123456789"},
            "backspace": partial(self._type, ""),
        }
        keys |= {"tab": partial(self._choose, self.chosen + (self.side == SIDES[1]), SIDES[self.side == SIDES[0]])}
        for name, press in keys.items():
            canvas.control((0, 0, 0, 0), Control(press, (name,)))
        fielded = {side for (name, side), count in self.counts.items() if levy(name, count)}
        start = Control(self._fight, ("return",), reason=None if len(fielded) == 2 else "Give each side some troops")
        keep = Control(
            partial(self._save, None),
            ("s",),
            "Keep what you pasted for other battles.",
            None if self._unsaved() else "There is nothing new to save",
        )
        fair = self.fairness.button(self._scenario, start.reason)
        dialogs.button_row(canvas, [("To battle", start), fair, ("Save to roster", keep), ("Back", self.back)])

    def _row(self, canvas: Canvas, index: int, name: str, y: float) -> None:
        chosen, table, offer = index == self.chosen, self._table(name), self.offers.get(name)
        canvas.slab((28, y, LIST, ROW - 4), mix(PANEL, GOLD, 0.16) if chosen else RAISED, 4, GOLD if chosen else RULE)
        title = offer.reading.name if offer else str(self.types[name]["name"])
        end = canvas.text(title, 42, y + 28, 20, TEXT if table else BAD, "name", room=270)
        note = "" if offer is None else CLASHES.get(offer.clash or "", "New") if table else "Cannot be read"
        canvas.text(note, end + 12, y + 27, 14, GOLD if table else BAD, room=LIST - 2 * FIELD - end - 10)
        canvas.control((28, y, LIST, ROW - 4), Control(partial(self._choose, index), name=title))
        for column, side in enumerate(SIDES if table else ()):
            area, typing = (
                (28 + LIST - (2 - column) * (FIELD + 8) - 8, y + 5, FIELD, ROW - 14),
                chosen and side == self.side,
            )
            count = self.counts.get((name, side), "").replace("x", " × ")
            canvas.slab(area, WELL, 4, GOLD if typing else RULE)
            end = canvas.text(count or "0" * (not typing), area[0] + 10, y + 28, 18, TEXT if count else FAINT, "bold")
            canvas.fill((end + 2, y + 11, 2, 20), GOLD) if typing else None
            canvas.control(area, Control(partial(self._choose, index, side), name=f"{title}: {side}"))

    def _details(self, canvas: Canvas, name: str, x: float) -> None:
        reading, width = self._reading(name), SIZE[0] - x - 28
        if reading.table:
            size = canvas.px(112), canvas.px(118)
            canvas.picture(portraits.portrait(reading.table.get("figure", ""), COLOURS[self.side], False, size), x, 84)
        left = x + 128 * bool(reading.table)
        canvas.runs([(reading.name, TEXT, "name")], left, 116, 30, SIZE[0] - left - 28)
        canvas.paragraph(reading.summary[0] if reading.summary else "", (left, 128, SIZE[0] - left - 28, 72), 17, MUTED)
        y = 216 + canvas.paragraph("\n".join(reading.summary[1:]), (x, 216, width, 330), 17)
        y += canvas.paragraph("\n".join(reading.errors), (x, y, width, 200), 17, BAD)
        if reading.unmodelled:
            canvas.label("Kept as notes, and not played by the game", x, y + 24, GOLD)
            canvas.paragraph(", ".join(reading.unmodelled), (x, y + 32, width, SIZE[1] - y - 124), 17, MUTED)
