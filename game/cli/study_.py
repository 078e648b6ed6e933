"""`wartable study`."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from game.cli import options

FAILED, INTERRUPTED = 1, 130


@click.command()
@click.argument("scenario")
@click.option("-n", "--battles", default=200, show_default=True, metavar="N", help="Battles for each variant.")
@click.option("--ai", multiple=True, metavar="SIDE=LEVEL", help="The level that plays a side; by default captain.")
@options.seed
@options.settings
@click.option(
    "--vary", multiple=True, metavar="KEY=A,B", help="Try each value, on the same seeds. Several are crossed."
)
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Battles at once; by default one for each core.")
@click.option("--cluster", metavar="ADDRESS", help="Fight on the workers of this Dask scheduler.")
@options.as_json
@click.option("--csv", type=Path, metavar="FILE", help="Write a row for each battle here.")
@click.option("--report", type=Path, metavar="FILE.html", help="Write a page with charts here.")
def command(
    scenario: str,
    battles: int,
    ai: tuple[str, ...],
    seed: int | None,
    settings: tuple[str, ...],
    vary: tuple[str, ...],
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    csv: Path | None,
    report: Path | None,
) -> None:
    """Play a scenario many times, and compare variants of it."""
    from game.cli.printing import safe
    from game.files import library
    from game.study import table
    from game.study.cluster import Cluster
    from game.study.crew import Crew, CrewLost, Local, play
    from game.study.drafts import Draft
    from game.study.findings import Findings
    from game.study.plan import draw_up
    from game.study.sheet import Sheet

    if jobs and cluster is not None:
        options.warn("--jobs has no effect with --cluster, where each of the workers' threads fights one battle.")
    plan = draw_up(scenario, battles, seed, settings, vary, ai)
    findings, source, lost = Findings(plan), library.locate(scenario), False
    with ExitStack() as stack:
        stop = stack.enter_context(_interruptible())
        rows = csv and stack.enter_context(closing(Draft("--csv", csv, [source])))
        page = report and stack.enter_context(closing(Draft("--report", report, filter(None, (source, csv)))))
        sheet = rows and Sheet(plan, rows.file)
        crew: Crew = Local(jobs) if cluster is None else Cluster(cluster, options.warn)
        with closing(crew), _progress(battles * len(plan.variants)) as tick:
            try:
                for fought, results in play(plan, crew, stop.is_set, tick):
                    findings.add(fought, results)
                    if rows and sheet:
                        with rows.writing():
                            sheet.add(fought, results)
            except CrewLost as error:
                lost = True
                options.warn(safe(str(error)))
        study = findings.data()
        try:
            if rows and findings.battles:
                rows.keep()
            if page and findings.battles:
                from game.study.report import page as render

                with page.writing():
                    page.file.write(render(study))
                page.keep()
        finally:
            if as_json:
                options.print_json(study)
            else:
                options.say("\n".join(map(safe, table.lines(study))))
    if as_json and study["failed"]:
        options.warn(f'Failed battles: {study["failed"]:,}. Their seeds are under "failures".')
    if lost or study["failed"] or findings.battles < battles:
        sys.exit(INTERRUPTED if stop.is_set() else FAILED)


@contextmanager
def _interruptible() -> Iterator[threading.Event]:
    """Ctrl-C only asks the study to stop, so that it is never caught with a result half counted."""
    stop = threading.Event()
    before = {kind: signal.signal(kind, lambda *_: stop.set()) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import console, progress

    columns = "Fighting", progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
