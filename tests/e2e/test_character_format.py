"""The schemas, the documentation and the program agree on what characters and scenes are."""

import copy
import json
import re
import shutil
import wave
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft202012Validator
from PIL import Image
from program import ROOT, Program
from schemas import Place, Schema, walk


def read(path: str) -> str:
    return (ROOT / path).read_text("utf-8")


def examples(page: str) -> list[str]:
    return re.findall(r"```json\n(.*?)```", read(f"docs/{page}-format.md"), re.S)


SCHEMAS = {name: Schema(name) for name in ("character", "scene")}
FULL = {
    "character": read("tests/character/full.json"),
    "scene": read("tests/character/full_scene.json"),
}
PAGES = {"character": ["character", "animation"], "scene": ["scene", "animation"]}
REMOVED = object()

each_format = pytest.mark.parametrize("name", SCHEMAS)


def make_folder(folder: Path, name: str, text: str) -> Path:
    """The document, with each file that it names. A scene's characters are the full one."""
    folder.mkdir()
    for place, path in walk(json.loads(text)):
        if place[-1:] in (("file",), ("source",)) and not (folder / path).exists():
            (folder / path).parent.mkdir(exist_ok=True)
            if path.endswith(".png"):
                Image.new("RGBA", (64, 32), "red").save(folder / path)
            elif path.endswith(".wav"):
                with wave.open(str(folder / path), "wb") as sound:
                    sound.setparams((1, 1, 8000, 0, "NONE", ""))
                    sound.writeframes(bytes(2))
            else:
                make_folder(folder / path, "character", FULL["character"])
    (folder / f"{name}.json").write_text(text, "utf-8")
    return folder / f"{name}.json"


def changed(document: Any, place: Place, value: Any) -> Any:
    """A copy with another value there, and without the lists of objects that lie off the way."""
    key, *rest = place
    if isinstance(document, dict):
        result = {k: v for k, v in document.items() if not is_list_of_objects(v)}
    elif is_list_of_objects(document):
        result, document, key = [document[key]], [document[key]], 0
    else:
        result = list(document)
    if rest:
        result[key] = changed(document[key], tuple(rest), value)
    elif value is not REMOVED:
        result[key] = value
    elif isinstance(result, list) or key in result:
        del result[key]
    return result


def is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def others_for(value: Any, rule: dict) -> list[Any]:
    """Values of another type, or at the edges of this one's."""
    if rule.get("type") == "integer":
        return [-1, 0.5, 2.0, 1e10]
    if isinstance(value, str):
        return ["other", *rule.get("enum", [])]
    if isinstance(value, list) and not is_list_of_objects(value):
        return [[*value, value[0]], [0.5] * len(value)]
    return [1e39] if type(value) in (int, float) else [1]


def changes(schema: Schema, document: Any) -> Iterator[tuple[Place, Any]]:
    """Each kind of value removed or replaced; some of these leave a valid file."""
    seen = set()
    for place, found, rules in schema.objects(document):
        if id(rules) not in seen:
            seen.add(id(rules))
            yield (*place, "stray"), "text"
        for key, rule in rules.items():
            kind = id(rule), type(found.get(key))
            if key in found and kind not in seen:
                seen.add(kind)
                *_, whole_rule = schema.parts_of(rule, found[key])
                for other in (REMOVED, None, *others_for(found[key], whole_rule)):
                    yield (*place, key), other

    for path in ("", "/a.wav", "../a.wav", "a\\..\\a.wav", "C:a.wav", "a\n", ".\\a.wav"):
        yield ("sounds", 0, "file"), path
    for color in ("#abc", "#ABCDEF", "#12345678", "#12345", "#12345g", "white"):
        yield ("outline" if "outline" in document else "background", "color"), color
    if "geometries" in document:
        yield ("geometries", 0, "triangles", 0), [0, 1, 2, 3]
        yield ("geometries", 0, "triangles", 0, 1), -1
        yield ("geometries", 0, "vertices", 0, "weights", "root"), "1"
        yield ("constraints", 0, "stiffness"), 1
        yield ("rigs", 0, "version"), 1


@each_format
def test_a_document_may_name_its_schema(pliant: Program, tmp_path: Path, name: str) -> None:
    document = {"$schema": f"{name}.schema.json"} | json.loads(FULL[name])
    SCHEMAS[name].validator.validate(document)
    assert pliant.json(
        "check", make_folder(tmp_path / "named", name, json.dumps(document)), "--json"
    )["ok"]


@each_format
def test_the_schema_is_one(name: str) -> None:
    Draft202012Validator.check_schema(SCHEMAS[name].root)


