"""Keys, as the game's teaching names them."""

import re

from game.client.hud.canvas import key_name


def named(key: str) -> str:
    """What to press for the usual key `key`."""
    return key_name(key)


def filled(text: str) -> str:
    """With each key in braces, such as {space}, named."""
    return re.sub(r"\{([^{}]+)\}", lambda found: named(found[1]), text)
