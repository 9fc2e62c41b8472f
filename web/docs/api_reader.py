"""Has Doxygen read the headers that a game includes, and picks the public names out of its XML."""

import html
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, parse

# docs/architecture.md says that these are no part of the API.
INTERNAL = re.compile(r"\b(detail|platform|render|audio)(::|$)")
# Doxygen cannot parse these, which have no public name.
UNREADABLE = ("/enum_check.hpp", "/formatters.hpp")
SETTINGS = """
QUIET = YES
EXTRACT_ALL = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
XML_PROGRAMLISTING = NO
AUTOLINK_SUPPORT = NO
SORT_MEMBER_DOCS = NO
SEARCH_INCLUDES = NO
HAVE_DOT = NO
MACRO_EXPANSION = YES
EXPAND_ONLY_PREDEF = YES
PREDEFINED = RONDO_ALWAYS_INLINE=
"""


@dataclass
class Declaration:
    code: str
    comment: str  # HTML


@dataclass
class Entry:
    """A type, or all the overloads of a name outside a type."""

    name: str  # without `rondo::`
    header: str
    line: int
    declarations: list[Declaration]
    members: list[Declaration] = field(default_factory=list)


def public_headers(engine: Path) -> list[str]:
    """Those at the top of engine/rondo, the one that a custom transport needs, and all that they include."""
    found = [f"rondo/{file.name}" for file in (engine / "rondo").glob("*.hpp") if file.name != "precompiled.hpp"]
    found.append("rondo/link/transport.hpp")
    for header in found:
        included = re.findall(r"^#include <(rondo/.*)>", (engine / header).read_text("utf-8"), re.MULTILINE)
        found += [name for name in included if name not in found]
    return sorted(found)


def plain(node: Element | None) -> str:
    return " ".join("".join(node.itertext()).split()) if node is not None else ""


def text(node: Element | None) -> str:
    """Code, spaced as the headers have it and not as Doxygen does."""
    spaced = plain(node)
    spaced = re.sub(r"(?<=\w<) |(?<=[\w.&*>)]) (?=>(?!=))", "", spaced)
    spaced = re.sub(r"(?<=[\w>]) ([&*]+(?:\.\.\.)?) ?(?=\w|$)", r"\1 ", spaced).strip()
    return re.sub(r"(?<=[\w)])(?<!operator)=(?!=)", " = ", spaced)


def as_html(node: Element) -> str:
    inner = html.escape(node.text or "") + "".join(as_html(child) + html.escape(child.tail or "") for child in node)
    tag = {"para": "p", "computeroutput": "code", "itemizedlist": "ul", "listitem": "li"}.get(node.tag)
    return f"<{tag}>{inner}</{tag}>" if tag else {"ndash": "--", "mdash": "---", "sp": " "}.get(node.tag, inner)


def comment_of(node: Element) -> str:
    parts = node.findall("briefdescription") + node.findall("detaileddescription")
    return " ".join("".join(map(as_html, parts)).split())


def template_of(node: Element) -> str:
    listed = node.findall("templateparamlist/param")
    names = [f"{text(each.find('type'))} {text(each.find('declname'))}".strip() for each in listed]
    return f"template <{', '.join(names)}> " if names else ""


def declaration_of(member: Element) -> Declaration:
    kind, name, type_name = member.get("kind"), text(member.find("name")), text(member.find("type"))
    if kind == "enum":
        code = f"enum {'class ' if member.get('strong') == 'yes' else ''}{name}"
    elif kind == "typedef":
        code = f"using {name} = {type_name}{text(member.find('argsstring'))}"
    elif kind == "define":
        code = f"#define {name}({', '.join(text(each) for each in member.findall('param'))})"
    else:
        words = [word for word in ("static", "explicit", "constexpr") if member.get(word) == "yes"]
        type_name = type_name.removeprefix("constexpr").strip()
        value = plain(member.find("initializer"))
        code = " ".join(filter(None, [*words, type_name, name + text(member.find("argsstring"))]))
        code += "" if value == "{}" else f" {value}" if value.startswith("=") else value
    return Declaration(template_of(member) + code, comment_of(member))


