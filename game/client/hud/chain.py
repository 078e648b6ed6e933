"""The order of commanders for the round, and the points of the one who is acting."""

from collections.abc import Callable
from functools import partial

from game.client.art.palette import FAINT, GOLD, MUTED, PANEL, RULE, TEXT, legible, mix
from game.client.hud.canvas import Canvas, Control
from game.client.hud.odds import colour_of
from game.client.hud.top_bar import crest
from game.engine.rulebook import Chain
from game.engine.state import Gone, Piece, Side, name_of
from game.engine.world import Entity, World

WIDTH, ROW, MOST_ROWS = 260, 25, 8
TIP = "Each unit costs 1 AP; 1 more outside the dashed radius or if disordered, and 1 less with an officer attached."


def _rows(chain: Chain) -> tuple[Entity, ...]:
    first = max(0, min(chain.order.index(chain.leader) - 1, len(chain.order) - MOST_ROWS))
    return chain.order[first : first + MOST_ROWS]


def _topic(chain: Chain) -> str:
    return chain.title.partition(":")[0]


def _points(chain: Chain) -> str:
    return f"{chain.points} of {chain.most} activation points (AP) left, and a radius of {chain.radius} hexes. {TIP}"


def _turn(chain: Chain, leader: Entity, over: bool) -> str:
    when = "Goes now." if leader == chain.leader else "Has gone." if over else "Has yet to go."
    note = chain.notes.get(leader, "")
    number = f" {note[1:]} of them are left." if note.startswith("×") else f" Initiative {note}." * bool(note)
    return ("Is tied, and may go now instead." if leader in chain.peers else when) + number


def height(chain: Chain) -> float:
    return 44 + ROW * len(_rows(chain)) + 24 * bool(chain.most)


def paint(canvas: Canvas, world: World, chain: Chain, show: Callable[[Entity], None]) -> None:
    gone = [each for each in chain.order[: chain.order.index(chain.leader)] if each not in chain.peers]
    acting, y = len(gone), 34.0
    canvas.label(chain.title, 14, 24)
    canvas.text(f"{acting + 1} of {len(chain.order)}", WIDTH - 14, 24, 14, MUTED, align=1)
    heading = f"Who goes when in this round, from the top. This is turn {acting + 1} of {len(chain.order)}."
    canvas.control((8, 6, WIDTH - 16, 26), Control(tip=heading, name=chain.title, rule=_topic(chain)))
    for leader in _rows(chain):
        now, over = leader == chain.leader, leader in gone or world.has(leader, Gone)
        tall, colour = ROW + 24 * (now and bool(chain.most)), colour_of(world, leader)
        if now:
            canvas.slab((8, y, WIDTH - 16, tall), mix(PANEL, GOLD, 0.16), 4, GOLD)
        elif leader in chain.peers:
            canvas.slab((8, y, WIDTH - 16, tall), mix(PANEL, GOLD, 0.08), 4)
        canvas.text(chain.notes.get(leader, ""), WIDTH - 16, y + 18, 15, FAINT if over else MUTED, "bold", 1)
        canvas.icon(
            crest(world.get(world.get(leader, Piece).side, Side)), 21, y + 12.5, FAINT if over else legible(colour), 0.6
        )
        canvas.text(
            name_of(world, leader),
            34,
            y + 18,
            16,
            FAINT if over else legible(colour),
            "bold" if now else "body",
            room=WIDTH - 50 - 24 * bool(chain.notes),
        )
        if now and chain.most:
            pitch = min(16.0, 104 / chain.most)
            for point in range(chain.most):
                canvas.fill(
                    (34 + point * pitch, y + 29, max(1.0, pitch - 4), 11), GOLD if point < chain.points else RULE
                )
            canvas.text(f"{chain.points} AP, radius {chain.radius}", WIDTH - 16, y + 40, 14, TEXT, align=1)
        tip, rule = (_points(chain), "AP") if now and chain.most else (_turn(chain, leader, over), _topic(chain))
        control = Control(partial(show, leader), tip=tip, name=name_of(world, leader), rule=rule)
        canvas.control((8, y, WIDTH - 16, tall), control)
        y += tall
