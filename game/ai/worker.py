"""The computer thinks in a process of its own, so that the window never waits for it."""

import multiprocessing
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

import msgspec

from game.ai.levels import LEVELS
from game.ai.player import Player, Situation
from game.engine import codec
from game.engine.orders import Order
from game.engine.world import Changes, Entity, World
from game.rules import rulebook


class _Book(msgspec.Struct):
    rulebook: str


class _Request(_Book):
    level: str
    side: Entity
    salt: int
    only: frozenset[Entity] | None
    changes: Changes  # to the view since the last request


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
            player = players.setdefault(request.level, LEVELS[request.level]())
            try:
                order = player.decide(Situation(rules, world, request.side, request.salt, request.only))
                pipe.send_bytes(codec.encode(order))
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

    def ask(self, level: str, situation: Situation, about: object) -> None:
        """`about` comes back with the answer, so that one to a position since undone can be dropped."""
        changes = situation.world.changes_from(self._known)
        request = _Request(situation.rules.name, level, situation.side, situation.salt, situation.only, changes)
        self._known, self._about, self.busy = situation.world, about, True
        try:
            self._pipe.send_bytes(codec.encode(request))
        except OSError as error:
            raise WorkerFailed("its process has stopped") from error

    def poll(self) -> tuple[object, Order] | None:
        try:
            if not (self.busy and self._pipe.poll()):
                return None
            answer: Order | str = msgspec.json.decode(self._pipe.recv_bytes(), type=Order | str)
        except (EOFError, OSError) as error:
            raise WorkerFailed("its process has stopped") from error
        self.busy = False
        if isinstance(answer, str):
            raise WorkerFailed(answer.strip().splitlines()[-1])
        return self._about, answer

    def close(self) -> None:
        self._pipe.close()
        self.process.kill()
        self.process.join()
