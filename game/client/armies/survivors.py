"""Fighting on: keeps what is left of each army of a finished battle."""

import re
from collections.abc import Callable
from functools import partial

from game.client.app import App
from game.client.armies import likeness
from game.client.art.palette import BAD, GOOD, MUTED
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.names import counted
from game.engine.state import Gone, armies, sides
from game.engine.world import Entity
from game.files import barracks
from game.files.armies import Army, free_name
from game.files.barracks import Kept
from game.files.records import Record
from game.study.appraisal import complaints, cost, price
from game.study.survivors import survivors

WIDTH, ROW, FACE, FACES = 1100, 80, 56, 6


class Survivors:
    """Call it each frame to show it. Every army gets a new file, so none is ever replaced."""

    def __init__(self, app: App, record: Record, back: Callable[[], object]) -> None:
        self.app, self.record, self.back, world = app, record, back, record.battle.world
        self.routed = any(gone.fate == "routed" and gone.strength for _, gone in world.each(Gone))
        self.names: dict[Entity, str] = {}
        self._gather(False)
        self.wanted = {side for side, army in self.armies.items() if army.units}
        for side, army in self.armies.items():
            self._name(side, f"{re.sub(', after .*', '', army.name)[:100]}, after {record.header.name[:80]}")

    def _gather(self, rally: bool) -> None:
        self.rally = rally
        self.armies = {side: survivors(self.record, side, rally) for side in sides(self.record.battle.world)}

    def _name(self, side: Entity, name: str) -> None:
        saved = (each.army.name for each in barracks.own_armies() if isinstance(each, Kept))
        others = (each for other, each in self.names.items() if other != side)
        self.names[side] = free_name(name.strip() or self.armies[side].name, (*saved, *others))

    @property
    def chosen(self) -> dict[Entity, Army]:
        return {side: army for side, army in self.armies.items() if side in self.wanted and army.units}

    def _save(self) -> dict[Entity, Army]:
        saved = self.chosen
        for side, army in saved.items():
            army.side["name"] = self.names[side]
            barracks.save(army, path=barracks.free_file(army))
            self.wanted.discard(side)
        self.app.hud.notify("Saved. Armies, on the title screen, has the survivors.", GOOD)
        return saved

    def _save_only(self) -> None:
        self._save()
        self.back()

    def _fight_on(self) -> None:
        from game.client.scenes.title import Title

        saved, humans = self._save(), self.record.seating.humans
        played = [side for side in saved if side in humans] or list(saved)
        ours = [saved[side] for side in sorted(played, key=lambda side: side != "blue")]  # a skirmish's first
        self.app.scene = title = Title(self.app)
        self.app.origin = None
        title.open_armies() if complaints(ours[0]) else title.open_skirmish(
            *(army for army in ours[:2] if not complaints(army))
        )

    def __call__(self) -> None:
        state = self.rally, frozenset(self.wanted), tuple(self.names.values())
        self.app.hud.dialog("survivors", (WIDTH, 210 + ROW * len(self.armies)), state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Fight on with the survivors")
        canvas.text("Each is saved as a new army, with its losses, for any battle of this rulebook.", 28, 96, 17, MUTED)
        for index, (side, army) in enumerate(self.armies.items()):
            self._paint_side(canvas, 114 + index * ROW, side, army)
        if self.routed:
            tip = "Those who ran from the field come back with the strength that they had. Otherwise they are lost."
            rally = Control(partial(self._gather, not self.rally), ("r",), tip)
            widgets.tick(canvas, (28, canvas.height - 70, 260, 46), "The routed return", self.rally, rally)
        nobody = None if self.chosen else "Tick an army to keep"
        buttons = (
            ("Save and fight on", Control(self._fight_on, ("return",), "Goes on to a new skirmish.", nobody)),
            ("Save", Control(self._save_only, ("s",), reason=nobody)),
            ("Back", Control(self.back, ("escape",))),
        )
        dialogs.button_row(canvas, buttons, 190)

    def _paint_side(self, canvas: Canvas, y: float, side: Entity, army: Army) -> None:
        area, began = (28, y, WIDTH - 56, ROW - 6), len(armies(self.record.battle.world)[side])
        widgets.plate(canvas, area, side in self.chosen)
        if not army.units:
            canvas.text(f"Nothing is left of {army.name}.", 84, y + 44, 18, MUTED, room=WIDTH - 140)
            return
        widgets.tick_box(canvas, 56, y + 37, side in self.wanted)
        canvas.control(
            (28, y, 52, ROW - 6), Control(partial(self.wanted.symmetric_difference_update, {side}), name=f"Keep {side}")
        )
        canvas.entry((84, y + 7, 560, 36), f"Name of {side}", Entry(self.names[side], partial(self._name, side)))
        end = canvas.text(
            f"{len(army.units)} of {counted(began, 'piece')} left, costing {price(cost(army))}.", 86, y + 63, 15, MUTED
        )
        if fault := next((widgets.sentence(own[0]) for own in complaints(army).values()), None):
            canvas.text("It will need mending under Armies.", end + 10, y + 63, 15, BAD)
            canvas.control((end, y + 46, 260, 24), Control(tip=fault, name="Before it fights"))
        for index, unit in enumerate(shown := army.units[:FACES]):
            likeness.paint(canvas, army, unit, WIDTH - 32 - (len(shown) - index) * (FACE + 4), y + 7, FACE)
