"""The player's side of a battle: selecting, aiming and giving orders."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.board.field import footprint, structures_at
from game.client.art.geometry import RADIUS, SQUASH
from game.client.command.intent import Aiming, Intent
from game.client.command.tabling import TableAiming
from game.client.render import pointing
from game.client.scenes import play_menus
from game.client.scenes.steering import CONTROL, SHIFT
from game.engine.battle import foresee
from game.engine.errors import BadInput, Refused
from game.engine.orders import Order
from game.engine.position import to_act
from game.engine.rulebook import Action
from game.engine.state import Piece, Place, Position, hostile, place_of, round_of
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play


class Commanding:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.session, self.app = scene, scene.session, scene.app
        self.chosen: Order | None = None  # the action picked from the bar, if any
        self.keyed: int | None = None  # which of its options the keyboard has picked
        self._aiming: tuple[object, Aiming] | None = None
        self._intent: tuple[object, Intent] | None = None
        self._follow_up = False
        self._offered_at = -1  # where pieces go or are placed one by one, the next is put in hand once a position

    @property
    def side(self) -> Entity | None:
        return self.scene.commander

    @property
    def free(self) -> bool:
        """Whether the player can give an order now."""
        scene = self.scene
        return (
            scene.director.caught_up
            and self.session.waiting
            and scene.battle.to_act == self.side
            and not scene.battle.question
        )

    @property
    def own(self) -> list[Entity]:
        """The selected pieces that the player commands."""
        pieces = ((piece, self.scene.world.find(piece, Piece)) for piece in self.scene.selection)
        ours = [(piece, known.kind) for piece, known in pieces if known and known.side == self.side]
        moves = len(ours) == 1 and (
            ours[0][1] != "structure" or bool(self.scene.rules.actions(self.scene.world, ours[0][0]))
        )
        return [piece for piece, kind in ours if kind != "structure" or moves]

    @property
    def aiming(self) -> Aiming | None:
        scene = self.scene
        secret = scene.master.screen.behind_the_screen and not round_of(scene.world)
        if not self.free or self.side is None or scene.master.overruling.on or secret:
            return None
        state = scene.version, tuple(scene.selection), self.chosen
        if self._aiming is None or self._aiming[0] != state:
            kind = TableAiming if scene.stage.field.kind == "table" else Aiming
            self._aiming = state, kind(scene.rules, scene.world, self.side, self.own, self.chosen)
        return self._aiming[1]

    def intent(self, pointed: Place | None) -> Intent:
        piece = self.scene.pointed_piece
        if (aiming := self.aiming) is None:
            return Intent(select=piece, inspect=pointed if self.scene.pointed_story else None)
        single, keyed = self.app.holding(*CONTROL), self.keyed if aiming.chosen else None
        if keyed is None and pointed is None:
            about = hovered.about if (hovered := self.app.hud.hovered) else None
            return self._offered(about[1]) if isinstance(about, tuple) and about[0] is aiming else Intent()
        if isinstance(aiming, TableAiming) and keyed is None:
            return self.scene.grip.intent(aiming)
        story = self.scene.pointed_story
        if pointed:
            pointed, story, piece = self._past_its_own(aiming, pointed, story, piece)
        x, y = self.scene.camera.under(self.app.hud.pointer)
        point = round(x / RADIUS, 1), round(y / SQUASH / RADIUS, 1)
        state = aiming, single, keyed if keyed is not None else (pointed, point, piece, story)
        if self._intent is None or self._intent[0] != state:
            intent = (
                aiming.at(pointed, point, piece, single, story)
                if keyed is None and pointed
                else aiming.option(keyed or 0, single)
            )
            self._intent = state, intent
        return self._intent[1]

    def _past_its_own(
        self, aiming: Aiming, place: Place, story: int, piece: Entity | None
    ) -> tuple[Place, int, Entity | None]:
        """A ram's crew hide the gate, and a siege tower the hex ahead. With those in hand, what is behind is meant."""
        stage, world = self.scene.stage, self.scene.world
        point = stage.camera.under(self.app.hud.pointer)
        unaimed = aiming.chosen and not (piece and hostile(world, aiming.side, piece))
        if unaimed and (wall := pointing.building_at(stage, point)) and aiming.strikes_at(wall[0]):
            return *wall, None
        if story and aiming.piece and structures_at(world).get(place) == aiming.piece:
            ground = stage.camera.place_at(point)
            if any(order.places == (ground,) for _, order in aiming.options):
                return ground, 0, None
        return place, story, piece

    def _offered(self, make: Callable[[], Intent]) -> Intent:
        """That of a control in a panel."""
        if self._intent is None or self._intent[0] is not make:
            self._intent = make, make()
        return self._intent[1]

    def next_aim(self) -> None:
        self.keyed = 0 if self.keyed is None else self.keyed + 1
        intent, scene = self.intent(None), self.scene
        places = (place_of(scene.world, intent.target),) if intent.target else intent.path[-1:] or intent.area
        if places:
            scene.camera.reveal(*map(scene.stage.point, places))

    def confirm(self) -> None:
        """Gives the order that is drawn on the field. If a nudge of the mouse has left none, aims again."""
        intent = self.intent(self.scene.pointed if self.keyed is None else None)
        if self.keyed is None and not intent.orders:
            self.next_aim()
        else:
            self.act(intent)

    def select(self, *pieces: Entity) -> None:
        self.scene.selection, self.chosen, self.keyed = list(pieces), None, None
        self.scene.cursor.rest_on(self.scene.stage.centre_of(pieces[0]) if pieces else None)

    def select_next(self) -> None:
        scene, step = self.scene, -1 if self.app.holding(*SHIFT) else 1
        ready = self.session.unordered(scene.world, self.side) if self.side else []
        if not ready:
            self.app.hud.notify("Every piece has its orders" if self.free else "Wait for your turn")
            return
        current = scene.selection[0] if scene.selection else None
        piece = ready[(ready.index(current) + step) % len(ready)] if current in ready else ready[0]
        self.select(piece)
        if scene.world.has(piece, Position):
            scene.camera.reveal(scene.stage.point(place_of(scene.world, piece)))

    def select_box(self, box: pygame.Rect) -> None:
        scene = self.scene
        inside = [
            actor.id
            for actor in scene.stage.actors.values()
            if box.inflate(30, 30).collidepoint(scene.camera.on_screen(actor.feet))
        ]
        self.select(
            *dict.fromkeys([*self.own, *(piece for piece in inside if scene.world.get(piece, Piece).side == self.side)])
        )

    def choose(self, action: Action) -> None:
        """An action that needs no aim happens at once. Pressing another again steps through its targets."""
        if action.aim == "none":
            self.give(action.order)
        elif self.chosen == action.order:
            self.next_aim()
        else:
            self.chosen, self.keyed = action.order, None
            if action.aim in ("piece", "area"):
                self.next_aim()

    def put_down(self) -> bool:
        """Lets go of the action, or else of the selection. Returns whether there was either."""
        held, self.scene.opened = bool(self.chosen or self.scene.selection), None
        self.select(*(self.scene.selection if self.chosen else ()))
        return held

    def click(self) -> None:
        scene, pointed = self.scene, self.scene.pointed
        piece = scene.pointed_piece
        if self.app.holding(*SHIFT) and piece and scene.world.get(piece, Piece).side == self.side:
            self.select(*([other for other in self.own if other != piece] if piece in self.own else [*self.own, piece]))
        else:
            self.keyed = None
            self.act(self.intent(pointed))

    def act(self, intent: Intent) -> None:
        self.scene.opened = intent.inspect or (intent.spot[0] if intent.spot else None)
        if intent.refusal:
            self.app.hud.refuse(intent.refusal)
        elif intent.orders and self._ends_placing(intent.orders[0]):
            self.scene.open(partial(play_menus.confirm_placing, self.scene, intent.orders[0]))
        elif intent.orders:
            self.give(*intent.orders)
        elif intent.marches:
            self.session.march(intent.marches)
            self.select()
        elif intent.select or not intent.inspect:
            self.select(*filter(None, [intent.select]))
            if intent.select:
                self.app.speaker.play("press")

    def _ends_placing(self, order: Order) -> bool:
        """Whether it places the last of a division, after which nothing can be taken back."""
        scene = self.scene
        if order.verb != "place" or not self.app.settings.confirm_end:
            return False
        then = foresee(scene.rules, scene.world, order)
        return to_act(then) != self.side or round_of(then) > 0

    def give(self, *orders: Order) -> None:
        try:
            self.session.give(*orders)
        except BadInput as error:
            self.app.hud.refuse(
                self.scene.master.screen.discreet(error.sentence if isinstance(error, Refused) else str(error))
            )
        self.given()

    def given(self) -> None:
        self.chosen, self.keyed, self._follow_up = None, None, not self.scene.master.overruling.on
        self.scene.log.back = 0
        self.scene.director.update(0)

    def undo(self) -> None:
        piece, director = self.session.undo(), self.scene.director
        director.jump(len(self.scene.battle.steps) - 1, keep_litter=True)
        self.select(*filter(None, [piece]))

    def toggle_delegation(self) -> None:
        self.session.delegate(self.own, not set(self.own) <= set(self.session.record.seating.delegated))

    def update(self) -> None:
        """Once an order has been shown, lets go of a piece that has nothing left to do."""
        scene = self.scene
        if scene.master.overruling.on:
            return
        if self.free and self._offered_at != scene.version and scene.rules.closing(scene.world).piece:
            self._offered_at = scene.version
            if not set(scene.selection) & set(ready := self.session.unordered(scene.world, self.side or "")) and ready:
                self.select(ready[0])
                scene.camera.reveal(*map(scene.stage.point, footprint(scene.world, ready[0])))
        if self.free and self._offered_at != scene.version and not round_of(scene.world):
            self._offered_at, self._follow_up = scene.version, self._follow_up or not scene.selection
        if self._follow_up and self.free and self.side:
            self._follow_up = False
            if not set(scene.selection) & set(scene.rules.ready(scene.world, self.side)):
                self.select(*scene.rules.ready(scene.world, self.side)[: round_of(scene.world) == 0])
