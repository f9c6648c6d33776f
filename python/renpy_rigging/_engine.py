"""The package's view of Ren'Py, which need not be there."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Callable

renpy: Any = sys.modules.get("renpy")
RENPY_AVAILABLE = hasattr(renpy, "exports")

if TYPE_CHECKING or not RENPY_AVAILABLE:

    class Displayable:
        """Stands in for Ren'Py's, so that all of the package can be imported anywhere."""

        def __init__(self, **properties: Any) -> None:
            raise RuntimeError("only Ren'Py can show a rig; call this from a game's script")

        def __getstate__(self) -> dict[str, Any]:
            return dict(vars(self))

        def __setstate__(self, state: dict[str, Any]) -> None:
            vars(self).update(state)

    class Revertable:
        """Nothing rolls back outside Ren'Py."""
else:
    Displayable = renpy.display.core.Displayable
    Revertable = renpy.python.RevertableObject


def now() -> float:
    """In seconds."""
    return float(renpy.display.core.get_time()) if RENPY_AVAILABLE else time.time()


def in_init() -> bool:
    return RENPY_AVAILABLE and bool(renpy.game.context().init_phase)


def in_play() -> bool:
    """False while Ren'Py only looks at a statement, which must then have no effect."""
    return RENPY_AVAILABLE and not (
        in_init() or renpy.display.predict.predicting or renpy.game.lint
    )


@contextmanager
def opening_files() -> Iterator[None]:
    """Ren'Py opens no file while it predicts, but only a rig's files say what to predict.

    An import that it refuses would even leave an empty module behind for good.
    """
    predict = renpy.display.predict
    predicting, predict.predicting = predict.predicting, False
    try:
        yield
    finally:
        predict.predicting = predicting


def released() -> bool:
    """Whether this is a game in a player's hands, and not in its author's."""
    if not RENPY_AVAILABLE:
        return False
    developer = renpy.config.developer
    return not (renpy.config.default_developer if developer == "auto" else developer)


def log(message: object) -> None:
    if RENPY_AVAILABLE:
        renpy.exports.write_log("renpy_rigging: %s", message)


def subscribe(callbacks: str, callback: Callable[[], None]) -> None:
    """Adds to a list in `config`, which a reload empties while this module lives on."""
    listed = getattr(renpy.config, callbacks)
    if callback not in listed:
        listed.append(callback)


def savable(callback: Callable[[], None] | None) -> Callable[[], None] | None:
    """Drops a lambda or an inner function, which would make the whole save fail."""
    return None if "<" in getattr(callback, "__qualname__", "") else callback
