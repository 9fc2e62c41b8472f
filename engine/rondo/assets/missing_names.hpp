#pragma once

#include <memory>
#include <string_view>

#include <rondo/base/name.hpp>

namespace rondo::detail {

/// Logs each missing asset once, however often it is asked for. Safe on any thread; copies share one memory.
class MissingNames {
public:
    MissingNames();

    /// `report("sprite", name, ".png")` says that there is no such sprite, and which file would provide it.
    void report(std::string_view kind, HashedName name, std::string_view extension) const;
    /// True only the first time, for a caller with words of its own.
    [[nodiscard]] bool is_new(std::string_view kind, std::uint64_t hash) const;
    /// Keeps `report` silent about a name.
    void excuse(std::uint64_t hash) const;

private:
    struct Seen;
    std::shared_ptr<Seen> seen_;
};

}  // namespace rondo::detail
