"""One playing instance of a rig."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import c_int
from typing import Literal

from . import _structs as c
from ._draw_list import DrawList, Lender
from ._errors import Error, finite, index_in, span
from ._handle import Closing, Handle
from ._library import OUT_OF_MEMORY, check, library
from ._rig import Rig
from ._values import (
    EVENT_KINDS,
    KINDS,
    LOOPS,
    OWNER_OF,
    PROPERTIES,
    Affine,
    Box,
    Event,
    LayerStatus,
    Loop,
    Part,
    Property,
)


class Actor(Closing):
    """A character at play, for one thread at a time. Setters take effect at the next update().

    A `layer` of None is the bottom one. Points are in the world: the space of the draw list.
    """

    def __init__(self, rig: Rig) -> None:
        """Starts in the rest pose, or in its state machines' first states, ready to draw."""
        if not isinstance(rig, Rig):
            raise TypeError(f"Actor() takes a Rig, not {type(rig).__name__}; call Rig.load() first")
        pointer = library().pliant_actor_create(rig._handle.pointer)
        if not pointer:
            check(OUT_OF_MEMORY)
        handle = Handle("actor", pointer, library().pliant_actor_destroy)
        self._adopt(handle, Lender(handle, library().pliant_actor_draw_list), rig._names)

    @property
    def rig(self) -> Rig:
        """It is open for as long as the actor is, even if the one that made it was closed."""
        return self._rig

    def close(self) -> None:
        """Frees the actor and its props' now, and not when it is collected."""
        if self._lender is not None:
            self._lender.take_back()
        self._handle.close()

    def update(self, seconds: float) -> list[Event]:
        """Moves time on, poses the character, and returns what happened, in order of time."""
        actor = self._handle.pointer
        span("seconds", seconds)
        self._own_lender("update").take_back()
        check(library().pliant_actor_update(actor, seconds))
        return self._events()

    def advance(self, seconds: float) -> None:
        """Plays on in steps of 1/60 s and a remainder, passing over the events on the way."""
        span("seconds", seconds)
        self._own_lender("advance").take_back()
        check(library().pliant_actor_advance(self._handle.pointer, seconds))

    # Clips

    def play(
        self,
        clip: str,
        *,
        layer: str | None = None,
        fade: float = 0,
        speed: float = 1,
        loop: Loop | None = None,
    ) -> None:
        """Plays a clip from its start, or from its end at a negative speed.

        It empties the layer's queue, and takes the layer from its state machine.
        """
        options = self._play_options(layer, fade, speed, loop)
        check(
            library().pliant_actor_play(
                self._handle.pointer, self._rig._find("clip", clip), options
            )
        )

    def queue(
        self,
        clip: str,
        *,
        layer: str | None = None,
        fade: float = 0,
        speed: float = 1,
        loop: Loop | None = None,
    ) -> None:
        """Plays a clip once those before it have ended, or come to the end of a loop."""
        options = self._play_options(layer, fade, speed, loop)
        index = self._rig._find("clip", clip)
        check(library().pliant_actor_queue(self._handle.pointer, index, options))

    def stop(self, *, layer: str | None = None, fade: float = 0) -> None:
        check(
            library().pliant_actor_stop(
                self._handle.pointer, self._layer(layer), span("fade", fade)
            )
        )

    def seek(self, seconds: float, *, layer: str | None = None) -> None:
        """Passes over the events on the way."""
        finite("seconds", seconds)
        library().pliant_actor_seek(self._handle.pointer, self._layer(layer), seconds)

    def set_speed(self, speed: float, *, layer: str | None = None) -> None:
        finite("speed", speed)
        library().pliant_actor_set_speed(self._handle.pointer, self._layer(layer), speed)

    def set_layer_weight(self, layer: str, weight: float) -> None:
        finite("weight", weight)
        check(
            library().pliant_actor_set_layer_weight(
                self._handle.pointer, self._layer(layer), weight
            )
        )

    def add_layer(
        self, name: str, *, additive: bool = False, weight: float = 1, bones: Iterable[str] = ()
    ) -> None:
        """Adds a layer on top. It moves the bones given and their descendants, or else all."""
        if name in self._layers:
            raise ValueError(f"there is a layer {name!r} already; choose another name")
        names = [bones] if isinstance(bones, str) else bones
        mask = [self._rig._find("bone", bone) for bone in names]
        index = library().pliant_actor_add_layer(
            self._handle.pointer,
            bool(additive),
            finite("weight", weight),
            (c_int * len(mask))(*mask),
            len(mask),
        )
        if index < 0:
            check(OUT_OF_MEMORY)
        self._layers.append(name)

    def status(self, layer: str | None = None) -> LayerStatus:
        status = library().pliant_actor_status(self._handle.pointer, self._layer(layer))
        clip = self._rig._name("clip", status.clip)
        state = self._rig._name("state", status.state)
        return LayerStatus(clip, state, status.time, bool(status.finished))

    def set_parameter(self, parameter: str, value: float = True) -> None:
        """Sets a number, a flag, or a trigger, which stays set until a transition takes it."""
        index = self._rig._find("parameter", parameter)
        library().pliant_actor_set_parameter(self._handle.pointer, index, finite("value", value))

    def set_state(self, state: str, *, fade: float = 0) -> None:
        """Enters a state, and puts its layer's state machine in charge."""
        index = self._rig._find("state", state)
        check(library().pliant_actor_set_state(self._handle.pointer, index, span("fade", fade)))

    def set_pose(self, pose: str, weight: float = 1) -> None:
        """Adds that much of a pose to what the clips do."""
        index = self._rig._find("pose", pose)
        library().pliant_actor_set_pose(self._handle.pointer, index, finite("weight", weight))

    # Channels

    def hold(self, target: str | None, property: Property, value: float) -> None:
        """Holds a channel at a value, whatever clips and poses say, until it is released.

        The target is the property's bone, part or other owner, and None for the character itself.
        """
        channel = self._channel(target, property)
        check(library().pliant_actor_hold(self._handle.pointer, *channel, finite("value", value)))

    def release(self, target: str | None, property: Property) -> None:
        library().pliant_actor_release(self._handle.pointer, *self._channel(target, property))

    def value(self, target: str | None, property: Property) -> float:
        """As of the last update."""
        channel = self._channel(target, property)
        return float(library().pliant_actor_value(self._handle.pointer, *channel))

    def set_control(self, control: str, value: float) -> None:
        self.hold(control, "value", value)

    def release_control(self, control: str) -> None:
        self.release(control, "value")

    def set_variant(self, part: str, variant: str) -> None:
        """Holds the part's "variant" channel. A variant that the part lacks hides it."""
        index = self._rig._find("part", part)
        check(library().pliant_actor_set_variant(self._handle.pointer, index, str.encode(variant)))

    def reset_to_rest(self) -> None:
        """Stops every layer, drops all poses, releases all that is held, and resets the springs."""
        library().pliant_actor_reset_to_rest(self._handle.pointer)

    # The world

    def set_placement(self, placement: Affine) -> None:
        """Where the character stands, such as Affine(x=40, y=300). Springs feel it move."""
        numbers = Affine(*(finite("the placement", number) for number in placement))
        matrix = c.Affine(numbers[0:2], numbers[2:4], numbers[4:6])
        library().pliant_actor_set_placement(self._handle.pointer, matrix)

    def set_target(self, constraint: str, x: float, y: float, rotation: float = 0) -> None:
        """Gives a constraint a target in place of its bone."""
        index = self._rig._find("constraint", constraint)
        target = finite("x", x), finite("y", y), finite("rotation", rotation)
        check(library().pliant_actor_set_target(self._handle.pointer, index, *target))

    def release_target(self, constraint: str) -> None:
        index = self._rig._find("constraint", constraint)
        library().pliant_actor_release_target(self._handle.pointer, index)

    def set_wind(self, x: float, y: float) -> None:
        """In pixels a second squared."""
        library().pliant_actor_set_wind(self._handle.pointer, finite("x", x), finite("y", y))

    def reset_springs(self) -> None:
        """Call it after a teleport."""
        library().pliant_actor_reset_springs(self._handle.pointer)

    def set_springs(self, enabled: bool) -> None:
        library().pliant_actor_set_springs(self._handle.pointer, bool(enabled))

    def set_alive(self, alive: bool = True, *, seed: int = 0) -> None:
        """Blinks, breath, glances and sway, on the standard controls. Off at first."""
        library().pliant_actor_set_alive(self._handle.pointer, bool(alive), seed % 2**32)

    # Dress. Putting one thing on takes off any other of its group.

    def set_outfit(self, outfit: str, worn: bool = True) -> None:
        index = self._rig._find("outfit", outfit)
        library().pliant_actor_set_outfit(self._handle.pointer, index, bool(worn))

    def set_prop(self, prop: str, attached: bool = True) -> None:
        index = self._rig._find("prop", prop)
        library().pliant_actor_set_prop(self._handle.pointer, index, bool(attached))

    def set_expression(self, expression: str, shown: bool = True, *, fade: float = 0) -> None:
        index = self._rig._find("expression", expression)
        span("fade", fade)
        library().pliant_actor_set_expression(self._handle.pointer, index, bool(shown), fade)

    def is_on(self, kind: Literal["outfit", "prop", "expression"], name: str) -> bool:
        """What the host or the rig's defaults chose."""
        index_in(("outfit", "prop", "expression"), "kind of dress", kind)
        index = self._rig._find(kind, name)
        return bool(library().pliant_actor_is_on(self._handle.pointer, KINDS.index(kind), index))

    def prop(self, prop: str) -> Actor:
        """The prop's own actor. It is updated, drawn and closed with this one."""
        index = self._rig._find("prop", prop)
        if index not in self._props:
            pointer = library().pliant_actor_prop(self._handle.pointer, index)
            if not pointer:
                check(OUT_OF_MEMORY)
            actor = Actor.__new__(Actor)
            actor._adopt(self._handle.borrow(pointer))
            self._props[index] = actor
        return self._props[index]

    def bind(self, body: Actor | None) -> list[str]:
        """Makes this actor a skin of `body`, or frees it with None. Update it after the body.

        Returns the bones that have no namesake there; they follow their parents.
        """
        if body is not None and not isinstance(body, Actor):
            raise TypeError(f"bind() takes an Actor or None, not {type(body).__name__}")
        bones = self._rig.names("bone")
        unmatched = (c_int * len(bones))()
        followed = None if body is None else body._handle.pointer
        count = library().pliant_actor_bind(self._handle.pointer, followed, unmatched, len(bones))
        if count < 0:
            check(OUT_OF_MEMORY)
        return [bones[index] for index in unmatched[:count]]

    def set_opacity(self, opacity: float) -> None:
        """Of the flattened character."""
        library().pliant_actor_set_opacity(self._handle.pointer, finite("opacity", opacity))

    def set_outline(self, width: float, color: tuple[int, int, int, int] = (0, 0, 0, 255)) -> None:
        """A line around the whole silhouette. The colour is not premultiplied."""
        if len(color) != 4 or not all(isinstance(n, int) and 0 <= n <= 255 for n in color):
            raise ValueError(f"color is {color!r}; pass red, green, blue and alpha, from 0 to 255")
        packed = int.from_bytes(bytes(color), "big")
        library().pliant_actor_set_outline(self._handle.pointer, span("width", width), packed)

    # Results

    def draw_list(self) -> DrawList:
        """Its views hold until the next update, advance or close."""
        return self._own_lender("draw_list").lend()

    def bounds(self) -> Box:
        """Of every visible vertex, and the outline. Zeros if nothing is visible."""
        box = library().pliant_actor_bounds(self._handle.pointer)
        return Box(box.min.x, box.min.y, box.max.x, box.max.y)

    def bone_world(self, bone: str) -> Affine:
        m = library().pliant_actor_bone_world(self._handle.pointer, self._rig._find("bone", bone))
        return Affine(m.x_axis.x, m.x_axis.y, m.y_axis.x, m.y_axis.y, m.origin.x, m.origin.y)

    def visible_parts(self) -> list[Part]:
        """Back to front, with those of props among them."""
        actor = self._handle.pointer
        count = library().pliant_actor_visible_part_count(actor)
        return [self._part(library().pliant_actor_visible_part(actor, i)) for i in range(count)]

    def hit_test(self, x: float, y: float) -> Part | None:
        """The frontmost visible part whose triangles hold the point."""
        part = library().pliant_actor_hit_test(self._handle.pointer, finite("x", x), finite("y", y))
        return self._part(part) if part.part >= 0 else None

    def part_contains(self, part: str, x: float, y: float) -> bool:
        """True even if the part is covered, or is a polygon that draws nothing."""
        index = self._rig._find("part", part)
        point = finite("x", x), finite("y", y)
        return bool(library().pliant_actor_part_contains(self._handle.pointer, index, *point))

    # Between names and numbers

    def _adopt(
        self,
        handle: Handle,
        lender: Lender | None = None,
        names: list[tuple[str, ...]] | None = None,
    ) -> None:
        self._handle = handle
        self._lender = lender  # a prop's actor has none
        self._rig = Rig._of(handle.borrow(library().pliant_actor_rig(handle.pointer)), names)
        self._layers = list(self._rig.names("layer"))
        self._props: dict[int, Actor] = {}

    def _events(self) -> list[Event]:
        actor = self._handle.pointer
        count = library().pliant_actor_event_count(actor)
        return [self._event(library().pliant_actor_event(actor, index)) for index in range(count)]

    def _own_lender(self, method: str) -> Lender:
        if self._lender is None:
            raise Error(f"a prop is updated and drawn with its host; call {method}() on that")
        return self._lender

    def _layer(self, layer: str | None) -> int:
        return 0 if layer is None else index_in(self._layers, "layer", layer)

    def _channel(self, target: str | None, property: Property) -> tuple[int, int]:
        number = index_in(PROPERTIES, "property", property)
        owner = OWNER_OF[property]
        if owner is not None:
            return number, self._rig._find(owner, target)
        if target is not None:
            raise ValueError(f"{property!r} is of the whole character; pass None as its target")
        return number, 0

    def _play_options(
        self, layer: str | None, fade: float, speed: float, loop: Loop | None
    ) -> c.PlayOptions:
        options: c.PlayOptions = library().pliant_default_play_options()
        options.layer = self._layer(layer)
        options.fade = span("fade", fade)
        options.speed = finite("speed", speed)
        if loop is not None:
            options.loop = index_in(LOOPS, "loop mode", loop)
        return options

    def _event(self, event: c.Event) -> Event:
        # A prop's layers have their names in the prop's own rig.
        is_own = event.layer >= 0 and event.prop < 0
        return Event(
            kind=EVENT_KINDS[event.kind],
            name=event.name.decode(),
            text=event.text.decode(),
            value=event.value,
            sound=self._rig._name("sound", event.sound),
            volume=event.volume,
            time=event.time,
            layer=self._layers[event.layer] if is_own else None,
            prop=self._rig._name("prop", event.prop),
        )

    def _part(self, part: c.Part) -> Part:
        vertices = [(vertex.x, vertex.y) for vertex in part.vertices[: part.vertex_count]]
        return Part(part.name.decode(), self._rig._name("prop", part.prop), part.opacity, vertices)
