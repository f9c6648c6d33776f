"""From a rig, a pose and a dress to the pictures to draw. Nothing here needs Ren'Py.

This runs for every frame, so it works on plain numbers and copies no rig. Its results are those of
`apply_pose` and the attachment functions, and those of the C++ core.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ._dress import Look
from .animation import AnimationFrame, resolve_frame_toggles
from .attachment import AttachmentConfig, AttachmentInstance
from .math2d import Vec2, _turned
from .overlay import OverlayLibrary
from .pose import JointDelta, PartDelta, Pose
from .rig import Rig, _total_turn

HOST = "__host__"
REST = Pose("neutral")

_NO_MOVE = JointDelta()
_NO_CHANGE = PartDelta()
_NO_FRAME = AnimationFrame("neutral")
_NO_CONFIG = AttachmentConfig()

Place = tuple[float, float, float]  # x, y and rotation


class Piece(NamedTuple):
    """A picture, scaled and turned about its pivot, which lies at x and y."""

    folder: str
    file: str
    x: float
    y: float
    rotation: float
    x_scale: float
    y_scale: float
    pivot: Vec2
    z: float
    group: str = HOST  # or the attachment's name
    overlay: str | None = None


class Moment(NamedTuple):
    pose: Pose
    flip_h: bool = False
    flip_v: bool = False
    frame: AnimationFrame | None = None


def pieces(rig: Rig, overlays: OverlayLibrary, look: Look, moment: Moment) -> list[Piece]:
    """Back to front."""
    pose, frame = moment.pose, moment.frame or _NO_FRAME
    mirror = Vec2(
        -1 if bool(moment.flip_h) != bool(frame.flip_h) else 1,
        -1 if bool(moment.flip_v) != bool(frame.flip_v) else 1,
    )
    joints = placed_joints(rig, pose, mirror)
    parts = placed_parts(rig, pose, mirror, joints)
    switches = (frame.overlays or {}) | (pose.overlays or {})
    found = _dressed(parts, overlays, resolve_frame_toggles(list(look.dress.overlays), switches))
    for attachment in look.attachments:
        if (frame.attachments or {}).get(attachment.name, attachment.visible):
            found.extend(_attached(attachment, pose, mirror, joints))
    return sorted(found, key=attrgetter("z"))


def placed_joints(rig: Rig, pose: Pose, mirror: Vec2) -> dict[str, Place]:
    places: dict[str, Place] = {}
    turns: dict[str | None, tuple[float, ...]] = {}
    for name in rig.get_joint_order():
        joint, move = rig.joints[name], pose.joints.get(name, _NO_MOVE)
        x, y = joint.local_pos.x, joint.local_pos.y
        if move.pos:
            x, y = x + move.pos.x, y + move.pos.y
        turn = (joint.rotation + (move.rot or 0)) * mirror.x * mirror.y
        if joint.parent is not None:
            x, y = x * mirror.x, y * mirror.y
        if above := places.get(joint.parent or ""):
            x, y, _ = _within(above, x, y, turn)
        turns[name] = (turn, *turns.get(joint.parent, ()))
        places[name] = x, y, _total_turn(turns[name])
    return places


def placed_parts(rig: Rig, pose: Pose, mirror: Vec2, joints: dict[str, Place]) -> dict[str, Piece]:
    """The visible ones, in the file's order."""
    parts = {}
    for name, part in rig.parts.items():
        change, joint = pose.parts.get(name, _NO_CHANGE), joints.get(part.parent_joint)
        if joint is None or not (part.visible if change.visible is None else change.visible):
            continue
        pos = part.pos + change.pos if change.pos else part.pos
        turn = (part.rotation + (change.rot or 0)) * mirror.x * mirror.y
        x_scale, y_scale = part.scale.x * mirror.x, part.scale.y * mirror.y
        if change.scale:
            x_scale, y_scale = x_scale * change.scale.x, y_scale * change.scale.y
        parts[name] = Piece(
            rig.base_path,
            part.image,
            *_within(joint, pos.x * mirror.x, pos.y * mirror.y, turn),
            x_scale,
            y_scale,
            part.pivot + change.pivot if change.pivot else part.pivot,
            part.z if change.z is None else change.z,
        )
    return parts


def _within(space: Place, x: float, y: float, turn: float) -> Place:
    origin_x, origin_y, rotation = space
    if rotation:
        x, y = _turned(x, y, rotation)
    return origin_x + x, origin_y + y, rotation + turn


def _dressed(parts: dict[str, Piece], overlays: OverlayLibrary, names: list[str]) -> list[Piece]:
    worn, replaced = [], set()
    for name in names:
        overlay = overlays.get(name)
        for part, cover in overlay.parts.items() if overlay else ():
            if under := parts.get(part):
                z = under.z + cover.effective_z_delta
                worn.append(under._replace(file=cover.get_image_path(name), z=z, overlay=name))
                if cover.replace:
                    replaced.add(part)
    return [piece for part, piece in parts.items() if part not in replaced] + worn


def _attached(
    attachment: AttachmentInstance, host: Pose, mirror: Vec2, host_joints: dict[str, Place]
) -> Iterator[Piece]:
    rig, state = attachment.attachment_rig, host.attachments.get(attachment.name)
    seat = host_joints.get((state.host_joint if state else None) or attachment.host_joint)
    if rig is None or seat is None or (state and not state.visible):
        return
    config = rig.attachment_config or _NO_CONFIG
    offset = attachment.pos_offset or Vec2.zero()
    seat = _within(
        seat if config.inherit_rotation else (seat[0], seat[1], 0.0),
        offset.x * mirror.x,
        offset.y * mirror.y,
        attachment.rot_offset * mirror.x * mirror.y,
    )
    pose = _own_pose(attachment, state.pose if state else attachment.current_pose)
    joints, root = placed_joints(rig, pose, mirror), rig.get_root_joint()
    root_x, root_y, _ = joints[root.name] if root else (0.0, 0.0, 0.0)
    for part in placed_parts(rig, pose, mirror, joints).values():
        yield Piece(
            part.folder,
            part.file,
            *_within(seat, part.x - root_x, part.y - root_y, part.rotation),
            part.x_scale * attachment.scale_offset.x,
            part.y_scale * attachment.scale_offset.y,
            part.pivot,
            part.z + config.z_offset + attachment.z_offset,
            attachment.name,
        )


def _own_pose(attachment: AttachmentInstance, name: str) -> Pose:
    if (player := attachment._player) and player.is_playing:
        return player._held_pose(player.elapsed_ms)
    if name == "neutral" or attachment.attachment_poses is None:
        return REST
    return attachment.attachment_poses.get(name) or REST
