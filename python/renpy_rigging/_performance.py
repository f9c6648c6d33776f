"""One playing of an animation on screen: its clock, and the sounds that it starts."""

from __future__ import annotations

import os

from . import _engine, audio
from ._engine import renpy
from ._posing import Moment
from .animation import AnimationPlayer, AnimationSound, PlayMode

_LONGEST_CATCH_UP_MS = 500  # after the game's menu, what was missed stays silent

_repeats_until: dict[str, float] = {}  # by channel


class Performance:
    """Displayables share one, so that showing a loop again doesn't restart it."""

    nosave = ("player",)  # keeps Ren'Py's search for revertable objects out of the poses

    def __init__(self, player: AnimationPlayer) -> None:
        self.player = player
        self.take = int.from_bytes(os.urandom(4), "little")
        self.speed = 1.0
        self.heard_until = -1
        self.sounding_frame = -1
        self.drawn_in_frame = -1

    def is_on_screen(self) -> bool:
        return self.drawn_in_frame >= 0 and bool(renpy.config.frames - self.drawn_in_frame <= 2)

    def advance(self, speed: float) -> int:
        """Once for each frame that is drawn. Returns the elapsed milliseconds."""
        self.drawn_in_frame = renpy.config.frames
        if speed != self.speed:  # so a speed that was given to the player itself stays
            self.speed = speed
            self.player.set_speed(speed)
        return self.player.elapsed_ms

    def moment(self, elapsed: int, flip_h: bool, flip_v: bool) -> Moment:
        animation = self.player.animation
        index, _ = animation.get_frame_at_time(elapsed)
        frame = animation.frames[index] if animation.frame_count else None
        return Moment(self.player._held_pose(elapsed), flip_h, flip_v, frame)

    def is_over(self, elapsed: int) -> bool:
        """A one-shot's sounds may start after its last frame."""
        sounds = self.player.animation.sounds
        return self.player._has_ended(elapsed) and all(it.start_ms <= elapsed for it in sounds)

    def sound(self, elapsed: int, folder: str) -> None:
        _end_repeats()
        self._sound_frame(elapsed, folder)
        since = max(self.heard_until, elapsed - _LONGEST_CATCH_UP_MS)
        if elapsed < self.heard_until:  # it was wound back
            since = elapsed - 1
        self.heard_until = elapsed
        for start, index, sound in self._due(since, elapsed):
            channel = f"{audio.CHANNEL_SFX_PREFIX}{index % audio.SFX_CHANNEL_COUNT}"
            audio.play_sound(sound.path, channel, sound.duration_ms > 0, folder)
            _repeats_until.pop(channel, None)
            if sound.duration_ms > 0:
                left = (start + sound.duration_ms - elapsed) / 1000 / (self.player._speed or 1)
                _repeats_until[channel] = _engine.now() + left
                _engine.subscribe("periodic_callbacks", _end_repeats)  # it may be hidden by then

    def _sound_frame(self, elapsed: int, folder: str) -> None:
        animation = self.player.animation
        index, _ = animation.get_frame_at_time(elapsed)
        if index == self.sounding_frame or not animation.frame_count:
            return
        self.sounding_frame, frame = index, animation.frames[index]
        sound = self.player._named(frame.pose).sound if frame.sound is None else frame.sound
        if sound:
            audio.play_sound(sound, audio.CHANNEL_POSE, base_path=folder)
        elif sound is not None:
            audio.stop_channel(audio.CHANNEL_POSE)

    def _due(self, since: int, until: int) -> list[tuple[float, int, AnimationSound]]:
        """Those that start after `since` and by `until`, each with its time and its number."""
        animation = self.player.animation
        total = animation.total_duration_ms
        repeats = animation.mode is not PlayMode.ONCE and total > 0
        due: list[tuple[float, int, AnimationSound]] = []
        for index, sound in enumerate(animation.sounds):
            start = sound.start_ms
            if repeats and start < total:
                start += max((until - start) // total, 0) * total
            elif repeats:
                continue
            if since < start <= until:
                due.append((start, index, sound))
        return sorted(due, key=lambda it: it[:2])


def _end_repeats() -> None:
    for channel, end in list(_repeats_until.items()):
        if _engine.now() >= end:
            del _repeats_until[channel]
            audio.stop_channel(channel)
