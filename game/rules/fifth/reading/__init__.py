"""Reads the stat blocks that game masters have. Each format becomes drafts, and every draft is finished alike."""

import re
from itertools import islice

from game.engine.errors import BadInput
from game.engine.importing import Reading
from game.rules.fifth.reading import databases, layout, sheets
from game.rules.fifth.reading.finishing import finish

MOST_BLOCKS = 10_000
_FENCE_OR_COMMENT = re.compile(r"^(?:```\w* *|//.*)$", re.MULTILINE)
_JSON = re.compile(r'(?:\[\s*)?\{\s*["}]|\[\s*\]\s*$')


def read_blocks(text: str) -> list[Reading]:
    """One reading for each creature, in order. Raises BadInput for broken JSON or CSV, and past the limit."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    text = _FENCE_OR_COMMENT.sub("", text)
    if _JSON.match(text.lstrip()):
        found = databases.drafts(text)
    elif header := sheets.header(text):
        found = sheets.drafts(text, header)
    else:
        found = layout.drafts(text)
    drafts = list(islice(found, MOST_BLOCKS + 1))
    if len(drafts) > MOST_BLOCKS:
        raise BadInput(f"it has more creatures than the limit of {MOST_BLOCKS:,}")
    return [finish(draft, number) for number, draft in enumerate(drafts, 1)]
