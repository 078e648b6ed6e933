"""A battle as one HTML page that needs nothing else. Whoever can draw hands it the pictures."""

import base64
import re
from collections.abc import Callable, Generator, Iterator
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from game import __version__
from game.engine.arranging import is_arrangement, standing
from game.engine.battle import Battle
from game.engine.names import counted, plural
from game.engine.standing import aims
from game.engine.state import (
    DRAW,
    Gone,
    Outcome,
    Piece,
    Place,
    Reserve,
    Side,
    Strength,
    Title,
    armies,
    round_of,
    team_name,
)
from game.engine.view import view
from game.engine.world import GAME, Entity, World
from game.files.records import HUMAN, Record
from game.study.bout import Harm
from game.study.chapters import Chapter, Storyteller
from game.study.chronicle import KINDS, Chronicle
from game.study.drafts import Draft
from game.study.summary import fortunes, spared
from game.study.templates import template

Camera = Callable[[World, list[Place]], Generator[None, None, bytes]]  # a JPEG of a world, with these places in view
MOST_PICTURES, MOST_ROWS, MOST_LINES, LINES_A_ROUND = 20, 25, 2400, (4, 14)
GRAPH, MARK_GAP = (860, 200), 20
READING = 0.15  # the share of the work that comes before the pictures


def write(record: Record, viewer: Entity | None, camera: Camera, draft: Draft) -> Iterator[float]:
    """Writes the page a little at a time, giving the share that is done."""
    battle, chronicle = record.battle, Chronicle(record.battle, viewer)
    teller, harm = Storyteller(chronicle), Harm(_with_latecomers(battle))
    stands = {step.number for step in standing(battle.steps)}
    for step, events, world in chronicle.read():
        if step.number in stands or is_arrangement(step.order, ["undo"]):
            teller.follow(step, events, world)
            harm.follow(replace(step, events=tuple(events)), world)
        yield READING * step.number / len(battle.steps)
    chapters, pictures = teller.chapters, dict[int, str]()
    ends = chapters[0], chapters[-1]
    between = sorted((each for each in chapters[1:-1] if each.weight or each.moves), key=lambda each: -each.weight)
    shown = {each.round: each for each in (*ends, *between[: MOST_PICTURES - 2])}
    for number, chapter in sorted(shown.items()):
        places = [line.place for line in chapter.told(LINES_A_ROUND[0]) if line.place]
        taking = camera(view(battle.world_at(chapter.last_step), viewer), places)
        try:
            while True:
                next(taking)
                yield READING + (1 - READING) * len(pictures) / len(shown)
        except StopIteration as taken:
            pictures[number] = base64.b64encode(taken.value).decode()
    facts = _facts(record, chronicle, chapters, harm)
    with draft.writing():
        for text in template("tale.html").generate(facts, pictures=pictures):
            draft.file.write(text)
            yield 1.0
    draft.keep()


def _with_latecomers(battle: Battle) -> World:
    """The opening world, and any piece that the game master added."""
    world = battle.world_at(0)
    for entity, piece in battle.world.each(Piece):
        if not world.has(entity, Piece):
            world.put(entity, piece)
            world.put(entity, Strength(piece.starting, piece.starting, piece.starting))
    return world


