"""A scene's scripted actions, and the stepping of their tracks."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Callable, NamedTuple

from . import _engine
from ._documents import Json, unless_default, written
from ._memory import Cell

_NO_TIME = 1e-9


@dataclass
class SceneActionStep:
    """Does `action` to the thing named `target`, and then holds its track for `ms`.

    With `wait`, a `play_animation` also holds it until the animation ends.
    """

    target: str
    action: str
    params: Json = field(default_factory=dict)
    ms: int = 0
    wait: bool = False

    def to_dict(self) -> Json:
        return written(target=self.target, action=self.action) | unless_default(
            params=(self.params, {}), ms=(self.ms, 0), wait=(self.wait, False)
        )

    @classmethod
    def from_dict(cls, data: Json) -> SceneActionStep:
        timing = data.get("ms", 0), data.get("wait", False)
        return cls(data["target"], data["action"], dict(data.get("params", {})), *timing)


@dataclass
class SceneActionTrack:
    name: str = "Track 1"
    steps: list[SceneActionStep] = field(default_factory=list)

    @property
    def total_duration_ms(self) -> int:
        """Without the waits for animations."""
        return sum(it.ms for it in self.steps)

    def to_dict(self) -> Json:
        return written(name=self.name) | unless_default(steps=(self.steps, []))

    @classmethod
    def from_dict(cls, data: Json) -> SceneActionTrack:
        steps = [SceneActionStep.from_dict(it) for it in data.get("steps", [])]
        return cls(data.get("name", "Track 1"), steps)


@dataclass
class SceneAction:
    """Tracks that run side by side."""

    name: str
    tracks: list[SceneActionTrack] = field(default_factory=list)

    @property
    def total_duration_ms(self) -> int:
        return max((it.total_duration_ms for it in self.tracks), default=0)

    def to_dict(self) -> Json:
        return unless_default(tracks=(self.tracks, []))

    @classmethod
    def from_dict(cls, name: str, data: Json) -> SceneAction:
        return cls(name, [SceneActionTrack.from_dict(it) for it in data.get("tracks", [])])


class Progress(NamedTuple):
    """Of one track. It counts down, since a loaded game has another clock."""

    taken: int = 0  # steps, and one more when the last has ended
    hold: float = 0.0  # seconds
    waiting: bool = False


class ActionStepper:
    """Times an action. A subclass carries out its steps, in `_execute_step`."""

    def __init__(self, action: SceneAction) -> None:
        self._action = action
        self._progress: Cell[tuple[Progress, ...] | None] = Cell(None)
        self._on_complete: Callable[[], None] | None = None
        self._last_tick: float | None = None
        self._playing = Cell(False)

    def start(self, on_complete: Callable[[], None] | None = None) -> None:
        """The first tick takes the first steps."""
        self._progress.set((Progress(),) * len(self._action.tracks))
        self._playing.set(True)
        self._on_complete, self._last_tick = on_complete, None

    def tick(self, st: float) -> None:
        """Takes at most one step on each track. `st` is in seconds, from any start."""
        if not self.is_playing:
            return
        passed = 0.0 if self._last_tick is None else max(st - self._last_tick, 0.0)
        self._last_tick = st
        ended = [self._advance(index, passed) for index in range(len(self._action.tracks))]
        if all(ended):
            self._playing.set(False)
            if self._on_complete:
                self._on_complete()

    @property
    def is_playing(self) -> bool:
        return self._playing.get()

    @property
    def is_complete(self) -> bool:
        return self._progress.get() is not None and not self.is_playing

    def _execute_step(self, step: SceneActionStep, on_done: Callable[[], None]) -> None:
        """A step that waits holds its track until `on_done` is called."""
        raise NotImplementedError

    def _tracks(self) -> tuple[Progress, ...]:
        return self._progress.get() or ()

    def _update(self, index: int, **changes: Any) -> None:
        tracks = list(self._tracks())
        tracks[index] = tracks[index]._replace(**changes)
        self._progress.set(tuple(tracks))

    def _advance(self, index: int, passed: float) -> bool:
        """Returns whether the track has ended."""
        taken, hold, waiting = self._tracks()[index]
        steps = self._action.tracks[index].steps
        if waiting or hold - passed > _NO_TIME:
            self._update(index, hold=hold - passed)
            return False
        if taken >= len(steps):
            self._update(index, taken=len(steps) + 1, hold=0.0)
            return True
        self._take(index, taken, steps[taken])
        return False

    def _take(self, index: int, taken: int, step: SceneActionStep) -> None:
        waits = step.wait and step.action == "play_animation"
        self._update(index, taken=taken + 1, hold=step.ms / 1000, waiting=waits)
        self._execute_step(step, partial(self._release, index, taken + 1))

    def _release(self, index: int, taken: int) -> None:
        if self._tracks()[index].taken == taken:
            self._update(index, waiting=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_last_tick": None, "_on_complete": _engine.savable(self._on_complete)}
