import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from game.study.skirmish import as_toml
from tests.staging import tables, unit


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "Ogre's duel.toml"
    path.write_text(as_toml(tables([unit("a", (2, 2), 6)], [unit("b", (3, 2), 6)], rounds=6)))
    return path


class Programs:
    """Starts Python modules as programs, and stops those that are left."""

    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *words, heard=True, **variables):
        output = subprocess.PIPE if heard else subprocess.DEVNULL
        self.started.append(
            psutil.Popen(
                [sys.executable, "-m", *map(str, words)],
                stdout=output,
                stderr=output,
                text=True,
                cwd=self.folder,
                env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | variables,
                start_new_session=True,
            )
        )
        return self.started[-1]

    def until(self, found):
        for _ in range(3000):
            if value := found():
                return value
            time.sleep(0.02)
        pytest.fail("it never happened")

    def under_way(self, sheet):
        """Waits until some battles have been written to the draft of a CSV file."""
        self.until(lambda: any(draft.stat().st_size for draft in sheet.parent.glob(f".{sheet.name}.*")))

    def ended(self, processes):
        def alive(process):
            try:
                return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return False

        return self.until(lambda: not any(map(alive, processes)))


@pytest.fixture
def programs(tmp_path):
    made = Programs(tmp_path)
    yield made
    for process in made.started:
        if process.poll() is None:
            process.kill()
        process.communicate()
