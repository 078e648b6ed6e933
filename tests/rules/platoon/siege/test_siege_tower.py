"""The siege tower: its numbers, its crew, its passengers and its artillery."""

import pytest

from tests.rules.platoon.siege.staging import fort, garrison, shp, siege, spot, wrong
from tests.rules.platoon.staging import at, end_round, general, needs, refused, unit
from tests.staging import legal, play

BESIDE = (4, 8), (6, 8), (4, 9), (5, 9)


def tower(place=(5, 8)):
    return fort("siege-tower", place, "t", "red")


def crew(places=BESIDE, type="heavy-infantry"):
    return [unit(f"c{number}", place, type) for number, place in enumerate(places)]


def aboard(story, type="heavy-infantry", id="a", place=(5, 8)):
    return garrison(story, type, place, id)


def rolling(*red, leader="captain", **more):
    return siege([fort(), tower()], [general("g", (6, 9), leader), *(red or crew())], **more)


def test_it_is_wood_of_ac_0_with_four_stories_of_25_shp_and_costs_8():
    battle = play(rolling(blue=[unit("b", (5, 7), kit="ram")]), "end")
    assert (shp(battle, "t", (5, 8)), needs(battle, "b use ram t")) == ([25] * 4, 11)
    assert (max(battle.odds("b use ram t").losses["t"]), battle.rules.worth(battle.world, "t")) == (20, 8)


def test_it_holds_a_unit_for_each_two_stories_and_an_engine_on_each():
    engines = [aboard(story, "light-ballista", f"e{story}") for story in range(1, 5)]
    assert spot(rolling(aboard(3), aboard(4, id="c"), *engines), "e4") == (5, 8, 4)
    for red in (
        [aboard(3), aboard(4, id="c"), aboard(1, id="d")],
        [aboard(3), aboard(3, id="d")],
        [*engines, aboard(2, "light-ballista", "d")],
    ):
        assert 'unit "d"' in wrong([fort(), tower()], red)


def test_it_rolls_one_hex_for_4_ap_and_its_crew_shift_with_it_and_are_activated():
    battle = play(rolling(*crew(), *(unit(f"d{column}", (column, 10)) for column in (5, 6, 7))), "t roll 5,7")
    assert [at(battle, id) for id in ("t", "c0", "c1", "c2", "c3")] == [(5, 7), (4, 7), (6, 7), (5, 8), (6, 8)]
    assert "had its activation" in refused(battle, "c0 hold")
    assert "has 0 left" in refused(play(battle, "d5 hold", "d6 hold"), "d7 hold")


def test_it_rolls_once_a_round():
    battle = play(rolling(), "t roll 5,7")
    assert refused(battle, "t roll 6,6", "gear.tower")
    assert at(play(end_round(battle), "t roll 6,6"), "t") == (6, 6)


def test_it_needs_4_ap():
    battle = play(rolling(*crew(), unit("d", (7, 9)), leader="knight"), "d hold")
    assert "costs 4 AP" in refused(battle, "t roll 5,7", "gear.tower")


def test_it_needs_four_unactivated_friendly_foot_units():
    for battle in (
        rolling(*crew(BESIDE[:3])),
        rolling(*crew(BESIDE[:3]), unit("d", BESIDE[3], "light-cavalry")),
        rolling(*crew(BESIDE[:3]), unit("d", BESIDE[3], "light-ballista")),
        rolling(*crew(BESIDE[:3]), blue=[unit("b", BESIDE[3])]),
        play(rolling(), "c0 hold"),
    ):
        assert "and has 3" in refused(battle, "t roll 5,7", "gear.tower")


def test_passengers_count_as_crew_and_ride_with_the_engines():
    battle = rolling(aboard(3), aboard(4, id="d"), aboard(4, "light-ballista", "e"), *crew(BESIDE[:2]))
    battle.play("t roll 5,7")
    assert [spot(battle, id) for id in "ade"] == [(5, 7, 3), (5, 7, 4), (5, 7, 4)]


def test_crew_with_no_room_stay_behind():
    battle = play(rolling(terrain={"~": [(4, 7)]}), "t roll 5,7")
    assert (at(battle, "c0"), at(battle, "c1")) == ((4, 8), (6, 7))


@pytest.mark.parametrize("letter", "bmfth~")
def test_it_keeps_to_clear_ground(letter):
    assert "not clear" in refused(rolling(terrain={letter: [(5, 7)]}), "t roll 5,7")


def test_it_rolls_no_farther_and_over_nobody():
    assert "one hex" in refused(rolling(), "t roll 5,6")
    assert "occupied" in refused(rolling(blue=[unit("b", (5, 7))]), "t roll 5,7")
    assert refused(play(rolling(), "end"), "t roll 5,7", "gear.tower")


def docked(story, type, blue=()):
    return siege([fort(type), tower((5, 6))], [aboard(story, place=(5, 6))], blue)


@pytest.mark.parametrize(
    ("story", "type", "landing"),
    [(3, "stone-wall-60", 3), (4, "stone-wall-60", 4), (4, "stone-wall-30", 3), (3, "palisade-10", 1)],
)
def test_passengers_on_story_3_or_4_enter_or_melee_at_that_story_or_a_lower_top(story, type, landing):
    assert spot(play(docked(story, type), f"a enter w {landing}"), "a") == (5, 5, landing)
    assert needs(docked(story, type, [garrison(landing)]), "a attack b") == 17 - (story > landing)


def test_they_reach_no_other_story_and_those_below_reach_none():
    assert not legal(docked(3, "stone-wall-40", [garrison(4)]), "a attack b")
    assert not legal(docked(2, "stone-wall-20", [garrison(2)]), "a attack b")
    assert not legal(docked(2, "stone-wall-20"), "a enter w 2")


def test_only_its_own_side_walks_in():
    battle = rolling(blue=[unit("b", (5, 7), facing="ne")])
    assert legal(battle, "c2 march 5,8")
    assert not legal(play(battle, "gm remove c0", "gm remove c1", "end"), "b march 5,8")


def test_a_pinned_unit_cannot_haul_it():
    battle = rolling(blue=[general("k", (4, 6), "wizard", spells=["gust-of-wind"])])
    end_round(play(battle, "end", 1, 1, "k cast gust-of-wind 4,8"))
    assert "and has 3" in refused(battle, "t roll 5,7")
