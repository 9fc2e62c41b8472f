#include "yarn/body_parser.hpp"

#include <algorithm>
#include <utility>

#include "yarn/expression_parser.hpp"
#include "yarn/keywords.hpp"
#include "yarn/slips.hpp"
#include "yarn/text_parser.hpp"

namespace rondo::yarn {
namespace {

constexpr int max_nesting = 64;

// Follows how statements lie inside one another. Only the lines under an option, or under a line of a group, are known
// by their indentation.
class BodyParser {
public:
    BodyParser(std::span<const SourceLine> lines, Project& project, std::string_view title)
        : lines_(lines), project_(project), title_(title) {}

    std::vector<Statement> parse_whole(std::size_t indent) {
        std::vector<Statement> block = parse_block(indent, false);
        if (const std::string_view word = closer(); !word.empty()) {
            in_.refuse("has an <<{}>> that belongs to nothing; remove it, or indent it as far as what it ends", word);
        }
        return block;
    }

private:
    // Brings `in_` to the next statement, unless the lines end or are indented less. As in Yarn Spinner's own editor,
    // that goes for a blank line too; but not inside an <<if>>, which could then never be closed.
    bool has_statement(std::size_t indent, bool inside_command) {
        while (in_.at_end()) {
            if (next_ == lines_.size()) return false;
            const SourceLine& line = lines_[next_];
            const bool passed_over = line.text.starts_with("//") || (line.text.empty() && inside_command);
            if (line.indent < indent && !passed_over) return false;
            in_ = {line.text, line.site};
            ++next_;
        }
        return true;
    }

    // The keyword of the command that comes next, if that ends a block.
    [[nodiscard]] std::string_view closer() const {
        Scanner ahead = in_;
        const std::string_view word = ahead.take("<<") ? take_keyword(ahead) : "";
        return word == "elseif" || word == "else" || word == "case" || word.starts_with("end") ? word : "";
    }

    std::vector<Statement> parse_block(std::size_t indent, bool inside_command) {
        if (++depth_ > max_nesting)
            in_.refuse("nests options and conditions more than {} deep; move some to another node", max_nesting);
        std::vector<Statement> block;
        while (has_statement(indent, inside_command) && closer().empty()) {
            if (in_.rest.starts_with("->") || in_.rest.starts_with("=>")) {
                block.push_back(parse_choices(indent));
                const bool follows_line = block.size() > 1 && block.end()[-2].op == detail::StoryStep::Op::line;
                if (follows_line && block.back().op == detail::StoryStep::Op::options) {
                    block.end()[-2].branches[0].text.tags.emplace_back("lastline");
                }
            } else if (const std::string_view source = in_.rest; !in_.take("<<")) {
                block.push_back({detail::StoryStep::Op::line, {parse_plain_line()}});
            } else if (const std::string_view keyword = take_keyword(in_); keyword == "if" || keyword == "once") {
                block.push_back(parse_clauses(keyword, indent));
            } else if (keyword == "enum") {
                parse_enum(indent);
            } else if (std::optional<Statement> statement = parse_plain_command(keyword, in_, project_)) {
                Branch& head = statement->branches[0];
                head.source = source.substr(0, source.size() - in_.rest.size());
                head.words = head.source.substr(0, head.source.rfind(">>"));
                block.push_back(*std::move(statement));
            }
        }
        --depth_;
        return block;
    }

    Branch parse_plain_line() {
        // The full-width spaces that it begins with are a part of its text.
        Scanner whole(lines_[next_ - 1].text, in_.site);
        whole.skip_spaces();
        if (whole.rest.size() == in_.rest.size()) in_.rest = lines_[next_ - 1].text;
        Branch line = parse_line(in_, project_, title_);
        note_slips_in_line(project_, line);
        return line;
    }

