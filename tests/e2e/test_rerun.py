"""`pliant rig` with sibling pictures, and again into a folder that a person has worked on."""

import hashlib
import json
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from program import ROOT

FACE, MOUTH, GLASSES = (255, 235, 90, 255), (255, 0, 0, 255), (255, 255, 255, 255)
UNCHANGED = "nothing has changed"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".cache" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def read(path):
    return json.loads(path.read_text())


def pixels(path):
    return np.asarray(Image.open(path))


def find(items, value, key="id"):
    return next(item for item in items if item[key] == value)


@contextmanager
def editing(path):
    document = read(path)
    yield document
    path.write_text(json.dumps(document))


def blinking(picture):
    picture = picture.copy()
    ImageDraw.Draw(picture).rectangle((74, 80, 126, 96), fill="#f5d0b8")
    return picture


def moved(picture, x, y, size=None):
    canvas = Image.new("RGBA", size or picture.size)
    canvas.paste(picture, (x, y))
    return canvas


@pytest.fixture(scope="module")
def small():
    picture = Image.open(ROOT / "samples" / "mika.png").convert("RGBA").reduce(4)
    visible = np.asarray(picture) * (np.asarray(picture)[..., 3:] > 0)
    return Image.fromarray(visible)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def rig(pliant, small, tmp_path, out):
    """Rigs hero.png into `out`, and gives what it said."""
    small.save(tmp_path / "hero.png")

    def run(*options, offline=True, status=0):
        arguments = ["hero.png", *options, "-o", out, "--force"] + ["--offline"] * offline
        result = pliant.run("rig", *arguments, cwd=tmp_path)
        assert result.returncode == status, result.stderr
        return result.stderr

    return run


def roles(out):
    return {entry["file"]: entry["role"] for entry in read(out / "manifest.json")["inputs"]}


def test_an_unchanged_rerun_builds_nothing_and_the_cache_changes_nothing(rig, out, tmp_path):
    rig()
    first = contents(out)
    manifest = read(out / "manifest.json")
    picture = (tmp_path / "hero.png").read_bytes()
    assert manifest["inputs"][0]["sha256"] == hashlib.sha256(picture).hexdigest()
    for name, checksum in manifest["generated"].items():
        assert hashlib.sha256(first[name]).hexdigest() == checksum
    assert (out / ".cache" / ".gitignore").read_text() == "*\n"

    said = rig()
    assert UNCHANGED in said
    assert "Building" not in said
    (out / "review.png").unlink()
    assert "reused what was seen in hero.png" in rig()
    for file in (out / ".cache").iterdir():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert "reused" not in rig()
    shutil.rmtree(out / ".cache")
    assert "reused" not in rig()
    assert contents(out) == first


def test_the_networks_sight_is_cached_but_never_its_failure(rig, out, tmp_path, small):
    blots = np.random.default_rng(1).integers(0, 200, (14, 10, 3), np.uint8)
    scene = Image.fromarray(blots).resize(small.size, Image.Resampling.BICUBIC).convert("RGBA")
    Image.alpha_composite(scene, small).save(tmp_path / "hero.png")
    assert "built-in planner" in rig("--model", "nowhere", offline=False)
    assert "built-in planner" not in rig(offline=False)
    first = contents(out)
    assert "reused what was seen" in rig("--fresh", "--model", "nowhere", offline=False)
    assert contents(out) == first

    rig()
    assert not (out / "parts.png").exists()
    assert "reused what was seen" in rig(offline=False)
    assert contents(out) == first


def test_only_repainted_pixels_correct_the_networks_masks(rig, out, tmp_path, small):
    rig(offline=False)
    parts = Image.open(out / "parts.png")
    parts.paste(GLASSES, (90, 85, 110, 90))
    parts.save(out / "parts.png")
    rig(offline=False)
    assert read(out / "plan.json")["parts"]["confidence"]["glasses"] == 1

    moved(small, 6, 0).save(tmp_path / "hero.png")
    rig(offline=False)
    assert (pixels(out / "corrections.png")[..., 3] > 0).sum() == 100
    assert Image.open(out / "parts.png").getpixel((100, 87)) == GLASSES
    assert not (out / "corrections.json").exists()


def test_siblings_are_found_beside_the_picture(rig, out, tmp_path, small):
    for name in ("hero happy.png", "hero.Eyes-Closed.webp", "heroine.png", "hero_2.png"):
        blinking(small).save(tmp_path / name, lossless=True)
    (tmp_path / "hero.notes.txt").write_text("no picture")
    (tmp_path / "hero.broken.png").write_text("no picture")
    Image.open(ROOT / "samples/pip/art/head.png").save(tmp_path / "hero.other.png")
    said = rig()
    assert "skipped hero.broken.png" in said
    assert "skipped hero.other.png" in said
    assert roles(out) == {
        "hero.png": "original",
        "hero happy.png": "sibling",
        "hero.Eyes-Closed.webp": "reference",
    }
    rig("--alone")
    assert roles(out) == {"hero.png": "original"}
    assert "hero.broken.png" in rig("hero.broken.png", status=1)
    assert "too little in common" in rig("hero.other.png", status=1)


