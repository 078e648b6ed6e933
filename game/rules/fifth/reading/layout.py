"""Finds the stat blocks in a text laid out as the books are, in the 2014 or the 2024 way, plain or in markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from game.rules.fifth.creature import SIZES
from game.rules.fifth.reading import entries, markup
from game.rules.fifth.reading.draft import ACTIONS, LABELS, PRINTED, TRAITS, Draft, Note
from game.rules.fifth.reading.markup import Line
from game.rules.fifth.reading.scores import is_scores, read_scores

OPENING = ("ac", "hp", "speed", "initiative")  # the statistics that a block can begin with
LOOK_BACK = 4  # lines, from a block's first statistic to its name

Labels = Sequence[tuple[str, str] | None]  # for each line, the statistic that it gives and its value

_ANY = "|".join(sorted((name for names in PRINTED.values() for name in names), key=len, reverse=True))
_LABEL = re.compile(rf"({_ANY})(?![a-z])[:. ]*", re.I)
_INNER = re.compile(  # a further statistic on the same line
    r"[ ,;](?:(armou?r class|ac|hit points|hp|(?<!fly )(?<!swim )(?<!climb )speed"
    r"|initiative|challenge|cr)(?=:? [-+]?\d)"
    r"|(saving throws|skills|(?:damage|condition) (?:immun|resist|vulner)[a-z]+s|senses|languages|proficiency bonus))"
    r"\b[: ]*",
    re.I,
)
_KIND = re.compile(rf"(?:size:? )?(?:{'|'.join(SIZES)})\b(?! or (?:smaller|larger))[^.]{{0,120}}\.?$", re.I)
_RUN_TOGETHER = re.compile(r"(?<=[ (])(?:Armou?r Class|AC):? \d.{0,80}? (?:Hit Points|HP):? \d")
_OF_AN_OBJECT = re.compile(r"\b(?:has|have|with|is)\b|\($")  # as in "The gem has AC 20 and HP 50"
_BOUNDS = re.compile(
    r"(?<!Bonus)(?<!Legendary)(?<!Lair) ((?:Bonus |Legendary |Lair )?Actions|Reactions|Traits)(?= +[A-Z])"
    r"|(?<!MOD)(?<!SAVE) (?=MOD SAVE|STR\b)|(?<=[\d)]) (?=(?:Gear|Skills|Saving Throws|Senses|Languages|Challenge|CR"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)) )"
)
_UNFINISHED = re.compile(r"(?:^|[,;(]|[a-z]-|\b(?:and|or|from|passive|nonmagical))$", re.I)
_ASIDE = re.compile(
    r"(?:alignment|source|type|habitat|treasure|environment)s?\b"
    r"|(?:legacy|learn more|stat ?block|statistics|stats?(?: value)?)$",
    re.I,
)


def drafts(text: str) -> Iterator[Draft]:
    lines = [part for line in markup.lines(text) for part in _unrun(line)]
    labels = [_label(line.text) for line in lines]
    starts = list(_starts(lines, labels))
    for (top, first), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=False):
        draft = Draft()
        _read_title(lines[top:first], draft)
        body = _read_statistics(lines, labels, first, end, draft)
        draft.entries = entries.entries(_until_its_end(lines[body:end]), TRAITS)
        yield draft


def _unrun(line: Line) -> list[Line]:
    """A block that has lost its line ends, with them put back."""
    if len(line.text) < 60 or not (start := _RUN_TOGETHER.search(line.text, 1, 250)) or _label(line.text):
        return [line]
    title, rest = line.text[: start.start()].rstrip(",: "), line.text[start.start() :].replace("#", "")
    if _OF_AN_OBJECT.search(title):
        return [line]
    name, *kind = re.split(rf" (?=(?:{'|'.join(SIZES)}) )", title, maxsplit=1, flags=re.I)
    parts = (part.strip() for piece in filter(None, _BOUNDS.split(rest)) for part in entries.apart(piece))
    return [line._replace(text=name, gap=True), *map(Line, filter(None, (*kind, *parts)))] if name else [line]


def _label(text: str) -> tuple[str, str] | None:
    """The statistic that a line gives, and its value."""
    found = _LABEL.match(text)
    stat = LABELS.get(found[1].lower()) if found else None
    if not found or not stat:
        return None
    value = text[found.end() :]
    ends_a_sentence = stat in OPENING and "." in found[0] and not value[:1].isdigit()
    return None if ends_a_sentence else (stat, value)


def _starts(lines: Sequence[Line], labels: Labels) -> Iterator[tuple[int, int]]:
    """For each block, the line of its name and that of its first statistic."""
    seen: set[str] = set()
    last = -1  # the line of the latest opening statistic
    for index, labelled in enumerate(labels):
        if not labelled or labelled[0] not in OPENING:
            continue
        stat, value = labelled
        above = range(index - 1, max(last, index - 1 - LOOK_BACK), -1)
        kind = next((at for at in above if _KIND.match(lines[at].text)), None)
        if seen and stat not in seen and index - last <= LOOK_BACK and kind is None:
            seen.add(stat)
            last = index
            continue
        below = takewhile(lambda at: not _KIND.match(lines[at].text), range(index + 1, min(index + 4, len(lines))))
        followed = any((other := labels[at]) and other[0] in OPENING and other[0] != stat for at in below)
        first = index
        while first - 1 in above and (labels[first - 1] or is_scores(lines[first - 1].text)):
            first -= 1
        top = first if kind is None else kind
        while top - 1 > last and index - top < 2 * LOOK_BACK and (labels[top - 1] or _ASIDE.match(lines[top - 1].text)):
            top -= 1
        name = lines[top - 1] if top - 1 > last else None
        named = name and (name.heading or (name.gap and _is_name(name.text))) and not entries.section(name)
        numbered = value[:1].isdigit()
        if (
            (kind is not None and (numbered or followed))
            or (followed and (numbered or not value or named))
            or (named and numbered and stat not in ("speed", "initiative"))
        ):
            seen, last = {stat}, index
            yield top - bool(name and (name.heading or _is_name(name.text))), first


def _is_name(text: str) -> bool:
    return len(text) <= 100 and not (text[-1] in ".,;" and len(text.split()) > 3)


def _read_title(lines: Sequence[Line], draft: Draft) -> None:
    for index, line in enumerate(lines):
        is_last = not any(_KIND.match(later.text) for later in lines[index + 1 :])
        if is_last and _KIND.match(line.text) and (index or not line.heading):
            draft.stats["kind"] = draft.stats["size"] = line.text
        elif not index:
            draft.name = line.text
        elif line.text.lower().startswith("type"):
            draft.stats["kind"] = line.text
        elif labelled := _label(line.text):
            draft.stats[labelled[0]] = labelled[1]


def _read_statistics(lines: Sequence[Line], labels: Labels, first: int, end: int, draft: Draft) -> int:
    """Reads down to the first trait or section, and gives its line."""
    values: list[tuple[str, list[str]]] = []
    given: set[str] = set()
    scores: list[str] = []
    current: list[str] | None = None  # the value that a broken line would continue
    index = first
    while index < end:
        line, labelled = lines[index], labels[index]
        unfinished = current is not None and bool(_UNFINISHED.search(current[-1][-12:]))
        if labelled and not _is_trait(line):
            current = [labelled[1]]
            values.append((labelled[0], current))
            given.add(labelled[0])
        elif _ASIDE.match(line.text) and not (unfinished or entries.head(line)):
            current = None
        elif is_scores(line.text) and not (unfinished and line.text[0] in "0123456789+-("):
            if current is not None and line.text[0] == "(":
                current.append(line.text)
            else:
                scores.append(line.text)
                current = None
        elif entries.section(line) or line.heading or (entries.head(line) and not unfinished):
            if not _more_follow(lines, labels, index, end, given):
                break
            if not line.heading:
                draft.notes.append(Note(*(entries.head(line) or (line.text, ""))))
            current = None
        elif current is not None and (unfinished or not (line.gap or values[-1][0] in ("cr", "proficiency"))):
            current.append(line.text)
        elif _more_follow(lines, labels, index, end, given):
            draft.notes.append(Note("", line.text))
        else:
            break
        index += 1
    for stat, pieces in values:
        _share_out(stat, entries.joined(pieces), draft)
    read_scores(" ".join(scores), draft)
    return index


def _is_trait(line: Line) -> bool:
    """Whether what opens as a label does is a trait's name, such as "Speed Burst." or "Resistance to Pain."."""
    opening = entries.head(line)
    if not opening or opening[0].lower() in LABELS:
        return False
    return not re.search(r"\d", opening[0].partition("(")[0]) and len(opening[1]) > 12 and "," not in opening[0]


