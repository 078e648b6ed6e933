"""A process that fights battles, one at a time, and lives no longer than whoever started it.

It is a plain subprocess, so that a script needs no `__main__` guard, Ctrl-C never reaches it, and the threads of a
Dask worker can each have one.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from typing import NoReturn

from game.study.bout import Bout, fight

Result = Bout | str  # or why it failed
PATIENCE = 300.0  # seconds, for a single order
STUCK = 86  # the exit code when that runs out


class Worker:
    def __init__(self, humble: bool = False) -> None:
        """A `humble` one gives way to every other program."""
        self._process: subprocess.Popen[bytes] | None = None
        self._humble, self._closed, self._lock = humble, False, threading.Lock()

    def fight(self, parcel: bytes, seed: int) -> Result:
        try:
            process = self._started()
        except OSError as error:
            return f"no worker could be started: {error.strerror}"
        assert process.stdin and process.stdout
        try:
            pickle.dump((parcel, seed), process.stdin)
            process.stdin.flush()
            result: Result = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            if (code := _end(process)) == STUCK:
                return f"it never ended: one order took more than {PATIENCE:g} seconds"
            return f"its worker died ({f'signal {-code}' if code < 0 else f'exit code {code}'})"
        return result

    def _started(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise OSError(0, "the study has stopped")
            if self._process is None or self._process.poll() is not None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, str(PATIENCE), str(int(self._humble))],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            return self._process

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                _end(self._process)


def _end(process: subprocess.Popen[bytes]) -> int:
    process.kill()
    code = process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    return code


def _serve(patience: float) -> NoReturn:
    asked, stirred = queue.SimpleQueue[tuple[bytes, int]](), threading.Event()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    fighting, unpack = False, lru_cache(maxsize=128)(pickle.loads)

    def listen() -> None:
        try:
            while True:
                asked.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def guard() -> None:
        while True:
            stirred.clear()
            time.sleep(patience)
            if fighting and not stirred.is_set():
                os._exit(STUCK)

    for job in listen, guard:
        threading.Thread(target=job, daemon=True).start()
    while True:
        parcel, seed = asked.get()
        stirred.set()
        fighting = True
        try:
            scenario, players = unpack(parcel)
            result: Result = fight(scenario, players, seed, stirred.set)
        except Exception as error:
            result = f"{type(error).__name__}: {error}"[:300]
        fighting = False
        pickle.dump(result, answers)
        answers.flush()


if __name__ == "__main__":
    if int(sys.argv[2]) and hasattr(os, "nice"):
        os.nice(15)
    _serve(float(sys.argv[1]))
