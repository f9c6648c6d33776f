"""Reading Godot's scenes, against Godot 3. What only Godot 4 has is held to worked examples."""

import json
import math
import shutil

import numpy as np
import pytest
from godot_engine import (
    Frame,
    Shot,
    framed,
    share_that_differs,
    shoot_in_godot,
    shoot_in_pliant,
    worst_misses,
)
from godot_scenes import (
    Scene,
    call,
    floats,
    path_to,
    points,
    value_track,
    vector,
    write_random_scenes,
    write_sheet,
)
from PIL import Image
from program import ROOT

GBOT_CLIPS = ["fall", "fly", "idle", "jump", "land", "land_hard", "run", "walk"]
SQUARE = points([(0, 0), (10, 0), (10, 10), (0, 10)])


@pytest.fixture
def gbot(shared):
    return shared / "rigs" / "godot" / "player"


def bones_at(pliant, file, time=0, clip="clip"):
    return pliant.json("pose", file, *(["--clip", clip, "--time", time] if time else []))["bones"]


def place(bone):
    return bone["x"], bone["y"]


def notices(pliant, file):
    return "\n".join(pliant.json("check", file, "--json")["notices"])


def test_gbot_plays_as_in_godot_from_both_formats(pliant, gbot, tmp_path):
    project = tmp_path / "project"
    (project / "player").mkdir(parents=True)
    for name in ("gBot.png", "player_godot3.tscn"):
        shutil.copyfile(gbot / name, project / "player" / name)
    (project / "player" / "player.gd").write_text("extends KinematicBody2D\n")
    scene = "player/player_godot3.tscn"
    frame = Frame(-24, -50, 48, 60, scale=16)
    pictures = [Shot(scene, frame, "run", 0.3), Shot(scene, frame, "idle", 0.2)]
    poses = [Shot(scene, Frame(0, 0, 8, 8), clip, t) for clip in GBOT_CLIPS for t in (0.13, 1.9)]
    results = shoot_in_godot(project, pictures + poses)

    for i, file in enumerate([gbot / "player_godot3.tscn", gbot / "player.tscn"]):
        assert [
            clip["name"] for clip in pliant.json("check", file, "--json")["summary"]["clips"]
        ] == GBOT_CLIPS
        character = framed(pliant, file, frame, tmp_path / str(i))
        picture = shoot_in_pliant(pliant, character, pictures[i])
        assert share_that_differs(results[i][0], picture) < 0.002
        for shot, (_, places) in zip(poses, results[2:], strict=True):
            bones = bones_at(pliant, file, shot.time, shot.clip)
            bones.setdefault("Sprite", bones.get("Sprite2D"))
            pixels, degrees = worst_misses(places, bones)
            lacks_a_track = file.name == "player.tscn" and shot.clip == "fall"  # on the hip's place
            assert degrees < 0.01, (file.name, shot)
            assert pixels < 0.01 or lacks_a_track, (file.name, shot)


def test_random_scenes_are_as_in_godot(pliant, tmp_path):
    files = write_random_scenes(tmp_path / "project", range(12))
    frame = Frame(-160, -160, 320, 320)
    shots = [
        Shot(f"scenes/{file.name}", frame, "clip", time) for file in files for time in (0.047, 0.76)
    ]
    results = shoot_in_godot(tmp_path / "project", shots)
    characters = {file.name: framed(pliant, file, frame, tmp_path / file.stem) for file in files}
    for shot, (picture, places) in zip(shots, results, strict=True):
        character = characters[shot.scene.removeprefix("scenes/")]
        assert max(worst_misses(places, bones_at(pliant, character, shot.time))) < 0.2, shot
        assert share_that_differs(picture, shoot_in_pliant(pliant, character, shot)) < 0.01, shot


