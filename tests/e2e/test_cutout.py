"""renpy-rigging's folders, against what that package draws."""

import random
import shutil

import numpy as np
import pytest
from cutout_games import ANIMATIONS, ATTACHMENTS, OVERLAYS, POSES, Game, read_json, write_json
from cutout_reference import GREY, painted, reference
from PIL import Image
from program import ROOT

TOLERANCE = 0.01  # pixels


def assert_same_quads(pose, quads, moment):
    parts = [part for part in pose["parts"] if part["name"] != "(fill)"]
    assert len(parts) == len(quads), moment
    for part, (path, corners) in zip(parts, quads, strict=True):
        error = np.abs(np.reshape(part["vertices"], (4, 2)) - corners).max()
        assert error < TOLERANCE, (moment, part["name"], path.name)


def assert_same_joints(pose, rig):
    for name, joint in rig.joints.items():
        bone = pose["bones"][name]
        assert (bone["x"], bone["y"]) == pytest.approx(joint.world_pos.to_tuple(), abs=TOLERANCE)
        # A mirrored bone's x axis points the other way.
        assert abs((bone["rotation"] - rig.get_world_rotation(name) + 90) % 180 - 90) < 0.01


def dress_options(outfits, props):
    return [
        *(word for name in outfits for word in ("--outfit", name)),
        *(word for name in props for word in ("--prop", name)),
    ]


def compare_character(pliant, folder, player, seed, props=ATTACHMENTS, **options):
    """Every pose and three moments of each animation, in a random dress."""
    chance = random.Random(seed)
    outfits, props = chance.sample(OVERLAYS, 2), [it for it in props if chance.random() < 0.8]
    dress = dress_options(outfits, props)
    for name in POSES:
        renderer = player.open(folder, outfits, props, **options)
        pose = pliant.json("pose", folder, "--pose", name, *dress)
        assert_same_quads(pose, player.draw(lambda: renderer.show_pose(name)), name)  # noqa: B023
        assert_same_joints(pose, player.package.apply_pose(renderer.rig, renderer.poses.get(name)))
    for name in ANIMATIONS * 3:
        ms = chance.randrange(200) * 10 + 3  # never on a jump
        renderer = player.open(folder, outfits, props, **options)
        quads = player.draw(lambda: renderer.play_animation(name), ms)  # noqa: B023
        pose = pliant.json("pose", folder, "--clip", name, "--time", ms / 1000, *dress)
        assert_same_quads(pose, quads, (name, ms))


def documents_in(folder):
    return {file.name: read_json(file) for file in folder.glob("*.json")}


def picture(pliant, tmp_path, *arguments):
    pliant("render", *arguments, "--background", GREY, "-o", tmp_path / "out.png", "--force")
    return Image.open(tmp_path / "out.png").convert("RGB")


def share_that_differs(one, other):
    """Of the pixels that either covers: those of `one` unlike all within a pixel in `other`."""
    first, second = (np.asarray(it).astype(np.int16) for it in (one, other))
    shifts = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    errors = [np.abs(first - np.roll(second, shift, (0, 1))).max(axis=2) for shift in shifts]
    covered = (first != 128).any(axis=2) | (second != 128).any(axis=2)
    return (np.min(errors, axis=0) > 64).sum() / covered.sum()


@pytest.fixture
def game(tmp_path):
    return Game(1, tmp_path / "game")


# Reading


@pytest.mark.parametrize("seed", range(12))
def test_random_characters_are_as_in_renpy_rigging(pliant, tmp_path, seed):
    compare_character(pliant, Game(seed, tmp_path).hero, reference(), seed)


@pytest.mark.parametrize("seed", range(3))
def test_the_keys_of_version_0_5_are_read(pliant, tmp_path, seed):
    hero = Game(seed, tmp_path, newer=True).hero
    compare_character(pliant, hero, reference("0.5.9"), seed, props=[])


@pytest.mark.parametrize("seed", range(8))
def test_random_scenes_are_as_in_renpy_rigging(pliant, tmp_path, seed):
    game = Game(seed, tmp_path)
    for ms in (3, 433, 1213):
        pose = pliant.json("pose", game.scene, "--time", ms / 1000)
        assert_same_quads(pose, reference().draw_scene(game.scene, game.folder, ms), ms)


