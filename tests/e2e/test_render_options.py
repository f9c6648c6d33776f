"""What a render shows: its frame, range and background."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import Program
from rendering import (
    CAMP,
    PIP,
    TEAL,
    block_places,
    delays,
    error,
    frames,
    render,
    repeats,
    slide,
    true_frames,
    write_block,
)


def box(frame: np.ndarray) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of what shows."""
    return Image.fromarray(frame[..., 3].astype("u1")).getbbox()


def topmost_point(frame: np.ndarray) -> np.ndarray:
    return np.argwhere(frame[..., 3] > 128)[0][::-1]


class TestFrame:
    @pytest.mark.parametrize(
        ("options", "size", "shown"),
        [
            ("--size 50", (50, 30), (0, 0, 50, 30)),
            ("--size x12", (20, 12), (0, 0, 20, 12)),
            ("--size 40x40", (40, 40), (0, 16, 40, 40)),
            ("--size 41x12", (41, 12), (10, 0, 30, 12)),
            ("--size 40x40 --scale 2", (40, 40), (10, 28, 30, 40)),
            ("--crop=-4,2,8,8", (8, 8), (4, 0, 8, 4)),
            ("--crop=-4,2,8,8 --flip", (8, 8), (0, 0, 4, 4)),
            ("--crop figure --outline 3", (16, 12), (0, 0, 16, 12)),
        ],
    )
    def test_size_and_crop(self, pliant, tmp_path, options, size, shown) -> None:
        path = render(pliant, write_block(tmp_path), tmp_path / "a.png", *options.split())
        [frame] = frames(path)
        assert frame.shape[1::-1] == size
        assert box(frame) == shown
        assert tuple(frame[(shown[1] + shown[3]) // 2, (shown[0] + shown[2]) // 2]) == TEAL

    def test_a_flip_is_the_mirror_image(self, pliant: Program, tmp_path: Path) -> None:
        options = ["--clip", "run", "--time", 0.2, "--outfit", "coat", "--prop", "lantern"]
        [plain] = frames(render(pliant, PIP, tmp_path / "a.png", *options))
        [flipped] = frames(render(pliant, PIP, tmp_path / "b.png", *options, "--flip"))
        assert error(flipped[:, ::-1], plain) < 1 < error(flipped, plain)

    def test_the_figure_touches_every_edge_at_some_time(self, pliant, tmp_path) -> None:
        options = ["--clip", "jump", "--fps", 10, "--crop", "figure"]
        found = true_frames(pliant, PIP, tmp_path / "a", *options).max(axis=0)
        assert box(found) == (0, 0, *found.shape[1::-1])

    def test_a_face_is_a_square_around_the_head(self, pliant, mika, tmp_path) -> None:
        [whole] = frames(render(pliant, mika, tmp_path / "a.png"))
        [face] = frames(render(pliant, mika, tmp_path / "b.png", "--crop", "face"))
        side = len(face)
        assert face.shape[1] == side < len(whole) / 2
        assert not face[0].any(), "the hair is cut off"
        # It is the same pixels as the top of the figure, with the features in the middle.
        left, top = np.subtract(topmost_point(whole), topmost_point(face))
        assert error(face, whole[top : top + side, left : left + side]) < 1
        landmarks = json.loads((mika / "plan.json").read_text())["landmarks"]
        names = ("eye_left", "eye_right", "mouth", "chin")
        points = (np.array([landmarks[name] for name in names]) - (left, top)) / side
        assert 0.2 < points.min() < points.max() < 0.95
        assert points[:, 0].mean() == pytest.approx(0.5, abs=0.1)

    def test_a_part_called_head_is_kept_in_view_as_it_moves(self, pliant, tmp_path) -> None:
        parts = [{"id": "body", "name": "Head_2"}]
        block = write_block(tmp_path, slide("go", 1, "once", distance=20), parts=parts)
        found = true_frames(pliant, block, tmp_path / "a", "--fps", 3, "--crop", "face")
        assert found.shape[1] == found.shape[2] < 40
        assert [np.count_nonzero(frame[..., 3]) for frame in found] == [60] * 3


class TestRange:
    @pytest.mark.parametrize(
        ("loop", "options", "places"),
        [
            ("loop", "--start 0.4", [40, 60, 80]),
            ("loop", "--start 0.5 --duration 0.8", [50, 70, 90, 10]),
            ("once", "--duration 0.6", [0, 20, 40]),
        ],
    )
    def test_a_part_of_a_clip(self, pliant, tmp_path, loop, options, places) -> None:
        block = write_block(tmp_path, slide("go", 1, loop))
        path = render(pliant, block, tmp_path / "a.gif", "--fps", 5, *options.split())
        assert block_places(path) == places
        assert delays(path) == [200] * len(places)

    def test_springs_are_warm_so_that_a_short_loop_closes(self, pliant, tmp_path) -> None:
        options = ["--clip", "walk", "--scale", 0.3]
        first, _, again = true_frames(
            pliant, PIP, tmp_path / "a", *options, "--fps", 2.5, "--duration", 1.2
        )
        [cold] = frames(render(pliant, PIP, tmp_path / "a.png", *options, "--time", 0))
        assert error(again, first) < error(cold, first) / 20

    def test_a_scene_goes_round_with_its_items(self, pliant: Program, tmp_path: Path) -> None:
        path = render(pliant, CAMP, tmp_path / "a.gif", "--scale", 0.2, "--fps", 10)
        assert sum(delays(path)) == 1200
        assert len(frames(path)) == 12
        assert repeats(path)


class TestBackground:
    def test_a_picture_covers_the_frame_and_is_not_flipped(self, pliant, tmp_path) -> None:
        sky = np.random.default_rng(1).integers(0, 256, (20, 60, 3), "u1")
        Image.fromarray(sky).save(tmp_path / "sky.png")
        options = ["--size", "20x20", "--background", tmp_path / "sky.png", "--flip"]
        block = write_block(tmp_path)
        [frame] = frames(render(pliant, block, tmp_path / "a.png", *options, "--opacity", 0.5))
        wanted = sky[:, 20:40].astype(float)
        wanted[8:] = (wanted[8:] + TEAL[:3]) / 2
        assert np.abs(frame[..., :3] - wanted).max() <= 1
        assert np.all(frame[..., 3] == 255)

    def test_a_scene_plays_behind(self, pliant: Program, tmp_path: Path) -> None:
        options = ["--size", "192x108", "--fps", 5]
        scene = true_frames(pliant, CAMP, tmp_path / "scene", *options)
        block = write_block(tmp_path, slide("go", 1.2, distance=0))
        behind = ["--scale", 1, "--background", CAMP]
        found = true_frames(pliant, block, tmp_path / "both", *options, *behind)
        assert error(scene[0], scene[3]) > 1
        scene[:, -6:, 91:101] = TEAL
        assert error(found, scene) < 0.2
