"""Cuts running lines into traits and actions, mending the breaks that a PDF leaves."""

import re
from collections.abc import Iterable, Sequence

from game.rules.fifth.reading import markup
from game.rules.fifth.reading.draft import SECTIONS, Entry
from game.rules.fifth.reading.markup import Line

_HEAD = re.compile(r"([^\W\d_][\w' ,/&+-]{0,60}?) ?((?:\([^()]{0,90}\) ?){0,2})(?:[.:!]| -)(?: |$)")
_STRIKES = re.compile(r"(?:melee|ranged)[a-z ]{0,30}(?::|attack)|[+-]\d+ to hit|[a-z]+ saving throw:", re.I)
_SURELY = re.compile(r"multiattack|spellcasting|recharge|/day", re.I)
_CLAUSE = re.compile(  # what opens a part of an entry, and looks like a name
    r"(?:hit|miss|hit or miss|\w* ?failures?|success|failure or success|trigger|response|at will|cantrips?"
    r"|(?:melee|ranged)[a-z ]* attack(?: roll)?|\w+ saving throw|cone|line|sphere|cube|emanation|\d.*)$",
    re.I,
)
_MID_ATTACK = re.compile(r"(?:(?:or )?ranged )?(?:weapon |spell )?(?:attack|roll|attack roll|(?:saving )?throw):", re.I)
_ENDS = (".", "!", ".)", '."', ".”", "weapons:", "following:", "options:", "below:")
_OPENER = re.compile(
    r"(?:the|a|an|it|its|if|on|in|each|this|that|these|they|he|she|his|her|when|while|at|as|any|and|or|otherwise)\b",
    re.I,
)
_SMALL = frozenset(("of", "the", "and", "in", "to", "a", "an", "from", "with", "or", "on", "for", "by", "at", "into"))
_INLINE = re.compile(r"(?:(?<=[.)])|(?<=weapons:)|(?<=options:)) (?=[A-Za-z][\w' -]{1,40}(?: \([^()]{1,60}\))?[.:] )")


def section(line: Line) -> str | None:
    """The section that a line is the heading of."""
    if len(line.text) > 40 or (line.text[-1] == "." and not line.heading):
        return None
    name = line.text.lower().partition("(")[0].strip(": ")
    return SECTIONS.get(name) or _UNSPACED.get(name.replace(" ", ""))


_UNSPACED = {name.replace(" ", ""): kind for name, kind in SECTIONS.items()}  # small capitals copy as "A CTIONS"


def head(line: Line, fresh: bool = True) -> tuple[str, str] | None:
    """The name and the rest, if a line opens an entry. It is `fresh` unless the line before stopped in mid-sentence."""
    if line.bold and not _CLAUSE.match(line.bold.partition("(")[0].strip(".: ")) and line.text.startswith(line.bold):
        rest = line.text[len(line.bold) :].lstrip()
        if rest.startswith(")"):  # the bold stops short of its bracket
            return f"{line.bold.rstrip('.')})", rest.lstrip(").: ")
        limit = re.match(r"\([^()]{0,90}\)", rest)
        name = f"{line.bold.rstrip('.: ')} {limit[0] if limit else ''}".strip()
        return name, rest[limit.end() if limit else 0 :].lstrip(".:- ")
    found = _HEAD.match(line.text)
    if not found or _CLAUSE.match(found[1]):
        return None
    name, rest, words = f"{found[1]} {found[2]}".strip(), line.text[found.end() :], found[1].split()
    if len(words) > 6 or _MID_ATTACK.match(line.text) or rest[:4].lower() == "hit:":
        return None
    titled = all(not word[0].islower() or word in _SMALL for word in words)
    if _STRIKES.match(rest) or (_SURELY.search(name) and (fresh or (titled and bool(rest)))):
        return (name, rest) if titled or not _OPENER.match(name) else None
    return (name, rest) if fresh and (titled or len(words) <= 3) and not _OPENER.match(name) else None


def joined(pieces: Iterable[str]) -> str:
    """Lines as one, with words that were hyphenated at a line's end made whole."""
    text = "\n".join(filter(None, pieces))
    if "-\n" in text:
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=[A-Z])-\n(?=[A-Z]{2})", "", text)
        text = re.sub(r"(?<! )-\n", "-", text)
    return text.replace("/\n", "/").replace("\n", " ")


def _is_broken(text: str, following: Line, fresh: bool) -> bool:
    """Whether a line stops inside the brackets after a name."""
    return fresh and text.rfind("(") > text.rfind(")") and "." not in text and ")" in following.text


def entries(lines: Sequence[Line], within: str) -> list[Entry]:
    found: list[tuple[str, str, list[str]]] = []
    fresh, started, listing, taken = True, False, False, False
    has_capitals = not all(line.text.islower() for line in lines)
    for index, line in enumerate(lines):
        if taken:
            taken = False
            continue
        if (fresh or line.text[0].isupper()) and (heading := section(line)):
            within, fresh, started = heading, True, False
            continue
        if index + 1 < len(lines) and _is_broken(line.text, lines[index + 1], fresh):
            line, taken = line._replace(text=joined((line.text, lines[index + 1].text))), True
        if line.text.isdigit() and fresh:  # a page's number
            continue
        if line.heading:
            opening: tuple[str, str] | None = line.text.rstrip("."), ""
        else:
            runs_on = has_capitals and line.text[0].islower() and started and not line.bold and not (fresh and line.gap)
            opening = None if runs_on else head(line, fresh or line.gap)
        if opening or not started:
            name, text = opening or ("", line.text)
            found.append((within, name, [text]))
            started, listing = True, "spellcasting" in name.lower()
        else:
            found[-1][2].append(line.text)
        fresh = line.heading or line.text.lower().endswith(_ENDS) or (listing and line.text[-1] not in ",-")
    return [Entry(kind, name, joined(pieces)) for kind, name, pieces in found]


def in_cell(text: str, within: str) -> list[Entry]:
    """The entries in a sheet's cell or a database's string, where they may share a line."""
    cut: list[Line] = []
    for line in markup.lines(text):
        first, *rest = apart(line.text)
        cut += [line._replace(text=first, gap=True), *map(Line, rest)]
    return entries(cut, within)


def apart(text: str) -> list[str]:
    """A line cut before each thing in it that may be an entry's name."""
    return _INLINE.split(text)
