"""Extremes and damaged files, which take too long for CI."""

import random
import shutil
from pathlib import Path

import pytest
from PIL import Image
from program import ROOT, Program

pytestmark = pytest.mark.soak

SAMPLE = ROOT / "samples" / "mika.png"


def damaged(content: bytes, seed: int, alphabet: bytes) -> bytes:
    chance = random.Random(seed)
    changed = bytearray(content)
    for _ in range(chance.choice([1, 2, 8])):
        # Headers and tables come first, and are where damage does the most.
        at = int(chance.random() ** 3 * len(changed))
        changed[at] = chance.choice(alphabet)
    return bytes(changed)


def assert_damage_is_survived(
    pliant: Program, file: Path, *command: object, alphabet: bytes = bytes(range(256))
) -> None:
    content = file.read_bytes()
    for seed in range(150):
        file.write_bytes(damaged(content, seed, alphabet))
        result = pliant.run(*command, errors="replace")
        assert result.returncode in (0, 1), (seed, result.stderr)
        assert "unexpected failure" not in result.stderr, seed


@pytest.mark.parametrize("name", ["small.png", "small.jpg", "small.webp"])
def test_damaged_pictures(pliant: Program, tmp_path: Path, name: str) -> None:
    Image.open(SAMPLE).reduce(8).convert("RGB").save(tmp_path / name)
    assert_damage_is_survived(pliant, tmp_path / name, "check", tmp_path / name)


def test_damaged_baked_files(pliant: Program, mika: Path, tmp_path: Path) -> None:
    baked = tmp_path / "mika.pliant"
    pliant("export", mika, "--to", "baked", "-o", baked)
    output = ("--scale", 0.1, "-o", tmp_path / "out.png", "--force")
    assert_damage_is_survived(pliant, baked, "render", baked, "--clip", "wave", *output)


def test_damaged_documents(pliant: Program, mika: Path, tmp_path: Path) -> None:
    folder = shutil.copytree(mika, tmp_path / "mika")
    command = ("pose", folder, "--clip", "walk", "--time", 0.3)
    assert_damage_is_survived(pliant, folder / "character.json", *command, alphabet=b'09-.e",{]')


def test_the_largest_picture_is_rigged_and_baked(pliant: Program, tmp_path: Path) -> None:
    Image.open(SAMPLE).resize((11916, 16384)).save(tmp_path / "vast.png", compress_level=1)
    assert "wave, walk" in pliant("rig", tmp_path / "vast.png", "-o", tmp_path / "vast").stdout
    baked = pliant("export", tmp_path / "vast", "--to", "baked", "-o", tmp_path / "vast.pliant")
    assert "scaled" in baked.stderr


def test_a_loop_has_not_drifted_after_an_hour(pliant: Program, mika: Path) -> None:
    early, late = (
        pliant.json("pose", mika, "--clip", "walk", "--time", t) for t in (0.25, 3599.25)
    )
    assert late["parts"][0]["vertices"] == pytest.approx(early["parts"][0]["vertices"], abs=0.2)
