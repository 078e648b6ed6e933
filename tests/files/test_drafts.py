"""Editing a scenario, and saving it as its author wrote it."""

import codecs
import random

import pytest

from game.board.field import board
from game.engine.state import Position
from game.files import library
from game.files.drafting import edits, ground, shelf, tree
from game.files.drafting.draft import Draft, InTheWay
from game.files.drafting.rewriting import rewritten, tables_of
from game.files.scenarios import load_scenario

PNG = b"\x89PNG\r\n\x1a\n"
MILL = """\
# Twelfth evening.
Name = 'The mill'   # as the players call it
rulebook = "battalion"

[map]
terrain = '''
  . . f f . .
   . . f . . .

  r r r r . .
   # # . . . .'''

# The raiders.
[[side]]
id = "red"
color = "orange"

# Grukk leads these.
[[side.unit]]
id = "a"
at = [ 0, 2 ]  # on the road
units = 9

  [side.unit.leader]
  level = 5 # for now

# They come late.
[[side.unit]]
id = "c"
units = 4

# ---- the walls ----

[[structure]]
id = "w"
type = "low-wall"
side = "blue"
at = [
  [4, 1],  # north end
  [4, 2],
]

[[side]]
id = "blue"
unit = [
  { id = "b", units = 5, at = [5, 2] },  # the miller's men
]
"""
A, C = ("side", 0, "unit", 0), ("side", 0, "unit", 1)


def opened(tmp_path, content=MILL):
    path = tmp_path / "mill.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Draft.open(path)


def saved(edit, text=MILL):
    return rewritten(text.encode(), edit(tables_of(text.encode()))).decode()


@pytest.mark.parametrize("name", library.bundled_scenarios())
def test_opening_and_saving_a_bundled_scenario_changes_not_a_byte(name, home):
    path = library.bundled_scenarios()[name]
    content, draft = path.read_bytes(), Draft.open(path)
    assert (draft.survey.problems, draft.own_file, draft.unsaved) == ([], None, False)
    draft.save(copy := draft.free_file())
    assert copy.parent == home / "scenarios"
    assert copy.read_bytes() == path.read_bytes() == content
    moved = rewritten(content, tree.update(draft.tables, A, name="Another")).decode().splitlines()
    assert set(moved) - set(content.decode().splitlines()) == {'name = "Another"'}


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda t: tree.update(t, (), name="The ford"), "'The mill'", '"The ford"'),
        (lambda t: tree.update(t, (), rounds=5), '"battalion"\n', '"battalion"\nrounds = 5\n'),
        (lambda t: tree.update(t, ("side", 0), colour="gold"), '"orange"', '"gold"'),
        (lambda t: tree.update(t, A, at=[1, 2]), "[ 0, 2 ]", "[1, 2]"),
        (lambda t: tree.update(t, (*A, "leader"), level=9, name="G"), "5 # for now\n", '9 # for now\n  name = "G"\n'),
        (lambda t: tree.update(t, ("side", 1, "unit", 0), units=6), "units = 5", "units = 6"),
        (lambda t: ground.painted(t, "hex", {(1, 1): "~"}), "   . . f . . .", "   . ~ f . . ."),
        (lambda t: ground.painted(t, "hex", {(5, 3): "#"}), ". .'''", ". #'''"),
        (lambda t: edits.without(t, [C]), '\n# They come late.\n[[side.unit]]\nid = "c"\nunits = 4\n', ""),
        (lambda t: edits.cleared(t, "structure", {(4, 2)}), "  [4, 2],\n", ""),
        (
            lambda t: tree.append(t, A[:-1], {"id": "d", "units": 1})[0],
            "units = 4\n",
            'units = 4\n\n[[side.unit]]\nid = "d"\nunits = 1\n',
        ),
    ],
)
def test_an_edit_changes_only_its_own_text(edit, old, new):
    assert saved(edit) == MILL.replace(old, new)


def test_a_lone_table_in_single_brackets_becomes_one_of_a_list():
    text = MILL + '\n[objective]  # the only one\nkind = "survive"\nside = "red"\n'
    assert saved(lambda tables: tree.append(tables, ("objective",), {"kind": "hold"})[0], text) == (
        text.replace("[objective]", "[[objective]]") + '\n[[objective]]\nkind = "hold"\n'
    )


def test_a_byte_order_mark_and_line_ends_survive():
    def edit(tables):
        tables = tree.append(ground.painted(tables, "hex", {(0, 0): "h"}), A[:-1], {"id": "d", "units": 1})[0]
        return tree.update(tables, (), briefing='Two\n"lines"\\')

    windows = codecs.BOM_UTF8 + MILL.replace("\n", "\r\n").encode()
    assert rewritten(windows, edit(tables_of(windows))) == codecs.BOM_UTF8 + saved(edit).replace("\n", "\r\n").encode()


