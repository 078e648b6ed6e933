"""Shares places out among a few pieces that move one at a time."""

from collections.abc import Mapping
from heapq import nlargest

from game.engine.state import Place
from game.engine.world import Entity

OPTIONS = 4  # for each piece, besides staying


def seat(homes: Mapping[Entity, Place], worths: Mapping[Entity, Mapping[Place, float]]) -> dict[Entity, Place]:
    """The places that are worth most in all. One may take the home of another who leaves it, but none can swap."""
    pieces, owners = list(homes), {place: piece for piece, place in homes.items()}
    options = [
        sorted(
            {*nlargest(OPTIONS, worths[piece], key=worths[piece].__getitem__), homes[piece]},
            key=lambda at: (-worths[piece][at], at),
        )
        for piece in pieces
    ]
    tops = [max(worths[piece].values()) for piece in pieces]
    best, most = dict(homes), sum(worths[piece][homes[piece]] for piece in pieces)

    def circles(chosen: Mapping[Entity, Place], piece: Entity, place: Place) -> bool:
        owner = owners.get(place)
        while owner and owner in chosen:
            owner = owners.get(chosen[owner])
        return owner == piece and place != homes[piece]

    def extend(chosen: dict[Entity, Place], so_far: float) -> None:
        nonlocal best, most
        if (index := len(chosen)) == len(pieces):
            best, most = chosen, so_far
            return
        piece = pieces[index]
        for place in options[index]:
            if so_far + worths[piece][place] + sum(tops[index + 1 :]) <= most + 1e-9:
                break
            if place not in chosen.values() and not circles(chosen, piece, place):
                extend(chosen | {piece: place}, so_far + worths[piece][place])

    extend({}, 0.0)
    return best
