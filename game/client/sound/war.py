"""The sounds of marching, fighting and siege. A gait is one beat, which is repeated while the move lasts."""

from game.client.sound.synth import (
    STEEL,
    WOOD,
    Chance,
    Wave,
    burst,
    curve,
    echoing,
    flutter,
    mixed,
    noise,
    ring,
    rush,
    strewn,
    swell,
    thump,
    tone,
)


def feet(chance: Chance) -> Wave:
    """A rank of boots, not quite together, and their harness."""
    heels = [(chance.uniform(0, 0.06), thump(chance, 0.1, chance.uniform(85, 140))) for _ in range(5)]
    grit = [(chance.uniform(0.01, 0.1), 0.2 * burst(chance, 0.12, 500, 2200, 0.012)) for _ in range(3)]
    return mixed(0.26, *heels, *grit, (0.08, 0.06 * ring(chance, 0.14, chance.uniform(1900, 2500), STEEL[:3])))


def hooves(chance: Chance) -> Wave:
    """The three beats of a canter, from two horses."""
    beats = [
        (at + lag + chance.uniform(0, 0.012), weight * strength * part)
        for lag, weight in ((0, 1), (chance.uniform(0.02, 0.04), 0.45))
        for at, strength in ((0, 0.6), (0.075, 0.75), (0.16, 1))
        for part in (thump(chance, 0.08, 125), 0.7 * ring(chance, 0.05, chance.uniform(430, 620), WOOD))
    ]
    return mixed(0.32, *beats)


def paws(chance: Chance) -> Wave:
    pads = [(at + chance.uniform(0, 0.02), thump(chance, 0.08, chance.uniform(110, 160))) for at in (0, 0.05, 0.13)]
    return mixed(0.26, *pads, (0, 0.1 * rush(chance, 0.24, 1400, 900)))


def wings(chance: Chance) -> Wave:
    return mixed(0.4, (0, rush(chance, 0.3, 700, 300, 150, peak=0.35)), (0.2, 0.2 * rush(chance, 0.2, 400, 900)))


def stamp(chance: Chance) -> Wave:
    return mixed(0.36, (0, thump(chance, 0.34, chance.uniform(62, 78))), (0.02, 0.15 * burst(chance, 0.25, 300, 1400)))


def creak(chance: Chance, seconds: float = 0.3) -> Wave:
    """Rope and timber under strain."""
    pitch = chance.uniform(70, 100)
    rasp = tone(curve(seconds, pitch, pitch * 1.5) * flutter(chance, seconds, 50, 0.2), (0, 0.2, 0.5, 1, 0.8, 0.5, 0.3))
    return rasp * swell(seconds, 0.6) * flutter(chance, seconds, 30, 0.6)


def wheels(chance: Chance) -> Wave:
    rumble = noise(chance, 0.5, 70, 300) * swell(0.5)
    return mixed(0.5, (0, rumble), (0.1, 0.35 * creak(chance)), *strewn(chance, 4, 0.05, 0.4, (170, 300), WOOD))


def steel(chance: Chance) -> Wave:
    """Blades meet, and another lands on a shield."""
    return mixed(
        0.42,
        (0, ring(chance, 0.4, chance.uniform(760, 1150), STEEL)),
        (0, 0.55 * burst(chance, 0.05, 900, 4000)),
        (0, 0.7 * thump(chance, 0.12, 150)),
        (chance.uniform(0.03, 0.07), 0.8 * ring(chance, 0.1, chance.uniform(230, 340), WOOD)),
        (chance.uniform(0.07, 0.12), 0.4 * ring(chance, 0.25, chance.uniform(1000, 1400), STEEL[:4])),
    )


def maul(chance: Chance) -> Wave:
    """Clubs, claws and teeth."""
    blow, tear = thump(chance, 0.2, chance.uniform(90, 130)), burst(chance, 0.12, 500, 2200, 0.006)
    return mixed(0.3, (0, blow), (0.01, 0.4 * tear), (chance.uniform(0.05, 0.1), 0.5 * ring(chance, 0.1, 240, WOOD)))


def fall(chance: Chance) -> Wave:
    bodies = [(0.12 + chance.uniform(0, 0.14), thump(chance, 0.16, chance.uniform(80, 120))) for _ in range(3)]
    gear = [(at, 0.25 * wave) for at, wave in strewn(chance, 5, 0.15, 0.4, (700, 1500), STEEL[:3])]
    return mixed(0.48, (0, 0.1 * rush(chance, 0.2, 900, 500)), *bodies, *gear)


def bows(chance: Chance) -> Wave:
    """Strings are loosed, and the flight goes over."""
    strings = [(chance.uniform(0, 0.12), ring(chance, 0.14, chance.uniform(150, 230), (1, 2, 3, 4))) for _ in range(5)]
    return mixed(0.65, *strings, (0.03, 0.3 * rush(chance, 0.6, 2400, 1700, 1100, peak=0.3)))


def arrows(chance: Chance) -> Wave:
    return mixed(0.32, (0, 0.4 * thump(chance, 0.1, 140)), *strewn(chance, 9, 0, 0.24, (260, 620), WOOD))


def hurl(chance: Chance) -> Wave:
    return rush(chance, 0.5, 250, 650, 300, peak=0.35)


def catapult(chance: Chance) -> Wave:
    """The arm meets its bar, and the stone is away."""
    bar = ring(chance, 0.3, chance.uniform(130, 165), WOOD)
    return mixed(0.7, (0, bar), (0, thump(chance, 0.25, 80)), (0.05, 0.25 * rush(chance, 0.6, 900, 500, 300, peak=0.2)))


def ballista(chance: Chance) -> Wave:
    cord = ring(chance, 0.4, chance.uniform(95, 120), (1, 2, 3, 4, 5, 6))
    stock, flight = ring(chance, 0.08, 380, WOOD), rush(chance, 0.3, 1900, 1000, peak=0.2)
    return mixed(0.42, (0, cord), (0, 0.7 * stock), (0.02, 0.2 * flight))


def timber(chance: Chance) -> Wave:
    """A ram on a gate, or a bridge let fall."""
    beam = ring(chance, 0.3, chance.uniform(140, 190), WOOD)
    rattle = [(at, 0.3 * wave) for at, wave in strewn(chance, 4, 0.03, 0.2, (300, 600), WOOD)]
    return echoing(chance, mixed(0.32, (0, thump(chance, 0.3, 72)), (0, beam), *rattle), 0.2, 0.25)


def stone(chance: Chance) -> Wave:
    chips = [(at, 0.4 * wave) for at, wave in strewn(chance, 12, 0.04, 0.55, (500, 1400), WOOD)]
    return mixed(0.65, (0, 1.3 * thump(chance, 0.4, 66)), (0, 0.7 * burst(chance, 0.2, 250, 1800)), *chips)


def collapse(chance: Chance) -> Wave:
    rumble = noise(chance, 1.9, 55, 260) * swell(1.9, 0.2) * flutter(chance, 1.9, 14, 0.6)
    slide = noise(chance, 1.6, 400, 1800) * swell(1.6, 0.3) * flutter(chance, 1.6, 40, 0.8)
    blocks = [(chance.uniform(0.2, 0.9), thump(chance, 0.25, chance.uniform(65, 130))) for _ in range(6)]
    stones = strewn(chance, 30, 0.25, 1.7, (220, 900), WOOD)
    return mixed(1.9, (0, stone(chance)), (0, rumble), (0, 0.25 * slide), *blocks, *stones)
