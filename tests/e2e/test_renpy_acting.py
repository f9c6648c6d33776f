"""How living characters blink, speak and change in real Ren'Py, read from a row of lamps."""

import shutil
import subprocess

import numpy as np
import pytest
from renpy_characters import LAMP_READER, PATHS, write_lamps
from renpy_engine import Game

SIZE = (320, 128)
SILENT_SECONDS = 1

SCRIPT = """
image bea = pliant.renpy.Living("ann")
image cy = pliant.renpy.Living("ann")
define a = Character("Somebody", image="ann")
define b = Character("Bea")

screen say(who, what):
    text what id "what" ypos 100

init python:
    def hear():
        seen = []
        for frame in range(5000):
            yield 0.02
            if renpy.music.get_pos("voice"):
                seen.append([renpy.music.get_pos("voice"), lamps()["mouth"]])
            elif seen:
                break
        yield 0.3
        probe.note("voiced", seen)
        probe.note("after the voice", lamps()["mouth"])
        probe.click()
        yield 0

label start:
    scene black
    show ann:
        pos (0, 0)
    show bea:
        pos (0, 20)
    show cy:
        pos (0, 40)
    $ watch("narration", 5, 3)
    "Ann and Bea and Cy all wait, and nobody says anything at all."
    $ watch("tagged", 2, 3)
    a "Aha, a banana."
    $ watch("named", 1, 3)
    b "Aha, a banana."
    $ watch("thought", 0.6)
    a "(Aha, a banana.)"
    $ watch("python", 0.6, 3)
    $ renpy.say(None, "Aha, a banana.")

    $ watch("before", 0)
    pause
    show ann happy coat
    $ watch("dressing", 0.4)
    pause
    $ watch("grinning", 1)
    a "Mama mia, mama mia."

    show ann hop
    $ watch("hopping", 0.5)
    pause
    show ann -happy
    $ watch("landing", 1.2)
    pause
    show ann busy
    $ watch("busy", 0.4)
    pause

    $ config.skipping = "slow"
    show ann happy -coat idle hop
    $ probe.wait()
    $ config.skipping = None
    $ probe.note("skipped", lamps())

    $ pliant.renpy.look("ann", (300, 5))
    $ probe.wait(0.5, 0.05)
    $ probe.note("right", lamps()["gaze"])
    show ann:
        pos (200, 0)
    $ pliant.renpy.look("ann", "mouse")
    $ renpy.set_mouse_pos(20, 5)
    $ probe.wait(0.5, 0.05)
    show ann:
        pos (0, 0)
    $ probe.wait()
    $ probe.note("left", lamps()["gaze"])
    $ pliant.renpy.look("ann", None)
    $ probe.wait(0.5, 0.05)
    $ probe.note("ahead", lamps()["gaze"])

    $ persistent.pliant_reduce_motion = True
    show ann -happy coat
    $ watch("calm", 3)
    a "Aha, a banana."
    $ persistent.pliant_reduce_motion = False

    # Last, because Debian's 8.0.3 keeps a thread busy once it has played a sound.
    $ probe.plan(hear(), 0.02)
    voice "lines/First.opus"
    a "Aha, a banana, and another banana, and yet another banana, and a papaya, and a guava."
    return
"""


@pytest.fixture(scope="module")
def game(pliant, shared, tmp_path_factory):
    assert shutil.which("ffmpeg"), "needs ffmpeg, which ./dev test installs"
    game = Game(tmp_path_factory.mktemp("acting"), SIZE)
    game.write("script.rpy", LAMP_READER + SCRIPT)
    game.limit_textures(256)
    (game.folder / "lines").mkdir()
    speech = ["-i", shared / "faces" / "arctic-a0009.wav", "-t", "2.5"]
    delayed = ["-af", f"adelay={SILENT_SECONDS * 1000}", game.folder / "lines" / "First.opus"]
    subprocess.run(["ffmpeg", "-v", "error", *speech, *delayed], check=True)
    pliant("export", write_lamps(game.base / "ann"), "--to", "renpy", "-o", game.base)
    return game


