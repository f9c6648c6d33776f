"""Animations, and a player that gives the pose of the moment."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable

from . import _engine
from ._errors import unknown
from ._timeline import Animation as Animation
from ._timeline import AnimationFrame as AnimationFrame
from ._timeline import AnimationLibrary as AnimationLibrary
from ._timeline import AnimationSound as AnimationSound
from ._timeline import AnimationTrack as AnimationTrack
from ._timeline import EaseType as EaseType
from ._timeline import PlayMode as PlayMode
from .math2d import ease_in as ease_in
from .math2d import ease_in_out as ease_in_out
from .math2d import ease_out as ease_out
from .pose import Pose as Pose
from .pose import PoseLibrary as PoseLibrary
from .pose import blend_poses as blend_poses
from .pose import combine_poses as combine_poses

_EASES: dict[EaseType, Callable[[float], float]] = {
    EaseType.LINEAR: float,
    EaseType.EASE_IN: ease_in,
    EaseType.EASE_OUT: ease_out,
    EaseType.EASE_IN_OUT: ease_in_out,
}
_INSTANT_MS = 1e-6


def resolve_frame_toggles(defaults: list[str], overrides: dict[str, bool] | None) -> list[str]:
    """The names that are on, after `overrides` has switched some."""
    switches = dict.fromkeys(defaults, True) | (overrides or {})
    return [name for name, on in switches.items() if on]


def _to_play(
    owner: str, library: AnimationLibrary | None, name: str, loop: bool | PlayMode
) -> Animation:
    """A copy in the mode asked for: others may be playing the library's own."""
    animation = library.get(name) if library else None
    if animation is None:
        raise unknown(owner, "animation", name, library.list_names() if library else [])
    if not isinstance(loop, PlayMode):
        loop = PlayMode.LOOP if loop else PlayMode.ONCE
    return replace(animation, mode=loop)


class AnimationPlayer:
    """Plays by the clock from `start()` on. Without `interpolate`, poses switch at once."""

    _ends_with_host = False  # an attachment's, while it plays along with a one-shot

    def __init__(self, animation: Animation, poses: PoseLibrary, interpolate: bool = True) -> None:
        self.animation = animation
        self.poses = poses
        self.interpolate = interpolate
        self._since: float | None = None  # when it was at `_position`; None while stopped
        self._position = 0.0
        self._speed = 1.0
        self._paused = False
        self._completed = False
        self._on_complete: Callable[[], None] | None = None

    def start(self) -> None:
        """From the beginning."""
        self._paused = False
        self.seek(0)

    def stop(self) -> None:
        self._since, self._position, self._paused = None, 0.0, False

    def pause(self) -> None:
        self._set_rate(self._speed, paused=True)

    def resume(self) -> None:
        self._set_rate(self._speed, paused=False)

    def set_speed(self, speed: float) -> None:
        """It goes on from where it is. Below 0 counts as 0."""
        self._set_rate(max(speed, 0.0), self._paused)

    def seek(self, time_ms: int) -> None:
        self._since, self._position, self._completed = _engine.now(), time_ms, False

    def seek_to_frame(self, frame_idx: int) -> None:
        """Of the first track. An index outside it does nothing."""
        if 0 <= frame_idx < self.animation.frame_count:
            self.seek(sum(it.ms for it in self.animation.frames[:frame_idx]))

    def on_complete(self, callback: Callable[[], None]) -> None:
        """It is called once, when a pose is asked for after the end of a one-shot."""
        self._on_complete = callback

    @property
    def is_playing(self) -> bool:
        return self._since is not None and not self._paused

    @property
    def is_paused(self) -> bool:
        return self._paused

    @property
    def is_complete(self) -> bool:
        return self._completed

    @property
    def elapsed_ms(self) -> int:
        """On the animation's timeline, counting every lap."""
        return int(self._exact_ms())

    def get_current_pose(self) -> Pose:
        """The mix of the tracks that are playing, which is empty if none is."""
        if self._since is None:
            return Pose("empty")
        elapsed = self.elapsed_ms
        self._notice_end(elapsed)
        return self._pose_at(self.animation._wrapped(elapsed))

    def get_current_pose_name(self) -> str:
        frame = self.get_current_frame()
        return frame.pose if frame else "neutral"

    def get_current_frame(self) -> AnimationFrame | None:
        """Of the first track."""
        if self._since is None or not self.animation.frame_count:
            return None
        return self.animation.frames[self.animation.get_frame_at_time(self.elapsed_ms)[0]]

    def _exact_ms(self) -> float:
        if self._since is None or self._paused:
            return self._position
        return self._position + (_engine.now() - self._since) * 1000 * self._speed

    def _set_rate(self, speed: float, paused: bool) -> None:
        if self._since is not None:
            self._position, self._since = self._exact_ms(), _engine.now()
        self._speed, self._paused = speed, paused

    def _has_ended(self, elapsed: int) -> bool:
        return self.animation.mode is PlayMode.ONCE and elapsed >= self.animation.total_duration_ms

    def _notice_end(self, elapsed: int) -> None:
        if not self._completed and self._has_ended(elapsed):
            self._completed = True
            if self._on_complete:
                self._on_complete()

    def _held_pose(self, elapsed: int) -> Pose:
        """The pose to draw, which at the very end is the last one and not an empty one."""
        animation = self.animation
        total = animation.total_duration_ms
        if total <= 0 and animation.frame_count:
            return self._named(animation.frames[-1].pose)
        return self._pose_at(min(animation._wrapped(elapsed), total - _INSTANT_MS))

    def _pose_at(self, place: float) -> Pose:
        poses, weights = [], []
        for track in self.animation.tracks:
            if not track.muted and (found := track._locate(place)):
                poses.append(self._track_pose(track.frames, *found))
                weights.append(track.weight)
        return combine_poses(poses, weights, normalize=False)

    def _track_pose(self, frames: list[AnimationFrame], index: int, passed: float) -> Pose:
        pose = self._named(frames[index].pose)
        last = index == len(frames) - 1 and self.animation.mode is PlayMode.ONCE
        if last or passed <= 0 or not self.interpolate:
            return pose
        target = frames[(index + 1) % len(frames)]
        return blend_poses(pose, self._named(target.pose), _EASES[target.ease](passed))

    def _named(self, name: str) -> Pose:
        return self.poses.get(name) or Pose(name)

    def __getstate__(self) -> dict[str, Any]:
        callback = _engine.savable(self._on_complete)
        return vars(self) | {"_position": self._exact_ms(), "_on_complete": callback}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """It goes on from where it was saved."""
        vars(self).update(state)
        if self._since is not None:
            self._since = _engine.now()
