"""Each spell that leaves an area on the map, illusions among them."""

import pytest

from game.ai.levels import LEVELS
from game.ai.player import Situation
from game.board.field import Area
from game.engine.secrets import witnessed
from tests.rules.platoon.staging import (
    FAILS,
    FIRM,
    HIT,
    MISS,
    SAVES,
    at,
    casting,
    end_round,
    fight,
    general,
    lost,
    needs,
    refused,
    status,
    unit,
)
from tests.staging import legal, play, rolls

GAP = {"~": [(column, 4) for column in range(14) if column != 5]}  # a river, whose one crossing is 5,4
BOWMEN = [unit("b", (5, 2), "bowmen")]


def areas(battle, side=None):
    return [area for _, area in battle.view(side).each(Area)]


def covered(battle):
    return {place for area in areas(battle) for place in area.places}


@pytest.mark.parametrize(("type", "save", "loss"), [("ogres", 11, 9), ("ogres", 12, 1), ("hill-giants", FAILS, 1)])
def test_cloudkill_on_contact(type, save, loss):
    assert lost(play(casting("cloudkill", [unit("b", (5, 5), type)]), "g cast cloudkill 5,5", save, *FIRM), "b") == loss


@pytest.mark.parametrize(("face", "forest", "after"), [(4, [], {(6, 4)}), (5, [], {(5, 5)}), (1, [(6, 4)], set())])
def test_cloudkill_drifts_away_on_one_to_four_and_ends_in_forest(face, forest, after):
    battle = casting("cloudkill", [unit("b", (13, 0))], terrain={"f": forest})
    assert covered(play(battle, "g cast cloudkill 5,5", "end", "end", 6, 1, face)) == after


def test_cloudkill_hurts_again_each_end_phase_but_once_a_round():
    battle = play(casting("cloudkill"), "g cast cloudkill 5,5", "end", "end", SAVES, *FIRM, 6, 1, 5)
    assert lost(battle, "b") == 1
    assert lost(play(battle, "end", "end", SAVES, *FIRM), "b") == 2


def test_control_plants():
    red, blue = [unit("a", (5, 7))], [unit("b", (5, 3))]
    battle = casting("control-plants", blue, red, terrain={"F": [(5, 5)]})
    assert "not forest" in refused(battle, "g cast control-plants 4,5")
    assert legal(play(battle, "g cast control-plants 5,5"), "a march 5,5")
    battle = play(casting("control-plants", blue, terrain={"f": [(5, 4)]}), "g cast control-plants 5,4", "end")
    assert not legal(battle, "b march 5,4")
    battle = play(casting("control-plants", terrain={"f": [(5, 5)]}), "g cast control-plants 5,5", "end", FAILS)
    assert not legal(battle, "b march 5,4")


@pytest.mark.parametrize(
    ("weather", "need"), [("heat", 14), ("cold", 14), ("fog", None), ("snow", None), ("rain", 16), ("wind", None)]
)
def test_control_weather_halves_moves_and_bears_on_missiles(weather, need):
    battle = play(
        casting("control-weather", [*BOWMEN, unit("c", (10, 1), "wyverns")]), f"g cast control-weather {weather}", "end"
    )
    assert (legal(battle, "b march 7,2"), legal(battle, "b march 8,2")) == (True, False)
    assert (needs(battle, "b shoot g") if legal(battle, "b shoot g") else None) == need
    assert legal(battle, "c march 9,1") == (weather != "wind")


def test_control_weather_reaches_24_hexes():
    red = [general("g", (0, 0), "wizard", spells=["control-weather"]), unit("a", (0, 2))]
    battle = play(
        fight(red, [general("k", (39, 2)), unit("b", (39, 0))], map={"size": [40, 3]}), "g cast control-weather rain"
    )
    assert max(column for column, row in covered(battle) if row == 0) == 24


def test_control_weather_calm_ends_clouds():
    blue = [general("k", (5, 2), "priest", spells=["obscuring-cloud"]), unit("b", (13, 0))]
    battle = play(casting("control-weather", blue, first="blue"), "k cast obscuring-cloud 5,3", "end")
    assert (len(areas(battle)), areas(play(battle, "g cast control-weather calm"))) == (1, [])


def test_control_weather_tornado_moves_twelve_and_makes_three_attacks_where_it_stops():
    battle = play(casting("control-weather", [unit("b", (12, 2), "zombies")]), "g cast control-weather tornado 0,2")
    refused(end_round(battle), "g steer 13,2", "magic.table")
    assert lost(play(battle, "g steer 12,2", 2, 2, 1), "b") == 2


