"""The tool that puts down new units and heroes."""

from functools import partial

import pygame

from game.board.blocks import Based, Block, drawn_up
from game.board.field import units_at
from game.client.art import figures, stands
from game.client.art.palette import BAD, GOLD
from game.client.editor import overlay, swatches
from game.client.editor.desk import Desk
from game.client.editor.pages import entries
from game.client.editor.pointer import At
from game.client.editor.tools import deeds
from game.client.editor.tools.selecting import Hand, host_under, snapped
from game.client.editor.tools.tool import Option, Swatch, Tool
from game.client.hud.canvas import Control
from game.client.render import measuring
from game.client.render.actors import degrees_of
from game.client.render.stage import Stage
from game.engine.names import key
from game.engine.state import Facing, Piece, Place, is_hero
from game.files.drafting import edits, pieces, samples, tree
from game.files.drafting.samples import Sample
from game.files.drafting.tree import Tables

MOST_KINDS, GHOSTLY = 40, 0.75


class Placer(Tool):
    title, glyph, fine = "Pieces", "helm", True

    def __init__(self, desk: Desk, hand: Hand) -> None:
        super().__init__(desk)
        self.hand, self._handed = hand, False
        self.chosen: dict[int, list[Tables]] = {}  # from the roster, for each seat
        self.held: dict[int, Tables | None] = {}
        self._kinds: list[Tables] = []
        self._stocked: object = None
        self._setting: object = None
        self.facing: dict[int, object] = {}
        self._samples: dict[str, Sample] = {}

    def take_up(self) -> None:
        super().take_up()
        if self.desk.sides and not self._stock():
            self.browse()

    def _stock(self) -> list[Tables]:
        """Each kind that the side has, and any that were chosen for it."""
        desk, seat = self.desk, self.desk.seat
        if self._stocked != (now := (seat, desk.version)):
            setting = desk.tables.get("type"), desk.tables.get("house_rules")
            self._stocked, self._samples = now, self._samples if setting == self._setting else {}
            self._setting, kinds = setting, dict[str, Tables]()
            fielded = (pieces.kind_of(unit) for _, unit in tree.each(desk.tables, "side", seat, "unit"))
            for kind in (*self.chosen.get(seat, ()), *fielded):
                if "type" not in kind or key(str(kind["type"])) in desk.survey.memory.types:
                    kinds.setdefault(repr(sorted((kind | {"name": "", "general": ""}).items())), kind)
            self._kinds = list(kinds.values())[:MOST_KINDS]
            if self.held.get(seat) not in self._kinds:
                self.held[seat] = self._kinds[0] if self._kinds else None
        return self._kinds

    def choose_side(self, seat: int) -> None:
        super().choose_side(seat)
        self.take_up()

    def browse(self) -> None:
        entries.pick(self.desk, self._hold_new)

    def _hold_new(self, unit: Tables) -> None:
        self.chosen.setdefault(self.desk.seat, []).insert(0, kind := pieces.kind_of(unit))
        self._stocked = None
        self._hold(kind)

    def _hold(self, kind: Tables) -> None:
        self.held[self.desk.seat], self.desk.selection = kind, []

    def _looks(self, kind: Tables) -> str:
        return repr((kind, self.desk.side[1].colour, self.desk.side[1].edge, self.desk.seat))

    def _sample(self, kind: Tables) -> Sample:
        if (looks := self._looks(kind)) not in self._samples:
            self._samples[looks] = samples.of_unit(self.desk.draft, self.desk.seat, kind)
        return self._samples[looks]

    def _likeness(self, kind: Tables, size: swatches.Size) -> pygame.Surface:
        return swatches.likeness(self._sample(kind), size)

    def _in_hand(self) -> Tables | None:
        kind = self.held.get(self.desk.seat) if self.desk.sides and self._stock() else None
        return kind and tree.update(kind, (), facing=self.facing.get(self.desk.seat))

    def sample(self) -> Sample | None:
        kind = self._in_hand()
        return sample if kind and (sample := self._sample(kind)).stands else None

    def sided(self) -> str:
        return "Fights for"

    def hint(self) -> str:
        if not self._in_hand():
            return "Choose a unit or a hero from the roster, or make one of your own there."
        joining = " A hero put on a unit joins it." * pieces.has_field(self.desk.rules, "attached")
        return f"Click to put one down, as often as you like. Those already down can be dragged.{joining}"

    def swatches(self) -> list[Swatch]:
        if not self.desk.sides:
            return []
        seat = self.desk.seat
        return [
            Swatch("Roster", Control(self.browse, ("r",), "Choose a unit or a hero, or make a new one."), glyph="book"),
            *(
                Swatch(
                    str(kind.get("name") or kind.get("type") or "Unit"),
                    Control(partial(self._hold, kind)),
                    kind == self.held.get(seat),
                    picture=partial(self._likeness, kind),
                    looks=(
                        self._looks(kind),
                        repr(self.desk.survey.memory.types.get(key(str(kind.get("type"))), {}).get("figure")),
                    ),
                )
                for kind in self._stock()
            ),
        ]

    def options(self) -> list[Option]:
        found = []
        if pieces.has_field(self.desk.rules, "facing"):
            for text, shortcut, steps in ("Turn left", "q", -1), ("Turn right", "e", 1):
                found.append(Option(text, Control(partial(self._turn, steps), (shortcut,), "Turns the piece in hand.")))
        army = Control(partial(entries.field_army, self.desk), ("y",), "Makes one of your saved armies this side.")
        return [*found, Option("Saved army", army)]

    def _turn(self, steps: int) -> None:
        if sample := self.sample():
            ref = sample.survey.refs[sample.piece]
            turned = pieces.turned(sample.survey, sample.survey.tables, ref, steps, deeds.degrees(self.desk))
            self.facing[self.desk.seat] = tree.get(turned, (*ref, "facing"))

    def _where(self, sample: Sample, at: At) -> tuple[Place | Block, int]:
        world, desk = sample.survey.world, self.desk
        if world.has(sample.piece, Based):
            return snapped(desk, drawn_up(world, sample.piece).centred(at.pin)), 0
        place, story = desk.spot_under(at.pixel)
        return desk.within(place), story

    def _host(self, sample: Sample, at: At) -> str | None:
        return host_under(self.desk, at, self.desk.side[0]) if is_hero(sample.survey.world, sample.piece) else None

    def _grabs(self, at: At) -> bool:
        ref, sample = self.hand.under(at), self.sample()
        return ref is not None and len(ref) == 4 and not (sample and self._host(sample, at))

    def press(self, at: At) -> bool:
        self._handed, seat = self._grabs(at), self.desk.seat
        taken = self.hand.press(at) if self._handed else at.place in self.desk.field
        self.desk.seat = seat
        return taken

    def drag(self, at: At) -> None:
        if self._handed:
            self.hand.drag(at)

    def release(self, at: At) -> None:
        desk, kind, sample, seat = self.desk, self._in_hand(), self.sample(), self.desk.seat
        if self._handed:
            self.hand.release(at)
            desk.seat = seat
        elif kind is None:
            self.browse()
        elif sample is None:  # its pin leads to what is wrong with it
            point = edits.inches(at.pin) if desk.field.kind == "table" else list(desk.within(at.place))
            tables, ref = pieces.enlisted(desk.tables, seat, kind | {"at": point})
            desk.change("Place", tables, select=[ref])
        else:
            tables, ref = pieces.enlisted(desk.tables, seat, kind)
            if host := self._host(sample, at):
                tables = pieces.joined(tables, ref, host)
            else:
                tables = pieces.stood(desk.survey, tables, ref, *self._where(sample, at))
            desk.change(f"Place {tree.get(tables, ref)['name']}", entries.organised(desk, tables, seat), select=[ref])

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        sample, stage = self.sample(), self.desk.stage
        if pressed and self._handed:
            self.hand.draw(screen, at, pressed)
        elif at and sample and at.place in stage.field and not self._grabs(at):
            (where, story), below = self._where(sample, at), (at.pixel[0], at.pixel[1] + 40 * stage.camera.scale)
            if host := self._host(sample, at):
                overlay.caption(screen, stage, f"Joins {stage.world.get(host, Piece).name}", below)
            elif isinstance(where, Block):
                self._draw_block(screen, stage, sample, where)
            else:
                self._draw_figures(screen, stage, sample, where, story)
                if story:
                    overlay.caption(screen, stage, f"Story {story}", below)

    def _draw_block(self, screen: pygame.Surface, stage: Stage, sample: Sample, block: Block) -> None:
        world, stage.world = stage.world, sample.survey.world  # the ghost takes its figure and colour from there
        try:
            measuring.draw_ghost(screen, stage, sample.piece, block, GOLD)
        finally:
            stage.world = world

    def _draw_figures(self, screen: pygame.Surface, stage: Stage, sample: Sample, place: Place, story: int) -> None:
        world, camera, filled = sample.survey.world, stage.camera, sample.filled(place)
        field, taken = stage.field, units_at(stage.world)
        blocked = any(at not in field or field.terrain(at).impassable or at in taken for at in filled)
        overlay.outline(screen, stage, filled, BAD if blocked else GOLD)
        model = figures.Model(world.get(sample.piece, Piece).figure, self.desk.side[1].colour, 0)
        x, y = camera.on_screen(stage.spot_point(place, story))
        if facing := world.find(sample.piece, Facing):
            degrees = 90 * "eswn".index(facing.toward) if field.kind == "square" else degrees_of(facing.toward)
            stands.chevron(degrees, 44, GOLD, max(camera.level, 0.4)).draw(screen, x, y)
        if not figures.is_engine(model[0]):
            figures.miniature(model, 1.6 * camera.level).draw(screen, x, y + 8 * camera.zoom, GHOSTLY)
