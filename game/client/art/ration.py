"""Lets a caller limit the time spent on sprites that are not yet cached.

Each dear sprite calls `check` before it is begun. Those that were finished stay cached, so a caller that tries again
gets further each time.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

LEAST = 0.001  # seconds from the first check, so that even a slow machine gets something done
_deadline, _begun = math.inf, True


class Postponed(Exception):
    pass


@contextmanager
def of(seconds: float) -> Iterator[None]:
    """With no time at all, nothing new is begun."""
    global _deadline, _begun
    before, _deadline, _begun = (_deadline, _begun), time.perf_counter() + seconds, seconds <= 0
    try:
        yield
    finally:
        _deadline, _begun = before


def check() -> None:
    global _deadline, _begun
    if not _begun:
        _deadline, _begun = max(_deadline, time.perf_counter() + LEAST), True
    elif time.perf_counter() >= _deadline:
        raise Postponed
