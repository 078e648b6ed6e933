"""A battle being played."""

import math
from functools import partial
from typing import NamedTuple

import pygame

from game.ai.worker import WorkerFailed
from game.client import spare
from game.client.app import App
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, WELL, legible
from game.client.command.intent import Aiming, Intent
from game.client.command.preview import Preview
from game.client.command.session import Session
from game.client.hud import actions
from game.client.hud.actions import Button
from game.client.hud.canvas import Control
from game.client.hud.keys import key_name
from game.client.mastering import overruling_panels
from game.client.mastering.master import Master
from game.client.mastering.screen import PEEK
from game.client.scenes import aftermath, play_menus, play_odds, play_panels
from game.client.scenes.commanding import Commanding
from game.client.scenes.cursor import ARROWS
from game.client.scenes.gripping import Grip
from game.client.scenes.hinting import Hinting
from game.client.scenes.markings import Markings
from game.client.scenes.reports import GAP
from game.client.scenes.steering import CONTROL
from game.client.scenes.watching import Watching
from game.engine import events as ev
from game.engine.agenda import Question, awaits_dice
from game.engine.battle import Step
from game.engine.orders import Order
from game.engine.position import to_act
from game.engine.secrets import has_secrets
from game.engine.state import Piece, Place, Position, Side, Spot, Turn, fielded, hostile, name_of, place_of, round_of
from game.engine.view import view
from game.engine.world import GAME, Entity
from game.files.records import Record
from game.study.honours import note_result

LOOKAHEAD = 4  # steps that the computer may be ahead of the screen
SKIP_GUARD = 0.35  # seconds after a skip in which the same key does not end the turn
RESULT_DELAY = 1.0
ENTER = pygame.K_RETURN, pygame.K_KP_ENTER
SHARED_VIEW = 0.55  # how much of the screen, across or down, is clear of the panels


class _Marked(NamedTuple):
    """What is drawn on the field of the order in hand."""

    aiming: Aiming | None
    intent: Intent
    piece: Entity | None
    marches: dict[Entity, Place]


