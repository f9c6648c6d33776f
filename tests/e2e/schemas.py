"""Walks a JSON document together with its schema."""

import json
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator
from program import ROOT

type Place = tuple[str | int, ...]


def walk(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from walk(value[key], (*place, key))


class Schema:
    def __init__(self, name: str) -> None:
        self.root = json.loads((ROOT / f"docs/{name}.schema.json").read_text("utf-8"))
        self.validator = Draft202012Validator(self.root)

    def rules(self) -> list[tuple[str, dict]]:
        """Each key of each kind of object, with the rule for its value."""
        objects = [self.root, *self.root["$defs"].values()]
        return [entry for schema in objects for entry in schema.get("properties", {}).items()]

    def parts_of(self, schema: dict, value: Any) -> Iterator[dict]:
        """The schema, and those that it brings in for this value."""
        yield schema
        if "$ref" in schema:
            yield from self.parts_of(self.root["$defs"][schema["$ref"].split("/")[-1]], value)
        for case in schema.get("allOf", []):
            if "$ref" in case["then"] and self.validator.evolve(schema=case["if"]).is_valid(value):
                yield from self.parts_of(case["then"], value)

    def objects(self, value: Any, schema: dict | None = None, place: Place = ()) -> Iterator[Any]:
        """Each object of a document, with its place and the rule for each key that it may have."""
        for part in self.parts_of(self.root if schema is None else schema, value):
            if "properties" in part:
                yield place, value, part["properties"]
                for key in [key for key in part["properties"] if key in value]:
                    yield from self.objects(value[key], part["properties"][key], (*place, key))
            elif "items" in part:
                for index, item in enumerate(value):
                    yield from self.objects(item, part["items"], (*place, index))
