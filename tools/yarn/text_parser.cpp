#include "yarn/text_parser.hpp"

#include <algorithm>

#include <rondo/kit/dialogue/markup.hpp>

#include "yarn/expression_parser.hpp"

namespace rondo::yarn {
namespace {

void parse_value_in_text(Scanner& in, Project& project, Text& text) {
    in.expect("{");
    text.values.push_back(parse_expression(in, project));
    in.expect("}");
}

// Markup's own escapes stay in the message. Braces and apostrophes are quoted as string tables have them.
void parse_message(Scanner& in, Project& project, Text& text) {
    std::string& message = text.message;
    std::string_view& rest = in.rest;
    while (!rest.empty() && rest[0] != '#' && !rest.starts_with("<<") && !rest.starts_with("//")) {
        if (rest[0] == '{') {
            message += format_text("{{{}}}", text.values.size());
            parse_value_in_text(in, project, text);
            continue;
        }
        const bool escaped = rest[0] == '\\';
        if (escaped && (rest.size() == 1 || !std::string_view("\\<>{}#/[]:\"%").contains(rest[1]))) {
            in.refuse(R"(has a \ before something that needs none; write \\ for a backslash)");
        }
        const char letter = rest[escaped ? 1 : 0];
        rest.remove_prefix(escaped ? 2 : 1);
        if (letter == '{' || letter == '}') {
            // The backslash keeps one quoted brace from running into the next.
            message += format_text("\\'{}'", letter);
        } else if (letter == '\'' && (message.ends_with('\'') || rest.starts_with('\'') || rest.starts_with('{'))) {
            message += "''";
        } else {
            if (escaped && !std::string_view("<>#/").contains(letter)) message += '\\';
            message += letter;
        }
    }
    message = std::string(trimmed(message));
}

// `in` has the rest of the line, where the end of the markup may have gone.
void check_markup(const Scanner& in, const std::string& message) {
    const Expected<> sound = detail::check_line({message, "en"});
    if (sound) return;
    if (in.rest.contains(']') && in.rest.starts_with("//"))
        in.refuse(R"(has // inside its markup, and that begins a comment; write \/\/ for plain slashes)");
    if (in.rest.contains(']') && in.rest.starts_with('#'))
        in.refuse(R"(has a # inside its markup, and that begins a tag; write \# for a plain one)");
    in.refuse("{}", sound.error().message);
}

void give_key(const Scanner& in, Text& text, std::string_view title) {
    for (const std::string& tag : text.tags) {
        if (!tag.starts_with("line:") && !tag.starts_with("shadow:")) continue;
        if (!text.key.empty()) in.refuse("has more than one #line: or #shadow: tag; keep one");
        if (tag.ends_with(':')) in.refuse("has #{} with no name after it; add one", tag);
        text.tagged = tag.starts_with("line:");
        text.shadows = !text.tagged;
        text.key = "line" + tag.substr(tag.find(':'));
    }
    if (text.shadows && !text.values.empty())
        in.refuse("is a shadow line with an {{expression}}; give it a #line: of its own");
    if (text.key.empty()) text.key = format_text("line:{}-{:010x}", title, hash_name(text.message) >> 24);
}

}  // namespace

void parse_tags(Scanner& in, std::vector<std::string>& tags) {
    while (in.take("#")) {
        in.skip_spaces();
        std::string_view tag = in.rest.substr(0, std::min(in.rest.find_first_of(" \t#<"), in.rest.find("//")));
        for (std::string_view ahead = tag; !ahead.empty(); take_code_point(ahead)) {
            if (space_at(ahead).bytes == 0) continue;
            tag.remove_suffix(ahead.size());
            break;
        }
        if (tag.empty()) in.refuse(R"(has a # with no tag after it; write \# for a plain one)");
        in.rest.remove_prefix(tag.size());
        tags.emplace_back(tag);
    }
}

Branch parse_line(Scanner& in, Project& project, std::string_view title) {
    Branch line{in.site, std::string(in.rest)};
    parse_message(in, project, line.text);
    line.words = trimmed(std::string_view(line.source).substr(0, line.source.size() - in.rest.size()));
    if (line.text.message.empty()) in.refuse(R"(has no text; add some, or write \# or \< for a plain sign)");
    check_markup(in, line.text.message);

    parse_tags(in, line.text.tags);
    if (in.take("<<")) {
        if (in.take_word("if")) {
            parse_condition(in, project, line.guard);
        } else if (in.take_word("once")) {
            parse_once(in, project, line.guard);
        } else {
            in.refuse(R"(has a command after its text; put it on a line of its own, or write \<\< for plain signs)");
        }
        in.expect(">>");
    }
    parse_tags(in, line.text.tags);
    if (!in.at_end())
        in.refuse(R"(goes on after its tags or its condition; put those last, or write \# for a plain #)");

    const std::string_view kept = std::string_view(line.source).substr(0, line.source.size() - in.rest.size());
    if (kept.ends_with(':') && in.rest.size() > 2 && space_at(in.rest.substr(2)).bytes == 0) {
        project.note(in.site,
                     R"(is cut short at ://, since // begins a comment; in its text, write :\/\/ to keep the rest)");
    }
    if (line.words.ends_with(">>") && !line.words.ends_with("\\>>")) {
        project.note(in.site, R"(ends in >>, and is said as a line; begin a command with <<, or write \>\>)");
    }
    for (const std::string& tag : line.text.tags) {
        if (tag.find_first_not_of("0123456789.!?") == std::string::npos)
            project.note(in.site,
                         format_text(R"(ends in #{}, which is a tag and is not said; write \# for a plain #)", tag));
    }
    give_key(in, line.text, title);
    project.lines.emplace_back(in.site, line.text);
    return line;
}

Text parse_command(Scanner& in, Project& project) {
    Text text{.pieces = {""}};
    in.skip_spaces();
    if (in.rest.starts_with('<')) in.refuse("begins a command with <<<; remove one <");
    for (bool quoted = false; !in.rest.starts_with(">>");) {
        if (in.rest.empty()) in.expected(">>");
        if (in.rest[0] == '{') {
            parse_value_in_text(in, project, text);
            text.pieces.emplace_back();
        } else if (const Space space = space_at(in.rest); !quoted && space.bytes > 1 && space.columns > 0) {
            text.pieces.back() += ' ';
            in.rest.remove_prefix(space.bytes);
        } else {
            const bool escapes = quoted && (in.rest.starts_with("\\\"") || in.rest.starts_with("\\\\"));
            if (in.rest[0] == '"') quoted = !quoted;
            text.pieces.back() += in.rest.substr(0, escapes ? 2 : 1);
            in.rest.remove_prefix(escapes ? 2 : 1);
        }
    }
    in.close_command();
    text.pieces.back().resize(text.pieces.back().find_last_not_of(" \t") + 1);
    if (text.values.empty() && text.pieces[0].empty()) in.refuse("has a command with nothing in it; name one");
    parse_tags(in, text.tags);
    return text;
}

}  // namespace rondo::yarn
