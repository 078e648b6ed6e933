"""Giving orders about structures with the mouse."""

from tests.rules.platoon.staging import general, scenario, unit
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
