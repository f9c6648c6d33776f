"""src/system does the same natively and under Wine. tests/system is the program that tries it."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from program import ROOT, TIMEOUT_SECONDS
from wine import Wine, windows_path

BUILD = ROOT / "build"
NAME = "ミカ é Ж 🎨"


@dataclass(frozen=True)
class Checker:
    """A copy of the program in NAME/bin, and another called "found" in NAME/path."""

    home: Path
    folder: Path
    command: list[str]
    environment: dict[str, str]
    is_windows: bool

    def spelling(self, path: Path) -> str:
        return f"Z:{path}" if self.is_windows else str(path)

    def __call__(self, *arguments: str) -> str:
        result = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
        assert result.returncode == 0, result.stderr.decode(errors="replace")
        return result.stdout.decode()

    @contextmanager
    def running(self, check: str) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(
            [*self.command, check],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                assert process.stdout
                assert process.stdout.readline() == b"ready\n"
                yield process
            finally:
                process.kill()


@pytest.fixture(params=["linux", "windows"])
def check(request: pytest.FixtureRequest, wine: Wine, tmp_path: Path) -> Checker:
    is_windows = request.param == "windows"
    ending = ".exe" if is_windows else ""
    built = (BUILD / "platforms/windows-x64" if is_windows else BUILD) / "tests"
    home = tmp_path / NAME
    program = home / "bin" / f"check{ending}"
    for copy in program, home / "path" / f"found{ending}":
        copy.parent.mkdir(parents=True)
        shutil.copy(built / f"system_check{ending}", copy)
    folder = tmp_path / "work"
    folder.mkdir()
    if is_windows:
        environment = wine.environment | {"WINEPATH": windows_path(home / "path")}
    else:
        environment = {"PATH": f"{home}/path:{os.defpath}", "HOME": str(home)}
    command = wine.command(program) if is_windows else [str(program)]
    return Checker(home, folder, command, environment | {"PLIANT_CHECK": "ours"}, is_windows)


@pytest.mark.parametrize(
    "name",
    [
        *["arguments", "pipes", "missing-program", "program-by-name", "environment", "shell"],
        *["time-out", "tree", "locks", "held-files", "memory", "sockets"],
    ],
)
def test_what_the_program_checks_itself(check: Checker, name: str) -> None:
    assert check(name) == ""


def test_files_have_the_names_and_bytes_that_they_were_given(check: Checker) -> None:
    check("files", NAME)
    assert (check.folder / NAME / f"{NAME}.bin").read_bytes() == b"a\nb\r\n\x1a end"


def test_only_windows_reserves_names(check: Checker) -> None:
    reserved = ["C:x", "a.png:b", "nul", "Con.png", "aux .txt", "COM1", "lpt²", "end.", "end "]
    ordinary = [NAME, ".", ".hidden", "console.png", "com10", "comic", "null"]
    found = check("reserved-names", *reserved, *ordinary).splitlines()
    assert found == (reserved if check.is_windows else [])


def test_the_program_finds_its_places(check: Checker) -> None:
    own, share, cache, found, fingerprint, _ = check("places").split("\n")
    assert own == check.spelling(check.home / "bin")
    assert share == check.spelling(check.home / "share/pliant")
    assert cache.endswith("/AppData/Local" if check.is_windows else f"{NAME}/.cache")
    assert found.removesuffix(".exe") == check.spelling(check.home / "path/found")
    facts = next((check.home / "bin").iterdir()).stat()
    assert fingerprint.split()[0] == str(facts.st_size)


def test_a_library_is_loaded(check: Checker) -> None:
    platforms = BUILD / "share/pliant/platforms"
    if check.is_windows:
        library = "絵.dll"
        shutil.copy(platforms / "windows-x64/pliant_player.dll", check.home / "bin" / library)
    else:
        library = str(shutil.copy(platforms / "linux-x64/libpliant_player.so", check.home))
    assert check("library", library) == "all is well"


def test_limits_hold(check: Checker) -> None:
    memory, file = check("limits").splitlines()
    # Wine takes a job's limit on memory, and ignores it.
    assert check.is_windows or memory == "memory: 1"
    assert file == ("file: 0" if check.is_windows else "file: 1")


def test_ctrl_c_tidies_up_and_ends_the_program(check: Checker) -> None:
    with check.running("ctrl-c") as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT_SECONDS) != 0
    assert (check.folder / "tidied").read_text() == "yes"


def test_what_a_shell_started_ends_when_the_program_is_killed(check: Checker) -> None:
    with check.running("keep-tree") as process:
        process.kill()
    assert check("await-free-lock") == ""
