"""`wartable odds`."""

import click

from game.cli import options
from game.engine.errors import concerning


@click.command()
@click.argument("scenario")
@click.argument("order")
@options.orders
@options.seed
@options.settings
@options.dice
@options.as_json
def command(
    scenario: str,
    order: str,
    orders: str | None,
    seed: int | None,
    settings: tuple[str, ...],
    dice: str | None,
    as_json: bool,
) -> None:
    """Give the exact odds of one order, with optional reactions declined."""
    from game.api import open_record
    from game.engine.state import name_of
    from game.engine.story import itemised
    from game.study.script import decline_until, follow

    record = open_record(scenario, seed, settings, options.read_dice(dice))
    options.warn(record.notice)
    battle = record.battle
    if orders is not None:
        text, source = options.read_text(orders)
        follow(battle, text, {}, source, leave_open=True)
    with concerning(f'"{order}"'):
        decline_until(battle, {}, order)
        odds = battle.odds(order)
    if as_json:
        losses = {piece: {str(n): round(p, 12) for n, p in chances.items()} for piece, chances in odds.losses.items()}
        options.print_json(
            {"exact": odds.exact, "losses": losses} | ({"results": odds.results} if odds.results else {})
        )
        return
    for roll in odds.rolls:
        against = ", ".join(filter(None, (itemised(roll.against), *(edge.label for edge in roll.edges))))
        chance = "" if roll.chance is None else f"; {roll.chance:.1%} a roll"
        if against:
            bonus = itemised(roll.modifiers) or "no modifiers"
            options.say(f"{roll.piece or roll.side}, {roll.purpose}: {bonus} against {against}{chance}")
    for piece, chances in odds.losses.items():
        options.say(f"{piece} ({name_of(battle.world, piece)!r}) loses {odds.mean(piece):.2f} on average")
        for loss, chance_of_it in chances.items():
            options.say(f"{loss:6} {chance_of_it:7.2%} {'#' * round(40 * chance_of_it)}")
    for piece, results in odds.results.items():
        options.say(f"{piece}: {', '.join(f'{name} {share:.2%}' for name, share in results.items())}")
    if not odds.losses:
        options.say("Nobody can lose anything by it.")
    if not odds.exact:
        options.say("There are too many outcomes to count, so these odds are sampled.")
