"""Short-lived things in the air: dust, sparks, missiles, dice and rising numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import pygame

from game.client import spare
from game.client.art.geometry import Point
from game.client.art.pen import Sprite
from game.client.render.camera import Camera

T = TypeVar("T")
Look = Callable[[float], Sprite]
Path = Callable[[float], Point]
MOST, LAST_MOMENT = 600, 0.999


@dataclass
class Particle:
    """Its look and place are functions of how much of its life has passed, from 0 to 1."""

    look: Look
    path: Path  # flat
    life: float
    fade: Callable[[float], float] = lambda t: 1
    age: float = 0  # below zero, it has yet to appear
    additive: bool = False
    above: bool = False  # drawn over the flags and plates
    shift: Point = (0, 0)  # in screen pixels, for things that do not scale with the zoom
    on_end: Callable[[], None] | None = None
    frozen: float | None = None  # the one moment of its life that is shown when motion is reduced, if any is


def above(at: Point, height: float) -> Point:
    return at[0], at[1] - height


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def fixed(value: T) -> Callable[[float], T]:
    return lambda t: value


def lagging(path: Path, lag: float, dx: float = 0, dy: float = 0) -> Path:
    """Behind something else, and a little to one side."""

    def behind(t: float) -> Point:
        x, y = path(max(0.0, t - lag))
        return x + dx, y + dy

    return behind


def drifting(start: Point, dx: float, dy: float, fall: float = 0) -> Path:
    """Slowing as it goes that far, and dropping by `fall`."""
    return lambda t: (start[0] + dx * t * (2 - t), start[1] + dy * t * (2 - t) + fall * t * t)


def fading(strength: float = 1, after: float = 0) -> Callable[[float], float]:
    return lambda t: strength * min(1.0, (1 - t) / (1 - after))


def swelling(strength: float) -> Callable[[float], float]:
    return lambda t: strength * math.sin(math.pi * t**0.6)


class Particles:
    def __init__(self) -> None:
        self.live: list[Particle] = []

    def add(self, particle: Particle) -> None:
        if len(self.live) < MOST:
            self.live.append(particle)

    def update(self, seconds: float) -> None:
        for particle in self.live:
            particle.age += seconds
            if particle.on_end and particle.age >= particle.life:
                leave, particle.on_end = particle.on_end, None
                leave()
                if spare.patient():  # it stays for this frame, since what it leaves will only be in the next
                    particle.age = particle.life * LAST_MOMENT
        self.live = [particle for particle in self.live if particle.age < particle.life]

    def draw(self, screen: pygame.Surface, camera: Camera, above: bool, calm: bool) -> None:
        view = screen.get_rect().inflate(300, 300)
        for particle in self.live:
            age = particle.age / particle.life
            if particle.above == above and age >= 0 and (t := particle.frozen if calm else age) is not None:
                x, y = camera.on_screen(particle.path(t))
                if view.collidepoint(x, y):
                    flags, (dx, dy) = pygame.BLEND_RGB_ADD if particle.additive else 0, particle.shift
                    particle.look(t).draw(screen, x + dx, y + dy, particle.fade(age), flags)
