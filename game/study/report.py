"""A study as one HTML page that needs nothing else."""

from game import __version__
from game.study import wording
from game.study.templates import template


def page(study: wording.Data) -> str:
    lengths = [
        (int(rounds), count) for variant in study["variants"] for rounds, count in variant["rounds"]["counts"].items()
    ]
    return template("report.html").render(
        study=study,
        say=wording,
        version=__version__,
        longest=max([1, *(rounds for rounds, _ in lengths)]),
        commonest=max([1, *(count for _, count in lengths)]),
    )
