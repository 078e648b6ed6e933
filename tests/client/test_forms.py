"""Forms made from schemas, driven through the event queue."""

import copy
import os
import random

import pygame
import pytest

from game.client.armies.picker import RosterPicker
from game.client.armies.unit import UnitDialog
from game.client.forms.dialog import FormDialog
from game.files import schema
from game.files.armies import Army
from game.rules import rulebook
from game.study.appraisal import appraise

SEED, PRESSES = os.environ.get("SOAK", ""), 25 * int(os.environ.get("SOAK", "1"))


class Bench:
    """A scene of one dialog."""

    def __init__(self, hands, make):
        self.given, self.closed = None, False
        self.dialog, hands.app.scene = make(hands.app.hud, self.take, self.close), self
        hands.frames(2)

    def take(self, table):
        self.given = table

    def close(self):
        self.closed = True

    def draw(self, screen):
        self.dialog.show()

    def handle(self, event): ...
    def update(self, seconds): ...
    def resize(self): ...


def form(hands, book, schemas, table):
    return Bench(hands, lambda hud, *calls: FormDialog(hud, rulebook(book), "Form", schemas, table, *calls))


def piece(hands, book, name):
    army = Army(rulebook(book))
    return army, Bench(hands, lambda hud, *calls: UnitDialog(hud, army, army.recruit(army.roster[name]), *calls))


def test_a_form_writes_only_what_is_touched_and_refuses_what_is_out_of_bounds(hands):
    written = {"Flank Bonus": 3, "rear_bonus": "+5", "cover_penalty": 1, "spell": {"sleep": {"range": 2}}}
    bench = form(hands, "platoon", rulebook("platoon").schema.house_rules, before := copy.deepcopy(written))
    hands.press("On a flank: more")
    hands.press("Scale: Company")
    hands.press("Retreats")
    hands.press("Retreat 1, advance 1")
    hands.fill("Break point", "1/2")
    hands.press("Against cover")
    hands.key("backspace")
    hands.key("return")
    hands.fill("Shortest charge", "0")
    assert hands.app.hud.notice == "Shortest charge is 0, but must be a whole number from 1 to 100"
    hands.key("escape")
    hands.key("return")
    changes = {"Flank Bonus": 4, "scale": "company", "retreat": "1-1", "break_share": 0.5}
    assert (bench.given, before) == ({"rear_bonus": "+5", "spell": written["spell"]} | changes, written)


def test_a_side_may_be_given_a_stock_of_each_kit(hands):
    bench = form(hands, "platoon", (schema.SideTable, rulebook("platoon").schema.side), {"id": "red", "unit": [{}]})
    hands.press("Add limited siege equipment")
    hands.fill("Ladder", "6")
    hands.press("OK")
    assert bench.given == {"id": "red", "unit": [{}], "equipment": {"ladder": 6}}


def test_a_leader_cannot_buy_more_than_his_points_and_only_changes_are_written(hands):
    _, bench = piece(hands, "battalion", "guards")
    for name in "Abilities", "Champion":
        hands.press(name)
    assert hands.app.hud.notice == "It would take level 15"
    for name in "Done", "Level: more", "Abilities", "Champion", "Defender", "Mobile", "Done", "OK":
        hands.press(name)
    assert bench.given["leader"] == {"level": 15, "abilities": ["Careful Counterattacker", "Champion", "Mobile"]}


def test_a_casters_slots_are_filled_up_to_their_number(hands):
    army, bench = piece(hands, "platoon", "mage")
    hands.key("page down")
    for name in "Spells", "Sleep", "Sleep", "Darkness", "One Sleep fewer", "Darkness", "Fireball", "Done", "OK":
        hands.press(name)
    assert (bench.given["spells"], appraise(army, bench.given).problems) == (["Sleep", "Darkness", "Fireball"], ())


