"""What a character wears and holds, as immutable names and numbers: all that a save has of it."""

from __future__ import annotations

from typing import Any, NamedTuple

from ._colors import Color
from .animation import PlayMode
from .attachment import AttachmentInstance


class Held(NamedTuple):
    """An attachment, by how it differs from its binding. So edits to that reach old saves."""

    name: str
    bound: bool  # false if the script gave the rig
    changes: tuple[tuple[str, Any], ...]
    clip: tuple[str, PlayMode, bool] | None


class Dress(NamedTuple):
    overlays: tuple[str, ...] = ()
    attachments: tuple[Held, ...] = ()
    outline_color: Color | None = None
    outline_width: int = 3
    outline_alpha: float = 1.0
    zoom: float = 1.0
    speed: float = 1.0
    # A Pliant character keeps each of these two while the other changes.
    expression: str | None = None
    clip: tuple[str, bool] | None = None


class Look(NamedTuple):
    """A dress, ready to draw. Later changes don't reach it."""

    dress: Dress
    attachments: tuple[AttachmentInstance, ...]
