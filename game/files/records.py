"""The `.battle` file: JSON Lines, a header and then a line for every step, appended as it happens."""

import io
import random
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from game import __version__
from game.engine import codec
from game.engine.battle import Battle, Step, Undone
from game.engine.errors import BadInput, concerning
from game.engine.events import Ended
from game.engine.scenario import Scenario
from game.engine.state import Place, Side, round_of
from game.engine.world import Entity
from game.files.folders import sole_writer, write_whole
from game.files.integrity import check_steps, check_world
from game.files.reading import MEGABYTE, read_bytes
from game.rules import rulebook

FORMAT = 1
LARGEST = 200 * MEGABYTE
SUFFIX = ".battle"
HUMAN = "human"
TAIL = 256  # bytes by which a file is known to end as this copy left it
Standing = Literal["ask", "always", "never", "odds"]


class _Stamp(msgspec.Struct):
    """What the first line of a record holds in every format."""

    format: int
    wartable: str


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    wartable: str
    rulebook: str
    name: str
    begun: str
    origin: str | None  # the scenario's id, for best results
    scenario: dict[str, Any]
    pictures: dict[str, bytes]


class Seating(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="seating", tag_field="line"):
    """Who plays each side, and the players' standing orders. The latest in a record holds."""

    players: dict[Entity, str]
    marches: dict[Entity, Place] = {}
    delegated: tuple[Entity, ...] = ()
    answers: dict[Entity, dict[str, Standing]] = {}
    pinned: Entity | None = None  # the side whose view the screen keeps to
    clocks: dict[Entity, int] = {}  # seconds for each of a side's turns

    def but(self, **fields: object) -> "Seating":
        return msgspec.structs.replace(self, **fields)

    @property
    def humans(self) -> list[Entity]:
        return [side for side, player in self.players.items() if player == HUMAN]


class Portraits(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="pictures", tag_field="line"):
    """Pictures that came after the header was written, for pieces that the game master added."""

    pictures: dict[str, bytes]


Line = Step | Undone | Seating | Portraits


