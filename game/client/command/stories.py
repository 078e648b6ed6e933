"""Orders that concern one story of a structure: which story, and what to call them."""

from game.board.field import structures_at
from game.engine.orders import Order
from game.engine.rulebook import Action, Building, Rulebook
from game.engine.state import Piece, Place, Spot, place_of
from game.engine.world import Entity, World


def building_at(rules: Rulebook, world: World, place: Place) -> tuple[Entity, Building] | None:
    structure = structures_at(world).get(place)
    building = rules.building(world, structure) if structure else None
    return (structure, building) if structure and building else None


def spot_of_order(world: World, order: Order) -> Spot | None:
    """The story that an order goes to or strikes at, with 0 for a door or gate. None if it is about no story."""
    if order.target and world.get(order.target, Piece).kind == "structure" and (order.story or order.portal):
        return order.places[0] if order.places else place_of(world, order.target), order.story or 0
    return (order.places[0], order.story) if order.story and order.places else None


def part_name(order: Order) -> str:
    return f"the {order.portal}" if order.portal else f"story {order.story}"


def caption(action: Action, order: Order) -> str:
    return f"{action.label}{':' if order.target else ' to'} {part_name(order)}"
