"""Makes a draft into a roster's table, checks it, and keeps as notes whatever the game does not model."""

import re
from itertools import chain
from string import capwords
from typing import Any

import msgspec

from game.engine.errors import BadInput
from game.engine.importing import Reading
from game.engine.names import key
from game.rules.fifth.creature import MOST_ACTIONS, creature
from game.rules.fifth.damage import damage
from game.rules.fifth.describing import summary
from game.rules.fifth.figures import figure_for
from game.rules.fifth.reading import actions, entries, statistics
from game.rules.fifth.reading.actions import Table
from game.rules.fifth.reading.draft import ACTIONS, TRAITS, Draft, Entry, Note
from game.rules.fifth.reading.multiattack import multiattack
from game.rules.fifth.reading.spells import spells
from game.rules.fifth.statblock import LONGEST_NOTES, StatBlock

LONGEST_NAME, LONGEST_ENTRY, MOST_NOTES = 100, 3000, 100
_CHOICE = "of the following"
_MAGIC_WEAPONS = re.compile(r"weapon attacks are magical")


def finish(draft: Draft, number: int) -> Reading:
    name = _title(draft.name)
    if not name:
        draft.errors.append("it has no name")
    if draft.table is not None:
        table = draft.table | {"name": name}
    else:
        table = {"name": name, "figure": draft.stats.get("figure"), **statistics.fields(draft)}
        table |= _Repertoire(draft, table).fields()
        if len(draft.notes) > MOST_NOTES:
            draft.errors.append(f"it has {len(draft.notes):,} traits; the limit is {MOST_NOTES}")
        elif draft.notes:
            table["notes"] = _written(draft.notes)
    unmodelled = tuple(dict.fromkeys(_shortened(note.name or note.text, 60) for note in draft.notes))
    try:
        if draft.errors:
            raise BadInput(*draft.errors)
        block = _block(table)
        shown = summary(creature(block))
    except BadInput as error:
        name = name or f"creature {number}"
        return Reading(name, None, unmodelled, error.within(name).problems)
    return Reading(name, table | {"figure": table.get("figure") or figure_for(block, name)}, unmodelled, (), shown)


def _block(table: Table) -> StatBlock:
    fields: dict[str, Any] = {name: value for name, value in table.items() if name in StatBlock.__struct_fields__}
    if isinstance(areas := fields.get("areas"), list):
        fields["areas"] = [
            area | {"recharge": str(area["recharge"])} if isinstance(area, dict) and "recharge" in area else area
            for area in areas
        ]
    try:
        return msgspec.convert(fields, StatBlock)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, place = str(error).partition(" - at `$.")
        cause = cause.replace("Expected `int` <=", "the limit is").replace("Expected `int` >=", "the least is")
        raise BadInput(f"{place.rstrip('`')}: {cause}" if place else cause) from None


def _title(written: str) -> str:
    name = written[:LONGEST_NAME].strip(" .:")
    return capwords(name) if name.isupper() or name.islower() else name


def _shortened(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 3].rstrip() + "..."


def _written(notes: list[Note]) -> str:
    room = min(LONGEST_ENTRY, LONGEST_NOTES // len(notes) - 1)
    return "\n".join(_shortened(f"{name}. {text}".strip() if name else text, room) for name, text in notes)


def _choices(entry: Entry) -> list[Entry]:
    """An entry, and then each of the breaths that it offers within its own paragraph."""
    if entry.section == ACTIONS and "breath" in entry.name.lower() and _CHOICE in entry.text.lower():
        return entries.in_cell(f"{entry.name}. {entry.text}", ACTIONS)
    return [entry]


class _Repertoire:
    """What a creature can do, gathered from its entries. The rest goes to the draft's notes."""

    def __init__(self, draft: Draft, block: Table) -> None:
        self.draft, self.block = draft, block
        self.attacks: list[Table] = []
        self.areas: list[Table] = []
        self.names: set[str] = set()
        self.shared_limit: Table = {}  # of an entry that offers the ones after it as choices
        self.has_actions = any(entry.section == ACTIONS for entry in draft.entries)
        self.magical = any(_MAGIC_WEAPONS.search(entry.text.lower()) for entry in draft.entries)

    def fields(self) -> Table:
        routines = []
        for entry in chain.from_iterable(map(_choices, self.draft.entries)):
            if entry.name.lower().replace("-", "").startswith("multiattack") and entry.section in (ACTIONS, TRAITS):
                routines.append(entry)
            else:
                self._take(entry)
        self.attacks.sort(key=lambda attack: attack.pop("is_spell", False))
        names: list[str] = []
        for entry in routines:
            found, whole = ([], False) if names else multiattack(entry.text.lower(), self.attacks)
            names = names or found
            if not whole:
                self._note(entry, partly=bool(found))
        lists = {"multiattack": names, "areas": self.areas}
        return {"attacks": self.attacks} | {field: found for field, found in lists.items() if found}

    def _take(self, entry: Entry) -> None:
        text, limit = entry.text[:LONGEST_ENTRY].lower(), actions.limit(entry.name)
        name = _title(entry.name.partition("(")[0]) or "Attack"
        is_action = entry.section == ACTIONS or (entry.section == TRAITS and not self.has_actions)
        if "spellcast" in text or "spellcasting" in entry.name.lower() or (is_action and " casts " in text):
            attacks, areas = spells(text, limit, self.block) if entry.section in (ACTIONS, TRAITS) else ([], [])
            kept = self._keep(self.attacks, [each | {"is_spell": True} for each in attacks]) | self._keep(
                self.areas, areas
            )
            if kept or not is_action or "spellcasting" in entry.name.lower():
                return self._note(entry, partly=kept)
        if is_action and (read := actions.attack(name, text, self.magical)):
            kept = self._keep(self.attacks, read.tables, entry.name)
            whole = read.whole and "(" not in entry.name
        elif (
            is_action
            and (entry.section == ACTIONS or limit)
            and _CHOICE not in text
            and (read := actions.area(name, text))
        ):
            limit = limit or (self.shared_limit if "breath" in name.lower() else {})
            if not limit and "breath" in name.lower():  # some databases lose it, and a breath at will is deadly
                self.draft.notes.append(Note(f"{name}'s recharge", "none was given, so it is taken as 5-6."))
                limit = {"recharge": 5}
            kept, whole = self._keep(self.areas, [table | limit for table in read.tables], entry.name), read.whole
        else:
            kept = whole = self.magical and len(text) < 80 and bool(_MAGIC_WEAPONS.search(text))
            if _CHOICE in text:
                self.shared_limit = limit
        if not (kept and whole):
            self._note(entry, partly=kept)

    def _keep(self, among: list[Table], tables: list[Table], full_name: str = "") -> bool:
        """Adds those that are sound and have names of their own, and says whether there were any."""
        before = len(among)
        for table in tables:
            if key(table["name"]) in self.names and full_name:
                table["name"] = _title(re.sub("[()]", "", full_name))
            try:
                damage(table.get("damage") or table.get("heal") or "0")
            except BadInput as error:
                self.draft.errors += error.within(table["name"]).problems
                continue
            if key(table["name"]) not in self.names and len(among) < MOST_ACTIONS:
                self.names.add(key(table["name"]))
                among.append(table)
        return len(among) > before

    def _note(self, entry: Entry, partly: bool) -> None:
        name = entry.name[:LONGEST_NAME]
        if entry.section not in (ACTIONS, TRAITS):
            name = f"{name} ({entry.section})" if name else f"{entry.section.capitalize()}s"
        self.draft.notes.append(Note(f"{name} (in part)" if partly and name else name, entry.text))
