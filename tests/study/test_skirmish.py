import pytest
import tomli

from game.board.hexes import HexBoard
from game.engine.errors import BadInput
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study.skirmish import as_toml, skirmish
from game.study.summary import fortunes
from tests.staging import end_round, fight

RULES = rulebook("battalion")


@pytest.mark.parametrize(
    ("units", "size"), [(1, None), (8, (4, 8)), (8, None), (20, (48, 36)), (20, (21, 15)), (100, (48, 36)), (300, None)]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_mirrored_field_is_the_same_for_both_and_they_can_meet(units, size, seed):
    scenario = read_scenario(tomli.loads(as_toml(skirmish(RULES, units, size, seed, mirror=True))))
    field, (red, blue) = HexBoard(scenario.terrain), (scenario.units[:units], scenario.units[units:])
    zone = set(scenario.objectives[0].at)
    assert all(field.letter(place) == field.letter(field.opposite(place)) for place in field)
    assert [(field.opposite(each.at), each.fields) for each in red] == [(each.at, each.fields) for each in blue]
    assert {field.opposite(place) for place in zone} == zone
    assert len({field.regions[place] for place in (*zone, red[0].at, blue[0].at)}) == 1
    assert (scenario.rounds, scenario.objectives[0].points) == (15, 8)


def test_unmirrored_armies_still_have_equal_leaders_and_a_handicap_adds_units():
    scenario = read_scenario(skirmish(RULES, 12, seed=4))
    assert [each.fields.leader for each in scenario.units[:12]] == [each.fields.leader for each in scenario.units[12:]]
    assert [len(side["unit"]) for side in skirmish(RULES, 8, handicap=25)["side"]] == [8, 10]


@pytest.mark.parametrize("seed", range(8))
def test_a_siege_has_a_wall_from_edge_to_edge(seed):
    scenario = read_scenario(skirmish(RULES, 10, seed=seed, siege=True))
    assert len(scenario.structures) == len(scenario.terrain[0])


def test_what_cannot_fit_is_refused():
    for units, size in (100, (8, 8)), (1001, None), (5, (201, 20)):
        with pytest.raises(BadInput):
            skirmish(RULES, units, size)


def test_luck_is_hits_against_expectation():
    battle = fight(dice=[15, 15, 20])
    battle.play("a attack b")
    end_round(battle)
    red, blue = fortunes(battle).values()
    assert (red.successes, red.rolls, red.verdict, blue.losses) == (3, 3, "Lucky", [4, 0])
    assert red.expected == pytest.approx(1.35)


@pytest.mark.parametrize("book", ["battalion", "platoon", "mass", "miniatures"])
def test_no_two_units_of_a_generated_army_share_a_name(book):
    names = [unit["name"] for unit in skirmish(rulebook(book), 45)["side"][0]["unit"]]
    assert len(set(names)) == len(names)
