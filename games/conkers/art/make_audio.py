#!/usr/bin/env python3
"""Makes the sounds and music of Conkers with Arena's synthesiser. It needs Python, and SoX to encode the music."""

import math
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

GAME = Path(__file__).resolve().parent.parent
sys.path.append(str(GAME.parent / "arena/art"))

from synth import RATE, Sound, halved, hertz, later, noise, saws, sweep, together, write_wav  # noqa: E402


def flutter(sound: Sound, start: float, end: float) -> Sound:
    """Chops a sound, at a rate in hertz that glides."""
    turns = [i / RATE * (start + (end - start) * i / len(sound) / 2) for i in range(len(sound))]
    return [sample * (0.5 + 0.5 * math.sin(math.tau * turn)) for sample, turn in zip(sound, turns, strict=True)]


def swell(sound: Sound) -> Sound:
    return [sample * min(1, 3 * i / len(sound)) for i, sample in enumerate(sound)]


@cache
def marimba(note: int, seconds: float = 0.35) -> Sound:
    knock = [sample / 4 for sample in sweep(hertz(note + 24), hertz(note + 24), 0.05, 0)]
    return together(sweep(hertz(note), hertz(note), seconds, 0.06), knock)


@cache
def brass(note: int, seconds: float) -> Sound:
    return saws(hertz(note), seconds, hertz(note) * 7, hertz(note) * 3, 0.02)


def wasps() -> Sound:
    """One second in which every wave fits a whole number of times, so it loops."""
    voices = ((171, 3), (186, 5), (203, 7))
    phases = [[math.tau * f * i / RATE + 2 * math.sin(math.tau * w * i / RATE) for f, w in voices] for i in range(RATE)]
    return [sum(math.sin(k * phase) / k for phase in now for k in range(1, 7)) for now in phases]


