"""Short-lived things in the air: dust, sparks, missiles, dice and rising numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.client.art.geometry import Point
from game.client.art.pen import Sprite
from game.client.render.camera import Camera

MOST = 600


@dataclass
class Particle:
    """Its look and place are functions of how much of its life has passed, from 0 to 1."""

    look: Callable[[float], Sprite]
    path: Callable[[float], Point]  # flat
    life: float
    fade: Callable[[float], float] = lambda t: 1
    age: float = 0  # below zero, it has yet to appear
    additive: bool = False
    above: bool = False  # drawn over the flags and plates
    shift: Point = (0, 0)  # in screen pixels, for things that do not scale with the zoom
    on_end: Callable[[], None] | None = None


def drifting(start: Point, dx: float, dy: float, fall: float = 0) -> Callable[[float], Point]:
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
        ended = [particle for particle in self.live if particle.age >= particle.life]
        self.live = [particle for particle in self.live if particle.age < particle.life]
        for particle in ended:
            if particle.on_end:
                particle.on_end()

    def draw(self, screen: pygame.Surface, camera: Camera, above: bool) -> None:
        view = screen.get_rect().inflate(300, 300)
        for particle in self.live:
            if particle.above == above and particle.age >= 0:
                t = particle.age / particle.life
                x, y = camera.on_screen(particle.path(t))
                if view.collidepoint(x, y):
                    flags = pygame.BLEND_RGB_ADD if particle.additive else 0
                    particle.look(t).draw(screen, x + particle.shift[0], y + particle.shift[1], particle.fade(t), flags)
