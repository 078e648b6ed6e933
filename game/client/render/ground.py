"""Paints any window of the ground at any zoom, a layer at a time so that the work can be spread over frames."""

from collections.abc import Generator, Iterator
from functools import cache

import numpy as np
import pygame

from game.client.art.geometry import SQUASH
from game.client.art.noise import Field, noise, sample, step
from game.client.art.palette import rgb
from game.client.art.plants import DUSK
from game.client.render import mat
from game.client.render.fields import FAR, Fields
from game.client.render.land import BROAD, Land

GRASS = "#527550", "#6a8852", "#879b5c", "#a6ac69", "#c0b97a"  # from wet to dry


@cache
def _grass_ramp() -> Field:
    stops = np.array([rgb(colour) for colour in GRASS])
    return np.array([np.interp(np.arange(256), np.linspace(0, 255, 5), stops[:, k]) for k in range(3)], np.float32)


def paint(land: Land, window: pygame.Rect, zoom: float) -> Generator[None, None, pygame.Surface]:
    painter = _Painter(land, window, zoom)
    yield
    if land.modelled and not mat.flat_extent(land.field).inflate(8, 8).colliderect([edge / zoom for edge in window]):
        painter.image = [np.zeros((window.h, window.w), np.float32)] * 3
    else:
        for layer in painter.grass, painter.floors, painter.lists, painter.crops, painter.tracks, painter.hills:
            yield from layer()
        yield from painter.water()
    if land.modelled:
        mat.surround(painter.image, land.field, painter.xs, painter.ys, zoom)
    else:
        yield from painter.dusk()
    pixels = np.empty((window.h, window.w, 3), np.uint8)
    for channel, plane in enumerate(painter.image):
        pixels[..., channel] = plane.clip(0, 255, out=plane)
    return pygame.image.frombuffer(pixels.data, window.size, "RGB").convert()


