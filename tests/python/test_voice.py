"""Lip sync from Python, and the Python example of its guide."""

import re
import wave
from array import array

import numpy as np
import pytest

import pliant

RATE = 16000
BUZZ = np.arange(RATE // 4) % 71 / 71 - 0.5


def mouth_after(samples):
    with pliant.Voice(RATE) as voice:
        voice.hear(samples)
        return voice.mouth_open, voice.mouth_shape, voice.level()


def test_samples_of_every_usual_type_sound_the_same():
    wanted = mouth_after(BUZZ.tolist())
    assert wanted[0] > 0.5
    for samples in [
        BUZZ,
        BUZZ.astype(np.float32),
        np.repeat(BUZZ, 2)[::2],
        iter(BUZZ),
        array("h", (BUZZ * 2**15).astype(int)),
        (BUZZ * 2**31).astype(np.int32),
        (BUZZ * 128 + 128).astype(np.uint8),
    ]:
        assert mouth_after(samples) == pytest.approx(wanted, abs=0.05)
    assert mouth_after([]) == (0, 0, 0)


def test_a_table_of_frames_has_a_column_for_each_channel():
    voice = pliant.Voice(RATE, 2)
    voice.set_sensitivity(0.4)
    voice.hear(np.stack([0 * BUZZ, BUZZ], axis=1))
    assert voice.mouth_open > 0.5
    assert voice.level(0) == 0 < voice.level(1)


def test_mistakes_are_explained():
    with pytest.raises(ValueError, match="0 channels at 16000 Hz; give 1 to 64"):
        pliant.Voice(RATE, 0)
    voice = pliant.Voice(RATE)
    with pytest.raises(TypeError, match=r"pass array\('h', data\)"):
        voice.hear(b"\0\0")
    with pytest.raises(TypeError, match="pass floats"):
        voice.hear(np.zeros(4, np.int64))
    with pytest.raises(IndexError, match="no channel 1"):
        voice.level(1)
    voice.close()
    with pytest.raises(pliant.ClosedError):
        voice.hear([0.0])


def test_the_guides_code_runs(root, tmp_path, monkeypatch, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (root / "docs/voice.md").read_text("utf-8"), re.S)
    monkeypatch.chdir(tmp_path)
    with wave.open("line.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.r_[BUZZ, 0 * BUZZ] * 2**15).astype("<i2").tobytes())
    exec(code, {})
    openings = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()]
    assert max(openings) > 0.5
    assert openings[-1] == 0