@pytest.mark.parametrize(
    ("orders", "lasts"),
    [
        (["g hold"], True),
        (["g march 6,7"], False),
        (["g ready"], False),
        (["end", "b shoot g", "pass", HIT, MISS, *[1] * 5], False),
    ],
)
def test_magic_cast_concentration_ends_if_he_moves_acts_or_is_hurt(orders, lasts):
    battle = end_round(play(casting("control-weather", BOWMEN), "g cast control-weather heat"))
    assert bool(areas(play(battle, *orders))) == lasts


@pytest.mark.parametrize(
    ("type", "dice", "after"),
    [
        ("crossbowmen", (3, 4), set()),
        ("crossbowmen", (3, 3), {"disordered"}),
        ("orc-crossbowmen", (4, 4), {"disordered"}),
        ("orc-crossbowmen", (4, 5), set()),
    ],
)
def test_darkness_disorders_and_stops_shooting(type, dice, after):
    battle = play(casting("darkness", [unit("b", (5, 2), type)]), "g cast darkness 5,2", "end", *dice)
    assert (status(battle, "b"), legal(battle, "b shoot g")) == (after, False)


def test_darkness_hampers_melee_blocks_sight_and_yields_to_continual_light():
    assert needs(play(casting("darkness"), "g cast darkness 5,5", "end", *FIRM), "b attack g") == 11 + 3 + 4
    blue = [general("k", (7, 4), "wizard", spells=["continual-light"]), *BOWMEN]
    battle = play(casting("darkness", blue), "g cast darkness 5,4", "end")
    assert not legal(battle, "b shoot g")
    assert legal(play(battle, "k cast continual-light 5,4"), "b shoot g")
    refused(play(casting("darkness", blue), "g cast darkness 7,4", "end"), "k cast continual-light g", "magic.table")


def test_growth_of_plants():
    battle = play(casting("growth-of-plants", BOWMEN), "g cast growth-of-plants 4,4 5,4 6,4", "end")
    assert (legal(battle, "b shoot g"), legal(battle, "b march 6,4"), legal(battle, "b march 7,4")) == (
        False,
        False,
        True,
    )


def swarm(*blue, **more):
    return casting("insect-plague", list(blue), type="priest", **more)


def test_insect_plague_costs_small_troops_a_point_and_two_hexes():
    battle = play(swarm(unit("b", (5, 3)), unit("c", (6, 3), "ogres")), "g cast insect-plague 4,3 5,3 6,3 7,3", *FIRM)
    assert (lost(battle, "b"), at(battle, "b")[1], lost(battle, "c"), at(battle, "c")) == (1, 1, 0, (6, 3))


@pytest.mark.parametrize(("face", "after"), [(4, {(6, 3), (7, 3)}), (5, {(5, 3), (6, 3)})])
def test_insect_plague_is_steered_a_hex_on_one_to_four(face, after):
    battle = end_round(play(swarm(unit("b", (13, 0))), "g cast insect-plague 5,3 6,3"))
    assert covered(play(battle, "g steer 10,3", face)) == after


@pytest.mark.parametrize(
    ("type", "spell"),
    [("wizard", "sleep"), ("wizard", "dispel-magic"), ("wizard", "fireball"), ("priest", "flame-strike")],
)
def test_insect_plague_is_destroyed_by_four_spells(type, spell):
    battle = play(
        swarm(general("k", (5, 0), type, spells=[spell]), unit("b", (13, 0))), "g cast insect-plague 5,3 6,3", "end"
    )
    assert areas(play(battle, f"k cast {spell} 5,3")) == []


def test_insect_plague_stops_at_a_wall_of_fire():
    battle = swarm(general("k", (7, 1), "wizard", spells=["wall-of-fire"]), unit("b", (13, 0)))
    end_round(play(battle, "g cast insect-plague 6,3", "end", "k cast wall-of-fire 7,3"))
    assert (6, 3) in covered(play(battle, "g steer 10,3", 1))


def test_lower_water():
    battle = casting("lower-water", red=[unit("a", (7, 5))], blue=[unit("b", (13, 0))], terrain=GAP)
    assert "not deep water" in refused(battle, "g cast lower-water 5,4")
    play(battle, "g cast lower-water 6,4 7,4 8,4 9,4 10,4 11,4")
    assert (legal(battle, "a march 7,4"), legal(battle, "a march 7,3")) == (True, False)


def test_move_earth_changes_a_hex_every_15_rounds():
    battle = play(casting("move-earth", BOWMEN), "g cast move-earth hill 5,4", "end")
    assert not legal(battle, "b shoot g")
    assert "round 16" in refused(end_round(battle), "g cast move-earth clear 5,4")


