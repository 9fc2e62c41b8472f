"""Builds a map from a few calls, and writes it and its tileset as Tiled does. Places are in cells."""

import xml.etree.ElementTree as ET
from collections.abc import Iterable
from pathlib import Path

import terrain
from pixels import ASSETS, Picture, noise
from terrain import SHAPES, SIZE

MAPS = ASSETS / "maps"
Cell = tuple[int, int]


class Link(int):
    """A property that refers to an object."""


class Color(str):
    """A property that is a colour."""


Value = bool | float | str | Path | Link
KINDS: dict[type, str] = {bool: "bool", int: "int", float: "float", Path: "file", Link: "object", Color: "color"}


def element(parent: ET.Element | None, tag: str, **attributes: object) -> ET.Element:
    child = ET.Element(
        tag, {key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in attributes.items()}
    )
    if parent is not None:
        parent.append(child)
    return child


def add_properties(owner: ET.Element, values: dict[str, Value]) -> None:
    if values:
        group = element(owner, "properties")
        for name, value in values.items():
            kind = next((KINDS[base] for base in type(value).__mro__ if base in KINDS), "string")
            element(group, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def write_xml(root: ET.Element, name: str) -> None:
    ET.indent(root, " ")
    (MAPS / name).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, "unicode")}\n')


def write_props(props: dict[str, Picture]) -> None:
    root = element(
        None, "tileset", version="1.8", name="props", tilewidth=96, tileheight=104, tilecount=len(props), columns=0
    )
    for i, (name, picture) in enumerate(props.items()):
        picture.save(f"maps/props/{name}")
        element(
            element(root, "tile", id=i), "image", source=f"props/{name}.png", width=picture.width, height=picture.height
        )
    write_xml(root, "props.tsx")


