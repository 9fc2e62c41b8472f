#pragma once

#include <span>
#include <string>

namespace rondo::tool {

/// A depfile: a rule in Make's syntax, which CMake and Ninja read.
[[nodiscard]] std::string make_rule(const std::string& target, std::span<const std::string> inputs);

}  // namespace rondo::tool
