"""A character as a script sees it: it is dressed, and asked for displayables."""

from __future__ import annotations

import os
from typing import Any, Callable

from . import _engine, _files, _meshes, audio
from ._colors import Color
from ._documents import ONE, Filed
from ._dress import Dress, Look
from ._dynamic import DynamicRig
from ._engine import renpy
from ._errors import complain, unknown
from ._figures import StaticRig, outline
from ._lint import lint_later
from ._memory import Cell, InitCell, cell_for
from ._painting import Rect
from ._performance import Performance
from ._pictures import Pictures
from ._posing import REST, placed_joints, placed_parts
from ._wardrobe import Setting, Wardrobe
from .animation import Animation, AnimationLibrary, PlayMode, _to_play
from .attachment import AttachmentInstance, AttachmentLibrary
from .io import RigAssets
from .overlay import OverlayLibrary
from .pose import Pose, PoseLibrary
from .rig import Rig

_DOCUMENTS = ("rig", "poses", "animations", "overlays", "attachment_library")
_PATHS = ("image_path_prefix", "character_directory", "base_path", "game_directory")
_CACHES = ("_assets", "_instances", "_held", "_records", "_last_look", "_pictures", "_on_screen")


def _leading_name(pose: Pose) -> str:
    """What shows of a blend where nothing can be weighed: of expressions, and from samples."""
    if not pose._weights:
        return pose.name or "neutral"
    name, weight = max(reversed(pose._weights), key=lambda it: it[1])
    return name if weight >= 0.5 else "neutral"


