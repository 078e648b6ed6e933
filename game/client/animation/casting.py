"""One spell being cast, and the gestures that its effects are made of."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.client.animation.flourishes import Flourishes
from game.client.animation.particles import Look, Particle, Path, above, drifting, fading, fixed, swelling
from game.client.art import effects
from game.client.art.geometry import Point, bearing, between
from game.client.art.pen import Sprite
from game.client.art.spells import signs

Maker = Callable[[float], Sprite]  # for a zoom
Timing = Iterator[float]  # a style starts its effect, yields the seconds until it strikes, and then shows the impact


def heading(a: Point, b: Point) -> int:
    """Rounded, so that few sprites serve for every direction."""
    return round(bearing(a, b) / 10) * 10 % 360


class Casting:
    def __init__(self, show: Flourishes, origin: Point, points: Sequence[Point]) -> None:
        self.show, self.dice, self.origin = show, show.dice, origin
        self.points = list(points) or [origin]
        self.hand, self.far = above(origin, 30), self.points[-1]

    def add(
        self, look: Look, path: Path, life: float, delay: float = 0, fade: Callable[[float], float] | None = None
    ) -> None:
        self.show.particles.add(Particle(look, path, life, fade or fading(after=0.6), -delay, above=True))

    def plain(self, make: Maker, size: float = 1) -> Look:
        return lambda t: make(size * self.show.camera.level)

    def frames(self, *makers: Maker, loops: float = 1) -> Look:
        return lambda t: makers[int(t * loops * len(makers)) % len(makers)](self.show.camera.level)

    def puff(self, colour: str, *radii: float) -> Look:
        variant = self.dice.randrange(3)
        return self.frames(*(partial(_puff, radius, colour, variant) for radius in radii))

    def glyph(self, name: str, colour: str, size: float = 1) -> Look:
        return self.plain(partial(signs.glyph, name, colour), size)

    def flames(self, at: Point, count: int, spread: float, life: float) -> None:
        for index in range(count):
            flicker = self.frames(*(partial(_flame, (index + step) % 6) for step in range(6)), loops=life * 1.85)
            self.add(flicker, fixed(self.near(at, spread)), life)

    def near(self, at: Point, spread: float) -> Point:
        angle, out = self.dice.uniform(0, math.tau), spread * math.sqrt(self.dice.random())
        return at[0] + out * math.cos(angle), at[1] + out * math.sin(angle) * 0.7

    def gather(self, colour: str) -> None:
        """Lights draw in to the caster's hand."""
        for index in range(10):
            path = partial(between, self.near(self.hand, 46), self.hand)
            self.add(self.plain(partial(effects.spark, colour, 1.2)), path, 0.3, index * 0.01, swelling(1))

    def circles(self, colour: str, life: float) -> None:
        turning = self.frames(*(partial(signs.circle, colour, step) for step in range(4)), loops=life * 3)
        for at in self.points:
            self.show.particles.add(Particle(turning, fixed(at), life, swelling(1)))

    def beams(self, colour: str, half: int, life: float) -> None:
        for at in self.points:
            self.add(self.plain(partial(signs.beam, colour, half)), fixed(above(at, -8)), life, fade=swelling(1))

    def spray(
        self, look: Callable[[], Look], count: int, seconds: float, width: float = 46, strength: float = 1
    ) -> None:
        """A cone from the caster's hand to the furthest hex."""
        for index in range(count):
            x, y = self.near(above(self.far, 12), width)
            path = drifting(self.hand, (x - self.hand[0]) * 1.1, (y - self.hand[1]) * 1.1)
            self.add(look(), path, seconds, seconds * index / count, fading(strength, 0.7))

    def rising(self, look: Look, count: int, rise: float = 46, life: float = 0.9) -> None:
        """From every hex. With a rise below zero, they sink onto it."""
        for at in self.points:
            for index in range(count):
                start = self.near(above(at, 8 + max(0, -rise)), 42)
                self.add(look, drifting(start, self.dice.uniform(-8, 8), -rise), life, 0.35 * index / count)

    def whirl(self, look: Look, at: Point, count: int, radii: Point, rise: float, life: float) -> None:
        """Round a place, from the first radius to the second."""

        def path(start: float, t: float) -> Point:
            radius, angle = radii[0] + (radii[1] - radii[0]) * t, start + t * 5
            return at[0] + radius * math.cos(angle), at[1] + radius * 0.5 * math.sin(angle) - rise * t

        for index in range(count):
            self.add(look, partial(path, math.tau * index / count), life)

    def bolt(self, start: Point, end: Point, colour: str) -> None:
        """Lightning that flickers between two courses, with forks."""
        for delay in (0, 0.13):
            joints = self._chain(start, end, colour, 1, delay)
            for joint in joints[1:-1:2][-5:]:
                way = math.radians(bearing(start, end) + self.dice.choice((-40, 40)))
                self._chain(joint, (joint[0] + 60 * math.cos(way), joint[1] + 60 * math.sin(way)), colour, 0.55, delay)

    def _chain(self, start: Point, end: Point, colour: str, size: float, delay: float) -> list[Point]:
        joints, length = [start], signs.LINK * size
        while math.dist(joints[-1], end) > length * 0.6 and len(joints) < 150:
            degrees, (x, y) = (heading(joints[-1], end) + self.dice.choice((-20, 0, 20))) % 360, joints[-1]
            joints.append((x + length * math.cos(math.radians(degrees)), y + length * math.sin(math.radians(degrees))))
            look = self.plain(partial(signs.link, degrees, self.dice.randrange(2), colour), size)
            self.add(look, fixed(between(joints[-2], joints[-1], 0.5)), 0.22, delay)
        return joints

    def spikes(self, colour: str, count: int) -> None:
        for at in self.points:
            for foot in sorted((self.near(above(at, -8), 44) for _ in range(count)), key=lambda point: point[1]):
                variant = self.dice.randrange(3)
                growth = (partial(signs.spike, colour, variant, quarters) for quarters in (1, 3, *[4] * 10, 3, 2))
                self.add(self.frames(*growth), fixed(foot), 0.9, self.dice.uniform(0, 0.12), fading(after=0.85))

    def clouds(self, colour: str, strength: float, rise: float = 14) -> None:
        for at in self.points:
            self.show.cloud(above(at, 8), colour, 28, 6, 1.0, strength, rise)

    def flashes(self, colour: str, radius: int = 120) -> None:
        for at in self.points:
            self.show.flash(above(at, 14), radius, colour, 0.35)


def _flame(variant: int, zoom: float) -> Sprite:
    return effects.flame(variant, 0.65 * zoom)


def _puff(radius: float, colour: str, variant: int, zoom: float) -> Sprite:
    return effects.puff(round(radius * zoom), colour, variant)
