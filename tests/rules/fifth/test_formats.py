"""The same two creatures, in every format and as people really save them."""

import json
import random
from pathlib import Path

import pytest

from game.engine.errors import BadInput
from game.rules.fifth.reading import read_blocks

SAMPLES = {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "blocks").iterdir())}
NEWT = {
    **{"name": "Cinder Newt", "figure": "red-dragons", "ac": 15, "hp": 68, "hit_dice": "8d10+24", "cr": "5"},
    **{"size": "large", "kind": "dragon", "speed": 40, "fly": 60, "stealth": 4, "perception": 14},
    **{"str": 18, "dex": 12, "con": 16, "int": 5, "wis": 13, "cha": 8, "saves": {"dex": 4, "con": 6}},
    **{"resist": ["lightning", "nonmagical"], "immune": ["fire", "frightened", "paralysed"], "vulnerable": ["cold"]},
    "attacks": [
        {"name": "Bite", "bonus": 7, "damage": "2d10+4 piercing + 1d6 fire", "reach": 10},
        {"name": "Claw", "bonus": 7, "damage": "1d6+4 slashing", "reach": 5},
    ],
    "multiattack": ["Bite", "Claw", "Claw"],
    "areas": [
        {"name": "Ember Breath", "shape": "cone", "size": 30, "save": "dex", "dc": 14}
        | {"damage": "6d6 fire", "half": True, "recharge": 5}
    ],
    "notes": "Warm Hide. Snow melts wherever the newt lies down.",
}
STALKER = {
    **{"name": "Reed Stalker", "figure": "militia", "ac": 13, "hp": 9, "hit_dice": "2d6+2", "cr": "1/4"},
    **{"size": "small", "kind": "humanoid", "speed": 25, "perception": 10},
    **{"str": 9, "dex": 14, "con": 12, "int": 10, "wis": 11, "cha": 7},
    "attacks": [
        {"name": "Gig", "bonus": 4, "damage": "1d6+2 piercing", "reach": 5, "range": [20, 60]},
        {"name": "Sling", "bonus": 4, "damage": "1 bludgeoning", "range": [30, 120]},
    ],
}
every_format = pytest.mark.parametrize("name", SAMPLES)


def tables(text):
    return [reading.table for reading in read_blocks(text)]


@every_format
def test_each_format_gives_the_same_creatures(name):
    assert tables(SAMPLES[name]) == [NEWT, STALKER]
    assert [reading.unmodelled for reading in read_blocks(SAMPLES[name])] == [("Warm Hide",), ()]


@every_format
def test_line_ends_trailing_spaces_and_a_byte_order_mark_change_nothing(name):
    assert tables("\ufeff" + SAMPLES[name].replace("\n", " \r\n")) == [NEWT, STALKER]


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", ["2014.txt", "2024.txt", "legacy.md", "v3.md", "sheet.csv"])
def test_letter_case_changes_only_the_notes(name, case):
    newt, stalker = tables(case(SAMPLES[name]))
    assert newt | {"notes": newt["notes"].lower()} == NEWT | {"notes": NEWT["notes"].lower()}
    assert stalker == STALKER


@pytest.mark.parametrize("name", ["2014.txt", "2024.txt", "pdf.txt"])
def test_an_empty_line_after_every_line_changes_nothing(name):
    assert tables(SAMPLES[name].replace("\n", "\n\n")) == [NEWT, STALKER]


def test_a_block_that_has_lost_its_line_ends_is_read():
    assert tables("\n".join(block.replace("\n", " ") for block in SAMPLES["2014.txt"].split("\n\n"))) == [NEWT, STALKER]


@pytest.mark.parametrize("name", ["2014.txt", "legacy.md", "v3.md", "2024.txt"])
@pytest.mark.parametrize(("marks", "missing"), [(("Armor Class", "AC 15"), "Armor Class"), (("68 (",), "Hit Points")])
def test_a_missing_number_names_its_creature_and_spares_the_others(name, marks, missing):
    lines = SAMPLES[name].split("\n")
    lines.remove(next(line for line in lines if any(mark in line for mark in marks)))
    newt, stalker = read_blocks("\n".join(lines))
    assert (newt.table, newt.errors) == (None, (f"Cinder Newt: {missing} is missing",))
    assert stalker.table == STALKER


