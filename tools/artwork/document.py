"""Short ways to write the pieces of a character.json. Points are complex numbers, x + yj."""

import cmath
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

type Json = dict[str, Any]
type Values = Mapping[str, float | str]  # by channel


def pair(point: complex) -> list[float]:
    return [round(point.real, 2) + 0, round(point.imag, 2) + 0]


def xy(point: complex) -> Json:
    return dict(zip("xy", pair(point), strict=True))


def turned(point: complex, degrees: float) -> complex:
    return point * cmath.rect(1, math.radians(degrees))


def smoothstep(fraction: float) -> float:
    fraction = min(max(fraction, 0), 1)
    return fraction * fraction * (3 - 2 * fraction)


def channel(name: str) -> Json:
    """From "head.rotation". A name without a property is a control's."""
    target, _, what = name.partition(".")
    return {"target": target, "property": what or "value"}


def pose(values: Values) -> list[Json]:
    return [channel(name) | {"value": value} for name, value in values.items()]


def track(name: str, keys: dict[float, float], ease: str = "sine_in_out") -> Json:
    listed = [{"time": time, "value": value, "ease": ease} for time, value in keys.items()]
    return channel(name) | {"keys": listed}


def recorded(name: str, duration: float, value_at: Callable[[float], float]) -> Json:
    """A track with as few straight pieces as follow a function of the clip's fraction."""
    count = 200
    values = [value_at(step / count) for step in range(count + 1)]
    tolerance = min(0.25, 0.015 * (max(values) - min(values))) + 1e-9

    def corners(first: int, last: int) -> list[int]:
        slope = (values[last] - values[first]) / (last - first)
        error, worst = max(
            (round(abs(values[first] + slope * (step - first) - values[step]), 9), step)
            for step in range(first, last)
        )
        return [last] if error <= tolerance else corners(first, worst) + corners(worst, last)

    steps = [0, *corners(0, count)]
    keys = {round(duration * step / count, 4): round(values[step], 2) + 0 for step in steps}
    return track(name, keys, "linear")


def grid(name: str, axes: dict[str, list[float]], *poses: Values) -> Json:
    return {
        "id": name,
        "axes": [{"control": control, "stops": stops} for control, stops in axes.items()],
        "poses": [pose(values) for values in poses],
    }


def constraint(name: str, kind: str, bones: Sequence[str], **options: object) -> Json:
    return {"id": name, "type": kind, "bones": list(bones), **options}


@dataclass(frozen=True)
class Art:
    image: Image.Image
    origin: complex


@dataclass
class Draft:
    """A character in the making. Bones are given by where they lie on the canvas."""

    json: Json
    art: dict[str, Art] = field(default_factory=dict)
    sounds: dict[str, bytes] = field(default_factory=dict)
    spans: dict[str, tuple[complex, complex]] = field(default_factory=dict)

    def add(self, key: str, *items: Json) -> None:
        self.json.setdefault(key, []).extend(items)

    def bone(self, name: str, parent: str, start: complex, end: complex) -> None:
        self.spans[name] = (start, end)
        origin, tip = self.spans.get(parent, (0j, 1 + 0j))
        axis = (tip - origin) / abs(tip - origin)
        rotation = round(math.degrees(cmath.phase((end - start) / axis)), 2) + 0
        shape = {"rotation": rotation, "length": round(abs(end - start), 2)}
        self.add("bones", {"id": name, "parent": parent} | xy((start - origin) / axis) | shape)

    def chain(self, names: Sequence[str], parent: str, joints: Sequence[complex]) -> None:
        for index, name in enumerate(names):
            self.bone(name, names[index - 1] if index else parent, *joints[index : index + 2])

    def write_files(self, folder: Path) -> Json:
        """Writes the art and sounds, and returns the document that refers to them."""
        folder.mkdir(parents=True, exist_ok=True)
        art, sounds = [], []
        for name, piece in self.art.items():
            file = f"{self.json.get('id', 'art')}-{name}.png"
            piece.image.save(folder / file)
            art.append({"id": name, "file": file, "origin": pair(piece.origin)})
        for name, wav in self.sounds.items():
            (folder / f"{name}.wav").write_bytes(wav)
            sounds.append({"id": name, "file": f"{name}.wav"})
        return self.json | {"art": art, "sounds": sounds}

    def write(self, folder: Path, *rigs: "Draft") -> Path:
        document = {"format": "pliant-character", "version": 1} | self.write_files(folder)
        document["rigs"] = [rig.write_files(folder) for rig in rigs]
        (folder / "character.json").write_text(json.dumps(document))
        return folder
