#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace test {

/// The paths, relative to `root`, of the files under one of its folders whose names end in one of these ways.
inline std::vector<std::string> files_in(const std::string& root, std::string_view folder,
                                         std::initializer_list<std::string_view> endings) {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(std::filesystem::path(root) / folder)) {
        const std::string path = entry.path().lexically_relative(root).lexically_normal().generic_string();
        for (const std::string_view ending : endings) {
            if (path.ends_with(ending)) found.push_back(path);
        }
    }
    return found;
}

}  // namespace test