class Play(Watching):
    def __init__(self, app: App, record: Record) -> None:
        self.session = Session(record, app.thinker, app.settings.answers)
        battle, humans = record.battle, record.seating.humans
        viewer = battle.to_act if battle.to_act in humans else next(iter(humans), None)
        viewer = viewer or record.seating.pinned
        fresh = len(battle.steps) == 1 and not (record.header.origin or "").startswith("guided-")
        battle.play(
            *(Order("dice", side, gm=True, choice="real") for side in humans if fresh and app.settings.real_dice)
        )
        self._commander = viewer
        super().__init__(app, record, record.seating.pinned or viewer, len(battle.steps) - 1)
        self.master, self.hinting = Master(self), Hinting(self)
        self.commanding, self.markings, self.preview = Commanding(self), Markings(self.stage), Preview(self.rules)
        self.grip = Grip(self)
        self.session.on_halt = self._on_halt
        self.bar: tuple[object, play_panels.Bar] | None = None
        self.curtain = viewer if len(humans) > 1 and has_secrets(battle.world) and not record.seating.pinned else None
        self._intent = Intent()
        self._marked: _Marked | None = None
        self._skipped = -SKIP_GUARD
        self._hurrying = self._concluded = False
        self._over_since: float | None = None
        self._asked: Question | None = None
        self.advice: Order | None = None  # the answer to the open question that the odds favour
        if len(humans) < len(record.seating.players):
            app.thinker()
        for event in battle.steps[-1].events:
            self.on_event(event)
        if viewer and round_of(battle.world) == 0:
            self.commanding.select(*self.rules.ready(self.world, viewer)[:1])
        self.tutor.attend(self)

    @property
    def commander(self) -> Entity | None:
        return self._commander

    def restaged(self) -> None:
        super().restaged()
        self.markings = Markings(self.stage)
        self.commanding.select()
        self.master.overruling.take_up(None)

    def follows(self, step: Step) -> bool:
        return not self.session.is_human(step.side) and super().follows(step)

    def turn_title(self, turn: ev.TurnBegan) -> str:
        if self.record.seating.humans != [turn.side]:
            return super().turn_title(turn)
        return f"Your move: {name_of(self.world, turn.leader)}" if turn.leader else "Your move"

    def status(self) -> tuple[str, str]:
        side = to_act(self.world)
        if side and round_of(self.world) and not self.question:  # a reaction that answers itself is nobody's move
            side = self.world.get(GAME, Turn).side
        if self.record.seating.humans == [side]:
            return "Your move", GOLD
        known = self.world.find(side or "", Side)
        return (known.name, legible(known.colour)) if known else super().status()

    def on_event(self, event: ev.AnyEvent) -> None:
        super().on_event(event)
        if isinstance(event, ev.TurnBegan) and not event.brief:
            self.commanding.select()
            self._hurrying = False
            ready = self.rules.ready(self.world, event.side) if self.session.is_human(event.side) else []
            own = [actor.at for piece in ready if (actor := self.stage.actors.get(piece))]
            if own and sum(map(self.camera.shows, own)) <= len(own) / 2:
                self.camera.reveal(*self._with_nearest_enemy(own, event.side))
            elif ready and not own:
                self.camera.reveal(*map(self.stage.point, self.world.get(event.side, Side).zone))

    def _with_nearest_enemy(self, own: list[Point], side: Entity) -> list[Point]:
        """The corners of a view that holds him too, if there is one."""
        enemies = [
            actor.at
            for actor in self.stage.actors.values()
            if self.world.has(actor.id, Piece) and hostile(self.world, side, actor.id)
        ]
        xs, ys = zip(*own, min(enemies, key=partial(math.dist, own[0]), default=own[0]), strict=True)
        (width, height), zoom = self.camera.size, self.camera.level
        fits = (max(xs) - min(xs)) * zoom < width * SHARED_VIEW and (max(ys) - min(ys)) * zoom < height * SHARED_VIEW
        return [(min(xs), min(ys)), (max(xs), max(ys))] if fits else own

    def _on_halt(self, piece: Entity, why: str) -> None:
        if self.world.has(piece, Position):
            self.hud.notify(why, GOLD)
            self.commanding.select(piece)

    def open_menu(self) -> None:
        if self.grip.held:
            self.grip.held = None
        elif self.master.overruling.on:
            if not self.master.overruling.put_down():
                self.master.overruling.toggle()
        elif self.commanding.chosen:
            self.commanding.put_down()
        else:
            self.open(partial(play_menus.menu, self))

    def skip(self) -> None:
        """Also skips the rest of this side's turn."""
        self.director.skip()
        self._skipped, self._hurrying = self.app.now, not self.session.waiting

    @property
    def ending(self) -> str:
        return "End phase" if self.rules.chain(self.world) and not self.rules.closing(self.world).piece else "End turn"

    def end_turn(self) -> None:
        if self.app.now - self._skipped < SKIP_GUARD or not (self.commanding.free and self.commander):
            return
        own, closing = self.commanding.own, self.rules.closing(self.world)
        if (
            closing.piece
            and own[:1] != [closing.piece]
            and own[:1] in ([each] for each in self.session.able(self.world))
        ):
            self.commanding.give(closing.but(piece=self.rules.active(self.world) or own[0]))
        elif (
            not closing.piece
            and self.app.settings.confirm_end
            and (idle := self.session.unordered(self.world, self.commander))
        ):
            self.open(partial(play_menus.confirm_end, self, idle))
        else:
            self.session.end_turn()

    def hand_over(self, side: Entity) -> None:
        """Shows the battle as another player knows it."""
        hidden, self.curtain, self._commander = self.curtain, None, side
        if not (self.master.screen.pinned or self.master.screen.peeking):
            self.director.viewer = side
            self.stage.sync(view(self.director.world, side))
        self.commanding.select(*self.rules.ready(self.world, side)[: round_of(self.world) == 0])
        if hidden:
            self.spectacle.frame_armies(self.master.screen.pinned or side)

    def handle(self, event: pygame.Event) -> None:
        commanding = self.commanding
        self.master.dice.hurry(event)
        if event.type == pygame.MOUSEMOTION and not self.hud.covers(event.pos):
            commanding.keyed = None
        if event.type == pygame.MOUSEBUTTONUP and (box := self.steering.box):
            commanding.select_box(box)
        if event.type == pygame.KEYDOWN and not self.hud.modal:
            self.hud.outdated = True
            if event.key == pygame.K_a and self.app.holding(*CONTROL) and commanding.side:
                commanding.select(*fielded(self.world, commanding.side))
                self.app.held.discard(event.key)  # or it pans once Ctrl is let go
            elif event.key in ENTER and (commanding.keyed is not None or (commanding.chosen and not self.cursor.at)):
                commanding.confirm()
                return
            elif event.key in ARROWS and event.mod & pygame.KMOD_SHIFT:
                commanding.keyed = None
            elif event.key == pygame.K_PERIOD:
                commanding.next_aim()
        if not self.hinting.wanted and self.grip.handle(event):
            self.hud.outdated = True
        else:
            super().handle(event)

    def click(self, button: int) -> None:
        if self.hinting.wanted:
            self.hinting.toggle()
        elif self.master.overruling.tool and button == 3:
            self.master.overruling.put_down()
        elif self.master.overruling.on and not self.battle.question:
            self.master.overruling.click(button)
        elif button == 3:
            self.commanding.put_down()
        elif button == 1 and (question := self.question) and self.pointed in question.places:
            self.commanding.give(question.options[question.places.index(self.pointed)])
        elif button == 1:
            self.commanding.click()

    def update(self, seconds: float) -> None:
        director, session = self.director, self.session
        humans = self.record.seating.humans
        if self.curtain and not self.dialog and (self.master.screen.pinned or len(humans) < 2):
            self.master.screen.update()  # Table, opened from the curtain, has left it nothing to hide
            self.hand_over(self.curtain if self.curtain in humans or not humans else humans[0])
        if self.curtain:
            return
        session.usual = self.app.settings.answers
        self.master.screen.update()
        self.master.clock.update(seconds)
        spare.soon(self._take_orders)
        self._hurrying = self._hurrying and not (session.waiting and director.caught_up)
        if self._hurrying:
            self.skip()
        super().update(seconds)
        self.commanding.update()
        if director.caught_up:
            self._attend()

    def _take_orders(self) -> None:
        """Those that need no person."""
        director, session = self.director, self.session
        if (
            not self.dialog
            and not (self.master.overruling.on and not self.battle.question)
            and director.behind < LOOKAHEAD
            and (director.caught_up or not session.is_human(self.battle.to_act) or not session.turn_is_new)
        ):
            try:
                session.update()
                self.hinting.update()
            except WorkerFailed as failure:
                self.app.stop_thinker()
                self.hinting.wanted = False
                self.app.tell("The computer could not move", f"{failure}\n\nThe battle is saved. It will try again.")
                self.open_menu()

    @property
    def resting(self) -> bool:
        return bool(self.curtain) or super().resting

    @property
    def awaits_input(self) -> bool:
        working = self.preview.working or (self.hinting.wanted and not self.hinting.answer)
        return (self.session.waiting or self._concluded) and not working

    def _attend(self) -> None:
        """The screen has caught up with the battle: sees to whoever must act, or to the result."""
        battle, side, viewer = self.battle, self.battle.to_act, self.commander
        if side:
            self._over_since, self._concluded = None, False  # the game master may have undone the end
        if awaits_dice(battle.world):
            self._asked = None
        elif side is None:
            self._over_since = self._over_since or self.app.now
            if not self._concluded and self.app.now - self._over_since > RESULT_DELAY:
                self._concluded = True
                self.app.tell("Best results", note_result(self.record))
                self.open(partial(aftermath.show, self))
        elif self.session.waiting and side != viewer and self.director.still:
            secret = has_secrets(battle.world) and not self.master.screen.pinned
            if secret and viewer and self.session.is_human(viewer) and hostile(battle.world, side, viewer):
                self.curtain = side
            else:
                self.hand_over(side)
        elif (question := self.question) != self._asked:
            self._asked, self.advice = question, self.session.advice(question) if question else None
            if question and question.piece and (position := self.world.find(question.piece, Position)):
                self.commanding.select(question.piece)
                self.camera.reveal(*map(self.stage.point, (position.at, *question.places)))
                self.director.flourishes.ripple(self.stage.point(position.at), times=2)

    @property
    def question(self) -> Question | None:
        """The question that waits for the player at the screen."""
        question = self.battle.question
        ours = question and (question.roll or question.side == self.commander)
        asked = ours and self.director.caught_up and self.session.waiting
        return question if asked else None

    def draw(self, screen: pygame.Surface) -> None:
        if self.curtain:
            screen.fill(WELL)
            (self.dialog or partial(play_menus.curtain, self, self.curtain))()
        else:
            super().draw(screen)

    @property
    def changing(self) -> bool:
        return self.preview.working or super().changing

    def consider(self) -> None:
        seating = self.record.seating
        badges = dict.fromkeys(seating.marches, "march") | dict.fromkeys(seating.delegated, "helm")
        own = set(fielded(self.world, self.commander)) if self.commander and badges else set()
        self.spectacle.painter.badges = {piece: badge for piece, badge in badges.items() if piece in own}
        self.markings.mark_choices(self.commanding.aiming, self.selection, self.version)
        if self.hinting.wanted:
            self._intent = self.hinting.intent if self.hinting.answer else Intent()
        else:
            self._intent = (self.master.overruling if self.master.overruling.on else self.commanding).intent(
                self.pointed
            )
        self._marked = self._plan_markings(self.pointed)
        super().consider()

    def _plan_markings(self, pointed: Place | None) -> _Marked | None:
        aiming, own, marches = self.commanding.aiming, self.commanding.own, self.record.seating.marches
        intent, question = self._intent, self.question
        if question and question.piece and self.world.has(question.piece, Position) and not question.roll:
            aimed = pointed if pointed in question.places else next(iter(question.places), None)
            path = (place_of(self.world, question.piece), aimed) if aimed else ()
            intent = Intent(target=question.target, area=question.places, path=path)
        if not (aiming or own or intent.area or intent.path or intent.target or "area" in self.stage.regions):
            return None
        return _Marked(
            aiming, intent, own[0] if own else None, {each: marches[each] for each in own if each in marches}
        )

    def draw_on_field(self, screen: pygame.Surface, pointed: Place | None) -> None:
        super().draw_on_field(screen, pointed)
        if self._marked and self.stage.field.kind != "table":
            aiming, intent, piece, marches = self._marked
            self.markings.draw_stories(screen, aiming, intent)
            self.markings.draw(screen, intent, piece, marches)

    @property
    def meant(self) -> Spot | None:
        return self._intent.spot or super().meant

    def draw_over_field(self, screen: pygame.Surface) -> None:
        if self.stage.field.kind == "table":
            self.grip.draw(screen, self._intent)
            if self.master.overruling.on:
                self.master.overruling.draw(screen, self._intent)

    @property
    def choosing(self) -> object:
        return self.commanding.aiming

    def offers(self, place: Place) -> dict[int, list[Button]]:
        return play_panels.story_offers(self, place)

    def pick(self, piece: Entity) -> Control:
        return play_panels.piece_control(self, piece)

    def card_piece(self) -> Entity | None:
        return super().card_piece() if self._intent.select is None or self.question else self._intent.select

    def draw_over_panels(self, screen: pygame.Surface) -> None:
        if box := self.steering.box:
            self.markings.draw_box(screen, box)
        if (self._intent.refusal or self._intent.note) and not (self.question or self.hinting.wanted):
            at = self.hud.pointer if self.master.overruling.on else self.grip.note_at(self._intent)
            self.markings.draw_note(screen, self._intent, at)

    def draw_controls(self) -> None:
        question = self.question
        self.master.draw_strip()
        if question and question.roll:
            self.master.dice.draw(question, question.roll)
        elif question and question.piece and not self.world.has(question.piece, Position) and self.master.screen.pinned:
            self.show_prompt(
                f"The game master has a choice to make. Hold {key_name(PEEK)} to peek.", self.hud.height - GAP
            )
        elif self.hinting.wanted:
            self.hinting.draw()
            play_odds.draw_odds(self, self._intent)
        elif question:
            play_odds.draw_question(self, question)
        elif self.master.overruling.on:
            overruling_panels.draw(self)
        elif to_act(self.world):
            play_panels.draw_actions(self)
            play_odds.draw_odds(self, self._intent)

    def show_prompt(self, text: str, foot: float) -> None:
        """A line that says what to do next, over the panels along the bottom."""
        if text:
            area = self.middle_area(0, 0)[0], foot - 34, actions.WIDTH, 26
            self.hud.show("hint", area, text, partial(play_panels.paint_prompt, hint=text), None, solid=False)