def test_any_run_of_edits_reads_back_the_same_and_keeps_the_comments_of_what_is_left():
    dice = random.Random(4)
    for _ in range(40):
        tables = tables_of(MILL.encode())
        for _ in range(5):
            unit, seat = dice.choice([ref for ref, _ in tree.units(tables)]), dice.randrange(len(tables["side"]))
            tables = dice.choice(
                [
                    edits.with_side(tables)[0],
                    tree.append(tables, ("side", seat, "unit"), {"id": edits.new_id(tables, "new"), "units": 2})[0],
                    tree.update(tables, unit, at=None, arrives=2, leader={"cr": 1, "abilities": ["Mobile"]}),
                    edits.transferred(tables, unit, seat)[0],
                    edits.built(tables, "gate", "red", [(1, 1)], False)[0],
                    edits.resized(tables, "hex", (8, 8), (1, 2)),
                    tree.update(tables, ("house_rules",), speed=dice.randrange(9), type={"levy": {"units": 2}}),
                ]
            )
        content = rewritten(MILL.encode(), tables)
        assert tables_of(content) == tables
        assert b'# The raiders.\n[[side]]\nid = "red"\ncolor' in content
        assert b"# ---- the walls ----" in content


def test_resizing_moves_everything_with_the_ground_and_keeps_the_indents():
    text = saved(lambda tables: edits.resized(tables, "hex", (6, 5), (1, 2)))
    assert "'''\n  . . . . . .\n   . . . . . .\n  . . . f f .\n   . . . f . .\n  . r r r r .'''" in text
    assert "at = [1, 4]  # on the road" in text
    assert '{ id = "b", units = 5 },  # the miller' in text


def test_undo_and_redo_go_by_gestures(tmp_path):
    draft = opened(tmp_path)
    for name in ("T", "Th", "The"):
        draft.change("Name", tree.update(draft.tables, (), name=name), "typing")
    draft.change("Delete", edits.without(draft.tables, [C]))
    draft.undo()
    draft.undo()
    assert (draft.name, draft.unsaved, shelf.shelved()) == ("The mill", False, [])
    draft.redo()
    assert (draft.name, [edit.label for edit in draft.future]) == ("The", ["Delete"])


def test_unsaved_work_is_on_disk_after_every_edit_until_it_is_saved(tmp_path):
    draft = opened(tmp_path)
    draft.pictures["face.png"] = PNG
    draft.change("Picture", tree.update(draft.tables, A, picture="face.png"))
    ((kept, work),) = shelf.shelved()
    again = Draft(work, kept)
    assert again.unsaved
    again.save(again.own_file)
    assert load_scenario(draft.path).pictures == {"face.png": PNG}
    assert (draft.path.read_text(), shelf.shelved()) == (MILL.replace("= 9\n", '= 9\npicture = "face.png"\n'), [])


def test_no_file_is_replaced_without_asking(tmp_path):
    draft, other = opened(tmp_path), tmp_path / "other.toml"
    draft.change("Rounds", tree.update(draft.tables, (), rounds=3))
    for path, why in (other, "already exists"), (draft.path, "changed on disk"):
        path.write_text("theirs")
        with pytest.raises(InTheWay, match=why):
            draft.save(path)
        assert path.read_text() == "theirs"
    draft.save(draft.path, replace=True)
    assert load_scenario(draft.path).rounds == 3


def test_a_copy_takes_its_pictures_and_replaces_nobody_elses(tmp_path):
    (tmp_path / "face.png").write_bytes(PNG + b"ours")
    draft, copy = opened(tmp_path, MILL.replace("units = 9", 'units = 9\npicture = "face.png"')), tmp_path / "b/m.toml"
    copy.parent.mkdir()
    (copy.parent / "face.png").write_bytes(PNG + b"theirs")
    draft.save(copy)
    assert load_scenario(copy).pictures == {"face-2.png": PNG + b"ours"}
    assert (copy.parent / "face.png").read_bytes() == PNG + b"theirs"


def test_a_scenario_with_problems_is_drawn_as_far_as_it_can_be_and_each_has_its_place(tmp_path):
    text = MILL.replace("f f", "f ?").replace("[ 0, 2 ]", "[0, 3]").replace("orange", "mauve")
    survey = opened(tmp_path, "rounds = 0\n" + text.replace("units = 4", "unts = 4\nat = [2, 2]")).survey
    assert {(problem.ref, problem.place) for problem in survey.problems} == {
        ((), None),
        (("map",), (3, 0)),
        (("side", 0), None),
        (A, (0, 3)),
        (C, (2, 2)),
    }
    assert board(survey.world).rows[0] == "..f..."
    assert set(survey.world.table(Position)) == {"a", "b", "w-1", "w-2"}


@pytest.mark.parametrize("name", ["harrowgate", "bridgegate", "thistlewick", "crow-tower"])
def test_a_scenario_opens_with_any_field_missing_or_wrong(name):
    dice, tables = random.Random(name), Draft.open(library.bundled_scenarios()[name]).tables
    refs = [ref for kind in ("side", "structure", "objective") for ref, _ in tree.each(tables, kind)]
    for _ in range(12):
        broken = tables
        for ref in dice.sample([*refs, *refs, *(ref for ref, _ in tree.units(tables))], 4):
            field = dice.choice([name for name in tree.get(tables, ref) if name != "unit"])
            broken = tree.put(broken, (*ref, field), dice.choice([None, "x", 99, -1, [], [900, 2], True, "red"]))
        survey = Draft.new(broken).survey
        assert all(not problem.place or problem.place in board(survey.world) for problem in survey.problems)
