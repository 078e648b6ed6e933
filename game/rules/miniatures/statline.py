"""Stat lines, such as "AB +3; AC 16; HD 2; MV 30; ML +0", and their conversion to and from fifth-edition creatures."""

import re
from functools import lru_cache

from game.engine.errors import BadInput, Problems
from game.engine.names import key, plain
from game.rules.fifth.creature import Creature
from game.rules.fifth.damage import Value
from game.rules.fifth.statblock import Attack

LIMITS = {"ab": (-20, 50), "ac": (0, 50), "hd": (1, 100), "mv": (0, 1000), "ml": (-20, 50)}
SPECIALS = "Nimble Escape", "Reach", "Fearsome"
HP_A_DIE, PLAIN_DAMAGE, AVERAGE_DIE = 5, "1d6+1", 4.5
EXAMPLE = "AB +3; AC 16; HD 2; MV 30; ML +0"

_NUMBER = re.compile(
    r"[ ,]*(ab|ac|hd|mv|ml) ?[:=]? ?([+-]?) ?(\d{1,9})(?![.,/]?\d|d\d)(?: ?(?:ft|feet|points)\b|['’])?\.?", re.I
)
_HEADING = re.compile(r"^special(?: rules?)? ?: ?", re.I)


class Line(Value, frozen=True):
    ab: int
    ac: int
    hd: int
    mv: int
    ml: int
    specials: tuple[str, ...] = ()  # of SPECIALS
    notes: tuple[str, ...] = ()  # any other special rules, as written

    def __str__(self) -> str:
        numbers = f"AB {self.ab:+}; AC {self.ac}; HD {self.hd}; MV {self.mv}; ML {self.ml:+}"
        return "; ".join((numbers, *self.specials, *self.notes))


@lru_cache(maxsize=1024)
def read_line(written: str) -> Line:
    numbers, rules = dict[str, int](), list[str]()
    with Problems() as problems:
        for part in " ".join(plain(written).split()).split(";"):
            given, rest = _numbers(part)
            if rest and given and given[0][0] in numbers:  # a rule such as "AC +2 against arrows"
                given, rest = [], part
            for name, value in given:
                least, most = LIMITS[name]
                if numbers.setdefault(name, value) != value:
                    problems.found.append(f"{name.upper()} is given twice")
                elif not least <= value <= most:
                    problems.found.append(f"{name.upper()} is {value}, but must be from {least} to {most}")
            if given and rest and rest[0] not in ",(" and not _special(rest):
                advice = "MV is in points, 5 to the inch" if given[-1][0] == "mv" else "a semicolon goes before a rule"
                problems.found.append(f"cannot read {rest[:40]!r} after {given[-1][0].upper()}; {advice}")
            rules += _rules(rest)
        if missing := [name.upper() for name in LIMITS if name not in numbers]:
            raise BadInput(f'it gives no whole number for {", ".join(missing)}; write it like "{EXAMPLE}"')
    specials = tuple(name for name in SPECIALS if name in map(_special, rules))
    return Line(**numbers, specials=specials, notes=tuple(rule for rule in rules if not _special(rule)))


def _numbers(part: str) -> tuple[list[tuple[str, int]], str]:
    """The numbers that open a part of a line, and what follows them."""
    given = []
    while found := _NUMBER.match(part):
        given.append((found[1].lower(), int(found[2] + found[3])))
        part = part[found.end() :]
    return given, part.strip()


def _rules(part: str) -> list[str]:
    """One rule, or several with commas between if any of those is known."""
    part = _HEADING.sub("", part.strip(" ,"))
    first, *others = (each.strip() for each in part.split(","))
    several = any(map(_special, others)) or (_special(first) and not re.search(r"[:(]| - ", first))
    return [each for each in ([first, *others] if several else [part]) if each.strip(". ")]


def _special(rule: str) -> str | None:
    name = key(re.split(r"[:(.,\d]| - ", rule)[0]).replace("-", "")
    return next((special for special in SPECIALS if key(special).replace("-", "") == name), None)


def converted(own: Creature) -> Line:
    dice = re.match(r"\(? ?(\d+) ?d", plain(own.hit_dice).strip().lower())
    hd = int(dice[1]) if dice else round(own.hp / AVERAGE_DIE)
    best = max((weapon.bonus for weapon in own.attacks), default=0)
    nimble = "nimble escape" in own.notes.lower()
    return Line(best, own.ac, max(1, min(hd, LIMITS["hd"][1])), own.speed, own.modifier("wis"), SPECIALS[:nimble])


def plain_attack(line: Line) -> Attack:
    return Attack(name="Strike", bonus=line.ab, damage=PLAIN_DAMAGE)
