"""Intervals, and telling a difference from noise. Only running sums are kept."""

import math
from dataclasses import dataclass
from statistics import NormalDist

DOUBT = 0.05


def bound(claims: int = 1) -> float:
    """How many standard errors leave a chance of 5% that any of so many claims is false (Bonferroni)."""
    return NormalDist().inv_cdf(1 - DOUBT / 2 / claims)


def wilson(successes: float, trials: int, claims: int = 1) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if not trials:
        return 0.0, 1.0
    rate, spread = successes / trials, bound(claims) ** 2 / trials
    half = math.sqrt(spread * (rate * (1 - rate) + spread / 4))
    return max(0.0, (rate + spread / 2 - half) / (1 + spread)), min(1.0, (rate + spread / 2 + half) / (1 + spread))


@dataclass(slots=True)
class Sums:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value * value

    @property
    def mean(self) -> float:
        return self.total / max(1, self.count)

    @property
    def margin(self) -> float | None:
        """Half the 95% interval of the mean."""
        if self.count < 2:
            return None
        freedom, z = self.count - 1, bound()
        student = {1: 12.71, 2: 4.3}.get(freedom, z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3)
        return student * math.sqrt(max(0.0, self.squares - self.total * self.mean) / freedom / self.count)

    def noise(self, claims: int, grain: float) -> float:
        """For differences between paired battles: how far from 0 chance alone could take their mean.

        If the variants were alike, each difference could as well have had the other sign, so the variance of the
        total is the sum of the squares. For wins this is McNemar's test. One more difference, of the size `grain`,
        keeps a handful of battles from seeming sure.
        """
        return bound(claims) * math.sqrt(self.squares + grain**2) / max(1, self.count)
