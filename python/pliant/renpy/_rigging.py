"""Pliant's characters for renpy_rigging, whose RigRenderer keeps what the script has asked for."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import renpy

from ._catalog import FOLDER, Choice, catalog, exported_names
from ._drawing import Outline
from ._stage import Figure
from ._wish import PropAct, Wish


class Exported(NamedTuple):
    name: str

    @property
    def size(self) -> tuple[int, int]:
        return catalog(self.name).size

    @property
    def root(self) -> tuple[float, float]:
        x, y = catalog(self.name).facts["root"]
        return x, y

    def names(self, kind: str) -> list[str]:
        return list(catalog(self.name).entries[kind])

    def group(self, kind: str, name: str) -> str:
        """Its slot, or "" if it shares none."""
        return str(catalog(self.name).entries[kind][name].get("slot", ""))

    def prop_names(self, prop: str, kind: str) -> list[str]:
        return list(catalog(self.name).entries["prop"][prop].get(f"{kind}s", ()))

    def duration(self, clip: str) -> float:
        return float(catalog(self.name).entries["clip"][clip]["duration"])

    def displayable(self, direct: Callable[[], Any]) -> Figure:
        """`direct` gives a renpy_rigging.Direction for each frame."""
        return _Directed(self.name, direct)


def find(folder: str) -> Exported | None:
    """`folder` is that of an exported character, or only its name."""
    path = os.fspath(folder)
    if os.path.isabs(path):
        path = os.path.relpath(path, renpy.config.gamedir)
    name = path.replace("\\", "/").rstrip("/").lower().removeprefix(f"{FOLDER}/")
    return Exported(name) if name in exported_names() else None


class _Directed(Figure):
    def __init__(self, name: str, direct: Callable[[], Any]) -> None:
        super().__init__(name)
        self.direct = direct

    def _key(self, wish: Wish) -> Hashable:
        return self._character, self.direct().key

    def _wish(self) -> Wish:
        """Names that the character no longer has are passed over, so that an old save loads."""
        direction = self.direct()
        entries = self._catalog.entries
        pose = direction.pose if direction.pose in entries["pose"] else None
        clip = direction.clip if direction.clip in entries["clip"] else None
        named = [
            ("expression", None if pose else direction.pose),
            *(("outfit", name) for name in direction.outfits),
            *(("prop", name) for name, *_ in direction.props),
        ]
        choices: list[Choice] = [
            self._catalog.choice(kind, name) for kind, name in named if name in entries[kind]
        ]
        own_loop = entries["clip"][clip]["loop"] if clip else None
        return Wish(
            self._catalog.dress(choices),
            pose,
            clip,
            loop=clip
            and ("once" if not direction.loop else "loop" if own_loop == "once" else None),
            take=direction.take if clip else 0,
            speed=direction.speed,
            flips=(bool(direction.flip_h), bool(direction.flip_v)),
            outline=direction.outline and Outline(*direction.outline),
            prop_acts=tuple(
                self._act(*prop) for prop in direction.props if prop[0] in entries["prop"]
            ),
            weights=tuple(it for it in direction.weights if it[0] in entries["pose"]),
        )

    def _act(self, prop: str, pose: str | None, clip: str | None, loop: bool) -> PropAct:
        entry = self._catalog.entries["prop"][prop]
        return PropAct(
            prop,
            pose if pose in entry["poses"] else None,
            clip if clip in entry["clips"] else None,
            "loop" if loop else "once",
        )
