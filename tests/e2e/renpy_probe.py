"""Runs inside Ren'Py, where scripts know it as `probe`. As a program, it starts Ren'Py.

The clock stands still, except that it takes one step after each frame. So every run draws the same
pictures, however slow the machine is.
"""

import ast
import json
import os
import runpy
import sys
from pathlib import Path

FRAME = 1 / 60
UNWATCHED_STEP = 0.1  # for pauses and transitions that no plan looks at

now = 1000.0
heard = []  # (channel, file, loop) of every sound that was started
memory = {}  # for scripts: neither saved nor rolled back, and it outlives a reload

_plan = None
_waiting = None
_clicks = []


def wait(seconds=0.0, step=FRAME):
    """An interaction that draws a frame now, and one each step. Rollback can stop at it."""
    global _waiting
    import renpy

    _waiting = _ticks(seconds, step)
    renpy.ui.interact(type="probe")
    renpy.exports.checkpoint(True)


def plan(steps, step=FRAME):
    """Acts as the player in the script's own interactions, such as say lines and menus.

    `steps` is a generator that runs after a frame is drawn. It yields the seconds to let pass, and
    0 for another frame. Without a plan each say line is dismissed at once.
    """
    global _plan
    _plan = (tick for seconds in steps for tick in _ticks(seconds, step) if tick or not seconds)


def click(value=True):
    """For a plan: ends the interaction at the next yield. A menu takes the choice's index."""
    _clicks.append(value)


def shot(name):
    """Saves the last frame that was drawn."""
    import renpy

    assert renpy.exports.screenshot(str(_output() / f"{name}.png"))


def note(name, value):
    """Hands a JSON value to the test."""
    with (_output() / "notes.jsonl").open("a") as file:
        print(json.dumps([name, value], default=list), file=file)


def finish():
    """Ends the run. So does the end of the script."""
    import renpy

    note("finished", True)
    renpy.exports.quit()


def _output():
    return Path(os.environ["PROBE_OUTPUT"])


def _ticks(seconds, step):
    count = max(round(seconds / step), 1 if seconds else 0)
    yield from [seconds / max(count, 1)] * count
    yield 0


def _after_frame():
    global now, _plan, _waiting
    import renpy

    in_with = renpy.game.interface.trans_pause  # which leaves the last interaction's type in place
    kind = "with" if in_with else renpy.game.context().info._current_interact_type
    if kind == "probe":
        tick = next(_waiting)
        if not tick:
            click()
    elif _plan:
        tick = next(_plan, None)
        if tick is None:
            _plan = None
    else:
        tick = 0 if kind == "say" else UNWATCHED_STEP
        if not tick:
            click()
    now += tick or 0
    if _clicks:
        renpy.exports.end_interaction(_clicks.pop())


def install():
    """Called at init, and so again after each reload."""
    import renpy

    play = renpy.audio.music.play

    def recorded_play(filenames, channel="music", loop=None, **options):
        heard.append((channel, filenames, bool(loop)))
        return play(filenames, channel=channel, loop=loop, **options)

    renpy.audio.music.play = recorded_play
    renpy.display.core.get_time = lambda: now
    renpy.test.testexecution.execute = _after_frame
    renpy.config.needs_redraw_callbacks.append(lambda: True)


def _launch():
    """Python 3.11 refuses nodes that end before they start, which Ren'Py 8.0 makes for screens."""
    fix_missing_locations = ast.fix_missing_locations

    def fix_ends_too(tree):
        for node in ast.walk(fix_missing_locations(tree)):
            if hasattr(node, "lineno"):
                start = node.lineno, node.col_offset
                end = node.end_lineno, node.end_col_offset
                node.end_lineno, node.end_col_offset = max(start, end)
        return tree

    ast.fix_missing_locations = fix_ends_too
    sys.argv[0] = os.environ.get("RENPY_PY", "/usr/games/renpy")
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    _launch()
