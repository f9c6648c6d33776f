"""Runs clang-tidy on the given C++ files, skipping those that passed and have not changed since.

Headers are checked through the sources that include them.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINT_BUILD = ROOT / "build" / "lint"
INCLUDE_FOLDERS = [ROOT / name for name in ("include", "src", "tests", "bench", "examples")]
INCLUDE = re.compile(r'^#include [<"](.+?)[>"]', re.MULTILINE)
CLANG_TIDY = [
    "clang-tidy",
    "--quiet",
    f"-p={LINT_BUILD}",
    # The environment's g++ searches this folder unasked, so CMake leaves it out of the commands.
    f"--extra-arg=-isystem{os.environ['CONDA_PREFIX']}/include",
    # Sources are included in one another to be checked together.
    "--checks=-bugprone-suspicious-include",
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


def compile_flags() -> dict[Path, str]:
    """For each source, the part of its command that is the same in any checkout."""
    database = json.loads((LINT_BUILD / "compile_commands.json").read_text())
    return {
        Path(entry["file"]): entry["command"].partition(" -o ")[0].replace(str(ROOT), "")
        for entry in database
    }


def receipt_for(source: Path, flags: str) -> Path:
    """A file that exists once this exact source has passed."""
    digest = hashlib.sha256(flags.encode())
    for path in [ROOT / ".clang-tidy", ROOT / "pixi.toml", *sorted(with_includes(source))]:
        digest.update(path.read_bytes())
    return Path(os.environ["PLIANT_CACHE"]) / "tidy" / digest.hexdigest()


def passing(batch: list[Path]) -> list[Path]:
    """Checks the sources as one, because most of the time goes to the headers that they share."""
    *others, main_file = batch
    included = [f"--extra-arg=-include{source}" for source in others]
    run = subprocess.run([*CLANG_TIDY, *included, main_file], capture_output=True, text=True)
    if run.returncode == 0:
        return batch
    if others and "clang-diagnostic-error" in run.stdout:
        # Two of the files may have a private function or constant of one name.
        half = len(batch) // 2
        return passing(batch[:half]) + passing(batch[half:])
    print(run.stdout or run.stderr, flush=True)
    return []


def main(names: list[str]) -> int:
    flags = compile_flags()
    sources = [Path(name).resolve() for name in names if name.endswith(".cpp")]
    receipts = {source: receipt_for(source, flags.get(source, "")) for source in sources}
    batches = defaultdict(list)
    for source in sources:
        if not receipts[source].exists():
            batches[source.parent, flags.get(source)].append(source)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed in pool.map(passing, batches.values()):
            for source in passed:
                receipts[source].parent.mkdir(parents=True, exist_ok=True)
                receipts[source].touch()
    all_pass = all(receipt.exists() for receipt in receipts.values())
    print(f"clang-tidy: {len(sources)} files,", "all pass" if all_pass else "some fail")
    return 0 if all_pass else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
