"""Least costs and cheapest ways, for every board."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain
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


def costs_to(goals: Iterable[N], neighbours: Mapping[N, Iterable[N]], entering: Mapping[N, int]) -> dict[N, int]:
    """The least cost from each node to a goal, in no set order. A whole ring at a time, so it is quicker than `search`.

    Only the nodes in `entering` can be crossed; a goal that is not among them costs 1 to enter.
    """
    cost: dict[N, int] = {}
    entered: dict[int, list[N]] = defaultdict(list)  # by the cost of getting to a goal through them
    ring, unreached, spent = set(goals), set(entering), 0
    while ring or entered:
        unreached -= ring
        for node in ring:
            cost[node] = spent
            entered[spent + entering.get(node, 1)].append(node)
        spent += 1
        ring = unreached.intersection(chain.from_iterable(map(neighbours.__getitem__, entered.pop(spent, ()))))
    return cost


def trace(came_from: dict[N, N], end: N) -> tuple[N, ...]:
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))
