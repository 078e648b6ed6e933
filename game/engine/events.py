"""What happened, as rules tell it. Events are stored in records, so their tags and fields are a file format."""

from typing import Literal

import msgspec

from game.engine.dice import Faces, Throw
from game.engine.state import Fate, Pin, Place, Pose
from game.engine.world import Entity

Grade = Literal["critical", "success", "failure", "fumble", "plain"]


class Modifier(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: int


class Event(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="is"):
    rule: str
    audience: tuple[Entity, ...] | None = None  # the teams that witness it; None is everyone
    cover: bool = False  # a false account, for its audience alone; whoever sees everything is not told it


class RoundBegan(Event, frozen=True, tag="round"):
    round: int


class TurnBegan(Event, frozen=True, tag="turn"):
    side: Entity
    leader: Entity | None = None  # if the turn is one commander's
    brief: bool = False  # it is one piece's, and not worth announcing


class Entered(Event, frozen=True, tag="entered"):
    piece: Entity
    at: Place
    how: Literal["deploys", "arrives", "is built", "is put", "is revealed", "forms up"]
    story: int = 0
    point: Pin | None = None  # on an open table


class Moved(Event, frozen=True, tag="moved"):
    piece: Entity
    path: tuple[Place, ...]  # of one place, if it only turns
    how: str = "moves"
    riders: tuple[Entity, ...] = ()  # the heroes who go with it, or all who are in a siege tower
    stories: tuple[int, ...] = ()  # for each place of the path, if any is inside a structure
    heights: tuple[int, ...] = ()  # for each place of the path, if any is aloft
    track: tuple[Pose, ...] = ()  # on an open table: each comes of the last by a slide, a turn or a change of files
    point: Pin | None = None  # where its front then is


class Held(Event, frozen=True, tag="held"):
    pieces: tuple[Entity, ...]


class Acted(Event, frozen=True, tag="acted"):
    """A piece attacks or uses an ability. The rolls and results follow."""

    piece: Entity
    verb: str
    style: str  # what it looks like: melee, ram, volley, meteor, or a family of spell
    target: Entity | None = None
    places: tuple[Place, ...] = ()
    story: int = 0  # of a structure that is the target; 0 is its door or gate
    blows: tuple[tuple[Place, Place], ...] = ()  # for a unit of several squares, which strike which
    stands: tuple[int, ...] = ()  # on an open table, those that strike
    outline: tuple[Pin, ...] = ()  # of a template there


class Shifted(Event, frozen=True, tag="shifted"):
    """Play goes over to another board. The events before this were on the old one, and those after are on the new."""

    text: str


class Summed(Event, frozen=True, tag="summed"):
    """How the losses in one place were worked out."""

    piece: Entity
    at: Place
    text: str
    loss: int


class Rolled(Event, frozen=True, tag="rolled"):
    side: Entity
    piece: Entity | None
    purpose: str
    throw: Throw
    faces: Faces
    modifiers: tuple[Modifier, ...] = ()  # added to the dice
    against: tuple[Modifier, ...] = ()  # add up to the number to reach
    edges: tuple[Modifier, ...] = ()  # the causes of advantage (1) and disadvantage (-1)
    grade: Grade = "plain"
    chance: float | None = None  # of success, before the dice fell
    typed: Literal["faces", "total", "hits"] | None = None  # what a person gave, who rolled it himself

    def but(self, **fields: object) -> "Rolled":
        return msgspec.structs.replace(self, **fields)

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.throw.value(self.faces) + self.bonus

    @property
    def trials(self) -> int:
        """How many chances of success it had: one for each die, when the dice are counted for hits."""
        return self.throw.trials if self.throw.read == "hits" else 1

    @property
    def successes(self) -> int:
        return self.throw.value(self.faces) if self.throw.read == "hits" else int(self.grade in ("critical", "success"))

    @property
    def shown(self) -> list[tuple[int, Grade]]:
        """The faces that count, each with how it did."""
        if self.throw.read == "hits":
            return [(face, "failure" if face < self.throw.need else "success") for face in self.throw.kept(self.faces)]
        faces = self.faces if self.throw.read == "sum" else (self.throw.value(self.faces),)
        return [(face, self.grade) for face in faces]


class Changed(Event, frozen=True, tag="changed"):
    """Strength is lost or gained, now or when pending results land."""

    piece: Entity
    amount: int
    pending: bool = False


class Battered(Event, frozen=True, tag="battered"):
    """A story of a structure, or with story 0 its door or gate, is damaged."""

    piece: Entity
    at: Place
    story: int
    amount: int
    breached: bool


class Collapsed(Event, frozen=True, tag="collapsed"):
    """A story falls, with all above it."""

    piece: Entity
    at: Place
    story: int


class Left(Event, frozen=True, tag="left"):
    piece: Entity
    fate: Fate


class Befell(Event, frozen=True, tag="befell"):
    """A named result, such as a recoil. The odds give the chance of each."""

    piece: Entity
    result: str  # follows the piece's name: "recoils"
    good: bool = False


class Scored(Event, frozen=True, tag="scored"):
    side: Entity
    points: int
    of: int
    places: tuple[Place, ...]


class Remarked(Event, frozen=True, tag="remarked"):
    """Anything else worth a line in the log. The text follows the subject's name."""

    subject: Entity
    text: str


class Overruled(Event, frozen=True, tag="overruled"):
    """What the game master has done, if no other event tells it. The text follows the name of any subject."""

    subject: Entity | None
    text: str
    places: tuple[Place, ...] = ()


class Ended(Event, frozen=True, tag="ended"):
    winner: str
    reason: str


AnyEvent = (
    RoundBegan
    | TurnBegan
    | Entered
    | Moved
    | Held
    | Acted
    | Shifted
    | Summed
    | Rolled
    | Changed
    | Battered
    | Collapsed
    | Left
    | Befell
    | Scored
    | Remarked
    | Overruled
    | Ended
)


def concerned(event: Event) -> list[Entity]:
    """The pieces and sides that an event would give away."""
    named = (getattr(event, field, None) for field in ("piece", "target", "subject"))
    return [*filter(None, named), *getattr(event, "pieces", ()), *getattr(event, "riders", ())]
