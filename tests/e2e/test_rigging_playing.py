"""Cut-out characters and scenes in Ren'Py: saves, rollback, motion, sound, lint and reload."""

import re
import shutil
import zipfile

import numpy as np
import pytest
from cutout_games import MUTED, read_json, write_json
from PIL import Image
from program import ROOT
from renpy_engine import BACKGROUND, Game

COLORS = {
    "body": (220, 0, 0),
    "coat": (0, 0, 220),
    "cape": (0, 220, 220),
    "smile": (220, 220, 0),
    "gun": (0, 220, 0),
    "wall": (60, 30, 0),
    "night": (20, 0, 60),
    "table": (220, 0, 220),
}
SOUNDS = [f"sounds/{name}.wav" for name in "abcde"]


def picture(path, name, size=(40, 40)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, COLORS[name]).save(path)


def moved(x):
    return {"joints": {"root": {"pos": [x, 0]}}}


def write_rig(folder, name, size):
    part = {"image": f"{name}.png", "parent_joint": "root"}
    rig = {"canvas": [200, 100], "joints": {"root": {"pos": [20, 20]}}, "parts": {name: part}}
    write_json(folder / "rig.json", rig)
    picture(folder / f"{name}.png", name, size)


def write_assets(game):
    hero, gun, bar = (game / it for it in ("characters/hero", "attachments/gun", "scenes/bar"))
    write_rig(hero, "body", (40, 60))
    poses = {"near": moved(20), "far": moved(120), "shout": {"sound": SOUNDS[0]}}
    write_json(hero / "poses.json", poses | {"cloaked": {"overlays": {"cape": True}}})
    cues = [{"path": path, "start_ms": 100 * i + 10} for i, path in enumerate(SOUNDS)]
    cues[1]["duration_ms"] = 150
    animations = {
        "pace": [{"pose": "near", "ms": 1000}, {"pose": "far", "ms": 1000}],
        "leave": [{"pose": "near", "ms": 200}, {"pose": "far", "ms": 100}],
        "drum": {"frames": [{"pose": "shout", "ms": 600}], "sounds": cues},
        "hide": [{"pose": "cloaked"}],
        "fire": {"frames": [{"pose": "near", "ms": 200}], "sounds": cues[3:4]},
    }
    write_json(hero / "animations.json", animations)
    overlays = {name: {"_slot": "top", "body": True} for name in ("coat", "cape")}
    write_json(hero / "overlays.json", overlays | {"smile": {"body": {"z_delta": 2}}})
    for name, size in {"coat": (40, 40), "cape": (40, 40), "smile": (10, 10)}.items():
        picture(hero / "overlays" / name / "body.png", name, size)
    binding = {"path": "attachments/gun", "default_joint": "root", "pos": [45, 0]}
    write_json(hero / "attachments.json", {"gun": binding})
    write_rig(gun, "gun", (10, 10))
    write_json(gun / "poses.json", {"out": moved(0) | {"parts": {"gun": {"pos": [0, 30]}}}})
    write_json(gun / "animations.json", {"fire": [{"pose": "neutral"}, {"pose": "out"}]})
    write_scene(bar)
    for path in (*(hero / it for it in SOUNDS), bar / "crowd.wav"):
        path.parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / "samples/pip/sounds/step.wav", path)


def write_scene(bar):
    def step(action, target="Old Tom", ms=0, **params):
        return {"target": target, "action": action, "params": params, "ms": ms, "wait": True}

    brawl = [
        step("play_animation", animation="leave"),
        step("set_overlay", overlay="coat"),
        step("add", "gun"),
        step("set_background", image="night.png", ms=200),
        step("remove"),
    ]
    scene = {
        "canvas": [320, 200],
        "background": {"image": "wall.png"},
        "layers": {"front": {"z": 10}},
        "items": [{"name": "t", "image": "table.png", "layer": "front", "pos": [0, 60]}],
        "characters": [{"name": "Old Tom", "source": "hero", "layer": "front", "pos": [100, 120]}],
        "sound": "crowd.wav",
        "actions": {"brawl": {"tracks": [{"steps": brawl}]}},
    }
    write_json(bar / "scene.json", scene)
    for name, size in {"wall": (320, 200), "night": (320, 200), "table": (90, 10)}.items():
        picture(bar / f"{name}.png", name, size)


