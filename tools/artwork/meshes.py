"""Covers art with triangles, and weights them to bones."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from .document import Art, Draft, Json, pair, smoothstep, xy

# How far on each side of a joint its two bones share the vertices.
JOINT_REACH = 16


@dataclass(frozen=True)
class Shape:
    points: list[complex]
    triangles: list[list[int]]


def cover(art: Art, cell: float = math.inf) -> Shape:
    """A grid over the art, without its empty cells. By default it has one cell."""

    def lines(size: int) -> list[int]:
        count = max(1, round(size / cell))
        return [size * index // count for index in range(count + 1)]

    numbers: dict[complex, int] = {}
    triangles = []
    for top, bottom in pairwise(lines(art.image.height)):
        for left, right in pairwise(lines(art.image.width)):
            if art.image.crop((left - 1, top - 1, right + 1, bottom + 1)).getbbox():
                corners = (left, top), (right, top), (right, bottom), (left, bottom)
                a, b, c, d = (numbers.setdefault(complex(*at), len(numbers)) for at in corners)
                triangles += [[a, b, c], [a, c, d]]
    return Shape([art.origin + point for point in numbers], triangles)


def ladder(points: list[complex]) -> Shape:
    """Fills a polygon with rungs between its two halves, so that it can close up like an eye."""
    count = len(points)
    triangles = []
    for index in range(1, count // 2):
        across = count - index
        triangles += [[index, across, (across + 1) % count], [index, index + 1, across]]
    return Shape(points, triangles)


def ring(inner: list[complex], outer: list[complex]) -> Shape:
    count = len(inner)
    triangles = []
    for here in range(count):
        after = (here + 1) % count
        triangles += [[here, count + here, count + after], [here, count + after, after]]
    return Shape(inner + outer, triangles)


def chain_weights(draft: Draft, bones: Sequence[str], point: complex, reach: float) -> Json:
    """Each bone hands the point on to the next, smoothly, across the line halving their joint."""
    weights = {}
    left = 1.0
    for bone, following in pairwise(bones):
        before, after = (end - start for start, end in (draft.spans[bone], draft.spans[following]))
        onward = before / abs(before) + after / abs(after)
        past_joint = ((point - draft.spans[following][0]) / onward).real * abs(onward)
        handed_on = round(left * smoothstep(0.5 + past_joint / (2 * reach)), 2)
        weights[bone] = round(left - handed_on, 2)
        left = handed_on
    weights[bones[-1]] = left
    return {bone: weight for bone, weight in weights.items() if weight}


def geometry(
    draft: Draft, name: str, shape: Shape, bones: Sequence[str], reach: float = JOINT_REACH
) -> Json:
    vertices = [xy(at) | {"weights": chain_weights(draft, bones, at, reach)} for at in shape.points]
    return {"id": name, "vertices": vertices, "triangles": shape.triangles}


def deform(name: str, points: list[complex], offset: Callable[[complex], complex]) -> Json:
    return {"id": name, "offsets": [pair(offset(point)) for point in points]}


def add_part(
    draft: Draft,
    name: str,
    bones: Sequence[str],
    shape: Shape | None = None,
    reach: float = JOINT_REACH,
    **options: object,
) -> Json:
    """Puts the art of that name in front of the other parts, and returns its geometry."""
    made = geometry(draft, name, shape or cover(draft.art[name]), bones, reach)
    draft.add("geometries", made)
    draft.add("parts", {"id": name, **options})
    draft.add("meshes", {"part": name, "geometry": name, "art": name})
    return made


def share_frame(draft: Draft, *names: str) -> Art:
    """Pads the pieces to one size, so that one geometry fits them all. Returns their union."""
    pieces = [draft.art[name] for name in names]
    origin = complex(min(art.origin.real for art in pieces), min(art.origin.imag for art in pieces))
    ends = [art.origin + complex(*art.image.size) - origin for art in pieces]
    size = int(max(end.real for end in ends)), int(max(end.imag for end in ends))
    union = Image.new("RGBA", size)
    for name, art in zip(names, pieces, strict=True):
        padded = Image.new("RGBA", size)
        padded.paste(art.image, (int((art.origin - origin).real), int((art.origin - origin).imag)))
        draft.art[name] = Art(padded, origin)
        union.alpha_composite(padded)
    return Art(union, origin)


def pad(draft: Draft, name: str, margin: int) -> None:
    art = draft.art[name]
    box = -margin, -margin, art.image.width + margin, art.image.height + margin
    draft.art[name] = Art(art.image.crop(box), art.origin - complex(margin, margin))
