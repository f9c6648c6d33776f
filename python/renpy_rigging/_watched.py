"""A list and a dictionary that report each change, since scripts edit a character's in place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Callable, TypeVar

T = TypeVar("T")


class WatchedList(list[T]):
    def __init__(self, content: Iterable[T], report: Callable[[list[T]], None]) -> None:
        super().__init__(content)
        self._report = report

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (list(self),)  # a copy, or a saved one, belongs to nobody


class WatchedDict(dict[str, T]):
    def __init__(self, content: dict[str, T], report: Callable[[dict[str, T]], None]) -> None:
        super().__init__(content)
        self._report = report

    def __reduce_ex__(self, protocol: Any) -> Any:
        return dict, (dict(self),)


def _watch(kind: type, methods: str) -> None:
    def reported(change: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Any, *arguments: Any, **keywords: Any) -> Any:
            result = change(self, *arguments, **keywords)
            self._report(self)
            return result

        return method

    for name in f"__setitem__ __delitem__ clear pop {methods}".split():
        setattr(kind, name, reported(getattr(kind, name)))


_watch(WatchedList, "__iadd__ append extend insert remove reverse sort")
_watch(WatchedDict, "__ior__ popitem setdefault update")
