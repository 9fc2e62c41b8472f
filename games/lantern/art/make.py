"""Writes Lantern's assets: `./dev exec python3 games/lantern/art/make.py [PART...]`."""

import sys

import backdrops
import cast
import font
import items
import levels
import music
import sounds

PARTS = {part.__name__: part.main for part in (cast, items, font, backdrops, levels, sounds, music)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        if name not in PARTS:
            sys.exit(f"error: there is no part '{name}'; there are: {' '.join(PARTS)}")
        PARTS[name]()
