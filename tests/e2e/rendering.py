"""Small characters to render, and Pillow and ffmpeg as independent decoders of the results."""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageSequence
from program import ROOT, Program

PIP = ROOT / "samples" / "pip"
CAMP = ROOT / "samples" / "camp"
TEAL = (0, 128, 128, 255)


def slide(name: str, duration: float, loop: str = "loop", distance: float = 100) -> dict[str, Any]:
    keys = [{"time": 0, "value": 0}, {"time": duration, "value": distance}]
    track = {"target": "root", "property": "x", "keys": keys}
    return {"name": name, "duration": duration, "loop": loop, "tracks": [track]}


def write_cutout(folder: Path, art: Image.Image, clips: list[dict[str, Any]], **more: Any) -> Path:
    """A character that fills its canvas. The control `fade` hides it."""
    corners = [(0, 0), (art.width, 0), art.size, (0, art.height)]
    document = {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": art.width, "height": art.height},
        "bones": [{"id": "root"}],
        "parts": [{"id": "body"}],
        "meshes": [{"part": "body", "geometry": "body", "art": "body"}],
        "art": [{"id": "body", "file": "body.png"}],
        "geometries": [
            {
                "id": "body",
                "vertices": [{"x": x, "y": y, "weights": {"root": 1}} for x, y in corners],
                "triangles": [[0, 1, 2], [0, 2, 3]],
            }
        ],
        "controls": [{"id": "fade"}],
        "grids": [
            {
                "id": "fade",
                "axes": [{"control": "fade", "stops": [0, 1]}],
                "poses": [[], [{"target": "body", "property": "opacity", "value": 0}]],
            }
        ],
        "clips": clips,
    } | more
    folder.mkdir()
    art.save(folder / "body.png")
    (folder / "character.json").write_text(json.dumps(document))
    return folder


def write_block(folder: Path, *clips: dict[str, Any], **more: Any) -> Path:
    return write_cutout(folder / "block", Image.new("RGBA", (10, 6), TEAL), list(clips), **more)


def render(pliant: Program, source: Path, output: Path, *options: object) -> Path:
    assert not pliant("render", source, "-o", output, *options).stdout
    return output


def pixels(image: Image.Image) -> np.ndarray:
    """RGBA, with the colour of transparent pixels zeroed."""
    array = np.array(image.convert("RGBA")).astype(int)
    array[array[..., 3] == 0] = 0
    return array


def frames(path: Path) -> list[np.ndarray]:
    with Image.open(path) as image:
        return [pixels(frame) for frame in ImageSequence.Iterator(image)]


def delays(path: Path) -> list[int]:
    with Image.open(path) as image:
        # A WebP's frame tells its duration only once it is decoded.
        return [frame.copy().info["duration"] for frame in ImageSequence.Iterator(image)]


def repeats(path: Path) -> bool:
    with Image.open(path) as image:
        return image.info.get("loop") == 0


def block_places(path: Path) -> list[int]:
    """Where the block's left edge is in each frame, which must show it and nothing else."""
    places = []
    for frame in frames(path):
        left = int(frame[0, :, 3].argmax())
        expected = np.zeros_like(frame)
        expected[:, left : left + 10] = TEAL
        assert np.array_equal(frame, expected)
        places.append(left)
    return places


def true_frames(pliant: Program, source: Path, folder: Path, *options: object) -> np.ndarray:
    """The frames as a PNG sequence has them, which is left in the folder as 0001.png and so on."""
    folder.mkdir()
    render(pliant, source, folder / "%04d.png", *options)
    return np.array([frames(path)[0] for path in sorted(folder.iterdir())])


def over(found: np.ndarray, grey: int) -> np.ndarray:
    alpha = found[..., 3:] / 255
    return found[..., :3] * alpha + grey * (1 - alpha)


def error(found: np.ndarray, wanted: np.ndarray) -> float:
    """The root mean square out of 255, on black or on white, whichever is worse."""
    assert found.shape == wanted.shape
    return max(np.sqrt(np.mean((over(found, g) - over(wanted, g)) ** 2)) for g in (0, 255))


def assert_lossy_copy(found: np.ndarray, wanted: np.ndarray) -> None:
    """Each frame is close to the true one, and far closer than to the true ones on either side."""
    # Colour at half resolution alone costs small line art an error of about 5.
    assert error(found, wanted) < 8
    for index, frame in enumerate(found):
        before, same, after = (error(frame, wanted[(index + i) % len(wanted)]) for i in (-1, 0, 1))
        assert same < min(before, after) / 2


def ffmpeg(*arguments: object) -> bytes:
    command = ["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def probe(path: Path) -> dict[str, Any]:
    """The file's `format`, and its `video` and any `audio` stream."""
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams"]
    found = json.loads(subprocess.check_output([*command, "-count_packets", path]))
    return {"format": found["format"]} | {one["codec_type"]: one for one in found["streams"]}


def video_frames(path: Path, *before: object) -> np.ndarray:
    video = probe(path)["video"]
    # ffmpeg's own VP9 decoder leaves alpha out.
    decoder = ["-c:v", "libvpx-vp9"] if path.suffix == ".webm" else []
    exact = ["-sws_flags", "bilinear+accurate_rnd+full_chroma_int", "-vsync", "passthrough"]
    raw = ffmpeg(*before, *decoder, "-i", path, *exact, "-f", "rawvideo", "-pix_fmt", "rgba", "-")
    return np.frombuffer(raw, "u1").reshape(-1, video["height"], video["width"], 4).astype(int)


def gif_against_ffmpeg(
    pliant: Program, source: Path, folder: Path, *options: object
) -> tuple[float, float]:
    """Our GIF's size and error, as shares of those of palettegen and paletteuse."""
    wanted = true_frames(pliant, source, folder, *options)
    ours = render(pliant, source, folder / "ours.gif", *options)
    theirs = folder / "theirs.gif"
    graph = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
    ffmpeg("-framerate", 25, "-i", folder / "%04d.png", "-filter_complex", graph, theirs)

    def error_of(path: Path) -> float:
        # Equal frames may be stored as one.
        shown = np.repeat(frames(path), np.round(np.array(delays(path)) / 40).astype(int), axis=0)
        return error(shown, wanted)

    return ours.stat().st_size / theirs.stat().st_size, error_of(ours) / error_of(theirs)
