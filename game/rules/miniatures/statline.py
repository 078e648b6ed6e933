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

_NUMBER = re.compile(r"(ab|ac|hd|mv|ml) ?[:=]? ?([+-]?) ?(\d{1,9})(?![.,/]?\d|d\d)(?: ?(?:ft|feet|points)\b)?\.?", re.I)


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
            part = part.strip(" ,")
            while found := _NUMBER.match(part):
                name, value, part = found[1].lower(), int(found[2] + found[3]), part[found.end() :].strip(" ,")
                least, most = LIMITS[name]
                if numbers.setdefault(name, value) != value:
                    problems.found.append(f"{name.upper()} is given twice")
                elif not least <= value <= most:
                    problems.found.append(f"{name.upper()} is {value}, but must be from {least} to {most}")
            rules += _rules(part)
        if missing := [name.upper() for name in LIMITS if name not in numbers]:
            raise BadInput(f'it gives no whole number for {", ".join(missing)}; write it like "{EXAMPLE}"')
    specials = tuple(name for name in SPECIALS if name in map(_special, rules))
    return Line(**numbers, specials=specials, notes=tuple(rule for rule in rules if not _special(rule)))


def _rules(part: str) -> list[str]:
    """One rule, or several with commas between if any of those is known."""
    listed = [each.strip() for each in part.split(",")]
    return [each for each in (listed if any(map(_special, listed[1:])) else [part]) if each.strip(". ")]


def _special(rule: str) -> str | None:
    name = key(re.split(r"[:(.,]| - ", rule)[0])
    return next((special for special in SPECIALS if key(special) == name), None)


def converted(own: Creature) -> Line:
    dice = re.match(r"\(? ?(\d+) ?d", plain(own.hit_dice).strip().lower())
    hd = int(dice[1]) if dice else round(own.hp / AVERAGE_DIE)
    best = max((weapon.bonus for weapon in own.attacks), default=0)
    nimble = "nimble escape" in own.notes.lower()
    return Line(best, own.ac, max(1, min(hd, LIMITS["hd"][1])), own.speed, own.modifier("wis"), SPECIALS[:nimble])


def plain_attack(line: Line) -> Attack:
    return Attack(name="Strike", bonus=line.ab, damage=PLAIN_DAMAGE)
