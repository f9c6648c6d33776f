"""A scene as one picture."""

from __future__ import annotations

import os
from typing import Any, ClassVar, NamedTuple

from . import _engine, _files, _meshes
from ._documents import Filed
from ._engine import renpy
from ._pictures import Pictures
from ._renderer import RigRenderer
from .math2d import Vec2
from .scene import Scene, SceneCharacter, SceneItem, _PlacedRig


def source_folder(scene: Scene, entry: _PlacedRig, game_directory: str = "") -> str:
    """Where a placed rig is, or else where it should be."""
    kind = "characters" if isinstance(entry, SceneCharacter) else "attachments"
    game = os.path.dirname(os.path.dirname(os.path.normpath(scene.base_path)))
    bases = [game_directory or game, game, scene.base_path, ""]
    names = entry.source, entry.source.lower()
    folders = [os.path.join(base, kind, name) for base in bases for name in names]
    found = (it for it in folders if _files.exists(os.path.join(it, "rig.json")))
    exported = (it for it in (*folders[:2], *names) if _meshes.find(it))
    return next(found, None) or next(exported, folders[0])


def open_placed(scene: Scene, entry: _PlacedRig, game_directory: str = "") -> RigRenderer | None:
    """Its renderer, dressed. What is missing is left out: lint reports it."""
    folder = source_folder(scene, entry, game_directory)
    try:
        renderer = RigRenderer.from_directory(folder, game_directory=game_directory)
    except FileNotFoundError as error:
        _engine.log(error)
        return None
    renderer.active_overlays = entry.overlays
    for name in entry.rig_attachments:
        try:
            renderer.add_attachment(name)
        except (FileNotFoundError, ValueError) as error:
            _engine.log(error)
    return renderer


def acting(
    renderer: RigRenderer, pose: str, animation: str | None = None, loop: bool = True
) -> Any:
    """The animation if the rig has it, or else the pose if it has that."""
    if animation and renderer.animations.get(animation):
        return renderer.play_animation(animation, loop)
    return renderer.show_pose(pose if renderer.poses.get(pose) else "neutral")


class _Placed(NamedTuple):
    depth: float
    shown: Any
    at: Vec2


class SceneDisplayable(_engine.Displayable):
    """`mode` is "full", "background", or "layer" for the one that `layer_name` names."""

    nosave: ClassVar[list[str]] = ["_placed"]

    _placed: list[_Placed] | None = None
    _with_rigs = True
    _backdrop: str | None = None  # in place of the scene's own image

    def __init__(
        self,
        scene: Scene,
        mode: str = "full",
        layer_name: str | None = None,
        game_directory: str = "",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._scene = Filed(scene)
        self._mode, self._layer_name, self._game_directory = mode, layer_name, game_directory
        self._duplicatable = _engine.in_init()  # as an image, it begins anew at each `scene`

    def _duplicate(self, args: Any) -> SceneDisplayable:
        if args and args.args:
            args.extraneous()
        if not self._duplicatable:
            return self
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _placed=None, _duplicatable=False)
        return twin

    def _content(self) -> list[_Placed]:
        if self._placed is None:
            scene, pictures = self._scene.get(), Pictures("", self._game_directory)
            placed = [] if self._mode == "layer" else self._background(scene, pictures)
            if self._mode != "background":
                placed += sorted(self._entries(scene, pictures), key=lambda it: it.depth)
            self._placed = placed
        return self._placed

    def _background(self, scene: Scene, pictures: Pictures) -> list[_Placed]:
        background, placed = scene.background, []
        if background.color:
            placed.append(_Placed(0, renpy.display.imagelike.Solid(background.color), Vec2.zero()))
        if file := self._backdrop or background.image:
            image = _transform(pictures.get(scene.base_path, file), zoom=background.image_scale)
            placed.append(_Placed(0, image, background.image_offset))
        return placed

    def _entries(self, scene: Scene, pictures: Pictures) -> list[_Placed]:
        layer = self._layer_name if self._mode == "layer" else None
        items = scene.get_sorted_items(layer)
        placed = [_item(depth, it, pictures.get(scene.base_path, it.image)) for depth, it in items]
        rigs: list[tuple[int, _PlacedRig]] = []
        if self._with_rigs:
            rigs += [*scene.get_sorted_characters(layer), *scene.get_sorted_attachments(layer)]
        for depth, entry in rigs:
            if renderer := open_placed(scene, entry, self._game_directory):
                placed.append(_rig(depth, entry, renderer))
        return placed

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        size = [int(it) for it in self._scene.get().canvas_size.to_tuple()]
        result = renpy.display.render.Render(*size)
        for _, shown, place in self._content():
            result.blit(renpy.display.render.render(shown, *size, st, at), place.to_tuple())
        return result

    def visit(self) -> list[Any]:
        return [it.shown for it in self._content()]

    def event(self, ev: Any, x: float, y: float, st: float) -> None:
        return None


def _transform(child: Any, **properties: Any) -> Any:
    return renpy.display.transform.Transform(child, **properties)


def _item(depth: int, item: SceneItem, image: Any) -> _Placed:
    shown = _transform(image, xzoom=item.scale.x, yzoom=item.scale.y, rotate=item.rotation or None)
    return _Placed(depth, shown, item.pos)


def _rig(depth: int, entry: _PlacedRig, renderer: RigRenderer) -> _Placed:
    figure = acting(renderer, entry.pose, entry.animation, entry.animation_loop)
    root, size, scale = renderer.get_root_canvas_pos(), renderer.rig.canvas_size, entry.scale
    x = root[0] * scale.x - min(size.x * scale.x, 0)
    y = root[1] * scale.y - min(size.y * scale.y, 0)
    return _Placed(depth, _transform(figure, xzoom=scale.x, yzoom=scale.y), entry.pos - Vec2(x, y))


class SceneRenderer:
    """Makes a scene's displayables. They play no ambient sound and no action."""

    def __init__(self, scene: Scene, game_directory: str = "") -> None:
        self.scene = scene
        self.game_directory = game_directory

    @classmethod
    def from_directory(
        cls, path: str, base_path: str = "", game_directory: str = ""
    ) -> SceneRenderer:
        return cls(Scene.load(_files.joined(path, "scene.json"), base_path), game_directory)

    def show(self) -> SceneDisplayable:
        return SceneDisplayable(self.scene, "full", None, self.game_directory)

    def show_background(self) -> SceneDisplayable:
        return SceneDisplayable(self.scene, "background", None, self.game_directory)

    def show_layer(self, name: str) -> SceneDisplayable:
        """Its items and rigs, on nothing."""
        return SceneDisplayable(self.scene, "layer", name, self.game_directory)
