"""What `render()` costs in Ren'Py: for living characters, and then for cut-outs.

./dev run python bench/renpy_render.py
"""

import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "e2e"))

import renpy_cutout
from cutout_games import MUTED
from program import ROOT, Program
from renpy_characters import PATHS
from renpy_engine import Game

CASES = {"pip": "Pip", "fine": "Pip with a finer mesh", "mika": "Mika"}

# Each walks, blinks and speaks.
SCRIPT = f"""
init python:
    def listen():
        yield 2
        probe.click()
        yield 0

label start:
    python hide:
        for name in {list(CASES)}:
            timed = Timed(pliant.renpy.Living(name, "walk"))
            renpy.scene()
            renpy.show(name, what=timed)
            probe.plan(listen())
            Character(image=name)("Around the rugged rock the ragged rascal ran.")
            probe.note(name, timed.times[5:])
            if pliant.renpy._player.body_type().__name__ == "PosedBody":
                [*_, performer] = pliant.renpy._stage.performers.values()
                probe.note(name + " triangles", len(performer.body.actor.draw_list().indices) // 3)
"""


def write_fine_pip(folder: Path) -> Path:
    """With a grid over her body that brings her to just over 2,000 triangles."""
    shutil.copytree(ROOT / "samples" / "pip", folder)
    document = json.loads((folder / "character.json").read_text())
    side = 26
    vertices = [
        {"x": 143 + 5 * x, "y": 239 + 6 * y, "weights": {"chest": 1 - y / side, "hips": y / side}}
        for y in range(side)
        for x in range(side)
    ]
    corners = [y * side + x for y in range(side - 1) for x in range(side - 1)]
    triangles = [[i, i + step, i + side + 1] for i in corners for step in (1, side)]
    document["geometries"].append({"id": "grid", "vertices": vertices, "triangles": triangles})
    document["parts"].append({"id": "grid"})
    document["meshes"].append({"part": "grid", "geometry": "grid", "art": "coat"})
    (folder / "character.json").write_text(json.dumps(document))
    return folder


def main():
    pliant = Program(ROOT / "build" / "bin" / "pliant")
    with tempfile.TemporaryDirectory() as folder:
        game = Game(Path(folder), (160, 160))
        game.write("script.rpy", renpy_cutout.TIMED + SCRIPT)
        game.limit_textures(1280)
        pliant("rig", ROOT / "samples" / "mika.png", "-o", game.base / "mika")
        fine = write_fine_pip(game.base / "fine")
        for source in (ROOT / "samples" / "pip", fine, game.base / "mika"):
            pliant("export", source, "--to", "renpy", "-o", game.base)
        native, sampled = (game.play(**settings, **MUTED).notes for settings in PATHS.values())
    print(f"{'Median ms of render()':28}{'Library':>8}{'Samples':>8}{'Triangles':>10}")
    for name, title in CASES.items():
        one, other = (statistics.median(notes[name]) * 1000 for notes in (native, sampled))
        print(f"{title:28}{one:8.2f}{other:8.2f}{native[f'{name} triangles']:10}")
    print()
    renpy_cutout.main()


if __name__ == "__main__":
    main()
