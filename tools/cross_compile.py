"""Compiles folders of src/ for Windows and macOS, each as one unit, and says what fails.

Usage: python tools/cross_compile.py [FOLDER...]     without any, all of src/

Nothing is linked, since the libraries can't be had for those systems here. Their headers are
Linux's, which serve the others too.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = Path(os.environ["CONDA_PREFIX"]) / "include"
TARGETS = ["x86_64-windows-gnu", "aarch64-macos.11.0"]
COMPILER = [
    *["ccache", "compiler_type=clang", "compiler_check=zig version", "tools/zig-c++.sh"],
    # zig refuses -fsyntax-only, and this is the next fastest.
    *["-std=c++20", "-c", "-O0", "-g0", "-fno-sanitize=undefined"],
    *["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wno-missing-field-initializers", "-Werror"],
    *["-Iinclude", "-Isrc"],
    # Last, so that none of them hides one of the system's own.
    *[f"-idirafter{HEADERS / name}" for name in ("", "eigen3", "onnxruntime/core/session")],
    *["-DCLI11_COMPILE", "-DHWY_COMPILE_ONLY_STATIC"],
    *['-DPLIANT_VERSION="0"', '-DPLIANT_ONNX_RUNTIME="onnxruntime"'],
]


def all_folders() -> list[Path]:
    folders = {source.parent.relative_to(ROOT) for source in (ROOT / "src").rglob("*.cpp")}
    return sorted(folder for folder in folders if folder.name != "browser")


def write_units(folder: Path, scratch: Path) -> list[Path]:
    """As in the builds, a file that Highway includes again stays on its own."""
    sources = sorted((ROOT / folder).glob("*.cpp"))
    alone = [source for source in sources if "hwy/foreach_target.h" in source.read_text()]
    names = [source.relative_to(ROOT / "src") for source in sources if source not in alone]
    unit = scratch / ("-".join(folder.parts) + ".cpp")
    unit.write_text("".join(f'#include "{name}"\n' for name in names))
    return [unit, *alone]


def compiles(target: str, scratch: Path, unit: Path) -> bool:
    output = scratch / f"{unit.stem}-{target}.o"
    command = [*COMPILER, "-target", target, str(unit), "-o", str(output)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    output.unlink(missing_ok=True)
    if run.returncode != 0:
        print(f"For {target}:\n{run.stderr}", flush=True)
    return run.returncode == 0


def main(names: list[str]) -> int:
    folders = [Path(name) for name in names] or all_folders()
    if unknown := set(folders) - set(all_folders()):
        sys.exit(f"{min(unknown)} is no folder of sources; name one such as src/cli")
    scratch = Path(os.environ["PLIANT_CACHE"]) / "cross" / ROOT.name
    scratch.mkdir(parents=True, exist_ok=True)
    units = [unit for folder in folders for unit in write_units(folder, scratch)]
    results: list[bool] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for target in TARGETS:
            results += pool.map(partial(compiles, target, scratch), units)
    print(f"{sum(results)} of {len(results)} units compile")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
