"""A study's findings in words, for the terminal and the page alike."""

from typing import Any

from game.engine.names import counted
from game.engine.state import DRAW

Data = dict[str, Any]
MOST_COMPARISONS = 20
NOISE = (
    "Variants that differ in one key are compared seed by seed. The noise is set so that, if no variant mattered, "
    "only one study in twenty would claim any difference. A smaller real difference needs more battles."
)


def scope(study: Data) -> str:
    battles, variants, seed = study["battles"], study["variants"], study["seed"]
    players = ", ".join(f"{side} by {known['ai']}" for side, known in variants[0]["sides"].items())
    text: str = counted(battles, "battle") + f" for each of {len(variants)} variants" * (len(variants) > 1)
    text += f", seeds {seed} to {seed + battles - 1}" if battles > 1 else f", seed {seed}" * battles
    text += f"; {players}" + "".join(f"; {setting}" for setting in study["set"]) + "."
    return text + (f" Stopped early: {study['planned']:,} were planned." if battles < study["planned"] else "")


def team(variant: Data, result: str) -> str:
    allies = (side for side, known in variant["sides"].items() if known["team"] == result)
    return "draw" if result == DRAW else " + ".join(allies)


def rate(figure: Data) -> str:
    low, high = figure["interval"]
    return "-" if figure["rate"] is None else f"{figure['rate']:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def mean(figure: Data, share: bool = False) -> str:
    if figure["mean"] is None:
        return "-"
    margin = "" if figure["margin"] is None else f" ±{figure['margin'] * (100 if share else 1):.1f}"
    return (f"{figure['mean']:.0%}" if share else f"{figure['mean']:.1f}") + margin


def special_harms(variant: Data) -> dict[str, str]:
    """The kinds of harm that only some battles have, each with its heading."""
    kinds = (kind for kind in ("to_heroes", "to_walls") if any(unit[kind] for unit in variant["units"].values()))
    return {kind: kind.replace("_", " ") for kind in kinds}


def balance(variant: Data) -> str:
    if variant["favours"]:
        return f"It favours {team(variant, variant['favours'])}, beyond the noise."
    return "Any edge that a side has is within the noise."


def _difference(variant: Data, found: Data) -> str:
    if found["measure"] == "rounds":
        return f"length {found['difference']:+.1f} rounds (noise ±{found['noise']:.1f})"
    whose = team(variant, found["side"]) if found["measure"] == "wins" else found["side"]
    return f"{whose} {found['measure']} {100 * found['difference']:+.0f} points (noise ±{100 * found['noise']:.0f})"


def comparisons(study: Data) -> list[tuple[str, str, bool]]:
    """What was compared, the verdict, and whether it is beyond the noise. Those that are come first."""
    told = []
    ranked = sorted(study["comparisons"], key=lambda pair: pair["within_noise"])
    for pair in ranked[:MOST_COMPARISONS]:
        first, second = study["variants"][pair["from"]], study["variants"][pair["to"]]
        clear = [_difference(second, each) for each in pair["differences"] if not each["within_noise"]]
        wins = [each for each in pair["differences"] if each["measure"] == "wins"]
        if not wins:
            verdict = "No seed was finished in both."
        elif clear:
            rest = " The rest is within the noise." * (len(clear) < len(pair["differences"]))
            verdict = f"A real difference: {'; '.join(clear)}.{rest}"
        elif all(each["noise"] >= 1 for each in wins):
            verdict = "Within the noise: with so few battles, any difference in wins would be."
        else:
            widest = max(wins, key=lambda each: abs(each["difference"]))
            verdict = f"Within the noise, in wins, length and losses: {_difference(second, widest)}."
        told.append((f"From {first['label']} to {second['label']}", verdict, bool(clear)))
    if more := ranked[MOST_COMPARISONS:]:
        real = sum(not pair["within_noise"] for pair in more)
        verdict = f"{real} beyond the noise, and {len(more) - real} within it. --json lists them."
        told.append((counted(len(more), "more pair"), verdict, bool(real)))
    return told
