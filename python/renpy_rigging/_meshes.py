"""Characters that Pliant exported. The package `pliant` poses and draws them; this one directs."""

from __future__ import annotations

import importlib
from typing import Any, ClassVar, NamedTuple

from . import _files, _painting
from ._dynamic import DynamicRig
from ._engine import RENPY_AVAILABLE, opening_files, renpy
from ._figures import Figure, outline
from ._painting import Line, Rect
from .animation import Animation, AnimationFrame, AnimationLibrary, AnimationTrack, PlayMode
from .attachment import AttachmentBinding, AttachmentInstance, AttachmentLibrary
from .io import RigAssets
from .math2d import Vec2
from .overlay import Overlay, OverlayLibrary
from .pose import Pose, PoseLibrary
from .rig import Joint, Rig


class Direction(NamedTuple):
    """What the script asks of a Pliant character just now."""

    key: str  # the same for all displayables of one renderer
    pose: str | None  # or an expression
    clip: str | None
    loop: bool
    take: int  # another number starts the clip anew
    speed: float
    flip_h: bool
    flip_v: bool
    outfits: tuple[str, ...]
    props: tuple[tuple[str, str | None, str | None, bool], ...]  # name, pose, clip and loop
    outline: tuple[int, tuple[int, ...]] | None  # width, and RGBA from 0 to 255
    weights: tuple[tuple[str, float], ...]  # of the poses in a blend


def find(folder: str) -> Any:
    """The exported character there, or None."""
    if not RENPY_AVAILABLE or _files.exists(_files.joined(folder, "rig.json")):
        return None
    try:
        with opening_files():
            bridge = importlib.import_module("pliant.renpy._rigging")
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith("pliant"):
            raise
        return None
    return bridge.find(_files.in_game(folder))


def stand_ins(character: Any) -> tuple[RigAssets, dict[str, RigAssets]]:
    """Documents with only its names, slots and lengths, for itself and for each prop."""
    root = Vec2(*character.root)
    rig = Rig(character.name, Vec2(*character.size), {"root": Joint("root", None, root, root)})
    outfits = {it: character.group("outfit", it) for it in character.names("outfit")}
    props = {it: character.group("prop", it) for it in character.names("prop")}
    assets = RigAssets(
        rig,
        _poses([*character.names("pose"), *character.names("expression")]),
        _animations({it: character.duration(it) for it in character.names("clip")}),
        OverlayLibrary({it: Overlay(it, slot=slot) for it, slot in outfits.items()}),
        AttachmentLibrary(
            {it: AttachmentBinding(it, "root", slot=slot) for it, slot in props.items()}
        ),
    )
    return assets, {
        it: RigAssets(
            Rig(it),
            _poses(character.prop_names(it, "pose")),
            _animations(dict.fromkeys(character.prop_names(it, "clip"), 0)),
        )
        for it in props
    }


def _poses(names: list[str]) -> PoseLibrary:
    poses = {it: Pose(it) for it in names}
    for name, pose in poses.items():
        pose._weights = ((name, 1.0),)
    return PoseLibrary(poses)


def _animations(seconds: dict[str, float]) -> AnimationLibrary:
    library = AnimationLibrary()
    for name, length in seconds.items():
        frames = [AnimationFrame("neutral", round(length * 1000))]
        library.add(Animation(name, [AnimationTrack(frames=frames)]))
    return library


class MeshRig(DynamicRig):
    """A Pliant character in a pose, an expression or a clip. A nameless animation is no clip."""

    nosave: ClassVar[list[str]] = [*DynamicRig.nosave, "_body"]

    _named = True
    _body: Any = None
    _pose_name: str | None = None
    _weights: tuple[tuple[str, float], ...] = ()
    _crop: Rect | None = None
    _outline: Line | None = None

    def _begin(self) -> None:
        super()._begin()
        renderer, name = self._renderer, self._pose_name
        if not self._always_continues:
            self._pose_name = name = name or renderer._dress().expression
        is_expression = name in renderer._character.names("expression")
        renderer._change(expression=name if is_expression else None, clip=self._clip())

    def _clip(self) -> tuple[str, bool] | None:
        name, mode = self.animation.name, self.animation.mode
        return (name, mode is not PlayMode.ONCE) if self._renderer.animations.get(name) else None

    def _twin(self) -> Figure:
        twin = super()._twin()
        vars(twin).pop("_body", None)
        return twin

    def _in_current_store(self) -> Figure:
        return self  # it fades from one dress to the next by itself

    def _direction(self) -> Direction:
        """Without the names that an old save has and the character no longer does."""
        renderer, look = self._renderer, self._look()
        dress, line = look.dress, self._outline
        if not self._always_continues:  # an animation follows the dress, as a cut-out's does
            line = outline(dress.outline_color, dress.outline_width, dress.outline_alpha)
        clip, loop = self._clip() or (None, False)
        return Direction(
            key=renderer._cell.key,
            pose=self._pose_name if renderer.poses.get(self._pose_name or "") else None,
            clip=clip,
            loop=loop,
            take=self._performance.take,
            speed=0.0 if self._player.is_paused else self._player._speed,
            flip_h=bool(self.flip_h),
            flip_v=bool(self.flip_v),
            outfits=tuple(it for it in dress.overlays if renderer.overlays.get(it)),
            props=tuple(_prop(it) for it in look.attachments if it.visible),
            outline=(line.width, (*line.color, round(line.alpha * 255))) if line else None,
            weights=self._weights,
        )

    def visit(self) -> list[Any]:
        if self._body is None and self._renderer._character:
            self._body = self._renderer._character.displayable(self._direction)
        return [self._body] if self._body else []

    def per_interact(self) -> None:
        if self._look() is not self._drawn:
            for it in (self, *self.visit()):
                renpy.exports.redraw(it, 0)

    def event(self, ev: Any, x: float, y: float, st: float) -> None:
        left, top = self._crop[:2] if self._crop else (0, 0)
        for body in self.visit():
            body.event(ev, x + left, y + top, st)

    def get_root_pos(self) -> tuple[float, float]:
        return self.rig.joints["root"].world_pos.to_tuple()

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        self._advance()
        bodies = [renpy.display.render.render(it, width, height, st, at) for it in self.visit()]
        content = (bodies[0], 0, 0) if bodies else None
        return _painting.framed(content, self.rig.canvas_size.to_tuple(), self._crop)


def _prop(held: AttachmentInstance) -> tuple[str, str | None, str | None, bool]:
    pose = held.attachment_poses.get(held.current_pose) if held.attachment_poses else None
    clip = held._player.animation if held._player else None
    loop = clip is not None and clip.mode is not PlayMode.ONCE
    return held.name, pose.name if pose else None, clip.name if clip else None, loop
