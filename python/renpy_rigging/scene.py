"""A background with layers of items and rigs: the content of `scene.json`."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._actions import ActionStepper as ActionStepper
from ._actions import SceneAction as SceneAction
from ._actions import SceneActionStep as SceneActionStep
from ._actions import SceneActionTrack as SceneActionTrack
from ._documents import ONE, ZERO, Document, Json, unless_default, vector, written
from .math2d import Vec2 as Vec2

_Rig = TypeVar("_Rig", bound="_PlacedRig")
_Entry = TypeVar("_Entry", "SceneItem", "SceneCharacter", "SceneAttachment")


@dataclass
class SceneBackground:
    color: str = "#000000"
    image: str | None = None
    image_offset: Vec2 = field(default_factory=Vec2.zero)
    image_scale: float = 1.0

    def to_dict(self) -> Json:
        return written(color=self.color) | unless_default(
            image=(self.image, None),
            image_offset=(self.image_offset, ZERO),
            image_scale=(self.image_scale, 1),
        )

    @classmethod
    def from_dict(cls, data: Json) -> SceneBackground:
        offset, scale = vector(data.get("image_offset", 0)), data.get("image_scale", 1.0)
        return cls(data.get("color", "#000000"), data.get("image"), offset, scale)


@dataclass
class SceneLayer:
    name: str
    z: int = 0

    def to_dict(self) -> Json:
        return written(z=self.z)

    @classmethod
    def from_dict(cls, name: str, data: Json) -> SceneLayer:
        return cls(name, data.get("z", 0))


def _place_from(data: Json, layer: str) -> Json:
    return {
        "layer": data.get("layer", layer),
        "pos": vector(data.get("pos", 0.0)),
        "scale": vector(data.get("scale", 1.0)),
        "rotation": data.get("rotation", 0.0),
        "z_offset": data.get("z_offset", 0),
    }


def _place_of(entry: SceneItem | _PlacedRig) -> Json:
    return written(layer=entry.layer, pos=entry.pos) | unless_default(
        scale=(entry.scale, ONE), rotation=(entry.rotation, 0), z_offset=(entry.z_offset, 0)
    )


@dataclass
class SceneItem:
    """A picture. `pos` is its top left corner or, if it is turned, that of a square around it."""

    name: str
    image: str
    layer: str
    pos: Vec2 = field(default_factory=Vec2.zero)
    scale: Vec2 = field(default_factory=Vec2.one)
    rotation: float = 0.0
    z_offset: int = 0

    def to_dict(self) -> Json:
        return written(name=self.name, image=self.image) | _place_of(self)

    @classmethod
    def from_dict(cls, data: Json) -> SceneItem:
        return cls(data["name"], data["image"], **_place_from(data, "background"))


@dataclass
class _PlacedRig:
    """Its root joint stands at `pos`. It plays its `animation`, or else shows its `pose`."""

    name: str
    source: str
    layer: str
    pos: Vec2 = field(default_factory=Vec2.zero)
    scale: Vec2 = field(default_factory=Vec2.one)
    rotation: float = 0.0  # kept, but not drawn
    z_offset: int = 0
    pose: str = "neutral"
    animation: str | None = None
    animation_loop: bool = True
    overlays: list[str] = field(default_factory=list)
    rig_attachments: list[str] = field(default_factory=list)

    def to_dict(self) -> Json:
        data = written(name=self.name, source=self.source) | _place_of(self)
        return data | unless_default(
            pose=(self.pose, "neutral"),
            animation=(self.animation, None),
            animation_loop=(self.animation_loop, True),
            overlays=(self.overlays, []),
            rig_attachments=(self.rig_attachments, []),
        )

    @classmethod
    def from_dict(cls: type[_Rig], data: Json) -> _Rig:
        return cls(
            data["name"],
            data["source"],
            pose=data.get("pose", "neutral"),
            animation=data.get("animation"),
            animation_loop=data.get("animation_loop", True),
            overlays=list(data.get("overlays", [])),
            rig_attachments=list(data.get("rig_attachments", [])),
            **_place_from(data, "foreground"),
        )


@dataclass
class SceneCharacter(_PlacedRig):
    """The rig of `characters/SOURCE`, placed in a scene."""


@dataclass
class SceneAttachment(_PlacedRig):
    """The rig of `attachments/SOURCE`, placed in a scene."""


@dataclass
class Scene(Document):
    """Paths count from `base_path`."""

    name: str
    canvas_size: Vec2
    background: SceneBackground
    layers: dict[str, SceneLayer] = field(default_factory=dict)
    items: list[SceneItem] = field(default_factory=list)
    characters: list[SceneCharacter] = field(default_factory=list)
    attachments: list[SceneAttachment] = field(default_factory=list)
    base_path: str = ""
    sound: str | None = None
    sound_loop: bool = True
    actions: dict[str, SceneAction] = field(default_factory=dict)

    def get_layer(self, name: str) -> SceneLayer | None:
        return self.layers.get(name)

    def get_items_for_layer(self, layer_name: str) -> list[SceneItem]:
        return [it for it in self.items if it.layer == layer_name]

    def get_characters_for_layer(self, layer_name: str) -> list[SceneCharacter]:
        return [it for it in self.characters if it.layer == layer_name]

    def get_attachments_for_layer(self, layer_name: str) -> list[SceneAttachment]:
        return [it for it in self.attachments if it.layer == layer_name]

    def get_sorted_items(self, layer_name: str | None = None) -> list[tuple[int, SceneItem]]:
        """Back to front, each with its depth. Without a name, those of all layers."""
        return self._by_depth(self.items, layer_name)

    def get_sorted_characters(
        self, layer_name: str | None = None
    ) -> list[tuple[int, SceneCharacter]]:
        return self._by_depth(self.characters, layer_name)

    def get_sorted_attachments(
        self, layer_name: str | None = None
    ) -> list[tuple[int, SceneAttachment]]:
        return self._by_depth(self.attachments, layer_name)

    def _depth(self, entry: SceneItem | _PlacedRig) -> int:
        layer = self.layers.get(entry.layer)
        return (layer.z if layer else 0) + entry.z_offset

    def _by_depth(self, entries: list[_Entry], layer: str | None) -> list[tuple[int, _Entry]]:
        chosen = [(self._depth(it), it) for it in entries if layer in (None, it.layer)]
        return sorted(chosen, key=lambda it: it[0])

    def to_dict(self) -> Json:
        data = written(
            canvas=self.canvas_size,
            background=self.background,
            layers=self.layers,
            items=self.items,
        )
        return data | unless_default(
            characters=(self.characters, []),
            attachments=(self.attachments, []),
            sound=(self.sound, None),
            sound_loop=(self.sound_loop, True),
            actions=(self.actions, {}),
        )

    @classmethod
    def from_dict(cls, data: Json, name: str = "", base_path: str = "") -> Scene:
        def listed(key: str, kind: Any) -> list[Any]:
            return [kind.from_dict(it) for it in data.get(key, [])]

        def named(key: str, kind: Any) -> dict[str, Any]:
            return {title: kind.from_dict(title, it) for title, it in data.get(key, {}).items()}

        return cls(
            name,
            canvas_size=vector(data.get("canvas", (1920, 1080))) * 1.0,
            background=SceneBackground.from_dict(data.get("background", {})),
            layers=named("layers", SceneLayer),
            items=listed("items", SceneItem),
            characters=listed("characters", SceneCharacter),
            attachments=listed("attachments", SceneAttachment),
            base_path=base_path,
            sound=data.get("sound"),
            sound_loop=data.get("sound_loop", True),
            actions=named("actions", SceneAction),
        )

    @classmethod
    def _from_file(cls, data: Json, folder: str) -> Scene:
        return cls.from_dict(data, os.path.basename(folder), folder)
