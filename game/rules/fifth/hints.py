"""A stat block in the forms."""

from game.engine.drafting import Hint, Hints
from game.rules.fifth.creature import ABILITIES, ABILITY_NAMES, CONDITIONS, OTHER_CONDITIONS
from game.rules.fifth.damage import KINDS, NONMAGICAL
from game.rules.fifth.statblock import AreaAction, Attack, Saves

SCORES: dict[str, str] = {short: name.capitalize() for short, name in zip(ABILITIES, ABILITY_NAMES, strict=True)}
HARMS = (*KINDS, NONMAGICAL)
SWORD = {"name": "Sword", "bonus": 3, "damage": "1d8+1 slashing"}
BREATH = {"name": "Fire Breath", "shape": "cone", "size": 30, "save": "dex", "dc": 13, "damage": "6d6 fire"}

STAT_BLOCK = {
    "ac": Hint("Armour class", "What an attack roll must reach.", "Stat block", fresh=12),
    "hp": Hint("Hit points", "Of one creature.", fresh=10),
    "speed": Hint("Speed", "In feet.", step=5),
    "fly": Hint("Flying speed", "In feet.", step=10),
    "size": Hint("Size", "Larger creatures take more room."),
    "kind": Hint("Creature type", "Such as humanoid, beast or undead.", span=1),
    "attacks": Hint("Attack", "A weapon, claw or bite.", fresh=SWORD),
    "multiattack": Hint(
        "Multiattack",
        'The names of its attacks, with commas between. An "or" among them starts another choice.',
        blank="such as: bite, claw, claw",
        span=3,
    ),
    "areas": Hint("Area action", "A breath, a spell or healing.", fresh=BREATH | {"half": True}),
    **{
        short: Hint(name, "10 is average; every 2 above or below is a modifier of 1.", "Scores" * (short == "str"))
        for short, name in SCORES.items()
    },
    "saves": Hint("Saving throws"),
    "resist": Hint("Resists", "It takes half of this damage.", "Defences", among=HARMS),
    "immune": Hint("Immune to", "Kinds of damage, and conditions.", among=(*HARMS, *CONDITIONS, *OTHER_CONDITIONS)),
    "vulnerable": Hint("Vulnerable to", "It takes double of this damage.", among=HARMS),
    "stealth": Hint("Stealth", "Its bonus to hide. If left out, that of its Dexterity.", "More", "derived"),
    "perception": Hint("Perception", "Passive. If left out, 10 + its Wisdom modifier.", blank="derived", fresh=10),
    "hit_dice": Hint("Hit dice", "Such as 2d8+2.", span=1),
    "cr": Hint("Challenge", "Its challenge rating, such as 1/4.", span=1),
    "notes": Hint("Notes", "Kept for the game master, and not played by the game."),
}
PARTS: Hints = {
    Attack: {
        "name": Hint("Name", span=1),
        "bonus": Hint("To hit", "Added to the d20."),
        "damage": Hint("Damage", "Such as 1d8+2 slashing, or 2d10+6 piercing + 1d6 fire."),
        "reach": Hint("Reach", "In feet. If left out, 5, or none if it has a range.", blank="usual", step=5, fresh=5),
        "range": Hint("Range", "Normal and long, in feet, such as 80/320.", blank="none", span=1),
    },
    AreaAction: {
        "name": Hint("Name"),
        "shape": Hint("Shape", "A target is one creature."),
        "size": Hint("Size", "In feet: a cone's or line's length, a sphere's radius or a cube's side.", step=5),
        "range": Hint("Range", "How far off it may be put, in feet. At 0 it starts at its user.", step=10),
        "uses": Hint("Uses", "In one battle.", blank="no limit"),
        "damage": Hint("Damage", "Such as 8d6 fire.", blank="none", span=1),
        "save": Hint("Save", "The saving throw that it allows.", blank="None", among=SCORES),
        "dc": Hint("DC", "What the save must reach.", fresh=13),
        "half": Hint("Half on a save", "A passed save leaves half of the damage."),
        "condition": Hint("Condition", "It comes with a failed save.", blank="None", among=CONDITIONS),
        "recharge": Hint("Recharge", "The lowest face of a d6 that brings it back, such as 5.", blank="none", span=1),
        "heal": Hint("Heals", "Instead of harming, such as 2d8+3.", blank="nothing", span=1),
    },
    Saves: {
        short: Hint(f"{name} save", "If left out, the score's modifier.", blank="derived")
        for short, name in SCORES.items()
    },
}
