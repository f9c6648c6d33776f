"""Prints the runtime's table in docs/performance.md. `./dev bench` runs it."""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from bench.spine_rigs import CASES, RIGS, ROOT, Case, bake, bench_command, count_instructions

SPINE_CORE = "@esotericsoftware/spine-core"
SPINE_CORE_VERSION = "4.2.119"

# Actors and threads. They take turns, and each keeps its best time: noise only ever adds.
CROWDS = [(1, 1), (1000, 1), (10_000, 1), (1000, 2)]
ROUNDS = 7
NODE_RUNS = 3
ACTOR_FRAMES = 100_000


def json_from(command: list[str], **environment: str) -> Any:
    result = subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)
    return json.loads(result.stdout)


def installed_spine_core() -> Path:
    prefix = Path(os.environ["PLIANT_CACHE"]) / f"spine-core-{SPINE_CORE_VERSION}"
    package = prefix / "node_modules" / SPINE_CORE
    if not package.is_dir():
        wanted = f"{SPINE_CORE}@{SPINE_CORE_VERSION}"
        subprocess.run(["npm", "install", "--silent", "--prefix", prefix, wanted], check=True)
    return package


def crowd_rows(case: Case, baked: Path) -> dict[str, str]:
    runs: dict[tuple[int, int], list[Any]] = {crowd: [] for crowd in CROWDS}
    for _ in range(ROUNDS):
        for (actors, threads), results in runs.items():
            command = bench_command(case, baked, actors, ACTOR_FRAMES // actors, threads)
            results.append(json_from(command))
    alone, thousand, ten_thousand, two_threads = (
        min(result["us_per_actor_frame"] for result in results) for results in runs.values()
    )
    first = runs[1000, 1][0]
    if runs[1000, 2][0]["pose_hash"] != first["pose_hash"]:
        raise SystemExit(f"{case.name} is posed differently on two threads")
    size = first["bytes_per_actor"]
    return {
        "µs alone": f"{alone:.1f}",
        "µs each among 1,000": f"{thousand:.1f} ({thousand / alone:.2f} times)",
        "µs each among 10,000": f"{ten_thousand:.1f}",
        "Gain from two threads": f"{thousand / two_threads:.2f} times",
        "Bytes an actor": f"{size:,} ({size / case.rival_bytes:.0%})",
        "Allocations a frame": f"{first['allocations_per_frame']:g}",
    }


def loading_row(baked: Path) -> dict[str, str]:
    options = ["--benchmark_filter=load_without_pages", "--benchmark_format=json"]
    report = json_from([f"{ROOT}/build/bench/benchmarks", *options], PLIANT_BENCH_RIG=str(baked))
    return {"µs to load": f"{report['benchmarks'][0]['real_time']:.0f}"}


def node_row(case: Case, baked: Path) -> dict[str, str]:
    files = [ROOT / "web/bench/against-spine.ts", installed_spine_core(), case.skeleton, baked]
    command = ["node", *map(str, files), case.clip, case.outfit or ""]
    runs = [json_from(command) for _ in range(NODE_RUNS)]
    ours, theirs = (min(run[side] for run in runs) for side in ("pliant", "spine"))
    return {"µs in Node, and spine-core's": f"{ours:.1f}; {theirs:.0f} ({theirs / ours:.1f} times)"}


def main() -> None:
    if not RIGS.is_dir():
        print(f"The runtime's table needs Spine's example rigs in {RIGS}")
        return
    columns = []
    shares = []
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            baked = bake(case, Path(folder))
            count = count_instructions(case, baked)
            shares.append(count / case.rival_instructions)
            column = {"Instructions": f"{count:,.0f} ({shares[-1]:.0%})"}
            columns.append(
                column | crowd_rows(case, baked) | loading_row(baked) | node_row(case, baked)
            )

    print("| |", " | ".join(f"{case.name}, `{case.clip}`" for case in CASES), "|")
    print("|---" * (1 + len(CASES)) + "|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")
    mean = statistics.geometric_mean(shares)
    print(f"\nPercentages are of spine-cpp's. The instructions' geometric mean is {mean:.0%}.\n")


if __name__ == "__main__":
    main()