def effects() -> None:
    call = (
        (0, 60, 0.14),
        (0.16, 60, 0.14),
        (0.32, 60, 0.14),
        (0.48, 65, 0.45),
        (0.96, 64, 0.2),
        (1.2, 65, 0.2),
        (1.44, 69, 1.1),
    )
    # Each with its peak, which is the whole mix: the more often a sound is heard, the quieter it is.
    sounds: dict[str, tuple[float, Sound]] = {
        "whirl": (0.08, swell(noise(500, 1600, 0.16))),
        "throw": (0.22, together(swell(noise(5000, 700, 0.24)), swell(sweep(900, 300, 0.2, 0)))),
        "clack": (0.36, together(sweep(1500, 1400, 0.05, 0.2), sweep(2350, 2300, 0.03, 0), noise(7000, 3000, 0.015))),
        "thud": (0.25, together(sweep(210, 120, 0.09, 0.2), noise(1500, 300, 0.05))),
        "bonk": (0.4, together(sweep(420, 110, 0.2, 0.25), noise(4000, 500, 0.04))),
        "squeak": (0.2, together(sweep(800, 1500, 0.09, 0.3), later(0.07, sweep(1500, 950, 0.13, 0.3)))),
        "pop": (0.52, together(noise(12000, 1200, 0.09), sweep(260, 60, 0.2, 0))),
        "deflate": (0.3, later(0.08, flutter(sweep(210, 560, 1.3, 0.9), 22, 48))),
        "boing": (0.24, flutter(sweep(260, 700, 0.26, 0.2), 30, 22)),
        "splash": (0.2, together(swell(noise(4500, 700, 0.3)), sweep(250, 620, 0.1, 0))),
        "crack": (0.24, together(*(later(i * 0.035, noise(6000, 900, 0.05)) for i in range(3)))),
        "puff": (0.3, swell(noise(1600, 350, 0.35))),
        "wasps": (0.14, wasps()),
        "count": (0.3, marimba(72, 0.2)),
        "go": (0.4, together(marimba(77, 0.6), marimba(84, 0.6), brass(65, 0.4))),
        "win": (0.4, together(*(later(i * 0.08, marimba(note, 0.5)) for i, note in enumerate((72, 77, 81, 84))))),
        "fanfare": (
            0.55,
            together(*(later(at, brass(note + up, length)) for at, note, length in call for up in (-12, 0, 12))),
        ),
        "move": (0.12, marimba(79, 0.06)),
        "press": (0.22, together(marimba(77, 0.1), later(0.05, marimba(84, 0.12)))),
    }
    for name, (peak, sound) in sounds.items():
        long = len(sound) > RATE // 3
        write_wav(GAME / f"assets/{name}.wav", peak, halved(sound) if long else sound, rate=RATE // 2 if long else RATE)


# A chord is its bass note and its triad.
CHORDS = {
    "F": (41, 57, 60, 65),
    "C": (48, 55, 58, 64),
    "B": (46, 58, 62, 65),
    "d": (50, 57, 62, 65),
    "g": (43, 58, 62, 67),
}


def band(name: str, tempo: int, pattern: str, chords: str, tune: str, peak: float) -> None:
    """An oom-pah band. A bar has a step for each letter of `pattern`: the root, the fifth, a chord or a rest."""
    step = round(RATE * 60 / tempo)
    sides = [[0.0] * (step * len(pattern) * len(chords)) for _ in range(2)]
    brush = noise(7000, 4000, 0.05)

    def play(at: int, sound: Sound, gain: float, pan: float = 0) -> None:
        for side, level in zip(sides, (gain * (1 - pan), gain * (1 + pan)), strict=True):
            for i, sample in enumerate(sound, at * step - len(side)):  # what rings past the end comes round
                side[i] += sample * level

    for at, (chord, part) in enumerate((chord, part) for chord in chords for part in pattern):
        root, *triad = CHORDS[chord]
        if part in "rf":
            play(at, brass(root - (5 if part == "f" else 0), 0.22), 0.8)
        if part == "c":
            play(at, brush, 0.04, 0.4)
            for note in triad:
                play(at, brass(note, 0.1), 0.16, -0.4)
    notes = tune.split()
    assert len(notes) == len(pattern) * len(chords), name
    for at, written in enumerate(notes):
        if written != ".":
            play(at, marimba(int(written)), 0.4, 0.2)
    (GAME / "assets/music").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        write_wav(Path(folder) / "plain.wav", peak, *sides)
        subprocess.run(
            ["sox", "-R", Path(folder) / "plain.wav", "-C", "0", GAME / f"assets/music/{name}.ogg"], check=True
        )


def music() -> None:
    call = "72 . 77 . 81 79 77 .   76 77 79 . 72 . . .   70 . 76 . 79 77 76 .   77 79 81 . 77 . . . "
    answer = "74 . 77 . 82 81 79 .   81 . 77 . 72 . 77 81   79 77 76 74 72 74 76 79   77 . 81 . 77 . . . "
    trio = "74 77 81 . 81 . 81 .   82 81 79 . 74 . . .   72 76 79 . 79 . 79 .   81 79 77 . 72 . . . "
    close = "74 77 82 . 86 . 82 .   84 . 81 . 77 . 81 .   79 . 84 82 81 79 76 72   77 . . . 77 . . . "
    band(
        "polka", 300, "rcfcrcfc", "FCCFBFCF" + "dgCFBFCF" + "FCCFBFCF", call + answer + trio + close + call + close, 0.3
    )
    waltz = "72 . 77  81 . .  79 77 76  79 . .  70 . 76  79 . .  77 76 74  72 . . "
    waltz += "72 . 77  81 . 84  82 81 79  74 . .  72 77 81  79 . 76  77 . .  . . . "
    band("waltz", 168, "rcc", "FFCCCCBF" + "FFggFCFF", waltz, 0.3)


if __name__ == "__main__":
    effects()
    music()
