"""Fixtures for the tests of the whole program."""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("program")

from program import ROOT, SHARED, Program  # noqa: E402
from wine import Wine, start_wine  # noqa: E402

os.environ["PLIANT_LIBRARY"] = str(ROOT / "build/lib/libpliant_player.so")


@pytest.fixture(scope="session")
def pliant() -> Program:
    path = ROOT / "build" / "bin" / "pliant"
    assert path.is_file(), "run ./dev build first"
    return Program(path)


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of other people's art beside the checkout. CI must have it."""
    if not SHARED.is_dir() and os.environ.get("CI") != "true":
        pytest.skip("needs ../shared")
    assert SHARED.is_dir()
    return SHARED


@pytest.fixture(scope="session")
def mika(pliant: Program, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The sample, rigged once for all tests. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("sample") / "mika"
    pliant("rig", ROOT / "samples" / "mika.png", "-o", folder, "--offline")
    return folder


@pytest.fixture(scope="session")
def wine() -> Wine:
    return start_wine()


@pytest.fixture(scope="session")
def baked_pip(pliant: Program, tmp_path_factory: pytest.TempPathFactory) -> Path:
    file = tmp_path_factory.mktemp("baked") / "pip.pliant"
    pliant("export", ROOT / "samples" / "pip", "--to", "baked", "-o", file)
    return file