def test_check_notices_an_input_that_has_changed(pliant, tmp_path, small):
    out = tmp_path / "parts"  # outside a project, only the folder's namesake is read

    def notices(source=out):
        return pliant.json("check", source, "--json", cwd=out)["notices"]

    picture = tmp_path / "parts.png"
    small.save(picture)
    (tmp_path / "plan.json").write_text('{"parts": {"file": "parts.png"}}')
    rig = ["rig", picture, "--plan", tmp_path / "plan.json", "-o", out, "--force", "--offline"]
    pliant(*rig)
    assert notices() == []
    picture.unlink()
    assert (out / picture.name).exists()  # but it is not the input
    assert notices() == []

    blinking(small).save(picture)
    for source in (out, ".", "character.json"):
        [notice] = notices(source)
        assert f"{picture} has changed" in notice
    pliant(*rig)
    assert notices() == []

    (out / "manifest.json").write_text("{")
    [notice] = notices()
    assert "manifest.json: is damaged" in notice


def test_the_original_is_the_one_whose_name_starts_the_others(pliant, out, tmp_path, small):
    names = ["hero happy.png", "hero.png", "hero_sad.png", "hero-sad.png"]
    for name in names:
        small.save(tmp_path / name)
    options = ["-o", out, "--offline"]
    assert '"sad" already' in pliant.refuses("rig", *names, *options, cwd=tmp_path)
    pliant("rig", *names[:3], *options, cwd=tmp_path)
    assert roles(out)["hero.png"] == "original"


@pytest.mark.parametrize(("x", "y", "size"), [(7, -3, None), (41, 18, (290, 301))])
def test_a_shifted_reference_is_stored_pixel_for_pixel(rig, out, tmp_path, small, x, y, size):
    moved(blinking(small), x, y, size).save(tmp_path / "closed.png")
    rig("--blink", "closed.png")
    assert (pixels(out / "blink.png") == np.asarray(blinking(small))).all()
    stored = (out / "blink.png").read_bytes()
    assert "blink.png is used as hand-drawn" in rig()
    assert (out / "blink.png").read_bytes() == stored


@pytest.mark.parametrize("scale", [0.6, 1.7, 3])
def test_a_scaled_reference_on_white_is_aligned(rig, out, tmp_path, small, scale):
    large = Image.open(ROOT / "samples" / "mika.png").convert("RGBA")
    scaled = large.resize((round(200 * scale), round(275 * scale)), Image.Resampling.LANCZOS)
    sheet = Image.new("RGBA", (scaled.width + 50, scaled.height + 20), "white")
    sheet.alpha_composite(scaled, (33, 9))
    sheet.save(tmp_path / "other.png")
    rig("--flat", "other.png")
    found, wanted = (pixels(out / "flat.png").astype(float), np.asarray(small).astype(float))
    inside = wanted[..., 3] == 255
    assert np.abs(found - wanted)[inside][:, :3].mean() < 12


def test_another_body_is_aligned_on_the_head(rig, out, tmp_path, small):
    other = moved(small.crop((0, 0, 200, 118)), 12, 5, small.size)
    other.paste(small.crop((0, 118, 200, 275)), (-9, 123))
    other.save(tmp_path / "other.png")
    rig("--flat", "other.png")
    assert (pixels(out / "flat.png")[:118, :188] == np.asarray(small)[:118, :188]).all()


def test_another_pose_is_aligned_roughly_and_another_person_refused(pliant, shared, out):
    art = shared / "art" / "portraits"
    command = ["rig", art / "sylvie-blue.png", "-o", out, "--offline", "--flat"]
    assert "too little in common" in pliant.refuses(*command, art / "eileen.png")
    assert "aligned only roughly" in pliant(*command, art / "sylvie-green.png").stderr
    crowns = [pixels(path)[30, :, 3] > 128 for path in (art / "sylvie-blue.png", out / "flat.png")]
    assert (crowns[0] & crowns[1]).sum() > 0.8 * crowns[0].sum()


def test_a_repainted_reference_is_never_overwritten(rig, out, tmp_path, small):
    rig()
    first = contents(out)
    blinking(small).save(out / "blink.png")
    painted = (out / "blink.png").read_bytes()
    rig()
    assert roles(out)["blink.png"] == "reference"
    small.save(tmp_path / "closed.png")
    assert "closed.png is not used" in rig("--blink", "closed.png")
    assert (out / "blink.png").read_bytes() == painted
    (out / "blink.png").unlink()
    rig()
    assert contents(out) == first


@pytest.mark.parametrize("name", ["flat.png", "plan.png", "art/body.png"])
def test_a_picture_in_the_way_is_refused(pliant, out, small, name):
    (out / "art").mkdir(parents=True)
    small.save(out / name)
    before = contents(out)
    assert "move or rename" in pliant.refuses("rig", out / name, "-o", out, "--force")
    assert contents(out) == before


