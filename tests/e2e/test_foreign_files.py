"""Someone else's file reaches nothing outside its project, and its names stay text."""

import json
import os
import shutil

import pytest
from cutout_games import read_json, write_json
from edit_server import EditServer
from godot_engine import Frame, Shot, shoot_in_godot
from PIL import Image
from program import ROOT
from rendering import slide, write_block

SOUND = ROOT / "samples/pip/sounds/step.wav"


@pytest.fixture
def private(tmp_path):
    """The user's own files, beside the folder that was downloaded."""
    folder = tmp_path / "private"
    folder.mkdir()
    Image.new("RGBA", (8, 8), "red").save(folder / "photo.png")
    shutil.copy(SOUND, folder / "voice.wav")
    (folder / "notes.json").write_text("{}")
    return folder


@pytest.fixture
def theirs(tmp_path):
    (tmp_path / "theirs").mkdir()
    return tmp_path / "theirs"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# Each writes a file that shows the picture at a path, and returns it.


def scene(folder, picture):
    document = {"format": "pliant-scene", "version": 1, "canvas": {"width": 8, "height": 8}}
    write_json(folder / "scene.json", document | {"items": [{"id": "it", "source": picture}]})
    return folder / "scene.json"


def spine(folder, picture, **more):
    images, _, name = picture.replace("\\", "/").removesuffix(".png").rpartition("/")
    document = {
        "skeleton": {"spine": "4.2.0", "images": images or "."},
        "bones": [{"name": "root"}],
        "slots": [{"name": "slot", "bone": "root", "attachment": name}],
        "skins": [{"name": "default", "attachments": {"slot": {name: {"width": 8, "height": 8}}}}],
    }
    write_json(folder / "hero.json", document | more)
    return folder / "hero.json"


def spine_atlas(folder, picture):
    file = spine(folder, "region.png")
    (folder / "hero.atlas").write_text(f"{picture}\nsize:8,8\nregion\nbounds:0,0,8,8\n")
    return file


def dragonbones(folder, picture):
    skin = {"slot": [{"name": "slot", "display": [{"name": "region"}]}]}
    armature = {"name": "it", "bone": [{"name": "root"}], "skin": [skin]}
    armature["slot"] = [{"name": "slot", "parent": "root"}]
    write_json(folder / "it_ske.json", {"version": "5.5", "name": "it", "armature": [armature]})
    region = {"name": "region", "x": 0, "y": 0, "width": 8, "height": 8}
    write_json(folder / "it_tex.json", {"name": "it", "imagePath": picture, "SubTexture": [region]})
    return folder / "it_ske.json"


def godot(folder, picture):
    (folder / "hero.tscn").write_text(
        "[gd_scene load_steps=2 format=3]\n"
        f'[ext_resource type="Texture2D" path={json.dumps(picture)} id="1"]\n'
        '[node name="Hero" type="Sprite2D"]\ntexture = ExtResource("1")\n'
    )
    return folder / "hero.tscn"


def estella(folder, picture):
    part = {"name": "body", "rect": {"x": 0, "y": 0, "w": 8, "h": 8}, "x": 0, "y": 0}
    part |= {"vertices": [0, 0, 8, 0, 8, 8], "triangles": [0, 1, 2], "weights": [[0, 1]] * 3}
    bone = {"name": "root", "parent": -1, "x": 0, "y": 0, "rotation": 0}
    sizes = {"textureWidth": 8, "textureHeight": 8, "unitsPerPixel": 1}
    rig = {"version": 1, "texture": picture, "bones": [bone], "parts": [part]}
    write_json(folder / "hero.esrig", rig | sizes)
    return folder / "hero.esrig"


def cutout(folder, picture):
    parts = {"body": {"image": picture, "parent_joint": "root"}}
    joints = {"root": {"pos": [0, 0]}}
    write_json(folder / "rig.json", {"canvas": [8, 8], "joints": joints, "parts": parts})
    return folder / "rig.json"


