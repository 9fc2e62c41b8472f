"""The game's font, in BMFont's format, and the logo that is made from it."""

from pixels import ASSETS, Picture, dither, write_png

# Each line is a character, the row that it starts on, and its rows. Capitals fill rows 2 to 8 of 11.
GLYPHS = """
A 2 .###. #...# #...# ##### #...# #...# #...#|B 2 ####. #...# #...# ####. #...# #...# ####.
C 2 .###. #...# #.... #.... #.... #...# .###.|D 2 ####. #...# #...# #...# #...# #...# ####.
E 2 #### #... #... ###. #... #... ####|F 2 #### #... #... ###. #... #... #...
G 2 .###. #...# #.... #.### #...# #...# .###.|H 2 #...# #...# #...# ##### #...# #...# #...#
I 2 ### .#. .#. .#. .#. .#. ###|J 2 ...# ...# ...# ...# ...# #..# .##.|K 2 #...# #..#. #.#.. ##... #.#.. #..#. #...#
L 2 #... #... #... #... #... #... ####|M 2 #...# ##.## #.#.# #.#.# #...# #...# #...#
N 2 #...# ##..# #.#.# #..## #...# #...# #...#|O 2 .###. #...# #...# #...# #...# #...# .###.
P 2 ####. #...# #...# ####. #.... #.... #....|Q 2 .###. #...# #...# #...# #.#.# #..#. .##.#
R 2 ####. #...# #...# ####. #.#.. #..#. #...#|S 2 .#### #.... #.... .###. ....# ....# ####.
T 2 ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..|U 2 #...# #...# #...# #...# #...# #...# .###.
V 2 #...# #...# #...# #...# .#.#. .#.#. ..#..|W 2 #...# #...# #...# #.#.# #.#.# ##.## #...#
X 2 #...# #...# .#.#. ..#.. .#.#. #...# #...#|Y 2 #...# #...# .#.#. ..#.. ..#.. ..#.. ..#..
Z 2 ##### ....# ...#. ..#.. .#... #.... #####|a 4 .##. ...# .### #..# .###|b 2 #... #... ###. #..# #..# #..# ###.
c 4 .## #.. #.. #.. .##|d 2 ...# ...# .### #..# #..# #..# .###|e 4 .##. #..# #### #... .###
f 2 .## #.. ### #.. #.. #.. #..|g 4 .### #..# #..# #..# .### ...# .##.|h 2 #... #... ###. #..# #..# #..# #..#
i 2 # . # # # # #|j 2 .# .. .# .# .# .# .# .# #.|k 2 #... #... #..# #.#. ##.. #.#. #..#|l 2 #. #. #. #. #. #. .#
m 4 ####. #.#.# #.#.# #.#.# #.#.#|n 4 ###. #..# #..# #..# #..#|o 4 .##. #..# #..# #..# .##.
p 4 ###. #..# #..# #..# ###. #... #...|q 4 .### #..# #..# #..# .### ...# ...#|r 4 #.# ##. #.. #.. #..
s 4 .### #... .##. ...# ###.|t 2 .#. .#. ### .#. .#. .#. ..#|u 4 #..# #..# #..# #..# .###
v 4 #...# #...# .#.#. .#.#. ..#..|w 4 #...# #.#.# #.#.# #.#.# .#.#.|x 4 #..# #..# .##. #..# #..#
y 4 #..# #..# #..# #..# .### ...# .##.|z 4 #### ...# .##. #... ####|ß 2 .##. #..# #.#. #..# #..# #..# #.#.
0 2 .##. #..# #..# #..# #..# #..# .##.|1 2 .#. ##. .#. .#. .#. .#. ###|2 2 .##. #..# ...# ..#. .#.. #... ####
3 2 ###. ...# ...# .##. ...# ...# ###.|4 2 #..# #..# #..# #### ...# ...# ...#|5 2 #### #... ###. ...# ...# ...# ###.
6 2 .##. #... #... ###. #..# #..# .##.|7 2 #### ...# ...# ..#. .#.. .#.. .#..|8 2 .##. #..# #..# .##. #..# #..# .##.
9 2 .##. #..# #..# .### ...# ...# .##.|. 8 #|, 8 .# #.|: 5 # . . #|; 5 .# .. .. .# #.|! 2 # # # # # . #
? 2 .##. #..# ...# ..#. .#.. .... .#..|' 2 # #|- 6 ###|+ 5 .#. ### .#.|/ 2 ..# ..# .#. .#. .#. #.. #..
% 3 ##..# ##.#. ..#.. ..#.. .#.## #..##|< 4 ..# .#. #.. .#. ..#|> 4 #.. .#. ..# .#. #..
[ 1 ## #. #. #. #. #. #. #. ##|] 1 ## .# .# .# .# .# .# .# ##
↑ 2 ..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#..|← 3 ..#... .#.... ###### .#.... ..#...
"""
UMLAUTS = {"Ä": "A", "Ö": "O", "Ü": "U", "ä": "a", "ö": "o", "ü": "u"}
HEIGHT = 11


