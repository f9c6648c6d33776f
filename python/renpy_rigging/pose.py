"""Poses, which are changes to a rig at rest, and their arithmetic: the content of `poses.json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from ._documents import ONE, ZERO, Json, Library, optional_vector, toggles, unless_none
from .math2d import Vec2 as Vec2
from .math2d import _times
from .math2d import lerp as lerp
from .math2d import lerp_angle as lerp_angle
from .rig import Joint as Joint
from .rig import Part as Part
from .rig import Rig as Rig

if TYPE_CHECKING:
    from .attachment import AttachmentPoseState

_T = TypeVar("_T")


@dataclass
class JointDelta:
    """Both add to the joint's own. None leaves one alone."""

    pos: Vec2 | None = None
    rot: float | None = None

    def to_dict(self) -> Json:
        return unless_none(**vars(self))

    @classmethod
    def from_dict(cls, data: Json) -> JointDelta:
        return cls(optional_vector(data.get("pos")), data.get("rot"))

    def is_empty(self) -> bool:
        return self.pos is None and self.rot is None


@dataclass
class PartDelta:
    """`scale` multiplies, `z` and `visible` replace, and the others add."""

    pos: Vec2 | None = None
    rot: float | None = None
    scale: Vec2 | None = None
    pivot: Vec2 | None = None
    z: int | None = None
    visible: bool | None = None

    def to_dict(self) -> Json:
        return unless_none(**vars(self))

    @classmethod
    def from_dict(cls, data: Json) -> PartDelta:
        pos, scale, pivot = (optional_vector(data.get(it)) for it in ("pos", "scale", "pivot"))
        return cls(pos, data.get("rot"), scale, pivot, data.get("z"), data.get("visible"))

    def is_empty(self) -> bool:
        return all(it is None for it in vars(self).values())


@dataclass
class Pose:
    """It may also switch overlays on or off, direct attachments and start a sound."""

    name: str = ""
    joints: dict[str, JointDelta] = field(default_factory=dict)
    parts: dict[str, PartDelta] = field(default_factory=dict)
    overlays: dict[str, bool] | None = None
    attachments: dict[str, AttachmentPoseState] = field(default_factory=dict)
    sound: str | None = None

    # Python knows a Pliant character's poses only by name, and so a blend of them by its weights.
    # Without an annotation, this is no field.
    _weights = tuple[tuple[str, float], ...]()

    def to_dict(self) -> Json:
        def changes(entries: dict[str, Any]) -> Json | None:
            return {name: data for name, it in entries.items() if (data := it.to_dict())} or None

        return unless_none(
            joints=changes(self.joints),
            parts=changes(self.parts),
            overlays=self.overlays or None,
            attachments=changes(self.attachments),
            sound=self.sound,
        )

    @classmethod
    def from_dict(cls, name: str, data: Json) -> Pose:
        from .attachment import AttachmentPoseState  # that module builds on this one

        def each(key: str, kind: Any) -> dict[str, Any]:
            return {target: kind.from_dict(it) for target, it in data.get(key, {}).items()}

        return cls(
            name,
            joints=each("joints", JointDelta),
            parts=each("parts", PartDelta),
            overlays=toggles(data.get("overlays")) or None,
            attachments=each("attachments", AttachmentPoseState),
            sound=data.get("sound"),
        )

    def is_empty(self) -> bool:
        changes = self.joints or self.parts or self.overlays or self.attachments
        return not changes and self.sound is None

    def get_joint_delta(self, name: str) -> JointDelta:
        return self.joints.get(name) or JointDelta()

    def get_part_delta(self, name: str) -> PartDelta:
        return self.parts.get(name) or PartDelta()


@dataclass
class PoseLibrary(Library[Pose]):
    poses: dict[str, Pose] = field(default_factory=dict)

    def _entries(self) -> dict[str, Pose]:
        return self.poses

    def add(self, pose: Pose) -> None:
        self.poses[pose.name] = pose

    @classmethod
    def from_dict(cls, data: Json) -> PoseLibrary:
        # Later editors keep a list of their own among the poses.
        entries = {name: it for name, it in data.items() if not isinstance(it, list)}
        return cls({name: Pose.from_dict(name, it) for name, it in entries.items()})


def flip_posed_rig(rig: Rig, flip_h: bool = False, flip_v: bool = False) -> None:
    """Mirrors the rig itself about each of its root joints."""
    if not (flip_h or flip_v):
        return
    mirror = Vec2(-1 if flip_h else 1, -1 if flip_v else 1)
    sense = mirror.x * mirror.y
    for joint in rig.joints.values():
        joint.rotation *= sense
        if joint.parent is not None:
            joint.local_pos = _times(joint.local_pos, mirror)
    for part in rig.parts.values():
        part.rotation *= sense
        part.pos = _times(part.pos, mirror)
        part.scale = _times(part.scale, mirror)
    rig.update_world_positions()


