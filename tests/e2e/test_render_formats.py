"""PNG sequences, WebP, the quality of GIFs, and what a render leaves behind when it fails."""

import json
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import Program
from rendering import (
    PIP,
    assert_lossy_copy,
    block_places,
    delays,
    frames,
    gif_against_ffmpeg,
    render,
    repeats,
    slide,
    true_frames,
    write_block,
)

NAMES = ["a_%03d.png", "a.gif", "a.webp", "a.webm", "a.mp4", "a.json"]


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write_old_output(folder: Path, name: str) -> dict[str, bytes]:
    (folder / name.replace("%03d", "001")).write_text("precious")
    return contents(folder)


class TestSequence:
    def test_frames_are_numbered_from_one(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        render(pliant, block, tmp_path / "100% é_%02d.png", "--fps", 4)
        found = {path.name: block_places(path) for path in tmp_path.glob("*.png")}
        assert found == {f"100% é_0{i + 1}.png": [25 * i] for i in range(4)}

    def test_one_file_in_the_way_stops_them_all(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        (tmp_path / "5.png").write_text("precious")
        result = pliant.run("render", block, "-o", tmp_path / "%d.png")
        assert result.returncode == 1
        assert "5.png: already exists" in result.stderr
        assert sorted(path.name for path in tmp_path.iterdir()) == ["5.png", "block"]
        result = pliant("render", block, "-o", tmp_path / "%d.png", "--fps", 4)
        assert "5.png and any that follow it are left from before" in result.stderr


class TestWebp:
    def test_lossless_frames_are_the_true_ones(self, pliant: Program, tmp_path: Path) -> None:
        options = ["--clip", "walk", "--scale", 0.3, "--fps", 10]
        wanted = true_frames(pliant, PIP, tmp_path / "true", *options)
        exact = render(pliant, PIP, tmp_path / "a.webp", *options, "--quality", 100)
        assert np.array_equal(frames(exact), wanted)

        lossy = render(pliant, PIP, tmp_path / "b.webp", *options)
        assert np.array_equal(np.array(frames(lossy))[..., 3], wanted[..., 3])
        assert_lossy_copy(np.array(frames(lossy)), wanted)
        assert lossy.stat().st_size < exact.stat().st_size
        assert delays(lossy) == [100] * 8
        assert repeats(lossy)

    @pytest.mark.parametrize("fps", [7, 30, 240])
    def test_delays_are_playable_and_add_up(self, pliant, tmp_path, fps) -> None:
        block = write_block(tmp_path, slide("go", 1.234, "once"))
        path = render(pliant, block, tmp_path / "a.webp", "--fps", fps)
        assert min(delays(path)) > 10
        assert sum(delays(path)) == 1234
        assert not repeats(path)

    def test_a_pose_that_is_held_keeps_its_frames(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 0.2, "once", distance=9))
        options = ["--fps", 5, "--duration", 0.8, "--quality", 100]
        assert block_places(render(pliant, block, tmp_path / "a.webp", *options)) == [0, 9, 9, 9]

    def test_a_held_pose_on_a_colour_is_a_valid_file(self, pliant, tmp_path) -> None:
        block = write_block(tmp_path, slide("go", 1, distance=0))
        options = ["--fps", 2, "--background", "white", "--quality", 100]
        path = render(pliant, block, tmp_path / "a.webp", *options)
        assert block_places(path) == [0, 0]
        # The second frame is one clear pixel, and the header must declare any alpha.
        features = path.read_bytes().partition(b"VP8X")[2][4]
        assert features & 0x10

    def test_a_moment_is_a_still(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        path = render(pliant, block, tmp_path / "a.webp", "--time", 0.5, "--quality", 100)
        assert block_places(path) == [50]
        assert b"ANIM" not in path.read_bytes()


class TestGifQuality:
    @pytest.mark.parametrize("background", ["transparent", "#fdf6f0"])
    def test_it_is_as_small_and_true_as_ffmpeg_s(self, pliant, mika, tmp_path, background) -> None:
        options = ["--clip", "walk", "--scale", 0.4, "--background", background]
        size, distance = gif_against_ffmpeg(pliant, mika, tmp_path / "a", *options)
        assert size < 1.1
        assert distance < 1.1

    def test_a_flash_of_one_frame_has_its_colour(self, pliant: Program, tmp_path: Path) -> None:
        for frame in (61, 62):
            steps = [(0, 1), (frame / 25 - 0.01, 0), (frame / 25 + 0.01, 1)]
            keys = [{"time": time, "value": value, "ease": "step"} for time, value in steps]
            clip = slide("go", 10, distance=250)
            clip["tracks"].append({"target": "body", "property": "green", "keys": keys})
            (tmp_path / str(frame)).mkdir()
            block = write_block(tmp_path / str(frame), clip)
            found = frames(render(pliant, block, block / "a.gif"))
            assert tuple(found[frame][0, frame + 5]) == (0, 0, 128, 255)


@pytest.mark.parametrize("name", NAMES)
class TestFailure:
    def test_an_interrupt_leaves_what_was_there(self, pliant, tmp_path, name) -> None:
        before = write_old_output(tmp_path, name)
        stop = signal.SIGTERM if name.endswith("p") else signal.SIGINT
        options = ["--clip", "walk", "--duration", "60", "--scale", "0.3", "--force", "--report"]
        command = [pliant.path, "render", PIP, "-o", tmp_path / name, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            next(line for line in process.stdout if json.loads(line)["stage"] == "Drawing frames")
            assert len(list(tmp_path.iterdir())) == 2
            process.send_signal(stop)
            assert process.wait() == -stop
        assert contents(tmp_path) == before

    def test_a_full_disk_leaves_what_was_there(self, pliant, tmp_path, name) -> None:
        before = write_old_output(tmp_path, name)
        result = pliant.run(
            *("render", PIP, "-o", tmp_path / name, "--clip", "run", "--mute", "--force"),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
        assert result.returncode == 1
        assert f"{name}: can't be written" in result.stderr
        assert "free some space" in result.stderr
        assert contents(tmp_path) == before


def test_threads_change_no_byte(pliant: Program, tmp_path: Path) -> None:
    for threads in (1, 5):
        (tmp_path / str(threads)).mkdir()
        for name in ("a_%d.png", "a.gif", "a.webp", "b.json"):
            options = ["--clip", "run", "--scale", 0.2, "--threads", threads]
            render(pliant, PIP, tmp_path / str(threads) / name, *options)
    assert contents(tmp_path / "1") == contents(tmp_path / "5")
    with Image.open(tmp_path / "1" / "a.webp") as image:
        assert image.n_frames == 12
