"""Many actors in one call."""

import numpy as np
import pytest

from pliant import Actor, Affine, ClosedError, Crowd


def out_of_step(rig, count):
    actors = [Actor(rig) for _ in range(count)]
    for index, actor in enumerate(actors):
        actor.set_placement(Affine(x=index))
        actor.play("raise")
        actor.update(index / count)
    return actors


def test_threads_give_each_actor_its_own_bits_and_events(rig):
    together, apart = out_of_step(rig, 70), out_of_step(rig, 70)
    with Crowd(threads=3) as crowd:
        events = crowd.update(together, 1.5)
    assert events == [actor.update(1.5) for actor in apart]
    assert any(events)
    for one, other in zip(together, apart, strict=True):
        assert one.draw_list().positions == other.draw_list().positions


def test_actors_of_one_rig_are_one_draw_call(rig):
    def corners(drawn):
        return np.array(drawn.positions).reshape(-1, 2)[drawn.indices.tolist()].tolist()

    actors = out_of_step(rig, 5)
    merged = Crowd().merge(actors)
    assert [command.index_count for command in merged.commands] == [5 * 6]
    assert corners(merged) == [point for actor in actors for point in corners(actor.draw_list())]


def test_mistakes_are_refused(rig, actor):
    crowd = Crowd()
    with pytest.raises(ValueError, match="list each once"):
        crowd.update([actor, actor], 0.1)
    with pytest.raises(ValueError, match="threads"):
        Crowd(-1)

    merged = crowd.merge([actor])
    crowd.close()
    with pytest.raises(ValueError, match="released"):
        merged.positions[0]
    with pytest.raises(ClosedError):
        crowd.update([actor], 0.1)
