"""Living characters in real Ren'Py draw what `pliant render` does, with or without the library."""

import json
from functools import cache

import numpy as np
import pytest
from cutout_games import MUTED
from PIL import Image, ImageOps
from renpy_characters import PATHS, head_start, lifeless_pip, mismatch, over, posed_picture
from renpy_engine import BACKGROUND, Game

SIZE = (400, 500)
FACE = (100, 60, 240, 200)
IN_MOTION = {"mean": 1, "share": 0.005}  # samples step their springs at other moments
AIM = (390, 285)  # level with her shoulder

SCRIPT = f"""
image side pip = LayeredImageProxy("pip", Transform(crop={FACE}))
define p = Character("Pip", image="pip")

screen say(who, what):
    text what id "what" color "#0000"
    add SideImage()

init python:
    config.debug_prediction = True

    def afresh(*attributes, **transform):
        "Under a new tag, so that nothing goes on from before."
        probe.memory["tags"] = number = probe.memory.get("tags", 0) + 1
        renpy.scene()
        renpy.show("backdrop")
        renpy.show(attributes, tag="pip%d" % number, at_list=[Transform(**transform)])

    def loaded():
        images = list(renpy.display.im.cache.cache)
        return [image.filename for image in images if "pliant" in repr(image)]

    def shoot(name, seconds):
        yield seconds
        probe.shot(name)
        probe.click()
        yield 0

label start:
    scene backdrop
    $ probe.wait()
    $ probe.note("unasked", loaded())
    $ renpy.start_predict("pip happy")
    python hide:
        for attempt in range(200):
            probe.wait(0.2)
            if loaded():
                break
    $ probe.note("predicted", loaded())

    $ afresh("pip", "surprised", "cap", "coat")
    $ probe.wait()
    $ probe.shot("dressed")
    $ afresh("pip", "coat", alpha=0.5)
    $ probe.wait()
    $ probe.shot("half")
    $ afresh("pip", matrixcolor=InvertMatrix(), xzoom=-1)
    $ probe.wait()
    $ probe.shot("inverted")
    $ afresh("pip", "lantern", "hold_out")
    $ probe.wait()
    $ probe.shot("lantern")
    $ afresh("pip", "jump")
    $ probe.wait(0.45)
    $ probe.shot("jumping")
    $ afresh("pip", "coat")
    $ pliant.renpy.aim("pip%d" % probe.memory["tags"], {AIM})
    $ probe.wait(0.6, 0.1)
    $ probe.shot("aiming")
    $ afresh("modes")
    $ probe.wait()
    $ probe.shot("modes")

    scene backdrop
    show pip run at topleft
    $ probe.wait(0.45)
    show pip happy
    $ probe.wait(0.3)
    $ probe.shot("running")
    $ probe.note("heard", [file for channel, file, loop in probe.heard])

    $ afresh("pip")
    $ tag = "pip%d" % probe.memory["tags"]
    $ probe.wait()
    $ renpy.with_statement(None)
    $ renpy.show("pip coat", tag=tag)
    $ probe.plan(shoot("dissolving", 0.3), 0.1)
    with Dissolve(0.6)

    scene backdrop
    $ probe.plan(shoot("side", 0))
    p surprised beanie "..."
    return
"""


def write_modes(folder):
    """A see-through stripe in each blend mode, over a picture that covers half of each."""
    folder.mkdir()
    random = np.random.default_rng(1)
    Image.fromarray(random.integers(0, 256, (50, 100, 3), np.uint8)).save(folder / "ground.png")
    Image.new("RGBA", (100, 100), (200, 120, 40, 160)).save(folder / "stripe.png")

    def box(name, left, right, bottom):
        corners = [(left, 0), (right, 0), (right, bottom), (left, bottom)]
        vertices = [{"x": x, "y": y, "weights": {"root": 1}} for x, y in corners]
        return {"id": name, "vertices": vertices, "triangles": [[0, 1, 2], [0, 2, 3]]}

    stripes = {
        "additive": {"blend": "additive"},
        "multiply": {"blend": "multiply"},
        "screen": {"blend": "screen"},
        "tinted": {"red": 0.25, "green": 0.75, "opacity": 0.7},
        "dark": {"dark_red": 0.1, "dark_green": 0.4, "dark_blue": 0.6},
    }
    document = {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": 100, "height": 100},
        "bones": [{"id": "root"}],
        "parts": [{"id": "ground"}, *({"id": name, **keys} for name, keys in stripes.items())],
        "art": [{"id": name, "file": f"{name}.png"} for name in ("ground", "stripe")],
        "meshes": [
            {"part": name, "geometry": name, "art": "stripe" if name in stripes else name}
            for name in ("ground", *stripes)
        ],
        "geometries": [
            box("ground", 0, 100, 50),
            *(box(name, 20 * i, 20 * i + 20, 100) for i, name in enumerate(stripes)),
        ],
    }
    (folder / "character.json").write_text(json.dumps(document))
    return folder


