"""What can be said of a battle from its record: the losses round by round, and each side's luck."""

import math
from dataclasses import dataclass, field

from game.engine.battle import Battle
from game.engine.events import Changed, Left, Rolled, RoundBegan
from game.engine.state import Gone, Piece, sides
from game.engine.world import Entity


@dataclass
class Fortunes:
    losses: list[int] = field(default_factory=list)  # strength lost in each round
    rolls: int = 0
    successes: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def luck(self) -> float:
        """In standard deviations from what was to be expected."""
        return (self.successes - self.expected) / math.sqrt(self.variance) if self.variance else 0.0

    @property
    def verdict(self) -> str:
        if abs(self.luck) < 1:
            return "Fair dice"
        return f"{'Very ' * (abs(self.luck) >= 2)}{'lucky' if self.luck > 0 else 'unlucky'}".capitalize()


def fortunes(battle: Battle) -> dict[Entity, Fortunes]:
    found = {side: Fortunes() for side in sides(battle.world)}
    for event in (event for step in battle.steps for event in step.events):
        if isinstance(event, RoundBegan):
            for side in found.values():
                side.losses.append(0)
        elif isinstance(event, Rolled) and event.chance is not None:
            side = found[event.side]
            side.rolls, side.successes = side.rolls + event.trials, side.successes + event.successes
            side.expected += event.trials * event.chance
            side.variance += event.trials * event.chance * (1 - event.chance)
        elif isinstance(event, Changed) and event.amount < 0 and not event.pending:
            piece = battle.world.find(event.piece, Piece)
            if piece and piece.kind == "unit" and found[piece.side].losses:
                found[piece.side].losses[-1] -= event.amount
        elif isinstance(event, Left) and event.fate == "routed":
            piece = battle.world.get(event.piece, Piece)
            if piece.kind == "unit" and found[piece.side].losses:
                found[piece.side].losses[-1] += battle.world.get(event.piece, Gone).strength
    return found
