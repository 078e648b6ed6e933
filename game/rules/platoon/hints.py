"""Words for this rulebook's fields, in the forms."""

from game.engine.drafting import Hint, Hints
from game.rules.platoon import fields
from game.rules.platoon.cards import FORMS
from game.rules.platoon.statline import SAVES, UNIT_ONLY

COMPASS = {"n": "North", "ne": "North-east", "se": "South-east", "s": "South", "sw": "South-west", "nw": "North-west"}
CLASSES = {"F": "Fighter", "D": "Dwarf", "E": "Elf", "C": "Cleric", "M": "Mage"}
ROLES = {"npc": "Non-player", "pc": "Player's own", "henchman": "Henchman"}
RETREATS = {"2-1": "Retreat 2, advance 1", "2-2": "Retreat 2, advance 2", "1-1": "Retreat 1, advance 1"}
DERIVED = "derived"

HOUSE_RULES = {
    "scale": Hint("Scale", "At company scale moves are halved, and heroes fight but do not cast.", "Options"),
    "retreat": Hint("Retreats", "Hexes of a recoil or waver, and of an advance.", among=RETREATS, span=2),
    "withdraw_limit": Hint("Withdraw as far as", "How far loose troops may give ground."),
    "officers": Hint("Officers", "Basic officers only command, and share their unit's fate."),
    "battle": Hint(
        "Battle", "It sets the deployment zones. Fortifications make it an assault.", blank="As it looks", local=True
    ),
    "charge_bonus": Hint("Charging", "Added to attacks.", "Attacks"),
    "flank_bonus": Hint("On a flank", "Added to attacks."),
    "rear_bonus": Hint("On the rear", "Added to attacks."),
    "height_bonus": Hint("Downhill", "Added to melee downhill, and taken from melee uphill."),
    "cover_penalty": Hint("Against cover", "Taken from attacks."),
    "volley_penalty": Hint("Over units", "Taken from shots over other units."),
    "lob_penalty": Hint("Over obstacles", "Taken from an engine's shot at what only a friend sees."),
    "waver_penalty": Hint("Wavering", "Taken from a wavering unit's attacks."),
    "shelter_bonus": Hint("Shelter", "Taken from missiles at a garrison, and added to its Blast saves."),
    "outside_penalty": Hint("From outside", "Taken from melee into a structure."),
    "disorder_ac": Hint("Disorder's AC", "Lost by a disordered unit."),
    "defend_ac": Hint("Defending's AC", "Gained to the front by a defending unit."),
    "shortest_charge": Hint("Shortest charge", "In hexes."),
    "half_shock": Hint("Half strength", "Taken from a shock roll.", "Shock and morale"),
    "flank_shock": Hint("Flanked", "Taken from a shock roll."),
    "disorder_shock": Hint("Disordered", "Taken from a shock roll."),
    "defend_shock": Hint("Defending", "Added to a shock roll."),
    "break_share": Hint("Break point", "The share of its units lost at which an army rolls for morale.", step=0.05),
    "defeat_share": Hint("Defeat", "The share of its units lost at which an army is beaten.", step=0.05),
}
UNIT = {
    "hero": Hint("A hero", "One figure, who commands, fights or casts.", excludes=" ".join(UNIT_ONLY)),
    "general": Hint("The general", "Every army has one. His Leadership is its most divisions.", only="hero", sole=True),
    "commander": Hint(
        "Commander", "The hero whose division it is in.", blank="The general", only="unit", refers="hero"
    ),
    "attached": Hint("Goes with", "The unit that he starts with.", blank="Nobody", only="hero", refers="unit"),
    "facing": Hint("Facing", blank="Inward", among=COMPASS, local=True),
    "story": Hint("Story", "Where it stands in a structure.", blank="first", local=True),
    "calling": Hint("Calling", "It sets his throws, saves and spell list.", "Who they are", "Fighter", "hero"),
    "level": Hint("Level", "His attacks, hit points and saves follow from it.", only="hero", fresh=5),
    "role": Hint("Role", "It sets the level at which he may act alone.", only="hero", among=ROLES),
    "form": Hint(
        "Formation", "How it moves and fights.", blank="Usual", among={name: text for name, (text, _) in FORMS.items()}
    ),
    "headcount": Hint("Headcount", "Of a company; a platoon is a quarter.", only="unit", step=10, excludes="troops"),
    "troops": Hint("or Troops", "The headcount at the battle's own scale.", only="unit", step=5, excludes="headcount"),
    "hd": Hint("Hit dice", "Of one creature, such as 2, 1-1 or 4+1.", only="unit", span=1),
    "ac": Hint("Armour class", "Added to what attacks on it need. 0 is unarmoured, and 6 is plate."),
    "ml": Hint("Morale", "Added to its shock and morale rolls.", only="unit"),
    "size": Hint("Size", "Large creatures are seen from farther, and reach higher."),
    "race": Hint("Race", "A beastman chief may lead those of his own race.", span=1),
    "undead": Hint("Undead", "It rolls no shock or morale, and ignores fear and sleep."),
    "beastman": Hint("Beastman", "He may lead his own race at any level.", only="hero"),
    "move": Hint(
        "Move", "Hexes, doubled at platoon scale.", "Move", parts=("March", "Hustle", "Charge"), fresh=[2, 4, 6]
    ),
    "ld": Hint("Leadership", "His activation points in each round.", "Command", only="hero"),
    "st": Hint("Strategy", "Added to his initiative.", only="hero"),
    "mo": Hint("Morale bonus", "Added to the shock and morale rolls of those with him.", only="hero"),
    "damage": Hint("Damage", "Of one blow, such as 1d8+1. Its attacks on units are derived.", "Weapons", span=1),
    "attacks": Hint("Blows", "The attacks that one creature makes in a round."),
    "charge": Hint("Extra on a charge", "More attacks when it charges."),
    "spear": Hint("Spears", "A point more when ready against a charge."),
    "missile": Hint("Missiles", "Attacks x throw, such as 2x11. Give it a range too.", blank="none", span=1),
    "range": Hint("Range", "Of its missiles, in hexes, doubled at platoon scale."),
    "bow": Hint("Bows", "It can shoot over other units."),
    "slots": Hint("Slots of each level", "From level 1 up.", "Magic", "such as 2/2/1", "hero"),
    "spells": Hint("Spells", "One for each slot. A cleric's are divine, and anyone else's arcane.", only="hero"),
    "items": Hint("Magic items", "Each adds to his cost.", only="hero"),
    "uhp": Hint("Unit hit points", "HD × headcount / 15.", "Derived, unless you give them", DERIVED, "unit", fresh=8),
    "hp": Hint("Hit points", "By his level and calling.", blank=DERIVED, only="hero", fresh=20),
    "melee": Hint("Melee", "Attacks x throw, such as 2x11. Damage takes its place.", "", DERIVED, "unit", span=1),
    "atk": Hint("Attacks on units", "At platoon scale.", blank=DERIVED, only="hero"),
    "dice": Hint("Damage to heroes", "Such as 1d8+2. Damage takes its place.", blank=DERIVED, only="hero", span=1),
    "throw": Hint("Throw", "What its d20 must reach to hit AC 0. Lower is better.", blank=DERIVED, fresh=10),
    "save": Hint("Saves as", blank="Derived", among={name: f"{CLASSES[name[0]]} {name[1:]}" for name in SAVES}),
    "pts": Hint("Points", "Its cost.", blank=DERIVED, fresh=5),
    "kit": Hint("Siege kit", "Foot carry one, or a gallery with a ram, a screw or a hoist.", "Sieges", only="unit"),
    "reload": Hint("Reload", "Rounds. It makes a war machine with missiles artillery.", blank="none", only="unit"),
    "least_range": Hint("Least range", "Of an engine, in hexes.", only="unit"),
    "havoc": Hint("Harms troops as", "An engine's table of damage to units.", only="unit", catalogue="havoc"),
    "wood": Hint("Damage to wood", "An engine's, such as 10.", blank="none", only="unit", span=1),
    "stone": Hint("Damage to stone", "An engine's, such as 1d2.", blank="none", only="unit", span=1),
    "lobs": Hint("Lobs", "It shoots over things, as a catapult does.", only="unit"),
    "portable": Hint("Portable", "An engine that fits on any story.", only="unit"),
}
HINTS: Hints = {
    fields.HouseRules: HOUSE_RULES,
    fields.UnitFields: UNIT,
    fields.SideFields: {
        "siege_damage": Hint(
            "Siege damage", "The shp dealt before the battle: two breaches for each 1,000.", local=True, step=500
        ),
        "equipment": Hint(
            "Limited siege equipment", "The pieces that it has of each kit.", catalogue="kit", local=True
        ),
    },
    fields.StructureFields: {
        "type": Hint("Kind", span=2),
        "shp": Hint("Hit points left", "Of each story, from the ground up, such as 200/150.", blank="whole"),
        "breaches": Hint("Breached stories", "Their numbers, such as 1/2.", blank="none"),
    },
}
