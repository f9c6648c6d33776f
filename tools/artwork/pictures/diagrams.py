"""Constraints on bare bones. The program poses small characters, and Pillow draws the result."""

import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw

from ..document import Draft, Json, constraint, track, turned
from ..meshes import Shape, geometry
from ..program import pliant
from .sheets import INK, PAPER, Panel, save_gif, save_png, sheet

SIZE = 180, 170
BONE = "#f2842f"
REST = "#e9dbd0"
TARGET = "#23837f"
OVERSAMPLING = 4


class Diagram:
    """A character of one chain, with a bone to mark its tip and one called "target"."""

    def __init__(self, joints: list[complex], target: complex | None = None, turn: float = 0):
        self.joints, self.target, self.turn = joints, target, turn
        self.bones = [f"bone_{index}" for index in range(len(joints) - 1)]
        self.path: list[complex] = []
        self.draft = Draft({"canvas": {"width": SIZE[0], "height": SIZE[1]}})
        self.draft.bone("root", "", 0j, 1 + 0j)
        self.draft.chain([*self.bones, "tip"], "root", [*joints, joints[-1] + 1])
        if target is not None:
            self.draft.bone("target", "root", target, target + turned(1, turn))

    def rule(self, kind: str, **options: object) -> "Diagram":
        aimed: Json = {} if self.target is None else {"target": "target"}
        self.draft.add("constraints", constraint(kind, kind, self.bones, **(aimed | options)))
        return self

    def limit(self, bone: int, low: float, high: float) -> "Diagram":
        limit = constraint(f"limit_{bone}", "limit_rotation", [self.bones[bone]], min=low, max=high)
        self.draft.add("constraints", limit)
        return self

    def follow(self, path: list[complex], **options: object) -> "Diagram":
        self.path = path
        self.draft.add("geometries", geometry(self.draft, "path", Shape(path, []), ["root"]))
        self.draft.add("parts", {"id": "path"})
        self.draft.add("meshes", {"part": "path", "geometry": "path"})
        return self.rule("path", target="path", **options)

    def posed(self, scratch: Path, *options: object) -> list[complex]:
        bones = json.loads(pliant("pose", self.draft.write(scratch / "diagram"), *options))["bones"]
        return [complex(bones[name]["x"], bones[name]["y"]) for name in [*self.bones, "tip"]]

    def draw(self, scratch: Path, *options: object, show_rest: bool = True) -> Image.Image:
        pen = Pen()
        if show_rest:
            pen.bones(self.joints, REST, PAPER)
        pen.bones(self.posed(scratch, *options), BONE, INK)
        for point in bezier(self.path) if self.path else []:
            pen.dot(point, 1.3, TARGET)
        if self.target is not None:
            pen.ring(self.target, 7, TARGET)
            if self.turn:
                pen.line([self.target + turned(reach, self.turn) for reach in (7, 34)], 2.5, TARGET)
        return pen.image.reduce(OVERSAMPLING)


class Pen:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (SIZE[0] * OVERSAMPLING, SIZE[1] * OVERSAMPLING), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    @staticmethod
    def pixel(point: complex) -> tuple[float, float]:
        return point.real * OVERSAMPLING, point.imag * OVERSAMPLING

    def dot(self, at: complex, radius: float, color: str) -> None:
        self.draw.circle(self.pixel(at), radius * OVERSAMPLING, color)

    def ring(self, at: complex, radius: float, color: str) -> None:
        self.draw.circle(self.pixel(at), radius * OVERSAMPLING, None, color, 2 * OVERSAMPLING)

    def line(self, points: Iterable[complex], width: float, color: str) -> None:
        self.draw.line([self.pixel(point) for point in points], color, int(width * OVERSAMPLING))

    def bones(self, joints: list[complex], color: str, joint_color: str) -> None:
        for start, end in pairwise(joints):
            side = 1j * (end - start) / abs(end - start)
            corners = start + 7 * side, end + 2 * side, end - 2 * side, start - 7 * side
            self.draw.polygon([self.pixel(corner) for corner in corners], color)
            self.dot(start, 7, color)
            self.dot(end, 2, color)
        for joint in joints[:-1]:
            self.dot(joint, 2.5, joint_color)


def bezier(points: list[complex]) -> list[complex]:
    a, b, c, d = points
    steps = [(1 - step / 40, step / 40) for step in range(41)]
    return [a * s**3 + 3 * b * s * s * t + 3 * c * s * t * t + d * t**3 for s, t in steps]


