"""Edits of a cut-out change only their own keys, and renpy-rigging then draws what Pliant does."""

import shutil

import numpy as np
import pytest
from cutout_games import ANIMATIONS, ATTACHMENTS, OVERLAYS, Game, read_json, write_json
from cutout_reference import reference
from PIL import Image
from program import ROOT
from test_cutout import (
    assert_same_quads,
    compare_character,
    documents_in,
    dress_options,
    named,
    through_character,
)

SIZE = 20, 12
IDLE = [{"pose": "neutral", "ms": 500}, {"pose": "wave", "ms": 800, "ease": "ease_in_out"}]
FIRE = {
    "frames": [{"pose": "wave", "ms": 80, "sound": "sounds/a.wav"}, {"pose": "neutral", "ms": 80}],
    "sounds": [{"path": "sounds/a.wav", "start_ms": 20, "note": "echo"}],
}
VINCE = {
    "rig.json": {
        "canvas": [600, 900],
        "joints": {
            "root": {"parent": None, "pos": [300, 700]},
            "chest": {"parent": "root", "pos": [0, -200]},
            "wrist": {"parent": "chest", "pos": [100, 0]},
        },
        "parts": {
            "torso": {"image": "parts/torso.png", "parent_joint": "chest", "z": 10},
            "hand": {"image": "parts/hand.png", "parent_joint": "wrist", "pivot": [4, 6], "z": 20},
            "foot": {"image": "parts/foot.png", "parent_joint": "root", "z": 30},
        },
    },
    "poses.json": {
        "neutral": {},
        "wave": {"joints": {"chest": {"rot": -20}}, "parts": {"hand": {"rot": 15}}},
    },
    "animations.json": {"idle": IDLE, "fire": FIRE},
    "overlays.json": {"shirt": {"_slot": "shirt", "torso": {"replace": True}}},
    "attachments.json": {
        "gun": {"path": "attachments/gun", "default_joint": "wrist", "pos": [-5, 29], "rot": 90}
    },
}
GUN = {
    "canvas": [100, 100],
    "joints": {"root": {"parent": None, "pos": [50, 50]}},
    "parts": {"gun": {"image": "gun.png", "parent_joint": "root"}},
    "attachment": {"is_attachment": True, "z_offset": 15, "slot": "weapon"},
}


