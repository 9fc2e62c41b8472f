#pragma once

#include <string>
#include <string_view>

namespace test {

/// A fresh folder that goes with this object. Its name has a space and an accent, as users' folders do.
class TempDir {
public:
    TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The path of something inside.
    [[nodiscard]] std::string operator/(std::string_view name) const;
    /// Writes a file inside, with the folders it needs, and returns its path.
    std::string write(std::string_view name, std::string_view content) const;

private:
    std::string path_;
};

/// A file's content; empty if it cannot be read.
[[nodiscard]] std::string content_of(const std::string& path);

[[nodiscard]] bool exists(const std::string& path);

}  // namespace test
