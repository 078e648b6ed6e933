"""The roster cell by cell, the two scales, and users' own units and heroes."""

import pytest

from game.engine.state import Strength
from game.rules.platoon.components import Hero, Troops
from tests.rules.platoon.staging import FIRM, casting, fight, general, illegal, lost, needs, refused, unit, used_up
from tests.staging import legal, play

# N, form, move, AC, HD, uhp, morale, save, melee, missile, points, then what else the row says.
UNITS = """
light-infantry       120 LF 2/4/6  3  1-1 6  -1 F0  2x11 2x11r2 4
heavy-infantry       120 FF 1/2/3  6  1-1 6  0  F0  2x11 -      4  spear
bowmen               120 LF 2/4/6  2  1-1 6  -1 F0  1x11 2x11r5 4  bow
crossbowmen          120 FF 2/3/4  4  1-1 6  0  F0  1x11 2x11r9 5
light-cavalry        60  LM 4/8/12 3  1-1 6  1  F0  2x11 2x11r2 7  c1
heavy-cavalry        60  FM 3/6/9  6  1-1 6  2  F0  2x11 -      7  c3
elf-spearmen         120 FF 2/3/4  5  1+1 10 0  E1  2x9  -      8  spear
elf-longbowmen       120 LF 2/3/4  4  1+1 10 0  E1  2x9  2x9r7  8  bow
dwarf-heavy-infantry 120 FF 1/2/3  6  1   8  0  D1  2x10 -      6  spear
dwarf-crossbowmen    120 FF 2/3/4  4  1   8  0  D1  1x10 2x10r9 6
orc-infantry         120 IF 2/4/6  3  1   8  0  F1  2x10 -      3
orc-crossbowmen      120 IF 2/4/6  3  1   8  0  F1  1x10 2x10r8 4
goblin-slingers      120 IF 1/2/3  3  1-1 6  -1 F0  1x11 2x11r4 2
goblin-wolf-riders   60  IM 3/5/7  3  1-1 6  2  F1  3x8  -      10 c1
skeletons            120 FF 2/4/6  2  1   8  0  F1  2x10 -      4  undead
zombies              120 IF 1/2/3  1  2   16 0  F1  2x9  -      5  undead
ogres                60  IF 2/3/4  4  4+1 17 2  F4  3x6  -      14 large
wyverns              20  FL 4/8/12 6  7   9  1  F4  3x4  -      13 huge
hill-giants          20  IF 2/4/6  5  8   11 0  F8  3x3  2x3r5  11 huge
mastodons            8   IF 2/4/6  6  15  8  0  F8  2x0  -      16 c2 gigantic
dragon-turtles       4   IF 1/1/2  11 30  8  2  F14 4x-4 -      28 colossal
"""
# Calling, level, move, AC, hp, throw, dice, attacks, save, Ld/St/Mo and points.
HEROES = """
captain       fighter 7  3/6/9 8 42 6 1/8/4 6 F7  6/2/3 12
knight        fighter 5  2/4/6 6 28 7 1/8/2 4 F5  4/1/2 6
chieftain     fighter 5  2/4/6 6 28 7 1/8/2 4 F5  4/1/2 6
lieutenant    fighter 3  2/4/6 5 16 9 1/6/2 2 F3  3/0/1 2
sub-chieftain fighter 3  2/4/6 5 16 9 1/6/2 2 F3  3/0/1 2
priest        cleric  7  2/3/4 7 28 7 1/6/1 2 C7  5/1/1 12
mage          mage    5  2/4/6 1 14 9 1/4/0 1 M5  4/2/0 8
wizard        mage    11 2/4/6 3 27 7 1/4/0 1 M11 4/3/0 30
"""
SAVING = {
    "F0": "16/15/17/18",
    "F1": "15/14/16/17",
    "F3": "14/13/15/16",
    "F4": "13/12/14/15",
    "F5": "12/11/13/14",
    "F7": "11/10/12/13",
    "F8": "10/9/11/12",
    "F14": "6/5/7/8",
    "D1": "11/10/13/13",
    "E1": "14/14/16/16",
    "C7": "10/7/13/12",
    "M5": "12/12/14/11",
    "M11": "10/10/12/9",
}
SPELLS = {
    "priest": (["darkness", "bless", "prayer", "dispel-magic", "flame-strike"], [2, 2, 2, 1, 1]),
    "mage": (["sleep", "gust-of-wind", "fireball", "fear"], [2, 2, 1, 0]),
    "wizard": (["sleep", "gust-of-wind", "fireball", "fear", "cloudkill", "death-spell"], [4, 3, 3, 3, 2, 1]),
}


