"""The coach of a guided battle: says one thing at a time, points at what it means, and waits."""

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.board.blocks import drawn_up
from game.board.field import footprint
from game.client.art import lettering
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, MUTED, PENDING, RULE, TEXT
from game.client.hud import card
from game.client.hud.canvas import Canvas, Control
from game.client.learning import beacons
from game.client.learning.course import Course, Cue
from game.client.learning.keys import filled
from game.client.render import measuring
from game.client.scenes.cursor import leaning
from game.client.scenes.markings import covered
from game.client.scenes.reports import GAP
from game.engine.position import to_act
from game.engine.rulebook import Action
from game.engine.state import BEARINGS, Attached, Direction, name_of
from game.engine.world import Entity, World
from game.files.lessons import syllabus

if TYPE_CHECKING:
    from game.client.scenes.play import Play

WIDTH, SIZE, INSET = 372, 18, 18
OVER_HEADS = {"table": 8, "square": 20, "hex": 24}  # flat: from a piece's feet to the arrow's tip
ARMY_BARS = 1060, 56  # the middle of the top bar
CORNERS = 310, 330  # what the panels at the top left and right take up
ELBOW = 110  # flat: from the coach's panel to the middle of a piece that is clear of it
DWELL = 0.7  # seconds for which the odds must be looked at
WATCH = "The enemy's turn"
WATCHING = "Watch what he does. {space} skips to your next move, and the log keeps every roll."
STRAYED = "That was not quite what I meant, but we can go on from here."


class Speech(NamedTuple):
    title: str
    text: str
    aside: str = ""
    onward: str = ""  # the label of the button that moves on, if there is one
    by_enter: bool = False
    progress: float = 0


