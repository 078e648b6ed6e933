"""A crew on a Dask cluster."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from game import __version__
from game.engine.errors import BadInput
from game.study.crew import CrewLost
from game.study.worker import Result, Worker

CONNECT_SECONDS, ANSWER_SECONDS, IDLE_SECONDS = 5, 20, 60
_own = threading.local()


def _fight(version: str, parcel: bytes, seed: int) -> Result:
    """Runs on the cluster. The rules are not made for threads, so each of Dask's keeps a process of its own."""
    if version != __version__:
        return f"its worker has Wartable {__version__}, and this is {version}; install the same on both"
    if not hasattr(_own, "worker"):
        _own.worker = Worker()
    result: Result = _own.worker.fight(parcel, seed)
    return result


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], object] = lambda text: None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BadInput(
                '--cluster needs Dask. Install it from Wartable\'s folder with: pip install ".[cluster]"'
            ) from None
        if not address.strip():
            raise BadInput("--cluster: give the scheduler's address, such as tcp://HOST:8786")
        for name in "distributed", "distributed.client":  # they log tracebacks for what we put in words
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # a bad address raises many kinds
            raise BadInput(
                f"--cluster {address}: no scheduler answers there ({error}). "
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from None
        self._address, self._warn = address, warn
        self._futures: set[Any] = set()  # Dask drops the work of a future that nobody holds
        self._size, self._counted, self._manned = -1, float("-inf"), time.monotonic()
        self._lost = False

    def size(self) -> int:
        if (now := time.monotonic()) - self._counted > 1:
            try:
                size = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
            except Exception:
                self._lost = True
            else:
                if not size and self._size:
                    self._warn(f"Waiting for a worker. Start one with: dask worker {self._address}")
                self._size, self._counted, self._manned = size, now, now if size else self._manned
        if self._lost:
            raise CrewLost(f"--cluster {self._address}: the scheduler has stopped answering")
        if now - self._manned > IDLE_SECONDS and not self._size:
            raise CrewLost(f"--cluster {self._address}: it has had no workers for {IDLE_SECONDS} seconds")
        return self._size

    def give(self, parcel: bytes, seed: int, done: Callable[[Result], object]) -> None:
        def collect(future: Any) -> None:
            try:
                done(future.result())
            except BaseException as error:
                if future.status == "error":
                    done(f"the cluster could not fight it: {type(error).__name__}: {error}"[:300])
                else:
                    self._lost = True
            self._futures.discard(future)

        try:
            self._futures.add(future := self._client.submit(_fight, __version__, parcel, seed, pure=False))
            future.add_done_callback(collect)
        except Exception:
            self._lost = True

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)
