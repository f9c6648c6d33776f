"""Carries out a scene's actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

from . import _engine, audio
from ._engine import renpy
from .scene import ActionStepper, SceneAction, SceneActionStep, SceneAttachment, SceneCharacter

if TYPE_CHECKING:
    from ._manager import Member, SceneManager

_TICK_SECONDS = 0.01


class SceneActionPlayer(ActionStepper):
    """Plays an action on a manager's scene. A step for something that isn't there does nothing."""

    def __init__(self, action: SceneAction, scene_manager: SceneManager) -> None:
        super().__init__(action)
        self._manager = scene_manager

    def _catch_up(self) -> bool:
        """Takes all steps that are due, so that no frame falls between them. Says if any were."""
        now, first = _engine.now(), self._taken()
        while True:
            before = self._taken()
            self.tick(now)
            if self._taken() == before:
                return before != first

    def _taken(self) -> list[int]:
        return [it.taken for it in self._tracks()]

    def _take(self, index: int, taken: int, step: SceneActionStep) -> None:
        """Waits for an animation by its length. After a rollback its end wouldn't come again."""
        super()._take(index, taken, step)
        if self._tracks()[index].waiting:
            member = self._manager._member(step.target)
            clip = (
                member.renderer.animations.get(step.params.get("animation", "")) if member else None
            )
            length = max(clip.total_duration_ms if clip else 0, step.ms)
            self._update(index, waiting=False, hold=length / 1000)

    def _execute_step(self, step: SceneActionStep, on_done: Callable[[], None]) -> None:
        member = self._manager._member(step.target)
        if step.action in ("add", "set_background", "play_sound"):
            self._change_scene(step)
        elif member:
            self._direct(member, step.action, step.params)

    def _direct(self, member: Member, action: str, params: dict[str, Any]) -> None:
        manager, renderer = self._manager, member.renderer
        if action == "play_animation" and renderer.animations.get(params.get("animation", "")):
            manager._act(member, params["animation"], params.get("loop", False))
        elif action == "set_pose":
            member = member._replace(pose=params.get("pose", "neutral"))
            manager._recast(member.name, member)
            manager._act(member)
        elif action == "set_overlay" and renderer.overlays.get(params.get("overlay", "")):
            put = renderer.add_overlay if params.get("active", True) else renderer.remove_overlay
            put(params["overlay"])
        elif action == "set_visible" and params.get("visible", True):
            manager._act(member)
        elif action in ("set_visible", "remove"):
            renpy.exports.hide(member.tag)
            if action == "remove":
                manager._recast(member.name, None)

    def _change_scene(self, step: SceneActionStep) -> None:
        scene, params = self._manager._scene(), step.params
        if scene is None:
            return
        if step.action == "play_sound":
            channel = params.get("channel") or f"{audio.CHANNEL_SFX_PREFIX}0"
            audio.play_sound(params.get("path", ""), channel, base_path=scene.base_path)
        elif step.action == "set_background" and params.get("image"):
            self._manager._show_background(scene, params["image"])
            if seconds := params.get("transition_ms", 0) / 1000:
                renpy.exports.transition(renpy.store.Dissolve(seconds), "master")
        elif step.action == "add":
            self._manager._enter(scene, _newcomer(step), by_corner=True)


def _newcomer(step: SceneActionStep) -> SceneAttachment | SceneCharacter:
    """Unless told otherwise, it is the attachment of the target's name, in the background."""
    kind = SceneAttachment if step.params.get("type") in (None, "attachment") else SceneCharacter
    defaults = {"source": step.target, "layer": "background"}
    return kind.from_dict(defaults | step.params | {"name": step.target})


class Ticker(_engine.Displayable):
    """Unseen, it keeps an action going. If it `blocks`, the action's end ends the interaction.

    As an image of the scene, it is saved, rolled back and cleared along with the rest.
    """

    def __init__(self, player: SceneActionPlayer, blocks: bool = False) -> None:
        super().__init__()
        self._player, self._blocks = player, blocks

    def render(self, width: float, height: float, st: float, at: float) -> Any:
        return renpy.display.render.Render(0, 0)

    def event(self, ev: Any, x: float, y: float, st: float) -> bool | None:
        if self._player._catch_up():
            renpy.exports.restart_interaction()
        if self._player.is_playing:
            renpy.exports.timeout(_TICK_SECONDS)
        return True if self._blocks and not self._player.is_playing else None
