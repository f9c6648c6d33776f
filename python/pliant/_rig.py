"""A baked character."""

from __future__ import annotations

import os
from ctypes import byref, c_void_p, create_string_buffer, string_at

from ._errors import BadFileError, index_in, unknown_name
from ._handle import Closing, Handle
from ._library import check, library
from ._values import KINDS, LOOPS, PARAMETER_TYPES, Bone, Box, Clip, Control, Kind, Page, Parameter

_MESSAGE_SIZE = 1024
_LONGEST_LETTER = 4  # in bytes; a message is cut between letters


class Rig(Closing):
    """A character that never changes, shared by any number of actors on any threads."""

    def __init__(self, file: bytes | bytearray | memoryview) -> None:
        """Copies and validates the bytes of a .pliant file."""
        if isinstance(file, (str, os.PathLike)):
            raise TypeError("Rig() takes a file's bytes; for a path, call Rig.load()")
        data = file if isinstance(file, bytes) else memoryview(file).tobytes()
        pointer = c_void_p()
        message = create_string_buffer(_MESSAGE_SIZE)
        status = library().pliant_rig_load(data, len(data), byref(pointer), message, len(message))
        check(status, message.value)
        self._adopt(_owned(pointer))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Rig:
        """Reads a .pliant file."""
        if os.path.isdir(path):
            remedy = "bake it first, with `pliant export --to baked`"
            raise BadFileError(f"{os.fspath(path)}: this is a folder; {remedy}")
        with open(path, "rb") as file:
            try:
                return Rig(file.read())
            except BadFileError as error:
                raise BadFileError(f"{os.fspath(path)}: {error}") from None

    def with_clips_of(self, other: Rig) -> tuple[Rig, list[str]]:
        """A new rig that has the other's clips too, and a line for each track left out.

        Tracks bind by name, and a clip takes the place of one of the same name.
        """
        if not isinstance(other, Rig):
            raise TypeError(f"with_clips_of() takes a Rig, not {type(other).__name__}")
        size = _MESSAGE_SIZE
        while True:
            pointer = c_void_p()
            message = create_string_buffer(size)
            status = library().pliant_rig_with_clips_of(
                self._handle.pointer, other._handle.pointer, byref(pointer), message, size
            )
            check(status, message.value)
            handle = _owned(pointer)
            if len(message.value) < size - _LONGEST_LETTER:
                return Rig._of(handle), message.value.decode().splitlines()
            size *= 16  # the lines were cut to fit

    def close(self) -> None:
        """Lets go of the rig now, and not when it is collected. Its actors play on."""
        self._handle.close()

    def names(self, kind: Kind) -> tuple[str, ...]:
        """Such as names("clip"). Bones that share a name have a path: "arm_left/hand"."""
        return self._names[index_in(KINDS, "kind", kind)]

    @property
    def canvas(self) -> Box:
        """The area that the character was drawn on."""
        box = library().pliant_rig_canvas(self._handle.pointer)
        return Box(box.min.x, box.min.y, box.max.x, box.max.y)

    def pages(self) -> list[Page]:
        """The atlas, props included, in the order that draw commands count it."""
        rig = self._handle.pointer
        count = library().pliant_rig_page_count(rig)
        pages = (library().pliant_rig_page(rig, index) for index in range(count))
        return [Page(page.width, page.height, string_at(page.png, page.png_size)) for page in pages]

    def sound(self, name: str) -> bytes:
        """A WAV, Ogg, MP3 or FLAC file."""
        sound = library().pliant_rig_sound(self._handle.pointer, self._find("sound", name))
        return string_at(sound.file, sound.file_size)

    def bone(self, name: str) -> Bone:
        bone = library().pliant_rig_bone(self._handle.pointer, self._find("bone", name))
        return Bone(bone.name.decode(), self._name("bone", bone.parent), (bone.tip.x, bone.tip.y))

    def clip(self, name: str) -> Clip:
        clip = library().pliant_rig_clip(self._handle.pointer, self._find("clip", name))
        return Clip(clip.name.decode(), clip.duration, LOOPS[clip.loop])

    def control(self, name: str) -> Control:
        control = library().pliant_rig_control(self._handle.pointer, self._find("control", name))
        return Control(control.name.decode(), control.min, control.max, control.rest)

    def parameter(self, name: str) -> Parameter:
        raw = library().pliant_rig_parameter(self._handle.pointer, self._find("parameter", name))
        return Parameter(raw.name.decode(), PARAMETER_TYPES[raw.type], raw.value, raw.min, raw.max)

    # For the package's own use.

    @staticmethod
    def _of(handle: Handle, names: list[tuple[str, ...]] | None = None) -> Rig:
        rig = Rig.__new__(Rig)
        rig._adopt(handle, names)
        return rig

    def _adopt(self, handle: Handle, names: list[tuple[str, ...]] | None = None) -> None:
        self._handle = handle
        self._names = names or [_read_names(handle.pointer, kind) for kind in range(len(KINDS))]

    def _find(self, kind: Kind, name: object) -> int:
        index = -1
        if isinstance(name, str) and "\0" not in name:
            text = name.encode(errors="replace")
            index = library().pliant_rig_find(self._handle.pointer, KINDS.index(kind), text)
        if index < 0:
            raise unknown_name(kind, name, self.names(kind))
        return index

    def _name(self, kind: Kind, index: int) -> str | None:
        return self.names(kind)[index] if index >= 0 else None


def _owned(pointer: c_void_p) -> Handle:
    return Handle("rig", pointer.value or 0, library().pliant_rig_destroy)


def _read_names(rig: int, kind: int) -> tuple[str, ...]:
    count = library().pliant_rig_count(rig, kind)
    return tuple(library().pliant_rig_name(rig, kind, index).decode() for index in range(count))
