"""Work that can wait until a frame has been shown, so that frames come evenly."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Chore = Callable[[float], bool]  # works for about so many seconds, and says whether it has finished
_following: list[Callable[[], object]] = []
_asked: list[Chore] = []
_promised = _patient = _urgent = False


def patient() -> bool:
    """Whether this frame may leave something to `soon`."""
    return _patient


def soon(task: Callable[[], object]) -> None:
    """For what may show a frame late. It is done straight after this frame or, if that is not `patient`, at once."""
    if not _patient:
        task()
    elif task not in _following:
        _following.append(task)


def follow_up() -> None:
    while _following:
        _following.pop(0)()


def hurry() -> None:
    """This frame is to leave nothing to `soon`."""
    global _patient
    _patient = False
    follow_up()


def later(chore: Chore, urgent: bool = False) -> None:
    """For any time left before the next frame, which waits for what is `urgent`. The first asked goes first."""
    global _urgent
    _urgent |= urgent and _promised
    if chore not in _asked:
        _asked.append(chore)


def forget() -> None:
    global _urgent
    _following.clear()
    _asked.clear()
    _urgent = False


def work(seconds: float, if_urgent: float = 0) -> bool:
    """For so long, or for as long as `if_urgent` allows. Says whether all is finished."""
    deadline, chores = time.perf_counter() + max(seconds, if_urgent * _urgent), _asked.copy()
    forget()
    return all((left := deadline - time.perf_counter()) > 0 and chore(left) for chore in chores)


@contextmanager
def promised() -> Iterator[None]:
    """Round a frame that others will follow, and that may therefore leave something out."""
    global _promised, _patient
    _promised = _patient = True
    try:
        yield
    finally:
        _promised = _patient = False


def allowance(seconds: float) -> float:
    """How long this frame may spend on what could wait. A single picture has to be whole."""
    return seconds if _promised else math.inf
