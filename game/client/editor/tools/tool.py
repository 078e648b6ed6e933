"""What the editor asks of a tool."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.client.editor.desk import Desk
from game.client.editor.pointer import At
from game.client.hud.canvas import Control
from game.files.drafting.samples import Sample


class Swatch(NamedTuple):
    """A tile of the palette. With a picture it is one of the things to put down, and with a glyph it may be a deed."""

    text: str
    control: Control
    chosen: bool = False
    glyph: str = ""
    picture: Callable[[tuple[int, int]], pygame.Surface] | None = None
    looks: object = None  # while this is the same, so is the picture


class Option(NamedTuple):
    text: str
    control: Control
    chosen: bool = False


class Tool:
    title: str
    glyph: str
    heading = ""  # of its options
    fine = False  # on an open table it goes by inches

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def hint(self) -> str:
        raise NotImplementedError

    def sided(self) -> str:
        """The heading of the sides to choose from, if it has them."""
        return ""

    def swatches(self) -> list[Swatch]:
        return []

    def options(self) -> list[Option]:
        return []

    def note(self) -> str:
        """Written beside a short palette."""
        return ""

    def sample(self) -> Sample | None:
        """What is in hand, for the card."""
        return None

    def take_up(self) -> None:
        self.desk.selection = []

    def choose_side(self, seat: int) -> None:
        self.desk.seat = seat

    def press(self, at: At) -> bool:
        """Whether it takes the gesture. If not, dragging moves the camera."""
        return True

    def drag(self, at: At) -> None:
        """Called again and again while the button is down."""

    def release(self, at: At) -> None:
        """Makes the edit."""

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        """`at` is None while the pointer is not on the field."""
