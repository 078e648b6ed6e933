"""Choosing a file."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import ClassVar

import platformdirs
import pygame

from game.client.art.palette import BAD, GOLD, MUTED, TEXT, WELL
from game.client.forms import widgets
from game.client.forms.lists import Scroller, Search
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.hud import Hud
from game.engine.errors import BadInput

SIZE, ROW, ROWS, LEFT, LIST, PREVIEW = (1180, 740), 40, 12, 208, 660, (264, 278)
PATH_BOX = "Folder or file"


class FileChooser:
    last: ClassVar[dict[str, Path]] = {}  # the folder that each chooser was left in, by its title
    advice, deed = "You can also drop a file on the window.", "Use this"

    def __init__(
        self,
        hud: Hud,
        title: str,
        suffixes: Collection[str],
        take: Callable[[Path], object],
        close: Callable[[], object],
        preview: Callable[[Path, tuple[int, int]], pygame.Surface] | None = None,
    ) -> None:
        """With a `preview`, a file is shown when it is pressed and taken when it is pressed again."""
        self.hud, self.title, self.suffixes, self.preview = hud, title, suffixes, preview
        self.take, self.close = take, close
        self.scroller, self.search = Scroller(), Search("Search this folder")
        places = {
            "Home": Path.home(),
            "Pictures": platformdirs.user_pictures_path(),
            "Downloads": platformdirs.user_downloads_path(),
            "Documents": platformdirs.user_documents_path(),
            "Desktop": platformdirs.user_desktop_path(),
        }
        self.places = {name: path for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112 (never raises)
        self._enter(self.last.get(title) or self.places.get("Pictures" if preview else "Home") or Path.home())

    def _enter(self, folder: Path) -> None:
        self.folder = self.last[self.title] = folder
        self.chosen: Path | None = None
        self.scroller.top, self.search.text, self.trouble = 0, "", ""
        try:
            with os.scandir(folder) as found:
                entries = [(not each.is_dir(), each.name) for each in found if not each.name.startswith(".")]
        except OSError as error:
            entries, self.trouble = [], f"This folder cannot be read: {error.strerror}."
        wanted = (each for each in entries if not each[0] or Path(each[1]).suffix.lower() in self.suffixes)
        self.entries = sorted(wanted, key=lambda each: (each[0], each[1].casefold()))

    def _go(self, typed: str) -> None:
        try:
            path = self.folder / Path(typed.strip().strip("\"'")).expanduser()
            is_folder, is_file = path.is_dir(), path.is_file()
        except (OSError, RuntimeError, ValueError):
            is_folder = is_file = False
        if not (is_folder or is_file):
            raise BadInput("There is no such file or folder")
        self._enter(path.resolve() if is_folder else path.resolve().parent)
        if is_file:
            self.chosen = path.resolve()

    def _press(self, path: Path) -> None:
        if self.preview and path != self.chosen:
            self.chosen = path
        else:
            self.drop(path)

    def drop(self, path: Path) -> None:
        self.take(path)
        self.close()

    def show(self) -> None:
        state = id(self), self.folder, self.chosen, self.scroller.top, self.search.text
        self.hud.dialog("files", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, self.title)
        top = "This is the top" if self.folder.parent == self.folder else None
        up = Control(partial(self._enter, self.folder.parent), ("backspace",), reason=top)
        canvas.button((28, 84, LEFT - 48, 40), "Up a folder", up)
        for index, (name, path) in enumerate(self.places.items()):
            canvas.button(
                (28, 140 + index * 48, LEFT - 48, 40), name, Control(partial(self._enter, path)), path == self.folder
            )
        where = Entry(str(self.folder), self._go, longest=1000)
        canvas.entry((LEFT, 84, LIST, 40), PATH_BOX, where, "Type or paste the path of a folder or a file.")
        self.search.paint(canvas, (LEFT + LIST + 20, 84, PREVIEW[0], 40), self.search.name)
        found = [each for each in self.entries if self.search.finds(each[1])]
        width = LIST if self.preview else SIZE[0] - LEFT - 28
        for index, area in self.scroller.rows(canvas, (LEFT, 140, width, ROWS * ROW), len(found), ROW):
            (is_file, name), y = found[index], area[1]
            path = self.folder / name
            widgets.plate(canvas, area, path == self.chosen)
            canvas.icon("page" if is_file else "folder", LEFT + 20, y + 18, MUTED if is_file else GOLD)
            canvas.text(name, LEFT + 40, y + 24, 17, TEXT, room=area[2] - 50)
            canvas.control(area, Control(partial(self._press if is_file else self._enter, path), name=name))
        if not found:
            nothing = f"Nothing here ends in {', '.join(self.suffixes)}." if self.suffixes else "No folders are in it."
            nothing = "Nothing matches." if self.entries else nothing
            canvas.text(self.trouble or nothing, LEFT + 4, 166, 17, BAD if self.trouble else MUTED, room=LIST)
        self._paint_preview(canvas, LEFT + LIST + 20, 140)
        canvas.text(self.advice, 28, SIZE[1] - 41, 16, MUTED)
        use = Control(
            partial(self.drop, self.chosen or self.folder), ("return",), reason=None if self.chosen else "Choose a file"
        )
        dialogs.button_row(canvas, [(self.deed, use), ("Cancel", Control(self.close, ("escape",)))])

    def _paint_preview(self, canvas: Canvas, x: float, y: float) -> None:
        if not self.preview:
            return
        canvas.slab((x, y, *PREVIEW), WELL)
        try:
            if self.chosen:
                canvas.picture(self.preview(self.chosen, (canvas.px(PREVIEW[0]), canvas.px(PREVIEW[1]))), x, y)
        except BadInput as error:
            widgets.warnings(canvas, error.problems, (x + 12, y + 12, PREVIEW[0] - 24, PREVIEW[1] - 24))
        canvas.text(self.chosen.name if self.chosen else "", x, y + PREVIEW[1] + 24, 16, MUTED, room=PREVIEW[0])
