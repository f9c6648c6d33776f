"""What a PNG covers, for tools that use the package without Ren'Py and its decoders."""

from __future__ import annotations

import struct
import zlib

from ._painting import Box

SIGNATURE = b"\x89PNG"

_CHANNELS_WITH_ALPHA = {4: 2, 6: 4}  # by colour type


def covered(png: bytes) -> Box | None:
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
