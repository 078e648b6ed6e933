"""What all of the editor works on: the draft, the stage that shows it, and what is selected."""

from collections.abc import Iterable

from game.board.field import Board, board
from game.client.app import App
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, legible
from game.client.art.plans import RUNS
from game.client.hud.dialogs import Page
from game.client.hud.minimap import Minimap
from game.client.render import mat, pointing
from game.client.render.painter import Painter
from game.client.render.stage import Region, Stage
from game.client.scenes.steering import Steering
from game.engine.errors import BadInput
from game.engine.state import Objective, Piece, Place, Side, Spot
from game.engine.world import Entity, World
from game.files.drafting import tracing, tree
from game.files.drafting.draft import Draft
from game.files.drafting.survey import Survey
from game.files.drafting.tree import Ref, Tables, id_of

ASIDE = 320, 420  # the minimap, and the list of problems
ABOVE, BELOW = 62, 240  # the top bar, and the dock
FAR = 0.45  # of the natural zoom: below it, banners stand for figures


class Desk:
    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.hud, self.draft, self.rules = app, app.hud, draft, draft.rules
        self.selection: list[Ref] = []
        self.pages: list[Page] = []  # dialogs; the last is the one shown
        self.version = 0  # goes up with every edit
        self.all_zones = False
        self.cursor: Point | None = None  # flat: where the arrow keys point, unless the mouse is in use
        self._seat = 0
        self._set_stage()

    @property
    def tables(self) -> Tables:
        return self.draft.tables

    @property
    def survey(self) -> Survey:
        return self.draft.survey

    @property
    def world(self) -> World:
        return self.survey.world

    @property
    def field(self) -> Board:
        return board(self.world)

    @property
    def sides(self) -> list[tuple[Entity, Side]]:
        """Those that can be read."""
        return [(entry.id, entry.side) for entry in self.survey.scenario.sides]

    @property
    def side(self) -> tuple[Entity, Side]:
        """The one that new things are given to."""
        if not self.sides:
            raise BadInput("The battle has no side yet. Add one under Sides.")
        return next((each for each in self.sides if each[1].seat == self._seat), self.sides[0])

    @property
    def seat(self) -> int:
        return self.side[1].seat if self.sides else 0

    @seat.setter
    def seat(self, seat: int) -> None:
        self._seat = seat

    @property
    def selected(self) -> list[Entity]:
        return [piece for ref in self.selection for piece in self.survey.pieces.get(ref, ())]

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self) -> None:
        self.pages[-1:] = []

    def change(self, label: str, tables: Tables, gesture: object = None, select: Iterable[Ref] | None = None) -> None:
        try:
            self.draft.change(label, tables, gesture)
            self.selection = self.selection if select is None else list(select)
        finally:
            self.refresh()

    def undo(self) -> None:
        self.hud.notify(f"Undone: {self.draft.past[-1].label}")
        self._travel(forward=False)

    def redo(self) -> None:
        self.hud.notify(f"Redone: {self.draft.future[-1].label}")
        self._travel(forward=True)

    def _travel(self, forward: bool) -> None:
        names = [id_of(tree.get(self.tables, ref)) for ref in self.selection]
        (self.draft.redo if forward else self.draft.undo)()
        self.selection = [self.survey.refs[name] for name in names if name in self.survey.refs]
        self.refresh()

    def refresh(self) -> None:
        """Shows the draft as it now is."""
        self.version += 1
        self.selection = [ref for ref in self.selection if tree.get(self.tables, ref) is not None]
        if (self.field.width, self.field.height) != (self.stage.field.width, self.stage.field.height):
            self._set_stage()
        self.preview(self.world)
        self.mark()

    def _set_stage(self) -> None:
        self.stage = Stage(self.rules, self.world, self.app.size, self.hud.scale, self.app.settings.grid)
        self.camera, self.painter, self.minimap = self.stage.camera, Painter(self.stage), Minimap(self.stage)
        self.camera.aside, self.steering = ASIDE, Steering(self, arrows=False)
        self.frame()
        self.mark()

    def frame(self) -> None:
        """The whole map, as large as it fits; or nearly all of it, if then the figures can be made out."""
        camera, scale, (width, height) = self.camera, self.hud.scale, self.app.size
        area = mat.flat_extent(self.field) if self.field.kind == "table" else camera.bounds.inflate(0, -40)
        fits = min((width - 60 * scale) / area.w, (height - (ABOVE + BELOW) * scale) / area.h, camera.natural)
        legible = round(camera.natural * FAR + 0.006, 2)
        level = max(fits, legible if fits > legible * 0.85 else camera.levels[0])
        camera.level = camera.zoom = round(level, 2)
        camera.jump((area.centerx, area.centery + (BELOW - ABOVE) / 2 * scale / level))

    def preview(self, world: World) -> None:
        """Shows a world that need not be the draft's, as in the middle of a stroke."""
        stage, slots = self.stage, world.changes_from(self.stage.world).slots
        changed = {entity for _, entity in slots}
        pieces = [each.table(Piece) for each in (stage.world, world)]
        restyled = {
            entity for kind, entity in slots if kind is Side and _looks(stage.world, entity) != _looks(world, entity)
        }
        hunted = {goal.piece for each in (stage.world, world) for goal in each.table(Objective).values()}
        whole = restyled or any(kind is Objective for kind, _ in slots)
        whole = whole or any(known[each].kind == "structure" for known in pieces for each in changed if each in known)
        for piece, actor in list(stage.actors.items()):
            if piece in changed or pieces[0][piece].side in restyled or (whole and piece in hunted):
                stage.dismiss(actor)
        stage.sync(world, None if whole else changed)

    def mark(self) -> None:
        """The objectives, and the zones that someone will deploy in."""
        regions, field = dict[str, Region](), self.field
        waiting = {self.world.get(piece, Piece).side for piece in self.survey.waiting}
        for name, side in self.sides:
            if self.all_zones or name in waiting:
                regions[f"zone:{side.seat}"] = zone_region(side, *side.zone)
        for name, goal in self.world.each(Objective):
            if goal.kind == "hold":
                regions[name] = Region(frozenset(goal.at), GOLD, 0.2, dashed=True)
            elif goal.edge and (side_of := self.world.find(goal.side or "", Side)):
                places = frozenset(field.edge(goal.edge)) - field.impassable
                regions[name] = Region(places, legible(side_of.colour), 0.16, dashed=True)
        for name in [*self.stage.regions.keys() - regions.keys(), *regions]:
            self.stage.mark(name, regions.get(name))

    def point_of(self, ref: Ref) -> Point | None:
        """The flat point at which a table is seen, if it is."""
        points = [self.stage.centre_of(piece) for piece in self.survey.pieces.get(ref, ())]
        places = [problem.place for problem in self.survey.problems if problem.ref == ref and problem.place]
        return next(filter(None, (*points, *map(self.stage.point, places))), None)

    def look_at(self, point: Point) -> None:
        self.camera.reveal(point)
        self.cursor = self.cursor and point

    def stories(self, place: Place) -> int:
        wall = self.stage.walls.get(place)
        return len(wall.wear) if wall else 0

    def spot_under(self, pixel: Point) -> Spot:
        """The story of a building that a pixel points at, or else the ground, whoever stands in the way.

        All of a wall stands for its walk.
        """
        point = self.camera.under(pixel)
        place = self.camera.place_at(point)
        found = pointing.building_at(self.stage, point) if self.field.kind == "hex" and not self.cursor else None
        place, story = found or (place, min(1, self.stories(place)))
        return place, self.stories(place) if story and self.stage.walls[place].shape in RUNS else story

    def within(self, place: Place) -> Place:
        return max(0, min(self.field.width - 1, place[0])), max(0, min(self.field.height - 1, place[1]))


def zone_region(side: Side, one: Place, other: Place) -> Region:
    return Region(frozenset(tracing.box(one, other)), legible(side.colour), 0.14)


def _looks(world: World, side: Entity) -> object:
    known = world.find(side, Side)
    return known and (known.colour, known.seat, known.edge)
