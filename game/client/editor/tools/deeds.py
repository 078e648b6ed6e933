"""What can be done to the selection."""

from collections.abc import Callable
from functools import partial

from game.board.blocks import blocks
from game.client.editor.desk import Desk
from game.client.editor.pages import entries
from game.client.editor.tools.tool import Swatch
from game.client.hud.canvas import Control
from game.client.scenes.steering import SHIFT
from game.engine.state import Attached, Piece, Position
from game.files.drafting import edits, pieces, posting, tree
from game.files.drafting.tree import Ref, Tables, id_of
from game.files.schema import MOST_ROUNDS

DEGREES = 15


def degrees(desk: Desk) -> int:
    return 1 if desk.app.holding(*SHIFT) else DEGREES


def units(desk: Desk) -> list[Ref]:
    return [ref for ref in desk.selection if len(ref) == 4]


def _each(desk: Desk, label: str, edit: Callable[[Tables, Ref], Tables]) -> None:
    tables = desk.tables
    for ref in units(desk):
        tables = edit(tables, ref)
    desk.change(label, tables, (label, tuple(desk.selection)))


def turn(desk: Desk, steps: int) -> None:
    _each(desk, "Turn", lambda tables, ref: pieces.turned(desk.survey, tables, ref, steps, degrees(desk)))


def _climb(desk: Desk, steps: int) -> None:
    def edit(tables: Tables, ref: Ref) -> Tables:
        position = desk.world.find(id_of(unit := tree.get(tables, ref)), Position)
        wall = desk.stage.walls.get(position.at) if position and "at" in unit else None
        if not (position and wall and wall.wear):
            return tables
        story = max(1, min(len(wall.wear), position.story + steps))
        return tree.update(tables, ref, story=story if story > 1 else None)

    _each(desk, "Story", edit)


def _delay(desk: Desk, rounds: int) -> None:
    def edit(tables: Tables, ref: Ref) -> Tables:
        unit = tree.get(tables, ref)
        now = unit["arrives"] if isinstance(unit.get("arrives"), int) else 1
        due = min(MOST_ROUNDS, now + rounds)
        return tables if "attached" in unit else tree.update(tables, ref, arrives=due if due > 1 else None)

    _each(desk, "Arrival", edit)


def _leave_to_player(desk: Desk, leave: bool) -> None:
    def edit(tables: Tables, ref: Ref) -> Tables:
        piece = id_of(tree.get(tables, ref))
        if leave:
            return tree.update(tables, ref, at=None, story=None)
        position = None if desk.world.has(piece, Attached) else desk.world.find(piece, Position)
        return (
            pieces.stood(desk.survey, tables, ref, blocks(desk.world).get(piece) or position.at) if position else tables
        )

    _each(desk, "Deployment", edit)


def _copy(desk: Desk) -> None:
    """Each copy stands as near to its original as there is room."""
    tables, made = desk.tables, list[Ref]()
    posts = posting.Posts(desk.world)
    for ref in units(desk):
        unit = {name: value for name, value in tree.get(tables, ref).items() if name not in ("attached", "story")}
        if "at" in unit and desk.world.has(id_of(unit), Position):
            at = posts.beside(id_of(unit))
            unit = tree.update(unit, (), at=at and pieces.written(at))
        tables, new = pieces.enlisted(tables, int(ref[1]), unit)
        made.append(new)
    desk.change("Copy", tables, select=made)


def delete(desk: Desk) -> None:
    desk.change("Delete", edits.without(desk.tables, desk.selection), select=())


def give(desk: Desk, seat: int) -> None:
    tables = desk.tables
    for ref in sorted(desk.selection, reverse=True):
        tables = edits.transferred(tables, ref, seat)[0] if ref[0] in ("side", "structure") else tables
    names = {id_of(tree.get(desk.tables, ref)) for ref in desk.selection}
    kept = [ref for ref, entry in (*tree.units(tables), *tree.each(tables, "structure")) if id_of(entry) in names]
    desk.change("Change of side", tables, select=kept)


def swatches(desk: Desk) -> list[Swatch]:
    chosen = [tree.get(desk.tables, ref) for ref in units(desk)]
    nothing = None if desk.selection else "Click a piece or a structure first."
    no_unit = nothing or (None if chosen else "That is for units and heroes.")

    def deed(text: str, glyph: str, key: str, press: Callable[[], None], tip: str, reason: str | None) -> Swatch:
        return Swatch(text, Control(press, tuple(key.split("|")), tip, reason), glyph=glyph)

    def edit() -> None:
        entries.edit(desk, desk.selection[0])

    several = "Select just one." if len(desk.selection) > 1 else None
    found = [deed("Edit", "book", "return", edit, "Its name, figure and numbers.", nothing or several)]
    if pieces.has_field(desk.rules, "facing"):
        tip = "" if pieces.facings(desk.rules) else f"By {DEGREES} degrees, or with Shift by one."
        found.append(deed("Turn left", "undo", "q", partial(turn, desk, -1), tip, no_unit))
        found.append(deed("Turn right", "redo", "e", partial(turn, desk, 1), tip, no_unit))
    if pieces.has_field(desk.rules, "story"):
        placed = (desk.world.find(id_of(unit), Position) for unit in chosen)
        inside = any(at and (wall := desk.stage.walls.get(at.at)) and wall.wear for at in placed)
        outside = no_unit or (None if inside else "Drag it on to a wall or a tower first.")
        found.append(deed("Story up", "climb", "r|page up", partial(_climb, desk, 1), "", outside))
        found.append(deed("Story down", "dive", "v|page down", partial(_climb, desk, -1), "", outside))
    prompt = no_unit or (None if any("arrives" in unit for unit in chosen) else "It is there from the start.")
    tip, fixed = "It comes on in a later round, where it stands or at its side's edge.", any("at" in u for u in chosen)
    free = "Its player chooses where it stands, within the side's zone."
    return [
        *found,
        deed("Sooner", "step-back", "[", partial(_delay, desk, -1), tip, prompt),
        deed("Arrives later", "delay", "]", partial(_delay, desk, 1), tip, no_unit),
        deed("Player deploys", "box", "u", partial(_leave_to_player, desk, True), free, no_unit)
        if fixed or not chosen
        else deed(
            "Fix here", "tick", "u", partial(_leave_to_player, desk, False), "It starts where it is shown.", None
        ),
        deed("Copy", "copy", "ctrl+d", partial(_copy, desk), "", no_unit),
        deed("Delete", "bin", "delete|backspace", partial(delete, desk), "", nothing),
    ]


def owner(desk: Desk) -> int | None:
    """The seat of the side that the selection belongs to."""
    sides = dict(desk.sides)
    return next((sides[desk.world.get(piece, Piece).side].seat for piece in desk.selected), None)