def numbers(cell, between="/", times=1):
    return tuple(int(number) * times for number in cell.split(between))


def raised(type=None, rules=None, **fields):
    """The numbers and full strength of a piece."""
    world = fight([unit("a", (5, 6)), unit("x", (9, 9), type, **fields)], rules=rules).world
    return world.get("x", Troops), world.get("x", Strength).full, world.find("x", Hero)


@pytest.mark.parametrize(("scale", "times"), [("company", 1), ("platoon", 2)])
@pytest.mark.parametrize("row", UNITS.strip().splitlines(), ids=lambda row: row.split()[0])
def test_roster_units(row, scale, times):
    type, count, form, move, ac, hd, uhp, morale, save, melee, missile, points, *notes = row.split()
    shots, _, reach = missile.partition("r")
    expected = Troops(
        form=form,
        move=numbers(move, times=times),
        ac=int(ac),
        hd={"1-1": 0.75, "1+1": 1.25, "4+1": 4.25}.get(hd) or int(hd),
        morale=int(morale),
        saves=numbers(SAVING[save]),
        melee=numbers(melee, "x"),
        missile=numbers(shots, "x") if reach else None,
        range=int(reach or 0) * times,
        charge=sum(int(note[1]) for note in notes if len(note) == 2),
        spear="spear" in notes,
        bow="bow" in notes,
        undead="undead" in notes,
        size=next((note for note in notes if note in ("large", "huge", "gigantic", "colossal")), "man-sized"),
        headcount=int(count) // times**2,
        points=int(points),
    )
    assert raised(type, {"scale": scale})[:2] == (expected, int(uhp))


@pytest.mark.parametrize("row", HEROES.strip().splitlines(), ids=lambda row: row.split()[0])
def test_roster_heroes(row):
    type, calling, level, move, ac, hp, throw, dice, attacks, save, command, points = row.split()
    troops, strength, hero = raised(type, role="pc")
    assert (hero.calling, hero.level, hero.dice, (hero.ld, hero.st, hero.mo)) == (
        calling,
        int(level),
        numbers(dice),
        numbers(command),
    )
    assert (troops.move, troops.ac, strength) == (numbers(move, times=2), int(ac), int(hp))
    assert (troops.melee, troops.saves, troops.points) == (
        (int(attacks), int(throw)),
        numbers(SAVING[save]),
        int(points),
    )


@pytest.mark.parametrize("type", SPELLS)
def test_roster_heroes_have_so_many_slots_and_no_more(type):
    full = [spell for spell, slots in zip(*SPELLS[type], strict=True) for _ in range(slots)]
    assert raised(type, spells=full)[2].level >= 5
    for level, (spell, slots) in enumerate(zip(*SPELLS[type], strict=True), 1):
        message = illegal([unit("a", (5, 6)), unit("x", (9, 9), type, spells=[*full, spell])])
        assert all(words in message for words in (f"level {level}", f"has {slots} slot", "roster.heroes"))


def test_roster_heroes_keep_to_their_own_list():
    assert "not on the arcane list" in illegal([general("g", (5, 7), "wizard", spells=["bless"]), unit("a", (5, 6))])
    assert "fireball" in illegal([general("g", (5, 7), "wizard", spells=["firebal"]), unit("a", (5, 6))])


@pytest.mark.parametrize(("face", "loss"), [(16, 5), (17, 3)])
def test_save_throw_is_one_d20_for_the_whole_unit(face, loss):
    battle = casting("fireball", [unit("b", (5, 2), uhp=12)], type="mage")
    assert lost(play(battle, "g cast fireball b", face, *FIRM), "b") == loss


