"""Reads a Multiattack's sentence as lists of the creature's attacks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from game.rules.fifth.creature import MOST_ACTIONS, OR
from game.rules.fifth.damage import damage
from game.rules.fifth.reading.actions import Table

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: n for n, name in enumerate(_WORDS, 1) for word in (name, str(n))}
TIMES = {"once": 1, "twice": 2, "thrice": 3}
_ODD = re.compile(r"\b(?:replace|instead|in place|if|when|while|can|uses?|only|as many|casts?|form|each|different)\b")
_ASIDE = re.compile(r"replace|in place of|instead|^(?:if|when|while)\b|can't")
_PROVISO = re.compile(
    r",? (?:each|only one|one|any|either|both) (?:of which|one\b|with a different).*"
    r"|,? (?:and|or) (?:it |he |she )?can (?:replace|use).*|,? or [^,]* if .*"
)
_ALSO = re.compile(r"can also make (an?|one) ([a-z ]{1,30}) attack")


@dataclass
class _Blow:
    """Some of a Multiattack's attacks, and the weapons that they may be made with."""

    count: int
    choices: list[str]


def multiattack(text: str, attacks: Sequence[Table]) -> tuple[list[str], bool]:
    """The `multiattack` field, and whether it says all that the text does. `text` is in lower case."""
    routines: list[list[str]] = []
    whole = not _ODD.search(text)
    for sentence in re.split(r"\.|;|\balternatively\b", text[:1000]):
        scarce = sentence.partition("only one")[2]
        usable = [each for each in attacks if each["name"].lower() not in scarce]
        sentence, differ = _PROVISO.sub("", sentence).strip(), "different weapon" in sentence
        if routines and (also := _ALSO.search(sentence)):
            routines[-1] += [each["name"] for each in attacks if each["name"].lower() == also[2]]
        elif (
            attacks
            and not ("can use" in sentence and "make" not in sentence)
            and not _ASIDE.search(sentence)
            and not (routines and " form" in sentence)
        ):
            found, total = _routines(re.findall(r"\d+d\d+|[a-z']+|\d+|[:,]", sentence.replace("-", " ")), usable)
            if differ and found:
                found = [[each["name"] for each in attacks if "reach" in each][: len(found[0])]]
            whole &= all(len(routine) == (total or len(routine)) for routine in found)
            routines += [routine for routine in found if 1 < len(routine) <= MOST_ACTIONS and routine not in routines]
    return [name for routine in routines[:MOST_ACTIONS] for name in (OR, *routine)][1:], whole and bool(routines)


def _stem(word: str) -> str:
    return word.replace("ves", "f").removesuffix("es").removesuffix("s").removesuffix("e")


def _routines(words: list[str], attacks: Sequence[Table]) -> tuple[list[list[str]], int]:
    """The choices in one sentence, and the number of attacks that it announces before listing them."""
    stems = [_stem(word) for word in words]
    names = {tuple(map(_stem, re.findall(r"[a-z']+|\d+", each["name"].lower()))): each["name"] for each in attacks}
    names = {name[-1:]: full for name, full in reversed(names.items()) if name[-1:] != ("attack",)} | names
    options: list[list[_Blow]] = [[]]
    count = total = index = 0
    manner, after_or = "", False

    def close() -> None:  # a number that named no weapon, as in "two melee attacks"
        if count and manner and (best := _best(attacks, manner)):
            options[-1].append(_Blow(count, best))

    while index < len(words):
        word = words[index]
        length = next((n for n in (4, 3, 2, 1) if tuple(stems[index : index + n]) in names), 0)
        if word in NUMBERS or word in TIMES:
            number = NUMBERS.get(word) or TIMES[word]
            is_after = word in TIMES or words[index + 1 : index + 2] == ["times"]
            if is_after and index and tuple(stems[index - 1 : index]) in names and options[-1] and not count:
                options[-1][-1].count = number
            else:
                if after_or:
                    close()
                    options.append([])
                elif count and not options[-1] and "and" not in words[max(0, index - 2) : index]:
                    total = count
                else:
                    close()
                count, manner, after_or = number, "any" if is_after else "", False
        elif length and (count or index > 2 or words[0] != "the"):  # not the creature's own name
            name = names[tuple(stems[index : index + length])]
            if after_or and options[-1] and not count:
                options[-1][-1].choices.append(name)
            else:
                options[-1].append(_Blow(count or 1, [name]))
            count, manner, after_or, index = 0, "", False, index + length - 1
        elif word == "or" and words[index + 1 : index + 2] not in (["ranged"], ["melee"]):
            after_or = True
        elif word == "," and "or" in words[index : index + 8] and not {*words[index : index + 3]} & {*NUMBERS, "and"}:
            after_or = bool(options[-1])  # "Bite, Claw, or Tail"
        elif word in ("melee", "ranged"):
            manner = "any" if manner else word
        elif word in ("attack", "attacks") and count and not manner:
            manner = "any"
        elif word in ("its", "his", "her") and manner == "any" and tuple(stems[index + 1 : index + 2]) not in names:
            manner = ""  # with something that is not among its attacks, unless a longer name follows
        elif word in ("uses", "use", "casts") and not manner:
            count = 0
        elif word == ":":
            total, count, manner = count, 0, ""
        elif word == "and":
            after_or = False
        index += 1
    close()
    stands_alone = "attacks" in words[words.index("or") :] if "or" in words else True
    return _spelt_out([option for option in options if option], 0 if stands_alone else total), total


def _spelt_out(options: list[list[_Blow]], total: int) -> list[list[str]]:
    routines: list[list[str]] = []
    for option in options:
        for choice in range(max(len(blow.choices) for blow in option)):
            names = [blow.choices[min(choice, len(blow.choices) - 1)] for blow in option for _ in range(blow.count)]
            if routines and len(names) < total:  # "three: one with its bite and two with its claws or two with its axe"
                names = routines[0][: total - len(names)] + names
            routines.append(names)
    return routines


def _best(attacks: Sequence[Table], manner: str) -> list[str]:
    """The hardest-hitting attack in melee, at range, or each of the two."""
    fields = {"melee": ("reach",), "ranged": ("range",), "any": ("reach", "range")}[manner]
    pools = ([each for each in attacks if field in each] for field in fields)
    best = (max(pool, key=lambda each: damage(each["damage"]).average())["name"] for pool in pools if pool)
    return list(dict.fromkeys(best))
