"""Picks a miniature for a creature that has none, from its name, type, size, flight and weapons."""

import re

from game.rules.fifth.creature import SIZES
from game.rules.fifth.statblock import StatBlock

# For each people, the figure for what it fights with. "" is any other weapon.
PEOPLES = {
    "goblin": {"mounted": "goblin-wolf-riders", "sling": "goblin-slingers", "": "goblins"},
    "orc": {
        **{"mounted": "wolf-riders", "spells": "shamans", "crossbow": "orc-crossbowmen", "bow": "orc-archers"},
        **{"spear": "orc-spears", "blade": "orc-infantry", "": "orcs"},
    },
    "elf": {"spells": "druids", "bow": "elf-archers", "crossbow": "elf-archers", "": "elves"},
    "dwarf": {"crossbow": "dwarf-crossbowmen", "spear": "dwarf-heavy-infantry", "": "dwarves"},
    "skeleton": {"spells": "necromancers", "spear": "skeleton-spears", "": "skeletons"},
    "undead": {"spells": "necromancers", "spear": "skeleton-spears", "blade": "skeletons", "": "zombies"},
    "human": {
        **{"mounted": "riders", "spells": "mages", "crossbow": "crossbowmen", "bow": "archers"},
        **{"sling": "light-infantry", "spear": "spearmen", "blade": "swordsmen", "axe": "berserkers", "": "militia"},
    },
}
_PEOPLE = {  # without any final s
    **dict.fromkeys(("drow", "elven", "elvish", "elve"), "elf"),
    **dict.fromkeys(("duergar", "dwarven", "dwarvish", "dwarve"), "dwarf"),
    **{"orcish": "orc", "skeletal": "skeleton"},
}
_WEAPONS = {
    "crossbow": "crossbow",
    "bow": "bow",
    "sling": "sling|dart|blowgun",
    "spear": "spear|pike|halberd|glaive|trident|javelin|lance",
    "blade": "sword|scimitar|rapier|sab[er]{2}|dagger|blade",
    "axe": "axe|maul|hammer",
    "club": "club|cudgel|mace|flail|staff|morningstar",
}
# Words of a name that settle the matter, with the smallest and the largest size that each figure suits.
NAMED = (
    ("lich", "lich", "tiny", "large"),
    ("turtle", "dragon-turtles", "huge", "gargantuan"),
    ("wyvern", "wyverns", "tiny", "gargantuan"),
    ("troll", "trolls", "medium", "gargantuan"),
    ("ogre", "ogres", "medium", "gargantuan"),
    ("minotaur", "minotaurs", "medium", "huge"),
    ("centaur", "centaurs", "medium", "huge"),
    ("horse|warhorse|pony|mule|camel|unicorn|elk|deer", "horses", "medium", "huge"),
    ("ghoul|ghast", "ghouls", "tiny", "medium"),
    ("zombie|mummy", "zombies", "tiny", "medium"),
    ("kobold", "kobolds", "tiny", "medium"),
    ("hobgoblin", "hobgoblins", "small", "large"),
    ("bugbear", "bugbears", "small", "large"),
    ("gnoll|werewolf", "gnolls", "small", "large"),
    ("lizardfolk|dragonborn|sahuagin|troglodyte", "lizardfolk", "small", "large"),
)
CALLINGS = (
    ("priest|acolyte", "priest"),
    ("cleric", "cleric"),
    ("fighter", "fighter"),
    ("scout|ranger", "scouts"),
    ("veteran", "veterans"),
    ("druid|shaman", "druids"),
    ("wizard|archmage", "wizard"),
    ("knight|paladin", "knight"),
    ("bandit|thug|pirate|brigand|tough", "bandits"),
    ("rogue|spy|assassin|thief", "rogue"),
)
_DRAGONS = (("green|black|bronze|copper", "green-dragons"), ("white|silver|blue|frost|ice", "white-dragons"))


def figure_for(block: StatBlock, name: str = "") -> str:
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", name.lower())}
    size, kind = SIZES.index(block.size), block.kind.strip().lower()

    def called(choices: str) -> bool:
        return not words.isdisjoint(choices.split("|"))

    for choices, figure, least, most in NAMED:
        if called(choices) and least in SIZES[: size + 1] and most in SIZES[size:]:
            return figure
    is_big, is_huge = block.size in SIZES[3:], block.size in SIZES[4:]
    if kind == "dragon" or (not kind and called("dragon|drake|wyrm")):
        return "great-dragons" if is_huge else next((each for hues, each in _DRAGONS if called(hues)), "red-dragons")
    if is_huge and (kind == "giant" or (not kind and called("giant"))):
        return "fire-giants" if called("fire") else "frost-giants" if called("frost|cloud|storm") else "hill-giants"
    mounted = called("rider|cavalry|horseman|horsemen|lancer|outrider|mounted")
    weapon = "mounted" if mounted else _weapon(block)
    if kind == "plant":
        return "treants"
    if block.fly > block.speed and kind != "undead":
        is_animal = kind == "beast" or (is_big and kind not in ("celestial", "elemental", "fiend"))
        return "wyverns" if is_huge else "griffons" if is_animal else "harpies"
    if not mounted and (kind in ("beast", "ooze") or (kind in ("monstrosity", "aberration") and not weapon)):
        return "mastodons" if is_huge else "dire-wolves" if is_big else "wolves"
    if is_big and not mounted:
        return "hill-giants" if is_huge else "ogres" if weapon or kind == "giant" else "trolls"
    people = next((each for word in sorted(words) if (each := _PEOPLE.get(word, word)) in PEOPLES), None)
    calling = next((figure for choices, figure in CALLINGS if called(choices)), None)
    if calling and people in (None, "human") and kind != "undead" and not mounted:
        return calling
    usual = "undead" if kind == "undead" else "goblin" if block.size in SIZES[:2] and kind != "humanoid" else "human"
    if kind in ("construct", "elemental") and not people:
        return "heavy-infantry" if kind == "construct" else "trolls"
    figures = PEOPLES[people or ("orc" if kind == "fiend" and usual == "human" else usual)]
    return figures.get(weapon) or figures[""]


def _weapon(block: StatBlock) -> str:
    """What it mainly fights with: its spells, or else its best weapon, the first of equals."""
    if sum(bool(area.uses) for area in block.areas) > 1:
        return "spells"
    name = max(block.attacks, key=lambda attack: attack.bonus).name.lower() if block.attacks else ""
    return next((weapon for weapon, pattern in _WEAPONS.items() if re.search(pattern, name)), "")
