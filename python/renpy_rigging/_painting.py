"""Draws pieces with Ren'Py's renderer.

Places are cut to whole pixels just where Ren'Py's own `Transform` and `blit` would cut them. Rigs
were tuned by eye in an editor that draws with those, so their seams close only like this.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._colors import Rgb
from ._engine import renpy
from ._posing import Piece

Box = tuple[int, int, int, int]  # left, top, right and bottom
Rect = tuple[float, float, float, float]  # x, y, width and height

_MARGIN = 3  # for the cuts, and for filtering


class Sprite(NamedTuple):
    render: Any
    x: int
    y: int
    box: Box
    group: str


class Line(NamedTuple):
    """A border or an outline, around one group or around all."""

    color: Rgb
    width: int
    alpha: float = 1.0
    group: str | None = None


def sprite(piece: Piece, picture: Any) -> Sprite:
    """`picture` is the render of the piece's image."""
    _, _, x, y, rotation, x_scale, y_scale, pivot, _, group, _ = piece
    width, height = picture.width * x_scale, picture.height * y_scale  # negative if mirrored
    if not rotation:
        x += min(width, 0) - pivot.x * x_scale
        y += min(height, 0) - pivot.y * y_scale
        size = abs(width), abs(height)
        if x_scale != 1 or y_scale != 1:
            corner = max(-width, 0), max(-height, 0)
            picture = _transformed(picture, size, corner, (x_scale, 0, 0, y_scale))
        box = _box(x + size[0] / 2, y + size[1] / 2, *size)
        return Sprite(picture, int(x), int(y), box, group)
    angle = math.radians(rotation)
    cos, sin = math.cos(angle), math.sin(angle)
    arm_x, arm_y = width / 2 - pivot.x * x_scale, height / 2 - pivot.y * y_scale
    x, y = x + (arm_x * cos - arm_y * sin), y + (arm_x * sin + arm_y * cos)  # now its middle
    side = math.hypot(width, height)
    corner = (side - width * cos + height * sin) / 2, (side - width * sin - height * cos) / 2
    matrix = x_scale * cos, -y_scale * sin, x_scale * sin, y_scale * cos
    picture = _transformed(picture, (side, side), corner, matrix)
    box = _box(x, y, abs(width * cos) + abs(height * sin), abs(width * sin) + abs(height * cos))
    return Sprite(picture, int(x - side / 2), int(y - side / 2), box, group)


def _box(x: float, y: float, width: float, height: float) -> Box:
    across, down = width / 2 + _MARGIN, height / 2 + _MARGIN
    return int(x - across), int(y - down), int(x + across), int(y + down)


def _transformed(
    picture: Any, size: tuple[float, float], corner: tuple[float, float], matrix: Sequence[float]
) -> Any:
    result = renpy.display.render.Render(*size)
    a, b, c, d = matrix
    area = a * d - b * c
    result.reverse = renpy.display.matrix.Matrix2D(a, b, c, d)
    result.forward = renpy.display.matrix.Matrix2D(d / area, -b / area, -c / area, a / area)
    result.blit(picture, corner)
    return result


def figure(sprites: list[Sprite], lines: list[Line], filled: bool = True) -> Sprite | None:
    """One texture, so that at half opacity no body shows through its clothes."""
    layers = []
    for line in lines:
        if around := [it for it in sprites if line.group in (None, it.group)]:
            layers.append(_outlined(around, line))
    if filled:
        layers += sprites
    return _flattened(_gathered(layers)) if layers else None


def _gathered(sprites: list[Sprite]) -> Sprite:
    lefts, tops, rights, bottoms = zip(*(it.box for it in sprites))
    left, top, right, bottom = box = min(lefts), min(tops), max(rights), max(bottoms)
    result = renpy.display.render.Render(right - left, bottom - top)
    for it in sprites:
        result.blit(it.render, (it.x - left, it.y - top))
    return Sprite(result, left, top, box, "")


def _flattened(source: Sprite) -> Sprite:
    result = renpy.display.render.Render(*source.render.get_size())
    result.blit(source.render, (0, 0))
    result.operation = renpy.display.render.FLATTEN
    result.mesh = True
    result.add_shader("renpy.texture")
    result.add_property("mipmap", True)
    result.add_property("anisotropic", False)  # some drivers blur with it, even at full size
    return source._replace(render=result)


def _outlined(sprites: list[Sprite], line: Line) -> Sprite:
    """Stamps their silhouette at every pixel within the line's width."""
    shape = _gathered(sprites)
    tint = [it / 255 * line.alpha for it in (*line.color, 255)]
    matrix = renpy.display.matrix.Matrix([it for share in tint for it in (0, 0, 0, share)])
    shape.render.add_shader("renpy.matrixcolor")
    shape.render.add_uniform("u_renpy_matrixcolor", matrix)
    stamp, reach = _flattened(shape).render, int(line.width)
    result = renpy.display.render.Render(stamp.width + 2 * reach, stamp.height + 2 * reach)
    for x in range(-reach, reach + 1):
        for y in range(-reach, reach + 1):
            if 0 < x * x + y * y <= reach * reach:
                result.blit(stamp, (reach + x, reach + y), focus=False, main=False)
    left, top, right, bottom = shape.box
    box = left - reach, top - reach, right + reach, bottom + reach
    return Sprite(result, box[0], box[1], box, "")


def framed(content: Any, size: tuple[float, float], crop: Rect | None, margin: int = 0) -> Any:
    """`content` is a render and its place on the canvas, or None. Only a crop cuts anything off."""
    x = y = 0
    if crop:
        x, y = int(crop[0]) - margin, int(crop[1]) - margin
        size = int(crop[2]) + 1 + 2 * margin, int(crop[3]) + 1 + 2 * margin
    result = renpy.display.render.Render(int(size[0]), int(size[1]))
    result.xclipping = result.yclipping = bool(crop)
    if content:
        result.blit(content[0], (content[1] - x, content[2] - y))
    return result
