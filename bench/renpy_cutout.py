"""What `render()` costs for a cut-out character in Ren'Py, under PyPI's package and under ours.

    ./dev run python bench/renpy_cutout.py

Both packages are loaded in one game, and take turns in every frame.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))

from cutout_games import MUTED
from program import ROOT, Program
from pypi import installed
from renpy_engine import Game

# The clock is this thread's, which leaves out software OpenGL.
TIMED = """
init python:
    import time

    class Timed(renpy.Displayable):
        def __init__(self, figure):
            super().__init__()
            self.figure, self.times = figure, []

        def render(self, *arguments):
            start = time.thread_time()
            result = self.figure.render(*arguments)
            self.times.append(time.thread_time() - start)
            renpy.redraw(self, 0)
            return result

        def visit(self):
            return [self.figure]
"""

SCRIPT = """
init python:
    import types
    import original, renpy_rigging

    original.animation.time = types.SimpleNamespace(time=lambda: probe.now)

    def measure(case, make):
        timed = []
        for package in (original, renpy_rigging):
            pip = package.RigRenderer.from_directory(config.gamedir + "/characters/pip")
            timed.append(Timed(make(pip)))
            renpy.show(package.__name__, what=Transform(timed[-1], zoom=0.25))
        probe.wait(1)
        probe.note(case, [it.times[5:] for it in timed])

    def dressed(pip):
        pip.add_overlay("coat")
        pip.add_attachment("lantern")
        return pip.play_animation("walk", flip_h=True)

    def outlined(pip):
        pip.outline_color = "#fff"
        return dressed(pip)

label start:
    $ measure("A pose", lambda pip: pip.show_pose())
    $ measure("Walking", lambda pip: pip.play_animation("walk"))
    $ measure("With a coat and a lantern", dressed)
    $ measure("And an outline", outlined)
"""


def main():
    with tempfile.TemporaryDirectory() as folder:
        game = Game(Path(folder), (160, 160))
        pip = game.folder / "characters" / "pip"
        pliant = Program(ROOT / "build" / "bin" / "pliant")
        pliant("export", ROOT / "samples" / "pip", "--to", "cutout", "-o", pip)
        shutil.move(pip / "attachments", game.folder)
        game.add_packages("renpy_rigging")
        original = installed("renpy-rigging", "0.4.0") / "renpy_rigging"
        shutil.copytree(original, game.folder / "python-packages" / "original")
        game.write("script.rpy", TIMED + SCRIPT)
        notes = game.play(**MUTED).notes
    print(f"{'Median ms of render()':28}{'PyPI':>8}{'Ours':>8}{'Ratio':>8}")
    for case in (it for it in notes if it != "finished"):
        theirs, ours = (statistics.median(it) * 1000 for it in notes[case])
        print(f"{case:28}{theirs:8.2f}{ours:8.2f}{ours / theirs:8.2f}")


if __name__ == "__main__":
    main()
