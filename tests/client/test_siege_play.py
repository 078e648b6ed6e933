"""Giving orders about structures with the mouse."""

import pytest

from game.client.command.stories import spot_of_order
from game.client.hud import cutaway
from tests.rules.platoon.staging import end_round, general, scenario, unit
from tests.staging import piece, wall


def assault(hands, red, type="stone-wall-20", blue=None, dice=(), **more):
    """Red's general stands behind 5,6, and blue's structure `w` at 5,5."""
    written = scenario(
        [general("g", (5, 8)), *red], blue or [unit("b", (11, 1))], structure=[wall((5, 5), type)], **more
    )
    battle = hands.begin(written, dice)
    hands.settle()
    return battle


def point_at(hands, place, story):
    hands.hover(place)
    pixel = tuple(map(round, hands.scene.camera.on_screen(hands.scene.stage.spot_point(place, story))))
    hands.point(pixel)
    return pixel


def click_story(hands, place, story):
    pixel = point_at(hands, place, story)
    hands.drag(pixel, pixel)
    hands.settle()


def last(battle):
    return str(battle.steps[-1].order)


def test_a_click_means_the_story_pointed_at_and_says_so_first(hands):
    battle = assault(hands, [unit("a", (5, 9), "heavy-ballista")], "square-tower-40")
    hands.click((5, 9))
    point_at(hands, (5, 5), 3)
    assert hands.scene.commanding.intent(hands.scene.pointed).note == "Shoot: story 3"
    click_story(hands, (5, 5), 3)
    assert last(battle) == "a shoot w 3"


def test_the_cut_away_offers_each_story_its_own_orders(hands):
    battle = assault(hands, [unit("a", (5, 6), kit="ram")], "square-tower-40", dice=[20, 4, 4, 4, 4, 4])
    hands.click((5, 6))
    click_story(hands, (5, 5), 4)
    assert len(battle.steps) == 1
    hands.point((640, 200))
    assert hands.control("Ram: story 1")
    hands.press("Ram: the door")
    assert (last(battle), piece(battle, "w")["door"]) == ("a use ram w door", 0)


def test_one_click_walks_to_the_wall_and_raises_ladders(hands):
    battle = assault(hands, [unit("a", (5, 7), kit="ladder")])
    hands.click((5, 7))
    click_story(hands, (5, 5), 2)
    assert last(battle) == "a use ladder w 2"


def test_a_garrison_is_attacked_by_its_name_in_the_cut_away(hands):
    battle = assault(
        hands, [unit("a", (5, 7), "bowmen")], "square-tower-40", [unit("b", (5, 5), story=2, name="Watch")]
    )
    hands.click((5, 7))
    click_story(hands, (5, 5), 3)
    hands.press("Watch")
    assert last(battle) == "a shoot b"


def test_the_attacker_places_his_breaches_by_clicking(hands):
    battle = assault(hands, [unit("a", (5, 9))], "square-tower-40", red_side={"siege_damage": 1000})
    click_story(hands, (5, 5), 2)
    assert last(battle) == "breach w 2"
    hands.frames(20)
    hands.key("space")
    hands.settle()
    assert battle.state()["round"] == 1


def test_a_siege_tower_is_selected_and_rolled(hands):
    crew = [unit(f"c{index}", at) for index, at in enumerate([(7, 8), (9, 8), (7, 9), (8, 9)])]
    written = scenario(crew, structure=[wall((5, 3), "stone-wall-20"), wall((8, 8), "siege-tower", "red", "t")])
    battle = hands.begin(written)
    hands.settle()
    click_story(hands, (8, 8), 3)
    hands.key("m")
    hands.key(".")
    hands.key("return")
    assert last(battle).startswith("t roll")


def rest_on(hands, name):
    hands.point(tuple(round(axis * hands.app.hud.scale) for axis in hands.control(name)[0].center))
    hands.frames(2)


def test_the_pointer_does_not_see_through_panels(hands):
    assault(hands, [unit("a", (5, 9), "heavy-ballista")], "square-tower-40")
    hands.click((5, 9))
    hands.scene.opened = 5, 5
    hands.frames()
    rest_on(hands, "Shoot: story 3")
    assert hands.scene._intent.note == "Shoot: story 3"
    assert "odds" in hands.app.hud._shown
    hands.point((80, 100))  # the minimap
    hands.frames()
    assert not any(hands.scene._intent)


def lit_row(hands):
    return hands.app.hud._panels["cutaway"].state[2][1]


def test_the_cut_away_waits_for_a_pointer_that_crosses_other_walls_to_reach_it(hands):
    walls = [wall((column, 5), "stone-wall-20", id=f"w{column}") for column in range(3, 9)]
    battle = hands.begin(
        scenario([general("g", (8, 8)), unit("a", (8, 9), "heavy-ballista")], [unit("b", (11, 1))], structure=walls)
    )
    hands.settle()
    hands.click((8, 9))
    x, y = point_at(hands, (8, 5), 2)
    hands.frames(10)
    u, v = (axis * hands.app.hud.scale for axis in hands.control("Shoot: story 2")[0].center)
    for step in range(1, 31):
        hands.point((round(x + (u - x) * step / 30), round(y + (v - y) * step / 30)))
    hands.press("Shoot: story 2")
    assert last(battle) == "a shoot w8 2"


