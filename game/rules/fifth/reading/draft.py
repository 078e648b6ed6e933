"""A creature as any format gives it: labelled statistics and named paragraphs, all still in words."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.engine.names import plain
from game.rules.fifth.creature import ABILITIES, ABILITY_NAMES

TRAITS, ACTIONS = "traits", "actions"

# Each statistic, with the labels that it goes by in a printed block.
PRINTED = {
    "ac": ("armor class", "armour class", "ac"),
    "hp": ("hit points", "hitpoints", "hp"),
    "speed": ("speed",),
    "initiative": ("initiative",),
    "saves": ("saving throws", "saving throw", "saves"),
    "skills": ("skills", "skill"),
    "vulnerable": ("damage vulnerabilities", "damage vulnerability", "vulnerabilities", "vulnerable"),
    "resist": ("damage resistances", "damage resistance", "resistances", "resistance"),
    "immune": ("damage immunities", "damage immunity", "immunities", "immunity"),
    "conditions": ("condition immunities", "condition immunity"),
    "senses": ("senses",),
    "languages": ("languages", "language"),
    "cr": ("challenge rating", "challenge", "cr"),
    "gear": ("gear",),
    "proficiency": ("proficiency bonus", "proficiency", "pb"),
}
# And those that only a column or a database's key has.
_KEYED: dict[str, tuple[str, ...]] = {
    "name": ("name", "creature", "monster", "creature name", "monster name", "unit", "unit name"),
    "hp": ("avg hp", "average hp", "max hp", "health"),
    "hit_dice": ("hit dice", "hd", "hp dice", "hit points roll"),
    "speed": ("speeds", "walk", "walk speed", "walking speed", "movement", "move"),
    "fly": ("fly", "fly speed", "flying speed", "speed fly"),
    "size": ("size",),
    "kind": ("type", "kind", "creature type", "meta"),
    "stealth": ("stealth",),
    "perception": ("passive perception", "passive", "pp"),
    "resist": ("resist",),
    "immune": ("immune",),
    "cr": ("challenge rating text", "challenge rating decimal"),
    "figure": ("figure",),
    **{str(short): (short, long) for short, long in zip(ABILITIES, ABILITY_NAMES, strict=True)},
}
LABELS = {label: stat for table in (PRINTED, _KEYED) for stat, labels in table.items() for label in labels}
SECTIONS = {
    **dict.fromkeys(("traits", "special traits", "special abilities", "features", "abilities"), TRAITS),
    **dict.fromkeys(("actions", "action", "attacks"), ACTIONS),
    **{
        f"{kind}{ending}": kind
        for kind in ("reaction", *(f"{how} action" for how in ("bonus", "legendary", "lair", "mythic", "villain")))
        for ending in ("", "s")
    },
}
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # copied from a terminal
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Entry(NamedTuple):
    """A trait or an action."""

    section: str
    name: str  # with any limit, as in "Fire Breath (Recharge 5-6)"
    text: str


class Note(NamedTuple):
    """Something that the game does not model."""

    name: str
    text: str


@dataclass
class Draft:
    name: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    table: dict[str, Any] | None = None  # if it came already in the roster's own form


def typed(text: str) -> str:
    """Pasted text as it would have been typed, with its lines kept."""
    if not text.isascii():
        text = re.sub("([\ufb01\ufb02]) (?=[a-z])", r"\1", text)  # a ligature often copies with a space after it
        text = plain(re.sub("\u00ad[ \t]*\n", "-\n", text))
        text = text.replace("’", "'").replace("\u2044", "/").replace("\u2028", "\n").replace("\u2029", "\n")
    return _UNPRINTABLE.sub(" ", _COLOUR.sub("", text))


def label(written: str) -> str:
    """A column's heading or a database's key, as LABELS and SECTIONS spell them."""
    words = re.sub(r"\([^()]*\)|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", typed(written[:100]))
    return " ".join(re.findall(r"[a-z]+|\d+", words.lower()))
