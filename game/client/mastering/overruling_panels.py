"""The game master's tools, and the panel for the piece that he has in hand."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import GOLD, MUTED
from game.client.hud import actions
from game.client.hud.actions import Button
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.mastering import overruling_dialogs as asking
from game.engine import arranging
from game.engine.errors import BadInput
from game.engine.names import plain
from game.engine.orders import Order
from game.engine.rolling import rolls_real_dice
from game.engine.state import Piece, Strength, name_of
from game.engine.story import measured
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

WIDTH, ACROSS = actions.WIDTH, 5
IDLE = "Click any piece to change it, or press Tab. The computer waits."


def _tools(scene: "Play") -> list[Button]:
    hand, last = scene.master.overruling, arranging.last_order(scene.battle.steps)
    piece, verb = hand.piece, hand.tool.verb if hand.tool else None
    undone = (
        scene.master.screen.discreet(f"{arranging.undoing_words(scene.world, last)}, dice and all.") if last else ""
    )
    undone = "Take back the last order, dice and all." if scene.master.screen.pinned else undone

    def tool(label: str, icon: str, key: str, press: Callable[[], object], tip: str, why: str | None = None) -> Button:
        return Button(label, icon, Control(press, (key,), tip, why, rule="gm"), label.lower() == verb)

    move = partial(hand.take_up, Order("move", piece, gm=True))
    return [
        tool(
            "Move",
            "move",
            "m",
            move,
            "Then click where, even on a wall or a unit.",
            None if piece else "Select a piece",
        ),
        tool("Add", "flag", "n", partial(asking.add, scene), "Bring on a unit or a hero."),
        tool("Build", "wall", "b", partial(asking.build, scene), "Put up a wall or another structure."),
        tool("Terrain", "tree", "t", partial(asking.terrain, scene), "Change the ground."),
        tool("Modify", "dice", "x", partial(asking.modify, scene, piece), "Add to the next roll, or take from it."),
        tool("Reveal", "eye", "r", partial(asking.reveal, scene), "Show everything that is hidden, to everyone."),
        tool("Order", "book", "/", partial(asking.order, scene), "Type any order, as an orders file has it."),
        tool("Undo", "undo", "z", hand.undo, undone, None if last else "There is nothing to undo"),
    ]


def _set_strength(scene: "Play", piece: Entity, text: str) -> None:
    written = plain(text).replace(",", "").strip()
    if not (written.lstrip("+-").isdecimal() and len(written) < 10 and written.count("-") + written.count("+") < 2):
        raise BadInput("Give a number, or a change such as -3")
    now = scene.world.get(piece, Strength).now if written[0] in "+-" else 0
    scene.master.overruling.give("set", piece, name="strength", number=max(0, now + int(written)))


def _paint_piece(canvas: Canvas, scene: "Play", piece: Entity, switches: dict[str, bool]) -> None:
    hand, world = scene.master.overruling, scene.world
    strength, real = world.get(piece, Strength), rolls_real_dice(world, world.get(piece, Piece).side, piece)
    canvas.text(name_of(world, piece), 14, 28, 20, GOLD, "name", room=360)
    canvas.text(f"of {measured(world, piece, strength.full, scene.rules.strength_word)}", 622, 28, 15, MUTED, align=1)
    for x, label, key in (14, "-1", "["), (150, "+1", "]"):
        control = Control(partial(_set_strength, scene, piece, label), (key,), name=f"Strength {label}")
        canvas.button((x, 42, 44, 40), label[0].replace("-", "−"), control)
    entry = Entry(str(strength.now), partial(_set_strength, scene, piece))
    canvas.entry((62, 42, 84, 40), "Strength", entry, "Its strength, or a change such as -3.")
    canvas.control((0, 0, 0, 0), Control(partial(scene.hud.edit, "Strength"), ("f",)))
    canvas.key("f", 146, 44, align=1)
    for x, way, key, icon in (210, -1, "q", "left"), (260, 1, "e", "right"):
        reason = None if hand.can_turn(piece) else "It has no facing"
        control = Control(partial(hand.turn, piece, way), (key,), "Turn it.", reason, f"Turn {icon}")
        canvas.button((x, 42, 44, 40), "", control, glyph=icon)
    dice = Control(
        partial(hand.give, "dice", piece, choice="rolled" if real else "real"), ("i",), "For this piece alone."
    )
    canvas.button((320, 42, 110, 40), "Real dice", dice, real, glyph="tick" * real)
    canvas.button((436, 42, 86, 40), "Reveal", Control(partial(hand.give, "reveal", piece), ("u",), name="Reveal it"))
    canvas.button((528, 42, 94, 40), "Remove", Control(partial(hand.give, "remove", piece), ("delete",)))
    for index, (name, on) in enumerate(switches.items()):
        turn = partial(hand.give, "set", piece, name=name, choice="off" if on else "on")
        area = 14 + index % ACROSS * 123, 94 + index // ACROSS * 44, 116, 36
        canvas.button(area, name.capitalize(), Control(turn, (str(index + 1),), rule=name), on, glyph="tick" * on)


def draw(scene: "Play") -> None:
    hud, hand = scene.hud, scene.master.overruling
    x, y, *_ = area = scene.middle_area(WIDTH, actions.HEIGHT)
    done = Button("Done", "", Control(hand.toggle, ("space",)), True, "overruling")
    state = scene.version, len(scene.battle.steps), hand.piece, hand.tool

    def paint_tools(canvas: Canvas) -> None:
        actions.paint_bar(canvas, _tools(scene), (), done)
        canvas.control((0, 0, 0, 0), Control(hand.select_next, ("tab",)))

    hud.show("overruling", area, state, paint_tools, GOLD)
    if piece := hand.piece:
        switches = scene.rules.switches(scene.world, piece)
        height = 94 + 44 * -(-len(switches) // ACROSS)
        y -= height + 8
        paint = partial(_paint_piece, scene=scene, piece=piece, switches=switches)
        hud.show("overruled", (x, y, WIDTH, height), (scene.version, piece), paint, GOLD)
    if hand.tool:
        hint = "Click on the field. A right click puts the tool down."
    else:
        hint = "Click an empty place to put it there." if piece else IDLE
    scene.show_prompt(hint, y)
