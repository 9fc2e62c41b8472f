"""Five loops, all on one lullaby. The toolchain's `sndfile-convert` turns each into Ogg Vorbis."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from instruments import BELL, FLUTE, HARP, MUSIC_BOX, RATE, Partials, Samples, hiss, mix, note, write_wav
from pixels import ASSETS

MINOR, DORIAN, MAJOR = (0, 2, 3, 5, 7, 8, 10), (0, 2, 3, 5, 7, 9, 10), (0, 2, 4, 5, 7, 9, 11)

# A bar is six quavers. A digit is a step of the scale, from 0; "-" holds the note and "." is a rest.
LULLABY = "4--2-4 7--6-4 5--4-2 4----. 3--2-3 5--4-2 1--2-1 0----."
ANSWER = "7-89-7 8--6-4 5-67-5 6--4-. 5-43-5 4-32-4 3-21-1 0----."
WALK = "0-24-4 5-43-. 2-46-6 7-64-. 7-65-3 4-32-0 1-23-1 0--..."
CHORDS = {LULLABY: (0, 0, 5, 2, 3, 5, 4, 0), ANSWER: (5, 6, 3, 2, 3, 0, 4, 0), WALK: (0, 3, 2, 0, 3, 0, 4, 0)}


@dataclass(frozen=True)
class Piece:
    tunes: tuple[str, ...]
    scale: tuple[int, ...]
    quaver: float  # seconds
    lead: Partials
    figure: str  # what the harp plays in each bar, as steps above the chord's root
    ticking: bool = False

    def pitch(self, step: int) -> int:
        return 62 + step // 7 * 12 + self.scale[step % 7]


PIECES = {
    "hearth": Piece((LULLABY, ANSWER), MINOR, 0.3, MUSIC_BOX, "0.4.7."),
    "wood": Piece((WALK, LULLABY, WALK, ANSWER), DORIAN, 0.21, FLUTE, "047974"),
    "cave": Piece((LULLABY, ANSWER), MINOR, 0.4, BELL, "0..4.9"),
    "tower": Piece((LULLABY, ANSWER, WALK, ANSWER), MINOR, 0.18, HARP, "074947", ticking=True),
    "dawn": Piece((LULLABY, ANSWER), MAJOR, 0.26, FLUTE, "047947"),
}


def perform(piece: Piece) -> list[Samples]:
    lead: list[tuple[float, float, Samples]] = []
    backing: list[tuple[float, float, Samples]] = []
    bars = [bar for tune in piece.tunes for bar in zip(tune.split(), CHORDS[tune], strict=True)]
    for number, (bar, root) in enumerate(bars):
        start = number * 6 * piece.quaver
        backing.append((start, 0.45, note(FLUTE, piece.pitch(root) - 24, 6 * piece.quaver, 0.03)))
        for i, (sung, plucked) in enumerate(zip(bar, piece.figure, strict=True)):
            time = start + i * piece.quaver
            if sung.isdigit():
                held = (len(bar) - i - len(bar[i + 1 :].lstrip("-"))) * piece.quaver
                length, attack = (held, 0.04) if piece.lead is FLUTE else (held + 0.8, 0.004)
                lead.append((time, 0.5, note(piece.lead, piece.pitch(int(sung)) + 12, length, attack)))
            if plucked.isdigit():
                backing.append((time, 0.28, note(HARP, piece.pitch(root + int(plucked)) - 12, 0.9)))
            if piece.ticking:
                backing.append((time, 0.25 if i % 3 == 0 else 0.1, hiss(0.03, 0.9)))

    # Each side has an echo of its own, and whatever rings past the end is laid over the start.
    tune, rest, frames = mix(lead), mix(backing), round(len(bars) * 6 * piece.quaver * RATE)
    sides = [
        mix([(0, 1, tune), (delay * piece.quaver, 0.3, tune), (0, level, rest)])
        for delay, level in ((2, 1.1), (3, 0.9))
    ]
    return [[sum(side[i::frames]) for i in range(frames)] for side in sides]


def main() -> None:
    (ASSETS / "music").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, piece in PIECES.items():
            write_wav(wav := Path(folder, "piece.wav"), perform(piece), 1)
            subprocess.run(["sndfile-convert", "-vorbis", wav, ASSETS / "music" / f"{name}.ogg"], check=True)