def test_pictures_are_drawn_the_right_way_round(pliant, game, tmp_path):
    quads = reference().draw(lambda: reference().open(game.hero, OVERLAYS).show_pose("p1"))
    drawn = picture(pliant, tmp_path, game.hero, "--pose", "p1", *dress_options(OVERLAYS, []))
    assert share_that_differs(drawn, painted(quads, drawn.size)) < 0.02


@pytest.mark.parametrize("seed", range(4))
def test_an_animation_has_the_same_sounds(pliant, tmp_path, seed):
    game, player = Game(seed, tmp_path / "game"), reference()
    pliant("export", game.hero, "--to", "character", "-o", tmp_path / "saved")
    saved = read_json(tmp_path / "saved" / "character.json")
    pose_sounds = {pose["id"]: pose.get("sound") for pose in saved["poses"]}
    for clip in saved["clips"]:
        ours = [(round(cue["time"] * 1000), cue["sound"]) for cue in clip.get("cues", [])]
        for sequence in (it for it in clip["sequences"] if not it.get("muted")):
            starts = np.cumsum([0, *(step["duration"] for step in sequence["steps"])])
            for start, step in zip(starts, sequence["steps"], strict=False):
                if sound := pose_sounds.get(step.get("pose")):
                    ours.append((round(start * 1000), sound))
        theirs, player.now = [], 0.0
        shown = player.open(game.hero).play_animation(clip["name"])
        for ms in range(0, shown.animation.total_duration_ms, 10):
            player.now, player.heard[:] = (ms + 0.5) / 1000, []
            shown.render(0, 0, 0, 0)
            theirs += [(ms, path.removeprefix(f"{game.hero}/")) for path in player.heard]
        assert sorted(ours) == sorted(theirs)


def test_frames_stay_as_authored_and_a_border_is_an_outline(pliant, tmp_path):
    hero = Game(0, tmp_path / "game").hero
    border = {"enabled": True, "width": 4, "color": "#ff0000"}
    write_json(hero / "rig.json", read_json(hero / "rig.json") | {"border": border})
    write_json(hero / "poses.json", {"up": {"joints": {"j1": {"rot": 30}}}, "neutral": {}})
    frames = [{"pose": "neutral", "ms": 500}, {"pose": "up", "ms": 250, "ease": "ease_out"}]
    write_json(hero / "animations.json", {"nod": frames})
    pliant("export", hero, "--to", "character", "-o", tmp_path / "saved")
    saved = read_json(tmp_path / "saved" / "character.json")
    steps = [
        {"pose": "neutral", "duration": 0.5, "ease": "quad_out"},
        {"pose": "up", "duration": 0.25},
    ]
    assert saved["clips"] == [{"name": "nod", "sequences": [{"steps": steps}]}]
    assert saved["outline"] == {"width": 4, "color": "#ff0000"}


def test_of_one_slot_the_last_put_on_is_worn(pliant, game):
    overlays = read_json(game.hero / "overlays.json")
    write_json(game.hero / "overlays.json", {k: v | {"_slot": "top"} for k, v in overlays.items()})
    both = pliant.json("pose", game.hero, "--outfit", "shirt", "--outfit", "coat")
    assert both == pliant.json("pose", game.hero, "--outfit", "coat")


def test_f2_what_is_left_out_is_listed(pliant, game):
    write_json(game.hero / "poses.json", {"odd": {"joints": {"tail": {"rot": 5}}}})
    write_json(game.hero / "animations.json", {"odd": [{"pose": "gone", "ease": "bounce"}]})
    scene = read_json(game.scene / "scene.json") | {"actions": {}}
    write_json(game.scene / "scene.json", scene)
    notices = str(pliant.json("check", game.scene, "--json")["notices"])
    assert all(f'"{name}"' in notices for name in ("tail", "gone", "bounce", "actions"))


