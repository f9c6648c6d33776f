"""The life of a native object."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn, TypeVar

from ._errors import ClosedError

_Self = TypeVar("_Self")


class Closing:
    """A `with` block closes it."""

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Handle:
    """A pointer that is destroyed once, by close() or by the collector, and never used after."""

    def __init__(
        self,
        what: str,
        pointer: int,
        destroy: Callable[[int], None] | None = None,
        owner: Handle | None = None,
    ) -> None:
        self._what = what
        self._pointer = pointer
        self._destroy = destroy
        self._owner = owner

    @property
    def pointer(self) -> int:
        if not (self._pointer if self._owner is None else self._owner.pointer):
            raise ClosedError(f"the {self._what} is closed; close it only after its last use")
        return self._pointer

    def borrow(self, pointer: int) -> Handle:
        """A handle to something inside this one. It keeps this alive, and closes with it."""
        return Handle(self._what, pointer, owner=self)

    def close(self) -> None:
        if self._destroy is not None and self._pointer:
            pointer, self._pointer = self._pointer, 0
            self._destroy(pointer)

    def __del__(self) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        # A copy would destroy the pointer again, and a saved one would point at nothing.
        raise TypeError(f"a pliant {self._what} can't be copied or pickled; make a new one")
