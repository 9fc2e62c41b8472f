"""Scenery that is larger than a tile. The maps place it as tile objects."""

import math

from pixels import Picture, dither, noise
from terrain import masonry


def foliage(picture: Picture, clumps: list[tuple[int, int, int]]) -> Picture:
    for seed, (cx, cy, radius) in enumerate(clumps):
        for color, size, lift in (("d", 1, 0), ("G", 0.8, 0.16), ("g", 0.42, 0.42)):
            for i in range(22):
                angle, reach = noise(i, seed) * math.tau, noise(i, seed, 1) ** 0.5 * radius * size * 0.85
                x, y = cx + reach * math.cos(angle) + lift * 6, cy + reach * math.sin(angle) * 0.7 - lift * radius
                picture.disc(x, y, 1.2 + radius * size / 4.5, color)
    return picture


def tree() -> Picture:
    picture = Picture(88, 104)
    for y in range(36, 104):
        half, x = 4 + max(0, y - 92) ** 2 // 24, 44 + int(2 * math.sin(y / 11))
        picture.rect(x - half, y, half * 2, 1, "B").rect(x + 1, y, half - 2, 1, "b" if noise(y // 3, 0) > 0.2 else "B")
    for i in range(18):
        picture.rect(42 - i, 70 - i, 3, 3, "B").rect(45 + i, 62 - i * 2 // 3, 3, 3, "B")
    return foliage(picture, [(21, 48, 16), (67, 44, 16), (29, 28, 17), (58, 24, 17), (44, 38, 18), (44, 17, 13)])


def window(glass: str) -> Picture:
    picture = Picture(18, 20).rect(1, 0, 16, 18, "B").rect(0, 18, 18, 2, "t")
    picture.paint(lambda x, y: dither(glass, y / 16, x, y) if 3 <= x < 15 and 2 <= y < 17 else ".")
    return picture.rect(8, 0, 2, 18, "B").rect(1, 8, 16, 1, "B")


def door() -> Picture:
    picture = (
        Picture(20, 30).disc(10, 10, 10, "B").rect(0, 10, 20, 20, "B").disc(10, 10, 8, "b").rect(2, 10, 16, 20, "b")
    )
    for x in (5, 10, 14):
        picture.rect(x, 4, 1, 26, "B")
    return picture.rect(2, 11, 7, 1, "4").rect(2, 23, 7, 1, "4").rect(15, 17, 2, 2, "y")


def cottage() -> Picture:
    def thatch(x: int, y: int) -> str:
        if not 12 <= y < 46 + x // 3 % 2 or abs(x - 47.5) > 24 + (y - 12) * 0.72:
            return "."
        row = (y - 12) // 6
        return (
            "B"
            if (y - 12) % 6 == 5 or (x + row * 4) % 8 == 0
            else "r"
            if (y - 12) % 6 == 0 or noise((x + row * 4) // 8, row) > 0.7
            else "R"
        )

    picture = Picture(96, 88).paint(lambda x, y: masonry(x, y, "2345") if 62 <= x < 74 and 2 <= y < 20 else ".")
    picture.rect(60, 1, 16, 2, "5").rect(8, 44, 80, 44, "s").rect(8, 44, 80, 7, "t")
    picture.paint(lambda x, y: masonry(x, y, "2345") if 7 <= x < 89 and y >= 80 else ".")
    for x in (8, 33, 60, 85):
        picture.rect(x, 44, 3, 36, "b")
    picture.stamp(window("oy"), 13, 55).stamp(window("oy"), 65, 55).stamp(door(), 38, 58).paint(thatch)
    return picture.disc(48, 30, 7, "B").disc(48, 30, 5, "o").rect(47, 24, 2, 12, "B").outlined()


def fireplace() -> Picture:
    picture = Picture(48, 80).paint(lambda x, y: masonry(x, y, "2345") if y > 42 or 8 <= x < 40 else ".")
    picture.disc(24, 66, 14, "k").rect(10, 66, 28, 14, "k").rect(0, 42, 48, 3, "t").rect(0, 45, 48, 1, "B")
    picture.rect(15, 77, 18, 3, "b").rect(19, 75, 11, 2, "B").rect(3, 36, 3, 6, "w").rect(41, 37, 5, 5, "C")
    return picture.disc(24, 26, 9, "b").disc(24, 26, 7, "w").rect(23, 20, 2, 7, "k")  # a clock that stopped at twelve


def shelf() -> Picture:
    picture = Picture(30, 44).rect(0, 0, 30, 44, "b").rect(0, 0, 30, 1, "t")
    for top in (3, 16, 29):
        picture.rect(2, top, 26, 11, "k")
        for i in range(8):
            height = 6 + int(noise(i, top) * 5)
            picture.rect(3 + i * 3, top + 11 - height, 2 + i % 2, height, "rnGPtCs."[int(noise(i, top, 1) * 7)])
    return picture


def table() -> Picture:
    picture = (
        Picture(32, 22).rect(3, 11, 2, 11, "b").rect(27, 11, 2, 11, "b").rect(0, 10, 32, 2, "t").rect(7, 10, 18, 6, "w")
    )
    return picture.disc(13, 7, 3.6, "C").rect(16, 5, 3, 1, "C").rect(12, 2, 2, 1, "c").rect(22, 7, 3, 3, "p").outlined()


def crystals() -> Picture:
    picture = Picture(26, 24)
    for base, height, lean in ((8, 13, -0.35), (18, 15, 0.3), (13, 23, 0.0)):
        for row in range(height):
            half, x = min(3, (height - row + 1) // 2), int(base + lean * row)
            picture.rect(x - half, 23 - row, half, 1, "C").rect(x, 23 - row, half, 1, "c").rect(x, 23 - row, 1, 1, "w")
    return picture


def cog() -> Picture:
    def paint(x: int, y: int) -> str:
        reach, angle = math.hypot(x - 23.5, y - 23.5), math.atan2(y - 23.5, x - 23.5)
        rim = 14 < reach < (23.5 if math.cos(angle * 12) > 0 else 19)
        spoke = reach <= 14 and abs(math.sin(angle * 3)) * reach < 5
        return "B" if reach < 2.5 else "." if not (rim or spoke or reach < 6) else "t" if 16.5 < reach < 18 else "b"

    return Picture(48, 48).paint(paint).outlined("B")


def beacon() -> Picture:
    picture = Picture(48, 96).paint(
        lambda x, y: masonry(x, y, "2345") if y >= 60 and abs(x - 23.5) < 13 + (y > 87) * 6 else "."
    )
    picture.rect(7, 22, 34, 34, "o").paint(
        lambda x, y: dither("nC", (x + y) % 30 / 40, x, y) if 9 <= x < 39 and 24 <= y < 54 else "."
    )
    picture.rect(16, 22, 1, 34, "y").rect(31, 22, 1, 34, "y").rect(3, 56, 42, 4, "o").rect(3, 56, 42, 1, "y").rect(
        22, 46, 4, 8, "k"
    )
    for row in range(16):
        picture.rect(22 - row * 5 // 4, 7 + row, 4 + row * 5 // 4 * 2, 1, "y" if row % 5 == 0 else "o")
    return picture.disc(24, 5, 3, "y").disc(24, 73, 8, "o").disc(24, 73, 6.5, "w").rect(23, 68, 2, 6, "k").outlined()


def banner() -> Picture:
    picture = Picture(16, 32).paint(lambda x, y: "R" if 2 <= x < 14 and y < 25 + abs(x - 7.5) else ".")
    return picture.rect(0, 0, 16, 2, "t").rect(3, 2, 1, 25, "r").disc(8, 13, 4, "o").disc(8, 13, 2.5, "y")


def belfry() -> Picture:
    picture = Picture(28, 30).rect(3, 4, 2, 26, "b").rect(23, 4, 2, 26, "b").rect(1, 4, 26, 2, "t")
    return picture.rect(3, 2, 22, 2, "R").rect(7, 1, 14, 1, "r").outlined()


def signpost() -> Picture:
    picture = Picture(16, 16).rect(7, 2, 2, 14, "b").rect(1, 3, 14, 8, "t").rect(1, 10, 14, 1, "b")
    return picture.rect(3, 5, 10, 1, "B").rect(3, 7, 7, 1, "B").outlined()


def all_props() -> dict[str, Picture]:
    pictures = {
        draw.__name__: draw()
        for draw in (tree, door, cottage, fireplace, shelf, table, crystals, cog, beacon, banner, belfry, signpost)
    }
    return pictures | {"bush": foliage(Picture(40, 18), [(12, 14, 9), (27, 13, 10)]), "window": window("1n")}
