"""The bar along the top: the battle, the round, and how each army stands."""

from collections.abc import Sequence

from game.client.art.palette import FAINT, GOLD, MUTED, PANEL, PANEL_TOP, RULE, TEXT, WELL, legible, mix, tone
from game.client.art.pen import Pen
from game.client.hud.canvas import Canvas, Control
from game.client.hud.keys import key_name
from game.engine import standing
from game.engine.names import counted
from game.engine.rulebook import Rulebook
from game.engine.state import Clock, Objective, Out, Side, Stake, Title, Turn, sides, teams
from game.engine.world import GAME, Entity, World

HEIGHT, PLAQUE = 48, 110
SHIELDS = "M{x} 10h24v30l-6 -4l-6 5l-6 -5l-6 4z", "M{x} 10h24v14q0 11 -12 17q-12 -6 -12 -17z"
CRESTS = "blade", "crown", "skull", "star"


def crest(side: Side) -> str:
    """The icon by which a side is known without its colour."""
    return CRESTS[side.seat % len(CRESTS)]


def facts(rules: Rulebook, world: World) -> object:
    """All that the bar shows of the world."""
    armies = [
        (standing.strength_left(world, side), _progress(world, side), rules.nerve(world, side), world.has(side, Out))
        for side in sides(world)
    ]
    return armies, world.get(GAME, Clock).round, world.get(GAME, Turn).side


