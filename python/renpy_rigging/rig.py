"""A skeleton of joints, and the pictures that hang on it: the content of `rig.json`."""

from __future__ import annotations

import copy
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TYPE_CHECKING

from ._colors import Rgb, rgb
from ._documents import ONE, Document, Json, unless_default, unless_none, vector, written
from .math2d import Transform2D as Transform2D
from .math2d import Vec2 as Vec2

if TYPE_CHECKING:
    from .attachment import AttachmentConfig

_BLACK = (0, 0, 0)
_CANVAS = Vec2(1000, 1400)


def _total_turn(turns: Iterable[float]) -> float:
    """From a joint up to its root, and one by one.

    The last bit counts: a picture whose turns cancel exactly is placed as an unturned one, which
    can be a pixel away from where the least turn puts it.
    """
    return reduce(operator.add, turns, 0.0)


@dataclass
class BorderConfig:
    """A line around the whole figure, in pixels."""

    enabled: bool = False
    width: int = 3
    color: Rgb = _BLACK

    def to_dict(self) -> Json:
        color = "#" + bytes(rgb(self.color)).hex()
        data = written(enabled=self.enabled, width=self.width)
        return data | unless_default(color=(color, "#000000"))

    @classmethod
    def from_dict(cls, data: Json) -> BorderConfig:
        color = rgb(data.get("color", _BLACK))
        return cls(data.get("enabled", False), data.get("width", 3), color)


@dataclass
class Joint:
    """`local_pos` and `rotation` are in the parent's space. The rig computes `world_pos`."""

    name: str
    parent: str | None = None
    local_pos: Vec2 = field(default_factory=Vec2.zero)
    world_pos: Vec2 = field(default_factory=Vec2.zero)
    rotation: float = 0.0

    def to_dict(self) -> Json:
        data = written(parent=self.parent, pos=self.local_pos)
        return data | unless_default(rot=(self.rotation, 0))

    @classmethod
    def from_dict(cls, name: str, data: Json) -> Joint:
        place = vector(data.get("pos", 0))
        return cls(name, data.get("parent"), place, rotation=data.get("rot", 0.0))


@dataclass
class Part:
    """A picture whose pixel `pivot` lies at `pos` in its joint's space."""

    name: str
    image: str
    parent_joint: str
    pos: Vec2 = field(default_factory=Vec2.zero)
    pivot: Vec2 = field(default_factory=Vec2.zero)
    rotation: float = 0.0
    scale: Vec2 = field(default_factory=Vec2.one)
    z: int = 0
    visible: bool = True

    def to_dict(self) -> Json:
        data = written(
            image=self.image,
            parent_joint=self.parent_joint,
            pos=self.pos,
            pivot=self.pivot,
            z=self.z,
        )
        return data | unless_default(
            rot=(self.rotation, 0), scale=(self.scale, ONE), visible=(self.visible, True)
        )

    @classmethod
    def from_dict(cls, name: str, data: Json) -> Part:
        return cls(
            name,
            image=data.get("image", ""),
            parent_joint=data.get("parent_joint", "root"),
            pos=vector(data.get("pos", 0)),
            pivot=vector(data.get("pivot", 0)),
            rotation=data.get("rot", 0.0),
            scale=vector(data.get("scale", 1)),
            z=data.get("z", 0),
            visible=data.get("visible", True),
        )

    def get_world_transform(self, joint_world_pos: Vec2, joint_world_rot: float) -> Transform2D:
        """Its `position` is where the pivot lands."""
        position = joint_world_pos + self.pos.rotated(joint_world_rot)
        return Transform2D(position, joint_world_rot + self.rotation, self.scale, self.pivot)


