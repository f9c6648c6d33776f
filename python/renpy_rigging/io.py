"""Reads and writes the files of rigs and scenes.

A relative path counts from `base_path`. In Ren'Py, reading then looks in the game's folder and its
archives; writing always goes to the disk, as `open` would.
"""

from __future__ import annotations

import json
import os
from typing import Any

from . import _files
from ._documents import Json, parsed
from .animation import AnimationLibrary
from .attachment import AttachmentLibrary
from .overlay import OverlayLibrary
from .pose import PoseLibrary
from .rig import Rig
from .scene import Scene


def load_json(path: str, base_path: str = "") -> Any:
    path = _files.joined(base_path, path)
    return parsed(_files.read(path), path)


def save_json(data: Json, path: str, base_path: str = "", indent: int = 2) -> None:
    """Makes the folder if need be. Data that JSON can't hold leaves an older file as it was."""
    content = json.dumps(data, indent=indent, ensure_ascii=False)
    path = _files.joined(base_path, path)
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w", encoding="utf-8") as file:
        file.write(content)


def load_rig(path: str, base_path: str = "") -> Rig:
    return Rig.load(path, base_path)


def save_rig(rig: Rig, path: str, base_path: str = "") -> None:
    save_json(rig.to_dict(), path, base_path)


def load_poses(path: str, base_path: str = "") -> PoseLibrary:
    return PoseLibrary.load(path, base_path)


def save_poses(poses: PoseLibrary, path: str, base_path: str = "") -> None:
    save_json(poses.to_dict(), path, base_path)


def load_animations(path: str, base_path: str = "") -> AnimationLibrary:
    return AnimationLibrary.load(path, base_path)


def save_animations(animations: AnimationLibrary, path: str, base_path: str = "") -> None:
    save_json(animations.to_dict(), path, base_path)


def load_overlays(path: str, base_path: str = "") -> OverlayLibrary:
    return OverlayLibrary.load(path, base_path)


def save_overlays(overlays: OverlayLibrary, path: str, base_path: str = "") -> None:
    save_json(overlays.to_dict(), path, base_path)


def load_attachments(path: str, base_path: str = "") -> AttachmentLibrary:
    return AttachmentLibrary.load(path, base_path)


def save_attachments(attachments: AttachmentLibrary, path: str, base_path: str = "") -> None:
    save_json(attachments.to_dict(), path, base_path)


def load_scene(path: str, base_path: str = "") -> Scene:
    return Scene.load(path, base_path)


def save_scene(scene: Scene, path: str, base_path: str = "") -> None:
    save_json(scene.to_dict(), path, base_path)


def list_scenes(scenes_dir: str, base_path: str = "") -> list[dict[str, str]]:
    """The `name` and `path` of each folder in it that holds a scene."""
    return _folders_with("scene.json", scenes_dir, base_path)


def list_attachments(attachments_dir: str, base_path: str = "") -> list[dict[str, str]]:
    """The `name` and `path` of each folder in it whose rig says that it is an attachment."""
    found = []
    for folder in _folders_with("rig.json", attachments_dir, base_path):
        try:
            rig = Rig.load(os.path.join(folder["path"], "rig.json"), base_path)
        except ValueError:
            continue
        if rig.attachment_config and rig.attachment_config.is_attachment:
            found.append(folder)
    return found


def _folders_with(file: str, parent: str, base_path: str) -> list[dict[str, str]]:
    whole = _files.joined(base_path, parent)
    names = [it for it in _files.entries(whole) if _files.exists(os.path.join(whole, it, file))]
    return [{"name": name, "path": os.path.join(parent, name)} for name in names]


class RigAssets:
    """The documents of one character's folder."""

    def __init__(
        self,
        rig: Rig,
        poses: PoseLibrary | None = None,
        animations: AnimationLibrary | None = None,
        overlays: OverlayLibrary | None = None,
        attachment_bindings: AttachmentLibrary | None = None,
    ) -> None:
        self.rig = rig
        self.poses = poses
        self.animations = animations
        self.overlays = overlays
        self.attachment_bindings = attachment_bindings

    @classmethod
    def load(cls, directory: str, base_path: str = "") -> RigAssets:
        """Only `rig.json` must be there. A library without its file is empty."""
        folder = _files.joined(base_path, directory)
        return cls(
            Rig.load("rig.json", folder),
            PoseLibrary._load_or_empty(_files.joined(folder, "poses.json")),
            AnimationLibrary._load_or_empty(_files.joined(folder, "animations.json")),
            OverlayLibrary._load_or_empty(_files.joined(folder, "overlays.json")),
            AttachmentLibrary._load_or_empty(_files.joined(folder, "attachments.json")),
        )

    def save(self, directory: str, base_path: str = "") -> None:
        documents = {
            "rig.json": self.rig,
            "poses.json": self.poses,
            "animations.json": self.animations,
            "overlays.json": self.overlays,
            "attachments.json": self.attachment_bindings,
        }
        for file, document in documents.items():
            if document is not None:
                save_json(document.to_dict(), file, _files.joined(base_path, directory))