FORMATS = [scene, spine, spine_atlas, dragonbones, godot, estella, cutout]


@pytest.mark.parametrize("write", FORMATS)
def test_a_picture_outside_the_project_is_not_read(pliant, theirs, private, write):
    (theirs / "link.png").symlink_to(private / "photo.png")
    (theirs / "door").symlink_to(private)
    for picture in (
        "../private/photo.png",
        "..\\PRIVATE\\Photo.png",
        f"{private}/photo.png",
        "link.png",
        "door/photo.png",
    ):
        line = pliant.refuses("pose", write(theirs, picture))
        assert "leads out of the project" in line, picture
    (theirs.parent / ".pliant-project").touch()
    pliant("pose", write(theirs, "../private/photo.png"))


def test_links_too_long_to_follow_lead_nowhere(pliant, theirs, private):
    """The kernel follows them, though no path can spell where they lead."""
    step, short = "/".join(["d" * 250] * 5), theirs
    for level in range(4):
        (short / step).mkdir(parents=True)
        (theirs / str(level)).symlink_to(short.relative_to(theirs) / step)
        short = theirs / str(level)
    (short / "photo.png").symlink_to(private / "photo.png")
    block = write_block(theirs)
    document = read_json(block / "character.json")
    document["art"][0]["file"] = "3/photo.png"
    write_json(theirs / "character.json", document)
    try:
        assert "leads out" in pliant.refuses("pose", theirs)
    finally:
        shutil.rmtree(theirs)


@pytest.mark.parametrize("mark", [".git", "project.godot", "project.esproject", "game", "assets"])
def test_what_makes_a_project(pliant, private, tmp_path, mark):
    project = tmp_path / mark.replace(".", "_")
    file = scene(project / "scenes" / "bar", "../../photo.png")
    shutil.copy(private / "photo.png", project)
    if "." in mark:
        (project / mark).touch()
    pliant("pose", file)
    at_home = pliant.run("pose", file, env=os.environ | {"HOME": str(project)})
    assert (at_home.returncode == 0) == mark.startswith("project")
    assert "leads out" in pliant.refuses("pose", scene(file.parent, "../../../private/photo.png"))


def test_godots_paths_end_at_its_project(pliant, theirs, private):
    (theirs / "project.godot").touch()
    assert "leads out" in pliant.refuses("pose", godot(theirs, "res://../private/photo.png"))
    (theirs / "project.godot").unlink()
    assert "leads out" in pliant.refuses("pose", godot(theirs, "res://private/photo.png"))


def test_a_scene_places_only_characters_that_are_near(pliant, theirs, private):
    far = write_block(private)
    shutil.copytree(far, theirs.with_name("near"))
    pliant("pose", scene(theirs, "../near"))
    for source in ("../private/block", str(far), "../private", "../near/../private/photo.png"):
        assert "leads out" in pliant.refuses("pose", scene(theirs, source))


def test_a_sound_outside_is_left_out_with_a_warning(pliant, theirs, private, tmp_path):
    shutil.copy(private / "photo.png", theirs)
    events = {"step": {"audio": "../private/voice.wav"}}
    clips = {"walk": {"events": [{"name": "step"}]}}
    file = spine(theirs, "photo.png", events=events, animations=clips)
    said = pliant("export", file, "--to", "character", "-o", tmp_path / "out").stderr
    assert "voice.wav: leads out of the project" in said
    assert not list((tmp_path / "out").rglob("*.wav"))


