"""Spine's skeletons, against the poses that Spine's own runtime gives them."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from program import ROOT
from spine_skeletons import FAMILIES, Skeleton, write_skeletons


def compare(pliant, shared, files):
    command = [shared / "tools" / "spine-compare" / "run", "check", pliant.path, *files]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def picture(pliant, tmp_path, *arguments):
    pliant("render", *arguments, "--scale", 0.3, "-o", tmp_path / "out.png", "--force")
    return np.asarray(Image.open(tmp_path / "out.png")).astype(int)


def vertices(pliant, *arguments):
    parts = pliant.json("pose", *arguments)["parts"]
    return {part["name"]: np.reshape(part["vertices"], (-1, 2)) for part in parts}


@pytest.fixture
def spineboy(shared):
    return lambda version="": shared / "rigs" / f"spine{version}" / "spineboy" / "spineboy-pro.json"


def test_every_clip_of_the_samples_is_as_in_spine(pliant, shared):
    rigs = shared / "rigs"
    compare(pliant, shared, [*rigs.glob("spine/*/*.json"), *rigs.glob("spine-4.1/*/*.json")])


@pytest.mark.parametrize("family", FAMILIES)
def test_random_skeletons_are_as_in_spine(pliant, shared, tmp_path, family):
    compare(pliant, shared, write_skeletons(family, range(16), tmp_path))


# No reference plays versions 3.8 and 4.0, so they are held to their twins in 4.2.


def assert_same_pose(pliant, older, newest, *moment):
    found = vertices(pliant, older, *moment)
    wanted = vertices(pliant, newest, *moment)
    assert list(found) == list(wanted)
    for name, points in wanted.items():
        assert np.abs(points.min(axis=0) - found[name].min(axis=0)).max() < 0.5, name


def test_the_sample_of_4_0_moves_like_the_newest(pliant, spineboy):
    assert_same_pose(pliant, spineboy("-4.0"), spineboy(), "--clip", "idle", "--time", 0.4)


def test_3_8_has_curves_in_fractions_and_turns_the_short_way(pliant, spineboy, tmp_path):
    older, newest = Skeleton(0), Skeleton(0)
    curve = {"curve": 0.25, "c2": 0.5, "c3": 0.75}
    older.more = {"skeleton": {"spine": "3.8.99"}}
    older.clip = {"bones": {"a": {"rotate": [{"angle": 150} | curve, {"time": 2, "angle": -110}]}}}
    keys = [{"value": 150, "curve": [0.5, 200, 1.5, 250]}, {"time": 2, "value": 250}]
    newest.clip = {"bones": {"a": {"rotate": keys}}}
    files = older.write(tmp_path / "older"), newest.write(tmp_path / "newest")
    assert_same_pose(pliant, *files, "--clip", "clip", "--time", 0.7)
    assert list(vertices(pliant, spineboy("-3.8"))) == list(vertices(pliant, spineboy()))


@pytest.mark.parametrize("clip", ["hoverboard", "portal"])
def test_a_saved_character_draws_the_same(pliant, spineboy, tmp_path, clip):
    pliant("export", spineboy(), "--to", "character", "-o", tmp_path / "saved")
    moment = ["--clip", clip, "--time", 0.9]
    saved = picture(pliant, tmp_path, tmp_path / "saved", *moment)
    assert np.array_equal(saved, picture(pliant, tmp_path, spineboy(), *moment))


def test_a_vertex_that_lists_a_bone_twice_can_be_saved(pliant, tmp_path):
    [found] = (ROOT / "tests/fuzz/findings/spine").glob("repeated-bone*")
    file = shutil.copy(found, tmp_path / "twice.json")
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "art.png")
    pliant("export", file, "--to", "character", "-o", tmp_path / "saved")
    # A quarter of (4, 0) + (4, 0), and three quarters of (8, 4) + (0, 8); with y down.
    for source in (file, tmp_path / "saved"):
        pose = pliant.json("pose", source, "--clip", "push")
        assert pose["parts"][0]["vertices"][:2] == pytest.approx([8, -9])


def test_an_export_can_wear_a_skin(pliant, shared, tmp_path):
    goblins = shared / "rigs" / "spine" / "goblins"
    wanted = pliant.json("pose", goblins, "--outfit", "goblingirl")
    for form in ("character", "baked"):
        pliant("export", goblins, "--outfit", "goblingirl", "--to", form, "-o", tmp_path / form)
        assert pliant.json("pose", tmp_path / form) == wanted
    assert "goblingirl" in pliant.refuses(
        "export", goblins, "--outfit", "goblingrl", "--to", "web", "-o", tmp_path / "no"
    )


def test_clipping_ends_at_its_slot_in_the_present_order(pliant, tmp_path):
    skeleton = Skeleton(0)
    skeleton.slots = [{"name": n, "bone": "root", "attachment": "it"} for n in ("clip", "a", "b")]
    wide = {"path": "plain", "width": 40, "height": 10}
    left_half = {
        "type": "clipping",
        "vertexCount": 4,
        "vertices": [-20, -20, 0, -20, 0, 20, -20, 20],
    }
    skeleton.skin = {
        "clip": {"it": left_half | {"end": "a"}},
        "a": {"it": wide | {"y": 5}},
        "b": {"it": wide | {"y": -5}},
    }
    skeleton.clip = {"drawOrder": [{"offsets": [{"slot": "a", "offset": 1}]}]}
    file = skeleton.write(tmp_path / "clipped")
    for options, right_column in (([], [0, 255]), (["--clip", "clip"], [0, 0])):
        pliant("render", file, *options, "-o", tmp_path / "out.png", "--force")
        alpha = np.asarray(Image.open(tmp_path / "out.png"))[..., 3]
        assert alpha[[5, 15], 10].tolist() == [255, 255]
        assert alpha[[5, 15], 30].tolist() == right_column


def test_a_dark_colour_takes_the_place_of_black(pliant, tmp_path):
    skeleton = Skeleton(0)
    skeleton.slots = [{"name": "a", "bone": "root", "attachment": "it", "dark": "0040ff"}]
    skeleton.slots[0]["color"] = "80ffffff"
    skeleton.skin = {"a": {"it": {"path": "plain", "width": 20, "height": 10}}}
    keys = [
        {"light": "ffffffff", "dark": "000000"},
        {"time": 1, "light": "ffffff00", "dark": "00c800"},
    ]
    skeleton.clip = {"slots": {"a": {"rgba2": keys}}}
    file = skeleton.write(tmp_path / "tinted")
    halfway = ["--clip", "clip", "--time", 0.5]
    for options, color in (([], (128, 64, 255, 255)), (halfway, (255, 100, 0, 128))):
        pliant("render", file, *options, "-o", tmp_path / "out.png", "--force")
        assert Image.open(tmp_path / "out.png").getpixel((10, 5)) == pytest.approx(color, abs=1)


@pytest.mark.parametrize("form", ["godot", "cutout"])
def test_an_export_that_has_no_dark_colour_says_so(pliant, tmp_path, form):
    skeleton = Skeleton(0)
    skeleton.slots[0]["dark"] = "ff0000"
    file = skeleton.write(tmp_path / "tinted")
    assert "dark colour" in pliant("export", file, "--to", form, "-o", tmp_path / "out").stderr


def test_physics_slides_a_bone_until_a_key_turns_it_off(pliant, tmp_path):
    skeleton = Skeleton(0)
    skeleton.more = {"physics": [{"name": "jiggle", "bone": "a", "x": 1, "damping": 0.9}]}
    skeleton.clip = {
        "bones": {"root": {"translate": [{}, {"time": 1, "x": 300, "y": 300}]}},
        "physics": {
            "jiggle": {"mix": [{"value": 1, "curve": "stepped"}, {"time": 0.5, "value": 0}]}
        },
    }
    moment = ["pose", skeleton.write(tmp_path / "jiggly"), "--clip", "clip", "--time"]
    early, late = (pliant.json(*moment, time)["bones"]["a"] for time in (0.1, 0.6))
    assert 50 < early["x"] < 70
    assert early["y"] == pytest.approx(-30, abs=0.01)
    assert late["x"] == pytest.approx(230, abs=0.01)


def test_an_event_keeps_its_audio(pliant, tmp_path):
    skeleton = Skeleton(0)
    skeleton.more = {"events": {"step": {"audio": "step.wav", "volume": 0.5}}}
    skeleton.clip["events"] = [{"name": "step"}]
    file = skeleton.write(tmp_path / "noisy")
    assert '"step.wav"' in pliant("pose", file).stderr
    (file.parent / "audio").mkdir()
    shutil.copyfile(ROOT / "tests/capi/arm/sounds/beep.wav", file.parent / "audio" / "step.wav")
    assert not pliant("export", file.parent, "--to", "character", "-o", tmp_path / "saved").stderr
    [clip] = json.loads((tmp_path / "saved" / "character.json").read_text())["clips"]
    assert clip["cues"] == [{"time": 0, "event": "step", "sound": "step.wav", "volume": 0.5}]


def test_f2_what_is_left_out_is_listed(pliant, shared, tmp_path):
    circus = shared / "rigs" / "spine" / "celestial-circus" / "celestial-circus-pro.json"
    assert "physics that scales" in str(pliant.json("check", circus, "--json")["notices"])
    assert (
        "physics that scales"
        in pliant("export", circus, "--to", "character", "-o", tmp_path / "c").stderr
    )
    swinging = [circus, "--clip", "swing", "--time", 1]
    assert pliant.json("pose", *swinging) != pliant.json("pose", *swinging, "--no-springs")


def test_f4_marks_line_ends_and_letter_case_change_nothing(pliant, spineboy, tmp_path):
    folder = tmp_path / "персонаж 1"
    folder.mkdir()
    for source, name in (
        (spineboy(), "Hero.JSON"),
        (spineboy().with_name("spineboy.atlas"), "HERO.atlas.txt"),
    ):
        text = source.read_text().replace("\n", "\r\n")
        (folder / name).write_bytes(b"\xef\xbb\xbf" + text.encode())
    shutil.copyfile(spineboy().with_name("spineboy.png"), folder / "SpineBoy.PNG")
    assert np.array_equal(
        picture(pliant, tmp_path, folder / "Hero.JSON"), picture(pliant, tmp_path, spineboy())
    )


def test_loose_pictures_serve_without_an_atlas(pliant, tmp_path):
    file = Skeleton(0).write(tmp_path / "loose")
    (file.parent / "page.atlas").unlink()
    assert '"plain"' in (line := pliant.refuses("pose", file)) or '"trimmed"' in line
    (file.parent / "images").mkdir()
    for name in ("plain", "trimmed"):
        Image.new("RGBA", (20, 10), "red").save(file.parent / "images" / f"{name}.png")
    assert len(vertices(pliant, file)) == 5


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it["skeleton"].update(spine="4.3.1"), '"4.3.1"'),
        (lambda it: it["bones"][2].update(parent="none"), "bones[2].parent"),
        (lambda it: it["bones"][2].update(name=""), "bones[2].name"),
        (lambda it: it["slots"][0].update(color="red"), "slots[0].color"),
        (
            lambda it: it["animations"]["clip"]["bones"].update(none={}),
            "animations.clip.bones.none",
        ),
    ],
)
def test_f2_a_fault_is_refused_with_its_file_and_place(pliant, tmp_path, change, words):
    file = Skeleton(0).write(tmp_path / "broken")
    document = json.loads(file.read_text())
    change(document)
    file.write_text(json.dumps(document))
    line = pliant.refuses("pose", file)
    assert words in line
    assert file.name in line


def test_a_missing_page_and_a_binary_skeleton_are_refused_with_advice(pliant, tmp_path):
    file = Skeleton(0).write(tmp_path / "bare")
    (file.parent / "page.png").unlink()
    assert "page.png" in pliant.refuses("pose", file)
    (tmp_path / "hero.skel").write_bytes(bytes(64))
    assert "as JSON" in pliant.refuses("pose", tmp_path / "hero.skel")