def test_what_a_game_shows_otherwise_is_listed_only_where_it_happens(pliant, game):
    def notices(**files):
        for name, document in files.items():
            write_json(game.hero / f"{name}.json", document)
        return "\n".join(pliant.json("check", game.hero, "--json")["notices"])

    def overlays_drawn():
        renderer = reference().open(game.hero, ["shirt"])
        quads = reference().draw(lambda: renderer.show_pose("dressed"))
        return {it for path, _ in quads for it in OVERLAYS if it in path.parts}

    overlays = read_json(game.hero / "overlays.json")
    overlays["coat"]["_slot"] = "shirt"
    swap = {"dressed": {"overlays": {"coat": True, "shirt": False}}}
    hidden = {"list": [{"attachments": {"gun": False}}]}
    assert "game" not in notices(overlays=overlays, poses=swap, animations=hidden)
    assert overlays_drawn() == {"coat"}

    assert "others of its slot" in notices(poses={"dressed": {"overlays": ["coat"]}})
    assert overlays_drawn() == {"coat", "shirt"}
    assert "others of its slot" in notices(poses={}, animations={"a": [{"overlays": ["coat"]}]})
    assert "add_attachment()" in notices(animations={"a": [{"attachments": {"gun": True}}]})
    assert "plays on" in notices(animations={"list": [{"attachments": {"torch": False}}, {}]})
    assert "alpha" in notices(poses={"faint": {"parts": {"j1": {"alpha": 0.5}}}})
    rig = read_json(game.hero / "rig.json")
    assert "border" in notices(rig=rig | {"border": {"enabled": True}})
    assert "border" not in notices(attachments={})

    gun = game.folder / "attachments" / "gun" / "rig.json"
    write_json(gun, read_json(gun) | {"attachment": {"default_attach_joint": "root"}})
    assert "no default_joint" in notices(attachments={"gun": {"path": "attachments/gun"}})


def test_f4_marks_line_ends_slashes_and_letter_case_change_nothing(pliant, game, tmp_path):
    other = tmp_path / "игра 1"
    shutil.copytree(game.folder, other)
    for file in list(other.rglob("*.json")):
        text = file.read_text(encoding="utf-8").replace("\n", "\r\n").replace("/", "\\\\")
        file.unlink()
        file.with_name(file.name.upper()).write_bytes(b"\xef\xbb\xbf" + text.encode())
    for folder in list(other.rglob("parts")):
        folder.rename(folder.with_name("Parts"))
    moment = ["--time", 0.3]
    wanted = picture(pliant, tmp_path, game.scene, *moment).tobytes()
    assert picture(pliant, tmp_path, other / "scenes" / "bar", *moment).tobytes() == wanted
    pliant("export", other / "scenes" / "bar", "--to", "cutout", "-o", tmp_path / "back")
    assert picture(pliant, tmp_path, tmp_path / "back", *moment).tobytes() == wanted


@pytest.mark.parametrize(
    ("file", "change", "words"),
    [
        ("rig.json", lambda it: it["joints"]["root"].update(parent="root"), "joints.root"),
        ("rig.json", lambda it: it["parts"]["j1"].update(image="gone.png"), '"gone.png"'),
        ("rig.json", lambda it: it.update(canvas=[0, 1e9]), "canvas"),
        ("poses.json", lambda it: it["p1"].update(joints={"j1": {"rot": "9"}}), "p1.joints.j1.rot"),
        ("animations.json", lambda it: it["list"][0].update(ms=-1), "list[0]"),
        ("overlays.json", lambda it: it["coat"].update(j0=3), "coat.j0"),
        ("attachments.json", lambda it: it["gun"].update(path="gone"), '"gone/rig.json"'),
    ],
)
def test_a_fault_is_refused_with_its_file_and_place(pliant, game, file, change, words):
    document = read_json(game.hero / file)
    change(document)
    write_json(game.hero / file, document)
    line = pliant.refuses("pose", game.hero)
    assert words in line
    assert file in line


# Writing back


