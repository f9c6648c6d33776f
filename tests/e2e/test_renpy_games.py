"""Whole games in real Ren'Py: the demo, and Ren'Py's own sample with its sprites made alive."""

import shutil
from pathlib import Path

import pytest
from PIL import Image
from program import ROOT
from renpy_characters import PATHS, lifeless_copy, lifeless_pip, mismatch, over, posed_picture
from renpy_engine import Game

DEMO = ROOT / "examples" / "renpy"
DEMO_SIZE = (960, 540)
ABOVE_THE_TEXT = 440
QUESTION = Path("/usr/share/games/renpy/the_question")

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

# Takes the first choice of each menu, and shoots each sprite in a line that Sylvie doesn't say.
QUESTION_READER = """
init 999 python:
    config.developer = True
    config.default_music_volume = 0

    def read_on():
        seen = set()
        preferences.transitions = 0
        while True:
            name = " ".join(renpy.get_attributes("sylvie") or ())
            if renpy.get_screen("choice"):
                probe.click(0)
            elif name and name not in seen:
                seen.add(name)
                yield 0
                probe.note(name, renpy.get_image_bounds("sylvie"))
                probe.shot(name)
                if name == "green smile":
                    yield 0.45
                    probe.shot("speaking")
                    yield 0.4
                    probe.shot("later")
            else:
                probe.click()
            yield 0

    config.start_callbacks.append(lambda: probe.plan(read_on(), 0.15))
"""


@pytest.fixture(scope="module")
def demo(pliant, mika, tmp_path_factory):
    """As build.sh makes it, but with nothing that moves at random."""
    base = tmp_path_factory.mktemp("demo")
    shutil.copytree(DEMO / "game", base / "game")
    Game(base, size=None).write("reader.rpy", READER)
    pliant("export", lifeless_copy(mika, base / "mika"), "--to", "renpy", "-o", base)
    pliant("export", lifeless_pip(base), "--to", "renpy", "-o", base, "--scale", 0.7)
    pliant("export", DEMO / "clearing", "--to", "renpy", "-o", base)
    return base


@pytest.mark.parametrize(
    ("path", "packed"), [("native", False), ("sampled", False), ("native", True)]
)
def test_the_demo_matches_pliant_render(pliant, demo, tmp_path, path, packed):
    shutil.copytree(demo / "game", tmp_path / "game")
    game = Game(tmp_path, size=None)
    if packed:
        game.pack("pliant", "python-packages")
    run = game.play(**PATHS[path])
    assert ("from samples" in run.log + (tmp_path / "log.txt").read_text()) == (path == "sampled")

    def picture(source, shown, *options):
        time = ("--time", shown[source.name])
        return posed_picture(pliant, source, tmp_path / "expected.png", *time, *options)

    def compare(shot, *figures):
        scene = picture(DEMO / "clearing", run.notes[shot])
        expected = over(scene, DEMO_SIZE, *figures)
        mean, share = mismatch(run.shot(shot)[:ABOVE_THE_TEXT], expected[:ABOVE_THE_TEXT])
        print(shot, mean, share)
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


def test_the_question_comes_alive_with_its_script_unchanged(pliant, tmp_path):
    assert QUESTION.is_dir(), "needs Debian's renpy-thequestion, which ./dev test installs"
    game_folder = tmp_path / "game"
    shutil.copytree(QUESTION / "game", game_folder, ignore=shutil.ignore_patterns("tl"))
    before = {file: file.read_bytes() for file in game_folder.rglob("*") if file.is_file()}
    sprites = sorted((game_folder / "images").glob("sylvie*.png"))

    pliant("rig", *sprites, "-o", tmp_path / "cast")
    for outfit in ("green", "blue"):
        pliant("export", tmp_path / "cast" / f"sylvie {outfit}", "--to", "renpy", "-o", tmp_path)
    assert all(file.read_bytes() == content for file, content in before.items())

    game = Game(tmp_path, size=None)
    game.write("reader.rpy", QUESTION_READER)
    run = game.play()

    for sprite in sprites:
        name = sprite.stem.removeprefix("sylvie ")
        if name == "green giggle":
            continue  # the script never shows it
        still = Image.open(sprite).convert("RGBA")
        left = (1280 - still.width) // 2
        assert run.notes[name] == [left, 20, *still.size]
        backdrop = {"green": "uni" if name in ("green normal", "green smile") else "meadow"}
        scene = game_folder / "images" / f"bg {backdrop.get(name.split()[0], 'club')}.jpg"
        expected = over(Image.open(scene).convert("RGBA"), (1280, 720), (still, (left, 20)))
        figure = slice(20, 520), slice(left, left + still.width)
        mean, _ = mismatch(run.shot(name)[figure], expected[figure])
        print(name, mean)
        assert mean < 6

    assert mismatch(run.shot("speaking")[:520], run.shot("later")[:520])[1] > 0.0005
