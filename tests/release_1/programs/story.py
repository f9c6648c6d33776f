"""python story.py HERO.pliant"""

import sys

import pliant


def report(label, seconds):
    events = actor.update(seconds)
    hand, box = actor.bone_world("forearm/tip"), actor.bounds()
    print(label, hand.x, hand.y, box.left, box.bottom, len(actor.visible_parts()))
    return events


try:
    pliant.Rig(b"not a rig")
except pliant.BadFileError:
    rig = pliant.Rig.load(sys.argv[1])
pages = rig.pages()
parent = rig.bone("spine").parent
print("rig", len(rig.names("bone")), parent, rig.canvas.right, len(pages), len(pages[0].png))
ranges = rig.control("head_yaw").max, rig.parameter("speed").max
print("things", rig.clip("walk").duration, *ranges, len(rig.sound("tap")))

actor = pliant.Actor(rig)
report("rest", 0)
actor.set_parameter("speed", 1.5)
actor.advance(0.3)
actor.set_state("hurt", fade=0.2)
report("states", 0.1)

actor.play("walk", fade=0.2, loop="once")
actor.queue("run")
actor.set_speed(1.5)
actor.seek(0.1)
events = report("clips", 0.7)
print("status", actor.status().time, len(events), events[0].name)

actor.add_layer("arms", additive=False, weight=1, bones=["arm"])
actor.play("wave", layer="arms", speed=1)
actor.set_layer_weight("arms", 0.5)
actor.set_pose("crouch", 0.5)
report("layers", 0.2)
actor.stop(layer="arms", fade=0)

actor.hold("spine", "rotation", 10)
actor.set_control("head_yaw", 20)
actor.set_variant("mouth", "")
report("held", 0)
print("value", actor.value("head_yaw", "value"))
actor.release("spine", "rotation")
actor.release_control("head_yaw")
actor.reset_to_rest()

actor.set_placement(pliant.Affine(2, 0, 0, 2, 10, 0))
actor.set_target("reach", 260, 120, 0)
actor.set_wind(300, 0)
actor.reset_springs()
actor.set_springs(True)
actor.set_alive(True, seed=7)
report("world", 0.25)
actor.release_target("reach")

actor.set_outfit("winter", True)
actor.set_prop("lantern", True)
actor.set_expression("happy", True, fade=0)
actor.set_opacity(0.5)
actor.set_outline(2, (0, 0, 0, 255))
report("dressed", 0)
dress = int(actor.is_on("outfit", "winter")), len(actor.prop("lantern").rig.names("bone"))
print("drawn", *dress, actor.draw_list().groups[0].opacity, actor.visible_parts()[0].name)
print("hit", actor.hit_test(210, 220).name, int(actor.part_contains("body", 210, 220)))

twin, _ = rig.with_clips_of(rig)
with pliant.Actor(twin) as skin, pliant.Crowd(threads=2) as crowd:
    unmatched = skin.bind(actor)
    crowd.update([actor, skin], 0.1)
    is_drawn = len(crowd.merge([actor, skin]).indices) > 0
    print("crowd", len(unmatched), int(is_drawn), skin.bone_world("head").x)
    skin.bind(None)

with pliant.Voice(16000, 1) as voice:
    voice.set_sensitivity(0.6)
    voice.hear([i % 100 / 100 - 0.5 for i in range(8000)])
    facts = voice.level(0) > 0.5, voice.mouth_open <= 1, abs(voice.mouth_shape) <= 1
    print("voice", *map(int, facts))
actor.close()
rig.close()
