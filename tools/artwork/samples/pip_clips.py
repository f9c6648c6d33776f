"""Pip's other clips, her poses, and the animator that chooses among them."""

from ..document import Draft, Json, Values, pose, recorded, smoothstep, track
from .pip_gaits import RUN, WALK, gait_clip, sway
from .sounds import footstep


def idle() -> Json:
    # Not much longer than the walk, since a blend of the two takes a length between theirs.
    time = 1.2
    tracks = [
        sway("hips.y", time, 1.4, 1.4, 0.5),
        sway("head.rotation", time, 0, 0.8, 0.65),
        sway("arm_near.rotation", time, 1, 2, 0.6),
        sway("arm_far.rotation", time, 0, -2, 0.6),
        sway("tail.rotation", time, 0, 3, 0.3),
        sway("tail_middle.rotation", time, 0, 4, 0.45),
        sway("ribbon_middle.rotation", time, 0, 5, 0.2),
    ]
    return {"name": "idle", "duration": time, "tracks": tracks}


def jump() -> Json:
    duration, crouched, takeoff, landing, squashed = 0.9, 0.1, 0.17, 0.66, 0.74

    def height(time: float) -> float:
        through = (time - takeoff) / (landing - takeoff)
        return max(4 * 110 * through * (1 - through), 0)

    def hips(time: float) -> float:
        if time < crouched:
            return 15 * smoothstep(time / crouched)
        if time < takeoff:
            return 15 * (1 - ((time - crouched) / (takeoff - crouched)) ** 2)
        if time < landing:
            return -height(time)
        if time < squashed:
            return 16 * (1 - ((squashed - time) / (squashed - landing)) ** 2)
        return 16 * (1 - smoothstep((time - squashed) / (duration - squashed)))

    def feet(time: float) -> float:
        return -height(time) - 18 * (height(time) / 110) ** 3

    def phases(name: str, crouch: float, rise: float, fall: float, squash: float) -> Json:
        return track(
            name, {0: 0, crouched: crouch, 0.3: rise, 0.56: fall, squashed: squash, duration: 0}
        )

    def in_air(name: str, rise: float, fall: float) -> Json:
        return track(name, {takeoff: 0, 0.3: rise, 0.5: fall, landing: 0})

    tracks = [
        recorded("hips.y", duration, lambda part: hips(part * duration)),
        recorded("step_near.y", duration, lambda part: feet(part * duration)),
        recorded("step_far.y", duration, lambda part: feet(part * duration)),
        in_air("step_near.x", -20, -8),
        in_air("step_far.x", 8, 20),
        in_air("step_near.rotation", 45, 20),
        in_air("step_far.rotation", 30, -10),
        phases("chest.rotation", 12, -5, 2, 11),
        phases("head.rotation", 2, -8, 4, 3),
        phases("arm_near.rotation", 30, 62, 85, -10),
        phases("forearm_near.rotation", -20, -15, 15, -30),
        phases("arm_far.rotation", 35, -65, -80, 5),
        phases("forearm_far.rotation", -20, -25, 5, -30),
        phases("mouth_open", 0, 1, 0.8, 0),
    ]
    cues = [{"time": landing, "event": "land", "sound": "step"}]
    return {"name": "jump", "duration": duration, "loop": "once", "cues": cues, "tracks": tracks}


def add_poses(pip: Draft) -> None:
    def waving(arm: float, forearm: float, hand: float, head: float) -> Values:
        return {
            "arm_far.y": 10,
            "arm_far.rotation": arm,
            "forearm_far.rotation": forearm,
            "hand_far.rotation": hand,
            "chest.rotation": -4,
            "head.rotation": head,
            "mouth_open": 0.8,
            "smile": 1,
        }

    poses: dict[str, Values] = {
        "wave_in": waving(-62, -56, -16, -9),
        "wave_out": waving(-56, -10, 14, -7),
        "hold_out": {"arm_near.y": 10, "arm_near.rotation": -78, "forearm_near.rotation": -4},
        "watch": {"look.mix": 1},
    }
    pip.add("poses", *({"id": name, "deltas": pose(values)} for name, values in poses.items()))


def wave() -> Json:
    flaps = [("wave_in", 0.18), ("wave_out", 0.18)] * 2
    timing = [("", 0.3), *flaps, ("wave_in", 0.4), ("", 0)]
    steps = [{"pose": name, "duration": time, "ease": "sine_in_out"} for name, time in timing]
    return {"name": "wave", "loop": "once", "sequences": [{"steps": steps}]}


def gesture_layer(name: str, usual: Json, state: str, trigger: str, exit_time: float) -> Json:
    """A layer that leaves its usual state to play the trigger's clip once."""
    there = {"from": usual["id"], "to": state, "fade": 0.08, "conditions": [{"parameter": trigger}]}
    back = {"from": state, "to": usual["id"], "exit_time": exit_time, "fade": 0.15}
    states = [usual, {"id": state, "clip": trigger}]
    return {"id": name, "states": states, "transitions": [there, back]}


def add_motion(pip: Draft) -> None:
    pip.sounds["step"] = footstep()
    add_poses(pip)
    pip.add("clips", idle(), gait_clip(WALK), gait_clip(RUN), wave(), jump())

    triggers = [{"id": name, "type": "trigger"} for name in ("jump", "wave")]
    pip.add("parameters", {"id": "speed"}, *triggers)
    points = [{"clip": gait.name, "x": gait.speed} for gait in (WALK, RUN)]
    pip.add("blends", {"name": "move", "x": "speed", "points": [{"clip": "idle"}, *points]})
    pip.add(
        "layers",
        gesture_layer("base", {"id": "moving", "clip": "move"}, "jumping", "jump", 0.82),
        gesture_layer("upper", {"id": "free"}, "waving", "wave", 0.85) | {"bones": ["chest"]},
    )
