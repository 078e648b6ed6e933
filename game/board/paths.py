"""One bucket-queue Dijkstra for every board."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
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
    spent = 0
    while buckets and (limit is None or spent < limit):
        for node in buckets.pop(spent, ()):
            if cost[node] == spent:
                for following, total in steps(node, spent):
                    if total < cost.get(following, total + 1) and (limit is None or total <= limit):
                        cost[following], came_from[following] = total, node
                        buckets[total].append(following)
        spent += 1
    return cost, came_from


def trace(came_from: dict[N, N], end: N) -> tuple[N, ...]:
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))
