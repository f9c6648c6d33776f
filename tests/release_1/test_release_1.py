"""What the first release stored still opens, and what was written against it still runs."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
STORED = HERE / "stored"
PROGRAMS = HERE / "programs"
BUILD = HERE.parents[1] / "build"
BAKED = STORED / "hero.pliant"

VARIABLES = os.environ | {
    "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}",
    "PLIANT_LIBRARY": str(BUILD / "lib/libpliant_player.so"),
    "PYTHONPATH": str(HERE.parents[1] / "python"),
}


def run(*command, cwd=STORED):
    result = subprocess.run(command, cwd=cwd, env=VARIABLES, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def flat(value, place=""):
    """Each number and name by its place, so that later versions may add keys."""
    if not isinstance(value, dict | list):
        return {place: value}
    members = value.items() if isinstance(value, dict) else enumerate([len(value), *value])
    return {
        key: it for name, inner in members for key, it in flat(inner, f"{place}/{name}").items()
    }


def assert_holds(found, wanted, tolerance=0.01):
    found, wanted = flat(found), flat(wanted)
    assert {place: found.get(place) for place in wanted} == pytest.approx(wanted, abs=tolerance)


def assert_says(output, transcript):
    def words(text):
        return [float(word) if re.match(r"-?\d", word) else word for word in text.split()]

    assert words(output) == pytest.approx(words((PROGRAMS / transcript).read_text()), abs=0.01)


@pytest.mark.parametrize("file", sorted(STORED.glob("poses/*.json")), ids=lambda file: file.stem)
def test_stored_files_give_their_poses(file):
    stored = json.loads(file.read_text())
    for source in stored["sources"]:
        assert_holds(json.loads(run("pliant", "pose", source, *stored["options"])), stored["pose"])


def test_a_stored_character_is_saved_again_with_all_that_it_holds(tmp_path):
    run("pliant", "export", "hero", "--to", "character", "-o", tmp_path / "hero")
    for file in STORED.glob("poses/hero*.json"):
        stored = json.loads(file.read_text())
        pose = run("pliant", "pose", tmp_path / "hero", *stored["options"])
        assert_holds(json.loads(pose), stored["pose"])


def test_a_stored_plan_places_the_bones(tmp_path):
    """The rigger may get better, but a joint stays where the plan puts it."""
    run(
        "pliant", "rig", "figure.png", "--plan", "plan.json", "--offline", "-o", tmp_path / "figure"
    )
    stored = json.loads((STORED / "plan.json").read_text())
    plan = json.loads((tmp_path / "figure/plan.json").read_text())
    assert_holds(plan["landmarks"], stored["landmarks"])
    pose = json.loads(run("pliant", "pose", tmp_path / "figure"))
    assert_holds(pose["bones"], json.loads((STORED / "plan-bones.json").read_text()), tolerance=1)


@pytest.mark.parametrize("program", ["story_c", "story"])
def test_the_story_in_c_and_cpp(program):
    assert_says(run(BUILD / "tests/release_1" / program, BAKED), "story.txt")


def test_the_story_in_python():
    assert_says(run(sys.executable, PROGRAMS / "story.py", BAKED), "story.txt")


def test_the_story_in_javascript(tmp_path):
    shutil.copytree(BUILD / "web", tmp_path / "node_modules/@pliant/player")
    shutil.copy(PROGRAMS / "story.mjs", tmp_path)
    assert_says(run("node", tmp_path / "story.mjs", BAKED), "story.txt")


def test_building_in_cpp_and_python(tmp_path):
    assert_says(run(BUILD / "tests/release_1/building"), "building.txt")
    assert_says(run(sys.executable, PROGRAMS / "building.py", tmp_path / "arm"), "building.txt")


def test_a_script_of_commands(tmp_path):
    run("sh", PROGRAMS / "commands.sh", STORED, cwd=tmp_path)
    made = ["still.png", "frame_0001.png", "film.gif", "film.webp", "film.webm", "film.mp4"]
    made += ["copy/character.json", "figure/plan.json", "cutout/rig.json", "godot/figure.tscn"]
    made += ["hero.pliant", "hero.html", "sheet.json", "nod.chibimotion.json"]
    assert [name for name in made if not (tmp_path / name).is_file()] == []

    check = json.loads((tmp_path / "check.json").read_text())
    assert check["ok"]
    assert {"severity", "code", "subject", "cause", "remedy"} <= set(check["findings"][0])
    assert {"canvas", "pages", "bones", "parts", "clips", "controls"} <= set(check["summary"])
    figures = {"us_per_actor_frame", "bytes_per_actor", "allocations_per_frame", "pose_hash"}
    assert figures <= set(json.loads((tmp_path / "bench.json").read_text()))


def test_every_option_is_still_there():
    for command, options in json.loads((PROGRAMS / "options.json").read_text()).items():
        assert set(options) <= set(re.findall(r"--[a-z-]+", run("pliant", command, "--help")))
