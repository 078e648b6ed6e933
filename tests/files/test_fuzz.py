"""Mangled input to each of our parsers gives a result or a message, and never a traceback.

`SOAK=100 pytest tests/files/test_fuzz.py` tries a hundred times as many, and other ones.
"""

import copy
import json
import os
import random
import re
import traceback
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from game import rules
from game.ai.player import Situation
from game.ai.random_player import RandomPlayer
from game.cli.options import read_dice
from game.cli.printing import log, position
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.files import imports, library, rosters
from game.files.folders import ASSETS
from game.files.reading import parse_toml, read_toml
from game.files.records import glance, load_record
from game.files.scenarios import read_scenario
from game.rules.fifth.damage import damage
from game.rules.miniatures.statline import read_line
from game.rules.platoon import statline
from game.study import tale
from game.study.drafts import Draft
from game.study.script import follow
from game.study.skirmish import as_toml, skirmish
from tests import staging

SOAK = int(os.environ.get("SOAK", "1"))
BOOKS = "battalion", "platoon", "mass", "miniatures"
JUNK = [
    *"\n \t\"'(){}[],;:|*#=/\\-+.d019x\0²½−٣\u200b\u2028İ",
    *("-1", "00", "9" * 12, "9" * 400, "9" * 5000, "1e999", "nan", "inf", "1/0", "0d0", "true", "null", "gm ", "0,0"),
]
VALUES = [
    *(0, 1, -1, 2, 7, 99, 1001, 10**6, 10**30, -(10**9), 0.5, 1e300, float("nan"), float("inf"), True, False),
    *("", " ", "*", "red", "blue", "draw", "board:field", "1,1", "0d0", "1d0", "1/0", "9" * 400, "#", "\0", "a.1"),
    *([], {}, [[]], [{}], [0, 0], [-1, -1], [999, 999], [0.5, 0.5], [[0, 0], [0, 0]], [""], [1], {"x": 1}),
]
every_book = pytest.mark.parametrize("book", BOOKS)


def mangled(source, text):
    for _ in range(source.choice((1, 1, 2, 4))):
        if source.random() < 0.3 and (words := list(re.finditer(r"\d+|\w+", text))):
            start, end = source.choice(words).span()
            text = text[:start] + source.choice([*JUNK[-14:], source.choice(words)[0], "0", ""]) + text[end:]
        else:
            at = source.randint(0, len(text))
            text = text[:at] + source.choice(JUNK) + text[at + source.choice((0, 1, 1, 3, 40)) :]
    return text


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def altered(source, written, values=VALUES):
    """One value is dropped, mangled, or swapped for another of the file's or for a wrong one."""
    written = copy.deepcopy(written)
    places = list(slots(written))
    (holder, key), (other, name), way = source.choice(places), source.choice(places), source.random()
    if way < 0.15:
        del holder[key]
    elif way < 0.3 and isinstance(holder, dict) and isinstance(name, str):
        holder[name] = copy.deepcopy(other[name])
    elif way < 0.55 and isinstance(holder[key], str):
        holder[key] = mangled(source, holder[key])
    else:
        alike = [each for each in values if type(each) is type(holder[key])]
        holder[key] = copy.deepcopy(source.choice(alike if alike and way < 0.85 else values))
    return written


def fuzz(name, tries, attempt):
    """Every distinct traceback is reported, with the seed that gives it."""
    faults, read = {}, 0
    for number in range(tries * SOAK):
        try:
            attempt(random.Random(seed := f"{name} {SOAK} {number}"))
            read += 1
        except BadInput:
            pass
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[:-5:-1]
            faults.setdefault(
                " < ".join(f"{Path(at.filename).name}:{at.lineno}" for at in where), f"{error!r:.90} ({seed})"
            )
    assert not faults, "\n".join(f"{where}: {what}" for where, what in faults.items())
    assert 0 < read < tries * SOAK


