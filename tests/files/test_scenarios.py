from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.state import Objective
from game.files.library import bundled_scenarios
from game.files.scenarios import load_scenario, read_scenario
from game.rules import rulebook
from game.study.skirmish import as_toml
from tests.staging import tables, unit, wall

PNG = b"\x89PNG\r\n\x1a\n"


def problems(written, settings=()):
    with pytest.raises(BadInput) as error:
        read_scenario(written, settings)
    return error.value.problems


@pytest.mark.parametrize("path", bundled_scenarios().values(), ids=bundled_scenarios())
def test_each_bundled_scenario_has_a_briefing_and_an_objective(path):
    scenario = load_scenario(path)
    assert len(scenario.briefing) > 100
    assert Battle.start(rulebook(scenario.rulebook), scenario).world.table(Objective)


def test_every_problem_is_told_at_once():
    red = [
        {"id": "a", "type": "spearmn"},
        unit("c", (2, 2), "many"),
        unit("d", (20, 2)),
        unit("e", (5, 5), 3, "Meteors"),
        unit("f", (1, 1), 11),
    ]
    found = problems(tables(red, first="rad", house_rules={"result": "at-once"}, objective=[{"kind": "hold"}]))
    assert set(found) == {
        'house_rules: no field "result"; did you mean "results"?',
        'unit "a": no type "spearmn"; did you mean "spearmen"?',
        'unit "c": units is "many", but must be a whole number',
        'unit "d": 20,2 is off the map, which runs from 0,0 to 13,13',
        'unit "e": no ability "Meteors"; did you mean "Meteor"?',
        'unit "f": units is 11, but must be from 1 to 10',
        'first: no side "rad"; did you mean "red"?',
        'objective 1: a "hold" objective takes at and points, and nothing else',
    }


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (tables([unit("B", (1, 1))]), 'already taken by "B"'),
        (tables([unit("a", (3, 2))]), '3,2 is already held by unit "a"'),
        (tables(terrain={"~": [(2, 2)]}), "2,2 is water"),
        (tables(structure=[wall((2, 2))]), "2,2 is an enemy wall"),
        (tables(structure=[wall((5, 5)), wall((5, 5), id="v")]), 'already has the structure "w"'),
        (tables([unit("a", (1, 1), 5, strength=6)]), "strength 6 is more than its 5"),
        (tables([unit("end", (1, 1))]), "a word of the orders"),
        (tables(map={"terrain": "....\n...\n...."}), "row 1 has 3 letters"),
        (tables(terrain={"x": [(1, 1)]}), 'no terrain "x" at 1,1'),
        (tables(red_side={"team": "one"}, blue_side={"team": "One"}), "nobody to fight"),
        (tables([unit("a", None), unit("c", None)], red_side={"zone": [[0, 0], [0, 0]]}), "room for 1"),
        (tables(format=2), "format 2.*update Wartable"),
        (tables(rulebook="batalion"), 'did you mean "battalion"'),
        (tables(map={"size": [201, 10]}), "from 1 to 200"),
        (tables(map={"terrain": "." * 201}), "the limit is 200x200"),
        (tables(rounds=1001), "from 1 to 1,000"),
        (tables([unit(f"u{n}", None) for n in range(2000)]), "2,001 pieces; the limit is 2,000"),
        (tables(more_sides=[{"id": f"s{n}"} for n in range(7)]), "from 2 to 8 sides"),
    ],
)
def test_a_problem_names_its_cause(written, message):
    with pytest.raises(BadInput, match=message):
        read_scenario(written)


def test_names_match_whatever_their_case_spacing_and_apostrophes():
    leader = {"Level": "10", "abilities": "DRUID’S will"}
    scenario = read_scenario(
        tables(
            [{"id": "a", "at": "2, 2", "type": "SPEARMEN", "leader": leader}],
            rulebook="Battalion",
            first="RED",
            red_side={"pro": "−2", "edge": "North", "color": "Green"},
            house_rules={"Results": "At Once"},
            structure=[wall([[7, 7], [8, 7]], "High Wall", "BLUE")],
        )
    )
    assert (scenario.first, scenario.house_rules.results, scenario.units[0].at) == ("red", "at-once", (2, 2))
    assert (scenario.sides[0].fields.pro, scenario.sides[0].side.edge) == (-2, "north")
    assert [(each.id, each.side, each.type) for each in scenario.structures] == [
        ("w-1", "blue", "high-wall"),
        ("w-2", "blue", "high-wall"),
    ]


