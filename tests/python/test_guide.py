"""The example and the code of docs/python.md run as they are."""

import os
import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def pip_file(bake):
    return bake("samples/pip")


def python(root, *arguments, **options):
    variables = os.environ | {"PYTHONPATH": str(root / "python")}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=variables, capture_output=True, text=True, **options)


def test_the_example_plays_and_explains_a_wrong_clip(root, pip_file):
    example = root / "examples/python/play.py"
    result = python(root, example, pip_file, "walk", check=True)
    frames = re.findall(r"frame \d+: ([1-9]\d* triangles from .*)", result.stdout)
    assert len(frames) == 4
    assert len(set(frames)) > 1
    assert ": cue " in result.stdout

    result = python(root, example, pip_file, "wlak")
    assert result.returncode == 1
    assert result.stderr == "there is no clip 'wlak'; did you mean 'walk'?\n"


def test_the_guides_code_runs(root, pip_file, tmp_path):
    guide = (root / "docs/python.md").read_text("utf-8")
    code = "".join(re.findall(r"```python\n(.*?)```", guide, re.S))
    (tmp_path / "pip.pliant").symlink_to(pip_file)
    result = python(root, "-c", code, cwd=tmp_path, check=True)
    assert re.search(r"[1-9]\d* triangles in [1-9]", result.stdout)
    assert (tmp_path / "arm/art/skin.png").is_file()
