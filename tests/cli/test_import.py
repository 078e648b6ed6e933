"""`wartable import`, and the calls that a paste box makes."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli import import_, wartable
from game.engine.errors import BadInput
from game.files import imports, rosters
from game.rules import rulebook

BLOCKS = Path(__file__).parents[1] / "rules" / "fifth" / "blocks"
SHEET = "name,ac,hp,speed\n"
OWN = """# My levies
rulebook = "mass"

[[type]]
name = "Fen Levy"
# they got shields in spring
ac = 12
hp = 6

# The good ones
[[type]]
name = "Fen Guard"   # do not touch
ac = 15
hp = 9
"""


@pytest.fixture
def own(home):
    path = home / "rosters" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(OWN)
    return path


def run(*words, given=None):
    return CliRunner().invoke(wartable, ["import", *map(str, words)], input=given, catch_exceptions=False)


def roster(book="mass"):
    entries, problems = rosters.roster(rulebook(book))
    assert not problems
    return entries


def test_it_shows_what_it_read_and_saves_it():
    result = run(BLOCKS / "pdf.txt")
    assert result.exit_code == 0
    assert "Bite: +7 to hit, 2d10+4 piercing + 1d6 fire, reach 10 ft." in result.stdout
    assert "Not modelled, kept as notes: Warm Hide" in result.stdout
    assert [roster()[name] for name in ("cinder-newt", "reed-stalker")] == json.loads(
        run("--json", BLOCKS / "v3.md").stdout
    )


def test_json_only_prints(home):
    result = run("-", "--json", given=(BLOCKS / "sheet.csv").read_bytes())
    assert [(each["name"], each["ac"]) for each in json.loads(result.stdout)] == [
        ("Cinder Newt", 15),
        ("Reed Stalker", 13),
    ]
    assert not home.exists()


def test_a_bad_creature_is_named_and_the_others_are_saved():
    result = run("-", given=SHEET + "Nobody,,4,30\nFen Levy,12,6,30")
    assert (result.exit_code, result.stderr) == (2, "standard input: Nobody: Armor Class is missing\n")
    assert "fen-levy" in roster()


@pytest.mark.parametrize(("given", "cause"), [("Dear diary", "no stat block was found"), (b"\xff\xfe", "not UTF-8")])
def test_a_file_without_creatures_is_refused(given, cause, home):
    result = run("-", given=given)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not home.exists()


def test_importing_twice_changes_nothing(home):
    run(BLOCKS / "2014.txt")
    assert "Already in the roster, unchanged: 2 types" in run(BLOCKS / "2024.txt").stdout
    assert [path.name for path in (home / "rosters").iterdir()] == ["2014.toml"]


def test_nothing_is_displaced_unasked(own):
    result = run("-", given=SHEET + "fen-levy,19,6,30\nGoblin,19,6,30")
    assert "Skipped Fen-levy: your roster has a different" in result.stdout
    assert "Skipped Goblin: the game comes with a different Goblin; rename it, or add --replace" in result.stdout
    assert (own.read_text(), roster()["goblin"]["ac"]) == (OWN, 15)


def test_replacing_keeps_comments_and_the_other_entries(own):
    run("-", "--replace", given=SHEET + "Fen Levy,19,6,30\nGoblin,19,6,30")
    assert (roster()["fen-levy"]["ac"], roster()["goblin"]["ac"]) == (19, 19)
    assert own.read_text().startswith("# My levies\n")
    assert own.read_text().endswith("# they got shields in spring\n" + OWN[OWN.index("\n# The good") :])


def test_a_terminal_is_asked(own, tmp_path, monkeypatch):
    monkeypatch.setattr(import_, "_is_terminal", lambda: True)
    sheet = tmp_path / "new.csv"
    sheet.write_text(SHEET + "Fen Levy,19,6,30\nFen Guard,19,6,30")
    run(sheet, given="n\ny\n")
    assert (roster()["fen-levy"]["ac"], roster()["fen-guard"]["ac"]) == (12, 19)


def test_an_entry_written_since_the_text_was_read_is_not_lost(own):
    offers = imports.offers(SHEET + "Newcomer,19,6,30")
    own.write_text(OWN.replace("Fen Levy", "Newcomer"))
    with pytest.raises(BadInput, match="nothing was saved"):
        imports.save(offers)
    assert roster()["newcomer"]["ac"] == 12


def test_creatures_of_one_name_are_numbered_and_repeats_left_out():
    offers = imports.offers(SHEET + "Levy,12,6,30\nLevy,12,6,30\nLevy,14,6,30")
    assert [(offer.reading.table["name"], offer.reading.table["ac"]) for offer in offers] == [
        ("Levy", 12),
        ("Levy 2", 14),
    ]


def test_a_roster_of_any_rulebook_is_imported():
    result = run(
        "-", given='rulebook = "platoon"\n[[type]]\nname = "Fen Levy"\nac = 3\n[[type]]\nname = "Bad"\nacc = 3'
    )
    assert 'type "Bad": no field "acc"' in result.stderr
    assert roster("platoon")["fen-levy"] == {"name": "Fen Levy", "ac": 3}


def test_awkward_text_survives_the_file_and_a_name_is_no_path(home):
    (offer,) = imports.offers('name,ac,hp,motto\n"../Łoś ""Big""",12,6,"a \\ b """""" c"')
    (path,) = imports.save([offer], offer.reading.name)
    assert path.parent == home / "rosters"
    assert offer.reading.table in roster().values()


def test_a_long_roster_is_read_again_once_it_is_edited(home):
    (path,) = imports.save(imports.offers(SHEET + "\n".join(f"Levy {n},12,6,30" for n in range(400))))
    assert list((home / "cache").iterdir())
    assert roster()["levy-7"]["ac"] == 12
    path.write_text(path.read_text().replace("ac = 12", "ac = 13"))
    assert roster()["levy-7"]["ac"] == 13
    assert "levy-7" not in roster("platoon")