def test_a_file_from_windows_reads_as_a_clean_one(tmp_path):
    text = as_toml(tables(name="Łódź"))
    (tmp_path / "clean.toml").write_bytes(text.encode())
    (tmp_path / "windows.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_scenario(tmp_path / "windows.toml") == load_scenario(tmp_path / "clean.toml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name = "é"'.encode("cp1252"), "line 1 is not UTF-8"),
        ("\nname = “The ford”".encode(), "line 2.*use straight quotes"),
        (b"#" * 5_000_001, "the limit is 5 MB"),
    ],
    ids=["cp1252", "curly quotes", "too large"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(BadInput, match=f"bad.toml: .*{message}"):
        load_scenario(tmp_path / "bad.toml")


def test_types_come_from_the_scenario_then_the_players_rosters_and_travel_with_the_battle(home):
    (home / "rosters").mkdir(parents=True)
    (home / "rosters" / "mine.toml").write_text(
        'rulebook = "battalion"\n[[type]]\nname = "Pikes"\nunits = 4\n[[type]]\nname = "Levy"\nunits = 2'
    )
    red = [{"id": name, "type": name, "at": [index, 0]} for index, name in enumerate(("pikes", "levy", "swordsmen"))]
    scenario = read_scenario(tables(red, type=[{"name": "Levy", "units": 7}]))
    assert [each.fields.units for each in scenario.units[:3]] == [4, 7, 9]
    assert [each["name"] for each in scenario.source["type"]] == ["Pikes", "Levy", "Swordsmen"]


def test_set_reaches_numbers_sides_pieces_types_and_abilities():
    written = tables(
        [unit("a", (2, 2), 9, "Mobile"), {"id": "c", "type": "levy", "at": [0, 0]}], structure=[wall((7, 7))]
    )
    settings = "speed=4 results=at-once red.pro=2 RED.a.units=5 b.units=6 red.a.leader.level=50 "
    settings += "type.levy.units=8 ability.mobile.speed=1 w.dc=3"
    scenario = read_scenario(written, settings.split())
    assert (scenario.house_rules.speed, scenario.house_rules.results, scenario.sides[0].fields.pro) == (4, "at-once", 2)
    assert [each.fields.units for each in scenario.units] == [5, 8, 6]
    assert (scenario.units[0].fields.leader.level, scenario.catalogues["ability"]["mobile"].speed) == (50, 1)
    assert scenario.structures[0].fields.dc == 3
    assert problems(written, ["sped=4"]) == ('--set sped=4: no house rule or number "sped"; did you mean "speed"?',)


def test_a_picture_must_be_a_picture_in_or_below_the_scenarios_folder(tmp_path):
    folder = tmp_path / "scenario"
    (folder / "art").mkdir(parents=True)
    for path in folder / "art" / "a.png", tmp_path / "outside.png":
        path.write_bytes(PNG)
    (folder / "notes.png").write_text("private")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")

    def read(name):
        return read_scenario(tables([unit("a", (1, 1), picture=name)]), path=folder / "s.toml")

    assert read("art\\a.png").pictures == {"art\\a.png": PNG}
    for name in "../outside.png", str(tmp_path / "outside.png"), "link.png", "notes.png", "missing.png":
        with pytest.raises(BadInput, match="picture"):
            read(name)


VALUES = st.recursive(
    st.booleans() | st.integers(-2, 300) | st.floats() | st.sampled_from(["", "a", "red", "hold", "1,1", "#"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "at", "name", "x"]), inner, max_size=2)
    ),
    max_leaves=5,
)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@given(st.data())
def test_a_wrong_value_anywhere_gives_a_scenario_or_a_message(data):
    written = tables(
        [unit("a", (2, 2), 9, "Mobile", type="levy", arrives=1, figure="orcs"), unit("c", None)],
        red_side={"zone": [[0, 0], [5, 5]], "team": "x", "colour": "red"},
        structure=[wall((7, 7))],
        objective=[{"kind": "hold", "at": [[1, 1]], "points": 2}, {"kind": "kill", "side": "red", "piece": "b"}],
        type=[{"name": "Levy", "units": 7}],
        house_rules={"speed": 3, "ability": {"mobile": {"speed": 1}}, "type": {"levy": {"units": 3}}},
    )
    holder, key = data.draw(st.sampled_from(list(slots(written))))
    holder[key] = data.draw(VALUES)
    with suppress(BadInput):
        assert len(read_scenario(written).sides) == 2
