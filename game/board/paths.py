"""Least costs and cheapest ways, for every board."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def search(
    starts: Iterable[N], steps: Callable[[N, int], Iterable[tuple[N, int]]], limit: int | None = None
) -> tuple[dict[N, int], dict[N, N]]:
    """The least cost of every node in reach, and the node that each is reached from.

    `steps(node, spent)` gives each next node with the total spent on getting there, which must be more.
    """
    cost = dict.fromkeys(starts, 0)
    came_from: dict[N, N] = {}
    buckets: dict[int, list[N]] = defaultdict(list, {0: list(cost)})
    spent, beyond = 0, sys.maxsize if limit is None else limit + 1
    while buckets and spent + 1 < beyond:
        for node in buckets.pop(spent, ()):
            if cost[node] == spent:
                for following, total in steps(node, spent):
                    if total < cost.get(following, beyond):
                        cost[following], came_from[following] = total, node
                        buckets[total].append(following)
        spent += 1
    return cost, came_from


class CostsTo(Mapping[N, int]):
    """The least cost from each node to a goal, in no set order. It spreads a ring at a time, as far as it is asked.

    Only the nodes in `entering` can be crossed; a goal that is not among them costs 1 to enter.
    """

    def __init__(self, goals: Iterable[N], neighbours: Mapping[N, Iterable[N]], entering: Mapping[N, int]) -> None:
        self._neighbours, self._entering = neighbours, entering
        self._cost: dict[N, int] = {}
        self._entered: dict[int, list[N]] = defaultdict(list)  # by the cost of getting to a goal through them
        self._reach(goals, 0)

    def _reach(self, ring: Iterable[N], spent: int) -> None:
        cost, entered, entering = self._cost, self._entered, self._entering
        for node in ring:
            cost[node] = spent
            entered[spent + entering.get(node, 1)].append(node)

    def _spread(self) -> None:
        spent = min(self._entered)
        near = set[N]().union(*[self._neighbours[node] for node in self._entered.pop(spent)])
        self._reach(filter(self._entering.__contains__, near.difference(self._cost)), spent)

    def _whole(self) -> dict[N, int]:
        while self._entered:
            self._spread()
        return self._cost

    def __getitem__(self, node: N) -> int:
        while node not in self._cost and self._entered and node in self._entering:
            self._spread()
        return self._cost[node]

    def __bool__(self) -> bool:
        return bool(self._cost)

    def __iter__(self) -> Iterator[N]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())


def trace(came_from: dict[N, N], end: N) -> tuple[N, ...]:
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))
