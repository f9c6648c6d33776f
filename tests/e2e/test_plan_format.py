"""The schema, the documentation and the program agree on what plans and reports are."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from PIL import Image, ImageDraw
from program import ROOT
from schemas import Schema, walk

SCHEMA = Schema("plan")
GUIDE = (ROOT / "docs/plan.md").read_text("utf-8")


def read(path):
    return json.loads(path.read_text("utf-8"))


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    Image.open(ROOT / "samples/mika.png").crop((0, 0, 800, 620)).reduce(4).save(folder / "bust.png")
    Image.new("RGBA", (200, 155), "#466eff").save(folder / "masks.png")
    blob = Image.new("RGBA", (120, 60))
    ImageDraw.Draw(blob).ellipse((5, 10, 115, 50), "teal")
    blob.save(folder / "blob.png")
    return folder


def test_the_schema_is_one_and_the_guide_has_its_keys():
    Draft202012Validator.check_schema(SCHEMA.root)
    assert {key for key, _ in SCHEMA.rules()} <= set(re.findall(r"`(\w+)`", GUIDE))
    [example] = re.findall(r"```json\n(.*?)```", GUIDE, re.S)
    SCHEMA.validator.validate(json.loads(example))


def test_real_plans_are_valid_and_use_every_key(pliant, mika, pictures, tmp_path):
    given = pictures / "given.json"
    given.write_text(json.dumps({"shut": ["mouth"], "parts": {"file": "masks.png"}}))
    pliant("rig", pictures / "bust.png", "--plan", given, "-o", tmp_path / "bust", "--offline")
    pliant("rig", pictures / "blob.png", "-o", tmp_path / "blob", "--offline")
    plans = [read(folder / "plan.json") for folder in (mika, tmp_path / "bust", tmp_path / "blob")]
    for plan in [*plans, read(tmp_path / "bust/corrections.json")]:
        SCHEMA.validator.validate(plan)
    assert [plan["kind"] for plan in plans] == ["biped", "bust", "creature"]
    assert all(plan.keys() == SCHEMA.root["properties"].keys() for plan in plans)
    assert all([plans[1]["cuts"], plans[1]["parts"]["confidence"], plans[2]["axis"]])


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"parts": None},
        {"parts": {}},
        {"kind": "fish"},
        {"shut": ["nose"]},
        {"version": 2, "kind": "bust"},
        {"landmarks": {"chin": [1]}},
        {"landmarks": {"chin": [1, 2]}, "confidence": {"chin": "high"}},
    ],
    ids=str,
)
def test_schema_and_reader_refuse_the_same(pliant, pictures, tmp_path, plan):
    assert not SCHEMA.validator.is_valid(plan)
    (tmp_path / "bad.json").write_text(json.dumps(plan))
    options = ["--plan", tmp_path / "bad.json", "-o", tmp_path / "out", "--offline"]
    assert "bad.json" in pliant.refuses("rig", pictures / "blob.png", *options)


def test_the_guide_has_every_key_of_a_report(mika):
    places = [place for place, _ in walk(read(mika / "report.json")) if place]
    # The keys within these two are the names of controls.
    keys = {place[-1] for place in places if place[-2:-1] not in (("controls",), ("pose",))}
    words = set(re.findall(r"`(\w+)`", (ROOT / "docs/review.md").read_text("utf-8")))
    assert {key for key in keys if isinstance(key, str)} <= words
