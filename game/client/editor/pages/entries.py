"""Opens the forms for a piece, a structure or the house rules, the roster, and the saved armies."""

from collections.abc import Callable
from functools import partial

from game.client.armies.choosing import ArmyChooser
from game.client.armies.picker import RosterPicker
from game.client.armies.unit import UnitDialog
from game.client.editor.desk import Desk
from game.client.forms.dialog import FormDialog
from game.client.forms.form import Schemas
from game.files import schema
from game.files.armies import Army
from game.files.drafting import edits, pieces, tree
from game.files.drafting.tree import Ref, Tables
from game.study.appraisal import appraise
from game.study.fielding import field


def _army(desk: Desk, seat: int) -> Army:
    """Even of a side whose ids are at fault."""
    name = edits.new_id(desk.tables, "army")
    looks = next(({"name": side.name, "colour": side.colour} for _, side in desk.sides if side.seat == seat), {})
    units = [unit | {"id": tree.id_of(unit)} for _, unit in tree.each(desk.tables, "side", seat, "unit")]
    return Army.of_side(
        tree.update(desk.tables, ("side", seat), id=name, unit=units, **looks), name, desk.draft.all_pictures
    )


def _keep_pictures(desk: Desk, pictures: dict[str, bytes]) -> None:
    known = desk.draft.all_pictures
    desk.draft.pictures |= {name: content for name, content in pictures.items() if known.get(name) != content}


def edit(desk: Desk, ref: Ref) -> None:
    table, own = tree.get(desk.tables, ref) or {}, desk.rules.schema
    if ref[0] in ("side", "type"):
        army = _army(desk, int(ref[1]) if ref[0] == "side" else desk.seat)
        table = table | {"id": tree.id_of(table)} if isinstance(table.get("id"), list | dict) else table
        desk.open(UnitDialog(desk.hud, army, table, partial(_put_unit, desk, ref, army), desk.close, ref[0] == "side"))
        return
    schemas: Schemas = (schema.StructureTable, own.structure) if ref[0] == "structure" else own.house_rules
    title, skip = desk.survey.name(ref), ("at", "id", *("side",) * (ref in desk.survey.pieces))

    def done(changed: Tables) -> None:
        desk.change(title, tree.put(desk.tables, ref, changed or None) if changed != table else desk.tables)

    dialog = FormDialog(desk.hud, desk.rules, title, schemas, table, done, desk.close, skip)
    dialog.form.problems = [problem.text.lower() for problem in desk.survey.problems if problem.ref == ref]
    desk.open(dialog)


def _put_unit(desk: Desk, ref: Ref, army: Army, table: Tables) -> None:
    _keep_pictures(desk, army.pictures)
    joins = table.get("attached") and table["attached"] != tree.get(desk.tables, (*ref, "attached"))
    tables = tree.put(desk.tables, ref, table)
    desk.change(f"Edit {desk.survey.name(ref)}", pieces.joined(tables, ref, table["attached"]) if joins else tables)


def pick(desk: Desk, take: Callable[[Tables], None]) -> None:
    army = _army(desk, desk.side[1].seat)

    def taken(unit: Tables) -> None:
        _keep_pictures(desk, army.pictures)
        if "type" not in unit and not (seen := appraise(army, unit)).problems:
            unit = {**unit, "figure": seen.figure}  # or it would depend on its place in the list
        if "type" in unit or not seen.problems:
            tables, unit = pieces.with_type(desk.survey, desk.tables, unit)
            desk.change("New type", tables)
        take(unit)

    desk.open(RosterPicker(desk.hud, army, taken, desk.close))


def organised(desk: Desk, tables: Tables, seat: int) -> Tables:
    """With a side's chain of command mended, after pieces have come or gone."""
    side = tables["side"][seat]
    named = all(isinstance(each.get("id"), str) for each in (side, *side.get("unit", ())))
    if not (named and pieces.has_field(desk.rules, "commander")):
        return tables
    army = Army.of_side(tables, side["id"])
    army.organise()
    for (ref, unit), mended in zip(tree.each(tables, "side", seat, "unit"), army.units, strict=True):
        tables = tables if mended == unit else tree.put(tables, ref, mended)
        if mended.get("attached") and not unit.get("attached"):
            tables = pieces.joined(tables, ref, mended["attached"])
    return tables


def field_army(desk: Desk) -> None:
    name, side = desk.side

    def take(army: Army) -> None:
        fielded = field(desk.tables, name, army)
        _keep_pictures(desk, fielded.pictures)
        desk.change(f"Field {army.name}", tree.shaped(fielded.tables), select=())
        desk.hud.notify(f"{army.name} takes the place of {side.name}. Drag a piece to fix where it starts.")

    desk.open(ArmyChooser(desk.hud, desk.rules, take, desk.close))
