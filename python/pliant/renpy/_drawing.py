"""Triangles in Ren'Py's model renderer."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import renpy
from renpy.display.render import Render
from renpy.gl2.gl2mesh import AttributeLayout
from renpy.gl2.gl2mesh2 import Mesh2
from renpy.uguu import (
    GL_DST_COLOR,
    GL_FUNC_ADD,
    GL_ONE,
    GL_ONE_MINUS_DST_ALPHA,
    GL_ONE_MINUS_SRC_ALPHA,
    GL_ONE_MINUS_SRC_COLOR,
    GL_ZERO,
)

from .._errors import Error
from .._values import Blend, Box

_SHORT_INDICES = renpy.version_tuple < (8, 3, 1)

# Each vertex has its place in the art and two more numbers, which its shader gives a meaning.
_LAYOUT = AttributeLayout()
_LAYOUT.add_attribute("a_tex_coord", 2)
_LAYOUT.add_attribute("a_pliant_extra", 2)


def _blending(source: int, target: int, alpha: tuple[int, int] | None = None) -> tuple[int, ...]:
    return (GL_FUNC_ADD, source, target, GL_FUNC_ADD, *(alpha or (source, target)))


# A draw for each. Light adds no alpha, so it also brightens the scene behind the character.
_PASSES: dict[Blend, tuple[tuple[int, ...] | None, ...]] = {
    "normal": (None,),
    "additive": (_blending(GL_ONE, GL_ONE, (GL_ZERO, GL_ONE)),),
    "multiply": (
        _blending(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA),
        _blending(GL_ONE_MINUS_DST_ALPHA, GL_ONE),
    ),
    "screen": (_blending(GL_ONE, GL_ONE_MINUS_SRC_COLOR),),
}


class Outline(NamedTuple):
    width: float
    color: Sequence[int]  # from 0 to 255, and not premultiplied


class Drawing(NamedTuple):
    """Renders from back to front, in the character's pixels, and a box that holds them."""

    layers: list[Any]
    bounds: Box


class Vertices(NamedTuple):
    """Flat arrays of floats."""

    positions: Any  # two for each vertex
    attributes: Any  # four


def mesh_of(vertices: Vertices, indices: bytes) -> Any:
    """The indices are 32-bit integers."""
    points, triangles = len(vertices.positions) // 2, len(indices) // 12
    if _SHORT_INDICES and points > 0xFFFF:
        raise Error(f"this Ren'Py can't draw {points} vertices at once; use 8.3.1 or later")
    mesh = Mesh2(_LAYOUT, points, triangles)
    if hasattr(mesh, "set_geometry_data"):
        # They read lists faster than arrays, even with the making of them.
        mesh.set_geometry_data(vertices.positions.tolist())
        mesh.set_attribute_data(vertices.attributes.tolist())
        mesh.set_triangle_data(_listed(indices))
    else:
        _fill_without_setters(mesh, vertices, indices)
    return mesh


def _fill_without_setters(mesh: Any, vertices: Vertices, indices: bytes) -> None:
    """Ren'Py 8.0 lets no Python fill a mesh, so this writes into its C fields."""
    import ctypes

    # They follow the object's header, as ints (i) and pointers (P).
    fields = (ctypes.c_char * 64).from_address(id(mesh) + object.__basicsize__)
    ints, pointers = memoryview(fields).cast("B").cast("i"), memoryview(fields).cast("B").cast("P")
    points, triangles = len(vertices.positions) // 2, len(indices) // 12
    if (ints[0], ints[4], pointers[3], ints[10]) != (points, 2, id(_LAYOUT), triangles):
        raise Error("this Ren'Py can't be given meshes; use 8.1 or later")
    ints[1], ints[11] = points, triangles
    low_halves = array("H", indices)[::2]
    for pointer, data in ((1, vertices.positions), (4, vertices.attributes), (6, low_halves)):
        ctypes.memmove(pointers[pointer], bytes(data), len(data) * data.itemsize)


