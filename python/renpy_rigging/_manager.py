"""Shows a scene as separate images, so that a script's characters can stand among its layers."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple

from . import _files, audio
from ._action_player import SceneActionPlayer, Ticker
from ._engine import renpy
from ._errors import remedy
from ._lint import lint_later
from ._memory import Cell, Remembered, cell_for, owners
from ._renderer import RigRenderer
from ._scenery import SceneDisplayable, acting, open_placed
from .io import list_scenes
from .scene import (
    Scene,
    SceneAction,
    SceneActionStep,
    SceneActionTrack,
    SceneAttachment,
    SceneCharacter,
    _PlacedRig,
)

_BACKGROUND = "_scene_bg"
_BACKGROUND_DEPTH = -999
_ACTION, _BROADCAST = "_scene_action", "_scene_broadcast"


class Member(NamedTuple):
    """A rig on the stage."""

    name: str
    tag: str
    renderer: RigRenderer
    depth: int
    placement: dict[str, Any]  # a transform's properties
    pose: str


class Stage(NamedTuple):
    scene: str | None = None
    layers: tuple[str, ...] = ()  # their tags
    cast: tuple[Member, ...] = ()


class SceneManager(Remembered):
    """The scenes in one folder. Which is shown, and what its actions did, is saved."""

    nosave = ("_folder",)
    _cell: Cell[Stage]

    def __init__(self, scenes_dir: str) -> None:
        self._folder = scenes_dir
        self._cell = cell_for(self, _files.in_game(scenes_dir), Stage())
        lint_later()

    def _recipe(self) -> tuple[Any, ...]:
        return (_files.in_game(self._folder),)

    def _follow(self, *recipe: Any) -> None:
        self._folder, self._cell = recipe[0], Cell(Stage())

    def register_images(self) -> None:
        """At init: makes each scene one flat image of its name, as in `scene street`."""
        for name in self._names():
            renpy.exports.image(name, SceneDisplayable(self._load(name)))

    def show(self, scene_name: str, transition: Any = None) -> None:
        """Clears the master layer and shows the scene, each layer at its `z` as zorder.

        It starts the ambient sound, and then the action "on_show" if there is one.
        """
        scene = self._load(scene_name)
        renpy.exports.scene()
        self._show_background(scene)
        layers = [it for it in scene.layers.values() if scene.get_items_for_layer(it.name)]
        for layer in layers:
            items = SceneDisplayable(scene, "layer", layer.name)
            items._with_rigs = False
            _show(f"_scene_{layer.name}", items, layer.z)
        self._cell.set(Stage(scene_name, tuple(f"_scene_{it.name}" for it in layers)))
        for entry in (*scene.characters, *scene.attachments):
            self._enter(scene, entry)
        if scene.sound:
            audio.play_sound(scene.sound, audio.CHANNEL_SCENE, scene.sound_loop, scene.base_path)
        else:
            audio.stop_channel(audio.CHANNEL_SCENE)
        if transition is not None:
            renpy.exports.with_statement(transition)
        if "on_show" in scene.actions:
            self.play("on_show")

    def hide(self, transition: Any = None) -> None:
        """Also ends its sound and its actions."""
        stage = self._cell.get()
        cast = [it.tag for it in stage.cast]
        for tag in (_BACKGROUND, *stage.layers, *cast, _ACTION, _BROADCAST):
            renpy.exports.hide("_".join(tag.split()))
        self._cell.set(Stage())
        audio.stop_channel(audio.CHANNEL_SCENE)
        if transition is not None:
            renpy.exports.with_statement(transition)

    def play(self, name: str, on_complete: Callable[[], None] | None = None) -> None:
        """Starts the action of that name, or else that animation, once, on all who have it."""
        tag = _ACTION if self.get_action(name) else _BROADCAST
        if player := self._start(name, on_complete):
            renpy.exports.show(tag, what=Ticker(player))

    def play_and_wait(self, name: str) -> None:
        """`play`, and the script waits for its end."""
        if player := self._start(name, None):
            renpy.ui.add(Ticker(player, blocks=True))
            renpy.ui.interact(mouse="pause", type="pause")
            renpy.exports.checkpoint(hard=False)

    def list_actions(self, scene_name: str | None = None) -> list[str]:
        """Of the scene that is shown, unless one is named. So it is with the next three."""
        scene = self._scene(scene_name)
        return list(scene.actions) if scene else []

    def get_action(self, name: str, scene_name: str | None = None) -> SceneAction | None:
        scene = self._scene(scene_name)
        return scene.actions.get(name) if scene else None

    def get_characters(self, scene_name: str | None = None) -> list[SceneCharacter]:
        scene = self._scene(scene_name)
        return scene.characters if scene else []

    def get_attachments(self, scene_name: str | None = None) -> list[SceneAttachment]:
        scene = self._scene(scene_name)
        return scene.attachments if scene else []

    def _names(self) -> list[str]:
        return [it["name"] for it in list_scenes(self._folder)]

    def _path(self, name: str) -> str:
        return _files.joined(self._folder, f"{name}/scene.json")

    def _load(self, name: str) -> Scene:
        if not _files.exists(self._path(name)):
            place, advice = _files.in_game(self._folder), remedy(name, self._names())
            raise FileNotFoundError(f"scene {name!r} not found in {place!r}; {advice}")
        return Scene.load(self._path(name))

    def _scene(self, name: str | None = None) -> Scene | None:
        if name:
            return self._load(name)
        shown = self._cell.get().scene
        return self._load(shown) if shown and _files.exists(self._path(shown)) else None

    def _start(self, name: str, on_complete: Callable[[], None] | None) -> SceneActionPlayer | None:
        """Takes the first steps. Returns the player, if there is more to do."""
        action = self.get_action(name)
        if action is None:
            able = [it.name for it in self._cell.get().cast if it.renderer.animations.get(name)]
            steps = [
                SceneActionStep(it, "play_animation", {"animation": name}, 0, True) for it in able
            ]
            action = SceneAction(name, [SceneActionTrack(steps=[it]) for it in steps])
        player = SceneActionPlayer(action, self)
        player.start(on_complete)
        player._catch_up()
        return player if player.is_playing else None

    # What actions do to the stage

    def _show_background(self, scene: Scene, image: str | None = None) -> None:
        background = SceneDisplayable(scene, "background")
        background._backdrop = image
        _show(_BACKGROUND, background, _BACKGROUND_DEPTH)

    def _member(self, name: str) -> Member | None:
        return next((it for it in self._cell.get().cast if it.name == name), None)

    def _recast(self, name: str, member: Member | None) -> None:
        stage = self._cell.get()
        rest = tuple(it for it in stage.cast if it.name != name)
        self._cell.set(stage._replace(cast=(*rest, member) if member else rest))

    def _enter(self, scene: Scene, entry: _PlacedRig, by_corner: bool = False) -> None:
        renderer = open_placed(scene, entry)
        if renderer is None:
            return
        root = (0, 0) if by_corner else renderer.get_root_canvas_pos()
        placement = {
            "pos": (int(entry.pos.x), int(entry.pos.y)),
            "anchor": (int(root[0]), int(root[1])),
            "xzoom": entry.scale.x,
            "yzoom": entry.scale.x if by_corner else entry.scale.y,
            "transform_anchor": not by_corner,
        }
        kind = "char" if isinstance(entry, SceneCharacter) else "att"
        tag = f"_scene_{kind}_" + "_".join(entry.name.split())
        member = Member(entry.name, tag, renderer, scene._depth(entry), placement, entry.pose)
        self._recast(entry.name, member)
        self._act(member, entry.animation, entry.animation_loop)

    def _act(self, member: Member, animation: str | None = None, loop: bool = True) -> None:
        figure = acting(member.renderer, member.pose, animation, loop)
        _show(member.tag, figure, member.depth, member.placement)


def _show(tag: str, child: Any, depth: int, placement: dict[str, Any] | None = None) -> None:
    properties = placement or {"pos": (0, 0), "anchor": (0, 0)}
    shown = renpy.display.transform.Transform(child, **properties)
    renpy.exports.show("_".join(tag.split()), what=shown, zorder=depth)


def manager_for(scene_name: str) -> SceneManager:
    """For `rigscene`: the first one that init made and that has the scene, or else the first."""
    managers = [it for it in owners().values() if isinstance(it, SceneManager)]
    able = (it for it in managers if _files.exists(it._path(scene_name)))
    return next(able, None) or (managers[0] if managers else SceneManager("scenes"))
