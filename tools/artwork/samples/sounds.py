"""The samples' sounds, synthesised from seeded noise and sines."""

import io
import math
import random
import struct
import wave

RATE = 11025


def wav(samples: list[float]) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(b"".join(struct.pack("<h", round(32767 * value)) for value in samples))
    return file.getvalue()


def soft_noise(count: int, brightness: float) -> list[float]:
    """Low-passed. The filter runs round twice, so that the end leads into the start."""
    dice = random.Random(1)
    white = [2 * dice.random() - 1 for _ in range(count)]
    level = 0.0
    levels = []
    for value in white + white:
        level += brightness * (value - level)
        levels.append(level)
    return levels[count:]


def footstep() -> bytes:
    """A low thud with a rustle of grass."""
    samples = []
    for index, rustle in enumerate(soft_noise(int(0.14 * RATE), 0.3)):
        time = index / RATE
        thud = math.sin(math.tau * time * (130 - 300 * time))
        envelope = min(time / 0.006, 1) * math.exp(-42 * time)
        samples.append(envelope * (0.4 * thud + 0.35 * rustle))
    return wav(samples)


def evening() -> bytes:
    """Three seconds of crickets over a crackling fire, which loop without a seam."""
    samples = [0.1 * rumble for rumble in soft_noise(3 * RATE, 0.04)]
    for start, pitch in (0.1, 3900), (0.85, 3900), (1.25, 3400), (1.6, 3900), (2.35, 3900):
        for index in range(int(0.16 * RATE)):
            time = index / RATE
            pulses = math.sin(math.pi * time / 0.04) ** 4
            samples[int(start * RATE) + index] += 0.04 * pulses * math.sin(math.tau * pitch * time)
    dice = random.Random(2)
    for _ in range(14):
        at, loudness = int(dice.random() * len(samples)), 0.2 * dice.random()
        for index in range(120):
            crack = loudness * (2 * dice.random() - 1) * math.exp(-index / 18)
            samples[(at + index) % len(samples)] += crack
    return wav(samples)
