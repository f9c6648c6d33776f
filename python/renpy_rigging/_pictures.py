"""Finds a rig's pictures, and what they cover."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _files, _png
from ._engine import RENPY_AVAILABLE, renpy
from ._painting import Box, Rect
from ._posing import Piece
from .math2d import Vec2, _times


class Pictures:
    """Looks each one up once."""

    def __init__(self, prefix: str = "", game_directory: str = "") -> None:
        self._prefix, self._game_directory = prefix, game_directory
        self._images: dict[tuple[str, str], Any] = {}
        self._boxes: dict[str, Box | None] = {}

    def path(self, folder: str, file: str) -> str:
        """The first place where it is, or else the one where it should be."""
        path = _files.joined(folder, file)
        inside = _files.in_game(path, self._game_directory)
        prefix = self._prefix if inside == _files.in_game(path) else ""
        places = [prefix + inside, _files.joined(prefix, inside), path]
        return next((it for it in places if _files.exists(it)), places[0] if prefix else path)

    def find(self, folder: str, file: str) -> Any:
        """Ren'Py's image, or None."""
        if (folder, file) not in self._images:
            name = _files.loadable_name(self.path(folder, file))
            self._images[folder, file] = name and renpy.display.im.Image(name)
        return self._images[folder, file]

    def get(self, folder: str, file: str) -> Any:
        image = self.find(folder, file)
        if image is None:
            raise _files.missing(self.path(folder, file))
        return image

    def bounds(self, pieces: Iterable[Piece]) -> Rect | None:
        """Around the rectangles of their pixels that aren't transparent."""
        corners = []
        for piece in pieces:
            path = self.path(piece.folder, piece.file)
            if path not in self._boxes:
                self._boxes[path] = _covered(path) if _files.exists(path) else None
            if box := self._boxes[path]:
                corners += [_landed(piece, Vec2(x, y)) for x in box[::2] for y in box[1::2]]
        if not corners:
            return None
        left, top = min(it.x for it in corners), min(it.y for it in corners)
        return left, top, max(it.x for it in corners) - left, max(it.y for it in corners) - top


def _landed(piece: Piece, pixel: Vec2) -> Vec2:
    arm = _times(pixel - piece.pivot, Vec2(piece.x_scale, piece.y_scale))
    return Vec2(piece.x, piece.y) + arm.rotated(piece.rotation)


def _covered(path: str) -> Box | None:
    content = _files.read(path)
    if RENPY_AVAILABLE:
        surface = renpy.display.im.cache.get(renpy.display.im.Data(content, path))
        x, y, width, height = surface.get_bounding_rect()
        return (x, y, x + width, y + height) if width and height else None
    if not content.startswith(_png.SIGNATURE):
        raise ValueError(f"{path!r} is no PNG; only Ren'Py can measure other pictures")
    return _png.covered(content)
