"""Prints what a refusal costs, and what ten times the size does. `./dev bench` runs it."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from bench.oversized import OVERSIZED, THINGS
from bench.sized_files import ROOT, Cost, cost_of

# Of a large real character. Smaller ones would measure only the program's start.
USUAL = {"bones": 500, "parts": 500, "nodes": 500, "layers": 300, "vertices": 30_000}
USUAL |= {"keys": 100_000}
RUNS = 3


def best_cost(make: Callable[[Path], Path], command: str = "check") -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        arguments: list[object] = [command, make(Path(folder))]
        if command == "rig":
            arguments += ["--offline", "--force", "--fresh", "-o", Path(folder, "rigged")]
        return min((cost_of(*arguments) for _ in range(RUNS)), key=lambda cost: cost.seconds)


def sample(folder: Path, pixels: int) -> Path:
    picture = Image.open(ROOT / "samples/mika.png")
    scale = (pixels / picture.width / picture.height) ** 0.5
    size = round(picture.width * scale), round(picture.height * scale)
    picture.resize(size).save(folder / "hero.png", compress_level=1)
    return folder / "hero.png"


def print_growth(name: str, usual: Cost, tenfold: Cost) -> None:
    if usual.status or tenfold.status:
        raise SystemExit(f"{name}: {usual.errors or tenfold.errors}")
    times = f"{usual.seconds:.2f} s, then {tenfold.seconds / usual.seconds:.1f} times"
    memory = f"{usual.megabytes:.0f} MB, then {tenfold.megabytes / usual.megabytes:.1f} times"
    print(f"| {name} | {times} | {memory} |", flush=True)


def main() -> None:
    print("| Past the limit | Seconds | MB |\n|---|---|---|")
    for name, (make, _) in OVERSIZED.items():
        cost = best_cost(make)
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} |", flush=True)

    print("\n| The usual size, and ten times that | Time | Memory |\n|---|---|---|")
    for maker, things in THINGS.items():
        for thing in things:
            costs = (best_cost(partial(maker, **{thing: USUAL[thing] * n})) for n in (1, 10))
            print_growth(f"{USUAL[thing]:,} {thing} of {maker.__name__}", *costs)
    costs = (best_cost(partial(sample, pixels=3_000_000 * n), "rig") for n in (1, 10))
    print_growth("Rigging 3 million pixels", *costs)


if __name__ == "__main__":
    main()
