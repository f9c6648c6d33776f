"""Colours, as files and scripts write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Union

Color = Union[str, Sequence[int]]
Rgb = tuple[int, int, int]


def rgb(color: Color) -> Rgb:
    """Ignores an alpha."""
    if isinstance(color, str):
        digits = color.lstrip("#")
        if len(digits) in (3, 4):
            digits = "".join(it * 2 for it in digits)
        if not re.fullmatch("([0-9a-fA-F]{2}){3,4}", digits):
            raise ValueError(f"{color!r} is no colour; write '#rgb', '#rrggbb' or (r, g, b)")
        color = bytes.fromhex(digits)
    return color[0], color[1], color[2]
