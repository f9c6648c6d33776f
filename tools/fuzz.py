"""Runs the fuzzer of tests/fuzz on each target in turn, a core to each.

    python tools/fuzz.py [--seconds N] [TARGET...]

The seeds are the files that the end-to-end tests of each format write. What the fuzzer adds to them
stays in build/fuzz/corpus, and an input that fails goes to build/fuzz/findings.
"""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "fuzz"
FUZZER = ROOT / "build" / "sanitize" / "tests" / "fuzzer"
LARGEST_INPUT = 40_000

SEEDING_TESTS = ["character_format", "cutout", "dragonbones", "estella", "godot", "layered_formats"]
SEEDING_TESTS += ["cutout_edits", "motion", "pictures", "rig", "runtime", "spine"]

TARGET_OF_ENDING = {".atlas": "atlas", ".bvh": "bvh", ".esrig": "esrig", ".ora": "ora"}
TARGET_OF_ENDING |= {".pliant": "rig", ".psb": "psd", ".psd": "psd", ".tscn": "tscn"}
TARGET_OF_ENDING |= {".jpg": "picture", ".png": "picture", ".webp": "picture", ".wav": "sound"}

# For JSON; the first that a file holds counts.
TARGET_OF_WORD = {
    b'"pliant-character"': "character",
    b'"pliant-scene"': "character",
    b'"ChibiRigMotion"': "take",
    b'"landmarks"': "plan",
    b'"skeleton"': "spine",
    b'"armature"': "dragonbones",
    b'"joints"': "cutout",
    b'"characters"': "cutout",
}

# The texts around a file that its reader may ask for.
COMPANIONS = {
    "cutout": ["**/*.json"],
    "dragonbones": ["*_tex*.json"],
    "esrig": ["**/*.estimeline"],
    "tscn": ["**/*.tscn", "**/*.tres"],
}


def target_of(file: Path, content: bytes) -> str | None:
    if file.suffix != ".json":
        return TARGET_OF_ENDING.get(file.suffix)
    return next((target for word, target in TARGET_OF_WORD.items() if word in content), None)


def inputs_from(file: Path, target: str) -> Iterator[bytes]:
    """As tests/fuzz/targets.cpp takes them."""
    content = file.read_bytes()
    yield content
    if target == "ora" and (stack := unzipped(file, "stack.xml")):
        yield stack
    patterns = COMPANIONS.get(target, [])
    others = {other for pattern in patterns for other in file.parent.glob(pattern)} - {file}
    for other in sorted(others):
        content += f"\n=== {other.relative_to(file.parent)}\n".encode() + other.read_bytes()
    yield content


def unzipped(file: Path, name: str) -> bytes:
    return subprocess.run(["unzip", "-p", file, name], capture_output=True).stdout


def gather_seeds(folders: list[Path]) -> None:
    for file in (file for folder in folders for file in folder.rglob("*")):
        if not file.is_file() or file.stat().st_size > 4 * LARGEST_INPUT:
            continue
        if target := target_of(file, file.read_bytes()):
            for seed in inputs_from(file, target):
                seed = re.sub(rb"\n +", b"\n", seed) if file.suffix == ".json" else seed
                if len(seed) <= LARGEST_INPUT:
                    corpus = WORK / "corpus" / target
                    corpus.mkdir(parents=True, exist_ok=True)
                    (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def seed_corpus() -> None:
    print("Gathering seeds", flush=True)
    # Outside the checkout, which some of the tests must not take for their files' project.
    with tempfile.TemporaryDirectory() as made:
        tests = [f"tests/e2e/test_{name}.py" for name in SEEDING_TESTS]
        # A test that goes on to need more than the program fails, but has written its files.
        command = ["pytest", f"--basetemp={made}", *tests]
        subprocess.run(command, cwd=ROOT, check=False, stdout=subprocess.DEVNULL)
        real = [ROOT.parent / "shared" / name for name in ("formats", "rigs")]
        gather_seeds([Path(made), ROOT / "tests", ROOT / "samples", *real])


def fuzz(target: str, seconds: int) -> bool:
    """Whether it found nothing."""
    log = WORK / f"{target}.log"
    options = {
        "artifact_prefix": f"{WORK}/findings/{target}-",
        "len_control": 0,
        "max_len": LARGEST_INPUT,
        "max_total_time": seconds,
        "print_final_stats": 1,
        "rss_limit_mb": 4096,
        "timeout": 30,  # the sanitizers slow everything down about tenfold
    }
    command = [str(FUZZER), f"--target={target}", str(WORK / "corpus" / target)]
    with log.open("w") as output:
        flags = [f"-{name}={value}" for name, value in options.items()]
        status = subprocess.run([*command, *flags], stdout=output, stderr=output).returncode
    runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    outcome = f"FAILED; see {log}" if status else "nothing found"
    print(f"{target}: {int(runs[-1]) if runs else 0:,} inputs, {outcome}", flush=True)
    return status == 0


def main() -> int:
    known = subprocess.run([FUZZER], capture_output=True, text=True, check=True).stdout.split()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("targets", nargs="*", choices=known, metavar="TARGET")
    arguments = parser.parse_args()
    if not (WORK / "corpus").exists():
        seed_corpus()
    (WORK / "findings").mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda it: fuzz(it, arguments.seconds), arguments.targets or known))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
