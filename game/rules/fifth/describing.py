"""A creature's numbers in a few words, for cards and for showing what an import has read."""

from itertools import groupby

from game.rules.fifth.creature import ABILITIES, Area, Creature, Weapon


def weapon_text(weapon: Weapon) -> str:
    spans = [f"reach {weapon.reach} ft."] * bool(weapon.reach)
    if weapon.range:
        spans.append(f"range {'/'.join(map(str, dict.fromkeys(weapon.range)))} ft.")
    return f"{weapon.bonus:+} to hit, {weapon.damage}, {' or '.join(spans)}"


def routine_text(routine: tuple[Weapon, ...]) -> str:
    runs = ((name, len(list(run))) for name, run in groupby(weapon.name for weapon in routine))
    return " and ".join(name if count == 1 else f"{name} ×{count}" for name, count in runs)


def area_text(area: Area) -> str:
    shape = "one creature" if area.shape == "target" else f"{area.size}-ft. {area.shape}"
    parts = (
        f"{shape} within {area.range} ft." if area.range else shape,
        area.save and f"DC {area.dc} {area.save.capitalize()}",
        area.damage and f"{str(area.damage).replace('magical', '').strip()}{' (half on a save)' * area.half}",
        area.condition,
        area.heal and f"heals {area.heal}",
        area.recharge and f"recharge {area.recharge}{'-6' * (area.recharge < 6)}",
        area.uses and f"{area.uses} use{'s' * (area.uses > 1)}",
    )
    return " ".join(", ".join(str(part) for part in parts if part).split())


def summary(creature: Creature) -> tuple[str, ...]:
    defences = creature.defences
    head = f"{creature.size.capitalize()} {creature.kind}".strip()
    head += f", AC {creature.ac}, {creature.hp} hp, speed {creature.speed} ft."
    head += f", fly {creature.fly} ft." * bool(creature.fly) + f", CR {creature.cr}" * bool(creature.cr)
    head += "; " + " ".join(
        f"{name.capitalize()} {score}" for name, score in zip(ABILITIES, creature.scores, strict=True)
    )
    lists = {
        "Resists": defences.resist,
        "Immune": defences.immune + creature.condition_immunities,
        "Vulnerable": defences.vulnerable,
    }
    routines = "; or ".join(map(routine_text, creature.multiattacks))
    return (
        head,
        *(f"{title}: {', '.join(names)}" for title, names in lists.items() if names),
        *([f"{weapon.name}: {weapon_text(weapon)}" for weapon in creature.attacks] or ["No attacks"]),
        *([f"Multiattack: {routines}"] if routines else []),
        *(f"{area.name}: {area_text(area)}" for area in creature.areas),
    )


def style_of(area: Area) -> str:
    """What it looks like: its shape, and its kind of damage or else its condition."""
    element = "heal" if area.heal else (area.damage.parts[0].kind or "force") if area.damage else area.condition
    return f"{area.shape}:{element}"
