"""Estella's rigs and timelines, against the format's own arithmetic."""

import json
import random

import numpy as np
import pytest
from PIL import Image

EASES = {
    "linear": lambda t: t,
    "step": lambda t: 0,
    "easeIn": lambda t: t * t,
    "easeOut": lambda t: 1 - (1 - t) ** 2,
    "easeInOut": lambda t: 2 * t * t if t < 0.5 else 1 - 2 * (1 - t) ** 2,
}
PATHS = ["hips", "hips/arm", "hips/arm/hand", "hips/hand"]


def make_rig(unit=1):
    bones = [("hips", -1, 3, 4, 0.3), ("arm", 0, 20, 0, -0.8), ("hand", 1, 20, 2, 0.2)]
    bones.append(("hand", 0, -9, 5, 2))
    square = {"vertices": [0, 0, 20, 0, 20, 10, 0, 10], "triangles": [0, 1, 2, 0, 2, 3]}
    return {
        "version": 1,
        "texture": "assets/hero.png",
        "textureWidth": 40,
        "textureHeight": 20,
        "unitsPerPixel": unit,
        "bones": [
            {"name": name, "parent": parent, "x": x * unit, "y": y * unit, "rotation": turn}
            for name, parent, x, y, turn in bones
        ],
        "parts": [
            {"name": "body", "rect": {"x": 0, "y": 0, "w": 20, "h": 10}, "x": 0, "y": 10 * unit}
            | square
            | {"weights": [[0, 1], [0, 0.5, 3, 0.5], [3, 2], [0, 1]]},
            {"name": "arm", "rect": {"x": 20, "y": 10, "w": 20, "h": 10}, "x": 20 * unit, "y": 0}
            | square
            | {"weights": [[1, 1], [1, 0.25, 2, 0.75], [2, 1], [1, 1]]},
        ],
        "deforms": [
            {"name": "swell", "offsets": {"arm": [1, 3 * unit, 5 * unit]}},
            {"name": "breath", "offsets": {"body": [0, -2 * unit, unit, 2, unit, 0]}},
        ],
    }


def make_timeline(seed, unit=1):
    chance = random.Random(seed)

    def channel(name, middle, reach):
        keys = [
            {"time": time, "value": middle + chance.uniform(-reach, reach)}
            | {side: chance.uniform(-reach, reach) for side in ("inTangent", "outTangent")}
            | chance.choice([{}, {}, *({"interpolation": ease} for ease in EASES)])
            for time in (0.1, 0.5, 1)
        ]
        return {"property": name, "keyframes": keys}

    tracks = []
    for path in PATHS:
        turns = [channel("rotation.z", 0, 0.5), channel("rotation.w", 0.8, 0.2)]
        channels = chance.choice([turns, [channel("rotation.angle", 0, 4)]])
        channels += [channel(f"position.{axis}", 0, 30 * unit) for axis in "xy"]
        channels += [channel(f"scale.{axis}", 1, 0.4) for axis in "xy"]
        tracks.append({"childPath": path, "component": "Transform", "channels": channels})
    weights = [channel(f"weights.{index}", 0.5, 0.5) for index in range(2)]
    tracks.append({"childPath": "", "component": "MeshMorph", "channels": weights})
    tracks = [track | {"type": "property"} for track in tracks]
    return {"version": "1.2", "duration": 1, "wrapMode": "pingPong", "tracks": tracks}


def value_at(keys, time):
    if time <= keys[0]["time"]:
        return keys[0]["value"]
    left, right = keys[:2] if time < keys[1]["time"] else keys[1:]
    span, change = right["time"] - left["time"], right["value"] - left["value"]
    t = (time - left["time"]) / span
    if "interpolation" in left:
        return left["value"] + change * EASES[left["interpolation"]](t)
    bow = span * t * (1 - t) * ((1 - t) * left["outTangent"] - t * right["inTangent"])
    return left["value"] + change * t * t * (3 - 2 * t) + bow


