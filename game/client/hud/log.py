"""The battle log: every roll, with its modifiers on hovering, its place on clicking, and a way to its rule."""

from collections.abc import Callable, Iterator
from functools import partial

from game.client.art.lettering import Face
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, PENDING, TEXT, legible
from game.client.hud.canvas import Canvas, Control
from game.engine.battle import Battle, Step
from game.engine.events import AnyEvent, Rolled
from game.engine.orders import PASS
from game.engine.rolling import REST
from game.engine.secrets import witnessed
from game.engine.state import Side
from game.engine.story import Entry, describe_change, describe_roll, is_wall, signed, tell
from game.engine.world import Entity

WIDTH, HEIGHT = 384, 248
TOP, LINE, DICE, SUM, MOST_SUMS = 36, 26, 32, 19, 2
CROWDED = 290  # the width of a line in which a roll's total is given without its bonus
LEFT = 28  # past the mark that leads to the rule


def _is_fight(entry: Entry) -> bool:
    return bool(entry.target and (entry.rolls or entry.changes))


def _gives_dice(step: Step) -> bool:
    """Real dice come in steps of their own, but belong in the line of the action that called for them."""
    answers = step.order is not None and not step.order.gm and step.order.verb in (REST.verb, PASS.verb)
    return answers and any(isinstance(event, Rolled) for event in step.events[:1])


def _outcome(rolls: list[Rolled]) -> str:
    if rolls[0].throw.read == "hits":
        return f"{sum(roll.successes for roll in rolls)} of {sum(roll.throw.trials for roll in rolls)}"
    return str(sum(roll.total for roll in rolls))


def _bonus(entry: Entry) -> str:
    """For a line that is one roll, whose dice alone would mislead."""
    if _is_fight(entry) or len(entry.rolls) != 1 or len((roll := entry.rolls[0]).shown) > 2:
        return ""
    return f"{signed(roll.bonus)} = {roll.total}" if roll.bonus and roll.throw.read != "hits" else ""