def _facts(record: Record, chronicle: Chronicle, chapters: list[Chapter], harm: Harm) -> dict[str, Any]:
    battle, rules = record.battle, record.battle.rules
    world = view(battle.world, chronicle.viewer)
    outcome, found = world.find(GAME, Outcome), fortunes(battle, chronicle.viewer)
    if outcome is None:
        verdict = "The battle is not yet over"
    else:
        verdict = "A draw" if outcome.winner == DRAW else f"Victory to {team_name(world, outcome.winner)}"
    most = max(LINES_A_ROUND[0], min(LINES_A_ROUND[1], MOST_LINES // len(chapters)))
    sides = {side: world.get(side, Side) for side in found}

    span = max(1, -(-round_of(world) // MOST_ROWS))  # rounds to a row
    losses = {
        f"{start + 1}" + f"–{min(start + span, round_of(world))}" * (span > 1): [
            sum(own.losses[start : start + span]) for own in found.values()
        ]
        for start in range(0, round_of(world), span)
    }
    return {
        "name": record.header.name,
        "briefing": world.get(GAME, Title).briefing,
        "aims": aims(battle.world_at(0), rules.unit_word),
        "rulebook": rules.title,
        "date": _date(record.header.begun),
        "viewer": chronicle.viewer and sides[chronicle.viewer].name,
        "verdict": verdict,
        "outcome": outcome,
        "rounds": round_of(world),
        "sides": sides,
        "players": {
            side: "a person" if who == HUMAN else f"the computer's {who}"
            for side, who in record.seating.players.items()
        },
        "colours": [side.colour if re.fullmatch(r"#?\w+", side.colour) else "grey" for side in sides.values()],
        "fortunes": found,
        "losses": [{"rounds": rounds, "lost": lost} for rounds, lost in losses.items() if any(lost)],
        "heaviest": max([1, *map(max, losses.values())]),
        "word": plural(rules.strength_word),
        "measure": chronicle.measure,
        "graph": _graph(chronicle),
        "kinds": KINDS,
        "overrulings": sum(line.kind == "gm" for chapter in chapters for line in chapter.lines),
        "chapters": [(chapter, chapter.told(most)) for chapter in chapters],
        "armies": {side: [_deeds(world, harm, piece) for piece in army] for side, army in armies(world).items()},
        "counted": counted,
        "strength_word": rules.strength_word,
        "version": __version__,
    }


def _date(begun: str) -> str:
    try:
        day = datetime.fromisoformat(begun)
    except ValueError:
        return begun
    return f"{day.day} {day:%B %Y}"


def _deeds(world: World, harm: Harm, piece: Entity) -> dict[str, Any]:
    known, gone = world.get(piece, Piece), world.find(piece, Gone)
    left = spared(world, piece)
    fate = "Never arrived" if world.has(piece, Reserve) else "Stands" if left else "Down"
    return {
        "name": known.name,
        "hero": known.kind == "hero",
        "began": known.starting,
        "left": left,
        "dealt": harm.dealt[piece] - harm.to_heroes[piece],
        "to_heroes": harm.to_heroes[piece],
        "to_walls": harm.to_walls[piece],
        "taken": harm.taken[piece],
        "fate": {"exited": "Got away"}.get(gone.fate, gone.fate.capitalize()) if gone else fate,
    }


def _graph(chronicle: Chronicle) -> dict[str, Any]:
    (width, height), last = GRAPH, max(1, len(chronicle.battle.steps) - 1)
    top = max(1.0, *(value for curve in chronicle.strength.values() for _, value in curve))

    def along(step: int) -> int:
        return round(width * step / last)

    def path(curve: list[tuple[int, float]]) -> str:
        points = {along(step): round(height * (1 - value / top), 1) for step, value in curve}
        return f"M0 {points[0]}" + "".join(f"H{x}V{y}" for x, y in points.items()) + f"H{width}"

    rounds, marks, order = list[tuple[int, int]](), dict[int, list[Any]](), list(KINDS)
    for step, number in chronicle.rounds.items():
        if not rounds or along(step) - rounds[-1][0] > 26:
            rounds.append((along(step), number))
    for moment in sorted(chronicle.moments, key=lambda moment: order.index(moment.kind)):
        marks.setdefault(round(along(moment.step) / MARK_GAP) * MARK_GAP, []).append(moment)
    return {
        "size": GRAPH,
        "top": top,
        "curves": {
            side: (path(curve), max(value for _, value in curve), curve[-1][1])
            for side, curve in chronicle.strength.items()
        },
        "rounds": rounds,
        "marks": marks,
        "kinds": {moment.kind for moment in chronicle.moments},
    }
