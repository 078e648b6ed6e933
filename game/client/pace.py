"""When the next frame is due."""

import time
from collections.abc import Callable

FRAME_RATE, MINIMISED_RATE = 60, 10
FLICKER_RATE = 7  # pictures a second, of flags, fires and lasting spells
LONGEST_FRAME = 0.1  # after a stall, animations go on from where they were
CLEARANCE, LEAST_SPARE = 0.0025, 0.002  # spare work stops this long before a frame is due, but always gets some time
URGENT, LATEST = (0.005, 0.009), 0.022  # urgent work gets the most that ends so long after its frame began


class Pace:
    def __init__(self) -> None:
        self._began = time.perf_counter()

    @property
    def spare(self) -> float:
        """The seconds that can be spent before the next frame."""
        return max(LEAST_SPARE, self._began + 1 / FRAME_RATE - CLEARANCE - time.perf_counter())

    @property
    def urgent(self) -> float:
        """The seconds for which the next frame may be kept waiting."""
        return max(URGENT[0], min(URGENT[1], self._began + LATEST - time.perf_counter()))

    def wait(self, period: float = 1 / FRAME_RATE, woken: Callable[[], bool] = lambda: False) -> float:
        """Sleeps until so long after the last frame began, or until woken. Gives the time that has passed."""
        while (left := self._began + period - time.perf_counter()) > 0:
            time.sleep(min(left, 1 / FRAME_RATE))
            if woken():
                break
        before, self._began = self._began, time.perf_counter()
        return min(self._began - before, period + LONGEST_FRAME)
