"""The game master's table, played through the real app."""

import pygame
import pytest

from game.board.field import footprint
from game.client.hud import keys
from game.client.scenes import routes
from game.engine.events import Rolled
from game.engine.state import Facing, Position, name_of
from game.files.records import load_record
from game.rules import rulebook
from game.study.skirmish import skirmish
from tests.staging import piece, tables, unit


def rolls(battle):
    return [event for step in battle.steps for event in step.events if isinstance(event, Rolled)]


def ambush(hidden_at=(9, 9)):
    def guards(id, at, **more):
        return {"id": id, "type": "guard", "troops": 25, "at": list(at)} | more

    lurking = guards("lurker", hidden_at, hidden=True, name="Lurkers", stealth=20)
    written = tables([guards("a", (2, 2))], [guards("b", (6, 2)), lurking], {"f": [(9, 9), (11, 4)]}, rulebook="mass")
    return written | {"first": "blue"}


def test_real_dice_are_asked_for_once_and_only_for_a_real_roll(hands):
    battle = hands.begin(tables())
    hands.key("f2")
    hands.press("Red: Real")
    hands.key("escape")
    hands.settle()
    hands.click((2, 2))
    hands.hover((3, 2))
    hands.frames(5)
    assert battle.question is None
    hands.click((3, 2))
    hands.settle()
    hands.type("21")
    hands.key("return")
    assert (hands.app.hud.notice, rolls(battle)) == ("A d20 cannot show 21", [])
    hands.type("20")
    hands.key("return")
    hands.settle()
    hands.press("Face 3")
    hands.settle()
    hands.key("return")
    hands.settle()
    assert [(roll.faces[0], roll.typed) for roll in rolls(battle)[:2]] == [(20, "faces"), (3, "faces")]
    assert (len(rolls(battle)), rolls(battle)[2].typed, battle.question.kind) == (3, None, "counter")


def test_faces_clicked_one_by_one_are_the_ones_rolled(hands):
    archers = [{"id": id, "type": "archers", "stands": 3, "at": at} for id, at in (("a", [10, 20]), ("b", [10, 10]))]
    hands.app.settings.real_dice = True
    written = tables(archers[:1], archers[1:], rulebook="miniatures")
    battle = hands.begin(written, blue="captain")
    hands.settle()
    for key in "tab", "r", "return":
        hands.key(key)
    hands.settle()
    for button in "Face 20", "Face 2", "Rub out", "Face 1", "Face 7":
        hands.press(button)
    assert (rolls(battle)[0].faces, rolls(battle)[0].typed) == ((20, 1, 7), "faces")


def test_faces_typed_ahead_of_the_animation_count_and_share_the_attack_s_line(hands):
    hands.app.settings.real_dice = True
    battle = hands.begin(tables())
    hands.click((2, 2), (3, 2))
    for face in "19", "18", "17":
        for digit in face:
            hands.post(pygame.KEYDOWN, key=ord(digit), mod=0, unicode=digit)
            hands.type(digit)
        hands.key("return")
    assert [roll.faces for roll in rolls(battle)] == [(19,), (18,), (17,)]
    _, line = next(hands.scene.log._entries(len(battle.steps) - 1, None))
    assert (line.target, len(line.rolls), line.changes) == ("b", 3, {"b": -3})


def test_the_screen_can_be_pinned_before_the_ambush_is_ever_shown(hands):
    hands.begin(ambush())
    hands.key("f2")
    hands.press("Red: pin")
    hands.key("escape")
    assert (hands.scene.curtain, hands.scene.commander, hands.scene.director.viewer) == (None, "blue", "red")
    assert "lurker" not in hands.scene.stage.actors
    for key in "f3", "r", "escape":
        hands.key(key)
    hands.settle()
    assert "lurker" not in hands.scene.stage.actors
    for key in "r", "return":
        hands.key(key)
    hands.settle()
    assert "lurker" in hands.scene.stage.actors


