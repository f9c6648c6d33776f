"""Calls the authoring layer's shared library, which lies beside the player's."""

from __future__ import annotations

import json
import os
from ctypes import CDLL, CFUNCTYPE, c_char_p, c_size_t, c_void_p, string_at
from functools import cache
from typing import Any

from .._errors import Error, LibraryError
from .._library import FILE_NAME, library_path

TakeReply = CFUNCTYPE(None, c_char_p, c_void_p, c_size_t)


@cache
def _library() -> CDLL:
    name = FILE_NAME.replace("player", "authoring")
    try:
        loaded = CDLL(os.path.join(os.path.dirname(library_path()), name))
    except OSError as error:
        raise LibraryError(
            f"the authoring library can't be loaded ({error}); install the package with pip"
        ) from None
    loaded.pliant_authoring_call.restype = None
    loaded.pliant_authoring_call.argtypes = [c_char_p, c_char_p, c_size_t, TakeReply]
    return loaded


def call(name: str, data: bytes = b"", **fields: object) -> tuple[dict[str, Any], bytes]:
    """The fields and the data of the reply. src/authoring_api/calls.cpp has the calls."""
    replies = []

    def take(text: bytes, address: int | None, size: int) -> None:
        replies.append((text, string_at(address, size) if address else b""))

    request = json.dumps({"call": name, **fields}, allow_nan=False).encode()
    _library().pliant_authoring_call(request, data, len(data), TakeReply(take))
    text, reply_data = replies[0]
    reply = json.loads(text)
    if "error" in reply:
        raise Error(reply["error"])
    return reply, reply_data
