"""The editor's screen."""

from functools import partial
from pathlib import Path

import pygame

from game.board.blocks import blocks
from game.board.field import footprint
from game.client.app import App
from game.client.art.effects import vignette
from game.client.art.palette import GOLD
from game.client.editor import overlay, panels
from game.client.editor.desk import Desk
from game.client.editor.dock import Dock
from game.client.editor.pages import entries
from game.client.editor.pages.briefing import Briefing
from game.client.editor.pages.filing import Filing
from game.client.editor.pages.objectives import Objectives
from game.client.editor.pages.playing import Playing
from game.client.editor.pages.sides import Sides
from game.client.editor.pages.sizing import Sizing
from game.client.editor.pointer import ARROWS, Pointer
from game.client.editor.problems import Problems
from game.client.editor.tools.aims import Aims
from game.client.editor.tools.building import Mason
from game.client.editor.tools.placing import Placer
from game.client.editor.tools.selecting import Hand
from game.client.editor.tools.terrain import Brush, Pen
from game.client.editor.tools.tool import Tool
from game.client.editor.tools.zoning import Zoner
from game.client.hud.canvas import Control
from game.client.render import measuring
from game.client.render.stage import Region
from game.client.scenes.fairness import Fairness
from game.engine.state import Position
from game.files.drafting.draft import Draft
from game.files.drafting.survey import Problem

WET_PAINT = 0.007  # more of each frame for the ground, so that it keeps up with the brush