def trimmed(vertices: Vertices, indices: bytes) -> tuple[Vertices, bytes]:
    """Without the vertices before and after those in use, since Ren'Py copies each one."""
    first, end, renumbered = _renumbered(indices)
    positions, attributes = vertices
    return Vertices(positions[2 * first : 2 * end], attributes[4 * first : 4 * end]), renumbered


# Indices stay the same from frame to frame, unless a mask cuts other triangles.
@lru_cache(maxsize=32)
def _listed(indices: bytes) -> list[int]:
    return array("I", indices).tolist()


@lru_cache(maxsize=32)
def _renumbered(indices: bytes) -> tuple[int, int, bytes]:
    corners = _listed(indices)
    first, end = min(corners), max(corners) + 1
    renumbered = array("I", [it - first for it in corners]).tobytes() if first else indices
    return first, end, renumbered


def layers_of(
    mesh: Any, page: Any, blend: Blend, shader: str, uniforms: dict[str, Any]
) -> list[Any]:
    texture = renpy.display.im.cache.get(page, texture=True)
    layers = []
    for blending in _PASSES[blend]:
        layer = Render(1, 1)
        layer.mesh = mesh
        layer.blit(texture, (0, 0))
        layer.add_shader("pliant.art")
        layer.add_shader(shader)
        for name, value in uniforms.items():
            layer.add_uniform(name, value)
        _filter_smoothly(layer)
        if blending:
            layer.add_property("blend_func", blending)
        layers.append(layer)
    return layers


def flattened(drawings: Sequence[Drawing], box: Box, share: float = 1) -> Any:
    """One picture of the box, so that what fades or tints it shows no body through the clothes.

    Of two drawings, it shows that share of the second.
    """
    size = box.right - box.left, box.bottom - box.top
    picture = _textured(size, "renpy.texture" if len(drawings) == 1 else "renpy.dissolve")
    if len(drawings) > 1:
        picture.add_uniform("u_renpy_dissolve", float(share))
    for drawing in drawings:
        sheet = Render(*size)
        for layer in drawing.layers:
            sheet.blit(layer, (-box.left, -box.top))
        picture.blit(sheet, (0, 0))
    return picture


def outlined(picture: Any, outline: Outline) -> Any:
    """The picture must have room for the line."""
    if outline.width <= 0:
        return picture
    *color, alpha = (value / 255 for value in outline.color)
    result = _textured((picture.width, picture.height), "pliant.outline")
    result.add_uniform("u_pliant_line", (*(value * alpha for value in color), alpha))
    reach = outline.width / picture.width, outline.width / picture.height
    result.add_uniform("u_pliant_reach", reach)
    result.blit(picture, (0, 0))
    return result


def faded(picture: Any, opacity: float) -> Any:
    result = Render(picture.width, picture.height)
    result.add_shader("renpy.alpha")
    result.add_uniform("u_renpy_alpha", float(opacity))
    result.add_uniform("u_renpy_over", 1.0)
    result.blit(picture, (0, 0))
    return result


def placed(picture: Any, box: Box, size: tuple[int, int]) -> Any:
    result = Render(*size)
    result.blit(picture, (box.left, box.top))
    return result


def mirrored(picture: Any, across: bool, down: bool) -> Any:
    if not (across or down):
        return picture
    matrix = renpy.display.matrix.Matrix
    result = Render(picture.width, picture.height)
    result.reverse = result.forward = matrix.offset(
        picture.width * across, picture.height * down, 0
    ) * matrix.scale(1 - 2 * across, 1 - 2 * down, 1)
    result.blit(picture, (0, 0))
    return result


def _textured(size: tuple[float, float], shader: str) -> Any:
    picture = Render(*size)
    picture.mesh = True
    picture.add_shader(shader)
    _filter_smoothly(picture)
    return picture


def _filter_smoothly(render: Any) -> None:
    render.add_property("mipmap", True)
    render.add_property("anisotropic", False)  # some drivers blur with it, even at full size
