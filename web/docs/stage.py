"""Gathers the manual for MkDocs: `stage.py ROOT FOLDER` writes FOLDER/pages and FOLDER/mkdocs.yml.

The manual's links are written for reading in the repository. Here each is pointed at a page of the site, and whatever
it leads to outside docs/ becomes such a page.
"""

import json
import posixpath
import re
import shutil
import sys
from pathlib import Path

import api_pages
import api_reader

HERE = Path(__file__).parent
PICTURES = {".gif", ".jpg", ".png", ".svg", ".webp"}
CODE_BLOCK = re.compile(r"(^ *```.*?^ *```$)", re.DOTALL | re.MULTILINE)
# A code span comes first, so that nothing in one is taken for a link.
INLINE = re.compile(r'(?P<code>(?P<ticks>`+)(?:.|\n(?!\n))+?(?P=ticks))|(?P<open>\]\(|\bsrc=")(?P<target>[^)"\s]+)')


class Site:
    """The pages of the site, each known by the path of its source from the repository's root."""

    def __init__(self, root: Path, pages: Path) -> None:
        self.root = root
        self.pages = pages
        self.added: set[str] = set()

    def add(self, source: str) -> str:
        """Stages a file and all that it links to, and gives its path in the site."""
        if example := re.fullmatch(r"examples/([\w-]+)/main\.cpp", source):
            return f"gallery/{example[1]}/"
        file = self.root / source
        place = "index.md" if source == "README.md" else source.removeprefix("docs/")
        if file.suffix not in PICTURES and file.suffix != ".md":
            place = f"source/{source}.md"
        elif "/" in source and not source.startswith("docs/"):
            place = f"source/{source}"
        if source in self.added:
            return place

        self.added.add(source)
        staged = self.pages / place
        staged.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix in PICTURES:
            shutil.copyfile(file, staged)
        elif file.suffix == ".md":
            staged.write_text(self.converted(source, place), "utf-8")
        else:
            listing = f"# {source}\n\n````{file.suffix[1:]}\n{file.read_text('utf-8')}````\n"
            staged.write_text(f"---\nsearch:\n  exclude: true\n---\n{listing}", "utf-8")
        return place

    def converted(self, source: str, place: str) -> str:
        def from_here(path: str) -> str:
            return "../" * place.count("/") + path

        def link(target: str) -> str:
            path, mark, anchor = target.partition("#")
            if not path or ":" in path:
                return target
            path = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
            if (self.root / path).is_dir():
                path += "/README.md"
            if path.startswith("../") or not (self.root / path).is_file():
                sys.exit(f"error: {source}: links to {target}, but the repository has no file {path}")
            return from_here(self.add(path)) + mark + anchor

        def convert(found: re.Match[str]) -> str:
            span, prose = found["code"], found.string
            if not span:
                return found["open"] + link(found["target"])
            name = re.fullmatch(r"`\./dev run ([\w-]+)`", span)
            in_link = re.compile(r"[^\[\]]*\]\(").match(prose, found.end())
            if name and not in_link and (self.root / "examples" / name[1] / "main.cpp").is_file():
                return f'[{span}]({from_here(f"gallery/{name[1]}/")} "Play it here"){{.play}}'
            # In a table, GitHub wants a bar escaped even inside code, and Python-Markdown would show the backslash.
            in_table = prose.startswith("|", prose.rfind("\n", 0, found.start()) + 1)
            return span.replace(r"\|", "|") if in_table else span

        parts = CODE_BLOCK.split((self.root / source).read_text("utf-8"))
        parts[::2] = [INLINE.sub(convert, prose) for prose in parts[::2]]
        text = "".join(parts)
        if source == "docs/examples.md":
            text = text.replace("\n", "\n\n[Play them in the gallery](gallery/){.md-button .play}\n", 1)
        return text


def stage(root: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    site = Site(root, folder / "pages")
    sections: dict[str, list[str]] = json.loads((HERE / "contents.json").read_text("utf-8"))
    listed = {name for names in sections.values() for name in names}
    present = {page.relative_to(root / "docs").with_suffix("").as_posix() for page in (root / "docs").rglob("*.md")}
    if gone := sorted(listed - present):
        sys.exit(f"error: web/docs/contents.json: lists {', '.join(gone)}, which docs/ does not have")
    if unlisted := sorted(present - listed):
        print(f"note: web/docs/contents.json has no section for {', '.join(unlisted)}; see 'More'", file=sys.stderr)
        sections["More"] = unlisted

    nav: list[object] = [{"Home": site.add("README.md")}]
    nav += [{title: [site.add(f"docs/{name}.md") for name in names]} for title, names in sections.items()]
    reference = api_pages.write(api_reader.read(root / "engine", folder / "doxygen"), site.pages)
    nav.append({"API reference": reference})
    nav += [site.add(page.name) for page in sorted(root.glob("*.md")) if page.name != "README.md"]

    shutil.copyfile(HERE / "manual.css", site.pages / "manual.css")
    shutil.copyfile(root / "template/icon.png", site.pages / "icon.png")
    config = {"INHERIT": str(HERE.resolve() / "mkdocs.yml"), "docs_dir": "pages", "nav": nav}
    (folder / "mkdocs.yml").write_text(json.dumps(config, indent=2, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    stage(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
