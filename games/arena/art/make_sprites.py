#!/usr/bin/env python3
"""Draws the sprites of Arena and of some examples. It needs only Python."""

import json
import math
import re
from pathlib import Path

from raster import (
    WHITE,
    Paint,
    Point,
    Rgba,
    Shape,
    arc,
    color,
    disc,
    fill,
    mirrored,
    neon,
    path,
    polar,
    polygon,
    save,
    star,
)

ASSETS = Path(__file__).resolve().parent.parent / "assets"
EXAMPLES = ASSETS.parents[2] / "examples"
FIRST_EXAMPLE = EXAMPLES / "catch/assets"
CYAN = color("#5ce8ff")


def ships() -> None:
    hull = mirrored((31, 0), (4, -10), (-12, -24), (-23, -24), (-14, -8), (-19, 0))
    others = {"second_ship": "#b6ff5c", "third_ship": "#a98cff", "fourth_ship": "#e8ecf8"}
    for name, ink in (("ship", CYAN), *((name, color(code)) for name, code in others.items())):
        save(ASSETS / f"{name}.png", 90, 76, neon(hull, ink), fill(mirrored((13, 0), (-1, -4.5), (-6, 0)), WHITE))


def enemies() -> None:
    """Each is its body, and then what is drawn on that, in the colour and at the size that its table gives."""
    heads = [disc(11, polar(72, 120 * i)) for i in range(3)]
    looks: dict[str, list[Shape]] = {
        "drone": [star(4, 27), star(4, 8)],
        "dart": [mirrored((30, 0), (-4, -11), (-23, -20), (-13, 0))],
        "brute": [star(6, 45), star(3, 28, 13), disc(4)],
        "mite": [star(3, 19, 8)],
        "gunner": [path((0, 0), (35, 0)), mirrored((20, -10), (2, -25), (-22, -15)), disc(6)],
        "warden": [star(5, 23, turn=180), disc(5), arc(33, -65, 65), arc(37, -58, 58)],
        "mine": [star(8, 27, 16), disc(6)],
        "hive": [star(6, 47, 41), *(disc(9, polar(24, 60 * i)) for i in range(6))],
        "hydra": [star(9, 82, 62), *heads, star(6, 46), star(3, 34, 14), disc(7)],
        "ram": [
            mirrored((58, 0), (44, -26), (84, -52), (22, -68), (-40, -58), (-74, -24), (-58, 0)),
            mirrored((30, 0), (0, -38), (-40, -26), (-24, 0)),
            disc(8),
        ],
        "queen": [star(12, 94, 70), disc(60), star(6, 56, 28), disc(18), disc(5)],
    }
    breeds = json.loads(re.sub(r"//.*", "", (ASSETS / "breeds.json").read_text()))
    for name, shapes in looks.items():
        radius, ink = breeds[name]["radius"], color(breeds[name]["color"])
        side = 2 * (radius + 26)
        save(ASSETS / f"{name}.png", side, side, *(neon(shape, ink, 3.6 + radius / 40) for shape in shapes))


def missiles() -> None:
    """The game tints the white ones."""
    for name, length, width in (("bolt", 26, 4.5), ("pellet", 12, 4.5), ("lance", 80, 5), ("seeker", 18, 8)):
        shape = mirrored((length, 0), (length - 9, -width), (-length, 0))
        save(ASSETS / f"{name}.png", 2 * length + 16, 32, neon(shape, WHITE, 1.6, 7, body=1))
    save(ASSETS / "spark.png", 32, 8, fill(mirrored((15, 0), (9, -2.4), (-15, 0)), WHITE))
    save(ASSETS / "shot.png", 52, 52, neon(disc(9.5), color("#ff3048"), 4, 14), fill(disc(6.5), WHITE))
    save(ASSETS / "gem.png", 36, 42, neon(mirrored((7, 0), (0, -11), (-7, 0)), color("#3cf0a0"), 2.6, 8, body=0.5))
    save(ASSETS / "glow.png", 128, 128, lambda x, y: (1, 1, 1, max(0, 1 - math.hypot(x, y) / 64) ** 2))


def icons() -> None:
    def chevron(x: float) -> Shape:
        return path((x - 10, -22), (x + 10, 0), (x - 10, 22))

    looks: dict[str, list[Shape]] = {
        "blaster": [path((x - 6, 6 - x), (x + 6, -6 - x)) for x in (-22, 0, 22)],
        "scatter": [path((x / 4, 26), (x, abs(x) / 3 - 28)) for x in (-30, 0, 30)],
        "lance": [path((-28, 28), (28, -28)), path((6, -28), (28, -28), (28, -6))],
        "seeker": [disc(20), *(path(polar(11, 90 * i), polar(32, 90 * i)) for i in range(4))],
        "barrel": [path((x, 28), (x, top)) for x, top in ((-20, -12), (0, -30), (20, -12))],
        "damage": [star(6, 34, 15, turn=30)],
        "rate": [polygon((10, -34), (-20, 6), (-3, 6), (-10, 34), (20, -6), (3, -6))],
        "life": [polygon((0, -32), (26, 28), (0, 14), (-26, 28))],
        "pierce": [disc(16), path((-34, 0), (34, 0)), path((24, -10), (34, 0), (24, 10))],
        "bomb": [disc(17), disc(3), *(arc(32, 90 * i + 15, 90 * i + 75) for i in range(4))],
        "speed": [chevron(-20), chevron(0), chevron(20)],
        "magnet": [arc(24, 0, 180), *(path((x, 0), (x, -18)) for x in (-24, 24)), disc(3, (0, -26))],
    }
    for name, shapes in looks.items():
        save(ASSETS / f"icons/{name}.png", 96, 96, *(neon(shape, WHITE, 6, 8, body=0) for shape in shapes))


