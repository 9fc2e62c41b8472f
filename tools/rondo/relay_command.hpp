#pragma once

#include <rondo/link/relay.hpp>

namespace rondo::tool {

struct RelayCommand {
    detail::wire::RelayOptions options;

    /// Serves until it is interrupted, and returns the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