class _Painter:
    def __init__(self, land: Land, window: pygame.Rect, zoom: float) -> None:
        self.xs = ((window.x + np.arange(window.w)) / zoom).astype(np.float32)
        self.ys = ((window.y + np.arange(window.h)) / zoom / SQUASH).astype(np.float32)
        self.zoom, self.fields = zoom, Fields(land, self.xs, self.ys, 8 * max(1, round(0.4 / zoom)))
        self.image: list[Field] = []
        self.river: Field | None = None

    def texture(self, seed: int, size: float, across: float, down: float) -> Field:
        return sample(noise(seed, size), self.xs * across, self.ys * down, smooth=self.zoom > 1)

    def lay(self, colour: str, alpha: Field) -> None:
        """Blends a colour in, touching only the box where it shows."""
        rows = np.flatnonzero(alpha.max(1))
        if rows.size:
            band = alpha[rows[0] : rows[-1] + 1]
            columns = np.flatnonzero(band.max(0))
            box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            for plane, value in zip(self.image, rgb(colour), strict=True):
                plane[box] += (value - plane[box]) * alpha[box]

    def shade(self, light: Field) -> None:
        """Warm lights and cool shades."""
        for plane, strength in zip(self.image, (1.1, 1.0, 0.6), strict=True):
            plane *= 1 + light * strength

    def grass(self) -> Iterator[None]:
        fields, detail = self.fields, min(1.0, self.zoom * 1.6)
        dryness = fields.noise(4, 22, 16) * 0.55 + 0.1
        if fields.has("hH#"):
            dryness += fields.mask("hH#") * 0.8 + fields.mask("H") * 0.5
        river = fields.distance("river", 3.5)
        if fields.has("~=+"):  # a lake has no line down its middle
            river = np.minimum(
                river, FAR * (1.02 - fields.mask("~=+", 44)) * 0.62 + FAR * step(fields.mask("~=+", 44), 0.5, 0.2)
            )
        self.river = river
        yield
        self.dab, self.grain = self.texture(5, 13, 0.8, 1.25) * detail, self.texture(6, 1.6, 1, 0.6) * detail
        self.rough = self.dab * 0.045 + self.grain * 0.025
        dry = fields.fine(dryness - 1.1 * step(river, 120, 30)) + self.dab * 0.15 + self.grain * 0.05
        band = np.floor(dry * 1.6)
        dry = dry * 0.45 + (band + step(dry * 1.6 - band, 0.35, 0.65)) * 0.34  # half posterised, like brush strokes
        index = (dry * 52 + 128).clip(0, 255).astype(np.intp)
        self.image = [ramp.take(index) for ramp in _grass_ramp()]
        yield

    def floors(self) -> Iterator[None]:
        fields = self.fields
        if fields.has("fF"):
            self.lay("#3d5a3c", step(fields.fine(fields.mask("fF", 38)) + self.rough, 0.25, 0.7) * 0.8)
            yield
        if fields.has("mM"):
            mud = fields.fine(fields.mask("mM", 36))
            mud += self.rough * 2.4 * step(mud, 0.1, 0.3)
            self.lay("#8f8256", step(mud, 0.3, 0.6) * 0.85)
            self.lay("#6e5f44", step(mud, 0.78, 0.95) * 0.65)
            yield
            pools = step(mud, 0.7, 0.9) * step(fields.fine(fields.mask("M")) * 1.1 - self.dab, 0.85, 1.05)
            self.lay("#5f8a84", pools * 0.9)
            yield
        for letters, colour, strength in ("iB", "#a5956f", 0.9), ("b#", "#9c967c", 0.75):
            if fields.has(letters):
                bare = fields.mask(letters, 36)
                bare += fields.mask("rR", 36) * step(fields.mask(letters, 60), 0.1, 0.25)  # a road through it is no gap
                cover = step(fields.fine(bare) + self.rough * 2, 0.36, 0.66) * strength
                if "i" in letters:  # grass comes back where few feet go
                    cover *= 1 - 0.62 * step(self.texture(7, 70, 1, 1) + self.rough * 5, 0.05, 0.9)
                self.lay(colour, cover)
                yield

    def lists(self) -> Iterator[None]:
        """Where heroes clash, the grass is trodden to earth."""
        if self.fields.land.trampled:
            ground = mat.extent(self.fields.land.field)
            across, down = (self.xs - ground.centerx) / ground.w * 2, (self.ys - ground.centery) / ground.h * 2
            out = (np.abs(across[None]) ** 3 + np.abs(down[:, None]) ** 3) ** (1 / 3)
            patches = self.texture(7, 70, 1, 1)
            self.lay("#948a5c", step(out + self.rough + patches * 0.05, 1.08, 0.85) * 0.7)
            self.lay("#ac9870", step(out + self.rough * 1.6 + patches * 0.11, 0.92, 0.62) * 0.9)
            yield
            scuffs = step(self.texture(10, 4, 0.5, 0.9) + patches * 0.5, 1.1, 1.9) * step(out, 1.05, 0.6)
            self.lay("#7c6848", scuffs * 0.5 * min(1.0, self.zoom * 1.6))
            yield

    def crops(self) -> Iterator[None]:
        if self.fields.has("w"):
            sown = self.fields.fine(self.fields.mask("w", 32 if self.fields.land.modelled else 24))
            self.lay("#56683c", step(sown, 0.15, 0.45) * 0.55)
            sown = step(sown + self.grain * 0.02, 0.62, 0.74)
            self.lay("#d4b862", sown)
            yield
            furrows = np.sin((self.xs[None] + self.ys[:, None] * 0.58) * 0.5) * min(1.0, self.zoom * 2)
            self.lay("#b2924a", sown * step(furrows + self.grain * 0.22, -0.1, 0.9) * 0.85)
            yield

    def tracks(self) -> Iterator[None]:
        fields = self.fields
        if (fields.has("rR+") or fields.land.gates) and (road := fields.distance("road", 1.5)).min() < 40:
            yield
            out = fields.fine(road) + self.rough * 26
            self.lay("#7d7a4a", step(out, 27, 17) * 0.45)
            if fields.has(BROAD):
                broad = fields.fine(fields.mask("rR+", 34) * step(fields.mask(BROAD, 40), 0.1, 0.4)) + self.rough
                self.lay("#7d7a4a", step(broad, 0.4, 0.6) * 0.45)
                self.lay("#c7b385", step(broad, 0.58, 0.66))
            self.lay("#c7b385", step(out, 18, 15))
            self.lay("#a38d63", step(np.abs(out - 7.5), 3, 0.5) * 0.6)
            yield
        if fields.has("t"):
            trench = fields.distance("trench", 1.5)
            out = fields.fine(trench) + self.rough * 30
            self.lay("#a58f62", step(out, 30, 24))
            self.lay("#4a3d30", step(out, 16, 13))
            self.lay("#75603f", step(out, 14, 12) * step(fields.fine(trench, (0, 12)), 15, 11))
            yield

    def hills(self) -> Iterator[None]:
        """Stepped like table scenery: a lit rim, an earth bank to the south and a cast shadow."""
        fields = self.fields
        swell = fields.noise(3, 26, 16)
        slope = np.roll(swell, (1, 1), (0, 1)) - swell
        light = fields.fine((slope * (-2.2 / fields.cell)).clip(-0.1, 0.08)) + self.grain * 0.016 + self.dab * 0.006
        for letters in ("hH", "H"):
            if fields.has(letters) and (level := fields.mask(letters, 40)).min() < 0.9:
                top = fields.fine(level) + self.dab * 0.018
                off = step(top, 0.52, 0.47)
                bank = step(fields.fine(level, (0, 16)) + self.dab * 0.03, 0.46, 0.53) * off
                self.lay("#a08c64", bank * 0.92)
                yield
                self.lay("#5f5444", bank * step(self.texture(10, 4, 0.9, 0.22), -0.2, 0.9) * 0.6)
                self.lay("#d6d494", (1 - off) * step(top, 0.66, 0.52) * 0.6)
                light -= off * (0.24 * step(fields.fine(level, (16, 24)), 0.3, 0.6) + 0.2 * step(top, 0.34, 0.48))
                yield
        self.shade(light)
        yield

    def water(self) -> Iterator[None]:
        fields, dab = self.fields, self.dab
        if self.river is None or self.river.min() > 62:
            return
        ford = step(fields.fine(fields.mask("=", 36)), 0.25, 0.7)
        out = fields.fine(self.river) + dab * 0.7 - ford * 5
        self.lay("#48603f", step(out, 58, 44) * 0.35)
        self.lay("#c2b588", step(out + self.rough * 30, 46, 42))
        yield
        wet = step(out, 35.5, 34)
        self.lay("#7c7d62", step(out, 39, 36))
        self.lay("#74aca4", wet)
        self.lay("#4a8c98", step(out, 32, 22))
        yield
        self.lay("#356f88", step(out + dab * 1.5, 22, 6) * 0.9)
        self.lay("#9fbda8", wet * ford * 0.8)
        self.lay("#c9c19a", wet * ford * step(dab + self.grain * 0.5, 0.5, 1.1) * 0.7)
        yield
        ripples = step(self.texture(7, 7, 0.55, 2.2) * min(1.0, self.zoom * 2) + ford * 0.7, 1.6, 2.1) * 0.42
        self.lay("#d9efe8", wet * (ripples + step(np.abs(out - 32.5), 1.6, 0.3) * step(dab, -0.8, 0.6) * 0.55))
        yield

    def dusk(self) -> Iterator[None]:
        """What lies beyond the map is in shadow."""
        if (inside := self.fields.inside()).min() < 0.9:
            outside = step(self.fields.fine(inside), 0.62, 0.38)
            for plane, dim in zip(self.image, DUSK, strict=True):
                plane *= 1 - outside * (1 - dim / 255)
            yield
