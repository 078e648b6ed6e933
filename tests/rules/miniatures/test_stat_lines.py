"""Stat lines as people type them, conversion both ways, and the fields of a scenario."""

import random
from contextlib import suppress

import pytest
from click.testing import CliRunner

from game.cli import wartable
from game.engine.errors import BadInput
from game.files.rosters import roster
from game.rules import rulebook
from game.rules.miniatures.components import Stats, line_of
from game.rules.miniatures.statline import Line, read_line
from tests.rules.miniatures.staging import FIREBALL, GOBLIN, GUARD, alone, goblins, guards, hero, illegal, piece, play


@pytest.mark.parametrize(
    "written",
    [
        GOBLIN,
        GOBLIN.upper() + ";",
        GOBLIN.lower() + " ; ",
        GOBLIN.replace(" ", ""),
        GOBLIN.replace(" ", "\u00a0 "),
        GOBLIN.replace("Disengage ", "Disengage\n"),
        *(GOBLIN.replace("-", minus) for minus in "\u2212\u2013\u2014\u2011"),
        "AB + 4 ; AC 15 ; HD 2 ; MV 30 ft. ; ML - 1 ; Nimble  Escape",
        "AB: 4, AC: 15, HD: 2, MV: 30, ML: -1, nimble-escape.",
        "ML -1; MV 30; HD 2; AC 15; AB +4; Special rules: Nimble Escape (bonus action)",
    ],
)
def test_a_line_is_read_however_it_is_typed(written):
    assert read_line(written) == Line(4, 15, 2, 30, -1, ("Nimble Escape",))


@pytest.mark.parametrize(
    ("rules", "specials", "notes"),
    [
        ("Reach; Fearsome", ("Reach", "Fearsome"), ()),
        ("fearsome, reach 10 ft.", ("Reach", "Fearsome"), ()),
        ("Reach, Pack Tactics", ("Reach",), ("Pack Tactics",)),
        ("Reach: two ranks fight, if in order", ("Reach",), ()),
        ("Fearsome Roar: once a day, loudly", (), ("Fearsome Roar: once a day, loudly",)),
        ("AC +2 against arrows", (), ("AC +2 against arrows",)),
    ],
)
def test_other_special_rules_are_notes(rules, specials, notes):
    assert read_line(f"{GUARD}; {rules}") == Line(3, 16, 2, 30, 0, specials, notes)


