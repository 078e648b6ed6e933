"""A scenario being edited: its tables now, the way back and forward through its edits, and its file."""

import os
import re
from collections import deque
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from game.engine.errors import BadInput, concerning
from game.engine.names import key
from game.engine.scenario import Scenario
from game.files import folders
from game.files.drafting import tree
from game.files.drafting.lenience import Memory
from game.files.drafting.rewriting import rewritten, tables_of
from game.files.drafting.shelf import Shelved, Work
from game.files.drafting.survey import Survey
from game.files.drafting.tree import Tables
from game.files.reading import LARGEST_TEXT, MEGABYTE, read_bytes
from game.files.scenarios import picture_path, read_picture, read_scenario
from game.rules import rulebook

MOST_UNDONE = 500


class Edit(NamedTuple):
    label: str
    tables: Tables  # on its other side


class InTheWay(BadInput):
    """Saving would replace something that the draft has not seen."""


class Draft:
    def __init__(self, work: Work, shelf: Shelved | None = None) -> None:
        self.tables, self.path, self.original = tree.shaped(work.tables), work.path, work.original
        self.pictures = dict(work.pictures)  # those that are not beside its file
        if "rulebook" not in self.tables:
            raise BadInput("rulebook is missing")
        self.rules, self.shelf = rulebook(str(self.tables["rulebook"])), shelf or Shelved.new()
        self.past, self.future = deque[Edit](maxlen=MOST_UNDONE), list[Edit]()
        self.trouble: str | None = None  # why unsaved work is not being kept
        self._saved = self.tables if shelf is None else tables_of(self.original)
        self._gesture: object = None
        self._seen: dict[str, bytes] = {}  # the pictures read from beside its file
        self.survey = self._surveyed(self.tables, None)

    @classmethod
    def new(cls, tables: Tables) -> "Draft":
        return cls(Work(tables, None, b"", {}))

    @classmethod
    def open(cls, path: Path) -> "Draft":
        with concerning(path):
            content = read_bytes(path, LARGEST_TEXT)
            return cls(Work(tables_of(content), path.resolve(), content, {}))

    @property
    def name(self) -> str:
        return self.survey.scenario.name

    @property
    def unsaved(self) -> bool:
        return self.tables is not self._saved and self.tables != self._saved

    @property
    def all_pictures(self) -> dict[str, bytes]:
        return self._seen | self.pictures

    def _surveyed(self, tables: Tables, earlier: Memory | None) -> Survey:
        survey = Survey(self.rules, tables, self.path, self.all_pictures, earlier)
        self._seen |= survey.scenario.pictures
        return survey

    def scenario(self) -> Scenario:
        return read_scenario(self.tables, (), self.path, self.all_pictures)

    def change(self, label: str, tables: Tables, gesture: object = None) -> None:
        """Edits in a row with the same `gesture` are undone as one. One that would pass a limit is refused."""
        if tables == self.tables:
            return
        before, continued = self.tables, gesture is not None and gesture == self._gesture
        self._become(tables)
        if not continued:
            self.past.append(Edit(label, before))
        self.future, self._gesture = [], gesture

    def undo(self) -> None:
        self.future.append(Edit(self.past[-1].label, self.tables))
        self._become(self.past.pop().tables)

    def redo(self) -> None:
        self.past.append(Edit(self.future[-1].label, self.tables))
        self._become(self.future.pop().tables)

    def _become(self, tables: Tables) -> None:
        self.survey, self.tables = self._surveyed(tables, self.survey.memory), tables
        self._gesture = None
        self.keep()

    def keep(self) -> None:
        try:
            if self.unsaved:
                self.shelf.keep(Work(self.tables, self.path, self.original, self.pictures))
            else:
                self.shelf.discard()
            self.trouble = None
        except OSError as error:
            self.trouble = f"{self.shelf.folder.parent} cannot be written: {error.strerror}"

    @property
    def own_file(self) -> Path | None:
        """Where it is saved without asking. A bundled scenario is only ever copied."""
        return None if self.path is None or folders.is_bundled(self.path) else self.path

    def file_for(self, name: str) -> Path:
        """Among the player's scenarios."""
        stem = re.sub(r"\W+", "-", key(name).removesuffix(".toml")).strip("-")[:60] or "scenario"
        return folders.home() / "scenarios" / f"{stem}.toml"

    def free_file(self, name: str = "") -> Path:
        first = self.file_for(name.strip() or self.name)
        paths = (first.with_stem(first.stem + f"-{number}" * (number > 1)) for number in count(1))
        return next(path for path in paths if not path.exists())

    def save(self, path: Path, replace: bool = False) -> None:
        """Unless told to `replace` it, refuses another file, or its own if that has changed on disk."""
        with folders.writing(path):
            path = path.resolve()
            if folders.is_bundled(path):
                raise BadInput(f"{path} is among Wartable's own files; save it somewhere else")
            there = read_bytes(path, 100 * LARGEST_TEXT) if path.exists() else None
            if there is not None and not replace and (path != self.path or there != self.original):
                raise InTheWay(f"{path.name} {'has changed on disk' if path == self.path else 'already exists'}")
            if there is not None and not os.access(path, os.W_OK):
                raise BadInput(f"{path} is read-only; save it under another name")
            renamed = self._copy_pictures(path)
            content = rewritten(self.original, tables := _renamed(self.tables, renamed) if renamed else self.tables)
            if len(content) > LARGEST_TEXT:
                raise BadInput(f"it comes to more than the limit of {LARGEST_TEXT // MEGABYTE} MB")
            if content != there:
                folders.write_whole(path, content)
        self.path, self.original, self._saved = path, content, tables
        self._become(tables)

    def _copy_pictures(self, path: Path) -> dict[str, str]:
        """Puts its pictures beside a file. Gives the new names of those whose own were taken."""
        renamed: dict[str, str] = {}
        moved = self.path is None or self.path.parent != path.parent
        for name in (name for name in _pictures_in(self.tables) if moved or name in self.pictures):
            with suppress(BadInput):  # it is among the draft's problems
                content, first = self.all_pictures.get(name) or read_picture(name, self.path), PurePosixPath(name)
                for choice in (str(first.with_stem(f"{first.stem}-{n}")) if n > 1 else name for n in count(1)):
                    if not (file := picture_path(choice, path)).exists():
                        folders.write_whole(file, content)
                    if file.is_file() and file.read_bytes() == content:
                        renamed |= {name: choice} if choice != name else {}
                        self.pictures |= {name: content} if choice != name else {}  # for undo
                        break
        return renamed


def _pictures_in(value: Any) -> set[str]:
    if isinstance(value, dict) and isinstance(value.get("picture"), str):
        return {value["picture"]}
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {name for each in inner for name in _pictures_in(each)}


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {
            field: names.get(each, each) if field == "picture" and isinstance(each, str) else _renamed(each, names)
            for field, each in value.items()
        }
    return [_renamed(each, names) for each in value] if isinstance(value, list) else value
