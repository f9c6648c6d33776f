"""A character that plays from samples, where no library can load. The GPU blends the frames."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from .._values import Box, Loop
from ._catalog import IDLE, Catalog, Dress
from ._drawing import Drawing, layers_of
from ._samples import Dial, Stamp, Take, load_samples
from ._wish import Cue, Moment, Steering, Wish

_UNMOVED = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


class _Frame(NamedTuple):
    take: Take
    number: int


class SampledBody:
    def __init__(self, catalog: Catalog, seed: int) -> None:
        self._catalog = catalog
        self._samples = load_samples(catalog)
        self._wish = Wish(catalog.dress())
        self._clip: str | None = None
        self._loop: Loop = "loop"
        self._time = 0.0
        self._has_begun = False
        self._moment: Moment | None = None
        # A fade starts from the frame that was showing.
        self._left_behind = _Frame(self._take(), 0)
        self._fade = self._faded = 0.0

    @staticmethod
    def preload(catalog: Catalog) -> None:
        load_samples(catalog)

    def play(self, wish: Wish, fade: float) -> None:
        self._start_fade(fade)
        self._clip = None if wish.clip == IDLE and wish.loop != "once" else wish.clip
        own: Loop = self._catalog.entries["clip"][self._clip]["loop"] if self._clip else "loop"
        loop = wish.loop or own
        self._loop = "loop" if loop == own == "ping_pong" else loop  # its take has both ways
        self._time = self._take().duration if wish.speed < 0 else 0
        self._has_begun = False

    def follow(self, wish: Wish, fade: float) -> bool:
        if wish.pose != self._wish.pose and self._clip is None:
            self._start_fade(fade)
        self._wish = wish
        return False

    def steer(self, steering: Steering, fade: float) -> None:
        """Samples hold no more than the clips and the whole poses."""

    def step(self, moment: Moment) -> list[Cue]:
        self._moment = moment
        self._faded += moment.real_seconds
        before = self._time
        self._time += moment.seconds * self._wish.speed
        if before == self._time:
            return []
        start = before if self._has_begun else before - math.copysign(1e-6, self._wish.speed)
        self._has_begun = True
        cues = self._take().cues
        return [Cue(sound, volume) for at, sound, volume in cues if self._crosses(at, start)]

    def draw(self, dress: Dress) -> Drawing:
        take = self._take()
        place = self._place()
        if self._faded < self._fade:
            one, other = self._left_behind, _Frame(take, round(place))
            share = self._faded / self._fade
        else:
            one, other = _Frame(take, int(place)), _Frame(take, math.ceil(place))
            share = place % 1
        nearer = other if share >= 0.5 else one
        turned = [
            dial.first_run + level
            for number, dial in enumerate(self._samples.dials)
            if (level := self._level(dial, nearer.take.dials[number][nearer.number], dress))
            is not None
        ]
        pairs = _paired(self._stamps(dress, one, turned), self._stamps(dress, other, turned), share)
        return self._drawing(pairs, share)

    def _take(self) -> Take:
        if self._clip:
            return self._samples.takes["clip", self._clip]
        return self._samples.takes[("pose", self._wish.pose) if self._wish.pose else None]

    def _place(self) -> float:
        """In frames."""
        take = self._take()
        if not take.duration:
            return 0
        laps = self._time / take.duration
        if self._loop == "once":
            laps = max(0, min(laps, 1))
        else:
            laps = laps % 1 if self._loop == "loop" else 1 - abs(laps % 2 - 1)
        return laps * (take.frames - 1)

    def _crosses(self, cue: float, start: float) -> bool:
        duration = self._take().duration
        if self._loop == "once" or not duration:
            return (start < cue) != (self._time < cue)
        return (start - cue) // duration != (self._time - cue) // duration

    def _start_fade(self, fade: float) -> None:
        if self._faded >= self._fade / 2:
            self._left_behind = _Frame(self._take(), round(self._place()))
        self._fade, self._faded = fade, 0

    def _level(self, dial: Dial, value: float, dress: Dress) -> int | None:
        """The nearest of a dial's levels, or None if it rests. `value` is what the clip asks."""
        moment = self._moment
        if dial.control == "mouth_open":
            entries = self._catalog.entries["expression"]
            mouths = [
                entries[name]["mouth"] for name in dress.expression if "mouth" in entries[name]
            ]
            rest = max(mouths, default=dial.rest)
            if value > dial.rest:
                value = rest + (1 - rest) * (value - dial.rest) / (1 - min(dial.rest, 0.99))
            else:
                value = rest * value / dial.rest if dial.rest else rest
            if moment:
                value += (moment.lips.open - value) * moment.lips_weight
        else:
            rest = dial.rest
            value *= 1 - moment.blink if moment else 1
        level = min(range(len(dial.levels)), key=lambda level: abs(dial.levels[level] - value))
        return level if abs(dial.levels[level] - value) < abs(rest - value) else None

    def _stamps(self, dress: Dress, frame: _Frame, turned: list[int]) -> list[Stamp]:
        samples = self._samples
        stamps: list[Stamp] = []
        for runs in samples.runs(dress):
            own = samples.stamps(runs[frame.take.run], frame.number)
            for run in turned:
                if runs[run] != runs[0]:
                    own = self._turned(own, runs[0], runs[run], stamps)
            stamps += own
        return sorted(stamps, key=lambda stamp: stamp.order)

    def _turned(
        self, moving: tuple[Stamp, ...], still_run: int, turned_run: int, behind: list[Stamp]
    ) -> tuple[Stamp, ...]:
        """A slot with a dial turned, which was sampled standing still, moved as the frame is."""
        samples = self._samples
        now = {stamp.piece: stamp for stamp in moving}
        still = {stamp.piece: stamp for stamp in samples.stamps(still_run, 0)}
        result = []
        for stamp in samples.stamps(turned_run, 0):
            own, before, form = now.get(stamp.piece), still.get(stamp.piece), stamp.form
            if before and not own:
                continue  # the clip hides it
            if own and before:
                forms = own.form, form, before.form
                if len({samples.mesh_number(it) for it in forms}) == 1:
                    form = (*own.form, *form, *before.form)
            # What only the dial shows, such as a shut lid, moves with what it lies on.
            carrier = own or (behind[-1] if behind else None)
            matrix = carrier.numbers[4:] if carrier else _UNMOVED
            keeps_color = own and before and stamp.numbers[:4] == before.numbers[:4]
            color = own.numbers[:4] if own and keeps_color else stamp.numbers[:4]
            result.append(Stamp(form, stamp.piece, (own or stamp).order, (*color, *matrix)))
        shown = {stamp.piece for stamp in result} | still.keys()
        return (*result, *(stamp for stamp in moving if stamp.piece not in shown))

    def _drawing(self, pairs: list[tuple[Stamp, Stamp]], share: float) -> Drawing:
        samples = self._samples
        layers: list[Any] = []
        across: list[float] = []
        down: list[float] = []
        for one, other in pairs:
            forms = one.form, other.form
            if samples.mesh_number(one.form) != samples.mesh_number(other.form):
                forms = (forms[share >= 0.5],) * 2
            mesh, page, blend, dark, (left, top, right, bottom) = samples.morph(*forms)
            numbers = [it + (to - it) * share for it, to in zip(one.numbers, other.numbers)]
            red, green, blue, alpha, a, b, c, d, x, y = numbers
            uniforms = {
                "u_pliant_share": float(share),
                "u_pliant_x": (a, c, x),
                "u_pliant_y": (b, d, y),
                "u_pliant_color": (red / 255, green / 255, blue / 255, alpha / 255),
                "u_pliant_dark": dark,
            }
            layers += layers_of(mesh, self._catalog.pages[page], blend, "pliant.sampled", uniforms)
            for u, v in ((left, top), (right, top), (left, bottom), (right, bottom)):
                across.append(a * u + c * v + x)
                down.append(b * u + d * v + y)
        if not layers:
            return Drawing([], Box(0, 0, 0, 0))
        return Drawing(layers, Box(min(across), min(down), max(across), max(down)))


def _paired(ones: list[Stamp], others: list[Stamp], share: float) -> list[tuple[Stamp, Stamp]]:
    """Each piece as it is in both frames. One that a frame lacks fades, unless it is swapped."""
    nearer, further = (ones, others) if share < 0.5 else (others, ones)
    twins = {stamp.piece: stamp for stamp in further}
    swapped = {stamp.order for stamp in nearer} & {stamp.order for stamp in further}
    pairs = []
    for stamp in nearer:
        twin = twins.pop(stamp.piece, None)
        pairs.append((stamp, twin or (stamp if stamp.order in swapped else _invisible(stamp))))
    if share:
        pairs += [(_invisible(it), it) for it in twins.values() if it.order not in swapped]
        pairs.sort(key=lambda pair: pair[0].order)
    return pairs if share < 0.5 else [(far, near) for near, far in pairs]


def _invisible(stamp: Stamp) -> Stamp:
    return stamp._replace(numbers=(0, 0, 0, 0, *stamp.numbers[4:]))