class RigDisplayable(Wardrobe):
    """Shows a rig in still poses. `RigRenderer` adds animations and zoom."""

    nosave = (*_DOCUMENTS, *_PATHS, *_CACHES, "_character")

    def __init__(
        self,
        rig: Rig,
        poses: PoseLibrary | None = None,
        animations: AnimationLibrary | None = None,
        overlays: OverlayLibrary | None = None,
        image_path_prefix: str = "",
        attachment_library: AttachmentLibrary | None = None,
        character_directory: str = "",
        base_path: str = "",
        game_directory: str = "",
    ) -> None:
        self._adopt(RigAssets(rig, poses, animations, overlays, attachment_library))
        self._locate(image_path_prefix, character_directory, base_path, game_directory)
        self._cell = cell_for(self, _files.in_game(rig.base_path) or rig.name, Dress())
        lint_later()

    def _adopt(self, assets: RigAssets) -> None:
        self.rig = assets.rig
        self.poses = assets.poses or PoseLibrary()
        self.animations = assets.animations or AnimationLibrary()
        self.overlays = assets.overlays or OverlayLibrary()
        self.attachment_library = assets.attachment_bindings or AttachmentLibrary()
        self._character: Any = None  # if it is one of Pliant's
        self._on_screen: dict[tuple[str, PlayMode, bool], Performance] = {}
        self._pose_sound: str | None = None
        self._undress()

    def _locate(self, prefix: str, directory: str, base_path: str, game_directory: str) -> None:
        self.image_path_prefix = prefix
        self.character_directory = directory
        self.base_path = base_path
        self.game_directory = game_directory
        self._pictures = Pictures(prefix, game_directory)

    def _recipe(self) -> tuple[Any, ...]:
        paths = [self.image_path_prefix, *(_files.in_game(getattr(self, it)) for it in _PATHS[1:])]
        if self._character:
            return None, paths
        changes_count = not isinstance(self._cell, InitCell)  # init makes its own again
        return [Filed(getattr(self, it), changes_count) for it in _DOCUMENTS], paths

    def _follow(self, *recipe: Any) -> None:
        documents, paths = recipe
        self._cell = Cell(Dress())
        self._locate(*paths)
        if documents:
            self._adopt(RigAssets(*(it.get() for it in documents)))
            return
        character = _meshes.find(_files.joined(self.base_path, self.character_directory))
        assets, props = _meshes.stand_ins(character) if character else (RigAssets(Rig()), {})
        self._adopt(assets)
        self._character, self._assets = character, props

    def render_pose(
        self,
        pose_name: str = "neutral",
        crop_to_content: bool = False,
        crop_rect: Rect | None = None,
        outline_color: Color | None = None,
        outline_width: int | None = None,
        outline_alpha: float | None = None,
        flip_h: bool = False,
        flip_v: bool = False,
        overlay_filter: str | None = None,
    ) -> Any:
        """A displayable as large as the canvas, unless it is cropped. It starts the pose's sound.

        `crop_rect` is x, y, width and height, and wins over `crop_to_content`, which fits the rig's
        own parts. `overlay_filter` shows only that overlay, if it is worn.
        """
        self._check_pose(pose_name)
        line = self._line(outline_color, outline_width, outline_alpha)
        figure: StaticRig | _meshes.MeshRig
        if self._character:
            figure = self._mesh_in(pose_name, flip_h, flip_v)
            figure._crop, figure._outline = crop_rect, outline(*line)
        else:
            crop = crop_to_content, crop_rect
            options = (*crop, False, None, *line, flip_h, flip_v, overlay_filter)
            figure = StaticRig(None, self, None, *options)
        figure._pose_name = pose_name
        figure._enter()
        return figure

    show_pose = render_pose

    def render_pose_direct(
        self,
        pose: Pose,
        flip_h: bool = False,
        flip_v: bool = False,
        outline_color: Color | None = None,
        outline_width: int | None = None,
        outline_alpha: float | None = None,
    ) -> Any:
        """For a pose that the script has computed. It makes no sound."""
        line = self._line(outline_color, outline_width, outline_alpha)
        if not self._character:
            return StaticRig(None, self, pose, False, None, False, None, *line, flip_h, flip_v)
        if pose.joints or pose.parts:
            cause = f"{self.rig.name!r} is a Pliant character, whose joints a Pose can't move"
            complain(ValueError(f"{cause}; save the pose in its editor, and blend that"))
        figure = self.render_pose(_leading_name(pose), False, None, *line, flip_h, flip_v)
        figure._weights = pose._weights if pose is not self.poses.get(pose.name) else ()
        return figure

    def render_rig(self, rig: Rig) -> Any:
        """For a rig that the script has posed."""
        return StaticRig(rig, self)

    def _check_pose(self, name: str) -> None:
        if name != "neutral" and self.poses.get(name) is None:
            complain(unknown(self.rig.name, "pose", name, self.poses.list_names()))

    def _line(
        self, color: Color | None, width: int | None, alpha: float | None
    ) -> tuple[Color | None, int, float]:
        width = self.outline_width if width is None else width
        return color or self.outline_color, width, self.outline_alpha if alpha is None else alpha

    def _mesh_in(self, pose_name: str, flip_h: bool, flip_v: bool) -> _meshes.MeshRig:
        """An expression lets the clip play on, and a pose ends it."""
        clip, animation = self._dress().clip, Animation("", mode=PlayMode.ONCE)
        if (
            clip
            and pose_name in self._character.names("expression")
            and self.animations.get(clip[0])
        ):
            animation = _to_play(self.rig.name, self.animations, *clip)
        figure = _meshes.MeshRig(
            self.rig, self.poses, animation, flip_h=flip_h, flip_v=flip_v, renderer=self
        )
        figure._always_continues = True
        return figure

    def _sound_pose(self, sound: str | None) -> None:
        """A pose that is shown again doesn't sound again."""
        sound, before = sound or None, self._pose_sound
        self._pose_sound = sound
        if sound and sound != before:
            audio.play_sound(sound, audio.CHANNEL_POSE, base_path=self.rig.base_path)
        elif before and not sound:
            audio.stop_channel(audio.CHANNEL_POSE)

    def _images(self, look: Look, switches: list[dict[str, bool] | None]) -> list[Any]:
        rigs = [self.rig, *(it.attachment_rig for it in look.attachments if it.attachment_rig)]
        files = [(rig.base_path, part.image) for rig in rigs for part in rig.parts.values()]
        switched = {name for it in switches for name, on in (it or {}).items() if on}
        for name in switched.union(look.dress.overlays):
            if overlay := self.overlays.get(name):
                covers = overlay.parts.values()
                files += [(self.rig.base_path, it.get_image_path(name)) for it in covers]
        return [image for it in dict.fromkeys(files) if (image := self._pictures.find(*it))]


