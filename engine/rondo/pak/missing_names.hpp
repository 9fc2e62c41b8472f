#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <rondo/base/name.hpp>

namespace rondo::detail {

/// Logs each missing asset once, however often it is asked for. Safe on any thread; copies share one memory.
class MissingNames {
public:
    /// Looks for the text that has a hash, and gives nothing if it finds none.
    using Search = std::string (*)(const void* within, std::uint64_t hash);

    MissingNames();

    /// `report("sprite", name, ".png")` says that there is no such sprite, and which file would provide it.
    void report(std::string_view kind, HashedName name, std::string_view extension) const;
    /// True only the first time, for a caller with words of its own.
    [[nodiscard]] bool is_new(std::string_view kind, std::uint64_t hash) const;
    /// Keeps `report` silent about a name.
    void excuse(std::uint64_t hash) const;

    /// A name's text, even if it came as an `AssetId`. Empty if only the game's code ever spelled it.
    [[nodiscard]] std::string text_of(HashedName name) const;
    /// For a message: that text in quotes, or else words that say why there is none.
    [[nodiscard]] std::string quoted(HashedName name) const;
    /// Lets `text_of` find a name that a save has brought.
    void learn(std::string_view name) const;
    /// Has `text_of` search something for as long as that lasts, once for each name.
    void search_with(Search search, std::weak_ptr<const void> within) const;

private:
    struct Seen;
    std::shared_ptr<Seen> seen_;
};

}  // namespace rondo::detail
