"""Saving, the editor's menu, and leaving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.art.palette import GOOD, MUTED
from game.client.editor.desk import Desk
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.scenes import routes
from game.engine.errors import BadInput
from game.engine.names import counted
from game.files.drafting import tree
from game.files.drafting.draft import InTheWay

KEYS = (
    ("1 to 7", "Take up a tool"),
    ("Tab, C", "The next thing in its palette; the next side"),
    ("Arrows, Space", "Move the cursor, and click; hold Space to drag"),
    ("Right button, WASD", "Move the map; a right click selects"),
    ("Wheel, + and −, Home", "Zoom; see the whole map"),
    ("Ctrl", "On an open table, drag and turn without snapping"),
    ("G", "Go to the next problem"),
)


class Filing:
    """Whatever is to be done `then` is done once the draft is safe."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.draft, self.hud = desk, desk.draft, desk.hud
        self._name = ""

    def _closing(self, deed: Callable[[], object], *keys: str, tip: str = "") -> Control:
        def press() -> None:
            self.desk.close()
            deed()

        return Control(press, keys, tip)

    def menu(self) -> None:
        app = self.desk.app
        buttons = [
            ("Go on editing", Control(self.desk.close, ("escape", "return"))),
            ("Save", self._closing(self.save, "s")),
            ("Save as…", self._closing(self.save_as, "a")),
            ("Keys", self._closing(self.keys, "k")),
            ("Another scenario…", self._closing(partial(self.leave, partial(routes.to_opening, app)), "o")),
            ("Title screen", self._closing(partial(self.leave, partial(routes.to_title, app)), "t")),
            ("Quit", self._closing(partial(self.leave, app.quit), "q")),
        ]
        self.desk.open(dialogs.Simple(partial(dialogs.menu, self.hud, "Editor", buttons)))

    def keys(self) -> None:
        def paint(canvas: Canvas) -> None:
            dialogs.heading(canvas, "Keys")
            for row, (keys, deed) in enumerate(KEYS):
                canvas.text(keys, 28, 108 + 34 * row, 18, face="bold")
                canvas.text(deed, 240, 108 + 34 * row, 18, MUTED)
            dialogs.button_row(canvas, [("Back", Control(self.desk.close, ("escape", "return")))])

        self.desk.open(dialogs.Simple(partial(self.hud.dialog, "keys", (720, 170 + 34 * len(KEYS)), None, paint)))

    def drop(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            raise BadInput("Drop a scenario here to open it. A picture is dropped on a piece's form.")
        self.leave(partial(routes.to_editor, self.desk.app, path))

    def leave(self, then: Callable[[], object]) -> None:
        if not self.draft.unsaved:
            then()
            return

        def keep() -> None:
            self.draft.keep()
            if self.draft.trouble:
                raise BadInput(self.draft.trouble)
            self.draft.shelf.mark_offered()
            then()

        def discard() -> None:
            then()
            self.draft.shelf.discard()

        text = f"{self.draft.name} has unsaved changes. If you keep them for later, the Editor offers them again."
        buttons = [
            ("Save", self._closing(partial(self.save, then), "return", "s")),
            ("Keep for later", self._closing(keep, "k")),
            ("Throw away", self._closing(discard, "x")),
            ("Go on editing", Control(self.desk.close, ("escape",))),
        ]
        self.desk.open(dialogs.question(self.hud, "Save your changes?", text, buttons))

    def save(self, then: Callable[[], object] = bool) -> None:
        if path := self.draft.own_file:
            self._write(path, then)
        else:
            self.save_as(then)

    def _write(self, path: Path, then: Callable[[], object], replace: bool = False) -> None:
        try:
            self.draft.save(path, replace)
        except InTheWay as trouble:
            own = path.resolve() == self.draft.path
            lost = "the changes made to it outside the editor" if own else "what it holds now"
            buttons = [
                ("Another name", self._closing(partial(self.save_as, then), "return")),
                ("Replace it", self._closing(partial(self._write, path, then, True), "r")),
                ("Cancel", Control(self.desk.close, ("escape",))),
            ]
            text = f"{path}\n\nReplacing it loses {lost}."
            self.desk.open(dialogs.question(self.hud, str(trouble), text, buttons))
            return
        self.desk.refresh()
        problems = len(self.desk.survey.problems)
        self.hud.notify(
            f"Saved as {path.name}" + f", with {counted(problems, 'thing')} still to put right" * bool(problems), GOOD
        )
        then()

    def save_as(self, then: Callable[[], object] = bool) -> None:
        """A scenario with no file of its own is asked for its name, and the file is called after that."""
        draft, first = self.draft, self.draft.own_file is None
        self._name, label = (draft.name, "Name of the scenario") if first else (draft.free_file().stem, "File name")

        def file() -> Path:
            return draft.free_file(self._name) if first else draft.file_for(self._name)

        def save() -> None:
            if first and self._name.strip() not in ("", draft.name):
                self.desk.change("Name", tree.update(draft.tables, (), name=self._name.strip()))
            self._write(file(), then)

        def paint(canvas: Canvas) -> None:
            dialogs.heading(canvas, "Save a copy" if draft.path else "Save")
            canvas.label(label, 28, 98)
            entry = Entry(self._name, partial(setattr, self, "_name"), live=True, submits=True)
            canvas.entry((28, 108, canvas.width - 56, 44), label, entry)
            told = f"{file()}\nIt will be listed under Battles."
            canvas.paragraph(told, (28, 162, canvas.width - 56, 72), 16, MUTED)
            cancel = Control(self.desk.close, ("escape",))
            dialogs.button_row(canvas, [("Save", self._closing(save, "return")), ("Cancel", cancel)])

        self.desk.open(dialogs.Simple(lambda: self.hud.dialog("save-as", (760, 310), self._name, paint)))
        self.hud.edit(label)
