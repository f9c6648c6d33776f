"""The package and its library work outside the build environment."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pliant import _library

LIBRARY = os.environ["PLIANT_LIBRARY"]
PACKAGE = Path(_library.__file__).parent
SYSTEM_PYTHON = Path("/usr/bin/python3")
PLAY = """
import sys, pliant
actor = pliant.Actor(pliant.Rig.load(sys.argv[1]))
actor.play("slide")
actor.update(0.5)
print(actor.draw_list().positions[:2].tolist())
"""


@pytest.fixture
def game(tmp_path):
    """A folder with a copy of the package, which has no library yet."""
    shutil.copytree(PACKAGE, tmp_path / "pliant", ignore=shutil.ignore_patterns("*.so"))
    return tmp_path


def play(python, game, arm_file, **variables):
    command = [python, "-c", PLAY, arm_file]
    return subprocess.run(command, cwd=game, env=variables, capture_output=True, text=True)


def readelf(*options):
    return subprocess.check_output(["llvm-readelf", "--wide", *options, LIBRARY], text=True)


def test_the_library_needs_only_the_c_library():
    section = readelf("--dynamic")
    needed = set(re.findall(r"NEEDED.*\[(lib\w+|ld)", section))
    assert "libc" in needed
    assert needed <= {"libc", "libm", "libpthread", "ld"}
    assert "PATH" not in section


def test_the_library_exports_only_the_header():
    rows = [line.split() for line in readelf("--dyn-syms").splitlines()]
    defined = {row[7] for row in rows if len(row) > 7 and row[6].isdigit()}
    assert defined == {*_library.SIGNATURES, "pliant_crowd_create_on"}


@pytest.mark.skipif(not SYSTEM_PYTHON.exists(), reason="needs /usr/bin/python3")
def test_the_systems_python_finds_the_library_beside_the_package(game, arm_file):
    shutil.copy(LIBRARY, game / "pliant")
    result = play(SYSTEM_PYTHON, game, arm_file)
    assert (result.stdout, result.stderr) == ("[10.0, 13.0]\n", "")


def test_a_missing_or_wrong_library_is_explained(game, arm_file):
    missing = play(sys.executable, game, arm_file).stderr.splitlines()[-1]
    assert re.search("LibraryError: .*libpliant_player.so.*; put .* or set PLIANT_LIBRARY", missing)

    other = str(Path(sys.prefix) / "lib/libz.so")
    wrong = play(sys.executable, game, arm_file, PLIANT_LIBRARY=other).stderr.splitlines()[-1]
    assert re.search("LibraryError: .*libz.so lacks pliant_.*; use the player", wrong)


def test_the_package_keeps_to_python_3_9_and_to_modules_that_renpy_has():
    allowed = """__future__ array collections.abc contextlib ctypes difflib functools operator os
        sys typing weakref"""
    imported = set()
    for path in PACKAGE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(), feature_version=(3, 9))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module)
    assert imported == set(allowed.split())
