"""A source just past each limit, with the words that must refuse it."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench import sized_files as sized

Maker = Callable[[Path], Path]
LARGEST_PICTURE = sized.claiming_png(16384)


def sparse(folder: Path, name: str, start: bytes, size: int) -> Path:
    with sized.written(folder, name, start).open("ab") as file:
        file.truncate(size)
    return folder / name


def changed_character(folder: Path, **members: object) -> Path:
    document = json.loads(sized.character(folder).read_text()) | members
    (folder / "vast.png").write_bytes(LARGEST_PICTURE)
    return sized.written(folder, "character.json", json.dumps(document))


def repeating_sequences(folder: Path) -> Path:
    sequences = [{"steps": [{"duration": 0.001}]}] * 30
    return changed_character(folder, clips=[{"name": "c", "duration": 99, "sequences": sequences}])


def keyed_shapes(folder: Path) -> Path:
    skeleton = json.loads(sized.spine(folder, vertices=6000).read_text())
    shapes = {"deform": [{"time": i, "vertices": [i]} for i in range(1000)]}
    skeleton["animations"] = {"c": {"attachments": {"default": {"p0": {"art": shapes}}}}}
    return sized.written(folder, "hero.json", json.dumps(skeleton))


def vast_atlas(folder: Path) -> Path:
    entries = "".join(f"e{i}\nbounds: 0,0,1,1\noffsets: 0,0,16384,16384\n" for i in range(4))
    sized.written(folder, "hero.atlas", f"art.png\n{entries}")
    return sized.spine(folder)


def padded_layers(folder: Path) -> Path:
    return sized.openraster(folder, 500, sized.picture() + bytes(9_000_000))


VAST_ART = [{"id": f"a{i}", "file": "vast.png"} for i in range(4)]

OVERSIZED: dict[str, tuple[Maker, str]] = {
    "a picture's side": (
        partial(sparse, name="hero.png", start=sized.claiming_png(16385), size=10**9),
        "16384 px a side",
    ),
    "a character's pixels": (partial(changed_character, art=VAST_ART), "1,000,000,000 pixels"),
    "an atlas's pixels": (vast_atlas, "1,000,000,000 pixels"),
    "a PSD's pixels": (partial(sized.psd, layers=2000, side=2048), "8,000,000,000 pixels"),
    "an ORA's pixels": (
        partial(sized.openraster, layers=30, png=LARGEST_PICTURE),
        "8,000,000,000 pixels",
    ),
    "a folder's pixels": (
        partial(sized.layer_folder, layers=30, png=LARGEST_PICTURE),
        "8,000,000,000 pixels",
    ),
    "an ORA's unpacked size": (padded_layers, "4,000,000,000 bytes when unpacked"),
    "a file's size": (
        partial(sparse, name="hero.pliant", start=b"", size=4 * 10**9 + 1),
        "4,000,000,000 bytes",
    ),
    "a text's size": (
        partial(sparse, name="hero.json", start=b"{", size=10**9),
        "128,000,000 bytes of text",
    ),
    "a text's values": (
        partial(sized.written, name="hero.json", content=f'{{"a":[{"0," * 20_000_000}0]}}'),
        "20,000,000 values",
    ),
    "nesting": (partial(sized.written, name="hero.json", content='{"a":' * 65), "64 brackets"),
    "keys of sequences": (repeating_sequences, "2,500,000 keys"),
    "offsets of keyed shapes": (keyed_shapes, "5,000,000 offsets"),
}

LIMITS = {"bones": 10_000, "parts": 10_000, "nodes": 20_000, "layers": 10_000}
LIMITS |= {"vertices": 500_000, "keys": 2_500_000}

# What each maker can have any number of.
THINGS: dict[Callable[..., Path], list[str]] = {
    sized.character: ["bones", "parts", "vertices", "keys"],
    sized.spine: ["bones", "parts", "vertices", "keys"],
    sized.dragonbones: ["bones", "parts", "vertices", "keys"],
    sized.godot: ["nodes", "vertices"],
    sized.estella: ["bones", "vertices"],
    sized.cutout: ["bones"],
    sized.psd: ["layers"],
    sized.openraster: ["layers"],
    sized.layer_folder: ["layers"],
}

OVERSIZED |= {
    f"{thing} of {make.__name__}": (
        partial(make, **{thing: LIMITS[thing] + 1}),
        f"more than {LIMITS[thing]:,} {thing}",
    )
    for make, things in THINGS.items()
    for thing in things
}
