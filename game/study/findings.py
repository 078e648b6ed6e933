"""Adds up a study's battles as they come, and gives its findings as plain data."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from game.engine.state import DRAW
from game.engine.world import Entity
from game.study.bout import Bout, Deeds
from game.study.noise import Sums, wilson
from game.study.plan import Plan, Variant
from game.study.worker import Result

Measure = tuple[str, Entity | None]  # what is compared, and whose
GRAINS = {"wins": 1.0, "rounds": 1.0, "losses": 0.05}  # a small difference between two battles in each


def _mean(sums: Sums) -> dict[str, float | None]:
    margin = sums.margin
    return {"mean": round(sums.mean, 4) if sums.count else None, "margin": margin and round(margin, 4)}


def _measures(variant: Variant, bout: Bout) -> dict[Measure, float]:
    return {
        **{("wins", team): float(bout.winner == team) for team in variant.teams},
        ("rounds", None): bout.rounds,
        **{("losses", side): share for side, share in bout.losses.items()},
    }


class Tally:
    """One variant's battles."""

    def __init__(self, variant: Variant) -> None:
        self.variant, self.winners, self.lengths = variant, Counter[str](), Counter[int]()
        self.rounds, self.losses = Sums(), {side: Sums() for side in variant.players}
        self.deeds = {unit.id: Deeds(0, 0, 0, 0, 0) for unit in variant.scenario.units}
        self.examples: dict[str, int] = {}  # the first seed with each result
        self.failures: list[tuple[int, str]] = []

    def add(self, seed: int, result: Result) -> None:
        if isinstance(result, str):
            self.failures.append((seed, result))
            return
        self.winners[result.winner] += 1
        self.lengths[result.rounds] += 1
        self.rounds.add(result.rounds)
        self.examples.setdefault(result.winner, seed)
        for side, share in result.losses.items():
            self.losses[side].add(share)
        for unit, deeds in result.deeds.items():
            self.deeds[unit] = Deeds(*map(sum, zip(self.deeds[unit], deeds, strict=True)))

    def favourite(self) -> Entity | None:
        """The team that wins more than its share of the decided battles, beyond the noise."""
        teams = self.variant.teams
        best, decided = max(teams, key=lambda team: self.winners[team]), self.rounds.count - self.winners[DRAW]
        least, _ = wilson(self.winners[best], decided, 1 if len(teams) == 2 else len(teams))
        return best if least > 1 / len(teams) else None

    def data(self, plan: Plan) -> dict[str, Any]:
        variant, fought = self.variant, self.rounds.count
        return {
            "varied": variant.varied,
            "label": variant.label,
            "sides": {
                each.id: {
                    "name": each.side.name,
                    "team": each.side.team,
                    "colour": each.side.colour,
                    "ai": variant.players[each.id],
                }
                for each in variant.scenario.sides
            },
            "finished": fought,
            "wins": {team: self.winners[team] for team in variant.teams},
            "draws": self.winners[DRAW],
            "rates": {
                result: {
                    "rate": round(self.winners[result] / fought, 4) if fought else None,
                    "interval": [round(end, 4) for end in wilson(self.winners[result], fought)],
                }
                for result in (*variant.teams, DRAW)
            },
            "favours": self.favourite(),
            "rounds": _mean(self.rounds) | {"counts": {str(n): self.lengths[n] for n in sorted(self.lengths)}},
            "losses": {side: _mean(sums) for side, sums in self.losses.items()},
            "units": {
                unit.id: {"side": unit.side, "name": unit.name}
                | {name: round(total / max(1, fought), 4) for name, total in self.deeds[unit.id]._asdict().items()}
                for unit in variant.scenario.units
            },
            "replay": plan.replay(variant, plan.seed),
            "examples": {
                result: {"seed": seed, "replay": plan.replay(variant, seed)} for result, seed in self.examples.items()
            },
            "failures": [
                {"seed": seed, "error": error, "replay": plan.replay(variant, seed)} for seed, error in self.failures
            ],
        }


class Findings:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.battles = plan, 0
        self.tallies = [Tally(variant) for variant in plan.variants]
        self.pairs: dict[tuple[int, int], defaultdict[Measure, Sums]] = {  # those that differ in one key at most
            (first, second): defaultdict(Sums)
            for (first, one), (second, other) in combinations(enumerate(plan.variants), 2)
            if len(one.written.items() - other.written.items()) <= 1
        }

    def add(self, seed: int, results: Sequence[Result]) -> None:
        """One seed's result in every variant."""
        self.battles += 1
        measures = []
        for tally, result in zip(self.tallies, results, strict=True):
            tally.add(seed, result)
            measures.append({} if isinstance(result, str) else _measures(tally.variant, result))
        for (first, second), differences in self.pairs.items():
            for measure, value in measures[first].items():
                if measure in measures[second]:
                    differences[measure].add(measures[second][measure] - value)

    def comparisons(self) -> list[dict[str, Any]]:
        claims, found = sum(map(len, self.pairs.values())), []
        for (first, second), differences in self.pairs.items():
            listed = [
                {
                    "measure": measure,
                    "side": side,
                    "difference": round(sums.mean, 4),
                    "noise": round(noise := sums.noise(claims, GRAINS[measure]), 4),
                    "within_noise": abs(sums.mean) <= noise,
                }
                for (measure, side), sums in differences.items()
            ]
            quiet = all(each["within_noise"] for each in listed)
            found.append({"from": first, "to": second, "within_noise": quiet, "differences": listed})
        return found

    def data(self) -> dict[str, Any]:
        plan, scenario = self.plan, self.plan.variants[0].scenario
        return {
            "scenario": scenario.name,
            "rulebook": scenario.rulebook,
            "battles": self.battles,
            "planned": plan.battles,
            "seed": plan.seed,
            "set": list(plan.settings),
            "failed": sum(len(tally.failures) for tally in self.tallies),
            "variants": [tally.data(plan) for tally in self.tallies],
            "comparisons": self.comparisons(),
        }
