#include "yarn/slips.hpp"

#include <algorithm>

namespace rondo::yarn {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

// Whether two words differ at most in their capitals and by one letter: added, dropped, changed, or swapped with the
// next.
bool are_alike(std::string_view first, std::string_view second) {
    const std::string lowered[] = {lower_case(first), lower_case(second)};
    std::string_view a = lowered[0];
    std::string_view b = lowered[1];
    for (; !a.empty() && b.starts_with(a.front()); b.remove_prefix(1)) a.remove_prefix(1);
    for (; !a.empty() && b.ends_with(a.back()); b.remove_suffix(1)) a.remove_suffix(1);
    return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

// Each `$name` that a text has as plain letters.
std::vector<std::string> variables_spelt_in(std::string_view text) {
    std::vector<std::string> names;
    for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
        const std::string_view after = text.substr(at + 1);
        const std::string_view name = Scanner(after, {}).take_name();
        if (!name.empty() && after.starts_with(name)) names.push_back(format_text("${}", name));
    }
    return names;
}

bool lacks_its_chevrons(std::string_view words) {
    Scanner in(words, {});
    const std::string_view word = in.take_name();
    if (is_one_of(word, {"set", "declare", "if", "elseif"})) return in.take("$");
    if (is_one_of(word, {"jump", "detour"})) return in.take("{") || (!in.take_name().empty() && in.at_end());
    if (word == "call") return !in.take_name().empty() && in.rest.starts_with('(');
    if (word == "wait") return DialogueValue(stripped(in.rest)).to(ValueKind::number).has_value();
    return is_one_of(word, {"else", "endif", "once", "endonce", "return", "stop"}) && in.at_end();
}

// What the writer may have meant by the name of a command, or nothing.
std::string_view keyword_like(std::string_view name, bool before_a_title) {
    for (const std::string_view keyword : {"set", "call", "jump", "stop", "wait", "case"}) {
        if (name != keyword && lower_case(name) == keyword) return keyword;
    }
    // Many a game's command is one letter from one of those, and few are from one of these.
    for (const std::string_view keyword : {"else", "elseif", "declare", "detour", "return"}) {
        if (are_alike(name, keyword)) return keyword;
    }
    return before_a_title && (are_alike(name, "jump") || lower_case(name) == "goto") ? "jump" : "";
}

struct VariableUses {
    Site first{};
    bool declared = false;
    bool set = false;
    bool read = false;  // by anything but its own <<set>>
};

std::map<std::string, VariableUses> uses_of_variables(const Project& project) {
    std::map<std::string, VariableUses> all;
    std::vector<bool> in_own_set(project.expressions.size());
    for (const auto& [value, demand] : project.demands) {
        if (demand.kind) continue;
        const DialogueValue& name = project.expressions[demand.variable].value;
        VariableUses& uses = all[name.text()];
        (demand.by == "set" ? uses.set : uses.declared) = true;
        for (ExpressionId id = demand.variable; id <= value; ++id)
            in_own_set[id] = project.expressions[id].value == name;
    }
    for (ExpressionId id = 0; id < project.expressions.size(); ++id) {
        const Expression& expression = project.expressions[id];
        if (expression.op != Expression::Op::variable) continue;
        VariableUses& uses = all[expression.value.text()];
        if (uses.first.line == 0) uses.first = expression.site;
        uses.read = uses.read || !in_own_set[id];
    }
    return all;
}

}  // namespace

void refuse_misspelt_keyword(Scanner in) {
    in.skip_spaces();
    const std::string_view from = in.rest;
    std::string word = lower_case(in.take_name());
    if (word == "end" || word == "else") {
        Scanner ahead = in;
        ahead.take("-");
        if (const std::string next = lower_case(ahead.take_name()); is_one_of(next, {"if", "once", "enum"})) {
            word += next;
            in = ahead;
        }
    }
    if (in.rest.starts_with('-') || in.rest.starts_with('.')) return;  // <<if-ready>> is the game's
    if (in.rest.starts_with(':')) in.rest.remove_prefix(1);
    const std::string_view written = from.substr(0, from.size() - in.rest.size());
    std::erase(word, '_');
    if (word == "elif" || word == "elsif") word = "elseif";
    const bool shapes_the_story =
        is_one_of(word, {"if", "elseif", "else", "endif", "once", "endonce", "enum", "endenum"});
    if (written != word && (shapes_the_story || (is_one_of(word, {"set", "declare"}) && in.take("$"))))
        in.refuse("has <<{}>>; write <<{}>>", written, word);
}

