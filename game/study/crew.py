"""Shares a study's battles among workers, and takes in the results in the order of their seeds."""

import os
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Protocol

from game.study.plan import Plan
from game.study.worker import Result, Worker

LEAD = 50  # how many battles each worker may get ahead of the slowest, which bounds the memory


class CrewLost(Exception):
    """No more battles can be fought. Those that were finished still stand."""


class Crew(Protocol):
    def size(self) -> int:
        """How many battles it can fight at once. Raises CrewLost."""

    def give(self, parcel: bytes, seed: int, done: Callable[[Result], object]) -> None: ...

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Local:
    """Processes on this machine, each started when it first has work."""

    def __init__(self, jobs: int | None = None, humble: bool = False) -> None:
        self._asked = queue.SimpleQueue[tuple[bytes, int, Callable[[Result], object]] | None]()
        self._workers = [Worker(humble) for _ in range(jobs or cores())]
        for worker in self._workers:
            threading.Thread(target=self._attend, args=(worker,), daemon=True).start()

    def _attend(self, worker: Worker) -> None:
        for parcel, seed, done in iter(self._asked.get, None):
            done(worker.fight(parcel, seed))

    def size(self) -> int:
        return len(self._workers)

    def give(self, parcel: bytes, seed: int, done: Callable[[Result], object]) -> None:
        self._asked.put((parcel, seed, done))

    def close(self) -> None:
        for worker in self._workers:
            self._asked.put(None)
            worker.close()


def play(
    plan: Plan,
    crew: Crew,
    stopped: Callable[[], bool] = lambda: False,
    tick: Callable[[], object] = lambda: None,
    skip: int = 0,
) -> Iterator[tuple[int, list[Result]]]:
    """Each seed after the first `skip`, with its result in every variant. `tick` is called for each battle.

    Seeds come in order and whole, so a study that is stopped is just a shorter study: it favours neither a variant
    nor the battles that end soonest.
    """
    width = len(plan.variants)
    finished, waiting = queue.SimpleQueue[tuple[int, Result]](), dict[int, Result]()
    given = received = told = skip * width

    def deliver(number: int) -> Callable[[Result], None]:
        return lambda result: finished.put((number, result))

    while told < plan.battles * width and not stopped():
        size = crew.size()
        while given < min(plan.battles * width, received + 3 * size, told + width + LEAD * size):
            crew.give(plan.variants[given % width].parcel, plan.seed + given // width, deliver(given))
            given += 1
        try:
            number, waiting[number] = finished.get(timeout=0.1)
        except queue.Empty:
            continue
        received += 1
        tick()
        while all(told + index in waiting for index in range(width)):
            yield plan.seed + told // width, [waiting.pop(told + index) for index in range(width)]
            told += width
