"""Turns a draft's labelled statistics into the fields of a stat block."""

import re
from typing import Any

from game.rules.fifth.creature import ABILITIES, ABILITY_NAMES, CONDITIONS, OTHER_CONDITIONS, SIZES, modifier
from game.rules.fifth.damage import KINDS, NONMAGICAL, PHYSICAL
from game.rules.fifth.reading.draft import Draft, Note

CREATURE_KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
_FRACTIONS = {"0.125": "1/8", "0.13": "1/8", "0.25": "1/4", "0.5": "1/2"}
_WHOLE = re.compile(r"\+?(\d{1,3}(?:[, ]\d{3})+|\d{1,9})(?:[.,]0{1,2})?(?!\d|[.,]\d| ?d ?\d)")
_SIGNED = r"([+-]? ?\d{1,3})\b"
_DICE = re.compile(r"(\d{1,4}) ?d ?(\d{1,3})(?: ?([+-]) ?(\d{1,5}))?")
_SPEED = re.compile(r"(?:(walk|fly|swim|climb|burrow|crawl)[a-z]*(?: speed)?:? ?)?(\d{1,5})(?:\.0)? ?(m\b)?")
_SPEED_FIRST = re.compile(r"(\d{1,5}) ?(?:ft\.?|feet|')? \(?(fly|swim|climb|burrow)[a-z]*\)?(?=[,;]|$)")
_SAVE = re.compile(rf"\b({'|'.join(ABILITIES + ABILITY_NAMES)})[.:]? ?{_SIGNED}")
_DEFENCE = re.compile(rf"\b({'|'.join((*KINDS, *CONDITIONS, *OTHER_CONDITIONS))})\b")
_MUNDANE = re.compile(r"non-? ?magic|(?:n't|not) magic")
_FILLER = re.compile(r"\b(?:and|from|damage|attacks?|weapons?|non-? ?magical|none)\b|[\W\d]")