class Map:
    def __init__(self, theme: str, width: int, height: int, props: dict[str, Picture], **properties: Value) -> None:
        self.theme, self.width, self.height, self.props = theme, width, height, props
        self.cells: dict[Cell, str] = {}  # the characters of `SHAPES`, "-" for a plank and "^" for thorns
        self.walls: set[Cell] = set()
        self.tiles: dict[tuple[str, str], int] = {}  # by class and pixels
        self.last_id = 0
        self.root = element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down")
        self.root.attrib |= {"width": str(width), "height": str(height), "tilewidth": "16", "tileheight": "16"}
        add_properties(self.root, properties)
        element(self.root, "tileset", firstgid=1, source="props.tsx")
        self.tileset = element(self.root, "tileset", firstgid=len(props) + 1)
        self.groups = {
            name: element(None, "objectgroup", name=name, draworder="index")
            for name in ("scenery", "things", "golden", "walls")
        }

    def backdrop(self, picture: str, across: float, down: float, name: str = "") -> None:
        """A picture that moves this much with the world. One with a `name` is hidden, for the game to draw."""
        # Tiled moves a layer by what is left of the camera's own position, so each is centred on the origin first.
        layer = element(
            self.root, "imagelayer", name=name or picture, visible=int(not name), parallaxx=across, parallaxy=down
        )
        layer.attrib |= {
            "offsetx": "-242",
            "offsety": str(round(down * self.height * 8) - 122 + 2 * (across > 0)),
            "repeatx": "1",
        }
        element(layer, "image", source=f"backdrops/{picture}.png")

    def fill(self, left: int, right: int, top: int, bottom: int | None = None, shape: str = "#") -> None:
        """Up to, but not including, `right` and `bottom`. Without a `bottom` it reaches the map's."""
        self.cells |= {(x, y): shape for x in range(left, right) for y in range(top, bottom or self.height)}

    def land(self, x: int, top: int, profile: str) -> None:
        """Ground, a column for each character: "_" is flat, and the others are slopes. It starts at the row `top`."""
        for column, shape in enumerate(profile, x):
            top -= shape in "/u"
            self.fill(column, column + 1, top)
            self.cells[column, top] = shape.replace("_", "#")
            top += shape in "\\d"

    def pit(self, left: int, right: int, floor: int) -> None:
        self.fill(left, right, floor)
        self.fill(left, right, floor - 1, floor, "^")

    def wall(self, left: int, right: int, top: int, bottom: int) -> None:
        self.walls |= {(x, y) for x in range(left, right) for y in range(top, bottom)}

    def add(
        self,
        kind: str,
        x: float,
        y: float,
        size: Cell = (16, 16),
        *,
        layer: str = "things",
        name: str = "",
        **properties: Value,
    ) -> Link:
        """An object, whose foot is at the middle of column `x` and the top of row `y`."""
        self.last_id += 1
        place = {"x": x * SIZE + 8 - size[0] / 2, "y": float(y * SIZE - size[1]), "width": size[0], "height": size[1]}
        words = {key: word for key, word in (("name", name), ("type", kind)) if word}
        add_properties(element(self.groups[layer], "object", id=self.last_id, **words, **place), properties)
        return Link(self.last_id)

    def prop(self, name: str, y: float, *columns: float) -> None:
        picture = self.props[name]
        for x in columns:
            self.add("", x, y + picture.height / SIZE, (picture.width, picture.height), layer="scenery")
            self.groups["scenery"][-1].set("gid", str(list(self.props).index(name) + 1))

    def tile(self, picture: Picture, kind: str = "") -> int:
        key = kind, " ".join(map("".join, picture.rows))
        return self.tiles.setdefault(key, len(self.props) + 1 + len(self.tiles))

    def ground_tile(self, x: int, y: int) -> int:
        shape = self.cells[x, y]
        if shape == "-":
            return self.tile(terrain.plank((x - 1, y) not in self.cells, (x + 1, y) not in self.cells), "one_way")
        near = (
            (min(max(x + i, 0), self.width - 1), min(max(y + j, 0), self.height - 1))
            for j in (-1, 0, 1)
            for i in (-1, 0, 1)
        )
        around = "".join(self.cells.get(cell, " ") for cell in near)
        return self.tile(terrain.ground(terrain.THEMES[self.theme], around, x % 2, y % 2), SHAPES[shape][0])

    def tile_layer(self, name: str, tiles: Iterable[tuple[Cell, int]]) -> None:
        cells = dict(tiles)
        rows = (",".join(str(cells.get((x, y), 0)) for x in range(self.width)) for y in range(self.height))
        layer = element(self.root, "layer", name=name, width=self.width, height=self.height)
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def save(self, name: str) -> None:
        theme, cells = terrain.THEMES[self.theme], sorted(self.cells.items())
        lawn = [
            (x, y - 1)
            for (x, y), shape in cells
            if shape == "#" and y > 0 and (x, y - 1) not in self.cells and theme.tufts
        ]
        for x in (-1, self.width):
            self.add("", x, self.height, (16, (self.height + 10) * SIZE), layer="walls")

        self.tile_layer(
            "behind", (((x, y), self.tile(terrain.back_wall(self.theme, x % 2, y % 2))) for x, y in sorted(self.walls))
        )
        self.root.append(self.groups["scenery"])
        self.tile_layer(
            "tufts",
            (
                (cell, self.tile(terrain.tuft(theme, max(0, int(noise(*cell) * 8) - 4))))
                for cell in lawn
                if noise(*cell, 1) < 0.7
            ),
        )
        self.tile_layer("ground", ((cell, self.ground_tile(*cell)) for cell, shape in cells if shape != "^"))
        self.root.extend([group for group in self.groups.values() if group not in list(self.root)])
        self.tile_layer(
            "thorns",
            ((cell, self.tile(terrain.thorns(cell[0] % 3), "thorns")) for cell, shape in cells if shape == "^"),
        )

        layers = [child for child in self.root if child.tag not in ("properties", "tileset")]
        for number, layer in enumerate(layers, 1):
            layer.set("id", str(number))
        self.root.attrib |= {"nextlayerid": str(len(layers) + 1), "nextobjectid": str(self.last_id + 1)}
        self.tileset.set("source", f"{name}_tiles.tsx")
        write_xml(self.root, f"{name}.tmx")
        self.save_tileset(f"{name}_tiles")

    def save_tileset(self, name: str) -> None:
        sheet = Picture.sheet((Picture.of(pixels) for _, pixels in self.tiles), 16)
        sheet.save(f"maps/{name}")
        root = element(
            None,
            "tileset",
            version="1.8",
            name=name,
            tilewidth=SIZE,
            tileheight=SIZE,
            tilecount=sheet.height,
            columns=16,
        )
        element(root, "image", source=f"{name}.png", width=sheet.width, height=sheet.height)
        for i, (kind, _) in enumerate(self.tiles):
            if kind:
                element(root, "tile", id=i, type=kind)
        write_xml(root, f"{name}.tsx")
