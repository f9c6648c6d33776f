"""Bad input gets its cause and a remedy."""

import math

import pytest

from pliant import Actor, Affine, BadFileError, Rig, UnknownNameError
from pliant._errors import unknown_name


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda it: it.play("rise"), "there is no clip 'rise'; did you mean 'raise'?"),
        (lambda it: it.play("RAISE"), "there is no clip 'RAISE'; did you mean 'raise'?"),
        (lambda it: it.play("fly"), "there is no clip 'fly'; choose from 'raise', 'slide'"),
        (lambda it: it.play(0), "there is no clip 0; choose from 'raise', 'slide'"),
        (lambda it: it.play("raise\0x"), r"there is no clip 'raise\x00x'; did you mean 'raise'?"),
        (lambda it: it.stop(layer="mood"), "there is no layer 'mood'; did you mean 'moods'?"),
        (lambda it: it.hold("sleeve", "x", 1), "there is no bone 'sleeve'; choose from 'arm', "),
        (lambda it: it.hold(None, "x", 1), "there is no bone None; choose from 'arm', "),
        (
            lambda it: it.hold("arm", "rotate", 1),
            "there is no property 'rotate'; did you mean 'rot",
        ),
        (lambda it: it.queue("raise", loop="pingpong"), "there is no loop mode 'pingpong'; did "),
        (lambda it: it.rig.names("clips"), "there is no kind 'clips'; did you mean 'clip'?"),
        (lambda it: it.is_on("bone", "arm"), "there is no kind of dress 'bone'; choose from "),
        (lambda it: it.prop("torch").set_outfit("hat"), "there is no outfit 'hat'; the character "),
    ],
)
def test_an_unknown_name_gets_the_nearest(actor, mistake, message):
    with pytest.raises(UnknownNameError) as error:
        mistake(actor)
    assert str(error.value).startswith(message)


def test_twins_are_offered_by_path_and_long_lists_are_cut():
    twins = ["upper_arm_left/hand", "upper_arm_right/hand", "head"]
    assert str(unknown_name("bone", "hand", twins)).endswith(f"{twins[0]!r} or {twins[1]!r}?")
    many = [f"bone{i}" for i in range(100)]
    assert str(unknown_name("bone", "z", many)).endswith("'bone11' and 88 more")


@pytest.mark.parametrize("number", [math.nan, -math.inf, 1e39])
def test_a_number_that_the_player_would_ignore_is_refused(actor, number):
    for mistake in (
        lambda: actor.update(number),
        lambda: actor.play("raise", speed=number),
        lambda: actor.set_control("reach", number),
        lambda: actor.set_placement(Affine(y=number)),
        lambda: actor.set_target("aim", 0, number),
    ):
        with pytest.raises(ValueError, match="; pass a finite number"):
            mistake()


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda it: it.update(-1), ValueError, "seconds is -1; pass 0 or more"),
        (lambda it: it.update("1"), TypeError, "seconds is '1'; pass a number"),
        (lambda it: it.hold("arm", "flip_x", 1), ValueError, "pass None as its target"),
        (lambda it: it.add_layer("base"), ValueError, "there is a layer 'base' already"),
        (lambda it: it.set_outline(1, (0, 0, 256, 0)), ValueError, "from 0 to 255"),
        (lambda it: it.set_outline(1, (1.0, 0.5, 0)), ValueError, "red, green, blue and alpha"),
        (lambda it: it.bind(it.rig), TypeError, "takes an Actor or None, not Rig"),
        (lambda it: it.rig.with_clips_of(it), TypeError, "takes a Rig, not Actor"),
        (lambda it: Actor(it), TypeError, "takes a Rig, not Actor"),
        (lambda it: Rig("hero.pliant"), TypeError, "for a path, call Rig.load"),
    ],
)
def test_a_wrong_argument_is_explained(actor, mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(actor)


def test_a_bad_file_is_explained(arm_file, root):
    for data in (b"", arm_file.read_bytes()[:200]):
        with pytest.raises(BadFileError, match=r".+; .+"):
            Rig(data)
    with pytest.raises(BadFileError, match=r"character\.json: .+; .+"):
        Rig.load(root / "tests/capi/arm/character.json")
    with pytest.raises(BadFileError, match="this is a folder; bake it first"):
        Rig.load(root / "tests/capi/arm")
