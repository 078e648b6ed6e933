"""Key bindings. All the client knows a command by its usual key; a player's bindings swap keys round."""

from collections.abc import Mapping

import pygame

COMMANDS = {
    "space": "End the turn, or skip",
    "tab": "The next piece",
    ".": "The next aim",
    "z": "Undo",
    "m": "Move",
    "f": "Attack",
    "h": "Hold",
    "c": "Delegate",
    "k": "Spell book",
    "q": "Turn left",
    "e": "Turn right",
    "w": "Pan up",
    "a": "Pan left",
    "s": "Pan down",
    "d": "Pan right",
    "=": "Zoom in",
    "-": "Zoom out",
    "home": "The whole map",
    "g": "Grid",
    "t": "Shade the map",
    "l": "The whole log",
    "v": "Animation speed",
    "p": "Pause the clock",
    "f1": "Help",
    "f2": "The table",
    "f3": "Overrule",
    "f4": "Peek",
    "f5": "Hint",
}
FIXED = "escape", "return", "enter", "up", "down", "left", "right", "f11"
_SHORT = {"escape": "Esc", "return": "Enter", "backspace": "Bksp", "delete": "Del"}
_bound: dict[str, str] = {}  # for a usual key, the one that stands for it
_usual: dict[int, int] = {}


def can_bind(key: str) -> bool:
    try:
        pygame.key.key_code(key)
    except ValueError:
        return False
    return key not in FIXED and not key.endswith(("shift", "ctrl", "alt", "meta", "lock"))


def use(bindings: Mapping[str, str]) -> None:
    """Bindings that would leave a command without a key are passed over."""
    whole = sorted(bindings) == sorted(bindings.values()) and all(map(can_bind, bindings))
    _bound.clear()
    _bound.update(bindings if whole else {})
    _usual.clear()
    _usual.update({pygame.key.key_code(key): pygame.key.key_code(usual) for usual, key in _bound.items()})


def rebound(usual: str, key: str) -> dict[str, str]:
    """The bindings with a command on another key. Whatever was there takes the command's old one."""
    displaced = next((other for other, own in _bound.items() if own == key), key)
    swapped = _bound | {displaced: _bound.get(usual, usual)} | {usual: key}
    return {other: own for other, own in swapped.items() if other != own}


def translated(event: pygame.Event) -> pygame.Event:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _usual:
        return pygame.Event(event.type, event.dict | {"key": _usual[event.key]})
    return event


def key_name(usual: str) -> str:
    """What to press, for a usual key or a chord."""
    held, plus, last = usual.rpartition("+") if len(usual) > 1 else ("", "", usual)
    key = _bound.get(last, last)
    return held.title() + plus + _SHORT.get(key, key.title())
