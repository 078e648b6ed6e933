"""What the game master is asked when he takes up a tool."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

from game.board.terrain import TERRAIN
from game.client.art.palette import MUTED
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.orders import Order
from game.engine.state import Piece, Side, fighting, name_of
from game.engine.story import signed
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

MODIFIERS = -5, -4, -3, -2, -1, 1, 2, 3, 4, 5


def _choose(scene: "Play", title: str, labels: dict[str, str], take: Callable[[str], object]) -> None:
    from game.client.forms.chooser import Chooser, Option

    options = [Option(value, label) for value, label in labels.items()]
    scene.open(Chooser(scene.hud, title, options, take, partial(scene.open, None)).show)


def _for_a_side(scene: "Play", title: str, take: Callable[[Entity], object]) -> None:
    _choose(scene, title, {side: name_of(scene.world, side) for side in fighting(scene.world)}, take)


def terrain(scene: "Play") -> None:
    names = {key(each.name): each.name for each in TERRAIN.values()}

    def take(name: str) -> None:
        scene.master.overruling.take_up(Order("terrain", name=name, gm=True), names[name])

    _choose(scene, "Change the ground to", names, take)


def build(scene: "Play") -> None:
    kinds = get_args(get_type_hints(scene.rules.schema.structure)["type"])
    names = {kind: kind.replace("-", " ").capitalize() for kind in kinds}

    def take(side: Entity, kind: str) -> None:
        scene.master.overruling.take_up(Order("build", side, gm=True, fields=kind), names[kind])

    _for_a_side(scene, "Build for", lambda side: _choose(scene, "Build", names, partial(take, side)))


def add(scene: "Play") -> None:
    from game.client.armies.picker import RosterPicker
    from game.files.armies import Army
    from game.files.recruiting import as_fields

    def take(side: Entity, army: Army, table: dict[str, Any]) -> None:
        if (picture := table.get("picture", "")) in army.pictures:
            scene.record.keep_picture(picture, army.pictures[picture])
        order = Order("add", side, gm=True, fields=as_fields(table))
        scene.master.overruling.take_up(order, str(table.get("name") or table.get("type") or "The new piece"))

    def pick(side: Entity) -> None:
        army = Army.of_side(scene.record.header.scenario, side, scene.record.header.pictures)
        known = scene.world.get(side, Side)
        army.side |= {"name": known.name, "colour": known.colour}
        picker = RosterPicker(scene.hud, army, partial(take, side, army), partial(scene.open, None))
        scene.master.overruling.picker = picker
        scene.open(picker.show)

    _for_a_side(scene, "Add a piece to", pick)


def reveal(scene: "Play") -> None:
    """It asks first, since no undo takes back what the players have seen."""

    def show() -> None:
        scene.open(None)
        scene.master.overruling.give("reveal")

    text = "Everyone will see all that is hidden. To show one piece alone, select it and use its own Reveal."
    buttons = ("Reveal all", Control(show, ("return",))), ("Cancel", scene.closing("escape"))
    scene.open(partial(dialogs.message, scene.hud, "Reveal everything?", text, buttons))


def _ask(
    scene: "Play", title: str, note: str, hint: str, read: Callable[[str], Order], more: Callable[[Canvas], None]
) -> None:
    """One line is typed, and Enter gives its order. The dialog stays if that is refused."""

    def write(text: str) -> None:
        try:
            scene.session.give(read(text))
        except BadInput as error:
            raise BadInput(scene.master.screen.discreet(str(error))) from error
        scene.commanding.given()

    def paint(canvas: Canvas) -> None:
        dialogs.heading(canvas, title)
        canvas.paragraph(note, (28, 76, canvas.width - 56, 50), 16, MUTED)
        more(canvas)
        canvas.entry((28, canvas.height - 70, 440, 46), title, Entry("", write, hint, submits=True, longest=2000))
        dialogs.button_row(canvas, [("Done", scene.closing("return", "escape"))])

    scene.open(partial(scene.hud.dialog, "asking", (dialogs.WIDTH, 270), title, paint, dim=False))
    scene.hud.edit(title)


def modify(scene: "Play", piece: Entity | None) -> None:
    piece = piece if piece and scene.world.get(piece, Piece).kind != "structure" else None

    def read(text: str) -> Order:
        return scene.battle.read(f"gm modify {text}").but(piece=piece)

    def give(amount: int) -> None:
        scene.open(None)
        scene.master.overruling.give("modify", piece, number=amount)

    def pad(canvas: Canvas) -> None:
        canvas.choices(
            (28, 132, canvas.width - 56, 46), [(signed(n), Control(partial(give, n)), False) for n in MODIFIERS]
        )

    whose = f"by {name_of(scene.world, piece)}" if piece else "by anyone. Select a piece first to make it that piece's"
    _ask(
        scene,
        "Modify the next roll",
        f"It is added to the next roll {whose}. The odds count it.",
        "Or type a number",
        read,
        pad,
    )


def order(scene: "Play") -> None:
    examples = "gm set a strength 5\ngm move a 4,3\ngm undo"

    def paint(canvas: Canvas) -> None:
        canvas.paragraph(examples, (28, 112, 400, 76), 16)
        if piece := scene.master.overruling.piece:
            canvas.text(f'The selected piece is "{piece}".', canvas.width - 28, 128, 16, MUTED, align=1, room=300)

    _ask(scene, "Type an order", "Any order that an orders file could hold, such as:", "", scene.battle.read, paint)
