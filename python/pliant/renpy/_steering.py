"""The controls, parameters and weights of poses that a script sets."""

from __future__ import annotations

import renpy

from .._errors import finite
from ._wish import Setting, Steering

# What was set in play, and not brought back by a rollback or a load. By tag and setting, it has the
# time of the frame that first showed it. This is not saved.
_news: dict[tuple[str, Setting], float | None] = {}


def set_control(tag: str, control: str, value: float | None) -> None:
    """Holds a control of the character with this image tag at a value. None lets it go."""
    _change(tag, ("control", control), value)


def set_parameter(tag: str, parameter: str, value: float | None = True) -> None:
    """Sets a number or a flag, or fires a trigger. None gives it its first value again."""
    _change(tag, ("parameter", parameter), value)


def set_pose(tag: str, pose: str, weight: float | None = 1) -> None:
    """Adds that much of a pose to the motion. None leaves the pose to the image's attributes."""
    _change(tag, ("pose", pose), weight)


def steering_of(tag: str, now: float) -> Steering:
    """`now` is the time of the frame, in which several figures may have this tag."""
    for key, shown_at in list(_news.items()):
        if key[0] == tag and shown_at is None:
            _news[key] = now
        elif shown_at not in (None, now):
            del _news[key]
    news = frozenset(setting for owner, setting in _news if owner == tag)
    return Steering(_all_values().get(tag, {}), news)


def _all_values() -> dict[str, dict[Setting, float]]:
    return getattr(renpy.store, "_pliant_steering", {})


def _change(tag: str, setting: Setting, value: float | None) -> None:
    """New dictionaries each time, for Ren'Py to save and roll back."""
    values = {it: old for it, old in _all_values().get(tag, {}).items() if it != setting}
    if value is not None:
        values[setting] = float(finite(f"{setting[0]} {setting[1]!r}", value))
    renpy.store._pliant_steering = {**_all_values(), tag: values}
    # A rollback runs the statements before its line again.
    if not renpy.game.after_rollback:
        _news[tag, setting] = None