class Editor:
    takes_scenarios = True  # that are dropped on the window

    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.hud = app, app.hud
        self.desk = desk = Desk(app, draft)
        self.pointer, self.filing, self.fairness = Pointer(desk), Filing(desk), Fairness(app)
        self.playing = Playing(desk, self._return)
        self.hand = Hand(desk)
        self.placer = Placer(desk, self.hand)
        self.tools: list[Tool] = [self.hand, Brush(desk), Pen(desk), Mason(desk), self.placer, Zoner(desk), Aims(desk)]
        self.tool = self.hand if desk.survey.scenario.units else self.tools[1]
        self.dock, self.problems = Dock(desk, self.tools, self.take), Problems(desk, self._go)
        self._gesture: tuple[Tool, int, bool] | None = None  # the tool, the draft's version, and whether by key
        self._warned: str | None = None

    def _return(self) -> None:
        self.app.scene, self.app.origin = self, None
        if (self.desk.camera.size, self.desk.camera.scale) != (self.app.size, self.hud.scale):
            self.resize()

    def take(self, tool: Tool) -> None:
        self.tool, self.desk.all_zones = tool, isinstance(tool, Zoner)
        tool.take_up()
        self.desk.mark()

    def _go(self, problem: Problem) -> None:
        desk, ref = self.desk, problem.ref
        if point := desk.stage.point(problem.place) if problem.place else desk.point_of(ref):
            desk.look_at(point)
        if len(ref) == 4 or ref[:1] == ("structure",):
            self.take(self.hand)
            self.hand.select([ref])
        elif ref[:1] == ("side",) and any(
            word in problem.text for word in ("no units", "hero with", "needs a general", "one unit")
        ):
            desk.seat = int(ref[1])
            self.take(self.placer)
            if "needs a general" in problem.text:
                self.placer.browse()
        elif ref[:1] == ("side",) and "zone" in problem.text.lower():
            desk.seat = int(ref[1])
            self.take(self.tools[-2])
        elif ref[:1] == ("side",) or (not ref and " side" in problem.text and not problem.text.startswith("First")):
            desk.open(Sides(desk, int(ref[1]) if ref else 0))
        elif ref[:1] == ("objective",):
            desk.open(Objectives(desk))
        elif ref != ("map",):
            entries.edit(desk, ref) if ref else desk.open(Briefing(desk))

    def handle(self, event: pygame.Event) -> None:
        desk, key = self.desk, getattr(event, "key", None)
        if event.type == pygame.DROPFILE:
            getattr(desk.pages[-1], "drop", bool)(Path(event.file)) if desk.pages else self.filing.drop(
                Path(event.file)
            )
        if event.type == pygame.WINDOWFOCUSLOST:
            self._end(keep=False)
        elif self.hud.modal:
            return
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN) and not (self._gesture and self._gesture[2]):
            desk.cursor = None
        if event.type == pygame.KEYDOWN and key in ARROWS:
            self.pointer.step(key, self.tool.fine)
        elif event.type == pygame.KEYDOWN and key == pygame.K_HOME:
            desk.frame()
        elif event.type == pygame.KEYDOWN and key == pygame.K_SPACE:
            self.pointer.begin()
            self._begin(by_key=True)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and self._begin(by_key=False):
            return
        elif key == pygame.K_SPACE or (event.type == pygame.MOUSEBUTTONUP and event.button == 1):
            self._end(keep=True)
        self._drag()
        if desk.steering.handle(event) == pygame.BUTTON_RIGHT:
            self._end(keep=False)
            self.take(self.hand)
            self.hand.select(list(filter(None, [self.hand.under(self.pointer.at())])))

    def _begin(self, by_key: bool) -> bool:
        if self._gesture is None and self.tool.press(self.pointer.at()):
            self._gesture = self.tool, self.desk.version, by_key
        return self._gesture is not None

    def _drag(self) -> None:
        """A gesture is dropped if the tool or the draft changes under it."""
        if self._gesture and (self._gesture[:2] != (self.tool, self.desk.version) or self.hud.modal):
            self._end(keep=False)
        elif self._gesture:
            self.tool.drag(self.pointer.at())

    def _end(self, keep: bool) -> None:
        if keep:
            self._drag()
        gesture, self._gesture = self._gesture, None
        if gesture and keep:
            self.tool.release(self.pointer.at())
        elif gesture:
            self.desk.refresh()

    def _escape(self) -> None:
        if self._gesture:
            self._end(keep=False)
        elif self.desk.selection and self.tool is self.hand:
            self.desk.selection = []
        else:
            self.filing.menu()

    @property
    def resting(self) -> bool:
        return self.desk.painter.still and not (self._gesture or self.fairness.study)

    def update(self, seconds: float) -> None:
        desk = self.desk
        desk.steering.update(seconds)
        self.pointer.update(self.tool.fine)
        desk.camera.update(10 if self.app.settings.reduced_motion else seconds)
        self._drag()
        desk.stage.tiles.set_grid(self.app.settings.grid)
        if not desk.stage.tiles.sharp:
            desk.stage.tiles.work(WET_PAINT, look_ahead=False)
        if desk.draft.trouble and not self._warned:
            self.app.tell("Unsaved work is not being kept", f"{desk.draft.trouble}\n\nSave soon, and often.")
        self._warned = desk.draft.trouble

    def resize(self) -> None:
        self.desk.camera.resize(self.app.size, self.hud.scale)

    def draw(self, screen: pygame.Surface) -> None:
        desk, at = self.desk, self.pointer.at() if self._gesture or self.pointer.on_field else None
        desk.painter.lit, desk.painter.notes = desk.selected, desk.survey.notes
        self._mark_selection()
        now = 0 if self.app.settings.reduced_motion else self.app.now
        desk.painter.draw_field(screen, now)
        screen.fblits(vignette(screen.size), pygame.BLEND_RGB_MULT)
        for block in filter(None, map(blocks(desk.stage.world).get, desk.selected)):
            measuring.draw_reach(screen, desk.camera, block, 8, GOLD)
        desk.painter.draw_marks(screen, now)
        self.tool.draw(screen, at, self._gesture is not None)
        self._draw_pins(screen)
        for piece, note in desk.survey.notes.items() if desk.camera.far else ():
            if piece not in desk.survey.waiting and (point := desk.stage.centre_of(piece)):
                x, y = desk.camera.on_screen(point)
                overlay.caption(screen, desk.stage, note, (x, y + 16 * self.hud.scale))
        if desk.cursor:
            overlay.cursor(screen, desk.stage, desk.cursor)
        desk.minimap.show(self.hud, (desk.version, desk.stage.field.width))
        desk.minimap.draw_view(self.hud, screen)
        panels.the_card(desk, self.tool.sample(), at)
        panels.tally(desk)
        self.dock.show(self.tool)
        self.problems.show()
        self._draw_bar()
        if not self.fairness.show() and desk.pages:
            desk.pages[-1].show()

    def _mark_selection(self) -> None:
        stage = self.desk.stage
        world, based = stage.world, blocks(stage.world)
        shown = (piece for piece in self.desk.selected if world.has(piece, Position) and piece not in based)
        stage.mark("selection", Region(frozenset(at for piece in shown for at in footprint(world, piece)), GOLD, 0.25))

    def _draw_pins(self, screen: pygame.Surface) -> None:
        desk, stage = self.desk, self.desk.stage
        for problem in desk.survey.problems:
            if problem.place and not (self._gesture and problem.piece in desk.selected):
                x, y = (problem.piece and stage.centre_of(problem.piece)) or stage.point(problem.place)
                overlay.pin(screen, stage, (x, y - 30 * bool(problem.piece)), problem.ref in desk.selection)

    def _draw_bar(self) -> None:
        desk, draft = self.desk, self.desk.draft
        unready = "First put right what the list on the right says." if desk.survey.problems else None
        pages = [
            ("Briefing", Control(lambda: desk.open(Briefing(desk)), ("b",), "The name, the briefing and the rounds.")),
            ("Sides", Control(lambda: desk.open(Sides(desk, desk.seat)), ("i",), "Names, colours and teams.")),
            ("House rules", Control(partial(entries.edit, desk, ("house_rules",)), ("h",))),
            ("Map size", Control(lambda: desk.open(Sizing(desk)), ("m",))),
        ]
        back, on = (edits[-1].label if edits else "" for edits in (draft.past, draft.future))
        deeds = [
            ("Undo", Control(desk.undo, ("ctrl+z", "z"), back, None if back else "There is nothing to undo.")),
            ("Redo", Control(desk.redo, ("ctrl+y", "ctrl+shift+z"), on, None if on else "There is nothing to redo.")),
            ("Save", Control(self.filing.save, ("ctrl+s",), str(draft.own_file or ""))),
            ("Menu", Control(self._escape, ("escape",))),
            self.fairness.button(draft.scenario, unready),
        ]
        panels.top_bar(desk, pages, deeds, Control(partial(desk.open, self.playing), ("p",), reason=unready))