def glyphs() -> dict[str, Picture]:
    found = {" ": Picture(2, HEIGHT)}
    for entry in GLYPHS.strip().replace("\n", "|").split("|"):
        character, top, rows = entry.split(" ", 2)
        shape = Picture.of(rows.replace("#", "w"))
        found[character] = Picture(shape.width, HEIGHT).stamp(shape, 0, int(top))
    for character, plain in UMLAUTS.items():
        base, row = found[plain], 0 if plain.isupper() else 2
        found[character] = Picture(base.width, HEIGHT).stamp(base, 0, 0).rect(0, row, 1, 1, "w")
        found[character].rect(base.width - 1, row, 1, 1, "w")
    return found


def logo(letters: dict[str, Picture]) -> Picture:
    """Each pixel of the word becomes a disc, joined to its neighbours, as if written with a round pen."""
    word, left = Picture(48, HEIGHT), 0
    for character in "Lantern":
        word.stamp(letters[character], left, 0)
        left += letters[character].width + 1
    pen = Picture(left * 5 + 6, 46)
    for y in range(HEIGHT):
        for x in range(left):
            for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)):
                cuts_a_corner = dx and dy and "w" in (word.at(x + dx, y), word.at(x, y + dy))
                if word.at(x, y) == word.at(x + dx, y + dy) == "w" and not cuts_a_corner:
                    for step in range(5):
                        pen.disc(x * 5 + 7 + dx * step, y * 5 - 4 + dy * step, 3.2, "w")
    face = Picture(pen.width, pen.height).stamp(pen.recolored("w", "R"), 0, 3)
    return face.paint(lambda x, y: dither("wyyo", y / 38, x, y) if pen.at(x, y) == "w" else ".").outlined().outlined()


def main() -> None:
    letters = glyphs()
    page = Picture(8 * len(letters), HEIGHT)
    lines = [
        f'info face="Lantern" size={HEIGHT} unicode=1',
        f"common lineHeight={HEIGHT} base=9 scaleW={page.width} scaleH={HEIGHT} pages=1",
        'page id=0 file="font.png"',
        f"chars count={len(letters)}",
    ]
    for i, (character, glyph) in enumerate(letters.items()):
        page.stamp(glyph, 8 * i, 0)
        lines.append(
            f"char id={ord(character)} x={8 * i} y=0 width={glyph.width} height={HEIGHT}"
            f" xoffset=0 yoffset=0 xadvance={glyph.width + 1} page=0 chnl=15"
        )
    write_png("font", [b"".join(b"\xff\xff" if ink == "w" else b"\xff\0" for ink in row) for row in page.rows], 4, [])
    (ASSETS / "font.fnt").write_text("\n".join(lines) + "\n")
    logo(letters).save("logo")