@dataclass
class Record:
    header: Header
    battle: Battle
    seating: Seating
    path: Path | None = None
    size: int = 0  # of the file, up to its last whole line
    cut_short: bool = False
    on_trouble: Callable[[str], None] | None = field(default=None, repr=False)
    saving: bool = False
    tail: bytes = field(default=b"", repr=False)  # the last of those `size` bytes

    @classmethod
    def begin(
        cls, battle: Battle, scenario: Scenario, players: dict[Entity, str], origin: str | None = None
    ) -> "Record":
        source = msgspec.to_builtins(scenario.source)
        header = Header(
            FORMAT, __version__, scenario.rulebook, scenario.name, _now(), origin, source, dict(scenario.pictures)
        )
        return cls(header, battle, Seating(players))

    def state(self, step: int | None = None) -> dict[str, Any]:
        """A position as plain data. Loading checks only the last one whole, so any other is checked here."""
        if step is not None and self.path and (fault := check_world(self.battle, step)):
            raise BadInput(f"lines are missing or altered at step {step} ({fault})")
        return self.battle.state(step)

    def up_to(self, step: int) -> "Record":
        """A copy that stops at a step, and is written nowhere."""
        battle = Battle(self.battle.rules)
        battle.world = self.battle.world_at(step)
        battle.steps, battle.undoings = self.battle.steps[: step + 1], self.battle.undoings[: step + 1]
        return Record(self.header, battle, self.seating)

    def branch(self, step: int, players: dict[Entity, str]) -> "Record":
        """Another battle, the same up to a step and with new dice from there. It earns no best result."""
        battle = self.up_to(step).battle
        battle.reseed(random.randrange(10**9))
        when = f"round {round_of(battle.world)}" if round_of(battle.world) else "deployment"
        name = f"{self.header.name.partition(', from ')[0]}, from {when}"
        header = msgspec.structs.replace(self.header, wartable=__version__, name=name, begun=_now(), origin=None)
        return Record(header, battle, self.seating.but(players=players, marches={}, delegated=(), pinned=None))

    @property
    def notice(self) -> str | None:
        """What whoever opens it should be told."""
        if not self.cut_short:
            return None
        return f"{self.path}: the file was cut short, so it opens at its last whole step, {len(self.battle.steps) - 1}"

    def save_as(self, path: Path) -> None:
        """Writes the battle so far, and from then on appends each step."""
        lines = [self.header, self.battle.steps[0], self.seating, *self.battle.steps[1:]]
        content = b"".join(codec.encode(line) + b"\n" for line in lines)
        self.battle.writer = self._append
        try:
            if path.is_file() and path.stat().st_size and not is_record(path):
                return self._fail(f"{path}: it exists and is not a saved battle; choose another name")
            with sole_writer() if path.exists() else nullcontext():
                write_whole(path, content)
        except OSError as error:
            self._fail(f"{path}: cannot be written: {error.strerror}")
        else:
            self.path, self.size, self.tail, self.saving = path, len(content), content[-TAIL:], True

    def carry_on(self) -> None:
        """Appends further steps to the file that this was read from."""
        self.battle.writer, self.saving = self._append, True

    def seat(self, seating: Seating) -> None:
        if seating != self.seating:
            self.seating = seating
            self._append(seating)

    def keep_picture(self, name: str, content: bytes) -> None:
        if name not in self.header.pictures:
            self.header.pictures[name] = content
            self._append(Portraits({name: content}))

    def _append(self, line: Line) -> None:
        if not (self.saving and self.path):
            return None
        try:
            opening = b"" if self.tail.endswith(b"\n") else b"\n"  # an editor may have taken the last line's end off
            text = opening + codec.encode(line) + b"\n"
            with sole_writer(), self.path.open("r+b") as file:
                file.seek(self.size - len(self.tail))
                if file.read(len(self.tail)) != self.tail or b"\n" in file.read():
                    return self._fail(f"{self.path}: another copy of Wartable has changed this file")
                file.seek(self.size)
                file.truncate()  # a line that was cut short
                file.write(text)
            self.size, self.tail = self.size + len(text), (self.tail + text)[-TAIL:]
        except OSError as error:
            self._fail(f"{self.path}: cannot be written: {error.strerror}")

    def _fail(self, message: str) -> None:
        self.saving = False
        if self.on_trouble is None:
            raise BadInput(message)
        self.on_trouble(message)


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def is_record(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(1) == b"{"
    except OSError:
        return False


def read_header(line: bytes) -> Header:
    line = line.removeprefix(b"\xef\xbb\xbf")
    try:
        stamp = msgspec.json.decode(line, type=_Stamp)
        if stamp.format != FORMAT:
            raise BadInput(
                f"it was saved by Wartable {stamp.wartable} in format {stamp.format}, and this is Wartable "
                f"{__version__}, which reads format {FORMAT}; update Wartable to open it"
            )
        return msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise BadInput(f"this is not a Wartable battle record: its first line is not a header ({error})") from error


def load_record(path: Path) -> Record:
    """Folds a record's changes back into a battle. A last line that was cut short is left out."""
    return next(filter(None, loading(path)))


def loading(path: Path) -> Iterator[Record | None]:
    """Loads a record a line at a time, for a screen that must not wait: None after each, and then the record."""
    with concerning(path):
        lines = io.BytesIO(content := read_bytes(path, LARGEST))
        header = read_header(lines.readline())
        battle = Battle(rulebook(header.rulebook))
        record, decoder = Record(header, battle, Seating({}), path, lines.tell()), codec.decoder(Line)

        def damaged(cause: str, advice: str = "") -> BadInput:
            written = f"It was saved by Wartable {header.wartable}, and this is {__version__}"
            update = "; update Wartable if that is newer" * (header.wartable != __version__)
            return BadInput(f"{cause}. {written}{update}. {advice}".strip())

        for number, text in enumerate(lines, 2):
            try:
                line = decoder.decode(text) if text.strip() else record.seating
                if isinstance(line, Undone) and len(battle.steps) < 2:
                    raise ValueError("there is no step to undo")
                if isinstance(line, Step) and line.number != len(battle.steps):
                    raise ValueError(f"it holds step {line.number}, where step {len(battle.steps)} belongs")
            except (ValueError, RecursionError, msgspec.MsgspecError) as error:
                if not text.endswith(b"\n"):
                    record.cut_short = True
                    break
                advice = f"A copy of the first {number - 1} lines will open." * (number > 2)
                raise damaged(f"line {number} is damaged ({error})", advice) from error
            if isinstance(line, Seating):
                record.seating = line
            elif isinstance(line, Portraits):
                header.pictures.update(line.pictures)
            else:
                battle.fold(line)
            record.size += len(text)
            yield None
        if not battle.steps:
            raise damaged("it ends before the battle is set up", "Start the battle again from its scenario.")
        if fault := check_world(battle) or check_steps(battle):
            raise damaged(f"lines are missing or altered ({fault})", "Open an earlier copy.")
        record.tail = content[max(0, record.size - TAIL) : record.size]
    yield record


class _Sides(msgspec.Struct):
    side: dict[Entity, Side]


class _Opening(msgspec.Struct):
    changes: _Sides


class Glance(NamedTuple):
    path: Path
    name: str
    when: str
    verdict: str | None  # why it ended, if it has
    winner: str | None
    rulebook: str
    sides: dict[Entity, Side]  # in the scenario's order


def glance(path: Path) -> Glance | None:
    """What a list of saves needs, from a record's first and last lines. None if it cannot be read."""
    try:
        with path.open("rb") as file:
            header, opening = read_header(file.readline(LARGEST)), file.readline(LARGEST)
            sides = msgspec.json.decode(opening, type=_Opening).changes.side
            file.seek(max(file.tell(), path.stat().st_size - MEGABYTE))
            end = _ending(file.read().split(b"\n")[:-1])
        when = datetime.fromtimestamp(path.stat().st_mtime)
    except (OSError, BadInput, LookupError, TypeError, ValueError, RecursionError, msgspec.MsgspecError):
        return None
    return Glance(
        path,
        header.name,
        f"{when.day} {when:%B %Y, %H:%M}",
        end.reason if end else None,
        end.winner if end else None,
        header.rulebook,
        dict(sorted(sides.items(), key=lambda item: item[1].seat)),
    )


def _ending(lines: list[bytes]) -> Ended | None:
    for line in reversed(lines):
        if line.startswith(b'{"line":"undo"'):
            break
        if line.startswith(b'{"line":"step"') and (step := msgspec.json.decode(line))["order"]:
            return next((msgspec.convert(event, Ended) for event in step["events"] if event["is"] == "ended"), None)
    return None
