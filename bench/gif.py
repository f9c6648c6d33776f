"""Times a whole GIF export beside ffmpeg's encoding of the same frames. `./dev bench` runs it."""

import subprocess
import tempfile
import time
from pathlib import Path

from bench.spine_rigs import PLIANT, ROOT

ROUNDS = 7


def seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - start


def compare(source: Path, folder: Path, *options: object) -> tuple[float, float]:
    """The best time of each, in turns. ffmpeg gets raw frames, so that it has none to decode."""
    render = [PLIANT, "render", source, *options, "--force", "-o"]
    ffmpeg = ["ffmpeg", "-nostdin", "-y", "-i"]
    raw = folder / "raw.nut"
    folder.mkdir()
    seconds(*render, folder / "%04d.png")
    seconds(*ffmpeg, folder / "%04d.png", "-c:v", "rawvideo", "-pix_fmt", "bgra", raw)
    graph = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(*render, folder / "ours.gif"))
        theirs.append(seconds(*ffmpeg, raw, "-filter_complex", graph, folder / "theirs.gif"))
    return min(ours), min(theirs)


def main() -> None:
    print("| A GIF of | `pliant render` | ffmpeg |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        mika = Path(scratch, "mika")
        seconds(PLIANT, "rig", ROOT / "samples" / "mika.png", "-o", mika)
        cases = [(mika, "wave", 0.4), (mika, "wave", 1), (ROOT / "samples" / "pip", "walk", 1)]
        for index, (source, clip, scale) in enumerate(cases):
            folder = Path(scratch, str(index))
            ours, theirs = compare(source, folder, "--clip", clip, "--scale", scale)
            name = f"{source.name.title()}'s `{clip}` at scale {scale}"
            print(f"| {name} | {ours:.2f} s | {theirs:.2f} s |")
    print()


if __name__ == "__main__":
    main()
