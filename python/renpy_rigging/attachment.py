"""Rigs that another rig holds, such as weapons: the content of `attachments.json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._documents import ONE, ZERO, Json, Library, unless_default, vector, written
from .animation import AnimationLibrary, AnimationPlayer, PlayMode, _to_play
from .math2d import Transform2D as Transform2D
from .math2d import Vec2 as Vec2
from .math2d import _times
from .pose import PoseLibrary
from .rig import Rig

if TYPE_CHECKING:
    from ._wardrobe import Wardrobe


@dataclass
class AttachmentConfig:
    """The `attachment` block of a `rig.json`: how that rig likes to be held."""

    is_attachment: bool = False
    default_attach_joint: str | None = None
    inherit_rotation: bool = True
    inherit_scale: bool = False  # joints have no scale, so this changes nothing
    z_offset: int = 0
    slot: str = ""

    def to_dict(self) -> Json:
        return written(is_attachment=self.is_attachment) | _changed(self)

    @classmethod
    def from_dict(cls, data: Json) -> AttachmentConfig:
        return cls(**_known(cls, data))


@dataclass
class AttachmentPoseState:
    """What a pose of the host asks of one attachment."""

    pose: str = "neutral"
    visible: bool = True
    host_joint: str | None = None

    def to_dict(self) -> Json:
        return _changed(self)

    @classmethod
    def from_dict(cls, data: Json) -> AttachmentPoseState:
        return cls(**_known(cls, data))

    def is_default(self) -> bool:
        return self == AttachmentPoseState()


@dataclass
class AttachmentBinding:
    """Where an attachment's folder is, and how it sits in the space of the host's joint."""

    path: str = ""
    default_joint: str = ""
    pos: Vec2 = field(default_factory=Vec2.zero)
    rot: float = 0.0
    z_offset: int = 0
    scale: Vec2 = field(default_factory=Vec2.one)
    slot: str = ""

    def to_dict(self) -> Json:
        return written(path=self.path, default_joint=self.default_joint) | _changed(self)

    @classmethod
    def from_dict(cls, data: Json) -> AttachmentBinding:
        vectors: Json = {key: vector(data[key]) for key in ("pos", "scale") if key in data}
        return cls(**_known(cls, data) | vectors)


def _changed(record: Any) -> Json:
    """For a record whose keys are the names of its fields."""
    defaults = vars(type(record)())
    return unless_default(**{key: (getattr(record, key), it) for key, it in defaults.items()})


def _known(kind: Any, data: Json) -> Json:
    return {key: value for key, value in data.items() if key in kind.__dataclass_fields__}


@dataclass
class AttachmentLibrary(Library[AttachmentBinding]):
    bindings: dict[str, AttachmentBinding] = field(default_factory=dict)

    def _entries(self) -> dict[str, AttachmentBinding]:
        return self.bindings

    def add(self, name: str, binding: AttachmentBinding) -> None:
        self.bindings[name] = binding

    @classmethod
    def from_dict(cls, data: Json) -> AttachmentLibrary:
        return cls({name: AttachmentBinding.from_dict(it) for name, it in data.items()})


@dataclass
class AttachmentInstance:
    """One that a character holds. Changes to its fields are shown, saved and rolled back.

    With `animation_sync`, it plays any animation of its own whose name the host's has.
    """

    name: str = ""
    attachment_rig: Rig | None = None
    attachment_poses: PoseLibrary | None = None
    attachment_animations: AnimationLibrary | None = None
    host_joint: str = ""
    current_pose: str = "neutral"
    animation_sync: bool = True
    visible: bool = True
    z_offset: int = 0
    pos_offset: Vec2 | None = None
    rot_offset: float = 0.0
    scale_offset: Vec2 = field(default_factory=Vec2.one)
    slot: str = ""
    _player: AnimationPlayer | None = field(default=None, repr=False)

    def play_animation(self, name: str, loop: bool = True, interpolate: bool = True) -> None:
        """It overrules any pose until it is stopped. A one-shot holds its end."""
        self._player = self._started(name, loop, interpolate)

    def stop_animation(self) -> None:
        self._player = None

    @property
    def is_animating(self) -> bool:
        return self._player is not None and self._player.is_playing

    def _started(self, name: str, loop: bool | PlayMode, interpolate: bool) -> AnimationPlayer:
        animation = _to_play(self.name, self.attachment_animations, name, loop)
        player = AnimationPlayer(animation, self.attachment_poses or PoseLibrary(), interpolate)
        player.start()
        return player

    def _play_along(self, name: str, mode: PlayMode, interpolate: bool) -> None:
        player = self._started(name, mode, interpolate)
        player._ends_with_host = mode is PlayMode.ONCE
        self._player = player

    def _resume(self, name: str, mode: PlayMode, interpolate: bool) -> None:
        """After a load or a rollback, which must not play a one-shot again."""
        self._player = self._started(name, mode, interpolate)
        self._player.seek(self._player.animation.total_duration_ms)

    def __setattr__(self, name: str, value: Any) -> None:
        holder: Wardrobe | None = vars(self).get("_holder")
        if holder is None:
            vars(self)[name] = value
        else:
            holder._adjust(self, name, value)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """In a save, a variable that holds one is only a name for the character's own."""
        holder: Wardrobe | None = vars(self).get("_holder")
        return (holder._instance, (self.name,)) if holder else super().__reduce_ex__(protocol)


def compute_attachment_transform(
    host_rig: Rig,
    host_joint_name: str,
    config: AttachmentConfig,
    pos_offset: Vec2 | None = None,
    rot_offset: float = 0.0,
) -> Transform2D:
    """Where an attachment's root goes on a posed host. The identity if it has no such joint."""
    joint = host_rig.joints.get(host_joint_name)
    if joint is None:
        return Transform2D()
    turn = host_rig.get_world_rotation(host_joint_name) if config.inherit_rotation else 0.0
    return Transform2D(joint.world_pos + (pos_offset or ZERO).rotated(turn), turn + rot_offset, ONE)


def get_attachment_part_world_transform(
    attachment_rig: Rig, part_name: str, root_transform: Transform2D
) -> Transform2D | None:
    """Where a part goes when its rig's root is at `root_transform`, whose scale moves nothing."""
    own = attachment_rig.get_part_world_transform(part_name)
    if own is None:
        return None
    root = attachment_rig.get_root_joint()
    arm = own.position - (root.world_pos if root else ZERO)
    return Transform2D(
        root_transform.position + arm.rotated(root_transform.rotation),
        own.rotation + root_transform.rotation,
        _times(own.scale, root_transform.scale),
        own.pivot,
    )
