"""Reads an action's paragraph as an attack or an area, and says what is left over."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from game.rules.fifth.creature import ABILITIES
from game.rules.fifth.damage import KINDS, PHYSICAL

Table = dict[str, Any]

_KIND = "|".join(KINDS)
_DICE = r"[\dl]{0,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?: ?d ?\d{1,3})?(?![\d(]| \()){0,3}"
_TERM = re.compile(  # "5 (1d6 + 2) piercing damage", with or without any of its parts
    rf"(?<![\w/])(?:(?:\d{{1,4}} ?)?\( ?(?P<printed>{_DICE}) ?\)|(?P<dice>{_DICE})\b"
    rf"|(?<!reach )(?<!range )(?P<flat>\d{{1,4}})(?: \(\d{{1,4}}\))?(?= (?:{_KIND}|damage)|$))"
    rf"(?: ?(?:points of )?(?P<magical>magical )?(?P<kind>{_KIND}))?(?: ?damage)?"
)
_BONUS = re.compile(r"([+-]? ?\d{1,2}) ?to ?hit|attack(?: roll)?[:.]? ?([+-] ?\d{1,2})")
_HIT = re.compile(r"(?<!to )\bhit ?[:.]|\bon a hit,?")
_REACH = re.compile(r"reach:? ?(\d{1,3})")
_RANGE = re.compile(r"ranged?:? ?\(?(\d{1,4})(?: ?(?:ft\.?|feet|'))?(?: ?/ ?(\d{1,4}))?|(\d{1,4}) ?/ ?(\d{1,4})")
_PROVISO = re.compile(r" (?:if|when|while|against|to an?|at the (?:start|end))\b")
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?: |$)")
_ABILITY = rf"({'|'.join(ABILITIES)})[a-z]*"
_SAVE = re.compile(rf"dc ?(\d{{1,2}}) {_ABILITY} sav|\b{_ABILITY} sav(?:e|ing throw)[:,]? \(?dc ?(\d{{1,2}})")
_FEET = r"(\d{1,4})[- ]{0,2}(?:foot|feet|ft\.?|')[- ]{0,2}"
_SHAPES = (  # the first that fits
    ("cone", re.compile(rf"{_FEET}(?:long )?cone")),
    ("line", re.compile(rf"{_FEET}(?:long|by)\b[^.]{{0,30}}line|{_FEET}line|line [^.]{{0,50}}?{_FEET}long")),
    ("cube", re.compile(rf"{_FEET}(?:cube|square)")),
    ("sphere", re.compile(rf"{_FEET}(?:radius|sphere|emanation)")),
    ("sphere", re.compile(rf"(?:each|all|every|any) [a-z ]{{0,12}}creature[^.]{{0,50}}? within {_FEET}")),
)
_POINT = re.compile(rf"point\b[^.]{{0,50}}? within {_FEET}")
_TARGET = re.compile(rf"\b(?:one|an?) [^.]{{0,70}}?within {_FEET}")
_CONDITION = re.compile(
    r"(?:\bbe|becomes?|\bis|\bare|knocked|falls?|has the|have the|and) (?:magically |also )?"
    r"(blinded|frightened|paraly[sz]ed|poisoned|prone|restrained)"
)
_FAILURE = re.compile(r"failure[:,]|on a fail|that fails")
_HALF = re.compile(r"\bhalf (?!its |their |his |her |speed|cover)[a-z ]{0,60}|success: half damage")
_CHOOSY = re.compile(
    r"choice|each enemy|hostile|grappled by|grappling|swallow|wall"
    r"|charmed by|non-?undead|(?:isn't|not) an? |humanoid|corpse"
)
_HEALS = re.compile(rf"(?:target|creature)[a-z ]{{0,20}} regains (?:\d{{1,4}} \()?({_DICE}|\d{{1,4}})\)? hit points")
_LIMIT = re.compile(
    r"recharge:? (?:on (?:a )?)?([1-6])|(\d{1,2}) ?/ ?(?:day|long|short|rest)|(recharges? (?:after|on))"
)


class Read(NamedTuple):
    tables: list[Table]
    whole: bool  # nothing in the paragraph was left out


def limit(name: str) -> Table:
    """The recharge or uses in an action's name."""
    found = _LIMIT.search(name.lower())
    if not found:
        return {}
    return {"recharge": int(found[1])} if found[1] else {"uses": max(1, int(found[2] or 1))}