def paint(
    canvas: Canvas, world: World, rules: Rulebook, status: tuple[str, str], buttons: Sequence[tuple[str, Control]]
) -> None:
    middle, clock, title = canvas.width / 2, world.get(GAME, Clock), world.get(GAME, Title)
    canvas.fill((-1, -1, canvas.width + 2, HEIGHT), PANEL)
    canvas.fill((-1, HEIGHT - 1, canvas.width + 2, 1), mix(PANEL, GOLD, 0.4))
    pen, (left, right) = Pen(), (middle - PLAQUE, middle + PLAQUE)
    pen.poly(
        [(left, -2), (right, -2), (right, 44), (right - 15, 59), (left + 15, 59), (left, 44)],
        PANEL_TOP,
        mix(PANEL, GOLD, 0.7),
        1.2,
    )
    canvas.draw(pen)
    if clock.round:
        heading, of = f"ROUND {clock.round}", f" / {clock.limit}"
        start = middle - (canvas.measure(heading, 24, "bold") + len(heading) + canvas.measure(of, 16)) / 2
        canvas.text(of, canvas.text(heading, start, 28, 24, TEXT, "bold", tracking=1), 28, 16, MUTED)
    else:
        canvas.text("DEPLOYMENT", middle, 28, 24, TEXT, "bold", 0.5, tracking=1)
    canvas.text(status[0].upper(), middle, 49, 13, status[1], "bold", 0.5, 160, tracking=1)
    canvas.control((left, 0, 2 * PLAQUE, 58), _round_tip(world, status[0]))

    x = canvas.width - 14
    for text, control in reversed(buttons):
        width = canvas.measure(text) + canvas.measure(key_name(control.keys[0]), 13, "bold") + 34
        x -= width
        canvas.key(control.keys[0], x + 6, 24, align=0)
        canvas.text(text, x + width - 8, 30, align=1)
        canvas.control((x, 8, width, 32), control._replace(name=control.name or text))
    armies = sides(world)
    halves = armies[: (len(armies) + 1) // 2][::-1], armies[(len(armies) + 1) // 2 :]
    room = min(x - right - 12, (310 if rules.nerve(world, armies[0]) is None else 400) * len(halves[0]))
    each = room / len(halves[0])
    for direction, half in zip((-1, 1), halves, strict=True):
        for index, side in enumerate(half):
            _army(canvas, world, side, rules, middle + direction * (PLAQUE + 16 + index * each), direction, each - 18)
    spare = left - room - 30
    size = max(18, min(24, 23 * spare / max(1.0, canvas.measure(title.name, 24, "name"))))
    canvas.runs([(title.name, TEXT, "name")], 16, 32, size, spare)
    to_win = "\n".join(f"{aim}." for aim in standing.aims(world, rules.unit_word))
    named = min(spare, canvas.measure(title.name, size, "name"))
    canvas.control((16, 6, named, 36), Control(tip=to_win, name="To win", rule="objectives"))


def _round_tip(world: World, status: str) -> Control:
    clock = world.get(GAME, Clock)
    if not clock.round:
        return Control(tip="The armies are being placed. Round 1 follows.", name="Deployment", rule="deployment")
    tip = f"{status}. If nobody has won by the end of round {clock.limit}, the objectives and then the losses decide."
    return Control(tip=tip, name=f"Round {clock.round} of {clock.limit}", rule="a round")


def _progress(world: World, side: Entity) -> str:
    """How near the side is to its objective, if that can be counted."""
    for _, goal in world.each(Objective):
        if goal.kind == "hold":
            return f"{standing.points(world, teams(world)[side])} / {goal.points} held"
        if goal.kind == "storm" and goal.side == teams(world)[side]:
            return f"{standing.points(world, goal.side or side)} / {goal.points} rounds in"
        if goal.kind == "exit" and goal.side == side:
            return f"{standing.exited(world, side)} / {goal.count} away"
    return ""


def _army(
    canvas: Canvas, world: World, side: Entity, rules: Rulebook, inner: float, direction: int, width: float
) -> None:
    """Drawn from its inner end outward."""
    own, (now, began), out = world.get(side, Side), standing.strength_left(world, side), world.has(side, Out)
    colour, align = FAINT if out else own.colour, (direction + 1) / 2
    roomy = width > 150
    bar = width - 36 * roomy
    outer, nerve = inner + direction * bar, rules.nerve(world, side)
    share, colour = (nerve.left if nerve else min(1.0, now / began), colour) if began else (1, mix(PANEL, colour, 0.4))
    canvas.slab((min(inner, outer), 30, bar, 9), WELL, 2, RULE)
    if share:
        canvas.fill((min(inner, inner + direction * bar * share), 31, bar * share, 7), colour)
        canvas.fill((min(inner, inner + direction * bar * share), 31, bar * share, 3), tone(colour, 0.25))
    if nerve:
        canvas.fill((inner + direction * bar * nerve.mark - 1, 28, 2, 13), TEXT)
    if roomy:
        pen, x = Pen(), outer + direction * 22
        acting = world.get(GAME, Turn).side == side
        pen.path(
            SHIELDS[own.seat % 2].format(x=x - 12), colour, GOLD if acting else tone(colour, 0.45), 2 if acting else 1.2
        )
        canvas.put(pen.sprite(canvas.scale, (x - 15, 7, x + 15, 44)))
        canvas.icon(crest(own), x, 23, TEXT, 0.68)
    score = " · ".join(filter(None, (_progress(world, side), nerve and nerve.text))) or (
        f"{share:.0%}" if began else ""
    )
    score = score if roomy else score.split(" /")[0]
    used = canvas.measure(score, 15, "bold") + 8
    canvas.text(score, inner, 22, 15, legible(colour), "bold", 1 - align)
    canvas.text(own.name, outer, 22, 18 if bar > 200 else 15, MUTED if out else TEXT, "name", align, bar - used)
    left = (
        f"{share:.0%} of its cost is left."
        if world.table(Stake)
        else f"{counted(round(now), rules.strength_word)} left of {began:,.0f}."
    )
    tip = f"{nerve.help} The white mark is where it breaks." if nerve else left
    tip += f" Toward its objective: {_progress(world, side)}." if _progress(world, side) else ""
    rule = "nerve" if nerve else "objectives"
    canvas.control(
        (min(inner, inner + direction * width), 4, width, 40),
        Control(tip=tip if began else "Not yet seen.", name=own.name, rule=rule),
    )
