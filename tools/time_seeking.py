"""Times seeking in replays, with the frame that follows: `python tools/time_seeking.py RECORD...`."""

import random
import statistics
import sys
import time
from pathlib import Path

from game.client.launch import unseen_app
from game.client.scenes.replay import Replay
from game.files.records import load_record

SEEKS = 40


def main() -> None:
    app = unseen_app((1920, 1080))
    for path in map(Path, sys.argv[1:]):
        began = time.process_time()
        app.scene = replay = Replay(app, load_record(path), playing=False)
        app.frame(0)
        opened = time.process_time() - began
        frames = 0
        while not (replay.rehearsal.done or replay.camera.far):
            app.frame(1 / 60)
            frames += 1
        times = []
        for step in random.Random(1).choices(range(replay.last + 1), k=SEEKS):
            replay.seek(step)
            began = time.process_time()
            app.frame(0)
            times.append(1000 * (time.process_time() - began))
        print(
            f"{path.name}: {replay.last:,} steps; opens in {opened:.2f} s; ready in {frames} frames; "
            f"seeks in {statistics.median(times):.0f} ms, at worst {max(times):.0f} ms"
        )
    app.close()


if __name__ == "__main__":
    main()