def apply_pose(rig: Rig, pose: Pose, flip_h: bool = False, flip_v: bool = False) -> Rig:
    """A posed copy. Names that the rig doesn't have are passed over."""
    posed = rig.clone()
    for name, joint in posed.joints.items():
        move = pose.get_joint_delta(name)
        joint.local_pos += move.pos or ZERO
        joint.rotation += move.rot or 0
    for name, part in posed.parts.items():
        change = pose.get_part_delta(name)
        part.pos += change.pos or ZERO
        part.rotation += change.rot or 0
        part.scale = _times(part.scale, change.scale or ONE)
        part.pivot += change.pivot or ZERO
        part.z = _either(change.z, part.z)
        part.visible = _either(change.visible, part.visible)
    posed.update_world_positions()
    flip_posed_rig(posed, flip_h, flip_v)
    return posed


def _either(first: _T | None, second: _T) -> _T:
    return second if first is None else first


def _mix(a: Vec2 | None, b: Vec2 | None, t: float, rest: Vec2 = ZERO) -> Vec2 | None:
    return None if a is None and b is None else (a or rest).lerp(b or rest, t)


def _mix_angles(a: float | None, b: float | None, t: float) -> float | None:
    return None if a is None and b is None else lerp_angle(a or 0.0, b or 0.0, t)


def _weigh(result: Pose, poses: list[Pose], weights: list[float]) -> Pose:
    sums: dict[str, float] = {}
    for pose, weight in zip(poses, weights):
        for name, share in pose._weights:
            sums[name] = sums.get(name, 0) + share * weight
    if sums:
        result._weights = tuple(sums.items())
    return result


def blend_poses(pose_a: Pose, pose_b: Pose, t: float) -> Pose:
    """`pose_a` at 0 and `pose_b` at 1. What can't blend comes from the nearer one that has it."""
    near, far = (pose_a, pose_b) if t < 0.5 else (pose_b, pose_a)
    blend = Pose(
        f"blend({pose_a.name}, {pose_b.name}, {t:.2f})",
        overlays=dict(near.overlays or far.overlays or {}) or None,
        attachments=dict(near.attachments or far.attachments),
        sound=_either(near.sound, far.sound),
    )
    for name in {**pose_a.joints, **pose_b.joints}:
        start, end = pose_a.get_joint_delta(name), pose_b.get_joint_delta(name)
        move = JointDelta(_mix(start.pos, end.pos, t), _mix_angles(start.rot, end.rot, t))
        if not move.is_empty():
            blend.joints[name] = move
    for name in {**pose_a.parts, **pose_b.parts}:
        a, b = pose_a.get_part_delta(name), pose_b.get_part_delta(name)
        first, second = (a, b) if t < 0.5 else (b, a)
        change = PartDelta(
            _mix(a.pos, b.pos, t),
            _mix_angles(a.rot, b.rot, t),
            _mix(a.scale, b.scale, t, ONE),
            _mix(a.pivot, b.pivot, t),
            _either(first.z, second.z),
            _either(first.visible, second.visible),
        )
        if not change.is_empty():
            blend.parts[name] = change
    return _weigh(blend, [pose_a, pose_b], [1 - t, t])


def _accumulate(
    sums: dict[str, _T], deltas: dict[str, _T], weight: float, keys: tuple[str, ...]
) -> None:
    for name, delta in deltas.items():
        for key in keys:
            value = getattr(delta, key)
            if value is not None:
                total = sums.get(name) or sums.setdefault(name, type(delta)())
                before = getattr(total, key)
                setattr(total, key, value * weight if before is None else before + value * weight)


def combine_poses(
    poses: list[Pose], weights: list[float] | None = None, normalize: bool = True
) -> Pose:
    """Sums the numbers by weight, `scale` too, and drops `z` and `visible`.

    Of overlays, attachments and sounds, the later pose's win. One pose comes back as it is.
    """
    if len(poses) < 2:
        return poses[0] if poses else Pose("empty")
    weights = [1.0] * len(poses) if weights is None else weights
    total = sum(weights)
    if normalize and total > 0:
        weights = [it / total for it in weights]
    result = Pose("combined")
    for pose, weight in zip(poses, weights):
        _accumulate(result.joints, pose.joints, weight, ("pos", "rot"))
        _accumulate(result.parts, pose.parts, weight, ("pos", "rot", "scale", "pivot"))
        if pose.overlays:
            result.overlays = (result.overlays or {}) | pose.overlays
        result.attachments.update(pose.attachments)
        result.sound = _either(pose.sound, result.sound)
    return _weigh(result, poses, weights)
