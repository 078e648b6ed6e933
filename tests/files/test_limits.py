"""Past each stated limit the refusal names it, and costs no more than a look through what was written."""

import cProfile
import pstats

import pytest
from click.testing import CliRunner

from game.api import open_battle
from game.cli import wartable
from game.engine.errors import BadInput
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study.skirmish import skirmish
from tests.rules.mass import staging as mass
from tests.rules.platoon import staging as platoon
from tests.staging import tables, unit, wall

FEW_CALLS, A_PIECE = 60_000, 40  # a few hundredths of a second, and a glance at each entry


def biting(dice):
    return mass.scenario([mass.guards(attacks=[{"name": "bite", "bonus": 1, "damage": dice}])])


PAST = {
    "map size": (lambda n: tables(map={"size": [201 * n, 201 * n]}), "200"),
    "map letters": (lambda n: tables(map={"terrain": ("." * 201 + "\n") * 10 * n}), "200x200"),
    "sides": (lambda n: tables(more_sides=[{"id": f"s{k}"} for k in range(7 * n)]), "8 sides"),
    "pieces": (lambda n: tables([unit(f"u{k}", None) for k in range(2000 * n)]), "2,000"),
    "walls": (lambda n: tables(structure=[wall([[k % 14, 9] for k in range(2000 * n)])]), "2,000"),
    "troops": (lambda n: mass.scenario([mass.guards(troops=50_001 * n)]), "50,000"),
    "rounds": (lambda n: tables(rounds=1001 * n), "1,000"),
    "dice": (lambda n: biting(f"{101 * n}d6"), "100"),
    "dice in all": (lambda n: biting(f"60d6 + {41 * n}d4"), "100"),
    "platoon dice": (lambda n: platoon.scenario([platoon.general("g", (5, 7), damage=f"{101 * n}d6")]), "100"),
}


def refusal(work, *words):
    """The message, and how many calls it took."""
    with pytest.raises(BadInput):
        work(*words)  # once for the imports and the rosters
    with cProfile.Profile() as profile, pytest.raises(BadInput) as error:
        work(*words)
    return str(error.value), pstats.Stats(profile).total_calls


@pytest.mark.parametrize("times", [1, 10])
@pytest.mark.parametrize("limit", PAST)
def test_a_scenario_past_a_limit(limit, times):
    make, named = PAST[limit]
    message, calls = refusal(read_scenario, make(times))
    assert named in message
    assert calls < FEW_CALLS + A_PIECE * 2000 * times * (named == "2,000")


@pytest.mark.parametrize(("name", "megabytes"), [("big.toml", 5), ("big.battle", 200)])
def test_a_file_past_its_limit_is_not_read(tmp_path, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 1_000_000 + 1)
    message, calls = refusal(open_battle, tmp_path / name)
    assert f"the limit is {megabytes} MB" in message
    assert calls < FEW_CALLS


@pytest.mark.parametrize(("units", "size", "named"), [(10**6, None, "1,000"), (4, (10**6, 10**6), "200")])
def test_the_generator_past_a_limit(units, size, named):
    message, calls = refusal(skirmish, rulebook("battalion"), units, size)
    assert named in message
    assert calls < FEW_CALLS


def test_orders_from_a_pipe_past_the_limit_are_refused_and_not_cut_short():
    result = CliRunner().invoke(wartable, ["run", "beacon-hill", "--orders", "-"], input="#" * 5_000_001)
    assert (result.exit_code, result.stderr) == (2, "standard input: it is longer than the limit of 5 MB\n")
