"""Dress, life, shared clips, sounds and scenes, through the command line."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image
from program import ROOT

PIP = ROOT / "samples" / "pip"
CAMP = ROOT / "samples" / "camp"


@pytest.fixture
def pip(tmp_path):
    return shutil.copytree(PIP, tmp_path / "pip")


def summary_of(pliant, source):
    return pliant.json("check", source, "--json")["summary"]


def picture(pliant, tmp_path, *arguments):
    pliant("render", *arguments, "-o", tmp_path / "out.png", "--force")
    return np.asarray(Image.open(tmp_path / "out.png").convert("RGBA")).astype(int)


def edit(document, change):
    content = json.loads(document.read_text())
    change(content)
    document.write_text(json.dumps(content))


def write_scene(folder, **content):
    document = {"format": "pliant-scene", "version": 1, "canvas": {"width": 40, "height": 30}}
    (folder / "scene.json").write_text(json.dumps(document | content))
    return folder / "scene.json"


@pytest.mark.parametrize("source", [PIP, CAMP])
def test_the_samples_have_no_findings(pliant, source):
    assert pliant.json("check", source, "--json")["findings"] == []


@pytest.mark.parametrize("kind", ["outfit", "prop", "expression", "pose"])
def test_each_thing_changes_the_picture_and_a_wrong_name_lists_them(pliant, tmp_path, kind):
    names = summary_of(pliant, PIP)[kind + "s"]
    plain = picture(pliant, tmp_path, PIP)
    for name in names[:2]:
        assert np.abs(picture(pliant, tmp_path, PIP, f"--{kind}", name) - plain).max() > 100, name
    line = pliant.refuses("pose", PIP, f"--{kind}", "none")
    assert names
    assert all(name in line for name in names)


def test_springs_run_unless_turned_off_and_life_only_when_asked(pliant):
    running = ["pose", PIP, "--clip", "run", "--time", 0.9]
    assert pliant.json(*running) != pliant.json(*running, "--no-springs")
    assert pliant.json(*running) == pliant.json(*running)
    standing = ["pose", PIP, "--time", 2]
    assert pliant.json(*standing) != pliant.json(*standing, "--alive")


def test_set_reaches_parameters(pliant):
    fastest = ["--clip", "move", "--set", "speed=100000"]
    moment = ["--time", 0.3, "--no-springs"]
    blended = pliant.json("pose", PIP, *fastest, *moment)["bones"]
    for name, bone in pliant.json("pose", PIP, "--clip", "run", *moment)["bones"].items():
        assert blended[name] == pytest.approx(bone, abs=0.01)


def test_half_opacity_is_that_of_the_flattened_character(pliant, tmp_path):
    dressed = [PIP, "--outfit", "coat"]
    whole = picture(pliant, tmp_path, *dressed)
    half = picture(pliant, tmp_path, *dressed, "--opacity", 0.5)
    solid = whole[..., 3] == 255
    assert np.abs(half[..., 3] - whole[..., 3] / 2).max() <= 1
    assert np.abs(half[solid][:, :3] - whole[solid][:, :3]).max() <= 2


@pytest.mark.parametrize("option", [("--opacity", "2"), ("--outline", "-1"), ("--outline", "3,x")])
def test_a_bad_opacity_or_outline_is_wrong_usage(pliant, tmp_path, option):
    assert pliant.run("render", PIP, *option, "-o", tmp_path / "out.png").returncode == 2


def test_a_clip_plays_on_another_character_with_the_same_bones(pliant, mika, tmp_path):
    clipless = shutil.copytree(mika, tmp_path / "clipless")
    edit(clipless / "character.json", lambda content: content.pop("clips"))
    moment = ["--clip", "wave", "--time", 1]
    assert pliant.json("pose", clipless, "--motion", mika, *moment) == pliant.json(
        "pose", mika, *moment
    )
    assert (
        "left out wave: rotation of bone" in pliant("pose", PIP, "--motion", mika, *moment).stderr
    )


def test_borrowed_clips_stay_editable(pliant, mika, pip, tmp_path):
    def rename_and_forget(content):
        next(bone for bone in content["bones"] if bone["id"] == "head")["name"] = "noggin"
        content["clips"] = [clip for clip in content["clips"] if clip["name"] == "idle"]

    own = shutil.copytree(mika, tmp_path / "own")
    edit(own / "character.json", rename_and_forget)
    saved = tmp_path / "saved"
    for source, lender in ((own, mika), (pip, mika), (mika, pip)):
        options = ["--motion", lender, "--to", "character", "-o", saved, "--force"]
        said = pliant("export", source, *options).stderr
        assert 'take the place of "idle"' in said
        assert ("left out" in said) == (source != own)
        moment = ["--clip", "wave", "--time", 0.7, "--no-springs"]
        found = pliant.json("pose", saved, *moment)["bones"]
        for name, bone in pliant.json("pose", source, "--motion", lender, *moment)["bones"].items():
            assert found[name] == pytest.approx(bone, abs=0.01)


def test_only_an_editable_character_with_clips_lends_to_an_editable_one(
    pliant, baked_pip, tmp_path
):
    export = ["export", PIP, "--to", "character", "-o", tmp_path / "saved", "--motion"]
    assert "pip.pliant: a baked file" in pliant.refuses(*export, baked_pip)
    assert "has no clips" in pliant.refuses(*export, PIP / "art/head.png")


@pytest.mark.parametrize("form", ["character", "cutout", "godot"])
def test_a_baked_file_becomes_nothing_editable(pliant, baked_pip, tmp_path, form):
    assert "a baked file" in pliant.refuses("export", baked_pip, "--to", form, "-o", tmp_path / "a")


@pytest.mark.parametrize("source", [PIP, CAMP])
def test_saving_and_baking_keep_everything(pliant, tmp_path, source):
    pliant("export", source, "--to", "character", "-o", tmp_path / "saved")
    pliant("export", tmp_path / "saved", "--to", "baked", "-o", tmp_path / "baked.pliant")
    moment = ["--time", 1.3, "--alive"]
    wanted = picture(pliant, tmp_path, source, *moment)
    for copy in (tmp_path / "saved", tmp_path / "baked.pliant"):
        assert np.array_equal(picture(pliant, tmp_path, copy, *moment), wanted)
        assert summary_of(pliant, copy) == summary_of(pliant, source)
    sounds = {path.read_bytes() for path in source.rglob("*.wav")}
    assert sounds
    assert sounds <= {path.read_bytes() for path in (tmp_path / "saved" / "sounds").iterdir()}


def test_saving_over_a_character_replaces_and_removes_only_its_own_sounds(pliant, pip, tmp_path):
    saved = tmp_path / "saved"
    pliant("export", pip, "--to", "character", "-o", saved)
    before = {path.name for path in (saved / "sounds").iterdir()}
    (saved / "sounds" / "notes.txt").write_text("mine")
    for sound in pip.rglob("*.wav"):
        sound.write_bytes(sound.read_bytes() + b"\0\0")
    pliant("export", pip, "--to", "character", "-o", saved, "--force")
    assert {path.name for path in (saved / "sounds").iterdir()} == before | {"notes.txt"}
    assert {path.read_bytes() for path in saved.rglob("*.wav")} == {
        path.read_bytes() for path in pip.rglob("*.wav")
    }

    pliant("export", ROOT / "samples" / "mika.png", "--to", "character", "-o", saved, "--force")
    assert [path.name for path in (saved / "sounds").iterdir()] == ["notes.txt"]


def test_check_names_every_missing_file_and_nothing_that_follows_from_it(pliant, pip):
    lost = [*sorted(pip.rglob("*.png"))[:2], next(pip.rglob("*.wav"))]
    for path in lost:
        path.unlink()
    result = pliant.run("check", pip, "--json")
    findings = json.loads(result.stdout)["findings"]
    assert result.returncode == 1
    assert [finding["code"] for finding in findings] == ["missing-art"] * 2 + ["missing-sound"]
    assert all(path.name in str(findings) for path in lost)


def test_a_scene_draws_its_background_and_items_in_order(pliant, tmp_path):
    Image.new("RGBA", (10, 10), "red").save(tmp_path / "red.png")
    Image.new("RGBA", (10, 10), "lime").save(tmp_path / "green.png")
    write_scene(
        tmp_path,
        background={"color": "#0000ff"},
        layers=[{"id": "near", "z": 1}],
        items=[
            {"id": "front", "source": "red.png", "layer": "near", "x": 15, "y": 15},
            {"id": "back", "source": "green.png", "x": 20, "y": 15},
        ],
    )
    row = picture(pliant, tmp_path, tmp_path)[15, :, :3].tolist()
    blue, red, green = [0, 0, 255], [255, 0, 0], [0, 255, 0]
    assert row == [blue] * 10 + [red] * 10 + [green] * 5 + [blue] * 15


@pytest.mark.parametrize("form", ["character", "cutout"])
@pytest.mark.parametrize(("z", "red_ends"), [(1, 15), (-1, 20)])
def test_an_item_that_hangs_on_another_is_exported_with_it(pliant, tmp_path, form, z, red_ends):
    Image.new("RGBA", (10, 10), "red").save(tmp_path / "red.png")
    Image.new("RGBA", (10, 10), "lime").save(tmp_path / "green.png")
    host = {"id": "host", "source": "red.png", "x": 15, "y": 15}
    held = {"id": "held", "source": "green.png", "on": "host", "x": 10, "y": 5, "z": z}
    scene = write_scene(tmp_path, background={"color": "#0000ff"}, items=[host, held])
    pliant("export", scene, "--to", form, "-o", tmp_path / "saved")
    blue, red, green = [0, 0, 255], [255, 0, 0], [0, 255, 0]
    wanted = [blue] * 10 + [red] * (red_ends - 10) + [green] * (25 - red_ends) + [blue] * 15
    for source in (scene, tmp_path / "saved"):
        assert picture(pliant, tmp_path, source)[15, :, :3].tolist() == wanted


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ({"source": "gone.png"}, "gone.png"),
        ({"source": "."}, "is a scene"),
        ({"source": ""}, "source"),
        ({"source": "pip", "on": "one"}, 'item "one": hangs on itself'),
        ({"source": "pip", "clip": "wakl"}, '"walk"'),
    ],
)
def test_a_scene_says_what_is_wrong_with_an_item(pliant, tmp_path, item, words):
    shutil.copytree(PIP, tmp_path / "pip")
    scene = write_scene(tmp_path, items=[{"id": "one"} | item])
    assert words in pliant.refuses("render", scene, "-o", tmp_path / "out.png")
