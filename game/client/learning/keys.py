"""Keys, as the game's teaching names them."""

import re

from game.client.hud.keys import key_name


def filled(text: str) -> str:
    """With each usual key in braces, such as {space}, named as the player has bound it."""
    return re.sub(r"\{([^{}]+)\}", lambda found: key_name(found[1]), text)
