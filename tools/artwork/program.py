"""Where things are, and how to run the built program."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"


def pliant(*arguments: object) -> str:
    command = [str(ROOT / "build" / "bin" / "pliant"), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
