"""Finds a rig's pictures, and what they cover."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable
from typing import Any

from . import _files
from ._engine import RENPY_AVAILABLE, renpy
from ._painting import Box, Rect
from ._posing import Piece
from .math2d import Vec2, _times

_CHANNELS_WITH_ALPHA = {4: 2, 6: 4}  # by PNG's colour type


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
    if RENPY_AVAILABLE:
        surface = renpy.display.im.cache.get(renpy.display.im.Data(_files.read(path), path))
        x, y, width, height = surface.get_bounding_rect()
        return (x, y, x + width, y + height) if width and height else None
    return _covered_in_png(_files.read(path))


def _covered_in_png(png: bytes) -> Box | None:
    """Only plain 8-bit alpha is read. Any other picture counts as solid."""
    width, height, depth, kind, _, _, interlaced = struct.unpack_from(">IIBBBBB", png, 16)
    if depth != 8 or interlaced or kind not in _CHANNELS_WITH_ALPHA:
        return 0, 0, width, height
    packed, at = b"", 8
    while at < len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8 : at + 8 + length] if name == b"IDAT" else b""
        at += length + 12
    data, step = zlib.decompress(packed), _CHANNELS_WITH_ALPHA[kind]
    stride, row, spans = 1 + width * step, bytes(width), []
    for y, start in enumerate(range(0, height * stride, stride)):
        row = _unfiltered(data[start], data[start + step : start + stride : step], row)
        if right := len(row.rstrip(b"\0")):
            spans.append((width - len(row.lstrip(b"\0")), y, right))
    if not spans:
        return None
    return min(it[0] for it in spans), spans[0][1], max(it[2] for it in spans), spans[-1][1] + 1


def _unfiltered(method: int, row: bytes, above: bytes) -> bytes:
    """One channel of one row."""
    result = bytearray()
    left = corner = 0
    for value, up in zip(row, above):
        guess = (0, left, up, (left + up) // 2, left + up - corner)[method]
        if method == 4:
            guess = min((abs(guess - it), i, it) for i, it in enumerate((left, up, corner)))[2]
        left, corner = (value + guess) % 256, up
        result.append(left)
    return bytes(result)
