"""Controls, parameters and blends of poses that a script sets, in real Ren'Py."""

import json

import pytest
from renpy_characters import LAMP_READER, write_lamps
from renpy_engine import Game

SIZE = (320, 128)

SCRIPT = """
init python:
    import os
    from pliant.renpy import set_control, set_parameter, set_pose
    from renpy_rigging import JointDelta, Pose, RigRenderer, blend_poses, combine_poses
    directed = RigRenderer.from_directory("pliant/ann")
    dim, dark = directed.poses.get("dim"), directed.poses.get("dark")

    def observe(name, seconds=0.5):
        probe.wait(seconds, 0.1)
        probe.note(name, rows_of_lamps(2))

    def failure(call, *arguments):
        try:
            call(*arguments)
        except Exception as error:
            return str(error)

label start:
    if "LOAD" in os.environ:
        $ renpy.load("slot")
    scene black
    show ann coat:
        pos (0, 0)
    $ directed.add_overlay("coat")
    show expression directed.show_pose_direct(blend_poses(dim, dark, 0.75)) as other:
        pos (0, 20)
    $ set_parameter("ann", "startle")
    $ observe("startled")
    $ observe("recovered", 1)
    $ set_control("ann", "gaze_x", 0.5)
    $ set_pose("ann", "dim", 0.5)
    $ set_pose("ann", "dark", 0.25)
    $ set_parameter("ann", "haste", 1)
    $ set_parameter("ann", "startle")
    $ observe(probe.memory.get("stage", "first") + ", at once")
    $ probe.wait(1, 0.1)

label saving:
    $ observe(probe.memory.get("stage", "first"))
    if "LOAD" in os.environ or "stage" in probe.memory:
        $ probe.finish()
    $ renpy.save("slot")

    $ set_control("ann", "gaze_x", None)
    $ set_pose("ann", "dark", None)
    $ set_parameter("ann", "haste", None)
    $ set_parameter("ann", "asleep", True)
    show expression directed.show_pose_direct(combine_poses([dim, dark], [3, 1])) as other
    $ observe("changed")
    $ probe.note("no number", failure(set_pose, "ann", "dim", "half"))
    $ moves = Pose("dim", {"root": JointDelta(rot=5)})
    $ probe.note("moves", failure(directed.show_pose_direct, moves))
    $ probe.memory["stage"] = "rolled back"
    $ renpy.rollback(force=True, checkpoints=2)
"""

MISTAKE = """
label start:
    show ann
    $ pliant.renpy.set_control("ann", "gaze", 1)
    $ probe.wait()
"""


def write_steered(folder, poses=(("dim", 0.6), ("dark", 0.2))):
    """Its poses dim the coat's lamp. No transition leads out of its sleep."""

    def way(source, to, parameter, **test):
        return {"from": source, "to": to, "conditions": [{"parameter": parameter, **test}]}

    file = write_lamps(folder) / "character.json"
    character = json.loads(file.read_text())
    dimmed = {"target": "coat", "property": "opacity"}
    character["poses"] = [{"id": it, "deltas": [dimmed | {"value": to}]} for it, to in poses]
    lit = {"target": "hop", "property": "opacity", "keys": [{"time": 0, "value": 0.8}]}
    character["clips"].append({"name": "sleep", "loop": "loop", "duration": 1, "tracks": [lit]})
    character["parameters"] = [
        {"id": "haste"},
        {"id": "asleep", "type": "flag"},
        {"id": "startle", "type": "trigger"},
    ]
    transitions = [
        way("idle", "hop", "startle"),
        way("busy", "hop", "startle"),
        {"from": "hop", "to": "idle", "exit_time": 1},
        way("idle", "busy", "haste", test="above", value=0.5),
        way("busy", "idle", "haste", test="below", value=0.5),
        way("idle", "sleep", "asleep"),
    ]
    states = [{"id": it, "clip": it} for it in ("idle", "busy", "hop", "sleep")]
    transitions = [it | {"fade": 0} for it in transitions]
    character["layers"] = [{"id": "base", "states": states, "transitions": transitions}]
    file.write_text(json.dumps(character))
    return folder


def make_game(pliant, base, script):
    game = Game(base, SIZE)
    game.write("script.rpy", LAMP_READER + script)
    game.limit_textures(256)
    pliant("export", write_steered(base / "ann"), "--to", "renpy", "-o", base)
    return game


@pytest.fixture(scope="module")
def game(pliant, tmp_path_factory):
    return make_game(pliant, tmp_path_factory.mktemp("steering"), SCRIPT)


@pytest.fixture(scope="module")
def played(game):
    return game.play().notes


def coat(dim=0.0, dark=0.0):
    return 1 - 0.4 * dim - 0.8 * dark


def assert_lamps(row, **expected):
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=0.015)


def assert_as_saved(rows):
    assert_lamps(rows[0], gaze=0.75, coat=coat(0.5, 0.25), clock=0.9, hop=0)
    assert_lamps(rows[1], gaze=0.5, coat=coat(0.25, 0.75))


def test_a_trigger_fires_once_for_each_call(played):
    hops = [played[it][0]["hop"] for it in ("startled", "recovered", "first, at once")]
    assert hops == pytest.approx([0.4, 0, 0.4], abs=0.05)


def test_none_lets_go_of_one_and_leaves_the_others(played):
    assert_lamps(played["changed"][0], gaze=0.5, coat=coat(dim=0.5), hop=0.8)
    assert_lamps(played["changed"][1], coat=coat(0.75, 0.25))


@pytest.mark.parametrize("stage", ["first", "rolled back"])
def test_rollback_restores_what_was_set_and_the_state_that_follows_from_it(played, stage):
    assert_as_saved(played[stage])


def test_a_new_process_loads_it_also_from_samples_and_after_an_edit(pliant, game, played):
    assert_as_saved(game.play(LOAD=1).notes["first"])

    sampled = game.play(LOAD=1, PLIANT_LIBRARY="none").notes["first"]
    assert_lamps(sampled[0], gaze=0.5, coat=1)
    assert_lamps(sampled[1], coat=coat(dark=1))

    edited = write_steered(game.base / "ann", poses=[("dim", 0.6)])
    pliant("export", edited, "--to", "renpy", "-o", game.base)
    loaded = game.play(LOAD=1).notes["first"]
    assert [it["coat"] for it in loaded] == pytest.approx([coat(0.5), coat(0.25)], abs=0.015)


def test_mistakes_are_named(pliant, tmp_path, played):
    assert played["no number"] == "pose 'dim' is 'half'; pass a number"
    assert "whose joints a Pose can't move; save the pose" in played["moves"]
    log = make_game(pliant, tmp_path, MISTAKE).start().log
    assert "there is no control 'gaze'; did you mean 'gaze_x'?" in log