@pytest.mark.parametrize(
    ("keys", "track", "clip", "time", "degrees"),
    [
        ({0: 170, 1: -170}, {"interp": 1}, {}, 0.25, 85),
        ({0: 170, 1: -170}, {"interp": 3}, {}, 0.25, 175),
        ({0.5: 10, 1: 50}, {}, {}, 0.25, 10),
        ({0.5: 10, 1: 50}, {}, {"loop_mode": 1}, 0.25, 30),
        ({0.5: 10, 1: 50}, {"loop_wrap": False}, {"loop_mode": 1}, 0.25, 10),
        ({0: 0, 1: 40}, {}, {"loop_mode": 2}, 1.25, 30),
        ({0.5: 10, 1: 50}, {"update": 1}, {}, 0.25, 0),
        # Unevenly timed keys on the parabola 100 t², which the timed cubic follows exactly.
        ({0: 0, 0.1: 1, 0.7: 49, 1: 100}, {"interp": 2}, {}, 0.3, 9),
    ],
)
def test_godot_4_between_keys(pliant, tmp_path, keys, track, clip, time, degrees):
    scene = Scene()
    scene.node("Hand", "Marker2D")
    radians = {at: math.radians(value) for at, value in keys.items()}
    scene.animate("clip", [value_track("Hand:rotation", radians, **track)], **clip)
    bones = bones_at(pliant, scene.write(tmp_path / "a.tscn"), time)
    assert bones["Hand"]["rotation"] == pytest.approx(degrees, abs=0.02)


def test_reset_is_the_rest_pose_and_calls_are_cues(pliant, tmp_path):
    scene = Scene()
    scene.node("Hand", "Marker2D", position=vector(1, 2), unique_name_in_owner=True)
    scene.animate("RESET", [value_track("%Hand:position", {0: vector(5, 6)})], length=0.001)
    calls = {0.5: {"method": "step", "args": ["left", 2]}}
    scene.animate("clip", [value_track(".", calls) | {"type": "method"}])
    file = scene.write(tmp_path / "a.tscn")
    assert place(bones_at(pliant, file)["Hand"]) == (5, 6)
    pliant("export", file, "--to", "character", "-o", tmp_path / "saved")
    [clip] = json.loads((tmp_path / "saved" / "character.json").read_text())["clips"]
    assert clip["cues"] == [{"time": 0.5, "event": "step", "value": 2, "text": "left"}]


def arm_with(tmp_path, kind, settings, along=(80, 0), **stack):
    """Three bones of 80 in a line, and a target at (100, 60)."""
    scene = Scene()
    settings = settings | {"target_nodepath": path_to("../Target")}
    modification = scene.resource(f"SkeletonModification2D{kind}", settings)
    stack = {"enabled": True, "modification_count": 1, "modifications/0": modification} | stack
    stack = scene.resource("SkeletonModificationStack2D", stack)
    above = scene.node("Skeleton", "Skeleton2D", modification_stack=stack)
    above = scene.node("Upper", "Bone2D", above)
    above = scene.node("Lower", "Bone2D", above, position=vector(*along))
    above = scene.node("Hand", "Bone2D", above, position=vector(*along), length=80)
    scene.node("Tip", "Marker2D", above, position=vector(80, 0))
    scene.node("Target", "Marker2D", position=vector(100, 60))
    scene.animate("clip", [], length=10)
    return scene.write(tmp_path / "arm.tscn")


def joints(count):
    return {f"joint_data/{i}/bone_index": i for i in range(count)}


TWO_BONES = {"joint_one_bone2d_node": path_to("Upper"), "joint_two_bone_idx": 1}


def test_two_bones_reach_by_the_law_of_cosines(pliant, tmp_path):
    bones = bones_at(pliant, arm_with(tmp_path, "TwoBoneIK", TWO_BONES))
    upper, lower = (math.radians(bones[name]["rotation"]) for name in ("Upper", "Lower"))
    assert (upper, lower - upper) == pytest.approx((-0.2137, 1.5083), abs=1e-3)

    flipped = TWO_BONES | {"flip_bend_direction": True}
    bones = bones_at(pliant, arm_with(tmp_path, "TwoBoneIK", flipped, along=(0, 80)))
    assert place(bones["Hand"]) == pytest.approx((100, 60), abs=0.01)
    assert bones["Lower"]["y"] > 70

    bones = bones_at(pliant, arm_with(tmp_path, "TwoBoneIK", TWO_BONES, enabled=False))
    assert place(bones["Hand"]) == (160, 0)


@pytest.mark.parametrize("kind", ["CCDIK", "FABRIK"])
def test_a_chain_reaches_its_target(pliant, tmp_path, kind):
    tip = {"tip_nodepath": path_to("Upper/Lower/Hand/Tip")} if kind == "CCDIK" else {}
    bones = bones_at(pliant, arm_with(tmp_path, kind, joints(3) | tip))
    assert place(bones["Tip"]) == pytest.approx((100, 60), abs=0.1)


