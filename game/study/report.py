"""A study as one HTML page that needs nothing else."""

from pathlib import Path

import jinja2

from game import __version__
from game.study import wording


def page(study: wording.Data) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    lengths = [
        (int(rounds), count) for variant in study["variants"] for rounds, count in variant["rounds"]["counts"].items()
    ]
    return pages.get_template("report.html").render(
        study=study,
        say=wording,
        version=__version__,
        longest=max([1, *(rounds for rounds, _ in lengths)]),
        commonest=max([1, *(count for _, count in lengths)]),
    )
