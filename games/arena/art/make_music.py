#!/usr/bin/env python3
"""Composes Arena's three loops. It needs Python, and SoX to encode them."""

import subprocess
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path

from synth import ASSETS, RATE, Sound, hertz, noise, saws, sweep, together, write_wav

# A chord is a root and whether it is minor. A tune has a note for each eighth: 0 holds the one before.
Chord = tuple[int, bool]
A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR = (45, True), (41, False), (48, False), (43, False)
D_MINOR, E_MAJOR, B_FLAT = (50, True), (40, False), (46, False)

KICK = together(sweep(150, 42, 0.2, 0), sweep(600, 90, 0.02, 0))
SNARE = together(noise(7000, 2500, 0.16), sweep(220, 160, 0.1, 0))
HAT = [b - a for a, b in pairwise([0.0, *noise(12000, 12000, 0.04)])]
note = cache(saws)


class Loop:
    """Bars of sixteen steps. What rings on past the end comes round to the start, so there is no seam."""

    def __init__(self, tempo: int, bars: int) -> None:
        self.step = round(RATE * 15 / tempo)
        self.sides = [[0.0] * (self.step * 16 * bars) for _ in range(2)]

    def seconds(self, steps: float) -> float:
        return steps * self.step / RATE

    def play(self, step: int, sound: Sound, gain: float, pan: float = 0) -> None:
        for side, level in zip(self.sides, (gain * (1 - pan), gain * (1 + pan)), strict=True):
            for i, sample in enumerate(sound, step * self.step % len(side) - len(side)):
                side[i] += sample * level

    def echo(self, step: int, sound: Sound, gain: float) -> None:
        for repeat, pan in enumerate((0, -0.7, 0.7)):
            self.play(step + 3 * repeat, sound, gain * 0.42**repeat, pan)

    def beat(self, bar: int, pattern: str, sound: Sound, gain: float, pan: float = 0) -> None:
        for step, mark in enumerate(pattern):
            if mark != ".":
                self.play(16 * bar + step, sound, gain if mark == "X" else gain / 2, pan)

    def pad(self, bar: int, chord: Chord, gain: float) -> None:
        for pitch, pan in zip(triad(chord), (-0.6, 0, 0.6), strict=True):
            self.play(16 * bar, note(hertz(pitch + 12), self.seconds(20), 1300, 600, 0.35), gain, pan)

    def bass(self, bar: int, chord: Chord, pattern: str, gain: float) -> None:
        for step, mark in enumerate(pattern):
            if mark != ".":
                pitch = chord[0] - (12 if mark == "x" else 0)
                self.play(16 * bar + step, note(hertz(pitch), self.seconds(1.2), 1500, 220), gain)

    def arpeggio(self, bar: int, chord: Chord, order: str, gain: float) -> None:
        for step, mark in enumerate(order):
            if mark != ".":
                pitch = triad(chord)[int(mark) % 3] + 24 + 12 * (int(mark) // 3)
                self.echo(16 * bar + step, note(hertz(pitch), self.seconds(1.3), 3600, 500), gain)

    def tune(self, bar: int, pitches: list[int], gain: float) -> None:
        starts = [i for i, pitch in enumerate(pitches) if pitch]
        for start, end in pairwise([*starts, len(pitches)]):
            self.echo(
                16 * bar + 2 * start, note(hertz(pitches[start]), self.seconds(2 * (end - start)), 3800, 1400), gain
            )

    def save(self, name: str, peak: float) -> None:
        (ASSETS / "music").mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder) / "plain.wav"
            write_wav(plain, peak, *self.sides)
            subprocess.run(["sox", "-R", plain, "-C", "0", ASSETS / f"music/{name}.ogg"], check=True)


def triad(chord: Chord) -> list[int]:
    root, minor = chord
    return [root, root + (3 if minor else 4), root + 7]


def menu() -> None:
    loop = Loop(tempo=92, bars=8)
    for bar, chord in enumerate([A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR, A_MINOR, F_MAJOR, D_MINOR, E_MAJOR]):
        loop.pad(bar, chord, 0.3)
        loop.bass(bar, chord, "x.....x...x.....", 0.6)
        loop.arpeggio(bar, chord, "0.2.3.2.4.2.3.1.", 0.3)
        loop.beat(bar, "X.........x.....", KICK, 0.35)
        loop.beat(bar, "....x.......x..." if bar >= 4 else "", HAT, 0.06, 0.3)
    loop.save("menu", 0.4)


def battle() -> None:
    loop = Loop(tempo=132, bars=24)
    verse = [A_MINOR, A_MINOR, F_MAJOR, G_MAJOR] * 2
    chorus = [A_MINOR, F_MAJOR, C_MAJOR, G_MAJOR, A_MINOR, F_MAJOR, D_MINOR, E_MAJOR]
    for bar, chord in enumerate(verse + chorus + chorus):
        loop.beat(bar, "X...X...X...X..." if not 16 <= bar < 20 else "X.........X.....", KICK, 0.7)
        loop.beat(bar, "....X...x.x.XxXX" if bar % 8 == 7 else "....X.......X...", SNARE, 0.16)
        loop.beat(bar, "..X...X...X...Xx" if bar < 8 else "x.Xxx.Xxx.Xxx.Xx", HAT, 0.05, 0.3)
        loop.bass(bar, chord, ".xXx.xXx.xXx.xXX", 0.6)
        loop.pad(bar, chord, 0.12 if bar < 16 else 0.2)
        if not 8 <= bar < 16:
            loop.arpeggio(bar, chord, "0..2..3.0..2..4." if bar < 8 else "0232423202324543", 0.24)
    call = [76, 0, 0, 74, 72, 0, 69, 0, 72, 0, 0, 74, 77, 0, 76, 74]
    loop.tune(8, [*call, 76, 0, 0, 79, 76, 0, 72, 0, 74, 0, 0, 0, 71, 0, 74, 0], 0.32)
    loop.tune(12, [*call, 77, 0, 0, 81, 77, 0, 74, 0, 76, 0, 0, 0, 80, 0, 83, 0], 0.32)
    loop.save("battle", 0.45)


def boss() -> None:
    loop = Loop(tempo=152, bars=8)
    for bar, chord in enumerate([A_MINOR, B_FLAT, A_MINOR, B_FLAT, D_MINOR, B_FLAT, F_MAJOR, E_MAJOR]):
        loop.beat(bar, "X..XX...X..XX.X.", KICK, 0.7)
        loop.beat(bar, "....X...XxXxXXXX" if bar == 7 else "....X.......X..x", SNARE, 0.2)
        loop.beat(bar, "XxXxXxXxXxXxXxXx", HAT, 0.045, -0.3)
        loop.bass(bar, chord, "xxXxxXxxXxxXxxXX", 0.65)
        loop.pad(bar, chord, 0.18)
        loop.arpeggio(bar, chord, "3.03.03.4.04.032", 0.28)
    loop.save("boss", 0.48)


if __name__ == "__main__":
    for piece in (menu, battle, boss):
        piece()
