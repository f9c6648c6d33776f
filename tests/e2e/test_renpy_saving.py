"""Living characters across saves, rollback, reloads and edits, and under Ren'Py's lint."""

import pytest
from renpy_characters import LAMP_READER, write_lamps
from renpy_engine import Game

SIZE = (320, 240)

SCRIPT = """
init python:
    import os
    from renpy_rigging import RigRenderer
    directed = RigRenderer.from_directory("pliant/ann")

    def observe(name):
        probe.wait(0.5, 0.1)
        probe.note(name, rows_of_lamps(2))

label start:
    if "LOAD" in os.environ:
        $ renpy.load("slot")
    scene black
    show ann happy coat torch busy:
        pos (0, 0)
    $ directed.add_overlay("coat")
    $ directed.add_attachment("torch")
    show expression directed.play_animation("busy", loop=True) as other:
        pos (0, 20)
    $ pliant.renpy.look("ann", (300, 5))
    $ probe.wait()

label saving:
    $ observe(probe.memory.get("stage", "first"))
    if "LOAD" in os.environ or probe.memory.get("stage") == "reloaded":
        # A Ren'Py that writes .rpyc files resumes here, and Debian's at the label.
        $ observe(probe.memory.get("stage", "first"))
        $ probe.finish()
    if probe.memory.get("stage") == "rolled back":
        $ probe.memory["stage"] = "reloaded"
        $ renpy.reload_script()
    $ renpy.save("slot")

    show ann -happy -coat -torch idle
    $ directed.remove_overlay("coat")
    $ directed.remove_attachment("torch")
    show expression directed.play_animation("idle", loop=True) as other
    $ pliant.renpy.look("ann", None)
    $ observe("changed")
    $ probe.memory["stage"] = "rolled back"
    $ renpy.rollback(force=True, checkpoints=2)
"""

SNAPPING = """
label start:
    scene black
    show ann happy coat busy:
        pos (0, 0)
    $ probe.wait(0.5, 0.1)
    $ probe.wait()
    if "rolled back" in probe.memory:
        $ probe.note("first frame", lamps())
        $ probe.finish()
    show ann -happy -coat idle
    $ probe.wait(0.5, 0.1)
    $ probe.memory["rolled back"] = True
    $ renpy.rollback(force=True, checkpoints=2)
"""

MISTAKES = """
define a = Character("Ann", image="ann")
label start:
    show ann happy coat
    a -happy hop "Right."
    show ann hapy
    return
"""

IN_A_BOX = """
screen portrait():
    vbox:
        add pliant.renpy.Living("ann", "coat")

label start:
    scene black
    show screen portrait
    $ probe.wait(0.5, 0.1)
    $ probe.note("shown", lamps())
    $ probe.finish()
"""


def looks(note):
    """Of each character: her coat, prop and expression, and whether the clip is the busy one."""
    return [(it["coat"], it["torch"], it["mood"], abs(it["clock"] - 0.9) < 0.01) for it in note]


SAVED = [(1, 1, 1, True), (1, 1, 0, True)]


@pytest.fixture(scope="module")
def game(pliant, tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("saving"), SIZE)
    game.write("script.rpy", LAMP_READER + SCRIPT)
    game.limit_textures(256)
    pliant("export", write_lamps(game.base / "ann"), "--to", "renpy", "-o", game.base)
    return game


@pytest.fixture(scope="module")
def played(game):
    return game.play().notes


@pytest.mark.parametrize("stage", ["first", "rolled back", "reloaded"])
def test_rollback_and_reload_restore_dress_clip_and_gaze(played, stage):
    assert looks(played["changed"]) == [(0, 0, 0, False)] * 2
    assert looks(played[stage]) == SAVED
    assert played[stage][0]["gaze"] > 0.95


def test_a_rollback_shows_in_the_first_frame_with_no_crossfade(pliant, tmp_path):
    game = Game(tmp_path, SIZE)
    game.write("script.rpy", LAMP_READER + SNAPPING)
    game.limit_textures(256)
    pliant("export", write_lamps(tmp_path / "ann"), "--to", "renpy", "-o", tmp_path)
    assert looks([game.play().notes["first frame"]]) == [(1, 0, 1, True)]


def test_a_new_process_loads_the_save_also_after_the_rig_was_edited(pliant, game, played):
    loaded = game.play(LOAD=1).notes["first"]
    assert looks(loaded) == SAVED
    assert loaded[0]["gaze"] > 0.95

    edited = write_lamps(game.base / "ann", without=("coat", "mood", "torch"))
    pliant("export", edited, "--to", "renpy", "-o", game.base)
    loaded = game.play(LOAD=1, PLIANT_LIBRARY="none").notes["first"]
    assert looks(loaded) == [(0, 0, 0, True)] * 2


def test_a_character_takes_its_place_in_a_box_of_a_screen(pliant, tmp_path):
    game = Game(tmp_path, SIZE)
    game.write("script.rpy", LAMP_READER + IN_A_BOX)
    game.limit_textures(256)
    pliant("export", write_lamps(tmp_path / "ann"), "--to", "renpy", "-o", tmp_path)
    assert game.play().notes["shown"]["coat"] == 1


def test_lint_and_the_game_name_a_wrong_attribute_and_a_missing_file(pliant, tmp_path):
    game = Game(tmp_path, SIZE)
    game.write("script.rpy", MISTAKES)
    pliant("export", write_lamps(tmp_path / "ann"), "--to", "renpy", "-o", tmp_path)
    (game.folder / "pliant/ann/samples.bin").unlink()

    report = game.lint()
    assert [line for line in report.splitlines() if "ann" in line or "pliant" in line] == [
        "game/script.rpy:6 'ann hapy' is not an image.",
        "pliant/ann/samples.bin is missing; export the character again.",
    ]
    assert "'hapy'; did you mean 'happy'?" in game.start().log