def _more_follow(lines: Sequence[Line], labels: Labels, index: int, end: int, given: set[str]) -> bool:
    """Whether a line is only an interruption, with statistics or scores just below it."""
    if entries.section(lines[index]) == ACTIONS:
        return False
    for at in range(index + 1, min(end, index + 3)):
        line, labelled = lines[at], labels[at]
        stands_out = line.bold or line.gap or "cr" not in given
        if labelled and labelled[0] not in given and stands_out and line.text[0].isupper() and not _is_trait(line):
            return True
        if is_scores(line.text) and len(line.text) > 12 and len(line.text.split()) > 3:
            return True
    return False


def _share_out(stat: str, value: str, draft: Draft) -> None:
    at = 0
    value = value[:2000]
    for inner in _INNER.finditer(value):
        following = LABELS.get((inner[1] or inner[2]).lower())
        if following and value.count("(", at, inner.start()) <= value.count(")", at, inner.start()):
            draft.stats.setdefault(stat, value[at : inner.start()])
            stat, at = following, inner.end()
    draft.stats.setdefault(stat, value[at:])


def _until_its_end(lines: Sequence[Line]) -> Sequence[Line]:
    """Leaves out the story or the chapter that follows a block in markdown."""
    acting = False
    for index, line in enumerate(lines):
        section = entries.section(line)
        acting |= section == ACTIONS
        following = lines[index + 1].text if index + 1 < len(lines) else ""
        is_action = re.search(r"to hit|attack roll|saving throw|makes \w+ .{0,30}attacks", following[:300], re.I)
        if not section and (line.outside or (line.heading and acting and not is_action)):
            return lines[:index]
    return lines
