"""Casting a spell in the style of its family."""

from collections.abc import Callable, Sequence

from game.client.animation import elements, enchantments
from game.client.animation.casting import Casting, Timing
from game.client.animation.flourishes import Flourishes
from game.client.art.geometry import Point

_STYLES: dict[str, Callable[[Casting], Timing]] = {
    "fireball": elements.fireball,
    "flames": elements.flames,
    "pillar": elements.pillar,
    "lightning": elements.lightning,
    "thunder": elements.thunder,
    "frost": elements.frost,
    "wind": elements.wind,
    "horn": elements.horn,
    "earth": elements.earth,
    "weather": elements.weather,
    "paralysis": enchantments.paralysis,
    "fear": enchantments.fear,
    "panic": enchantments.panic,
    "sleep": enchantments.sleep,
    "death": enchantments.death,
    "blessing": enchantments.blessing,
    "confusion": enchantments.confusion,
    "light": enchantments.light,
    "dispel": enchantments.dispel,
    "disintegrate": enchantments.disintegrate,
    "turning": enchantments.turning,
    "conjure": enchantments.conjure,
    "illusion": enchantments.illusion,
    "flight": enchantments.flight,
}
STYLES = frozenset(_STYLES)


def cast(show: Flourishes, style: str, origin: Point, points: Sequence[Point]) -> tuple[float, Callable[[], None]]:
    """Starts a spell, from the caster's feet to the hexes that it touches, the nearest first.

    Returns the seconds until it strikes, and what to call then.
    """
    timing = _STYLES.get(style, enchantments.conjure)(Casting(show, origin, points))

    def strike() -> None:
        next(timing, None)

    return next(timing), strike
