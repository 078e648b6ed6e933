"""The spells that tell in a battle, with their SRD 5.1 numbers, and how a caster's list becomes areas and attacks."""

import re
from itertools import zip_longest
from typing import NamedTuple

from game.rules.fifth.creature import ABILITIES, modifier
from game.rules.fifth.reading.actions import Table


class Spell(NamedTuple):
    level: int
    shape: str  # or "attack"
    size: int = 0
    range: int = 0
    save: str = ""
    damage: str = ""
    half: bool = True
    condition: str = ""
    heal: str = ""  # the caster's modifier is added


SPELLS = {
    "fire bolt": Spell(0, "attack", range=120, damage="1d10 fire"),
    "ray of frost": Spell(0, "attack", range=60, damage="1d8 cold"),
    "chill touch": Spell(0, "attack", range=120, damage="1d8 necrotic"),
    "sacred flame": Spell(0, "target", 0, 60, "dex", "1d8 radiant", half=False),
    "burning hands": Spell(1, "cone", 15, 0, "dex", "3d6 fire"),
    "thunderwave": Spell(1, "cube", 15, 0, "con", "2d8 thunder"),
    "entangle": Spell(1, "cube", 20, 90, "str", condition="restrained"),
    "cure wounds": Spell(1, "target", heal="1d8"),
    "healing word": Spell(1, "target", range=60, heal="1d4"),
    "shatter": Spell(2, "sphere", 10, 60, "con", "3d8 thunder"),
    "web": Spell(2, "cube", 20, 60, "dex", condition="restrained"),
    "hold person": Spell(2, "target", 0, 60, "wis", condition="paralysed"),
    "fireball": Spell(3, "sphere", 20, 150, "dex", "8d6 fire"),
    "lightning bolt": Spell(3, "line", 100, 0, "dex", "8d6 lightning"),
    "call lightning": Spell(3, "sphere", 5, 120, "dex", "3d10 lightning"),
    "fear": Spell(3, "cone", 30, 0, "wis", condition="frightened"),
    "ice storm": Spell(4, "sphere", 20, 300, "dex", "2d8 bludgeoning + 4d6 cold"),
    "blight": Spell(4, "target", 0, 30, "con", "8d8 necrotic"),
    "cone of cold": Spell(5, "cone", 60, 0, "con", "8d8 cold"),
    "flame strike": Spell(5, "sphere", 10, 60, "dex", "4d6 fire + 4d6 radiant"),
    "cloudkill": Spell(5, "sphere", 20, 120, "con", "5d8 poison"),
    "insect plague": Spell(5, "sphere", 20, 300, "con", "4d10 piercing"),
    "hold monster": Spell(5, "target", 0, 90, "wis", condition="paralysed"),
    "mass cure wounds": Spell(5, "sphere", 30, 60, heal="3d8"),
    "circle of death": Spell(6, "sphere", 60, 150, "con", "8d6 necrotic"),
    "finger of death": Spell(7, "target", 0, 60, "con", "7d8+30 necrotic"),
    "sunburst": Spell(8, "sphere", 60, 150, "con", "12d6 radiant", condition="blinded"),
    "meteor swarm": Spell(9, "sphere", 40, 5280, "dex", "20d6 fire + 20d6 bludgeoning"),
}
HIGHEST_GROWING = 5  # up to this level, each spell here gains a die for each level higher that it is cast at
CANTRIP_LEVELS = (5, 11, 17)  # at each of these a cantrip gains a die

_GROUP = re.compile(
    r"(?:at[- ]will\)?|cantrips?|(\d) ?/ ?day( each)?|(\d)[a-z]{2}[- ]level \((\d{1,2}) [^()]{0,20}slots?\)) ?:"
)
_NAME = re.compile(
    rf"(?:^|[,:] ?|casts? (?:the )?|\bor )({'|'.join(SPELLS)})\b(?! [a-z]+,)"
    r"(?: \((?:level (\d)|(\d)[a-z]{2}[- ]level))?"
)


def spells(text: str, limit: Table, block: Table) -> tuple[list[Table], list[Table]]:
    """The attacks and areas in a paragraph, in lower case, that lists spells or casts one."""
    ability = re.search(r"ability is ([a-z]{3})|using ([a-z]{3})[a-z]* as", text)
    named = ability and (ability[1] or ability[2])
    scores = [named] if named in ABILITIES else ["int", "wis", "cha"]
    bonus = max(modifier(block.get(str(score), 10)) for score in scores)
    rating = block.get("cr", "")
    proficiency = 2 + max(0, int(rating) - 1) // 4 if rating.isdigit() else 2
    dc = int(given[1]) if (given := re.search(r"dc (\d{1,2})", text)) else 8 + proficiency + bonus
    to_hit = int(given[1]) if (given := re.search(r"\+(\d{1,2}) to hit", text)) else dc - 8
    caster = int(given[1]) if (given := re.search(r"(\d{1,2})[a-z]{2}[- ]level spellcaster", text)) else 1
    attacks: list[Table] = []
    areas: list[Table] = []
    groups = list(_GROUP.finditer(text))
    ends = [group.start() for group in groups[1:]] + [len(text)]
    for group, end in zip_longest(groups, ends):
        known = _NAME.findall(text[group.end() : end].strip() if group else text)
        for place, (name, *levels) in enumerate(known):
            spell, uses = SPELLS[name], limit
            if group and group[1]:
                uses = {"uses": int(group[1])}
            elif group and group[4]:  # slots are dealt out among the spells that share them
                uses = {"uses": (int(group[4]) + len(known) - 1 - place) // len(known)}
            extra = max(0, int("".join(levels) or 0) - spell.level) * (spell.level <= HIGHEST_GROWING)
            extra = extra if spell.level else sum(caster >= level for level in CANTRIP_LEVELS)
            title = name.title().replace(" Of ", " of ")
            if spell.shape == "attack":
                span = [spell.range] * 2
                attacks.append({"name": title, "bonus": to_hit, "damage": _more(spell.damage, extra), "range": span})
            elif uses.get("uses") != 0:
                areas.append({"name": title} | _area(spell, dc, bonus, extra) | uses)
    return attacks, areas


def _more(dice: str, extra: int) -> str:
    count, _, rest = dice.partition("d")
    return dice and f"{int(count) + extra}d{rest}"


def _area(spell: Spell, dc: int, bonus: int, extra: int) -> Table:
    table = {
        "shape": spell.shape,
        "size": spell.size,
        "range": spell.range,
        "save": spell.save,
        "dc": spell.save and dc,
        "damage": _more(spell.damage, extra),
        "half": spell.damage and spell.half,
        "condition": spell.condition,
        "heal": spell.heal and _more(spell.heal, extra) + (f"{bonus:+}" if bonus else ""),
    }
    return {field: value for field, value in table.items() if value}
