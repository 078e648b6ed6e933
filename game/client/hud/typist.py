"""Which of the screen's boxes has the caret, and when its text is handed over."""

from typing import TYPE_CHECKING

import pygame

from game.client.hud.canvas import Control
from game.client.hud.typing import Typing
from game.engine.errors import BadInput

if TYPE_CHECKING:
    from game.client.hud.hud import Hud

REPEAT_AFTER, REPEAT_EVERY = 400, 30  # milliseconds


def _is_function_key(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and pygame.K_F1 <= event.key <= pygame.K_F12


class Typist:
    def __init__(self, hud: "Hud") -> None:
        self.hud = hud
        self.typing: Typing | None = None
        self.wanted: str | None = None  # the entry to type in, once it is drawn

    @property
    def box(self) -> str:
        """The name of the entry that has the caret, or is about to."""
        return self.wanted or (self.typing.name if self.typing else "")

    def entries(self) -> dict[str, tuple[pygame.FRect, Control]]:
        return {control.name: (area, control) for area, control in reversed(self.hud.controls()) if control.entry}

    def takes_as_text(self, event: pygame.Event) -> bool:
        return self.typing is not None and event.type == pygame.KEYDOWN and not _is_function_key(event)

    def draw(self) -> None:
        """Over its box. Typing ends if that is no longer on the screen."""
        name = self.box
        area, control = self.entries().get(name, (None, None)) if name else (None, None)
        if area and control and control.entry:
            if self.wanted or not self.typing:
                self.typing = Typing(control.name, control.entry)
            self.typing.entry, box = control.entry, (area.x, area.y, area.w, area.h)
            self.hud.show("typing", box, (name, self.typing.state), self.typing.paint, None, solid=False)
        else:
            self.typing = None
        self.wanted = None
        if bool(self.typing) != bool(pygame.key.get_repeat()[0]):
            pygame.key.set_repeat(REPEAT_AFTER if self.typing else 0, REPEAT_EVERY)

    def _write(self, typing: Typing) -> bool:
        """Hands the text over, and says whether it was taken."""
        self.hud.outdated = True
        try:
            if typing.text != typing.entry.text:
                typing.entry.write(typing.text)
        except BadInput as error:
            self.hud.refuse(str(error))
            return False
        self.hud.notify("")
        return True

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether a box took the event."""
        if (typing := self.typing) is None or _is_function_key(event):
            return False
        key, before = event.key if event.type == pygame.KEYDOWN else None, typing.text
        enter = key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            area = self.entries().get(typing.name, (pygame.FRect(),))[0]
            x, y = (axis / self.hud.scale for axis in event.pos)
            if area.collidepoint(x, y):
                typing.point(x - area.x, y - area.y)
            elif self._write(typing):
                self.typing = None
            return self.typing is not None
        if event.type == pygame.TEXTINPUT or (enter and typing.entry.tall):
            typing.insert("\n" if enter else event.text)
        elif key == pygame.K_ESCAPE or (enter and self._write(typing)):
            self.typing = None
            return not typing.entry.submits
        elif key == pygame.K_TAB and self._write(typing) and typing.name in (names := list(self.entries())):
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self.hud.edit(names[(names.index(typing.name) + step) % len(names)])
        elif key is not None:
            typing.key(key, event.mod)
        if typing.entry.live and typing.text != before:
            self._write(typing)
        return key is not None or event.type == pygame.TEXTINPUT
