"""Art that is worn over or in place of a rig's parts: the content of `overlays.json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ._documents import Json, Library, unless_default, written


@dataclass
class OverlayPart:
    """A picture that moves with one of the rig's parts."""

    part_name: str
    path: str | None = None
    z_delta: int | None = None
    replace: bool = False

    @property
    def effective_z_delta(self) -> int:
        """Unless told, it lies just above its part, or in its place."""
        if self.z_delta is not None:
            return self.z_delta
        return 0 if self.replace else 1

    def get_image_path(self, overlay_name: str) -> str:
        """From the rig's folder."""
        file = f"{self.part_name}.png" if self.path is None else self.path
        return f"overlays/{overlay_name}/{file}"

    def to_dict(self) -> Json | bool:
        """True stands for all the defaults."""
        data = unless_default(
            path=(self.path, None), z_delta=(self.z_delta, None), replace=(self.replace, False)
        )
        return data or True

    @classmethod
    def from_dict(cls, part_name: str, data: Any) -> OverlayPart:
        if data is True:
            return cls(part_name)
        if not isinstance(data, dict):
            raise ValueError(f"the overlay of {part_name!r} is {data!r}; write true or an object")
        return cls(part_name, data.get("path"), data.get("z_delta"), data.get("replace", False))


@dataclass
class Overlay:
    """Putting one on takes off the others of its `slot`."""

    name: str = ""
    parts: dict[str, OverlayPart] = field(default_factory=dict)
    slot: str = ""

    def get_part(self, part_name: str) -> OverlayPart | None:
        return self.parts.get(part_name)

    def covers_part(self, part_name: str) -> bool:
        return part_name in self.parts

    def get_covered_parts(self) -> list[str]:
        return list(self.parts)

    def to_dict(self) -> Json:
        return written(**self.parts) | unless_default(_slot=(self.slot, ""))

    @classmethod
    def from_dict(cls, name: str, data: Json) -> Overlay:
        parts = {key: OverlayPart.from_dict(key, it) for key, it in data.items() if key != "_slot"}
        return cls(name, parts, data.get("_slot", ""))


@dataclass
class OverlayLibrary(Library[Overlay]):
    overlays: dict[str, Overlay] = field(default_factory=dict)

    def _entries(self) -> dict[str, Overlay]:
        return self.overlays

    def add(self, overlay: Overlay) -> None:
        self.overlays[overlay.name] = overlay

    @classmethod
    def from_dict(cls, data: Json) -> OverlayLibrary:
        return cls({name: Overlay.from_dict(name, it) for name, it in data.items()})
