"""Whole games in real Ren'Py: the demo, and Ren'Py's own sample with its sprites made alive."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from cutout_games import MUTED
from PIL import Image
from program import ROOT
from renpy_characters import (
    LAMP_READER,
    SHARP,
    head_start,
    lifeless_copy,
    lifeless_pip,
    mismatch,
    over,
    posed_picture,
    write_lamps,
)
from renpy_engine import Game

DEMO = ROOT / "examples" / "renpy"
DEMO_SIZE = (960, 540)
ABOVE_THE_TEXT = 440
QUESTION = Path("/usr/share/games/renpy/the_question")
PLACES = {  # where each of Sylvie's sprites is first shown
    "green normal": "uni",
    "green smile": "uni",
    "green surprised": "meadow",
    **{f"blue {face}": "club" for face in ("normal", "giggle", "surprised", "smile")},
}

# Reads each line for a while. Notes how long each image has been shown, and shoots the narration.
READER = """
init python:
    def read_on():
        since, line = {}, None
        while True:
            for tag in renpy.get_showing_tags():
                since.setdefault(tag, probe.now)
            if renpy.get_screen("say") and _last_say_what != line:
                line = _last_say_what
                if _last_say_who is None:
                    yield 1.0
                    name = line.split()[0]
                    probe.shot(name)
                    probe.note(name, {tag: probe.now - start for tag, start in since.items()})
                    probe.note("heard", sorted({file for channel, file, loop in probe.heard}))
                probe.click()
                yield 0
            else:
                yield 0.125

    config.start_callbacks.append(lambda: probe.plan(read_on(), 0.125))
"""

SPRITES = """
image ann dressed = Transform("images/ann coat.png", xoffset=0)
image ann glad = Image("images/ann happy.png", anchor=(30, 4), pos=(30, 4))

init python:
    config.default_transform = None

    def observe(name):
        probe.wait(0.4, 0.1)
        probe.note(name, [renpy.get_image_bounds("ann"), lamps()])

label start:
    scene black
    show ann normal
    $ observe("normal")
    show ann happy
    $ observe("happy")
    show ann normal
    $ observe("normal again")
    show ann dressed
    $ observe("wrapped")
    show ann glad
    $ observe("anchored")
    show ann asleep
    $ observe("not rigged")
    return
"""

FIRST_LINE_READER = """
init python:
    def read_on():
        probe.note("showing", [tag for tag in renpy.get_showing_tags() if tag.isalpha()])
        probe.click()
        yield 0

    config.start_callbacks.append(lambda: probe.plan(read_on()))
"""

# As on the web. Afterwards it comes back, because 8.0.3 can't be given a mesh without it.
WITHOUT_CTYPES = """
init -1000 python:
    import ctypes, sys
    sys.modules["ctypes"] = None

init python:
    sys.modules["ctypes"] = ctypes
"""

# Takes the first choice of each menu. With motion reduced, it shoots each sprite, and the course of
# one line of each speaker.
QUESTION_READER = """
init 999 python:
    config.developer = True

    def read_on():
        seen = set()
        preferences.transitions = 0
        persistent.pliant_reduce_motion = True
        while True:
            sprite = " ".join(renpy.get_attributes("sylvie") or ())
            speaker = _last_say_who or "narrator"
            if renpy.get_screen("choice"):
                probe.click(renpy.get_screen("choice").scope["items"][0].action.value)
            elif sprite and sprite not in seen:
                seen.add(sprite)
                probe.note(sprite, renpy.get_image_bounds("sylvie"))
                probe.shot(sprite)
            elif sprite == "green smile" and speaker not in seen:
                seen.add(speaker)
                for moment in range(3):
                    yield 0.2
                    probe.shot("%s %d" % (speaker, moment))
            elif sprite == "blue smile" and "moving" not in seen:
                seen.add("moving")
                persistent.pliant_reduce_motion = False
                yield 1.0
                probe.shot("moving")
                persistent.pliant_reduce_motion = True
                yield 0.2
            else:
                probe.click()
            yield 0

    config.start_callbacks.append(lambda: probe.plan(read_on(), 0.2))