@pytest.fixture(scope="module")
def base(pliant, tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawing")
    game = Game(folder, SIZE)
    game.write("script.rpy", SCRIPT)
    game.limit_textures(1280)
    for source in (lifeless_pip(folder), write_modes(folder / "modes")):
        pliant("export", source, "--to", "renpy", "-o", folder)
    return folder


@pytest.fixture(scope="module", params=PATHS)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def run(base, path):
    return Game(base, SIZE).play(**PATHS[path], **MUTED)


@pytest.fixture(scope="module")
def pip(pliant, base, path):
    @cache
    def picture(*options, clip="idle", time=0):
        arguments = ("--clip", clip, "--time", time + head_start(base, "pip", clip, path), *options)
        return posed_picture(pliant, base / "pip", base / "expected.png", *arguments)

    return picture


def on_backdrop(picture):
    return over(BACKGROUND, SIZE, (picture, (0, 0)))


def assert_matches(shot, expected, mean=0.5, share=0.003):
    measured = mismatch(shot, expected)
    assert measured[0] < mean
    assert measured[1] < share


def test_attributes_choose_expression_and_outfits(run, pip):
    expected = pip("--expression", "surprised", "--outfit", "cap", "--outfit", "coat")
    assert_matches(run.shot("dressed"), on_backdrop(expected))
    assert mismatch(run.shot("dressed"), on_backdrop(pip()))[1] > 0.03


def test_half_alpha_shows_no_body_through_the_clothes(run, pip):
    flat = pip("--outfit", "coat").copy()
    flat.putalpha(flat.getchannel("A").point(lambda alpha: alpha // 2))
    assert_matches(run.shot("half"), on_backdrop(flat), share=0.0005)


def test_matrixcolor_and_mirroring_apply(run, pip):
    picture = ImageOps.mirror(pip())
    inverted = ImageOps.invert(picture.convert("RGB"))
    inverted.putalpha(picture.getchannel("A"))
    assert_matches(run.shot("inverted"), on_backdrop(inverted))


def test_a_prop_in_a_pose_lights_what_is_behind_it(run, pip):
    expected = pip("--prop", "lantern", "--pose", "hold_out", "--background", BACKGROUND)
    assert_matches(run.shot("lantern"), on_backdrop(expected))


def test_a_gesture_plays_from_its_start(run, pip):
    assert_matches(run.shot("jumping"), on_backdrop(pip(clip="jump", time=0.45)), **IN_MOTION)


def test_an_arm_aims_where_the_library_runs(run, path):
    red, green, blue = run.shot("aiming")[AIM[1] - 2 : AIM[1] + 2, 268:276].mean(axis=(0, 1))
    is_paw = green < 70 and red > blue
    assert is_paw == (path == "native")


def test_blend_modes_tints_and_dark_colours(run, pliant, base):
    file = base / "modes.png"
    expected = on_backdrop(posed_picture(pliant, base / "modes", file, "--background", BACKGROUND))
    difference = np.abs(run.shot("modes") - expected)
    assert difference[:49, :100].max() <= 3
    # Where the character has nothing behind them, only light reaches the scene as it would there.
    assert difference[51:99, 1:19].max() <= 3
    alone = on_backdrop(posed_picture(pliant, base / "modes", file))
    assert np.abs(run.shot("modes") - alone)[51:99, 21:99].max() <= 3


def test_a_new_expression_restarts_neither_the_clip_nor_the_springs(run, pip):
    expected = pip("--expression", "happy", clip="run", time=0.75)
    assert_matches(run.shot("running"), on_backdrop(expected), **IN_MOTION)
    restarted = pip("--expression", "happy", clip="run", time=0.3)
    assert mismatch(run.shot("running"), on_backdrop(restarted))[1] > 0.01


def test_clips_play_their_sounds(run):
    assert run.notes["heard"].count("pliant/pip/sound-0.wav") >= 3


def test_a_dissolve_blends_the_old_dress_into_the_new(run, pip):
    before, after = on_backdrop(pip(time=0.3)), on_backdrop(pip("--outfit", "coat", time=0.3))
    assert_matches(run.shot("dissolving"), (before + after) / 2, mean=0.8)


def test_a_side_image_takes_the_speakers_attributes(run, pip):
    left, top, width, height = FACE
    whole = pip("--expression", "surprised", "--outfit", "beanie")
    face = whole.crop((left, top, left + width, top + height))
    assert_matches(run.shot("side"), on_backdrop(face))


def test_art_is_loaded_when_it_is_predicted_and_no_sooner(run):
    assert "pliant/modes/page-0.png" not in run.notes["unasked"]
    assert run.notes["predicted"].count("pliant/pip/page-0.png") == 1
    assert "Refusing" not in run.log
