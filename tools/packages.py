"""Adds to build/package the program's archive, and the packages for Python, npm and Ren'Py."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
OUTPUT = BUILD / "package"
PROGRAM = BUILD / "bin/pliant"

RENPY_GUIDE = """Pliant's plugin for Ren'Py 8

Copy what is in game/ into your own game's folder. `pliant export --to renpy` brings it along by
itself, so you need this only to update a game, or to play cut-out folders with renpy_rigging.

To try it, copy game/ into example/, and open example/ in Ren'Py.
"""


def run(*command: object, **variables: str) -> str:
    words = list(map(str, command))
    environment = os.environ | variables
    return subprocess.run(
        words, env=environment, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def as_anyones(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def write_archive(prefix: Path) -> None:
    run("cmake", "--install", BUILD, "--prefix", prefix)
    with tarfile.open(OUTPUT / f"{prefix.name}.tar.gz", "w:gz", compresslevel=4) as archive:
        archive.add(prefix, prefix.name, filter=as_anyones)


def write_wheel(notices: Path) -> None:
    """With the environment's compiler and libraries, so that it needs only glibc 2.28."""
    builder = Path(os.environ["PLIANT_CACHE"], f"pip-{sys.version.split()[0]}")
    if not (builder / "bin/python").exists():
        run(sys.executable, "-m", "venv", "--clear", builder)
    options = [
        f"-DCMAKE_PREFIX_PATH={os.environ['CONDA_PREFIX']}",
        "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
        f"-DPLIANT_WHEEL_NOTICES={notices}",
    ]
    run(
        *(builder / "bin/pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", OUTPUT, ROOT),
        f"--config-settings=build-dir={BUILD / 'wheel'}",
        *(f"--config-settings=cmake.args={option}" for option in options),
        CXX=f"{os.environ['CONDA_PREFIX']}/bin/g++",
    )


def write_renpy_plugin(folder: Path) -> None:
    example = folder / "example/game"
    example.mkdir(parents=True)
    run(PROGRAM, "export", ROOT / "samples/pip", "--to", "renpy", "-o", example)
    (folder / "game").mkdir()
    for part in [*example.glob("00*.rpy"), example / "python-packages"]:
        part.rename(folder / "game" / part.name)
    (folder / "README.txt").write_text(RENPY_GUIDE, newline="\r\n")
    shutil.make_archive(str(OUTPUT / folder.name), "zip", folder.parent, folder.name)


def main() -> None:
    version = run(PROGRAM, "--version").split()[1]
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, f"pliant-{version}-linux-x64")
        write_archive(prefix)
        write_wheel(prefix / "share/doc/pliant/LICENCES.txt")
        write_renpy_plugin(Path(scratch, f"pliant-renpy-{version}"))
    run("npm", "pack", "--silent", BUILD / "web", "--pack-destination", OUTPUT)


if __name__ == "__main__":
    main()