def goods() -> None:
    """What the examples of screens sell, and the frame of the shop's theme."""
    steel, wood, gold, red = color("#cfd8e8"), color("#a5683a"), color("#ffc94d"), color("#ff5a6e")
    bronze = color("#d9971f")
    looks: dict[str, list[Paint]] = {
        "sword": [
            fill(polygon((26, -26), (24, -14), (-8, 16), (-16, 8), (14, -24)), steel),
            fill(polygon((-10, 15), (-22, 27), (-27, 22), (-15, 10)), wood),
            fill(polygon((-20, -1), (1, 20), (-3, 24), (-24, 3)), gold),
        ],
        "shield": [
            fill(polygon((0, -28), (24, -20), (20, 10), (0, 29), (-20, 10), (-24, -20)), steel),
            fill(polygon((0, -22), (18, -16), (15, 8), (0, 22), (-15, 8), (-18, -16)), color("#4a78d8")),
            fill(star(4, 11, 4), gold),
        ],
        "potion": [
            fill(polygon((-7, -22), (7, -22), (7, 0), (-7, 0)), steel),
            fill(disc(20, (0, 8)), steel),
            fill(disc(16, (0, 8)), red),
            fill(disc(4, (-6, 2)), WHITE),
            fill(polygon((-9, -29), (9, -29), (8, -20), (-8, -20)), wood),
        ],
        "apple": [
            fill(polygon((-2, -10), (1, -26), (5, -25), (2, -10)), wood),
            *(fill(disc(18, (x, 6)), color("#7ad151")) for x in (-6, 6)),
            fill(disc(4, (-11, -1)), color("#d5f5c0")),
        ],
        "ruby": [
            fill(polygon((-16, -19), (16, -19), (27, -5), (0, 25), (-27, -5)), red),
            fill(polygon((-8, -19), (8, -19), (13, -5), (0, 25), (-13, -5)), color("#ff9aa6")),
        ],
        "coin": [fill(disc(26), bronze), fill(disc(21), gold), fill(star(5, 13, 6, turn=-90), bronze)],
    }
    for name, coats in looks.items():
        save(EXAMPLES / f"shop/assets/{name}.png", 64, 64, *coats)
        if name in ("sword", "shield", "potion"):
            save(EXAMPLES / f"screens/assets/{name}.png", 64, 64, *coats)

    def octagon(half: float, cut: float) -> Shape:
        return mirrored((half, -half + cut), (half - cut, -half), (-half + cut, -half), (-half, -half + cut))

    frame = [fill(octagon(half, half / 3), color(ink)) for half, ink in ((12, "#c79a55"), (10, "#33241a"))]
    save(EXAMPLES / "shop/assets/frame.png", 24, 24, *frame)


def floor() -> None:
    """Plain, dotted, vented, raised, striped and a gate: in greys, which each map tints."""

    def pixel(x: float, y: float) -> Rgba:
        tile, x = int((x + 180) // 60), (x + 180) % 60 - 30
        edge = max(abs(x), abs(y))
        marks = (
            False,
            math.hypot(x, y) < 3.5,
            abs(x) < 15 and abs(y) < 15 and (y + 15) % 12 < 6,
            20 < edge < 23,
            edge < 24 and (x + y) % 20 < 10,
            abs(abs(x) + abs(y) - 19) < 3,
        )
        grey = 0.5 if edge > 28 else 0.52 if marks[tile] else 0.35 if tile == 3 else 0.27 - y / 1500
        return (grey, grey, grey, 1)

    save(ASSETS / "levels/floor.png", 360, 60, pixel)


def logo() -> None:
    a: list[list[Point]] = [[(-62, 64), (0, -64), (62, 64)], [(-14, 30), (44, 30)]]
    r: list[list[Point]] = [[(-50, 64), (-50, -64), (26, -64), (50, -40), (50, -16), (26, 8), (-6, 8), (52, 64)]]
    e: list[list[Point]] = [[(48, -64), (-48, -64), (-48, 64), (48, 64)], [(-16, 0), (36, 0)]]
    n: list[list[Point]] = [[(-50, 64), (-50, -64), (50, 64), (50, -64)]]
    letters = [[path(*stroke) for stroke in letter] for letter in (a, r, e, n, a)]

    def distance(x: float, y: float) -> float:
        x += y * 0.14  # it leans forwards
        return min(s(x - 164 * (i - 2), y) for i in range(5) if abs(x - 164 * (i - 2)) < 170 for s in letters[i])

    save(ASSETS / "logo.png", 880, 220, neon(distance, CYAN, 17, 34, body=0))


def first_example() -> None:
    def dot(radius: float, ink: Rgba) -> Paint:
        return fill(disc(radius), ink)

    save(
        FIRST_EXAMPLE / "ship.png", 24, 24, dot(10.5, (0.36, 0.7, 1, 1)), dot(7.5, (0.13, 0.3, 0.6, 1)), dot(3.9, WHITE)
    )
    save(FIRST_EXAMPLE / "coin.png", 15, 15, dot(6.3, (0.85, 0.6, 0.1, 1)), dot(4.5, (1, 0.86, 0.3, 1)))


if __name__ == "__main__":
    for part in (ships, enemies, missiles, icons, floor, logo, first_example, goods):
        part()
