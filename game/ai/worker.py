"""The computer thinks in a process of its own, so that the window never waits for it."""

import multiprocessing
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import msgspec

from game.ai.general import General
from game.ai.levels import LEVELS
from game.ai.player import Player, Situation
from game.engine import codec
from game.engine.orders import Order
from game.engine.world import Changes, Entity, World
from game.rules import rulebook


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


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    world, decoder, players = World(), codec.decoder(_Request), dict[str, Player]()
    with suppress(EOFError, OSError):
        while True:
            message = pipe.recv_bytes()
            rules = rulebook(msgspec.json.decode(message, type=_Book).rulebook)  # which registers its components
            request = decoder.decode(message)
            world = world.fork()
            world.apply(request.changes)
            situation, level = Situation(rules, world, request.side, request.salt, request.only), request.level
            try:
                if level:
                    pipe.send_bytes(codec.encode((players.setdefault(level, LEVELS[level]()).decide(situation), "")))
                else:
                    pipe.send_bytes(codec.encode(General().advise(situation)))
            except Exception:
                pipe.send_bytes(codec.encode(traceback.format_exc()))


class Thinker:
    """One lasting worker. Ask, then poll for the answer; it works on one question at a time."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._known = World()
        self._about: object = None
        self.busy = False

    def ask(self, level: str | None, situation: Situation, about: object) -> None:
        """`about` comes back with the answer, so that one to a position since undone can be dropped."""
        changes = situation.world.changes_from(self._known)
        request = _Request(situation.rules.name, level, situation.side, situation.salt, situation.only, changes)
        self._known, self._about, self.busy = situation.world, about, True
        try:
            self._pipe.send_bytes(codec.encode(request))
        except OSError as error:
            raise WorkerFailed("its process has stopped") from error

    def poll(self) -> Answer | None:
        try:
            if not (self.busy and self._pipe.poll()):
                return None
            answer = msgspec.json.decode(self._pipe.recv_bytes(), type=tuple[Order, str] | str)
        except (EOFError, OSError) as error:
            raise WorkerFailed("its process has stopped") from error
        self.busy = False
        if isinstance(answer, str):
            raise WorkerFailed(answer.strip().splitlines()[-1])
        return Answer(self._about, *answer)

    def close(self) -> None:
        self._pipe.close()
        self.process.kill()
        self.process.join()
