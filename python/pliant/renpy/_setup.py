"""What 00pliant.rpy does at init, and so again after each reload."""

from __future__ import annotations

import renpy

from . import _images, _speech, _stage
from ._catalog import FOLDER, catalog, exported_names
from ._living import Living
from ._player import LIBRARIES, body_type
from ._shaders import register_shaders

_PACKAGES_FOR = {"windows-*": "windows", "macos-*": "mac", "linux-*": "linux"}


def install() -> None:
    # Modules outlive a reload, and the characters may have been exported anew.
    for cached in (exported_names, catalog, _speech.mouth_track):
        cached.cache_clear()
    _stage.performers.clear()

    body_type()
    register_shaders()
    for channel in _stage.AMBIENT_CHANNELS:
        renpy.audio.music.register_channel(channel, "sfx", loop=True)
    config = renpy.config
    config.interact_callbacks.append(_stage.survey)
    config.all_character_callbacks.append(_speech.on_say)
    config.statement_callbacks.append(_speech.on_statement)
    config.lint_hooks.append(_lint)

    config.keymap["pliant_reduce_motion"] = ["shift_K_m"]
    config.underlay.append(renpy.exports.Keymap(pliant_reduce_motion=_toggle_motion))

    # Each package of the game gets its own libraries, outside of archives.
    for folders, package in _PACKAGES_FOR.items():
        renpy.store.build.classify(f"game/{LIBRARIES}/{folders}/**", package)


def register_images() -> None:
    for name in exported_names():
        if not renpy.exports.has_image(name, exact=True):
            renpy.exports.image(name, Living(name))


def replace_sprites() -> None:
    if renpy.config.late_images_scan:
        renpy.store._scan_images_directory()
    for name in exported_names():
        _images.replace_sprites(catalog(name))


def _toggle_motion() -> None:
    persistent = renpy.game.persistent
    persistent.pliant_reduce_motion = not persistent.pliant_reduce_motion
    message = "Characters move less." if persistent.pliant_reduce_motion else "Characters move."
    renpy.exports.notify(message)


def _lint() -> None:
    for name in exported_names():
        facts = catalog(name).facts
        for file in ("rig.pliant", "samples.bin", *facts["pages"], *facts["sounds"].values()):
            if not renpy.loader.loadable(catalog(name).path(file)):
                print(f"\n{FOLDER}/{name}/{file} is missing; export the character again.")
