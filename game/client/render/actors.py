"""Pieces as the stage holds them: how each looks now, which may trail the battle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from game.client.art import engines, plates, stands
from game.client.art.figures import bulk, emblem, is_engine
from game.client.art.geometry import Point
from game.client.art.pen import Sprite
from game.client.render.berths import Berth
from game.client.render.sheets import Mark
from game.engine.rulebook import Look
from game.engine.state import BEARINGS, Direction, Place
from game.engine.world import Entity

NOOKS: tuple[Point, ...] = (41, 10), (-43, 10), (38, -20), (-40, -20)  # where heroes stand in a shared hex
LABELS_REACH = 260
ALONE, IN_COMPANY = 1.75, 1.3  # the scale of a hero's figure


def degrees_of(direction: Direction) -> int:
    """Clockwise from east."""
    return (BEARINGS[direction] - 90) % 360


@dataclass(eq=False)
class Actor:
    id: Entity
    figure: str
    colour: str
    seat: int
    hero: bool
    place: Place
    at: Point  # flat: the ground under it
    left: bool
    now: int = 0
    full: int = 0
    most: int = 0
    loss: int = 0
    gain: int = 0
    look: Look = Look()  # noqa: RUF009 (it is immutable)
    facing: int | None = None
    hunted: bool = False  # its loss decides the battle
    nook: int | None = None
    story: int = 0
    berth: Berth = Berth()  # noqa: RUF009 (it is immutable)
    crew: str = ""
    pose: int | None = None  # of its engine or kit, while that is at work
    nudge: Point = 0, 0  # flat: how far its labels are moved, to keep clear of others
    label: pygame.FRect | None = None  # flat: where a garrison's plate was last drawn
    reach: float = math.inf  # its `span` when it last came to rest
    awake: int = 0  # how many animations hold it; while any does, it is drawn every frame
    passing: Place | None = None  # where it has got to, in a march
    hop: float | None = None
    striking: bool = False
    alpha: float = 1
    marks: tuple[object, tuple[Sprite, ...], list[tuple[Sprite, float, float]]] | None = (
        None  # and what they were made for
    )

    labels: Sequence[Mark] = ()  # as last drawn; its plate or token is the last
    figures_drawn: Sequence[Mark] = ()  # likewise, unless they are in the tiles

    @property
    def ranks(self) -> stands.Ranks:
        look, lying = self.look, self.now == 0 and self.look.tag is not None
        count = (
            1
            if self.hero and (self.now or lying)
            else stands.figure_count(self.figure, self.most // 2 + 1 if lying else self.now, self.most)
        )
        left = self.left if self.facing is None else 90 < self.facing < 270
        size = (
            self.hero
            * (ALONE if self.nook is None and not self.berth.post else IN_COMPANY)
            * (1 if bulk(self.figure) == "foot" else 0.86)
        )
        return stands.Ranks(
            self.figure,
            self.colour,
            count,
            look.led,
            left,
            self.berth.line,
            True,
            self.facing,
            size,
            look.shaken,
            look.aloft,
            lying,
            self.berth.post,
            tuple(name for name in look.kit if not (look.raised and name in ("ladder", "hoist"))),
            engines.LOOSED * (not look.loaded and is_engine(self.figure)) if self.pose is None else self.pose,
            self.crew,
        )

    @property
    def picture(self) -> object:
        """If this is unchanged, so is what it puts in the tiles."""
        return self.most and self.ranks, self.place, self.berth

    @property
    def appearance(self) -> object:
        """All that decides how and where it is drawn at rest, as it can be compared most cheaply."""
        numbers = self.now, self.full, self.most, self.loss, self.gain
        return numbers, self.at, self.look, self.facing, self.left, self.nook, self.story, self.berth, self.nudge

    @property
    def opacity(self) -> float:
        return self.alpha

    @property
    def span(self) -> float:
        """Flat: how far from `at` anything of it, or of its labels, may be drawn."""
        return math.inf if self.story else LABELS_REACH

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.place,)

    @property
    def tiled(self) -> bool:
        """Whether it goes into the tiles when it is at rest."""
        return not self.hero

    @property
    def feet(self) -> Point:
        x, y = self.berth.shift if self.nook is None else NOOKS[self.nook % len(NOOKS)]
        return self.at[0] + x, self.at[1] + y - self.berth.lift

    def rest(self, centre: Point) -> None:
        """When an animation ends, in the place that has this centre."""
        self.at, self.hop, self.striking, self.alpha, self.pose = centre, None, False, 1, None
        self.passing = None

    def plate(self, lit: bool, badge: str | None) -> plates.Plate:
        gain, badge = min(self.gain, self.most - self.now), badge or ("skull" if self.hunted else None)
        return plates.Plate(
            emblem(self.figure),
            self.colour,
            self.now,
            self.full,
            self.loss,
            gain,
            self.look.spent,
            lit,
            badge,
            self.berth.narrow,
            pale=bool(self.seat % 2),
        )
