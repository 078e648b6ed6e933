"""The panels that take the player's orders and answers."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import GOLD, MUTED, PANEL, mix
from game.client.command.intent import Intent
from game.client.command.session import favoured
from game.client.hud import actions, log, odds
from game.client.hud.actions import Button
from game.client.hud.canvas import Canvas, Control
from game.client.scenes.preferences import ANSWERS
from game.client.scenes.watching import GAP
from game.engine.agenda import Question
from game.engine.names import counted
from game.engine.odds import Odds, decline
from game.engine.orders import PASS
from game.engine.rulebook import Action
from game.engine.state import armies, round_of
from game.engine.world import Entity, World

if TYPE_CHECKING:
    from game.client.scenes.play import Play

AIMED = mix(PANEL, GOLD, 0.6)
DELEGATE_TIP = "Hand the selected pieces to the computer, or take them back. It moves them when you end your turn."
UNDO_TIP = "Take back the last order, as far as the last roll or revelation."
STANDING_KEYS = {"always": "j", "never": "k", "odds": "o"}


def draw_actions(scene: "Play") -> None:
    hud, commanding = scene.hud, scene.commanding
    aiming, own, seating = commanding.aiming, commanding.own, scene.record.seating
    state = (
        aiming,
        scene.version,
        tuple(own),
        seating.delegated,
        len(seating.marches),
        scene.director.caught_up,
        commanding.free,
    )
    if scene.bar is None or scene.bar[0] != state:
        scene.bar = state, *_buttons(scene)
    _, tiles, abilities, main, hint = scene.bar
    x, y, *_ = area = scene.middle_area(actions.WIDTH, actions.HEIGHT)
    hud.show(
        "actions",
        area,
        (own, [button.state for button in (*tiles, main)]),
        partial(actions.paint_bar, tiles=tiles, main=main),
    )
    if abilities:
        y -= actions.ABILITIES_HEIGHT + 8
        area = x, y, min(actions.WIDTH, 16 + 240 * len(abilities)), actions.ABILITIES_HEIGHT
        hud.show(
            "abilities",
            area,
            (own, [button.state for button in abilities]),
            partial(actions.paint_abilities, abilities=abilities),
        )
    if hint:
        hud.show("hint", (x, y - 34, actions.WIDTH, 26), hint, partial(_paint_hint, hint=hint), None, solid=False)


def _paint_hint(canvas: Canvas, hint: str) -> None:
    canvas.slab((0, 0, min(canvas.width, canvas.measure(hint) + 24), 26), PANEL, 13)
    canvas.text(hint, 12, 19, 16, MUTED, room=canvas.width - 24)


def _action_button(scene: "Play", action: Action, key: str, idle: str | None) -> Button:
    control = Control(partial(scene.commanding.choose, action), (key,), action.help, idle or action.reason)
    return Button(action.label, action.icon, control, action.order == scene.commanding.chosen)


def _buttons(scene: "Play") -> tuple[list[Button], list[Button], Button, str]:
    commanding, session, world, word = scene.commanding, scene.session, scene.world, scene.rules.unit_word
    own, free, side = commanding.own, commanding.free, commanding.side
    busy = None if free else "Wait for your turn"
    sample = own[0] if own else next(iter(armies(world).get(side or "", [])), None)
    idle = busy or (None if len(own) == 1 else f"Select one {word} first")
    offered = scene.rules.actions(world, sample) if sample else []
    tiles = [_action_button(scene, action, action.key, idle) for action in offered if action.role != "ability"]
    special = [action for action in offered if action.role == "ability" and len(own) == 1]
    abilities = [_action_button(scene, action, str(number % 10), idle) for number, action in enumerate(special, 1)]
    deploying = round_of(world) == 0
    if side and not deploying:
        handed = bool(own) and set(own) <= set(scene.record.seating.delegated)
        control = Control(commanding.toggle_delegation, ("c",), DELEGATE_TIP, None if own else f"Select a {word} first")
        tiles.append(Button("Delegate", "helm", control, handed))
    if side:
        tiles.append(
            Button("Next", "next", Control(commanding.select_next, ("tab",), f"The next {word} that can act."))
        )
        tiles.append(
            Button(
                "Undo", "undo", Control(commanding.undo, ("z", "backspace"), UNDO_TIP, busy or session.why_no_undo())
            )
        )
    if not free or side is None:
        return (
            tiles,
            abilities,
            Button(
                "Skip",
                "skip",
                Control(scene.skip, ("space",), "Show all that is waiting at once."),
                note="the animation",
            ),
            "",
        )
    left = session.unordered(world, side)
    if deploying:
        main = Button(
            "Deploy all",
            "",
            Control(session.end_turn, ("space",), "Put the rest in a line, and begin."),
            True,
            f"{len(left)} left to place",
        )
        return tiles, abilities, main, "Click in the marked zone to place each piece. Tab picks another."
    main = Button(
        "End turn",
        "",
        Control(scene.end_turn, ("space",)),
        True,
        f"{len(left)} can still act" if left else "all have orders",
    )
    return tiles, abilities, main, _hint(scene, left)


def _hint(scene: "Play", left: list[Entity]) -> str:
    aiming, word = scene.commanding.aiming, scene.rules.unit_word
    if aiming is None or not aiming.group:
        return f"Click one of your {word}s, or press Tab." if left else ""
    if aiming.piece is None:
        return f"Click a place, and all {counted(len(aiming.group), word)} march there in formation."
    if aiming.chosen:
        return "Click to aim it; or press its key again to choose, and Enter."
    if aiming.targets:
        return "Point at a marked enemy for the odds. Click to attack, or Ctrl-click for one roll."
    return "Click a lit hex to move, or any further one to march there." if aiming.reach else ""


def _show_odds(
    scene: "Play", title: tuple[str, str], own: Entity, target: Entity, found: Odds | None, world: World
) -> None:
    hud = scene.hud
    x, y, width, _ = scene.middle_area(actions.WIDTH, odds.SIZE[1])
    beside = x + width + GAP
    if beside + odds.SIZE[0] + GAP > hud.width - GAP - log.WIDTH:  # no room in the bottom row
        beside, y = hud.width - GAP - odds.SIZE[0] - (log.WIDTH + GAP) * scene.log.tall, y - log.HEIGHT - GAP
    paint = partial(
        odds.paint, world=world, title=title, own=own, target=target, odds=found, word=scene.rules.strength_word
    )
    hud.show("odds", (beside, y, *odds.SIZE), (title, own, target, found), paint, AIMED, solid=False)


def draw_odds(scene: "Play", intent: Intent) -> None:
    if intent.target and intent.action and (piece := intent.orders[-1].piece):
        found = scene.preview.odds(scene.world, intent.orders, scene.rules.tactics.answer)
        verb = intent.action.label.partition(" ×")[0] + (" once:" if intent.orders[-1].number == 1 else "")
        _show_odds(scene, (intent.action.icon, verb), piece, intent.target, found, scene.world)


def draw_question(scene: "Play", question: Question) -> None:
    """The answer that the odds favour is in gold, and Enter gives it."""
    found = scene.preview.odds(scene.world, question.options[:1], decline)
    advised = (
        question.options[0] if not question.optional or (found and favoured(scene.world, question, found)) else PASS
    )
    answers = []
    for order in (*question.options, *[PASS] * question.optional):
        keys = ("n",) if order == PASS else ("y",) if order == question.options[0] else ()
        control = Control(partial(scene.commanding.give, order), (*keys, *["return"] * (order == advised)))
        answers.append(Button("Decline" if order == PASS else order.verb.capitalize(), "", control, order == advised))
    stand, tip = partial(scene.session.stand, question.side, question.kind), "The menu can change this."
    standing = [
        Button(label, "", Control(partial(stand, value), (STANDING_KEYS[value],), tip)) for label, value in ANSWERS[1:]
    ]
    paint = partial(actions.paint_question, prompt=question.prompt, answers=answers, standing=standing)
    scene.hud.show(
        "question", scene.middle_area(actions.WIDTH, actions.QUESTION_HEIGHT), (question, advised), paint, AIMED
    )
    if question.piece and question.target:
        _show_odds(
            scene, ("blade", question.options[0].verb.capitalize()), question.piece, question.target, found, scene.world
        )