def test_json_may_be_one_object_one_a_line_or_what_was_printed():
    records = json.loads(SAMPLES["5e-bits.json"])
    assert tables(json.dumps(records[0])) == [NEWT]
    assert tables("\n".join(map(json.dumps, records))) == [NEWT, STALKER]
    assert tables(json.dumps([NEWT, STALKER])) == [NEWT, STALKER]


def test_broken_json_says_where():
    with pytest.raises(BadInput, match="line 2, column 9: the JSON is broken"):
        read_blocks('{"name": "Newt",\n "hp": 3"ac": 2}')


@pytest.mark.parametrize("delimiter", [";", "\t", "|"])
def test_a_sheet_may_have_a_title_empty_rows_and_a_column_for_each_part_of_an_attack(delimiter):
    rows = [
        "My army,,",
        "",
        "NAME,Armour Class,hp,Attack,To Hit,Damage,Range,Attack 2,To Hit 2,Damage 2,Attacks,Motto",
        ",,,,",
        "Fen Levy,12,6,Sling,2,1d4,30/120,Flail,+3,1d8+1 bludgeoning,2,Never dry",
        "Nobody,,4",
        "Total,12,10",
    ]
    levy, nobody = read_blocks("\n".join(rows).replace(",", delimiter))
    assert levy.table["attacks"] == [
        {"name": "Sling", "bonus": 2, "damage": "1d4", "range": [30, 120]},
        {"name": "Flail", "bonus": 3, "damage": "1d8+1 bludgeoning", "reach": 5},
    ]
    assert levy.table["multiattack"] == ["Flail", "Flail", "or", "Sling", "Sling"]
    assert "Motto. Never dry" in levy.table["notes"]
    assert nobody.errors == ("Nobody: Armor Class is missing",)


def test_a_sheet_may_give_attacks_in_short():
    (levy,) = tables('name,ac,hp,speed,attacks\nLevy,12,2d8+2,30,"Pike +3, 1d10+1, reach 10; Bow +2 (1d6) 80/320"')
    assert (levy["hp"], "notes" in levy) == (11, False)
    assert levy["attacks"] == [
        {"name": "Pike", "bonus": 3, "damage": "1d10+1", "reach": 10},
        {"name": "Bow", "bonus": 2, "damage": "1d6", "range": [80, 320]},
    ]


def test_a_row_with_an_unquoted_comma_is_refused_rather_than_shifted():
    (levy,) = read_blocks("name,speed,ac,hp\nLevy,30,40,12,6")
    assert "line 2 has more cells than there are headings" in levy.errors[-1]


def test_an_object_within_a_trait_is_not_a_creature():
    trait = "Egg. It guards one, which is a\nTiny object that has AC 20; HP 50; and no wish at all to be cracked open."
    assert len(tables(SAMPLES["2024.txt"].replace("Traits\n", f"Traits\n{trait}\n"))) == 2


def test_prose_holds_no_creatures():
    assert read_blocks("Speed matters in war.\nHit points. They run out.\nLarge armies eat.") == []


@every_format
def test_a_mangled_file_never_gives_a_traceback(name):
    source = random.Random(name)
    junk = [*'\n\n"(){}[],;:|*#>-+.d0\0\ud800²', "99999999999", "null", "AC ", "Actions\n", "&#99999999999;", "1e999"]
    read = 0
    for _ in range(120):
        text = SAMPLES[name]
        for _ in range(source.randint(1, 5)):
            at = source.randrange(len(text))
            text = text[:at] + source.choice(junk) + text[at + source.choice((0, 1, 3, 60)) :]
        try:
            readings = read_blocks(text)
        except BadInput:
            continue
        assert all(bool(reading.table) != bool(reading.errors) for reading in readings)
        read += len(readings)
    assert read
