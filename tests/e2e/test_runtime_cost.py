"""What a frame of Spine's example rigs costs, in measures that don't vary from run to run."""

import json
import subprocess
from pathlib import Path

import pytest

from bench.spine_rigs import CASES, bake, bench_command, count_instructions


@pytest.fixture(scope="module", params=CASES, ids=lambda case: case.name)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def baked(case, shared, tmp_path_factory):
    return bake(case, tmp_path_factory.mktemp("baked"))


def test_instructions_have_not_risen(case, baked):
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip("the recorded counts are of AVX2")
    assert count_instructions(case, baked) == pytest.approx(case.instructions, rel=0.05)


def test_an_actor_is_small_and_allocates_nothing(case, baked):
    result = json.loads(subprocess.check_output(bench_command(case, baked, actors=40, frames=600)))
    assert 0 < result["bytes_per_actor"] <= case.rival_bytes / 3
    assert result["allocations_per_frame"] == 0
