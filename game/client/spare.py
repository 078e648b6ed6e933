"""Work that can wait until a frame has been shown. It is done in the time that is left before the next."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Chore = Callable[[float], bool]  # works for about so many seconds, and says whether it has finished
URGENT_SECONDS = 0.009
_asked: list[Chore] = []
_promised = _urgent = False


def later(chore: Chore, urgent: bool = False) -> None:
    """For this frame only. The first asked goes first. For what is `urgent`, the next frame may have to wait."""
    global _urgent
    _urgent |= urgent and _promised
    if chore not in _asked:
        _asked.append(chore)


def forget() -> None:
    global _urgent
    _asked.clear()
    _urgent = False


def work(seconds: float) -> bool:
    """Says whether all is finished."""
    deadline, chores = time.perf_counter() + max(seconds, URGENT_SECONDS * _urgent), _asked.copy()
    forget()
    return all((left := deadline - time.perf_counter()) > 0 and chore(left) for chore in chores)


@contextmanager
def promised() -> Iterator[None]:
    """Round a frame that others will follow, and that may therefore leave something out."""
    global _promised
    _promised = True
    try:
        yield
    finally:
        _promised = False


def allowance(seconds: float) -> float:
    """How long this frame may spend on what could wait. A single picture has to be whole."""
    return seconds if _promised else math.inf