class Log:
    def __init__(self, battle: Battle, locate: Callable[[int, Entry], None]) -> None:
        self.battle, self.locate = battle, locate
        self.tall, self.back = False, 0  # `back` is how many entries it is scrolled by
        self._begun = False
        self.explain: Callable[[str], None] = lambda rule: None

    def _entries(self, shown: int, viewer: Entity | None) -> Iterator[tuple[int, Entry]]:
        """The latest first."""
        battle, events, last = self.battle, list[AnyEvent](), shown
        for index in range(shown, -1, -1):
            step = battle.steps[index]
            events[:0] = witnessed(step.events, battle.world, viewer)
            if not _gives_dice(step):
                for entry in reversed(tell(events, battle.world, battle.rules.strength_word)):
                    yield last, entry
                events, last = [], index - 1

    def begun(self, shown: int, viewer: Entity | None) -> bool:
        """Whether it has had a line to show."""
        self._begun = self._begun or any(self._entries(shown, viewer))
        return self._begun

    def _scroll(self, shown: int, viewer: Entity | None, notches: int) -> None:
        wanted = max(0, self.back + 2 * notches)
        self.back = max(0, sum(1 for _ in zip(range(wanted + 1), self._entries(shown, viewer), strict=False)) - 1)

    def _toggle(self) -> None:
        self.tall = not self.tall

    def _explain(self, entry: Entry) -> None:
        self.explain(entry.rule)

    def paint(self, canvas: Canvas, shown: int, viewer: Entity | None) -> None:
        canvas.control((0, 0, canvas.width, canvas.height), Control(scroll=partial(self._scroll, shown, viewer)))
        canvas.label("Battle log" + " (scrolled back)" * bool(self.back), 16, 25)
        canvas.key("l", canvas.width - 24, 20)
        canvas.control(
            (canvas.width - 40, 6, 32, 28),
            Control(self._toggle, ("l",), "Make it taller or shorter. The wheel scrolls it.", name="Log"),
        )
        rows, used = [], TOP + 8
        for number, (step, entry) in enumerate(self._entries(shown, viewer)):
            if number >= self.back:
                height = LINE + DICE * _is_fight(entry) + SUM * min(MOST_SUMS, len(entry.sums))
                if (used := used + height) > canvas.height:
                    break
                rows.append((step, entry, height))
        if rows:
            latest = Control(partial(self._explain, rows[0][1]), ("shift+f1",), name="Latest rule")
            canvas.control((0, 0, 0, 0), latest)
        y = TOP
        for step, entry, height in reversed(rows):
            self._row(canvas, step, entry, y, height)
            y += height

    def _row(self, canvas: Canvas, step: int, entry: Entry, y: float, height: float) -> None:
        world, right, word = self.battle.world, canvas.width - 16, self.battle.rules.strength_word
        canvas.fill((16, y, right - 16, 1), "#2b333e")
        if entry.heading:
            canvas.label(entry.text, canvas.width / 2, y + 19, GOLD, 0.5)
            return
        runs: list[tuple[str, str, Face]] = [
            (words, legible(world.get(side, Side).colour), "bold") if side else (words, TEXT, "body")
            for words, side in entry.runs
        ]
        runs = [("GM: ", GOLD, "bold"), *runs] if entry.rule == "gm" else runs
        inline, bonus = not _is_fight(entry), _bonus(entry)
        if bonus and canvas.measure(entry.text + bonus) > CROWDED:
            bonus = bonus[bonus.index("=") :]
        aside = canvas.measure(bonus, 15) + 4 if bonus else 0
        canvas.text(bonus, right, y + 19, 15, MUTED, align=1)
        canvas.runs(
            runs,
            LEFT,
            y + 19,
            16,
            right
            - aside
            - LEFT
            - 28 * inline * min(2, len(entry.changes) + sum(len(roll.shown) for roll in entry.rolls)),
        )
        dice = [(face, grade, roll.throw.sides) for roll in entry.rolls for face, grade in roll.shown][:8]
        if inline and len(dice) > 2:  # too many to draw; the tip lists them
            canvas.text(_outcome(entry.rolls), right, y + 19, 16, TEXT, "bold", 1)
            dice = []
        x = right - aside - 12 - 24 * (len(dice) - 1) if inline else LEFT + 14
        for face, grade, sides in dice:
            canvas.die(face, grade, x, y + (13.5 if inline else 41), 0.74 if inline else 0.94, sides)
            x += 24 if inline else 30
        results = [
            (signed(amount) if inline else self._result(entry, piece, amount), amount)
            for piece, amount in entry.changes.items()
        ]
        colour = GOOD if results and results[0][1] > 0 else PENDING if entry.pending else BAD if results else MUTED
        if not inline or (results and not entry.rolls):
            text = ", ".join(text for text, _ in results) or (
                "No effect"
                if not any(roll.successes for roll in entry.rolls)
                else "Heard"
                if entry.rule == "rally"
                else "Hit"
            )
            canvas.text(
                text, right, y + (19 if inline else 47), 16, colour, "bold", 1, 60 if inline else right - x + 10
            )
        for index, line in enumerate(entry.sums[:MOST_SUMS]):
            more = f"  and {len(entry.sums) - MOST_SUMS} more" * (index == MOST_SUMS - 1 < len(entry.sums) - 1)
            canvas.runs(
                [(line, TEXT, "body"), (more, MUTED, "body")],
                LEFT,
                y + LINE + DICE * (not inline) + 13 + index * SUM,
                14,
                right - LEFT,
            )
        details = [
            *entry.sums,
            *map(describe_roll, entry.rolls),
            *(describe_change(world, *change, word) for change in entry.changes.items()),
        ]
        tip = "\n".join([*details, "Click to see where."])
        canvas.control(
            (LEFT - 3, y + 1, right - LEFT + 9, height - 1),
            Control(partial(self.locate, step, entry), tip=tip, name=entry.text[:60], rule=entry.rule),
        )
        canvas.text("§", 16, y + 18, 14, MUTED, align=0.5)
        reading = Control(partial(self._explain, entry), tip="Click to read it.", rule=entry.rule)
        canvas.control((6, y + 1, LEFT - 9, LINE - 1), reading._replace(name=f"Rule: {entry.rule}"))

    def _result(self, entry: Entry, piece: Entity, amount: int) -> str:
        if is_wall(self.battle.world, piece):
            return "Breached"
        return (
            f"{amount:,} healed"
            if amount > 0
            else f"{-amount:,} lost"
            if piece == entry.subject
            else f"{-amount:,} dealt"
        )
