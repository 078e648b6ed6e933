"""The panel along the foot of a replay: what has just happened, the buttons, and the timeline."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import GOLD, MUTED, RULE, TEXT, legible
from game.client.hud import log
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import reporting
from game.client.scenes.reports import GAP, SPEEDS
from game.engine.secrets import witnessed
from game.engine.state import Side, name_of, sides
from game.engine.story import Entry, describe_change, tell

if TYPE_CHECKING:
    from game.client.scenes.replay import Replay

HEIGHT, LEFT, MOST_ABREAST = 208, 340, 4
LOOK_BACK = 40  # steps, for something to say
NOWHERE = 0, 0, 0, 0


def draw(scene: "Replay") -> None:
    hud, director = scene.hud, scene.director
    area = GAP, hud.height - GAP - HEIGHT, hud.width - log.WIDTH - 3 * GAP, HEIGHT
    state = director.shown, director.viewer, scene.playing, scene.app.settings.speed
    hud.show("timeline", area, state, partial(_paint, scene))


def _paint(scene: "Replay", canvas: Canvas) -> None:
    canvas.label(f"Replay · step {scene.director.shown:,} of {scene.last:,}", 22, 30)
    _caption(scene, canvas)
    _transport(scene, canvas)
    canvas.fill((LEFT - 6, 16, 1, HEIGHT - 32), RULE)
    _viewers(scene, canvas, (LEFT + 84, 13, canvas.width - LEFT - 84 - 300, 32))
    take = Control(scene.take_over, ("o",), "Play on from this step, as any side.", scene.why_no_takeover)
    canvas.button((canvas.width - 276, 13, 134, 32), "Take over", take)
    canvas.button((canvas.width - 132, 13, 112, 32), "Report", Control(scene.report, ("p",), reporting.TIP))
    scene.timeline.paint(canvas, (LEFT + 4, 56, canvas.width - LEFT - 12, HEIGHT - 62), scene.director.shown)


def _latest(scene: "Replay") -> list[Entry]:
    """What the viewer last saw happen."""
    world, shown = scene.battle.world, scene.director.shown
    for step in reversed(scene.battle.steps[max(0, shown - LOOK_BACK) : shown + 1]):
        if entries := tell(witnessed(step.events, world, scene.director.viewer), world, scene.rules.strength_word):
            return entries
    return []


def _caption(scene: "Replay", canvas: Canvas) -> None:
    world, room = scene.battle.world, LEFT - 42
    if not (scene.director.shown and (entries := _latest(scene))):
        canvas.runs([("The armies draw up", TEXT, "name")], 22, 58, 22, room)
        return
    first, *rest = entries
    runs = [(words, legible(world.get(side, Side).colour) if side else TEXT) for words, side in first.runs]
    runs = [("GM: ", GOLD), *runs] if first.rule == "gm" else runs
    canvas.runs([(words, colour, "name") for words, colour in runs], 22, 58, 21, room)
    said = [describe_change(world, *change, scene.rules.strength_word) for change in first.changes.items()]
    said += [entry.text for entry in rest if not entry.rolls or len(entry.runs) > 2][:4]
    canvas.paragraph(". ".join(text.rstrip(".") for text in said), (22, 64, room, 42), 15, MUTED)


def _transport(scene: "Replay", canvas: Canvas) -> None:
    tip = "To the {} mark or round. Page Up and Page Down go a round at a time."
    for x, glyph, control in (
        (22, "left", Control(partial(scene.leap_to_mark, -1), ("[",), tip.format("last"), name="Last mark")),
        (74, "step-back", Control(partial(scene.step, -1), (",",), "One step back.", name="Step back")),
        (220, "step-on", Control(partial(scene.step, 1), (".",), "One step on.", name="Step on")),
        (272, "right", Control(partial(scene.leap_to_mark, 1), ("]",), tip.format("next"), name="Next mark")),
    ):
        canvas.button((x, 114, 46, 42), "", control, glyph=glyph)
    toggle = Control(scene.toggle, ("space",), name="Pause" if scene.playing else "Play")
    canvas.button((126, 114, 88, 42), "", toggle, primary=True, glyph="pause" if scene.playing else "play")
    for key, by in ("page up", -1), ("page down", 1):
        canvas.control(NOWHERE, Control(partial(scene.leap, by, scene.timeline.chronicle.rounds), (key,)))
    app = scene.app
    speeds = [
        (f"{speed}×", Control(partial(app.change, speed=speed), (str(speed),)), speed == app.settings.speed)
        for speed in SPEEDS
    ]
    canvas.label("Speed", 22, 186)
    canvas.choices((126, 166, 192, 30), speeds)


def _viewers(scene: "Replay", canvas: Canvas, area: tuple[float, float, float, float]) -> None:
    """Too many sides for a button each share one."""
    x, y, width, height = area
    viewers, now = [None, *sides(scene.world)], scene.director.viewer
    following = viewers[(viewers.index(now) + 1) % len(viewers)]
    canvas.label("Watch as", LEFT + 10, y + 21)
    options = []
    for viewer in viewers if len(viewers) <= MOST_ABREAST else [now]:
        name = name_of(scene.world, viewer) if viewer else "See everything"
        tip = f"Only what {name} could see, as it came to see it." if viewer else "Hidden pieces too."
        wanted = viewer if len(viewers) <= MOST_ABREAST else following
        keys = ("e",) * (wanted == following)
        options.append(
            (name, Control(partial(scene.watch_as, wanted), keys, tip, name=f"Watch: {name}"), viewer == now)
        )
    canvas.choices((x, y, min(width, 190 * len(options)), height), options)