def test_no_document_or_layer_is_read_through_a_link(pliant, theirs, private):
    (theirs / "layer.png").symlink_to(private / "photo.png")
    assert "layer.png: leads out" in pliant.refuses("pose", theirs)
    (theirs / "layer.png").unlink()

    shutil.copy(private / "photo.png", theirs)
    cutout(theirs, "photo.png")
    (theirs / "poses.json").symlink_to(private / "notes.json")
    assert "poses.json: leads out" in pliant("pose", theirs).stderr

    (theirs / "scene.json").symlink_to(scene(private, "photo.png"))
    assert "scene.json: leads out" in pliant.refuses("pose", theirs)


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".cache", ""),
        (".cache/.gitignore", "notes.json"),
        ("flat.png", "photo.png"),
        ("plan.json", "notes.json"),
        ("character.json", "notes.json"),
    ],
)
def test_rigging_follows_no_link_out_of_the_folder(pliant, theirs, private, tmp_path, link, target):
    (private / "morning.run").write_text("5 km")
    (theirs / link).parent.mkdir(exist_ok=True)
    (theirs / link).symlink_to(private / target)
    Image.open(ROOT / "samples/mika.png").reduce(10).save(tmp_path / "hero.png")
    before = contents(private)
    result = pliant.run("rig", tmp_path / "hero.png", "-o", theirs, "--offline", "--force")
    assert contents(private) == before
    assert f"{link}: is a link" in result.stderr


def test_a_sibling_that_is_a_link_out_is_skipped(pliant, theirs, private):
    small = Image.open(ROOT / "samples/mika.png").reduce(10)
    small.save(theirs / "hero.png")
    small.save(private / "photo.png")
    (theirs / "hero happy.png").symlink_to(private / "photo.png")
    said = pliant("rig", theirs / "hero.png", "-o", theirs / "out", "--offline").stderr
    assert "happy.png is skipped: it is a link" in said


def test_a_manifest_gets_the_editor_no_picture_by_a_guess(pliant, mika, private, tmp_path):
    folder = shutil.copytree(mika, private / "hero")
    repainted = shutil.copy(private / "photo.png", private / "hero.png")
    manifest = read_json(folder / "manifest.json")
    names = ["hero.png", "photo.png", ""]
    manifest["inputs"] = [{"role": "sibling", "file": name, "sha256": "0"} for name in names]
    write_json(folder / "manifest.json", manifest)
    server = EditServer(pliant, folder, env={"PLIANT_HOME": str(tmp_path / "home")})
    outside = {path for path in server.needed(folder) if not path.is_relative_to(folder)}
    server.stop()
    assert outside == {repainted}


def test_a_journal_that_came_with_a_folder_moves_nothing_out_or_into_git(pliant, private, theirs):
    block = write_block(theirs)
    (block / ".git").mkdir()
    (block / "door").symlink_to(private)
    (block / "hooks").symlink_to(".git")
    places = ["plain", "../planted", f"{private}/planted", "door/planted"]
    for number, place in enumerate([*places, ".git/planted", "hooks/planted"]):
        staging = block / f".pliant-{number}.tmp"
        staging.mkdir()
        (staging / "new-0").write_text("planted")
        (staging / "journal").write_text(f"put\0\0{place}\0")
    pliant("check", block)
    assert (block / "plain").exists(), "the journals are not read at all"
    assert not list(theirs.parent.rglob("planted"))


def test_a_frame_is_not_written_through_a_link(pliant, theirs, private):
    (theirs / "2.png").symlink_to(private / "notes.json")
    block = write_block(theirs, slide("go", 0.12))
    pliant("render", block, "--clip", "go", "-o", theirs / "%d.png", "--force")
    assert (private / "notes.json").read_bytes() == b"{}"


def exported_names(pliant, source, form, out):
    pliant("export", source, "--to", form, "-o", out)
    return {str(path.relative_to(out)) for path in contents(out)}


def test_a_cutout_folder_cannot_put_a_script_or_an_odd_name_into_a_game(
    pliant, theirs, private, tmp_path
):
    shutil.copy(private / "photo.png", theirs)
    cutout(theirs, "photo.png")
    (theirs / "hello_ren.py").write_text("ID3 = 'the start of an MP3'")
    write_json(theirs / "poses.json", {"up": {"sound": "hello_ren.py"}})
    names = exported_names(pliant, theirs, "cutout", tmp_path / "one")
    assert names == {"rig.json", "poses.json", "photo.png", "hello_ren.py.mp3"}

    for number, name in enumerate([".git/a.png", "aux.png", "c:a.png", "end./a.png"]):
        (theirs / name).parent.mkdir(exist_ok=True)
        shutil.copy(private / "photo.png", theirs / name)
        cutout(theirs, name)
        assert name not in exported_names(pliant, theirs, "cutout", tmp_path / str(number))