@pytest.mark.parametrize(
    ("parser", "sample"),
    [
        (read_dice, "14, 3,20"),
        (damage, "17 (2d10 + 6) magical piercing damage plus 1d6 fire"),
        (read_line, "AB +3; AC 16; HD 2; MV 30 ft.; ML -1; Nimble Escape, Reach"),
        (statline.hit_dice, "4+1"),
        (statline.hit_dice, "1/2"),
        (lambda text: statline.damage_dice("damage", text), "2d6+1"),
        (lambda text: statline.attack_line("melee", text), "2x10"),
    ],
)
def test_dice_and_stat_lines(parser, sample):
    fuzz(sample, 150, lambda source: parser(mangled(source, sample)))


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[1].glob("rules/fifth/blocks/*")), ids=lambda path: path.name
)
def test_stat_blocks(path):
    text = path.read_text(encoding="utf-8")

    def attempt(source):
        whole = path.suffix == ".json" and source.random() < 0.7
        offers = imports.offers(json.dumps(altered(source, json.loads(text))) if whole else mangled(source, text))
        if not all(offer.reading.table for offer in offers) or source.random() < 0.3:
            raise BadInput

    fuzz(path.name, 12, attempt)


def play(battle, steps):
    for _ in range(steps):
        if battle.winner is None:
            battle.play(RandomPlayer().decide(Situation.of(battle)))
    return battle


@every_book
def test_scenarios(book):
    samples = [read_toml(path) for path in library.bundled_scenarios().values() if path.parent.name == book]
    samples = samples if SOAK > 1 else samples[:1]

    def attempt(source):
        written = source.choice(samples)
        written = altered(source, written) if source.random() < 0.85 else parse_toml(mangled(source, as_toml(written)))
        scenario = read_scenario(written)
        list(position(play(Battle.start(rules.rulebook(scenario.rulebook), scenario, 1), 2).state()))

    fuzz(book, 20, attempt)


@every_book
def test_rosters(book):
    types = read_toml(ASSETS / book / "roster.toml")["type"]
    field = skirmish(rules.rulebook(book), 1, seed=1)

    def attempt(source):
        roster = altered(source, {"rulebook": book, "type": [source.choice(types)]})
        for entry in rosters.read_roster(roster)[1].values():
            written = copy.deepcopy(field) | {"type": [entry]}
            size = {"troops": 20} if book == "mass" and not entry.get("unique") else {}
            written["side"][0]["unit"].append({"id": "new", "type": entry["name"], "arrives": 1} | size)
            staging.record(written).battle.state()

    fuzz(book, 25, attempt)


@cache
def fought(book):
    record = staging.record(skirmish(rules.rulebook(book), 2, (10, 10) if book in BOOKS[:2] else (18, 14), 1))
    play(record.battle, 40)
    return record


@every_book
def test_orders(book):
    record = fought(book)
    examples = [form.example for form in record.battle.rules.forms(record.battle.world)]
    examples += ["gm dice red real", "gm modify a +2", "gm undo 3", "dice 14 3", "gm hand red human"]
    pieces = list(record.battle.state()["pieces"])

    def attempt(source):
        step = source.choice(record.battle.steps[1:])
        battle = record.up_to(step.number - 1).battle
        example = re.sub(r"\b[abhkw]\b", lambda _: source.choice(pieces), source.choice(examples))
        line = source.choice((str(step.order), example))
        follow(battle, line if source.random() < 0.2 else mangled(source, line), {}, "orders")
        battle.state()

    fuzz(book, 120, attempt)


def no_picture(world, places):
    yield
    return b""


@every_book
def test_records(book, tmp_path):
    path, values = tmp_path / "fuzzed.battle", [None, *VALUES]
    fought(book).up_to(len(fought(book).battle.steps) - 1).save_as(path)
    whole = path.read_text(encoding="utf-8").splitlines()

    def attempt(source):
        lines, index = list(whole), source.choice((1, source.randrange(len(whole)), source.randrange(len(whole))))
        cut = source.random() < 0.2
        lines[index] = (
            mangled(source, lines[index])
            if cut
            else json.dumps(altered(source, json.loads(lines[index]), values), separators=",:")
        )
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        glance(path)
        record = load_record(path)
        list(log(record.battle))
        for step in None, max(0, index - 2):
            list(position(record.state(step)))
        with closing(Draft("--report", tmp_path / "tale.html", ())) as draft:
            list(tale.write(record, None, no_picture, draft))

    fuzz(book, 12, attempt)
