"""Nothing that Python can reach points at memory that is gone."""

import copy
import gc
import pickle
import struct
import weakref

import numpy as np
import pytest

from pliant import Actor, ClosedError, Error, Rig


def test_actors_play_on_after_their_rig_is_closed(arm_file):
    with Rig.load(arm_file) as rig:
        actor = Actor(rig)
        page = rig.pages()[0]
    rig.close()
    for use in (rig.pages, lambda: rig.clip("raise"), lambda: Actor(rig), lambda: rig.canvas):
        with pytest.raises(ClosedError, match="the rig is closed"):
            use()
    actor.play("raise")
    assert actor.update(1)[0].sound == "beep"
    assert actor.rig.pages() == [page]


def test_what_an_actor_lent_closes_with_it(rig):
    with Actor(rig) as actor:
        torch = actor.prop("torch")
        positions = actor.draw_list().positions
    actor.close()
    for use in (actor.draw_list, actor.bounds, torch.bounds, torch.rig.pages, actor.rig.pages):
        with pytest.raises(ClosedError, match="the actor is closed"):
            use()
    with pytest.raises(ClosedError):
        Actor(rig).bind(actor)
    with pytest.raises(ValueError, match="released"):
        positions[0]


def test_closing_what_an_actor_lent_does_nothing(actor):
    actor.prop("torch").close()
    actor.rig.close()
    actor.prop("torch").play("flare")
    assert actor.rig.clip("raise").duration == 2


@pytest.mark.parametrize(
    "lend",
    [lambda it: it.prop("torch"), lambda it: it.rig, lambda it: it.draw_list().positions[2:]],
    ids=["prop", "rig", "slice"],
)
def test_what_was_lent_keeps_the_native_actor_and_no_longer(rig, lend):
    actor = Actor(rig)
    handle = weakref.ref(actor._handle)
    lent = lend(actor)
    del actor
    gc.collect()
    assert handle().pointer
    del lent
    assert handle() is None


def test_views_are_read_only_windows_that_an_update_releases(actor):
    first = actor.draw_list()
    assert actor.draw_list() is first
    assert not np.asarray(first.positions).flags.owndata
    with pytest.raises(TypeError, match="read-only"):
        first.positions[0] = 1
    kept = first.positions.tolist()
    actor.update(0)
    for view in first[:4]:
        with pytest.raises(ValueError, match="released"):
            view[0]
    assert actor.draw_list().positions.tolist() == kept


@pytest.mark.parametrize(
    "borrow",
    [np.asarray, memoryview, lambda view: view[2:], lambda view: struct.iter_unpack("2f", view)],
    ids=["array", "view", "slice", "export"],
)
def test_memory_cannot_move_while_somebody_can_read_it(actor, borrow):
    actor.play("slide")
    borrowed = borrow(actor.draw_list().positions)
    for move in (lambda: actor.update(0.1), lambda: actor.advance(0.1), actor.close):
        with pytest.raises(BufferError, match="still in use; delete it first"):
            move()
    del borrowed
    actor.update(0.5)
    assert actor.draw_list().positions[1] == 13


def test_a_prop_is_updated_and_drawn_only_with_its_host(actor):
    torch = actor.prop("torch")
    for use in (lambda: torch.update(1), lambda: torch.advance(1), torch.draw_list):
        with pytest.raises(Error, match="with its host"):
            use()


def test_a_skin_outlives_its_body(actor, coat):
    skin = Actor(coat)
    skin.bind(actor)
    actor.close()
    skin.update(0.1)
    assert skin.bounds() == pytest.approx((10, 7, 34, 13))


def test_a_pointer_is_never_duplicated(actor):
    for duplicate in (pickle.dumps, copy.deepcopy):
        for thing in (actor, actor.rig):
            with pytest.raises(TypeError, match="can't be copied or pickled"):
                duplicate(thing)


def test_a_rig_copies_the_bytes(arm_file):
    data = bytearray(arm_file.read_bytes())
    rig = Rig(data)
    data[:] = b""
    assert rig.sound("beep").startswith(b"RIFF")
