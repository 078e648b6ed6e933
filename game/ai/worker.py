"""The computer thinks in a process of its own, so that the window never waits for it."""

import os
import signal
import subprocess
import sys
import traceback
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, NamedTuple

import msgspec

from game.ai.general import General
from game.ai.levels import LEVELS
from game.ai.player import Player, Situation
from game.engine import codec
from game.engine.orders import Order
from game.engine.world import Changes, Entity, World
from game.rules import rulebook

PAUSE = 0.0002  # seconds for which a poll yields: frames that never rest would keep the GIL from the courier


class _Book(msgspec.Struct):
    rulebook: str


class _Request(_Book):
    level: str | None  # None asks for advice
    side: Entity
    salt: int
    only: frozenset[Entity] | None
    changes: Changes  # to the view since the last request


class Answer(NamedTuple):
    about: object
    order: Order
    why: str  # if it is advice


class WorkerFailed(Exception):
    pass


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(codec.encode(message) + b"\n")
    pipe.flush()


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    world, decoder, players = World(), codec.decoder(_Request), dict[str, Player]()
    for message in requests:
        rules = rulebook(msgspec.json.decode(message, type=_Book).rulebook)  # which registers its components
        request = decoder.decode(message)
        world = world.fork()
        world.apply(request.changes)
        situation, level = Situation(rules, world, request.side, request.salt, request.only), request.level
        try:
            if level:
                _send(answers, (players.setdefault(level, LEVELS[level]()).decide(situation), ""))
            else:
                _send(answers, General().advise(situation))
        except Exception:
            _send(answers, traceback.format_exc())


class Thinker:
    """One lasting worker. Ask, then poll for the answer; it works on one question at a time.

    It is a plain subprocess, since `multiprocessing` would start a third interpreter to watch over it.
    """

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._courier = ThreadPoolExecutor(1, "courier")  # a long request waits here until the worker has started
        self._reply: Future[bytes] | None = None
        self._known = World()
        self._about: object = None

    @property
    def busy(self) -> bool:
        return self._reply is not None

    def ask(self, level: str | None, situation: Situation, about: object) -> None:
        """`about` comes back with the answer, so that one to a position since undone can be dropped."""
        changes = situation.world.changes_from(self._known)
        request = _Request(situation.rules.name, level, situation.side, situation.salt, situation.only, changes)
        self._known, self._about = situation.world, about
        self._reply = self._courier.submit(self._exchange, request)

    def _exchange(self, request: _Request) -> bytes:
        assert self.process.stdin and self.process.stdout
        _send(self.process.stdin, request)
        return self.process.stdout.readline()

    def poll(self) -> Answer | None:
        if not (self._reply and wait([self._reply], PAUSE).done):
            return None
        try:
            answer = msgspec.json.decode(self._reply.result(), type=tuple[Order, str] | str)
        except (msgspec.DecodeError, OSError) as error:
            raise WorkerFailed("its process has stopped") from error
        self._reply = None
        if isinstance(answer, str):
            raise WorkerFailed(answer.strip().splitlines()[-1])
        return Answer(self._about, *answer)

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()
            self._courier.shutdown()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        sys.stdout = sys.stderr
        _serve(sys.stdin.buffer, pipe)
