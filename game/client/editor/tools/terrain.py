"""The brush, and the pen for roads and rivers."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial

import pygame

from game.board.field import FIELD, Map
from game.board.terrain import TERRAIN
from game.client.editor import overlay, swatches
from game.client.editor.desk import Desk
from game.client.editor.pointer import At
from game.client.editor.tools.tool import Option, Swatch, Tool
from game.client.hud.canvas import Control
from game.client.scenes.steering import SHIFT
from game.engine.state import Place
from game.files.drafting import edits, ground, tracing
from game.files.drafting.survey import Survey

RUNNING = "r~t+="
RADII = {"Small": 0, "Medium": 1, "Large": 2, "Huge": 5, "Fill": None}
SHORT_NAMES = {"Impenetrable forest": "Deep forest", "Broken ground": "Broken", "Open ground": "Open"}
MET = {("r", "~"): "+", ("~", "r"): "+", ("r", "+"): "+", ("~", "+"): "+", ("r", "="): "=", ("~", "="): "="}


class _Ground(Tool):
    letters: str
    letter: str
    running = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.stroke: dict[Place, str] = {}

    def _name(self, letter: str) -> str:
        name = "River" if letter == "~" and self.running else TERRAIN[letter].name
        return SHORT_NAMES.get(name, name)

    @cached_property
    def _effects(self) -> dict[str, str]:
        """What each kind of ground does under these rules."""
        rules = self.desk.rules
        world = Survey(rules, edits.blank(rules, (1, 1)) | {"map": {"terrain": self.letters}}).world
        return {letter: rules.ground(world, (column, 0)).help for column, letter in enumerate(self.letters)}

    def swatches(self) -> list[Swatch]:
        return [
            Swatch(
                self._name(letter),
                Control(partial(setattr, self, "letter", letter), tip=self._effects[letter]),
                letter == self.letter,
                picture=partial(swatches.terrain, letter, self.running),
                looks=(letter, self.running),
            )
            for letter in self.letters
        ]

    def _show(self, stroke: Mapping[Place, str]) -> None:
        if stroke != self.stroke:
            self.stroke, world = dict(stroke), self.desk.world.fork()
            world.update(FIELD, Map, rows=ground.with_letters(self.desk.field.rows, stroke))
            self.desk.preview(world)

    def release(self, at: At) -> None:
        stroke, self.stroke, desk = self.stroke, {}, self.desk
        desk.change(self._name(self.letter), ground.painted(desk.tables, desk.rules.grid, stroke))


class Brush(_Ground):
    title, glyph, heading, letter = "Terrain", "tree", "Brush", "f"
    letters = ".fFhHbmM~wi#B"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.size, self._last = "Medium", (0, 0)

    def hint(self) -> str:
        if RADII[self.size] is None:
            return "Click to fill all the ground of one kind that joins a place."
        return "Drag to paint. Open ground rubs out. Drag with the right button to move the map; the wheel zooms."

    def options(self) -> list[Option]:
        sizes, now = list(RADII), list(RADII).index(self.size)
        keys = {now - 1: ("[",), now + 1: ("]",)}
        return [
            Option(size, Control(partial(setattr, self, "size", size), keys.get(index, ())), size == self.size)
            for index, size in enumerate(sizes)
        ]

    def _under(self, places: Iterable[Place]) -> set[Place]:
        return {near for at in places for near in tracing.disc(self.desk.field, at, RADII[self.size] or 0)}

    def press(self, at: At) -> bool:
        self.stroke, self._last, field = {}, at.place, self.desk.field
        filling = RADII[self.size] is None and at.place in field
        self._show(dict.fromkeys(tracing.patch(field, at.place) if filling else self._under([at.place]), self.letter))
        return True

    def drag(self, at: At) -> None:
        if at.place != self._last and RADII[self.size] is not None:
            passed, self._last = tracing.line(self.desk.field, self._last, at.place, False), at.place
            self._show(self.stroke | dict.fromkeys(self._under(passed), self.letter))

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        overlay.outline(screen, self.desk.stage, self._under([at.place] if at else []))


class Pen(_Ground):
    title, glyph, heading, letter, running = "Roads and rivers", "move", "Line", "r", True
    letters = RUNNING + "."

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.trail: list[Place] = []
        self.straight = False

    def options(self) -> list[Option]:
        return [
            Option(text, Control(partial(setattr, self, "straight", way), (key,)), way == self.straight)
            for text, way, key in (("Freehand", False, "["), ("Straight", True, "]"))
        ]

    def hint(self) -> str:
        return "Drag to draw. Where a road and a river cross, a bridge is built."

    def press(self, at: At) -> bool:
        self.stroke, self.trail = {}, [self.desk.within(at.place)]
        self.drag(at)
        return True

    def drag(self, at: At) -> None:
        field, place, tight = self.desk.field, self.desk.within(at.place), self.letter != "r"
        if self.straight or self.desk.app.holding(*SHIFT):
            self.trail = tracing.line(field, self.trail[0], place, tight)
        else:
            self.trail = tracing.led_on(field, self.trail, place, tight)
        self._show({each: MET.get((self.letter, field.letter(each)), self.letter) for each in self.trail})

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        overlay.outline(screen, self.desk.stage, [self.desk.within(at.place)] if at else [])