def fields(draft: Draft) -> dict[str, Any]:
    """The fields that it gives. What is wrong or left out is added to the draft's errors and notes."""
    stats = {name: value[:2000].lower().strip() for name, value in draft.stats.items()}
    dice = _DICE.search(stats.get("hit_dice", "")) or _DICE.search(stats.get("hp", ""))
    table: dict[str, Any] = {"ac": _whole(stats, "ac", "Armor Class", draft)}
    if dice and (not stats.get("hp") or _DICE.match(stats["hp"])):
        table["hp"] = max(1, int(dice[1]) * (int(dice[2]) + 1) // 2 + int("".join(dice.groups("")[2:]) or 0))
    else:
        table["hp"] = _whole(stats, "hp", "Hit Points", draft)
    if dice:
        table["hit_dice"] = dice[0].replace(" ", "")
    if rating := _rating(stats.get("cr", ""), draft):
        table["cr"] = rating
    table |= _size_and_kind(stats) | _speeds(stats, draft)
    for ability in ABILITIES:
        if stats.get(ability, "").strip("- "):
            table[ability] = _whole(stats, ability, ability.upper(), draft)
    table |= _skills(stats) | _saves(stats, table)
    for field in ("resist", "immune", "vulnerable"):
        written = stats.get(field, "") + (f"; {stats.get('conditions', '')}" if field == "immune" else "")
        if found := _defences(field, written, draft):
            table[field] = found
    if (initiative := _number("^", stats.get("initiative", ""))) not in (None, modifier(table.get("dex", 10))):
        draft.notes.append(Note("Initiative", f"{initiative:+}; the game goes by Dexterity."))
    if senses := re.findall(r"(?:blindsight|tremorsense|truesight) \d+", stats.get("senses", "")):
        draft.notes.append(Note("Senses", ", ".join(f"{sense} ft." for sense in senses)))
    return table


def _whole(stats: dict[str, str], stat: str, called: str, draft: Draft) -> int:
    written = stats.get(stat, "")
    found = _WHOLE.match(written)
    if not found:
        draft.errors.append(f'{called} is "{written[:40]}", not a whole number' if written else f"{called} is missing")
        return 0
    if re.match(r" ?(?:\+|plus|times|per|x) ", written[found.end() :]):
        draft.errors.append(f'{called} is "{written[:60]}"; write the number that it comes to')
    return int(re.sub("[, ]", "", found[1]))


def _rating(written: str, draft: Draft) -> str:
    found = re.match(r"\d{1,2}/\d(?![\d/])|\d{0,2}[.,]\d{1,3}(?![\d.])|\d{1,2}(?![-\d/.])", written)
    if not found:
        if re.match(r"\d|[a-z]{3}-\d", written):  # a spreadsheet takes 1/4 for a date
            draft.notes.append(Note("Challenge", f'"{written[:40]}" is not a rating'))
        return ""
    if "/" in found[0]:
        return found[0]
    number = f"{float(found[0].replace(',', '.')):g}"
    return _FRACTIONS.get(number, number)


def _size_and_kind(stats: dict[str, str]) -> dict[str, str]:
    words = re.findall("[a-z]+", f"{stats.get('size', '')} {stats.get('kind', '')}")
    sizes = [size for size in SIZES if size[0] == stats.get("size")] or [word for word in words if word in SIZES]
    kinds = [word for word in map(_singular, words) if word in CREATURE_KINDS]
    return {field: found[0] for field, found in (("size", sizes), ("kind", kinds)) if found}


def _singular(word: str) -> str:
    return word.replace("ities", "ity").removesuffix("s")


def _speeds(stats: dict[str, str], draft: Draft) -> dict[str, int]:
    written = _SPEED_FIRST.sub(r"\2 \1", stats.get("speed", ""))
    usual = re.sub(r"\([^()]*\)", "", written)
    speeds: dict[str, int] = {}
    for how, number, metres in _SPEED.findall(usual + (f", fly {stats['fly']}" if "fly" in stats else "")):
        speeds.setdefault(how or "walk", int(number) * 10 // 3 if metres else int(number))
    others = [f"{how} {speeds[how]} ft." for how in ("burrow", "climb", "swim") if speeds.get(how)]
    if others or re.search(r"\([^()]*\d", written):
        draft.notes.append(Note("Other speeds", ", ".join(others) or written))
    if "walk" in written and "walk" not in speeds:
        draft.errors.append(f'Speed is "{written[:40]}", with no number for walking')
    elif not speeds:
        draft.notes.append(Note("Speed", f"{written or 'none was given'}; it is taken as 30 ft."))
    return {"speed": speeds.get("walk", 0 if speeds else 30)} | ({"fly": speeds["fly"]} if speeds.get("fly") else {})


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern + _SIGNED, text)
    return int(found[1].replace(" ", "")) if found else None


def _skills(stats: dict[str, str]) -> dict[str, int]:
    skills, senses = stats.get("skills", ""), stats.get("senses", "")
    stealth = _number("stealth:? ?", f"{skills}, stealth {stats.get('stealth', '')}")
    passive = _number(
        "passive ?(?:perception|wisdom .perception.)?:? ?", f"{senses}, passive {stats.get('perception')}"
    )
    if passive is None and (bonus := _number("perception(?: bonus)?:? ?", f"{skills}, {senses}")) is not None:
        passive = 10 + bonus
    return {field: number for field, number in (("stealth", stealth), ("perception", passive)) if number is not None}


def _saves(stats: dict[str, str], table: dict[str, Any]) -> dict[str, Any]:
    """Those that differ from the ability's modifier."""
    written = [
        stats.get("saves", ""),
        *(f"{name} {stats[f'{name} save']}" for name in ABILITIES if f"{name} save" in stats),
    ]
    given = {name[:3]: int(bonus.replace(" ", "")) for name, bonus in _SAVE.findall(", ".join(written))}
    saves = {name: given[name] for name in ABILITIES if name in given and given[name] != modifier(table.get(name, 10))}
    return {"saves": saves} if saves else {}


def _defences(field: str, written: str, draft: Draft) -> list[str]:
    found: list[str] = []
    for clause in filter(None, written.replace("paralyzed", "paralysed").split(";")):
        names, mundane = _DEFENCE.findall(clause), bool(_MUNDANE.search(clause))
        if field != "immune":
            names = [name for name in names if name in KINDS]
        if proviso := _FILLER.sub("", _DEFENCE.sub("", clause)):
            title = {"resist": "Resistance", "immune": "Immunity", "vulnerable": "Vulnerability"}[field]
            draft.notes.append(Note(title, clause.strip()))
        if mundane:
            physical = [name for name in PHYSICAL if name in names] or list(PHYSICAL)
            found += [name for name in names if name not in PHYSICAL]
            found += [NONMAGICAL] if len(physical) == 3 else [f"{NONMAGICAL} {name}" for name in physical]
        elif not (proviso and re.search(r"\b(?:from|while|when|if|by|in)\b", clause)):
            found += names
    if NONMAGICAL in found and all(name in found for name in PHYSICAL):  # Open5e lists the three, and flags them
        found = [name for name in found if name not in PHYSICAL]
    return list(dict.fromkeys(found))
