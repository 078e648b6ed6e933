import os
from pathlib import Path

import pytest
from hypothesis import settings

import game.rules

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
game.rules.__path__.append(str(Path(__file__).parent / "rulebooks"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The player's folder, with a name that is not ASCII."""
    folder = tmp_path / "Łódź дом"
    monkeypatch.setenv("WARTABLE_HOME", str(folder))
    return folder
