"""Characters for the tests of living characters in Ren'Py, and what their pictures should be."""

import json
import math
import shutil
from pathlib import Path

import numpy as np
from PIL import Image
from program import ROOT

# Ren'Py turns anisotropic filtering on for every picture, and Mesa's in software blurs.
SHARP = {"MESA_EXTENSION_OVERRIDE": "-GL_EXT_texture_filter_anisotropic"}

# How a game is run for each way of posing. A library that isn't there leaves the samples.
PATHS = {"native": SHARP, "sampled": SHARP | {"PLIANT_LIBRARY": "none"}}

LAMPS = ("eye", "mouth", "coat", "mood", "hop", "gaze", "clock")
PROP = "torch"  # one more lamp, beyond the canvas
LAMP_SIZE = 10

# For scripts with the character of write_lamps() at (0, 0), (0, 20) and so on, on black.
LAMP_READER = f"""
init python:
    def rows_of_lamps(rows):
        screen = renpy.display.draw.screenshot(renpy.game.interface.surftree)
        return [
            {{
                name: screen.get_at((number * {LAMP_SIZE} + 5, row * 20 + 5))[0] / 255.0
                for number, name in enumerate({(*LAMPS, PROP)!r})
            }}
            for row in range(rows)
        ]

    def lamps():
        return rows_of_lamps(1)[0]

    def watch(name, seconds, rows=1, step=0.05):
        "Notes the lamps in each frame of the next interaction, and then ends it."
        def steps():
            seen = [rows_of_lamps(rows)]
            for _ in range(round(seconds / step)):
                yield step
                seen.append(rows_of_lamps(rows))
            probe.note(name, seen)
            probe.click()
            yield 0
        probe.plan(steps(), step)
"""


def write_lamps(folder: Path, without: tuple[str, ...] = ()) -> Path:
    """A row of white squares, each as opaque as one thing about a character is true."""

    def opacity(part, value):
        return {"target": part, "property": "opacity", "value": value}

    def grid(part, control, stops, values):
        axes = [{"control": control, "stops": stops}]
        return {"id": part, "axes": axes, "poses": [[opacity(part, value)] for value in values]}

    def clip(name, loop, duration, **tracks):
        def track(part, values):
            keys = [
                {"time": time, "value": value}
                for time, value in zip((0, duration), values, strict=True)
            ]
            return {"target": part, "property": "opacity", "keys": keys}

        listed = [track(*item) for item in tracks.items()]
        return {"name": name, "loop": loop, "duration": duration, "tracks": listed}

    def square(number, name):
        corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
        vertices = [
            {"x": (number + x) * LAMP_SIZE, "y": y * LAMP_SIZE, "weights": {"root": 1}}
            for x, y in corners
        ]
        return {"id": name, "vertices": vertices, "triangles": [[0, 1, 2], [0, 2, 3]]}

    lit = {"coat": {"outfit": "coat"}, "mood": {"variant": "lit"}}
    happy = [
        {"target": "mood", "property": "variant", "value": "lit"},
        {"target": "mouth_open", "property": "value", "value": 1},
    ]
    torch = {
        "id": PROP,
        "canvas": {"width": LAMP_SIZE, "height": LAMP_SIZE},
        "bones": [{"id": "root"}],
        "parts": [{"id": PROP}],
        "meshes": [{"part": PROP, "geometry": PROP, "art": "white"}],
        "art": [{"id": "white", "file": "white.png", "origin": [len(LAMPS) * LAMP_SIZE, 0]}],
        "geometries": [square(len(LAMPS), PROP)],
    }
    size = len(LAMPS) * LAMP_SIZE, LAMP_SIZE
    character = {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": size[0], "height": size[1]},
        "bones": [{"id": "root"}],
        "parts": [{"id": name} for name in LAMPS],
        "meshes": [
            {"part": name, "geometry": name, "art": "white", **lit.get(name, {})}
            for name in LAMPS
            if name not in without
        ],
        "art": [{"id": "white", "file": "white.png"}],
        "geometries": [square(*item) for item in enumerate(LAMPS)],
        "controls": [
            {"id": "eye_left_open", "rest": 1},
            {"id": "mouth_open"},
            {"id": "gaze_x", "min": -1},
        ],
        "grids": [
            grid("eye", "eye_left_open", [0, 1], [0, 1]),
            grid("mouth", "mouth_open", [0, 1], [0, 1]),
            grid("gaze", "gaze_x", [-1, 1], [0, 1]),
        ],
        # The hop lamp is fully lit only in the bind pose.
        "clips": [
            clip("idle", "loop", 8, clock=(0, 0.8), hop=(0, 0)),
            clip("busy", "loop", 1, clock=(0.9, 0.9), hop=(0, 0)),
            clip("hop", "once", 1, clock=(0, 0), hop=(0.2, 0.6)),
        ],
        "outfits": [] if "coat" in without else [{"id": "coat", "group": "clothes"}],
        "expressions": [] if "mood" in without else [{"id": "happy", "values": happy}],
        "props": [] if PROP in without else [{"id": PROP, "rig": PROP, "bone": "root"}],
        "rigs": [] if PROP in without else [torch],
        "life": {"blinks": 40, "glance": 0},
    }
    folder.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, "white").save(folder / "white.png")
    (folder / "character.json").write_text(json.dumps(character))
    return folder


def lifeless_copy(source: Path, folder: Path) -> Path:
    """Without blinks and glances, whose moments differ from those of `pliant render`."""
    shutil.copytree(source, folder)
    document = json.loads((folder / "character.json").read_text())
    document["life"] = dict.fromkeys(("blinks", "breaths", "glance", "sway"), 0)
    (folder / "character.json").write_text(json.dumps(document))
    return folder


def lifeless_pip(base: Path) -> Path:
    return lifeless_copy(ROOT / "samples" / "pip", base / "pip")


def head_start(project: Path, character: str, clip: str, path: str) -> float:
    """A loop is sampled after two seconds or more of whole laps, for its springs to catch up."""
    catalog = json.loads((project / "game" / "pliant" / character / "living.json").read_text())
    [entry] = (entry for entry in catalog["clip"] if entry["name"] == clip)
    if path == "native" or entry["loop"] != "loop":
        return 0
    return math.ceil(2 / entry["duration"]) * entry["duration"]


def posed_picture(pliant, source: Path, file: Path, *options: object) -> Image.Image:
    """What `pliant render` draws of the canvas, also in a clip."""
    document = next(source.glob("[cs]*e*.json"))  # character.json or scene.json
    canvas = json.loads(document.read_text())["canvas"]
    crop = f"--crop=0,0,{canvas['width']},{canvas['height']}"
    pliant("render", source, *options, crop, "-o", file, "--force")
    return Image.open(file).convert("RGBA")


def over(background: str | Image.Image, size: tuple[int, int], *placed) -> np.ndarray:
    """Each of `placed` is a picture and its top left corner."""
    screen = Image.new("RGBA", size, background) if isinstance(background, str) else background
    for picture, corner in placed:
        sheet = Image.new("RGBA", size)
        sheet.paste(picture, corner)
        screen = Image.alpha_composite(screen, sheet)
    return np.asarray(screen.convert("RGB")).astype(np.int16)


def mismatch(shot: np.ndarray, expected: np.ndarray) -> tuple[float, float]:
    """The mean difference in 255ths, and the share of pixels that differ by over a quarter."""
    difference = np.abs(shot - expected)
    return float(difference.mean()), float((difference.max(axis=2) > 64).mean())
