"""The first draft of each map. Running it again overwrites whatever has been done to them in Tiled."""

from pathlib import Path

from pixels import Picture, noise
from props import all_props
from tiled import Color, Link, Map, write_props

Props = dict[str, Picture]


def lift(
    m: Map, start: tuple[float, float], end: tuple[float, float], layer: str = "things", period: float = 5.0
) -> None:
    to = m.add("", end[0], end[1] + 0.5, (32, 8), layer=layer)
    m.add("Lift", start[0], start[1] + 0.5, (32, 8), layer=layer, to=to, period=period)


def gate(m: Map, x: int, floor: int, *, by_flame: bool = False) -> Link:
    """Under a lintel that is too high to jump."""
    m.fill(x - 1, x + 2, floor - 5, floor - 3)
    m.wall(x - 1, x + 2, floor - 4, floor)
    return m.add("Gate", x, floor, (12, 48), layer="things" if by_flame else "golden", by_flame=by_flame)


def bell(m: Map, x: int, floor: int, opens: Link, seconds: float = 0.0) -> None:
    m.prop("belfry", floor, x)
    m.add("Bell", x, floor - 0.5, layer="golden", gate=opens, seconds=seconds)


def hint(m: Map, key: str, x: int, floor: int) -> None:
    m.prop("signpost", floor, x)
    m.add("Hint", x, floor, (64, 64), name=f"hint.{key}")


def brink(m: Map, left: int, right: int, floor: int) -> None:
    """Where the camera looks down, at something in a pit."""
    m.add("Vista", (left + right - 1) / 2, floor + 6, ((right - left) * 16, 160), down=52.0)


def several(m: Map, kind: str, size: tuple[int, int], *places: tuple[float, float]) -> None:
    for x, y in places:
        m.add(kind, x, y, size)


def slabs(m: Map, *places: tuple[int, int]) -> None:
    several(m, "Slab", (16, 8), *((x, top + 0.5) for x, top in places))


def light(m: Map, x: float, y: float, radius: int, color: str) -> None:
    m.add("Light", x, y + radius / 16, (radius * 2, radius * 2), color=Color(color))


def forest(m: Map) -> None:
    for picture, across, down in (
        ("night", 0, 0),
        ("mountains", 0.08, 0),
        ("far_pines", 0.25, 0.03),
        ("near_pines", 0.5, 0.06),
    ):
        m.backdrop(picture, across, down)


def cottage(m: Map, x: float, floor: int) -> None:
    m.prop("cottage", floor, x)
    for side in (-1.6, 1.6):
        light(m, x + side, floor - 1.4, 56, "#ffb060")


def wood(props: Props) -> Map:
    """What is golden stays as it is when time goes back."""
    m = Map("wood", 132, 20, props, title="level.wood", music="music/wood", ambient=Color("#a4a8dc"))
    forest(m)
    m.land(0, 14, "________________________uU____//___\\\\___")
    m.add("", 3, 14, name="start")
    m.prop("tree", 14, 1, 8)
    m.prop("bush", 14, 10, 18)
    hint(m, "door", 6, 14)
    cottage(m, 14, 14)
    m.add("Door", 14, 14, (24, 30))
    gate(m, 21, 14, by_flame=True)
    m.add("Hint", 19, 14, (64, 64), name="hint.dark", while_dark=True)
    m.prop("tree", 13, 27.5)

    hint(m, "jump", 38, 13)
    m.pit(40, 43, 16)
    m.fill(43, 52, 13)
    m.add("Beetle", 49, 13, (80, 8))
    m.fill(49, 52, 11, 12, "-")
    m.fill(50, 52, 9, 10, "-")
    m.fill(52, 60, 8)
    m.prop("tree", 8, 54.5)
    hint(m, "firefly", 58, 8)
    m.pit(60, 70, 15)
    lift(m, (60.5, 8), (68.5, 8))

    m.land(70, 8, "_____\\\\Dd\\_____")
    m.add("Owl", 81.5, 12, (40, 34), name="OwlWood")
    m.fill(85, 88, 18)
    brink(m, 84, 89, 12)
    brink(m, 60, 70, 8)
    m.wall(85, 88, 13, 18)
    m.fill(88, 101, 12)
    bell(m, 86, 18, gate(m, 91, 12))
    m.prop("bush", 12, 96.5)
    m.add("Mushroom", 99, 12, (20, 12))

    m.fill(101, 107, 7)
    m.add("Beetle", 104, 7, (64, 8))
    m.pit(107, 119, 15)
    m.fill(109, 112, 8, 9, "-")
    m.fill(114, 117, 9, 10, "-")
    m.fill(119, 132, 10)
    m.prop("tree", 10, 121.5)
    for step, top in enumerate((5, 4, 2, 0)):
        m.fill(125 + step, 132, top, 7)
    m.wall(126, 132, 6, 10)
    m.add("Exit", 131, 10, (16, 48), to=Path("cave.tmx"))

    several(m, "Lamp", (24, 96), (44, 13), (72, 8), (94, 12))
    several(m, "Firefly", (14, 14), (33, 8.5), (47, 7.5), (64, 12), (99, 5.5), (113, 12.5))
    return m


