"""A saved battle or a scenario that is dropped on the window opens, whatever is on the screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.api import open_record
from game.client.app import App, Scene
from game.client.scenes import routes
from game.client.scenes.play import Play
from game.client.scenes.title import Title
from game.client.scenes.watching import Watching
from game.engine.errors import BadInput
from game.files import library
from game.files.records import load_record


def take(app: App, path: Path) -> bool:
    """Says whether the file was taken. A scene that has its own use for scenarios sets `takes_scenarios`.

    Nothing is lost by it. A battle has been saved already, and any other screen is kept as it is, to come back to.
    """
    scene, kind = app.scene, library.kind_of(path)
    picker = scene.master.overruling.picker if isinstance(scene, Play) else None
    if kind is None and picker and getattr(scene, "dialog", None) == picker.show:
        picker.drop(path)
        return True
    if kind is None or (kind == "scenario" and getattr(scene, "takes_scenarios", False)):
        return False
    if isinstance(scene, Play) and not scene.record.saving:
        raise BadInput(f"{path.name} was not opened, since this battle is not saved. Save it from the menu first.")
    record = open_record(path) if kind == "scenario" else load_record(path)
    if not isinstance(scene, Watching) and not (isinstance(scene, Title) and scene.page is None):
        app.origin = "Go back", partial(_go_back, app, scene, app.origin)
    (routes.to_battle if kind == "scenario" else routes.to_replay)(app, record)
    return True


def _go_back(app: App, scene: Scene, origin: tuple[str, Callable[[], None]] | None) -> None:
    app.scene, app.origin = scene, origin
    scene.resize()
