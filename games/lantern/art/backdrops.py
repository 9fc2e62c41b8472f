"""The layers that scroll behind the levels. All but the skies repeat from side to side."""

import math
from collections.abc import Callable

from pixels import Picture, dither, noise

WIDTH, HEIGHT = 480, 240


def wave(x: int, seed: int, *counts: int) -> float:
    """A wavy line between about -1 and 1 that meets itself after `WIDTH`."""
    return sum(math.sin(math.tau * (x * n / WIDTH + noise(n, seed))) / (i + 1.4) for i, n in enumerate(counts))


def sky(shades: str, stars: int) -> Picture:
    picture = Picture(WIDTH + 4, HEIGHT + 4).paint(lambda x, y: dither(shades, (y - 25) / 150, x, y))
    for i in range(stars):
        x, y = int(noise(i, 1) * WIDTH), int(noise(i, 2) ** 1.4 * 140)
        if i % 14 == 0:
            picture.rect(x - 1, y, 3, 1, "4").rect(x, y - 1, 1, 3, "4")
        picture.rect(x, y, 1, 1, "w" if i % 7 == 0 else "5" if i % 2 else "4")
    return picture


def with_moon(picture: Picture) -> Picture:
    picture.disc(362, 62, 17, "3").disc(362, 62, 15, "4").disc(362, 62, 13, "5").disc(363, 61, 12, "w")
    return picture.disc(358, 58, 2.5, "5").disc(367, 66, 3, "5").disc(366, 55, 1.3, "5").disc(358, 68, 1.3, "5")


def ridge(top: Callable[[int], float], color: str, rim: str) -> Picture:
    tops = [int(top(x)) for x in range(WIDTH + 1)]

    def paint(x: int, y: int) -> str:
        depth = y - tops[x]
        return "." if depth < 0 else rim if depth < (3 if tops[x + 1] > tops[x] else 1) else color

    return Picture(WIDTH, HEIGHT).paint(paint)


def tower(picture: Picture, x: int, top: int, width: int, color: str, window: str) -> Picture:
    picture.rect(x - width // 2, top, width, HEIGHT, color)
    for row in range(width + 4):
        half = (row + 1) * (width // 2 + 2) // (width + 4)
        picture.rect(x - half - 1, top - width - 4 + row, half * 2 + 2, 1, color)
    return picture.rect(x - 1, top + 4, 2, 4, window).rect(x - 1, top + 18, 2, 3, window)


def mountains(color: str, rim: str, beacon: str) -> Picture:
    def top(x: int) -> float:
        return 136 - 26 * abs(wave(x, 3, 2, 5)) + 2 * wave(x, 4, 23, 41)

    return tower(ridge(top, color, rim), 345, int(top(345)) - 22, 10, "2", beacon)


def pines(base: int, tallest: int, count: int, color: str) -> Picture:
    picture = ridge(lambda x: base + 5 * wave(x, base, 2, 3), color, color)
    for i in range(count):
        x, height = int((i + noise(i, base)) * WIDTH / count), int(tallest * (0.5 + noise(i, 7) / 2))
        for row in range(height + 8):
            half = int(row * 0.17 + row % 7 * 0.45)
            for shift in (-WIDTH, 0, WIDTH):
                picture.rect(x - half + shift, base - height + row, half * 2 + 1, 1, color)
    return picture


def clouds(base: int, shades: str) -> Picture:
    picture = Picture(WIDTH, HEIGHT).rect(0, base + 8, WIDTH, HEIGHT, shades[1])
    for drop, color in zip((0, 3), shades, strict=True):
        for i in range(26):
            x, radius = (i + noise(i, base)) * WIDTH / 26, 10 + 12 * noise(i, base, 1)
            for shift in (-WIDTH, 0, WIDTH):
                picture.disc(x + shift - drop / 2, base + 12 + drop + 7 * wave(int(x), base, 3), radius, color)
    return picture


def cavern(gap: int, seed: int, color: str, glint: str) -> Picture:
    """Stalactites and stalagmites, which meet in places as pillars."""

    def teeth(x: int, side: int) -> float:
        spikes = (max(0, 1 - abs(x % n / n * 2 - 1) * 1.3) ** 1.6 * noise(x // n, seed, side) * n for n in (20, 48, 80))
        return float(sum(spikes)) * 0.9 + 6 * wave(x, seed + side, 3, 7)

    roof, floor = ([120 + side * (gap - teeth(x, side)) for x in range(WIDTH)] for side in (-1, 1))
    picture = Picture(WIDTH, HEIGHT).paint(lambda x, y: color if y < roof[x] or y > floor[x] else ".")
    for i in range(130):
        x, y = int(noise(i, seed, 5) * WIDTH), int(noise(i, seed, 6) * HEIGHT)
        if picture.at(x, y) == color:
            picture.rect(x, y, 1, 1 + i % 2, glint)
    return picture


def spires() -> Picture:
    picture = Picture(WIDTH, HEIGHT)
    for i in range(7):
        tower(picture, 30 + i * 66 + int(noise(i, 8) * 24), 104 + int(noise(i, 9) * 50), 12 + i % 3 * 6, "3", "o")
    return picture


def main() -> None:
    pictures = {
        "night": with_moon(sky("123nC", 170)),
        "mountains": mountains("3", "4", "1"),
        "far_pines": pines(158, 44, 38, "2"),
        "near_pines": pines(186, 78, 15, "1"),
        "depths": Picture(WIDTH + 4, HEIGHT + 4).paint(
            lambda x, y: dither("n32", abs(y - 125 + 9 * wave(x, 2, 3, 5)) / 62, x, y)
        ),
        "far_rocks": cavern(52, 1, "2", "C"),
        "near_rocks": cavern(84, 5, "1", "c"),
        "twilight": with_moon(sky("123Pp", 110)),
        "far_clouds": clouds(152, "pP"),
        "spires": spires(),
        "near_clouds": clouds(186, "43"),
        "morning": sky("nC5psy", 0),
        "morning_mountains": mountains("P", "p", "y")
        .stamp(pines(158, 44, 38, "G"), 0, 0)
        .stamp(pines(186, 78, 15, "d"), 0, 0),
    }
    for name, picture in pictures.items():
        picture.save(f"maps/backdrops/{name}")
    Picture(48, 48).disc(24, 24, 24, "s").disc(24, 24, 20, "y").disc(24, 24, 16, "w").save("sun")
