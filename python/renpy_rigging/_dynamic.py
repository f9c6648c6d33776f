"""A character in motion, as Ren'Py shows and saves it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, ClassVar

from . import _engine, _painting
from ._documents import Filed
from ._dress import Look
from ._engine import renpy
from ._figures import Figure, borders, outline
from ._performance import Performance
from .animation import Animation, AnimationFrame, AnimationPlayer, PlayMode, _to_play
from .attachment import AttachmentInstance
from .overlay import OverlayLibrary
from .pose import PoseLibrary
from .rig import Rig

if TYPE_CHECKING:
    from ._renderer import RigDisplayable


class DynamicRig(Figure):
    """A rig that plays an animation from when it is first drawn. A one-shot holds its end.

    A loop that is on screen already goes on from where it is.
    """

    nosave: ClassVar[list[str]] = [*Figure.nosave, "animation", "_performance"]

    _named = False  # whether its animation is the renderer's, which a save holds by name
    _sync_attachments = False
    _always_continues = False
    _started = False

    def __init__(
        self,
        rig: Rig,
        poses: PoseLibrary,
        animation: Animation,
        overlays: OverlayLibrary | None = None,
        image_path_prefix: str = "",
        interpolate: bool = True,
        flip_h: bool = False,
        flip_v: bool = False,
        on_complete: Callable[[], None] | None = None,
        renderer: RigDisplayable | None = None,
        **kwargs: Any,
    ) -> None:
        from ._renderer import RigDisplayable  # that module builds on this one

        renderer = renderer or RigDisplayable(rig, poses, None, overlays, image_path_prefix)
        super().__init__(renderer, **kwargs)
        self._own_rig = None if rig is renderer.rig else Filed(rig)
        self._own_poses = None if poses is renderer.poses else Filed(poses)
        self.animation = animation
        self.image_path_prefix = image_path_prefix
        self.flip_h, self.flip_v = flip_h, flip_v
        self._interpolate = interpolate
        self._on_complete = on_complete
        self._performance = self._new_performance()

    @property
    def rig(self) -> Rig:
        return self._own_rig.get() if self._own_rig else self._renderer.rig

    @property
    def poses(self) -> PoseLibrary:
        return self._own_poses.get() if self._own_poses else self._renderer.poses

    @property
    def overlays(self) -> OverlayLibrary:
        return self._renderer.overlays

    @property
    def _player(self) -> AnimationPlayer:
        return self._performance.player

    def _new_performance(self) -> Performance:
        return Performance(AnimationPlayer(self.animation, self.poses, self._interpolate))

    def _twin(self) -> Figure:
        twin = super()._twin()
        if not self._started:
            vars(twin)["_performance"] = self._new_performance()
        return twin

    def _followers(self) -> list[AttachmentInstance]:
        held = self._renderer.attachment_instances.values() if self._sync_attachments else ()
        return [
            it
            for it in held
            if it.animation_sync
            and it.attachment_animations
            and it.attachment_animations.get(self.animation.name)
        ]

    def _begin(self) -> None:
        super()._begin()
        for attachment in self._followers():
            attachment._play_along(self.animation.name, self.animation.mode, self._interpolate)

    def _switches(self) -> list[dict[str, bool] | None]:
        frames = [frame for track in self.animation.tracks for frame in track.frames]
        poses = [self._player._named(name) for name in {it.pose for it in frames}]
        return [*(it.overlays for it in frames), *(it.overlays for it in poses)]

    def _start(self) -> None:
        self._started = True
        key = self.animation.name, self.animation.mode, self._interpolate
        earlier = self._renderer._on_screen.get(key) if self._named else None
        continues = self._always_continues or self.animation.mode is not PlayMode.ONCE
        if earlier and continues and earlier.is_on_screen():
            self._performance = earlier
        elif self._player._since is None:
            self._player.seek(0)
        for attachment in self._followers():
            if attachment._player and attachment._player.animation.name == self.animation.name:
                attachment._player.seek(self._player.elapsed_ms)

    def _advance(self) -> tuple[Look, int]:
        look = self._start_frame()
        if not self._started:
            self._start()
        key = self.animation.name, self.animation.mode, self._interpolate
        self._renderer._on_screen[key] = self._performance
        elapsed = self._performance.advance(look.dress.speed)
        if self._player._has_ended(elapsed) and not self._player.is_complete:
            self._player._notice_end(elapsed)
            self._complete()
        elif not self._performance.is_over(elapsed):
            renpy.exports.redraw(self, 0)
        return look, elapsed

    def _complete(self) -> None:
        for attachment in self._followers():
            if attachment._player and attachment._player._ends_with_host:
                attachment.stop_animation()
        if self._on_complete:
            self._on_complete()
        renpy.exports.redraw(self, 0)  # the dress may have changed, and sounds may still be due

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        (look, elapsed), rig = self._advance(), self.rig
        self._performance.sound(elapsed, rig.base_path)
        moment = self._performance.moment(elapsed, self.flip_h, self.flip_v)
        sprites = self._sprites(rig, look, moment, None, width, height, st, at)
        dress, lines = look.dress, borders(rig, look)
        if line := outline(dress.outline_color, dress.outline_width, dress.outline_alpha):
            lines.insert(0, line)
        return _painting.framed(_painting.figure(sprites, lines), rig.canvas_size.to_tuple(), None)

    def __getstate__(self) -> dict[str, Any]:
        animation, player = self.animation, self._player
        return super().__getstate__() | {
            "_on_complete": _engine.savable(self._on_complete),
            "_saved": (
                Animation(animation.name, mode=animation.mode) if self._named else animation,
                player.elapsed_ms,
                player.is_complete,
            ),
        }

    def __getattr__(self, name: str) -> Any:
        """Rebuilds what a save left out at its first use: by then the renderer is whole."""
        if name not in ("animation", "_performance") or "_saved" not in vars(self):
            raise AttributeError(name)
        self._resume(*vars(self).pop("_saved"))
        return vars(self)[name]

    def _resume(self, animation: Animation, elapsed: int, complete: bool) -> None:
        library = self._renderer.animations
        if self._named and library.get(animation.name):
            animation = _to_play("", library, animation.name, animation.mode)
        elif self._named:  # it is gone from the files
            animation.frames = [AnimationFrame("neutral")]
        self.animation = animation
        self._performance = self._new_performance()
        if self._started:
            self._player.seek(elapsed)
            self._player._completed = complete
            self._performance.heard_until = elapsed
            self._performance.sounding_frame, _ = animation.get_frame_at_time(elapsed)
