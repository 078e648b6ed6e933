"""From the columns that a file writes to a piece's numbers, deriving what is left out."""

import math
import re
from typing import TypeVar

from game.engine.errors import BadInput, Problems
from game.engine.names import match, plain
from game.rules.platoon.components import Hero, Troops
from game.rules.platoon.fields import HouseRules, UnitFields

T = TypeVar("T")
MOST_DICE = 100
SAVES = {  # against paralysis, death, blast and spells
    "F0": (16, 15, 17, 18),
    "F1": (15, 14, 16, 17),
    "F3": (14, 13, 15, 16),
    "F4": (13, 12, 14, 15),
    "F5": (12, 11, 13, 14),
    "F7": (11, 10, 12, 13),
    "F8": (10, 9, 11, 12),
    "F14": (6, 5, 7, 8),
    "D1": (11, 10, 13, 13),
    "E1": (14, 14, 16, 16),
    "C7": (10, 7, 13, 12),
    "M5": (12, 12, 14, 11),
    "M11": (10, 10, 12, 9),
}
CREATURES_PER_UHP = 15  # of one hit die, in a company
DAMAGE_PER_UHP = 90  # twenty men at 4.5 each
HERO_DIVISOR = {"platoon": 11, "company": 44}
INDEPENDENT = {"pc": 0, "npc": 7, "henchman": 4, "monster": 9}  # at company scale
UNIT_ONLY = "commander", "headcount", "troops", "hd", "uhp", "melee"
HERO_ONLY = "general", "attached", "level", "hp", "spells", "items", "slots"


def factor(rules: HouseRules) -> int:
    """What moves and ranges are multiplied by."""
    return 2 if rules.scale == "platoon" else 1


def nearest(value: float) -> int:
    return max(1, math.floor(value + 0.5))


def _text(written: str) -> str:
    return re.sub(r"\s", "", plain(written).lower()).replace("×", "x")


def hit_dice(written: str | float) -> float:
    """`1-1` counts as three quarters, and a bonus as a quarter more."""
    found = re.fullmatch(r"(\d{1,3}(?:\.\d+)?)(?:([-+])\d+)?|1/([24])", _text(str(written)))
    hd = found and (1 / int(found[3]) if found[3] else float(found[1]) + {"+": 0.25, "-": -0.25, None: 0}[found[2]])
    if not hd or hd < 0:
        raise BadInput(f'hd is "{written}"; write it like 2, "1-1" or "4+1"')
    return hd


def damage_dice(name: str, written: str) -> tuple[int, int, int]:
    if not (found := re.fullmatch(r"(\d{0,9})d([1-9]\d{0,2})([-+]\d{1,3})?", _text(written))):
        raise BadInput(f'{name} is "{written}"; write it like "1d8+2"')
    if not 1 <= (count := int(found[1] or 1)) <= MOST_DICE:
        raise BadInput(f"{name} has {count} dice; the limit is {MOST_DICE}")
    return count, int(found[2]), int(found[3] or 0)


def amount(name: str, written: str) -> tuple[int, int, int]:
    """Dice, or a plain number."""
    return (0, 1, int(written)) if re.fullmatch(r"[0-9]{1,5}", written.strip()) else damage_dice(name, written)


def average(dice: tuple[int, int, int]) -> float:
    return dice[0] * (dice[1] + 1) / 2 + dice[2]


def attack_line(name: str, written: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,8})x(-?\d{1,2})\+?", _text(written))
    if not found:
        raise BadInput(f'{name} is "{written}"; write attacks x throw, like "2x11"')
    if int(found[1]) > MOST_DICE:
        raise BadInput(f"{name} has {found[1]} attacks; the limit is {MOST_DICE}")
    return int(found[1]), int(found[2])


def _saves(written: str | None, letter: str, level: float) -> tuple[int, int, int, int]:
    """Those named or given; or else the best row of that class that the level reaches, failing which a fighter's."""
    if written and (numbers := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d\d?)/(\d\d?)", _text(written))):
        return int(numbers[1]), int(numbers[2]), int(numbers[3]), int(numbers[4])
    if written:
        return SAVES[match("save", written, SAVES)]
    rows = [name for each in ("F", letter) for name in SAVES if name[0] == each and int(name[1:]) <= level]
    return SAVES[rows[-1]]


def _needed(value: T | None, name: str, instead: str = "") -> T:
    if value is None:
        raise BadInput(f"{name} is missing; give it{instead}, or a type")
    return value


