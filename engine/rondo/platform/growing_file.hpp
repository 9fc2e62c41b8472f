#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::platform {

/// A file that is written as the program runs. What `write` has taken is kept even if the process is then killed.
class GrowingFile {
public:
    /// Makes an empty file, and the folders that it needs, for their owner alone.
    [[nodiscard]] static Expected<GrowingFile> create(std::string path);

    [[nodiscard]] Expected<> write(std::uint64_t offset, ByteView bytes);
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    GrowingFile(std::FILE* file, std::string path);

    std::shared_ptr<std::FILE> file_;
    std::string path_;
};

}  // namespace rondo::platform