def paint(path, color="red"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", SIZE, color).save(path)


class Edit:
    """Vince as a character of Pliant's, and the documents that are wanted back after its edit."""

    def __init__(self, pliant, folder):
        self.pliant, self.folder = pliant, folder
        self.vince = folder / "game" / "characters" / "vince"
        self.saved, self.back = folder / "saved", folder / "back"
        for name, document in VINCE.items():
            write_json(self.vince / name, document)
        for name in ("parts/torso", "parts/hand", "parts/foot", "overlays/shirt/torso"):
            paint(self.vince / f"{name}.png")
        (self.vince / "sounds").mkdir()
        shutil.copyfile(ROOT / "samples" / "camp" / "evening.wav", self.vince / "sounds" / "a.wav")
        write_json(folder / "game" / "attachments" / "gun" / "rig.json", GUN)
        paint(folder / "game" / "attachments" / "gun" / "gun.png")
        self.open(self.vince)

    def open(self, source):
        shutil.rmtree(self.saved, ignore_errors=True)
        self.pliant("export", source, "--to", "character", "-o", self.saved)
        self.character = read_json(self.saved / "character.json")
        self.wanted = documents_in(source)

    def change_file(self, name, change):
        document = read_json(self.vince / name)
        change(document)
        write_json(self.vince / name, document)
        self.open(self.vince)

    def get(self, kind, name):
        return named(self.character[kind], name)

    def step(self, clip, index):
        return self.get("clips", clip)["sequences"][0]["steps"][index]

    def add_picture(self, name, bone, corner=(0, 0), turn=0, **mesh):
        """A mesh that is no quad of the reader's: its bone holds it with `corner` there."""
        paint(self.saved / "art" / f"{name}.png", "blue")
        self.character["art"].append({"id": name, "file": f"art/{name}.png"})
        uvs = np.array([[0, 1], [0, 0], [1, 0], [1, 1], [0.5, 0.5]]) * SIZE
        cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
        points = (uvs @ [[cos, sin], [-sin, cos]] + corner).round(3).tolist()
        vertices = [{"x": x, "y": y, "weights": {bone: [1, x, y]}} for x, y in points]
        triangles = [[i, (i + 1) % 4, 4] for i in range(4)]
        self.character["geometries"].append(
            {"id": name, "vertices": vertices, "triangles": triangles}
        )
        self.character["meshes"].append({"geometry": name, "art": name, "uvs": uvs.tolist()} | mesh)

    def write(self):
        """Gives the warnings, but for the one that every rig with attachments gets."""
        write_json(self.saved / "character.json", self.character)
        shutil.rmtree(self.back, ignore_errors=True)
        notes = self.pliant("export", self.saved, "--to", "cutout", "-o", self.back).stderr
        return "\n".join(it for it in notes.splitlines() if "inside this folder" not in it)

    def check(self, outfits=("shirt",), props=("gun",), note=""):
        notes = self.write()
        assert note in notes if note else not notes
        assert documents_in(self.back) == self.wanted
        self.assert_drawn_alike(outfits, props)

    def assert_drawn_alike(self, outfits, props):
        player = reference()
        renderer = player.open(self.back, outfits, props, base_path=str(self.back))
        shots = [(["--pose", "wave"], player.draw(lambda: renderer.show_pose("wave")))]
        for ms in (203, 903):
            quads = player.draw(lambda: renderer.play_animation("idle"), ms)
            shots.append((["--clip", "idle", "--time", ms / 1000], quads))
        for options, quads in shots:
            pose = self.pliant.json("pose", self.saved, *options, *dress_options(outfits, props))
            for part in pose["parts"]:
                if len(part["vertices"]) == 10:  # from add_picture
                    part["vertices"] = np.roll(part["vertices"][:8], -2)
            seen = [it for it in quads if Image.open(it[0]).getbbox()]
            assert_same_quads(pose, seen, options)

    def heard(self, clip):
        player, sounds = reference(), []
        player.now = 0.0
        shown = player.open(self.back, base_path=str(self.back)).play_animation(clip)
        for ms in range(0, shown.animation.total_duration_ms, 10):
            player.now, player.heard[:] = (ms + 0.5) / 1000, []
            shown.render(0, 0, 0, 0)
            sounds += [(ms, path.removeprefix(f"{self.back}/")) for path in player.heard]
        return sounds


@pytest.fixture
def edit(pliant, tmp_path):
    return Edit(pliant, tmp_path)


def delta(target, name, value):
    return {"target": target, "property": name, "value": value}


# Attachments and overlays


def test_a_prop_is_moved_turned_and_rehung(edit):
    edit.get("props", "gun").update(x=33, y=-8, rotation=180, bone="chest", over="foot")
    binding = {"default_joint": "chest", "pos": [-17, -58], "rot": 180, "z_offset": 16}
    edit.wanted["attachments.json"]["gun"] |= binding
    edit.check()


def test_slots_are_changed(edit):
    edit.get("props", "gun")["group"] = "held"
    edit.get("outfits", "shirt")["group"] = "top"
    edit.wanted["attachments.json"]["gun"]["slot"] = "held"
    edit.wanted["overlays.json"]["shirt"]["_slot"] = "top"
    edit.check()


def test_slots_are_cleared(edit):
    del edit.get("props", "gun")["group"], edit.get("outfits", "shirt")["group"]
    del edit.wanted["overlays.json"]["shirt"]["_slot"]
    edit.check()
    renderer = reference().package.RigRenderer.from_directory(
        str(edit.back), base_path=str(edit.back)
    )
    assert renderer.add_attachment("gun").slot == ""


def test_an_outfit_lies_over_a_part_replaces_one_and_hides_one(edit):
    edit.character["outfits"].append({"id": "coat", "group": "top"})
    edit.add_picture("lapel", "(torso)", part="torso", outfit="coat", extra=True)
    edit.add_picture("glove", "(hand)", corner=(-4, -6), part="hand", outfit="coat")
    edit.character["meshes"].append({"part": "foot", "outfit": "coat"})
    replace = {"replace": True}
    coat = {"_slot": "top", "torso": {"z_delta": 0}, "hand": replace, "foot": replace}
    edit.wanted["overlays.json"]["coat"] = coat
    edit.check(["coat"])
    assert Image.open(edit.back / "overlays/coat/hand.png").getpixel((0, 0)) == (0, 0, 255, 255)


def test_a_piece_that_lies_otherwise_than_its_part_gets_a_blank_part(edit):
    edit.character["outfits"].append({"id": "ring"})
    edit.add_picture("ring", "(hand)", (7, 3), 90, part="hand", outfit="ring", extra=True)
    part = {"image": "parts/blank.png", "parent_joint": "wrist", "pivot": [-3, 7], "rot": 90}
    edit.wanted["rig.json"]["parts"]["hand ring"] = part | {"z": 21}
    edit.wanted["poses.json"]["wave"]["parts"]["hand ring"] = {"rot": 15}
    edit.wanted["overlays.json"]["ring"] = {"hand ring": {"path": "hand_ring.png", "replace": True}}
    edit.check(["ring"])


def test_an_outfit_is_removed_with_its_art(edit):
    for kind, key, name in [
        ("outfits", "id", "shirt"),
        ("meshes", "outfit", "shirt"),
        ("parts", "id", "torso +0"),
        ("geometries", "id", "shirt/torso"),
        ("art", "id", "overlays/shirt/torso"),
    ]:
        edit.character[kind] = [it for it in edit.character[kind] if it.get(key) != name]
    edit.wanted["overlays.json"] = {}
    edit.check([])


# Joints and parts


def test_a_joint_is_added_under_its_name(edit):
    bone = {"id": "bone", "name": "tail", "parent": "root", "x": 4, "rotation": 30, "length": 50}
    edit.character["bones"].append(bone)
    edit.get("poses", "wave")["deltas"].append(delta("bone", "rotation", 5))
    edit.wanted["rig.json"]["joints"]["tail"] = {"parent": "root", "pos": [4, 0], "rot": 30}
    edit.wanted["poses.json"]["wave"]["joints"]["tail"] = {"rot": 5}
    edit.check()


@pytest.mark.parametrize(("place", "z"), [(0, 9), (2, 11), (5, 31)])
def test_a_part_is_added_with_a_bone_of_its_own(edit, place, z):
    bone = {"id": "hat", "parent": "(torso)", "x": 5, "y": -40, "rotation": 90, "length": 9}
    edit.character["bones"].append(bone)
    edit.character["parts"].insert(place, {"id": "hat"})
    edit.add_picture("hat", "hat", (-2, 3), -90, part="hat")
    edit.get("poses", "wave")["deltas"].append(delta("hat", "rotation", 10))
    part = {"image": "parts/hat.png", "parent_joint": "chest", "pos": [5, -40], "pivot": [3, 2]}
    edit.wanted["rig.json"]["parts"]["hat"] = part | {"z": z}
    edit.wanted["poses.json"]["wave"]["parts"]["hat"] = {"rot": 10}
    edit.check()


def test_a_part_comes_between_two_of_one_z(edit):
    edit.change_file("rig.json", lambda it: it["parts"]["foot"].update(z=20))
    edit.character["parts"].insert(4, {"id": "cuff"})
    edit.add_picture("cuff", "wrist", part="cuff")
    assert not edit.write()
    edit.assert_drawn_alike(["shirt"], ["gun"])


def test_a_mesh_that_bends_is_no_part(edit):
    edit.character["parts"].append({"id": "arm"})
    edit.add_picture("arm", "wrist", part="arm")
    edit.get("geometries", "arm")["vertices"][0]["weights"] = {"chest": [1, 100, 12]}
    assert "made anew" in edit.write()


# Poses


@pytest.mark.parametrize(("depth", "z"), [(1, 31), (-1, 11), (-3, 9)])
def test_a_poses_order_is_a_z(edit, depth, z):
    edit.get("poses", "wave")["deltas"].append(delta("hand", "depth", depth))
    edit.wanted["poses.json"]["wave"]["parts"]["hand"]["z"] = z
    assert not edit.write()
    assert documents_in(edit.back) == edit.wanted
    renderer = reference().open(edit.back, ["shirt"], ["gun"], base_path=str(edit.back))
    pose = edit.pliant.json("pose", edit.saved, "--pose", "wave", "--outfit=shirt", "--prop=gun")
    assert_same_quads(pose, reference().draw(lambda: renderer.show_pose("wave")), depth)


def test_a_poses_z_is_taken_away(edit):
    edit.change_file("poses.json", lambda it: it["wave"]["parts"].update(foot={"z": 0}))
    wave = edit.get("poses", "wave")
    wave["deltas"] = [it for it in wave["deltas"] if it["property"] != "depth"]
    edit.wanted["poses.json"] = VINCE["poses.json"]
    assert not edit.write()
    assert documents_in(edit.back) == edit.wanted


def test_an_overlay_goes_with_its_part_in_a_pose(edit):
    hidden = delta("torso", "variant", "")
    edit.get("poses", "wave")["deltas"] += [delta("torso", "depth", 3), hidden]
    edit.wanted["poses.json"]["wave"]["parts"]["torso"] = {"visible": False, "z": 21}
    notes = edit.write()
    assert "takes its z from its part" in notes
    assert "only with its part" in notes
    assert documents_in(edit.back) == edit.wanted


# Clips


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ({"property": "flip_x", "value": True}, {"flip_h": True}),
        (delta("shirt", "worn", False), {"overlays": {"shirt": False}}),
        (delta("gun", "attached", False), {"attachments": {"gun": False}}),
    ],
)
def test_a_steps_override_is_set_and_after_opening_again_cleared(edit, change, keys):
    edit.step("idle", 1)["changes"] = [change]
    edit.wanted["animations.json"]["idle"][1] |= keys
    edit.check()
    edit.open(edit.back)
    assert edit.step("idle", 1).pop("changes") == [change]
    edit.wanted["animations.json"]["idle"] = IDLE
    edit.check()


