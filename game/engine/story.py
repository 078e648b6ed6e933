"""Events in words: the one log that the command line prints and the screen draws."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from game.engine import events as ev
from game.engine.names import counted, listed
from game.engine.orders import inches, notation
from game.engine.rolling import dice_words
from game.engine.state import DRAW, INCH, Bygone, Piece, Place, Portal, Side, Strength, name_of, team_name
from game.engine.world import Entity, World

Run = tuple[str, Entity | None]  # some words, and the side whose colour they take
FATES = {
    "destroyed": "is destroyed",
    "breached": "collapses",
    "routed": "is routed",
    "captured": "is captured",
    "dispelled": "is gone",
    "exited": "leaves by the edge",
    "withdrew": "withdraws",
    "removed": "is removed",
}
GRADES = {"critical": "critical", "success": "success", "failure": "failure", "fumble": "natural 1", "plain": ""}
BASES = "Base", "AC", "DC", "Throw", "Save", "Need"  # numbers that others modify
MOST_NAMED = 3


@dataclass
class Entry:
    """One thing that happened, with its dice and what came of them."""

    runs: list[Run]
    rule: str
    subject: Entity | None = None
    target: Entity | None = None
    place: Place | None = None
    heading: bool = False
    rolls: list[ev.Rolled] = field(default_factory=list)
    changes: dict[Entity, int] = field(default_factory=dict)
    pending: bool = False
    sums: list[str] = field(default_factory=list)  # as they would be worked out by hand

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.runs)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def located(place: Place, story: int = 0) -> str:
    return notation(place) + f" story {story}" * bool(story)


def itemised(modifiers: Iterable[ev.Modifier]) -> str:
    return ", ".join(f"{part.label} {part.value if part.label in BASES else signed(part.value)}" for part in modifiers)


def describe_roll(roll: ev.Rolled) -> str:
    """The whole sum, as in `d20 15, PRO +2 = 17 against 14 (Base 12, TEC +2): success`."""
    unseen = {"total": f"totalling {sum(roll.faces)}", "hits": "counted at the table"}
    dice = f"{dice_words(roll.throw)} {unseen.get(roll.typed or '') or ' '.join(map(str, roll.faces))}"
    if roll.edges:
        kept = {"high": "advantage", "low": "disadvantage"}.get(roll.throw.pairs or roll.throw.read, "cancelled")
        dice += f" ({kept}: {', '.join(edge.label for edge in roll.edges)})"
    if roll.throw.read == "hits":
        sums = f"{itemised(roll.modifiers) or 'no modifiers'} against {itemised(roll.against)}"
        made = counted(roll.successes, "save" if roll.purpose == "saves" else "hit")
        return f"{dice}, needing {roll.throw.need} ({sums}): {made}"
    text = f"{', '.join(filter(None, (dice, itemised(roll.modifiers))))} = {roll.total}"
    if roll.against:
        text += f" against {sum(part.value for part in roll.against)} ({itemised(roll.against)})"
    return f"{text}: {GRADES[roll.grade]}" if GRADES[roll.grade] else text


def is_wall(world: World, piece: Entity) -> bool:
    """Whether it is a structure that one blow breaches."""
    known = world.find(piece, Piece)
    return known is not None and known.kind == "structure" and world.get(piece, Strength).full == 1


def measured(world: World, piece: Entity, amount: int, word: str) -> str:
    known = world.find(piece, Piece)
    return counted(abs(amount), {"hero": "hp", "structure": "shp"}.get(known.kind if known else "hero", word))


def describe_change(world: World, piece: Entity, amount: int, word: str) -> str:
    if is_wall(world, piece):
        return f"{name_of(world, piece)} is breached"
    return f"{name_of(world, piece)} {'gains' if amount > 0 else 'loses'} {measured(world, piece, amount, word)}"


def tell(events: Iterable[ev.AnyEvent], world: World, strength_word: str) -> list[Entry]:
    """The entries for one step's events. `world` is the one that the step left."""
    entries: list[Entry] = []
    action: Entry | None = None
    latest: ev.AnyEvent | None = None
    for event in events:
        before, latest = latest, event
        if isinstance(event, ev.TurnBegan) and event.brief:
            continue
        if isinstance(event, ev.Befell) and isinstance(before, ev.Battered) and before.piece == event.piece:
            continue  # the blow's own line tells of the breach
        if isinstance(event, ev.Rolled) and action and action.subject == event.piece:
            action.rolls.append(event)
        elif isinstance(event, ev.Summed) and action and action.target == event.piece:
            action.sums.append(event.text)
        elif isinstance(event, ev.Changed) and action and event.piece in (action.subject, action.target):
            action.changes[event.piece] = action.changes.get(event.piece, 0) + event.amount
            action.pending = event.pending
        elif isinstance(event, ev.Befell) and entries and _is_result_of(event, entries[-1]):
            entries[-1].runs.append((f", and {event.result}", None))
        else:
            entries.append(_entry(event, world, strength_word))
            if not isinstance(event, ev.Left):
                action = entries[-1] if isinstance(event, ev.Acted) else None
    return entries


