"""The stones of a falling wall, under pymunk. They are decoration, and never feed a rule."""

import random
from functools import partial

import pygame

from game.client.art import props
from game.client.art.geometry import Point
from game.client.art.palette import STONE
from game.client.art.walls import MATERIALS
from game.client.render.stage import Litter, Stage

GRAVITY, TICK, SETTLE_SECONDS, LANES, MOST_STONES = 900, 1 / 90, 1.5, 6, 80
CLEAR_OF_A_STUMP, LEFT_LYING = 44, 30


def strew(stage: Stage, at: Point, colour: str, stump: bool) -> None:
    """Lays stones much as a collapse leaves them, without the fall."""
    dice = random.Random(str(at))
    for _ in range(LEFT_LYING):
        x, y = at[0] + dice.triangular(-140, 140), at[1] + dice.uniform(-28, 28) + CLEAR_OF_A_STUMP * stump
        stage.leave(Litter((x, y), partial(props.flying_stone, dice.randrange(8), dice.randrange(16), colour)))


def strew_ruins(stage: Stage) -> None:
    """After a load or a seek, round all that has fallen."""
    heaps = {place for place, feature in stage.features.items() if feature.kind == "rubble" and not feature.pending}
    for place in sorted(heaps | {place for place, wall in stage.walls.items() if len(wall.wear) < wall.height}):
        wall = stage.walls.get(place)
        strew(stage, stage.point(place), MATERIALS.get(wall.shape, STONE) if wall else STONE, bool(wall and wall.wear))


class Debris:
    """One collapse, simulated side-on. Each stone falls in one of several lanes, nearer the viewer or further off."""

    def __init__(self, stage: Stage, at: Point, heights: Point, colour: str, dice: random.Random) -> None:
        import pymunk  # slow to load, and many battles have no walls

        self.stage, self.at, self.age, self._owed = stage, at, 0.0, 0.0
        (low, height), self.colour = heights, colour
        self.space = pymunk.Space()
        self.space.gravity = 0, GRAVITY
        floor = pymunk.Segment(self.space.static_body, (-400, 8), (400, 8), 8)
        floor.friction, floor.elasticity = 1.2, 0.45
        self.space.add(floor)
        self.stones = []
        for index in range(min(MOST_STONES, int(14 + (height - low) * 0.7))):
            lane, variant = index % LANES, dice.randrange(8)
            body = pymunk.Body()
            body.position = dice.uniform(-40, 40), -dice.uniform(low + 4, height + 6)
            body.velocity, body.angular_velocity = (
                (body.position.x * 1.6 + dice.uniform(-40, 40), -dice.uniform(20, 190)),
                dice.uniform(-9, 9),
            )
            shape = pymunk.Poly.create_box(body, (7 + variant % 4 * 1.6, 6 + variant % 4 * 1.2))
            shape.density, shape.friction, shape.elasticity = 1, 0.9, 0.5
            shape.filter = pymunk.ShapeFilter(categories=1 << lane, mask=1 << lane)
            self.space.add(body, shape)
            self.stones.append((body, variant, (lane - LANES / 2 + 0.8) * 11 + CLEAR_OF_A_STUMP * bool(low)))

    def _lying(self) -> list[tuple[Point, int, int]]:
        """Each stone's flat position, variant and turn, from the back to the front."""
        spread = min(1.0, 0.3 + self.age * 1.6)
        return [
            (
                (self.at[0] + body.position.x, self.at[1] + body.position.y + depth * spread),
                variant,
                round(body.angle * 2.546) % 16,
            )
            for body, variant, depth in sorted(self.stones, key=lambda stone: stone[2])
        ]

    def update(self, seconds: float) -> bool:
        """Returns whether it is still falling. Once at rest, some of the stones stay on the ground."""
        self._owed += min(seconds, SETTLE_SECONDS - self.age)
        self.age += seconds
        while self._owed >= TICK:
            self.space.step(TICK)
            self._owed -= TICK
        if self.age >= SETTLE_SECONDS:
            for at, variant, turn in self._lying():
                self.stage.leave(Litter(at, partial(props.flying_stone, variant, turn, self.colour)))
        return self.age < SETTLE_SECONDS

    def draw(self, screen: pygame.Surface) -> None:
        camera = self.stage.camera
        for at, variant, turn in self._lying():
            props.flying_stone(variant, turn, self.colour, camera.level).draw(screen, *camera.on_screen(at))
