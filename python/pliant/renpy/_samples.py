"""Reads samples.bin, which src/formats/renpy/samples.cpp writes."""

from __future__ import annotations

import json
import struct
import zlib
from array import array
from functools import lru_cache
from itertools import accumulate, repeat
from operator import add, mul, sub
from typing import Any, NamedTuple

from .._errors import BadFileError
from .._values import BLENDS, Blend, Box
from ._catalog import Catalog, Dress, read
from ._drawing import Vertices, mesh_of

_STAMP = struct.Struct("<iiI4B6f")
_PIXELS_PER_STEP = 1 / 8

# A shape, then pairs of shapes whose differences are added to it.
Form = tuple[int, ...]


class Stamp(NamedTuple):
    """A piece in one frame."""

    form: Form
    piece: int
    order: tuple[int, int]
    numbers: tuple[float, ...]  # its colour in four, then its matrix in six


class Take(NamedTuple):
    run: int  # which of a slot's runs it is
    duration: float
    frames: int
    cues: list[tuple[float, str, float]]  # time, sound and volume
    dials: list[list[float]]  # for each dial, its value in each frame


class Dial(NamedTuple):
    first_run: int
    control: str
    rest: float
    levels: list[float]


class Morph(NamedTuple):
    """A mesh between two forms."""

    mesh: Any
    page: int
    blend: Blend
    dark: tuple[float, ...]
    bounds: Box


class Samples:
    def __init__(self, catalog: Catalog) -> None:
        path = catalog.path("samples.bin")
        try:
            data = zlib.decompress(read(path))
        except zlib.error:
            raise BadFileError(f"{path} is damaged; export the character again") from None
        end = 4 + int.from_bytes(data[:4], "little")
        self._index = json.loads(data[4:end])
        self._bytes = memoryview(data)[end:]
        self._slots = [
            (axes, {tuple(key): runs for key, runs in table})
            for axes, table in self._index["slots"]
        ]

        # A slot's runs are its still, each level of each dial, and then each take.
        run = 1
        self.dials = []
        for control, rest, levels in self._index["dials"]:
            self.dials.append(Dial(run, control, rest, levels))
            run += len(levels)
        names = [(kind, name) for kind in ("clip", "pose") for name in catalog.entries[kind]]
        self.takes = {
            name: Take(run + number, **take)
            for number, (name, take) in enumerate(zip([None, *names], self._index["takes"]))
        }

        self.runs = lru_cache(maxsize=8)(self._runs)
        self.stamps = lru_cache(maxsize=512)(self._stamps)
        self.morph = lru_cache(maxsize=256)(self._morph)
        self._positions = lru_cache(maxsize=256)(self._decode)

    def mesh_number(self, form: Form) -> int:
        return int(self._index["shapes"][form[0]][0])

    def _runs(self, dress: Dress) -> list[list[int]]:
        """For each slot, its runs in this dress."""
        look = [
            next((number for number, name in members if name in getattr(dress, kind)), -1)
            for kind, _, members in self._index["axes"]
        ]
        usual = [number for _, number, _ in self._index["axes"]]
        found = []
        for axes, table in self._slots:
            key = [look[axis] for axis in axes]
            # A slot with too many mixes has only those of one choice.
            for place, axis in enumerate(axes):
                if tuple(key) not in table:
                    key[place] = usual[axis]
            found.append(table[tuple(key)])
        return found

    def _stamps(self, run: int, frame: int) -> tuple[Stamp, ...]:
        offset, frames, width = self._index["runs"][run]
        start = offset + min(frame, frames - 1) * width * _STAMP.size
        rows = _STAMP.iter_unpack(self._bytes[start : start + width * _STAMP.size])
        meshes = self._index["meshes"]
        return tuple(
            Stamp(row[:1], meshes[self.mesh_number(row[:1])][3], row[1:3], row[3:])
            for row in rows
            if row[0] >= 0
        )

    def _array(self, kind: str, offset: int, count: int) -> array[Any]:
        values = array(kind)
        values.frombytes(self._bytes[offset : offset + count * values.itemsize])
        return values

    def _decode(self, form: Form) -> array[float]:
        if len(form) > 1:
            change = map(sub, self._positions(form[-2:-1]), self._positions(form[-1:]))
            return array("f", map(add, self._positions(form[:-2]), change))
        mesh, offset = self._index["shapes"][form[0]]
        start, count = self._index["meshes"][mesh][:2]
        positions = self._array("f", start, 2 * count)
        for axis in (0, 1) if offset is not None else ():
            steps = accumulate(self._array("h", offset + 2 * axis * count, count))
            moves = map(mul, steps, repeat(_PIXELS_PER_STEP))
            positions[axis::2] = array("f", map(add, positions[axis::2], moves))
        return positions

    def _morph(self, one: Form, other: Form) -> Morph:
        """Both are forms of one mesh."""
        start, count, indices, _, page, blend, dark = self._index["meshes"][self.mesh_number(one)]
        first, second = self._positions(one), self._positions(other)
        pairs = array("Q", bytes(16 * count))
        pairs[::2] = self._array("Q", start + 8 * count, count)
        pairs[1::2] = array("Q", second.tobytes())
        vertices = Vertices(first, array("f", pairs.tobytes()))
        both = first + second
        return Morph(
            mesh_of(vertices, self._array("I", start + 16 * count, indices).tobytes()),
            page,
            BLENDS[blend],
            tuple(value / 255 for value in dark),
            Box(min(both[::2]), min(both[1::2]), max(both[::2]), max(both[1::2])),
        )


@lru_cache(maxsize=8)
def load_samples(catalog: Catalog) -> Samples:
    return Samples(catalog)
