"""A stat block with everything checked and worked out, in the form that rules use and components hold."""

import re
from collections.abc import Iterable
from typing import get_args

from game.engine.errors import BadInput, Problems, concerning
from game.engine.names import key, match, plain, unknown
from game.rules.fifth.damage import KINDS, NONMAGICAL, PHYSICAL, Damage, Defences, Value, damage
from game.rules.fifth.statblock import Ability, AreaAction, Attack, Shape, Size, StatBlock

ABILITIES: tuple[Ability, ...] = get_args(Ability)
ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SIZES: tuple[Size, ...] = get_args(Size)
CONDITIONS = ("blinded", "frightened", "paralysed", "poisoned", "prone", "restrained")  # those that an area may carry
OTHER_CONDITIONS = (
    *("charmed", "deafened", "exhaustion", "grappled", "incapacitated"),
    *("invisible", "petrified", "stunned", "unconscious"),
)
MOST_ACTIONS = 20  # attacks, areas, or blows in one Multiattack
OR = "or"


class Weapon(Value, frozen=True):
    name: str
    bonus: int
    damage: Damage
    reach: int  # 0 if it is ranged only
    range: tuple[int, int] | None  # normal and long; None if it is melee only


class Area(Value, frozen=True):
    name: str
    shape: Shape
    size: int
    range: int
    save: Ability | None  # None if it allows no save
    dc: int
    damage: Damage  # false if it has none, as is `heal`
    half: bool
    condition: str | None  # one of CONDITIONS
    heal: Damage
    recharge: int | None  # the lowest face of a d6 that brings it back
    uses: int | None  # None if there is no limit


class Creature(Value, frozen=True):
    ac: int
    hp: int
    hit_dice: str
    cr: str
    size: Size
    kind: str
    speed: int
    fly: int
    scores: tuple[int, ...]  # in the order of ABILITIES, as are the saves
    saves: tuple[int, ...]
    stealth: int
    perception: int  # passive
    defences: Defences
    condition_immunities: tuple[str, ...]
    attacks: tuple[Weapon, ...]
    multiattacks: tuple[tuple[Weapon, ...], ...]  # each is one way to take the Attack action; most have one or none
    areas: tuple[Area, ...]
    notes: str

    def modifier(self, ability: Ability) -> int:
        return modifier(self.scores[ABILITIES.index(ability)])

    def save(self, ability: Ability) -> int:
        return self.saves[ABILITIES.index(ability)]


def modifier(score: int) -> int:
    return (score - 10) // 2


def creature(block: StatBlock) -> Creature:
    """Raises BadInput with all that is wrong with the block."""
    attacks: list[Weapon] = []
    areas: list[Area] = []
    lists: dict[str, tuple[str, ...]] = {}
    with Problems() as problems:
        problems.found += [*_crowding("attacks", block.attacks), *_crowding("areas", block.areas)]
        for attack in block.attacks[:MOST_ACTIONS]:
            with problems.about(f'attack "{attack.name}"'):
                attacks.append(_weapon(attack))
        for area in block.areas[:MOST_ACTIONS]:
            with problems.about(f'area "{area.name}"'):
                areas.append(_area(area))
        for field in ("resist", "immune", "vulnerable"):
            with problems.about(field):
                lists[field] = _defended(getattr(block, field), conditions=field == "immune")
        with problems.about("multiattack"):
            routines = _routines(block)
    scores = tuple(getattr(block, ability) for ability in ABILITIES)
    saves = (getattr(block.saves, ability) for ability in ABILITIES)
    conditions = tuple(name for name in lists["immune"] if name in CONDITIONS + OTHER_CONDITIONS)
    immune = tuple(name for name in lists["immune"] if name not in conditions)
    return Creature(
        ac=block.ac,
        hp=block.hp,
        hit_dice=block.hit_dice,
        cr=block.cr,
        size=block.size,
        kind=block.kind.strip().lower(),
        speed=block.speed,
        fly=block.fly,
        scores=scores,
        saves=tuple(modifier(score) if save is None else save for score, save in zip(scores, saves, strict=True)),
        stealth=modifier(block.dex) if block.stealth is None else block.stealth,
        perception=10 + modifier(block.wis) if block.perception is None else block.perception,
        defences=Defences(lists["resist"], immune, lists["vulnerable"]),
        condition_immunities=conditions,
        attacks=tuple(attacks),
        multiattacks=tuple(tuple(attacks[index] for index in routine) for routine in routines),
        areas=tuple(areas),
        notes=block.notes.strip(),
    )


