"""Stat blocks as they are written by hand, and the bundled ones."""

import msgspec
import pytest

from game.engine.errors import BadInput
from game.files import tables
from game.files.folders import ASSETS
from game.files.reading import read_toml
from game.rules.fifth.creature import Creature, creature
from game.rules.fifth.damage import damage
from game.rules.fifth.figures import figure_for
from game.rules.fifth.statblock import StatBlock

BITE = {"name": "Bite", "bonus": 4, "damage": "1d6+2"}
GUST = {"name": "Gust", "shape": "cone", "size": 30, "save": "Strength", "dc": 12, "damage": "2d6 cold"}


def block(**fields):
    return tables.read({"ac": 12, "hp": 9} | fields, StatBlock)


def made(**fields):
    return creature(block(**fields))


def test_what_is_left_out_follows_from_the_scores():
    newt = made(dex=15, wis=7, saves={"Con": 5})
    assert (newt.size, newt.speed, newt.stealth, newt.perception) == ("medium", 30, 2, 8)
    assert (newt.modifier("wis"), newt.save("dex"), newt.save("con")) == (-2, 2, 5)


def test_a_weapon_has_reach_range_or_both():
    spans = [{}, {"range": [80, 320]}, {"reach": 5, "range": "20/60"}, {"range": 120}]
    weapons = made(attacks=[BITE | span | {"name": f"w{n}"} for n, span in enumerate(spans)]).attacks
    assert [(each.reach, each.range) for each in weapons] == [(5, None), (0, (80, 320)), (5, (20, 60)), (0, (120, 120))]


def test_multiattack_resolves_to_attacks():
    newt = made(attacks=[BITE, BITE | {"name": "Tail Whip"}], multiattack=["bite", "bite", "or", "tail-whip"])
    assert [[each.name for each in routine] for routine in newt.multiattacks] == [["Bite", "Bite"], ["Tail Whip"]]


@pytest.mark.parametrize(
    ("written", "amounts"),
    [
        ("1d6+1", (4, 7, 13)),
        ("7", (7, 7, 7)),
        ("d4 − 3", (0, 1, 5)),
        ("2d10+6 piercing + 1d6 fire", (20, 32, 58)),
        ("5 (1d6 + 2) Slashing damage plus 1 cold", (6, 9, 15)),
    ],
)
def test_average_maximum_and_critical(written, amounts):
    dice = damage(written)
    assert (dice.average(), dice.maximum(), dice.critical()) == amounts


def test_defences_apply_to_each_kind():
    defences = made(resist="piercing", immune="Fire, Paralyzed", vulnerable=["cold"]).defences
    assert damage("1d6+1 piercing + 1d6 fire + 1d4 cold + 2 acid").maximum(defences) == 3 + 0 + 8 + 2
    assert damage("2d6 cold").average(defences, halved=True) == 6


def test_a_defence_against_the_nonmagical_yields_to_magic_and_to_areas():
    ghost = made(resist=["nonmagical"], areas=[GUST | {"damage": "8 slashing"}])
    amounts = [damage(each).maximum(ghost.defences) for each in ("8", "8 slashing", "8 magical slashing", "8 fire")]
    assert amounts == [4, 4, 8, 8]
    assert ghost.areas[0].damage.maximum(ghost.defences) == 8


def test_a_creature_can_be_stored_and_hashed():
    newt = made(attacks=[BITE], multiattack=["bite"] * 2, areas=[GUST | {"recharge": "5–6"}], immune=["prone"])
    assert {msgspec.json.decode(msgspec.json.encode(newt), type=Creature)} == {newt}
    assert (newt.areas[0].save, newt.areas[0].recharge, newt.condition_immunities) == ("str", 5, ("prone",))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"attacks": [BITE | {"damage": "lots"}]}, 'attack "Bite": damage: "lots" is not dice'),
        ({"attacks": [BITE | {"damage": "60d6 + 41d6"}]}, "has 101 dice; the limit is 100"),
        ({"attacks": [BITE | {"damage": "1d6 fyre"}]}, 'did you mean "fire"'),
        ({"attacks": [BITE | {"range": [60, 20]}]}, "the normal range and then the long one"),
        ({"attacks": [{"name": "Bite", "damage": "1"}]}, 'attacks: "Bite": bonus is missing'),
        ({"attacks": [BITE, BITE]}, 'two of its attacks are called "bite"'),
        ({"attacks": [BITE], "multiattack": ["byte"]}, 'multiattack: no attack "byte"; did you mean "Bite"'),
        ({"areas": [GUST | {"size": 0}]}, 'area "Gust": a cone needs a size'),
        ({"areas": [GUST | {"recharge": 7}]}, "must be a face of a d6"),
        ({"areas": [GUST | {"condition": "sad"}]}, 'no condition "sad"'),
        ({"resist": ["prone"]}, 'resist: no kind of damage "prone"'),
    ],
)
def test_a_fault_is_named(fields, cause):
    with pytest.raises(BadInput, match=cause):
        made(**fields)


@pytest.mark.parametrize(
    ("name", "fields", "figure"),
    [
        ("Fen Warden", {"attacks": [BITE | {"name": "Longbow"}]}, "archers"),
        ("Orc Pikeman", {"attacks": [BITE | {"name": "Pike"}]}, "orc-spears"),
        ("Barrow Walker", {"kind": "undead", "attacks": [BITE]}, "zombies"),
        ("Moor Hound", {"kind": "beast", "size": "large"}, "dire-wolves"),
        ("Crag Screamer", {"kind": "monstrosity", "size": "large", "fly": 80}, "griffons"),
        ("Giant Snail", {"kind": "beast", "size": "huge"}, "mastodons"),
        ("Hill Dwarves", {}, "dwarves"),
        ("Orcish Raider", {}, "orcs"),
        ("Old Stoneface", {"kind": "giant", "size": "huge"}, "hill-giants"),
    ],
)
def test_a_figure_fits(name, fields, figure):
    assert figure_for(block(**fields), name) == figure


def test_every_bundled_type_is_sound_and_its_hit_points_are_its_dice():
    types = read_toml(ASSETS / "mass" / "roster.toml")["type"]
    assert sum(bool(entry.get("unique")) for entry in types) == 8
    for entry in types:
        each = made(**{name: value for name, value in entry.items() if name not in ("name", "figure", "unique")})
        assert each.attacks
        assert entry.get("unique") or damage(each.hit_dice).average() == each.hp, entry["name"]


def test_nonmagical_covers_the_kinds_that_are_listed_after_it():
    listed = made(resist="nonmagical bludgeoning, piercing, and slashing; fire").defences
    assert listed == made(resist=["nonmagical", "fire"]).defences
    assert made(resist="nonmagical slashing; piercing").defences.resist == ("nonmagical slashing", "piercing")