@pytest.mark.parametrize(
    ("settings", "degrees"),
    [
        ({}, 30.96),
        ({"additional_rotation": 10}, 40.96),
        ({"constraint_angle_min": -45, "constraint_angle_max": 45}, 45),
        ({"constraint_angle_min": -20, "constraint_angle_max": 20, "invert": True}, 20),
    ],
)
def test_look_at_keeps_to_limits_as_godot_sorts_them(pliant, tmp_path, settings, degrees):
    settings = settings | {
        "bone_index": 0,
        "enable_constraint": "constraint_angle_min" in settings,
        "constraint_angle_invert": "invert" in settings,
    }
    bones = bones_at(pliant, arm_with(tmp_path, "LookAt", settings))
    assert bones["Upper"]["rotation"] == pytest.approx(degrees, abs=0.01)


def test_a_jiggle_settles_on_its_target_or_droops(pliant, tmp_path):
    for gravity, low, high in ((False, 30.9, 31.0), (True, 31.5, 40)):
        file = arm_with(tmp_path, "Jiggle", joints(1) | {"use_gravity": gravity})
        assert low < bones_at(pliant, file, 8)["Upper"]["rotation"] < high


def test_instances_and_resource_files_are_found_from_the_projects_root(pliant, tmp_path):
    (tmp_path / "project.godot").touch()
    write_sheet(tmp_path / "art" / "sheet.png")
    (tmp_path / "art" / "half.tres").write_text(
        '[gd_resource type="AtlasTexture" format=3]\n'
        '[ext_resource type="Texture2D" path="sheet.png" id="1"]\n'
        '[resource]\natlas = ExtResource("1")\nregion = Rect2(0, 0, 24, 32)\n'
    )
    hat = Scene()
    hat.node("Felt", "Sprite2D", texture=hat.file("res://art/half.tres"), centered=False)
    hat.write(tmp_path / "props" / "hat.tscn")
    scene = Scene()
    scene.node("Hat", scene.file("res://props/hat.tscn", "PackedScene"), position=vector(100, 0))
    scene.node("Felt", "", "Hat", scale=vector(2, 1))
    [part] = pliant.json("pose", scene.write(tmp_path / "a/b/c/d/e/hero.tscn"))["parts"]
    assert part["vertices"] == [100, 0, 148, 0, 148, 32, 100, 32]


def test_an_animated_sprite_shows_the_frame_that_is_keyed(pliant, tmp_path):
    scene = Scene()
    frames = []
    for side in (4, 10):
        Image.new("RGBA", (side, side), "red").save(tmp_path / f"{side}.png")
        frames.append({"texture": scene.file(f"res://{side}.png")})
    book = scene.resource("SpriteFrames", {"animations": [{"name": "default", "frames": frames}]})
    scene.node("Mouth", "AnimatedSprite2D", sprite_frames=book)
    scene.animate("clip", [value_track("Mouth:frame", {0: 0, 0.5: 1}, update=1)])
    file = scene.write(tmp_path / "a.tscn")
    for time, half in ((0.4, 2), (0.6, 5)):
        [part] = pliant.json("pose", file, "--clip", "clip", "--time", time)["parts"]
        assert max(part["vertices"]) == half


def test_f2_what_is_left_out_is_listed(pliant, tmp_path):
    scene = Scene()
    scene.node("Sparks", "GPUParticles2D")
    scene.node("Gun", scene.file("res://gun.tscn", "PackedScene"))
    scene.node("Hole", "Polygon2D", polygon=SQUARE, invert_enabled=True)
    scene.node("Sun", "Polygon2D", polygon=SQUARE, color=call("Color", 2, 2, 1, 1))
    scene.node("Icon", "Sprite2D", texture=scene.file("res://icon.svg", "Texture2D"))
    sound = value_track("Speaker", {}) | {"type": "audio"}
    scene.animate("clip", [value_track("Sparks:emitting", {0: True}), sound])
    listed = notices(pliant, scene.write(tmp_path / "a.tscn"))
    for words in (
        "GPUParticles2D",
        "gun.tscn",
        "Hole",
        "Sun",
        "icon.svg",
        "Sparks:emitting",
        "audio",
    ):
        assert words in listed


