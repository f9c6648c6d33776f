"""State that Ren'Py saves and rolls back, even where its owner was made at init.

Ren'Py saves only what it reaches from variables that changed after init. So an owner made at init
gets a key that is the same in every run, and keeps its state under that key in such a variable.
"""

from __future__ import annotations

import os
from typing import Any, Generic, TypeVar

from . import _engine
from ._engine import renpy

T = TypeVar("T")

_STATES = "_rigging_states"
_OWNERS = "_rigging_owners"  # in the store too, so that a reload starts afresh


class Cell(Generic[T], _engine.Revertable):
    """Holds one immutable value, and is saved along with its owner."""

    def __init__(self, value: T) -> None:
        self.key = os.urandom(8).hex()
        self._value = value

    def get(self) -> T:
        return self._value

    def set(self, value: T) -> None:
        self._value = value


class InitCell(Cell[T]):
    """Its own value is the one that init left, with which each new game starts."""

    def get(self) -> T:
        value: T = getattr(renpy.store, _STATES, {}).get(self.key, self._value)
        return value

    def set(self, value: T) -> None:
        if _engine.in_init():
            self._value = value
        else:
            setattr(renpy.store, _STATES, getattr(renpy.store, _STATES, {}) | {self.key: value})


def owners() -> dict[str, Any]:
    """All that were made at init, by key."""
    return vars(renpy.store).get(_OWNERS, {}) if _engine.RENPY_AVAILABLE else {}


def cell_for(owner: object, label: str, value: T) -> Cell[T]:
    """Owners of one label are told apart by the order in which init makes them."""
    if not _engine.in_init():
        return Cell(value)
    known = vars(renpy.store).setdefault(_OWNERS, {})
    cell = InitCell(value)
    cell.key = f"{label}#{sum(key.rpartition('#')[0] == label for key in known)}"
    known[cell.key] = owner
    return cell


class Remembered:
    """Saved as a recipe and a cell. Whatever was made at init comes back as that very object."""

    _cell: Cell[Any]
    nosave: tuple[str, ...]  # what `_follow` sets; Ren'Py's search for revertables skips these too

    def _recipe(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _follow(self, *recipe: Any) -> None:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._cell, InitCell):
            return _revive, (type(self), self._recipe(), self._cell.key)
        rest = {key: value for key, value in vars(self).items() if key not in self.nosave}
        return _revive, (type(self), self._recipe(), None), rest


def _revive(kind: type[Remembered], recipe: tuple[Any, ...], key: str | None) -> Remembered:
    known = owners().get(key or "")
    if isinstance(known, Remembered):
        return known
    owner = kind.__new__(kind)
    owner._follow(*recipe)
    if key:  # the script no longer makes it, but the save has its state
        owner._cell = InitCell(owner._cell.get())
        owner._cell.key = key
    return owner
