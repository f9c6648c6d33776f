"""What the `rigscene` statement does. `00renpy_rigging.rpy` gives it to Ren'Py."""

from __future__ import annotations

from typing import Any

from ._engine import renpy
from ._manager import manager_for
from ._scenery import SceneDisplayable


def execute(scene: str, transition: str | None) -> None:
    manager_for(scene).show(scene, renpy.python.py_eval(transition) if transition else None)


def predict(scene: str, transition: str | None) -> list[Any]:
    return [SceneDisplayable(manager_for(scene)._load(scene))]


def lint(scene: str, transition: str | None) -> None:
    try:
        manager_for(scene)._load(scene)
    except (FileNotFoundError, ValueError) as error:
        renpy.exports.error(str(error))
    if transition:
        renpy.lint.try_eval("the transition of rigscene", transition)
