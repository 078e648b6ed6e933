"""What stands in each hex, who has room in it, and what shelter it gives."""

from typing import NamedTuple

from game.board.field import Footprint, Map, board, garrisons, occupants
from game.engine.names import counted
from game.engine.orders import notation
from game.engine.state import (
    Piece,
    Place,
    Portal,
    Side,
    Spot,
    hostile,
    is_hero,
    name_of,
    place_of,
    story_of,
    teams,
)
from game.engine.world import GAME, Entity, World, derived
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.fields import Design
from game.rules.platoon.siege.parts import Assault, Engine, Fabric, Fort

INSIDE = "i"


class Works(NamedTuple):
    """A hex of a structure, as it now stands."""

    entity: Entity
    team: Entity
    design: Design
    top: int
    breached: frozenset[int]  # stories with a hole in them
    doorsteps: frozenset[Place]
    broken: bool  # its door or gate

    @property
    def gapes(self) -> bool:
        """Whether anyone can walk in at the ground."""
        return 1 in self.breached or self.broken

    def shelters(self, story: int) -> bool:
        return story not in self.breached and not (story == 1 and self.broken)

    def room(self, story: int) -> int:
        return max(self.design.room, story in self.breached)

    def is_open_at(self, story: int) -> bool:
        """To whatever can reach so high from outside."""
        return story == self.top or story in self.breached


def doorsteps(world: World, fort: Entity) -> tuple[Place, ...]:
    """A gate opens on every side. So does a door, unless there is a courtyard for it to open on."""
    field, places, portal = board(world), world.get(fort, Footprint).places, world.find(fort, Portal)
    about = sorted({near for place in places for near in field.neighbours[place]} - set(places)) if portal else []
    inner = [place for place in about if field.letter(place) == INSIDE]
    return tuple(inner if inner and portal and portal.name == "door" else about)


@derived(Fabric, Footprint, Portal, Map, Side)
def works(world: World) -> dict[Place, Works]:
    found = {}
    for fort, fabric in world.each(Fabric):
        design, standing = world.get(fort, Fort).design, world.get(fort, Footprint).places
        steps = frozenset(doorsteps(world, fort))
        portal, team = world.find(fort, Portal), teams(world)[fort]
        for block in (block for block in fabric.blocks if block.at in standing):
            holes = frozenset(story for story, left in enumerate(block.shp, 1) if not left or story in block.gaps)
            found[block.at] = Works(fort, team, design, len(block.shp), holes, steps, bool(portal and not portal.now))
    return found


def defends(world: World, of: Entity) -> bool:
    assault = world.find(GAME, Assault)
    return assault is not None and assault.defender == teams(world)[of]


def is_sheltered(world: World, piece: Entity) -> bool:
    story = story_of(world, piece)
    return bool(story) and works(world)[place_of(world, piece)].shelters(story)


def fits(world: World, piece: Entity, here: Works, story: int) -> bool:
    """Whether its kind can be on a story. Anything that walks can stand in a gateway or a breach at the ground."""
    troops, engine = stats(world, piece), world.find(piece, Engine)
    if is_hero(world, piece):
        return True
    if engine and (engine.portable or (here.design.roofed and story == here.design.stories)):
        return True
    if troops.on_foot and troops.size in ("man-sized", "large"):
        return True
    gateway = here.design.portal == "gate" or (1 in here.breached and troops.form != "WM")
    return story == 1 and gateway and not flies(world, piece)


def _rivals(world: World, piece: Entity, here: Works, among: list[Entity]) -> list[Entity]:
    """The units that count against the same room as this one. A siege tower keeps room apart for artillery."""
    apart = bool(here.design.engines)
    return [
        other
        for other in among
        if other != piece
        and not is_hero(world, other)
        and not (apart and world.has(other, Engine) != world.has(piece, Engine))
    ]


def is_full(world: World, piece: Entity, spot: Spot) -> bool:
    here = works(world)[spot[0]]
    room = here.design.engines if here.design.engines and world.has(piece, Engine) else here.room(spot[1])
    return not room or (not is_hero(world, piece) and len(_rivals(world, piece, here, occupants(world, spot))) >= room)


def why_no_room(world: World, piece: Entity, place: Place, story: int, shoving: bool = False) -> str | None:
    """Why a piece cannot stand on a story. With `shoving`, a unit pushes enemy heroes aside."""
    if (here := works(world).get(place)) is None:
        return f"there is no structure with stories at {notation(place)}"
    name, design = f'{name_of(world, here.entity)} ("{here.entity}")', here.design
    if not 1 <= story <= here.top:
        return f"{name} has {counted(here.top, 'story')}, so there is no story {story}"
    if not fits(world, piece, here, story):
        return f"story {story} of {name} takes only foot, heroes, light ballistae and, on a tower's roof, engines"
    for other in occupants(world, (place, story)):
        if hostile(world, piece, other) and not (shoving and is_hero(world, other) and not is_hero(world, piece)):
            return f"story {story} of {name} is held by an enemy, {name_of(world, other)}"
    if is_full(world, piece, (place, story)):
        return f"story {story} of {name} is full: it holds {counted(here.room(story), 'unit')}"
    counts = (
        design.most and world.get(piece, Piece).kind == "unit" and not (design.engines and world.has(piece, Engine))
    )
    if counts and len(_rivals(world, piece, here, garrisons(world).get(place, []))) >= design.most:
        return f"{name} is full: it holds {counted(design.most, 'unit')} in all"
    return None


def story_for(world: World, piece: Entity, place: Place, wanted: int | None) -> int:
    """The story that an order or a file means: the first, unless it says otherwise."""
    if wanted is not None:
        return wanted
    return int(place in works(world) and world.get(piece, Piece).kind != "structure" and not flies(world, piece))
