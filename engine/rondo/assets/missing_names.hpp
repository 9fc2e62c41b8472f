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

private:
    struct Seen;
    std::shared_ptr<Seen> seen_;
};

}  // namespace rondo::detail