def straight(start: complex, step: complex, count: int) -> list[complex]:
    return [start + step * index for index in range(count + 1)]


def ik_rows() -> list[list[tuple[Diagram, str, str]]]:
    def arm(target: complex, **options: object) -> Diagram:
        return Diagram(straight(22 + 110j, 60, 2), target).rule("ik", **options)

    def chain(**options: object) -> Diagram:
        return Diagram(straight(28 + 140j, 29, 5), 94 + 56j).rule("ik", **options)

    limited_chain = chain()
    for bone in range(5):
        limited_chain.limit(bone, -34, 34)
    near, at_reach, beyond = 104 + 76j, 22 + 110j + turned(120, -30), 160 + 30j
    return [
        [
            (arm(near), "Two bones", "bend 1"),
            (arm(near, bend=-1), "The other side", "bend -1"),
            (arm(at_reach, softness=24), "Softness", "eases into full reach"),
            (arm(beyond), "Out of reach", "points at the target"),
            (arm(beyond, stretch=True), "Stretch", "grows to reach it"),
        ],
        [
            (chain(), "Long chain", "fabrik"),
            (chain(solver="ccd"), "Long chain", "ccd"),
            (limited_chain, "With limits", "34 degrees a joint"),
            (arm(70 + 70j, bend=-1), "A free elbow", "no limit"),
            (arm(70 + 70j, bend=-1).limit(1, -80, 0), "A limited elbow", "80 degrees at most"),
        ],
    ]


def constraint_rows() -> list[list[tuple[Diagram, str, str]]]:
    def bone(kind: str, **options: object) -> Diagram:
        turn = -65 if kind in ("copy_rotation", "transform") else 0
        return Diagram([30 + 135j, 92 + 135j], 104 + 68j, turn).rule(kind, **options)

    def train(**options: object) -> Diagram:
        curve = [14 + 120j, 50 - 70j, 120 + 210j, 168 + 30j]
        return Diagram(straight(38 + 150j, 26, 4)).follow(curve, **options)

    return [
        [
            (bone("look_at"), "Look at", "points at the target"),
            (bone("look_at", mix=0.5), "Look at", "mix 0.5"),
            (bone("copy_rotation"), "Copy rotation", "turns as the target does"),
            (bone("copy_position"), "Copy position", "stands on the target"),
        ],
        [
            (bone("transform", mix_y=0.5), "Transform", "all of it, but half of y"),
            (train(turn="chain"), "Path", "position 0"),
            (train(turn="chain", position=0.5), "Path", "position 0.5"),
            (
                train(turn="stretch", spacing_mode="spread", spacing=1),
                "Path",
                "spread and stretched",
            ),
        ],
    ]


def draw_springs(path: Path, scratch: Path) -> None:
    fps, duration = 25, 2.4
    hops = track("root.x", {0: 0, 0.3: 56, 1.2: 56, 1.5: 0})
    hanging, level = straight(62 + 20j, 33j, 4), straight(20 + 60j, 24, 4)
    loose = {"stiffness": 30, "damping": 3}
    diagrams = [
        (Diagram(hanging), "No spring", ""),
        (
            Diagram(hanging).rule("spring", stiffness=100, damping=14),
            "Firm",
            "stiffness 100, damping 14",
        ),
        (Diagram(hanging).rule("spring", **loose), "Loose", "stiffness 30, damping 3"),
        (
            Diagram(level).rule("spring", **loose, gravity=900),
            "Gravity",
            "loose, and level at rest",
        ),
        (Diagram(hanging).rule("spring", **loose, wind=[-400, 0]), "Wind", "loose, in gusts"),
    ]
    for diagram, _, _ in diagrams:
        diagram.draft.add("clips", {"name": "hop", "duration": duration, "tracks": [hops]})

    def frame(time: float) -> Image.Image:
        pose = "--clip", "hop", "--time", time
        return sheet(
            [Panel(d.draw(scratch, *pose, show_rest=False), *words) for d, *words in diagrams]
        )

    # From the second loop, by when the first one's start has died away.
    frames = [frame(duration + index / fps) for index in range(round(duration * fps))]
    save_gif(frames, path, fps, colors=16)


def draw_all(folder: Path, scratch: Path) -> None:
    for name, rows in ("ik", ik_rows()), ("constraints", constraint_rows()):
        panels = [[Panel(diagram.draw(scratch), *words) for diagram, *words in row] for row in rows]
        save_png(sheet(*panels), folder / f"{name}.png")
    draw_springs(folder / "springs.gif", scratch)
