#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>

namespace rondo::platform {

/// Starts a program, without a shell. It shares our standard error, and its standard input ends when the result goes or
/// this process does, however that ends. It starts no part of SDL.
[[nodiscard]] Expected<std::shared_ptr<void>> start_child(const std::vector<std::string>& command);

}  // namespace rondo::platform
