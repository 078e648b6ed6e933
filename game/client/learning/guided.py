"""Offers a rulebook's guided battle, and begins it."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.app import App
from game.client.hud import dialogs
from game.client.hud.canvas import Control
from game.client.learning.keys import filled
from game.client.scenes import routes
from game.files import lessons, settings
from game.files.folders import sole_writer
from game.files.records import Record
from game.files.settings import Progress

if TYPE_CHECKING:
    from game.client.scenes.play import Play

OFFER = (
    "A coach can teach you the {rules} rules and the controls in a small battle of about five minutes. "
    "This one will wait for you.\n\nYou can also take it later, from the help ({{f1}}) or the Battles page."
)


def is_guided(record: Record) -> bool:
    return record.header.origin == lessons.origin(record.header.rulebook) and lessons.exist(record.header.rulebook)


def begin(app: App, rulebook: str) -> None:
    _note_offered(app, rulebook)
    routes.to_battle(app, lessons.new_record(rulebook))


def button(app: App, rulebook: str) -> Control | None:
    """None if the rulebook has no guided battle."""
    tip = "Learn these rules from a coach, in a small battle of about five minutes."
    return Control(partial(_leave_for, app, rulebook), ("g",), tip) if lessons.exist(rulebook) else None


def _leave_for(app: App, rulebook: str) -> None:
    """If a battle is being played, the way out of the guided one leads back to it."""
    from game.client.scenes.play import Play

    scene, origin = app.scene, app.origin
    if isinstance(scene, Play) and not is_guided(scene.record):
        record = scene.record

        def come_back() -> None:
            app.origin = origin
            app.scene = Play(app, record)

        app.origin = "Back to my battle", come_back
    begin(app, rulebook)


def _note_offered(app: App, rulebook: str) -> bool:
    """Returns whether it had not been before."""
    with sole_writer():
        progress, trouble = settings.load(Progress)
        if new := rulebook not in progress.offered:
            progress.offered.append(rulebook)
            trouble = trouble or settings.save(progress)
    app.tell("Best results", trouble)
    return new


def offer(scene: "Play") -> None:
    """Once for each rulebook."""
    app, rules = scene.app, scene.rules
    playing = scene.record.seating.humans and not scene.battle.winner
    if app.settings.offer_guides and playing and lessons.exist(rules.name) and _note_offered(app, rules.name):
        text = filled(OFFER.format(rules=rules.title))
        buttons = (
            ("Guided battle", Control(partial(_leave_for, app, rules.name), ("return",))),
            ("No, thanks", scene.closing("escape")),
        )
        scene.open(partial(dialogs.message, scene.hud, "New to these rules?", text, buttons))
