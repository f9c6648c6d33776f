"""The whole program still compiles for Windows and macOS."""

import subprocess
import sys

import pytest
from program import ROOT


def assert_compiles(*folders: str) -> None:
    command = [sys.executable, "tools/cross_compile.py", *folders]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_rooms_that_are_built_only_for_linux() -> None:
    service = [f"src/service/{name}" for name in ("", "client", "http", "inside")]
    assert_compiles("src/cli", "src/inspect", "src/io/native", *service)


@pytest.mark.soak
def test_every_room() -> None:
    assert_compiles()