@pytest.mark.parametrize(
    "text", [examples("character")[0], FULL["character"]], ids=["example", "full"]
)
def test_a_character_is_valid_and_as_saved(pliant: Program, tmp_path: Path, text: str) -> None:
    SCHEMAS["character"].validator.validate(json.loads(text))
    file = make_folder(tmp_path / "first", "character", text)
    findings = pliant.json("check", file, "--json")["findings"]
    assert text is FULL["character"] or findings == []  # the full one's constraints are at odds
    pliant("export", file, "--to", "character", "-o", tmp_path / "second")
    assert (tmp_path / "second/character.json").read_text("utf-8") == text


@pytest.mark.parametrize("text", [examples("scene")[0], FULL["scene"]], ids=["example", "full"])
def test_a_scene_is_valid_and_renders(pliant: Program, tmp_path: Path, text: str) -> None:
    scene = json.loads(text)
    SCHEMAS["scene"].validator.validate(scene)
    file = make_folder(tmp_path / "scene", "scene", text)
    pliant("render", file, "--time", 0.5, "-o", tmp_path / "scene.png")
    picture = Image.open(tmp_path / "scene.png").convert("RGB")
    assert picture.size == (scene["canvas"]["width"], scene["canvas"]["height"])
    corner = picture.getpixel((picture.width - 1, picture.height - 1))
    assert f"#{bytes(corner).hex()}" == scene["background"]["color"]


def test_the_short_examples_are_valid() -> None:
    [_, constraint], [delta, clip, animator] = (
        map(json.loads, examples(page)) for page in PAGES["character"]
    )
    SCHEMAS["character"].validator.validate(
        json.loads(examples("character")[0])
        | {"constraints": [constraint], "poses": [{"id": "a", "deltas": [delta]}], "clips": [clip]}
        | animator
    )


@each_format
def test_the_full_document_and_the_guide_have_every_key_of_the_schema(name: str) -> None:
    schema = SCHEMAS[name]
    objects = list(schema.objects(json.loads(FULL[name])))
    used = {id(rules[key]) for _, found, rules in objects for key in found if key in rules}
    # Saving leaves that one out, and the full document is as saved.
    assert [key for key, rule in schema.rules() if id(rule) not in used] == ["$schema"]

    words = set(
        re.findall(r"[\w$]+", "".join(read(f"docs/{page}-format.md") for page in PAGES[name]))
    )
    choices = {word for place, word in walk(schema.root) if place[-2:-1] == ("enum",)}
    choices = {re.sub(r"(_in)?(_out)?$", "", word) for word in choices}  # easings go by family
    assert {key for key, _ in schema.rules()} | choices <= words


@each_format
def test_the_schemas_defaults_are_the_readers(pliant: Program, tmp_path: Path, name: str) -> None:
    bare = json.loads(FULL[name])
    needed = {"variant", "duration", "extra", "skin", "closed"}  # for the character to be sound
    for place, found, rules in SCHEMAS[name].objects(bare):
        for key in rules.keys() - needed:
            if "default" in rules[key] and "points" not in place:
                found.pop(key, None)
    filled = copy.deepcopy(bare)
    for _, found, rules in SCHEMAS[name].objects(filled):
        found |= {
            key: rule["default"]
            for key, rule in rules.items()
            if "default" in rule and key not in found
        }

    saved = []
    for label, each in (("bare", bare), ("filled", filled)):
        file = make_folder(tmp_path / label, name, json.dumps(each))
        pliant("export", file, "--to", "character", "-o", tmp_path / f"{label}-saved")
        saved.append((tmp_path / f"{label}-saved/character.json").read_text("utf-8"))
    assert saved[0] == saved[1]


@each_format
def test_schema_and_reader_refuse_the_same(pliant: Program, tmp_path: Path, name: str) -> None:
    schema, document = SCHEMAS[name], json.loads(FULL[name])
    folder = make_folder(tmp_path / "full", name, FULL[name]).parent

    def verdict(number: int, change: tuple[Place, Any]) -> bool:
        other = changed(document, *change)
        file = folder / f"{number}.json"
        file.write_text(json.dumps(other), "utf-8")
        result = pliant.run("check", file)
        assert result.returncode in (0, 1), change
        # The reader's errors, unlike those of later steps, start with a place in the document.
        refusal = rf"/{file.name}: (this |top level: |[\w.\[\]]+: (?!\d))"
        was_read = not re.search(refusal, result.stdout + result.stderr)
        assert was_read == schema.validator.is_valid(other), (change, result.stdout, result.stderr)
        return was_read

    listed = list(changes(schema, document))
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(verdict, range(len(listed)), listed)) == {True, False}


def test_the_rigged_sample_is_valid_and_survives_a_move_and_a_save(
    pliant: Program, mika: Path, tmp_path: Path
) -> None:
    SCHEMAS["character"].validator.validate(
        json.loads((mika / "character.json").read_text("utf-8"))
    )
    moved = shutil.copytree(mika, tmp_path / "moved")
    pliant("export", moved, "--to", "character", "-o", tmp_path / "saved")
    for file in [moved / "character.json", *moved.glob("art/*")]:
        assert (tmp_path / "saved" / file.relative_to(moved)).read_bytes() == file.read_bytes()