def test_a_flip_about_another_line_is_named(edit):
    edit.step("idle", 0)["changes"] = [{"property": "flip_y", "value": True}]
    assert "about the root joint" in edit.write()
    assert read_json(edit.back / "animations.json")["idle"] == [IDLE[0] | {"flip_v": True}, IDLE[1]]


def test_a_posed_step_gets_a_pose(edit):
    edit.step("idle", 1)["changes"] = [delta("wrist", "rotation", 40)]
    pose = edit.wanted["poses.json"]["wave"]
    edit.wanted["poses.json"]["idle 2"] = pose | {"joints": pose["joints"] | {"wrist": {"rot": 40}}}
    edit.wanted["animations.json"]["idle"][1]["pose"] = "idle 2"
    edit.check()


def test_a_second_sequence_makes_tracks(edit):
    steps = [{"pose": "wave", "duration": 0.3}, {"pose": "neutral", "duration": 1}]
    edit.get("clips", "idle")["sequences"].append({"name": "more", "weight": 0.5, "steps": steps})
    frames = [{"pose": "wave", "ms": 300}, {"pose": "neutral", "ms": 1000}]
    tracks = [{"frames": IDLE}, {"frames": frames, "name": "more", "weight": 0.5}]
    edit.wanted["animations.json"]["idle"] = {"tracks": tracks}
    edit.check()


