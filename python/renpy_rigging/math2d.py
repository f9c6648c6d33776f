"""Vectors, transforms and eases. Y points down, and angles are in degrees, clockwise."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

_NO_LENGTH = 1e-10


@dataclass(frozen=True)
class Vec2:
    x: float
    y: float

    def __add__(self, other: Vec2) -> Vec2:
        return Vec2(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec2) -> Vec2:
        return Vec2(self.x - other.x, self.y - other.y)

    def __mul__(self, scalar: float) -> Vec2:
        return Vec2(self.x * scalar, self.y * scalar)

    __rmul__ = __mul__

    def __truediv__(self, scalar: float) -> Vec2:
        return Vec2(self.x / scalar, self.y / scalar)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    @property
    def length(self) -> float:
        return math.sqrt(self.length_squared)

    @property
    def length_squared(self) -> float:
        return self.dot(self)

    def normalized(self) -> Vec2:
        """Of length 1, or zero if it has no direction."""
        length = self.length
        return self / length if length >= _NO_LENGTH else Vec2.zero()

    def dot(self, other: Vec2) -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: Vec2) -> float:
        return self.x * other.y - self.y * other.x

    def rotated(self, angle_deg: float) -> Vec2:
        return Vec2(*_turned(self.x, self.y, angle_deg))

    def lerp(self, other: Vec2, t: float) -> Vec2:
        return Vec2(lerp(self.x, other.x, t), lerp(self.y, other.y, t))

    def copy(self) -> Vec2:
        return self

    def to_tuple(self) -> tuple[float, float]:
        return self.x, self.y

    def to_int_tuple(self) -> tuple[int, int]:
        """Rounded to the nearest."""
        return round(self.x), round(self.y)

    @classmethod
    def from_tuple(cls, t: Sequence[float]) -> Vec2:
        return cls(t[0], t[1])

    @classmethod
    def zero(cls) -> Vec2:
        return cls(0.0, 0.0)

    @classmethod
    def one(cls) -> Vec2:
        return cls(1.0, 1.0)


def _turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


def _times(a: Vec2, b: Vec2) -> Vec2:
    return Vec2(a.x * b.x, a.y * b.y)


@dataclass(frozen=True, init=False)
class Transform2D:
    """Scales and turns about `pivot`, and then moves by `position`."""

    position: Vec2
    rotation: float
    scale: Vec2
    pivot: Vec2

    def __init__(
        self,
        position: Vec2 | None = None,
        rotation: float = 0.0,
        scale: Vec2 | None = None,
        pivot: Vec2 | None = None,
    ) -> None:
        vars(self).update(
            position=position or Vec2.zero(),
            rotation=rotation,
            scale=scale or Vec2.one(),
            pivot=pivot or Vec2.zero(),
        )

    def transform_point(self, point: Vec2) -> Vec2:
        arm = _times(point - self.pivot, self.scale).rotated(self.rotation)
        return arm + self.pivot + self.position

    def inverse_transform_point(self, point: Vec2) -> Vec2:
        """An axis that is scaled to nothing comes back at the pivot."""
        arm = (point - self.position - self.pivot).rotated(-self.rotation)
        x = arm.x / self.scale.x if self.scale.x else 0.0
        y = arm.y / self.scale.y if self.scale.y else 0.0
        return Vec2(x, y) + self.pivot

    def compose(self, other: Transform2D) -> Transform2D:
        """This one as a child of `other`, in the space whose origin is `other`'s pivot."""
        position = other.transform_point(self.position + self.pivot) - self.pivot - other.pivot
        scale = _times(self.scale, other.scale)
        return Transform2D(position, self.rotation + other.rotation, scale, self.pivot)

    def lerp(self, other: Transform2D, t: float) -> Transform2D:
        return Transform2D(
            self.position.lerp(other.position, t),
            lerp_angle(self.rotation, other.rotation, t),
            self.scale.lerp(other.scale, t),
            self.pivot.lerp(other.pivot, t),
        )

    @classmethod
    def identity(cls) -> Transform2D:
        return cls()


def lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def lerp_angle(a: float, b: float, t: float) -> float:
    """The short way round. Half a turn goes anticlockwise."""
    return a + ((b - a + 180) % 360 - 180) * t


def clamp(value: float, min_val: float, max_val: float) -> float:
    return max(min_val, min(value, max_val))


def ease_in(t: float) -> float:
    return t * t


def ease_out(t: float) -> float:
    return 1 - ease_in(1 - t)


def ease_in_out(t: float) -> float:
    return 4 * t**3 if t < 0.5 else 1 - 4 * (1 - t) ** 3


def point_in_rect(point: Vec2, rect_pos: Vec2, rect_size: Vec2) -> bool:
    """The edges count as inside."""
    end = rect_pos + rect_size
    return rect_pos.x <= point.x <= end.x and rect_pos.y <= point.y <= end.y


def distance(a: Vec2, b: Vec2) -> float:
    return (b - a).length


def angle_between(a: Vec2, b: Vec2) -> float:
    """The direction in which `b` lies from `a`."""
    return math.degrees(math.atan2(b.y - a.y, b.x - a.x))
