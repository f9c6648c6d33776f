"""The channels on which rigs and scenes sound. Outside Ren'Py these functions do nothing."""

from __future__ import annotations

from . import _engine, _files
from ._engine import RENPY_AVAILABLE as RENPY_AVAILABLE
from ._engine import renpy

CHANNEL_POSE = "rig_pose"
CHANNEL_SCENE = "rig_scene"
CHANNEL_SFX_PREFIX = "rig_sfx_"
SFX_CHANNEL_COUNT = 4


def register_channels() -> None:
    """Call it at init. A channel that exists already stays as it is."""
    timeline = [f"{CHANNEL_SFX_PREFIX}{index}" for index in range(SFX_CHANNEL_COUNT)]
    for channel in (CHANNEL_POSE, CHANNEL_SCENE, *timeline):
        if RENPY_AVAILABLE and not _exists(channel):
            renpy.audio.music.register_channel(channel, "sfx", loop=channel == CHANNEL_SCENE)


def play_sound(path: str, channel: str, loop: bool = False, base_path: str = "") -> None:
    """A missing file or channel leaves a line in the log, and the game goes on."""
    if not path or not _engine.in_play():
        return
    options, mark, file = path.rpartition(">")  # as in "<from 1.5>bell.ogg"
    file = _files.joined(base_path, file)
    name = _files.loadable_name(file)
    if name is None:
        _engine.log(_files.missing(file))
    elif not _exists(channel):
        _engine.log(f"there is no channel {channel!r}; call register_channels() at init")
    else:
        renpy.audio.music.play(options + mark + name, channel=channel, loop=loop)


def stop_channel(channel: str) -> None:
    if _engine.in_play() and _exists(channel):
        renpy.audio.music.stop(channel=channel)


def get_playing(channel: str) -> str | None:
    """The file that sounds on it, if any."""
    return renpy.audio.music.get_playing(channel=channel) if _exists(channel) else None


def _exists(channel: str) -> bool:
    if not RENPY_AVAILABLE:
        return False
    return channel in renpy.audio.audio.channels or channel in renpy.config.auto_channels
