"""The dialogs of a battle being played."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import MUTED, RULE, legible
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.mastering import seats
from game.client.scenes import aftermath, preferences, routes
from game.engine.names import counted, listed
from game.engine.orders import CONCEDE, Order
from game.engine.state import Side, name_of
from game.engine.world import Entity
from game.files import folders

if TYPE_CHECKING:
    from game.client.scenes.play import Play

MOST_NAMED = 12


def menu(scene: "Play") -> None:
    app, session, side, seating = scene.app, scene.session, scene.commander, scene.record.seating
    buttons = [("Resume", scene.closing("escape", "return"))]
    if scene.battle.winner:
        buttons.append(("Result", Control(partial(scene.open, partial(aftermath.show, scene)), ("r",))))
    buttons.append(
        (
            "Settings",
            Control(partial(scene.open, partial(preferences.show, app, scene.closing("escape", "return"))), ("s",)),
        )
    )
    if side and not scene.battle.winner:
        if any(answer != "ask" for answer in seating.answers.get(side, {}).values()):
            buttons.append(("Ask me about reactions again", Control(partial(_ask_again, scene, side), ("a",))))
        if seating.delegated:
            buttons.append(
                ("Take back delegated pieces", Control(partial(session.delegate, seating.delegated, False), ("t",)))
            )
        reason = None if scene.commanding.free else "You can concede in your own turn"
        buttons.append(
            ("Concede", Control(partial(scene.open, partial(_confirm_concede, scene)), ("c",), reason=reason))
        )
    if not scene.record.saving:
        buttons.append(
            ("Save again", Control(lambda: scene.record.save_as(folders.new_save(scene.record.header.name)), ("v",)))
        )
        buttons.append(("Save elsewhere", Control(partial(_save_elsewhere, scene), ("e",))))
    saved = (
        "Every step is saved. Continue, on the title screen, comes back here."
        if scene.record.saving
        else "This battle is NOT being saved."
    )
    exit_name, leave = routes.way_out(app)
    buttons += [
        (exit_name, Control(leave, ("m",), saved)),
        ("Quit", Control(app.quit, ("q",), saved)),
    ]
    dialogs.menu(scene.hud, "Paused", buttons)


def _save_elsewhere(scene: "Play") -> None:
    from game.client.scenes import saving

    scene.open(saving.elsewhere(scene.app, scene.record, partial(scene.open, None)))


def _ask_again(scene: "Play", side: Entity) -> None:
    for kind in scene.record.seating.answers[side]:
        scene.session.stand(side, kind, "ask")


def _confirm_concede(scene: "Play") -> None:
    def concede() -> None:
        scene.open(None)
        scene.commanding.give(CONCEDE)

    buttons = ("Fight on", scene.closing("escape")), ("Concede", Control(concede, ("y",)))
    dialogs.message(scene.hud, "Concede?", "Your army leaves the field, and cannot come back.", buttons)


def confirm_end(scene: "Play", idle: list[Entity]) -> None:
    def end() -> None:
        scene.open(None)
        scene.session.end_turn()

    names = [name_of(scene.world, piece) for piece in idle[:MOST_NAMED]]
    names += [counted(len(idle) - MOST_NAMED, "other")] * (len(idle) > MOST_NAMED)
    label = scene.ending
    buttons = (label, Control(end, ("space", "return"))), ("Go back", scene.closing("escape"))
    dialogs.message(scene.hud, f"{label}?", f"{listed(names)} can still act, and will hold.", buttons)


def confirm_placing(scene: "Play", order: Order) -> None:
    def place() -> None:
        scene.open(None)
        scene.commanding.give(order)

    name = name_of(scene.world, order.piece or "")
    text = f"{name} is the last that you place for now. Once it is down, no placing can be taken back."
    buttons = ("Place it", Control(place, ("return", "space"))), ("Go back", scene.closing("escape"))
    dialogs.message(scene.hud, "Finish placing?", text, buttons)


def curtain(scene: "Play", side: Entity) -> None:
    """Between the players of a hot-seat battle, while either has something hidden."""
    known = scene.battle.world.get(side, Side)

    def paint(canvas: Canvas) -> None:
        canvas.label("Pass the screen to", canvas.width / 2, 56, align=0.5)
        canvas.text(known.name, canvas.width / 2, 112, 44, legible(known.colour), "name", 0.5, canvas.width - 40)
        canvas.text("What comes next is for their eyes only.", canvas.width / 2, 152, 18, MUTED, align=0.5)
        canvas.button(
            (canvas.width / 2 - 110, 184, 220, 52),
            "Ready",
            Control(partial(scene.hand_over, side), ("return", "space")),
            primary=True,
        )
        canvas.fill((28, 262, canvas.width - 56, 1), RULE)
        note = "Is everyone watching this screen? Pin it to the players' side first."
        canvas.text(note, 28, 305, 16, MUTED, room=canvas.width - 200)
        table = Control(partial(scene.open, partial(seats.show, scene)), ("f2",))
        canvas.button((canvas.width - 148, 280, 120, 40), "Table", table)

    scene.hud.dialog("curtain", (680, 340), side, paint, dim=False)
