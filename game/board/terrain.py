"""The letters of a map, and what each means unless a rulebook has a table of its own."""

from typing import NamedTuple


class Terrain(NamedTuple):
    name: str
    difficult: bool = False
    impassable: bool = False
    opaque: bool = False
    height: int = 0


TERRAIN = {
    ".": Terrain("Open ground"),
    "r": Terrain("Road"),
    "w": Terrain("Fields"),
    "i": Terrain("Courtyard"),
    "+": Terrain("Bridge"),
    "b": Terrain("Broken ground", difficult=True),
    "m": Terrain("Mud", difficult=True),
    "M": Terrain("Morass", difficult=True),
    "=": Terrain("Ford", difficult=True),
    "t": Terrain("Trench", difficult=True),
    "f": Terrain("Forest", difficult=True, opaque=True),
    "h": Terrain("Hill", height=1),
    "H": Terrain("High hill", height=2),
    "~": Terrain("Water", impassable=True),
    "F": Terrain("Impenetrable forest", impassable=True, opaque=True),
    "#": Terrain("Cliff", impassable=True, opaque=True),
    "B": Terrain("Building", impassable=True, opaque=True),
}
