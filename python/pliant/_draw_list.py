"""All that a renderer sees of a character."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from . import _structs as c
from ._handle import Handle
from ._values import BLENDS, Blend

_Format = Literal["f", "B", "I"]
_ITEM_SIZES = {"f": 4, "B": 1, "I": 4}


class DrawCommand(NamedTuple):
    """A run of triangles that share an atlas page, a blend mode and a dark colour.

    `dark`, from 0 to 255, is what the art's black becomes. It is mostly (0, 0, 0).
    """

    page: int
    first_index: int
    index_count: int
    blend: Blend
    dark: tuple[int, int, int]


class DrawGroup(NamedTuple):
    """A run of commands that is faded or outlined as one picture."""

    first_command: int
    command_count: int
    opacity: float
    outline_width: float
    outline_color: tuple[int, int, int, int]  # not premultiplied


class DrawList(NamedTuple):
    """Draw the commands in order, with no culling.

    The views are flat, read-only windows on the actor's memory, which its next update releases.
    """

    positions: memoryview[float]  # x and y of each vertex
    uvs: memoryview[float]  # u and v, from 0 to 1 across the page
    colors: memoryview[int]  # r, g, b and a, premultiplied
    indices: memoryview[int]  # three for each triangle
    commands: tuple[DrawCommand, ...]
    groups: tuple[DrawGroup, ...]
    revision: int  # changes whenever uvs, colours or indices do


class Lender:
    """Lends the draw list of an actor or a crowd, and takes it back before the memory can move.

    Releasing a view leaves its slices and the arrays made from it alive. They all refer to one
    ctypes object, so while that object exists somebody can still read the memory.
    """

    def __init__(self, owner: Handle, read: Callable[[int], c.DrawList]) -> None:
        self._owner = owner
        self._read = read
        self._views: list[memoryview] = []
        self._memories: list[weakref.ref[object]] = []
        self._list: DrawList | None = None

    def lend(self) -> DrawList:
        if self._list is None:
            raw = self._read(self._owner.pointer)
            self._list = DrawList(
                self._view(raw.positions, 2 * raw.vertex_count, "f"),
                self._view(raw.uvs, 2 * raw.vertex_count, "f"),
                self._view(raw.colors, 4 * raw.vertex_count, "B"),
                self._view(raw.indices, raw.index_count, "I"),
                tuple(map(_command, raw.commands[: raw.command_count])),
                tuple(map(_group, raw.groups[: raw.group_count])),
                raw.revision,
            )
        return self._list

    def take_back(self) -> None:
        self._list = None
        self._views = [view for view in self._views if not _released(view)]
        self._memories = [memory for memory in self._memories if memory() is not None]
        if self._memories:
            raise BufferError(
                "a slice or array of the draw list is still in use; "
                "delete it first, or keep a copy instead"
            )

    def _view(self, address: int | None, count: int, format: _Format) -> memoryview[Any]:
        if not address or not count:
            return memoryview(b"").cast(format)
        memory = (ctypes.c_char * (count * _ITEM_SIZES[format])).from_address(address)
        vars(memory)["owner"] = self._owner  # so that the collector spares it
        view = memoryview(memory).cast("B").cast(format).toreadonly()
        self._memories.append(weakref.ref(memory))
        self._views.append(view)
        return view


def _released(view: memoryview) -> bool:
    try:
        view.release()
    except BufferError:
        return False
    return True


def _command(raw: c.DrawCommand) -> DrawCommand:
    dark = (raw.dark.r, raw.dark.g, raw.dark.b)
    return DrawCommand(raw.page, raw.first_index, raw.index_count, BLENDS[raw.blend], dark)


def _group(raw: c.DrawGroup) -> DrawGroup:
    color = raw.outline_color
    rgba = (color.r, color.g, color.b, color.a)
    return DrawGroup(raw.first_command, raw.command_count, raw.opacity, raw.outline_width, rgba)
