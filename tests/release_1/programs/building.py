"""python building.py NEW_FOLDER"""

import sys

from PIL import Image

import pliant
from pliant.authoring import Character

arm = Character(160, 24)
arm.add_bone("upper", (0, 12), (80, 12))
arm.add_bone("lower", (80, 12), (160, 12), parent="upper")
arm.cover_part("skin", Image.new("RGB", (160, 24), "orange"), (0, 0), cell_size=12)
arm.weight_part("skin", ["upper", "lower"])
keys = [{"time": 0, "value": 0}, {"time": 1, "value": 90}]
bend = {"target": "lower", "property": "rotation", "keys": keys}
arm.document["clips"] = [{"name": "bend", "duration": 1, "loop": "once", "tracks": [bend]}]
arm.save(sys.argv[1])

arm = Character.load(sys.argv[1])
assert len(arm.art) == 1
assert not arm.sounds
assert not [finding for finding in arm.check() if finding.severity == "error"]
rig = pliant.Rig(arm.bake())
actor = pliant.Actor(rig)
actor.play("bend")
actor.update(1)
lower = actor.bone_world("lower")
tip = lower.x + 80 * lower.a, lower.y + 80 * lower.b
print("built", *tip, int(actor.hit_test(80, 80) is not None), len(rig.pages()))
try:
    arm.add_bone("lower", (0, 0), (0, 0))
except pliant.Error:
    print("refused")
