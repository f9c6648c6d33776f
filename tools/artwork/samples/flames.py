"""The two things that burn: Pip's lantern and the campfire."""

from ..document import Art, Draft, Json, constraint, track
from ..meshes import add_part, cover
from .drawings import read_drawing

# Uneven on purpose, so that the loop is hard to spot.
FLICKER = {0: 0, 0.13: 0.8, 0.24: -0.5, 0.42: 1, 0.55: -1, 0.74: 0.4, 0.86: -0.6, 1.05: 0.7, 1.2: 0}


def flickering(name: str, middle: float, swing: float) -> Json:
    return track(name, {time: round(middle + swing * by, 3) for time, by in FLICKER.items()})


def flicker_clip(*more_tracks: Json) -> Json:
    tracks = [
        flickering("flame.scale_x", 1, 0.12),
        flickering("flame.scale_y", 1, -0.06),
        flickering("glow.opacity", 0.85, 0.15),
    ]
    return {"name": "flicker", "duration": max(FLICKER), "tracks": [*tracks, *more_tracks]}


def lantern() -> Draft:
    canvas = {"x": -80, "y": -32, "width": 160, "height": 160}
    draft = Draft({"id": "lantern", "canvas": canvas}, read_drawing("lantern"))
    draft.bone("case", "", 0j, 60j)
    draft.bone("flame", "case", 62j, 36j)
    add_part(draft, "glow", ["case"], blend="additive")
    add_part(draft, "case", ["case"])
    add_part(draft, "flame", ["flame"])
    swing = constraint("swing", "spring", ["case"], stiffness=160, damping=6, limit=40)
    draft.add("constraints", swing)
    draft.add("clips", flicker_clip())
    return draft


def campfire(art: dict[str, Art]) -> Draft:
    canvas = {"x": 420, "y": 340, "width": 200, "height": 200}
    draft = Draft({"canvas": canvas}, {name: art[name] for name in ("flame", "logs", "glow")})
    draft.bone("hearth", "", 520 + 478j, 560 + 478j)
    draft.chain(["flame", "flame_tip"], "hearth", [520 + 478j, 520 + 430j, 520 + 380j])
    add_part(draft, "flame", ["flame", "flame_tip"], cover(art["flame"], 26), reach=36)
    add_part(draft, "logs", ["hearth"])
    add_part(draft, "glow", ["hearth"], blend="additive")
    sway = track("flame_tip.rotation", {0: -9, 0.3: 8, 0.5: -4, 0.9: 11, 1.2: -9})
    draft.add("clips", flicker_clip(sway))
    return draft
