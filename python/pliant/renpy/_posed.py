"""A character that the player's library poses."""

from __future__ import annotations

import math
from array import array
from functools import lru_cache
from typing import Any

import renpy

from .._actor import Actor
from .._draw_list import DrawList
from .._errors import BadFileError, unknown_name
from .._rig import Rig
from .._values import Affine, Box, Loop
from ._catalog import IDLE, Catalog, Dress, read
from ._drawing import (
    Drawing,
    Outline,
    Vertices,
    faded,
    flattened,
    layers_of,
    mesh_of,
    outlined,
    placed,
    trimmed,
)
from ._reaching import Arm, Eyes
from ._shaders import WIDENED
from ._wish import Cue, Moment, PropAct, Steering, Wish, towards

_MOUTH_FADE = 0.1
_EYES = ("eye_left_open", "eye_right_open")


@lru_cache(maxsize=16)
def _load_rig(catalog: Catalog) -> Rig:
    path = catalog.path("rig.pliant")
    try:
        return Rig(read(path))
    except BadFileError as error:
        raise BadFileError(f"{path}: {error}") from None


class PosedBody:
    def __init__(self, catalog: Catalog, seed: int) -> None:
        self._catalog = catalog
        self._seed = seed
        self.actor = Actor(_load_rig(catalog))
        across, down, x, y = catalog.facts["placement"]
        self.actor.set_placement(Affine(a=across, d=down, x=x, y=y))
        self.actor.set_outline(0)  # the performer draws it
        rig = self.actor.rig
        self._controls = {name: rig.control(name) for name in rig.names("control")}
        self._eyes = Eyes(self.actor, catalog.size)
        self._arm = Arm(self.actor)

        self._wish = Wish(catalog.dress())
        self._played = self._wish
        self._steering = Steering({}, frozenset())
        self._worn = self._wish.dress
        self._poses: dict[str, float] = {}
        self._pose_fade = 0.0
        self._weighed: set[str] = set()
        self._held: set[str] = set()
        self._calm: bool | None = None
        self._speaking = False
        self._stale = True  # the draw list is older than some setter

    @staticmethod
    def preload(catalog: Catalog) -> None:
        _load_rig(catalog)

    def play(self, wish: Wish, fade: float) -> None:
        self._played, self._stale = wish, True
        state = self._catalog.facts["first_state"]
        if state and wish.clip in (None, IDLE) and self._steering.of("parameter"):
            self.actor.set_state(state, fade=fade)
        elif wish.clip:
            self.actor.play(wish.clip, fade=fade, loop=wish.loop, speed=wish.speed)
        elif idle := self._catalog.entries["clip"].get(IDLE):
            loop: Loop = "loop" if idle["loop"] == "once" else idle["loop"]
            self.actor.play(IDLE, fade=fade, loop=loop, speed=wish.speed)
        elif state:
            self.actor.set_state(state, fade=fade)
        else:
            self.actor.stop(fade=fade)

    def follow(self, wish: Wish, fade: float) -> bool:
        before, self._wish = self._wish, wish
        self._stale = True
        if wish.speed != before.speed:
            self.actor.set_speed(wish.speed)
        if wish.pose != before.pose:
            self._pose_fade = 0 if before.weights or wish.weights else fade
            if wish.pose:
                self._poses.setdefault(wish.pose, 0)
        self._weigh_poses(0)
        self._direct_props(before.prop_acts, wish.prop_acts)
        changed = set(before.dress.expression) ^ set(wish.dress.expression)
        swaps = any(self._catalog.entries["expression"][name]["swaps"] for name in changed)
        morphs = not swaps and wish.dress[1:] == before.dress[1:]
        self._wear(wish.dress, self._speaking, fade if morphs else 0)
        return morphs

    def steer(self, steering: Steering, fade: float) -> None:
        before, self._steering = self._steering.of("parameter"), self._known(steering)
        parameters = self._steering.of("parameter")
        is_idle = self._played.clip in (None, IDLE)
        if bool(parameters) != bool(before) and is_idle and self._catalog.facts["first_state"]:
            self.play(self._played, fade)
        for name in before.keys() | parameters.keys():
            parameter = self.actor.rig.parameter(name)
            fires = ("parameter", name) in steering.news and not renpy.config.skipping
            if parameter.type != "trigger" or fires or name not in parameters:
                self.actor.set_parameter(name, parameters.get(name, parameter.value))

    def step(self, moment: Moment) -> list[Cue]:
        actor = self.actor
        if moment.calm != self._calm:
            self._calm = moment.calm
            actor.set_alive(not moment.calm, seed=self._seed)
            actor.set_springs(not moment.calm)
        self._wear(self._wish.dress, self._speaking, 0)
        self._wear(self._wish.dress, moment.speaking, _MOUTH_FADE if moment.seconds else 0)
        self._weigh_poses(moment.real_seconds)
        self._hold(self._face(moment) | self._steering.of("control"))
        self._arm.aim(moment.aim, moment.limb, moment.real_seconds)
        self._stale = False
        events = actor.update(moment.seconds)
        return [Cue(it.sound, it.volume) for it in events if it.sound and it.kind == "cue"]

    def draw(self, dress: Dress) -> Drawing:
        self._wear(dress, self._speaking, 0)
        if self._stale:
            self._stale = False
            self.actor.update(0)
        bounds = self.actor.bounds()
        return Drawing(_layers(self.actor.draw_list(), self._catalog, bounds), bounds)

    def _known(self, steering: Steering) -> Steering:
        """A wrong name stops the author who wrote it. One from an old save is passed over."""
        values = {}
        for (kind, name), value in steering.values.items():
            if name in self.actor.rig.names(kind):
                values[kind, name] = value
            elif (kind, name) in steering.news and renpy.config.developer:
                raise unknown_name(kind, name, self.actor.rig.names(kind))
        return steering._replace(values=values)

    def _wear(self, dress: Dress, speaking: bool, fade: float) -> None:
        self._speaking = speaking
        if speaking:
            entries = self._catalog.entries["expression"]
            twins = tuple(entries[name].get("speaking", name) for name in dress.expression)
            dress = dress._replace(expression=twins)
        if dress == self._worn:
            return
        before, self._worn, self._stale = self._worn, dress, True
        for on, these, others in ((False, before, dress), (True, dress, before)):
            for name in (name for name in these.expression if name not in others.expression):
                self.actor.set_expression(name, on, fade=fade)
            for name in (name for name in these.outfit if name not in others.outfit):
                self.actor.set_outfit(name, on)
            for name in (name for name in these.prop if name not in others.prop):
                self.actor.set_prop(name, on)

    def _weigh_poses(self, seconds: float) -> None:
        step = seconds / self._pose_fade if self._pose_fade else 1
        weights = {}
        for pose, share in list(self._poses.items()):
            share = self._poses[pose] = towards(share, pose == self._wish.pose, step)
            weights[pose] = share * share * (3 - 2 * share)
            if not share and pose != self._wish.pose:
                del self._poses[pose]
        weights |= dict(self._wish.weights) | self._steering.of("pose")
        for pose in self._weighed | weights.keys():
            self.actor.set_pose(pose, weights.get(pose, 0))
        self._weighed = set(weights)

    def _direct_props(self, before: tuple[PropAct, ...], acts: tuple[PropAct, ...]) -> None:
        for name in {act.prop for act in set(before) ^ set(acts)}:
            usual = PropAct(name, None, None, "loop")
            old, new = (
                next((it for it in some if it.prop == name), usual) for some in (before, acts)
            )
            prop, entry = self.actor.prop(name), self._catalog.entries["prop"][name]
            if new.pose != old.pose:
                for pose, weight in (
                    (old.pose or entry["pose"], 0),
                    (new.pose or entry["pose"], 1),
                ):
                    if pose:
                        prop.set_pose(pose, weight)
            if (new.clip, new.loop) != (old.clip, old.loop) and (new.clip or old.clip):
                if new.clip or entry["clip"]:
                    prop.play(new.clip or entry["clip"], loop=new.loop if new.clip else None)
                else:
                    prop.stop()

    def _face(self, moment: Moment) -> dict[str, float]:
        """The controls to hold in this frame."""
        controls = self._controls
        values = self._eyes.gaze(moment.look, moment.real_seconds)
        if moment.lips_weight:
            for name, goal in zip(("mouth_open", "mouth_shape"), moment.lips):
                if name in controls:
                    rest = controls[name].rest
                    values[name] = rest + (goal - rest) * moment.lips_weight
        if moment.calm and (moment.blink or not moment.seconds):
            for name in (name for name in _EYES if name in controls):
                values[name] = controls[name].rest * (1 - moment.blink)
        return {name: value for name, value in values.items() if name in controls}

    def _hold(self, values: dict[str, float]) -> None:
        for name in self._held - values.keys():
            self.actor.release_control(name)
        for name, value in values.items():
            self.actor.set_control(name, value)
        self._held = set(values)


