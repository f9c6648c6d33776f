"""Plays a game in Debian's Ren'Py under Xvfb. `renpy_probe.py` is its half inside the game."""

import json
import os
import pickle
import shutil
import subprocess
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from program import ROOT, TIMEOUT_SECONDS

BACKGROUND = "#607080"  # of `scene backdrop`

# tools/newer_renpy.sh makes a stand-in that runs a later Ren'Py.
PYTHON = os.environ.get("PROBE_PYTHON", "python3")

PROBE = """
init -1999 python:
    import renpy_probe as probe
    probe.install()

init 1999 python:
    config.has_autosave = False
    config.save_on_mobile_background = False
    config.label_overrides["main_menu"] = "probe_main_menu"

# The second visit is the end of the script.
label probe_main_menu:
    if probe.memory.get("started"):
        $ probe.finish()
    $ probe.memory["started"] = True
    return
"""

OPTIONS = """
define config.screen_width = {}
define config.screen_height = {}
image backdrop = "{}"
define config.developer = True
"""

# Ren'Py clears a buffer of this size for each picture that it flattens, which in software is slow.
# The setting's name depends on the version.
TEXTURE_LIMIT = """
init python:
    vars(renpy.config).update(fbo_size=({0}, {0}), max_texture_size=({0}, {0}))
"""

EDITOR = """import renpy.editor

class Editor(renpy.editor.Editor):
    pass
"""

SETTINGS = {
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "SDL_AUDIODRIVER": "dummy",
    "RENPY_RENDERER": "gl2",
    "RENPY_GL_VSYNC": "0",
    "RENPY_PERFORMANCE_TEST": "0",
    "RENPY_SIMPLE_EXCEPTIONS": "1",
}


@dataclass(frozen=True)
class Run:
    folder: Path
    notes: dict
    log: str

    def shot(self, name: str) -> np.ndarray:
        """What `probe.shot(name)` saved, as rows of signed RGB."""
        return np.asarray(Image.open(self.folder / f"{name}.png").convert("RGB")).astype(np.int16)


class Game:
    """A project in `base`. Without a size, its own files must give one."""

    def __init__(self, base: Path, size: tuple[int, int] | None = (640, 400)):
        self.base = base
        self.folder = base / "game"
        self.write("probe.rpy", PROBE)
        if size:
            self.write("probe_options.rpy", OPTIONS.format(*size, BACKGROUND))
        (base / "silent.edit.py").write_text(EDITOR)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def limit_textures(self, side: int) -> None:
        """For speed. No picture of the game should be larger."""
        self.write("probe_textures.rpy", TEXTURE_LIMIT.format(side))

    def add_packages(self, *names: str, source: Path = ROOT / "python") -> None:
        """Copies them as an author would. The scripts in a package go to the game's folder."""
        for name in names:
            ignored = shutil.ignore_patterns("__pycache__", "*.rpy")
            target = self.folder / "python-packages" / name
            shutil.copytree(source / name, target, ignore=ignored, dirs_exist_ok=True)
            for script in (source / name).rglob("*.rpy"):
                shutil.copy(script, self.folder)

    def pack(self, *names: str) -> None:
        """Moves these folders of the game into an .rpa archive."""
        index = {}
        header = "RPA-3.0 {:016x} 00000000\n"
        with (self.folder / f"{Path(names[0]).name}.rpa").open("wb") as archive:
            archive.write(header.format(0).encode())
            for name in names:
                for file in sorted(it for it in (self.folder / name).rglob("*") if it.is_file()):
                    entry = archive.tell(), archive.write(file.read_bytes()), b""
                    index[file.relative_to(self.folder).as_posix()] = [entry]
                shutil.rmtree(self.folder / name)
            start = archive.tell()
            archive.write(zlib.compress(pickle.dumps(index, 2)))
            archive.seek(0)
            archive.write(header.format(start).encode())

    def start(self, *arguments: str, **environment: object) -> Run:
        """Runs Ren'Py, whatever comes of that. Saves last from run to run."""
        assert Path("/usr/games/renpy").exists(), "needs Debian's renpy, which ./dev test installs"
        output = Path(tempfile.mkdtemp(prefix="run-", dir=self.base))
        launcher = shutil.copy(Path(__file__).with_name("renpy_probe.py"), self.base)
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2560x1600x24"]
        limit = ["timeout", os.environ.get("PROBE_TIMEOUT", str(TIMEOUT_SECONDS))]
        settings = SETTINGS | {
            "HOME": self.base,
            "PYTHONPATH": self.base,
            "PROBE_OUTPUT": output,
            "RENPY_EDIT_PY": self.base / "silent.edit.py",
        }
        result = subprocess.run(
            [*screen, *limit, PYTHON, launcher, self.base, *arguments],
            env={name: str(value) for name, value in (settings | environment).items()},
            cwd=self.base,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        notes = output / "notes.jsonl"
        lines = notes.read_text().splitlines() if notes.exists() else []
        return Run(output, dict(map(json.loads, lines)), result.stdout)

    def play(self, **environment: object) -> Run:
        """Plays from `start` to the script's end or to `probe.finish()`, which it must reach."""
        run = self.start(**environment)
        assert run.notes.get("finished"), run.log
        return run

    def lint(self) -> str:
        return self.start("lint").log
