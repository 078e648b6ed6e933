"""Which scripts act out the events of each kind of board."""

from game.client.animation.scripts import Performance
from game.client.animation.square_scripts import SquarePerformance
from game.client.animation.table_scripts import TablePerformance

PERFORMANCES: dict[str, type[Performance]] = {
    "hex": Performance,
    "square": SquarePerformance,
    "table": TablePerformance,
}
