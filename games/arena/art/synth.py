"""A small synthesiser. A sound is a list of samples from -1 to 1."""

import math
import random
import struct
import wave
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

RATE = 32000
ASSETS = Path(__file__).resolve().parent.parent / "assets"

Sound = list[float]


def envelope(index: int, count: int) -> float:
    """Up in 2 ms, and then down to exactly nothing, so that neither end clicks."""
    return min(1, index / (RATE * 0.002)) * (1 - (index + 1) / count) ** 2


def sweep(start: float, end: float, seconds: float, edge: float = 0.3) -> Sound:
    """A tone that glides between two pitches, in hertz. `edge` is how much of a square wave's bite it has."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        phase += math.tau * start * math.pow(end / start, i / count) / RATE
        overtones = math.sin(3 * phase) + 0.6 * math.sin(5 * phase)
        samples.append((math.sin(phase) + edge * overtones) * envelope(i, count))
    return samples


def noise(start: float, end: float, seconds: float) -> Sound:
    """Noise through a low-pass filter whose cut-off glides between two pitches."""
    source = random.Random(1)
    count, level, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        cut_off = start * math.pow(end / start, i / count)
        level += (source.uniform(-1, 1) - level) * (1 - math.exp(-math.tau * cut_off / RATE))
        samples.append(3 * level * envelope(i, count))
    return samples


def saws(pitch: float, seconds: float, bright: float, dull: float, attack: float = 0.004) -> Sound:
    """Two saw waves a little apart, through a filter that closes from one cut-off to another."""
    count, first, second, samples = int(seconds * RATE), 0.0, 0.0, []
    for i in range(count):
        time = i / RATE
        raw = (time * pitch * 0.997) % 1 + (time * pitch * 1.003 + 0.3) % 1 - 1
        follow = 1 - math.exp(-math.tau * bright * math.pow(dull / bright, i / count) / RATE)
        first += (raw - first) * follow
        second += (first - second) * follow
        samples.append(second * min(1, time / attack, (count - 1 - i) / (count * 0.4)))
    return samples


def together(*parts: Sequence[float]) -> Sound:
    return [sum(samples) for samples in zip_longest(*parts, fillvalue=0.0)]


def later(seconds: float, sound: Sound) -> Sound:
    return [0.0] * int(seconds * RATE) + sound


def hertz(note: float) -> float:
    """Of a MIDI note: 69 is the A of 440 Hz."""
    return 440 * math.pow(2, (note - 69) / 12)


def halved(sound: Sound) -> Sound:
    """At half the rate, through a gentle low-pass filter."""
    return [(a + 2 * b + c) / 4 for a, b, c in zip(sound[::2], sound[1::2], sound[2::2], strict=False)]


def write_wav(file: Path, peak: float, *channels: Sound, rate: int = RATE) -> None:
    scale = peak * 32767 / max(max(map(abs, channel)) for channel in channels)
    samples = [round(sample * scale) for frame in zip(*channels, strict=True) for sample in frame]
    with wave.open(str(file), "wb") as out:
        out.setnchannels(len(channels))
        out.setsampwidth(2)
        out.setframerate(rate)
        out.writeframes(struct.pack(f"<{len(samples)}h", *samples))