def enumerators_of(member: Element) -> list[Declaration]:
    """Those with no comment share a line."""
    lines: list[Declaration] = []
    for value in member.findall("enumvalue"):
        name, comment = text(value.find("name")), comment_of(value)
        if lines and not comment and not lines[-1].comment:
            lines[-1].code += f", {name}"
        else:
            lines.append(Declaration(name, comment))
    return lines


def is_for_games(member: Element) -> bool:
    """Leaves out what only the engine or the compiler calls, though it is public."""
    name, declared = text(member.find("name")), declaration_of(member)
    if member.get("prot") != "public" or name == "reflect" or name.startswith("~"):
        return False
    if member.get("kind") == "friend" and "(" not in declared.code:
        return False
    if re.search(r"detail::(Pak|Sealed|BoxType)\b|operator=\(|= delete$", declared.code):
        return False
    # Games do meet internal types, such as what a tick converts to. Such a call has a comment, and is no constructor.
    if member.findtext("type") == "" and "detail::" in text(member.find("argsstring")):
        return False
    return bool(declared.comment) or "detail::" not in declared.code


def line_of(node: Element) -> int:
    return int(node.findall("location")[0].attrib["line"])


def read(engine: Path, folder: Path) -> list[Entry]:
    headers = [header for header in public_headers(engine) if not header.endswith(UNREADABLE)]
    # From inside rondo/, Doxygen does not follow the includes to those.
    inputs = " ".join(header.removeprefix("rondo/") for header in headers)
    settings = f'{SETTINGS}\nOUTPUT_DIRECTORY = "{folder}"\nINPUT = {inputs}\n'
    subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=engine / "rondo", check=True)
    files = [file for file in sorted((folder / "xml").glob("*.xml")) if file.name not in ("index.xml", "Doxyfile.xml")]
    compounds = {node.attrib["id"]: node for file in files for node in parse(file).findall("compounddef")}
    inline = [node for node in compounds.values() if node.get("inline") == "yes"]
    unwritten = {"rondo", *(plain(node.find("compoundname")).split("::")[-1] for node in inline)}
    entries: dict[tuple[str, str], Entry] = {}

    def add(name: str, node: Element, declared: Declaration, members: list[Declaration]) -> None:
        header = "rondo/" + node.findall("location")[0].attrib["file"]
        name = "::".join(part for part in name.split("::") if part not in unwritten)
        entry = entries.setdefault((name, header), Entry(name, header, line_of(node), []))
        if declared not in entry.declarations:  # Doxygen repeats what is in an inline namespace
            entry.declarations.append(declared)
            entry.members += members

    def members_of(compound: Element, *, inherited: bool = False) -> list[Declaration]:
        """Its own in the header's order, and then those of its bases, which may be internal."""
        own_name = text(compound.find("compoundname")).split("::")[-1]
        members = [
            declaration_of(member)
            for member in sorted(compound.findall("sectiondef/memberdef"), key=line_of)
            if is_for_games(member)
            and member.get("kind") != "enum"
            and not (inherited and member.findtext("name") == own_name)
        ]
        for base in compound.findall("basecompoundref[@prot='public'][@refid]"):
            members += members_of(compounds[base.attrib["refid"]], inherited=True)
        return members

    for compound in compounds.values():
        kind, name = compound.attrib["kind"], text(compound.find("compoundname"))
        in_api = (
            name.split("::")[0] == "rondo" and not INTERNAL.search(name) and compound.get("prot") in (None, "public")
        )
        if in_api and kind in ("class", "struct", "concept"):
            declared = Declaration(f"{template_of(compound)}{kind} {name.split('::')[-1]}", comment_of(compound))
            add(name, compound, declared, members_of(compound))
        for member in filter(is_for_games, compound.findall("sectiondef/memberdef")):
            own_name = text(member.find("name"))
            if member.get("kind") == "define" and own_name == "RONDO_ASSERT":
                add(own_name, member, declaration_of(member), [])
            elif in_api and (kind == "namespace" or member.get("kind") == "enum"):
                add(f"{name}::{own_name}", member, declaration_of(member), enumerators_of(member))
    return sorted(entries.values(), key=lambda entry: (entry.header, entry.line))
