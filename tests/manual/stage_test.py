"""How web/docs/stage.py treats what is later added to a copy of the repository's manual."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Staging(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Zoë's ")))
        for names in json.loads((ROOT / "web/docs/contents.json").read_text("utf-8")).values():
            for page in names:
                self.write(f"docs/{page}.md", "# A page\n")
        self.write("README.md", "# Rondo\n")
        self.write("examples/catch/main.cpp", "")
        self.write("engine/rondo/link/transport.hpp", "")
        shutil.copytree(ROOT / "template", self.root / "template")

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def stage(self) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, f"{ROOT}/web/docs/stage.py", str(self.root), f"{self.root}/out"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def staged(self, name: str) -> str:
        return (self.root / "out" / name).read_text("utf-8")

    def test_a_page_that_no_section_lists_is_still_in_the_menu(self) -> None:
        self.write("docs/juggling.md", "# Juggling\n")
        self.assertIn("juggling", self.stage().stderr)
        self.assertIn({"More": ["juggling.md"]}, json.loads(self.staged("mkdocs.yml"))["nav"])

    def test_links_lead_into_the_site_and_code_is_left_alone(self) -> None:
        self.write("bench/a.cpp", "int a;\n")
        links = "[`a`](../README.md#x) `f[0](y)` [b](../examples/catch/main.cpp) [c](../bench/a.cpp)\n"
        self.write("docs/time.md", links + "```cpp\n[&](int z) {}\n```\n")
        self.assertEqual(self.stage().returncode, 0)
        self.assertEqual(
            self.staged("pages/time.md"),
            "[`a`](index.md#x) `f[0](y)` [b](gallery/catch/) [c](source/bench/a.cpp.md)\n```cpp\n[&](int z) {}\n```\n",
        )
        self.assertIn("int a;", self.staged("pages/source/bench/a.cpp.md"))

    def test_a_link_to_nothing_is_an_error(self) -> None:
        self.write("docs/time.md", "[gone](../examples/gone/main.cpp)\n")
        outcome = self.stage()
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("docs/time.md: links to ../examples/gone/main.cpp", outcome.stderr)

    def test_the_reference_has_public_names_and_what_they_inherit(self) -> None:
        self.write("engine/rondo/kit/unreached.hpp", "namespace rondo { struct Unreached {}; }\n")
        self.write("engine/rondo/lamps.hpp", "#include <rondo/kit/lamp.hpp>\n")
        self.write(
            "engine/rondo/kit/lamp.hpp",
            """namespace rondo {
            namespace detail { struct Bulb { void dim(); }; void rewire(); }
            /// Gives `light<T>`.
            class Lamp : public detail::Bulb {
                struct Fuse { int amps; };
                void burn();
            public:
                int watts = 40;
            };
            }
            """,
        )
        self.assertEqual(self.stage().returncode, 0)
        page = self.staged("pages/api/kit.md")
        for shown in ("Gives <code>light&lt;T&gt;</code>.", "int watts = 40", "void dim()"):
            self.assertIn(shown, page)
        for hidden in ("Bulb", "rewire", "Fuse", "burn", "Unreached"):
            self.assertNotIn(hidden, page)
