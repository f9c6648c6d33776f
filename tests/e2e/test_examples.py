"""The samples and the example programs. The game draws with Mesa's software OpenGL."""

import json
import math
import os
import re
import subprocess
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from program import ROOT, Program

EXAMPLES = ROOT / "build" / "examples"
PIP = ROOT / "samples" / "pip"
HEADLESS = os.environ | {
    "SDL_VIDEO_DRIVER": "offscreen",
    "SDL_AUDIO_DRIVER": "dummy",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}
# As in examples/game/game.cpp.
GROUND_Y = 528
PIP_SCALE = 0.55


def example(name):
    assert (EXAMPLES / name).is_file(), "run ./dev build examples first"
    return Program(EXAMPLES / name)


def replay(script):
    """Where Pip's bones are after each frame of the game."""
    result = example("game_replay")(input=script, env=HEADLESS)
    assert "won't play" not in result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=int)


def degrees_between(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


@pytest.mark.parametrize("sample", ["pip", "camp/scene.json"])
def test_check_finds_nothing_in_a_sample(pliant, sample):
    report = pliant.json("check", ROOT / "samples" / sample, "--json")
    assert report["findings"] == []
    assert report["notices"] == []


@pytest.mark.parametrize(
    ("clip", "speed", "times"),
    [("walk", 200, (0.14, 0.18, 0.25)), ("run", 520, (0.11, 0.13, 0.155))],
)
def test_a_standing_foot_keeps_pace_with_the_ground(pliant, clip, speed, times):
    poses = [pliant.json("pose", PIP, "--clip", clip, "--time", time) for time in times]
    ankles = [pose["bones"]["foot_near"] for pose in poses]
    on_ground = [ankle["x"] + speed * time for ankle, time in zip(ankles, times, strict=True)]
    assert max(on_ground) - min(on_ground) < 0.6
    assert [ankle["y"] for ankle in ankles] == pytest.approx([456] * 3, abs=0.5)


def test_play_in_cpp_reports_steps_and_a_landing():
    *cues, summary = example("play")(EXAMPLES / "pip.pliant").stdout.splitlines()
    names = [cue.split(": ")[1] for cue in cues]
    assert names[:5] == ["step"] * 5
    assert names.count("land") == 1
    assert re.fullmatch(r"[1-9]\d+ triangles, 3 draw calls", summary)  # the blush multiplies


def test_500_imported_characters_play_in_one_loop(pliant, shared, tmp_path):
    rigs = ["spine/goblins", "spine/raptor", "dragonbones/ubbie", "godot/player/player.tscn"]
    pliant("export", *(shared / "rigs" / rig for rig in rigs), "--to", "baked", "-o", tmp_path)
    summary = example("crowd")(*tmp_path.iterdir()).stdout
    assert re.match(r"500 characters, [1-9]\d{4,} triangles", summary)


def test_play_in_c_reaches_its_target():
    lines = example("play_c")(EXAMPLES / "pip.pliant").stdout.splitlines()
    assert lines == ["the wrist is at (250, 300)", "(160, 150) hits the head"]


@pytest.mark.parametrize("name", ["play", "play_c"])
@pytest.mark.parametrize("file", ["missing.pliant", "character.json", "art"])
def test_players_refuse_what_is_no_baked_file(name, file):
    result = example(name).run(PIP / file)
    assert result.returncode == 1
    assert "; " in result.stderr


def test_build_bends_an_arm_to_its_target():
    output = example("build")().stdout
    turns = [math.radians(float(degrees)) for degrees in re.findall(r"turns (\S+)", output)]
    assert turns == pytest.approx([-0.2137, 1.5083], abs=3e-4)
    assert "the skin has bent" in output


def test_game_starts_and_quits_cleanly():
    path = example("game").path
    with subprocess.Popen(path, env=HEADLESS, stdout=subprocess.PIPE, text=True) as game:
        greeting = game.stdout.readline()
        game.terminate()  # which SDL turns into its quit event
    assert "Arrows move" in greeting
    assert game.returncode == 0


@pytest.mark.parametrize("keys", ["", "down Right", "down Left"])
@pytest.mark.parametrize("mouse", [(700, 100), (800, 500), (10, 200)])
def test_game_points_the_hand_at_the_mouse(keys, mouse):
    bones = replay(f"{keys} mouse {mouse[0]} {mouse[1]} frames 40")[-1]
    forearm = degrees_between(bones["forearm_near"], bones["hand_near"])
    to_mouse = degrees_between(bones["forearm_near"], mouse)
    assert abs(math.remainder(forearm - to_mouse, 360)) < 1


def test_game_blends_the_legs_from_idle_to_walk_to_run():
    frames = replay("frames 30 down Right frames 140")
    lifts = [GROUND_Y - 24 * PIP_SCALE - min(f["foot_near"][1], f["foot_far"][1]) for f in frames]
    idle, walk, run = max(lifts[:30]), max(lifts[30:55]), max(lifts[90:])
    assert abs(idle) < 0.1
    assert 3 < walk < 0.7 * run
    assert min(lifts) > -0.3
    # A cut from one clip to another would show as a leap of the foot.
    reaches = [frame["foot_near"][0] - frame["root"][0] for frame in frames]
    assert max(abs(after - before) for before, after in pairwise(reaches)) < 9
    assert sum(frame["sounds"] for frame in frames[:30]) == 0
    assert sum(frame["sounds"] for frame in frames[80:140]) == 4


def test_game_turns_and_jumps():
    frames = replay("frames 1 down Left frames 10 up Left frames 20 down Space frames 80")
    assert frames[0]["brows"][0] > frames[0]["tail_tip"][0]
    assert frames[-1]["brows"][0] < frames[-1]["tail_tip"][0]
    heights = [frames[0]["foot_near"][1] - frame["foot_near"][1] for frame in frames[31:]]
    assert max(heights) > 100 * PIP_SCALE
    assert heights[-1] == pytest.approx(0, abs=0.1)


def test_game_redraws_what_changes(tmp_path):
    before, after = tmp_path / "before.png", tmp_path / "after.png"
    replay(f'frames 9 screenshot "{before}" down L frames 1 screenshot "{after}"')
    by_her_hand = np.s_[470:510, 155:195]
    glass = [(pixels(shot)[by_her_hand] == (255, 233, 160)).all(axis=2) for shot in (before, after)]
    assert glass[0].sum() == 0
    assert glass[1].sum() > 30


@pytest.fixture(scope="module")
def swatches(tmp_path_factory):
    """A character with a half-clear bar in each blend mode, over colours and over nothing."""
    folder = tmp_path_factory.mktemp("swatches")
    Image.new("RGBA", (8, 8), "#e08040c0").save(folder / "paint.png")
    boxes = {"under": (10, 10, 60, 110)}
    modes = ["normal", "additive", "multiply", "screen"]
    boxes |= {mode: (30, 14 + 24 * row, 100, 32 + 24 * row) for row, mode in enumerate(modes)}

    def quad(name, left, top, right, bottom):
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        vertices = [{"x": x, "y": y, "weights": {"root": 1}} for x, y in corners]
        return {"id": name, "vertices": vertices, "triangles": [[0, 1, 2], [0, 2, 3]]}

    document = {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": 120, "height": 120},
        "bones": [{"id": "root"}],
        "parts": [{"id": "under", "red": 0.4}, *({"id": mode, "blend": mode} for mode in modes)],
        "meshes": [
            {"part": name, "geometry": name, "art": "paint", "uvs": [[4, 4]] * 4} for name in boxes
        ],
        "art": [{"id": "paint", "file": "paint.png"}],
        "geometries": [quad(name, *box) for name, box in boxes.items()],
    }
    (folder / "character.json").write_text(json.dumps(document))
    return folder


@pytest.mark.parametrize(
    ("subject", "scale", "opacity", "outline"),
    [
        ("pip", 1, 1, 0),
        ("pip", 0.25, 1, 0),
        ("pip", 1, 0.6, 6),
        ("camp", 1, 1, 0),
        ("swatches", 1, 1, 0),
        ("swatches", 2, 0.8, 2),
    ],
)
def test_renderer_matches_the_program(pliant, swatches, tmp_path, subject, scale, opacity, outline):
    baked = EXAMPLES / f"{subject}.pliant"
    if subject == "swatches":
        baked = tmp_path / "swatches.pliant"
        pliant("export", swatches, "--to", "baked", "-o", baked)
    example("game_still")(baked, tmp_path / "gl.png", scale, opacity, outline, env=HEADLESS)
    look = "--scale", scale, "--opacity", opacity, "--outline", f"{outline},white"
    pliant("render", baked, *look, "--background", "black", "-o", tmp_path / "cpu.png")

    difference = np.abs(pixels(tmp_path / "gl.png") - pixels(tmp_path / "cpu.png")).max(axis=2)
    assert difference.mean() < 1
    assert (difference > 24).mean() < 0.003