@dataclass
class Rig(Document):
    """Pictures' paths count from `base_path`."""

    name: str = "unnamed"
    canvas_size: Vec2 = field(default_factory=_CANVAS.copy)
    joints: dict[str, Joint] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)
    base_path: str = ""
    attachment_config: AttachmentConfig | None = None
    border: BorderConfig | None = None
    active_overlays: list[str] = field(default_factory=list)
    slots: list[str] = field(default_factory=list)

    def get_root_joint(self) -> Joint | None:
        """The first one without a parent."""
        return next((it for it in self.joints.values() if it.parent is None), None)

    def get_children(self, joint_name: str) -> list[Joint]:
        return [it for it in self.joints.values() if it.parent == joint_name]

    def get_joint_order(self) -> list[str]:
        """Each joint after its parent. A ring of parents is cut open."""
        order: dict[str, None] = {}
        for name in self.joints:
            line: list[str] = []
            link: str | None = name
            while link in self.joints and link not in order and link not in line:
                line.append(link)
                link = self.joints[link].parent
            for link in reversed(line):
                order[link] = None
        return list(order)

    def update_world_positions(self) -> None:
        """Call it after moving or turning joints."""
        placed: dict[str, Joint] = {}
        for name in self.get_joint_order():
            joint = self.joints[name]
            joint.world_pos = joint.local_pos
            if joint.parent is not None and (parent := placed.get(joint.parent)):
                turn = self.get_world_rotation(joint.parent)
                joint.world_pos = parent.world_pos + joint.local_pos.rotated(turn)
            placed[name] = joint

    def get_world_rotation(self, joint_name: str) -> float:
        """Zero for a joint that the rig doesn't have."""
        line: dict[str, float] = {}
        link: str | None = joint_name
        while link in self.joints and link not in line:
            line[link] = self.joints[link].rotation
            link = self.joints[link].parent
        return _total_turn(line.values())

    def get_parts_sorted_by_z(self) -> list[Part]:
        """Back to front, hidden ones too."""
        return sorted(self.parts.values(), key=lambda it: it.z)

    def get_part_world_transform(self, part_name: str) -> Transform2D | None:
        part = self.parts.get(part_name)
        if part is None or part.parent_joint not in self.joints:
            return None
        place = self.joints[part.parent_joint].world_pos
        return part.get_world_transform(place, self.get_world_rotation(part.parent_joint))

    def to_dict(self) -> Json:
        data = written(
            name=self.name, canvas=self.canvas_size, joints=self.joints, parts=self.parts
        )
        data |= unless_none(attachment=self.attachment_config, border=self.border)
        return data | unless_default(
            active_overlays=(self.active_overlays, []), slots=(self.slots, [])
        )

    @classmethod
    def from_dict(cls, data: Json, name: str = "unnamed", base_path: str = "") -> Rig:
        """A name in `data` wins over `name`."""
        from .attachment import AttachmentConfig  # that module builds on this one

        config, border = data.get("attachment"), data.get("border")
        rig = cls(
            name=data.get("name", name),
            canvas_size=vector(data.get("canvas", _CANVAS.to_tuple())),
            joints={key: Joint.from_dict(key, it) for key, it in data.get("joints", {}).items()},
            parts={key: Part.from_dict(key, it) for key, it in data.get("parts", {}).items()},
            base_path=base_path,
            attachment_config=None if config is None else AttachmentConfig.from_dict(config),
            border=None if border is None else BorderConfig.from_dict(border),
            active_overlays=list(data.get("active_overlays", [])),
            slots=list(data.get("slots", [])),
        )
        rig.update_world_positions()
        return rig

    @classmethod
    def _from_file(cls, data: Json, folder: str) -> Rig:
        return cls.from_dict(data, os.path.basename(folder) or "unnamed", folder)

    def clone(self) -> Rig:
        """A copy that shares nothing that can change."""
        return replace(
            self,
            joints={name: replace(it) for name, it in self.joints.items()},
            parts={name: replace(it) for name, it in self.parts.items()},
            attachment_config=copy.copy(self.attachment_config),
            border=copy.copy(self.border),
            active_overlays=list(self.active_overlays),
            slots=list(self.slots),
        )
