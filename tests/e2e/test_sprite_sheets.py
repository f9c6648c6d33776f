"""Sprite sheets, put back together from their JSON. web/tests has PixiJS play one."""

import json
from pathlib import Path

import numpy as np
import pytest
from program import Program
from rendering import PIP, frames, render, slide, true_frames, write_block


def pages_of(path: Path) -> list[dict]:
    first = json.loads(path.read_text())
    others = first["meta"].get("related_multi_packs", [])
    return [first, *(json.loads((path.parent / name).read_text()) for name in others)]


def window(rect: dict, margin: int = 0) -> tuple[slice, slice]:
    return np.s_[
        rect["y"] : rect["y"] + rect["h"] + margin, rect["x"] : rect["x"] + rect["w"] + margin
    ]


def animations(path: Path) -> dict[str, np.ndarray]:
    pages = pages_of(path)
    whole = {}
    for page in pages:
        [picture] = frames(path.parent / page["meta"]["image"])
        assert picture.shape[:2] == (page["meta"]["size"]["h"], page["meta"]["size"]["w"])
        for name, frame in page["frames"].items():
            whole[name] = np.zeros((frame["sourceSize"]["h"], frame["sourceSize"]["w"], 4), int)
            whole[name][window(frame["spriteSourceSize"])] = picture[window(frame["frame"])]
    return {
        clip: np.array([whole[name] for name in names])
        for clip, names in pages[0]["animations"].items()
    }


@pytest.mark.parametrize("layout", ["", "--page-size 256", "--grid", "--grid --page-size 300"])
def test_a_sheet_holds_the_true_frames(pliant: Program, tmp_path: Path, layout: str) -> None:
    options = ["--clip", "walk", "--scale", 0.3, "--fps", 15, "--outline", "4,white"]
    path = render(pliant, PIP, tmp_path / "pip.json", *options, *layout.split())
    wanted = true_frames(pliant, PIP, tmp_path / "true", *options)
    assert list(animations(path)) == ["walk"]
    assert np.array_equal(animations(path)["walk"], wanted)
    assert (len(pages_of(path)) > 1) == ("--page-size" in layout)


def test_all_clips_are_trimmed_and_packed_apart(pliant: Program, tmp_path: Path) -> None:
    options = ["--scale", 0.25, "--fps", 10, "--page-size", 512]
    path = render(pliant, PIP, tmp_path / "pip.json", *options)
    counts = {clip: len(found) for clip, found in animations(path).items()}
    assert counts == {"idle": 12, "walk": 8, "run": 5, "wave": 14, "jump": 9, "move": 12}
    assert len({found.shape[1:] for found in animations(path).values()}) == 1

    pages = pages_of(path)
    assert pages[0]["meta"]["frameRate"] == 10
    assert [clip for clip, loops in pages[0]["meta"]["loops"].items() if not loops] == [
        "wave",
        "jump",
    ]
    for page, texture in zip(pages, pages[0]["textures"], strict=True):
        assert texture["image"] == page["meta"]["image"]
        assert {frame.pop("filename"): frame for frame in texture["frames"]} == page["frames"]
        alpha = frames(tmp_path / page["meta"]["image"])[0][..., 3]
        assert max(alpha.shape) <= 512
        taken = np.zeros_like(alpha)
        for rect in {str(one["frame"]): one["frame"] for one in page["frames"].values()}.values():
            sprite = alpha[window(rect)]
            assert all(edge.any() for edge in (sprite[0], sprite[-1], sprite[:, 0], sprite[:, -1]))
            taken[window(rect, margin=2)] += 1
        assert taken.max() == 1
        assert taken.mean() > 0.8 or page is pages[-1]


def test_a_page_with_room_to_spare_is_not_a_strip(pliant: Program, tmp_path: Path) -> None:
    [page] = pages_of(render(pliant, PIP, tmp_path / "pip.json", "--scale", 0.2, "--fps", 10))
    sides = page["meta"]["size"].values()
    assert max(sides) < 2 * min(sides)


def test_equal_frames_share_their_pixels_wherever_they_show(pliant, tmp_path) -> None:
    block = write_block(tmp_path, slide('a "b"/é', 1), slide("back", 1, "ping_pong"))
    path = render(pliant, block, tmp_path / "a.json", "--fps", 5)
    assert frames(tmp_path / "a.png")[0].shape == (6, 10, 4)
    places = {
        clip: found[:, 0, :, 3].argmax(1).tolist() for clip, found in animations(path).items()
    }
    assert places['a "b"/é'] == [0, 20, 40, 60, 80]
    assert places["back"] == [0, 20, 40, 60, 80, 100, 80, 60, 40, 20]


def test_a_grid_has_equal_cells_in_order(pliant: Program, tmp_path: Path) -> None:
    block = write_block(tmp_path, slide("go", 1, distance=0))
    [page] = pages_of(render(pliant, block, tmp_path / "a.json", "--fps", 5, "--grid"))
    cells = [tuple(frame["frame"].values()) for frame in page["frames"].values()]
    assert cells == [(i % 2 * 10, i // 2 * 6, 10, 6) for i in range(5)]


def test_a_hidden_character_without_clips_has_one_empty_frame(pliant, tmp_path) -> None:
    path = render(pliant, write_block(tmp_path), tmp_path / "a.json", "--set", "fade=1")
    assert np.array_equal(animations(path)["default"], np.zeros((1, 6, 10, 4)))


def test_force_replaces_a_sheet_but_no_other_picture(pliant: Program, tmp_path: Path) -> None:
    block = write_block(tmp_path)
    (tmp_path / "art.png").write_text("precious")
    line = pliant.refuses("render", block, "-o", tmp_path / "art.json", "--force")
    assert "art.png: would be replaced" in line
    assert (tmp_path / "art.png").read_text() == "precious"
    render(pliant, block, tmp_path / "a.json")
    render(pliant, block, tmp_path / "a.json", "--scale", 2, "--force")
    assert frames(tmp_path / "a.png")[0].shape == (12, 20, 4)
