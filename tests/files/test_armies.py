"""Army files, fielding them, and the survivors of a battle."""

import base64

import pytest
from click.testing import CliRunner

from game.cli import check_
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.state import Gone, Piece, Position, Side, Strength, armies, round_of
from game.files import barracks, library
from game.files.armies import Army
from game.files.hints import drafting
from game.files.reading import parse_toml, read_toml
from game.files.records import Record
from game.files.recruiting import allow_recruits
from game.files.scenarios import COLOURS, read_scenario
from game.files.tables import fields_of
from game.rules import rulebook
from game.study.appraisal import appraise, cost, faults, setting
from game.study.fielding import field, scenario_with, skirmish_with
from game.study.survivors import survivors

BOOKS = "battalion", "mass", "miniatures", "platoon"
PNG = b"\x89PNG and the rest"
BY_HAND = """# The old guard
rulebook = "battalion"
Name = "The Iron Hand"
color = "Green"
PRO = 1  # drilled

[[unit]]
type = "pikes"

[[unit]]
type = "Pikes"
strength = 3

[[unit]]
name = "Sir Ulf's Own"
units = 9
leader = { level = 10, abilities = ["defender"] }

[[type]]
name = "Pikes"
units = 7
"""


def made(name, types=3):
    """Some of the roster, and a unit and a hero of the player's own."""
    army = Army(rulebook(name), {"name": "Ours", "colour": "green"})
    for entry in list(army.roster.values())[:types]:
        army.units.append(army.recruit(entry))
    for kind in "unit", "hero":
        army.units.append(army.christened(army.drafting.fresh(kind), f"Our {kind}"))
    army.units[-1]["picture"] = army.keep_picture("face", PNG)
    army.organise()
    return army


def begun(scenario):
    battle = Battle.start(rulebook(scenario.rulebook), scenario, 1)
    record = Record.begin(battle, scenario, {side.id: "human" for side in scenario.sides})
    allow_recruits(record)
    return record


def deployed(scenario):
    record = begun(scenario)
    while not round_of(record.battle.world):
        record.battle.play("end")
    if record.battle.question:
        record.battle.play("pass")
    return record


@pytest.mark.parametrize("name", BOOKS)
def test_every_field_has_words(name):
    rules = rulebook(name)
    given, schema = drafting(rules).hints, rules.schema
    for struct in {schema.house_rules, schema.side, schema.unit, schema.structure, *given}:
        assert set(given.get(struct, ())) == set(fields_of(struct))


@pytest.mark.parametrize("name", [*BOOKS, "toy"])
def test_every_type_and_every_fresh_piece_has_a_card_and_a_cost(name):
    army = Army(rulebook(name))
    pieces = [*map(army.recruit, army.roster.values()), army.christened(army.drafting.fresh("unit"), "New")]
    assert [(each["name"], seen.problems) for each in pieces if not (seen := appraise(army, each)).cost] == []


def test_a_platoon_unit_derives_its_hit_points_and_attacks():
    gnolls = {"id": "g", "form": "IF", "ac": 4, "hd": 2, "troops": 30, "damage": "2d4"}
    seen = appraise(Army(rulebook("platoon")), gnolls)
    assert (seen.strength, seen.card.figures[0].value) == ("16 uhp", "4×9")


def test_abilities_are_bought_against_a_leaders_points():
    army = Army(rulebook("battalion"))
    stock = army.drafting.stock("abilities", {"level": 10, "abilities": ["defender"]}, setting(army))
    refusals = {ware.name: ware.refusal for ware in stock.wares}
    assert (stock.purses[0][1:], refusals["Champion"], refusals["Commanding Presence"]) == (
        (1, 2),
        None,
        "It would take level 15",
    )


