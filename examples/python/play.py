"""Plays a clip for two seconds, and prints its events and what a renderer would draw.

python examples/python/play.py hero.pliant walk
"""

import sys

import pliant


def main(path: str, clip: str) -> None:
    rig = pliant.Rig.load(path)
    for page in rig.pages():
        print(f"a page of {page.width} x {page.height}")  # decode page.png into a texture here

    actor = pliant.Actor(rig)
    actor.set_alive()
    actor.play(clip, fade=0.2)
    for frame in range(1, 121):
        for event in actor.update(1 / 60):
            print(f"frame {frame}: {event.kind} {event.name or event.sound}")

        drawn = actor.draw_list()  # upload drawn.positions, and run drawn.commands
        if frame % 30 == 0:
            triangles = sum(command.index_count for command in drawn.commands) // 3
            left, top, right, bottom = map(round, actor.bounds())
            print(f"frame {frame}: {triangles} triangles from {left}, {top} to {right}, {bottom}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: play.py FILE.pliant CLIP")
    try:
        main(sys.argv[1], sys.argv[2])
    except (pliant.Error, OSError) as error:
        sys.exit(str(error))
