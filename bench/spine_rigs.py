"""The rigs that the runtime is measured on, and a count of the instructions of a frame."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLIANT = ROOT / "build" / "bin" / "pliant"
RIGS = ROOT.parent / "shared" / "rigs" / "spine"

COUNTED_FRAMES = 600


@dataclass(frozen=True)
class Case:
    name: str
    clip: str
    outfit: str | None
    # Of one frame. Lower it after a gain, so that the tests keep that.
    instructions: int
    # spine-cpp's, as docs/performance.md describes them.
    rival_instructions: int
    rival_bytes: int

    @property
    def skeleton(self) -> Path:
        return RIGS / self.name / f"{self.name}-pro.json"


CASES = [
    Case("spineboy", "run", None, 19_200, 56_681, 27_761),
    Case("raptor", "walk", None, 31_900, 112_801, 31_270),
    Case("mix-and-match", "dance", "full-skins/girl", 46_200, 172_923, 54_821),
    Case("celestial-circus", "swing", None, 45_500, 151_737, 31_641),
]


def bake(case: Case, folder: Path) -> Path:
    baked = folder / f"{case.name}.pliant"
    command = [str(PLIANT), "export", str(case.skeleton), "--to", "baked", "-o", str(baked)]
    subprocess.run(command, check=True, capture_output=True)
    return baked


def bench_command(case: Case, baked: Path, actors: int, frames: int, threads: int = 1) -> list[str]:
    outfit = ["--outfit", case.outfit] if case.outfit else []
    counts = [f"--instances={actors}", f"--frames={frames}", f"--threads={threads}"]
    return [str(PLIANT), "bench", str(baked), "--clip", case.clip, *outfit, *counts]


def count_instructions(case: Case, baked: Path) -> float:
    """For one actor and frame. Valgrind offers AVX2 at most, so wider machines count the same."""
    counts = baked.with_suffix(".callgrind")
    callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}"]
    only_frames = "--toggle-collect=pliant::Crowd::update(*"
    command = [*callgrind, only_frames, *bench_command(case, baked, 1, COUNTED_FRAMES)]
    subprocess.run(command, check=True, capture_output=True)
    [total] = re.findall(r"^totals: (\d+)", counts.read_text(), re.MULTILINE)
    return int(total) / COUNTED_FRAMES
