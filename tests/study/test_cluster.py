import json
import socket
import sys

import pytest
from click.testing import CliRunner

from game import api
from game.cli import wartable
from game.study import cluster
from game.study.skirmish import as_toml
from tests.staging import tables, unit

PRIVATE = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def refusal(duel, address):
    result = CliRunner().invoke(wartable, ["study", str(duel), "--cluster", address], catch_exceptions=False)
    assert result.exit_code == 2
    return result.stderr


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_without_dask_it_says_how_to_install_it(duel, closed_port, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in refusal(duel, closed_port)


def test_a_scheduler_that_is_not_there(duel, closed_port, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    assert f"--cluster {closed_port}: no scheduler answers" in refusal(duel, closed_port)


def test_workers_need_no_files_and_one_is_stopped_midway_and_then_the_scheduler(programs, duel, home, tmp_path):
    pytest.importorskip("distributed")
    (home / "rosters").mkdir(parents=True)
    (home / "rosters" / "own.toml").write_text('rulebook = "battalion"\n[[type]]\nname = "Own"\nunits = 5\n')
    path, sheet, card = tmp_path / "own.toml", tmp_path / "s.csv", tmp_path / "scheduler.json"
    path.write_text(as_toml(tables([{"id": "a", "type": "own", "at": [2, 2]}], [unit("b", (3, 2), 5)], rounds=4)))
    away = {"heard": False, "WARTABLE_HOME": str(tmp_path / "elsewhere"), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    scheduler = programs.start("dask", "scheduler", *PRIVATE, "--port", 0, "--scheduler-file", card, **away)
    options = *PRIVATE, "--scheduler-file", card, "--nthreads", 1, "--no-nanny"
    workers = [programs.start("dask", "worker", *options, **away) for _ in range(2)]
    expected = api.study(path, 80, seed=1, vary={"red.pro": [0, 2]}, jobs=1)
    programs.until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
    address = json.loads(card.read_text())["address"]

    words = "-n", 80, "--seed", 1, "--vary", "red.pro=0,2", "--json", "--csv", sheet, "--cluster", address
    study = programs.start("game", "study", path, *words)
    fighters = programs.until(workers[0].children)
    path.unlink()
    programs.under_way(sheet)
    assert study.poll() is None
    workers[0].kill()
    printed, complaints = study.communicate()
    assert (study.returncode, "Traceback" in complaints) == (0, False)
    assert json.loads(printed) == expected
    assert workers[1].children()
    assert programs.ended(fighters)

    study = programs.start("game", "study", duel, "-n", 100_000, "--json", "--csv", sheet, "--cluster", address)
    programs.under_way(sheet)
    scheduler.kill()
    printed, complaints = study.communicate()
    assert (study.returncode, complaints) == (1, f"--cluster {address}: the scheduler has stopped answering\n")
    assert 0 < json.loads(printed)["battles"] < 100_000
