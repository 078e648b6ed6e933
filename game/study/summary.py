"""What can be said of a battle from its record: the losses round by round, and each side's luck."""

import math
from dataclasses import dataclass, field

from game.engine.arranging import standing
from game.engine.battle import Battle
from game.engine.events import Changed, Left, Rolled, RoundBegan
from game.engine.secrets import witnessed
from game.engine.state import Gone, Piece, Strength, sides
from game.engine.world import Entity, World

LOST = "routed", "captured", "removed"  # the fates that cost a unit what it still had
MARCHED_OFF = "exited", "withdrew"  # and those that leave it in good order


@dataclass
class Luck:
    rolls: int = 0
    successes: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def count(self, roll: Rolled, chance: float) -> None:
        self.rolls, self.successes = self.rolls + roll.trials, self.successes + roll.successes
        self.expected += roll.trials * chance
        self.variance += roll.trials * chance * (1 - chance)

    @property
    def luck(self) -> float:
        """In standard deviations from what was to be expected."""
        return (self.successes - self.expected) / math.sqrt(self.variance) if self.variance > 0 else 0.0

    @property
    def verdict(self) -> str:
        if abs(self.luck) < 1:
            return "Fair dice"
        return f"{'Very ' * (abs(self.luck) >= 2)}{'lucky' if self.luck > 0 else 'unlucky'}".capitalize()


@dataclass
class Fortunes(Luck):
    losses: list[int] = field(default_factory=list)  # strength lost in each round
    by_purpose: dict[str, Luck] = field(default_factory=dict)


def spared(world: World, piece: Entity) -> int:
    """The strength that is still on the field, or that left it in good order."""
    if gone := world.find(piece, Gone):
        return gone.strength if gone.fate in MARCHED_OFF else 0
    return strength.now if (strength := world.find(piece, Strength)) else 0


def fortunes(battle: Battle, viewer: Entity | None = None) -> dict[Entity, Fortunes]:
    world = battle.world
    found = {side: Fortunes() for side in sides(world)}

    def lose(unit: Entity, amount: int) -> None:
        if (piece := world.find(unit, Piece)) and piece.kind == "unit" and found[piece.side].losses:
            found[piece.side].losses[-1] += amount

    for event in witnessed((event for step in standing(battle.steps) for event in step.events), world, viewer):
        if isinstance(event, RoundBegan):
            for side in found.values():
                side.losses.append(0)
        elif isinstance(event, Rolled) and event.chance is not None:
            side = found[event.side]
            side.count(event, event.chance)
            side.by_purpose.setdefault(event.purpose.partition(" (")[0], Luck()).count(event, event.chance)
        elif isinstance(event, Changed) and event.amount < 0 and not event.pending:
            lose(event.piece, -event.amount)
        elif isinstance(event, Left) and event.fate in LOST and (gone := world.find(event.piece, Gone)):
            lose(event.piece, gone.strength)
    return found