void note_slips_in_line(Project& project, const Branch& line) {
    if (line.text.tagged || line.text.shadows) return;
    const std::string_view words = stripped(line.words);
    const auto begins = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return words.starts_with(start); });
    };
    const auto note = [&](std::string_view what, std::string_view remedy) {
        project.note(line.site,
                     format_text("looks like {}, and is said as a line; {}, or give it a #line: tag", what, remedy));
    };
    if (words.ends_with(">>")) return;  // which has a note of its own
    const bool in_single_chevrons = words.starts_with('<') && words.ends_with('>') && !words.contains("</");
    if (in_single_chevrons || begins({"＜＜"}) || lacks_its_chevrons(words)) {
        note("a command", "put it between << and >>");
    } else if (begins({"- >", "= >", "-->", "–>", "– >", "—>", "→", "－＞", "ー＞"})) {
        note("an option", "begin it with -> or =>");
    } else if (begins({"when:", "tracking:"})) {
        note("a header", "move it above the ---");
    }
}

void note_slips_in_header(Project& project, Site site, std::string_view name) {
    const std::string lowered = lower_case(name);
    for (const std::string_view known : {"title", "subtitle", "tracking", "when"}) {
        // "titles" and "then" may well be the writer's own.
        const bool alike =
            lowered == known || (!known.ends_with("title") && lowered[0] == known[0] && are_alike(name, known));
        if (!alike || name == known) continue;
        project.note(
            site, format_text(R"(has the header "{}:", which does nothing; write "{}:", or give it another name)", name,
                              known));
    }
}

void note_slips_in_command(Project& project, const detail::Story& story, const detail::StoryStep& step) {
    constexpr std::string_view or_list_it = R"(or list the command under "commands" in rondo.json)";
    const std::vector<std::string>& pieces = step.choices[0].pieces;
    const std::string_view start = pieces[0];
    const std::string_view name = start.substr(0, start.find_first_of(" \t"));
    const bool before_a_title = story.node(trimmed(start.substr(name.size()))) != nullptr;
    if (const std::string_view meant = keyword_like(name, before_a_title); !meant.empty()) {
        return project.note(step.site,
                            format_text("has <<{}>>, which goes to the game as its own command; write <<{}>>, {}", name,
                                        meant, or_list_it));
    }
    for (const std::string& piece : pieces) {
        const std::vector<std::string> names = variables_spelt_in(piece);
        if (names.empty()) continue;
        return project.note(
            step.site,
            format_text("gives the game the letters {0}; write {{{0}}} for its value, <<set>> to change it, {1}",
                        names[0], or_list_it));
    }
}

void note_slips_in_variables(Project& project) {
    const std::map<std::string, VariableUses> all = uses_of_variables(project);
    const auto is_sound = [](const VariableUses& uses) { return uses.declared || (uses.set && uses.read); };
    std::map<std::string, std::string_view> spellings;  // of the sound ones, by their lower case
    for (const auto& [name, uses] : all) {
        if (uses.declared || (is_sound(uses) && !spellings.contains(lower_case(name))))
            spellings[lower_case(name)] = name;
    }

    for (const auto& [name, uses] : all) {
        auto meant = spellings.find(lower_case(name));
        const bool same_letters = meant != spellings.end();
        if (uses.declared || (same_letters && meant->second == name)) continue;
        if (project.notes.size() == Project::max_messages) return;
        if (!same_letters)
            meant = std::ranges::find_if(spellings, [&](const auto& each) { return are_alike(each.first, name); });
        const std::string_view cause = same_letters ? "differs from another variable only in its capitals"
                                       : uses.set   ? "is set, and never declared or read"
                                                    : "is read, and never declared or set";
        const std::string remedy =
            meant != spellings.end() ? format_text("write {}", meant->second) : "correct the name";
        project.note(uses.first, format_text("has {}, which {}; {}, or <<declare>> it", name, cause, remedy));
    }
    for (const auto& [site, text] : project.lines) {
        if (text.tagged || text.shadows) continue;
        for (const std::string& name : variables_spelt_in(text.message)) {
            if (all.contains(name))
                project.note(
                    site,
                    format_text("says the letters {0}; write {{{0}}} for its value, or give it a #line: tag", name));
        }
    }
}

}  // namespace rondo::yarn
