"""The palette, and a small picture that can be painted and saved as a PNG."""

import struct
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"

# A colour is one character, so that a sprite can be written as rows of text. "." is clear.
PALETTE = {
    **{"k": 0x14101F, "1": 0x221C3A, "2": 0x2F2A52, "3": 0x433D6E, "4": 0x655F94, "5": 0x9A9CC8},  # night
    **{"w": 0xFFF4D6, "y": 0xFFD25E, "o": 0xF2933A, "r": 0xD1453B, "R": 0x8A2A3F},  # fire
    **{"s": 0xF7C59F, "t": 0xB87A4E, "b": 0x7D4B38, "B": 0x4A2C33},  # skin and wood
    **{"l": 0xA3D66B, "g": 0x4FA563, "G": 0x2C6B58, "d": 0x1D3F48},  # leaves
    **{"c": 0x8FE8E0, "C": 0x3F9FB8, "n": 0x2E5A8F, "p": 0xE58AA0, "P": 0x94548C},  # crystal and dawn
}


def noise(x: int, y: int, seed: int = 0) -> float:
    """A number from 0 to 1 that looks random, and is always the same for its arguments."""
    bits = (x * 374761393 + y * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 1274126177 & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


def dither(shades: str, amount: float, x: int, y: int) -> str:
    """One of `shades`, from the first at 0 to the last at 1, with a pattern where two meet."""
    order = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)
    place = amount * (len(shades) - 1) + 0.5 + (order[y % 4 * 4 + x % 4] / 16 - 0.5) * 0.45
    return shades[max(0, min(len(shades) - 1, int(place)))]


class Picture:
    """A grid of the palette's characters."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [["."] * width for _ in range(height)]

    @staticmethod
    def of(text: str) -> "Picture":
        """From rows of characters, with any white space between the rows."""
        rows = text.split()
        picture = Picture(max(map(len, rows)), len(rows))
        return picture.paint(lambda x, y: rows[y][x : x + 1] or ".")

    @staticmethod
    def sheet(frames: Iterable["Picture"], columns: int = 0) -> "Picture":
        """Frames of one size, side by side."""
        cells = list(frames)
        columns = columns or len(cells)
        width, height = cells[0].width, cells[0].height
        picture = Picture(width * columns, height * -(-len(cells) // columns))
        for i, cell in enumerate(cells):
            picture.stamp(cell, i % columns * width, i // columns * height)
        return picture

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "."

    def rect(self, left: int, top: int, width: int, height: int, color: str) -> "Picture":
        for y in range(max(top, 0), min(top + height, self.height)):
            for x in range(max(left, 0), min(left + width, self.width)):
                self.rows[y][x] = color
        return self

    def disc(self, cx: float, cy: float, radius: float, color: str) -> "Picture":
        for y in range(int(cy - radius) - 1, int(cy + radius) + 2):
            for x in range(int(cx - radius) - 1, int(cx + radius) + 2):
                if (x + 0.5 - cx) ** 2 + (y + 0.5 - cy) ** 2 <= radius**2:
                    self.rect(x, y, 1, 1, color)
        return self

    def paint(self, color_at: Callable[[int, int], str]) -> "Picture":
        """Asks for every pixel, and leaves those for which the answer is clear."""
        new = [[color_at(x, y) for x in range(self.width)] for y in range(self.height)]
        self.rows = [
            [a if b == "." else b for a, b in zip(*pair, strict=True)] for pair in zip(self.rows, new, strict=True)
        ]
        return self

    def stamp(self, other: "Picture", left: int, top: int) -> "Picture":
        for y, row in enumerate(other.rows):
            for x, color in enumerate(row):
                if color != ".":
                    self.rect(left + x, top + y, 1, 1, color)
        return self

    def recolored(self, old: str, new: str) -> "Picture":
        table = str.maketrans(old, new)
        return Picture(self.width, self.height).paint(lambda x, y: self.at(x, y).translate(table))

    def outlined(self, color: str = "k") -> "Picture":
        def beside_ink(x: int, y: int) -> bool:
            return any(self.at(x + dx, y + dy) != "." for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))

        return self.paint(lambda x, y: color if self.at(x, y) == "." and beside_ink(x, y) else ".")

    def save(self, name: str) -> None:
        codes = ".", *PALETTE
        index = {code: i for i, code in enumerate(codes)}
        colors = b"".join(PALETTE.get(code, 0).to_bytes(3) for code in codes)
        rows = [bytes(index[color] for color in row) for row in self.rows]
        write_png(name, rows, 3, [(b"PLTE", colors), (b"tRNS", b"\0")])


def write_png(name: str, rows: list[bytes], color_type: int, extra: list[tuple[bytes, bytes]]) -> None:
    """Writes `assets/NAME.png`, of palette indices (type 3) or of grey with alpha (type 4)."""
    width = len(rows[0]) // (2 if color_type == 4 else 1)
    chunks = [
        (b"IHDR", struct.pack(">2I5B", width, len(rows), 8, color_type, 0, 0, 0)),
        *extra,
        (b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows), 9)),
        (b"IEND", b""),
    ]
    path = ASSETS / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    body = (len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4) for kind, data in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(body))
