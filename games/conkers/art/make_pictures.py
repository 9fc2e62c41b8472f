#!/usr/bin/env python3
"""Draws the pictures of Conkers. It needs Python, and rsvg-convert from librsvg."""

import math
import random
import subprocess
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
INK, CREAM, BONE = "#2A1B2E", "#FFF6E0", "#F4EEE0"
BARE = 'stroke="none"'


def save(name: str, width: float, height: float, scale: float, *parts: str) -> None:
    """A picture about the origin, in the game's units, with `scale` pixels to each. Shapes have an outline."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-width / 2} {-height / 2} {width} {height}">'
        f'<g stroke="{INK}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">{"".join(parts)}</g></svg>'
    )
    file = ASSETS / f"{name}.png"
    file.parent.mkdir(exist_ok=True)
    size = ["-w", str(round(width * scale)), "-h", str(round(height * scale))]
    subprocess.run(["rsvg-convert", *size, "-o", file], input=svg.encode(), check=True)


def path(outline: str, fill: str = "none", more: str = "") -> str:
    return f'<path d="{outline}" fill="{fill}" {more}/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, more: str = "") -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}" {more}/>'


def disc(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return oval(x, y, radius, radius, fill, more)


def box(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {more}/>'


def star(points: int, outer: float, inner: float, fill: str, more: str = "") -> str:
    corners = [(inner if i % 2 else outer, i * math.pi / points) for i in range(2 * points)]
    return path("M" + " ".join(f"{r * math.sin(a):.2f},{-r * math.cos(a):.2f}" for r, a in corners) + "Z", fill, more)


def both(*parts: str) -> str:
    """With its mirror image."""
    return "".join(parts) + f'<g transform="scale(-1 1)">{"".join(parts)}</g>'


def ball(radius: float, fill: str) -> str:
    """With a shadow and a shine."""
    shade = f"M{-radius * 0.8},{radius * 0.6} A{radius},{radius} 0 0 0 {radius * 0.8},{-radius * 0.6}"
    shade += f" A{radius * 1.25},{radius * 1.25} 0 0 1 {-radius * 0.8},{radius * 0.6}"
    shine = oval(0, -radius * 0.74, radius * 0.26, radius * 0.12, "#FFFFFFA0", f'{BARE} transform="rotate(-32)"')
    return disc(0, 0, radius, fill) + path(shade, "#2A1B2E28", BARE) + shine


def animals() -> None:
    """Each has a silhouette of its own, for players who cannot tell the colours apart. The game draws the eyes."""
    smile, nose = path("M-5,11 Q0,15 5,11"), disc(0, 7, 1.8, INK)
    # The colour, which look.hpp repeats; what is behind the body, in "@" for that colour; and the face.
    kinds = {
        "bull": (
            "#F0453A",
            both(path("M12,-16 Q26,-16 27,-32 Q38,-12 19,-7Z", CREAM)),
            oval(0, 11, 11, 7, "#FFB9A0") + both(disc(4, 11, 1, INK)),
        ),
        "mouse": (
            "#3D7BFF",
            both(disc(18, -19, 12.5, "@"), disc(19, -20, 7, "#BBD2FF", BARE)),
            nose + smile + both(path("M11,8 L27,6 M11,11 L26,14", more='stroke-width="1.2"')),
        ),
        "chick": (
            "#FFDD33",
            path("M-4,-19 Q-16,-32 -5,-29 Q0,-42 5,-29 Q16,-32 4,-19Z", "#FF7043")
            + both(path("M18,2 Q30,4 30,15 Q22,18 15,12Z", "@")),
            path("M-6,7 L0,3 L6,7 L0,14Z", "#FF8A1F"),
        ),
        "frog": (
            "#4CC93F",
            both(path("M12,14 Q26,6 27,17 L35,22 L28,23 L31,30 L23,27 L20,32 L17,22Z", "@"))
            + path("M-9,-19 L-11,-31 L-5,-26 L0,-33 L5,-26 L11,-31 L9,-19Z", "#FFCE45"),
            path("M-13,7 Q0,21 13,7 Q0,11 -13,7Z", "#B8263C"),
        ),
        "rabbit": (
            "#FFB3DA",
            both(
                path("M3,-18 Q3,-41 15,-40 Q23,-33 14,-14Z", "@"),
                path("M8,-20 Q9,-34 14,-35Q17,-30 12,-19Z", "#F0609E", BARE),
            ),
            nose + box(-3, 11, 6, 6, "#FFFFFF", 'stroke-width="1.2"') + path("M-6,10 Q0,12 6,10"),
        ),
        "fox": (
            "#FF8A1F",
            both(
                path("M4,-19 L22,-35 L21,-6Z", "@"),
                path("M15,-29 L22,-35 L22,-25Z", INK),
                path("M19,-3 L31,8 L14,15Z", CREAM),
            ),
            path("M-19,5 Q-6,3 0,10 Q6,3 19,5 Q14,20 0,20 Q-14,20 -19,5Z", CREAM, BARE) + disc(0, 11, 2.4, INK),
        ),
        "bat": (
            "#A45CF0",
            both(
                path("M17,-6 Q28,-22 40,-9 Q35,-4 37,5 Q31,1 28,9 Q24,5 18,10Z", "#7A3AC8"),
                path("M5,-19 L12,-29 L16,-13Z", "@"),
            ),
            both(path("M2,10 L4.5,16 L7,9Z", "#FFFFFF", 'stroke-width="1"')) + path("M-8,8 Q0,12 8,8"),
        ),
        "fish": (
            "#4DE8E0",
            path("M-17,0 L-37,-15 Q-31,0 -37,15Z", "#1FB4C4")
            + path("M10,-18 Q2,-36 -16,-30 Q-9,-24 -12,-16Z", "#1FB4C4"),
            oval(1, 11, 5, 4.5, "#FF8FA8") + disc(1, 11, 1, INK),
        ),
    }
    for name, (color, behind, face) in kinds.items():
        knot = path("M0,19 L-4,26 L4,26Z", color)
        save(f"animals/{name}", 84, 84, 80 / 21, behind.replace("@", color), knot, ball(21, color), face)


def small_things() -> None:
    thin = 'stroke-width="1.4"'
    save("conker", 24, 24, 4, ball(10.8, "#8C3F1A"), oval(2, 4, 5, 3.6, "#E8BE8A", BARE))
    save("heart", 14, 14, 4, path("M0,5.5 C-11,-2 -3,-9 0,-2.5 C3,-9 11,-2 0,5.5Z", "#FF4D6D", thin))
    save("plaster", 18, 8, 4, box(-8, -3, 16, 6, "#FFE2B8", f'rx="2.5" {thin}'), box(-2.5, -2, 5, 4, "#D9A878", BARE))
    save("arrow", 14, 16, 4, path("M-5,-6.5 L6,0 L-5,6.5 L-2,0Z", "#FFFFFF", thin))
    save("pin", 26, 32, 4, path("M0,14 L-8,5 A11.3,11.3 0 1 1 8,5Z", CREAM))
    save("star", 48, 48, 3, star(8, 23, 10, CREAM, BARE))
    wings = oval(-1, -5, 3, 5, "#FFFFFFD0", thin)
    sting = path("M-7,-1 L-13,0 L-7,1Z", INK)
    save(
        "wasp",
        28,
        24,
        2,
        wings,
        sting,
        oval(0, 2, 8, 5, "#FFD21F", thin),
        path("M-3,-2 V6 M1,-2 V6"),
        disc(7, 1, 2, INK),
    )


def strip(name: str, fill: str, *detail: str) -> None:
    """One tile of a hedge with thorns on both sides. All that is sharp has thorns of one colour."""
    thorns = [
        path(f"M{x - 5},{s * 10} L{x + s},{s * 24} L{x + 5},{s * 10}Z", BONE) for x in (-12, 0, 12) for s in (-1, 1)
    ]
    save(f"props/{name}", 52, 52, 3, *thorns, box(-24, -13, 48, 26, fill, 'rx="11"'), *detail)


def props() -> None:
    def prop(name: str, width: float, height: float, *parts: str) -> None:
        save(f"props/{name}", width, height, 3, *parts)

    strip("bramble", "#3F5A2C", disc(-8, -4, 3.5, "#8A2A5A"), disc(7, 2, 3.5, "#8A2A5A"))
    strip("cactus", "#3C8A58", path("M-20,-5 H20 M-20,5 H20", more='stroke="#2A6440"'))
    strip("spikes", "#4A5068", disc(-8, 5, 2, "#9098B0"), disc(6, 5, 2, "#9098B0"))
    prop("burr", 48, 48, star(10, 23, 13, BONE), ball(14, "#7A4A3A"))
    prop("mine", 56, 56, star(8, 27, 14, BONE), ball(18, "#3A4054"), disc(0, 0, 4.5, "#FF4D4D"))
    twigs = path("M-11,-6 Q4,-14 10,2 M-12,4 Q0,-6 8,10 M-3,-13 Q-9,4 0,13 M13,-4 Q0,0 -7,11", more='stroke="#6A4526"')
    prop("tumbleweed", 54, 54, star(13, 26, 14, BONE), disc(0, 0, 16, "#B5854A"), twigs)
    prop("sun", 112, 112, star(16, 55, 40, "#FFF0B0"), ball(42, "#FF9F2E"))
    prop(
        "stalactite",
        40,
        80,
        path("M-15,-34 H15 L9,-6 L0,36 L-8,0Z", BONE),
        path("M5,-32 H13 L8,-6 L1,26Z", "#B8B0C8", BARE),
    )
    prop("apple", 58, 58, ball(27.5, "#A8B83E"), path("M0,-20 Q8,-28 16,-21 Q8,-14 0,-20Z", "#3F6A2C"))
    chips = path("M-14,-9 H-3 M6,8 H15 M-15,6 H-10", more='stroke="#7E7888"')
    prop("stone", 46, 40, box(-22, -19, 44, 38, "#B4AEBA", 'rx="4"'), chips)
    slats = path("M-14,0 H14 M0,-13 V13", more='stroke="#9A6A40"')
    prop("sail", 28, 28, box(-14, -13, 28, 26, "#EFE0C0"), slats)
    prop("hub", 54, 54, ball(25.5, "#9A6A40"), star(4, 12, 5, "#5A3A28"))
    strata = path("M-26,-30 H10 M-8,0 H26 M-26,28 H4", more='stroke="#8A4A30" stroke-width="4"')
    prop("mesa", 56, 124, box(-27, -61, 54, 122, "#B8663E", 'rx="7"'), strata)
    prop("bumper", 82, 82, disc(0, 0, 39.5, "#E8E0F4"), ball(31, "#C8387E"), star(5, 19, 8, CREAM))
    prop("kicker", 170, 170, box(-84, -84, 168, 168, "#E8E0F4", 'rx="8"'), box(-74, -74, 148, 148, "#C8387E", 'rx="5"'))
    prop("steel", 32, 32, ball(14.8, "#D4DCE8"))
    craters = [disc(x, y, r, "#6C667C", BARE) for x, y, r in ((-12, 6, 8), (12, -10, 6), (10, 16, 4))]
    prop("rock", 78, 78, ball(37.5, "#8C869C"), *craters)


def hills(level: float, height: float, length: float, fill: str) -> str:
    crest = [
        (x, level + height * (math.sin(x / length + level) + math.sin(x / length / 0.43) / 3)) for x in range(0, 961, 8)
    ]
    return path("M0,540 " + " ".join(f"{x},{y:.1f}" for x, y in crest) + " 960,540Z", fill)


def backdrops() -> None:
    """Muted and without outlines, so that nothing in them looks solid."""
    rng = random.Random(1)

    def backdrop(name: str, top: str, bottom: str, *parts: str) -> None:
        stops = f'<stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
        sky = f'<linearGradient id="sky" x2="0" y2="1">{stops}</linearGradient>' + box(0, 0, 960, 540, "url(#sky)")
        save(f"backdrops/{name}", 960, 540, 1, f'<g {BARE} transform="translate(-480 -270)">', sky, *parts, "</g>")

    def clouds(fill: str) -> str:
        spots = [(x + rng.uniform(-50, 50), rng.uniform(60, 230)) for x in range(110, 960, 240)]
        return "".join(
            box(x - 70, y, 140, 30, fill, 'rx="15"') + disc(x - 15, y + 2, 27, fill) + disc(x + 22, y + 5, 20, fill)
            for x, y in spots
        )

    def tree(x: float, y: float) -> str:
        crown = [disc(x + dx, y + dy, r, "#6FA287") for dx, dy, r in ((0, -78, 40), (-30, -55, 30), (30, -55, 30))]
        return box(x - 7, y - 50, 14, 80, "#6E8C7C") + "".join(crown)

    def keep(x: float, y: float, fill: str) -> str:
        return box(x, y, 70, 540, fill) + "".join(box(x - 6 + 31 * i, y - 22, 20, 36, fill) for i in range(3))

    def teeth(y: float, length: float, fill: str) -> str:
        return "".join(
            path(f"M{x - 50},{y} L{x},{y + length * rng.uniform(0.3, 1):.0f} L{x + 50},{y}Z", fill)
            for x in range(0, 1000, 64)
        )

    trees = [tree(x, y) for x, y in ((70, 450), (250, 470), (610, 465), (760, 440), (900, 470))]
    backdrop(
        "orchard",
        "#7FB2D0",
        "#D5E6D2",
        clouds("#B7D5E2"),
        hills(400, 26, 120, "#9CC2AC"),
        *trees,
        hills(480, 14, 150, "#7FAE84"),
    )
    keeps = [keep(x, y, "#80709A") for x, y in ((40, 330), (330, 280), (560, 310), (830, 260))]
    backdrop(
        "castle",
        "#55588E",
        "#D9A0A0",
        clouds("#8781AA"),
        hills(400, 30, 140, "#A086A6"),
        *keeps,
        box(0, 430, 960, 110, "#80709A"),
    )
    tower = path("M420,540 L445,270 Q480,200 515,270 L540,540Z", "#B49E8C")
    backdrop(
        "mill",
        "#8FB4C0",
        "#F0E2B8",
        clouds("#C6D6D0"),
        hills(420, 20, 160, "#D2C894"),
        tower,
        hills(495, 12, 110, "#BDB078"),
    )
    backdrop(
        "desert",
        "#C98A78",
        "#F2D6A8",
        disc(700, 170, 70, "#EBC4A0"),
        hills(390, 34, 110, "#DDB088"),
        hills(470, 22, 170, "#CE9C74"),
    )
    lighthouse = path("M770,430 L785,230 H778 L800,200 L822,230 H815 L830,430Z", "#8298AE")
    backdrop("harbour", "#6A84A4", "#C4D6DC", clouds("#94A9BE"), lighthouse, hills(430, 22, 130, "#8298AE"))
    rings = [disc(480, 270, r, "none", 'stroke="#4A3E7A" stroke-width="16"') for r in range(90, 560, 70)]
    backdrop("pinball", "#342C62", "#46306A", *rings)
    backdrop("cave", "#4E4866", "#5E5670", teeth(0, 240, "#443E5A"), teeth(540, -220, "#4C4560"))
    stars = [disc(rng.uniform(0, 960), rng.uniform(0, 540), rng.uniform(0.8, 2), "#9A9CC8") for _ in range(130)]
    backdrop("orbit", "#1E2450", "#38306A", *stars, disc(110, 520, 130, "#3A4A88"), disc(860, 80, 34, "#4E4680"))


if __name__ == "__main__":
    for part in (animals, small_things, props, backdrops):
        part()
