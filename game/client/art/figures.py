"""Miniatures in side view, with their feet at the origin, facing right."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.client.art.geometry import Point, bearing, turned
from game.client.art.palette import BONE, BRIGHT, GOLD, INK, IRON, SHAFT, STEEL, TEXT, WOOD, tone
from game.client.art.pen import Pen, Sprite
from game.files.rosters import figures

BOUNDS = -26, -54, 34, 5
SKINS = {"human": "#ebbf94", "elf": "#f3d6b2", "dwarf": "#e6ad86", "orc": "#a9c25c", "skeleton": BONE}
BEARDS = "#c8742c", "#e8e2d2", "#6d4c2e"
HORSES, WOLVES = ("#e6dfd0", "#9a6a42", "#b98a5a"), ("#6f6a76", "#5e5a68", "#7a6e68")
HIDES = "#8fa3a0", "#7f9791", "#9aa896"
DETAIL = 0.99  # an opacity that keeps a small shape out of the ink outline


class Model(NamedTuple):
    """Which miniature."""

    figure: str
    colour: str
    variant: int = 0
    leader: bool = False
    striking: bool = False


def _legs(p: Pen, kin: str) -> None:
    hip = -4 if kin == "dwarf" else -6
    near, far, width = (BONE, tone(BONE, -0.25), 1.3) if kin == "skeleton" else ("#52453f", "#3d3436", 2.3)
    p.line([(-1.2, hip), (-2.4, -0.8)], far, width)
    p.line([(1.2, hip), (2.4, -0.8)], near, width)


def _torso(p: Pen, kin: str, cloth: str, x: float, y: float) -> None:
    half = {"orc": 4.6, "dwarf": 5.0, "elf": 3.2}.get(kin, 3.7)
    hem = y - (7 if kin == "dwarf" else 5)
    if kin == "skeleton":
        p.poly([(x - 3, y - 14), (x + 2.6, y - 14), (x + 2, y - 9), (x - 2.4, y - 9)], BONE)
        p.lines([[(x - 2, y - rib), (x + 2, y - rib)] for rib in (12.4, 10.6)], INK, 0.7, 0.7)
        p.poly(
            [
                (x - 3.6, y - 9),
                (x + 3.4, y - 9),
                (x + 4, hem + 1),
                (x + 1, hem - 1),
                (x - 1, hem + 1.6),
                (x - 4.4, hem),
            ],
            cloth,
        )
        p.poly([(x - 3.4, y - 14.4), (x - 0.6, y - 14.4), (x - 3, y - 8), (x - 5.6, y - 7)], cloth)
        return
    p.poly([(x - half, y - 14), (x + half - 0.5, y - 14), (x + max(4, half), hem), (x - max(4.2, half), hem)], cloth)
    p.poly([(x - half, y - 14), (x - 1, y - 14), (x - 1.6, hem), (x - max(4.2, half), hem)], tone(cloth, 0.25), op=0.9)
    p.line([(x - 3.3, hem - 3), (x + 3.2, hem - 3)], INK, 1, op=0.55)


def _head(p: Pen, kin: str, model: Model, x: float, y: float, hood: bool) -> None:
    skin, cloth = SKINS[kin], model.colour
    if kin == "orc":
        x += 1.5
        p.poly([(x - 2, y - 15), (x - 6.4, y - 19), (x - 1, y - 18)], skin)
        p.oval(x, y - 16.2, 3.7, 3.3, skin)
        p.path(f"M{x - 3.6} {y - 17.6}q3.4 -5.4 7.2 0z", tone(cloth, -0.25) if hood else IRON)
        p.line([(x + 2.7, y - 14.3), (x + 3.3, y - 15.6)], BONE, 0.9, DETAIL)
        p.dot(x + 1.5, y - 16.6, 0.6, INK, op=DETAIL)
        if model.leader:
            p.path(f"M{x - 3} {y - 19}q-3.4 -1 -2.6 -5M{x + 3} {y - 19}q3.4 -1 2.6 -5", None, BONE, 1.4)
        return
    if kin == "skeleton":
        p.rect((x - 0.4, y - 16, 3.4, 2.8), skin, 0.8)
        p.oval(x + 0.4, y - 17.6, 3.3, 3, skin)
        p.dot(x + 1.8, y - 17.4, 1, INK, op=DETAIL)
        p.dot(x - 0.6, y - 17.4, 0.8, INK, op=DETAIL)
        if hood:
            p.path(f"M{x - 3.6} {y - 13.6}v-4q.6 -4.4 4 -5q3 1 3.6 3.6q-5 -1 -5.4 5.4z", tone(cloth, -0.3))
    else:
        p.dot(x + 0.3, y - 16.4, 2.9, skin)
        p.dot(x + 2, y - 16.4, 0.45, INK, op=0.8)
        metal = tone(cloth, 0.35) if hood else GOLD if kin == "elf" else STEEL
        if kin == "elf":
            p.path(f"M{x - 2.6} {y - 17}q-2.4 4 -1.6 7l3 -3z", "#f2dc92")
            p.path(f"M{x - 3.2} {y - 16.6}q0 -4.4 2.4 -8q3.4 3 4.4 7.2z", metal)
            p.line([(x - 1, y - 16), (x - 4.4, y - 18.4)], skin, 1.1)
        elif kin == "dwarf":
            p.path(f"M{x - 1.6} {y - 15.6}h5.6q1.4 5 -1.6 8.4q-4.4 -2.6 -4 -8.4z", BEARDS[model.variant])
            p.path(f"M{x - 3.8} {y - 17}q.4 -4.4 4 -4.4t4 4.4z", metal)
            p.line([(x - 3.8, y - 17.2), (x + 4.2, y - 17.2)], GOLD, 1)
        else:
            p.path(f"M{x - 3.4} {y - 14.6}v-3q.6 -3.4 3.5 -4.4q3 1 3.6 4.6h-4.2v2.8z", metal)
            p.line([(x - 2, y - 18), (x - 0.3, y - 20.4)], "#ffffff", 1, 0.25 if hood else 0.9)
    if model.leader:  # a plume
        p.path(f"M{x + 0.6} {y - 20.6}q-1 -6 -8.6 -3.4q3 .4 3.4 2.4q2 -.6 3 2z", TEXT)
        p.line([(x - 2.8, y - 18.6), (x + 3.2, y - 18.6)], GOLD, 1.1, DETAIL)


def _spear(p: Pen, butt: Point, tip: Point) -> None:
    p.line([butt, tip], SHAFT, 1)
    p.poly(turned([(-1, -1.2), (4.6, 0), (-1, 1.2)], bearing(butt, tip), tip), BRIGHT)


def _shield(p: Pen, kin: str, colour: str, x: float, y: float) -> None:
    if kin in ("orc", "skeleton"):
        p.oval(x, y + 0.6, 3, 3.8, tone(colour, -0.55), INK, 0.5)
        p.dot(x + 0.3, y + 0.6, 1.1, BONE, op=DETAIL)
    elif kin == "dwarf":
        p.oval(x + 1.4, y, 3.2, 3.8, tone(colour, 0.08), GOLD, 0.8)
    elif kin == "elf":
        p.path(f"M{x} {y - 6}q5 6 0 12q-5 -6 0 -12z", tone(colour, 0.08), GOLD, 0.7)
    else:
        p.path(f"M{x - 3} {y - 4}h6v4q0 3.6 -3 5.6q-3 -2 -3 -5.6z", tone(colour, 0.08), INK, 0.6)
        p.path(f"M{x - 2} {y + 1}l2 -2.6l2 2.6", None, TEXT, 1.1, DETAIL)


def _hand_weapon(p: Pen, kin: str, arms: str, lean: float, y: float, striking: bool) -> None:
    grip, degrees = ((6, y - 13), 72) if striking else ((-5.5, y - 15), 10 + lean * 5)
    p.line(
        [(-1, y - 12.5), grip], SKINS[kin] if kin in ("orc", "skeleton") else STEEL, 1.3 if kin == "skeleton" else 2.3
    )
    p.line(turned([(0, 2), (0, -11.5)], degrees, grip), WOOD if arms == "axe" else BRIGHT, 1.4)
    if arms == "axe":
        p.poly(turned([(0, -10), (3.6, -12.4), (4.8, -9), (3.6, -5.6), (0, -7.6)], degrees, grip), "#b4bac4")
    else:
        p.line(turned([(-2, -1.4), (2, -1.4)], degrees, grip), GOLD, 1)


def _on_foot(p: Pen, kin: str, arms: str, model: Model) -> None:
    lean, y = model.variant - 1, 4 if kin == "dwarf" else -1 if kin == "elf" else 0
    cloth, skin = tone(model.colour, 0.05 * lean), SKINS[kin]
    if model.leader:
        p.path(f"M-2 {y - 14}q-7 2 -10 {12 - y}q4 -2 5 1q3 -2 6 -2z", GOLD)
    if arms == "spear" and not model.striking:
        _spear(p, (1.5, -3), (7 + lean * 1.2, -30))
    elif arms in ("blade", "axe") and not model.striking:
        _hand_weapon(p, kin, arms, lean, y, False)
    elif arms == "bow":
        p.line([(-4.4, -9), (-6, -16)], WOOD, 2.2)
    if arms == "staff":
        head = (14, -24) if model.striking else (8 + lean * 0.6, -27)
        p.line([(6, -1), head], SHAFT, 1.2)
        p.dot(head[0], head[1] - 1.5, 2.2, {"skeleton": "#b6f5d0", "elf": "#c8f09a"}.get(kin, "#ffd98a"))
        p.poly([(-3, -15), (3, -15), (5.6, 0), (-6.4, 0)], cloth)
        p.poly([(-3, -15), (-0.6, -15), (-2.4, 0), (-6.4, 0)], tone(cloth, 0.3), op=0.9)
        p.line([(1, -13), (7, -15)], tone(cloth, 0.15), 2.2)
    else:
        _legs(p, kin)
        _torso(p, kin, cloth, 0, y)
    _head(p, kin, model, 0, y, hood=arms in ("bow", "staff"))
    if arms == "bow":
        p.line([(1, -12.5), (8, -15.5)], skin, 1.7)
        p.path(f"M{3 + lean * 0.5} -25q9 6 6.4 18", None, "#e0b877", 1.2)
        p.line([(3 + lean * 0.5, -25), (-1.5 if model.striking else 2, -13), (9.4, -7)], TEXT, 0.45, 0.8)
    elif arms != "staff":
        if model.striking and arms == "spear":
            _spear(p, (-5, -9), (18, -14 + lean))
        elif model.striking:
            _hand_weapon(p, kin, arms, lean, y, True)
        _shield(p, kin, model.colour, 3.6, y - 9.3)


def _steed(p: Pen, coat: str, cloth: str, wolf: bool) -> None:
    hind_far, fore_far = ((-4, -5), (-5.4, -3.4), (-3.4, -0.6)), ((5, -7), (10.6, -6.6), (10, -3))
    hind, fore = ((-7.6, -6), (-9.6, -3.6), (-9.8, -0.6)), ((3.6, -6), (4.6, -3.4), (4.2, -0.6))
    p.lines((hind_far, fore_far, hind, fore), tone(coat, -0.12), 1.7)
    if wolf:
        p.oval(-1.5, -8, 8, 2.6, tone(coat, -0.2))
        p.path("M-9 -11q-5 0 -7 4q5 1 8 -1z", tone(coat, -0.15))
        p.path("M-10 -10q1 -4 8 -3.6l7 -2.4l4 0l1 -3l2 3.4l6 3.4l-.6 2l-7 1q-2 3.6 -8 3l-9 0q-3.4 -.6 -3.4 -3.8z", coat)
        p.path("M-6 -14h8l.5 7h-9z", cloth)
        p.line([(13, -11), (16.5, -11.8)], BONE, 1, DETAIL)
        p.dot(12.4, -13.6, 0.7, GOLD, op=DETAIL)
        return
    mane = "#3a302e"
    p.path("M-9.5 -13q-5 1 -4.6 8q3 -2 4.6 -5z", mane)
    p.oval(-1, -11.4, 9.4, 4.3, coat)
    p.path("M3 -13q2 -7 6.4 -9l.6 -2l1.6 2.2l4.6 5.4l-1.8 1.8l-4 -2l-2 7z", coat)
    p.path("M3 -14q1.6 -6 6 -8.4", None, mane, 1.4)
    p.dot(11.4, -19.6, 0.55, INK, op=DETAIL)
    p.path("M13.4 -16.6q-5 3 -11 -1", None, INK, 0.5, 0.8)
    p.path("M-10.4 -12q2 -4 8.4 -3.4h4l1.4 8.6q-7 1.6 -14.4 0z", cloth)
    p.path("M-10.6 -7.4q7 1.5 13.4 0", None, TEXT, 1.1, DETAIL)


def _mounted(p: Pen, kin: str, wolf: bool, model: Model) -> None:
    lean, y = model.variant - 1, -7.5 if wolf else -9.5
    _steed(p, (WOLVES if wolf else HORSES)[model.variant], GOLD if model.leader else model.colour, wolf)
    if model.leader:
        p.path(f"M-2 {y - 14}q-8 0 -14 8q5 -1 6 2q4 -3 8 -1z", tone(model.colour, 0.15))
    _torso(p, kin, model.colour, -1, y)
    _head(p, kin, model, -1, y, hood=False)
    p.line([(-0.5, y - 5), (1.4, y)], IRON if wolf else STEEL, 2.2)
    tip = (25, y - 10 + lean) if model.striking else (14 + lean * 1.5, y - 25)
    _spear(p, (-2, y - 5), tip)
    if not wolf:
        p.poly(turned([(-1.4, 0), (-6, -5.4), (-6, 0)], bearing((-2, y - 5), tip), tip), tone(model.colour, 0.3))
    _shield(p, kin, model.colour, -1.6, y - 9)


def _troll(p: Pen, model: Model) -> None:
    hide = HIDES[model.variant]
    p.line([(-3, -10), (-5, -2)], tone(hide, -0.3), 4.6)
    p.line([(3, -10), (5, -2)], tone(hide, -0.15), 4.6)
    p.poly(turned([(-1, 2), (-2.4, -17), (0, -20), (2.8, -17), (1, 2)], 75 if model.striking else 16, (12, -16)), WOOD)
    p.oval(0, -19, 9, 9.6, hide)
    p.oval(-2.6, -22.6, 5, 4.6, tone(hide, 0.3), op=0.9)
    p.poly([(-7.5, -13), (7.5, -13), (6, -6.5), (1, -8), (-6.5, -6)], model.colour)
    p.line([(-6, -25), (6, -13)], GOLD if model.leader else model.colour, 2.2, DETAIL)
    p.line([(3, -22), (7, -15.5), (12, -16)], tone(hide, -0.12), 4.2)
    p.oval(6, -27.4, 4.4, 4, tone(hide, 0.15), INK, 0.5)
    p.dot(7.6, -28.4, 0.8, INK, op=DETAIL)
    p.line([(9, -25), (10, -27.4)], BONE, 1.1, DETAIL)


def is_large(figure: str) -> bool:
    kind = figures().get(figure)
    return kind is not None and (kind.mount is not None or kind.kin == "troll")


def emblem(figure: str) -> str:
    return kind.icon if (kind := figures().get(figure)) else "flag"


@lru_cache(maxsize=1500)
def miniature(model: Model, scale: float, left: bool = False) -> Sprite:
    if left:
        return miniature(model, scale).mirrored()
    pen, kind = Pen(), figures().get(model.figure) or figures()["spearmen"]
    if kind.kin == "troll":
        _troll(pen, model)
    elif kind.mount:
        _mounted(pen, kind.kin, kind.mount == "wolf", model)
    else:
        _on_foot(pen, kind.kin, kind.arms, model)
    return pen.sprite(scale, BOUNDS, ink=0.62).cropped()


@lru_cache(maxsize=400)
def fallen(model: Model, scale: float, degrees: int) -> Sprite:
    body = miniature(model, scale * 0.9).rotated(degrees)
    body.image.fill((200, 190, 180, 185), special_flags=pygame.BLEND_RGBA_MULT)
    return body


@lru_cache(maxsize=400)
def toppling(model: Model, scale: float, left: bool, degrees: int) -> Sprite:
    return miniature(model, scale, left).rotated(degrees)
