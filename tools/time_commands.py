"""Times each command in each rulebook, with a usual army and with ten times as many units. It prints CPU seconds."""

import os
import subprocess
import sys
import tempfile

from game import rules

SIZES = 12, 120
COMMANDS = {
    "new": "new {book} -o s.toml --units {units} --seed 77 --force",
    "check": "check s.toml",
    "run, 3 rounds": "run s.toml --seed 77 --set rounds=3 --save s.battle",
    "show": "show s.battle --json",
    "show --png": "show s.battle --png s.png",
    "show --report": "show s.battle --report s.html",
}


def seconds(words: str, folder: str) -> float:
    before, environment = os.times(), os.environ | {"WARTABLE_HOME": folder}
    command = [sys.executable, "-m", "game", *words.split()]
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    rows = {name: [] for name in COMMANDS}
    for book in rules.names():
        for units in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                for name, words in COMMANDS.items():
                    rows[name].append(seconds(words.format(book=book, units=units), folder))
    print(f"{'':14}", *(f"{book:>12}" for book in rules.names()))
    for name, times in rows.items():
        print(
            f"{name:14}",
            *(f"{small:.2f} / {large:.2f}".rjust(12) for small, large in zip(times[::2], times[1::2], strict=True)),
        )


if __name__ == "__main__":
    main()
