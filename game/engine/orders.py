"""Orders, and their notation: `a attack b 1`, `gm move a 4,3`, `end`."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from game.engine.errors import BadInput
from game.engine.names import key, plain, unknown
from game.engine.state import DIRECTIONS, INCH, Direction, Piece, Pin, Place, Side
from game.engine.world import Entity, World, derived

LONGEST_NAME = 8  # in words
_DECIMAL = r"-?(?:\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})"


class Order(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    verb: str
    piece: Entity | None = None
    name: str | None = None  # which ability, spell or field
    target: Entity | None = None
    places: tuple[Place, ...] = ()
    number: int | None = None
    gm: bool = False
    choice: str | None = None  # which of the ways of using it
    facing: Direction | None = None
    story: int | None = None  # of the structure at its place, or of its target
    portal: str | None = None  # "door" or "gate", if it aims at that
    point: Pin | None = None
    tallies: tuple[tuple[Entity, int], ...] = ()  # a number for each of some pieces
    faces: tuple[int, ...] = ()  # of real dice
    fields: str | None = None  # of a new piece: a type's name, or an inline table of TOML

    def __str__(self) -> str:
        piece, target = (name and _one_word(name) for name in (self.piece, self.target))
        head = ("gm", self.verb, piece) if self.gm else (piece, self.verb)
        story = self.story if target or self.story is None else f"story {self.story}"
        where = (*map(notation, self.places), self.point and inches(self.point), story, self.portal, self.facing)
        tallies = (f"{_one_word(name)}={number}" for name, number in self.tallies)
        words = (*head, self.name, self.choice, target, *where, self.number, *tallies, *self.faces, self.fields)
        return " ".join(str(word) for word in words if word is not None)

    def but(self, **fields: object) -> "Order":
        return msgspec.structs.replace(self, **fields)


PASS, END, CONCEDE = Order("pass"), Order("end"), Order("concede")


class Form(NamedTuple):
    """One way to write an order, such as `PIECE attack TARGET NUMBER?`. NAME is one of `names`, CHOICE of `choices`."""

    pattern: str
    example: str
    names: tuple[str, ...] = ()
    noun: str = "field"  # what a NAME is, for messages
    choices: tuple[str, ...] = ()
    facings: tuple[Direction, ...] = DIRECTIONS


class _Miss(NamedTuple):
    """How far a reading got, and why it stopped."""

    words_read: int
    complaint: str


def notation(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def inches(pin: Pin) -> str:
    return ",".join(f"{axis / INCH:.2f}".rstrip("0").rstrip(".") for axis in pin)


def _one_word(name: str) -> str:
    return re.sub(r"\s+", "-", name)


def uncommented(line: str) -> str:
    return plain(line).partition("#")[0].strip()


@derived(Piece)
def _piece_ids(world: World) -> dict[str, Entity]:
    return {key(entity): entity for entity, _ in world.each(Piece)}


@derived(Piece, Side)
def _anyones(world: World) -> dict[str, Entity]:
    return {key(side): side for side, _ in world.each(Side)} | _piece_ids(world)


@lru_cache(maxsize=32)
def _spellings(names: tuple[str, ...]) -> Mapping[str, str]:
    return {key(name): name for name in names}


def parse(line: str, forms: tuple[Form, ...], world: World) -> Order:
    if table := re.fullmatch(r"([^#{]*)(\{.*\})\s*(?:#.*)?", line.strip()):
        order = parse(table[1] + " table", forms, world)
        return order.but(fields=table[2]) if order.fields else order
    text = re.sub(rf"[(\[]?({_DECIMAL}) ?, ?({_DECIMAL})[)\]]?", r"\1,\2", " ".join(uncommented(line)[:2000].split()))
    text = re.sub(r" ?= ?(\d+),?", r"=\1", text)
    words, pieces = text.split(), _piece_ids(world)
    misses = []
    for form in forms:
        known = _anyones(world) if "ANYONE" in form.pattern else pieces
        for reading in _read(form, form.pattern.split(), words, 0, {}, known):
            if isinstance(reading, Order):
                return reading
            misses.append(reading)
    furthest = max(misses, key=lambda miss: (miss.words_read, bool(miss.complaint)))
    if furthest.words_read == 0 and len(words) > 1:
        raise BadInput(unknown("piece", words[0], pieces.values()))
    if furthest.complaint and furthest.words_read:
        raise BadInput(furthest.complaint)
    verbs = dict.fromkeys(word for form in forms for word in form.pattern.split() if word.islower() and word != "gm")
    if furthest.words_read >= len(words) or key(words[furthest.words_read]) in verbs:
        said = {key(word) for word in words}
        examples = [form.example for form in forms if said & verbs.keys() & set(form.pattern.split())]
        raise BadInput(f'"{text}" is not a whole order; write it like "{(examples or [forms[0].example])[0]}"')
    raise BadInput(unknown("order", words[furthest.words_read], verbs))


def _read(
    form: Form, slots: list[str], words: list[str], at: int, fields: dict[str, Any], pieces: Mapping[str, Entity]
) -> Iterator[Order | _Miss]:
    """Every way of fitting the words from `at` on to the slots. A name may be several words; short ones come first."""
    if not slots:
        extra = " ".join(words[at:])
        yield _Miss(at, f'"{extra}" is left over; write it like "{form.example}"') if extra else Order(**fields)
        return
    slot = slots[0].rstrip("?*")
    rest = slots if slots[0].endswith("*") else slots[1:]
    word = words[at] if at < len(words) else ""
    readings: list[tuple[int, dict[str, Any]]] = []
    complaint = f'expected a {slot.lower()}; write it like "{form.example}"'
    if slot.islower():
        complaint = ""
        if key(word) == slot:
            readings.append((1, {"gm": True} if slot == "gm" else {"verb": slot}))
    elif slot == "PLACE":
        if found := re.fullmatch(r"(-?\d{1,9}),(-?\d{1,9})", word):
            readings.append((1, {"places": (*fields.get("places", ()), (int(found[1]), int(found[2])))}))
    elif slot == "POINT":
        if found := re.fullmatch(rf"({_DECIMAL}),({_DECIMAL})", word):
            readings.append((1, {"point": (round(float(found[1]) * INCH), round(float(found[2]) * INCH))}))
    elif slot == "TALLY":
        if found := re.match(r"([^=]+)=(\d{1,9})(?: |$)", " ".join(words[at : at + LONGEST_NAME])):
            if piece := pieces.get(key(found[1])):
                tallies = (*fields.get("tallies", ()), (piece, int(found[2])))
                readings.append((len(found[1].split()), {"tallies": tallies}))
            else:
                yield _Miss(at + 1, unknown("piece", found[1], pieces.values()))
    elif slot == "NUMBER":
        if found := re.fullmatch(r"([-+]?\d{1,18})(?:\.0+)?°?", word):
            readings.append((1, {"number": int(found[1])}))
    elif slot == "STORY":
        if found := re.match(r"(story )?(\d{1,9})(?: |$)", " ".join(words[at : at + 2]).lower()):
            readings.append((1 + bool(found[1]), {"story": int(found[2])}))
    elif slot == "FACES":
        faces = " ".join(words[at:]).replace(",", " ").split()
        if faces and all(re.fullmatch(r"[-+]?\d{1,9}", face) for face in faces):
            readings.append((len(words) - at, {"faces": tuple(map(int, faces))}))
    elif slot == "FIELDS":
        readings += [(len(words) - at, {"fields": " ".join(words[at:])})] * bool(word)
    elif slot == "PORTAL":
        if key(word) in ("door", "gate"):
            readings.append((1, {"portal": key(word)}))
    elif word:
        lists = {
            "NAME": (form.noun, form.names),
            "CHOICE": ("choice", form.choices),
            "FACING": ("facing", form.facings),
        }
        noun, known = (lists[slot][0], _spellings(lists[slot][1])) if slot in lists else ("piece", pieces)
        for length in range(1, min(LONGEST_NAME, len(words) - at) + 1):
            if name := known.get(key(" ".join(words[at : at + length]))):
                readings.append((length, {"piece" if slot == "ANYONE" else slot.lower(): name}))
        if not readings and at and not re.fullmatch(rf"{_DECIMAL},{_DECIMAL}", word):
            yield _Miss(at, unknown(noun, word, known.values()))
    for length, read in readings:
        yield from _read(form, rest, words, at + length, fields | read, pieces)
    if slots[0] != slot:
        yield from _read(form, slots[1:], words, at, fields, pieces)
    elif not readings:
        yield _Miss(at, complaint)
