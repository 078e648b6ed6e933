"""The ways in which what a person wrote can be turned down."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class BadInput(Exception):
    """Something is wrong with a file, an option or an order. Each problem is a sentence for its author."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems

    def within(self, source: object) -> "BadInput":
        """The same problems, each saying where it was found."""
        return BadInput(*(f"{source}: {problem}" for problem in self.problems))


class Reason(str):
    """A refusal as a sentence, which still knows its rule."""

    rule = ""


class Refused(BadInput):
    """An order that a rule forbids."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} (rule: {rule})")
        self.rule, self.reason = rule, reason

    @property
    def sentence(self) -> str:
        sentence = Reason(self.reason[0].upper() + self.reason[1:])
        sentence.rule = self.rule
        return sentence


def refuse(reason: str | bool | None, rule: str) -> None:
    """Raises Refused if there is a reason, as in `refuse(is_far and "it is too far", "move")`."""
    if reason:
        raise Refused(rule, str(reason))


def objection(check: Callable[..., object], *args: object) -> str | None:
    """Why a check refuses, as a sentence. None if it does not."""
    try:
        check(*args)
    except Refused as refusal:
        return refusal.sentence
    return None


class Problems:
    """Gathers problems, so that a file's author hears of them all at once. Leaving the block raises them together."""

    def __init__(self) -> None:
        self.found: list[str] = []

    def __enter__(self) -> "Problems":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, BadInput):
            self.found += error.problems
        elif error:
            return
        if self.found:
            raise BadInput(*dict.fromkeys(self.found)) from None

    @contextmanager
    def about(self, source: str = "") -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.found += (error.within(source) if source else error).problems


@contextmanager
def concerning(source: object) -> Iterator[None]:
    """Problems raised in the block say that they were found in this source."""
    try:
        yield
    except BadInput as error:
        raise error.within(source) from None