def dressed_block(folder, *outfits):
    meshes = [{"part": "body", "geometry": "body", "art": "body"}]
    meshes += [meshes[0] | {"outfit": name} for name in outfits]
    return write_block(folder, outfits=[{"id": name} for name in outfits], meshes=meshes)


def test_names_become_folders_that_every_disk_takes(pliant, theirs, private, tmp_path):
    block = dressed_block(theirs, "../up", "NUL", ".git", "c:x", "dot.")
    names = exported_names(pliant, block, "cutout", tmp_path / "out")
    folders = {name.rpartition("/")[0] for name in names if name.startswith("overlays/")}
    assert folders == {f"overlays/{name}" for name in ("_/up", "NUL_", "_git", "c_x", "dot_")}

    # Where letter case makes no difference, no file may take the place of another.
    pliant(
        "export", dressed_block(private, "Coat", "coat"), "--to", "cutout", "-o", tmp_path / "two"
    )
    written = {(str(path).lower(), data) for path, data in contents(tmp_path / "two").items()}
    assert len(written) == len(dict(written))

    device = block.rename(block.with_name("Con"))
    assert "`show con_`" in pliant("export", device, "--to", "renpy", "-o", tmp_path / "vn").stdout


STEERING = "a\x1b]0;title\x07\x9b2J\u202e\r\nerror: forged"


def test_no_name_steers_the_terminal(pliant, tmp_path):
    block = write_block(tmp_path, slide(STEERING, 1)).rename(tmp_path / STEERING.replace("\n", ""))
    printed = [
        pliant("check", block, encoding=None).stdout,
        pliant("check", block, "--json", encoding=None).stdout,
        pliant.run("pose", block, "--clip", "other", encoding=None).stderr,
        pliant("export", block, "--to", "renpy", "-o", block / "vn", encoding=None).stdout,
    ]
    for text in (it.decode() for it in printed):
        assert text.replace("\n", "").isprintable(), text
        assert "\nerror" not in text
    assert json.loads(printed[1])["summary"]["clips"][0]["name"] == STEERING


def test_godot_takes_any_name_for_text(pliant, tmp_path):
    name = '\\"]\n[node name="Planted" type="Node2D" parent="."]\n;#{x}'
    clip = slide("go", 1) | {"cues": [{"time": 0.01, "event": name, "text": f"{name}\\"}]}
    bones = [{"id": "root"}, {"id": name, "parent": "root"}]
    block = write_block(tmp_path, clip, slide(name, 1), bones=bones)
    project = tmp_path / "project"
    pliant("export", block, "--to", "godot", "--godot-version", 3, "-o", project)
    [(_, places)] = shoot_in_godot(project, [Shot("block.tscn", Frame(0, 0, 8, 8), "go", 0.5)])
    assert places["root"][0] == pytest.approx(50, abs=1)
    assert len(places.keys() - {"block", "Skeleton2D", "Parts", "root"}) == 1
    assert "Planted" not in places


def test_ffmpeg_takes_no_name_for_an_option_a_protocol_or_a_pattern(pliant, tmp_path):
    block = write_block(tmp_path, slide("go", 0.12))
    for name in ("-y", "concat:a|b %03d"):
        (tmp_path / name).mkdir()
        shutil.copy(SOUND, tmp_path / f"{name}.wav")
        options = ["--clip", "go", f"--voice={name}.wav", f"--output={name}/{name}.mp4"]
        pliant("render", block, *options, cwd=tmp_path)
        [video] = (tmp_path / name).iterdir()
        assert video.name == f"{name}.mp4"
        assert b"mp4a" in video.read_bytes()
