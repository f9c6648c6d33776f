"""A source past a limit is refused before it has cost much. `./dev bench` has the times."""

import re

import pytest
from program import ROOT

from bench.oversized import LIMITS, OVERSIZED, THINGS
from bench.sized_files import cost_of


@pytest.mark.parametrize("name", OVERSIZED)
def test_past_a_limit(tmp_path, name):
    make, words = OVERSIZED[name]
    cost = cost_of("pose", make(tmp_path))
    for file in tmp_path.iterdir():
        file.unlink()
    assert cost.status == 1
    assert re.match(f"pliant: .*{words}.*; ", cost.errors), cost.errors
    assert cost.megabytes < 200


@pytest.mark.parametrize("make", THINGS, ids=lambda make: make.__name__)
def test_just_within_a_limit(pliant, tmp_path, make):
    thing = THINGS[make][0]
    count = LIMITS["parts" if thing == "nodes" else thing] - 1  # a reader may add a root
    bones = pliant.json("pose", make(tmp_path, **{thing: count}))["bones"]
    assert len(bones) >= (count if thing == "bones" else 1)


def test_the_manual_has_the_programs_limits():
    table = (ROOT / "docs/safety.md").read_text()
    source = (ROOT / "src/character/limits.hpp").read_text()
    figures = [figure.replace("'", ",") for figure in re.findall(r"\b\d+(?:'\d{3})+", source)]
    assert len(figures) > 10
    assert [figure for figure in figures if f" {figure} " not in table] == []