@pytest.mark.parametrize(("scale", "rates", "javelins"), [("company", (2, 4, 6), 2), ("platoon", (4, 8, 12), 4)])
def test_example_light_infantry_move_and_throw_twice_as_far_at_platoon_scale(scale, rates, javelins):
    def facing_enemy(gap):
        red = [general("g", (4, 13)), unit("a", (5, 13), "light-infantry")]
        return fight(red, [unit("b", (5, 13 - gap))], rules={"scale": scale})

    march, hustle, charge = rates
    battle = facing_enemy(13)
    for verb, hexes in ("march", march), ("hustle", hustle):
        assert (legal(battle, f"a {verb} 5,{13 - hexes}"), legal(battle, f"a {verb} 5,{12 - hexes}")) == (True, False)
    assert legal(facing_enemy(charge + 1), "a charge b")
    assert legal(battle, "a charge b") == (charge == 12)
    assert (legal(facing_enemy(javelins), "a shoot b"), legal(facing_enemy(javelins + 1), "a shoot b")) == (True, False)


@pytest.mark.parametrize("scale", ["company", "platoon"])
def test_scale_fixed_leaves_the_command_radius_and_the_shortest_charge_alone(scale):
    red = [general("g", (5, 9), ld=1), unit("a", (5, 8)), unit("c", (7, 9))]
    battle = fight(red, rules={"scale": scale})
    refused(battle, "c hold", "cmd.cost")
    assert legal(battle, "a charge b")


def test_house_rule_company_scale_has_no_casting():
    used_up(casting("fireball", rules={"scale": "company"}), "g cast fireball b")


@pytest.mark.parametrize(
    ("fields", "uhp"),
    [
        ({"hd": 1, "headcount": 120}, 8),
        ({"hd": "1-1", "headcount": 120}, 6),
        ({"hd": 1, "troops": 30}, 8),
        ({"hd": "3", "troops": 15, "form": "FM"}, 24),
        ({"hd": 0.5, "headcount": 120}, 4),
    ],
)
def test_example_uhp_is_hit_dice_times_creatures_over_15(fields, uhp):
    assert raised(ac=3, melee="2x10", **fields)[1] == uhp


def test_own_unit_given_by_its_numbers_fights_by_them():
    pikes = unit("a", (5, 6), None, form="FF", move=[1, 2, 3], ac=4, uhp=7, ml=1, melee="3x9", save="F1")
    battle = fight([pikes])
    assert (battle.strength("a"), needs(battle, "a attack b")) == (7, 15)
    assert lost(play(battle, "a attack b", 15, 15, 15, *FIRM), "b") == 3


def test_own_unit_derived_from_men_with_swords_is_the_designers_usual_unit():
    troops, uhp, _ = raised(hd=1, headcount=120, damage="1d8", ac=3)
    assert (uhp, troops.melee, troops.saves) == (8, (2, 10), numbers(SAVING["F1"]))


def test_own_hero_is_given_by_numbers_or_derived():
    troops, hp, _ = raised(hero=True, level=6, ac=5, hp=33, throw=4, atk=3, dice="2d4")
    assert (hp, troops.melee) == (33, (3, 4))
    for calling, attacks in ("fighter", 7), ("monster", 7), ("cleric", 4), ("mage", 1):  # (2 + cleave) x 7.5 / 11
        assert raised(hero=True, calling=calling, level=8, ac=5, attacks=2, damage="1d10+2")[0].melee[0] == attacks


def test_any_column_of_a_type_can_be_overridden():
    troops, uhp, _ = raised("bowmen", ac=5, uhp=9, range=7, move=[3, 5, 7], ml=2)
    assert (troops.ac, uhp, troops.range, troops.move, troops.morale) == (5, 9, 14, (6, 10, 14), 2)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hd": "lots"}, "hd is"),
        ({"hd": 0}, "hd is"),
        ({"melee": "two"}, "2x11"),
        ({"melee": "101x5"}, "limit is 100"),
        ({"range": 3}, "missile and range"),
        ({"spells": ["sleep"]}, "hero = true"),
    ],
)
def test_own_numbers_that_make_no_sense_are_named(fields, words):
    assert words in illegal([unit("a", (5, 6), **fields)])