    Statement parse_clauses(std::string_view opener, std::size_t indent) {
        const Site opened = in_.site;
        Statement statement{detail::StoryStep::Op::branch};
        for (std::string_view word = opener;;) {
            const std::string_view source = in_.rest;
            Branch clause{in_.site};
            if (word == "once") parse_once(in_, project_, clause.guard);
            if (word == "if" || word == "elseif") parse_condition(in_, project_, clause.guard);
            if (word == "else" && in_.take_word("if")) in_.refuse("has <<else if>>; write <<elseif>>");
            clause.words = format_text("<<{} {}", word, trimmed(source.substr(0, source.size() - in_.rest.size())));
            end_command(in_);
            if (word.starts_with("end")) return statement;
            clause.body = parse_block(indent, true);
            statement.branches.push_back(std::move(clause));

            const std::string_view last = std::exchange(word, closer());
            if (word.empty()) {
                throw Mistake{opened, format_text("has an <<{0}>> that is never closed; add <<end{0}>>{1}", opener,
                                                  indent > 0 ? ", indented as far" : "")};
            }
            const bool goes_on = last != "else" && (word == "else" || (word == "elseif" && opener == "if"));
            if (!goes_on && word != format_text("end{}", opener)) {
                in_.refuse("has <<{}>> where the <<{}>> of line {} should end; write <<end{}>>", word, opener,
                           opened.line, opener);
            }
            in_.expect("<<");
            take_keyword(in_);
        }
    }

    void parse_enum(std::size_t indent) {
        Enum type{in_.site, in_.expect_name("the enum's name")};
        end_command(in_);
        std::size_t written = 0;
        while (has_statement(indent, true) && closer() == "case")
            written += parse_case(in_, project_, type, written) ? 1 : 0;
        if (closer() != "endenum")
            throw Mistake{type.site, "has an <<enum>> that is never closed; add <<endenum>> after its cases"};
        if (type.cases.empty()) throw Mistake{type.site, "has an enum with no cases; add a <<case Name>>"};
        in_.expect("<<");
        take_keyword(in_);
        end_command(in_);
        project_.enums.push_back(std::move(type));
    }

    Statement parse_choices(std::size_t indent) {
        const std::string_view arrow = in_.rest.substr(0, 2);
        Statement statement{arrow == "->" ? detail::StoryStep::Op::options : detail::StoryStep::Op::group};
        while (true) {
            const std::size_t own = lines_[next_ - 1].indent;
            in_.expect(arrow);
            in_.skip_spaces();
            Branch choice = parse_line(in_, project_, title_);
            const SourceLine* below = peek(false);
            if (below != nullptr && below->indent > own) {
                choice.body = parse_whole(below->indent);
                if (below->text.empty() && choice.body.empty()) {
                    throw Mistake{below->site, "is indented under an option, and has nothing on it; remove it"};
                }
            }
            refuse_wide_indent(choice.body.empty() ? own + 1 : below->indent);
            // A blank line parts one set from the next, except after the body of an option that is inside another.
            const bool blank_below = next_ < lines_.size() && lines_[next_].text.empty();
            const bool parted = blank_below && (indent == 0 || choice.body.empty());
            statement.branches.push_back(std::move(choice));

            const SourceLine* next = peek(true);
            if (next != nullptr && next->indent > own) {
                project_.note(
                    next->site,
                    "is indented, but a line above that is blank or less indented has ended the option, so it "
                    "runs whatever is chosen; remove or indent that line");
            }
            if (parted || next == nullptr || !next->text.starts_with(arrow) || !has_statement(indent, false))
                return statement;
        }
    }

    // After an option, full-width spaces may be meant as the indentation of its body, or as the start of a paragraph.
    void refuse_wide_indent(std::size_t body_indent) const {
        const SourceLine* line = peek(false);
        if (line == nullptr || line->indent >= body_indent || line->wide_indent < body_indent) return;
        throw Mistake{line->site,
                      "begins with a full-width space, just under an option; indent it with plain spaces or tabs, or "
                      "put an empty line above it if it is no part of the option"};
    }

    // The next line that is no comment, and if asked is not blank.
    [[nodiscard]] const SourceLine* peek(bool with_text) const {
        const auto rest = lines_.subspan(next_);
        const auto found = std::ranges::find_if(rest, [&](const SourceLine& line) {
            return !line.text.starts_with("//") && !(with_text && line.text.empty());
        });
        return found != rest.end() ? &*found : nullptr;
    }

    std::span<const SourceLine> lines_;
    Project& project_;
    std::string_view title_;
    std::size_t next_ = 0;  // of the lines
    Scanner in_{{}, {}};    // what is left of the one before it
    int depth_ = 0;
};

}  // namespace

std::vector<Statement> parse_body(std::span<const SourceLine> lines, Project& project, std::string_view title) {
    return BodyParser(lines, project, title).parse_whole(0);
}

}  // namespace rondo::yarn