@pytest.mark.parametrize("key", "qe")
def test_a_body_of_troops_is_turned_on_the_spot(hands, key):
    box = {"id": "a", "type": "guard", "troops": 100, "at": [4, 4]}
    battle = hands.begin(tables([box], [box | {"id": "b", "at": [9, 9]}], rulebook="mass"), blue="captain")
    hands.key("f3")
    hands.click((4, 4))
    squares, facings = set(footprint(battle.world, "a")), set()
    for _ in range(4):
        hands.key(key)
        hands.settle()
        facings.add(battle.world.get("a", Facing).toward)
        assert set(footprint(battle.world, "a")) == squares
    assert len(squares) == len(facings) == 4
    hands.key("tab")
    assert hands.scene.selection == ["b"]


def test_the_setting_is_in_time_for_initiative(hands):
    hands.app.settings.real_dice = True
    battle = hands.begin(tables(first=None), blue="captain")
    hands.settle()
    assert (battle.question.roll.purpose, battle.question.side) == ("initiative", "red")


def test_overruling_by_mouse_and_keys_is_recorded(hands):
    battle = hands.begin(tables(), blue="captain")
    hands.key("f3")
    hands.click((3, 2), (6, 4))
    hands.settle()
    hands.fill("Strength", "-4")
    hands.settle()
    hands.press("Countered")
    hands.key("x")
    hands.press("+3")
    hands.key("/")
    hands.type("gm terrain forest 5,5")
    hands.key("return")
    hands.settle()
    assert [str(step.order) for step in battle.steps[1:]] == [
        "gm move b 6,4",
        "gm set b strength 5",
        "gm set b countered on",
        "gm modify b 3",
        "gm terrain forest 5,5",
    ]
    assert hands.scene.stage.field.terrain((5, 5)).name == "Forest"
    for _ in range(4):
        hands.key("z")
        hands.settle()
    assert (piece(battle, "b")["at"], battle.strength("b")) == ([6, 4], 9)
    assert load_record(hands.scene.record.path).battle.world == battle.world


def test_a_side_is_handed_over_and_taken_back(hands):
    battle = hands.begin(tables(blue=[unit("b", (12, 12))]))
    hands.key("f2")
    hands.press("Red: Captain")
    hands.key("escape")
    hands.until(lambda: battle.to_act == "blue")
    hands.settle()
    assert hands.scene.commander == "blue"
    hands.key("f2")
    hands.press("Red: Person")
    assert set(load_record(hands.scene.record.path).seating.humans) == {"red", "blue"}


def test_a_pinned_screen_shows_nothing_of_an_ambush_until_a_peek(hands):
    pictures = []
    for hidden_at in (9, 9), (11, 4):
        hands.begin(ambush(hidden_at))
        hands.key("return")
        hands.key("f2")
        hands.press("Red: pin")
        hands.key("escape")
        hands.settle()
        hands.key("home")
        hands.frames(60, 0.1)
        hands.hover((9, 9))
        assert (hands.scene.commander, hands.scene.selection) == ("blue", ["b"])
        pictures.append(hands.picture())
    assert pictures[0] == pictures[1]
    hands.key("f4", up=False)
    assert hands.scene.world.has("lurker", Position)
    hands.key("f4", down=False)
    assert "lurker" not in hands.scene.stage.actors


def test_the_clock_stops_for_menus_and_pauses_and_then_ends_the_turn(hands):
    battle = hands.begin(tables())
    hands.key("f2")
    hands.fill("Red: clock", "0:05")
    hands.frames(60, 0.1)
    hands.key("escape")
    hands.key("p")
    hands.frames(60, 0.1)
    assert hands.scene.master.clock.left > 4.5
    hands.key("p")
    hands.frames(40, 0.1)
    assert battle.to_act == "red"
    hands.frames(20, 0.1)
    assert battle.to_act == "blue"


def test_a_hint_says_why_and_can_be_followed(hands):
    battle = hands.begin(tables(blue=[unit("b", (3, 2), 3)]), blue="captain")
    hands.key("f5")
    hands.until(lambda: hands.scene.hinting.answer)
    answer = hands.scene.hinting.answer
    assert "Battalion a" in answer.why and len(battle.steps) == 1
    hands.key("return")
    assert battle.steps[1].order == answer.order


