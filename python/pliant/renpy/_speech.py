"""Who is speaking, and how the mouth goes."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Any

import renpy

from ._catalog import FOLDER, read
from ._wish import Lips

_TRACK_RATE = 50  # of the mouth tracks that an export makes
_LETTERS_PER_SECOND = 14
_LONGEST_WITHOUT_TYPING = 4  # in seconds; a reader is done long before a speaker would be

_SHUT = Lips(0, 0)
_CONSONANT = Lips(0.2, 0.1)
_VOWELS = (Lips(0.95, 0.2), Lips(0.65, 0.6), Lips(0.5, 0.9), Lips(0.8, -0.7), Lips(0.5, -1))
_LETTERS = {
    **dict(zip("aeiou", _VOWELS)),
    **dict.fromkeys("mbp", _SHUT),
    "y": _VOWELS[2],
    "w": Lips(0.25, -1),
}
_PAUSES = {
    **dict.fromkeys(",;:\u2014\u3001\uff0c", 3),
    **dict.fromkeys(".!?\u2026\u3002\uff01\uff1f", 4),
}
_UNSPOKEN = re.compile(r"\{[^{}]*\}|\([^()]*\)|\uff08[^\uff09]*\uff09|\*[^*]*\*")


def mouths_for(text: str) -> list[Lips]:
    """One for each beat. Text tags are silent, and so are (thoughts) and *actions*."""
    mouths: list[Lips] = []
    for letter in _UNSPOKEN.sub("", text).lower():
        plain = unicodedata.normalize("NFD", letter)[0]
        vowel = _VOWELS[ord(letter) % len(_VOWELS)]
        if not letter.isalnum():
            mouths += [_SHUT] * _PAUSES.get(letter, letter.isspace())
        elif plain.isascii() and plain.isalpha():
            mouths.append(_LETTERS.get(plain, _CONSONANT))
        elif letter.isdigit() or unicodedata.east_asian_width(letter) == "W":
            mouths += [_CONSONANT, vowel]  # a syllable
        else:
            mouths.append(vowel if len(mouths) % 2 else _CONSONANT)
    while mouths and mouths[-1] == _SHUT:
        mouths.pop()
    return mouths


@lru_cache(maxsize=4)
def mouth_track(voice: str) -> bytes:
    """Empty if the export made none for this file."""
    name = re.sub(r"^<[^>]*>", "", voice).lstrip("/").lower()
    for prefix in ("", "audio/", *renpy.config.search_prefixes):
        path = f"{FOLDER}/mouth.tracks/{prefix}{name}.mouth"
        if renpy.loader.loadable(path):
            return read(path)
    return b""


class _Line:
    def __init__(self, speaker: set[str], text: str) -> None:
        self.speaker = speaker
        self._mouths = mouths_for(text)
        typed_per_second = renpy.game.preferences.text_cps
        typing = len(text) / typed_per_second if typed_per_second else 0
        speaking = len(self._mouths) / _LETTERS_PER_SECOND
        self._seconds = max(typing, min(speaking, _LONGEST_WITHOUT_TYPING))
        self._rate = (
            _LETTERS_PER_SECOND * min(speaking / typing, 1) if typing else _LETTERS_PER_SECOND
        )
        self._began: float | None = None
        self._is_voiced = False

    def lips(self, now: float) -> Lips | None:
        self._began = now if self._began is None else self._began
        seconds = now - self._began
        music = renpy.audio.music
        voice = music.get_playing("voice") if renpy.config.has_voice else None
        if voice:
            self._is_voiced = True
            if track := mouth_track(str(voice)):
                at = 2 * int((music.get_pos("voice") or 0) * _TRACK_RATE)
                return Lips(track[at] / 254, track[at + 1] / 127 - 1) if at < len(track) else _SHUT
            beats = [*self._mouths, _SHUT]
            return beats[int(seconds * _LETTERS_PER_SECOND) % len(beats)]
        beat = int(seconds * self._rate)
        if self._is_voiced or seconds >= self._seconds or beat >= len(self._mouths):
            return None
        return self._mouths[beat]


_line: _Line | None = None


def speaker() -> set[str]:
    """The image tags that the speaker may have."""
    return _line.speaker if _line else set()


def lips(now: float) -> Lips | None:
    return _line.lips(now) if _line and not renpy.config.skipping else None


def on_say(event: str, interact: bool = True, **_: Any) -> None:
    """A callback of every Character. Each stretch between waits in a line is shown by itself."""
    global _line
    if event == "show_done":
        _line = _Line(_speaker_tags(), _shown_text())
    elif event == "end" and interact:
        _line = None


def on_statement(name: str) -> None:
    """A menu keeps the line that asks its question."""
    global _line
    if not name.startswith("menu"):
        _line = None


def _shown_text() -> str:
    shown = renpy.character.afm_text_queue[-1]
    pieces = getattr(shown, "text", None)
    if not pieces or not isinstance(pieces[0], str):
        return ""
    return pieces[0][shown.start : shown.end]


def _speaker_tags() -> set[str]:
    """A Character's `image`, or for one without, its name and its variable's."""
    store = renpy.store
    if store._side_image_attributes:
        return {store._side_image_attributes[0]}
    in_say_statement = getattr(store, "_last_raw_what", "")
    if not (in_say_statement and store._last_say_who):
        return set()
    who = renpy.ast.eval_who(store._last_say_who)
    name = who if isinstance(who, str) else getattr(who, "name", None)
    if not isinstance(name, str):
        return set()
    tags = {store._last_say_who.rpartition(".")[2]}
    for text in (name, str(who)):
        words = re.findall(r"\w+", re.sub(r"\{[^{}]*\}", "", text).lower())
        tags.update(["_".join(words), "".join(words)])
        # "Eileen Smith" may be eileen, but "Eileen's mother" is not.
        if len(words) > 1 and words[1] != "s":
            tags.add(words[0])
    return tags
