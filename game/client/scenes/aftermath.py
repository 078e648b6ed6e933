"""What can be done once a battle is over."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.hud import result
from game.client.hud.canvas import Control
from game.client.scenes import reporting, routes

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching


def show(scene: "Watching", played: bool = True) -> None:
    """After a replay, nobody is told of a victory or a defeat of their own."""
    humans, (exit_name, leave) = scene.record.seating.humans, routes.way_out(scene.app)

    def report() -> None:
        back = partial(scene.open, partial(show, scene, played))
        scene.open(reporting.Reporting(scene.app, scene.record, None, back))

    def fight_on() -> None:
        from game.client.armies.survivors import Survivors

        scene.open(Survivors(scene.app, scene.record, partial(scene.open, partial(show, scene, played))))

    buttons = (
        (exit_name, Control(leave, ("return",))),
        ("Fight on", Control(fight_on, ("f",), "Fight on with the survivors: save each army with its losses.")),
        ("Watch again", Control(partial(routes.to_replay, scene.app, scene.record), ("r",))),
        ("Write a report", Control(report, ("p",), reporting.TIP)),
        ("See the field", scene.closing("escape")),
    )
    result.show(scene.hud, scene.battle, humans[0] if played and len(humans) == 1 else None, buttons)
