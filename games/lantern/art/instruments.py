"""A few instruments, and the means to mix and save what they play."""

import math
import random
import wave
from array import array
from collections.abc import Sequence
from functools import cache
from operator import add
from pathlib import Path

RATE = 22050
Samples = list[float]
Partials = tuple[tuple[float, float, float], ...]  # for each: its multiple of the pitch, its level, and its decay

MUSIC_BOX: Partials = ((1, 1, 1), (2, 0.25, 2), (4.02, 0.18, 5))
HARP: Partials = ((1, 1, 1), (2, 0.5, 1.6), (3, 0.22, 2.4), (4, 0.08, 3))
FLUTE: Partials = ((1, 1, 0.3), (2, 0.14, 0.3), (3, 0.12, 0.5))
BELL: Partials = ((0.5, 0.4, 0.7), (1, 1, 1), (1.19, 0.4, 1.4), (2, 0.5, 2), (3.01, 0.25, 3))


@cache
def note(voice: Partials, pitch: float, seconds: float, attack: float = 0.004, slide: float = 0) -> Samples:
    """`pitch` is a MIDI number, and `slide` the semitones that it rises by."""
    samples, phase = [], 0.0
    for i in range(int(seconds * RATE)):
        time = i / RATE
        phase += math.tau * 440 * 2 ** ((pitch + slide * time / seconds - 69) / 12) / RATE
        tone = sum(level * math.exp(-3 * decay * time / seconds) * math.sin(phase * n) for n, level, decay in voice)
        samples.append(tone * min(1, time / attack, 5 * (1 - time / seconds)))
    return samples


def hiss(seconds: float, brightness: float, attack: float = 0.002) -> Samples:
    """Noise that dies away. `brightness` is from 0 to 1."""
    dice, level, samples = random.Random(1), 0.0, []
    for i in range(count := int(seconds * RATE)):
        level += (dice.uniform(-1, 1) - level) * brightness
        samples.append(level / brightness**0.5 * min(1, i / RATE / attack) * (1 - i / count) ** 2)
    return samples


def mix(parts: Sequence[tuple[float, float, Samples]]) -> Samples:
    """Each part is when it starts, its level and its samples."""
    total = [0.0] * max(int(start * RATE) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        span = slice(int(start * RATE), int(start * RATE) + len(samples))
        total[span] = map(add, total[span], [level * sample for sample in samples])
    return total


def write_wav(path: Path, channels: Sequence[Samples], peak: float) -> None:
    gain = 32767 * peak / max(abs(sample) for channel in channels for sample in channel)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes(
            array("h", (round(gain * sample) for frame in zip(*channels, strict=True) for sample in frame))
        )
