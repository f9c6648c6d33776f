"""Pip's skeleton, limbs, constraints and wardrobe."""

from ..document import Draft, constraint, turned
from ..meshes import add_part, cover, geometry, share_frame

TAIL = ["tail", "tail_middle", "tail_tip"]
RIBBON = ["ribbon", "ribbon_middle", "ribbon_tip"]
HATS = ["cap", "beanie"]


def arm(side: str) -> list[str]:
    return [f"arm_{side}", f"forearm_{side}"]


def leg(side: str) -> list[str]:
    return [f"thigh_{side}", f"shin_{side}"]


def add_bones(pip: Draft) -> None:
    pip.bone("root", "", 208 + 480j, 248 + 480j)
    pip.chain(["hips", "chest"], "root", [208 + 372j, 208 + 326j, 208 + 246j])
    pip.bone("head", "chest", 212 + 232j, 312 + 232j)  # it points the way that she looks
    pip.bone("ear_near", "head", 168 + 118j, 132 + 18j)
    pip.bone("ear_far", "head", 256 + 116j, 286 + 20j)
    pip.chain(TAIL, "hips", [176 + 364j, 112 + 360j, 68 + 304j, 44 + 224j])
    pip.chain(RIBBON, "chest", [176 + 252j, 146 + 258j, 118 + 262j, 88 + 259j])
    for side, shoulder, splay in ("near", 188 + 280j, 0), ("far", 236 + 280j, -20):
        joints = [shoulder + turned(joint, splay) for joint in (0, -6 + 40j, 2 + 76j, 7 + 100j)]
        pip.chain([*arm(side), f"hand_{side}"], "chest", joints)
    for side, shift in ("near", 0), ("far", 36):
        joints = [shift + joint for joint in (190 + 372j, 196 + 414j, 188 + 456j, 224 + 456j)]
        pip.chain([*leg(side), f"foot_{side}"], "hips", joints)
        pip.bone(f"step_{side}", "root", *joints[2:])


def add_constraints(pip: Draft) -> None:
    # Clips move the feet and the legs follow, so a blend of clips keeps the soles on the ground.
    for side in "near", "far":
        pip.add(
            "constraints",
            constraint(f"leg_{side}", "ik", leg(side), target=f"step_{side}"),
            constraint(f"sole_{side}", "copy_rotation", [f"foot_{side}"], target=f"step_{side}"),
        )
    pip.add(
        "constraints",
        constraint("aim", "ik", arm("near"), bend=-1, mix=0),
        constraint("elbow", "limit_rotation", ["forearm_near"], min=-125, max=0),
        constraint("look", "look_at", ["head"], mix=0),
        constraint("neck", "limit_rotation", ["head"], min=62, max=118),
        constraint("tail", "spring", TAIL, stiffness=90, damping=7, limit=16),
        constraint("scarf", "spring", RIBBON, stiffness=50, damping=4.5, gravity=500, limit=26),
        constraint("ear_near", "spring", ["ear_near"], stiffness=260, damping=12, limit=16),
        constraint("ear_far", "spring", ["ear_far"], stiffness=220, damping=12, limit=16),
    )


def add_coated(pip: Draft, name: str, coat: str, bones: list[str], cell: int, reach: int) -> None:
    """A part whose art the coat replaces, on the same geometry."""
    add_part(pip, name, bones, cover(share_frame(pip, name, coat), cell), reach)
    pip.add("meshes", {"part": name, "outfit": "coat", "art": coat})


def add_arm(pip: Draft, side: str) -> None:
    add_part(pip, f"hand_{side}", [f"hand_{side}"])
    add_coated(pip, f"arm_{side}", f"sleeve_{side}", arm(side), cell=11, reach=26)


def add_parts_behind_face(pip: Draft) -> None:
    add_part(pip, "tail", TAIL, cover(pip.art["tail"], 28), reach=50)
    add_part(pip, "ribbon", RIBBON, cover(pip.art["ribbon"], 15))
    add_arm(pip, "far")
    for side in "far", "near":
        add_part(pip, f"foot_{side}", [f"foot_{side}"])
        add_part(pip, f"leg_{side}", leg(side), cover(pip.art[f"leg_{side}"], 12), reach=30)
    add_coated(pip, "body", "coat", ["hips", "chest"], cell=32, reach=40)
    add_part(pip, "scarf", ["chest"])
    add_part(pip, "ear_far", ["ear_far"])
    add_part(pip, "ear_near", ["ear_near"])
    add_part(pip, "head", ["head"], cover(pip.art["head"], 48))


def add_wardrobe(pip: Draft) -> None:
    pip.add("parts", {"id": "hat"})
    for hat in HATS:
        pip.add("geometries", geometry(pip, hat, cover(pip.art[hat]), ["head"]))
        pip.add("meshes", {"part": "hat", "outfit": hat, "geometry": hat, "art": hat})
        pip.add("outfits", {"id": hat, "group": "hat"})
    pip.add("outfits", {"id": "coat", "group": "clothes"})
    pip.add(
        "props",
        {
            "id": "lantern",
            "rig": "lantern",
            "bone": "hand_near",
            "x": 16,
            "inherit_rotation": False,
            "over": "hat",
            "clip": "flicker",
        },
    )
