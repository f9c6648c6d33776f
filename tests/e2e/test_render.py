"""render, with Pillow as the independent decoder."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import ROOT, Program
from rendering import (
    block_places,
    delays,
    frames,
    render,
    repeats,
    slide,
    write_block,
    write_cutout,
)

SAMPLE = ROOT / "samples" / "mika.png"


class TestPng:
    def test_a_picture_comes_back_as_it_was(self, pliant: Program, tmp_path: Path) -> None:
        assert np.array_equal(frames(render(pliant, SAMPLE, tmp_path / "a.PNG")), frames(SAMPLE))

    def test_art_wider_than_a_gpu_page_is_not_scaled(self, pliant: Program, tmp_path: Path) -> None:
        wide = tmp_path / "wide.png"
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (4, 16384, 3), "u1")).save(wide)
        assert np.array_equal(frames(render(pliant, wide, tmp_path / "a.png")), frames(wide))

    def test_every_time_of_a_clip_has_one_frame(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1, "once"))
        for time, left in [(0, 0), (0.25, 25), (9, 100)]:
            path = render(pliant, block, tmp_path / f"{time}.png", "--clip", "go", "--time", time)
            assert frames(path)[0].shape == (6, 110, 4)
            assert block_places(path) == [left]

    @pytest.mark.parametrize(
        ("background", "expected"),
        [
            ("transparent", (0, 128, 128, 64)),
            ("White", (191, 223, 223, 255)),
            ("#f80", (191, 134, 32, 255)),
            ("#0080C0", (0, 128, 176, 255)),
            ("000000", (0, 32, 32, 255)),
        ],
    )
    def test_scale_background_and_controls(
        self, pliant: Program, tmp_path: Path, background: str, expected: tuple[int, ...]
    ) -> None:
        options = ["--scale", 2.5, "--background", background, "--set", "fade=0.75"]
        [frame] = frames(render(pliant, write_block(tmp_path), tmp_path / "a.png", *options))
        assert np.array_equal(frame, np.full((15, 25, 4), expected))


class TestGif:
    @pytest.mark.parametrize(
        ("loop", "places"),
        [
            ("loop", [0, 12, 24, 36, 48]),
            ("ping_pong", [0, 12, 24, 36, 48, 60, 48, 36, 24, 12]),
            ("once", [0, 15, 30, 45, 60]),
        ],
    )
    def test_frames_follow_the_loop_mode_and_leave_no_ghost(
        self, pliant: Program, tmp_path: Path, loop: str, places: list[int]
    ) -> None:
        block = write_block(tmp_path, slide("go", 1, loop, distance=60))
        path = render(pliant, block, tmp_path / "a.gif", "--clip", "go", "--fps", 5)
        assert block_places(path) == places
        assert delays(path) == [200] * len(places)
        assert repeats(path) == (loop != "once")

    @pytest.mark.parametrize("fps", [0.1, 7, 24, 30, 50, 144])
    @pytest.mark.parametrize(("duration", "loop"), [(1.234, "loop"), (0.07, "once")])
    def test_delays_are_playable_and_add_up(
        self, pliant: Program, tmp_path: Path, fps: float, duration: float, loop: str
    ) -> None:
        block = write_block(tmp_path, slide("go", duration, loop))
        result = pliant("render", block, "-o", tmp_path / "a.gif", "--fps", fps)
        assert ("at most 50" in result.stderr) == (fps > 50)
        assert min(delays(tmp_path / "a.gif")) >= 20
        assert sum(delays(tmp_path / "a.gif")) == pytest.approx(1000 * duration, abs=5)

    @pytest.mark.parametrize(
        ("names", "milliseconds"), [(["go", "idle"], 2000), (["go", "stop"], 1000), ([], 20)]
    )
    def test_the_default_clip_is_idle_or_the_first(
        self, pliant: Program, tmp_path: Path, names: list[str], milliseconds: int
    ) -> None:
        block = write_block(tmp_path, *(slide(name, i + 1) for i, name in enumerate(names)))
        assert sum(delays(render(pliant, block, tmp_path / "a.gif"))) == milliseconds

    def test_a_time_makes_a_still(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        assert block_places(render(pliant, block, tmp_path / "a.gif", "--time", 0.5)) == [50]

    def test_a_hidden_character_is_an_empty_gif(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        result = pliant("render", block, "-o", tmp_path / "a.gif", "--set", "fade=2")
        assert result.stderr.count("warning") == 1
        assert not np.any(frames(tmp_path / "a.gif"))

    def test_the_sample_keeps_its_colours(self, pliant: Program, tmp_path: Path) -> None:
        with Image.open(SAMPLE) as art:
            mika = write_cutout(tmp_path / "mika", art, [slide("go", 0.2, distance=7.3)])
        options = ["--clip", "go", "--scale", 0.5, "--background", "#fdf6ec"]
        found = frames(render(pliant, mika, tmp_path / "a.gif", *options))[3]
        [wanted] = frames(render(pliant, mika, tmp_path / "a.png", *options, "--time", 0.12))
        assert np.abs(found - wanted)[..., :3].mean() < 0.5
        colors, counts = np.unique(wanted.reshape(-1, 4), axis=0, return_counts=True)
        for color in colors[np.argsort(counts)[-5:]]:
            assert np.all(found[np.all(wanted == color, axis=2)] == color)


class TestRefusals:
    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ("-o a.avi", ".mp4 or .json"),
            ("-o png", ".mp4 or .json"),
            *[
                (f"-o a.png --size {text}", "512x512")
                for text in ["0", "x", "4x0", "1x2x3", "x1x2", "big"]
            ],
            *[
                (f"-o a.png --crop {text}", "X,Y,")
                for text in ["head", "0,0,5", "0,0,0,5", "1,1,1,1,"]
            ],
            *[(f"-o a.gif --duration {text}", "--duration") for text in ["0", "-1", "1e9"]],
            ("-o a.png --duration 1", "%04d"),
            ("-o a.gif --start 1 --time 1", "one moment"),
            ("-o a.gif --grid", "sprite sheet"),
            ("-o a.webp --quality 101", "1 to 100"),
            *[(f"-o a.png --scale {text}", "--scale") for text in ["0", "-1", "nan", "big"]],
            *[(f"-o a.mp4 --fps {text}", "from 0.01") for text in ["0", "1e-9", "fast"]],
            *[(f"-o a.png --background {text}", "#rrggbb") for text in ["#12", "#12g", "tan"]],
        ],
    )
    def test_wrong_usage(self, pliant: Program, tmp_path: Path, options: str, words: str) -> None:
        assert words in pliant.refuses("render", SAMPLE, *options.split(), status=2, cwd=tmp_path)
        assert not list(tmp_path.iterdir())

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ("-o a.png --scale 1e6", "a.png: the picture would be over the limit"),
            ("-o a.png --clip flee", "a.png: the picture would be over the limit"),
            ("-o a.gif --clip age", "1000000 frames"),
            ("-o a.json --duration 200", "limit of 10000"),
            ("-o a.json --clip go --page-size 64", "doesn't fit a page of 64"),
            ("-o a.webp --size 16384x2", "16383 pixels"),
            ("-o a.gif --start 9", "start earlier"),
            ("-o a.png --crop face", "face or head"),
            ("-o a.png --background sky.png", "sky.png: there is no such file"),
            ("-o a.mp4 --voice line.wav", "line.wav: there is no such file"),
            ("-o a.mp4 --max-frames 224", "limit of 224 frames"),
            ("-o a.mp4 --max-pixels 659", "660 pixels a frame"),
            ("-o a.mp4 --max-total-pixels 1e5", "148500 pixels in all"),
            ("-o a.gif --clip go --scale 290", "too much for a GIF"),
            ("-o a.gif --clip jig", "go, age, flee"),
            ("-o nowhere/a.gif", "nowhere"),
        ],
    )
    def test_bad_input(self, pliant: Program, tmp_path: Path, options: str, words: str) -> None:
        block = write_block(
            tmp_path, slide("go", 9), slide("age", 1e5), slide("flee", 1, "loop", 1e6)
        )
        assert words in pliant.refuses("render", block, *options.split(), cwd=tmp_path)
        assert list(tmp_path.iterdir()) == [block]

    def test_only_force_replaces_a_file(self, pliant: Program, tmp_path: Path) -> None:
        block = write_block(tmp_path)
        output = tmp_path / "a.gif"
        output.write_text("precious")
        assert "--force" in pliant.refuses("render", block, "-o", output)
        assert output.read_text() == "precious"
        assert block_places(render(pliant, block, output, "--force")) == [0]