def _vertices(drawn: DrawList) -> Vertices:
    """Interleaves by slices, so that no Python runs for each vertex."""
    count = len(drawn.uvs) // 2
    halves = array("H", WIDENED) * (4 * count)
    memoryview(halves).cast("B").cast("Q")[::2] = drawn.uvs.cast("B").cast("Q")
    pairs = array("H", drawn.colors.tobytes())
    halves[4::8] = pairs[::2]
    halves[6::8] = pairs[1::2]
    return Vertices(drawn.positions, memoryview(halves).cast("B").cast("f"))


def _layers(drawn: DrawList, catalog: Catalog, bounds: Box) -> list[Any]:
    if not drawn.commands:
        return []
    vertices = _vertices(drawn)
    commands = []
    for page, first, count, blend, dark in drawn.commands:
        run = vertices, drawn.indices[first : first + count].tobytes()
        mesh = mesh_of(*(trimmed(*run) if len(drawn.commands) > 1 else run))
        uniforms = {"u_pliant_dark": tuple(value / 255 for value in dark)}
        commands.append(layers_of(mesh, catalog.pages[page], blend, "pliant.posed", uniforms))
    box = Box(*map(math.floor, bounds[:2]), *map(math.ceil, bounds[2:]))
    for first, count, opacity, width, color in reversed(drawn.groups):
        layers = [layer for command in commands[first : first + count] for layer in command]
        picture = outlined(flattened([Drawing(layers, box)], box), Outline(width, color))
        commands[first : first + count] = [[placed(faded(picture, opacity), box, catalog.size)]]
    return [layer for command in commands for layer in command]
