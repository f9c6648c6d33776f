"""Sequences of poses and sounds in time: the content of `animations.json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from ._documents import Json, Library, plain, toggles, unless_default, written

_FIRST_TRACK = "Track 1"


class PlayMode(Enum):
    ONCE = "once"
    LOOP = "loop"
    PING_PONG = "ping_pong"


class EaseType(Enum):
    LINEAR = "linear"
    EASE_IN = "ease_in"
    EASE_OUT = "ease_out"
    EASE_IN_OUT = "ease_in_out"


@dataclass
class AnimationFrame:
    """Starts in its pose, and for `ms` blends to the next frame's, by that frame's `ease`.

    `overlays` and `attachments` switch names on or off meanwhile. `sound` replaces the pose's.
    """

    pose: str
    ms: int = 100
    ease: EaseType = EaseType.LINEAR
    overlays: dict[str, bool] | None = None
    attachments: dict[str, bool] | None = None
    sound: str | None = None
    flip_h: bool = False
    flip_v: bool = False

    def to_dict(self) -> Json:
        return written(pose=self.pose, ms=self.ms) | unless_default(
            ease=(self.ease.value, "linear"),
            overlays=(self.overlays, None),
            attachments=(self.attachments, None),
            sound=(self.sound, None),
            flip_h=(self.flip_h, False),
            flip_v=(self.flip_v, False),
        )

    @classmethod
    def from_dict(cls, data: Json) -> AnimationFrame:
        """An ease of another name is linear."""
        return cls(
            pose=data.get("pose", "neutral"),
            ms=data.get("ms", 100),
            ease=next((it for it in EaseType if it.value == data.get("ease")), EaseType.LINEAR),
            overlays=toggles(data.get("overlays")),
            attachments=toggles(data.get("attachments")),
            sound=data.get("sound"),
            flip_h=data.get("flip_h", False),
            flip_v=data.get("flip_v", False),
        )


@dataclass
class AnimationSound:
    """With a `duration_ms` it repeats for that long."""

    path: str
    start_ms: int = 0
    duration_ms: int = 0

    def to_dict(self) -> Json:
        times = unless_default(start_ms=(self.start_ms, 0), duration_ms=(self.duration_ms, 0))
        return written(path=self.path) | times

    @classmethod
    def from_dict(cls, data: Json) -> AnimationSound:
        return cls(data["path"], data.get("start_ms", 0), data.get("duration_ms", 0))


@dataclass
class AnimationTrack:
    name: str = _FIRST_TRACK
    frames: list[AnimationFrame] = field(default_factory=list)
    weight: float = 1.0
    muted: bool = False

    @property
    def total_duration_ms(self) -> int:
        return sum(it.ms for it in self.frames)

    def to_dict(self) -> Json:
        mixing = unless_default(weight=(self.weight, 1), muted=(self.muted, False))
        return written(name=self.name, frames=self.frames) | mixing

    @classmethod
    def from_dict(cls, data: Json) -> AnimationTrack:
        frames = [AnimationFrame.from_dict(it) for it in data.get("frames", [])]
        name = data.get("name", _FIRST_TRACK)
        return cls(name, frames, data.get("weight", 1.0), data.get("muted", False))

    def _locate(self, time_ms: float) -> tuple[int, float] | None:
        """The frame's index, and how much of it has passed. None after the end."""
        start = 0
        for index, frame in enumerate(self.frames):
            if time_ms < start + frame.ms:
                return index, (time_ms - start) / frame.ms if frame.ms else 0.0
            start += frame.ms
        return None


@dataclass
class Animation:
    """Tracks that play together. It lasts as long as the longest one that isn't muted."""

    name: str
    tracks: list[AnimationTrack] = field(default_factory=lambda: [AnimationTrack()])
    mode: PlayMode = PlayMode.LOOP
    sounds: list[AnimationSound] = field(default_factory=list)

    @property
    def frames(self) -> list[AnimationFrame]:
        """Those of the first track, which is made if need be."""
        if not self.tracks:
            self.tracks.append(AnimationTrack())
        return self.tracks[0].frames

    @frames.setter
    def frames(self, frames: list[AnimationFrame]) -> None:
        self.tracks[:1] = self.tracks[:1] or [AnimationTrack()]
        self.tracks[0].frames = frames

    @property
    def frame_count(self) -> int:
        return len(self.tracks[0].frames) if self.tracks else 0

    @property
    def total_duration_ms(self) -> int:
        return max((it.total_duration_ms for it in self.tracks if not it.muted), default=0)

    def to_dict(self) -> Any:
        """In the simplest of the three forms that holds it."""
        frames = self.tracks[0].frames if self.tracks else []
        sounds = unless_default(sounds=(self.sounds, []))
        if self.tracks not in ([], [AnimationTrack(frames=frames)]):
            return written(tracks=self.tracks) | sounds
        return written(frames=frames) | sounds if sounds else plain(frames)

    @classmethod
    def from_dict(cls, name: str, data: Any, mode: PlayMode = PlayMode.LOOP) -> Animation:
        """`data` is a list of frames, or an object with `frames` or `tracks`, and `sounds`."""
        if isinstance(data, list):
            data = {"frames": data}
        tracks = data.get("tracks", [{"frames": data.get("frames", [])}])
        sounds = [AnimationSound.from_dict(it) for it in data.get("sounds", [])]
        return cls(name, [AnimationTrack.from_dict(it) for it in tracks], mode, sounds)

    def get_frame_at_time(self, time_ms: int) -> tuple[int, float]:
        """The first track's frame, and how much of it has passed. Its last frame holds."""
        if not self.frame_count or self.total_duration_ms <= 0:
            return 0, 0.0
        return self.tracks[0]._locate(self._wrapped(time_ms)) or (self.frame_count - 1, 1.0)

    def get_track_frame_at_time(self, track_index: int, time_ms: int) -> tuple[int, float]:
        """The same for any track, but the index is -1 once that track has ended."""
        if not 0 <= track_index < len(self.tracks):
            return -1, 0.0
        return self.tracks[track_index]._locate(self._wrapped(time_ms)) or (-1, 0.0)

    def _wrapped(self, time_ms: float) -> float:
        """The place on the timeline after playing for that long."""
        total = self.total_duration_ms
        if total <= 0 or self.mode is PlayMode.ONCE:
            return min(time_ms, total)
        if self.mode is PlayMode.LOOP:
            return time_ms % total
        return total - abs(time_ms % (2 * total) - total)


@dataclass
class AnimationLibrary(Library[Animation]):
    animations: dict[str, Animation] = field(default_factory=dict)

    def _entries(self) -> dict[str, Animation]:
        return self.animations

    def add(self, animation: Animation) -> None:
        self.animations[animation.name] = animation

    @classmethod
    def from_dict(cls, data: Json) -> AnimationLibrary:
        return cls({name: Animation.from_dict(name, it) for name, it in data.items()})
