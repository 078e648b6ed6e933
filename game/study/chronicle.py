"""The course of a battle as a side or an onlooker saw it: its rounds, its turning points and the armies' strength."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from game.engine import events as ev
from game.engine.arranging import is_arrangement
from game.engine.battle import Battle, Step
from game.engine.names import plural
from game.engine.secrets import SeenBy, witnessed
from game.engine.state import Gone, Piece, Side, Stake, Strength, round_of, sides
from game.engine.story import Run, tell
from game.engine.world import Entity, World

Kind = Literal["gm", "hero", "breach", "rout", "clash", "destroyed"]
KINDS: dict[Kind, str] = {  # the weightiest first
    "gm": "The game master overrules",
    "hero": "A hero falls",
    "breach": "A breach",
    "rout": "A rout",
    "clash": "Heroes meet",
    "destroyed": "A unit is lost",
}
BLOWS: dict[str, Kind] = {"is routed": "rout", "is down": "hero"}  # named results that leave a piece on the field
COUNTED = frozenset((Piece, Strength, Gone, Stake, SeenBy))


class Moment(NamedTuple):
    step: int
    kind: Kind
    side: Entity | None  # whom it befell
    runs: list[Run]
    event: ev.AnyEvent | None

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.runs)


class Chronicle:
    def __init__(self, battle: Battle, viewer: Entity | None) -> None:
        self.battle, self.viewer = battle, viewer
        self.team = viewer and battle.world.get(viewer, Side).team
        self.rounds: dict[int, int] = {}  # by the step at which each began
        self.moments: list[Moment] = []
        self.strength: dict[Entity, list[tuple[int, float]]] = {side: [] for side in sides(battle.world)}  # at changes
        self._counted: dict[Entity, tuple[Entity, float]] = {}  # each piece's side and share in it, when last seen
        self._totals = dict.fromkeys(self.strength, 0.0)
        self._broken: set[Entity] = set()

    @classmethod
    def of(cls, battle: Battle, viewer: Entity | None) -> "Chronicle":
        chronicle = cls(battle, viewer)
        for _ in chronicle.read():
            pass
        return chronicle

    def read(self) -> Iterator[tuple[Step, list[ev.AnyEvent], World]]:
        """Takes in each step, and gives it with what was witnessed of it and the world that it left."""
        world, now = World(), 0
        for step in self.battle.steps:
            world.apply(step.changes)
            events = witnessed(step.events, world, self.viewer)
            self._count(step, world)
            if round_of(world) != now:
                now = self.rounds[step.number] = round_of(world)
            self.moments += self._moments(step, events, world)
            yield step, events, world

    @property
    def measure(self) -> str:
        """What the armies' strength is counted in."""
        by_cost = self.battle.world.table(Stake)
        return "Strength, by cost" if by_cost else f"{plural(self.battle.rules.strength_word)} left"

    def strength_at(self, side: Entity, step: int) -> float:
        curve = self.strength[side]
        return curve[bisect_right(curve, step, key=lambda point: point[0]) - 1][1]

    def _count(self, step: Step, world: World) -> None:
        """As `standing.strength_left` counts, but a piece that is out of sight stays as it was last seen."""
        stakes = world.table(Stake)
        for entity in {entity for kind, entity in step.changes.slots if kind in COUNTED}:
            secret, piece = world.find(entity, SeenBy), world.find(entity, Piece)
            if self.team and secret and self.team not in secret.teams:
                continue
            if old := self._counted.pop(entity, None):
                self._totals[old[0]] -= old[1]
            if piece and (piece.kind == "unit" or (stakes and piece.kind == "hero")):
                gone, each = world.find(entity, Gone), stakes[entity].each if entity in stakes else 1
                now = each * (gone.strength if gone and gone.fate == "exited" else world.get(entity, Strength).now)
                self._counted[entity] = piece.side, now
                self._totals[piece.side] += now
        for side, curve in self.strength.items():
            total = round(self._totals[side], 6)
            if not curve or curve[-1][1] != total:
                curve.append((step.number, total))

    def _moments(self, step: Step, events: Sequence[ev.AnyEvent], world: World) -> Iterator[Moment]:
        word = self.battle.rules.strength_word
        if is_arrangement(step.order, ["undo"]):
            self._broken.clear()
        if step.order and step.order.gm and step.order.verb != "dice":
            if ruled := [event for event in events if event.rule == "gm"]:
                yield Moment(step.number, "gm", None, tell(ruled[:1], world, word)[0].runs, ruled[0])
            elif self.viewer is None:
                yield Moment(step.number, "gm", None, [(str(step.order), None)], None)
        for event in events:
            if event.rule != "gm" and (kind := self._kind(event, world)):
                piece = world.find(getattr(event, "piece", ""), Piece)
                yield Moment(
                    step.number, kind, piece.side if piece else None, tell([event], world, word)[0].runs, event
                )

    def _kind(self, event: ev.AnyEvent, world: World) -> Kind | None:
        if isinstance(event, ev.Shifted):
            return "clash" if event.rule == "clash" else None
        if isinstance(event, ev.Collapsed) or (isinstance(event, ev.Battered) and event.breached):
            self._broken.add(event.piece)
            return "breach"
        if not isinstance(event, (ev.Befell, ev.Left)) or not is_of_the_army(world, event.piece):
            return None
        if isinstance(event, ev.Befell):
            if event.good:
                self._broken.discard(event.piece)
            elif event.result in BLOWS:
                self._broken.add(event.piece)
            return BLOWS.get(event.result)
        kind = world.get(event.piece, Piece).kind
        if event.piece in self._broken and (event.fate != "destroyed" or kind != "unit"):
            return None  # it has been told already
        if kind == "structure":
            return "breach" if event.fate in ("breached", "destroyed") else None
        if event.fate in ("destroyed", "captured", "routed"):
            return "hero" if kind == "hero" else "rout" if event.fate == "routed" else "destroyed"
        return None


def is_of_the_army(world: World, piece: Entity) -> bool:
    """Whether it is a piece in its own right, and not a follower lent to a clash."""
    stake = world.find(piece, Stake)
    return world.has(piece, Piece) and not (stake and stake.each == 0 and "." in piece)
