"""Whoever moves or speaks: Pim, Gran, the owl and the beetles."""

from pixels import Picture

HEAD = Picture.of("""
    ....rrrrr..
    ..rrroorrr.
    .rrrorrrrrr
    RrrrrBBBBBr
    RrrrBBsBssB
    .RrrBskssks
    .RrrBskssks
    ..RRrpssss.
""")
CLOAKS = {
    "still": "....RRyyR... ...Rrrrorr.. ...Rrrrrrrss ..RRrrrrRR.. ..RRRrrrrr..",
    "flying": "....RRyyR... .RRrrrrorr.. RRrrrrrrrrss .RRRrrrrRR.. ....RRrrrr..",
    "flapping": "R...RRyyR... RRRrrrrorr.. .RRrrrrrrrss ...RrrrrRR.. ....RRrrrr..",
}
LEGS = {
    "stand": "....5..5... ....5..5... ....bb.bb..",
    "reach": "...55..55.. .b5......5b .b.......bb",
    "down": "....5..5... ..b5...5... ..b....bb..",
    "pass": ".....55.... ....b5..... ....bbb....",
    "tuck": "....5..55.. ...b5...bb. ...b.......",
    "dangle": "....5...5.. ....b...b.. ....b...b..",
}


def pim(cloak: str, legs: str, bob: int = 0, lean: int = 0, head: Picture = HEAD) -> Picture:
    frame = Picture(20, 20).stamp(Picture.of(LEGS[legs]), 4, 17)
    return frame.stamp(Picture.of(CLOAKS[cloak]), 4, 12 + bob).stamp(head, 4 + lean, 4 + bob).outlined()


def hero() -> Picture:
    blink = Picture(11, 8).stamp(HEAD, 0, 0).rect(6, 5, 4, 1, "s")
    idle = [pim("still", "stand"), pim("still", "stand", 1), pim("still", "stand"), pim("still", "stand", 1, 0, blink)]
    strides = (("reach", -1), ("down", 1), ("pass", 0)) * 2
    run = [pim("flying" if i % 2 else "flapping", legs, bob, 1) for i, (legs, bob) in enumerate(strides)]
    hurt = pim("flapping", "reach", -1, -1, blink).recolored("rRo", "wpw")
    return Picture.sheet([*idle, *run, pim("still", "tuck", -1, 1), pim("flapping", "dangle", -1), hurt])


GRAN_HEAD = Picture.of("""
    .55w........
    5ww55www5...
    .55wwwwwww5.
    ..5www5ssss.
    ..5ww5cksck.
    ..55wssssss.
    ...55spsss..
""")
GRAN_BODY = Picture.of("""
    ...PPpppP.....
    ..PpppPppP....
    .PPppppPpPsstt
    .PPPpppPPP...t
    .nPPPPPnnC...t
    .nnPPnnnnC...t
    .nnnnnnnnC...t
    nnnnnnnnnCC..t
    nnnnnnnnnnC..t
    ..BB..BB.....t
""")
OWL = Picture.of("""
    b........b
    bbttttttbb
    twwwttwwwt
    twykttkywt
    twwwoowwwt
    bttttotttb
    bbtsssstbb
    bbststssbb
    Bbssststbb
    .Bbssssbb.
    ..oo..oo..
""")
STUMP = Picture.of(
    "ttttttttttt. .bbbbbbbbB.. "
    + "....bbB..... ....bBB..... " * 2
    + "g...bbB..... lb..bbB..... .bb.bBB..... ..bbbbB..... "
    + "....bbB..... ....bBB..... ....bbB..... " * 3
    + "...bbbBB.... ..bbBbbBB..."
)
BEETLE = Picture.of("""
    ...PPppP....c.
    .PPppwppPP..c.
    PPPpppPPPP33c.
    PPPPPPPPP33w3.
    RPPRPPRPP3333.
    .RRRRRRRR.33..
""")

FACES = {
    "pim": """
        .....rrrrrr..... ...rrroooorrr... ..rrroorrrrrrr.. .rrrrBBBBBBrrrr. .rrrBBBBBBBBBrr. RrrBBsBBssBsBBrR
        RrrBssssssssBBrR RrrBswksssWksBrR RrrBskkssskksBrR RrrBpssssssspBrR .RrrssssRRsssrR. .RRrrsssssssrRR.
        ..RRRrrttrrRRR.. ...RRRryyrRRR... ..RrrrryyrrrrR.. .RrrrrrrrrrrrrR.""".replace("W", "w"),
    "gran": """
        ......5ww5...... .....5wwww5..... ...55w5555w55... ..5wwwwwwwwww5.. .5wwww5ss5wwww5. .5ww5ssssss5ww5.
        .5ws444ss444sw5. .554ckc44ckc455. .5ss444ss444ss5. ..sppsstsssppss. ..ssstsssstsss.. ...sssRRRRsss...
        ..PPPssssssPPP.. .PpppPPttPPpppP. PPpppppyypppppPP PPPppppPPppppPPP""",
    "owl": """
        .bb..........bb. .btb.bbbbbb.btb. .bttbttttttbttb. .bttttttttttttb. btwwwwttttwwwwtb bwwyyywttwyyywwb
        bwyywkywwywkyywb bwyykkywwykkyywb bwwyyywoowyyywwb btwwwwtootwwwwtb bbtttttbotttttbb bbbtsssssssstbbb
        BbbsstsstsstsbbB BbbssssssssssbbB BBbstsstsstssbBB .BBbssssssssbBB.""",
}


def main() -> None:
    hero().save("hero")
    Picture.sheet(
        Picture(18, 20).stamp(GRAN_BODY, 2, 10).stamp(GRAN_HEAD, 2, 3 + bob).outlined() for bob in (0, 1)
    ).save("gran")

    asleep = Picture(10, 11).stamp(OWL, 0, 0).rect(1, 2, 3, 1, "t").rect(6, 2, 3, 1, "t").recolored("y", "k")
    owls = (OWL, OWL, OWL, asleep)
    Picture.sheet(Picture(14, 33).stamp(STUMP, 1, 12).stamp(owl, 2, 1).outlined() for owl in owls).save("owl")

    legs = ("4..4..4. 4..4..4.", ".4..4..4 4..4...4")
    Picture.sheet(Picture(16, 12).stamp(BEETLE, 1, 4).stamp(Picture.of(row), 3, 10).outlined() for row in legs).save(
        "beetle"
    )

    for name, text in FACES.items():
        face = Picture.of(text)
        card = Picture(36, 38).rect(0, 0, 36, 38, "3").rect(1, 1, 34, 36, "2")
        card.stamp(Picture(32, 32).paint(lambda x, y: face.at(x // 2, y // 2)), 2, 5).save(f"faces/{name}")  # noqa: B023
