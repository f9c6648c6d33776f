"""Pip's walk and run, as functions of the cycle. A foot on the ground moves at the gait's speed."""

import math
from dataclasses import dataclass

from ..document import Json, recorded, smoothstep, track, turned

# The sole rolls on these two rounded corners, given from the ankle.
HEEL = -10 + 16j
TOE = 34 + 16j
CORNER_RADIUS = 8
# The near foot is under the body at this point of every gait, so that gaits blend in step.
MID_STANCE = 0.3


@dataclass(frozen=True)
class Gait:
    name: str
    speed: float  # pixels a second
    duration: float
    stance: float  # the share of the cycle that a foot is on the ground
    toe_off: float  # degrees that the foot has tipped as it leaves
    lift: float
    kick: float  # how much further the swinging foot trails, and then reaches
    crouch: float
    bounce: float  # a walk is highest over the standing foot, and a run lowest
    lean: float
    arm_swing: float
    elbow: float
    streaming: float  # how far the wind of it takes her tail and ears, from 0 to 1

    @property
    def contact(self) -> float:
        return MID_STANCE - self.stance / 2


WALK = Gait(
    "walk",
    200,
    0.8,
    stance=0.56,
    toe_off=34,
    lift=14,
    kick=0,
    crouch=4.5,
    bounce=-3,
    lean=3,
    arm_swing=26,
    elbow=-10,
    streaming=0.2,
)
RUN = Gait(
    "run",
    520,
    0.5,
    stance=0.34,
    toe_off=50,
    lift=25,
    kick=12,
    crouch=2,
    bounce=5,
    lean=13,
    arm_swing=44,
    elbow=-52,
    streaming=1,
)


def rolled(pitch: float) -> complex:
    """How far the ankle moves when the foot rolls onto its toe or, if negative, its heel."""
    corner = TOE if pitch > 0 else HEEL
    return corner - turned(corner, pitch) + CORNER_RADIUS * math.radians(pitch)


def foot(gait: Gait, cycle: float) -> tuple[complex, float]:
    """The ankle's offset from rest, and the foot's pitch."""
    heel_strike = -16
    pace = gait.speed * gait.duration
    since_contact = (cycle - gait.contact) % 1
    along = pace * (0.43 * gait.stance - since_contact)
    if since_contact <= gait.stance:
        through = since_contact / gait.stance
        pitch = heel_strike * (1 - smoothstep(through / 0.25))
        pitch += gait.toe_off * max((through - 0.55) / 0.45, 0) ** 2
        return along + rolled(pitch), pitch

    # It leaves and meets the ground at the ground's speed.
    through = (since_contact - gait.stance) / (1 - gait.stance)
    arc = math.sin(math.pi * through)
    along += pace * smoothstep(through) - gait.kick * math.sin(math.tau * through) * arc
    pitch = (
        gait.toe_off
        + (heel_strike - gait.toe_off) * smoothstep(through**1.4)
        + 0.6 * gait.lift * arc * (1 - through)
    )
    return along + rolled(pitch) - 1j * gait.lift * arc, pitch


def sway(
    name: str, duration: float, middle: float, swing: float, peak: float, beats: int = 1
) -> Json:
    """A track that is at middle + swing at `peak` of the cycle."""
    return recorded(
        name, duration, lambda cycle: middle + swing * math.cos(math.tau * beats * (cycle - peak))
    )


def side_tracks(gait: Gait, side: str, delay: float) -> list[Json]:
    time = gait.duration
    splay = 14 if side == "far" else 0
    arm_back = delay + 0.06
    # Her hips turn side-on, or one leg's stride would look longer than the other's.
    inward = -13 if side == "far" else 13
    return [
        recorded(f"step_{side}.x", time, lambda cycle: inward + foot(gait, cycle - delay)[0].real),
        track(f"thigh_{side}.y", {0: inward}, "linear"),
        recorded(f"step_{side}.y", time, lambda cycle: foot(gait, cycle - delay)[0].imag),
        recorded(f"step_{side}.rotation", time, lambda cycle: foot(gait, cycle - delay)[1]),
        sway(f"arm_{side}.rotation", time, splay - 4, gait.arm_swing, arm_back),
        sway(f"forearm_{side}.rotation", time, gait.elbow, 13, arm_back + 0.08),
    ]


def gait_clip(gait: Gait) -> Json:
    time, wind = gait.duration, gait.streaming
    tracks = [
        track("hips.x", {0: 8 * wind}, "linear"),
        sway("hips.y", time, gait.crouch, gait.bounce, MID_STANCE, beats=2),
        sway("hips.rotation", time, 0.6 * gait.lean, 1, 0.1, beats=2),
        sway("chest.rotation", time, 0.4 * gait.lean, 1.2, 0.2, beats=2),
        sway("head.rotation", time, -0.7 * gait.lean, 1.5, 0.35, beats=2),
        sway("tail.rotation", time, -16 * wind, 4, 0.2),
        sway("tail_middle.rotation", time, -16 * wind, 5, 0.35),
        sway("ribbon_middle.rotation", time, 8 * wind, 4 + 10 * wind, 0.1, beats=2),
        sway("ear_near.rotation", time, -14 * wind, 2, 0.4, beats=2),
        sway("ear_far.rotation", time, -18 * wind, 2, 0.45, beats=2),
        *side_tracks(gait, "near", 0),
        *side_tracks(gait, "far", 0.5),
    ]
    step = {"event": "step", "sound": "step", "volume": round(0.5 + 0.4 * wind, 2)}
    cues = [
        step | {"time": round(time * (gait.contact + delay), 3), "text": side}
        for side, delay in (("near", 0), ("far", 0.5))
    ]
    return {"name": gait.name, "duration": time, "cues": cues, "tracks": tracks}