def world_matrices(rig, values):
    matrices = []
    for bone, own in zip(rig["bones"], values, strict=False):
        angle = own.get("rotation.angle", bone["rotation"])
        if "rotation.z" in own:
            angle = 2 * np.arctan2(own["rotation.z"], own["rotation.w"])
        local = np.array(
            [
                [np.cos(angle), -np.sin(angle), own.get("position.x", bone["x"])],
                [np.sin(angle), np.cos(angle), own.get("position.y", bone["y"])],
                [0, 0, 1],
            ]
        ) @ np.diag([own.get("scale.x", 1), own.get("scale.y", 1), 1])
        matrices.append(matrices[bone["parent"]] @ local if bone["parent"] >= 0 else local)
    return np.array(matrices)


def expected_vertices(rig, timeline, time):
    values = [
        {channel["property"]: value_at(channel["keyframes"], time) for channel in track["channels"]}
        for track in timeline["tracks"]
    ]
    skin = world_matrices(rig, values) @ np.linalg.inv(world_matrices(rig, [{}] * 4))
    unit, vertices = rig["unitsPerPixel"], []
    for part in rig["parts"]:
        points = np.reshape(part["vertices"], (-1, 2)) * [unit, -unit] + [part["x"], part["y"]]
        points = points.astype(float)
        for deform, weight in zip(rig["deforms"], values[-1].values(), strict=True):
            for index, *offset in np.reshape(deform["offsets"].get(part["name"], []), (-1, 3)):
                points[int(index)] += weight * np.array(offset)
        for point, pairs in zip(points, part["weights"], strict=True):
            matrix = np.average(skin[pairs[::2]], axis=0, weights=pairs[1::2])
            vertices.extend((matrix @ [*point, 1])[:2] / [unit, -unit])
    return vertices


@pytest.fixture
def project(tmp_path):
    def write(rig, **timelines):
        folder = tmp_path / "проект 1" / "assets" / "rigs"
        folder.mkdir(parents=True)
        picture = Image.new("RGBA", (40, 20), "red")
        picture.paste("blue", (18, 9, 40, 20))
        picture.save(folder.parent / "Hero.PNG")
        files = {"hero.esrig": rig} | {f"{name}.estimeline": it for name, it in timelines.items()}
        for name, document in files.items():
            text = "\ufeff" + json.dumps(document, indent=1).replace("\n", "\r\n")
            (folder / name).write_bytes(text.encode())
        return folder / "hero.esrig"

    return write


def vertices(pliant, *arguments):
    return [n for part in pliant.json("pose", *arguments)["parts"] for n in part["vertices"]]


@pytest.mark.parametrize("seed", range(8))
def test_random_timelines_move_the_rig(pliant, project, seed):
    unit = [1, 0.01][seed % 2]
    rig, timeline = make_rig(unit), make_timeline(seed, unit)
    file = project(rig, dance=timeline)
    for time, within in ((0.05, 0.05), (0.37, 0.37), (1.23, 0.77)):
        wanted = pytest.approx(expected_vertices(rig, timeline, within), abs=0.1)
        assert vertices(pliant, file, "--clip", "dance", "--time", time) == wanted
    motion = file.with_name("dance.estimeline")
    assert vertices(pliant, file, "--motion", motion, "--time", 1.23) == wanted


def test_a_vertex_that_lists_a_bone_twice_can_be_saved(pliant, project, tmp_path):
    rig, timeline = make_rig(), make_timeline(0)
    rig["parts"][1]["weights"][1] = [2, 0.5, 1, 0.25, 2, 0.5]
    file = project(rig, dance=timeline)
    pliant("export", file, "--to", "character", "-o", tmp_path / "saved")
    wanted = pytest.approx(expected_vertices(rig, timeline, 0.37), abs=0.1)
    for source in (file, tmp_path / "saved"):
        assert vertices(pliant, source, "--clip", "dance", "--time", 0.37) == wanted


def test_parts_show_their_own_pixels(pliant, project, tmp_path):
    pliant("render", project(make_rig()).parent, "-o", tmp_path / "out.png")
    picture = Image.open(tmp_path / "out.png")
    assert picture.size == (40, 20)
    assert picture.getpixel((5, 5)) == (255, 0, 0, 255)
    assert picture.getpixel((30, 15)) == (0, 0, 255, 255)
    assert picture.getpixel((30, 5))[3] == 0


