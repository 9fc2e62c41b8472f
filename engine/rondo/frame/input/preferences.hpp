#pragma once

#include <map>
#include <string>
#include <vector>

#include <rondo/frame/requests.hpp>

namespace rondo::detail {

/// What the player has changed through requests. settings.json keeps it.
struct Preferences {
    std::vector<ControlBinding> bindings{};  ///< Only those that replace a default.
    std::map<std::string, float> volumes{};
    bool fullscreen = false;
    std::string language{};  ///< Empty to follow the system.

    /// Takes a request in, and says whether it was one that changes these.
    bool apply(const Request& request);
    /// Sets a map to its defaults with `bindings` over them. One for an action that this build lacks is passed over,
    /// and kept for a build that has it.
    void bind(ActionMap& map) const;
};

}  // namespace rondo::detail
