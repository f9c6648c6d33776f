"""Many actors at once."""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import Array, c_void_p
from operator import index

from . import _structs as c
from ._actor import Actor
from ._draw_list import DrawList, Lender
from ._errors import span
from ._handle import Closing, Handle
from ._library import OUT_OF_MEMORY, check, library
from ._values import Event


class Crowd(Closing):
    """Updates actors on several threads, and draws them as one. Each call names the actors."""

    def __init__(self, threads: int = 1) -> None:
        """The caller's thread is one of them. 0 is one for each core."""
        if index(threads) < 0:
            raise ValueError(f"a crowd can't have {threads} threads; give 1 or more, or 0 for all")
        pointer = library().pliant_crowd_create(threads)
        if not pointer:
            check(OUT_OF_MEMORY)
        self._handle = Handle("crowd", pointer, library().pliant_crowd_destroy)
        merged = self._merged = c.DrawList()
        self._lender = Lender(self._handle, lambda _: merged)

    def update(self, actors: Sequence[Actor], seconds: float) -> list[list[Event]]:
        """Does each actor's update(), bound skins last, and returns each one's events."""
        span("seconds", seconds)
        pointers = _pointers(actors)
        if len(set(pointers)) < len(actors):
            raise ValueError("an actor is in the list twice; list each once")
        for actor in actors:
            actor._own_lender("update").take_back()
        check(library().pliant_crowd_update(self._handle.pointer, pointers, len(actors), seconds))
        return [actor._events() for actor in actors]

    def merge(self, actors: Sequence[Actor]) -> DrawList:
        """One list for actors that share their pages. It holds until the next merge or close."""
        self._lender.take_back()
        crowd = self._handle.pointer
        check(library().pliant_crowd_merge(crowd, _pointers(actors), len(actors), self._merged))
        return self._lender.lend()

    def close(self) -> None:
        """Ends its threads now, and not when it is collected."""
        self._lender.take_back()
        self._handle.close()


def _pointers(actors: Sequence[Actor]) -> Array[c_void_p]:
    return (c_void_p * len(actors))(*(actor._handle.pointer for actor in actors))
