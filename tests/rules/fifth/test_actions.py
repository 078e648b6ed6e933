"""What the paragraphs of a stat block become."""

import pytest

from game.rules.fifth.reading import read_blocks

WEAPONS = [
    "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (2d6 + 2) piercing damage.",
    "Hooves. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) bludgeoning damage.",
    "Reed Bow. Ranged Weapon Attack: +4 to hit, range 80/320 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
]


def read(*actions, traits=()):
    lines = ["Bog Elk", "Large fey, neutral", "AC 12", "HP 30", "Speed 30 ft.", "Wis 16", "CR 2", *traits, "Actions"]
    (reading,) = read_blocks("\n".join((*lines, *actions)))
    return reading


@pytest.mark.parametrize(
    ("sentence", "attacks", "whole"),
    [
        ("makes two bite attacks", "Bite,Bite", True),
        ("makes two melee attacks", "Bite,Bite", True),
        ("attacks twice with its hooves", "Hooves,Hooves", True),
        ("makes one Bite attack and two Hoof attacks", "Bite,Hooves,Hooves", True),
        ("makes two melee attacks or three ranged attacks", "Bite,Bite,or,Reed Bow,Reed Bow,Reed Bow", True),
        ("makes two attacks, using Bite or Reed Bow in any combination", "Bite,Bite,or,Reed Bow,Reed Bow", True),
        (
            "makes two attacks: one with its bite and one with its hooves or two with its bow",
            "Bite,Hooves,or,Reed Bow,Reed Bow",
            True,
        ),
        ("makes two Bite attacks and can use Bellow", "Bite,Bite", False),
        ("makes two Bite attacks. It can replace one with a Hooves attack", "Bite,Bite", False),
        ("makes two melee attacks, only one of which can be a bite", "Hooves,Hooves", False),
        ("makes 1d4 Bite attacks", "", False),
    ],
)
def test_multiattack(sentence, attacks, whole):
    elk = read(f"Multiattack. The elk {sentence}.", *WEAPONS)
    assert ",".join(elk.table.get("multiattack", ())) == attacks
    assert (elk.unmodelled == ()) == whole


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("4 (1d6 + 1) piercing damage, plus 2 (1d4) piercing damage if the target is asleep", "1d6+1 piercing"),
        (
            "4 (1d6 + 1) slashing damage, or 5 (1d8 + 1) slashing damage in both hands, plus 3 (1d6) cold damage",
            "1d6+1 slashing + 1d6 cold",
        ),
        (
            "2 (1d6 - 1) piercing damage, and it must make a DC 11 Constitution save or take 7 (2d6) poison damage",
            "1d6-1 piercing",
        ),
    ],
)
def test_damage_that_depends_on_something_is_left_to_a_note(hit, damage):
    elk = read(f"Tine. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: {hit}.")
    assert elk.table["attacks"][0]["damage"] == damage
    assert elk.unmodelled == ("Tine (in part)",)
    assert hit in elk.table["notes"]


def test_a_weapon_that_hits_softer_when_thrown_is_two_attacks():
    aim = "Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/120 ft., one target."
    elk = read(f"Dart. {aim} Hit: 9 (2d6 + 2) piercing damage in melee or 5 (1d6 + 2) piercing damage at range.")
    assert elk.table["attacks"] == [
        {"name": "Dart", "bonus": 4, "damage": "2d6+2 piercing", "reach": 5},
        {"name": "Thrown Dart", "bonus": 4, "damage": "1d6+2 piercing", "range": [30, 120]},
    ]


def test_magic_weapons_mark_the_damage():
    elk = read(WEAPONS[0], traits=["Magic Weapons. The elk's weapon attacks are magical."])
    assert elk.table["attacks"][0]["damage"] == "2d6+2 magical piercing"


def test_breaths_offered_as_a_choice_each_get_its_recharge():
    elk = read(
        "Breath Weapons (Recharge 6). The elk picks one of the following.",
        "Mud Breath. Mud flies in a line 40 feet long. Each creature in it must succeed on a DC 12 Strength saving "
        "throw or be knocked prone.",
        "Midge Breath. Constitution Saving Throw: DC 13, each creature in a 10-foot-radius Sphere centered on a point "
        "within 60 feet. Failure: 7 (2d6) Poison damage.",
    )
    assert elk.table["areas"] == [
        {
            "name": "Mud Breath",
            "shape": "line",
            "size": 40,
            "save": "str",
            "dc": 12,
            "condition": "prone",
            "recharge": 6,
        },
        {"name": "Midge Breath", "shape": "sphere", "size": 10, "range": 60, "save": "con", "dc": 13}
        | {"damage": "2d6 poison", "recharge": 6},
    ]


def test_healing_is_an_area():
    elk = read("Nuzzle (2/Day). The elk touches a friend. The target regains 7 (2d4 + 2) hit points.")
    assert elk.table["areas"] == [{"name": "Nuzzle", "shape": "target", "heal": "2d4+2", "uses": 2}]


def test_what_cannot_be_modelled_is_listed_and_kept():
    bellow = "Each creature of the elk's choice within 60 feet must make a DC 12 Wisdom save or be frightened."
    elk = read(f"Bellow. {bellow}", "Reactions", WEAPONS[1], "Legendary Actions", "Amble. The elk moves.")
    assert elk.unmodelled == ("Bellow", "Hooves (reaction)", "Amble (legendary action)")
    assert (elk.table["attacks"], "areas" in elk.table) == ([], False)
    assert bellow in elk.table["notes"]


def test_a_casters_slots_are_dealt_out_among_its_battle_spells():
    elk = read(
        traits=[
            "Spellcasting. A 5th-level spellcaster whose ability is Wisdom (spell save DC 13, +5 to hit).",
            "Cantrips (at will): fire bolt, light",
            "1st level (4 slots): cure wounds, sleep",
            "3rd level (3 slots): fireball, fly,",
            "lightning bolt",
            "Wader. Mud does not slow it.",
        ]
    )
    assert elk.table["attacks"] == [{"name": "Fire Bolt", "bonus": 5, "damage": "2d10 fire", "range": [120, 120]}]
    cure, fireball, bolt = elk.table["areas"]
    assert (cure["heal"], cure["uses"], fireball["dc"], fireball["uses"], bolt["uses"]) == ("1d8+3", 4, 13, 2, 1)
    assert elk.unmodelled == ("Spellcasting (in part)", "Wader")


def test_spells_by_the_day_may_be_cast_at_a_higher_level():
    elk = read(
        "Spellcasting. Its spell save DC is 14:", "At Will: Light", "2/Day Each: Fireball (level 4 version), Fly"
    )
    assert [(area["damage"], area["uses"]) for area in elk.table["areas"]] == [("9d6 fire", 2)]


def test_too_many_dice_is_an_error():
    elk = read("Doom. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 353 (101d6) force damage.")
    assert elk.errors == ('Bog Elk: Doom: "101d6 force" has 101 dice; the limit is 100',)


@pytest.mark.parametrize(
    ("ending", "half"),
    [(", or half as much on a success", True), (" and move at half its speed", None), (", ignoring half cover", None)],
)
def test_only_half_of_the_damage_is_half_on_a_save(ending, half):
    aim = "Each creature in a 15-foot cone must make a DC 12 Strength saving throw"
    (area,) = read(f"Mire. {aim} or take 7 (2d6) cold damage{ending}.").table["areas"]
    assert area.get("half") is half
