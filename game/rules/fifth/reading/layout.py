"""Finds the stat blocks in a text laid out as the books are, in the 2014 or the 2024 way, plain or in markdown."""

import re
from collections.abc import Iterator, Sequence

from game.rules.fifth.creature import SIZES
from game.rules.fifth.reading import entries, markup
from game.rules.fifth.reading.draft import ACTIONS, LABELS, PRINTED, TRAITS, Draft, Note
from game.rules.fifth.reading.markup import Line
from game.rules.fifth.reading.scores import is_scores, read_scores

OPENING = ("ac", "hp", "speed", "initiative")  # the statistics that a block can begin with
LOOK_BACK = 4  # lines, from a block's first statistic to its name

_ANY = "|".join(sorted((name for names in PRINTED.values() for name in names), key=len, reverse=True))
_LABEL = re.compile(rf"({_ANY})(?![a-z])[:. ]*", re.I)
_INNER = re.compile(  # a further statistic on the same line
    r"[ ,;](?:(armou?r class|ac|hit points|hp|(?<!fly )(?<!swim )(?<!climb )speed|initiative|challenge|cr)(?=:? [-+]?\d)"
    r"|(saving throws|skills|(?:damage|condition) (?:immun|resist|vulner)[a-z]+s|senses|languages|proficiency bonus))"
    r"\b[: ]*",
    re.I,
)
_KIND = re.compile(rf"(?:size:? )?(?:{'|'.join(SIZES)})\b(?! or (?:smaller|larger))[^.]{{0,120}}\.?$", re.I)
_ASIDE = re.compile(r"(?:alignment|source|type|habitat|treasure|environment)s?\b|(?:legacy|learn more)$", re.I)


def drafts(text: str) -> Iterator[Draft]:
    lines = markup.lines(text)
    labels = [_label(line.text) for line in lines]
    starts = list(_starts(lines, labels))
    for (top, first), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=False):
        draft = Draft()
        _read_title(lines[top:first], draft)
        body = _read_statistics(lines, labels, first, end, draft)
        draft.entries = entries.entries(_until_its_end(lines[body:end]), TRAITS)
        yield draft


def _label(text: str) -> tuple[str, str] | None:
    """The statistic that a line gives, and its value."""
    found = _LABEL.match(text)
    stat = LABELS.get(found[1].lower()) if found else None
    return (stat, text[found.end() :]) if found and stat else None


def _starts(lines: Sequence[Line], labels: Sequence[tuple[str, str] | None]) -> Iterator[tuple[int, int]]:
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
        followed = any(other and other[0] in OPENING and other[0] != stat for other in labels[index + 1 : index + 4])
        first = index
        while first - 1 in above and (labels[first - 1] or is_scores(lines[first - 1].text)):
            first -= 1
        top = first if kind is None else kind
        while top - 1 > last and index - top < 2 * LOOK_BACK and (labels[top - 1] or _ASIDE.match(lines[top - 1].text)):
            top -= 1
        name = lines[top - 1] if top - 1 > last else None
        named = name and (name.heading or (name.gap and _is_name(name.text))) and not entries.section(name)
        numbered = value[:1].isdigit()
        if (kind is not None and (numbered or followed)) or (followed and (numbered or not value or named)) or (
            named and numbered and stat not in ("speed", "initiative")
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
        elif labelled := _label(line.text):
            draft.stats[labelled[0]] = labelled[1]


def _read_statistics(
    lines: Sequence[Line], labels: Sequence[tuple[str, str] | None], first: int, end: int, draft: Draft
) -> int:
    """Reads down to the first trait or section, and gives its line."""
    values: list[tuple[str, list[str]]] = []
    scores: list[str] = []
    current: list[str] | None = None  # the value that a broken line would continue
    index = first
    while index < end:
        line, labelled = lines[index], labels[index]
        unfinished = current is not None and (not current[-1] or current[-1][-1] in ",;(")
        if labelled and not _is_trait(line):
            current = [labelled[1]]
            values.append((labelled[0], current))
        elif is_scores(line.text) and not (unfinished and line.text[0] in "0123456789+-("):
            if current is not None and line.text[0] == "(":
                current.append(line.text)
            else:
                scores.append(line.text)
                current = None
        elif entries.section(line) or line.heading or (entries.head(line) and not unfinished):
            if not any(labels[index + 1 : min(end, index + 3)]) and not _scores_follow(lines, index, end):
                break
            if not line.heading:
                draft.notes.append(Note(*(entries.head(line) or (line.text, ""))))
            current = None
        elif current is not None and (unfinished or not (line.gap or values[-1][0] in ("cr", "proficiency"))):
            current.append(line.text)
        elif any(labels[index + 1 : min(end, index + 3)]) or _scores_follow(lines, index, end):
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


def _scores_follow(lines: Sequence[Line], index: int, end: int) -> bool:
    return index + 1 < end and is_scores(lines[index + 1].text) and not lines[index + 1].text.isdigit()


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
