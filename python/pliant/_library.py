"""Finds the player's shared library, and declares the functions of player.h."""

from __future__ import annotations

import os
import sys
from ctypes import CDLL, POINTER, c_char_p, c_double, c_float, c_int, c_size_t, c_uint32
from ctypes import c_void_p as address
from functools import cache

from . import _structs as c
from ._errors import BadFileError, Error, LibraryError

OK, NULL_ARGUMENT, BAD_FILE, OUT_OF_MEMORY = range(4)

FILE_NAME = {"win32": "pliant_player.dll", "darwin": "libpliant_player.dylib"}.get(
    sys.platform, "libpliant_player.so"
)

# pliant.renpy changes it, since a game has a library for each system.
usual_path = os.path.join(os.path.dirname(__file__), FILE_NAME)

# The result, then the parameters.
SIGNATURES: dict[str, tuple[type | None, ...]] = {
    "pliant_status_message": (c_char_p, c_int),
    "pliant_rig_load": (c_int, address, c_size_t, POINTER(address), c_char_p, c_size_t),
    "pliant_rig_with_clips_of": (c_int, address, address, POINTER(address), c_char_p, c_size_t),
    "pliant_rig_destroy": (None, address),
    "pliant_rig_count": (c_int, address, c_int),
    "pliant_rig_name": (c_char_p, address, c_int, c_int),
    "pliant_rig_find": (c_int, address, c_int, c_char_p),
    "pliant_rig_canvas": (c.Box, address),
    "pliant_rig_page_count": (c_int, address),
    "pliant_rig_page": (c.Page, address, c_int),
    "pliant_rig_sound": (c.Sound, address, c_int),
    "pliant_rig_bone": (c.Bone, address, c_int),
    "pliant_rig_clip": (c.Clip, address, c_int),
    "pliant_rig_control": (c.Control, address, c_int),
    "pliant_rig_parameter": (c.Parameter, address, c_int),
    "pliant_actor_create": (address, address),
    "pliant_actor_destroy": (None, address),
    "pliant_actor_rig": (address, address),
    "pliant_actor_update": (c_int, address, c_float),
    "pliant_actor_advance": (c_int, address, c_double),
    "pliant_default_play_options": (c.PlayOptions,),
    "pliant_actor_play": (c_int, address, c_int, POINTER(c.PlayOptions)),
    "pliant_actor_queue": (c_int, address, c_int, POINTER(c.PlayOptions)),
    "pliant_actor_stop": (c_int, address, c_int, c_float),
    "pliant_actor_seek": (None, address, c_int, c_float),
    "pliant_actor_set_speed": (None, address, c_int, c_float),
    "pliant_actor_set_layer_weight": (c_int, address, c_int, c_float),
    "pliant_actor_add_layer": (c_int, address, c_int, c_float, POINTER(c_int), c_int),
    "pliant_actor_status": (c.LayerStatus, address, c_int),
    "pliant_actor_set_parameter": (None, address, c_int, c_float),
    "pliant_actor_set_state": (c_int, address, c_int, c_float),
    "pliant_actor_set_pose": (None, address, c_int, c_float),
    "pliant_actor_event_count": (c_int, address),
    "pliant_actor_event": (c.Event, address, c_int),
    "pliant_actor_hold": (c_int, address, c_int, c_int, c_float),
    "pliant_actor_release": (None, address, c_int, c_int),
    "pliant_actor_value": (c_float, address, c_int, c_int),
    "pliant_actor_set_variant": (c_int, address, c_int, c_char_p),
    "pliant_actor_reset_to_rest": (None, address),
    "pliant_actor_set_placement": (None, address, POINTER(c.Affine)),
    "pliant_actor_set_target": (c_int, address, c_int, c_float, c_float, c_float),
    "pliant_actor_release_target": (None, address, c_int),
    "pliant_actor_set_wind": (None, address, c_float, c_float),
    "pliant_actor_reset_springs": (None, address),
    "pliant_actor_set_springs": (None, address, c_int),
    "pliant_actor_set_alive": (None, address, c_int, c_uint32),
    "pliant_actor_set_outfit": (None, address, c_int, c_int),
    "pliant_actor_set_prop": (None, address, c_int, c_int),
    "pliant_actor_set_expression": (None, address, c_int, c_int, c_float),
    "pliant_actor_is_on": (c_int, address, c_int, c_int),
    "pliant_actor_prop": (address, address, c_int),
    "pliant_actor_bind": (c_int, address, address, POINTER(c_int), c_int),
    "pliant_actor_set_opacity": (None, address, c_float),
    "pliant_actor_set_outline": (None, address, c_float, c_uint32),
    "pliant_actor_draw_list": (c.DrawList, address),
    "pliant_actor_bounds": (c.Box, address),
    "pliant_actor_bone_world": (c.Affine, address, c_int),
    "pliant_actor_visible_part_count": (c_int, address),
    "pliant_actor_visible_part": (c.Part, address, c_int),
    "pliant_actor_hit_test": (c.Part, address, c_float, c_float),
    "pliant_actor_part_contains": (c_int, address, c_int, c_float, c_float),
    "pliant_crowd_create": (address, c_int),
    "pliant_crowd_destroy": (None, address),
    "pliant_crowd_update": (c_int, address, POINTER(address), c_int, c_float),
    "pliant_crowd_merge": (c_int, address, POINTER(address), c_int, POINTER(c.DrawList)),
    "pliant_voice_create": (address, c_int, c_int),
    "pliant_voice_destroy": (None, address),
    "pliant_voice_set_sensitivity": (None, address, c_float),
    "pliant_voice_hear": (None, address, POINTER(c_float), c_size_t),
    "pliant_voice_mouth_open": (c_float, address),
    "pliant_voice_mouth_shape": (c_float, address),
    "pliant_voice_level": (c_float, address, c_int),
}


def library_path() -> str:
    return os.path.abspath(os.environ.get("PLIANT_LIBRARY") or usual_path)


@cache
def library() -> CDLL:
    """Loads it at first use, so that a host may set PLIANT_LIBRARY after importing the package."""
    path = library_path()
    try:
        loaded = CDLL(path)
    except OSError as error:
        raise LibraryError(
            f"the player can't be loaded ({error}); put {FILE_NAME} in the package's folder, "
            "or set PLIANT_LIBRARY to that file's path"
        ) from None
    for name, (result, *parameters) in SIGNATURES.items():
        if not hasattr(loaded, name):
            raise LibraryError(f"{path} lacks {name}; use the player of this package's version")
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = parameters
    return loaded


def check(status: int, message: bytes = b"") -> None:
    """Raises what a status stands for."""
    if status != OK:
        text = (message or library().pliant_status_message(status)).decode(errors="replace")
        raise {BAD_FILE: BadFileError, OUT_OF_MEMORY: MemoryError}.get(status, Error)(text)