def test_the_cut_away_goes_when_the_pointer_goes_elsewhere(hands):
    assault(hands, [unit("a", (5, 9), "heavy-ballista")])
    hands.click((5, 9))
    x, y = point_at(hands, (5, 5), 2)
    hands.point((x + 200, y))
    assert not hands.control("Shoot: story 2")


@pytest.mark.parametrize("story", [1, 2])
def test_the_lit_row_is_what_a_click_means(hands, story):
    battle = assault(hands, [unit("a", (5, 6), "ogres", size="huge")], "gatehouse")
    hands.click((5, 6))
    point_at(hands, (5, 5), story)
    hands.point((hands.app.hud.pointer[0] + 25, hands.app.hud.pointer[1] - 4))
    intent = hands.scene._intent
    assert lit_row(hands) == spot_of_order(battle.world, intent.orders[-1])[1] == 0


def test_with_the_ram_chosen_all_of_the_gatehouse_means_the_gate(hands):
    blue = [unit("b", (5, 5), story=2), unit("c", (5, 5))]
    assault(hands, [unit("a", (5, 6), kit="ram")], "gatehouse", blue)
    hands.click((5, 6))
    hands.press("Ram")
    x, y = point_at(hands, (5, 5), 1)
    for dx, dy in (0, 0), (0, 6), (-20, 0), (20, 0), (0, -20), (-15, -35), (0, 12), (28, -8), (-23, -45):
        hands.point((x + dx, y + dy))
        assert (hands.scene._intent.note, lit_row(hands)) == ("Ram: the gate", 0)


def test_a_hero_who_cannot_be_struck_stands_for_his_unit(hands):
    blue = [unit("b", (5, 5), story=2), general("k", None, attached="b")]
    assault(hands, [unit("a", (5, 9), "bowmen")], blue=blue)
    hands.click((5, 9))
    aiming = hands.scene.commanding.aiming
    assert not aiming.on_piece("k", (0, 0)).orders
    assert aiming.at((5, 5), (0, 0), "k", story=2).target == "b"


@pytest.mark.parametrize("story", [0, 2])
def test_a_unit_is_picked_before_its_hero_except_on_his_own_figure(hands, story):
    red = [unit("a", (5, 6), **{"story": story} if story else {}), general("g", None, attached="a")]
    hands.begin(scenario(red, [unit("b", (11, 1))], structure=[wall((5, 6), "stone-wall-20", "red")] * bool(story)))
    hands.settle()
    hands.hover((5, 6))
    stage = hands.scene.stage
    (x, y), (u, v) = stage.actors["a"].feet, stage.actors["g"].feet
    points = (x, y - 12), (x + (u - x) * 0.6, y - 12), (u, v - 14)
    assert [stage.piece_under(stage.camera.on_screen(point)) for point in points] == ["a", "a", "g"]


def test_ladders_are_shown_in_the_cut_away_and_pushed_from_it(hands):
    red, blue = [general("g", (5, 7)), unit("a", (5, 5), story=2)], [unit("b", (5, 4), kit="ladder", name="Rats")]
    battle = hands.begin(scenario(red, blue, structure=[wall((5, 5), "stone-wall-20", "red")]), blue="human")
    battle.play("end", "b use ladder w")
    end_round(battle)
    hands.settle()
    hands.scene.commanding.select("a")
    hands.frames(2)
    assert hands.control("Rats")
    hands.press("Push the ladders of Rats")
    assert last(battle) == "a push b"


def test_a_siege_tower_is_aimed_at_the_hex_that_it_hides_and_says_where_its_bridge_lands(hands):
    crew = [unit(f"c{index}", at) for index, at in enumerate([(7, 8), (9, 8), (7, 9), (8, 9)])]
    battle = hands.begin(
        scenario(crew, structure=[wall((8, 6), "stone-wall-20"), wall((8, 8), "siege-tower", "red", "t")])
    )
    hands.settle()
    click_story(hands, (8, 8), 3)
    assert "march" not in hands.scene.bar[1].hint
    x, y = hands.pixel((8, 7))
    hands.point((x - 14, y))
    intent = hands.scene._intent
    assert (intent.path, intent.note) == (((8, 8), (8, 7)), "Roll: 4 AP; its bridge lands on story 2 at 8,6")
    battle.play("t roll 8,7")
    assert "bridge lands on story 2 at 8,6" in battle.rules.actions(battle.world, "t")[0].reason


@pytest.mark.parametrize("close", [lambda hands: hands.key("escape"), lambda hands: hands.press("Close")])
def test_the_pinned_cut_away_is_closed_before_the_menu_opens(hands, close):
    assault(hands, [unit("a", (5, 9))])
    click_story(hands, (5, 5), 2)
    hands.point((900, 200))
    close(hands)
    hands.frames(2)
    assert "cutaway" not in hands.app.hud._shown
    assert hands.scene.dialog is None
    hands.key("escape")
    assert hands.scene.dialog


@pytest.mark.parametrize(("type", "pooled"), [("palisade-20", True), ("stone-wall-20", False)])
def test_the_cut_away_knows_stories_that_share_their_shp(hands, type, pooled):
    battle = assault(hands, [unit("a", (5, 9))], type)
    assert cutaway.plan(battle.rules, battle.world, (5, 5)).pooled == pooled
