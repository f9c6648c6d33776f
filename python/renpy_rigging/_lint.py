"""Adds to Ren'Py's lint: the missing names and files that rigs and scenes refer to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from . import _engine, _files
from ._errors import unknown
from ._memory import owners
from ._pictures import Pictures

if TYPE_CHECKING:
    from ._renderer import RigDisplayable
    from .animation import AnimationLibrary
    from .pose import PoseLibrary
    from .rig import Rig
    from .scene import Scene


def lint_later() -> None:
    if _engine.in_init():
        _engine.subscribe("lint_hooks", _lint)


def _lint() -> None:
    from ._manager import SceneManager  # these modules build on this one
    from ._renderer import RigDisplayable

    faults: list[Exception] = []
    for owner in list(owners().values()):  # to lint, a scene's rigs are made at init too
        if isinstance(owner, RigDisplayable):
            faults += _of_character(owner)
        elif isinstance(owner, SceneManager):
            faults += [it for name in owner._names() for it in _of_scene(owner._load(name))]
    for fault in dict.fromkeys(map(str, faults)):
        print(f"\nrenpy_rigging: {fault}")


def _unknown(
    owner: str, kind: str, used: Iterable[str], names: Iterable[str]
) -> Iterator[Exception]:
    known = list(names)
    valid = {"neutral", *known} if kind == "pose" else set(known)
    return (unknown(owner, kind, it, known) for it in used if it not in valid)


def _missing(paths: Iterable[str]) -> Iterator[Exception]:
    return (_files.missing(it) for it in paths if not _files.exists(it))


def _of_rig(
    rig: Rig, poses: PoseLibrary, animations: AnimationLibrary, pictures: Pictures
) -> Iterator[Exception]:
    clips = animations.animations.values()
    frames = [frame for clip in clips for track in clip.tracks for frame in track.frames]
    joints = [it.parent_joint for it in rig.parts.values()]
    joints += [it.parent for it in rig.joints.values() if it.parent is not None]
    sounds = [it.sound for it in poses.poses.values()] + [it.sound for it in frames]
    sounds += [it.path for clip in clips for it in clip.sounds]
    yield from _unknown(rig.name, "joint", joints, rig.joints)
    yield from _unknown(rig.name, "pose", (it.pose for it in frames), poses.list_names())
    yield from _missing(
        pictures.path(rig.base_path, it.image) for it in rig.parts.values() if it.image
    )
    yield from _missing(_files.joined(rig.base_path, it.rpartition(">")[2]) for it in sounds if it)


def _of_character(renderer: RigDisplayable) -> Iterator[Exception]:
    rig, pictures = renderer.rig, renderer._pictures
    yield from _of_rig(rig, renderer.poses, renderer.animations, pictures)
    switched = [name for it in renderer.poses.poses.values() for name in it.overlays or ()]
    worn = [*renderer.active_overlays, *switched]
    yield from _unknown(rig.name, "overlay", worn, renderer.overlays.list_names())
    for name, overlay in renderer.overlays.overlays.items():
        covers = [it for part, it in overlay.parts.items() if part in rig.parts]
        yield from _unknown(rig.name, "part", overlay.parts, rig.parts)
        yield from _missing(pictures.path(rig.base_path, it.get_image_path(name)) for it in covers)
    for name in renderer.attachment_library.list_names():
        try:
            held = renderer._bound(name)
        except (FileNotFoundError, ValueError) as error:
            yield error
            continue
        yield from _unknown(rig.name, "joint", filter(None, [held.host_joint]), rig.joints)
        if held.attachment_rig and held.attachment_poses and held.attachment_animations:
            documents = held.attachment_rig, held.attachment_poses, held.attachment_animations
            yield from _of_rig(*documents, pictures)


def _of_scene(scene: Scene) -> Iterator[Exception]:
    from ._renderer import RigRenderer
    from ._scenery import source_folder

    files = [scene.background.image, scene.sound, *(it.image for it in scene.items)]
    yield from _missing(_files.joined(scene.base_path, it) for it in files if it)
    for entry in (*scene.characters, *scene.attachments):
        try:
            renderer = RigRenderer.from_directory(source_folder(scene, entry))
        except (FileNotFoundError, ValueError) as error:
            yield error
            continue
        renderer.active_overlays = entry.overlays
        yield from _of_character(renderer)
        name, clips = renderer.rig.name, renderer.animations.list_names()
        yield from _unknown(name, "pose", [entry.pose], renderer.poses.list_names())
        yield from _unknown(name, "animation", filter(None, [entry.animation]), clips)
        bindings = renderer.attachment_library.list_names()
        yield from _unknown(name, "attachment", entry.rig_attachments, bindings)
