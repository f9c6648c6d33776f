"""`pliant rig` with the files of several characters."""

import json
import shutil

import pytest
from PIL import Image, ImageDraw
from program import ROOT


def inputs_of(folder):
    return [entry["file"] for entry in json.loads((folder / "manifest.json").read_text())["inputs"]]


def characters_in(folder):
    return {path.name: inputs_of(path) for path in folder.iterdir()}


@pytest.fixture
def cast(tmp_path):
    folder = tmp_path / "cast"
    folder.mkdir()
    mika = Image.open(ROOT / "samples/mika.png").convert("RGBA").reduce(4)
    mika.save(folder / "mika.png")
    ImageDraw.Draw(mika).ellipse((94, 100, 106, 106), "darkred")
    mika.save(folder / "mika happy.png")
    shutil.copy(ROOT / "samples/pip/art/head.png", folder / "ピップ.png")
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "characters"


def test_each_character_is_as_if_rigged_on_its_own(pliant, cast, out, tmp_path):
    result = pliant("rig", *sorted(cast.iterdir()), "-o", out)
    lines = result.stdout.splitlines()
    assert lines[:2] == ["2 characters:", f"  mika: {cast}/mika.png, {cast}/mika happy.png"]
    assert lines[-1] == "rigged 2 of 2 characters"
    assert "1 of 2 done" in result.stderr
    assert "built-in planner" not in result.stderr
    assert "\r" not in result.stderr
    assert characters_in(out) == {"mika": ["mika.png", "mika happy.png"], "ピップ": ["ピップ.png"]}

    pliant("rig", cast / "mika.png", "-o", tmp_path / "alone")
    alone = (tmp_path / "alone/character.json").read_text()
    assert (out / "mika/character.json").read_text() == alone


def test_a_cast_is_exported_whole(pliant, cast, out, tmp_path):
    pliant("rig", *cast.iterdir(), "-o", out, "--offline")
    pliant("export", out, "--to", "renpy", "-o", tmp_path / "project")
    assert {path.name for path in (tmp_path / "project/game/pliant").iterdir()} == {
        "mika",
        "ピップ",
    }

    baked = tmp_path / "baked"
    sources = [out / "mika", cast / "gone.png", cast / "mika.png", out / "ピップ"]
    result = pliant.run("export", *sources, "--to", "baked", "-o", baked)
    assert result.returncode == 1
    missing, namesake = result.stderr.splitlines()
    assert "gone.png: there is no such file" in missing
    assert "mika.png: has the name of an earlier source" in namesake
    assert {path.name for path in baked.iterdir()} == {"mika.pliant", "ピップ.pliant"}
    assert pliant.json("pose", baked / "mika.pliant") == pliant.json("pose", out / "mika")


def test_bad_files_stop_nothing_and_the_summary_names_them(pliant, cast, out):
    (cast / "broken.png").write_text("no picture")
    (cast / "mika_sad.png").write_bytes((cast / "mika.png").read_bytes()[:900])
    result = pliant.run("rig", *sorted(cast.iterdir()), "-o", out, "--offline")
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1] == (
        f"pliant: rigged 2 of 3 characters; failed: {cast}/broken.png, {cast}/mika_sad.png"
    )
    assert "broken.png: this is not a picture" in result.stderr
    assert characters_in(out) == {"mika": ["mika.png", "mika happy.png"], "ピップ": ["ピップ.png"]}


def test_only_force_touches_the_characters_that_exist(pliant, cast, out):
    command = ["rig", *sorted(cast.iterdir()), "-o", out, "--offline"]
    pliant(*command)
    shutil.rmtree(out / "mika")
    again = pliant.run(*command)
    assert again.returncode == 1
    assert "ピップ: already exists" in again.stderr
    assert (out / "mika/character.json").exists()
    assert pliant(*command, "--force").stderr.count("nothing has changed") == 2


def test_a_cast_that_fails_altogether_leaves_no_folder(pliant, out, tmp_path):
    assert pliant.run("rig", tmp_path / "a.png", tmp_path / "b.png", "-o", out).returncode == 1
    assert not out.exists()


def test_one_artists_characters_and_sheets_stay_apart(pliant, shared, out):
    art = shared / "art"
    files = [art / "portraits" / f"cabbit-{name}.png" for name in ("anna", "dasha")]
    files += [art / "portraits/truth/cabbit-anna.happy.png", art / "sheets/kenney-adventurer.png"]
    files += [art / "fullbody/kenney-adventurer.png"]
    pliant("rig", *files, "-o", out, "--offline")
    assert characters_in(out) == {
        "cabbit-anna": ["cabbit-anna.png", "cabbit-anna.happy.png"],
        "cabbit-dasha": ["cabbit-dasha.png"],
        "kenney-adventurer": ["kenney-adventurer.png"],
        "kenney-adventurer-2": ["kenney-adventurer.png"],
    }
