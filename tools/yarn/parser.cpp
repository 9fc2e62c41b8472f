#include "yarn/parser.hpp"

#include <algorithm>

#include "yarn/body_parser.hpp"
#include "yarn/expression_parser.hpp"
#include "yarn/slips.hpp"

namespace rondo::yarn {
namespace {

using SourceLines = std::span<const SourceLine>;

bool is_filler(const SourceLine& line) { return line.text.empty() || line.text.starts_with("//"); }

// Any kind of space indents, except that a Japanese paragraph begins with a full-width one.
SourceLine source_line(std::string_view text, Site site) {
    std::optional<SourceLine> paragraph;
    std::size_t columns = 0;
    for (Space space = space_at(text); space.bytes > 0; space = space_at(text)) {
        if (!paragraph && text.starts_with("\u3000")) paragraph = SourceLine{trimmed(text), columns, site};
        columns += space.columns;
        text.remove_prefix(space.bytes);
    }
    constexpr std::string_view signs[] = {"", "->", "=>", "<<", "//", "=="};
    SourceLine line = paragraph && !std::ranges::contains(signs, text.substr(0, 2))
                          ? *paragraph
                          : SourceLine{trimmed(text), columns, site};
    line.wide_indent = columns;
    return line;
}

// Up to a comment. Nothing can be escaped in a header, so the slashes of an address begin none.
std::string header_text(std::string_view rest) {
    std::size_t end = rest.find("//");
    while (end != std::string_view::npos && rest.substr(0, end).ends_with(':')) end = rest.find("//", end + 2);
    return std::string(stripped(rest.substr(0, end)));
}

void parse_header(const SourceLine& line, Project& project, Node& node) {
    Scanner in(line.text, line.site);
    const std::string name(in.take_name());
    if (name.empty() || !in.take(":")) {
        in.refuse(
            R"(is outside a node's body, and is no header; begin a node with "title: Name", and then a line of ---)");
    }
    const std::string text = header_text(in.rest);
    note_slips_in_header(project, line.site, name);
    const bool single = name == "title" || name == "subtitle" || name == "tracking";
    if (single && std::ranges::contains(node.headers, name, &detail::StoryNode::Header::name)) {
        in.refuse("has a second {} for one node; remove it, or add the --- and === that part two nodes", name);
    }
    node.headers.emplace_back(name, text);

    if (name == "title") {
        node.title = in.take_name();
        node.content.site = line.site;
        if (node.title.empty() || !in.at_end()) {
            in.refuse("has the title \"{}\"; use only letters, digits and _, and begin with no digit", text);
        }
    } else if (name == "subtitle") {
        node.subtitle = text;
        if (const std::string word = '_' + text; Scanner(word, line.site).take_name() != word)
            in.refuse("has the subtitle \"{}\"; use only letters, digits and _", text);
    } else if (name == "tracking") {
        if (text != "always" && text != "never") in.refuse("has \"tracking: {}\"; write always or never", text);
        node.tracked = text == "always";
    } else if (name == "when") {
        node.in_group = true;
        node.content.words += text + '\n';
        if (in.at_end()) in.refuse("has a when with no condition; write always, once or an expression");
        if (in.take_word("once")) {
            parse_once(in, project, node.content.guard);
        } else if (!in.take_word("always")) {
            parse_condition(in, project, node.content.guard);
        }
        if (!in.at_end()) in.expected("the end of the line");
    }
}

// From its first header up to its ===, if it has one.
void parse_node(SourceLines lines, const SourceLine* end, Project& project) {
    const auto is_rule = [](const SourceLine& line) {
        Scanner in(line.text, line.site);
        return in.take("---") && in.at_end();
    };
    Node node;
    const Site first = lines.empty() ? end->site : lines[0].site;
    const auto rule = std::ranges::find_if(lines, is_rule);
    for (const SourceLine& line : SourceLines(lines.begin(), rule)) {
        if (!is_filler(line)) parse_header(line, project, node);
    }
    if (node.title.empty()) throw Mistake{first, R"(has a node with no title; begin it with "title: Name")"};
    if (rule == lines.end())
        throw Mistake{first, "has a node with no body; add a line of ---, its lines, and a line of ==="};

    const SourceLines body(rule + 1, lines.end());
    const auto stray =
        std::ranges::find_if(body, [](const SourceLine& line) { return line.text.starts_with("title:"); });
    if (std::any_of(stray, body.end(), is_rule)) {
        throw Mistake{stray->site,
                      format_text("begins a node inside {}; end that one first, with a line of ===", node.title)};
    }
    node.content.body = parse_body(body, project, node.title);
    if (end == nullptr) throw Mistake{first, format_text("never ends the node {}; add a line of ===", node.title)};
    if (Scanner in(end->text.substr(3), end->site); !in.at_end()) in.expected("the end of the line");
    project.nodes.push_back(std::move(node));
}

}  // namespace

void parse_file(Project& project, Project::File file, std::string_view text) {
    Site site{static_cast<std::uint32_t>(project.files.size())};
    project.files.push_back(std::move(file));
    std::vector<SourceLine> lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        ++site.line;
        if (line.size() > max_line_size)
            return project.refuse(site, format_text("is longer than {} bytes; split it", max_line_size));
        if (std::ranges::any_of(line, [](unsigned char c) { return c < ' ' && c != '\t'; })) {
            return project.refuse(site, "has a control character; remove it");
        }
        lines.push_back(source_line(line, site));
    }

    // The file's own tags come first.
    auto at =
        std::ranges::find_if(lines, [](const SourceLine& line) { return !is_filler(line) && line.text[0] != '#'; });
    while (at != lines.end() && project.errors.size() < Project::max_messages) {
        const auto end =
            std::find_if(at, lines.end(), [](const SourceLine& line) { return line.text.starts_with("==="); });
        try {
            parse_node({at, end}, end != lines.end() ? &*end : nullptr, project);
        } catch (const Mistake& mistake) {
            project.refuse(mistake.site, mistake.cause);
        }
        at = std::find_if_not(end + (end != lines.end() ? 1 : 0), lines.end(), is_filler);
    }
}

void parse_signature(Project& project, std::string_view text) {
    Signature signature{static_cast<std::uint32_t>(project.files.size() - 1)};
    Scanner in(text, {signature.file});
    try {
        const std::string name = in.expect_name("a name");
        in.expect("(");
        while (!in.take(")")) {
            if (!signature.parameters.empty()) in.expect(",");
            signature.parameters.push_back(in.expect_name("a type"));
        }
        if (in.take(":")) signature.result = in.expect_name("a type");
        if (!in.at_end()) in.expected("the end");
        const Signature& first = project.functions.try_emplace(name, signature).first->second;
        if (first.parameters != signature.parameters || first.result != signature.result) {
            project.refuse(in.site, format_text("has two forms of the function '{}' in rondo.json; keep one", name));
        }
    } catch (const Mistake&) {
        project.refuse(
            in.site,
            format_text(R"(has the function "{}" in rondo.json; write one such as "has_item(string): bool")", text));
    }
}

}  // namespace rondo::yarn
