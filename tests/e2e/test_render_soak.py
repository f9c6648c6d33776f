"""Long renders, and GIFs of other people's art. Run with -s to see the figures."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import Program
from rendering import PIP, gif_against_ffmpeg, probe, slide, write_cutout

pytestmark = pytest.mark.soak


def peak_megabytes(pliant: Program, *arguments: object) -> dict[str, float]:
    """The most memory that the program had, and that any ffmpeg which it started had."""
    peaks: dict[str, float] = {}
    with subprocess.Popen([pliant.path, "render", *map(str, arguments)]) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while process.poll() is None:
            with suppress(OSError, KeyError):  # a process may end at any moment
                for pid in [process.pid, *children.read_text().split()]:
                    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
                    status = dict(line.split(":\t", 1) for line in lines if ":\t" in line)
                    peak = int(status["VmHWM"].split()[0]) / 1000
                    peaks[status["Name"]] = max(peaks.get(status["Name"], 0), peak)
            time.sleep(0.05)
    assert process.returncode == 0
    return peaks


def assert_ten_minutes_take_no_more(pliant: Program, *arguments: object) -> None:
    short, long = (
        peak_megabytes(pliant, *arguments, "--force", "--duration", length) for length in (60, 600)
    )
    print(f"\n{short} for one minute, {long} for ten")
    assert long.keys() == short.keys()
    for program, peak in long.items():
        assert peak < 1.1 * short[program], program


def test_memory_of_1080p_video_does_not_grow_with_length(pliant: Program, tmp_path: Path) -> None:
    """It has few frames a second, to save time. The next test has many small ones."""
    options = ["--clip", "walk", "--alive", "--size", "1920x1080", "--scale", 0.5, "--fps", 2]
    assert_ten_minutes_take_no_more(pliant, PIP, "-o", tmp_path / "a.mp4", *options)
    found = probe(tmp_path / "a.mp4")
    assert (found["video"]["height"], found["video"]["nb_read_packets"]) == (1080, "1200")
    assert float(found["audio"]["duration"]) == pytest.approx(600, abs=0.05)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.webm", "a.mp4", "a_%05d.png"])
def test_nor_with_the_number_of_frames(pliant: Program, tmp_path: Path, name: str) -> None:
    """Noise is quick to draw and doesn't compress, so output that was kept would show."""
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (64, 64), "u1"))
    source = write_cutout(tmp_path / "noise", noise, [slide("go", 0.32, distance=8)])
    assert_ten_minutes_take_no_more(pliant, source, "-o", tmp_path / name)


@pytest.mark.parametrize("background", ["transparent", "#fdf6f0"])
@pytest.mark.parametrize(
    "art",
    [
        "rigs/spine/spineboy",
        "rigs/dragonbones/dragon-boy",
        "art/portraits/revoy-pepper.jpg",
        "art/portraits/sylvie-blue.png",
        "art/fullbody/drawing-pig.png",
        "art/fullbody/kenney-robot.png",
    ],
)
def test_gifs_are_as_small_and_true_as_ffmpeg_s(pliant, shared, tmp_path, art, background) -> None:
    source = shared / art
    if source.is_file():
        source = tmp_path / "rigged"
        pliant("rig", shared / art, "-o", source, "--offline", "--alone")
    options = ["--size", "x360", "--duration", 2, "--background", background]
    size, distance = gif_against_ffmpeg(pliant, source, tmp_path / "frames", *options)
    print(f"\n{art} on {background}: {size:.2f} of the size, {distance:.2f} of the error")
    assert size < 1.1
    if 1.1 <= distance < 1.2 and size < 0.91:
        pytest.xfail("smaller than ffmpeg's, but further from the true frames")
    assert distance < 1.1