def _crowding(field: str, actions: tuple[Attack | AreaAction, ...]) -> Iterable[str]:
    if len(actions) > MOST_ACTIONS:
        yield f"it has {len(actions):,} {field}; the limit is {MOST_ACTIONS}"
        return
    names = [key(action.name) for action in actions]
    if "" in names:
        yield f"one of its {field} has an empty name"
    yield from (f'two of its {field} are called "{name}"' for name in names if name and names.count(name) > 1)


def _weapon(attack: Attack) -> Weapon:
    span = attack.range
    if len(span) > 2 or (span and not 0 < span[0] <= span[-1]):
        raise BadInput("range is the normal range and then the long one, such as [80, 320]")
    if attack.reach == 0 and not span:
        raise BadInput("it has neither reach nor range")
    reach = (0 if span else 5) if attack.reach is None else attack.reach
    with concerning("damage"):
        return Weapon(attack.name, attack.bonus, damage(attack.damage), reach, (span[0], span[-1]) if span else None)


def _area(area: AreaAction) -> Area:
    if not (area.damage or area.condition or area.heal):
        raise BadInput("it does nothing; give it damage, a condition or heal")
    if area.heal and (area.damage or area.condition):
        raise BadInput("it both heals and harms; make it two areas")
    if area.shape != "target" and not area.size:
        raise BadInput(f"a {area.shape} needs a size, in feet")
    if (area.save is None) != (area.dc is None):
        raise BadInput('save and dc go together, as in save = "dex", dc = 15')
    recharge = re.fullmatch(r"([1-6])(?: ?- ?6)?", plain(area.recharge or "").strip())
    if area.recharge and not recharge:
        raise BadInput(f'recharge is "{area.recharge}", but must be a face of a d6, such as 5 or "5-6"')
    with concerning("damage"):
        harm = damage(area.damage, magical=True) if area.damage else Damage()
    with concerning("heal"):
        heal = damage(area.heal) if area.heal else Damage()
    return Area(
        name=area.name,
        shape=area.shape,
        size=area.size,
        range=area.range,
        save=None if area.save is None else _ability(area.save),
        dc=area.dc or 0,
        damage=harm,
        half=area.half,
        condition=match("condition", _british(area.condition), CONDITIONS) if area.condition else None,
        heal=heal,
        recharge=int(recharge[1]) if recharge else None,
        uses=area.uses,
    )


def _ability(written: str) -> Ability:
    name = key(written)
    return ABILITIES[ABILITIES.index(match("save", name[:3] if name in ABILITY_NAMES else written, ABILITIES))]


def _british(written: str) -> str:
    return written.lower().replace("paralyzed", "paralysed")


def _defended(entries: Iterable[str], conditions: bool) -> tuple[str, ...]:
    """Kinds of damage and conditions. "nonmagical" stands for all three physical kinds, or covers those after it."""
    known = (*KINDS, NONMAGICAL, *(f"{NONMAGICAL} {kind}" for kind in KINDS))
    known += CONDITIONS + OTHER_CONDITIONS if conditions else ()
    found: list[str] = []
    for clause in (clause for entry in entries for clause in entry.split(";")):
        mundane = False
        for written in filter(str.strip, re.split(r",|\band\b", clause)):
            name = key(_british(written)).replace("non-magical", NONMAGICAL).replace("-", " ")
            if name not in known:
                raise BadInput(unknown("kind of damage" + " or condition" * conditions, written.strip(), known))
            name = f"{NONMAGICAL} {name}" if mundane and name in PHYSICAL else name
            mundane = name.startswith(f"{NONMAGICAL} ")
            found += [f"{NONMAGICAL} {kind}" for kind in PHYSICAL] if name == NONMAGICAL else [name]
    return tuple(dict.fromkeys(found))


def _routines(block: StatBlock) -> list[list[int]]:
    """For each choice of Multiattack, the places of its attacks in the block's list."""
    names = [attack.name for attack in block.attacks[:MOST_ACTIONS]]
    routines: list[list[int]] = [[]]
    for written in block.multiattack:
        if key(written) == OR:
            routines.append([])
        else:
            routines[-1].append(names.index(match("attack", written, names)))
        if len(routines[-1]) > MOST_ACTIONS or len(routines) > MOST_ACTIONS:
            raise BadInput(f"it makes too many attacks; the limit is {MOST_ACTIONS}")
    return [routine for routine in routines if routine]
