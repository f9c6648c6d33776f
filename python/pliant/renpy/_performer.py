"""One character's life on the screen, which goes on from one `show` to the next.

Nothing here is saved. It all follows from what the displayables wish, which is names.
"""

from __future__ import annotations

import math
import random
from typing import Any

import renpy

from .._values import Box
from ._catalog import IDLE, Catalog, Dress
from ._drawing import Outline, flattened, mirrored, outlined, placed
from ._player import body_type
from ._pointing import Targets, point_in
from ._wish import Lips, Moment, Point, Steering, Wish, towards

FADE = 0.25

_LONGEST_STEP = 0.5  # after a menu or a stall
_LIPS_FADE = 0.1
_LIPS_LAG = 0.03
_BOX_STEP = 16
# A lid falls faster than it rises.
_CLOSING, _SHUT, _OPENING = 0.07, 0.04, 0.14


def _is_calm() -> bool:
    return bool(renpy.game.persistent.pliant_reduce_motion)


class _Blinks:
    def __init__(self, per_minute: float, seed: int) -> None:
        self._gap = 60 / per_minute if per_minute > 0 else math.inf
        self._random = random.Random(seed)
        self._time = -self._gap * self._random.uniform(0.15, 1)  # since one began

    def closure(self, seconds: float) -> float:
        self._time += seconds
        if self._time > _CLOSING + _SHUT + _OPENING:
            self._time = -self._gap * self._random.uniform(0.3, 1.6)
        opening = (self._time - _CLOSING - _SHUT) / _OPENING
        return max(0, min(self._time / _CLOSING, 1, 1 - opening))


class Performer:
    def __init__(self, catalog: Catalog, seed: int) -> None:
        self.body = body_type()(catalog, seed)
        self.stepped_at: float | None = None
        self._catalog = catalog
        self._blinks = _Blinks(catalog.facts["blinks"], seed)
        width, color = catalog.facts["outline"]
        self._outline = Outline(width * catalog.facts["placement"][0], color)

        self.is_after_rollback = False  # until it is next drawn
        self._wish: Wish | None = None
        self._lead: object = None
        self._parameters: dict[str, float] = {}
        self._gesture_left: float | None = None
        self._old_dress: Dress | None = None
        self._dissolved = 0.0
        self._lips = Lips(0, 0)
        self._lips_weight = 0.0
        self._box = Box(0, 0, *catalog.size)
        self._last_picture: Any = None

    @property
    def has_wish(self) -> bool:
        return self._wish is not None

    def _fade(self) -> float:
        hurried = renpy.config.skipping or self.is_after_rollback
        return 0 if hurried or _is_calm() or not renpy.game.preferences.transitions else FADE

    def has_outrun(self, steering: Steering) -> bool:
        """Whether a rollback or a load has changed its parameters. No state machine can go back."""
        changed = self._parameters.items() ^ steering.of("parameter").items()
        return any(("parameter", name) not in steering.news for name, _ in changed)

    def follow(self, lead: object, wish: Wish) -> None:
        """`lead` is the displayable. Each new one makes its gesture once."""
        before, is_new = self._wish, lead is not self._lead
        if wish == before and not is_new:
            return
        self._wish, self._lead = wish, lead
        fade = self._fade() if before else 0
        fades_by_itself = self.body.follow(wish, fade)
        if before and wish.dress != before.dress:
            # A dissolve that has hardly begun goes on from where it did.
            if self._old_dress is None or self._dissolved > FADE / 2:
                self._old_dress = before.dress
            self._old_dress = self._old_dress if fade and not fades_by_itself else None
            self._dissolved = 0

        if wish.gesture and is_new and not renpy.config.skipping:
            self._gesture_left = self._catalog.entries["clip"][wish.gesture]["duration"]
            self.body.play(wish._replace(clip=wish.gesture, loop="once"), fade)
        elif not before or _motion(wish) != _motion(before):
            self._end_gesture(fade)
        elif self._gesture_left is not None and self.is_after_rollback:
            self._end_gesture(0)

    def step(self, now: float, lips: Lips | None, targets: Targets, steering: Steering) -> None:
        assert self._wish
        self._parameters = steering.of("parameter")
        self.body.steer(steering, 0 if self.stepped_at is None else self._fade())
        seconds = (
            0 if self.stepped_at is None else max(0, min(now - self.stepped_at, _LONGEST_STEP))
        )
        self.stepped_at = now
        self._dissolved += seconds
        if self._dissolved >= self._fade():
            self._old_dress = None
        if self._gesture_left is not None:
            if self._gesture_left <= 0 or renpy.config.skipping:
                self._end_gesture(self._fade())
            else:
                self._gesture_left -= seconds

        if lips:
            share = 1 - math.exp(-seconds / _LIPS_LAG)
            self._lips = Lips(*(it + (to - it) * share for it, to in zip(self._lips, lips)))
        self._lips_weight = towards(self._lips_weight, lips is not None, seconds / _LIPS_FADE)
        calm = _is_calm()
        idles = self._wish.clip in (None, IDLE) and self._gesture_left is None
        moment = Moment(
            seconds=0 if calm and idles else seconds,
            real_seconds=seconds,
            calm=calm,
            blink=self._blinks.closure(seconds),
            speaking=lips is not None,
            lips=self._lips,
            lips_weight=self._lips_weight,
            look=self._local(targets.look),
            aim=self._local(targets.aim),
            limb=targets.limb,
        )
        for sound, volume in self.body.step(moment):
            if not renpy.config.skipping:
                renpy.audio.music.play(self._catalog.sound(sound), "audio", relative_volume=volume)

    def render(self, wish: Wish) -> Any:
        """A displayable that is on its way out of a transition keeps its own dress."""
        assert self._wish
        dresses = [wish.dress]
        if self._old_dress is not None and wish.dress == self._wish.dress:
            dresses.insert(0, self._old_dress)
        drawings = [self.body.draw(dress) for dress in dresses]
        outline = wish.outline or self._outline
        for drawing in drawings:
            self._make_room(drawing.bounds, outline.width)
        picture = outlined(flattened(drawings, self._box, self._dissolved / FADE), outline)
        self._last_picture = picture
        return mirrored(placed(picture, self._box, self._catalog.size), *wish.flips)

    def _end_gesture(self, fade: float) -> None:
        assert self._wish
        self._gesture_left = None
        self.body.play(self._wish, fade)

    def _local(self, target: Point | str | None) -> Point | None:
        point = point_in(self._last_picture, target) if target else None
        return point and (point[0] + self._box.left, point[1] + self._box.top)

    def _make_room(self, bounds: Box, margin: float) -> None:
        """The box only grows, and in steps, or else its pixels would swim against the screen's."""
        box = self._box
        width, height = self._catalog.size
        furthest: int = max(renpy.config.screen_width, renpy.config.screen_height)

        def beyond(distance: float) -> int:
            return math.ceil(min(distance + margin, furthest) / _BOX_STEP) * _BOX_STEP

        self._box = Box(
            min(box.left, -beyond(-bounds.left)),
            min(box.top, -beyond(-bounds.top)),
            max(box.right, width + beyond(bounds.right - width)),
            max(box.bottom, height + beyond(bounds.bottom - height)),
        )


def _motion(wish: Wish) -> tuple[object, ...]:
    return wish.clip or IDLE, wish.loop, wish.take