def cave(props: Props) -> Map:
    """What has fallen comes back; and going back is faster than running."""
    m = Map("cave", 126, 24, props, title="level.cave", music="music/cave", ambient=Color("#6c6ca4"), echo=0.4)
    for picture, across in (("depths", 0), ("far_rocks", 0.2), ("near_rocks", 0.45)):
        m.backdrop(picture, across, 0)
    roof = ((0, 6), (10, 7), (26, 8), (52, 5), (55, 2), (72, 4), (76, 6), (104, 4), (110, 2), (121, 4))
    for x in range(m.width):
        m.fill(x, x + 1, 0, [low for start, low in roof if start <= x][-1] + (noise(x // 3, 0) < 0.35 and x < 120))

    m.land(0, 10, "________\\\\\\_____")
    m.add("", 2, 10, name="start")
    hint(m, "slab", 14, 13)
    m.pit(16, 26, 17)
    slabs(m, (18, 13), (19, 13), (22, 13), (23, 13))
    m.fill(26, 36, 13)
    m.add("Owl", 32, 13, (40, 34), name="OwlCave")
    slabs(m, *((x, 13) for x in range(36, 44)))
    m.fill(36, 44, 19)
    brink(m, 34, 47, 13)
    m.fill(44, 56, 13)
    bell(m, 40, 19, gate(m, 48, 13))

    m.pit(56, 60, 17)
    lift(m, (57.5, 13), (57.5, 7))
    m.land(60, 7, "________\\\\\\\\__________uU__Dd________________")
    m.fill(104, 107, 11)
    m.add("Beetle", 64, 7, (80, 8))
    bell(m, 78, 11, gate(m, 100, 11), 3.3)
    m.add("Owl", 96, 11, (40, 34), name="OwlRace")

    m.pit(107, 118, 15)
    slabs(m, (109, 10), (112, 9), (115, 8))
    m.fill(118, 126, 7)
    m.wall(122, 126, 3, 7)
    m.add("Exit", 125, 7, (16, 48), to=Path("tower.tmx"))

    for x, floor in (
        (5, 10),
        (12, 13),
        (34, 13),
        (37, 19),
        (42, 19),
        (45, 13),
        (54, 13),
        (66, 7),
        (81, 11),
        (90, 11),
        (120, 7),
    ):
        m.prop("crystals", floor, x)
        light(m, x, floor - 0.8, 80, "#50b0c0")
    several(m, "Lamp", (24, 96), (28, 13), (52, 13), (74, 11), (104, 11))
    several(m, "Firefly", (14, 14), (20.5, 15.2), (43, 18.5), (57.5, 4.8), (84.5, 8), (113.5, 12.5))
    return m


def tower(props: Props) -> Map:
    """Golden lifts go on while all else goes back."""
    m = Map("tower", 116, 30, props, title="level.tower", music="music/tower", ambient=Color("#c4b4dc"))
    for picture, across, down in (
        ("twilight", 0, 0),
        ("far_clouds", 0.08, 0),
        ("spires", 0.2, 0.04),
        ("near_clouds", 0.4, 0.08),
    ):
        m.backdrop(picture, across, down)
    m.land(0, 26, "__________//____")
    m.add("", 3, 26, name="start")
    m.wall(0, 6, 20, 26)
    m.prop("banner", 24, 1, 4)
    hint(m, "lift", 14, 24)
    lift(m, (16.5, 24), (25.5, 24), "golden")

    m.fill(27, 36, 24)
    m.prop("cog", 25, 31)
    m.add("Owl", 34, 24, (40, 34), name="OwlTower")
    lift(m, (36.5, 24), (42.5, 24))
    lift(m, (46.5, 24), (52.5, 24), "golden")

    m.add("Vista", 37.5, 25, (224, 96), across=116.0)

    m.fill(54, 64, 24)
    m.wall(58, 64, 20, 24)
    m.prop("banner", 22.4, 59.5)
    m.add("Beetle", 59.5, 24, (48, 8))
    m.add("Mushroom", 62, 24, (20, 12))
    m.fill(64, 70, 19)
    m.prop("cog", 20, 66)
    slabs(m, (72, 18), (73, 18), (76, 17), (77, 17))

    m.fill(79, 86, 16)
    hint(m, "leap", 84, 16)
    m.fill(89, 99, 16)
    brink(m, 71, 90, 16)
    m.add("Bell", 87, 21, (40, 16), layer="golden", gate=gate(m, 93, 16), seconds=5.0)
    lift(m, (99.5, 16), (99.5, 9), "golden")
    m.land(101, 9, "___uU__________")
    m.prop("cog", 9, 108.5, 113.5)
    m.prop("beacon", 8, 111)
    m.add("Beacon", 111, 8, (16, 96))

    several(m, "Lamp", (24, 96), (28, 24), (55, 24), (81, 16), (96, 16))
    several(m, "Firefly", (14, 14), (21, 21.8), (44.5, 27), (62, 17.5), (74.5, 22), (97.5, 6.8))
    return m


def house(props: Props) -> Map:
    m = Map("house", 32, 17, props, ambient=Color("#948cb4"))
    for left, right, top, bottom in ((0, 32, 0, 6), (0, 32, 11, 17), (0, 8, 0, 17), (24, 32, 0, 17)):
        m.fill(left, right, top, bottom)
    m.wall(8, 24, 6, 11)
    for name, x, floor in (
        ("door", 9.5, 11),
        ("shelf", 12, 11),
        ("window", 14.8, 9.4),
        ("table", 14.8, 11),
        ("fireplace", 21.5, 11),
    ):
        m.prop(name, floor, x)
    light(m, 10.5, 9.5, 90, "#706060")
    m.add("Door", 9.5, 11, (24, 30))
    m.add("Gran", 18, 11, (28, 20))
    m.add("", 16.4, 11, name="rug")
    m.add("", 19.7, 11, name="fireside")
    m.add("", 21.5, 10.85, name="hearth")
    m.add("", 15.5, 8, name="camera")
    return m


def hilltop(props: Props) -> Map:
    """Behind the title and the ending."""
    m = Map("wood", 32, 17, props, ambient=Color("#b4b8e4"))
    for picture in ("night", "mountains", "far_pines", "near_pines"):
        m.backdrop(picture, 0, 0)
    m.backdrop("morning", 0, 0, "morning sky")
    m.backdrop("morning_mountains", 0, 0, "morning hills")
    m.root.append(m.groups["things"])  # before the ground, so that the game can draw the morning behind that
    m.land(0, 12, "___________Dd______uU___________")
    m.prop("tree", 12, 2.5, 28.5)
    m.prop("bush", 12, 25)
    cottage(m, 8, 12)
    m.add("", 22, 12, name="pim")
    m.add("", 16.5, 9, name="sun")
    return m


def main() -> None:
    props = all_props()
    write_props(props)
    for make in (wood, cave, tower, house, hilltop):
        make(props).save(make.__name__)
