"""The effects that the animations are made of. Each starts something and returns at once."""

import math
import random
from collections.abc import Sequence
from functools import partial

import pygame

from game.client.animation.debris import Debris, strew
from game.client.animation.particles import Particle, Particles, above, drifting, fading, fixed, lagging, swelling
from game.client.animation.tray import SECONDS, Tray
from game.client.art import effects, figures, props, stands
from game.client.art.geometry import Point, arc, bearing, between
from game.client.art.lettering import outlined
from game.client.art.palette import GOLD, STONE, TEXT
from game.client.art.pen import Sprite
from game.client.render.actors import Actor
from game.client.render.stage import Litter, Stage
from game.client.sound.heard import Heard, placed
from game.engine.battle import Step
from game.engine.events import Rolled
from game.engine.world import World

DUST = "#d9c9a0"
TUMBLE, FLIGHT, MOST_DICE, TRAY_PAN = 0.35, 0.6, 12, 0.6
FIRE = (23, 0.8, "#d83c18"), (17, 0.6, "#ff9424"), (12, 0.32, "#ffdf70"), (9, 0.08, "#fffdf0")  # size, trail, colour


class Flourishes:
    def __init__(self, stage: Stage, calm: bool = False) -> None:
        self.stage, self.camera = stage, stage.camera
        self.particles, self.dice = Particles(), random.Random(1)
        self.debris: list[Debris] = []
        self.tray = Tray()
        self.calm = calm  # motion is reduced: only what tells something is drawn, and it keeps still
        self.sounds: list[Heard] = []  # since the last frame

    def update(self, seconds: float) -> None:
        self.particles.update(seconds)
        self.debris = [fall for fall in self.debris if fall.update(seconds)]
        self.tray.update(seconds)
        if not self.particles.live:  # any that were cut short on their way
            self.stage.fallen.set_down(*self.stage.fallen.carried)

    def clear(self) -> None:
        self.particles.live.clear()
        self.debris.clear()
        self.tray.clear()
        self.sounds.clear()

    def draw(self, screen: pygame.Surface, above: bool) -> None:
        for fall in () if above else self.debris:
            fall.draw(screen)
        self.particles.draw(screen, self.camera, above, self.calm)

    def draw_tray(self, screen: pygame.Surface, steps: Sequence[Step], shown: int) -> None:
        """Only an open table has one."""
        if self.stage.field.kind == "table":
            self.tray.recall(self.stage.world, steps, shown)
            self.tray.draw(screen, self.camera.scale)

    def sound(self, name: str, at: Point, strength: float = 1) -> None:
        self.sounds.append(placed(name, self.camera.on_screen(at), self.camera.size, strength))

    def roll(self, world: World, rolls: Sequence[Rolled]) -> None:
        """Throws dice into the tray."""
        if self.tray.throw(world, rolls):
            self.sounds.append(Heard("dice", TRAY_PAN))
            self.tray.update(2 * SECONDS * self.calm)

    def trace(self, start: Point, ends: Sequence[Point], colour: str, life: float) -> None:
        """When motion is reduced, a dotted line and rings stand for whatever would fly."""
        if not self.calm:
            return
        dot = fixed(outlined("•", "bold", round(26 * self.camera.scale), colour))
        count = min(40, int(math.dist(start, ends[-1]) / 30))
        for index in range(count):
            at = above(between(start, ends[-1], (index + 1) / count), 8)
            self.particles.add(Particle(dot, fixed(at), life, fading(after=0.7), above=True, frozen=0))
        for at in ends:
            self.particles.add(Particle(partial(self._ring, colour), fixed(at), life, fading(after=0.7), frozen=0.5))

    def _near(self, at: Point, spread: float) -> Point:
        return at[0] + self.dice.uniform(-spread, spread), at[1] + self.dice.uniform(-spread, spread) * 0.6

    def _puff(self, small: float, large: float, colour: str, variant: int, t: float) -> Sprite:
        return effects.puff(round((small + (large - small) * round(t * 3) / 3) * self.camera.level), colour, variant)

    def cloud(
        self, at: Point, colour: str, size: float, count: int, life: float, strength: float, rise: float = 10
    ) -> None:
        for index in range(count):
            start = self._near(at, size * 1.1)
            path = drifting(start, (start[0] - at[0]) * 0.6 + rise * 0.3, -rise * self.dice.uniform(0.5, 1.2))
            look = partial(self._puff, size * 0.6, size * 1.2, colour, index % 3)
            self.particles.add(Particle(look, path, life * self.dice.uniform(0.7, 1), swelling(strength)))

    def dust(self, at: Point) -> None:
        self.cloud((at[0], at[1] + 14), DUST, 15, 1, 0.5, 0.4)

    def sparks(
        self, at: Point, colour: str, count: int, reach: float = 34, fall: float = 16, life: float = 0.4
    ) -> None:
        for _ in range(count):
            angle, far, size = (
                self.dice.uniform(0, math.tau),
                self.dice.uniform(0.3, 1) * reach,
                self.dice.choice((0.7, 1.2)),
            )
            path = drifting(at, math.cos(angle) * far, math.sin(angle) * far * 0.7 - 8, fall)
            self.particles.add(Particle(partial(self._spark, colour, size), path, life, fading(after=0.5), above=True))

    def _spark(self, colour: str, size: float, t: float) -> Sprite:
        return effects.spark(colour, size, self.camera.level)

    def clash(self, at: Point, size: float = 1) -> None:
        """Where weapons meet."""
        self.sparks(above(at, 16), "#fff0bd", round(10 * size), 34 * size)
        self.flash(above(at, 16), round(46 * size), "#806030", 0.14)
        self.cloud(at, DUST, 16 * size, int(2 * size), 0.6, 0.45)

    def motes(self, at: Point, colour: str) -> None:
        """Lights that rise from a unit."""
        for index in range(16):
            path = drifting(self._near(at, 34), 0, -self.dice.uniform(30, 60))
            self.particles.add(
                Particle(partial(self._spark, colour, 1.2), path, 0.7, swelling(1), -index * 0.02, above=True)
            )

    def flash(self, at: Point, radius: int, colour: str, life: float) -> None:
        def look(t: float) -> Sprite:
            return effects.glow(round(radius * (1 - int(t * 4) / 5) * self.camera.level), colour)

        self.particles.add(Particle(look, lambda t: at, life, additive=True))

    def _ring(self, colour: str, t: float) -> Sprite:
        return effects.ripple(round((26 + int(t * 12) * 4) * max(0.5, self.camera.level)), colour)

    def ripple(self, at: Point, colour: str = GOLD, times: int = 1) -> None:
        look = partial(self._ring, colour)
        for index, life in enumerate([0.25 + 0.3 * times] if self.calm else [0.55] * times):
            self.particles.add(Particle(look, fixed(at), life, fading(after=0.3), -0.3 * index, above=True, frozen=0.5))

    def say(self, at: Point, text: str, colour: str = TEXT, size: int = 28, life: float = 0.95) -> None:
        """Words or a number that rise from a place."""
        sprite = outlined(text, "bold", round(size * self.camera.scale), colour)
        self.particles.add(
            Particle(fixed(sprite), drifting(above(at, 30), 0, -30), life, fading(after=0.7), above=True, frozen=0.5)
        )

    def caption(self, at: Point, text: str, colour: str, life: float) -> None:
        """A line under dice that were thrown at this place, once they have settled."""
        sprite = outlined(text, "bold", round(18 * self.camera.scale), colour)
        self._settled(sprite, at, (0, 34 * self.camera.scale), life)

    def _settled(self, sprite: Sprite, at: Point, shift: Point, life: float, strength: float = 1) -> None:
        fade = fading(strength, 0.8)
        self.particles.add(
            Particle(fixed(sprite), fixed(at), life - TUMBLE, fade, -TUMBLE, above=True, shift=shift, frozen=0)
        )

    def throw(self, at: Point, rolls: Sequence[Rolled], life: float) -> None:
        """Dice tumble above a place and settle on the faces that the rules rolled."""
        dice = [(roll, face, grade) for roll in rolls for face, grade in roll.shown][:MOST_DICE]
        scale = round(self.camera.scale * (1.25 if len(dice) < 6 else 1), 2)
        if dice:
            self.sound("dice", at)

        def bounce(t: float) -> Point:
            left = max(0.0, 1 - t * life / TUMBLE)
            return at[0] - 26 * left * left, at[1] - 30 * left * abs(math.sin(left * 7))

        def look(face: int, grade: str, sides: int, index: int, t: float) -> Sprite:
            spin = int(t * life * 22) + index * 3
            if t * life >= TUMBLE:
                return effects.die(face, grade, scale, 0, sides)
            return effects.die(1 + spin * 7 % sides, "plain", scale, spin % 4 * 30, sides)

        for index, (roll, face, grade) in enumerate(dice):
            column = (index - (len(dice) - 1) / 2) * 32 * scale
            if roll.throw.read in ("high", "low"):
                dropped = effects.die(sum(roll.faces) - face, "failure", round(scale * 0.68, 2))
                self._settled(dropped, at, (column, -32 * self.camera.scale), life, 0.85)
            tumbling = partial(look, face, grade, roll.throw.sides, index)
            self.particles.add(
                Particle(tumbling, bounce, life, fading(after=0.85), above=True, shift=(column, 0), frozen=1)
            )

    def topple(self, actor: Actor, spot: stands.Spot, delay: float) -> None:
        """One figure falls over, and stays where it fell."""
        at = actor.feet[0] + spot.x, actor.feet[1] + spot.y
        self.fall(at, spot, actor.left, actor.berth.lift * (not actor.story), delay, stays=not actor.story)

    def fall(self, at: Point, spot: stands.Spot, left: bool, drop: float, delay: float, stays: bool = True) -> None:
        """A figure at this point falls over, and down by `drop`."""
        self.sound("fall", at)
        degrees = -90 if left else 90
        end = (
            at[0] + (14 if left else -14) + self.dice.uniform(-12, 12),
            at[1] + drop + self.dice.uniform(-4, 22),
        )

        def look(t: float) -> Sprite:
            return figures.toppling(spot.model, spot.scale * self.camera.level, left, round(t * t * 4) * degrees // 4)

        leave = partial(self.stage.leave_body, spot.model, end, degrees + self.dice.choice((-15, 10)))
        self.particles.add(
            Particle(look, lambda t: arc(at, end, 12, t), 0.3, age=-delay, on_end=leave if stays else None, frozen=1)
        )

    def volley(self, start: Point, end: Point, count: int = 14, rocks: bool = False) -> None:
        self.sound("hurl" if rocks else "bows", start, 1 if count > 2 else 0.7)
        rise = 40 + math.dist(start, end) * 0.22
        for index in range(count):
            flight = partial(arc, self._near((start[0], start[1] - 18), 26), self._near(end, 30), rise)

            def look(t: float, flight: partial[Point] = flight) -> Sprite:
                if rocks:
                    return props.flying_stone(3, int(t * 16) % 16, STONE, 1.4 * self.camera.level)
                return effects.arrow(round(bearing(flight(t - 0.02), flight(t + 0.02)) / 6) * 6, self.camera.level)

            frozen = 0.1 + 0.85 * (index + self.dice.random()) / count
            self.particles.add(Particle(look, flight, FLIGHT, age=-0.015 * index, above=True, frozen=frozen))

    def arrows_land(self, at: Point, stick: bool = True, rocks: bool = False) -> None:
        self.sound("stone" if rocks else "arrows", at)
        self.cloud(at, DUST, 16, 3, 0.5, 0.4)
        if stick:
            self.stage.leave(Litter(at, partial(effects.spent_arrows, self.dice.randrange(4))), late=True)

    def meteor(self, end: Point) -> None:
        self.sound("fire", end)
        sky = end[0] - 330, end[1] - 520

        def head(t: float) -> Point:
            return between(sky, end, t**1.6)

        for index in range(16):
            look = partial(self._puff, 14, 30, "#403a40", index % 3)
            self.particles.add(
                Particle(look, drifting(head(index / 16), 10, -14), 0.8, fading(0.4), -FLIGHT * (index + 1) / 16)
            )
        self.particles.add(
            Particle(lambda t: effects.glow(round(130 * self.camera.level), "#70300a"), head, FLIGHT, additive=True)
        )
        for size, trail, colour in FIRE:
            for index in range(12):
                lag, (dx, dy) = trail * 0.3 * index / 12, self._near((0, 0), size * 0.4 * math.sin(index / 4.6))
                radius = size * 1.5 * (1 - index / 13) + 4
                look = partial(self._puff, radius, radius, colour, index % 3)
                self.particles.add(Particle(look, lagging(head, lag, dx, dy), FLIGHT, above=True))

    def blast(self, at: Point) -> None:
        self.camera.shake = 5
        self.sound("blast", at)
        self.flash(at, 190, "#ffb060", 0.3)
        self.cloud((at[0], at[1] - 20), "#3b3a42", 30, 7, 1.4, 0.5, 90)
        for size, _, colour in FIRE:
            self.cloud((at[0], at[1] - 12), colour, size * 1.6, 5, 0.45, 0.95, 26)
        for index in range(7):
            spot, height = self._near(at, 36), self.dice.choice((0.4, 0.65))

            def flicker(t: float, index: int = index, size: float = height) -> Sprite:
                return effects.flame((index + int(t * 12)) % 6, size * self.camera.level)

            self.particles.add(Particle(flicker, fixed(spot), 1.2, fading(after=0.55)))
        self.sparks(at, "#ffd98a", 22, 90, 50, 0.7)
        self.stage.leave(Litter(at, partial(effects.scorch, self.dice.randrange(3))), late=True)

    def collapse(self, at: Point, height: float, low: float = 0, colour: str = STONE) -> None:
        """All from `low` up comes down."""
        self.camera.shake = min(8, 3 + height / 12)
        self.sound("collapse", at, min(1, 0.5 + (height - low) / 120))
        if self.calm:
            strew(self.stage, at, colour, bool(low))
        else:
            self.debris.append(Debris(self.stage, at, (low, height), colour, self.dice))
        for z in range(int(low), int(height), 50):
            part = min(50, height - z)
            self.cloud((at[0], at[1] - z - part * 0.4), "#cdbf9f", 22 + part * 0.3, 11, 1.5, 0.75, 34)
