"""The problems that no form can reach, each with the edit that puts it right."""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.engine.state import Grid
from game.files.drafting import edits, ground, tree
from game.files.drafting.survey import Problem
from game.files.drafting.tree import Tables

_STRANGER = re.compile(r'((?:\w+: )*)[Nn]o field "([^"]*)"(?:; did you mean "([^"]*)")?')
_BAD_ID = re.compile(r'Id is |An id is |The id is already taken|"[^"]*" is a word of the orders')


class Remedy(NamedTuple):
    label: str
    apply: Callable[[Tables], Tables]


def remedy(tables: Tables, grid: Grid, problem: Problem) -> Remedy | None:
    if found := _STRANGER.match(problem.text):
        ref, stranger, meant = (*problem.ref, *found[1].lower().split(": ")[:-1]), found[2], found[3]
        table = tree.get(tables, ref) if len(ref) - len(problem.ref) < 2 else None
        if isinstance(table, dict) and stranger in table:
            kept = {meant: table[stranger]} if meant and meant not in table else {}
            label = f'Make it "{meant}"' if kept else f'Remove "{stranger}"'
            return Remedy(label, lambda tables: tree.update(tables, ref, **{stranger: None}, **kept))
    elif len(problem.ref) > 1 and _BAD_ID.match(problem.text):
        name = edits.new_id(tables, str(tree.get(tables, (*problem.ref, "name")) or problem.ref[-2]))
        return Remedy(f'Give it the id "{name}"', lambda tables: tree.update(tables, problem.ref, id=name))
    elif problem.ref == ("map",):
        return Remedy("Keep the map as it is drawn", lambda tables: ground.laid(tables, grid, ground.rows_of(tables)))
    return None