SCRIPT = """
init python:
    import os, shutil
    from renpy_rigging import *

    hero = RigRenderer.from_directory("characters/hero")
    hero.add_overlay("cape")
    gun = hero.add_attachment("gun")
    gun.visible = False
    scenes = SceneManager("scenes")

    def shot(name, seconds=0.0):
        probe.wait(seconds, 0.05)
        probe.shot(name)

    def once(name):
        return name not in probe.memory and probe.memory.setdefault(name, True)

    def failure(call):
        try:
            call()
        except Exception as error:
            return str(error)

default twin = RigRenderer.from_directory("characters/hero")
image hero leaving = hero.play_animation("leave", loop=False)

transform corner:
    pos (0, 0)
    anchor (0, 0)

transform below:
    pos (0, 100)

label start:
    if os.environ.get("LOAD"):
        $ renpy.load("1")
    scene backdrop
    $ hero.add_overlay("coat")
    $ twin.active_overlays.append("smile")
    show expression hero.show_pose("near") as hero at corner
    show expression twin.show_pose("near") as twin at below
    $ shot("rolled back" if "rollback" in probe.memory else "before")
    $ hero.add_overlay("cape")
    $ gun.visible = True
    $ twin.remove_overlay("smile")
    $ twin.add_attachment("gun")
    $ shot("changed")
    if once("rollback"):
        $ renpy.rollback(checkpoints=2)

label motion:
    hide twin
    show expression hero.play_animation("pace") as hero
    $ shot("pacing", 0.5)
    $ hero.add_overlay("smile")
    show expression hero.play_animation("pace") as hero
    $ shot("pacing on", 0.25)
    $ hero.speed = 0.4
    $ shot("slowly", 0.25)
    $ hero.speed = 1
    $ done = []
    show expression hero.play_animation("leave", False, on_complete=lambda: done.append(1)) as hero
    $ shot("leaving")
    $ shot("left", 0.6)
    $ probe.note("completions", len(done))
    show hero leaving
    $ shot("image leaving")
    $ hero.play_attachment_animation("gun", "fire", loop=False)
    $ shot("image left", 0.4)
    $ hero.stop_attachment_animation("gun")

label fades:
    show expression hero.show_pose("near", outline_color="#fff") as hero
    $ shot("solid")
    show expression Transform(hero.show_pose("near", outline_color="#fff"), alpha=0.5) as hero
    $ shot("half")
    show expression hero.show_pose("near") as hero
    $ probe.wait()
    $ hero.add_overlay("coat")
    $ renpy.transition(Dissolve(0.2))
    $ shot("dissolving", 0.1)

label sounds:
    $ hero.remove_overlay("smile")
    $ probe.wait(0.3, 0.1)
    $ probe.note("heard early", list(probe.heard))
    show expression hero.show_pose("shout") as hero
    show expression hero.play_animation("drum") as hero
    $ probe.wait(0.2, 0.05)
    $ probe.note("repeating", renpy.music.get_loop("rig_sfx_1"))
    $ probe.wait(0.1, 0.05)
    $ probe.note("repeated", renpy.music.get_loop("rig_sfx_1"))
    $ probe.wait(0.35, 0.05)
    $ probe.note("heard", list(probe.heard))
    show expression hero.play_animation("fire", loop=False) as hero
    $ shot("firing", 0.15)
    $ shot("fired", 0.25)
    $ probe.note("late", probe.heard[-1])
    show expression hero.play_animation("hide") as hero
    $ probe.note("visited", [it.filename for it in hero.play_animation("hide").visit()])

label slips:
    $ probe.note("author's", failure(lambda: hero.show_pose("fra")))
    $ probe.note("scene", failure(lambda: scenes.show("baz")))
    $ hero.rig.parts["body"].image = "bodie.png"
    $ probe.note("picture", failure(lambda: renpy.render(hero.show_pose(), 9, 9, 0, 0)))
    $ hero.rig.parts["body"].image = "body.png"
    $ config.developer = False
    $ probe.note("player's", failure(lambda: (hero.show_pose("fra"), hero.add_overlay("x"))))
    $ config.developer = True
    $ hero.remove_overlay("x")

label scenes:
    $ probe.wait(0.2, 0.05)
    $ probe.note("predicted", [getattr(it, "filename", "") for it in renpy.display.im.cache.cache])
    rigscene bar
    show expression hero.show_pose("near") as hero at corner
    $ shot("scene again" if "action" in probe.memory else "scene")
    $ scenes.play("brawl")
    $ shot("brawl begun", 0.1)
    $ shot("brawl on", 0.3)
    $ shot("brawl over", 0.2)
    if once("action"):
        $ renpy.rollback(checkpoints=4)
    rigscene bar with Dissolve(0.1)
    $ began = probe.now
    $ scenes.play_and_wait("leave")
    $ probe.note("waited", probe.now - began)
    $ shot("broadcast")

label saving:
    $ gun.rot_offset = 90
    $ hero.add_overlay("smile")
    $ twin.add_overlay("coat")
    rigscene bar
    show expression hero.play_animation("pace") as hero at corner
    show expression twin.play_animation("leave", False, on_complete=lambda: None) as twin:
        pos (150, 0)
        anchor (0, 0)
    $ probe.wait(0.5, 0.05)

label saved:
    $ shot("reloaded" if "reload" in probe.memory else "saved")
    $ probe.note("outfits", [hero.active_overlays, twin.active_overlays, gun.rot_offset])
    $ probe.note("actions", scenes.list_actions())
    if os.environ.get("LOAD"):
        $ shot("later", 0.25)
    elif once("reload"):
        $ renpy.save("1")
        $ shutil.copy("edited.json", "game/characters/hero/poses.json")
        $ renpy.reload_script()
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("playing"), (320, 200))
    write_assets(game.folder)
    poses = read_json(game.folder / "characters/hero/poses.json")
    write_json(game.base / "edited.json", poses | {"near": moved(0), "far": moved(100)})
    game.add_packages("renpy_rigging")
    game.write("script.rpy", SCRIPT)
    return game


@pytest.fixture(scope="module")
def run(game):
    poses = game.folder / "characters/hero/poses.json"
    unedited = poses.read_bytes()
    run = game.play(**MUTED)
    poses.write_bytes(unedited)
    return run


@pytest.fixture(scope="module")
def loaded(game, run):
    return game.play(LOAD=1, **MUTED)


@pytest.fixture(scope="module")
def edited(game, loaded):
    """It loses an overlay and an animation, moves the gun, and has slips for lint to find."""
    hero = game.folder / "characters/hero"
    overlays, animations = (read_json(hero / f"{it}.json") for it in ("overlays", "animations"))
    del overlays["smile"], animations["leave"]
    animations["hide"] = [{"pose": "cloked"}]
    write_json(hero / "overlays.json", overlays)
    write_json(hero / "animations.json", animations)
    bindings = read_json(hero / "attachments.json")
    write_json(hero / "attachments.json", {"gun": bindings["gun"] | {"pos": [60, 0]}})
    (hero / SOUNDS[4]).unlink()
    (hero / "overlays/cape/body.png").rename(hero / "overlays/cape/boddy.png")
    game.write("script.rpy", SCRIPT.replace('"leave", loop=False', '"pace"'))
    return game


def places(pixels):
    """The top left corner of each colour that is there."""
    found = {name: np.argwhere((pixels == color).all(axis=2)) for name, color in COLORS.items()}
    return {name: tuple(it.min(axis=0)[::-1].tolist()) for name, it in found.items() if len(it)}


def left_of_body(run, name):
    return places(run.shot(name)[:100])["body"][0]


def test_changes_show_at_once_and_rollback_undoes_them(run):
    before, changed = run.shot("before"), run.shot("changed")
    assert set(places(before[:100])) == {"body", "coat"}
    assert set(places(before[100:])) == {"body", "smile"}
    assert set(places(changed[:100])) == {"body", "cape", "gun"}
    assert set(places(changed[100:])) == {"body", "gun"}
    assert np.array_equal(run.shot("rolled back"), before)


def test_a_save_loads_in_a_new_process(run, loaded):
    assert loaded.notes["outfits"] == [["coat", "smile"], ["coat"], 90]
    assert loaded.notes["actions"] == ["brawl"]
    assert np.array_equal(loaded.shot("saved"), run.shot("saved"))
    assert left_of_body(loaded, "later") - left_of_body(loaded, "saved") in (24, 25)
    assert np.array_equal(loaded.shot("later")[:, 200:], run.shot("saved")[:, 200:])


def test_a_save_holds_no_rig(game, run):
    [file] = (game.folder / "saves").glob("1-*.save")
    log = zipfile.ZipFile(file).read("log")
    assert b"coat" in log
    assert not re.search(rb"body\.png|JointDelta|AnimationFrame", log)
    assert str(game.base).encode() not in log


def test_an_old_save_loads_after_the_rig_was_edited(run, edited):
    before = places(run.shot("saved")[:100, :190])
    after = places(edited.play(LOAD=1, **MUTED).shot("saved")[:100, :190])
    assert "smile" in before
    assert "smile" not in after
    assert after["coat"] == before["smile"]
    assert after["gun"][0] == after["coat"][0] + 50


def test_a_reload_reads_the_files_again_and_keeps_the_dress(run):
    before, after = (places(run.shot(it)[:100]) for it in ("saved", "reloaded"))
    assert set(after) == set(before)
    twin = [places(run.shot(it)[:100, 200:])["coat"][0] for it in ("saved", "reloaded")]
    assert twin[0] - twin[1] == 20  # by which the pose that it holds was edited


def test_showing_a_loop_again_does_not_restart_it(run):
    lefts = [left_of_body(run, it) for it in ("pacing", "pacing on", "slowly")]
    assert lefts == pytest.approx([90, 115, 125], abs=1)
    assert "smile" in places(run.shot("pacing on"))


def test_a_one_shot_starts_when_shown_and_holds_its_end(run):
    for start, end in (("leaving", "left"), ("image leaving", "image left")):
        assert (left_of_body(run, start), left_of_body(run, end)) == (40, 140)
    assert places(run.shot("image left"))["gun"] == (185, 50)
    assert run.notes["completions"] == 1


def test_at_half_opacity_no_body_shows_through_the_clothes(run):
    backdrop = np.array(list(bytes.fromhex(BACKGROUND[1:])))
    assert {"body", "cape", "smile"} <= set(places(run.shot("solid")))
    assert np.abs(run.shot("half") - (run.shot("solid") + backdrop) / 2).max() <= 2


def test_a_dissolve_starts_from_the_old_outfit(run):
    between = (np.array(COLORS["cape"]) + COLORS["coat"]) / 2
    assert np.abs(run.shot("dissolving")[45, 65] - between).max() <= 3


def test_sounds_take_their_channels_in_turn_and_prediction_is_silent(run):
    heard = [(channel, file[-5], loop) for channel, file, loop in run.notes["heard"]]
    timeline = [(f"rig_sfx_{i % 4}", name, name == "b") for i, name in enumerate("abcde")]
    assert run.notes["heard early"] == []
    assert heard == [("rig_pose", "a", False)] * 2 + timeline + timeline[:1]
    assert run.notes["repeating"] == ["characters/hero/sounds/b.wav"]
    assert not run.notes["repeated"]


def test_an_attachment_plays_along_and_then_takes_its_pose_again(run):
    assert [places(run.shot(it))["gun"] for it in ("firing", "fired")] == [(85, 50), (85, 20)]


def test_a_sound_after_a_one_shots_last_frame_is_heard(run):
    assert run.notes["late"] == ["rig_sfx_0", "characters/hero/sounds/d.wav", False]


def test_pictures_that_a_frame_switches_on_are_predicted(run):
    assert "characters/hero/overlays/cape/body.png" in run.notes["visited"]
    assert "attachments/gun/gun.png" in run.notes["visited"]
    assert "scenes/bar/table.png" in run.notes["predicted"]


def test_a_slip_stops_the_author_but_not_a_player(run):
    assert "did you mean 'far'" in run.notes["author's"]
    assert "did you mean 'bar'" in run.notes["scene"]
    assert "did you mean 'body.png'" in run.notes["picture"]
    assert run.notes["player's"] is None


def test_a_character_stands_between_a_scenes_layers(run):
    pixels = run.shot("scene")
    assert tuple(pixels[65, 50]) == COLORS["table"]
    assert tuple(pixels[75, 50]) == COLORS["body"]
    assert places(pixels[100:])["body"] == (100, 20)


def test_an_action_runs_with_no_screen_and_rolls_back(run):
    begun, on, over = (run.shot(f"brawl {it}") for it in ("begun", "on", "over"))
    assert places(begun[100:]) == {"wall": (0, 0), "body": (pytest.approx(170, abs=1), 20)}
    assert places(on[100:]) == {"night": (0, 0), "coat": (220, 20), "body": (220, 60)}
    assert places(on)["gun"] == (20, 20)
    assert set(places(over[100:])) == {"night"}
    assert np.array_equal(run.shot("scene again"), run.shot("scene"))


def test_a_broadcast_plays_in_place_and_can_be_waited_for(run):
    assert 0.3 <= run.notes["waited"] + 1e-6 <= 0.6
    assert places(run.shot("broadcast")[100:])["body"] == (220, 20)


def test_lint_reports_what_the_files_lack(edited):
    edited.write("more.rpy", "label more:\n    rigscene bra with disolve\n")
    report = edited.lint()
    (edited.folder / "more.rpy").unlink()
    for words in ("mean 'cloaked'", "mean 'boddy.png'", "sounds/e.wav", "mean 'bar'", "disolve"):
        assert words in report