def test_move_earth_changes_48_hexes_during_deployment():
    battle = casting("move-earth", [unit("b", (13, 0))], [unit("a", None)])
    battle.play("g cast move-earth mud " + " ".join(f"{x},{y}" for x in range(12) for y in range(1, 5)))
    assert len(covered(battle)) == 48
    assert "48" in refused(battle, "g cast move-earth mud 0,5")


@pytest.mark.parametrize(("level", "hexes"), [(1, 1), (4, 1), (5, 2), (7, 2), (8, 3), (10, 3), (11, 4)])
def test_obscuring_cloud_grows_with_level_and_err_gaps_gives_level_one_a_hex(level, hexes):
    ring = ["4,5", "5,5", "6,6", "5,7", "4,7"]
    battle = fight(
        [
            general("g", (1, 9)),
            unit("a", (0, 13)),
            unit("h", (5, 6), "priest", level=level, spells=["obscuring-cloud"]),
        ],
        BOWMEN,
    )
    refused(play(battle, "end"), "h cast obscuring-cloud " + " ".join(ring[: hexes + 1]), "magic.shapes")
    assert len(covered(play(battle, "h cast obscuring-cloud " + " ".join(ring[:hexes])))) == hexes


def test_obscuring_cloud_allows_no_shooting_in_or_out():
    battle = play(
        casting("obscuring-cloud", BOWMEN, [unit("a", (5, 5), "bowmen")], type="priest"), "g cast obscuring-cloud 5,5"
    )
    assert (legal(battle, "a shoot b"), legal(play(battle, "end"), "b shoot a")) == (False, False)


def test_transmute_rock_to_mud():
    battle = play(
        casting("transmute-rock-to-mud", BOWMEN, [unit("a", (7, 6), "bowmen")]),
        "g cast transmute-rock-to-mud 5,2 4,3 5,3 6,3",
    )
    assert needs(battle, "a shoot b") == 11 + 2 - 2
    assert (legal(play(battle, "end"), "b march 5,3"), legal(battle, "b march 6,3")) == (True, False)


@pytest.mark.parametrize(
    ("wall", "length", "reach", "ogres_cross"),
    [
        ("fire", 4, 2, True),
        ("ice", 4, 2, True),
        ("force", 4, 4, False),
        ("corpses", 4, 4, False),
        ("iron", 3, 2, False),
        ("stone", 3, 2, False),
        ("wood", 4, 2, False),
    ],
)
def test_walls_have_their_length_and_range_and_stop_troops_and_missiles(wall, length, reach, ogres_cross):
    def line(start, count, row=4):
        return f"g cast wall-of-{wall} " + " ".join(f"{start + n},{row}" for n in range(count))

    battle = casting(f"wall-of-{wall}", [*BOWMEN, unit("c", (6, 3), "ogres")])
    refused(battle, line(4, length + 1), "magic.shapes")
    assert (legal(battle, line(5 + reach, 2, row=6)), legal(battle, line(6 + reach, 2, row=6))) == (True, False)
    play(battle, line(4, length), "end")
    assert (legal(battle, "b march 5,4"), legal(battle, "b shoot g"), legal(battle, "c march 6,4")) == (
        False,
        False,
        ogres_cross,
    )


@pytest.mark.parametrize(
    ("wall", "undead", "loss"), [("fire", False, 1), ("fire", True, 2), ("ice", False, 1), ("ice", True, 1)]
)
def test_walls_of_fire_and_ice_hurt_those_who_cross(wall, undead, loss):
    battle = casting(f"wall-of-{wall}", [unit("b", (5, 3), "ogres", undead=undead)], terrain=GAP)
    assert lost(play(battle, f"g cast wall-of-{wall} 5,4", "end", "b march 4,5", *FIRM), "b") == loss


def test_wall_of_force_stops_spells_and_dispelling_but_not_disintegrate():
    blue = [general("k", (5, 2), "wizard", spells=["fireball", "dispel-magic", "disintegrate"]), unit("b", (13, 0))]
    battle = play(casting("wall-of-force", blue), "g cast wall-of-force 4,4 5,4 6,4 7,4", "end")
    assert (legal(battle, "k cast fireball g"), legal(battle, "k cast dispel-magic 5,4")) == (False, False)
    assert areas(play(battle, "k cast disintegrate 5,4")) == []


def corpses(*blue, red=()):
    battle = play(casting("wall-of-corpses", list(blue), red), "g cast wall-of-corpses 4,4 5,4 6,4 7,4")
    return battle, next(id for id, each in battle.state()["pieces"].items() if each["name"] == "Wall of Corpses")