def through_character(pliant, source, tmp_path, edit=lambda _: None):
    pliant("export", source, "--to", "character", "-o", tmp_path / "saved")
    document = read_json(tmp_path / "saved" / "character.json")
    edit(document)
    write_json(tmp_path / "saved" / "character.json", document)
    notes = pliant("export", tmp_path / "saved", "--to", "cutout", "-o", tmp_path / "back").stderr
    return tmp_path / "back", notes


def named(things, name):
    return next(it for it in things if name in (it.get("id"), it.get("name")))


@pytest.mark.parametrize("seed", range(2))
def test_an_untouched_character_comes_back_equal(pliant, tmp_path, seed):
    game = Game(seed, tmp_path / "game")
    back, _ = through_character(pliant, game.hero, tmp_path)
    assert documents_in(back) == documents_in(game.hero)
    for name in ATTACHMENTS:
        path = f"attachments/{name}"
        assert documents_in(back / path) == documents_in(game.folder / path)
    for file in game.hero.rglob("*.png"):
        twin = back / file.relative_to(game.hero)
        assert Image.open(twin).convert("RGBA").tobytes() == Image.open(file).tobytes()
    assert (back / "sounds" / "a.wav").read_bytes() == (game.hero / "sounds" / "a.wav").read_bytes()
    compare_character(pliant, back, reference(), seed, base_path=str(back))


def test_an_untouched_scene_comes_back_equal(pliant, game, tmp_path):
    back, _ = through_character(pliant, game.scene, tmp_path)
    assert documents_in(back) == documents_in(game.scene)
    assert documents_in(back / "characters" / "hero") == documents_in(game.hero)
    pose = pliant.json("pose", game.scene, "--time", 0.433)
    assert_same_quads(pose, reference().draw_scene(back, back, 433), "scene")


def test_edits_change_only_their_own_keys(pliant, game, tmp_path):
    def edit(character):
        named(character["bones"], "j1")["rotation"] = 12.5
        turn = {"target": "(j2)", "property": "rotation", "value": 20}
        character["poses"].append({"id": "new", "deltas": [turn]})
        named(character["clips"], "list")["sequences"][0]["steps"][-1]["duration"] = 0.75
        character["clips"].remove(named(character["clips"], "sounding"))

    back, _ = through_character(pliant, game.hero, tmp_path, edit)
    wanted = documents_in(game.hero)
    wanted["rig.json"]["joints"]["j1"]["rot"] = 12.5
    wanted["poses.json"]["new"] = {"parts": {"j2": {"rot": 20}}}
    wanted["animations.json"]["list"][-1]["ms"] = 750
    del wanted["animations.json"]["sounding"]
    assert documents_in(back) == wanted


def test_a_deleted_step_takes_its_own_frame_with_it(pliant, game, tmp_path):
    frames = [{"pose": pose, "ms": 100, "note": pose} for pose in ("p1", "neutral", "p2")]
    write_json(game.hero / "animations.json", {"list": frames})

    def edit(character):
        del named(character["clips"], "list")["sequences"][0]["steps"][0]

    back, _ = through_character(pliant, game.hero, tmp_path, edit)
    notes = [(it["pose"], it.get("note")) for it in read_json(back / "animations.json")["list"]]
    assert notes == [("neutral", "neutral"), ("p2", "p2")]


def test_edits_without_keys_are_sampled_and_unknown_keys_stay(pliant, game, tmp_path):
    def edit(character):
        keys = [{"time": 0, "value": 0, "ease": "sine_in"}, {"time": 1, "value": 90}]
        track = {"target": "root", "property": "rotation", "keys": keys}
        character["clips"].append({"name": "spin", "duration": 1, "tracks": [track]})

    back, notes = through_character(pliant, game.hero, tmp_path, edit)
    assert "made anew" in notes
    old, new = documents_in(game.hero), documents_in(back)
    for path in (["rig.json"], ["rig.json", "joints", "j1"], ["poses.json", "p1"]):
        owners = [old, new]
        for key in path:
            owners = [owner[key] for owner in owners]
        assert owners[0]["x_note"] == owners[1]["x_note"]
    renderer = reference().open(back, base_path=str(back))
    pose = pliant.json("pose", tmp_path / "saved", "--clip", "spin", "--time", 0.5)
    quads = reference().draw(lambda: renderer.play_animation("spin"), 500)
    drawn = [corners for path, corners in quads if path.name != "blank.png"]
    assert drawn
    for part, corners in zip(pose["parts"], drawn, strict=True):
        assert np.abs(np.reshape(part["vertices"], (4, 2)) - corners).max() < 0.1


