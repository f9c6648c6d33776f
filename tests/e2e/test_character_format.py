"""The schema, the documentation and the program agree on what a character file is."""

import copy
import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft202012Validator
from PIL import Image
from program import ROOT, Program

SCHEMA = json.loads((ROOT / "docs/character.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
GUIDE = (ROOT / "docs/character-format.md").read_text("utf-8")
EXAMPLE = GUIDE.split("```json\n")[1].split("```")[0]
FULL = (ROOT / "tests/character/full.json").read_text("utf-8")

type Place = tuple[str | int, ...]
REMOVED = object()


def make_folder(folder: Path, text: str) -> Path:
    (folder / "art").mkdir(parents=True)
    (folder / "character.json").write_text(text, "utf-8")
    for art in json.loads(text)["art"]:
        Image.new("RGBA", (64, 32), "red").save(folder / art["file"])
    return folder


def walk(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from walk(value[key], (*place, key))


def changed(document: Any, place: Place, value: Any) -> Any:
    result = parent = copy.deepcopy(document)
    for key in place[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value
    return result


def changes(document: Any) -> Iterator[tuple[Place, Any]]:
    """Each kind of value removed, of another type, or changed; some of these leave a valid file."""
    seen = set()
    for place, value in walk(document):
        kind = tuple(key for key in place if isinstance(key, str)), len(place)
        if kind in seen:
            continue
        seen.add(kind)
        if place:
            yield from ((place, other) for other in (REMOVED, None))
        if isinstance(value, dict):
            yield (*place, "stray"), "text"
        elif isinstance(value, str) and place[-1] != "file":
            yield from ((place, other) for other in ("", "other", 1))
        elif isinstance(value, int | float):
            yield from ((place, other) for other in (-1, 0.5, 2.0, 1e10, 1e39, "1"))

    for path in ("", "/a.png", "../a.png", "art\\..\\a.png", "C:a.png", "a\n", ".\\art\\skin.png"):
        yield ("art", 0, "file"), path
    for ease in SCHEMA["$defs"]["key"]["properties"]["ease"]["enum"]:
        yield ("clips", 0, "tracks", 0, "keys", 0, "ease"), ease
    for name in SCHEMA["$defs"]["property"]["enum"]:
        yield ("clips", 0, "tracks", 0, "property"), name
    yield ("clips", 0, "tracks", 0, "keys", 0, "variant"), "fist"
    yield ("clips", 0, "tracks", 1, "keys", 0, "value"), 1
    yield ("geometries", 0, "triangles", 0), [0, 1, 2, 3]
    yield ("art", 0, "origin"), [0, 1, 2]


def test_the_schema_is_one() -> None:
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("text", [EXAMPLE, FULL], ids=["example", "full"])
def test_a_document_is_valid_and_as_saved(pliant: Program, tmp_path: Path, text: str) -> None:
    VALIDATOR.validate(json.loads(text))
    folder = make_folder(tmp_path / "first", text)
    assert pliant.json("check", folder, "--json")["findings"] == []
    pliant("export", folder, "--to", "character", "-o", tmp_path / "second")
    assert (tmp_path / "second/character.json").read_text("utf-8") == text


def test_the_full_document_and_the_guide_have_every_key_of_the_schema() -> None:
    used = {place[-1] for place, _ in walk(json.loads(FULL)) if place}
    keys = {place[-1] for place, _ in walk(SCHEMA) if place[-2:-1] == ("properties",)}
    assert keys <= used
    assert keys <= set(re.findall(r"\w+", GUIDE))


def test_schema_and_reader_refuse_the_same_documents(pliant: Program, tmp_path: Path) -> None:
    folder = make_folder(tmp_path / "full", FULL)
    document = json.loads(FULL)
    verdicts = set()
    for place, value in changes(document):
        other = changed(document, place, value)
        (folder / "character.json").write_text(json.dumps(other), "utf-8")
        result = pliant.run("check", folder)
        assert result.returncode in (0, 1), (place, value)
        was_read = "character.json: " not in result.stdout + result.stderr
        assert was_read == VALIDATOR.is_valid(other), (place, value, result.stderr)
        verdicts.add(was_read)
    assert verdicts == {True, False}


def test_the_rigged_sample_is_valid_and_survives_a_move_and_a_save(
    pliant: Program, mika: Path, tmp_path: Path
) -> None:
    VALIDATOR.validate(json.loads((mika / "character.json").read_text("utf-8")))
    moved = shutil.copytree(mika, tmp_path / "moved")
    pliant("export", moved, "--to", "character", "-o", tmp_path / "saved")
    for file in [moved / "character.json", *moved.glob("art/*")]:
        assert (tmp_path / "saved" / file.relative_to(moved)).read_bytes() == file.read_bytes()