def attack(name: str, text: str, magical: bool) -> Read | None:
    """`text` is in lower case."""
    bonus = _BONUS.search(text, 0, 80)
    if not bonus:
        return None
    hit = _HIT.search(text, bonus.end())
    effect = text[hit.end() if hit else bonus.end() :].strip()
    aim = text[: hit.start()] if hit else text
    magical |= "spell" in aim
    stop = _SENTENCE_END.search(effect) if hit else None
    terms = list(_TERM.finditer(effect, 0, stop.start() if stop else len(effect)))
    if not terms or "saving throw" in effect[: terms[0].start()]:
        return None
    taken = _added(terms, effect)
    table: Table = {"name": name, "bonus": int((bonus[1] or bonus[2]).replace(" ", "")), "damage": _sum(taken, magical)}
    reach, span = _REACH.search(aim), _RANGE.search(aim)
    if span:
        normal = int(span[1] or span[3])
        table |= {"reach": int(reach[1]) or 5} if reach else {"reach": 5} if "melee" in aim else {}
        table["range"] = [normal, max(normal, int(span[2] or span[4] or 0))]
    elif "ranged" in aim and "melee" not in aim and reach:  # a slip for "range"
        table["range"] = [int(reach[1])] * 2
    elif "ranged" in aim and "melee" not in aim:
        return None
    else:
        table["reach"] = (int(reach[1]) if reach else 0) or 5
    rest = effect[taken[-1].end() :]
    if span and "reach" in table and len(terms) == 2 and re.match(" in melee,? or ", rest) and "range" in rest:
        thrown = {"name": f"Thrown {name}", "bonus": table["bonus"], "damage": _sum(terms[1:], magical)}
        return Read([table, thrown | {"range": table.pop("range")}], effect.endswith("at range."))
    rest = rest if hit else _RANGE.sub("", _REACH.sub("", rest)).replace("ft", "")
    return Read([table], len(taken) == len(terms) and not rest.strip("., ()"))


def _added(terms: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """The first term, and those that are always added to it."""
    taken = terms[:1]
    for before, term in pairwise(terms):
        between = text[before.end() : term.start()]
        if re.search(r"\bsav|\bmust\b", between):
            break
        is_added = between.strip(", ") in ("and", "+") or between.endswith("plus ")
        repeats = before not in taken and any(term["kind"] == other["kind"] for other in taken[1:])
        with_two_hands = text.startswith((" if used with two", " if wielded"), term.end())
        if is_added and not repeats and not with_two_hands and not _PROVISO.match(text, term.end()):
            taken.append(term)
    return taken


def _sum(terms: list[re.Match[str]], magical: bool = False) -> str:
    parts = []
    for term in terms:
        dice = (term["printed"] or term["dice"] or term["flat"]).replace(" ", "").replace("l", "1")
        is_magical = term["kind"] in PHYSICAL and (magical or term["magical"])
        parts.append(" ".join(filter(None, (dice, "magical" if is_magical else "", term["kind"]))))
    return " + ".join(parts)


def area(name: str, text: str) -> Read | None:
    """`text` is in lower case. What picks its victims, or needs them held first, is not an area."""
    save = _SAVE.search(text)
    if not save:
        return _healing(name, text)
    sentence_end = _SENTENCE_END.search(text, save.end())
    aim = text[: sentence_end.start() if sentence_end else len(text)]
    table = None if _CHOOSY.search(aim) else _shape(aim)
    if not table:
        return None
    table = {"name": name, **table, "save": save[2] or save[3], "dc": int(save[1] or save[4])}
    failure = _FAILURE.search(text, len(aim), len(aim) + 120)
    stop = _SENTENCE_END.search(text, failure.end() if failure and "fail" not in aim[save.end() :] else save.end())
    effect = text[save.end() : stop.start() if stop else len(text)]
    terms = [term for term in _TERM.finditer(effect) if term["kind"] or "damage" in term[0]]
    if not terms:  # "takes 7 (2d6) fire damage, or half with a DC 12 Dexterity save"
        effect = effect if _CONDITION.search(effect) else aim
        terms = [term for term in _TERM.finditer(effect) if term["kind"]]
    rest = effect
    if terms and " at the " not in effect[terms[0].end() : terms[0].end() + 8]:
        taken = _added(terms, effect)
        table |= {"damage": _sum(taken)} | ({"half": True} if _HALF.search(text) else {})
        rest = effect[taken[-1].end() :] + (text[stop.start() :] if stop else "")
    if condition := _CONDITION.search(effect):
        table["condition"] = condition[1].replace("z", "s")
    if "damage" not in table and not condition:
        return None
    left = re.sub(r"on a (?:failed|successful) \w+|success:|\b(?:or|and|it|takes)\b|\W", "", _HALF.sub("", rest))
    return Read([table], not left and not condition)


def _shape(aim: str) -> Table | None:
    for shape, pattern in _SHAPES:
        if found := pattern.search(aim):
            point = _POINT.search(aim) if shape in ("sphere", "cube") else None
            size = int(next(filter(None, found.groups())))
            return {"shape": shape, "size": size} | ({"range": int(point[1])} if point else {}) if size else None
    target = _TARGET.search(aim)
    return {"shape": "target", "range": int(target[1])} if target else None


def _healing(name: str, text: str) -> Read | None:
    heals, target = _HEALS.search(text), _TARGET.search(text)
    if not heals or not (target or "touch" in text):
        return None
    table = {"name": name, "shape": "target"} | ({"range": int(target[1])} if target else {})
    return Read([table | {"heal": heals[1].replace(" ", "").replace("l", "1")}], not text[heals.end() :].strip(". "))