def _fighting_throw(hd: float) -> int:
    return 11 if hd < 1 else 11 - math.ceil(hd) if hd <= 9 else max(-4, 2 - int(hd - 9) // 3)


def _missile(fields: UnitFields) -> tuple[int, int] | None:
    if bool(fields.missile) != bool(fields.range):
        raise BadInput("missile and range go together")
    return attack_line("missile", fields.missile) if fields.missile else None


def _misplaced(fields: UnitFields, names: tuple[str, ...], kind: str) -> list[str]:
    return [f"{name} is not a field of a {kind}" for name in names if getattr(fields, name)]


def _stretch(fields: UnitFields, rules: HouseRules) -> int:
    return factor(rules) if fields.reload is None else 1


def _rates(fields: UnitFields, rules: HouseRules) -> tuple[int, int, int]:
    march, hustle, charge = (rate * _stretch(fields, rules) for rate in fields.move or (2, 4, 6))
    return march, hustle, charge


def unit(fields: UnitFields, rules: HouseRules) -> tuple[Troops, int]:
    """A unit's numbers and its uhp."""
    with Problems() as problems:
        problems.found += _misplaced(fields, HERO_ONLY, "unit; a hero needs hero = true")
        form, per_company = fields.form or "FF", factor(rules) ** 2
        hd = hit_dice(_needed(fields.hd, "hd")) if fields.hd is not None or not fields.uhp else 1.0
        headcount = fields.troops * per_company if fields.troops else fields.headcount
        bodies = 2 if form in ("FM", "LM", "IM") else 1  # a rider counts twice
        uhp = fields.uhp or nearest(
            hd * _needed(headcount, "headcount", ", troops or uhp") * bodies / CREATURES_PER_UHP
        )
        if fields.damage:
            blows = (fields.attacks + int(hd / 2)) * average(damage_dice("damage", fields.damage))
            attacks = nearest(_needed(headcount, "headcount", " or troops") * bodies / 3 * blows / DAMAGE_PER_UHP)
            melee = min(MOST_DICE, attacks), _fighting_throw(hd)
        else:
            melee = attack_line("melee", _needed(fields.melee, "melee", " or damage"))
        missile, ac = _missile(fields), _needed(fields.ac, "ac")
        harm = max(count * max(1, 18 - throw) for count, throw in (melee, missile or melee)) * (1.25 if missile else 1)
        points = round(math.sqrt(harm * uhp * 1.12**ac) / 3, 1) if fields.pts is None else fields.pts
        troops = Troops(
            form=form,
            move=_rates(fields, rules),
            ac=ac,
            hd=hd,
            morale=fields.ml,
            saves=_saves(fields.save, "F", hd),
            melee=(melee[0], melee[1] if fields.throw is None else fields.throw),
            missile=missile,
            range=fields.range * _stretch(fields, rules),
            charge=fields.charge,
            spear=fields.spear,
            bow=fields.bow or fields.lobs,
            undead=fields.undead,
            size=fields.size,
            headcount=-(-(headcount or 0) // per_company),
            points=points,
        )
    return troops, uhp


def hero(fields: UnitFields, rules: HouseRules) -> tuple[Troops, Hero, int]:
    """A hero's numbers and his hit points."""
    with Problems() as problems:
        problems.found += _misplaced(fields, UNIT_ONLY, "hero")
        level, calling = _needed(fields.level, "level"), fields.calling or "fighter"
        dice = damage_dice("dice", fields.damage or fields.dice or "1d6")
        cleave = {"cleric": level // 2, "mage": 0}.get(calling, level)
        attacks = nearest((fields.attacks + cleave) * average(dice) / HERO_DIVISOR[rules.scale])
        attacks = nearest(fields.atk * HERO_DIVISOR["platoon"] / HERO_DIVISOR[rules.scale]) if fields.atk else attacks
        levels_for_two = {"fighter": 3, "cleric": 4, "mage": 6}.get(calling)
        throw = 10 - 2 * (level - 1) // levels_for_two if levels_for_two else _fighting_throw(level)
        hit_points = fields.hp or nearest(level * {"cleric": 3.5, "mage": 2.5}.get(calling, 4.5))
        troops = Troops(
            form=fields.form or "LF",
            move=_rates(fields, rules),
            ac=_needed(fields.ac, "ac"),
            hd=level,
            morale=0,
            saves=_saves(fields.save, calling[0].upper() if calling != "monster" else "F", level),
            melee=(min(MOST_DICE, attacks), throw if fields.throw is None else fields.throw),
            missile=_missile(fields),
            range=fields.range * _stretch(fields, rules),
            charge=fields.charge,
            spear=fields.spear,
            bow=fields.bow,
            undead=fields.undead,
            size=fields.size,
            headcount=1,
            points=round(level * level / 4, 1) if fields.pts is None else fields.pts,
        )
        caster = rules.scale == "platoon" and bool(fields.slots)
        fights = rules.officers == "heroes"
        officer = Hero(
            calling,
            level,
            dice,
            fields.ld,
            fields.st,
            fields.mo,
            caster or level >= to_act_alone(fields, rules),
            fights,
        )
    return troops, officer, hit_points


def to_act_alone(fields: UnitFields, rules: HouseRules) -> int:
    """The level that an independent hero of this kind needs."""
    kind = "monster" if fields.calling == "monster" and fields.role == "npc" else fields.role
    return INDEPENDENT[kind] - 2 * (rules.scale == "platoon")