def test_a_move_by_keys_alone(hands):
    battle = hands.begin(tables(blue=[unit("b", (9, 9))]))
    hands.key("tab")
    for way in "right", "right", "down":
        hands.chord(way, pygame.KMOD_SHIFT)
    hands.key("return")
    assert piece(battle, "a")["at"] == [4, 3]


def test_enter_still_attacks_after_the_mouse_is_nudged(hands):
    battle = hands.begin(tables())
    hands.key("tab")
    hands.key("f")
    hands.point((400, 200))
    hands.key("return")
    assert len(battle.steps) == 1
    hands.key("return")
    assert battle.steps[1].order.verb == "attack"


def test_a_rebound_key_changes_places_with_the_old_one(hands):
    hands.begin(tables())
    for key in "escape", "s", "5":
        hands.key(key)
    hands.press("Key: The next piece")
    hands.key("g")
    hands.key("escape")
    hands.key("g")
    assert (hands.scene.selection, hands.app.settings.grid, keys.key_name("tab")) == (["a"], True, "G")
    hands.key("tab")
    assert not hands.app.settings.grid


@pytest.mark.parametrize(
    "bindings", [{"tab": "g"}, {"tab": "nonsense", "nonsense": "tab"}, {"escape": "g", "g": "escape"}]
)
def test_bindings_that_would_strand_a_command_are_passed_over(hands, bindings):
    keys.use(bindings)
    assert [keys.key_name(key) for key in ("tab", "escape")] == ["Tab", "Esc"]


@pytest.mark.parametrize("book", ["battalion", "platoon", "mass", "miniatures"])
def test_the_tools_add_a_unit_a_wall_and_a_wood(hands, book):
    battle = hands.begin(skirmish(rulebook(book), 2, seed=1, mirror=True) | {"first": "red"})
    hands.settle()
    field, before = hands.scene.stage.field, set(battle.state()["pieces"])
    free = [(x, field.height // 2 + y) for y in (0, 2) for x in range(2, field.width - 2, 3)]
    free = [place for place in free if field.impassable.isdisjoint(field.within(place, 2))]
    hands.key("f3")
    recruit = {"battalion": "spear", "platoon": "light inf"}.get(book, "guard")
    for tool, place in zip(("n", "b", "t"), free, strict=False):
        hands.key(tool)
        if tool != "t":
            hands.press(name_of(battle.world, "red"))
        if hands.app.hud.typing:
            hands.type({"n": recruit, "b": "low wall", "t": "forest"}[tool])
            hands.key("return")
        else:
            hands.press("Low wall")
        hands.click(place)
        hands.settle()
    assert [step.order.verb for step in battle.steps if step.order and step.order.gm] == ["add", "build", "terrain"]
    assert set(battle.state()["pieces"]) - before == {"new-1", "new-2"}
    assert "new-1" in hands.scene.stage.actors


def test_a_portrait_dropped_on_an_added_hero_is_on_his_card_when_the_battle_is_opened_again(hands, tmp_path):
    (face := pygame.Surface((40, 40))).fill("magenta")
    pygame.image.save(face, tmp_path / "face.png")
    hands.begin(tables())
    hands.settle()
    hands.key("f3")
    hands.key("n")
    hands.press("Red")
    hands.press("New leader")
    hands.post(pygame.DROPFILE, file=str(tmp_path / "face.png"))
    hands.frames()
    hands.press("OK")
    hands.click((4, 4))
    routes.to_battle(hands.app, load_record(hands.scene.record.path))
    hands.settle()
    hands.scene.commanding.select("new-1")
    hands.frames()
    x, y = (round((axis + 60) * hands.app.hud.scale) for axis in hands.scene.card_corner())
    assert hands.app.window.screen.get_at((x, y))[:3] == pytest.approx((255, 0, 255), abs=8)
