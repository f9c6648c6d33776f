"""Plays Pliant's 2D characters. The host decodes the atlas pages and draws the triangles.

Units are pixels with y down, degrees clockwise and seconds.
"""

from contextlib import suppress

from ._errors import BadFileError, ClosedError, Error, LibraryError, UnknownNameError
from ._values import (
    MAX_MIP_LEVEL,
    Affine,
    Blend,
    Bone,
    Box,
    Clip,
    Control,
    Event,
    EventKind,
    Kind,
    LayerStatus,
    Loop,
    Page,
    Parameter,
    ParameterType,
    Part,
    Property,
)

# Ren'Py on the web has no ctypes, and pliant.renpy does without.
with suppress(ModuleNotFoundError):
    from ._actor import Actor
    from ._crowd import Crowd
    from ._draw_list import DrawCommand, DrawGroup, DrawList
    from ._rig import Rig
    from ._voice import Voice

__all__ = [
    "MAX_MIP_LEVEL",
    "Actor",
    "Affine",
    "BadFileError",
    "Blend",
    "Bone",
    "Box",
    "Clip",
    "ClosedError",
    "Control",
    "Crowd",
    "DrawCommand",
    "DrawGroup",
    "DrawList",
    "Error",
    "Event",
    "EventKind",
    "Kind",
    "LayerStatus",
    "LibraryError",
    "Loop",
    "Page",
    "Parameter",
    "ParameterType",
    "Part",
    "Property",
    "Rig",
    "UnknownNameError",
    "Voice",
]
