"""What the package raises, and the checks that word it."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

_MOST_NAMES_LISTED = 12
_LARGEST_FLOAT = 3.4028234663852886e38


class Error(Exception):
    """One line with a cause and a remedy."""


class BadFileError(Error, ValueError):
    """The bytes are not a .pliant file that this player reads."""


class UnknownNameError(Error, LookupError):
    """The character has no clip, bone or other thing of that name."""


class ClosedError(Error, ValueError):
    """A rig, actor, crowd or voice was used after its close()."""


class LibraryError(Error, OSError):
    """The player's shared library can't be loaded."""


def unknown_name(what: str, name: object, names: Sequence[str]) -> UnknownNameError:
    def listed(some: Sequence[str]) -> str:
        return ", ".join(map(repr, some))

    # A bone that shares its name is known by its path, which is far from it in spelling.
    nearest = [path for path in names if path.endswith(f"/{name}")]
    nearest = nearest or get_close_matches(str(name).lower(), names)
    if nearest:
        remedy = f"did you mean {' or '.join(map(repr, nearest))}?"
    elif not names:
        remedy = "the character has none"
    elif len(names) <= _MOST_NAMES_LISTED:
        remedy = f"choose from {listed(names)}"
    else:
        rest = len(names) - _MOST_NAMES_LISTED
        remedy = f"choose from {listed(names[:_MOST_NAMES_LISTED])} and {rest} more"
    return UnknownNameError(f"there is no {what} {name!r}; {remedy}")


def index_in(names: Sequence[str], what: str, name: str) -> int:
    if name not in names:
        raise unknown_name(what, name, names)
    return names.index(name)


def finite(what: str, number: float) -> float:
    """The player would ignore any other number without a word."""
    try:
        if abs(number) <= _LARGEST_FLOAT:
            return number
    except TypeError:
        raise TypeError(f"{what} is {number!r}; pass a number") from None
    raise ValueError(f"{what} is {number}; pass a finite number")


def span(what: str, number: float) -> float:
    """Checks a length or a length of time."""
    if finite(what, number) < 0:
        raise ValueError(f"{what} is {number}; pass 0 or more")
    return number
