"""Miniatures, with their feet at the origin. In side view they face right."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

import pygame
from msgspec.structs import replace

from game.client.art import ration
from game.client.art.pen import Sprite
from game.client.art.sculpts.dragons import DRAGONS
from game.client.art.sculpts.folk import person
from game.client.art.sculpts.monsters import MONSTERS
from game.client.art.sculpts.mounts import MOUNTS
from game.client.art.sculpts.rig import Model as Model
from game.client.art.sculpts.rig import Rig
from game.client.art.sculpts.wildlings import WILDLINGS
from game.client.art.store import stored
from game.files.rosters import Figure, figures

BEASTS = MONSTERS | DRAGONS | WILDLINGS
HOVERING = frozenset({"wyvern", "harpy"})  # sculpted on the wing, with no feet to stand on
LONG = (BEASTS.keys() - HOVERING - {"treant"}) | {"centaur"}


def _kind(figure: str) -> Figure:
    return figures().get(figure) or figures()["spearmen"]


@lru_cache(maxsize=256)
def bulk(figure: str) -> Literal["foot", "large", "huge", "gigantic", "colossal"]:
    """How much room one figure takes."""
    return _kind(figure).bulk


@lru_cache(maxsize=256)
def is_engine(figure: str) -> bool:
    return _kind(figure).engine is not None


def is_mounted(figure: str) -> bool:
    return _kind(figure).mount is not None


def crew_kin(army: Iterable[str]) -> str:
    """The commonest kin on foot among these figures."""
    kins = Counter(kind.kin for kind in map(_kind, army) if kind.bulk == "foot" and not kind.engine)
    return max(kins, key=kins.__getitem__, default="")


def emblem(figure: str) -> str:
    return kind.icon if (kind := figures().get(figure)) else "flag"


@stored
def miniature(model: Model, scale: float, left: bool = False) -> Sprite:
    if left:
        return miniature(model, scale).mirrored()
    ration.check()
    kind = _kind(model.figure)
    kind = replace(kind, kin=model.kin) if model.kin else kind
    rig = Rig(model, long=kind.mount is not None or kind.kin in LONG)
    if kind.kin in BEASTS:
        BEASTS[kind.kin](rig)
    else:
        person(rig, kind, MOUNTS[kind.mount](rig) if kind.mount else None)
    sprite = rig.painted().sprite(scale, ink=0.55, pad=3).cropped()
    return sprite._replace(dy=-sprite.image.height) if kind.kin in HOVERING else sprite


@stored
def fallen(model: Model, scale: float, degrees: int) -> Sprite:
    body = miniature(model, scale * 0.9).rotated(degrees)
    body.image.fill((200, 190, 180, 185), special_flags=pygame.BLEND_RGBA_MULT)
    return body


@stored
def toppling(model: Model, scale: float, left: bool, degrees: int) -> Sprite:
    return miniature(model, scale, left).rotated(degrees)
