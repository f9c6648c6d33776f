"""Puts overlays and attachments on a character. Each change makes a new `Dress`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from . import _engine, _files
from ._colors import rgb
from ._documents import ZERO, Document, Filed, Library
from ._dress import Dress, Held, Look
from ._errors import complain, unknown
from ._memory import Cell, Remembered
from ._watched import WatchedDict, WatchedList
from .animation import AnimationLibrary
from .attachment import AttachmentConfig, AttachmentInstance, AttachmentLibrary
from .io import RigAssets
from .math2d import Vec2
from .overlay import OverlayLibrary
from .pose import PoseLibrary
from .rig import Rig

T = TypeVar("T")

_FIELDS = [it.name for it in fields(AttachmentInstance) if it.name != "_player"]


class Setting:
    """An attribute that is kept in the dress."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, wardrobe: Wardrobe | None, owner: type) -> Any:
        return self if wardrobe is None else getattr(wardrobe._dress(), self._name)

    def __set__(self, wardrobe: Wardrobe, value: Any) -> None:
        if self._name == "outline_color" and value:
            rgb(value)  # fails here, and not when it is drawn
        wardrobe._change(**{self._name: value})


class Wardrobe(Remembered):
    rig: Rig
    overlays: OverlayLibrary
    attachment_library: AttachmentLibrary
    character_directory: str
    base_path: str
    _cell: Cell[Dress]

    outline_color = Setting()
    outline_width = Setting()
    outline_alpha = Setting()

    def _undress(self) -> None:
        self._assets: dict[str, RigAssets] = {}
        self._instances: dict[str, AttachmentInstance] = {}  # one for each name, for good
        self._held: dict[str, bool] = {}  # for those that are held now: whether it is bound
        self._records: tuple[Held, ...] = ()  # what the instances agree with
        self._last_look: Look | None = None

    # Overlays

    @property
    def active_overlays(self) -> list[str]:
        """In the order of putting on. Changing the list changes the character."""
        return WatchedList(self._dress().overlays, self._wear)

    @active_overlays.setter
    def active_overlays(self, names: Iterable[str]) -> None:
        self._wear(names)

    def add_overlay(self, name: str) -> None:
        """Takes off any other of its slot."""
        overlay = self._entry(self.overlays, "overlays.json", name)
        if overlay is None:
            names = self._names(self.overlays, "overlays.json")
            complain(unknown(self.rig.name, "overlay", name, names))
        slot = overlay.slot if overlay else ""
        rest = [it for it in self._dress().overlays if it == name or not self._fills(it, slot)]
        self._wear(dict.fromkeys([*rest, name]))

    def remove_overlay(self, name: str) -> None:
        """It need not be worn."""
        self._wear(it for it in self._dress().overlays if it != name)

    def get_overlay_by_slot(self, slot: str) -> str | None:
        return next((it for it in self._dress().overlays if self._fills(it, slot)), None)

    def _fills(self, name: str, slot: str) -> bool:
        overlay = self._entry(self.overlays, "overlays.json", name)
        return bool(slot) and overlay is not None and overlay.slot == slot

    def _wear(self, names: Iterable[str]) -> None:
        self._change(overlays=tuple(names))

    # Attachments

    @property
    def attachment_instances(self) -> dict[str, AttachmentInstance]:
        """Those that are held, by name. Changing the dictionary changes the character."""
        self._dress()
        return WatchedDict({name: self._instances[name] for name in self._held}, self._hold_only)

    @attachment_instances.setter
    def attachment_instances(self, instances: dict[str, AttachmentInstance]) -> None:
        self._hold_only(instances)

    def add_attachment(
        self,
        name: str,
        attachment_rig: Rig | None = None,
        host_joint: str | None = None,
        poses: PoseLibrary | None = None,
        animations: AnimationLibrary | None = None,
        z_offset: int = 0,
        pos_offset: Vec2 | None = None,
        rot_offset: float | None = None,
        scale_offset: Vec2 | None = None,
        slot: str = "",
    ) -> AttachmentInstance:
        """Lets go of any other of its slot. Without a rig, its binding gives what is left out."""
        fitted = self._bound(name) if attachment_rig is None else _alone(name, attachment_rig)
        given: dict[str, Any] = {
            "host_joint": host_joint,
            "attachment_poses": poses,
            "attachment_animations": animations,
            "z_offset": z_offset or None,
            "pos_offset": pos_offset,
            "rot_offset": rot_offset,
            "scale_offset": scale_offset,
            "slot": slot or None,
        }
        fitted = replace(fitted, **{key: it for key, it in given.items() if it is not None})
        if not fitted.host_joint:
            raise ValueError(f"attachment {name!r} names no joint to sit on; pass host_joint")
        self._check_joint(host_joint)
        while rival := self.get_attachment_by_slot(fitted.slot):
            self.remove_attachment(rival.name)
        self._dress()
        vars(self._instance(name)).update(vars(fitted))
        self._held[name] = attachment_rig is None
        self._record()
        return self._instances[name]

    def remove_attachment(self, name: str) -> bool:
        """Returns whether it was held."""
        self._dress()
        held = self._held.pop(name, None) is not None
        self._record()
        return held

    def get_attachment(self, name: str) -> AttachmentInstance | None:
        return self.attachment_instances.get(name)

    def get_attachment_by_slot(self, slot: str) -> AttachmentInstance | None:
        held = self.attachment_instances.values()
        return next((it for it in held if slot and it.slot == slot), None)

    def set_attachment_pose(self, name: str, pose_name: str) -> None:
        if instance := self._if_held(name):
            names = instance.attachment_poses.list_names() if instance.attachment_poses else []
            if pose_name not in ("neutral", *names):
                complain(unknown(name, "pose", pose_name, names))
            instance.current_pose = pose_name

    def set_attachment_visible(self, name: str, visible: bool) -> None:
        if instance := self._if_held(name):
            instance.visible = visible

    def set_attachment_host_joint(self, name: str, host_joint: str) -> None:
        if instance := self._if_held(name):
            self._check_joint(host_joint)
            instance.host_joint = host_joint

    def _if_held(self, name: str) -> AttachmentInstance | None:
        """Directing one that isn't held just now is no slip, but a name that nothing has is."""
        instance = self.get_attachment(name)
        names = [*self._names(self.attachment_library, "attachments.json"), *self._instances]
        if name not in names:
            complain(unknown(self.rig.name, "attachment", name, names))
        return instance

    def _check_joint(self, name: str | None) -> None:
        if name and name not in self.rig.joints:
            complain(unknown(self.rig.name, "joint", name, self.rig.joints))

    def _bound(self, name: str) -> AttachmentInstance:
        """A new instance, as its binding has it."""
        binding = self._entry(self.attachment_library, "attachments.json", name)
        if binding is None:
            names = self._names(self.attachment_library, "attachments.json")
            raise unknown(self.rig.name, "attachment", name, names)
        if name not in self._assets:
            self._assets[name] = RigAssets.load(self._attachment_folder(binding.path))
        assets = self._assets[name]
        alone = _alone(name, assets.rig)
        return replace(
            alone,
            attachment_poses=assets.poses,
            attachment_animations=assets.animations,
            host_joint=binding.default_joint or alone.host_joint,
            z_offset=binding.z_offset,
            pos_offset=None if binding.pos == ZERO else binding.pos,
            rot_offset=binding.rot,
            scale_offset=binding.scale,
            slot=binding.slot or alone.slot,
        )

    def _attachment_folder(self, path: str) -> str:
        """It counts from the game's folder, or else from the character's or one of two above."""
        own = self.rig.base_path
        bases = [self.base_path, own, os.path.dirname(own), os.path.dirname(os.path.dirname(own))]
        folders = [_files.joined(base, path) for base in bases]
        return next((it for it in folders if _files.exists(f"{it}/rig.json")), folders[0])

    # A renderer that was made without a library still finds what a script asks for by name

    def _beside_rig(self, library: Library[T], file: str) -> dict[str, T]:
        if library._origin or not self.rig._origin:
            return {}
        return library._load_or_empty(_files.joined(self.rig.base_path, file))._entries()

    def _entry(self, library: Library[T], file: str, name: str) -> T | None:
        if library.get(name) is None and (found := self._beside_rig(library, file).get(name)):
            library._entries()[name] = found
        return library.get(name)

    def _names(self, library: Library[Any], file: str) -> list[str]:
        return [*library.list_names(), *self._beside_rig(library, file)]

    # Keeping the instances and the dress in step

    def _dress(self) -> Dress:
        dress = self._cell.get()
        if dress.attachments is not self._records:  # after a rollback or a load
            self._records, self._held = dress.attachments, {}
            for record in dress.attachments:
                self._restore(record)
        return dress

    def _look(self) -> Look:
        """The same object until something changes."""
        dress = self._dress()
        if self._last_look is None or self._last_look.dress is not dress:
            for name in dress.overlays:
                self._entry(self.overlays, "overlays.json", name)
            self._last_look = Look(dress, tuple(replace(self._instances[it]) for it in self._held))
        return self._last_look

    def _change(self, **changes: Any) -> None:
        dress = self._dress()
        if (changed := dress._replace(**changes)) != dress:
            self._cell.set(changed)

    def _instance(self, name: str) -> AttachmentInstance:
        if name not in self._instances:
            self._instances[name] = AttachmentInstance(name)
            vars(self._instances[name])["_holder"] = self
        return self._instances[name]

    def _adjust(self, instance: AttachmentInstance, key: str, value: Any) -> None:
        self._dress()
        vars(instance)[key] = value
        self._record()

    def _hold_only(self, instances: dict[str, AttachmentInstance]) -> None:
        self._dress()
        bound, self._held = self._held, {}
        for name, instance in instances.items():
            self._held[name] = bound.get(name, False) and instance is self._instances[name]
            vars(instance).update(name=name, _holder=self)
            self._instances[name] = instance
        self._record()

    def _record(self) -> None:
        self._records = tuple(self._described(name, bound) for name, bound in self._held.items())
        self._cell.set(self._cell.get()._replace(attachments=self._records))

    def _baseline(self, name: str, bound: bool) -> AttachmentInstance:
        return self._bound(name) if bound else AttachmentInstance(name)

    def _described(self, name: str, bound: bool) -> Held:
        bound = bound and self.attachment_library.get(name) is not None
        values, baseline = vars(self._instances[name]), vars(self._baseline(name, bound))
        changes = tuple(
            (key, Filed(values[key]) if isinstance(values[key], Document) else values[key])
            for key in _FIELDS
            if values[key] is not baseline[key] and values[key] != baseline[key]
        )
        player = values["_player"]
        clip = None
        if player and not player._ends_with_host:  # after a rollback, that end wouldn't come again
            clip = player.animation.name, player.animation.mode, player.interpolate
        return Held(name, bound, changes, clip)

    def _restore(self, record: Held) -> None:
        """Leaves out what the files no longer have."""
        try:
            fitted = self._baseline(record.name, record.bound)
        except (FileNotFoundError, ValueError) as error:
            _engine.log(error)
            return
        for key, value in record.changes:
            setattr(fitted, key, value.get() if isinstance(value, Filed) else value)
        clips = fitted.attachment_animations
        if record.clip and clips and clips.get(record.clip[0]):
            fitted._resume(*record.clip)
        vars(self._instance(record.name)).update(vars(fitted))
        self._held[record.name] = record.bound


def _alone(name: str, rig: Rig) -> AttachmentInstance:
    """An instance with only what the attachment's own rig says."""
    config = rig.attachment_config or AttachmentConfig()
    joint = config.default_attach_joint or ""
    return AttachmentInstance(name, rig, host_joint=joint, slot=config.slot)
