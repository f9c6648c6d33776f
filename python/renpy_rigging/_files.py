"""Finds files on disk or, in Ren'Py, anywhere in the game: its folder, archives or app package."""

from __future__ import annotations

import os
import posixpath

from ._engine import RENPY_AVAILABLE, opening_files, renpy
from ._errors import remedy


def joined(base: str, path: str) -> str:
    base, path = os.fspath(base), os.fspath(path)
    return os.path.join(base, path) if base else path


def in_game(path: str, game_directory: str = "") -> str:
    """As Ren'Py's loader wants it: from the game's folder if it lies there, with plain slashes."""
    path = posixpath.normpath(os.fspath(path).replace("\\", "/")) if path else ""
    root = game_directory or (renpy.config.gamedir if RENPY_AVAILABLE else "")
    if root:
        root = in_any_case(root).rstrip("/") + "/"
        if (in_any_case(path) + "/").startswith(root):
            return path[len(root) :]
    return "" if path == "." else path


def in_any_case(path: str) -> str:
    """For comparing paths, as far as the platform ignores case."""
    return posixpath.normpath(os.path.normcase(path).replace("\\", "/"))


def loadable_name(path: str) -> str | None:
    """The name under which Ren'Py loads this file, if it can."""
    name = in_game(path)
    if not RENPY_AVAILABLE or not name:
        return None
    if os.path.isabs(name) and os.path.isfile(name):
        try:
            name = os.path.relpath(name, renpy.config.gamedir).replace("\\", "/")
        except ValueError:  # on another drive
            return None
    return name if renpy.loader.loadable(name) else None


def exists(path: str) -> bool:
    return loadable_name(path) is not None or os.path.isfile(path)


def read(path: str) -> bytes:
    name = loadable_name(path)
    if name is None:
        if not os.path.isfile(path):
            raise missing(path)
        with open(path, "rb") as file:
            return file.read()
    with opening_files(), renpy.loader.load(name) as packed:
        return bytes(packed.read())


def entries(folder: str) -> list[str]:
    """The names of its files and folders, sorted."""
    inside = in_game(folder)
    names = set()
    if RENPY_AVAILABLE:
        prefix = inside.lower() + "/" if inside else ""
        files = (it for it in renpy.exports.list_files() if it.lower().startswith(prefix))
        names = {it[len(prefix) :].partition("/")[0] for it in files}
    if not names and os.path.isdir(folder or "."):
        names = set(os.listdir(folder or "."))
    return sorted(names)


def missing(path: str) -> FileNotFoundError:
    """Suggests names for the first step of the path that leads nowhere."""
    path = in_game(path)
    folder, name = posixpath.split(path)
    while not (names := entries(folder)) and folder.strip("/"):
        folder, name = posixpath.split(folder)
    place = repr(folder) if folder else "the top folder"
    return FileNotFoundError(
        f"file {path!r} not found: {place} has no {name!r}; {remedy(name, names)}"
    )
