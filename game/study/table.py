"""A study as lines for the terminal."""

from collections.abc import Iterator, Sequence

from game.engine.names import counted
from game.study import wording
from game.study.wording import Data

MOST_UNIT_TABLES, MOST_FAILURES = 4, 10


def _columns(rows: Sequence[Sequence[str]], words: int) -> Iterator[str]:
    """The first columns are words, and the rest figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(cell.ljust(width) if at < words else cell.rjust(width) for at, (cell, width) in cells).rstrip()


def lines(study: Data) -> Iterator[str]:
    variants = study["variants"]
    yield from (f"{study['scenario']} ({study['rulebook']})", wording.scope(study))
    if not study["battles"]:
        return
    if len(variants) <= MOST_UNIT_TABLES:
        for variant in variants:
            yield from ("", f"Units in an average battle, {variant['label']}", *_units(variant))
    else:
        yield from ("", "For what each unit did in so many variants, use --json or --report.")
    yield from ("", "Results, with 95% intervals", *_results(variants), "")
    if len(variants) == 1:
        yield wording.balance(variants[0])
    for pair, verdict, _ in wording.comparisons(study):
        yield from (f"{pair}:", f"  {verdict}")
    yield from ("", "To fight a battle again, put its seed in:")
    yield from (f"  {variant['replay']}" for variant in variants)
    if study["failed"]:
        yield from ("", f"{counted(study['failed'], 'battle')} failed, and the figures leave them out:")
        for variant in variants:
            yield from _failures(variant)


def _results(variants: list[Data]) -> Iterator[str]:
    results = {wording.team(variant, team): None for variant in variants for team in variant["wins"]}
    sides = {side: None for variant in variants for side in variant["sides"]}
    rows = [
        ["variant", *(f"{team} wins" for team in results), "draws", "rounds", *(f"{side} losses" for side in sides)]
    ]
    for variant in variants:
        rates = {wording.team(variant, result): wording.rate(rate) for result, rate in variant["rates"].items()}
        losses = {side: wording.mean(share, share=True) for side, share in variant["losses"].items()}
        rows.append(
            [
                variant["label"],
                *(rates.get(result, "-") for result in (*results, "draw")),
                wording.mean(variant["rounds"]),
                *(losses.get(side, "-") for side in sides),
            ]
        )
    return _columns(rows, 1)


def _units(variant: Data) -> Iterator[str]:
    units = variant["units"]
    harms = {"dealt": "dealt", **wording.special_harms(variant), "taken": "taken"}
    rows = [
        [unit["side"], piece, unit["name"], *(f"{unit[harm]:.1f}" for harm in harms), f"{unit['survived']:.0%}"]
        for piece, unit in units.items()
    ]
    return _columns([["side", "id", "name", *harms.values(), "survived"], *rows], 3)


def _failures(variant: Data) -> Iterator[str]:
    for failure in variant["failures"][:MOST_FAILURES]:
        yield from (f"  seed {failure['seed']}, {variant['label']}: {failure['error']}", f"    {failure['replay']}")
    if more := variant["failures"][MOST_FAILURES:]:
        yield f"  and, {variant['label']}, seeds {', '.join(str(failure['seed']) for failure in more)}"
