"""A clip of pose steps is written as poses and frames, which renpy-rigging plays as Pliant does."""

import pytest
from cutout_games import read_json, write_json
from cutout_reference import reference
from PIL import Image
from program import ROOT
from test_cutout import assert_same_quads

CORNERS = [(0, 0), (20, 0), (20, 10), (0, 10)]
STEPS = [
    {"pose": "up", "duration": 0.4, "ease": "quad_in"},
    {"duration": 0.3, "ease": "cubic_in_out"},
    {"pose": "out", "duration": 0.5},
]


def turn(bone, degrees):
    return {"target": bone, "property": "rotation", "value": degrees}


def arm(**clip):
    bones = {"upper": 100, "lower": 140}
    fist = [turn("lower", 50), {"target": "lower", "property": "variant", "value": ""}]
    return {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": 300, "height": 200},
        "bones": [{"id": "upper", "x": 100, "y": 80}, {"id": "lower", "parent": "upper", "x": 40}],
        "parts": [{"id": name} for name in bones],
        "art": [{"id": "skin", "file": "skin.png"}],
        "sounds": [{"id": "hum", "file": "hum.wav"}],
        "meshes": [{"part": it, "geometry": it, "art": "skin", "uvs": CORNERS} for it in bones],
        "geometries": [
            {
                "id": name,
                "vertices": [
                    {"x": left + x, "y": 80 + y, "weights": {name: 1}} for x, y in CORNERS
                ],
                "triangles": [[0, 1, 2], [0, 2, 3]],
            }
            for name, left in bones.items()
        ],
        "poses": [
            {"id": "up", "deltas": [turn("upper", -70), turn("lower", 30)]},
            {"id": "out", "deltas": [{"target": "upper", "property": "x", "value": 25}]},
            {"id": "fist", "deltas": fist},
        ],
        "clips": [{"name": "go", "sequences": [{"steps": STEPS}]} | clip],
    }


def written(pliant, folder, character):
    """Its animation, the names of its poses, and whether it was sampled."""
    write_json(folder / "arm" / "character.json", character)
    Image.new("RGBA", CORNERS[2], "red").save(folder / "arm" / "skin.png")
    (folder / "arm" / "hum.wav").write_bytes((ROOT / "samples/camp/evening.wav").read_bytes())
    notes = pliant("export", folder / "arm", "--to", "cutout", "-o", folder / "out").stderr
    poses = list(read_json(folder / "out" / "poses.json"))
    return read_json(folder / "out" / "animations.json")["go"], poses, "30 poses" in notes


def assert_plays_alike(pliant, folder, loop=True, end=2400):
    renderer = reference().open(folder / "out")
    for ms in range(53, end, 230):
        quads = reference().draw(lambda: renderer.play_animation("go", loop=loop), ms)
        pose = pliant.json("pose", folder / "arm", "--clip", "go", "--time", ms / 1000)
        assert_same_quads(pose, quads, ms)


@pytest.mark.parametrize("loop", ["loop", "once"])
def test_each_step_is_a_frame_of_its_named_pose(pliant, tmp_path, loop):
    frames = [
        {"pose": "up", "ms": 400},
        {"pose": "neutral", "ms": 300, "ease": "ease_in"},
        {"pose": "out", "ms": 500, "ease": "ease_in_out"},
    ]
    poses = ["neutral", "up", "out", "fist"]
    assert written(pliant, tmp_path, arm(loop=loop)) == (frames, poses, False)
    assert_plays_alike(pliant, tmp_path, loop == "loop", 1200)


@pytest.mark.parametrize(
    ("clip", "count"),
    [
        ({"loop": "ping_pong"}, 6),
        ({"duration": 2.4}, 6),
        ({"sequences": [{"steps": [*STEPS, {"pose": "fist", "duration": 0.6}]}]}, 6),
        ({"sequences": [{"steps": [STEPS[0] | {"ease": "step"}, *STEPS[1:]]}]}, 4),
        ({"sequences": [{"steps": [STEPS[0] | {"changes": [turn("lower", 9)]}, *STEPS[1:]]}]}, 3),
    ],
    ids=["there and back", "repeated", "a part is hidden", "a step holds", "a step is posed"],
)
def test_what_a_frame_lacks_takes_a_few_more(pliant, tmp_path, clip, count):
    frames, _, is_sampled = written(pliant, tmp_path, arm(**clip))
    assert (len(frames), is_sampled) == (count, False)
    assert_plays_alike(pliant, tmp_path)


def test_sequences_are_tracks(pliant, tmp_path):
    breath = [{"pose": "out", "duration": 0.2}, {"pose": "up", "duration": 0.4}]
    sequences = [{"steps": STEPS}, {"name": "breath", "weight": 0.5, "steps": breath}]
    animation, _, _ = written(pliant, tmp_path, arm(sequences=sequences))
    assert [(len(it["frames"]), it["weight"]) for it in animation["tracks"]] == [(3, 1), (4, 0.5)]
    assert_plays_alike(pliant, tmp_path)


def test_a_poses_sound_is_not_on_the_timeline_too(pliant, tmp_path):
    character = arm(cues=[{"time": 0.25, "sound": "hum"}])
    character["poses"][1]["sound"] = "hum"
    animation, _, _ = written(pliant, tmp_path, character)
    assert animation["sounds"] == [{"path": "sounds/hum.wav", "start_ms": 250}]
    assert animation["frames"][2] == {"pose": "out", "ms": 500, "ease": "ease_in_out"}
    assert read_json(tmp_path / "out" / "poses.json")["out"]["sound"] == "sounds/hum.wav"


@pytest.mark.parametrize(
    "character",
    [
        arm(sequences=[{"steps": [STEPS[0] | {"ease": "bounce_out"}, *STEPS[1:]]}]),
        arm(sequences=[{"steps": [STEPS[0] | {"changes": [turn("upper", 300)]}, *STEPS[1:]]}]),
        arm()
        | {
            "constraints": [
                {"id": "stop", "type": "limit_rotation", "bones": ["upper"], "min": -20}
            ]
        },
    ],
    ids=["another ease", "the long way round", "a constraint"],
)
def test_what_frames_would_play_otherwise_is_sampled(pliant, tmp_path, character):
    animation, _, is_sampled = written(pliant, tmp_path, character)
    assert (len(animation["frames"]), is_sampled) == (37, True)
