#!/usr/bin/env python3
"""Synthesises the sounds of Arena and of the first example. It needs only Python."""

import math
import random
import struct
import wave
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

RATE = 32000
ASSETS = Path(__file__).resolve().parent.parent / "assets"
FIRST_EXAMPLE = ASSETS.parents[2] / "examples/catch/assets"


def envelope(index: int, count: int) -> float:
    """Up in 2 ms, and then down to exactly nothing, so that neither end clicks."""
    return min(1, index / (RATE * 0.002)) * (1 - (index + 1) / count) ** 2


def sweep(start: float, end: float, seconds: float, edge: float = 0.3) -> list[float]:
    """A tone that glides between two pitches, in hertz. `edge` is how much of a square wave's bite it has."""
    count, phase, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        phase += math.tau * start * math.pow(end / start, i / count) / RATE
        overtones = math.sin(3 * phase) + 0.6 * math.sin(5 * phase)
        samples.append((math.sin(phase) + edge * overtones) * envelope(i, count))
    return samples


def noise(start: float, end: float, seconds: float) -> list[float]:
    """Noise through a low-pass filter whose cut-off glides between two pitches."""
    source = random.Random(1)
    count, level, samples = int(seconds * RATE), 0.0, []
    for i in range(count):
        cut_off = start * math.pow(end / start, i / count)
        level += (source.uniform(-1, 1) - level) * (1 - math.exp(-math.tau * cut_off / RATE))
        samples.append(3 * level * envelope(i, count))
    return samples


def together(*parts: Sequence[float]) -> list[float]:
    return [sum(samples) for samples in zip_longest(*parts, fillvalue=0.0)]


def notes(pitches: Sequence[float], apart: float) -> list[float]:
    return together(*([0.0] * int(i * apart * RATE) + sweep(p, p, 0.35, 0.12) for i, p in enumerate(pitches)))


def save(name: str, samples: Sequence[float], folder: Path = ASSETS) -> None:
    scale = 0.8 * 32767 / max(map(abs, samples))
    with wave.open(str(folder / f"{name}.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(b"".join(struct.pack("<h", round(sample * scale)) for sample in samples))


def main() -> None:
    save("shot", sweep(1300, 280, 0.1))
    save("hit", together(sweep(520, 300, 0.06), noise(5000, 1500, 0.04)))
    save("burst", together(noise(3500, 200, 0.35), sweep(180, 50, 0.25, 0)))
    save("lunge", sweep(260, 900, 0.18, 0.15))
    save("hurt", together(noise(2500, 150, 0.5), sweep(330, 60, 0.5)))
    save("death", together(noise(4000, 60, 1.4), sweep(240, 30, 1.3)))
    save("start", notes([392, 523.25, 783.99], 0.06))
    save("wave", notes([440, 554.37, 659.26, 880], 0.09))
    save("coin", notes([987.77, 1318.51], 0.07), FIRST_EXAMPLE)


if __name__ == "__main__":
    main()
