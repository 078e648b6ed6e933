"""What can be done once a battle is over."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.hud import result
from game.client.hud.canvas import Control
from game.client.scenes import routes

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching


def show(scene: "Watching") -> None:
    humans, (exit_name, leave) = scene.record.seating.humans, routes.way_out(scene.app)
    buttons = (
        (exit_name, Control(leave, ("return",))),
        ("Watch again", Control(partial(routes.to_replay, scene.app, scene.record), ("r",))),
        ("See the field", scene.closing("escape")),
    )
    result.show(scene.hud, scene.battle, humans[0] if len(humans) == 1 else None, buttons)
