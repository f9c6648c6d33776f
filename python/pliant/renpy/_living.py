"""A character as an image, whose attributes choose its expression, dress and clip."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import renpy

from .._errors import Error, unknown_name
from ._catalog import Choice, catalog
from ._stage import Figure
from ._wish import Wish

# Attributes that a save has, and the character no longer.
_forgiven: set[tuple[str, str]] = set()


class Living(Figure):
    """An exported character, such as `image boss = Living("hero", "coat", yanchor=0.9)`.

    Each has an image of its own name already. The attributes given here are its usual ones.
    """

    _duplicatable = True
    nosave = (*Figure.nosave, "_known_wish")
    _known_wish: Wish | None = None

    _declined: frozenset[str] = frozenset()
    _declined_for: str | None = None

    def __init__(self, name: str, *attributes: str, **properties: Any) -> None:
        super().__init__(name, **properties)
        self._attributes = self._checked(attributes, name)

    def _decline(self, tag: str, attributes: Iterable[str]) -> None:
        """Leaves these to the other images of its tag."""
        self._declined_for, self._declined = tag, frozenset(attributes)

    def _wish(self) -> Wish:
        if self._known_wish is None:
            table = self._catalog.attributes
            choices = [table[word] for word in self._attributes if word in table]
            names = {choice.kind: choice.name for choice in choices}
            dress = self._catalog.dress(choices)
            self._known_wish = Wish(
                dress, names.get("pose"), names.get("clip"), gesture=names.get("gesture")
            )
        return self._known_wish

    def _checked(self, attributes: Sequence[str], image: str) -> tuple[str, ...]:
        table = catalog(self._character).attributes
        chosen: dict[object, str] = {}
        for word in attributes:
            if word in table:
                rival = chosen.setdefault(table[word].group, word)
                if rival != word and not renpy.game.after_rollback:
                    raise Error(f"{image} can't be both {rival!r} and {word!r}; choose one")
            elif renpy.game.after_rollback:
                _forgiven.add((self._character, word))
            elif (self._character, word) not in _forgiven:
                raise unknown_name(f"attribute of {image} called", word, list(table))
        return tuple(chosen.values())

    def _offered(self, tag: str) -> dict[str, Choice]:
        declined = self._declined if tag == self._declined_for else ()
        return {word: it for word, it in self._catalog.attributes.items() if word not in declined}

    # Ren'Py's protocol for images that take attributes.

    def _duplicate(self, args: Any) -> Living:
        if not (args and args.args) and not self._duplicatable:
            return self
        copy: Living = self._copy(args)
        added = [word for word in args.args if not word.startswith("-")] if args else []
        copy._attributes = self._attributes + self._checked(added, self._character)
        copy._duplicatable = False
        return copy

    def _choose_attributes(
        self, tag: str, required: Iterable[str], optional: Iterable[str] | None
    ) -> tuple[str, ...] | None:
        """A gesture doesn't stay, or each later `show` would make it again."""
        offered = self._offered(tag)
        if any(word not in offered for word in required):
            return None
        kept = [word for word in optional or () if word in offered]
        kept = [word for word in kept if offered[word].kind != "gesture"]
        chosen = {offered[word].group: word for word in [*kept, *required]}.values()
        return tuple(word for word in offered if word in chosen)

    def _list_attributes(self, tag: str, attributes: Iterable[str]) -> list[str]:
        offered = self._offered(tag)
        taken = {offered[word].group: word for word in attributes if word in offered}
        return [word for word, choice in offered.items() if taken.get(choice.group, word) == word]
