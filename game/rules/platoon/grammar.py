"""How the orders are written."""

from game.engine.orders import Form
from game.engine.world import World
from game.rules.core.base import FORMS
from game.rules.core.overruling import status_form
from game.rules.platoon import (
    actions,
    overruling,
)
from game.rules.platoon.siege import gear


def forms(world: World) -> tuple[Form, ...]:
    names, choices = actions.spell_words(world)
    return (
        *(
            Form(f"PIECE {verb} PLACE STORY? FACING?", f"a {verb} 4,3 ne")
            for verb in ("march", "hustle", "disengage", "place")
        ),
        Form("PIECE charge TARGET PLACE?", "a charge b"),
        *(Form(f"PIECE {verb} TARGET PLACE? STORY? PORTAL?", f"a {verb} b") for verb in ("attack", "shoot")),
        Form("PIECE use NAME TARGET? PLACE? STORY? PORTAL?", "a use ram w", gear.NAMES, "kit"),
        Form("PIECE enter TARGET PLACE? STORY?", "a enter w 2"),
        Form("PIECE push TARGET", "b push a"),
        Form("PIECE roll PLACE", "t roll 5,7"),
        Form("breach TARGET PLACE? STORY?", "breach w 1"),
        *(
            Form(
                f"PIECE {verb} NAME CHOICE? TARGET? PLACE*",
                f"h {verb} fireball b",
                names,
                "spell",
                choices,
            )
            for verb in ("cast", "use")
        ),
        Form("PIECE steer PLACE", "h steer 4,3"),
        *(Form(f"PIECE {verb}", f"a {verb}") for verb in ("ready", "defend", "hold", "drop")),
        Form("PIECE withdraw NUMBER", "b withdraw 4"),
        Form("PIECE advance NUMBER?", "a advance"),
        Form("delay", "delay"),
        status_form(overruling.SWITCHES),
        *FORMS,
    )
