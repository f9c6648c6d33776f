"""An exported character's files, and the names in its living.json."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import renpy

from .._errors import BadFileError, Error, unknown_name

FOLDER = "pliant"
CATALOG = "living.json"
IDLE = "idle"

_VERSION = 1
_KINDS = ("expression", "outfit", "prop", "clip", "pose")


class Dress(NamedTuple):
    """All that is on, in the order that it was put on."""

    expression: tuple[str, ...] = ()
    outfit: tuple[str, ...] = ()
    prop: tuple[str, ...] = ()


class Choice(NamedTuple):
    """What an image attribute does. Those of one group exclude each other."""

    kind: str  # one of the catalog's, or "gesture" for a clip that plays once
    name: str
    group: tuple[str, object]
    on: bool = True


def read(path: str) -> bytes:
    """A file of the game, also from an archive."""
    if not renpy.loader.loadable(path):
        raise Error(f"{path} is missing from the game; export the character again")
    # Ren'Py refuses files while it predicts, and leaves only pictures to its own thread.
    predict = renpy.display.predict
    predicting, predict.predicting = predict.predicting, False
    try:
        with renpy.loader.load(path) as file:
            return bytes(file.read())
    finally:
        predict.predicting = predicting


class Catalog:
    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = f"{FOLDER}/{name}"
        try:
            self.facts: dict[str, Any] = json.loads(read(self.path(CATALOG)))
            version = self.facts["version"]
        except (ValueError, LookupError, TypeError):
            version = None
        if version != _VERSION:
            cause = f"{self.path(CATALOG)} is damaged, or from another version of Pliant"
            raise BadFileError(f"{cause}; export the character again")
        self.size: tuple[int, int] = tuple(self.facts["size"])
        self.entries: dict[str, dict[str, Any]] = {
            kind: {entry["name"]: entry for entry in self.facts[kind]} for kind in _KINDS
        }
        # Texture coordinates are those of the whole page, with its empty margins.
        self.pages = [
            renpy.display.im.Image(self.path(page), optimize_bounds=False)
            for page in self.facts["pages"]
        ]
        self.attributes = self._name_choices()

    def path(self, file: str) -> str:
        return f"{self.folder}/{file}"

    def sound(self, name: str) -> str:
        return self.path(self.facts["sounds"][name])

    def group(self, kind: str, name: str) -> tuple[str, object]:
        number = self.entries[kind][name]["group"]
        return kind, name if number < 0 else number

    def choice(self, kind: str, name: str) -> Choice:
        return Choice(kind, name, self.group(kind, name))

    def dress(self, choices: Iterable[Choice] = ()) -> Dress:
        """What the character wears at first, changed by the choices."""
        worn = {
            self.group(kind, name): name
            for kind in Dress._fields
            for name, entry in self.entries[kind].items()
            if entry.get("on")
        }
        for choice in choices:
            worn.pop(choice.group, None)
            if choice.on:
                worn[choice.group] = choice.name
        return Dress(
            *(tuple(worn[group] for group in worn if group[0] == kind) for kind in Dress._fields)
        )

    def _choices(self) -> Iterable[Choice]:
        for kind in Dress._fields:
            for name, entry in self.entries[kind].items():
                yield self.choice(kind, name)
                if entry.get("on"):
                    yield self.choice(kind, name)._replace(on=False)
        for name, entry in self.entries["clip"].items():
            kind = "gesture" if entry["loop"] == "once" and name != IDLE else "clip"
            yield Choice(kind, name, (kind, None))
        for name in self.entries["pose"]:
            yield Choice("pose", name, ("pose", None))

    def _name_choices(self) -> dict[str, Choice]:
        attributes: dict[str, Choice] = {}
        for choice in self._choices():
            word = re.sub(r"\W", "_", choice.name if choice.on else f"no_{choice.name}")
            while word in attributes:
                word += "_clip" if choice.kind == "gesture" else f"_{choice.kind}"
            attributes[word] = choice
        return attributes


@cache
def exported_names() -> tuple[str, ...]:
    paths = (path.split("/") for path in renpy.exports.list_files())
    return tuple(sorted(path[1] for path in paths if path[0] == FOLDER and path[2:] == [CATALOG]))


@cache
def catalog(name: str) -> Catalog:
    if name not in exported_names():
        if not exported_names():
            raise Error(f"there is no character {name!r}; add one with `pliant export --to renpy`")
        raise unknown_name("character", name, exported_names())
    return Catalog(name)
