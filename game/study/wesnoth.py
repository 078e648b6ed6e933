"""Times Battle for Wesnoth's default AI on work like ours: two mirrored armies on a hex map, with nothing to recruit.

It is run without a window, in a throw-away folder. The scenario itself reads the CPU clock as each side's turn begins
and ends, so starting up is not counted.
"""

import os
import random
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

WIDTH, HEIGHT, GAP, FILES, ROUNDS = 48, 36, 14, 10, 10
TROOPS = "Spearman", "Spearman", "Bowman", "Bowman", "Cavalryman", "Heavy Infantryman"
TERRAIN = {"Gg": 74, "Gs^Fds": 12, "Hh": 8, "Ww": 3, "Mm": 2, "Gg^Vh": 1}  # per cent
READING = '<<std_print("CLOCK {} " .. os.clock() .. " " .. #wesnoth.units.find_on_map{{side = wesnoth.current.side}})>>'
TURN = re.compile(r"^CLOCK began (\S+) (\d+)$(?:(?!CLOCK began).)*?^CLOCK ended (\S+) \d+$", re.MULTILINE | re.DOTALL)


def program() -> str | None:
    """Debian keeps games off the usual path."""
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    found = (shutil.which(name, path=folders) for name in ("wesnoth", "wesnoth-1.18", "wesnoth-1.16"))
    return next(filter(None, found), None)


def _tag(name: str, /, *children: str, **fields: object) -> str:
    return "\n".join([f"[{name}]", *(f"{key}={value}" for key, value in fields.items()), *children, f"[/{name}]"])


def _army(side: int, units: int) -> str:
    front, toward_rear = ((WIDTH - GAP) // 2, -1) if side == 1 else ((WIDTH + GAP) // 2 + 1, 1)
    troops = (
        _tag(
            "unit",
            type=TROOPS[number % len(TROOPS)],
            random_traits="no",
            x=front + toward_rear * (number // FILES),
            y=(HEIGHT - FILES) // 2 + 1 + number % FILES,
        )
        for number in range(units)
    )
    locked = {"faction": "Custom", "faction_lock": "yes", "leader_lock": "yes", "no_leader": "yes", "recruit": ""}
    plain = {"gold": 0, "fog": "no", "shroud": "no", "defeat_condition": "no_units_left"}
    return _tag("side", *troops, side=side, team_name=side, controller="ai", **locked, **plain)


def scenario(units: int) -> str:
    chance = random.Random(1)
    rows = (", ".join(chance.choices([*TERRAIN], [*TERRAIN.values()], k=WIDTH + 2)) for _ in range(HEIGHT + 2))
    clocks = (
        _tag("event", _tag("lua", code=READING.format(word)), name=event, first_time_only="no")
        for event, word in (("side turn", "began"), ("side turn end", "ended"))
    )
    parts = "{DEFAULT_SCHEDULE}", _army(1, units), _army(2, units), *clocks
    battle = _tag("multiplayer", *parts, id="timed", name="timed", turns=ROUNDS, map_data='"' + "\n".join(rows) + '"')
    return f"#ifdef MULTIPLAYER\n{battle}\n#endif\n"


def unit_turn_ms(output: str) -> float | None:
    """Over the turns that were finished, if any were."""
    turns = [(float(ended) - float(began), int(units)) for began, units, ended in TURN.findall(output)]
    return 1000 * sum(seconds for seconds, _ in turns) / sum(units for _, units in turns) if turns else None


def fight(wesnoth: str, units: int, seconds: float) -> str:
    """What it prints in one game, which is stopped after so long."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        add_on = Path(home, "data", "add-ons", "timed")
        add_on.mkdir(parents=True)
        (add_on / "_main.cfg").write_text(scenario(units))
        options = f"--nogui --nosound --nodelay --multiplayer --scenario timed --turns {ROUNDS} --exit-at-end"
        command = [wesnoth, "--userdata-dir", home, "--userconfig-dir", home, *options.split()]
        unseen = {"HOME": home, "XDG_CACHE_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with suppress(subprocess.TimeoutExpired, OSError):
            subprocess.run(
                [*command, "--controller", "1:ai", "--controller", "2:ai"],
                env=os.environ | unseen,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                timeout=seconds,
            )
        output.seek(0)
        return output.read().decode(errors="replace")