@pytest.mark.parametrize(
    ("skeleton", "bone", "weights", "words"),
    [
        ("../Gone", "Upper", [1] * 4, 'its skeleton "../Gone" does not exist; set'),
        ("..", "Upper", [1] * 4, 'its skeleton ".." is no Skeleton2D; set'),
        ("", "Upper", [1] * 4, "it has no skeleton; set"),
        ("../Bones", "Uper", [1] * 4, '"Uper" are left out, since the skeleton has no such node;'),
        ("../Bones", "Gap/Loose", [1] * 4, "it is no bone of the skeleton; join"),
        ("../Bones", "Upper", [1] * 3, "there are 3 for 4 vertices; give"),
        ("../Bones", "Upper", [1] * 4, None),
    ],
)
def test_weights_that_godot_passes_over_are_named(pliant, tmp_path, skeleton, bone, weights, words):
    def listed(numbers):
        scene = Scene()
        bones = scene.node("Bones", "Skeleton2D")
        scene.node("Upper", "Bone2D", bones, rest=call("Transform2D", 1, 0, 0, 1, 0, 0))
        scene.node("Loose", "Bone2D", scene.node("Gap", "Node2D", bones))
        binding = {"skeleton": path_to(skeleton), "bones": [bone, floats(numbers)]}
        scene.node("Skin", "Polygon2D", polygon=SQUARE, **binding)
        lines = notices(pliant, scene.write(tmp_path / "a.tscn")).splitlines()
        return [line for line in lines if "weights" in line]

    assert [words in it and '"Skin"' in it for it in listed(weights)] == [True] * bool(words)
    assert not listed([0] * len(weights))


def test_f4_marks_line_ends_and_letter_case_change_nothing(pliant, gbot, tmp_path):
    folder = tmp_path / "персонаж 1"
    folder.mkdir()
    text = (gbot / "player.tscn").read_text().replace("player/gBot", "player\\\\gBot")
    text = "; a comment\n" + text
    (folder / "Hero.TSCN").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    shutil.copyfile(gbot / "gBot.png", folder / "GBOT.PNG")
    pictures = []
    for source in (folder, gbot / "player.tscn"):
        moment = ["--clip", "walk", "--time", 0.4]
        pliant("render", source, *moment, "--scale", 4, "-o", tmp_path / "out.png", "--force")
        pictures.append(np.asarray(Image.open(tmp_path / "out.png")))
    assert np.array_equal(*pictures)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format=3", "format=7", "line 1: this is Godot's format 7"),
        ("sheet.png", "gone.png", 'the picture "res://gone.png" is missing'),
        ("Vector2(3, 4)", "Vector2(3, 4", "expected a comma"),
        ("Vector2(3, 4)", '"far"', "expected 2 numbers"),
        ("Vector2(3, 4)", "Vector2(inf, 4)", "too large"),
        ("Vector2(3, 4)", "[" * 70, "more than 64 brackets"),
        ("(0, 1, 2)", "(0, 1, 4)", "a point that does not exist"),
        ('ExtResource("id_1")', 'ExtResource("id_9")', 'there is no resource "id_9"'),
        ("[1.0, 2.0]", "[1.0]", "not as many values as times"),
        ('type="Polygon2D"', 'instance=ExtResource("id_2")', "contains itself"),
    ],
)
def test_f2_a_fault_is_refused_with_its_file_and_place(pliant, tmp_path, old, new, words):
    write_sheet(tmp_path / "sheet.png")
    scene = Scene()
    shape = {"polygon": SQUARE, "polygons": [floats([0, 1, 2])]}
    scene.node(
        "A", "Polygon2D", texture=scene.file("res://sheet.png"), position=vector(3, 4), **shape
    )
    scene.file("res://broken.tscn", "PackedScene")
    scene.animate("clip", [value_track("A:rotation", {0: 1.0, 1: 2.0})])
    file = scene.write(tmp_path / "broken.tscn")
    pliant("pose", file)
    file.write_text(file.read_text().replace(old, new))
    line = pliant.refuses("pose", file)
    assert words in line
    assert "broken.tscn: line " in line


def test_a_polygon_that_lists_a_bone_twice_can_be_saved(pliant, tmp_path):
    file = ROOT / "tests/fuzz/findings/tscn/repeated-bone.tscn"
    pliant("export", file, "--to", "character", "-o", tmp_path / "saved")
    # The bone stands 8 px from its rest, and has three quarters, all and none of the corners.
    for source in (file, tmp_path / "saved"):
        [flag] = pliant.json("pose", source)["parts"]
        assert flag["vertices"] == pytest.approx([6, 0, 28, 0, 0, 20])
