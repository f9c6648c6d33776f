"""Turns a posed character's eyes and an arm to a point."""

from __future__ import annotations

import math

from .._actor import Actor
from ._wish import Point, towards

_SECONDS_TO_TURN = 0.25
_GLANCE_SECONDS = 0.06
_ARM_SECONDS = 0.08
_MOST_ARM_DEGREES = 120  # from where it hangs; further tears the shoulder's mesh
_ARMS = {"upper_arm_left": "hand_left", "upper_arm_right": "hand_right"}


def _eased(seconds: float, lag: float) -> float:
    return 1 - math.exp(-seconds / lag)


def _tip(actor: Actor, bone: str, share: float = 1) -> Point:
    a, b, c, d, x, y = actor.bone_world(bone)
    u, v = actor.rig.bone(bone).tip
    return x + share * (a * u + c * v), y + share * (b * u + d * v)


class Eyes:
    def __init__(self, actor: Actor, size: tuple[int, int]) -> None:
        self._actor = actor
        self._size = size
        self._gaze = (0.0, 0.0)

    def gaze(self, point: Point | None, seconds: float) -> dict[str, float]:
        """The controls to hold. There are none once the eyes have come back."""
        if point is None and math.hypot(*self._gaze) < 0.02:
            return {}
        goal = self._towards(point) if point else (0.0, 0.0)
        share = _eased(seconds, _GLANCE_SECONDS)
        x, y = (now + (then - now) * share for now, then in zip(self._gaze, goal))
        self._gaze = x, y
        return {"gaze_x": x, "gaze_y": y}

    def _towards(self, point: Point) -> Point:
        width, height = self._size
        has_head = "head" in self._actor.rig.names("bone")
        x, y = _tip(self._actor, "head", 0.5) if has_head else (width / 2, height / 4)
        across, up = point[0] - x, y - point[1]
        distance = math.hypot(across, up, height / 4)  # as if it were a little in front of her
        return across / distance, up / distance


class Arm:
    """Aims with a constraint, or else by turning one bone."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._limb: str | None = None
        self._is_constraint = False
        self._weight = 0.0
        self._before = 0.0  # the mix or the rotation
        self._turn = 0.0

    def aim(self, point: Point | None, limb: str | None, seconds: float) -> None:
        wanted = (limb or self._usual_limb(point)) if point else None
        if self._limb is None:
            if wanted is None:
                return
            self._take(wanted)
        # One arm comes down before another goes up.
        goal = point if wanted == self._limb else None
        self._weight = towards(self._weight, goal is not None, seconds / _SECONDS_TO_TURN)
        if self._is_constraint:
            self._reach(goal)
        else:
            self._point(goal, seconds)
        if goal is None and not self._weight:
            self._let_go()

    def _usual_limb(self, point: Point) -> str | None:
        rig = self._actor.rig
        if "aim" in rig.names("constraint"):
            return "aim"
        arms = [arm for arm in _ARMS if arm in rig.names("bone")]
        return min(
            arms, key=lambda arm: abs(self._actor.bone_world(arm).x - point[0]), default=None
        )

    def _take(self, limb: str) -> None:
        self._limb = limb
        self._is_constraint = limb in self._actor.rig.names("constraint")
        self._before = self._actor.value(limb, "mix" if self._is_constraint else "rotation")
        self._turn = 0

    def _let_go(self) -> None:
        assert self._limb
        self._actor.release(self._limb, "mix" if self._is_constraint else "rotation")
        if self._is_constraint:
            self._actor.release_target(self._limb)
        self._limb = None

    def _reach(self, point: Point | None) -> None:
        assert self._limb
        if point:
            self._actor.set_target(self._limb, *point)
        self._actor.hold(self._limb, "mix", self._before + (1 - self._before) * self._weight)

    def _point(self, point: Point | None, seconds: float) -> None:
        """Turns by a share of what the last frame missed by, whatever moved the body."""
        assert self._limb
        actor = self._actor
        if point:
            a, b, c, d, x, y = actor.bone_world(self._limb)
            hand = _ARMS.get(self._limb, "")
            tip = _tip(actor, hand if hand in actor.rig.names("bone") else self._limb)
            miss = math.atan2(point[1] - y, point[0] - x) - math.atan2(tip[1] - y, tip[0] - x)
            miss = math.degrees(miss) * math.copysign(1, a * d - b * c)
            goal = (self._turn * self._weight + miss + 180) % 360 - 180
            goal = max(-_MOST_ARM_DEGREES, min(goal, _MOST_ARM_DEGREES))
            self._turn += (goal - self._turn) * _eased(seconds, _ARM_SECONDS)
        actor.hold(self._limb, "rotation", self._before + self._turn * self._weight)