def test_a_step_of_some_thirtieths_is_rounded(edit):
    edit.step("fire", 1)["duration"] = 7 / 30
    edit.wanted["animations.json"]["fire"]["frames"][1]["ms"] = 233
    edit.check()


def test_sounds_are_moved(edit):
    of_frame, on_timeline = edit.get("clips", "fire")["cues"]
    on_timeline["time"] = 0.1
    edit.wanted["animations.json"]["fire"]["sounds"][0]["start_ms"] = 100
    edit.check()
    of_frame["time"] = 0.13
    assert not edit.write()
    assert edit.heard("fire") == [(100, "sounds/a.wav"), (130, "sounds/a.wav")]


def test_a_new_sound_is_added_to_a_clip_and_a_pose(edit):
    wav = (edit.vince / "sounds" / "a.wav").read_bytes()[:-2] + b"ab"
    (edit.saved / "sounds" / "new.wav").write_bytes(wav)
    edit.character["sounds"].append({"id": "A", "file": "sounds/new.wav"})
    edit.get("clips", "idle")["cues"] = [{"time": 0.1, "sound": "A"}]
    edit.get("poses", "wave")["sound"] = "A"
    assert not edit.write()
    sounds = [{"path": "sounds/a-2.wav", "start_ms": 100}]
    assert read_json(edit.back / "animations.json")["idle"] == {"frames": IDLE, "sounds": sounds}
    assert edit.heard("idle") == [(100, "sounds/a-2.wav"), (500, "sounds/a-2.wav")]
    assert (edit.back / "sounds" / "a-2.wav").read_bytes() == wav