class Coach:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.course = scene, Course(scene.battle)
        self.dismissed = bool(scene.battle.winner)
        self.speech = Speech(WATCH, filled(WATCHING))
        self._world: World | None = None
        self._progress = 0.0
        self._said: object = None
        self._shown: object = None  # what the camera last went to
        self._aimed_since: float | None = None
        self._looked_up = False

    @property
    def cue(self) -> Cue | None:
        """None while the player has nothing to do."""
        return self.course.cue if self._awaited else None

    @property
    def _awaited(self) -> bool:
        scene, question = self.scene, self.scene.question
        return scene.battle.to_act == self.course.side and (not question.roll if question else scene.commanding.free)

    def _follow(self) -> None:
        scene, course = self.scene, self.course
        if scene.battle.winner and scene.director.still:
            self.dismissed = True
            scene.app.tell("The end of the lesson", filled(syllabus(scene.rules.name).farewell))
        elif self._awaited and self._world is not scene.battle.world:
            course.update()
            self._world, self._progress = scene.battle.world, course.progress
        while (cue := self.cue) and self._is_done(cue):
            self._move_on()

    def _move_on(self) -> None:
        self.course.move_on()
        self._progress, self._aimed_since, self._looked_up = self.course.progress, None, False

    def _is_done(self, cue: Cue) -> bool:
        """For the lessons that no order answers."""
        scene, lesson = self.scene, cue.lesson
        if lesson.look_up:
            self._looked_up |= scene.tutor.reader is not None
            return self._looked_up and not scene.dialog
        if lesson.aim:
            self._aimed_since = (self._aimed_since or scene.app.now) if scene.tutor.odds.fresh else None
            return self._aimed_since is not None and scene.app.now - self._aimed_since > DWELL
        return bool(lesson.select) and lesson.select in scene.selection

    def _speak(self) -> Speech:
        scene, cue = self.scene, self.cue
        if cue is None:
            theirs = to_act(scene.world) not in (self.course.side, None)
            return (
                Speech(WATCH, filled(WATCHING), progress=self._progress) if theirs else self.speech._replace(onward="")
            )
        lesson, aside = cue.lesson, ""
        if self.course.strayed:
            aside = STRAYED + " {z} would take it back." * (not scene.session.why_no_undo())
        elif wrong := self._wrongly_chosen(cue):
            aside = f"First press {{escape}}, or right-click, to put down {wrong.label.partition(' ×')[0]}."
        elif piece := self._to_select(cue):
            riding = ": his own figure, at the side of his unit" * scene.world.has(piece, Attached)
            aside = f"First click {name_of(scene.world, piece)}{riding}."
        reading = not (cue.order or lesson.select or lesson.look_up)
        onward = "" if scene.question or lesson.again or lesson.order == "end" else "Next" if reading else "Skip this"
        by_enter = reading and self._enter_is_free
        return Speech(lesson.title, filled(self.course.words(cue)), filled(aside), onward, by_enter, self._progress)

    @property
    def _enter_is_free(self) -> bool:
        scene = self.scene
        return scene.commanding.keyed is None and scene.cursor.at is None and not scene.hinting.wanted

    def _wrongly_chosen(self, cue: Cue) -> Action | None:
        """An action in hand that would make the click asked for do something else."""
        aiming, order = self.scene.commanding.aiming, cue.order
        chosen = aiming.chosen if aiming and order and cue.lesson.order != "end" and not cue.lesson.again else None
        return (
            chosen if chosen and order and (chosen.order.verb, chosen.order.name) != (order.verb, order.name) else None
        )

    def _to_select(self, cue: Cue) -> Entity | None:
        return cue.piece if cue.order and cue.piece not in self.scene.selection else None

    def draw(self, screen: pygame.Surface) -> None:
        if not self.dismissed:
            self._follow()
        if self.dismissed:
            return
        scene, hud = self.scene, self.scene.hud
        in_hand = tuple(scene.selection), scene.commanding.chosen
        state = self.cue, scene.version, in_hand, self._enter_is_free, bool(scene.question)
        if self._said != state:
            self._said, self.speech = state, self._speak()
        speech, room = self.speech, round((WIDTH - 2 * INSET) * hud.scale)
        lines = (len(lettering.wrapped(text, "body", round(SIZE * hud.scale), room)) for text in speech[1:3] if text)
        height = round(116 + sum(count * SIZE * 1.36 + 8 for count in lines))
        area = GAP, hud.height - 2 * GAP - card.SIZE[1] - height, WIDTH, height
        hud.show("coach", area, speech, partial(self._paint, speech=speech), GOLD)
        if (cue := self.cue) and not scene.dialog:
            self._point(screen, cue)

    def _paint(self, canvas: Canvas, speech: Speech) -> None:
        room, foot = WIDTH - 2 * INSET, canvas.height - 48
        canvas.runs([(speech.title, GOLD, "name")], INSET, 36, 24, room)
        canvas.fill((INSET, 47, room, 3), RULE)
        canvas.fill((INSET, 47, room * speech.progress, 3), GOLD)
        y = 58 + canvas.paragraph(speech.text, (INSET, 58, room, canvas.height), SIZE, TEXT)
        canvas.paragraph(speech.aside, (INSET, y + 8, room, canvas.height), SIZE, PENDING)
        tip = "Fight the rest without the coach. The help can start the guided battle again."
        stop = Control(partial(setattr, self, "dismissed", True), ("shift+f8",), tip, name="Stop coaching")
        end = canvas.text(stop.name, INSET, foot + 23, 15, MUTED)
        canvas.key(stop.keys[0], end + 8, foot + 18, align=0)
        canvas.control((INSET - 6, foot + 2, end + 60, 32), stop)
        if speech.onward:
            onward = Control(self._move_on, ("return", "f8")[not speech.by_enter :], name=f"Coach: {speech.onward}")
            canvas.button((WIDTH - INSET - 124, foot, 124, 36), speech.onward, onward, primary=speech.onward == "Next")

    def _point(self, screen: pygame.Surface, cue: Cue) -> None:
        scene, hud = self.scene, self.scene.hud
        now = 0.0 if scene.app.settings.reduced_motion else scene.app.now
        if panel := hud.area_of(cue.lesson.panel or ""):
            if cue.lesson.panel == "top":
                panel = pygame.FRect(panel.centerx - ARMY_BARS[0] / 2, 4, *ARMY_BARS)
            beacons.frame(screen, panel, hud.scale, now, arrow=False)
        button = self.button
        meant = None if button or self._wrongly_chosen(cue) else self.meant
        if self._shown != (shown := (cue, self._to_select(cue), meant is None)):
            self._shown = shown
            self._clear_the_view(meant[0] if meant else None)
        if button:
            beacons.frame(screen, button, hud.scale, now, arrow=True)
        elif meant and meant[1]:
            tip = scene.camera.on_screen(meant[0])
            ringed = scene.stage.point(cue.order.places[0]) if cue.order and self._facing(cue) else meant[0]
            beacons.ring(screen, scene.camera.on_screen(ringed), scene.camera.level)
            beacons.point_at(screen, tip, hud.scale, now)
        elif meant:
            x, y = meant[0]
            beacons.point_at(
                screen, scene.camera.on_screen((x, y - OVER_HEADS[scene.stage.field.kind])), hud.scale, now
            )

    def _clear_the_view(self, meant: Point | None) -> None:
        """Brings what is meant into view, and any piece out from under the coach."""
        stage, camera, hud = self.scene.stage, self.scene.camera, self.scene.hud
        panel = hud.area_of("coach") or pygame.FRect()
        hidden = list(covered(stage, (panel.x, panel.y, panel.w, panel.h), hud.scale))
        if meant and panel.inflate(90, 120).collidepoint([axis / hud.scale for axis in camera.on_screen(meant)]):
            hidden.append(meant)
        if hidden and (meant is None or meant in hidden or self._in_sight(meant)):
            shift = camera.under((panel.right * hud.scale, 0))[0] + ELBOW - min(x for x, _ in hidden)
            heights = [actor.at[1] for actor in stage.actors.values()]
            camera.glide((camera.centre[0] - shift, (min(heights) + max(heights)) / 2))
        elif meant and not self._in_sight(meant):
            camera.glide(meant)

    def _in_sight(self, point: Point) -> bool:
        """It asks less than the camera does, which would otherwise swing to and fro between lessons."""
        hud = self.scene.hud
        x, y = (axis / hud.scale for axis in self.scene.camera.on_screen(point))
        aside = min(x, hud.width - x)
        return aside > (CORNERS[0] if y < CORNERS[1] else 40) and 120 < y < hud.height - 2 * GAP - card.SIZE[1]

    @property
    def button(self) -> pygame.FRect | None:
        """The one to press next, if the next thing is to press one."""
        scene, cue = self.scene, self.cue
        if cue is None or self._to_select(cue) or self._wrongly_chosen(cue):
            return None
        chosen, name = (
            scene.commanding.chosen,
            cue.lesson.button or (scene.ending if cue.lesson.order == "end" else None),
        )
        if name is None or (chosen and cue.order and (chosen.verb, chosen.name) == (cue.order.verb, cue.order.name)):
            return None
        return next((area for area, control in scene.hud.controls() if control.name.startswith(name)), None)

    @property
    def meant(self) -> tuple[Point, bool] | None:
        """The flat point of what is meant on the field, and whether that is a place rather than a piece."""
        stage, cue = self.scene.stage, self.cue
        if cue is None:
            return None
        order = cue.order
        if piece := self._to_select(cue) or (order.target if order else cue.piece):
            return (self._middle(piece, at), False) if (at := stage.centre_of(piece)) else None
        if cue.lesson.place:
            return stage.point(cue.lesson.place), True
        if order and order.piece and order.point:
            centre = drawn_up(stage.world, order.piece).placed(order.point).centre
            return stage.camera.under(measuring.pixel_of(stage.camera, centre)), True
        if not (order and order.places):
            return None
        return leaning(stage.point(order.places[0]), BEARINGS[way] if (way := self._facing(cue)) else None), True

    def _facing(self, cue: Cue) -> Direction | None:
        """That of a move, which is chosen by a corner of the hex."""
        return cue.order.facing if cue.order and cue.order.places else None

    def _middle(self, piece: Entity, centre: Point) -> Point:
        """The centre of a unit of several squares may lie outside them."""
        stage = self.scene.stage
        squares = [stage.point(place) for place in footprint(stage.world, piece)]
        return min(squares, key=partial(math.dist, centre)) if len(squares) > 1 else centre
