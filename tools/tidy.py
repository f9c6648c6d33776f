"""Runs clang-tidy on the given C++ files, skipping those that passed and have not changed since.

Headers are checked through the sources that include them.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = [ROOT / "include", ROOT / "src", ROOT / "tests", ROOT / "bench"]
INCLUDE = re.compile(r'^#include [<"](.+?)[>"]', re.MULTILINE)
CLANG_TIDY = [
    "clang-tidy",
    "--quiet",
    f"-p={ROOT / 'build'}",
    # The environment's g++ searches this folder unasked, so CMake leaves it out of the commands.
    f"--extra-arg=-isystem{os.environ['CONDA_PREFIX']}/include",
    # One vector target is enough to see all of the code.
    "--extra-arg=-DHWY_COMPILE_ONLY_STATIC",
]


def with_includes(source: Path) -> set[Path]:
    """The file, and every file of this project that it includes, however deep."""
    found = {source}
    waiting = [source]
    while waiting:
        for name in INCLUDE.findall(waiting.pop().read_text()):
            headers = {folder / name for folder in INCLUDE_FOLDERS if (folder / name).is_file()}
            waiting += headers - found
            found |= headers
    return found


def fingerprint(source: Path, command: str) -> str:
    digest = hashlib.sha256(command.replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", ROOT / "pixi.toml", *sorted(with_includes(source))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def passes(source: Path, command: str) -> bool:
    receipt = Path(os.environ["PLIANT_CACHE"]) / "tidy" / fingerprint(source, command)
    if receipt.exists():
        return True
    run = subprocess.run([*CLANG_TIDY, source], capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    receipt.parent.mkdir(parents=True, exist_ok=True)
    receipt.touch()
    return True


def main(names: list[str]) -> int:
    database = json.loads((ROOT / "build" / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in database}
    sources = [Path(name).resolve() for name in names if name.endswith(".cpp")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(source, commands.get(source, "")), sources))
    print(f"clang-tidy: {sum(results)} of {len(sources)} files pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
