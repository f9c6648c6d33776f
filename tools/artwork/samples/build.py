"""Puts the samples together, and has the program save them in its own layout."""

import shutil
from pathlib import Path

from ..document import Draft
from ..program import SAMPLES, pliant
from . import pip_body
from .camp import write_camp
from .drawings import read_drawing
from .flames import campfire, lantern
from .pip_clips import add_motion
from .pip_face import add_face


def make_pip() -> Draft:
    pip = Draft({"canvas": {"width": 400, "height": 500}}, read_drawing("pip"))
    pip_body.add_bones(pip)
    pip_body.add_constraints(pip)
    pip_body.add_parts_behind_face(pip)
    add_face(pip)
    pip_body.add_wardrobe(pip)
    pip_body.add_arm(pip, "near")
    add_motion(pip)
    return pip


def build_samples(scratch: Path) -> None:
    camp = read_drawing("camp")
    drafts = {
        "pip": make_pip().write(scratch / "pip", lantern()),
        "camp/fire": campfire(camp).write(scratch / "fire"),
    }
    for name in "pip", "camp":
        shutil.rmtree(SAMPLES / name, ignore_errors=True)
    write_camp(SAMPLES / "camp", camp)
    for name, draft in drafts.items():
        pliant("export", draft, "--to", "character", "-o", SAMPLES / name)
