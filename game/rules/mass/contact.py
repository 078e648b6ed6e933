"""Who touches whom, and flanking."""

from collections.abc import Iterable, Set

from game.board.field import footprint
from game.engine.state import Aloft, Place, hostile
from game.engine.world import Entity, World
from game.rules.mass import bodies
from game.rules.mass.components import altitude, conditions, suffers
from game.rules.mass.ground import Cell, holders


def distance(one: Cell, other: Cell) -> int:
    (x, y), (u, v) = one[0], other[0]
    return max(abs(x - u), abs(y - v), abs(one[1] - other[1]))


def enemies_at(world: World, piece: Entity, places: Iterable[Place], height: int) -> list[Entity]:
    """Those in some squares who are near enough in height to touch."""
    held, levels = holders(world), (height - 1, height, height + 1) if world.table(Aloft) or height else (0,)
    about = [other for place in places for level in levels for other in held.get((place, level), ())]
    return [other for other in about if other != piece and hostile(world, piece, other)]


def is_menaced_from(world: World, piece: Entity, place: Place, height: int) -> bool:
    """Whether a square has an enemy in it who is near enough in height to touch, and not paralysed there."""
    return any(
        not conditions(world, foe) or "paralysed" not in suffers(world, foe, footprint(world, foe).index(place))
        for foe in enemies_at(world, piece, [place], height)
    )


def touching(world: World, piece: Entity, squares: tuple[Place, ...], height: int) -> list[Entity]:
    """The enemies that would touch a piece in these squares."""
    return list(dict.fromkeys(enemies_at(world, piece, bodies.halo(squares), height)))


def rim(squares: Set[Place], dx: int, dy: int) -> list[Place]:
    """The places that touch a body on one of its sides or corners."""
    return [
        (x + dx, y + dy)
        for x, y in squares
        if (x + dx, y + dy) not in squares and not (dx and dy and ((x + dx, y) in squares or (x, y + dy) in squares))
    ]


def is_flanked(world: World, piece: Entity) -> bool:
    """Enemies who can fight touch it on two opposite sides, or two opposite corners."""
    squares, height = set(footprint(world, piece)), altitude(world, piece)

    def is_pressed(dx: int, dy: int) -> bool:
        return any(is_menaced_from(world, piece, place, height) for place in rim(squares, dx, dy))

    return any(is_pressed(dx, dy) and is_pressed(-dx, -dy) for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))