def test_files_from_outside_the_folder_are_brought_into_it(pliant, game, tmp_path):
    Image.new("RGB", (9, 7), "red").save(game.folder / "shared.jpg")
    rig, bindings = read_json(game.hero / "rig.json"), read_json(game.hero / "attachments.json")
    rig["parts"]["j0"]["image"] = "../../shared.jpg"
    bindings["gun"]["path"] = "../game/attachments/gun"
    write_json(game.hero / "rig.json", rig)
    write_json(game.hero / "attachments.json", bindings)
    back = tmp_path / "deep" / "down" / "back"
    assert "new path" in pliant("export", game.hero, "--to", "cutout", "-o", back).stderr
    assert all(file.is_relative_to(back) for file in (tmp_path / "deep").rglob("*.*"))
    assert pliant.json("pose", back, "--prop", "gun") == pliant.json(
        "pose", game.hero, "--prop", "gun"
    )


# Writing any character


def assert_looks_alike(pliant, tmp_path, source, clip, outfits=(), props=(), lost=0.0):
    """At rest and in the clip, as the reference draws the export and Pliant the source."""
    folder = tmp_path / "cutout"
    notes = pliant("export", source, "--to", "cutout", "-o", folder).stderr
    renderer = reference().open(folder, outfits, props, base_path=str(folder))
    dress = dress_options(outfits, props)
    rest = picture(pliant, tmp_path, source, *dress)
    drawn = painted(reference().draw(renderer.show_pose), rest.size)
    assert share_that_differs(rest, drawn) < 0.005 + lost

    # A clip's picture has a frame of its own, so it plays in a scene that has the canvas.
    pliant("export", source, "--to", "character", "-o", tmp_path / "it")
    item = {"id": "it", "source": "it", "clip": clip, "anchor": [0, 0]}
    item |= {"outfits": list(outfits), "props": list(props)}
    canvas = {"width": rest.width, "height": rest.height}
    scene = {"format": "pliant-scene", "version": 1, "canvas": canvas, "items": [item]}
    write_json(tmp_path / "scene.json", scene)
    moving = picture(pliant, tmp_path, tmp_path / "scene.json", "--time", 0.4)
    drawn = painted(reference().draw(lambda: renderer.play_animation(clip), 400), rest.size)
    assert share_that_differs(moving, drawn) < min(
        0.03 + lost, share_that_differs(moving, rest) / 3
    )
    return notes


def test_pip_is_written_with_her_dress(pliant, tmp_path):
    pip = ROOT / "samples" / "pip"
    glow = 0.04  # of the lantern, which adds its light to the coat
    notes = assert_looks_alike(pliant, tmp_path, pip, "wave", ["coat"], ["lantern"], lost=glow)
    assert "cut into stiff pieces" in notes
    assert "state machines are left out" in notes


def test_a_rigged_picture_is_cut_into_pieces(pliant, tmp_path, mika):
    assert_looks_alike(pliant, tmp_path, mika, "wave")
    assert len(read_json(tmp_path / "cutout" / "rig.json")["parts"]) > 10


def test_a_spine_skeleton_is_written(pliant, shared, tmp_path):
    spineboy = shared / "rigs" / "spine" / "spineboy" / "spineboy-pro.json"
    assert_looks_alike(pliant, tmp_path, spineboy, "run")


def test_a_scene_of_pliants_is_written_as_a_scene(pliant, tmp_path):
    camp, folder = ROOT / "samples" / "camp", tmp_path / "cutout"
    pliant("export", camp, "--to", "cutout", "-o", folder)
    wanted = picture(pliant, tmp_path, camp, "--time", 0.4)
    drawn = painted(reference().draw_scene(folder, folder, 400), wanted.size)
    assert share_that_differs(wanted, drawn) < 0.02
