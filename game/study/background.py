"""A short study that runs behind a window, for as long as someone is looking at it."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from game.engine.errors import BadInput
from game.engine.scenario import Scenario

BATTLES = 100
UNWATCHED_SECONDS = 1.5


class Background:
    """All the work is in a thread and its processes. Unwatched they stop, and at the next look they go on."""

    def __init__(self, make: Callable[[], Scenario]) -> None:
        self._make, self._thread = make, threading.Thread()
        self._findings: Any = None
        self._latest: dict[str, Any] | None = None
        self._seen = 0.0
        self.trouble: str | None = None
        self.done = False

    def look(self) -> dict[str, Any] | None:
        """The findings so far, once the scenario has been read."""
        self._seen = time.monotonic()
        if not (self.done or self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()
        return self._latest

    def stop(self) -> None:
        self._seen = float("-inf")

    def _unwatched(self) -> bool:
        return time.monotonic() - self._seen > UNWATCHED_SECONDS

    def _work(self) -> None:
        from game.study.crew import Local, cores, play
        from game.study.findings import Findings
        from game.study.plan import Plan, Variant

        try:
            findings = self._findings = self._findings or Findings(Plan([Variant.of(self._make())], BATTLES, 1))
        except BadInput as error:
            self.trouble, self.done = str(error), True
            return
        self._latest = findings.data()
        with closing(Local(max(1, cores() - 1), humble=True)) as crew:
            for seed, results in play(findings.plan, crew, self._unwatched, skip=findings.battles):
                findings.add(seed, results)
                self._latest = findings.data()
        self.done = findings.battles == BATTLES