class RigRenderer(RigDisplayable):
    """A character. What it wears and holds is saved and rolled back, wherever it was made.

    `zoom` scales the displayables that it makes from then on. `speed` scales time at once, and 0
    pauses.
    """

    zoom = Setting()
    speed = Setting()

    @classmethod
    def from_directory(
        cls,
        directory: str,
        image_path_prefix: str = "",
        base_path: str = "",
        load_attachments: bool = True,
        game_directory: str = "",
    ) -> RigRenderer:
        """Opens a cut-out folder, or a character that Pliant exported. It wears and holds nothing.

        Bindings are always read, and an attachment's own files when it is first added.
        """
        folder = _files.joined(base_path, directory)
        character, props = _meshes.find(folder), dict[str, RigAssets]()
        if character:
            assets, props = _meshes.stand_ins(character)
        else:
            assets = RigAssets.load(folder)
            if not base_path and os.path.isabs(directory):
                base_path = os.path.dirname(os.path.dirname(os.path.normpath(directory)))
        renderer = cls(
            assets.rig,
            assets.poses,
            assets.animations,
            assets.overlays,
            image_path_prefix,
            assets.attachment_bindings,
            directory,
            base_path,
            game_directory,
        )
        renderer._character, renderer._assets = character, props
        return renderer

    def show_pose(
        self,
        pose_name: str = "neutral",
        crop_to_content: bool = False,
        crop_rect: Rect | None = None,
        outline_color: Color | None = None,
        outline_width: int | None = None,
        outline_alpha: float | None = None,
        flip_h: bool = False,
        flip_v: bool = False,
        overlay_filter: str | None = None,
    ) -> Any:
        """`render_pose`, zoomed. A Pliant character also takes the name of an expression."""
        line = outline_color, outline_width, outline_alpha
        options = crop_to_content, crop_rect, *line, flip_h, flip_v, overlay_filter
        return self._zoomed(self.render_pose(pose_name, *options))

    def show_pose_direct(
        self,
        pose: Pose,
        flip_h: bool = False,
        flip_v: bool = False,
        outline_color: Color | None = None,
        outline_width: int | None = None,
        outline_alpha: float | None = None,
    ) -> Any:
        """`render_pose_direct`, zoomed."""
        line = outline_color, outline_width, outline_alpha
        return self._zoomed(self.render_pose_direct(pose, flip_h, flip_v, *line))

    def play_animation(
        self,
        animation_name: str,
        loop: bool | PlayMode = True,
        flip_h: bool = False,
        flip_v: bool = False,
        interpolate: bool = True,
        on_complete: Callable[[], None] | None = None,
        sync_attachments: bool = True,
    ) -> Any:
        """A displayable that plays it. `loop` may also be a `PlayMode`.

        With `sync_attachments`, those that have an animation of this name play along.
        """
        animation = _to_play(self.rig.name, self.animations, animation_name, loop)
        kind = _meshes.MeshRig if self._character else DynamicRig
        options = interpolate, flip_h, flip_v, on_complete
        figure = kind(
            self.rig, self.poses, animation, self.overlays, self.image_path_prefix, *options, self
        )
        figure._named, figure._sync_attachments = True, sync_attachments
        figure._enter()
        return self._zoomed(figure)

    def play_attachment_animation(
        self, name_or_slot: str, animation_name: str, loop: bool = True, interpolate: bool = True
    ) -> None:
        self._addressed(name_or_slot).play_animation(animation_name, loop, interpolate)

    def stop_attachment_animation(self, name_or_slot: str) -> None:
        self._addressed(name_or_slot).stop_animation()

    def get_root_canvas_pos(self) -> tuple[float, float]:
        """Where the root joint is at rest, before any zoom."""
        root = self.rig.get_root_joint()
        return root.local_pos.to_tuple() if root else (0, 0)

    def get_content_bounds(self, pose_name: str = "neutral") -> Rect | None:
        """X, y, width and height around the rig's own visible parts, or None if it has none."""
        self._check_pose(pose_name)
        if self._character:
            return 0, 0, *self.rig.canvas_size.to_tuple()
        pose = self.poses.get(pose_name) or REST
        parts = placed_parts(self.rig, pose, ONE, placed_joints(self.rig, pose, ONE))
        return self._pictures.bounds(parts.values())

    def _addressed(self, name: str) -> AttachmentInstance:
        found = self.get_attachment(name) or self.get_attachment_by_slot(name)
        if found is None:
            held = self.attachment_instances
            slots = [it.slot for it in held.values() if it.slot]
            raise unknown(self.rig.name, "held attachment", name, [*held, *slots])
        return found

    def _zoomed(self, figure: _engine.Displayable) -> Any:
        if self.zoom == 1:
            return figure
        return renpy.display.transform.Transform(figure, zoom=self.zoom)