def test_edits_survive_a_new_plan_and_fresh_discards_them(pliant, rig, out):
    rig()
    first = contents(out)
    with editing(out / "character.json") as character:
        character["bones"].append({"id": "hat", "parent": "head"})
        find(character["bones"], "forearm_right").update(name="elbow", length=7)
        character["clips"].remove(find(character["clips"], "nod", "name"))
        character["art"].append({"id": "badge", "file": "art/badge.png"})
        repainted = out / character["art"][0]["file"]
    Image.new("RGBA", (4, 4), "red").save(out / "art" / "badge.png")
    Image.open(repainted).convert("LA").save(repainted)
    grey = repainted.read_bytes()
    with editing(out / "plan.json") as plan:
        x, y = plan["landmarks"]["elbow_right"]
        plan["landmarks"]["elbow_right"] = [x - 3, y - 3]

    assert 'conflict: bones["forearm_right"].length' in rig()
    assert any("forearm_right" in line for line in read(out / "report.json")["conflicts"])
    shutil.rmtree(out / ".cache")
    assert "conflict" not in rig()
    merged = read(out / "character.json")
    assert find(merged["bones"], "hat")["parent"] == "head"
    assert find(merged["bones"], "forearm_right")["length"] == 7
    assert "nod" not in [clip["name"] for clip in merged["clips"]]
    assert repainted.read_bytes() == grey
    assert (out / "art" / "badge.png").exists()
    bone = pliant.json("pose", out)["bones"]["elbow"]
    assert [bone["x"], bone["y"]] == pytest.approx([x - 3, y - 3], abs=0.1)

    rig("--fresh")
    assert contents(out) == first


def test_what_an_edit_needs_is_kept(pliant, rig, out):
    rig()
    with editing(out / "character.json") as character:
        character["bones"].append({"id": "ring", "parent": "hand_left"})
    with editing(out / "plan.json") as plan:
        plan["kind"] = "creature"
    assert 'bone "hand_left": is no longer generated' in rig()
    assert {"ring", "hand_left", "forearm_left"} <= pliant.json("pose", out)["bones"].keys()


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("character.json", lambda text: text[:-9]),
        ("character.json", lambda text: text.replace('"parent": "neck"', '"parent": "nape"')),
        ("plan.json", lambda text: text[:-9]),
        ("manifest.json", lambda text: "<<<<<<< HEAD\n" + text),
        ("generated.character.json", lambda text: "[]"),
    ],
)
def test_a_damaged_file_is_named_and_nothing_is_touched(rig, out, name, damage):
    rig()
    first = contents(out)
    (out / name).write_text(damage((out / name).read_text()))
    before = contents(out)
    assert name in rig(status=1).splitlines()[-1]
    assert contents(out) == before
    rig("--fresh")
    assert (out / "manifest.json").read_bytes() == first["manifest.json"]


def test_a_folder_with_no_record_is_replaced(rig, out):
    shutil.copytree(ROOT / "samples" / "pip", out)
    assert "conflict" not in rig()
    assert not (out / "art" / "beanie.png").exists()


def test_only_what_was_changed_in_the_plan_is_a_correction(rig, out, tmp_path, small):
    rig()
    first = read(out / "plan.json")["landmarks"]
    with editing(out / "plan.json") as plan:
        plan["landmarks"]["elbow_left"] = [66, 150]
    rig()
    corrected = contents(out)
    assert read(out / "plan.json")["landmarks"] == first | {"elbow_left": [66, 150]}
    shutil.rmtree(out / ".cache")
    rig("--plan", out / "plan.json")
    assert contents(out) == corrected

    moved(small, 5, 0).save(tmp_path / "hero.png")
    rig()
    assert read(out / "corrections.json") == {"landmarks": {"elbow_left": [66, 150]}}
    with editing(out / "plan.json") as plan:
        assert plan["landmarks"]["chin"][0] == pytest.approx(first["chin"][0] + 5, abs=1)
        assert plan["landmarks"].pop("elbow_left") == [66, 150]
    rig()
    assert not (out / "corrections.json").exists()


def test_painted_masks_work_offline_with_soft_edges_and_rough_colours(rig, out, tmp_path, small):
    masks = Image.new("RGBA", small.size, FACE)
    ImageDraw.Draw(masks).ellipse((80, 70, 120, 110), fill=(235, 20, 10))
    masks.filter(ImageFilter.GaussianBlur(3)).save(tmp_path / "masks.png")
    (tmp_path / "fix.json").write_text('{"parts": {"file": "masks.png"}}')
    rig("--plan", "fix.json")
    assert read(out / "plan.json")["parts"]["confidence"] == {"face": 1, "mouth": 1}
    parts = pixels(out / "parts.png")
    assert (parts == MOUTH).all(axis=2).sum() == pytest.approx(np.pi * 20**2, rel=0.15)
    rig()
    assert (pixels(out / "parts.png") == parts).all()

    masks.reduce(2).save(tmp_path / "masks.png")
    assert "masks.png: is 100 x 138" in rig("--plan", "fix.json", status=1)
    (out / "fix.json").write_text('{"parts": {"file": "../masks.png"}}')
    assert "outside its folder" in rig("--plan", out / "fix.json", status=1)
