"""A battle's story, a round at a time: who struck whom and what came of it, without the dice or the marching."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from game.engine import events as ev
from game.engine.agenda import open_question
from game.engine.battle import Step
from game.engine.names import listed
from game.engine.state import Gone, Piece, Place, Position, Strength
from game.engine.story import Run, describe_change, is_wall, measured, tell
from game.engine.world import Entity, World
from game.study.chronicle import Chronicle, Kind, Moment, is_of_the_army

MOST_NAMED = 3
TURNING, NEWS, DEED = 100.0, 0.6, 0.03  # weights; a blow's is the share of its victims' strength that it took


@dataclass
class Line:
    runs: list[Run]
    weight: float
    kind: Kind | None = None
    place: Place | None = None
    harm: Counter[Entity] = field(default_factory=Counter)
    results: list[str] = field(default_factory=list)  # named ones, to its target
    outcome: str = ""  # the harm and the results in words, to follow the runs


@dataclass
class Chapter:
    round: int  # 0 is the deployment
    last_step: int = 0
    lines: list[Line] = field(default_factory=list)
    moves: int = 0

    @property
    def weight(self) -> float:
        return sum(min(1.0, line.weight) for line in self.lines)

    def told(self, most: int) -> list[Line]:
        """The weightiest lines, in their order. Every overruling is among them."""
        kept = {id(line) for line in sorted(self.lines, key=lambda line: -line.weight)[:most]}
        return [line for line in self.lines if id(line) in kept or line.kind == "gm"]


class Storyteller:
    """Follows a chronicle as it is read, but for the steps that the game master took back."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle, self.word = chronicle, chronicle.battle.rules.strength_word
        self.chapters = [Chapter(0)]
        self._blow: Line | None = None
        self._act: ev.Acted | None = None  # that the blow tells of

    def follow(self, step: Step, events: Sequence[ev.AnyEvent], world: World) -> None:
        moments = takewhile(lambda moment: moment.step == step.number, reversed(self.chronicle.moments))
        turning = {id(moment.event): moment for moment in moments}
        self.chapters[-1].last_step = step.number
        if silent := turning.get(id(None)):
            self._turn(silent, world)
        for event in events:
            if isinstance(event, (ev.RoundBegan, ev.TurnBegan, ev.Shifted, ev.Acted)):
                self._close(world)
            if isinstance(event, (ev.Changed, ev.Battered)) and self._blow:
                self._blow.harm[event.piece] += event.amount if isinstance(event, ev.Changed) else -event.amount
            if moment := turning.get(id(event)):
                self._turn(moment, world)
            else:
                self._hear(event, step.number, world)
        if not open_question(world):
            self._close(world)

    def _turn(self, moment: Moment, world: World) -> None:
        place = _place_of(world, getattr(moment.event, "piece", None))
        weight = TURNING / (2 if moment.kind == "destroyed" else 1)
        self.chapters[-1].lines.append(Line(moment.runs, weight, moment.kind, place))

    def _hear(self, event: ev.AnyEvent, step: int, world: World) -> None:
        chapter = self.chapters[-1]
        if isinstance(event, ev.RoundBegan):
            self.chapters.append(Chapter(chapter.round + 1, step))
        elif isinstance(event, ev.Moved):
            chapter.moves += 1
        elif isinstance(event, ev.Acted):
            weight = DEED if event.target or event.places else DEED / 10
            self._blow, self._act = self._say(event, world, weight, event.target or event.piece), event
        elif isinstance(event, ev.Befell) and not event.good and self._blow and self._act:
            self._blow.results += [event.result] * (event.piece == self._act.target)
        elif isinstance(event, ev.Befell) and event.result == "rallies":
            self._say(event, world, DEED * 3, event.piece)
        elif isinstance(event, ev.Entered) and chapter.round and event.how in ("arrives", "is revealed"):
            self._say(event, world, NEWS, event.piece)
        elif isinstance(event, ev.Scored) or (isinstance(event, ev.Left) and event.fate == "exited"):
            self._say(event, world, NEWS, None)

    def _say(self, event: ev.AnyEvent, world: World, weight: float, about: Entity | None) -> Line:
        line = Line(tell([event], world, self.word)[0].runs, weight, None, _place_of(world, about))
        self.chapters[-1].lines.append(line)
        return line

    def _close(self, world: World) -> None:
        """Puts what the last blow did into words."""
        if (line := self._blow) is None or (act := self._act) is None:
            return
        self._blow, harm = None, {piece: amount for piece, amount in line.harm.items() if amount}
        line.weight += sum(
            min(1.0, abs(amount) / max(1, world.get(piece, Strength).full))
            for piece, amount in harm.items()
            if is_of_the_army(world, piece)
        )
        line.weight = (line.weight + 0.1 * bool(line.results)) * (1 if is_of_the_army(world, act.piece) else 0.1)
        struck, felt = act.target or "", [result for result in dict.fromkeys(line.results) if result != "routs"]
        if amount := 0 if is_wall(world, struck) else harm.pop(struck, 0):
            felt.insert(0, f"{'gains' if amount > 0 else 'loses'} {measured(world, struck, amount, self.word)}")
        if struck and act.style in ("melee", "volley") and not (felt or harm):
            felt.append("loses nothing")
        hero = (piece := world.find(struck, Piece)) and piece.kind == "hero"
        said = [f"{'who' if hero else 'which'} {listed(felt)}"] if felt else []
        said += [describe_change(world, *change, self.word) for change in list(harm.items())[:MOST_NAMED]]
        said += [f"and {len(harm) - MOST_NAMED} more"] * (len(harm) > MOST_NAMED)
        line.outcome = (", " if felt else ": ") + "; ".join(said) if said else ""


def _place_of(world: World, piece: Entity | None) -> Place | None:
    """On the battle's own board."""
    if not piece or not world.has(piece, Piece):
        return None
    if position := world.find(piece, Position):
        return position.at if position.board == Position(position.at).board else None
    return gone.at if (gone := world.find(piece, Gone)) else None
