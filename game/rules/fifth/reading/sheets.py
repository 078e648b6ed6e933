"""A spreadsheet saved as text, with a creature in each row."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.errors import BadInput
from game.rules.fifth.creature import ABILITIES
from game.rules.fifth.reading import entries
from game.rules.fifth.reading.draft import ACTIONS, LABELS, SECTIONS, Draft, Entry, Note, label, typed

DELIMITERS = ",;\t|"
TITLE_ROWS = 30  # that may come before the header

# The columns that spell out an attack. A number in the heading, as in "Damage 2", tells one attack from another.
_ATTACK_COLUMNS = {
    **dict.fromkeys(("attack", "attack name", "weapon", "weapon name"), "name"),
    **dict.fromkeys(("bonus", "attack bonus", "to hit", "attack to hit", "hit", "hit bonus", "atk", "tohit"), "bonus"),
    **dict.fromkeys(("damage", "dmg", "attack damage", "damage dice"), "damage"),
    **dict.fromkeys(("damage type", "damage kind", "attack damage type"), "kind"),
    **dict.fromkeys(("reach", "attack reach"), "reach"),
    **dict.fromkeys(("range", "attack range"), "range"),
}
_COUNTS = ("multiattack", "attacks", "number of attacks", "attacks per round")
_UNNEEDED = re.compile(
    r"alignment|align|(?:challenge )?xp|ac type|source|page|url|id|index|slug|img url|image|\w{3} mod|$"
)
_SHORTHAND = re.compile(r"([^\W\d][\w' -]{0,40}?)[:,]? \(?([+-]\d{1,2})\b(?: to hit)?(.*)")
_EXPONENT = re.compile(r"\d(?:\.\d{1,20})?e[+-]\d\d", re.IGNORECASE)
_SUMS = ("total", "totals", "grand total", "sum", "average")  # rows that are not creatures
_EMPTY = ("", "-", "n/a", "na", "none", "null")


class Header(NamedTuple):
    delimiter: str
    row: int


def header(text: str) -> Header | None:
    """Where the headings are, if the text is a sheet."""
    rows = [(at, row) for at, row in enumerate(text[:200_000].split("\n")) if row.strip(DELIMITERS + ' "')]
    for at, row in rows[:TITLE_ROWS]:
        for delimiter in DELIMITERS:
            stats = {LABELS.get(label(cell)) for cell in row.split(delimiter)[:200]} if delimiter in row else set()
            if stats & {"name", "kind"} and stats & {"ac", "hp"}:
                return Header(delimiter, at)
    return None


def drafts(text: str, top: Header) -> Iterator[Draft]:
    body = typed(text).split("\n", top.row)[-1]
    rows = csv.reader(io.StringIO(body), delimiter=top.delimiter, skipinitialspace=True)
    try:
        headings = [heading.strip() for heading in next(rows, [])]
        labels = [label(heading) for heading in headings]
        if not any(LABELS.get(name) == "name" for name in labels):
            labels = ["name" if LABELS.get(name) == "kind" else name for name in labels]
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cell.strip("-: ") for cell in cells) and cells != headings:
                draft = _draft(headings, labels, cells)
                if any(cells[len(headings) :]):
                    cause = f'put quotes round each cell that holds a "{top.delimiter}"'
                    draft.errors.append(
                        f"line {top.row + rows.line_num} has more cells than there are headings; {cause}"
                    )
                if draft.name.lower().strip(": ") not in _SUMS:
                    yield draft
    except csv.Error as error:
        raise BadInput(f"line {top.row + rows.line_num}: {error}; is a quotation mark left open?") from None


def _draft(headings: list[str], labels: list[str], cells: list[str]) -> Draft:
    draft = Draft()
    attacks: dict[str, dict[str, str]] = {}
    for heading, name, cell in zip(headings, labels, cells, strict=False):
        if cell.lower() in _EMPTY:
            continue
        words = f"{float(cell):g}" if _EXPONENT.fullmatch(cell) else " ".join(cell.split())
        if name in LABELS:
            draft.stats.setdefault(LABELS[name], words)
        elif name in _COUNTS and (count := re.fullmatch(r"(\d{1,2})(?:[.,]0+)?", cell)):
            if int(count[1]) > 1:
                draft.entries.append(Entry(ACTIONS, "Multiattack", f"It makes {count[1]} attacks."))
        elif name == "multiattack":
            draft.entries.append(Entry(ACTIONS, "Multiattack", words))
        elif name in SECTIONS:
            draft.entries += _entries(cell, SECTIONS[name])
        elif part := _ATTACK_COLUMNS.get(" ".join(word for word in name.split() if not word.isdigit())):
            attacks.setdefault("".join(filter(str.isdigit, name)) or "1", {})[part] = words
        elif name == "perception":  # a bonus has a sign
            draft.stats |= {"senses": f"perception bonus {words}"} if words[0] in "+-" else {name: words}
        elif name.endswith(" save") and name[:3] in ABILITIES:
            draft.stats[f"{name[:3]} save"] = words
        elif not _UNNEEDED.fullmatch(name):
            draft.notes.append(Note(heading, words))
    for number, parts in attacks.items():
        draft.entries += _attack(parts, number)
    draft.name = draft.stats.pop("name", "")
    return draft


def _entries(cell: str, section: str) -> list[Entry]:
    """Whole paragraphs, or attacks in short, as in "Spear +3, 1d6+1; Sling +2, 1d4, range 30/120"."""
    short = [_SHORTHAND.match(piece.strip()) for piece in re.split("[;\n]", cell) if piece.strip()]
    if section == ACTIONS and all(short) and "hit:" not in cell.lower():
        return [Entry(section, each[1], f"{each[2]} to hit, {each[3]}") for each in short if each]
    return entries.in_cell(cell, section)


def _attack(parts: dict[str, str], number: str) -> list[Entry]:
    if list(parts) == ["name"]:
        return _entries(parts["name"], ACTIONS)
    if "bonus" not in parts and re.fullmatch(r"[+-]?\d+", parts.get("name", "")):
        parts["bonus"] = parts.pop("name")
    bonus = re.match(r"[+-]?\d{1,3}", parts.get("bonus", "").replace(" ", ""))
    text = f"{int(bonus[0]):+} to hit, " if bonus else ""
    for span in ("reach", "range"):
        is_melee = parts.get(span, "").lower() in ("melee", "0", "5", "5 ft", "5 ft.")
        text += f"{span} {parts[span]}, " if span in parts and not (is_melee and span == "range") else ""
    text += f"Hit: {parts.get('damage', '')} {parts.get('kind', '')}"
    return [Entry(ACTIONS, parts.get("name", "Attack" if number == "1" else f"Attack {number}"), text.strip())]
