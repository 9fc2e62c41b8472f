"""What the game draws itself, apart from the cast: lamps, machinery, fire and the parts of the HUD."""

import math

from pixels import Picture, dither, noise, write_png

LANTERN = "..bbb.. ..b.b.. .bbbbb. .toyot. .tywyt. .tywyt. .toyot. .bbbbb."
BELL = """
    .....55..... ....4554.... ...45ww54... ..455w5543.. ..45w55543.. ..45w55543.. ..45555543.. .4455555433.
    .4555555543. 455ww5555443 333333333333 .....44....."""
LAMP_HEAD = (
    ".....5..... ....444.... ..4455544.. 33333333333 .3oyy3yyo3. .3yww3wwy3. .3yww3wwy3. ..3yy3yy3.. ..3333333.."
)


def in_two_metals(iron: Picture) -> Picture:
    return Picture.sheet([iron, iron.recolored("345", "toy")])


def lift() -> Picture:
    iron = Picture(32, 12).rect(0, 0, 32, 5, "4").rect(0, 0, 32, 1, "w").rect(0, 1, 32, 1, "5").rect(1, 5, 30, 1, "3")
    for x in (3, 11, 20, 28):
        iron.rect(x, 3, 1, 1, "w")
    return iron.disc(16, 6, 5, "3").disc(16, 6, 3.6, "5").disc(16, 6, 1.5, "3")


def gate() -> Picture:
    iron = Picture(12, 48)
    for x in (0, 5, 10):
        iron.rect(x, 0, 1, 48, "5").rect(x + 1, 0, 1, 46, "4")
    for y in (5, 22, 39):
        iron.rect(0, y, 12, 2, "5").rect(0, y + 2, 12, 1, "3").rect(5, y, 2, 1, "w")
    return iron


def lamp() -> Picture:
    post = Picture(15, 38).rect(6, 10, 3, 28, "3").rect(6, 10, 1, 28, "5").rect(5, 14, 5, 1, "4")
    post.rect(5, 32, 5, 4, "4").rect(4, 36, 7, 2, "4").stamp(Picture.of(LAMP_HEAD), 2, 2).outlined()
    return Picture.sheet([post.recolored("oyw", "122"), post])


def mushroom(height: int, width: int) -> Picture:
    def cap(x: int, y: int) -> str:
        top = 18 - height
        if y > top + 6 or ((x - 11.5) / width) ** 2 + ((y - top - 7) / 7.5) ** 2 > 1:
            return "."
        return "n" if y == top + 6 else "w" if (x // 2 * 3 + (y - top) // 2 * 2) % 7 == 0 else "C" if x > 13 else "c"

    return Picture(24, 18).rect(9, 24 - height, 6, 18, "s").rect(13, 24 - height, 2, 18, "t").paint(cap).outlined()


def fire(frame: int, height: int) -> Picture:
    def flame(x: int, y: int) -> str:
        across = abs(x - 9.5 + math.sin(y / 2.5 + frame * math.pi / 2) * (20 - y) / 9) / (3 + height / 3)
        heat = 1 - across**1.5 - (19 - y) / height * (0.8 + 0.4 * noise(x // 2, frame))
        return "." if heat < 0 else dither("royyw", heat, x, y)

    return Picture(20, 20).paint(flame)


def halo() -> None:
    """Four rings, so that even the glow is pixel art."""
    rings = [[max(0, 4 - int(math.hypot(x - 19.5, y - 19.5) / 5)) for x in range(40)] for y in range(40)]
    write_png("halo", [b"".join(bytes((255, ring * ring * 11)) for ring in row) for row in rings], 4, [])


def main() -> None:
    lantern = Picture(9, 10).stamp(Picture.of(LANTERN), 1, 1).outlined()
    Picture.sheet([lantern.recolored("oyw", "233"), lantern]).save("lantern")
    in_two_metals(lift()).save("lift")
    in_two_metals(gate()).save("gate")
    in_two_metals(Picture(14, 16).stamp(Picture.of(BELL), 1, 3).rect(6, 0, 2, 3, "3").outlined()).save("bell")
    lamp().save("lamp")
    Picture.sheet(mushroom(*shape) for shape in ((9, 11), (17, 8), (12, 10), (14, 9))).save("mushroom")
    Picture.sheet(fire(frame, height) for height in (19, 9) for frame in range(4)).save("fire")
    Picture.of("""
        .55555k5555555w. 5444444k44444443 444443k444k44443 44444k4443k44433 3444k3444k344332 .333k3333k33332.
        ..22..2232..22.. .......22.......""").recolored("2345", "Bbts").save("slab")
    wings = (
        ".c...c. .wc.cw. ..oyo.. ..ywy.. ..ywy.. ...y... .......",
        "....... ....... cwoyowc ..ywy.. ..ywy.. ...y... .......",
    )
    Picture.sheet(Picture.of(frame) for frame in wings).save("firefly")
    Picture(9, 7).stamp(Picture.of("...w... ..wyy.. .wyyyo. wyyyyoo"), 1, 1).outlined().save("arrow")
    Picture.of("w").save("dot")
    box = Picture(12, 12).rect(1, 0, 10, 12, "k").rect(0, 1, 12, 10, "k").rect(1, 1, 10, 10, "4").rect(2, 2, 8, 8, "1")
    for x, y in ((1, 1), (9, 1), (1, 9), (9, 9)):
        box.rect(x, y, 2, 2, "y")
    box.save("box")
    halo()