@pytest.fixture(scope="module", params=PATHS)
def path(request):
    return request.param


@pytest.fixture(scope="module")
def notes(game, path):
    return game.play(**PATHS[path]).notes


def trace(notes, name, lamp, row=0):
    return np.array([frame[row][lamp] for frame in notes[name]])


def test_three_characters_blink_out_of_step(notes):
    shut = [trace(notes, "narration", "eye", row) < 0.5 for row in range(3)]
    for row in range(3):
        assert 0 < shut[row].mean() < 0.3
        assert (shut[row] & shut[row - 1]).sum() < shut[row].sum() / 2


@pytest.mark.parametrize(
    ("line", "speaker"), [("tagged", 0), ("named", 1), ("narration", None), ("python", None)]
)
def test_only_the_speaker_talks(notes, line, speaker):
    for row in range(3):
        mouth = trace(notes, line, "mouth", row)
        # The one who spoke before takes a moment to shut hers.
        assert mouth.max() > 0.6 if row == speaker else mouth[3:].max() == 0


def test_the_mouth_opens_and_shuts_with_the_text_and_rests_after_it(notes):
    mouth = trace(notes, "tagged", "mouth")
    assert np.count_nonzero(np.diff(mouth > 0.5)) >= 6
    assert mouth[-10:].max() == 0


def test_thoughts_are_not_spoken(notes):
    assert trace(notes, "thought", "mouth").max() == 0


def test_the_mouth_follows_an_opus_voice_and_not_its_text(notes):
    seconds, mouth = np.array(notes["voiced"]).T
    silence = (seconds > 0.5) & (seconds < SILENT_SECONDS - 0.1)
    assert mouth[silence].max(initial=0) < 0.15
    assert mouth[seconds > SILENT_SECONDS].max() > 0.3
    assert notes["after the voice"] == 0


def test_an_expression_with_an_open_mouth_still_speaks(notes):
    assert trace(notes, "dressing", "mouth")[-1] == 1
    assert trace(notes, "grinning", "mouth").min() < 0.3


def test_outfits_and_expressions_crossfade_while_the_body_moves_on(notes):
    for lamp in ("coat", "mood"):
        fade = trace(notes, "dressing", lamp)
        assert list(fade) == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1, 1, 1, 1], abs=0.03)
    clock = [trace(notes, "before", "clock")[0], *trace(notes, "dressing", "clock")]
    assert np.diff(np.unwrap(clock, period=0.8)) == pytest.approx([0] + [0.005] * 8, abs=0.01)


def test_a_gesture_outlasts_a_new_expression_and_blends_into_idle(notes):
    hop = np.concatenate([trace(notes, "hopping", "hop"), trace(notes, "landing", "hop")])
    assert hop[0] == 0
    assert hop.max() == pytest.approx(0.6, abs=0.03), "it ends, and no frame has the bind pose"
    assert np.abs(np.diff(hop)).max() < 0.2
    assert hop[-1] == 0
    assert trace(notes, "landing", "coat").min() == 1


def test_a_looping_clip_fades_in(notes):
    clock = trace(notes, "busy", "clock")
    assert 0.2 < clock[2] < 0.7
    assert clock[-1] == pytest.approx(0.9, abs=0.01)


def test_skipping_snaps_and_makes_no_gesture(notes):
    skipped = notes["skipped"]
    assert [skipped[lamp] for lamp in ("coat", "mood", "hop", "clock")] == [0, 1, 0, 0]


def test_the_eyes_follow_a_point_and_the_mouse_where_the_library_runs(notes, path):
    gazes = [notes[name] for name in ("right", "left", "ahead")]
    assert gazes == pytest.approx([1, 0, 0.5] if path == "native" else [0.5] * 3, abs=0.03)


def test_reduced_motion_stills_the_body_but_not_the_face(notes):
    assert np.ptp(trace(notes, "calm", "clock")) == 0
    assert trace(notes, "calm", "coat").min() == 1
    assert trace(notes, "calm", "mouth").max() > 0.6
    assert trace(notes, "calm", "eye").min() < 0.5
