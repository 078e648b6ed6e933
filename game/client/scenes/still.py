"""The battle screen at one step, finished and at rest, for a picture."""

from game.client.app import App
from game.client.scenes.replay import Replay
from game.engine import events as ev
from game.engine.state import Place, Position
from game.files.records import Record


class Still(Replay):
    def __init__(self, app: App, record: Record, step: int) -> None:
        super().__init__(app, record, step, playing=False)
        acted = (
            event.piece
            for each in self.battle.steps[step::-1]
            for event in each.events
            if isinstance(event, (ev.Acted, ev.Moved))
        )
        standing = [piece for piece in (*acted, *self.stage.actors) if self.world.has(piece, Position)]
        self.selection = standing[:1]
        self.camera.frame([actor.at for actor in self.stage.actors.values()])
        self.stage.tiles.work(float("inf"), look_ahead=False)

    def close_up(self, place: Place, seconds: float) -> None:
        self.camera.level = self.camera.zoom = self.camera.natural
        self.camera.jump(self.stage.point(place))
        self.stage.tiles.work(float("inf"), look_ahead=False)
        self.director.until, self.director.follows = self.director.shown + 1, lambda step: False
        for _ in range(round(seconds * 60)):
            self.spectacle.update(1 / 60)
