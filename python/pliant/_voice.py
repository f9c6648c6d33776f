"""Lip sync."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from ctypes import c_float
from operator import index

from ._errors import finite
from ._handle import Closing, Handle
from ._library import OUT_OF_MEMORY, check, library

_SAMPLE_RATES = range(1000, 768001)
_CHANNEL_COUNTS = range(1, 65)

# What is subtracted from a whole-number sample of each array type, and what it is then divided by.
_INTEGER_SCALES = {"h": (0, 2**15), "i": (0, 2**31), "b": (0, 2**7), "B": (2**7, 2**7)}


class Voice(Closing):
    """Turns sound into values for mouth_open and mouth_shape. It is for one thread at a time."""

    def __init__(self, sample_rate: int, channel_count: int = 1) -> None:
        if index(sample_rate) not in _SAMPLE_RATES or index(channel_count) not in _CHANNEL_COUNTS:
            raise ValueError(
                f"a voice can't hear {channel_count} channels at {sample_rate} Hz; "
                "give 1 to 64, at 1000 to 768000 Hz"
            )
        pointer = library().pliant_voice_create(sample_rate, channel_count)
        if not pointer:
            check(OUT_OF_MEMORY)
        self._handle = Handle("voice", pointer, library().pliant_voice_destroy)
        self._channel_count = channel_count

    def set_sensitivity(self, sensitivity: float) -> None:
        """From 0, for a noisy room, to 1, at which whispers count. It starts at 0.5."""
        sensitivity = finite("the sensitivity", sensitivity)
        library().pliant_voice_set_sensitivity(self._handle.pointer, sensitivity)

    def hear(self, samples: Iterable[float]) -> None:
        """The next samples, with the channels interleaved.

        Floats run from -1 to 1. An array of whole numbers, such as array("h"), uses its full range.
        """
        floats = _as_floats(samples)
        shared = (c_float * len(floats)).from_buffer(floats)
        library().pliant_voice_hear(self._handle.pointer, shared, len(floats))

    @property
    def mouth_open(self) -> float:
        """From 0, shut, to 1."""
        return float(library().pliant_voice_mouth_open(self._handle.pointer))

    @property
    def mouth_shape(self) -> float:
        """From -1, round as in "oo", to 1, wide as in "ee"."""
        return float(library().pliant_voice_mouth_shape(self._handle.pointer))

    def level(self, channel: int = 0) -> float:
        """For a meter: a channel's recent peak, from 0 at -60 dB to 1 at full scale."""
        if channel not in range(self._channel_count):
            raise IndexError(f"there is no channel {channel}; pass 0 to {self._channel_count - 1}")
        return float(library().pliant_voice_level(self._handle.pointer, channel))

    def close(self) -> None:
        """Frees the voice now, and not when it is collected."""
        self._handle.close()


def _as_floats(samples: Iterable[float]) -> array[float]:
    if isinstance(samples, (bytes, bytearray)):
        raise TypeError(
            "bytes don't say what their samples are; for 16 bits, pass array('h', data)"
        )
    try:
        view = memoryview(samples)  # type: ignore[arg-type]
    except TypeError:
        return array("f", samples)
    kind = view.format.lstrip("@=<")
    if kind == "l" and view.itemsize == 4:  # NumPy's int32, on Windows
        kind = "i"
    if kind not in ("f", "d", *_INTEGER_SCALES):
        raise TypeError(f"samples of type {view.format!r} can't be heard; pass floats")
    if kind == "f":
        return array("f", view.tobytes())
    middle, scale = _INTEGER_SCALES.get(kind, (0, 1))
    return array("f", [(sample - middle) / scale for sample in array(kind, view.tobytes())])
