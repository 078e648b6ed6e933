"""The colours."""

from functools import lru_cache

import pygame

INK, SHADOW, WARM = "#1b1a22", "#1c2440", "#fff4d6"
PANEL, PANEL_TOP, RAISED, WELL, RULE = "#171c24", "#202732", "#28303c", "#0e1218", "#39414d"
TEXT, MUTED, FAINT = "#f0e8d4", "#9aa3ad", "#5c6571"
GOLD, GOOD, BAD, PENDING = "#ecc264", "#94cf8a", "#f0806a", "#ff9a3c"
REACH, TARGET = "#e6f4ff", "#ff8a66"
STEEL, BRIGHT, IRON, BONE = "#cdd5dc", "#f2f6f8", "#5b5d68", "#eee3c4"
WOOD, SHAFT, STONE, TILE, THATCH, SLATE = "#8a6238", "#d2ad72", "#d6c5a2", "#b0603f", "#b99a58", "#5878a8"
TONES = {"good": GOOD, "bad": BAD, "plain": TEXT}


@lru_cache(maxsize=512)
def rgb(colour: str) -> tuple[int, int, int]:
    parsed = pygame.Color(colour)
    return parsed.r, parsed.g, parsed.b


def mix(a: str, b: str, share: float) -> str:
    mixed = pygame.Color(a).lerp(b, max(0.0, min(1.0, share)))
    return f"#{mixed.r:02x}{mixed.g:02x}{mixed.b:02x}"


def tone(colour: str, amount: float) -> str:
    """Lightens toward warm, or darkens toward cool: never toward white or black."""
    return mix(colour, WARM, amount) if amount > 0 else mix(colour, SHADOW, -amount)


@lru_cache(maxsize=64)
def legible(colour: str) -> str:
    """A side's colour, light enough to be read on a panel."""
    light = pygame.Color(colour)
    hue, saturation, _, _ = light.hsla
    light.hsla = hue, min(100.0, saturation * 1.55), 76, 100
    return f"#{light.r:02x}{light.g:02x}{light.b:02x}"
