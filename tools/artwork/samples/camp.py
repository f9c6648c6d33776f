"""The scene: two Pips by a fire at dusk."""

import json
from pathlib import Path

from ..document import Art, Json, xy
from .sounds import evening

PIP_SOLES = [0.52, 0.96]
PIP_SCALE = 0.5


def picture(name: str, art: Art, layer: str) -> Json:
    """An item that stands where it was drawn."""
    return {
        "id": name,
        "source": f"art/{name}.png",
        "layer": layer,
        **xy(art.origin),
        "anchor": [0, 0],
    }


def fox(name: str, at: complex, facing: int, **start: object) -> Json:
    place = xy(at) | {"scale_x": facing * PIP_SCALE, "scale_y": PIP_SCALE, "anchor": PIP_SOLES}
    return {"id": name, "source": "../pip", "layer": "actors", **place, "clip": "idle", **start}


def items(art: dict[str, Art]) -> list[Json]:
    return [
        picture("tent", art["tent"], "ground"),
        picture("stump", art["stump"], "ground"),
        fox(
            "pip",
            345 + 484j,
            1,
            pose="watch",
            outfits=["cap"],
            aims=[{"constraint": "look", "at": "friend", "bone": "head"}],
        ),
        fox(
            "friend",
            704 + 410j,
            -1,
            pose="hold_out",
            outfits=["beanie", "coat"],
            expressions=["happy"],
            props=["lantern"],
        ),
        {
            "id": "fire",
            "source": "fire",
            "layer": "actors",
            "z": 1,
            "x": 520,
            "y": 440,
            "clip": "flicker",
        },
        picture("grass", art["grass"], "front"),
        picture("grass", art["grass"], "front") | {"id": "more_grass", "x": 975, "scale_x": -1},
    ]


def as_text(scene: Json) -> str:
    """With a line for each key, and for each item of a list."""

    def lines(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"

    return (
        "{\n" + ",\n".join(f'  "{key}": {lines(value)}' for key, value in scene.items()) + "\n}\n"
    )


def write_camp(folder: Path, art: dict[str, Art]) -> None:
    (folder / "art").mkdir(parents=True)
    for name in "sky", "tent", "stump", "grass":
        art[name].image.save(folder / "art" / f"{name}.png", optimize=True)
    (folder / "evening.wav").write_bytes(evening())
    scene = {
        "format": "pliant-scene",
        "version": 1,
        "canvas": {"width": 960, "height": 540},
        "background": {"color": "#25245a", "source": "art/sky.png"},
        "layers": [{"id": "ground"}, {"id": "actors", "z": 10}, {"id": "front", "z": 20}],
        "items": items(art),
        "sounds": [{"id": "evening", "file": "evening.wav"}],
        "ambient": [{"sound": "evening", "volume": 0.7}],
    }
    (folder / "scene.json").write_text(as_text(scene))