def test_spells_are_offered_by_list_and_slot():
    army, cleric = Army(rulebook("platoon")), {"calling": "cleric", "slots": [1, 1], "spells": ["bless"]}
    refusals = {ware.name: ware.refusal for ware in army.drafting.stock("spells", cleric, setting(army)).wares}
    assert "Fireball" not in refusals
    assert (refusals["Darkness"], refusals["Bless"]) == (None, "His level 2 slots are full")


@pytest.mark.parametrize("name", BOOKS)
def test_an_army_comes_back_whole_from_its_file(name):
    army = made(name)
    assert (barracks.load_army(barracks.save(army).path).army, faults(army)) == (army, {})


def test_a_file_holds_the_types_that_came_from_the_players_roster(home):
    (roster := home / "rosters" / "mine.toml").parent.mkdir(parents=True)
    roster.write_text('rulebook = "battalion"\n[[type]]\nname = "Pikes"\nunits = 7\n')
    army = Army(rulebook("battalion"), {"name": "Ours"})
    army.units = [army.recruit(army.roster["pikes"]), army.recruit(army.roster["levy"])]
    path = barracks.save(army).path
    worth = cost(army)
    roster.unlink()
    assert cost(barracks.load_army(path).army) == worth > 0
    assert [each["name"] for each in read_toml(path)["type"]] == ["Pikes"]


def test_a_file_written_by_hand_is_checked_and_keeps_its_comments(tmp_path):
    (path := tmp_path / "hand.toml").write_text(BY_HAND + 'picture = "pike.png"\n')
    (tmp_path / "pike.png").write_bytes(PNG)
    assert "a sound army of 3 pieces" in CliRunner().invoke(check_.command, [str(path)]).output
    kept = barracks.load_army(path)
    army = kept.army.copy()
    army.side["pro"] = 2
    barracks.save(army, kept)
    text = path.read_text()
    assert "# The old guard" in text and "PRO = 2  # drilled" in text and base64.b64encode(PNG).decode() in text
    assert barracks.load_army(path).army == army


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("defender", "meteor", "abilities cost"),
        ('type = "pikes"', 'type = "pike"', 'did you mean "Pikes"'),
        ("strength = 3", "strength = 9", "more than its 7"),
        ("PRO = 1", "pro = 9", "must be from -3 to 3"),
        ("PRO = 1", "format = 2", "update Wartable"),
        ("Green", "Greem", 'did you mean "green"'),
        ("units = 9", 'units = 9\npicture = "../x.png"', "in or below the army's folder"),
        ("units = 7", 'units = 7\n[[portrait]]\nname = "a"\ndata = "?"', "not base 64"),
    ],
)
def test_check_names_what_is_wrong(tmp_path, old, new, said):
    (path := tmp_path / "hand.toml").write_text(BY_HAND.replace(old, new))
    assert said in str(CliRunner().invoke(check_.command, [str(path)]).exception)


def test_saving_never_replaces_another_file_unasked():
    first = barracks.save(made("battalion"))
    with pytest.raises(barracks.InTheWay, match="already have ours"):
        barracks.save(made("mass"))
    first.path.write_bytes(first.content + b"# edited elsewhere\n")
    with pytest.raises(barracks.InTheWay, match="has changed"):
        barracks.save(first.army, first)
    barracks.save(made("mass"), replace=True)
    assert (barracks.folder() / "deleted" / "ours.toml").read_bytes().endswith(b"elsewhere\n")


@pytest.mark.parametrize("scenario", ["ford", "bridgegate", "thistlewick", "crow-tower"])
def test_an_army_deploys_on_either_side_of_a_scenario(scenario):
    written = read_toml(library.locate(scenario))
    army = made(written["rulebook"])
    for side in (each["id"] for each in written["side"]):
        record = deployed(scenario_with(written, {side: army}))
        world = record.battle.world
        assert sorted(
            world.get(each, Piece).name for each in armies(world)[side] if world.has(each, Position)
        ) == sorted(unit["name"] for unit in army.units)
        assert PNG in record.header.pictures.values()


