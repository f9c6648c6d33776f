"""WebM and MP4 with their sound, decoded by ffmpeg."""

import os
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import Program
from rendering import (
    CAMP,
    PIP,
    assert_lossy_copy,
    ffmpeg,
    frames,
    over,
    probe,
    render,
    slide,
    true_frames,
    video_frames,
    write_block,
    write_cutout,
)

RATE = 48_000


def write_tone(path: Path, hertz: float, seconds: float, level: float = 0.4) -> Path:
    samples = level * np.sin(np.arange(round(seconds * 22050)) * 2 * np.pi * hertz / 22050)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


def sound_of(path: Path) -> np.ndarray:
    """The left channel."""
    return np.frombuffer(ffmpeg("-i", path, "-ar", RATE, "-f", "f32le", "-"), "<f4")[::2]


def levels(sound: np.ndarray, hertz: float, seconds: float) -> np.ndarray:
    """How strong a tone is in each tenth of a second."""
    tenths = sound[: round(seconds * RATE)].reshape(-1, RATE // 10)
    return 2 * np.abs((tenths * np.exp(2j * np.pi * hertz * np.arange(RATE // 10) / RATE)).mean(1))


@pytest.fixture
def noisy(tmp_path: Path) -> Path:
    """It hums at 300 Hz, greets once at 2000 Hz, and beeps at 1000 Hz across its loop's end."""
    tones = {"hum": (300, 0.3), "beep": (1000, 0.2), "hello": (2000, 0.1)}
    block = write_block(
        tmp_path,
        slide("go", 1) | {"cues": [{"time": 0.9, "sound": "beep", "volume": 0.5}]},
        sounds=[{"id": name, "file": f"{name}.wav"} for name in tones],
        ambient=[{"sound": "hum", "volume": 0.25}, {"sound": "hello", "loop": False}],
    )
    for name, (hertz, seconds) in tones.items():
        write_tone(block / f"{name}.wav", hertz, seconds)
    return block


class TestWebm:
    def test_frames_length_alpha_and_seeking(self, pliant: Program, tmp_path: Path) -> None:
        options = ["--clip", "walk", "--size", "151x181", "--fps", 10, "--duration", 3.2]
        wanted = true_frames(pliant, PIP, tmp_path / "true", *options)
        path = render(pliant, PIP, tmp_path / "a.webm", *options)
        found = video_frames(path)
        assert len(found) == 32
        assert_lossy_copy(found, wanted)
        assert not found[:, [0, 0, -1, -1], [0, -1, 0, -1], 3].any()
        assert float(probe(path)["format"]["duration"]) == pytest.approx(3.2, abs=0.02)

        cues = bytes.fromhex("1c53bb6b")  # named once in the table of contents
        assert path.read_bytes().count(cues) >= 2
        later = video_frames(path, "-noaccurate_seek", "-ss", 2.5)
        assert np.array_equal(later, found[20:])

    @pytest.mark.parametrize("quality", [40, 60, 80, 100])
    def test_corners_are_wholly_clear_at_any_quality(self, pliant, tmp_path, quality) -> None:
        options = ["--clip", "walk", "--size", "320x180", "--fps", 5, "--quality", quality]
        found = video_frames(render(pliant, PIP, tmp_path / "a.webm", *options, "--mute"))
        assert not found[:, [0, 0, -1, -1], [0, -1, 0, -1], 3].any()

    def test_edges_have_no_dark_fringe(self, pliant: Program, tmp_path: Path) -> None:
        art = Image.new("RGBA", (21, 21), (255, 255, 255, 255))
        white = write_cutout(tmp_path / "white", art, [slide("go", 0.4, distance=33.3)])
        found = video_frames(render(pliant, white, tmp_path / "a.webm", "--crop=-5,-5,70,31"))
        assert over(found, 255).min() > 248
        assert over(found, 0)[:, 15].max(axis=(1, 2)).min() > 248

    def test_a_slow_encoder_loses_no_frame(self, pliant: Program, tmp_path: Path) -> None:
        slow = tmp_path / "ffmpeg"
        slow.write_text(f'#!/bin/sh\nsleep 0.5\nexec {shutil.which("ffmpeg")} "$@"\n')
        slow.chmod(0o755)
        block = write_block(tmp_path, slide("go", 1))
        options = ["-o", tmp_path / "a.webm", "--fps", 60, "--scale", 6]
        pliant("render", block, *options, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
        assert probe(tmp_path / "a.webm")["video"]["nb_read_packets"] == "60"


class TestMp4:
    def test_an_odd_size_is_padded_and_drawn_over_white(self, pliant, tmp_path) -> None:
        options = ["--clip", "walk", "--size", "151x181", "--fps", 30]
        wanted = true_frames(pliant, PIP, tmp_path / "true", *options, "--background", "white")
        path = render(pliant, PIP, tmp_path / "-a: b's.mp4", *options)
        found = video_frames(path)
        assert found.shape == (24, 182, 152, 4)
        assert_lossy_copy(found[:, :181, :151], wanted)
        assert found[:, 0, 0].min() >= 254

        video = probe(path)["video"]
        assert (video["codec_name"], video["pix_fmt"]) == ("h264", "yuv420p")
        assert (video["avg_frame_rate"], float(video["duration"])) == ("30/1", 0.8)
        assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
class TestBoth:
    def test_colours_are_tagged_and_come_back(self, pliant, tmp_path, name) -> None:
        colors = np.array([[[255, 0, 0], [0, 255, 0], [0, 0, 255], [250, 215, 190], [0, 0, 0]]])
        art = Image.fromarray(colors.astype("u1").repeat(32, 0).repeat(32, 1))
        path = render(pliant, write_cutout(tmp_path / "bars", art, []), tmp_path / name)
        [frame] = video_frames(path)
        assert np.abs(frame[16, 16::32, :3] - colors).max() <= 3
        found = probe(path)
        tags = [
            found["video"][f"color_{key}"] for key in ("range", "space", "primaries", "transfer")
        ]
        assert tags == ["tv", "bt709", "bt709", "iec61966-2-1"]
        assert "audio" not in found

    def test_sounds_are_mixed_at_their_times(self, pliant, noisy, tmp_path, name) -> None:
        voice = write_tone(tmp_path / "line.wav", 500, 1.5)
        path = render(pliant, noisy, tmp_path / name, "--voice", voice, "--duration", 2)
        sound = sound_of(path)
        assert len(sound) / RATE == pytest.approx(2, abs=0.03)
        beeps = [0.2 * (tenth in (0, 9, 10, 19)) for tenth in range(20)]
        assert levels(sound, 1000, 1.9) == pytest.approx(beeps[:19], abs=0.025)
        assert levels(sound, 300, 1.9) == pytest.approx([0.1] * 19, abs=0.025)
        assert levels(sound, 2000, 1.9) == pytest.approx([0.4] + [0] * 18, abs=0.04)
        assert levels(sound, 500, 1.9) == pytest.approx([0.4] * 15 + [0] * 4, abs=0.04)

    def test_without_ffmpeg_it_says_how_to_get_it(self, pliant, tmp_path, name) -> None:
        line = pliant.refuses("render", PIP, "-o", tmp_path / name, env={"PATH": str(tmp_path)})
        assert "apt install ffmpeg" in line
        assert not list(tmp_path.iterdir())


class TestSound:
    def test_a_voice_sets_the_length_and_start_skips_into_it(self, pliant, noisy, tmp_path) -> None:
        ffmpeg("-i", write_tone(tmp_path / "line.wav", 500, 1.5), tmp_path / "line.flac")
        options = ["--voice", tmp_path / "line.flac", "--start", 0.7]
        path = render(pliant, noisy, tmp_path / "a.mp4", *options)
        assert probe(path)["video"]["nb_read_packets"] == "20"
        assert levels(sound_of(path), 1000, 0.5) == pytest.approx([0, 0, 0.2, 0.2, 0], abs=0.025)

    def test_a_loud_mix_is_turned_down_and_not_clipped(self, pliant, noisy, tmp_path) -> None:
        voice = write_tone(tmp_path / "line.wav", 500, 1, level=1)
        sound = sound_of(render(pliant, noisy, tmp_path / "a.mp4", "--voice", voice))
        # The greeting is the loudest moment. The rest is turned down just as much.
        spoken = levels(sound, 500, 0.9)
        assert spoken == pytest.approx([spoken.mean()] * 9, abs=0.04)
        assert 1 / 1.7 < spoken.mean() < 1 / 1.2
        assert levels(sound, 300, 0.9) / spoken == pytest.approx([0.1] * 9, abs=0.02)
        assert levels(sound, 1500, 0.9).max() < 0.01

    def test_a_background_scene_is_heard_unless_muted(self, pliant, tmp_path) -> None:
        block = write_block(tmp_path, slide("go", 1))
        path = render(pliant, block, tmp_path / "a.mp4", "--background", CAMP)
        assert np.abs(sound_of(path)).max() > 0.01
        path = render(pliant, block, tmp_path / "b.mp4", "--background", CAMP, "--mute")
        assert "audio" not in probe(path)

    def test_a_damaged_sound_is_named(self, pliant, noisy, tmp_path) -> None:
        (noisy / "beep.wav").write_bytes(b"RIFF\0\0\0\0WAVE" + bytes(40))
        assert 'the sound "beep"' in pliant.refuses("render", noisy, "-o", tmp_path / "a.mp4")
        assert list(tmp_path.iterdir()) == [noisy]

    def test_speech_moves_the_mouth_in_any_format(self, pliant, shared, tmp_path) -> None:
        speech = shared / "faces" / "arctic-a0009.wav"
        keys = [[{"target": "body", "property": "opacity", "value": 0}], []]
        grid = {"id": "jaw", "axes": [{"control": "mouth_open", "stops": [0, 1]}], "poses": keys}
        clip = slide("idle", 1, distance=0)
        meter = write_block(tmp_path, clip, controls=[{"id": "mouth_open"}], grids=[grid])
        opening = true_frames(pliant, meter, tmp_path / "a", "--voice", speech)[:, 0, 0, 3] / 255

        with wave.open(str(speech)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
            step = file.getframerate() // 25
        assert len(opening) == np.ceil(len(samples) / step)
        around = [
            samples[max(at - step // 2, 0) : at + step // 2] for at in range(0, len(samples), step)
        ]
        assert np.corrcoef(opening, [part.std() for part in around])[0, 1] > 0.6
        assert opening[0] < 0.05
        assert opening.max() > 0.6

        frame = int(opening.argmax())
        still = render(pliant, meter, tmp_path / "a.png", "--voice", speech, "--time", frame / 25)
        assert frames(still)[0][0, 0, 3] / 255 == pytest.approx(opening[frame], abs=0.01)
