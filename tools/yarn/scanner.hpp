#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// What the parser throws. It goes on at the next node.
struct Mistake {
    Site site;
    std::string cause;
};

/// Reads along one line. Each `take` passes over spaces of any kind first.
class Scanner {
public:
    Scanner(std::string_view line, Site where) : rest(line), site(where) {}

    std::string_view rest;
    Site site;

    void skip_spaces();
    /// Whether only spaces and a comment are left.
    [[nodiscard]] bool at_end();
    bool take(std::string_view sign);
    /// Only if no letter follows it.
    bool take_word(std::string_view word);
    /// An identifier, or nothing.
    std::string_view take_name();
    /// Likewise, and it is a mistake for there to be none. `what` is such as "a node's name".
    std::string expect_name(std::string_view what);
    void expect(std::string_view sign);
    /// Expects `>>`, and no third.
    void close_command();

    /// Throws: "has "x" where `what` should be".
    [[noreturn]] void expected(std::string_view what);
    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw Mistake{site, format_text(format, std::forward<Args>(args)...)};
    }
};

/// A space as keyboards and word processors give them: plain, a tab, no-break, full-width and so on.
struct Space {
    std::size_t bytes = 0;
    std::size_t columns = 0;  ///< A tab's are 8.
};
/// The one that a text begins with. It has no bytes if there is none.
[[nodiscard]] Space space_at(std::string_view text);
/// Without spaces of any kind at its ends.
[[nodiscard]] std::string_view stripped(std::string_view text);
/// Without plain spaces and tabs at its ends. Other kinds may be a part of a line's text.
[[nodiscard]] std::string_view trimmed(std::string_view text);

}  // namespace rondo::yarn
