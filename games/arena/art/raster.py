"""Pictures from distances to outlines, in pixels, with the origin in the middle."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

Point = tuple[float, float]
Rgba = tuple[float, float, float, float]
Shape = Callable[[float, float], float]  # the distance to an outline, negative inside
Paint = Callable[[float, float], Rgba]

WHITE: Rgba = (1, 1, 1, 1)


def color(text: str) -> Rgba:
    return (int(text[1:3], 16) / 255, int(text[3:5], 16) / 255, int(text[5:7], 16) / 255, 1)


def blend(a: Rgba, b: Rgba, amount: float) -> Rgba:
    red, green, blue, alpha = (x + (y - x) * amount for x, y in zip(a, b, strict=True))
    return (red, green, blue, alpha)


def disc(radius: float, at: Point = (0, 0)) -> Shape:
    return lambda x, y: math.hypot(x - at[0], y - at[1]) - radius


def path(*points: Point) -> Shape:
    """An open line, which has no inside."""
    edges = [(ax, ay, bx - ax, by - ay, (bx - ax) ** 2 + (by - ay) ** 2) for (ax, ay), (bx, by) in pairwise(points)]

    def distance(x: float, y: float) -> float:
        nearest = math.inf
        for ax, ay, dx, dy, square in edges:
            along = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / square))
            nearest = min(nearest, math.hypot(x - ax - along * dx, y - ay - along * dy))
        return nearest

    return distance


def polygon(*points: Point) -> Shape:
    rim, edges = path(*points, points[0]), list(pairwise([*points, points[0]]))

    def distance(x: float, y: float) -> float:
        crossings = sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges
        )
        return -rim(x, y) if crossings % 2 else rim(x, y)

    return distance


def mirrored(*upper: Point) -> Shape:
    """A polygon that points to the right, from its upper half."""
    return polygon(*upper, *((x, -y) for x, y in reversed(upper) if y != 0))


def polar(radius: float, degrees: float) -> Point:
    return (radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)))


def star(corners: int, *radii: float, turn: float = 0) -> Shape:
    """A regular polygon, or with more radii a star."""
    count = corners * len(radii)
    return polygon(*(polar(radii[i % len(radii)], turn + 360 * i / count) for i in range(count)))


def arc(radius: float, start: float, end: float) -> Shape:
    return path(*(polar(radius, start + (end - start) * i / 10) for i in range(11)))


def fill(shape: Shape, ink: Rgba) -> Paint:
    return lambda x, y: (ink[0], ink[1], ink[2], ink[3] * min(1, max(0, 0.5 - shape(x, y) / 1.5)))


def neon(shape: Shape, ink: Rgba, width: float = 4.5, halo: float = 11, body: float = 0.2) -> Paint:
    """A tube of light with a pale core and a halo. What it encloses is a dark shade of it."""
    dark, core = blend((0, 0, 0, 1), ink, body), blend(ink, WHITE, 0.6)

    def pixel(x: float, y: float) -> Rgba:
        distance = shape(x, y)
        beyond = abs(distance) - width / 2
        if beyond < -0.75:
            return blend(ink, core, min(1, (-beyond - 0.75) / (width * 0.3)))
        light = max(0.5 - beyond / 1.5, 0.5 * max(0, 1 - max(0, beyond) / halo) ** 2)
        return blend(dark, ink, light) if distance < 0 and body else (ink[0], ink[1], ink[2], light)

    return pixel


def layered(coats: Sequence[Paint], x: float, y: float) -> Rgba:
    r = g = b = a = 0.0
    for coat in coats:
        red, green, blue, cover = coat(x, y)
        r, g, b, a = r + (red - r) * cover, g + (green - g) * cover, b + (blue - b) * cover, a + (1 - a) * cover
    return (r / a, g / a, b / a, a) if a > 0.002 else (0, 0, 0, 0)


def save(file: Path, width: int, height: int, *coats: Paint) -> None:
    rows = bytearray()
    for row in range(height):
        rows.append(0)  # no filter
        for column in range(width):
            rows.extend(round(255 * part) for part in layered(coats, column + 0.5 - width / 2, row + 0.5 - height / 2))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + body)