def test_a_note_is_on_the_card():
    battle = alone(guards(stats=f"{GUARD}; Shield Wall: +2 AC"))
    assert "Shield Wall: +2 AC" in str(battle.rules.card(battle.world, "a"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("AC 16; ", "", "AC"),
        ("AC 16", "AC sixteen", "AC"),
        ("AC 16", "AC 1 6", "after AC"),
        ("AC 16", "AC 16; AC 15", "AC is given twice"),
        ("HD 2", "HD 0", "HD is 0"),
        ("HD 2", "HD 2d8", "HD"),
        ("HD 2", "HD 1/2", "HD"),
        ("HD 2", "HD 2.5", "HD"),
        ("MV 30", 'MV 6"', "MV is in points"),
        ("MV 30", "MV -5", "MV is -5"),
        ("MV 30", "MV " + "9" * 5000, "MV"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_line_is_refused_with_the_unit_and_the_cause(old, new, cause):
    message = illegal([guards(stats=GUARD.replace(old, new))])
    assert 'unit "a"' in message and cause in message


def test_a_garbled_line_is_refused_or_can_be_written_out_and_read_again():
    source, read = random.Random(1), 0
    for _ in range(1500):
        letters = list(GOBLIN)
        for _ in range(source.randint(1, 3)):
            letters[source.randrange(len(letters))] = source.choice(["", "\0", *";:,.+-−( 09d/²٣İ"])
        with suppress(BadInput):
            line = read_line("".join(letters))
            assert str(read_line(str(line)))[:32] == str(line)[:32]
            read += 1
    assert 100 < read < 1400


def typed(name, **more):
    return {"id": "a", "at": [10, 15], "type": name, "stands": 1} | more


@pytest.mark.parametrize(("name", "written"), [("guard", GUARD), ("goblin", GOBLIN)])
def test_the_roster_converts_to_the_lines_of_the_text(name, written):
    assert line_of(alone(typed(name)).world, "a") == read_line(written)


def test_every_creature_of_the_mass_roster_converts():
    entries = roster(rulebook("mass"))[0]
    battle = alone(*(typed(name, id=name + "-x", at=[1 + n % 20, 6 + n // 20]) for n, name in enumerate(entries)))
    for name, entry in entries.items():
        line, best = line_of(battle.world, name + "-x"), max(attack["bonus"] for attack in entry["attacks"])
        assert (line.ab, line.ac, line.mv) == (best, entry["ac"], entry.get("speed", 30))
        assert line.ml == (entry.get("wis", 10) - 10) // 2
        assert "hit_dice" not in entry or line.hd == int(entry["hit_dice"].partition("d")[0])


def test_an_imported_creature_converts():
    block = (
        "Bog Lurker\nLarge monstrosity, unaligned\nArmor Class 13\nHit Points 45 (6d10 + 12)\nSpeed 40 ft.\n"
        "STR DEX CON INT WIS CHA\n17 (+3) 10 (+0) 14 (+2) 3 (-4) 14 (+2) 6 (-2)\nChallenge 2 (450 XP)\nActions\n"
        "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage.\n"
    )
    assert CliRunner().invoke(wartable, ["import", "-"], input=block).exit_code == 0
    assert line_of(alone(typed("Bog Lurker")).world, "a") == Line(5, 13, 6, 40, 2)


def test_a_line_alone_makes_a_creature():
    own = alone(guards(stats="AB +3; AC 16; HD 3; MV 25; ML +0")).world.get("a", Stats).creature
    (strike,) = own.attacks
    assert (own.ac, own.hp, own.speed, strike.bonus, strike.damage.average()) == (
        16,
        15,
        25,
        3,
        pytest.approx(4.5, 0.2),
    )
    assert alone(guards(speed=40)).world.get("a", Stats).creature.speed == 40
    assert alone(guards(), hero(at=(3, 20), hp=None)).strength("h") == 25


def test_cost():
    battle = alone(guards(), guards("c", (20, 20), 3, range=50, stats="AB +4; AC 16; HD 4; MV 30; ML +1"))
    assert piece(battle, "a")["cost"] == round(8 * 2**0.85, 2)
    assert piece(battle, "c")["cost"] == round(3 * 4**0.85 * 1.085**2 * 2.7, 2)


@pytest.mark.parametrize(
    ("red", "cause"),
    [
        ([guards(stats=None)], "stats is missing"),
        ([guards(stands=None)], "stands is missing"),
        ([guards(stands=201)], "200"),
        ([guards(files=0)], "files"),
        ([guards(facing="north")], "facing"),
        ([guards(strength=9)], "strength"),
        ([guards(spells=[FIREBALL])], "only a hero"),
        ([guards(at=(1, 15))], "edge of the table"),
        ([guards(at=(10, 14))], "overlaps"),
        ([guards(at=(1e300, 14))], "at"),
        ([guards(at=(float("nan"), 14))], "at"),
        ([guards(), hero(attached="b")], 'no unit "b"'),
        ([guards(), hero(attached="a", stands=2)], "one figure"),
        ([guards(), hero(attached="a", spells=[FIREBALL | {"dc": 15, "hits": 0}])], "hits or morale"),
        ([hero(at=(3, 20), general=True), hero("g", (5, 20), general=True)], "2 generals"),
    ],
)
def test_bad_fields_are_named(red, cause):
    assert cause in illegal(red, [goblins()])


def test_the_state_gives_inches_facing_files_and_hits():
    battle = play(alone(guards(at=(10.25, 15), facing=-90)), "a files 2")
    found = piece(battle, "a")
    assert [found[name] for name in ("at", "facing", "files", "hits", "board")] == [[10.25, 15], 270, 2, 0, "table"]
    assert piece(battle, "b")["facing"] == 180