def test_an_unlinked_piece_may_lose_its_leader_and_the_roster_keeps_him(hands):
    army, bench = piece(hands, "battalion", "guards")
    for name in "Unlink", "Level: more", "Remove Leader", "OK":
        hands.press(name)
    assert bench.given == {"id": "guards", "name": "Guards", "units": 9, "figure": "swordsmen"}
    assert army.roster["guards"]["leader"]["level"] == 10


def test_a_stat_line_is_edited_in_its_parts(hands):
    _, bench = piece(hands, "miniatures", "pikemen")
    hands.fill("Hit dice", "4")
    for name in "Reach", "Fearsome", "OK":
        hands.press(name)
    assert bench.given["stats"] == "AB +3; AC 14; HD 4; MV 25; ML +0; Fearsome"


def test_a_problem_shows_while_it_is_typed_and_a_list_is_copied_before_it_changes(hands):
    army, bench = piece(hands, "mass", "guard")
    hands.press("Attack 1: Damage")
    hands.type("2d")
    assert "damage" in bench.dialog.form.problems[0]
    hands.type("6")
    assert not bench.dialog.form.problems
    hands.key("return")
    for name in "Add attack", "OK":
        hands.press(name)
    assert [each["damage"] for each in bench.given["attacks"]] == ["2d6", "1d8+1 slashing"]
    assert [each["damage"] for each in army.roster["guard"]["attacks"]] == ["1d6+1 piercing"]


def test_tab_reaches_the_boxes_that_are_out_of_view(hands):
    piece(hands, "mass", "young-green-dragon")
    assert hands.control("Notes") is None
    for _ in range(70):
        hands.key("tab")
        if hands.app.hud.typing.name == "Notes":
            return
    pytest.fail("it went round")


def test_a_portrait_is_chosen_from_a_folder_and_a_false_one_is_refused(hands, tmp_path):
    pygame.image.save(pygame.Surface((900, 1400)), tmp_path / "face.png")
    (tmp_path / "false.png").write_text("no")
    army, bench = piece(hands, "battalion", "levy")
    hands.key("p")
    hands.fill("Folder or file", str(tmp_path))
    for name in "false.png", "Use this":
        hands.press(name)
    assert "not a picture" in hands.app.messages[0][1]
    for name in "OK", "face.png", "Use this", "OK":
        hands.press(name)
    assert army.pictures[bench.given["picture"]].startswith(b"\xff\xd8\xff")


def test_the_picker_gives_the_best_match_of_a_search_under_an_id_of_its_own(hands):
    army = Army(rulebook("miniatures"), taken=frozenset({"Knights"}))
    bench = Bench(hands, lambda hud, *calls: RosterPicker(hud, army, *calls))
    hands.type("knig")
    hands.key("return")
    assert (bench.given, bench.closed) == ({"id": "knights-2", "name": "Knights", "type": "Knights", "stands": 8}, True)


@pytest.mark.parametrize(
    ("book", "name"), [("battalion", "trolls"), ("mass", "mage"), ("miniatures", "shaman"), ("platoon", "priest")]
)
def test_no_run_of_presses_and_nonsense_breaks_a_form(hands, book, name):
    army, bench = piece(hands, book, name)
    source, before = random.Random(SEED), copy.deepcopy(army.roster)
    for _ in range(PRESSES):
        usable = [each for _, each in hands.app.hud.controls() if each.press or each.entry]
        control = source.choice([each for each in usable if each.name not in ("Portrait…", "Figure…")])
        if control.entry:
            hands.fill(
                control.name, source.choice(["0", "-3", "7", "1e99", "nan", "2x11", "[1]", "1/0", "a, b", " ", "true"])
            )
            hands.key("escape")
        else:
            hands.app.hud.press(control)
            hands.frames()
    seen = appraise(army, bench.dialog.table)
    assert (bool(seen.card) != bool(seen.problems), army.roster, hands.app.messages) == (True, before, [])
