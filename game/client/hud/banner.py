"""The ribbon that announces a turn, with the initiative dice when a round begins."""

from collections.abc import Sequence

import pygame

from game.client.art.palette import GOLD, MUTED, PANEL, TEXT, legible
from game.client.art.pen import Pen, Sprite
from game.client.hud.canvas import Canvas
from game.client.hud.hud import Hud
from game.engine import events as ev
from game.engine.state import Side, name_of, round_of
from game.engine.world import Entity, World

WIDTH, TOP, SECONDS, FADE, MOST_DICE = 760, 130, 1.7, 0.25, 4


class Banner:
    def __init__(self, hud: Hud) -> None:
        self.hud = hud
        self._shown: tuple[Sprite, float] | None = None

    def announce(self, now: float, world: World, title: str, side: Entity, events: Sequence[ev.AnyEvent]) -> None:
        rolls = list(
            {roll.side: roll for roll in events if isinstance(roll, ev.Rolled) and roll.piece is None}.values()
        )
        rolls = rolls if len(rolls) <= MOST_DICE else []
        height = 124 if rolls else 84
        canvas, pen = Canvas((WIDTH, height), self.hud.scale, None), Pen()
        for area, colour, opacity in (
            ((0, 0, WIDTH, height), PANEL, 0.9),
            ((0, 0, WIDTH, 1.4), GOLD, 1),
            ((0, height - 1.4, WIDTH, 1.4), GOLD, 1),
        ):
            pen.rect(area, pen.ramp((0, 0), (WIDTH, 0), (colour, 0), *[(colour, opacity)] * 4, (colour, 0)))
        canvas.draw(pen)
        canvas.label(f"Round {round_of(world)}", WIDTH / 2, 26, GOLD, 0.5)
        canvas.text(title, WIDTH / 2, 64, 36, legible(world.get(side, Side).colour), "name", 0.5, WIDTH - 200)
        each = min(220.0, 600 / max(1, len(rolls)))
        for index, roll in enumerate(rolls):
            x = WIDTH / 2 + (index - len(rolls) / 2) * each + 24
            canvas.die(roll.faces[0], "plain" if roll.side == side else "failure", x, 96)
            bonus = "".join(f"{part.value:+d} " for part in roll.modifiers)
            canvas.text(
                bonus + name_of(world, roll.side), x + 22, 102, 16, TEXT if roll.side == side else MUTED, room=each - 48
            )
        self._shown = Sprite(canvas.surface, -canvas.surface.width // 2, 0), now

    def showing(self, now: float) -> bool:
        return self._shown is not None and now - self._shown[1] < SECONDS

    def draw(self, screen: pygame.Surface, now: float) -> None:
        if self._shown and self.showing(now):
            age = now - self._shown[1]
            self._shown[0].draw(screen, screen.width / 2, TOP * self.hud.scale, min(age, SECONDS - age) / FADE)
