"""The dice tray of an open table. Its dice tumble for show: they land on the faces that the rules have rolled."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import pygame
import pymunk

from game.client.art import dice
from game.client.art.lettering import shortened, words
from game.client.art.palette import BAD, GOLD, GOOD, INK, MUTED, TEXT
from game.client.art.pen import Sprite, combined
from game.engine.battle import Step
from game.engine.events import Rolled
from game.engine.state import Side
from game.engine.world import World

WIDTH, HEIGHT, RIM, CAPTION = 176, 340, 9, 66  # in the panels' units
MARGIN, TOP = 16, 64
FLOOR = WIDTH - 2 * RIM - 6, HEIGHT - 2 * RIM - CAPTION
LARGEST, CROWDING = 29, 0.5  # a die's radius, and the most of the floor that dice cover
SECONDS, READABLE, TICK = 0.6, 0.42, 1 / 120  # until they are still, and until their faces show
MISS = "#454d5b"


class Die(NamedTuple):
    body: pymunk.Body
    face: int
    colour: str  # as it is thrown
    good: bool


def caption(rolls: Sequence[Rolled]) -> tuple[str, str, str]:
    """What came of them, its colour, and what was needed."""
    roll, throw = rolls[-1], rolls[-1].throw
    edge = {"high": "\nwith advantage", "low": "\nwith disadvantage"}.get(throw.pairs or throw.read, "")
    if throw.read == "hits":
        count, trials = sum(each.successes for each in rolls), sum(each.trials for each in rolls)
        word = "save" if roll.purpose == "saves" else "hit"
        need = f", {throw.need}+ {word}s" * all(each.throw.need == throw.need for each in rolls)
        return f"{count or 'No'} {word}{'s' * (count != 1)}", TEXT, f"{trials}d20{need}{edge}"
    purpose = roll.purpose.removeprefix("to ").partition(" (")[0].capitalize()
    if not roll.against:
        return " to ".join(str(each.total) for each in rolls[-2:]), TEXT, purpose
    sums = f"{purpose}: {roll.total}, needs {sum(each.value for each in roll.against)}{edge}"
    return ("Passes", GOOD, sums) if roll.successes else ("Fails", BAD, sums)


def last_rolls(steps: Sequence[Step], shown: int) -> list[Rolled]:
    """The last handful of twenty-sided dice that everyone saw."""
    for index in range(shown, -1, -1):
        rolled = [event for event in steps[index].events if isinstance(event, Rolled) and event.audience is None]
        if found := [roll for roll in rolled if roll.throw.sides == 20]:
            together = found[-1].purpose in ("saves", "initiative")
            return [roll for roll in found if roll.purpose == found[-1].purpose] if together else found[-1:]
    return []


class Tray:
    def __init__(self) -> None:
        self.rolls: Sequence[Rolled] | None = None  # None until it is known what was last rolled
        self.dice: list[Die] = []
        self.radius: float = LARGEST
        self._space: pymunk.Space | None = None  # while they move
        self._age = self._owed = 0.0
        self._picture: tuple[float, Sprite] | None = None

    @property
    def still(self) -> bool:
        return self._space is None

    @property
    def faces(self) -> list[int]:
        """Those that show now."""
        tumbling = 0 if self.still or self._age >= READABLE else 1 + int(self._age * 24)
        return [(die.face - 1 + tumbling * 7) % 20 + 1 for die in self.dice]

    def clear(self) -> None:
        self.rolls, self.dice, self._space, self._picture = None, [], None, None

    def throw(self, world: World, rolls: Sequence[Rolled]) -> bool:
        """Says whether any were dice for the tray."""
        shown = [(roll.side, face, grade) for roll in rolls if roll.throw.sides == 20 for face, grade in roll.shown]
        if not shown:
            return False
        self.clear()
        space, chance, (width, height) = pymunk.Space(), random.Random(str(shown)), FLOOR
        self.rolls, self._space, self._age, self._owed, space.damping = rolls, space, 0, 0, 0.002
        self.radius = min(LARGEST, math.sqrt(width * height * CROWDING / len(shown) / math.pi))
        corners = (-50, -50), (width + 50, -50), (width + 50, height + 50), (-50, height + 50)
        for index, corner in enumerate(corners):
            wall = pymunk.Segment(space.static_body, corners[index - 1], corner, 50)
            wall.elasticity, wall.friction = 0.9, 0.4
            space.add(wall)
        columns = max(1, int(width / (2 * self.radius)))
        for index, (side, face, grade) in enumerate(shown):
            body, (row, column) = pymunk.Body(1, self.radius**2 / 2), divmod(index, columns)
            body.position = (column + 0.5) * width / columns, height - (2 * row + 1) * self.radius
            body.velocity = chance.uniform(-900, 900), -chance.uniform(500, 2500)
            body.angular_velocity = chance.uniform(-30, 30)
            shape = pymunk.Circle(body, self.radius)
            shape.elasticity, shape.friction = 0.8, 0.4
            space.add(body, shape)
            self.dice.append(Die(body, face, world.get(side, Side).colour, grade not in ("failure", "fumble")))
        return True

    def update(self, seconds: float) -> None:
        self._owed += seconds
        while self._space and self._owed >= TICK:
            self._space.step(TICK)
            self._owed, self._age = self._owed - TICK, self._age + TICK
            self._space = self._space if self._age < SECONDS else None

    def recall(self, world: World, steps: Sequence[Step], shown: int) -> None:
        """After a load or a seek, lays out the last roll."""
        if self.rolls is None:
            self.rolls = ()
            self.throw(world, last_rolls(steps, shown))
            self.update(SECONDS + 1)

    def draw(self, screen: pygame.Surface, scale: float) -> None:
        x, y = round(screen.width - (MARGIN + WIDTH) * scale), round(TOP * scale)
        if not self.still:
            screen.fblits([(part.image, part.area(x + u, y + v)) for part, u, v in self._parts(scale)])
            return
        if self._picture is None or self._picture[0] != scale:
            self._picture = scale, combined(self._parts(scale))
        self._picture[1].draw(screen, x, y)

    def _parts(self, scale: float) -> list[tuple[Sprite, float, float]]:
        parts: list[tuple[Sprite, float, float]] = [(dice.tray(WIDTH, HEIGHT, RIM, scale), 0, 0)]
        read, radius = self.still or self._age >= READABLE, round(self.radius * scale * 1.04)
        size = round(radius * (0.66 if radius > 18 else 1))
        for index, (die, face) in enumerate(zip(self.dice, self.faces, strict=True)):
            colour = die.colour if not read else MISS if not die.good else GOLD if face == 20 else die.colour
            roll = 0 if read else (index + int(self._age * 30)) % dice.ROLLS
            x, y = (die.body.position.x + RIM + 3) * scale, (die.body.position.y + RIM + 3) * scale
            parts.append((dice.d20(colour, radius, roll, int(math.degrees(die.body.angle)) // 20 * 20 % 120), x, y))
            if size >= 6 and roll in (0, 1):
                ink = INK if colour == GOLD else "#aab2bd" if colour == MISS else "#fffaf0"
                number = words(str(face), "bold", size, ink)
                parts.append((number, x - number.image.width / 2, y + size * 0.36))
        if self.rolls and not read:
            return parts
        title, colour, notes = caption(self.rolls) if self.rolls else ("", TEXT, "No dice yet")
        lines, room = notes.split("\n"), round((WIDTH - 2 * RIM - 6) * scale)
        y = HEIGHT - RIM - 22 - 13 * len(lines)
        rows = [(words(title, "bold", round(24 * scale), colour), y)]
        for index, line in enumerate(lines):
            small = round(15 * scale)
            rows.append((words(shortened(line, "body", small, room), "body", small, MUTED), y + 21 + 16 * index))
        return parts + [(row, (WIDTH * scale - row.image.width) / 2, down * scale) for row, down in rows]
