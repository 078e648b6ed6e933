"""The panels that show the odds of what the player is aiming, and that ask a question."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.board.field import pieces_at
from game.client.art.pen import Box
from game.client.command.intent import Intent
from game.client.hud import actions, log, odds
from game.client.hud.actions import Button
from game.client.hud.canvas import Control
from game.client.hud.lingering import Paint, State
from game.client.render.camera import TRAY
from game.client.scenes.markings import covered
from game.client.scenes.preferences import ANSWERS
from game.client.scenes.reports import GAP
from game.client.scenes.tallying import Tallying
from game.engine.agenda import Question
from game.engine.odds import Odds, decline
from game.engine.orders import PASS
from game.engine.state import hostile, round_of
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

STANDING_KEYS = {"always": "j", "never": "k", "odds": "o"}
MOST_OPTIONS = 3
RESULT_TIP = "Type in how it went at a real table."


class Panel(NamedTuple):
    state: State
    paint: Paint
    height: float = odds.SIZE[1]


def _area(scene: "Play", height: float = odds.SIZE[1]) -> Box:
    """Beside the action bar if there is room, or else above the log; but on the log rather than on any piece."""
    hud, (width, tallest) = scene.hud, odds.SIZE
    x, y, bar, _ = scene.middle_area(actions.WIDTH, height)
    if x + bar + width + 2 * GAP <= hud.width - GAP - log.WIDTH:
        return x + bar + GAP, y, width, height
    right = hud.width - GAP - width
    above = right - (log.WIDTH + GAP) * scene.log.tall, y - log.HEIGHT - GAP, width, height
    return (right, hud.height - GAP - tallest, width, tallest) if _hides(scene, above) else above


def _hides(scene: "Play", area: Box) -> bool:
    """Whether a panel there would cover a piece, the order of play or the dice tray."""
    tray = scene.stage.field.kind == "table" and area[1] < TRAY[1]
    chain = scene.hud.area_of("chain")
    return tray or bool(chain and chain.colliderect(area)) or any(covered(scene.stage, area, scene.hud.scale))


def draw_odds(scene: "Play", intent: Intent) -> None:
    tutor, context = scene.tutor, (scene.version, tuple(scene.selection))
    if panel := _risk(scene, intent) or _panel(scene, intent):
        tutor.odds.show(_area(scene, panel.height), panel.state, panel.paint, context, scene.app.now)
        tutor.aimed = actions.topic(intent.orders[-1])
    else:
        tutor.odds.linger(context, scene.app.now)


def _listing(
    scene: "Play", title: tuple[str, str], piece: Entity, caught: list[Entity], found: Odds | None, about: str
) -> Panel:
    touched = odds.touched(scene.world, piece, caught, found)
    paint = partial(
        odds.paint_caught, world=scene.world, title=title, own=piece, touched=touched, odds=found, about=about
    )
    return Panel((title, piece, touched, found, about), paint, odds.height_for(len(touched)))


def _risk(scene: "Play", intent: Intent) -> Panel | None:
    """Of a move that draws a blow, or brings on a clash."""
    world, action = scene.world, intent.action
    if not (action and action.role == "move" and intent.orders and round_of(world)) or intent.target:
        return None
    piece, trial = intent.orders[0].piece or "", intent.trial and (intent.trial.furthest or intent.trial)
    if trial and trial.clashes:
        found = scene.preview.clash(world, intent.orders)
        about = f"{trial.caution}, as the computer would fight it." + " Working out the odds…" * (found is None)
        return _listing(scene, ("blade", "Clash"), piece, [], found, about)
    caution = trial.caution if trial else scene.rules.caution(world, intent.orders[0])
    if caution or scene.stage.field.kind == "hex":  # where a ready enemy gives no warning
        found = scene.preview.odds(world, intent.orders, scene.rules.tactics.answer)
        if found and found.losses:
            about = f"{caution or 'It may come to harm on the way'}."
            return _listing(scene, (action.icon, action.label), piece, [], found, about)
    return None


def _panel(scene: "Play", intent: Intent) -> Panel | None:
    """Of an attack, or of something laid on an area."""
    template = intent.laid if intent.laid and intent.laid.outline else None
    if not (
        intent.action
        and (
            intent.target or template or (intent.area and intent.action.aim in ("shape", "area") and not intent.facing)
        )
        and (piece := intent.orders[-1].piece)
    ):
        return None
    world, word = scene.world, scene.rules.strength_word
    found = scene.preview.odds(world, intent.orders, scene.rules.tactics.answer)
    label = intent.action.label.partition(" ×")[0]
    phrase = intent.action.role == "gear" and " " in label  # which has its object already
    title = intent.action.icon, label + (" once:" if intent.orders[-1].number == 1 else ":" * phrase)
    if not (intent.target or intent.action.group or (found and (found.losses or found.results))):
        return None
    if intent.spot and found and not found.rolls:
        return None
    hurts = intent.target and found and intent.target in found.losses and hostile(world, piece, intent.target)
    part = intent.orders[-1].portal or (f"story {intent.spot[1]}" if intent.spot else "")
    if intent.target and hostile(world, piece, intent.target) and (intent.action.aim == "piece" or hurts):
        paint = partial(
            odds.paint, world=world, title=title, own=piece, target=intent.target, odds=found, word=word, part=part
        )
        return Panel((title, piece, intent.target, found, part), paint)
    caught = [intent.target] if intent.target else [other for place in intent.area for other in pieces_at(world, place)]
    caught += template.stands if template else ()
    return _listing(scene, title, piece, caught, found, intent.action.help)


def enter_result(scene: "Play") -> None:
    scene.open(Tallying(scene).show)


def draw_question(scene: "Play", question: Question) -> None:
    """The answer that the odds favour is in gold, and Enter gives it."""
    advised, answers = question.options[0] if scene.advice == PASS and not question.declining else scene.advice, []
    rule = scene.tutor.aimed = f"asked {question.kind}|{question.kind}"
    labels = question.labels or tuple(order.verb.capitalize() for order in question.options)
    for index, (order, label) in enumerate(
        [
            *list(zip(question.options, labels, strict=True))[:MOST_OPTIONS],
            *[(PASS, question.declining)] * (question.optional and bool(question.declining)),
        ]
    ):
        keys = ("n",) if order == PASS else (str(index + 1), *"y" * (not index))
        keys = (*keys[:: -1 if len(question.options) == 1 else 1], *["return"] * (order == advised))
        control = Control(partial(scene.commanding.give, order), keys, rule=rule)
        answers.append(Button(label, "", control, order == advised))
    if question.written:
        answers.append(Button("Enter a result", "", Control(partial(enter_result, scene), ("r",), RESULT_TIP)))
    stand, tip = partial(scene.session.stand, question.side, question.kind), "The menu can change this."
    standing = [
        Button(label, "", Control(partial(stand, value), (STANDING_KEYS[value],), tip))
        for label, value in ANSWERS[1:] * question.routine
    ]
    paint = partial(actions.paint_question, prompt=question.prompt, answers=answers, standing=standing)
    scene.hud.show(
        "question",
        scene.middle_area(actions.WIDTH, actions.QUESTION_HEIGHT - 52 * (not standing)),
        (question, advised),
        paint,
        odds.AIMED,
    )
    if question.piece and question.target:
        found, title = scene.preview.odds(scene.world, question.options[:1], decline), ("blade", labels[0])
        word = scene.rules.strength_word
        paint = partial(
            odds.paint,
            world=scene.world,
            title=title,
            own=question.piece,
            target=question.target,
            odds=found,
            word=word,
        )
        scene.hud.show(
            "odds", _area(scene), (title, question.piece, question.target, found), paint, odds.AIMED, solid=False
        )