def test_wall_of_corpses_frightens_any_unit_that_moves_within_eight_with_one_save():
    battle, _ = corpses(unit("b", (11, 1)), red=[unit("a", (5, 13)), unit("c", (6, 13))])
    play(battle, "c march 7,13", "a march 5,12", "end", "b march 11,2", SAVES, SAVES)
    play(end_round(battle), "end", "b march 11,3")
    assert [roll.piece for roll in rolls(battle, "a save against spells")] == ["a", "b"]
    battle, _ = corpses(unit("b", (11, 1)))
    assert "afraid" in status(play(battle, "end", "b march 11,3", FAILS), "b")


def test_wall_of_corpses_fights_and_is_fought_and_turned_as_zombies():
    battle, wall = corpses(general("k", (7, 2), "priest"), unit("b", (5, 2), "skeletons"))
    play(battle, "end", "b march 5,3 s", f"b attack {wall}", f"k use turn-undead {wall}", 11, 10, 11, 10, 10, 6, 6)
    assert (lost(battle, "b"), battle.strength(wall)) == (1, 16 - 1 - 3)


def changed_ground(spell, blue=None):
    battle = casting(spell.split()[0], blue or [unit("b", (5, 1), "light-infantry")], terrain=GAP)
    return play(battle, f"g cast {spell} 5,4", "end")


def test_hallucinatory_terrain_looks_to_the_enemy_just_like_the_real_thing():
    false, real = changed_ground("hallucinatory-terrain thicket"), changed_ground("growth-of-plants")
    assert areas(false, "blue") == areas(real, "blue") != areas(false, "red")
    told = [witnessed(battle.steps[-2].events, battle.world, "blue") for battle in (false, real)]
    assert told[0] == told[1]
    assert refused(false, "b march 5,4") == refused(real, "b march 5,4")


@pytest.mark.parametrize("level", ["recruit", "captain"])
def test_hallucinatory_terrain_deceives_the_computer(level):
    def decision(battle):
        return str(LEVELS[level]().decide(Situation.of(battle)))

    def offered(battle):
        return Situation.of(battle).orders("b")

    false, real = changed_ground("hallucinatory-terrain thicket"), changed_ground("growth-of-plants")
    open_ground = play(casting("fly", [unit("b", (5, 1), "light-infantry")], terrain=GAP), "g hold", "end")
    assert decision(false) == decision(real)
    assert offered(false) == offered(real) != offered(open_ground)


def test_hallucinatory_terrain_does_not_hinder_friends_and_fades_when_an_enemy_comes_next_to_it():
    battle = casting("hallucinatory-terrain", [unit("b", (3, 3), "light-infantry")], [unit("a", (4, 5))])
    assert legal(play(battle, "g cast hallucinatory-terrain water 5,4"), "a march 5,4")
    assert areas(play(battle, "end", "b march 7,3")) == []  # in passing


def hidden(*red, blue=None):
    battle = casting("massmorph", blue or [unit("b", (5, 0), "bowmen")], [unit("a", (5, 4)), unit("c", (6, 4)), *red])
    return play(battle, "g cast massmorph 5,4 6,4")


def seen_by_blue(battle, id):
    return Situation(battle.rules, battle.view("blue"), "blue", 0).state()["pieces"][id]["at"] is not None


def test_massmorph_shows_the_enemy_and_the_computer_a_wood():
    battle = play(hidden(), "end")
    assert (seen_by_blue(battle, "a"), {area.look for area in areas(battle, "blue")}) == (False, {"forest"})
    refused(battle, "b shoot a")
    assert not any(order.target in ("a", "c") for order in Situation.of(battle).orders("b"))


@pytest.mark.parametrize("orders", [["a march 4,4"], ["a defend"], ["end", "b march 4,3"]])
def test_massmorph_ends_for_a_unit_that_moves_acts_or_is_approached(orders):
    battle = play(hidden(), *orders)
    assert (seen_by_blue(battle, "a"), seen_by_blue(battle, "c")) == (True, False)


def test_massmorph_stops_an_enemy_who_walks_into_it():
    assert at(play(hidden(blue=[unit("b", (5, 1), "light-cavalry")]), "end", "b march 5,4"), "b")[1] == 3


def test_massmorph_hides_a_hero_only_while_he_is_with_his_unit():
    battle = hidden(unit("h", None, "knight", attached="a"))
    assert not seen_by_blue(battle, "h")
    assert seen_by_blue(play(battle, "h march 3,4"), "h")


@pytest.mark.parametrize(("row", "seen"), [(0, True), (9, False)])
def test_helm_of_telepathy_reveals_hidden_units_within_four(row, seen):
    assert (
        seen_by_blue(hidden(blue=[general("k", (5, row), items=["helm-of-telepathy"]), unit("b", (13, 0))]), "a")
        == seen
    )
