"""Sources with any number of one thing, for trying the limits and the cost of size."""

import io
import json
import struct
import subprocess
import time
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
CORNERS = [(0, 0), (8, 0), (0, 8)]
KEYS_A_TRACK = 1000


def picture(side: int = 8) -> bytes:
    file = io.BytesIO()
    Image.new("RGBA", (side, side), "orange").save(file, "PNG")
    return file.getvalue()


def written(folder: Path, name: str, content: str | bytes) -> Path:
    (folder / "art.png").write_bytes(picture())
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def listed(count: int, item: Callable[[int], str]) -> str:
    return ",".join(map(item, range(count)))


def parent_of(index: int) -> int:
    return (index - 1) // 3


def point(index: int) -> tuple[int, int]:
    """Each three in a row make a small triangle."""
    x, y = CORNERS[index % 3]
    return x + index // 3 % 500, y + index // 1500


def coordinates(count: int) -> str:
    return listed(count, lambda i: "{},{}".format(*point(i)))


def corners(vertices: int) -> str:
    return listed(vertices // 3 * 3, str)


def in_tracks(keys: int, track: Callable[[int, int], str]) -> str:
    """`track` is given its index and its count of keys."""
    whole, rest = divmod(keys, KEYS_A_TRACK)
    return ",".join(
        track(i, size) for i, size in enumerate([KEYS_A_TRACK] * whole + [rest]) if size
    )


def character(
    folder: Path, bones: int = 1, parts: int = 1, vertices: int = 3, keys: int = 0
) -> Path:
    def bone(i: int) -> str:
        return json.dumps({"id": f"b{i}", "parent": f"b{parent_of(i)}" if i else "", "x": 1})

    def clip(i: int, size: int) -> str:
        times = listed(size, lambda key: f'{{"time":{key},"value":{key % 2}}}')
        track = f'{{"target":"b0","property":"x","keys":[{times}]}}'
        return f'{{"name":"c{i}","duration":{size},"tracks":[{track}]}}'

    points = listed(vertices, lambda i: '{{"x":{},"y":{},"weights":{{"b0":1}}}}'.format(*point(i)))
    triangles = listed(vertices // 3, lambda i: f"[{3 * i},{3 * i + 1},{3 * i + 2}]")
    text = f"""{{"format":"pliant-character","version":1,"canvas":{{"width":64,"height":64}},
        "bones":[{listed(bones, bone)}],
        "parts":[{listed(parts, lambda i: f'{{"id":"p{i}"}}')}],
        "meshes":[{listed(parts, lambda i: f'{{"part":"p{i}","geometry":"g","art":"a"}}')}],
        "art":[{{"id":"a","file":"art.png"}}],
        "geometries":[{{"id":"g","vertices":[{points}],"triangles":[{triangles}]}}],
        "clips":[{in_tracks(keys, clip)}]}}"""
    return written(folder, "character.json", text)


def spine(folder: Path, bones: int = 1, parts: int = 1, vertices: int = 3, keys: int = 0) -> Path:
    def bone(i: int) -> str:
        return json.dumps({"name": f"b{i}", "x": 1} | ({"parent": f"b{parent_of(i)}"} if i else {}))

    def clip(i: int, size: int) -> str:
        times = listed(size, lambda key: f'{{"time":{key},"value":{key % 2}}}')
        return f'"c{i}":{{"bones":{{"b0":{{"rotate":[{times}]}}}}}}'

    mesh = f"""{{"type":"mesh","uvs":[{listed(2 * vertices, lambda i: str(i % 2))}],
        "vertices":[{coordinates(vertices)}],"triangles":[{corners(vertices)}]}}"""
    turns = listed(bones, lambda i: f'"b{i}":{{"rotate":[{{"value":1}}]}}')
    text = f"""{{"skeleton":{{"spine":"4.2.0","images":"."}},"bones":[{listed(bones, bone)}],
        "slots":[{listed(parts, lambda i: f'{{"name":"p{i}","bone":"b0","attachment":"art"}}')}],
        "skins":[{{"name":"default","attachments":
            {{{listed(parts, lambda i: f'"p{i}":{{"art":{mesh}}}')}}}}}],
        "animations":{{{in_tracks(keys, clip) or f'"all":{{"bones":{{{turns}}}}}'}}}}}"""
    return written(folder, "hero.json", text)


def dragonbones(
    folder: Path, bones: int = 1, parts: int = 1, vertices: int = 3, keys: int = 0
) -> Path:
    def bone(i: int) -> str:
        return json.dumps({"name": f"b{i}"} | ({"parent": f"b{parent_of(i)}"} if i else {}))

    def clip(i: int, size: int) -> str:
        frames = listed(size, lambda key: f'{{"duration":1,"x":{key % 2}}}')
        track = f'{{"name":"b0","translateFrame":[{frames}]}}'
        return f'{{"name":"c{i}","duration":{size},"bone":[{track}]}}'

    mesh = f"""{{"name":"art","type":"mesh","uvs":[{listed(2 * vertices, lambda i: str(i % 2))}],
        "vertices":[{coordinates(vertices)}],"triangles":[{corners(vertices)}]}}"""
    text = f"""{{"version":"5.5","armature":[{{"name":"hero","bone":[{listed(bones, bone)}],
        "slot":[{listed(parts, lambda i: f'{{"name":"p{i}","parent":"b0"}}')}],
        "skin":[{{"slot":[{listed(parts, lambda i: f'{{"name":"p{i}","display":[{mesh}]}}')}]}}],
        "animation":[{in_tracks(keys, clip)}]}}]}}"""
    return written(folder, "hero_ske.json", text)


def godot(folder: Path, nodes: int = 1, vertices: int = 3) -> Path:
    fan = listed(vertices // 3, lambda i: f"PackedInt32Array({3 * i}, {3 * i + 1}, {3 * i + 2})")
    text = '[gd_scene format=3]\n[node name="hero" type="Node2D"]\n'
    for i in range(nodes):
        text += f'[node name="p{i}" type="Polygon2D" parent="."]\n'
        text += f"polygon = PackedVector2Array({coordinates(vertices)})\npolygons = [{fan}]\n"
    return written(folder, "hero.tscn", text)


def estella(folder: Path, bones: int = 1, vertices: int = 3) -> Path:
    def bone(i: int) -> str:
        return json.dumps({"name": f"b{i}", "parent": parent_of(i), "x": 1, "y": 0, "length": 1})

    text = f"""{{"version":1,"texture":"art.png","textureWidth":8,"textureHeight":8,
        "bones":[{listed(bones, bone)}],"parts":[{{"name":"p","rect":{{}},
        "vertices":[{coordinates(vertices)}],"triangles":[{corners(vertices)}]}}]}}"""
    return written(folder, "hero.esrig", text)


def cutout(folder: Path, bones: int) -> Path:
    joints = {f"b{i}": {"parent": f"b{parent_of(i)}" if i else None} for i in range(bones)}
    rig = {
        "canvas": [64, 64],
        "joints": {name: it | {"pos": [1, 1]} for name, it in joints.items()},
    }
    return written(folder, "rig.json", json.dumps(rig | {"parts": {}}))


def psd(folder: Path, layers: int = 1, side: int = 8) -> Path:
    """In grey, with every layer of the canvas's size."""
    plane = b"\0\2" + zlib.compress(bytes(side * side), 1)
    record = struct.pack(">4iHhI", 0, 0, side, side, 1, 0, len(plane))
    record += b"8BIMnorm\xff\0\0\0" + struct.pack(">4I", 12, 0, 0, 0)
    records = struct.pack(">h", layers) + record * layers + plane * layers
    header = b"8BPS" + struct.pack(">H6xHIIHHII", 1, 1, side, side, 8, 1, 0, 0)
    section = struct.pack(">II", len(records) + 4, len(records)) + records
    return written(folder, "hero.psd", header + section)


def claiming_png(side: int) -> bytes:
    """Its header is sound, and its pixels are too few."""
    small = picture()
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def openraster(folder: Path, layers: int = 1, png: bytes | None = None) -> Path:
    stack = '<layer src="a.png"/>' * layers
    with zipfile.ZipFile(folder / "hero.ora", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "image/openraster", zipfile.ZIP_STORED)
        archive.writestr("stack.xml", f'<image w="64" h="64"><stack>{stack}</stack></image>')
        archive.writestr("a.png", png or picture(64))
    return folder / "hero.ora"


def layer_folder(folder: Path, layers: int, png: bytes | None = None) -> Path:
    png = png or picture(64)
    for i in range(layers):
        (folder / f"{i}.png").write_bytes(png)
    return folder


@dataclass(frozen=True)
class Cost:
    status: int
    errors: str
    seconds: float
    megabytes: float


def cost_of(*arguments: object) -> Cost:
    """Runs the program. A process starts with its parent's peak, so GNU time stands between."""
    command = ["time", "--format=%M", ROOT / "build/bin/pliant", *arguments]
    start = time.perf_counter()
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    *errors, kibibytes = result.stderr.splitlines()
    return Cost(
        result.returncode, "\n".join(errors), time.perf_counter() - start, int(kibibytes) / 977
    )