def _is_result_of(event: ev.Befell, entry: Entry) -> bool:
    return bool(entry.rolls) and (entry.rule, entry.subject) == (event.rule, event.piece)


def _entry(event: ev.AnyEvent, world: World, word: str) -> Entry:
    def who(entity: Entity) -> Run:
        piece = world.find(entity, Piece) or world.find(entity, Bygone)
        return name_of(world, entity), piece.side if piece else entity if world.has(entity, Side) else None

    def says(subject: Entity, text: str, place: Place | None = None) -> Entry:
        return Entry([who(subject), (f" {text}", None)], event.rule, subject, place=place)

    match event:
        case ev.RoundBegan():
            return Entry([(f"Round {event.round}", None)], event.rule, heading=True)
        case ev.TurnBegan():
            return says(event.leader, "takes command") if event.leader else says(event.side, "takes its turn")
        case ev.Shifted():
            return Entry([(event.text, None)], event.rule, heading=True)
        case ev.Entered() if event.point:
            return says(event.piece, f"{event.how} at {inches(event.point)}", event.at)
        case ev.Moved() if event.point:
            first, last = event.track[0], event.track[-1]
            slides = (math.dist(a[:2], b[:2]) for a, b in pairwise(event.track) if a[2:] == b[2:])
            where = f" {sum(slides) / INCH:.1f} in" * (event.how in ("moves", "flees"))
            return says(event.piece, event.how + where + f", facing {last[2]}°" * (first[2] != last[2]), event.path[-1])
        case ev.Entered():
            return says(event.piece, f"{event.how} at {located(event.at, event.story)}", event.at)
        case ev.Moved():
            where = f" to {located(event.path[-1], *event.stories[-1:])}" * (len(event.path) > 1)
            where += f" at height {event.heights[-1]}" if event.heights and event.heights[-1] else ""
            return says(event.piece, event.how + where, event.path[-1])
        case ev.Befell():
            return says(event.piece, event.result)
        case ev.Held() if len(event.pieces) == 1:
            return says(event.pieces[0], "holds")
        case ev.Held():
            names = [name_of(world, piece) for piece in event.pieces[:MOST_NAMED]]
            names += [counted(len(event.pieces) - MOST_NAMED, "other")] * (len(event.pieces) > MOST_NAMED)
            return Entry([(listed(names), who(event.pieces[0])[1]), (" hold", None)], event.rule, event.pieces[0])
        case ev.Acted():
            runs = [who(event.piece), (f" {event.verb}", None)]
            runs += [(" ", None), who(event.target)] if event.target else []
            entry, portal = Entry(runs, event.rule, event.piece, event.target), world.find(event.target or "", Portal)
            if event.places and (event.story or portal):
                part = f"the {portal.name}" if portal and not event.story else f"story {event.story}"
                entry.place = event.places[0]
                entry.sums.append(f"At {part}, in hex {notation(entry.place)}")
            return entry
        case ev.Rolled():
            entry = says(event.piece or event.side, f"rolls {event.purpose}")
            entry.rolls.append(event)
            return entry
        case ev.Changed():
            return says(
                event.piece,
                f"{'gains' if event.amount > 0 else 'loses'} {measured(world, event.piece, event.amount, word)}",
            )
        case ev.Summed():
            entry = says(event.piece, f"is struck at {notation(event.at)}", event.at)
            entry.sums.append(event.text)
            return entry
        case ev.Battered():
            portal = world.find(event.piece, Portal)
            part = f"story {event.story}" if event.story or portal is None else f"its {portal.name}"
            loss = f"loses {event.amount} shp from {part}" if event.amount else f"is breached at {part}"
            return says(event.piece, loss + ", which is breached" * bool(event.amount and event.breached), event.at)
        case ev.Collapsed():
            return says(event.piece, f"collapses from story {event.story} up", event.at)
        case ev.Left():
            return says(event.piece, FATES[event.fate])
        case ev.Scored():
            return says(event.side, f"holds the ground: {event.points} of {event.of}", event.places[0])
        case ev.Remarked():
            return says(event.subject, event.text)
        case ev.Overruled():
            place = next(iter(event.places), None)
            told = Entry([(event.text, None)], event.rule, place=place)
            return says(event.subject, event.text, place) if event.subject else told
        case ev.Ended():
            verdict = "A draw" if event.winner == DRAW else f"Victory to {team_name(world, event.winner)}"
            return Entry([(f"{verdict}. {event.reason}.", None)], event.rule)
