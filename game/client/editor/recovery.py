"""Offers unsaved work back to its author."""

from collections.abc import Callable
from functools import partial

from game.client.app import App
from game.client.editor.desk import Desk
from game.client.hud import dialogs
from game.client.hud.canvas import Control
from game.client.scenes import routes
from game.client.scenes.title import Title
from game.files.drafting import shelf
from game.files.drafting.draft import Draft


def _offer(app: App, kept: shelf.Shelved, work: shelf.Work, no: str, close: Callable[[], object]) -> Callable[[], None]:
    def decline() -> None:
        kept.mark_offered()
        close()

    text = (
        f"{work.tables.get('name', 'A scenario')} has unsaved changes from {kept.when.day} {kept.when:%B at %H:%M}. "
        "They stay on the Editor's first page until you save them or throw them away."
    )
    take = Control(lambda: routes.to_editor(app, Draft(work, kept)), ("return",))
    buttons = ("Go on with them", take), (no, Control(decline, ("escape",)))
    return partial(dialogs.message, app.hud, "Unsaved work", text, buttons)


def offer_at_start(app: App) -> None:
    if isinstance(title := app.scene, Title) and (found := shelf.unoffered()):
        title.page = _offer(app, *found[0], "Later", partial(setattr, title, "page", None))


def offer_instead(desk: Desk) -> None:
    """Of the file that has just been opened."""
    draft = desk.draft
    if draft.path and not draft.unsaved and (found := [each for each in shelf.shelved() if each[1].path == draft.path]):
        desk.open(dialogs.Simple(_offer(desk.app, *found[0], "Open the file", desk.close)))
