#include "support/temp_dir.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include <rondo/base/error.hpp>

namespace test {

namespace fs = std::filesystem;

TempDir::TempDir() : path_(fs::temp_directory_path() / "rondo tést XXXXXX") {
    RONDO_ASSERT(mkdtemp(path_.data()) != nullptr, "cannot make {}; set TMPDIR to a folder that can be written", path_);
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string TempDir::operator/(std::string_view name) const { return fs::path(path_) / name; }

std::string TempDir::write(std::string_view name, std::string_view content) const {
    const fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string content_of(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

bool exists(const std::string& path) { return fs::exists(path); }

}  // namespace test
