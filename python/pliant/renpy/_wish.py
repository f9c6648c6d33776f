"""What passes between a displayable, its performer and the body that is drawn."""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

from .._values import Loop
from ._catalog import Catalog, Dress
from ._drawing import Drawing, Outline

Point = tuple[float, float]
Setting = tuple[Literal["control", "parameter", "pose"], str]


class PropAct(NamedTuple):
    """What a prop does by itself. None leaves it as the character has it."""

    prop: str
    pose: str | None
    clip: str | None
    loop: Loop


class Wish(NamedTuple):
    """All that a script asks of a character."""

    dress: Dress
    pose: str | None = None
    clip: str | None = None  # None to idle
    loop: Loop | None = None  # in place of the clip's own
    take: int = 0  # another number starts the clip anew
    gesture: str | None = None  # a clip to play once, before that one
    speed: float = 1
    flips: tuple[bool, bool] = (False, False)
    outline: Outline | None = None  # in place of the character's own
    prop_acts: tuple[PropAct, ...] = ()
    weights: tuple[tuple[str, float], ...] = ()  # of poses. Samples can show only `pose`.


class Steering(NamedTuple):
    """What a script has set for an image tag, whichever character has that."""

    values: dict[Setting, float]
    news: frozenset[Setting]  # those that it set, or let go, just before this frame

    def of(self, kind: str) -> dict[str, float]:
        return {name: value for (its, name), value in self.values.items() if its == kind}


class Lips(NamedTuple):
    open: float  # from 0 for shut to 1
    shape: float  # from -1 for round to 1 for wide


class Moment(NamedTuple):
    """All else that moves a character in one frame. Points are in the character's pixels."""

    seconds: float  # for the body, which stands still for a player who wants less motion
    real_seconds: float
    calm: bool
    blink: float  # how shut the eyes are, for a body that doesn't blink by itself
    speaking: bool
    lips: Lips
    lips_weight: float  # it follows `speaking`, from 0 to 1
    look: Point | None
    aim: Point | None
    limb: str | None


class Cue(NamedTuple):
    sound: str
    volume: float


class Body(Protocol):
    """A character posed by the player's library, or from samples."""

    def __init__(self, catalog: Catalog, seed: int) -> None: ...

    @staticmethod
    def preload(catalog: Catalog) -> None:
        """Reads the files that it will need."""

    def play(self, wish: Wish, fade: float) -> None:
        """Starts the wish's clip."""

    def follow(self, wish: Wish, fade: float) -> bool:
        """Takes on all else. True if it fades to the dress by itself."""

    def steer(self, steering: Steering, fade: float) -> None:
        """Comes before each step."""

    def step(self, moment: Moment) -> list[Cue]: ...

    def draw(self, dress: Dress) -> Drawing:
        """The present pose, in any dress."""


def towards(value: float, goal: float, step: float) -> float:
    return min(value + step, goal) if value < goal else max(value - step, goal)
