"""Fixtures for the tests of the Python package."""

import os
import subprocess
from pathlib import Path

import pytest

import pliant

ROOT = Path(__file__).resolve().parents[2]
os.environ.setdefault("PLIANT_LIBRARY", str(ROOT / "build/lib/libpliant_player.so"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def bake(tmp_path_factory):
    """Bakes a character of the checkout, and gives the path of its .pliant file."""

    def baked(source):
        file = tmp_path_factory.mktemp("baked") / "character.pliant"
        command = [ROOT / "build/bin/pliant", "export", ROOT / source, "--to", "baked", "-o", file]
        subprocess.run(command, check=True, capture_output=True)
        return file

    return baked


@pytest.fixture(scope="session")
def arm_file(bake):
    """tests/capi/expect.h describes this character and the coat."""
    return bake("tests/capi/arm")


@pytest.fixture(scope="session")
def coat(bake):
    return pliant.Rig.load(bake("tests/capi/coat"))


@pytest.fixture
def rig(arm_file):
    return pliant.Rig.load(arm_file)


@pytest.fixture
def actor(rig):
    return pliant.Actor(rig)
