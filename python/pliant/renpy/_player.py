"""Chooses between the player's library, where the game can load it, and the samples."""

from __future__ import annotations

import os
import sys
import zlib
from functools import cache

import renpy

from .._errors import Error
from ._catalog import read
from ._sampled import SampledBody
from ._wish import Body

LIBRARIES = "python-packages/pliant/lib"


def _platform() -> str:
    if renpy.mobile or renpy.emscripten:
        return "none"
    if sys.platform == "win32":
        return "windows-x64"
    processor = {"x86_64": "x64", "aarch64": "arm64"}.get(os.uname().machine, os.uname().machine)
    return f"{'macos' if sys.platform == 'darwin' else 'linux'}-{processor}"


def _on_disk(path: str) -> str:
    """No system loads a library from an archive, so one in there is copied beside the saves."""
    loose = os.path.join(renpy.config.gamedir, path)
    if os.path.exists(loose):
        return loose
    data = read(path)
    copy = os.path.join(renpy.config.savedir, f"{zlib.crc32(data):08x}-{os.path.basename(path)}")
    if not os.path.exists(copy):
        os.makedirs(renpy.config.savedir, exist_ok=True)
        unfinished = f"{copy}.{os.getpid()}"
        with open(unfinished, "wb") as file:
            file.write(data)
        os.replace(unfinished, copy)
    return copy


@cache
def body_type() -> type[Body]:
    """First called at init, since an import fails for good while Ren'Py predicts."""
    try:
        from .. import _library
        from ._posed import PosedBody

        if not os.environ.get("PLIANT_LIBRARY"):
            _library.usual_path = _on_disk(f"{LIBRARIES}/{_platform()}/{_library.FILE_NAME}")
        _library.library()
    except (ImportError, OSError, Error) as error:
        renpy.display.log.write("Pliant plays from samples: %s", error)
        return SampledBody
    return PosedBody
