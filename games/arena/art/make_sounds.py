#!/usr/bin/env python3
"""Synthesises the sounds of Arena and of the first example. It needs only Python."""

from synth import ASSETS, RATE, Sound, halved, hertz, later, noise, saws, sweep, together, write_wav


def chime(notes: list[int], apart: float, ring: float = 0.35) -> Sound:
    return together(*(later(i * apart, sweep(hertz(n), hertz(n), ring, 0.12)) for i, n in enumerate(notes)))


def main() -> None:
    # Each with its peak, which is the whole mix: the more often a sound is heard, the quieter it is.
    sounds: dict[str, tuple[float, Sound]] = {
        "shot": (0.16, sweep(1300, 280, 0.1)),
        "scatter": (0.28, together(noise(6000, 500, 0.16), sweep(420, 110, 0.14))),
        "lance": (0.26, together(sweep(2400, 160, 0.25, 0.1), saws(110, 0.2, 5000, 300))),
        "seeker": (0.17, together(sweep(300, 760, 0.16, 0.15), noise(700, 2500, 0.16))),
        "hit": (0.15, together(sweep(520, 300, 0.06), noise(5000, 1500, 0.04))),
        "block": (0.13, together(sweep(2100, 2050, 0.09, 0), sweep(3170, 3100, 0.06, 0))),
        "burst": (0.34, together(noise(3500, 200, 0.3), sweep(180, 50, 0.25, 0))),
        "blast": (0.55, together(noise(2400, 80, 0.55), sweep(130, 32, 0.5, 0.15))),
        "lunge": (0.22, sweep(260, 900, 0.2, 0.15)),
        "volley": (0.18, together(sweep(620, 380, 0.12, 0.7), sweep(640, 395, 0.12, 0))),
        "brood": (0.22, together(*(later(i * 0.05, sweep(200 + 60 * i, 520, 0.08, 0)) for i in range(4)))),
        "portal": (0.16, saws(hertz(45), 0.55, 200, 3000, attack=0.3)),
        "alarm": (0.45, together(*(later(i * 0.45, saws(hertz(57 - i % 2 * 6), 0.42, 3000, 900)) for i in range(4)))),
        "boss_down": (0.8, together(*(later(i * 0.14, noise(4000, 50, 1.2)) for i in range(3)), sweep(160, 24, 1.5))),
        "dash": (0.3, together(noise(600, 7000, 0.22), sweep(180, 520, 0.16, 0))),
        "bomb": (0.75, together(noise(7000, 70, 0.9), sweep(110, 28, 0.9, 0.1), sweep(1800, 90, 0.3, 0))),
        "empty": (0.2, together(sweep(160, 150, 0.06, 0.8), later(0.08, sweep(120, 110, 0.07, 0.8)))),
        "hurt": (0.7, together(noise(2500, 150, 0.5), sweep(330, 60, 0.5))),
        "death": (0.8, together(noise(4000, 60, 1.6), sweep(240, 30, 1.5), sweep(900, 60, 1.2, 0))),
        "gem": (0.1, chime([81], 0, 0.09)),
        "multiplier": (0.25, chime([88, 93], 0.06, 0.2)),
        "weapon": (0.36, together(noise(4000, 900, 0.05), later(0.07, chime([57, 64, 69], 0.05, 0.2)))),
        "wave": (0.34, together(*(saws(hertz(note), 0.6, 4000, 400) for note in (45, 57, 64)))),
        "clear": (0.36, chime([69, 72, 76, 81], 0.08)),
        "upgrade": (0.36, together(chime([76, 81, 88], 0.05), sweep(220, 880, 0.25, 0))),
        "victory": (0.55, chime([57, 61, 64, 69, 73, 76, 81], 0.12, 0.8)),
        "pause": (0.24, chime([76, 69], 0.06, 0.14)),
        "focus": (0.14, sweep(880, 880, 0.04, 0.05)),
        "press": (0.24, chime([81, 88], 0.035, 0.09)),
    }
    for name, (peak, sound) in sounds.items():
        if len(sound) > RATE // 3:  # the long ones are dull, and most of the bytes
            write_wav(ASSETS / f"{name}.wav", peak, halved(sound), rate=RATE // 2)
        else:
            write_wav(ASSETS / f"{name}.wav", peak, sound)
    coin = together(sweep(987.77, 987.77, 0.35, 0.12), later(0.07, sweep(1318.51, 1318.51, 0.35, 0.12)))
    write_wav(ASSETS.parents[2] / "examples/catch/assets/coin.wav", 0.8, coin)


if __name__ == "__main__":
    main()
