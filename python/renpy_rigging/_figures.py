"""What a character's displayables have in common, and the one that shows a pose."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from . import _engine, _painting
from ._colors import Color, rgb
from ._dress import Look
from ._engine import renpy
from ._painting import Line, Rect
from ._posing import HOST, REST, Moment, pieces, placed_joints, placed_parts
from .math2d import Vec2
from .pose import Pose, apply_pose
from .rig import Rig

if TYPE_CHECKING:
    from ._renderer import RigDisplayable


def outline(color: Color | None, width: int | None, alpha: float | None) -> Line | None:
    width, alpha = 3 if width is None else width, 1.0 if alpha is None else alpha
    return Line(rgb(color), width, min(max(alpha, 0.0), 1.0)) if color and width > 0 else None


class Figure(_engine.Displayable):
    """Shows its renderer's dress as that changes."""

    nosave: ClassVar[list[str]] = ["_drawn", "_kept", "_images"]

    _drawn: Look | None = None
    _kept: Look | None = None  # in the old picture of a transition
    _images: tuple[Look, list[Any]] | None = None
    _begun = False
    _duplicatable = False

    def __init__(self, renderer: RigDisplayable, **properties: Any) -> None:
        super().__init__(**properties)
        self._renderer = renderer

    def _enter(self) -> None:
        """Has its effects now, unless Ren'Py is only looking ahead: then when it is first drawn."""
        self._duplicatable = _engine.in_init()  # as an image, it begins anew at each `show`
        if _engine.in_play():
            self._begin()

    def _begin(self) -> None:
        self._begun = True

    def _duplicate(self, args: Any) -> Figure:
        if args and args.args:
            args.extraneous()
        if not self._duplicatable:
            return self
        twin = self._twin()
        twin._duplicatable = False
        return twin

    def _twin(self) -> Figure:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _look(self) -> Look:
        return self._kept or self._renderer._look()

    def per_interact(self) -> None:
        if self._look() is not self._drawn:
            renpy.exports.redraw(self, 0)

    def _in_current_store(self) -> Figure:
        """Ren'Py asks for the picture that a transition starts from, which has the old dress."""
        if self._drawn is None or self._drawn is self._look():
            return self
        twin = self._twin()
        twin._kept = self._drawn
        return twin

    def event(self, ev: Any, x: float, y: float, st: float) -> None:
        return None

    def visit(self) -> list[Any]:
        """The images that it may draw, for Ren'Py to load ahead."""
        look = self._look()
        if self._images is None or self._images[0] is not look:
            self._images = look, self._renderer._images(look, self._switches())
        return list(self._images[1])

    def _switches(self) -> list[dict[str, bool] | None]:
        return []

    def _start_frame(self) -> Look:
        if not self._begun:
            self._begin()
        look = self._drawn = self._look()
        players = [it._player for it in look.attachments if it._player and it.is_animating]
        for player in players:
            if player._speed != look.dress.speed:
                player.set_speed(look.dress.speed)
        if not all(it._has_ended(it.elapsed_ms) for it in players):
            renpy.exports.redraw(self, 0)
        return look

    def _sprites(
        self, rig: Rig, look: Look, moment: Moment, only: str | None, *arguments: float
    ) -> list[_painting.Sprite]:
        renderer, render = self._renderer, renpy.display.render.render
        return [
            _painting.sprite(it, render(renderer._pictures.get(it.folder, it.file), *arguments))
            for it in pieces(rig, renderer.overlays, look, moment)
            if it.file and abs(it.x_scale * it.y_scale) > 1e-9 and only in (None, it.overlay)
        ]


def borders(rig: Rig, look: Look) -> list[Line]:
    """An attachment has its border only while the host has one."""
    if not (rig.border and rig.border.enabled):
        return []
    rigs = [(HOST, rig), *((it.name, it.attachment_rig) for it in look.attachments)]
    borders = [(name, it.border) for name, it in rigs if it and it.border]
    return [Line(rgb(it.color), it.width, group=name) for name, it in borders if it.enabled]


class StaticRig(Figure):
    """A rig that is posed already, in its renderer's dress.

    `pose` and the flips only direct the overlays and attachments. With `border_only`,
    `border_group` picks the border of one attachment, or the host's by "__host__".
    """

    _pose_name: str | None = None

    def __init__(
        self,
        posed_rig: Rig | None,
        renderer: RigDisplayable,
        pose: Pose | None = None,
        crop_to_content: bool = False,
        crop_rect: Rect | None = None,
        border_only: bool = False,
        border_group: str | None = None,
        outline_color: Color | None = None,
        outline_width: int | None = None,
        outline_alpha: float | None = None,
        flip_h: bool = False,
        flip_v: bool = False,
        overlay_filter: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(renderer, **kwargs)
        self._rig: Rig | None = None  # for the renderer's own, which a save must not hold
        self._pose = pose
        if posed_rig is not None:
            self._rig = apply_pose(posed_rig, REST, flip_h, flip_v)  # drawing flips it again
            self._pose = _without_moves(pose)
        self._flips = flip_h, flip_v
        self._crop: Rect | bool = crop_rect or crop_to_content
        self._border_only, self._border_group = border_only, border_group
        self._outline = outline(outline_color, outline_width, outline_alpha)
        self._overlay_filter = overlay_filter

    def _moment(self) -> Moment:
        named = self._renderer.poses.get(self._pose_name) if self._pose_name else None
        return Moment(self._pose or named or REST, *self._flips)

    def _mirror(self) -> Vec2:
        return Vec2(*(-1 if it else 1 for it in self._flips))

    def _begin(self) -> None:
        super()._begin()
        if self._pose_name:
            self._renderer._sound_pose(self._moment().pose.sound)

    def _switches(self) -> list[dict[str, bool] | None]:
        return [self._moment().pose.overlays]

    def get_root_pos(self) -> tuple[float, float]:
        """Where the pose has put the root joint on the canvas."""
        rig = self._rig or self._renderer.rig
        root = rig.get_root_joint()
        joints = placed_joints(rig, self._moment().pose, self._mirror())
        return joints[root.name][:2] if root else (0, 0)

    def _crop_rect(self, rig: Rig, pose: Pose) -> Rect | None:
        if self._crop is not True:
            return self._crop or None
        parts = placed_parts(rig, pose, self._mirror(), placed_joints(rig, pose, self._mirror()))
        return self._renderer._pictures.bounds(parts.values())

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        look, moment = self._start_frame(), self._moment()
        rig = self._rig or self._renderer.rig
        sprites = self._sprites(rig, look, moment, self._overlay_filter, width, height, st, at)
        lines = [] if self._overlay_filter else borders(rig, look)
        if self._border_only and self._border_group:
            lines = [it for it in lines if it.group == self._border_group]
        lines = [self._outline, *lines] if self._outline else lines
        figure = _painting.figure(sprites, lines, filled=not self._border_only)
        margin = int(max((it.width for it in lines), default=0))
        crop = self._crop_rect(rig, moment.pose)
        return _painting.framed(figure, rig.canvas_size.to_tuple(), crop, margin)


def _without_moves(pose: Pose | None) -> Pose:
    pose = pose or REST
    return Pose(pose.name, overlays=pose.overlays, attachments=pose.attachments)
