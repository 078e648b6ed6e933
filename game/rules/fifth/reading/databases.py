"""The JSON of the 5e-bits and Open5e databases, and of others that name their keys as plainly."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from game.engine.errors import BadInput
from game.rules.fifth.creature import ABILITIES
from game.rules.fifth.reading import entries
from game.rules.fifth.reading.draft import ACTIONS, LABELS, SECTIONS, Draft, Entry, label, typed

DEEPEST = 4  # how far down creatures, or the parts of a value, are looked for
Record = dict[str, Any]

_label = lru_cache(maxsize=2048)(label)


def drafts(text: str) -> Iterator[Draft]:
    decoder, at, text = json.JSONDecoder(strict=False), 0, text.rstrip()
    while at < len(text):  # one value, or one a line
        while text[at].isspace():
            at += 1
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise BadInput(f"line {error.lineno}, column {error.colno}: the JSON is broken: {error.msg}") from None
        except (RecursionError, ValueError):
            raise BadInput("the JSON is nested too deeply, or has a number that is too long") from None
        yield from map(draft_of, _records(value, DEEPEST))


def _records(value: Any, depth: int) -> Iterator[Record]:
    if isinstance(value, dict):
        stats = {LABELS.get(_label(name)) for name in value}
        if stats & {"ac", "hp"} or ("name" in stats and (depth == DEEPEST - 1 or len(stats) > 3)):
            yield value
            return
        value = list(value.values())
    if isinstance(value, list) and depth:
        for item in value:
            yield from _records(item, depth - 1)


def draft_of(written: Record) -> Draft:
    if _is_our_own(written):
        return Draft(_words(written.get("name")), table=_typed(written, DEEPEST))
    record = _flattened(written)
    draft = Draft()
    for name, value in record.items():
        if value is None or value == "" or value == []:
            continue
        if name in SECTIONS:
            draft.entries += _entries(value, SECTIONS[name])
        elif name in LABELS:
            draft.stats[LABELS[name]] = _words(value)
        elif name.endswith(" save") and name[:3] in ABILITIES:
            draft.stats[f"{name[:3]} save"] = _words(value)
    draft.name = draft.stats.pop("name", "")
    if dice := record.get("hit points roll"):
        draft.stats["hit_dice"] = _words(dice)
    if isinstance(armour := record.get("armor class"), list) and armour:
        draft.stats["ac"] = _words(armour[0])
    if bonuses := _words(record.get("proficiencies")):  # both saves and skills
        draft.stats["saves"] = draft.stats["skills"] = bonuses
    for stat, flag in (("resist", "nonmagical attack resistance"), ("immune", "nonmagical attack immunity")):
        if record.get(flag) is True and "magical" not in draft.stats.get(stat, ""):
            draft.stats[stat] = f"{draft.stats.get(stat, '')}; bludgeoning, piercing, slashing from nonmagical attacks"
    return draft


def _is_our_own(record: Record) -> bool:
    """Whether it is as `wartable import --json` prints."""
    attacks = record.get("attacks")
    if not isinstance(attacks, list) or not {"ac", "hp"} <= record.keys() or "actions" in record:
        return False
    return all(isinstance(each, dict) and "bonus" in each for each in attacks) and bool(attacks or "figure" in record)


def _typed(value: Any, depth: int) -> Any:
    """A value that a roster could hold, which has no nulls."""
    if isinstance(value, dict) and depth:
        return {typed(name): _typed(item, depth - 1) for name, item in value.items() if item is not None}
    if isinstance(value, list) and depth:
        return [_typed(item, depth - 1) for item in value if item is not None]
    return typed(value) if isinstance(value, str) else value if isinstance(value, (int, float)) else ""


def _flattened(written: Record) -> Record:
    record = {_label(name): value for name, value in written.items()}
    for group in ("ability scores", "abilities", "stats", "resistances and immunities"):
        if isinstance(record.get(group), dict):
            record |= {_label(name): value for name, value in record.pop(group).items()}
    for name in [name for name in record if name.endswith(" display") and record[name]]:
        record[name.removesuffix(" display")] = record[name]
    for name, stand_in in (("speed", "speed all"), ("skills", "skill bonuses")):
        record[name] = record.get(name) or record.get(stand_in)
    return record


def _words(value: Any, depth: int = DEEPEST) -> str:
    """A value as a printed block would put it."""
    if isinstance(value, str):
        is_link = value.startswith(("http://", "https://"))
        return " ".join(typed(value.rstrip("/").rpartition("/")[2] if is_link else value).split())
    if value is None or isinstance(value, bool) or not depth:
        return ""
    if isinstance(value, list):
        return "; ".join(filter(None, (_words(item, depth - 1) for item in value)))
    if not isinstance(value, dict):
        return f"{value:g}" if isinstance(value, float) else str(value)
    if "proficiency" in value:
        return f"{_words(value['proficiency'], depth - 1)} {_words(value.get('value'), depth - 1)}"
    for name in ("value", "average", "name"):
        if name in value:
            return _words(value[name], depth - 1)
    parts = ((_label(name), _words(part, depth - 1)) for name, part in value.items())
    return ", ".join(f"{name} {words}" for name, words in parts if words)


def _entries(value: Any, section: str) -> Iterator[Entry]:
    if isinstance(value, dict):
        value = [{"name": name, "desc": text} for name, text in value.items()]
    items = value if isinstance(value, list) else [value]
    if all(isinstance(item, dict) and isinstance(item.get("order_in_statblock"), int) for item in items):
        items = sorted(items, key=lambda item: item["order_in_statblock"])
    for item in items:
        if not isinstance(item, dict):
            yield from entries.in_cell(item if isinstance(item, str) else _words(item), section)
            continue
        within = SECTIONS.get(_label(_words(item.get("action_type"))), section)
        name = _words(item.get("name"))
        name += "" if "recharge" in name.lower() or "/day" in name.lower() else _limit(item)
        written = item.get("desc") or item.get("description") or item.get("text")
        text = _words(written).replace("*", "").replace("_", "") + _spell_list(item)
        yield Entry(within, name, text if within != ACTIONS or "hit" in text.lower() else f"{_attack(item)}{text}")


def _attack(item: Record) -> str:
    """An attack that is given only in numbers. Where there are words too, the words are more often right."""
    listed = item.get("attacks")
    attack = listed[0] if isinstance(listed, list) and listed and isinstance(listed[0], dict) else item
    parts = {name: _words(value) for name, value in attack.items() if not isinstance(value, list) and name != "desc"}
    bonus = parts.get("to_hit_mod") or parts.get("attack_bonus", "0")
    dice = parts.get("damage_dice") or parts.get("damage_die_count", "") + parts.get("damage_die_type", "")
    if not dice or not bonus.isdigit() or (bonus == "0" and attack is item):
        return ""
    dice += f"+{parts['damage_bonus']}".replace("+-", "-") if parts.get("damage_bonus") else ""
    spans = [f"{span} {parts[span]}" for span in ("reach", "range") if parts.get(span, "0") not in ("", "0")]
    aim = " or ".join(spans) + (f"/{parts['long_range']}" if parts.get("long_range", "0") not in ("", "0") else "")
    return f"+{bonus} to hit, {aim}. Hit: {dice} {parts.get('damage_type', '')} damage. "


def _limit(item: Record) -> str:
    usage = item.get("usage") or item.get("usage_limits")
    if not isinstance(usage, dict):
        usage = {"type": item.get("uses_type"), "param": item.get("uses_param")}
    if not usage.get("type"):
        return ""
    kind = _label(_words(usage["type"]))
    number = _words(usage.get("min_value") or usage.get("times") or usage.get("param"))
    if "rest" in kind:
        return " (Recharges after a Rest)"
    if number and "recharge" in kind:
        return f" (Recharge {number}{'-6' * (number != '6')})"
    return f" ({number}/Day)" if number and "day" in kind else ""


def _spell_list(item: Record) -> str:
    """The spells of a description that stops short of listing them."""
    casting = item.get("spellcasting")
    spells = casting.get("spells") if isinstance(casting, dict) else None
    if not isinstance(spells, list) or not _words(item.get("desc")).endswith(":"):
        return ""
    return "".join(
        f" {_limit(spell).strip(' ()') or 'At will'}: {_words(spell.get('name'))}"
        + (f" (level {_words(spell['level'])})" if spell.get("level") else "")
        for spell in spells
        if isinstance(spell, dict)
    )