"""


@pytest.fixture(scope="module")
def demo(pliant, mika, tmp_path_factory):
    """As build.sh makes it, but with nothing that moves at random."""
    base = tmp_path_factory.mktemp("demo")
    shutil.copytree(DEMO / "game", base / "game")
    Game(base, size=None).write("reader.rpy", READER)
    pliant("export", lifeless_copy(mika, base / "mika"), "--to", "renpy", "-o", base)
    pliant("export", lifeless_pip(base), "--to", "renpy", "-o", base, "--scale", 0.7)
    shutil.copytree(ROOT / "samples/camp", base / "clearing")
    shutil.copy(DEMO / "clearing.json", base / "clearing/scene.json")
    pliant("export", base / "clearing", "--to", "renpy", "-o", base)
    return base


@pytest.mark.parametrize(
    ("path", "packed"), [("native", False), ("sampled", False), ("native", True)]
)
def test_the_demo_matches_pliant_render(pliant, demo, tmp_path, path, packed):
    shutil.copytree(demo / "game", tmp_path / "game")
    game = Game(tmp_path, size=None)
    game.limit_textures(1280)
    if packed:
        game.pack("pliant", "python-packages")
    if path == "sampled":
        game.write("without_ctypes.rpy", WITHOUT_CTYPES)
    run = game.play(**SHARP, **MUTED)
    assert ("from samples" in run.log + (tmp_path / "log.txt").read_text()) == (path == "sampled")

    def picture(source, shown, *options):
        ahead = head_start(demo, source.name, "idle", path) if "idle" in options else 0
        time = ("--time", shown[source.name] + ahead)
        return posed_picture(pliant, source, tmp_path / "expected.png", *time, *options)

    def compare(shot, *figures):
        scene = picture(demo / "clearing", run.notes[shot])
        expected = over(scene, DEMO_SIZE, *figures)
        mean, share = mismatch(run.shot(shot)[:ABOVE_THE_TEXT], expected[:ABOVE_THE_TEXT])
        assert mean < 1
        assert share < 0.004
        assert mismatch(run.shot(shot), over(scene, DEMO_SIZE))[1] > 0.05

    fitted = ("--scale", 540 / 1100)
    compare("The", (picture(demo / "mika", run.notes["The"], "--clip", "idle", *fitted), (560, 0)))
    dress = ("--outfit", "beanie", "--outfit", "coat", "--prop", "lantern", "--pose", "hold_out")
    happy = ("--clip", "idle", "--expression", "happy")
    shown = run.notes["Pip"]
    compare(
        "Pip",
        (picture(demo / "mika", shown, *happy, *fitted), (560, 0)),
        (picture(demo / "pip", shown, *happy, *dress, "--scale", 0.7), (120, 100)),
    )
    assert run.notes["heard"] == ["pliant/clearing/sound-0.wav", "pliant/pip/sound-0.wav"]


def test_sprites_come_alive_with_their_names_sizes_and_anchors(pliant, tmp_path):
    game = Game(tmp_path, (320, 128))
    game.write("script.rpy", LAMP_READER + SPRITES)
    game.limit_textures(256)
    (game.folder / "images").mkdir()
    for name in ("ann normal", "ann happy", "ann coat", "ann asleep"):
        Image.new("RGB", (70, 10), "#404040").save(game.folder / "images" / f"{name}.png")
    pliant("export", write_lamps(tmp_path / "ann"), "--to", "renpy", "-o", tmp_path)
    notes = game.play().notes

    still = 64 / 255
    for name, mood, coat in (
        ("normal", 0, 0),
        ("happy", 1, 0),
        ("normal again", 0, 0),
        ("wrapped", 0, 1),
        ("anchored", 1, 0),
        ("not rigged", still, still),
    ):
        bounds, lamps = notes[name]
        assert bounds == [0, 0, 70, 10], name
        assert (lamps["mood"], lamps["coat"]) == (mood, coat), name


def test_a_new_project_plays(pliant, tmp_path):
    pliant("export", write_lamps(tmp_path / "ann"), "--to", "renpy", "-o", tmp_path / "new")
    game = Game(tmp_path / "new", size=None)
    game.write("reader.rpy", FIRST_LINE_READER)
    assert game.play().notes["showing"] == ["ann"]


@pytest.mark.soak
def test_the_question_comes_alive_with_its_script_unchanged(pliant, tmp_path):
    assert QUESTION.is_dir(), "needs Debian's renpy-thequestion, which ./dev test installs"
    images = tmp_path / "game" / "images"
    shutil.copytree(QUESTION / "game", images.parent, ignore=shutil.ignore_patterns("tl"))
    before = {file: file.read_bytes() for file in images.parent.rglob("*") if file.is_file()}

    pliant("rig", *images.glob("sylvie*.png"), "-o", tmp_path / "cast")
    for outfit in ("green", "blue"):
        pliant("export", tmp_path / "cast" / f"sylvie {outfit}", "--to", "renpy", "-o", tmp_path)
    assert all(file.read_bytes() == content for file, content in before.items())

    game = Game(tmp_path, size=None)
    game.write("reader.rpy", QUESTION_READER)
    game.limit_textures(1536)
    run = game.play(**SHARP, **MUTED)

    def above_the_text(shot, left, right):
        return shot[20:520, left:right]

    for name, place in PLACES.items():
        still = Image.open(images / f"sylvie {name}.png").convert("RGBA")
        left = (1280 - still.width) // 2
        assert run.notes[name] == [left, 20, *still.size]
        outfit, face = name.split()
        options = ["--clip", "idle", "--time", 0, "--no-springs"]
        options += ["--expression", face] if face != "normal" else []
        source = tmp_path / "cast" / f"sylvie {outfit}"
        posed = posed_picture(pliant, source, tmp_path / "expected.png", *options)
        scene = Image.open(images / f"bg {place}.jpg").convert("RGBA")
        pair = run.shot(name), over(scene, (1280, 720), (posed, (left, 20)))
        mean, share = mismatch(*(above_the_text(it, left, left + still.width) for it in pair))
        assert mean < 1
        assert share < 0.002

    plan = json.loads((tmp_path / "cast" / "sylvie green" / "plan.json").read_text())
    x, y = np.add(plan["landmarks"]["mouth"], run.notes["green smile"][:2]).astype(int)
    for speaker in ("s", "m", "narrator"):
        mouths = [run.shot(f"{speaker} {i}")[y - 15 : y + 15, x - 25 : x + 25] for i in range(3)]
        assert (np.ptp(mouths, axis=0).max() > 40) == (speaker == "s")
    pair = run.shot("moving"), run.shot("blue smile")
    assert mismatch(*(above_the_text(it, 480, 800) for it in pair))[1] > 0.005
