"""Plays the Ren'Py project that the editor exported, and prints what it showed, as JSON.

python play_download.py PROJECT
"""

import json
import sys
from pathlib import Path

import numpy as np
from renpy_engine import Game

WATCHER = """
init python:
    def watch():
        yield 0.1
        probe.note("showing", sorted(tag for tag in renpy.get_showing_tags() if tag.isalpha()))
        probe.shot("first")
        yield 1.0
        probe.shot("later")
        probe.click()
        yield 0

    config.start_callbacks.append(lambda: probe.plan(watch(), 0.5))
"""


def main(project):
    game = Game(project, size=None)
    game.write("watcher.rpy", WATCHER)
    run = game.play()
    first, later = run.shot("first"), run.shot("later")
    seen = {
        "showing": run.notes["showing"],
        "size": [first.shape[1], first.shape[0]],
        "covered": float((np.abs(first - first[0, 0]).max(axis=2) > 16).mean()),
        "moved": float((np.abs(first - later).max(axis=2) > 16).mean()),
    }
    print(json.dumps(seen))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
