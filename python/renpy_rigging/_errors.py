"""Errors that name what is missing, and the nearest things that exist."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

from . import _engine

_MOST_LISTED = 8


def remedy(name: str, names: Iterable[str]) -> str:
    by_lower = {it.lower(): it for it in names}
    near = difflib.get_close_matches(str(name).lower(), by_lower)
    if near:
        return "did you mean " + " or ".join(repr(by_lower[it]) for it in near) + "?"
    if not by_lower:
        return "there are none"
    listed = ", ".join(repr(it) for it in sorted(by_lower.values())[:_MOST_LISTED])
    rest = len(by_lower) - _MOST_LISTED
    return f"choose from {listed}" + (f" and {rest} more" if rest > 0 else "")


def unknown(owner: str, kind: str, name: str, names: Iterable[str]) -> ValueError:
    return ValueError(f"{kind} {name!r} not found in {owner!r}; {remedy(name, names)}")


def complain(error: Exception) -> None:
    """For a slip that the game can survive: stops its author, but never a player."""
    if not _engine.released():
        raise error
    _engine.log(error)
