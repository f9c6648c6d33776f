"""What the classes that stand for JSON documents have in common."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from . import _engine, _files
from .math2d import Vec2

Json = dict[str, Any]
D = TypeVar("D", bound="Document")
T = TypeVar("T")

ZERO = Vec2(0.0, 0.0)
ONE = Vec2(1.0, 1.0)


def vector(value: Sequence[float] | float) -> Vec2:
    """One number serves for both axes."""
    return Vec2(value, value) if isinstance(value, (int, float)) else Vec2.from_tuple(value)


def optional_vector(value: Sequence[float] | float | None) -> Vec2 | None:
    return None if value is None else vector(value)


def plain(value: Any) -> Any:
    """A value as JSON holds it."""
    if isinstance(value, Vec2):
        return [value.x, value.y]
    if isinstance(value, dict):
        return {key: plain(it) for key, it in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(it) for it in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


def written(**values: Any) -> Json:
    return {key: plain(value) for key, value in values.items()}


def unless_default(**pairs: tuple[Any, Any]) -> Json:
    """Each pair is a value and its default."""
    return {key: plain(value) for key, (value, default) in pairs.items() if value != default}


def unless_none(**values: Any) -> Json:
    return {key: plain(value) for key, value in values.items() if value is not None}


def toggles(value: Any) -> dict[str, bool] | None:
    """A list of names turns each of them on."""
    if value is None:
        return None
    return dict(value) if isinstance(value, dict) else dict.fromkeys(value, True)


def parsed(content: bytes, path: str) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise json.JSONDecodeError(f"{path!r}: {error.msg}", error.doc, error.pos) from None
    except UnicodeDecodeError:
        raise ValueError(f"{path!r} is not in UTF-8; save it in that encoding") from None


class Document:
    """The content of one file. It remembers the file, so that a save needs only the path."""

    _origin: tuple[str, bytes] | None = None

    @classmethod
    def load(cls: type[D], path: str, base_path: str = "") -> D:
        """Reads a file. In Ren'Py a relative path counts from the game's folder."""
        path = _files.joined(base_path, path)
        return cls._from_content(_files.read(path), path)

    @classmethod
    def _load_or_empty(cls: type[D], path: str) -> D:
        return cls.load(path) if _files.exists(path) else cls._from_content(b"{}", path)

    @classmethod
    def _from_content(cls: type[D], content: bytes, path: str) -> D:
        data = parsed(content, path)
        try:
            document = cls._from_file(data, os.path.dirname(path))
        except KeyError as error:
            raise ValueError(f"an entry of {path!r} lacks the key {error}; add it") from error
        except (AttributeError, IndexError, TypeError, ValueError) as error:
            raise ValueError(f"{path!r} has a value of the wrong form ({error})") from error
        document._origin = path, content
        return document

    @classmethod
    def _from_file(cls: type[D], data: Json, folder: str) -> D:
        raise NotImplementedError

    def __getstate__(self) -> Json:
        return {key: value for key, value in vars(self).items() if key != "_origin"}


class Library(Document, Generic[T]):
    """Things by name."""

    def _entries(self) -> dict[str, T]:
        raise NotImplementedError

    def get(self, name: str) -> T | None:
        return self._entries().get(name)

    def remove(self, name: str) -> bool:
        """Returns whether it was there."""
        return self._entries().pop(name, None) is not None

    def list_names(self) -> list[str]:
        return list(self._entries())

    def to_dict(self) -> Json:
        return {name: plain(entry) for name, entry in self._entries().items()}

    @classmethod
    def from_dict(cls: type[D], data: Json) -> D:
        raise NotImplementedError

    @classmethod
    def _from_file(cls, data: Json, folder: str) -> Any:
        return cls.from_dict(data)


class Filed(Generic[D]):
    """A document as a save holds it: by its path, unless the game has changed or made it."""

    nosave = ("_document",)  # keeps Ren'Py's search for revertable objects out of it

    def __init__(self, document: D, keep_changes: bool = True) -> None:
        self._document: D | None = document
        self._kind = type(document)
        self._path = _files.in_game(document._origin[0]) if document._origin else ""
        self._keep_changes = keep_changes

    def get(self) -> D:
        """Empty if its file has gone since the save."""
        if self._document is None:
            if not _files.exists(self._path):
                _engine.log(f"a save names {self._path!r}, which is not there")
            self._document = self._kind._load_or_empty(self._path)
        return self._document

    def __getstate__(self) -> Json:
        document = self._document
        if document is None or not self._keep_changes or _is_as_loaded(document):
            return {**vars(self), "_document": None}
        return vars(self)


def _is_as_loaded(document: Document) -> bool:
    if document._origin is None:
        return False
    path, content = document._origin
    return document == document._from_content(content, path)
