"""Posing is written twice. This holds renpy_rigging's to the core's, and to PyPI's 0.4.0."""

import random
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from cutout_games import ANIMATIONS, ATTACHMENTS, OVERLAYS, POSES, Game
from cutout_reference import reference
from PIL import Image
from test_cutout import assert_same_quads, dress_options

import renpy_rigging as ours
from renpy_rigging._performance import Performance
from renpy_rigging._posing import Moment, pieces


@pytest.fixture(autouse=True)
def _one_clock(monkeypatch):
    monkeypatch.setattr(ours._engine, "now", lambda: reference().now)


def corners(piece):
    with Image.open(f"{piece.folder}/{piece.file}") as image:
        pixels = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * image.size
    arms = (pixels - piece.pivot.to_tuple()) * (piece.x_scale, piece.y_scale)
    turned = arms @ [1, 1j] * np.exp(1j * np.radians(piece.rotation))
    return np.c_[turned.real + piece.x, turned.imag + piece.y]


def drawn(renderer, moment):
    """In the form in which `pliant pose` prints it."""
    found = pieces(renderer.rig, renderer.overlays, renderer._look(), moment)
    return {"parts": [{"name": it.file, "vertices": corners(it)} for it in found]}


def dressed(folder, outfits, props):
    renderer = ours.RigRenderer.from_directory(str(folder))
    renderer.active_overlays = outfits
    for name in ATTACHMENTS:
        renderer.add_attachment(name, slot=name).visible = name in props
    return renderer


def playing(renderer, name, ms, flips=(False, False), interpolate=True):
    reference().now = 0.0
    for held in renderer.attachment_instances.values():
        if held.attachment_animations.get(name):
            held.play_animation(name, interpolate=interpolate)
    reference().now = (ms + 0.5) / 1000
    player = ours.AnimationPlayer(renderer.animations.get(name), renderer.poses, interpolate)
    return drawn(renderer, Performance(player).moment(ms, *flips))


def assert_as_the_core(core, found, moment):
    quads = [(Path(it["name"]), it["vertices"]) for it in found["parts"]]
    assert_same_quads(core, quads, moment)


@pytest.mark.parametrize("seed", range(100, 108))
def test_random_characters_are_as_the_core_poses_them(pliant, tmp_path, seed):
    hero, chance = Game(seed, tmp_path).hero, random.Random(seed)
    outfits, props = chance.sample(OVERLAYS, 2), [it for it in ATTACHMENTS if chance.random() < 0.8]
    dress = dress_options(outfits, props)
    for name in POSES:
        renderer = dressed(hero, outfits, props)
        found = drawn(renderer, Moment(renderer.poses.get(name)))
        assert_as_the_core(pliant.json("pose", hero, "--pose", name, *dress), found, name)
    for name in ANIMATIONS * 2:
        ms = chance.randrange(200) * 10 + 3  # never on a jump
        core = pliant.json("pose", hero, "--clip", name, "--time", ms / 1000, *dress)
        assert_as_the_core(core, playing(dressed(hero, outfits, props), name, ms), (name, ms))


@pytest.mark.parametrize("seed", range(200, 220))
def test_random_characters_are_as_the_original_poses_them(tmp_path, seed):
    hero, chance, original = Game(seed, tmp_path).hero, random.Random(seed), reference()
    for name in POSES + ANIMATIONS * 3:
        outfits, props = chance.sample(OVERLAYS, 2), chance.sample(ATTACHMENTS, chance.randrange(3))
        flips, blends = (chance.random() < 0.5, chance.random() < 0.3), chance.random() < 0.8
        renderer, theirs = dressed(hero, outfits, props), original.open(hero, outfits, props)
        gun_pose, ms = chance.choice(POSES), chance.randrange(3000)
        for it in (renderer, theirs):
            it.set_attachment_pose("gun", gun_pose)
        if name in POSES:
            quads = original.draw(partial(theirs.show_pose, name, flip_h=flips[0], flip_v=flips[1]))
            found = drawn(renderer, Moment(renderer.poses.get(name), *flips))
        else:
            quads = original.draw(partial(theirs.play_animation, name, True, *flips, blends), ms)
            found = playing(renderer, name, ms, flips, blends)
        assert_same_quads(found, quads, (name, ms, flips))
