#!/usr/bin/env python3
"""Draws the sprites of Arena and of the first example, from distances to their outlines. It needs only Python."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

Point = tuple[float, float]
Rgba = tuple[float, float, float, float]
Shape = Callable[[float, float], float]  # the distance to an outline, negative inside
Coat = tuple[Shape, Rgba]

PIXELS_PER_UNIT = 3
ASSETS = Path(__file__).resolve().parent.parent / "assets"
FIRST_EXAMPLE = ASSETS.parents[2] / "examples/catch/assets"
WHITE: Rgba = (1, 1, 1, 1)


def disc(radius: float, at: Point = (0, 0)) -> Shape:
    return lambda x, y: math.hypot(x - at[0], y - at[1]) - radius


def polygon(points: Sequence[Point]) -> Shape:
    def distance(x: float, y: float) -> float:
        nearest, inside = math.inf, False
        for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]], strict=True):
            dx, dy = bx - ax, by - ay
            along = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
            nearest = min(nearest, math.hypot(x - ax - along * dx, y - ay - along * dy))
            if (ay > y) != (by > y) and x < ax + (y - ay) * dx / dy:
                inside = not inside
        return -nearest if inside else nearest

    return distance


def star(corners: int, *radii: float) -> Shape:
    """A regular polygon, or with two radii a star."""
    count = corners * len(radii)
    turns = [(math.tau * i / count, radii[i % len(radii)]) for i in range(count)]
    return polygon([(r * math.cos(a), r * math.sin(a)) for a, r in turns])


def outline(shape: Shape, width: float) -> Shape:
    return lambda x, y: abs(shape(x, y)) - width / 2


def neon(shape: Shape, color: Rgba = WHITE, width: float = 1.5) -> list[Coat]:
    """A dark body with a bright rim. The game tints the white ones."""
    r, g, b, _ = color
    return [(shape, (r * 0.22, g * 0.22, b * 0.22, 1)), (outline(shape, width), color)]


def paint(coats: Sequence[Coat]) -> Callable[[float, float], Rgba]:
    def pixel(x: float, y: float) -> Rgba:
        r = g = b = a = 0.0
        for shape, color in coats:
            cover = color[3] * min(1, max(0, 0.5 - shape(x, y) * PIXELS_PER_UNIT / 1.5))
            r, g, b, a = (old + (new - old) * cover for old, new in zip((r, g, b, a), (*color[:3], 1), strict=True))
        return (r / a, g / a, b / a, a) if a else (0, 0, 0, 0)

    return pixel


def save(name: str, width: int, height: int, pixel: Callable[[float, float], Rgba], folder: Path = ASSETS) -> None:
    """Writes a PNG that is this many units across, with the origin in its middle."""
    columns, lines = width * PIXELS_PER_UNIT, height * PIXELS_PER_UNIT
    rows = bytearray()
    for row in range(lines):
        rows.append(0)  # no filter
        for column in range(columns):
            color = pixel((column + 0.5) / PIXELS_PER_UNIT - width / 2, (row + 0.5) / PIXELS_PER_UNIT - height / 2)
            rows.extend(round(255 * channel) for channel in color)

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", columns, lines, 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    (folder / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def main() -> None:
    hull = polygon([(11, 0), (-8, 8), (-4, 0), (-8, -8)])
    save("ship", 26, 22, paint([*neon(hull, (0.36, 0.91, 1, 1)), (disc(1.8, (1, 0)), WHITE)]))
    save("drone", 22, 22, paint([*neon(star(4, 9)), (star(4, 3.2), WHITE)]))
    save("dart", 24, 20, paint([*neon(polygon([(10, 0), (-2, 4), (-8, 7), (-5, 0), (-8, -7), (-2, -4)]))]))
    save("brute", 34, 34, paint([*neon(star(6, 15), width=2), *neon(star(3, 9, 4.5)), (disc(1.8), WHITE)]))
    save("mite", 16, 16, paint(neon(star(3, 6.5, 2.8), width=1.2)))

    bolt = polygon([(6, 0), (3, 2), (-7, 0), (3, -2)])
    save("bullet", 16, 6, paint([(bolt, (1, 0.82, 0.4, 1)), (disc(1.3, (2.5, 0)), WHITE)]))
    steel: Rgba = (0.42, 0.55, 1, 1)
    save("pillar", 44, 44, paint([*neon(disc(19.2), steel), (outline(star(8, 12), 0.9), (0.2, 0.28, 0.62, 1))]))
    save("glow", 32, 32, lambda x, y: (1, 1, 1, max(0, 1 - math.hypot(x, y) / 16) ** 2))

    saucer = [(disc(3.5), (0.36, 0.7, 1, 1)), (disc(2.5), (0.13, 0.3, 0.6, 1)), (disc(1.3), WHITE)]
    save("ship", 8, 8, paint(saucer), FIRST_EXAMPLE)
    save("coin", 5, 5, paint([(disc(2.1), (0.85, 0.6, 0.1, 1)), (disc(1.5), (1, 0.86, 0.3, 1))]), FIRST_EXAMPLE)


if __name__ == "__main__":
    main()
