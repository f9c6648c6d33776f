"""Seeded random games for renpy-rigging: a character, two attachments and a scene."""

import json
import random
import wave
from pathlib import Path

from PIL import Image

EASES = ["linear", "ease_in", "ease_out", "ease_in_out"]
OVERLAYS = ["shirt", "coat", "paint"]
ATTACHMENTS = ["gun", "torch"]
POSES = ["neutral", "p1", "p2", "p3", "p4"]
ANIMATIONS = ["list", "sounding", "layered"]
SOUNDS = ["sounds/a.wav", "sounds/b.wav"]

# For Game.play. Debian's Ren'Py 8.0.3 leaves a thread spinning for each WAV that it has played.
MUTED = {"RENPY_DISABLE_SOUND": 1}


def write_json(path: Path, document) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document, indent=1, ensure_ascii=False), encoding="utf-8")


def read_json(path: Path):
    return json.loads(path.read_text(encoding="utf-8"))


class Game:
    """With `newer`, it has the keys of 0.5, and nothing that the versions play differently."""

    def __init__(self, seed: int, folder: Path, newer: bool = False):
        self.random = random.Random(seed)
        self.folder = folder
        self.newer = newer
        self.hero = folder / "characters" / "hero"
        self.scene = folder / "scenes" / "bar"
        for name in ATTACHMENTS:
            self.write_attachment(folder / "attachments" / name)
        self.write_hero()
        self.write_scene()

    def some(self, chance: float = 0.5, **keys):
        """Each key by chance, and one that no version knows."""
        kept = {key: value for key, value in keys.items() if self.random.random() < chance}
        return kept | {"x_note": [self.random.randrange(99), {"by": "Zoë"}]}

    def some_of(self, names, make, chance: float = 0.5):
        return {name: make() for name in names if self.random.random() < chance}

    def number(self, limit: float) -> float:
        return round(self.random.uniform(-limit, limit), 2)

    def point(self, limit: float = 40) -> list[float]:
        return [self.number(limit), self.number(limit)]

    def scale(self) -> list[float]:
        return [self.random.choice([1, 1, -1]) * (1 + self.number(0.5)) for _ in range(2)]

    def flag(self) -> bool:
        return self.random.random() < 0.6

    def picture(self, path: Path) -> None:
        size = self.random.randrange(8, 60), self.random.randrange(8, 60)
        image = Image.new("RGBA", size, tuple(self.random.choices(range(256), k=3)))
        image.paste("white", (0, 0, 4, 4))
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path)

    def sounds(self, folder: Path) -> None:
        (folder / "sounds").mkdir(parents=True)
        for length, name in enumerate(SOUNDS, 1):
            with wave.open(str(folder / name), "wb") as file:
                file.setparams((1, 1, 8000, 0, "NONE", ""))
                file.writeframes(bytes(length * 8))

    def rig(self, folder: Path, count: int, more_roots: bool):
        joints = {"root": {"parent": None, "pos": [190, 160]} | self.some(rot=self.number(40))}
        for i in range(1, count):
            parent = self.random.choice([*joints, *joints, *[None] * more_roots])
            joints[f"j{i}"] = {"parent": parent, "pos": self.point(60)}
            joints[f"j{i}"] |= self.some(rot=self.number(180))
        parts = {}
        for i in range(count):
            self.picture(folder / "parts" / f"j{i}.png")
            parts[f"j{i}"] = {
                "image": f"parts/j{i}.png",
                "parent_joint": self.random.choice(list(joints)),
            } | self.some(
                0.7,
                pos=self.point(),
                pivot=self.point(),
                rot=self.number(180),
                scale=self.random.choice([self.scale(), 1.25]),
                z=self.random.randrange(8),
                visible=self.random.random() < 0.8,
            )
        children_first = dict(sorted(joints.items(), key=lambda it: it[1]["parent"] is None))
        return {"canvas": [400, 360], "joints": children_first, "parts": parts} | self.some()

    def pose(self, rig, restacks: bool):
        def part():
            change = self.some(0.3, pos=self.point(), rot=self.number(300), visible=self.flag())
            change |= self.some(0.3, pivot=self.point())
            change |= {} if self.newer else self.some(0.3, scale=self.scale())
            return change | (self.some(0.3, z=self.random.randrange(8)) if restacks else {})

        joints = self.some_of(
            rig["joints"], lambda: self.some(pos=self.point(), rot=self.number(300))
        )
        return {"joints": joints, "parts": self.some_of(rig["parts"], part)} | self.some()

    def frames(self, extras=dict):
        return [
            {"pose": self.random.choice(POSES)}
            | self.some(0.8, ms=self.random.choice([0, 90, 250, 400]))
            | self.some(0.7, ease=self.random.choice(EASES))
            | extras()
            for _ in range(self.random.randrange(1, 5))
        ] + [{"pose": self.random.choice(POSES), "ms": 170}]

    def write_attachment(self, folder: Path) -> None:
        rig = self.rig(folder, 3, more_roots=False)
        rig["attachment"] = {"is_attachment": True} | self.some(
            inherit_rotation=self.flag(), z_offset=self.random.randrange(-3, 4)
        )
        write_json(folder / "rig.json", rig)
        write_json(folder / "poses.json", {name: self.pose(rig, False) for name in POSES})
        # The torch plays along with its host, so it is never hidden, which would stop its clock.
        name = "list" if folder.name == "torch" else "own"
        write_json(folder / "animations.json", {name: self.frames()})

    def hero_pose(self, rig):
        def state():
            joint = self.random.choice(list(rig["joints"]))
            return self.some(pose=self.random.choice(POSES), visible=self.flag(), host_joint=joint)

        pose = self.pose(rig, True) | self.some(
            0.4, overlays=self.some_of(OVERLAYS, self.flag), sound=self.random.choice(SOUNDS)
        )
        if self.newer:
            return pose | self.some(0.4, flip_h=True, flip_v=True)
        states = self.some_of(ATTACHMENTS, state)
        states.get("torch", {}).pop("visible", None)
        return pose | self.some(attachments=states)

    def frame_extras(self):
        return self.some(
            0.25,
            flip_h=True,
            flip_v=True,
            overlays=self.some_of(OVERLAYS, self.flag),
            attachments={} if self.newer else self.some_of(["gun"], self.flag),
            sound=self.random.choice([*SOUNDS, ""]),
        )

    def animations(self):
        sounds = [{"path": SOUNDS[0], "start_ms": 40} | self.some()]
        tracks = [
            {"frames": self.frames(self.frame_extras), "muted": i != 1 and not self.flag()}
            | self.some(0.7, name=f"t{i}", weight=1 + self.number(0.7))
            for i in range(3)
        ]
        return {
            "list": self.frames(self.frame_extras),
            "sounding": {"frames": self.frames(self.frame_extras), "sounds": sounds} | self.some(),
            "layered": {"tracks": tracks[1:2] if self.newer else tracks, "sounds": sounds},
        }

    def overlay(self, name: str, parts):
        """Each has heights of its own: the order of two that tie depends on Python's hashes."""
        height = OVERLAYS.index(name) / 4 + 1 / 8
        overlay = {}
        for i, part in enumerate(self.random.sample(list(parts), 3)):
            entry = {"z_delta": self.random.randrange(-2, 3) + height + i / 32}
            entry |= self.some(path=f"other/{part}.png", replace=True)
            entry |= self.some(x_offset=7, y_offset=-5) if self.newer else {}
            if name == "shirt" and i == 0:
                entry = self.random.choice([True, {"replace": True}])
            overlay[part] = entry
            file = f"{part}.png" if entry is True else entry.get("path", f"{part}.png")
            self.picture(self.hero / "overlays" / name / file)
        return overlay | {"_slot": name}

    def write_hero(self) -> None:
        rig = self.rig(self.hero, 6, more_roots=True)
        bindings = {
            name: {"path": f"attachments/{name}"}
            | {"default_joint": self.random.choice(list(rig["joints"]))}
            | self.some(0.7, pos=self.point(), rot=self.number(180), scale=self.scale(), z_offset=2)
            for name in ATTACHMENTS
        }
        self.sounds(self.hero)
        write_json(self.hero / "rig.json", rig)
        write_json(self.hero / "poses.json", {name: self.hero_pose(rig) for name in POSES})
        write_json(self.hero / "animations.json", self.animations())
        overlays = {name: self.overlay(name, rig["parts"]) for name in OVERLAYS}
        write_json(self.hero / "overlays.json", overlays)
        write_json(self.hero / "attachments.json", bindings)

    def entry(self, name: str, **keys):
        place = {"name": name, "pos": [300 + self.number(150), 200 + self.number(100)]}
        layer = self.random.choice(["background", "foreground", "unlisted"])
        depth = self.random.randrange(3)
        return place | keys | self.some(0.7, layer=layer, scale=self.scale(), z_offset=depth)

    def write_scene(self) -> None:
        for name in ("wall", "barrel"):
            self.picture(self.scene / "parts" / f"{name}.png")
        self.sounds(self.scene)
        # Two attachments would be added in the order of their hashes.
        dress = {"overlays": self.random.sample(OVERLAYS, 2), "rig_attachments": ["gun"]}
        animation = self.random.choice(ANIMATIONS)
        scene = {
            "canvas": [640, 400],
            "background": {"color": "#203040", "image": "parts/wall.png"}
            | self.some(0.8, image_offset=self.point(), image_scale=4.5),
            "layers": {"background": {"z": -1} | self.some(), "foreground": {"z": 1}},
            "items": [
                self.entry(f"barrel{i}", image="parts/barrel.png")
                | self.some(rotation=self.number(180))
                for i in range(3)
            ],
            "characters": [
                self.entry("Still", source="Hero", **dress)
                | self.some(pose=self.random.choice(POSES)),
                self.entry("Moving", source="hero", animation=animation, **dress),
            ],
            "attachments": [self.entry("Gun", source="gun", pose="p1")],
            "sound": SOUNDS[1],
        }
        write_json(self.scene / "scene.json", scene | self.some())
