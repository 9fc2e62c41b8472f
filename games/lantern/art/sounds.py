"""The sound effects, each with its peak level."""

from instruments import BELL, FLUTE, HARP, MUSIC_BOX, Partials, Samples, hiss, mix, note, write_wav
from pixels import ASSETS


def run(voice: Partials, pitches: tuple[int, ...], step: float, length: float) -> Samples:
    return mix([(i * step, 1, note(voice, pitch, length)) for i, pitch in enumerate(pitches)])


def main() -> None:
    effects = {
        "jump": (0.2, note(HARP, 60, 0.13, slide=12)),
        "land": (0.2, mix([(0, 1, hiss(0.08, 0.1)), (0, 1, note(FLUTE, 48, 0.07, slide=-10))])),
        "step": (0.06, hiss(0.04, 0.25)),
        "hurt": (0.45, mix([(0, 1, hiss(0.15, 0.5)), (0, 1, note(BELL, 62, 0.6, slide=-14))])),
        "stomp": (0.35, mix([(0, 1, hiss(0.05, 0.4)), (0, 1, note(HARP, 52, 0.16, slide=19))])),
        "spring": (0.35, note(HARP, 48, 0.35, slide=26)),
        "crack": (0.25, mix([(0, 1, hiss(0.05, 0.7)), (0.07, 0.7, hiss(0.05, 0.5)), (0.15, 0.8, hiss(0.35, 0.08))])),
        "bell": (0.5, note(BELL, 74, 1.8)),
        "gate": (0.3, mix([(0, 1, hiss(0.5, 0.03)), *((i * 0.055, 0.4, note(BELL, 50 + i, 0.06)) for i in range(6))])),
        "door": (0.3, mix([(0, 0.3, note(HARP, 55, 0.2, 0.05, 4)), (0.2, 1, hiss(0.14, 0.04))])),
        "lamp": (0.35, run(MUSIC_BOX, (69, 74, 81), 0.09, 0.8)),
        "firefly": (0.3, run(MUSIC_BOX, (81, 86, 88, 93), 0.05, 0.4)),
        "flame": (
            0.4,
            mix([(0, 1.5, hiss(1.4, 0.06, 0.5)), (0.3, 1, run(MUSIC_BOX, (62, 69, 74, 76, 81, 86), 0.15, 0.9))]),
        ),
        "rewind": (0.16, note(MUSIC_BOX, 69, 0.2)[::-1]),
        "tick": (0.13, note(MUSIC_BOX, 86, 0.04)),
        "pick": (0.2, run(MUSIC_BOX, (74, 81), 0.05, 0.15)),
        "gran": (0.17, run(FLUTE, (62, 65, 60, 62), 0.08, 0.07)),
        "pim": (0.17, run(FLUTE, (74, 72, 77, 79), 0.06, 0.05)),
        "owl": (0.2, mix([(0, 1, note(FLUTE, 67, 0.12, 0.03, -1)), (0.18, 1, note(FLUTE, 65, 0.3, 0.05, -2))])),
    }
    for name, (peak, samples) in effects.items():
        write_wav(ASSETS / "sfx" / f"{name}.wav", [samples], peak)
