"""Opens, builds, checks and bakes characters. It needs Pillow; docs/python.md is the guide."""

from __future__ import annotations

import io
import json
import os
import struct
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL import Image, ImageOps

from .._errors import Error
from ._library import call

__all__ = ["Character", "Finding"]

_DOCUMENT = "character.json"


class Finding(NamedTuple):
    """As `pliant check` lists it. A character with an error can't be baked."""

    severity: Literal["error", "warning"]
    code: str
    subject: str
    cause: str
    remedy: str


class Character:
    """The editable document. Change its three attributes freely, or through the methods.

    A method raises `pliant.Error` for what it can't do, and then leaves the character as it was.
    """

    def __init__(self, width: int, height: int) -> None:
        """An empty one, on a canvas of that size."""
        self.document: dict[str, Any] = {
            "format": "pliant-character",
            "version": 1,
            "canvas": {"width": width, "height": height},
        }
        """What character.json holds."""
        self.art: dict[str, Image.Image] = {}
        """By their paths in the document."""
        self.sounds: dict[str, bytes] = {}
        """Their files, likewise."""

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Character:
        """Reads a character's folder, such as `pliant rig` makes."""
        folder = Path(folder).resolve()
        text = (folder / _DOCUMENT).read_text(encoding="utf-8-sig")
        files, _ = call("files", document=text)
        character = cls(1, 1)
        character.document = json.loads(text)
        for path in files["art"]:
            with Image.open(_within(folder, path)) as picture:
                character.art[path] = (ImageOps.exif_transpose(picture) or picture).convert("RGBA")
        character.sounds = {path: _within(folder, path).read_bytes() for path in files["sounds"]}
        return character

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes a new folder, which appears whole or not at all."""
        folder = Path(folder)
        if folder.exists():
            raise FileExistsError(f"{folder} already exists; choose another name")
        reply, _ = self._call("format")
        files, _ = call("files", document=reply["document"])
        contents = {path: _png(self.art[path]) for path in files["art"]}
        contents |= {path: self.sounds[path] for path in files["sounds"]}
        contents[_DOCUMENT] = reply["document"].encode()
        with tempfile.TemporaryDirectory(prefix=".pliant-", dir=folder.parent) as staging:
            for path, content in contents.items():
                file = Path(staging, "new", path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            Path(staging, "new").rename(folder)

    def add_bone(
        self, id: str, start: tuple[float, float], end: tuple[float, float], *, parent: str = ""
    ) -> None:
        """Adds a bone between two points of the canvas."""
        self._edit("add_bone", id=id, parent=parent, start=start, end=end)

    def cover_part(
        self,
        id: str,
        picture: Image.Image,
        origin: tuple[float, float] = (0, 0),
        *,
        cell_size: float = 32,
    ) -> None:
        """Adds a part in front of the others, and covers what it shows with triangles.

        `origin` is its top left corner. It follows the first bone until it is weighted.
        """
        picture = picture.convert("RGBA")
        fields = {"width": picture.width, "height": picture.height, "cell_size": cell_size}
        reply = self._edit("cover_part", picture.tobytes(), id=id, origin=origin, **fields)
        self.art[reply["path"]] = picture

    def weight_part(self, id: str, bones: Iterable[str] = ()) -> None:
        """Weights the part smoothly to the bones that lie on it: among these, or else among all."""
        self._edit("weight_part", id=id, bones=list(bones))

    def check(self) -> list[Finding]:
        """Errors come first."""
        return [Finding(*row) for row in self._call("check")[0]["findings"]]

    def bake(self) -> bytes:
        """A .pliant file, for `pliant.Rig` or any other player."""
        reply, data = self._call("bake")
        for notice in reply["notices"]:
            warnings.warn(notice, stacklevel=2)
        stream = io.BytesIO(data)
        rig = stream.read(reply["rig_size"])
        pages = [
            _png(Image.frombytes("RGBA", (width, height), stream.read(4 * width * height)))
            for width, height in reply["pages"]
        ]
        return call("add_pages", b"".join([*pages, rig]), sizes=[len(page) for page in pages])[1]

    def _call(self, name: str, more: bytes = b"", **fields: object) -> tuple[dict[str, Any], bytes]:
        text = json.dumps(self.document, allow_nan=False)
        files, _ = call("files", document=text)
        for kind in ("art", "sounds"):
            if missing := [path for path in files[kind] if path not in getattr(self, kind)]:
                raise Error(
                    f"the document names {missing[0]!r}; add that to the character's {kind}"
                )
        pieces = []
        for picture in (self.art[path] for path in files["art"]):
            pieces += [struct.pack("=II", *picture.size), picture.convert("RGBA").tobytes()]
        for sound in (self.sounds[path] for path in files["sounds"]):
            pieces += [struct.pack("=I", len(sound)), sound]
        return call(name, b"".join([*pieces, more]), document=text, **fields)

    def _edit(self, name: str, more: bytes = b"", **fields: object) -> dict[str, Any]:
        reply, _ = self._call(name, more, **fields)
        self.document = json.loads(reply["document"])
        return reply


def _within(folder: Path, path: str) -> Path:
    file = (folder / path).resolve()
    if not file.is_relative_to(folder):
        raise Error(f"{path} is a link that leads out of {folder}; put a copy in its place")
    return file


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
