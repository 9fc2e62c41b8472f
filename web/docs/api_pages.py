"""Writes the API reference: a page for each folder of headers, and an index of the names."""

import html
import itertools
import posixpath
import re
from pathlib import Path

from api_reader import Declaration, Entry

INTRODUCTION = """---
search:
  exclude: true
---
# API reference

These are the public names of the namespace `rondo`, with their comments from the headers. `<rondo/rondo.hpp>` includes
nearly all of them. To find a call by topic, use the [cheatsheet](../cheatsheet.md).
"""


def folder_of(entry: Entry) -> str:
    return posixpath.dirname(entry.header).removeprefix("rondo/")


def page_of(folder: str) -> str:
    return folder.replace("/", "-")


def anchor_of(entry: Entry) -> str:
    return re.sub(r"\W", lambda found: "-" if found[0] == ":" else f"{ord(found[0]):x}", entry.name)


def as_list(declarations: list[Declaration], addresses: dict[str, str]) -> str:
    def linked(word: re.Match[str]) -> str:
        return f'<a href="{addresses[word[0]]}">{word[0]}</a>' if word[0] in addresses else word[0]

    items = []
    for declared in declarations:
        code = re.sub(r"(?<![\w:])[A-Z]\w+", linked, html.escape(declared.code))
        items.append(f"<dt><code>{code}</code></dt>" + (f"<dd>{declared.comment}</dd>" if declared.comment else ""))
    return '<dl class="api">\n' + "\n".join(items) + "\n</dl>\n"


def write(entries: list[Entry], pages: Path) -> list[object]:
    """Fills PAGES/api, and gives its part of MkDocs' `nav`."""
    (pages / "api").mkdir()
    folders: dict[str, dict[str, list[Entry]]] = {}
    for entry in entries:
        folders.setdefault(folder_of(entry), {}).setdefault(entry.name, []).append(entry)
    addresses = {entry.name: f"{page_of(folder_of(entry))}.html#{anchor_of(entry)}" for entry in entries}

    for folder, names in folders.items():
        # A search should find the manual's pages first.
        parts = [f"---\nsearch:\n  boost: 0.5\n---\n# API: {folder}\n"]
        for name, same in names.items():
            parts.append(f"## `{name}` {{#{anchor_of(same[0])}}}\n")
            for entry in same:
                parts.append(f"<small>In `<{entry.header}>`</small>\n")
                others = {key: address for key, address in addresses.items() if key != name}
                parts.append(as_list(entry.declarations + entry.members, others))
        (pages / f"api/{page_of(folder)}.md").write_text("\n".join(parts), "utf-8")

    index = [INTRODUCTION]
    by_name = sorted(addresses, key=lambda name: (name.lower(), name))
    for letter, group in itertools.groupby(by_name, key=lambda name: name[0].upper()):
        links = [f"[`{name}`]({addresses[name].replace('.html#', '.md#')})" for name in group]
        index.append(f"## {letter}\n\n{' '.join(links)}\n")
    (pages / "api/index.md").write_text("\n".join(index), "utf-8")
    return [{"All names": "api/index.md"}, *({folder: f"api/{page_of(folder)}.md"} for folder in sorted(folders))]
