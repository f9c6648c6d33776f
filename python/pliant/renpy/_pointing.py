"""What a script has characters look and aim at."""

from __future__ import annotations

from typing import Any, NamedTuple, Union

import renpy

from .._errors import finite, unknown_name
from ._catalog import Catalog
from ._wish import Point

_MOUSE = "mouse"
_Target = Union[Point, str, None]


class Targets(NamedTuple):
    look: _Target = None
    aim: _Target = None
    limb: str | None = None


def look(tag: str, at: _Target = _MOUSE) -> None:
    """Has the eyes of the character with this image tag follow "mouse", or a point of the screen
    such as (640, 100). None lets them go.
    """
    _change(tag, look=_checked(at))


def aim(tag: str, at: _Target = _MOUSE, limb: str | None = None) -> None:
    """The same for an arm. `limb` is a constraint or a bone; without one, it is the constraint
    "aim" or else the nearer arm.
    """
    _change(tag, aim=_checked(at), limb=limb)


def targets_of(tag: str, catalog: Catalog) -> Targets:
    targets = Targets(*_all_targets().get(tag, ()))
    limbs = catalog.facts["limbs"]
    if targets.limb and not any(targets.limb in names for names in limbs.values()):
        if renpy.config.developer:
            raise unknown_name("limb", targets.limb, [*limbs["constraint"], *limbs["bone"]])
        return targets._replace(limb=None)
    return targets


def point_in(picture: Any, target: Point | str) -> Point | None:
    """Where the target was within a render of the last frame, through all transforms around it."""
    point = renpy.exports.get_mouse_pos() if target == _MOUSE else target
    screen = getattr(renpy.game.interface, "surftree", None)  # none before the first frame
    return _find(picture, screen, *point) if picture is not None and screen is not None else None


def _find(picture: Any, render: Any, x: float, y: float) -> Point | None:
    if render is picture:
        return x, y
    for child, left, top, *_ in getattr(render, "children", ()):
        inner = x - left, y - top
        found = _find(
            picture, child, *(render.forward.transform(*inner) if render.forward else inner)
        )
        if found:
            return found
    return None


def _checked(at: _Target) -> _Target:
    if at is None or at == _MOUSE:
        return at
    if isinstance(at, str) or len(at) != 2:
        raise ValueError(f'the target is {at!r}; pass "mouse", a point (x, y) or None')
    return finite("x", at[0]), finite("y", at[1])


def _all_targets() -> dict[str, tuple[Any, ...]]:
    return getattr(renpy.store, "_pliant_targets", {})


def _change(tag: str, **changes: Any) -> None:
    """A new dictionary of plain tuples each time, for Ren'Py to save and roll back."""
    changed = Targets(*_all_targets().get(tag, ()))._replace(**changes)
    renpy.store._pliant_targets = {**_all_targets(), tag: tuple(changed)}
