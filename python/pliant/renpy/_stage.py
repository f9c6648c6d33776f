"""The displayable of a character, and the performers behind those that are on the screen."""

from __future__ import annotations

import zlib
from collections.abc import Hashable
from functools import partial
from typing import Any

import renpy

from . import _speech
from ._catalog import Catalog, catalog
from ._performer import Performer
from ._player import body_type
from ._pointing import targets_of
from ._steering import steering_of
from ._wish import Wish

AMBIENT_CHANNELS = tuple(f"pliant_ambient_{number}" for number in range(4))

_SECONDS_OFF_STAGE = 1  # after which a performer is dropped
_AMBIENT_FADE = 0.5

performers: dict[Hashable, Performer] = {}
_shown: dict[int, Figure] = {}  # by id: those that `show` and `scene` have put on a layer


class Figure(renpy.exports.Displayable):
    """It holds only names, and so can be saved. Its public names are Ren'Py's alone."""

    nosave: tuple[str, ...] = ("_spot",)
    _spot: tuple[str, str] | None = None  # its layer and tag, unless it is part of a screen

    def __init__(self, character: str, **properties: Any) -> None:
        super().__init__(**properties)
        self._character = character

    @property
    def _catalog(self) -> Catalog:
        return catalog(self._character)

    def _wish(self) -> Wish:
        raise NotImplementedError

    def _key(self, wish: Wish) -> Hashable:
        """Figures with the same key share a performer."""
        return self._character, self._spot or (wish.clip, wish.pose)

    def visit(self) -> list[Any]:
        return list(self._catalog.pages)

    def predict_one(self) -> None:
        body_type().preload(self._catalog)

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        if not renpy.display.draw.info.get("models"):
            return renpy.exports.Render(*self._catalog.size)
        wish = self._wish()
        key = self._key(wish)
        now = renpy.game.interface.frame_time
        tag = self._spot[1] if self._spot else self._own_tag()
        performer = performers.get(key)
        is_first = performer is None or performer.stepped_at != now
        steering = steering_of(tag, now) if is_first else None
        if performer is None or (steering and performer.has_outrun(steering)):
            performer = performers[key] = Performer(self._catalog, zlib.crc32(repr(key).encode()))
        if not performer.has_wish:
            performer.follow(self, wish)
        if steering:
            lips = _speech.lips(now) if self._speaks(tag) else None
            performer.step(now, lips, targets_of(tag, self._catalog), steering)
        # In a transition both the old figure and the new one are drawn.
        if id(self) in _shown or (self._spot is None and is_first):
            performer.follow(self, wish)
        performer.is_after_rollback = False
        renpy.exports.redraw(self, 0)
        return performer.render(wish)

    def _own_tag(self) -> str:
        return self._character.partition(" ")[0]

    def _speaks(self, tag: str) -> bool:
        """One that is shown `as` something else speaks too, unless its double is there."""
        speaker = _speech.speaker()
        if tag in speaker:
            return True
        tags = (figure._spot[1] for figure in _shown.values() if figure._spot)
        return self._own_tag() in speaker and speaker.isdisjoint(tags)


def survey() -> None:
    """Runs before each interaction. A game menu leaves the scene behind it as it is."""
    if renpy.game.after_rollback:  # which Ren'Py forgets before it draws
        for performer in performers.values():
            performer.is_after_rollback = True
    _shown.clear()
    for layer, entries in renpy.exports.scene_lists().layers.items():
        for entry in entries:
            if not isinstance(entry.displayable, renpy.display.screen.ScreenDisplayable):
                # One that is fading out has a tag such as "hide$eileen".
                entry.displayable.visit_all(partial(_note, layer, entry.tag or ""))
    if getattr(renpy.exports.context(), "_menu", False) and not renpy.store.main_menu:
        return
    wishes = [(figure, figure._wish()) for figure in _shown.values()]
    wanted = {figure._key(wish) for figure, wish in wishes}
    now = renpy.display.core.get_time()
    for key, performer in list(performers.items()):
        if key not in wanted and now - (performer.stepped_at or 0) > _SECONDS_OFF_STAGE:
            del performers[key]
    _play_ambient(dict(sound for figure, wish in wishes for sound in _ambient(figure, wish)))


def _note(layer: str, tag: str, displayable: object) -> None:
    if isinstance(displayable, Figure) and "$" not in tag:
        displayable._spot = layer, tag
        _shown[id(displayable)] = displayable


def _ambient(figure: Figure, wish: Wish) -> list[tuple[str, float]]:
    own = figure._catalog
    owners = [own.facts, *(own.entries["prop"][prop] for prop in wish.dress.prop)]
    return [(own.sound(sound), volume) for owner in owners for sound, volume in owner["ambient"]]


def _play_ambient(volumes: dict[str, float]) -> None:
    music = renpy.audio.music
    playing = {channel: music.get_playing(channel) for channel in AMBIENT_CHANNELS}
    waiting = [sound for sound in volumes if sound not in playing.values()]
    for channel, sound in playing.items():
        if sound in volumes:
            # It may be fading out.
            music.play(sound, channel, if_changed=True, relative_volume=volumes[sound])
        elif waiting:
            sound = waiting.pop(0)
            music.play(sound, channel, if_changed=True, relative_volume=volumes[sound])
        elif sound:
            music.stop(channel, fadeout=_AMBIENT_FADE)