@pytest.mark.parametrize(("loop", "note"), [("once", "loop=False"), ("ping_pong", "PING_PONG")])
def test_a_loop_mode_keeps_the_frames(edit, loop, note):
    edit.get("clips", "fire")["loop"] = loop
    edit.check(note=note)


# Random games


@pytest.mark.parametrize("seed", range(6))
def test_an_edit_leaves_all_else_of_a_random_game(pliant, tmp_path, seed):
    game = Game(seed, tmp_path / "game")

    def change(character):
        character["bones"].append({"id": "tail", "parent": "root", "x": 4})
        named(character["outfits"], "coat")["group"] = "top"
        named(character["props"], "gun")["group"] = "held"
        for name in ANIMATIONS:
            clip = named(character["clips"], name)
            clip["cues"] = [*clip.get("cues", []), {"time": 0.013, "sound": "sounds/a.wav"}]

    back, notes = through_character(pliant, game.hero, tmp_path, change)
    assert len(notes.splitlines()) == 1, notes
    wanted = documents_in(game.hero)
    wanted["rig.json"]["joints"]["tail"] = {"parent": "root", "pos": [4, 0]}
    wanted["overlays.json"]["coat"]["_slot"] = "top"
    wanted["attachments.json"]["gun"]["slot"] = "held"
    animations = wanted["animations.json"]
    animations["list"] = {"frames": animations["list"], "sounds": []}
    for name in ANIMATIONS:
        animations[name]["sounds"].append({"path": "sounds/a.wav", "start_ms": 13})
    assert documents_in(back) == wanted
    if seed == 0:
        compare_character(pliant, back, reference(), seed, base_path=str(back))


@pytest.mark.parametrize("seed", range(6))
def test_a_part_is_sent_to_the_back_of_a_random_game(pliant, tmp_path, seed):
    game = Game(seed, tmp_path / "game")

    def change(character):
        character["parts"].sort(key=lambda part: part["id"] != "j3")

    back, notes = through_character(pliant, game.hero, tmp_path, change)
    assert "made anew" not in notes
    player = reference()
    renderer = player.open(back, OVERLAYS, ATTACHMENTS, base_path=str(back))
    quads = player.draw(lambda: renderer.show_pose_direct(player.package.Pose(name="rest")))
    dress = dress_options(OVERLAYS, ATTACHMENTS)
    assert_same_quads(pliant.json("pose", tmp_path / "saved", *dress), quads, "rest")