def test_before_1_2_z_is_the_angle_and_the_rig_itself_can_move(pliant, project):
    def track(path, name, value):
        channel = {"property": name, "keyframes": [{"time": 0, "value": value}]}
        return {"childPath": path, "component": "Transform", "channels": [channel]}

    tracks = [track("hips", "rotation.z", np.pi / 2), track("", "position.y", 100)]
    file = project(make_rig(), old={"version": "1.1", "duration": 1, "tracks": tracks})
    hips = pliant.json("pose", file, "--clip", "old")["bones"]["hips"]
    assert hips == pytest.approx({"x": 3, "y": -104, "rotation": -90}, abs=1e-3)


def test_f2_what_is_left_out_is_listed(pliant, project, tmp_path):
    timeline, stranger = make_timeline(0), make_timeline(1)
    timeline["tracks"] += [
        {"type": "audio", "name": "steps"},
        {"type": "marker", "markers": [{"time": 0.5, "name": "clap"}]},
        {"type": "property", "childPath": "hips/tail", "component": "Transform"},
    ]
    for track in stranger["tracks"]:
        track["childPath"] = "door"
    file = project(make_rig(), dance=timeline, door=stranger)
    warnings = pliant("export", file, "--to", "character", "-o", tmp_path / "saved").stderr
    for word in ('"steps"', '"hips/tail"', '"door.estimeline"'):
        assert word in warnings
    [clip] = json.loads((tmp_path / "saved" / "character.json").read_text())["clips"]
    assert clip["cues"] == [{"time": 0.5, "event": "clap"}]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda rig: rig.update(version=2), "version: is 2"),
        (lambda rig: rig.update(texture="gone.png"), '"gone.png" is missing'),
        (lambda rig: rig["bones"][1].update(parent=2), "bones[1].parent"),
        (lambda rig: rig["parts"][0].update(triangles=[0, 1, 4]), "parts[0].triangles[2]"),
        (lambda rig: rig["parts"][0].update(weights=[[0, 1]]), "parts[0].weights"),
    ],
)
def test_f2_a_fault_is_refused_with_its_file_and_place(pliant, project, change, words):
    rig = make_rig()
    change(rig)
    line = pliant.refuses("pose", project(rig))
    assert "hero.esrig" in line
    assert words in line


def test_f2_a_timeline_of_an_unknown_version_spoils_only_itself(pliant, project):
    file = project(make_rig(), dance=make_timeline(0) | {"version": "2.0"})
    words = 'dance.estimeline: version: is "2.0"'
    assert words in pliant("pose", file).stderr
    assert words in pliant.run("pose", file, "--motion", file.with_name("dance.estimeline")).stderr


def test_shared_clips_follow_bones_that_were_renamed_or_reparented(pliant, tmp_path):
    def write(name, bones, clips=()):
        (tmp_path / name).mkdir()
        canvas = {"width": 9, "height": 9}
        document = {"format": "pliant-character", "version": 1, "canvas": canvas}
        text = json.dumps(document | {"bones": bones, "clips": clips})
        (tmp_path / name / "character.json").write_text(text)
        return tmp_path / name

    hips, arm = {"id": "hips"}, {"id": "arm", "parent": "hips"}
    turn = {"target": "hand", "property": "rotation", "keys": [{"time": 0, "value": 90}]}
    bones = [hips, arm, {"id": "hand", "parent": "arm"}]
    lender = write("lender", bones, [{"name": "wave", "tracks": [turn]}])
    channel = {"property": "rotation.angle", "keyframes": [{"time": 0, "value": -np.pi / 2}]}
    track = {"childPath": "hips/arm/hand", "component": "Transform", "channels": [channel]}
    timeline = tmp_path / "wave.estimeline"
    timeline.write_text(json.dumps({"version": "1.2", "duration": 1, "tracks": [track]}))

    edited = write("edited", [hips, arm, {"id": "hand", "name": "paw", "parent": "hips"}])
    for motion in (timeline, lender):
        bones = pliant.json("pose", edited, "--motion", motion, "--clip", "wave")["bones"]
        assert bones["paw"]["rotation"] == pytest.approx(90)