def test_fielding_keeps_ids_types_colours_and_objectives_apart():
    written = {
        "rulebook": "battalion",
        "map": {"size": [8, 8]},
        "type": [{"name": "Pikes", "units": 2}],
        "side": [
            {"id": "green", "unit": [{"id": "pikes", "type": "pikes", "at": [0, 7]}]},
            {"id": "blue", "tec": 2, "unit": [{"id": "king", "units": 1, "at": [0, 0]}]},
        ],
        "objective": [{"kind": "kill", "side": "green", "piece": "king"}],
    }
    scenario = read_scenario(field(written, "blue", barracks.read_army(parse_toml(BY_HAND))).tables)
    assert {unit.id: unit.fields.units for unit in scenario.units} == {
        "pikes": 2,
        "pikes-3": 7,
        "pikes-2": 7,
        "sir-ulfs-own": 9,
    }
    blue = scenario.sides[1]
    assert (blue.fields.pro, blue.fields.tec, blue.side.colour) == (1, 0, "#2f72d0")
    assert (scenario.objectives[0].piece, written["side"][1]["unit"][0]["id"]) == ("sir-ulfs-own", "king")
    with pytest.raises(BadInput, match="of the mass rulebook"):
        field(written, "blue", made("mass"))


@pytest.mark.parametrize("name", BOOKS)
def test_a_skirmish_finds_a_match_and_the_survivors_keep_their_losses(name):
    army = made(name, 5)
    record = deployed(skirmish_with(army.rules, {"blue": army}, 0, 3))
    battle, (hurt, lost) = record.battle, (unit["id"] for unit in army.units[:2])
    red = sum(battle.rules.worth(battle.world, each) for each in armies(battle.world)["red"])
    assert 0.8 < red / cost(army) < 1.25
    battle.play(f"gm set {hurt} strength 2", f"gm remove {lost}")
    left = barracks.load_army(barracks.save(survivors(record, "blue")).path).army
    again = begun(skirmish_with(army.rules, {"red": left}, 4, 5))
    world = again.battle.world
    assert {each: world.get(each, Strength).now for each in armies(world)["red"]} == {
        each: battle.world.get(each, Strength).now for each in armies(battle.world)["blue"] if each != lost
    }
    assert (world.get("red", Side).colour, list(again.header.pictures.values())) == ("#1f8f6a", [PNG])


def test_armies_keep_their_colours_in_a_skirmish_unless_they_share_one():
    def colours(**wanted):
        given = {side: made("battalion") for side in wanted}
        for side, army in given.items():
            army.side["colour"] = wanted[side]
        names = {code: name for name, code in COLOURS.items()}
        return [names[side.side.colour] for side in skirmish_with(rulebook("battalion"), given, 4, 1).sides]

    assert colours(blue="red") == ["black", "red"]
    assert colours(blue="red", red="blue") == ["blue", "red"]
    assert len({*colours(blue="red", red="red")}) == len({*colours(blue="blue", red="blue")}) == 2


def test_a_lost_general_is_succeeded_and_the_routed_may_return():
    army = made("platoon")
    army.units += [
        army.recruit(army.roster["knight"]),
        army.recruit(army.roster["lieutenant"]) | {"attached": "bowmen"},
    ]
    record = deployed(skirmish_with(army.rules, {"blue": army}, 4, 3))
    record.battle.play("gm remove our-hero", "gm remove bowmen", 'gm add blue 1,9 {type = "ogres", id = "late"}')
    record.battle.world.update("bowmen", Gone, fate="routed", strength=4)
    left = survivors(record, "blue")
    tables = {unit["id"]: unit for unit in left.units}
    assert (faults(left), tables["knight"]["general"], "bowmen" in tables, "late" in tables) == ({}, True, False, True)
    assert next(unit["strength"] for unit in survivors(record, "blue", True).units if unit["id"] == "bowmen") == 4
