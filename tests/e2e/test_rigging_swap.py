"""One game, played in Ren'Py under PyPI's renpy-rigging and then, from an archive, under ours."""

import shutil

import cutout_games
import numpy as np
import pytest
from cutout_games import MUTED, read_json, write_json
from program import ROOT
from pypi import installed
from renpy_characters import SHARP
from renpy_engine import Game

SCRIPT = """
init python:
    import os, types
    import renpy_rigging
    from renpy_rigging import *

    # PyPI's reads the wall clock.
    renpy_rigging.animation.time = types.SimpleNamespace(time=lambda: probe.now)
    # It also sounds a pose that Ren'Py only predicts, which happens whenever a frame leaves time.
    config.predict_statements = 0
    register_channels()
    hero = RigRenderer.from_directory(os.path.join(config.gamedir, "characters", "hero"))
    pip = RigRenderer.from_directory(os.path.join(config.gamedir, "characters", "pip"))
    scenes = SceneManager(os.path.join(config.gamedir, "scenes"))
    scenes.register_images()

    def shot(name, seconds=0.0):
        probe.wait(seconds, 0.07)
        probe.shot(name)

transform tilted:
    align (0.5, 0.5)
    zoom 0.8
    rotate 12

transform sepia:
    matrixcolor SepiaMatrix()

define guide = Character("Pip", image="guide")
image side guide = pip.show_pose(crop_rect=(60, 20, 200, 160))

screen say(who, what):
    text what id "what" xpos 230 yalign 1.0
    add SideImage() align (0.0, 1.0)

init python:
    def reader():
        yield 0
        probe.shot("side image")
        probe.click()
        yield 0

label start:
    scene backdrop
    show expression pip.show_pose() as pip at left
    show expression hero.show_pose("p1") as hero at right
    $ shot("poses")
    python:
        for name in ("shirt", "coat"):
            hero.add_overlay(name)
        hero.add_attachment("gun")
        hero.add_attachment("torch", rot_offset=30)
        hero.set_attachment_pose("gun", "p2")
        pip.add_overlay("coat")
        pip.add_attachment("lantern")
    show expression pip.play_animation("walk") as pip at left
    show expression hero.play_animation("layered", flip_h=True) as hero at right
    $ shot("dressed", 0.21)
    $ shot("later", 0.35)
    $ probe.note("heard", list(probe.heard))
    $ pip.outline_color = "#ffe080"
    show expression pip.play_animation("wave", loop=False, flip_h=True) as pip at left
    show expression hero.show_pose("p3", outline_color=(0, 0, 90), outline_alpha=0.3) as hero
    $ shot("outlines", 0.28)
    $ pip.outline_color = None
    $ lantern = pip.get_attachment("lantern").attachment_rig
    $ lantern.border = renpy_rigging.BorderConfig(True, 6, (255, 0, 0))
    $ pip.rig.border = hero.rig.border = renpy_rigging.BorderConfig(True, 4, (255, 255, 255))
    show expression pip.show_pose(crop_to_content=True) as pip at left
    show expression hero.show_pose("p2", overlay_filter="coat", flip_v=True) as hero
    $ shot("border and crop")
    $ pip.rig.border = hero.rig.border = None
    show expression pip.show_pose() as pip at left, sepia
    show expression hero.show_pose("p4") as hero at tilted
    $ shot("transforms")
    scene backdrop
    $ pip.zoom = 0.5
    show expression pip.show_pose() as pip at truecenter
    $ shot("zoom")
    $ pip.zoom = 1.0
    show expression pip.show_pose() as pip at truecenter
    $ shot("before")
    $ pip.remove_overlay("coat")
    show expression pip.show_pose() as pip at truecenter
    $ renpy.transition(Dissolve(0.28))
    $ shot("dissolve", 0.14)
    $ probe.plan(reader())
    guide "Hello."
    scene bar
    $ shot("flat scene", 0.28)
    $ scenes.show("bar")
    show expression pip.show_pose() as pip at left zorder 0
    $ shot("scene in layers", 0.28)
    $ probe.note("ambience", probe.heard[-9:])
"""

# By how many 255ths a pixel may differ.
TOLERANCES = {
    **dict.fromkeys(["poses", "dressed", "later", "dissolve", "side image"], 4),
    # A line is stamped dozens of times, which adds up the rounding in the lantern's faint glow.
    **dict.fromkeys(["outlines", "border and crop"], 16),
    # A scaled or turned figure is filtered once more, since it is drawn as one texture.
    **dict.fromkeys(["transforms", "zoom", "flat scene", "scene in layers"], 48),
}


@pytest.fixture(scope="module")
def runs(pliant, tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("swap"), (800, 480))
    random = cutout_games.Game(3, game.folder)
    scene = read_json(random.scene / "scene.json")
    scene["layers"]["cast"] = {"z": 0}  # PyPI's draws a rig twice if its layer has items
    for entry in scene["characters"] + scene["attachments"]:
        entry["layer"] = "cast"
    write_json(random.scene / "scene.json", scene)
    pip = game.folder / "characters" / "pip"
    pliant("export", ROOT / "samples" / "pip", "--to", "cutout", "-o", pip)
    shutil.move(pip / "attachments" / "lantern", game.folder / "attachments")
    game.write("script.rpy", SCRIPT)
    game.add_packages("renpy_rigging", source=installed("renpy-rigging", "0.4.0"))
    theirs = game.play(**MUTED, **SHARP)
    shutil.rmtree(game.folder / "python-packages")
    shutil.copytree(ROOT / "python/renpy_rigging", game.folder / "python-packages/renpy_rigging")
    (game.folder / "python-packages/renpy_rigging/00renpy_rigging.rpy").unlink()
    game.pack("characters", "attachments", "scenes")
    return theirs, game.play(**MUTED, **SHARP)


@pytest.mark.parametrize("name", TOLERANCES)
def test_the_screenshots_match(runs, name):
    theirs, ours = (run.shot(name) for run in runs)
    covered = (theirs != theirs[0, -1]).any(axis=2).sum()
    apart = np.abs(theirs - ours).max(axis=2)
    assert covered > 3000
    assert (apart > TOLERANCES[name]).sum() / covered < 0.01


def test_the_same_sounds_are_heard(runs):
    theirs, ours = runs
    assert ours.notes["heard"] == theirs.notes["heard"] != []
    assert ["rig_scene", "scenes/bar/sounds/b.wav", True] in ours.notes["ambience"]
