"""Pip's eyes and mouth, the controls that move them, and her expressions."""

from ..document import Draft, Json, Values, grid, pose, turned
from ..meshes import add_part, cover, deform, geometry, ladder, pad, ring

# The centre and the radii of each eye's white. Left and right are the picture's.
EYES = {"left": (208 + 163j, 16.5 + 20.5j), "right": (271 + 160j, 12.9 + 19.5j)}
EYE_CORNERS = 32
RIM_WIDTH = 9
# A shut eye or mouth keeps this much of its height, so that no triangle is flat.
SLIT = 0.004


def stretched(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def add_eye(pip: Draft, side: str) -> None:
    """The lids are the white's own outline, so as they close they mask the iris."""
    centre, radii = EYES[side]
    around = [turned(1, 360 * index / EYE_CORNERS) for index in range(EYE_CORNERS)]
    edge = [centre + stretched(way, radii) for way in around]
    outside = [point + RIM_WIDTH * way for point, way in zip(edge, around, strict=True)]

    def shut(way: complex) -> complex:
        lid = 0.1 + 0.4 * way.imag**2
        return 1j * radii.imag * (1 - SLIT) * (lid - way.imag)

    def smile(way: complex) -> complex:
        return -0.5j * radii.imag * max(way.imag, 0) ** 3

    def lids(ways: list[complex]) -> list[Json]:
        return [deform(f"shut_{side}", ways, shut), deform(f"smile_{side}", ways, smile)]

    pip.bone(f"iris_{side}", "head", centre + 2 + 1j, centre + 12 + 1j)
    add_part(pip, f"eye_{side}", ["head"], ladder(edge))["deforms"] = lids(around)
    add_part(pip, f"iris_{side}", [f"iris_{side}"], mask=f"eye_{side}")
    add_part(pip, f"rim_{side}", ["head"], ring(edge, outside))["deforms"] = lids(around * 2)
    # Rims are cropped closer than their meshes reach.
    pad(pip, f"rim_{side}", RIM_WIDTH)

    closed = {f"shut_{side}.weight": 1}
    axes: dict[str, list[float]] = {f"eye_{side}_open": [0, 1], "smile": [0, 1]}
    pip.add("controls", {"id": f"eye_{side}_open", "rest": 1})
    pip.add("grids", grid(f"eye_{side}", axes, closed, {}, closed, {f"smile_{side}.weight": 1}))


def add_mouth(pip: Draft) -> None:
    """Both mouths are drawn open, and a deform shuts them."""

    def to_lips(point: complex) -> complex:
        lips = 217 - 7 * ((point.real - 272) / 30) ** 2
        return 1j * (1 - SLIT) * (lips - point.imag)

    wide, small = cover(pip.art["mouth"], 14), cover(pip.art["mouth_round"], 14)
    add_part(pip, "mouth", ["head"], wide)["deforms"] = [deform("hush", wide.points, to_lips)]
    purse = deform("hush", small.points, lambda point: 0.85j * (219 - point.imag))
    pip.add("geometries", geometry(pip, "mouth_round", small, ["head"]) | {"deforms": [purse]})
    round_mesh = {"variant": "round", "geometry": "mouth_round", "art": "mouth_round"}
    pip.add("meshes", {"part": "mouth"} | round_mesh)
    add_part(pip, "lips", ["head"])
    pip.add("controls", {"id": "mouth_open"})
    pip.add("grids", grid("mouth", {"mouth_open": [0, 1]}, {"hush.weight": 1}, {}))


def add_control(pip: Draft, name: str, reach: float, values: dict[str, float]) -> None:
    """One that runs from -reach to reach, with `values` at the top and their opposites below."""
    opposite = {channel: -value for channel, value in values.items()}
    pip.add("controls", {"id": name, "min": -reach, "max": reach})
    pip.add("grids", grid(name, {name: [-reach, reach]}, opposite, values))


def add_controls(pip: Draft) -> None:
    add_control(pip, "gaze_x", 1, {"iris_left.x": 8, "iris_right.x": 6})
    add_control(pip, "gaze_y", 1, {"iris_left.y": -8, "iris_right.y": -8})
    add_control(pip, "head_roll", 20, {"head.rotation": 20})
    pip.add("controls", {"id": "breath"}, {"id": "smile"}, {"id": "alert", "min": -1})
    pip.add(
        "grids",
        grid("breath", {"breath": [0, 1]}, {}, {"chest.x": 2.5, "ear_near.rotation": 1.5}),
        grid("blush", {"smile": [0, 1]}, {"blush.opacity": 0.4}, {}),
        grid(
            "alert",
            {"alert": [-1, 0, 1]},
            {"ear_near.rotation": -30, "ear_far.rotation": 24, "brows.y": 7, "head.rotation": 6},
            {},
            {"ear_near.rotation": 9, "ear_far.rotation": -7, "brows.y": -7, "head.rotation": -4}
            | {f"iris_{side}.scale_{axis}": 0.68 for side in EYES for axis in "xy"},
        ),
    )


def add_face(pip: Draft) -> None:
    add_part(pip, "blush", ["head"], blend="multiply")
    add_mouth(pip)
    for side in EYES:
        add_eye(pip, side)
    pip.bone("brows", "head", 207 + 126j, 266 + 126j)
    add_part(pip, "brows", ["brows"])
    add_controls(pip)
    expressions: dict[str, Values] = {
        "happy": {"smile": 1, "mouth_open": 1},
        "surprised": {"alert": 1, "mouth_open": 1, "mouth.variant": "round", "lips.variant": ""},
        "sleepy": {"alert": -1, "eye_left_open": 0, "eye_right_open": 0},
    }
    for name, values in expressions.items():
        pip.add("expressions", {"id": name, "group": "mood", "values": pose(values)})
