"""The calls and scenes of renpy_rigging, with characters that Pliant exported."""

import pytest
from cutout_games import write_json
from PIL import Image, ImageOps
from renpy_characters import (
    LAMP_READER,
    PATHS,
    head_start,
    lifeless_pip,
    mismatch,
    over,
    posed_picture,
    write_lamps,
)
from renpy_engine import BACKGROUND, Game

SIZE = (400, 500)
STAGE = "#203040"

SCRIPT = """
init python:
    import os
    from renpy_rigging import RigRenderer, SceneManager

    ann = RigRenderer.from_directory("pliant/ann")
    scenes = SceneManager("scenes")
    scenes.register_images()

    def observe(name, seconds):
        probe.wait(seconds, 0.1)
        probe.note(name, lamps())

    def failure(call):
        try:
            call()
        except Exception as error:
            return str(error)

default pip = RigRenderer.from_directory("pliant/pip")

label start:
    if "LOAD" in os.environ:
        $ renpy.load("slot")
    scene backdrop
    $ pip.add_overlay("beanie")
    $ pip.add_overlay("coat")
    $ pip.add_overlay("cap")
    show expression pip.show_pose("surprised", flip_h=True) as pip at topleft
    $ probe.wait()
    $ probe.shot("dressed")

    scene backdrop
    $ other = RigRenderer.from_directory("pip")
    $ other.add_attachment("lantern")
    show expression other.show_pose("hold_out") as other at topleft
    $ probe.wait()
    $ probe.shot("lantern")

label moving:
    scene black
    show expression ann.play_animation("idle") as ann at topleft
    $ observe("idle", 1)
    show expression ann.show_pose("happy") as ann
    $ observe("happy", 1)
    $ ann.speed = 0
    $ observe("paused", 0.5)
    $ ann.speed = 1
    $ done = []
    show expression ann.play_animation("hop", False, on_complete=lambda: done.append(1)) as ann
    $ observe("hopped", 1.5)
    $ probe.note("completions", len(done))

label scenes:
    scene camp
    $ probe.wait()
    $ probe.shot("flat")
    rigscene camp
    $ observe("entered", 0)
    $ probe.shot("in layers")
    $ scenes.play_and_wait("dress")

label saving:
    $ observe("acted", 0.5)
    $ probe.note("worn", pip.active_overlays)
    $ probe.note("slip", failure(lambda: pip.play_animation("wlak")))
    $ probe.note("no such", failure(lambda: RigRenderer.from_directory("pliant/pop")))
    $ renpy.save("slot")
"""


def write_scene(folder, pip_root):
    steps = [
        {"target": "Ann", "action": "set_overlay", "params": {"overlay": "coat"}},
        {"target": "Ann", "action": "play_animation", "params": {"animation": "hop"}, "wait": True},
    ]
    cast = [
        {"name": "Ann", "source": "ann", "animation": "busy"},
        {"name": "Pip", "source": "Pip", "pos": pip_root, "pose": "sleepy", "overlays": ["coat"]},
    ]
    scene = {
        "canvas": SIZE,
        "background": {"color": STAGE, "image": "shade.png"},
        "characters": cast,
        "actions": {"dress": {"tracks": [{"steps": steps}]}},
    }
    write_json(folder / "scene.json", scene)
    Image.new("RGB", (SIZE[0], 10)).save(folder / "shade.png")  # the lamps are read on black


@pytest.fixture(scope="module")
def game(pliant, tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("directed"), SIZE)
    game.write("script.rpy", LAMP_READER + SCRIPT)
    for source in (lifeless_pip(game.base), write_lamps(game.base / "ann")):
        pliant("export", source, "--to", "renpy", "-o", game.base)
    root = pliant.json("pose", game.base / "pip")["bones"]["root"]
    write_scene(game.folder / "scenes" / "camp", [root["x"], root["y"]])
    return game


@pytest.fixture(scope="module", params=PATHS)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def run(game, path):
    return game.play(**PATHS[path])


@pytest.fixture(scope="module")
def pip(pliant, game, path):
    def picture(*options):
        time = head_start(game.base, "pip", "idle", path)
        arguments = ("--clip", "idle", "--time", time, *options)
        return posed_picture(pliant, game.base / "pip", game.base / "expected.png", *arguments)

    return picture


def assert_shows(shot, picture, background=BACKGROUND):
    """Below the row of lamps."""
    mean, share = mismatch(shot[10:], over(background, SIZE, (picture, (0, 0)))[10:])
    assert mean < 0.5
    assert share < 0.003


def test_overlays_are_outfits_and_a_pose_may_be_an_expression(run, pip):
    expected = pip("--expression", "surprised", "--outfit", "cap", "--outfit", "coat")
    assert_shows(run.shot("dressed"), ImageOps.mirror(expected))


def test_attachments_are_props(run, pip):
    expected = pip("--pose", "hold_out", "--prop", "lantern", "--background", BACKGROUND)
    assert_shows(run.shot("lantern"), expected)


def test_an_expression_lets_the_clip_play_on(run):
    seen = [run.notes[it] for it in ("idle", "happy", "paused")]
    assert [it["mood"] for it in seen] == [0, 1, 1]
    assert [it["clock"] for it in seen] == pytest.approx([0.1, 0.2, 0.2], abs=0.015)


def test_a_one_shot_holds_its_end_and_reports_it(run):
    assert run.notes["hopped"]["hop"] == pytest.approx(0.6, abs=0.01)
    assert run.notes["completions"] == 1


def test_a_scene_places_and_dresses_them(run, pip):
    expected = pip("--expression", "sleepy", "--outfit", "coat")
    for name in ("flat", "in layers"):
        assert_shows(run.shot(name), expected, STAGE)
    assert run.notes["entered"]["clock"] == pytest.approx(0.9, abs=0.01)


def test_what_an_action_did_is_there_in_a_new_process(game, run, path):
    loaded = game.play(LOAD=1, **PATHS[path]).notes
    assert run.notes["entered"]["coat"] == 0
    for notes in (run.notes, loaded):
        assert notes["acted"]["coat"] == 1
        assert notes["worn"] == ["coat", "cap"]
        assert notes["slip"] == "animation 'wlak' not found in 'pip'; did you mean 'walk'?"
    assert "has no 'pop'; did you mean 'pip'?" in loaded["no such"]
    assert run.notes["acted"]["hop"] == pytest.approx(0.6, abs=0.01)
