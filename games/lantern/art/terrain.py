"""Tiles. Each is painted to suit its neighbours, and a tileset holds the different ones that the maps need."""

from dataclasses import dataclass
from functools import cache

from pixels import Picture, noise

SIZE = 16

# The shapes, by the characters that a `TileGrid` has for them: the class in Tiled, and the height of each side.
SHAPES = {
    "#": ("solid", 16, 16),
    "/": ("slope_up", 0, 16),
    "\\": ("slope_down", 16, 0),
    "u": ("gentle_up_low", 0, 8),
    "U": ("gentle_up_high", 8, 16),
    "D": ("gentle_down_high", 16, 8),
    "d": ("gentle_down_low", 8, 0),
}


@dataclass(frozen=True)
class Theme:
    """How a place's ground looks. Shades go from dark to light."""

    crust: str  # on top
    body: str  # just under the surface
    core: str  # deep down
    built: bool  # of bricks, and not of stones
    tufts: str  # what grows on it: a stalk, and then flowers


THEMES = {
    "wood": Theme("Ggl", "1Bbt", "k11B", False, "gwpy"),
    "cave": Theme("nCc", "1345", "k112", False, "nccp"),
    "tower": Theme("45w", "2345", "k122", True, "Gggl"),
    "house": Theme("Bbt", "1234", "kk11", True, ""),
}


def masonry(x: int, y: int, shades: str) -> str:
    """Bricks, which repeat every two tiles."""
    along = (x + y // 8 % 2 * 8) % 32
    if y % 8 == 7 or along % 16 == 15:
        return shades[0]
    if y % 8 == 0 and along % 16 < 12:
        return shades[3]
    return shades[1] if y % 8 == 6 or along % 16 == 14 or noise(x % 32 // 2, y % 32) < 0.07 else shades[2]


@cache
def nearest_stone(x: int, y: int) -> tuple[int, int]:
    def gap(cell: tuple[int, int]) -> float:
        i, j = cell
        return (i * 8 + 7 * noise(i % 4, j % 4) - x) ** 2 + 1.6 * (j * 8 + 7 * noise(i % 4, j % 4, 1) - y) ** 2

    i, j = min(((x // 8 + i, y // 8 + j) for i in (-1, 0, 1) for j in (-1, 0, 1)), key=gap)
    return i % 4, j % 4


def cobbles(x: int, y: int, shades: str) -> str:
    """Rounded stones, which repeat every two tiles."""
    stone = nearest_stone(x, y)
    if stone != nearest_stone(x, y + 1) or stone != nearest_stone(x + 1, y):
        return shades[0]
    bright = noise(*stone, 2) > 0.45
    return shades[1 + bright + (stone != nearest_stone(x, y - 1))]


@cache
def ground(theme: Theme, around: str, column: int, row: int) -> Picture:
    """The middle one of three rows of three cells. `column` and `row`, 0 or 1, choose a part of the texture."""

    def filled(x: int, y: int) -> bool:
        shape = SHAPES.get(around[(y // SIZE + 1) * 3 + x // SIZE + 1])
        return shape is not None and SIZE - y % SIZE - 0.5 <= shape[1] + (shape[2] - shape[1]) * (x % SIZE + 0.5) / SIZE

    def depth(x: int, y: int, dx: int, dy: int) -> int:
        return next((i for i in range(SIZE) if not filled(x + dx * (i + 1), y + dy * (i + 1))), 99)

    def paint(x: int, y: int) -> str:
        if not filled(x, y):
            return "."
        u, v = x + column * SIZE, y + row * SIZE
        down, side = depth(x, y, 0, -1), min(depth(x, y, 1, 0), depth(x, y, -1, 0), depth(x, y, 0, 1))
        crust = 4 if theme.built else 3 + int(noise(u // 2, 0) * 3.5)
        if down < crust:
            return theme.crust[2 if down == 0 else 0 if down == crust - 1 else 1]
        if down == crust or side == 0:
            return theme.body[0]
        inside = min(down - 4, side, *(depth(x, y, dx, dy) * 1.4 for dx in (-1, 1) for dy in (-1, 1)))
        ragged = noise(u // 4, v // 4) if theme.built else noise(*nearest_stone(u, v), 3)
        return (masonry if theme.built else cobbles)(u, v, theme.body if inside < 6 + 6 * ragged else theme.core)

    return Picture(SIZE, SIZE).paint(paint)


def back_wall(theme: str, column: int, row: int) -> Picture:
    def paint(x: int, y: int) -> str:
        if theme == "house":
            return "1" if x % 8 == 7 else "b" if noise(x + column * SIZE, (y + row * SIZE) // 6) < 0.05 else "B"
        return masonry(x + column * SIZE, y + row * SIZE, "1223")

    return Picture(SIZE, SIZE).paint(paint)


def plank(left_end: bool, right_end: bool) -> Picture:
    picture = (
        Picture(SIZE, SIZE).rect(0, 0, 16, 4, "b").rect(0, 0, 16, 1, "s").rect(0, 1, 16, 1, "t").rect(0, 4, 16, 1, "k")
    )
    picture.rect(15, 1, 1, 3, "B")
    for x in [3] * left_end + [11] * right_end:
        picture.rect(x, 0, 2, 7, "B").rect(x, 1, 1, 1, "5")
    return picture


def thorns(variant: int) -> Picture:
    picture = Picture(SIZE, SIZE)
    for i, x in enumerate((2, 7, 12)):
        height = 9 + int(noise(i, variant) * 6)
        for row in range(height):
            half = row * 3 // height
            picture.rect(x - half, SIZE - height + row, half * 2 + 1, 1, "R")
            picture.rect(x, SIZE - height + row, half + 1, 1, "w" if row < 2 else "p" if row < 5 else "r")
    return picture.rect(0, 14, 16, 2, "R")


def tuft(theme: Theme, variant: int) -> Picture:
    picture = Picture(SIZE, SIZE)
    for i in range(5):
        x, height = 1 + int(noise(i, variant, 4) * 14), 1 + int(noise(i, variant, 5) * 4) + 2 * (i == 0)
        picture.rect(x, SIZE - height, 1, height, theme.tufts[0])
        if i == 0 and variant:
            picture.stamp(Picture.of(".w. wyw .w.").recolored("w", theme.tufts[variant]), x - 1, SIZE - height - 2)
    return picture
